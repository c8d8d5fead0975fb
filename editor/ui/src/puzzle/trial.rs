//! Trying a puzzle in place. Its moves are no edits.

use barrow_hexweb::{Hint, Layout, Node, Play, Problem, Puzzle};
use barrow_project::DocId;
use egui::Ui;

use super::actions::{HINT, START_AGAIN};
use super::{action_button, verdict};
use crate::Cx;
use crate::actions::global::UNDO;
use crate::theme::{colors, icons};
use crate::widgets::{counted, enabled, section};

pub(super) struct Trial {
    now: Play,
    earlier: Vec<Play>,
    pub hint: Option<Hint>,
}

impl Trial {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { now: Play::new(puzzle), earlier: Vec::new(), hint: None }
    }

    pub fn play(&self) -> &Play {
        &self.now
    }

    pub fn make_move(&mut self, cx: &mut Cx, puzzle: &Puzzle, from: Node, to: Node) {
        let before = self.now.clone();
        match self.now.make_move(puzzle, from, to) {
            Ok(()) => {
                self.earlier.push(before);
                self.hint = None;
            }
            Err(refusal) => cx.notify(Err(refusal.to_string())),
        }
    }

    /// The win latches, so the winning move stays.
    pub fn take_back(&mut self) {
        if let Some(before) = self.earlier.pop_if(|_| !self.now.is_won()) {
            (self.now, self.hint) = (before, None);
        }
    }

    /// Returns whether any of a trial's actions was asked for.
    pub fn obey(&mut self, cx: &mut Cx, doc: &DocId, puzzle: &Puzzle, solved: Option<&(Problem, Layout)>) -> bool {
        let (again, hint) = (cx.take(doc, &START_AGAIN), cx.take(doc, &HINT));
        if again {
            *self = Self::new(puzzle);
        }
        match solved.filter(|_| !self.now.is_won()) {
            Some((problem, solution)) if hint => {
                self.hint = problem.hint(solution, &problem.layout(puzzle, self.now.places()))
            }
            None if hint => cx.notify(Err("there is no hint to give".to_owned())),
            _ => {}
        }
        again || hint
    }

    pub fn panel(&self, ui: &mut Ui, cx: &mut Cx, solvable: bool) {
        let (colors, moves, won) = (colors(ui), counted(self.now.moves() as usize, "move"), self.now.is_won());
        if won {
            verdict::banner(ui, icons::CONFETTI, colors.consequence, "Solved", &format!("It took {moves}."));
        } else {
            let goal = "Move the pieces until every arrow points at a piece that points back.";
            verdict::banner(ui, icons::HAND_GRABBING, colors.condition, &format!("{moves} so far"), goal);
        }
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            enabled(ui, !won && !self.earlier.is_empty(), |ui| action_button(ui, cx, &UNDO, "Take back", None));
            enabled(ui, !self.earlier.is_empty(), |ui| action_button(ui, cx, &START_AGAIN, "Reset", None));
            enabled(ui, !won && solvable, |ui| action_button(ui, cx, &HINT, "Hint", None));
        });
        if let Some(Hint { from, to, why }) = self.hint {
            section(ui, "Hint");
            ui.label(format!("The piece at {from} goes to {to}. {why}"));
        }
    }
}
