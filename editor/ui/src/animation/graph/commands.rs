//! The actions of the menus, the toolbar and the keyboard.

use std::collections::BTreeMap;

use barrow_animation::{Graph, Transition};
use barrow_engine::{Id, path};
use barrow_project::Fix;
use egui::{Pos2, Ui, vec2};

use super::nodes::{ANY, ENTRY, on_grid};
use super::offers::Wanted;
use super::{Editor, Panel};
use crate::actions::Action;
use crate::actions::global::{COPY, CUT, DELETE, DUPLICATE, PASTE, SELECT_ALL};
use crate::animation::{
    ADD_CONDITION, ADD_STATE, ADD_TRANSITION, Copied, MAKE_ENTRY, NEXT_STATE, NEXT_TRANSITION, PREVIOUS_STATE,
    PREVIOUS_TRANSITION, free_name,
};
use crate::nodes::actions::{EDIT_NODE, FIX, TIDY};
use crate::nodes::arranging::{Arranger, refit};

/// The place that is one before or after another among some, going round. From none, it is the first.
fn neighbour(place: Option<usize>, by: isize, count: usize) -> Option<usize> {
    let count = Some(count as isize).filter(|count| *count > 0)?;
    Some(place.map_or(0, |place| (place as isize + by).rem_euclid(count) as usize))
}

impl Panel<'_, '_> {
    fn take(&mut self, action: &'static Action) -> bool {
        self.cx.take(self.doc, action)
    }

    /// The node that was selected last, or that of the selected transition.
    fn current(&self) -> Option<usize> {
        self.selected.last().copied().or_else(|| self.editor.nodes.of_way(*self.ways.first()?))
    }

    fn states(&self) -> Vec<Id> {
        self.selected.iter().filter_map(|node| self.editor.nodes.state(*node).cloned()).collect()
    }

    /// Whether an action on the selection would do anything.
    pub(super) fn can(&self, action: &'static Action) -> bool {
        let is = |other: &Action| std::ptr::eq(action, other);
        if is(&ADD_TRANSITION) {
            self.current().is_some()
        } else if is(&ADD_CONDITION) {
            !self.ways.is_empty()
        } else {
            !self.states().is_empty() || (is(&DELETE) && (self.frame.is_some() || !self.ways.is_empty()))
        }
    }

    /// The fixes for the findings of the selected transition or node.
    pub(super) fn fixes(&self) -> Vec<Fix> {
        let is_own = |(node, way, _): &&(usize, Option<usize>, _)| {
            self.current() == Some(*node) && (self.ways.is_empty() || *way == self.ways.first().copied())
        };
        self.editor
            .findings
            .iter()
            .filter(is_own)
            .flat_map(|(.., finding)| self.cx.compiled.fixes(finding))
            .cloned()
            .collect()
    }

    /// Where a popup about a node opens: beside it, or else near the middle.
    pub(super) fn beside(&self, node: Option<usize>) -> Pos2 {
        self.editor.canvas.beside(node.map(|node| self.editor.nodes.scene.rects[node]))
    }

    pub(super) fn delete(&mut self, label: &str, states: Vec<Id>, ways: Vec<usize>) {
        self.edit(label, move |graph| {
            let kept =
                std::mem::take(&mut graph.transitions).into_iter().enumerate().filter(|(way, _)| !ways.contains(way));
            graph.transitions = kept.map(|(_, way)| way).collect();
            states.iter().for_each(|state| graph.remove_state(state));
        });
        self.select(Vec::new());
    }

    /// The selected states with their places, the transitions among them, and the parameters that they need.
    fn copy(&self) -> Graph {
        let (Editor { graph, nodes, .. }, states) = (&*self.editor, self.states());
        let mut copy = Graph { canvas: nodes.places(&nodes.scene.rects), ..Graph::clone(graph) };
        graph.states.keys().filter(|state| !states.contains(state)).for_each(|state| copy.remove_state(state));
        copy.transitions.retain(|way| way.from.is_some());
        copy.canvas.retain(|key, _| states.contains(key));
        let tested = copy.transitions.iter().flat_map(|way| &way.when).map(|test| test.parameter());
        let needed: Vec<Id> =
            tested.chain(copy.states.values().flat_map(|state| state.plays.axes()).flatten()).cloned().collect();
        copy.parameters.retain(|name, _| needed.contains(name));
        copy
    }

    /// Where there is room under all the nodes.
    pub(super) fn free_place(&self) -> Pos2 {
        let all = self.editor.nodes.scene.rects.iter().skip(ANY + 1).copied().reduce(egui::Rect::union);
        all.map_or(self.editor.nodes.scene.rects[ENTRY].right_top() + vec2(152.0, 0.0), |all| {
            all.left_bottom() + vec2(0.0, 96.0)
        })
    }

    fn paste(&mut self, label: &str, copy: Graph, at: Option<Pos2>) {
        let mut names: BTreeMap<Id, Id> = BTreeMap::new();
        for old in copy.states.keys() {
            let is_taken =
                |name: &Id| self.editor.graph.states.contains_key(name) || names.values().any(|new| new == name);
            names.insert(old.clone(), free_name(old, is_taken));
        }
        let corner = copy.canvas.values().fold((i32::MAX, i32::MAX), |(x, y), at| (x.min(at.0), y.min(at.1)));
        let at = at.unwrap_or(self.free_place());
        self.editor.canvas.bring_into_view(egui::Rect::from_min_size(at, vec2(168.0, 60.0)));
        let (paths, (left, top)) = (names.values().map(|name| path!["states", name]).collect(), on_grid(at));
        self.edit(label, move |graph| {
            let new = |old: &Id| names.get(old).unwrap_or(old).clone();
            let place = |(x, y): &(i32, i32)| (left.saturating_add(x - corner.0), top.saturating_add(y - corner.1));
            let way = |way: Transition| Transition { from: way.from.as_ref().map(new), to: new(&way.to), ..way };
            if graph.states.is_empty() {
                graph.entry = new(&copy.entry);
            }
            graph.states.extend(copy.states.into_iter().map(|(name, state)| (new(&name), state)));
            graph.canvas.extend(copy.canvas.iter().map(|(name, at)| (new(name), place(at))));
            graph.transitions.extend(copy.transitions.into_iter().map(way));
            copy.parameters.into_iter().for_each(|(name, kind)| _ = graph.parameters.entry(name).or_insert(kind));
        });
        self.select_paths(paths);
    }

    fn take_clipboard(&mut self, ui: &Ui, clipboard: &mut Option<Copied>) {
        let states = self.states();
        if self.take(&PASTE) {
            match clipboard {
                Some(copy) => self.paste("Paste states", copy.graph.clone(), self.editor.canvas.pointer(ui)),
                None => self.cx.notify(Err("no states have been copied yet".to_owned())),
            }
        } else if !self.ways.is_empty() && self.take(&DELETE) {
            self.delete("Delete transitions", states, self.ways.clone());
        } else if states.is_empty() {
        } else if self.take(&COPY) {
            *clipboard = Some(Copied { from: self.doc.clone(), graph: self.copy() });
        } else if self.take(&CUT) {
            *clipboard = Some(Copied { from: self.doc.clone(), graph: self.copy() });
            self.delete("Cut states", states, Vec::new());
        } else if self.take(&DELETE) {
            self.delete("Delete states", states, Vec::new());
        } else if self.take(&DUPLICATE) {
            self.paste("Duplicate states", self.copy(), None);
        }
    }

    fn take_selecting(&mut self) {
        for (action, by) in [(&PREVIOUS_STATE, -1), (&NEXT_STATE, 1)] {
            if let Some(node) = neighbour(self.current(), by, self.editor.nodes.all.len()).filter(|_| self.take(action))
            {
                self.go_to(node, None);
            }
        }
        for (action, by) in [(&PREVIOUS_TRANSITION, -1), (&NEXT_TRANSITION, 1)] {
            if let Some(node) = self.current().filter(|_| self.take(action)) {
                let ways = &self.editor.nodes.all[node].ways;
                let place = ways.iter().position(|way| self.ways.contains(way));
                self.go_to(node, neighbour(place, by, ways.len()).map(|place| ways[place]));
            }
        }
        if self.take(&SELECT_ALL) {
            self.select((0..self.editor.nodes.all.len()).collect());
        }
    }

    fn tidy(&mut self) {
        let nodes = &self.editor.nodes;
        let held: Vec<_> = (0..nodes.scene.frames.len()).map(|frame| nodes.scene.held_by(frame).0).collect();
        let rects = nodes.tidied();
        let places = nodes.places(&rects);
        self.edit(TIDY.title, move |graph| {
            graph.canvas = places;
            refit(&mut graph.comments, &held, &rects);
        });
        self.editor.canvas.fit();
    }

    pub(super) fn take_commands(&mut self, ui: &Ui, clipboard: &mut Option<Copied>) {
        self.take_selecting();
        self.take_clipboard(ui, clipboard);
        let (node, beside) = (self.current(), self.beside(self.current()));
        if self.take(&ADD_STATE) {
            self.offer(ui, beside, Wanted::State { pin: None, is_placed: false });
        } else if let Some(node) = node.filter(|_| self.take(&ADD_TRANSITION)) {
            self.offer(ui, beside, Wanted::Target(node));
        } else if let Some(way) =
            self.ways.first().copied().filter(|_| self.take(&ADD_CONDITION) || self.take(&EDIT_NODE))
        {
            self.offer(ui, beside, Wanted::Condition(way));
        } else if let Some(node) = node.filter(|_| self.take(&EDIT_NODE)) {
            self.open_clip(node);
        } else if let Some(state) = self.states().pop().filter(|_| self.take(&MAKE_ENTRY)) {
            self.connect(ui, (ENTRY, 0), state);
        } else if self.take(&FIX) {
            match self.fixes().first() {
                Some(fix) => self.cx.ask(crate::panels::problems::fixing(fix)),
                None => self.cx.notify(Err("this node has no problem with a known fix".to_owned())),
            }
        } else if self.take(&TIDY) {
            self.tidy();
        }
        let Editor { canvas, graph, nodes, .. } = &mut *self.editor;
        let mut arranger = Arranger {
            canvas,
            scene: &nodes.scene,
            comments: &graph.comments,
            selected: &self.selected,
            frame: self.frame,
        };
        arranger.take(ui, self.cx, self.doc).into_iter().for_each(|wanted| self.rearrange(ui, wanted));
    }
}
