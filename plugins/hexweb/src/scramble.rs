//! Choosing a start that is well away from solved.

use barrow_engine::rng::Rng;

use crate::board::{MOST, bits};
use crate::{Layout, Problem, Puzzle};

/// How close a layout is to any solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nearness {
    /// It is one.
    Solved,
    /// One move or swap makes it one.
    OneMove,
    /// It takes more.
    Far,
}

const SHUFFLES: usize = 64;

impl Problem {
    /// How close a layout is to any solution.
    pub fn nearness(&self, layout: &Layout) -> Nearness {
        let movable = self.board.all() & !self.pinned;
        let solves = |a: usize, b: usize| {
            let mut moved = *layout;
            moved.swap(a, b);
            self.board.is_solved(&moved)
        };
        if self.board.is_solved(layout) {
            Nearness::Solved
        } else if bits(movable).any(|a| bits(movable).take_while(|b| *b < a).any(|b| solves(a, b))) {
            Nearness::OneMove
        } else {
            Nearness::Far
        }
    }

    /// For each node, where its piece goes in a shuffle of `layout` that passes a test. Pinned pieces stay.
    pub(crate) fn shuffle(
        &self,
        layout: &Layout,
        rng: &mut Rng,
        passes: impl Fn(&Layout) -> bool,
    ) -> Option<[u8; MOST]> {
        let movable = self.board.all() & !self.pinned;
        let mut seats = [0; MOST];
        let seats = &mut seats[..movable.count_ones() as usize];
        seats.iter_mut().zip(bits(movable)).for_each(|(seat, node)| *seat = node as u8);
        (0..SHUFFLES).find_map(|_| {
            rng.shuffle(seats);
            let (mut goes, mut shuffled) = (std::array::from_fn(|node| node as u8), *layout);
            for (node, seat) in bits(movable).zip(&*seats) {
                goes[node] = *seat;
                shuffled[usize::from(*seat)] = layout[node];
            }
            passes(&shuffled).then_some(goes)
        })
    }
}

impl Puzzle {
    /// Gives it a new start that is neither solved nor one move from solved.
    pub fn scramble(&mut self, seed: u64) -> Result<(), String> {
        let problem = Problem::new(self).map_err(|fault| fault.to_string())?;
        let (starts, board) = (self.starts(), problem.board());
        let is_far = |layout: &Layout| problem.nearness(layout) == Nearness::Far;
        let goes = problem.shuffle(&problem.layout(self, &starts), &mut Rng::fork(seed, "scramble"), is_far);
        let goes = goes.ok_or("every start is within one move of solved: add pieces, or take out pins")?;
        if self.homes().is_none() && self.is_solved(&starts) {
            self.set_homes(&starts);
        }
        for piece in &mut self.pieces {
            piece.at = board.index_of(piece.at).map_or(piece.at, |node| board.nodes()[usize::from(goes[node])]);
        }
        Ok(())
    }
}
