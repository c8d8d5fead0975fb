//! Making a solution the only one, by adding arrow pairs or pins.

use barrow_engine::rng::Rng;

use crate::board::{bits, pick};
use crate::solve::Rival;
use crate::{Budget, Dir, Layout, Node, Problem, Puzzle, View};

/// What a repair may add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// Pairs of arrows between neighbours.
    Arrows,
    /// Pins. They always do in the end.
    Pins,
}

/// One addition, by the nodes of the solved layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fix {
    /// The piece here points this way, and its neighbour points back.
    Pair(Node, Dir),
    /// The piece here is pinned.
    Pin(Node),
}

/// A repair that has been proved to leave exactly one solution.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// What it adds.
    pub fixes: Vec<Fix>,
    /// The puzzle with that added, and the solution as its solved layout.
    pub puzzle: Puzzle,
}

/// The most steps for one search among the many of a repair.
const TRIAL: u64 = 3_000_000;
/// How often a repair starts afresh in the hope of a shorter one.
const ROUNDS: usize = 24;

// In all of these, the guess is the solution to keep.
impl Problem {
    /// The ways in which a piece could be given an arrow that its neighbour answers.
    fn unjoined(&self, node: usize) -> impl Iterator<Item = Dir> + '_ {
        let own = self.guess[node];
        let joinable =
            move |(dir, other): &(Dir, usize)| !own.is_empty() && !own.has(*dir) && !self.guess[*other].is_empty();
        self.board.neighbours(node).filter(joinable).map(|(dir, _)| dir)
    }

    /// Some addition at one of these nodes.
    fn some_fix(&self, means: Means, mut nodes: u64, rng: &mut Rng) -> Option<Fix> {
        loop {
            let node = pick(nodes, rng)?;
            let at = self.board.nodes()[node];
            let fix = match means {
                Means::Pins => (!self.guess[node].is_empty() && self.pinned >> node & 1 == 0).then_some(Fix::Pin(at)),
                Means::Arrows => pick(self.unjoined(node).fold(0, |dirs, dir| dirs | 1 << dir as u8), rng)
                    .map(|dir| Fix::Pair(at, Dir::ALL[dir])),
            };
            if fix.is_some() {
                return fix;
            }
            nodes &= !(1 << node);
        }
    }

    /// Every single addition.
    fn all_fixes(&self, means: Means) -> Vec<Fix> {
        let pieces = bits(self.board.all()).filter(|node| !self.guess[*node].is_empty());
        let at = |node: usize| self.board.nodes()[node];
        match means {
            Means::Pins => pieces.filter(|node| self.pinned >> node & 1 == 0).map(|node| Fix::Pin(at(node))).collect(),
            Means::Arrows => pieces
                .flat_map(|node| {
                    self.unjoined(node).filter(|dir| *dir < Dir::Down).map(move |dir| Fix::Pair(at(node), dir))
                })
                .collect(),
        }
    }

    fn apply(&mut self, fix: Fix) {
        let (Fix::Pair(at, _) | Fix::Pin(at)) = fix;
        let Some(node) = self.board.index_of(at) else { return };
        match fix {
            Fix::Pin(_) => self.pin(node),
            Fix::Pair(_, dir) => {
                let mut layout = self.guess;
                self.board.join(&mut layout, node, dir);
                self.restock(layout);
            }
        }
    }

    /// Adds something wherever a rival solution differs, until none is left. A search that takes more than `trial`
    /// steps counts as a rival anywhere, since every addition makes the next search shorter. Returns whether it got there.
    pub(crate) fn tighten(
        &mut self,
        means: Means,
        trial: u64,
        rng: &mut Rng,
        budget: &mut Budget,
        mut added: impl FnMut(Fix),
    ) -> bool {
        while budget.spend(self.board.len() as u64) {
            let (nodes, count) = match budget.lend(trial, |budget| self.rival(budget)) {
                Rival::None => return true,
                Rival::Found(rival) => (self.board.differing(&rival, &self.guess), 1),
                // One pair shortens a search far less than one pin does.
                Rival::Unknown => (self.board.all(), if means == Means::Arrows { 5 } else { 1 }),
            };
            for done in 0..count {
                match self.some_fix(means, nodes, rng) {
                    Some(fix) => {
                        self.apply(fix);
                        added(fix);
                    }
                    None if done == 0 => return false,
                    None => break,
                }
            }
        }
        false
    }

    /// Whether the solution is the only one once every pair is added. If not, fewer pairs will hardly ever do.
    pub(crate) fn has_hope(&self, budget: &mut Budget) -> bool {
        self.suffices(&self.all_fixes(Means::Arrows), budget)
    }

    fn with(&self, fixes: &[Fix]) -> Self {
        let mut problem = self.clone();
        fixes.iter().for_each(|fix| problem.apply(*fix));
        problem
    }

    fn suffices(&self, fixes: &[Fix], budget: &mut Budget) -> bool {
        budget.spend(100) && matches!(budget.lend(TRIAL, |budget| self.with(fixes).rival(budget)), Rival::None)
    }

    /// The shortest list of additions that it finds.
    fn fewest(&self, means: Means, budget: &mut Budget) -> Option<Vec<Fix>> {
        let (mut best, mut rng): (Option<Vec<Fix>>, _) = (None, Rng::fork(0, "repair"));
        for _ in 0..ROUNDS {
            let mut fixes = Vec::new();
            if !self.clone().tighten(means, TRIAL, &mut rng, budget, |fix| fixes.push(fix)) {
                continue;
            }
            // A later addition often makes an earlier one needless.
            for index in (0..fixes.len()).rev() {
                let fix = fixes.remove(index);
                if !self.suffices(&fixes, budget) {
                    fixes.insert(index, fix);
                }
            }
            best = best.into_iter().chain([fixes]).min_by_key(Vec::len);
        }
        // Chance can miss a repair of one or two, and those are few enough to try them all.
        let (all, longest) = (self.all_fixes(means), best.as_ref().map_or(usize::MAX, Vec::len));
        let ones = all.iter().map(|fix| vec![*fix]);
        let twos = all.iter().enumerate().flat_map(|(index, a)| all[..index].iter().map(|b| vec![*a, *b]));
        ones.chain(twos).take_while(|fixes| fixes.len() < longest).find(|fixes| self.suffices(fixes, budget)).or(best)
    }

    /// The fewest additions that it can find which leave `solution` as the only one of `puzzle`.
    pub fn make_unique(
        &self,
        puzzle: &Puzzle,
        solution: &Layout,
        means: Means,
        mut budget: Budget,
    ) -> Option<Proposal> {
        let problem = Self { guess: *solution, ..self.clone() };
        let mut fixes = problem.fewest(means, &mut budget)?;
        fixes.sort();
        let (repaired, homes) = (problem.with(&fixes), self.places(puzzle, solution));
        let mut puzzle = puzzle.clone();
        puzzle.set_homes(&homes);
        for (index, home) in homes.into_iter().enumerate() {
            puzzle.pieces[index].arrows = repaired.guess[self.board.index_of(home)?];
            if fixes.contains(&Fix::Pin(home)) {
                puzzle.toggle_pin(View::Solved, home).ok()?;
            }
        }
        Some(Proposal { fixes, puzzle })
    }
}
