//! The actions of the menus, the toolbar and the keyboard.

use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::Name;
use barrow_project::graph::{Graph, Kind, Piece, Point};
use egui::{Pos2, Ui};

use super::search::Wanted;
use super::{
    ADD_NODE, EARLIER, LATER, NEXT_CHAIN, NEXT_NODE, PREVIOUS_CHAIN, PREVIOUS_NODE, Panel, SELECT_CHAIN,
    TOGGLE_REPEATABLE, UNWIRE, WIRE, WRITE_JOURNAL, on_grid, pieces, rect_of,
};
use crate::actions::Action;
use crate::actions::global::{COPY, CUT, DELETE, DUPLICATE, PASTE, RENAME, SELECT_ALL};
use crate::debug::{ASK_WHY, BREAK_HERE, Request};
use crate::nodes::actions::{EDIT_NODE, FIX};

impl Panel<'_, '_> {
    pub(super) fn take(&mut self, action: &'static Action) -> bool {
        self.cx.take(self.doc, action)
    }

    /// The node that was selected last.
    fn current(&self) -> Option<usize> {
        self.selected.last().copied()
    }

    /// Whether an action on the selection would do anything.
    pub(super) fn can(&self, action: &'static Action) -> bool {
        let (graph, is) = (&self.editor.graph, |other: &Action| std::ptr::eq(action, other));
        let Some(node) = self.current() else { return (is(&DELETE) || is(&DUPLICATE)) && self.frame.is_some() };
        let has_peer = |by| graph.along(node, by).is_some_and(|other| graph.kind(other) == graph.kind(node));
        let is_event = graph.kind(node) == Kind::Event;
        if is(&EARLIER) {
            graph.turn(node) > Some(0)
        } else if is(&LATER) {
            has_peer(1) || (is_event && graph.turn(node).is_some_and(|turn| turn + 1 < graph.trigger_count()))
        } else if is(&BREAK_HERE) || is(&ASK_WHY) {
            !graph.is_loose(node)
        } else if is(&UNWIRE) {
            self.selected.iter().any(|node| graph.along(*node, -1).is_some())
        } else {
            !is(&RENAME) || (self.selected.len() == 1 && !graph.is_loose(node))
        }
    }

    /// The names of the triggers whose events are among these nodes.
    pub(super) fn trigger_names(&self, nodes: &[usize]) -> Vec<Name> {
        let name = |node: &usize| match &self.editor.graph.nodes()[*node].piece {
            Piece::Event(trigger) => Some(Name::new(Names::Trigger, None, trigger.id.clone())),
            _ => None,
        };
        nodes.iter().filter_map(name).collect()
    }

    pub(super) fn reorder(&mut self, node: usize, turn: usize) {
        let (graph, moved) = self.edit("Change the order", |graph, _| {
            graph.reorder(node, turn);
            vec![node]
        });
        moved.iter().for_each(|node| self.editor.canvas.bring_into_view(rect_of(&graph.nodes()[*node])));
    }

    fn delete(&mut self, label: &str) {
        let (mut graph, names) = (self.editor.graph.clone(), self.trigger_names(&self.selected));
        // Selecting a neighbour lets the keyboard go on from there.
        let neighbours = self.current().into_iter().flat_map(|node| [graph.along(node, -1), graph.along(node, 1)]);
        let neighbour = neighbours.flatten().next().filter(|_| self.selected.len() == 1 && names.is_empty());
        graph.remove(&self.selected);
        let put = self.put(&graph);
        self.editor.canvas.hold();
        self.cx.delete(label, &names, put);
        self.cx.select(self.doc, Vec::from_iter(neighbour.and_then(|node| graph.path(node))));
    }

    fn paste(&mut self, label: &str, copy: &Graph, at: Option<Point>) {
        let mut taken: BTreeSet<Id> = self.cx.project.all_triggers().map(|(.., trigger)| trigger.id.clone()).collect();
        let (graph, pasted) = self.edit(label, |graph, cx| {
            graph.paste(copy, at, |old| {
                // A trigger that was cut keeps its id, so that what used it finds it again.
                let id = if taken.contains(old) { cx.ids.remake(old, |id| taken.contains(id)) } else { old.clone() };
                taken.insert(id.clone());
                id
            })
        });
        if let Some(first) = pasted.first().filter(|_| at.is_none()) {
            self.editor.canvas.bring_into_view(rect_of(&graph.nodes()[*first]));
        }
    }

    fn take_clipboard(&mut self, ui: &Ui, clipboard: &mut Option<Graph>) {
        if self.take(&PASTE) {
            match clipboard {
                Some(copy) => self.paste("Paste nodes", copy, self.editor.canvas.pointer(ui).map(on_grid)),
                None => self.cx.notify(Err("no nodes have been copied yet".to_owned())),
            }
        } else if self.selected.is_empty() && self.frame.is_none() {
        } else if self.take(&COPY) {
            *clipboard = Some(self.copy());
        } else if self.take(&DUPLICATE) {
            self.duplicate();
        } else if self.selected.is_empty() {
        } else if self.take(&CUT) {
            *clipboard = Some(self.editor.graph.copy(&self.selected));
            self.delete("Cut nodes");
        } else if self.take(&DELETE) {
            self.delete("Delete nodes");
        }
    }

    /// The selected nodes with the comments that hold none but those, or the selected comment with all that it holds.
    fn copy(&self) -> Graph {
        let (graph, scene) = (&self.editor.graph, &self.editor.scene);
        let (nodes, frames) = self.frame.map(|frame| scene.held_by(frame)).unwrap_or_else(|| {
            let selected = BTreeSet::from_iter(&self.selected);
            let is_whole = |held: Vec<usize>| !held.is_empty() && held.iter().all(|node| selected.contains(node));
            (self.selected.clone(), (0..scene.frames.len()).filter(|frame| is_whole(scene.held_by(*frame).0)).collect())
        });
        let mut copy = graph.copy(&nodes);
        copy.comments.extend(frames.iter().filter_map(|frame| graph.comments.get(*frame).cloned()));
        copy
    }

    /// One condition or consequence is repeated in its chain. Anything else is copied to free room.
    fn duplicate(&mut self) {
        let graph = &self.editor.graph;
        match self.selected[..] {
            [node] if graph.kind(node) != Kind::Event => {
                let (piece, link) = (graph.nodes()[node].piece.clone(), graph.link_near(node, graph.kind(node)));
                let (graph, added) = self.edit("Duplicate nodes", |graph, _| vec![graph.add(piece, link, None)]);
                added.iter().for_each(|node| self.editor.canvas.bring_into_view(rect_of(&graph.nodes()[*node])));
            }
            _ => self.paste("Duplicate nodes", &self.copy(), None),
        }
    }

    fn take_selecting(&mut self) {
        let steps = [(&PREVIOUS_NODE, 0, -1), (&NEXT_NODE, 0, 1), (&PREVIOUS_CHAIN, -1, 0), (&NEXT_CHAIN, 1, 0)];
        for (action, down, right) in steps {
            while self.take(action) {
                let (graph, chains) = (&self.editor.graph, self.editor.graph.chains());
                let step = |(chain, position): (usize, usize)| {
                    (chain.saturating_add_signed(down), position.saturating_add_signed(right))
                };
                let (chain, position) = self.current().and_then(|node| graph.seat(node)).map_or((0, 0), step);
                let node = chains.get(chain).and_then(|chain| chain.get(position).or(chain.last())).copied();
                node.into_iter().for_each(|node| self.go_to(node));
            }
        }
        if self.take(&SELECT_ALL) {
            self.select(self.editor.graph.chains().concat());
        } else if self.take(&SELECT_CHAIN) {
            let graph = &self.editor.graph;
            let chains: BTreeSet<_> = self.selected.iter().filter_map(|node| Some(graph.seat(*node)?.0)).collect();
            self.select(chains.into_iter().flat_map(|chain| graph.chains()[chain].clone()).collect());
        }
    }

    /// Where a popup about a node opens: beside it, or else near the middle.
    fn beside(&self, node: Option<usize>) -> Pos2 {
        self.editor.canvas.beside(node.map(|node| self.editor.scene.rects[node]))
    }

    fn prompt(&mut self, ui: &Ui, node: usize, field: &'static str) {
        self.editor.canvas.bring_into_view(self.editor.scene.rects[node]);
        self.editor.prompt = self.editor.graph.path(node).zip(Some(field));
        ui.ctx().request_repaint();
    }

    fn take_for_node(&mut self, ui: &Ui, node: usize) {
        let graph = &self.editor.graph;
        let (turn, piece) = (graph.turn(node).unwrap_or_default(), &graph.nodes()[node].piece);
        let field = pieces::named_field(piece).unwrap_or_else(|| pieces::first_field(piece));
        let trigger =
            graph.seat(node).filter(|_| !graph.is_loose(node)).map(|(chain, _)| (chain, graph.chains()[chain][0]));
        let kind = graph.kind(node);
        if let Some((index, _)) = trigger.filter(|_| self.take(&BREAK_HERE)) {
            self.cx.request(Request::Toggle(super::live::breakpoint(kind, &self.editor.file.triggers[index].id)));
        } else if self.take(&FIX) {
            match super::faces::fixes(&self.editor.findings, node, self.cx.compiled).next() {
                Some(fix) => self.cx.ask(crate::panels::problems::fixing(fix)),
                None => self.cx.notify(Err("this node has no problem with a known fix".to_owned())),
            }
        } else if self.take(&WIRE) {
            self.offer(ui, self.beside(Some(node)), Wanted::WireFrom(node));
        } else if self.take(&UNWIRE) {
            self.edit_selected("Cut a wire", |graph, nodes| graph.cut(nodes));
        } else if self.take(&EARLIER) {
            self.reorder(node, turn.saturating_sub(1));
        } else if self.take(&LATER) {
            self.reorder(node, turn + 1);
        } else if self.take(&EDIT_NODE) {
            self.prompt(ui, node, field);
        } else if let Some((_, event)) = trigger.filter(|_| self.take(&WRITE_JOURNAL)) {
            self.prompt(ui, event, "journal");
        } else if let Some((index, _)) = trigger.filter(|_| self.take(&TOGGLE_REPEATABLE)) {
            self.cx.edit_triggers("Set repeatable", &self.doc.id, move |file| {
                file.triggers.get_mut(index).into_iter().for_each(|trigger| trigger.repeatable ^= true)
            });
        }
    }

    pub(super) fn take_commands(&mut self, ui: &Ui, clipboard: &mut Option<Graph>) {
        self.take_selecting();
        self.take_clipboard(ui, clipboard);
        self.current().into_iter().for_each(|node| self.take_for_node(ui, node));
        if self.take(&ADD_NODE) {
            self.offer(ui, self.beside(self.current()), Wanted::NodeAfter(self.current()));
        }
        self.take_arranging(ui);
    }
}
