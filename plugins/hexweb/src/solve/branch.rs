//! Search with propagation. It decides first where there are fewest choices and where it has most often failed.

use super::Budget;
use super::narrow::{Clash, Options};
use crate::board::{MOST, bits};
use crate::{Layout, Problem};

/// What one round of narrowing costs, in steps of a scan.
const COST: u64 = 64;

struct Search<'a, 'b> {
    problem: &'a Problem,
    budget: &'a mut Budget<'b>,
    visit: &'a mut dyn FnMut(&Layout) -> bool,
    /// How much each node has had to do with dead ends.
    blame: [u64; MOST],
}

pub(super) fn run(problem: &Problem, budget: &mut Budget, visit: &mut dyn FnMut(&Layout) -> bool) -> bool {
    Search { problem, budget, visit, blame: [16; MOST] }.explore(Options::new(problem), problem.board.all())
}

impl Search<'_, '_> {
    /// Returns whether to go on.
    fn explore(&mut self, mut options: Options, mut changed: u64) -> bool {
        loop {
            if !self.budget.spend(COST) {
                return false;
            }
            if let Err(clash) = options.narrow(self.problem, changed) {
                if let Clash::Node(node) = clash {
                    self.blame[node] += 1;
                }
                return true;
            }
            let Some(node) = self.tightest(&options) else { return (self.visit)(&options.layout(self.problem)) };
            let (all, guess) = (options.of[node], 1 << self.problem.guess[node].index());
            let kind = if all & guess != 0 { guess } else { 1 << all.ilog2() };
            changed = 1 << node;
            let mut seated = options.clone();
            seated.of[node] = kind;
            if !self.explore(seated, changed) {
                return false;
            }
            options.of[node] &= !kind;
        }
    }

    fn tightest(&self, options: &Options) -> Option<usize> {
        let choices = bits(options.open).map(|node| (node, u64::from(options.of[node].count_ones())));
        choices
            .min_by(|(a, of_a), (b, of_b)| (of_a * self.blame[*b]).cmp(&(of_b * self.blame[*a])))
            .map(|(node, _)| node)
    }
}
