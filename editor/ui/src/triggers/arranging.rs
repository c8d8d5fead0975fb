//! Comment frames, lining nodes up, and the commands that move the view.

use barrow_engine::path;
use barrow_project::Comment;
use barrow_project::graph::Graph;
use egui::{Rect, Ui, Vec2, vec2};

use super::search::Wanted;
use super::{Panel, rect_of};
use crate::actions::global::{DELETE, ZOOM_TO_FIT};
use crate::nodes::actions::{ADD_COMMENT, FIND_NODE, MINIMAP, ZOOM_TO_SELECTION};
use crate::nodes::{Arrangement, Frame};

fn point(by: Vec2) -> (i32, i32) {
    (by.x as i32, by.y as i32)
}

fn bounds(graph: &Graph, nodes: &[usize]) -> Option<Rect> {
    nodes.iter().map(|node| rect_of(&graph.nodes()[*node])).reduce(Rect::union)
}

impl Panel<'_, '_> {
    pub(super) fn select_frame(&mut self, frame: usize) {
        self.cx.select(self.doc, vec![path!["comments", frame]]);
        (self.selected, self.frame) = (Vec::new(), Some(frame));
    }

    fn edit_frame(&mut self, label: &str, frame: usize, change: impl FnOnce(&mut Graph)) {
        self.edit_selected(label, |graph, _| change(graph));
        self.select_frame(frame);
    }

    /// Moves a frame with all that it holds.
    pub(super) fn move_frame(&mut self, frame: usize, by: Vec2) {
        let (nodes, frames) = self.editor.scene.held_by(frame);
        let moved: Vec<_> =
            frames.into_iter().map(|it| (it, self.editor.scene.frames[it].rect.translate(by))).collect();
        self.edit_frame("Move a comment", frame, |graph| {
            graph.move_by(&nodes, point(by));
            moved.into_iter().for_each(|(frame, rect)| Frame::place(&mut graph.comments[frame], rect));
        });
    }

    pub(super) fn resize_frame(&mut self, frame: usize, rect: Rect) {
        self.edit_frame("Resize a comment", frame, |graph| Frame::place(&mut graph.comments[frame], rect));
    }

    pub(super) fn open_frame(&mut self, ui: &Ui, frame: usize, rect: Rect) {
        self.offer(ui, rect.min + vec2(0.0, 36.0), Wanted::Comment(frame, true));
    }

    fn add_frame(&mut self, ui: &Ui) {
        let (canvas, frame) = (&self.editor.canvas, self.editor.scene.frames.len());
        let middle = canvas.pointer(ui).or(canvas.view().map(|view| view.visible().center())).unwrap_or_default();
        let rect = bounds(&self.editor.graph, &self.selected)
            .map_or(Rect::from_center_size(middle.round(), vec2(480.0, 280.0)), Frame::around);
        let mut comment = Comment::default();
        Frame::place(&mut comment, rect);
        self.edit_frame("Add a comment", frame, |graph| graph.comments.push(comment));
        self.open_frame(ui, frame, rect);
    }

    /// Lays the nodes out afresh. Each frame follows the nodes that it held.
    pub(super) fn tidy(&mut self) {
        let scene = &self.editor.scene;
        let held: Vec<_> = (0..scene.frames.len()).map(|frame| scene.held_by(frame).0).collect();
        self.edit_selected("Tidy the graph", |graph, _| {
            graph.tidy_around(&held);
            for (frame, nodes) in held.iter().enumerate() {
                bounds(graph, nodes)
                    .into_iter()
                    .for_each(|it| Frame::place(&mut graph.comments[frame], Frame::around(it)));
            }
        });
        self.editor.canvas.fit();
    }

    fn arrange(&mut self, how: Arrangement, label: &str) {
        if self.selected.len() < how.fewest() {
            return self.cx.notify(Err(format!("select at least {} nodes first", how.fewest())));
        }
        let rects: Vec<_> = self.selected.iter().map(|node| self.editor.scene.rects[*node]).collect();
        self.edit_selected(label, |graph, nodes| {
            nodes.iter().zip(how.moves(&rects)).for_each(|(node, by)| graph.move_by(&[*node], point(by)));
        });
    }

    pub(super) fn take_arranging(&mut self, ui: &Ui) {
        if let Some((how, action)) = Arrangement::ALL.into_iter().find(|(_, action)| self.take(action)) {
            self.arrange(how, action.title);
        } else if self.take(&ADD_COMMENT) {
            self.add_frame(ui);
        } else if let Some(frame) = self.frame.filter(|_| self.take(&DELETE)) {
            self.edit_selected("Delete a comment", |graph, _| _ = graph.comments.remove(frame));
        } else if let Some(frame) = self.frame.filter(|_| self.take(&super::EDIT_NODE)) {
            self.open_frame(ui, frame, self.editor.scene.frames[frame].rect);
        } else if self.take(&ZOOM_TO_SELECTION) {
            let frame = self.frame.map(|frame| self.editor.scene.frames[frame].rect);
            match frame.or(bounds(&self.editor.graph, &self.selected)) {
                Some(rect) => self.editor.canvas.zoom_to(rect),
                None => self.editor.canvas.fit(),
            }
        } else if self.take(&ZOOM_TO_FIT) {
            self.editor.canvas.fit();
        } else if self.take(&super::TIDY) {
            self.tidy();
        } else if self.take(&FIND_NODE) {
            self.editor.canvas.find();
        } else if self.take(&MINIMAP) {
            self.editor.canvas.hides_minimap ^= true;
        } else {
            return;
        }
        ui.ctx().request_repaint();
    }
}
