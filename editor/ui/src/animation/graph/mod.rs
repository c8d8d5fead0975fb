//! The animation graph on the node editor, over its live preview.

mod commands;
mod faces;
mod nodes;
mod offers;

use std::sync::Arc;

use barrow_animation::Graph;
use barrow_engine::diagnostic::Place;
use barrow_engine::path::Path;
use barrow_engine::shared::Shared;
use barrow_engine::{Id, path};
use barrow_project::{Compiled, DocId, DocKind};
use egui::{Ui, UiBuilder};
use nodes::{ANY, ENTRY, Nodes};
use offers::{Offer, Wanted};

use super::preview::Preview;
use super::{ADD_CONDITION, ADD_STATE, ADD_TRANSITION, MAKE_ENTRY, State, edit_graph};
use crate::actions::global::{DELETE, DUPLICATE};
use crate::nodes::arranging::{self, Arranger, Rearranging, comment_path, selected_comment};
use crate::nodes::{Canvas, Gesture, Shown, Wire};
use crate::theme::{colors, icons};
use crate::widgets::{Pane, button, empty, enabled, toolbar};
use crate::{Cx, debug};

/// One graph's view.
pub struct Editor {
    /// Its canvas.
    pub canvas: Canvas,
    /// The graph that the nodes were made of.
    graph: Shared<Graph>,
    nodes: Nodes,
    findings: Vec<faces::Finding>,
    /// The check that `findings` were taken from.
    checked: Option<Arc<Compiled>>,
    /// Which of the entry and "any state" are selected. They are no values of the document.
    fixtures: Vec<usize>,
    offer: Option<Offer>,
    /// The transition under the pointer.
    lit_way: Option<usize>,
    preview: Preview,
}

impl Editor {
    fn new(graph: &Shared<Graph>) -> Self {
        Self {
            canvas: Canvas::default(),
            graph: graph.clone(),
            nodes: Nodes::of(graph),
            findings: Vec::new(),
            checked: None,
            fixtures: Vec::new(),
            offer: None,
            lit_way: None,
            preview: Preview::default(),
        }
    }

    /// What the view shows playing: the preview's animator, or one of the game's.
    pub fn animator(&self) -> Option<&barrow_animation::Animator> {
        self.preview.animator()
    }

    fn follow(&mut self, cx: &Cx, doc: &DocId, graph: &Shared<Graph>) {
        if !self.graph.is_same(graph) {
            let nodes = Nodes::of(graph);
            // Until the next check is in, marks stay if their nodes are likely the same, so that they do not flicker.
            if nodes.scene.wires != self.nodes.scene.wires || nodes.all.len() != self.nodes.all.len() {
                self.findings.clear();
            }
            self.offer.take_if(|offer| !offer.outlives_edits());
            (self.graph, self.nodes, self.checked) = (graph.clone(), nodes, None);
            self.canvas.forget_nodes();
        }
        let is_new = self.checked.replace(cx.compiled.clone()).is_none_or(|old| !Arc::ptr_eq(&old, cx.compiled));
        if is_new && cx.compiled.project.animations.get(&doc.id) == Some(graph) {
            let file = doc.file();
            let own = cx.compiled.findings.iter().filter(|finding| finding.file == file).filter_map(|finding| {
                let Place::Value(path) = &finding.place else { return None };
                self.nodes.at(path).map(|(node, way)| (node, way, finding.clone()))
            });
            self.findings = own.collect();
        }
    }
}

/// An editor at work on one frame.
struct Panel<'a, 'cx> {
    cx: &'a mut Cx<'cx>,
    doc: &'a DocId,
    editor: &'a mut Editor,
    /// The selected nodes, transitions and comment.
    selected: Vec<usize>,
    ways: Vec<usize>,
    frame: Option<usize>,
}

fn way_path(way: usize) -> Path {
    path!["transitions", way]
}

impl Panel<'_, '_> {
    fn select_paths(&mut self, paths: Vec<Path>) {
        self.editor.fixtures.clear();
        self.cx.select(self.doc, paths);
    }

    fn select(&mut self, nodes: Vec<usize>) {
        self.select_paths(nodes.iter().filter_map(|node| self.editor.nodes.path(*node)).collect());
        self.editor.fixtures = nodes.iter().copied().filter(|node| *node <= ANY).collect();
        (self.selected, self.ways, self.frame) = (nodes, Vec::new(), None);
    }

    /// Selects a node or one of its transitions, and brings it into view.
    fn go_to(&mut self, node: usize, way: Option<usize>) {
        self.editor.canvas.bring_into_view(self.editor.nodes.scene.rects[node]);
        match way {
            Some(way) => self.select_paths(vec![way_path(way)]),
            None => self.select(vec![node]),
        }
    }

    /// Changes the graph as one undo step. Every node gets its place written down, so that none moves by itself.
    fn edit(&mut self, label: &str, change: impl FnOnce(&mut Graph) + 'static) {
        let places = self.editor.nodes.places(&self.editor.nodes.scene.rects);
        self.editor.canvas.hold();
        edit_graph(self.cx, label, &self.doc.id, move |graph| {
            places.into_iter().for_each(|(key, at)| _ = graph.canvas.entry(key).or_insert(at));
            change(graph);
        });
    }

    fn arranger(&mut self) -> Arranger<'_> {
        let Editor { canvas, graph, nodes, .. } = &mut *self.editor;
        let (scene, comments) = (&nodes.scene, &graph.comments);
        Arranger { canvas, scene, comments, selected: &self.selected, frame: self.frame }
    }

    fn rearrange(&mut self, ui: &Ui, Rearranging { label, moves, comments, frame, opens }: Rearranging) {
        let moves: Vec<_> = moves.into_iter().map(|(node, by)| (self.editor.nodes.all[node].key.clone(), by)).collect();
        if comments.is_some() || moves.iter().any(|(_, by)| *by != (0, 0)) {
            self.edit(label, move |graph| {
                for (key, (right, down)) in moves {
                    graph
                        .canvas
                        .entry(key)
                        .and_modify(|(x, y)| (*x, *y) = (x.saturating_add(right), y.saturating_add(down)));
                }
                comments.into_iter().for_each(|comments| graph.comments = comments);
            });
        }
        if frame.is_some() || self.frame.is_some() {
            self.select_paths(Vec::from_iter(frame.map(comment_path)));
        }
        frame.zip(opens).into_iter().for_each(|(frame, at)| self.offer(ui, at, Wanted::Comment(frame, true)));
    }

    /// Points the entry or a transition at a state, or asks when a new transition to it is to be taken.
    fn connect(&mut self, ui: &Ui, from: (usize, usize), to: Id) {
        if from.0 == ENTRY {
            self.edit("Set the entry", |graph| graph.entry = to);
        } else if let Some(way) = self.editor.nodes.way_at(from) {
            self.edit("Redirect a transition", move |graph| {
                graph.transitions.get_mut(way).into_iter().for_each(|way| way.to = to.clone())
            });
        } else {
            self.offer(ui, self.beside(Some(from.0)), Wanted::Transition(self.editor.nodes.state(from.0).cloned(), to));
        }
    }

    fn cut(&mut self, wires: &[Wire]) {
        let ways = self.editor.nodes.ways_of(wires);
        if !ways.is_empty() {
            self.delete("Delete transitions", Vec::new(), ways);
        }
    }

    /// Shows a state's clip on the timeline.
    fn open_clip(&mut self, node: usize) {
        let state = self.editor.nodes.state(node).and_then(|name| self.editor.graph.states.get(name));
        let clip = state.and_then(|state| state.plays.clips().first().map(|(clip, _)| (*clip).clone()));
        if let Some((set, clip)) = self.editor.preview.clip_set().zip(clip) {
            self.cx.reveal(DocKind::Clips.id(set.clone()), path!["clips", &clip]);
        }
    }

    fn answer(&mut self, ui: &Ui, gesture: Gesture) {
        if let Some(rearranging) = self.arranger().answer(&gesture) {
            return self.rearrange(ui, rearranging);
        }
        match gesture {
            Gesture::Select(nodes) => self.select(nodes),
            Gesture::Connect((from, (to, _))) => match self.editor.nodes.state(to).cloned() {
                Some(to) => self.connect(ui, from, to),
                None => self.cx.notify(Err("a transition leads to a state".to_owned())),
            },
            Gesture::Cut(wires) => self.cut(&wires),
            Gesture::Add(at, pin) => self.offer(ui, at, Wanted::State { pin, is_placed: true }),
            Gesture::Menu(at) => self.offer(ui, at, Wanted::Menu),
            Gesture::Open(node) if self.editor.canvas.is_detailed() => self.open_clip(node),
            Gesture::Open(node) => self.go_to(node, None),
            _ => {}
        }
    }

    fn tools(&mut self, ui: &mut Ui) {
        if ADD_STATE.explained_as(button(ui, ADD_STATE.icon, ADD_STATE.title), "Or right-click the canvas").clicked() {
            self.cx.run(&ADD_STATE);
        }
        ui.separator();
        for action in [&ADD_TRANSITION, &ADD_CONDITION, &MAKE_ENTRY, &DUPLICATE, &DELETE] {
            enabled(ui, self.can(action), |ui| action.button(ui, self.cx, false));
        }
        ui.separator();
        arranging::tools(ui, self.cx, self.selected.len());
        ui.separator();
        debug::WATCH_GRAPH.button(ui, self.cx, false);
        ui.separator();
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let Editor { canvas, graph, nodes, findings, offer, lit_way, preview, .. } = &mut *self.editor;
        let waiting = offer.as_ref().and_then(Offer::waiting_wire);
        let shown = Shown {
            name: "Animation graph",
            scene: &nodes.scene,
            selected: &self.selected,
            selected_frame: self.frame,
            waiting,
        };
        // A game that runs an older graph numbers its transitions otherwise.
        let animator = preview.animator().filter(|it| it.machine().graph().transitions == graph.transitions);
        let (rect, colors) = (ui.available_rect_before_wrap(), colors(ui));
        let mut faces = faces::Faces {
            graph,
            nodes,
            findings,
            animator,
            selected_ways: &self.ways,
            lit_way: *lit_way,
            colors,
            pointed: None,
        };
        let gestures = canvas.show(ui, &mut faces, &shown);
        let pointed = faces.pointed;
        let asked = pointed.map(|(way, _)| way).or(self.ways.first().copied());
        if graph.states.is_empty() {
            let hint = &format!(
                "A state plays a clip. Press {}, or right-click, to add the first.",
                super::ADD_STATE.hint(ui)
            );
            empty(
                &mut ui.new_child(UiBuilder::new().max_rect(rect.with_min_y(rect.center().y + 40.0))),
                icons::PERSON_SIMPLE_RUN,
                hint,
            );
        } else if let Some((animator, way)) = animator.zip(asked) {
            self.cx.status(faces::verdict(animator, way).1.join(" "));
        } else if canvas.pointer(ui).is_some() {
            self.cx.status(
                "Drag from a title's pin to add a transition. Point at a transition to see what holds it back.",
            );
        }
        if std::mem::replace(lit_way, pointed.map(|(way, _)| way)) != *lit_way {
            ui.ctx().request_repaint();
        }
        let is_for_menu = gestures.iter().any(|gesture| matches!(gesture, Gesture::Menu(_)));
        gestures.into_iter().for_each(|gesture| self.answer(ui, gesture));
        if let Some((way, _)) = pointed.filter(|(_, is_clicked)| *is_clicked || is_for_menu) {
            self.select_paths(vec![way_path(way)]);
        }
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    let project = cx.project;
    let Some(graph) = project.animations.get(&doc.id) else { return };
    state.graphs.retain(|id, _| project.animations.contains_key(id));
    let editor = state.graphs.entry(doc.id.clone()).or_insert_with(|| Editor::new(graph));
    editor.follow(cx, doc, graph);
    editor.preview.advance(ui, cx, doc, state.followed.as_ref());
    if cx.drag_is_cancelled() {
        editor.canvas.cancel();
    }
    let found = || cx.selected(doc).iter().filter_map(|path| editor.nodes.at(path));
    let nodes = found().filter(|(_, way)| way.is_none()).map(|(node, _)| node);
    let (selected, ways) =
        (nodes.chain(editor.fixtures.clone()).collect(), found().filter_map(|(_, way)| way).collect());
    let frame = selected_comment(cx.selected(doc), graph.comments.len());
    let mut panel = Panel { cx, doc, editor, selected, ways, frame };
    if let Some(path) = panel.cx.take_reveal(doc) {
        match panel.editor.nodes.at(&path) {
            Some((node, way)) => panel.go_to(node, way),
            None => panel.select_paths(Vec::from_iter(path.get(..2).map(<[_]>::to_vec))),
        }
    }
    toolbar(ui, |ui| {
        panel.tools(ui);
        panel.editor.preview.subject(ui, panel.cx, doc, &mut state.followed);
    });
    // Under the viewport the tab is low and wide.
    let room = ui.available_size();
    let pane = match room.y < 380.0 && room.x > 640.0 {
        true => Pane::new(ui, egui::Panel::right, "the preview at the side", room.x * 0.42, 240.0..=room.x * 0.7),
        false => Pane::new(ui, egui::Panel::bottom, "the preview", 200.0, 96.0..=room.y * 0.55),
    };
    pane.show(ui, |ui| panel.editor.preview.show(ui, panel.cx, doc));
    panel.canvas(ui);
    panel.show_offer(ui);
    panel.take_commands(ui, &mut state.clipboard);
}
