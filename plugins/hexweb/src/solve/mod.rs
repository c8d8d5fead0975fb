//! Finding and counting solutions.
//!
//! A small board is quickest seated node after node (`scan`). A large one needs propagation (`narrow`, `branch`).
//! Where solutions are too many to visit, `sweep` counts them without visiting any.

mod branch;
pub(crate) mod narrow;
mod scan;
mod sweep;

use barrow_engine::jobs::Progress;

use crate::{Layout, Problem};

/// The largest board on which propagation costs more than it saves.
pub(crate) const SCANNED: usize = 19;

/// How much a search may do. It counts steps and not time, so that its answer is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    steps: u64,
    progress: Option<&'a Progress>,
}

impl<'a> Budget<'a> {
    /// Little enough to spend while a frame is drawn.
    pub const FRAME: Self = Self::of(300_000);
    /// Little enough to spend on a check after each edit.
    pub const CHECK: Self = Self::of(40_000_000);
    /// Until it is done or cancelled.
    pub const ENDLESS: Self = Self::of(u64::MAX);

    /// This many steps. A step is the work of trying one piece on one node of a small board.
    pub const fn of(steps: u64) -> Self {
        Self { steps, progress: None }
    }

    /// The same, but it also ends when a job is cancelled.
    pub fn until(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Whether there was this much left.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0 && !self.progress.is_some_and(Progress::is_cancelled)
    }

    /// Lets `work` spend at most `most` of it.
    pub(crate) fn lend<T>(&mut self, most: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let lent = most.min(self.steps);
        let mut part = Self { steps: lent, ..*self };
        let result = work(&mut part);
        self.steps -= lent - part.steps;
        result
    }
}

/// What came of looking for a solution other than the guess.
pub(crate) enum Rival {
    None,
    Found(Layout),
    Unknown,
}

impl Problem {
    /// Shows each solution to `visit` for as long as that returns true. Returns whether it saw them all.
    pub(crate) fn search(&self, budget: &mut Budget, mut visit: impl FnMut(&Layout) -> bool) -> bool {
        if self.board.len() <= SCANNED { scan::run(self, budget, visit) } else { branch::run(self, budget, &mut visit) }
    }

    pub(crate) fn rival(&self, budget: &mut Budget) -> Rival {
        let mut rival = Rival::Unknown;
        let complete = self.search(budget, |layout| {
            if *layout != self.guess {
                rival = Rival::Found(*layout);
            }
            *layout == self.guess
        });
        if complete { Rival::None } else { rival }
    }

    /// The number of solutions, or `cap` if there are more. `None` if the budget ran out first.
    pub fn count_up_to(&self, cap: u64, mut budget: Budget) -> Option<u64> {
        let mut count = 0;
        let complete = self.search(&mut budget, |_| {
            count += 1;
            count < cap
        });
        (complete || count >= cap).then_some(count.min(cap))
    }

    /// The exact number of solutions. `None` if the budget ran out first.
    pub fn count(&self, mut budget: Budget) -> Option<u128> {
        if self.plain_cause().is_some() {
            return Some(0);
        }
        // Either way of counting can be hopeless where the other is quick, so they take turns.
        let mut turn: u64 = 1 << 20;
        while budget.spend(0) {
            let visited = budget.lend(turn, |budget| {
                let mut count = 0;
                let visit = |_: &Layout| {
                    count += 1;
                    true
                };
                self.search(budget, visit).then_some(count)
            });
            if let Some(count) = visited.or_else(|| budget.lend(turn, |budget| sweep::count(self, budget))) {
                return Some(count);
            }
            turn = turn.saturating_mul(4);
        }
        None
    }
}
