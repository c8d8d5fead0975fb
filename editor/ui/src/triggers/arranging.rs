//! Carries out on a file of triggers what the node editor has arranged.

use egui::Ui;

use super::search::Wanted;
use super::{Editor, Panel, rect_of};
use crate::nodes::Gesture;
use crate::nodes::actions::TIDY;
use crate::nodes::arranging::{Arranger, Rearranging, comment_path, refit};

fn arranger<'a>(editor: &'a mut Editor, selected: &'a [usize], frame: Option<usize>) -> Arranger<'a> {
    Arranger { canvas: &mut editor.canvas, scene: &editor.scene, comments: &editor.graph.comments, selected, frame }
}

impl Panel<'_, '_> {
    fn rearrange(&mut self, ui: &Ui, Rearranging { label, moves, comments, frame, opens }: Rearranging) {
        self.edit_selected(label, |graph, _| {
            moves.into_iter().for_each(|(node, by)| graph.move_by(&[node], by));
            comments.into_iter().for_each(|comments| graph.comments = comments);
        });
        if let Some(frame) = frame {
            self.cx.select(self.doc, vec![comment_path(frame)]);
            (self.selected, self.frame) = (Vec::new(), Some(frame));
            opens.into_iter().for_each(|at| self.offer(ui, at, Wanted::Comment(frame, true)));
        }
    }

    /// Carries out a gesture that only arranges.
    pub(super) fn arrange(&mut self, ui: &Ui, gesture: &Gesture) {
        let wanted = arranger(self.editor, &self.selected, self.frame).answer(gesture);
        wanted.into_iter().for_each(|wanted| self.rearrange(ui, wanted));
    }

    /// Lays the nodes out afresh. Each frame follows the nodes that it held.
    fn tidy(&mut self) {
        let scene = &self.editor.scene;
        let held: Vec<_> = (0..scene.frames.len()).map(|frame| scene.held_by(frame).0).collect();
        self.edit_selected(TIDY.title, |graph, _| {
            graph.tidy_around(&held);
            let rects: Vec<_> = graph.nodes().iter().map(rect_of).collect();
            refit(&mut graph.comments, &held, &rects);
        });
        self.editor.canvas.fit();
    }

    pub(super) fn take_arranging(&mut self, ui: &Ui) {
        if self.take(&TIDY) {
            self.tidy();
        }
        let wanted = arranger(self.editor, &self.selected, self.frame).take(ui, self.cx, self.doc);
        wanted.into_iter().for_each(|wanted| self.rearrange(ui, wanted));
    }
}
