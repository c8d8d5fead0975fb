//! What each node can still hold, narrowed by its neighbours and by the stock until nothing more follows.

use crate::board::{HAS, MOST, bits};
use crate::{Arrows, Layout, Problem};

/// Twins are counted against their possible places up to this many.
const TWINS: usize = 6;

/// A dead end, with the node where it showed, or the arrow set that ran out of places.
#[derive(Clone, Copy)]
pub(crate) enum Clash {
    Node(usize),
    Kind(usize),
}

#[derive(Clone)]
pub(crate) struct Options {
    /// The arrow sets that each node can hold.
    pub of: [u64; MOST],
    /// The nodes that have not taken their piece from the stock.
    pub open: u64,
    pub stock: [u8; MOST],
    /// The arrow sets of which more than 0, more than 1 and so on are in stock.
    more_than: [u64; TWINS],
}

impl Options {
    /// Before any narrowing.
    pub fn new(problem: &Problem) -> Self {
        let more_than = std::array::from_fn(|count| {
            bits(problem.kinds).fold(0, |mask, kind| mask | u64::from(usize::from(problem.stock[kind]) > count) << kind)
        });
        let of = problem.fits.map(|fits| fits & problem.kinds);
        Self { of, open: problem.board.all(), stock: problem.stock, more_than }
    }

    /// The arrow sets still in stock.
    pub fn kinds(&self) -> u64 {
        self.more_than[0]
    }

    /// Takes the one arrow set that a node can hold from the stock.
    pub fn seat(&mut self, node: usize) -> Result<(), Clash> {
        let kind = (self.of[node] & self.kinds()).trailing_zeros() as usize;
        let stock = self.stock.get_mut(kind).ok_or(Clash::Node(node))?;
        *stock -= 1;
        if let Some(mask) = self.more_than.get_mut(usize::from(*stock)) {
            *mask &= !(1 << kind);
        }
        self.open &= !(1 << node);
        Ok(())
    }

    /// Leaves a node's neighbours what agrees with it. Returns those that changed.
    pub fn tell_neighbours(&mut self, problem: &Problem, node: usize) -> u64 {
        let (own, mut changed) = (self.of[node], 0);
        for (dir, other) in problem.board.next[node].into_iter().enumerate() {
            let Some(theirs) = self.of.get_mut(usize::from(other)) else { continue };
            let back = HAS[(dir + 3) % 6];
            let keep = if own & HAS[dir] != 0 { back } else { 0 } | if own & !HAS[dir] != 0 { !back } else { 0 };
            changed |= u64::from(*theirs & !keep != 0) << other;
            *theirs &= keep;
        }
        changed
    }

    /// The arrow sets that have just as many possible places as pieces.
    pub fn cornered(&self) -> Result<u64, Clash> {
        let mut places = [0; TWINS];
        for node in bits(self.open) {
            for count in (1..TWINS).rev() {
                places[count] |= places[count - 1] & self.of[node];
            }
            places[0] |= self.of[node];
        }
        match (0..TWINS).fold(0, |short, count| short | self.more_than[count] & !places[count]) {
            0 => Ok((1..TWINS).fold(0, |exact, count| exact | self.more_than[count - 1] & !places[count])),
            short => Err(Clash::Kind(short.trailing_zeros() as usize)),
        }
    }

    /// Follows up every consequence of a change to these nodes.
    pub fn narrow(&mut self, problem: &Problem, mut changed: u64) -> Result<(), Clash> {
        while changed != 0 {
            let kinds = self.kinds();
            while changed != 0 {
                let node = changed.trailing_zeros() as usize % MOST;
                changed &= changed - 1;
                if self.of[node] == 0 {
                    return Err(Clash::Node(node));
                }
                if self.of[node] & (self.of[node] - 1) == 0 && self.open >> node & 1 == 1 {
                    self.seat(node)?;
                }
                changed |= self.tell_neighbours(problem, node);
            }
            if kinds != self.kinds() {
                for node in bits(self.open) {
                    changed |= u64::from(self.of[node] & !self.kinds() != 0) << node;
                    self.of[node] &= self.kinds();
                }
            }
            if changed == 0 {
                let cornered = self.cornered()?;
                for node in bits(if cornered == 0 { 0 } else { self.open }) {
                    match self.of[node] & cornered {
                        0 => continue,
                        one if one.is_power_of_two() => self.of[node] = one,
                        _ => return Err(Clash::Node(node)),
                    }
                    changed |= 1 << node;
                }
            }
        }
        Ok(())
    }

    /// The solution, once no node is open.
    pub fn layout(&self, problem: &Problem) -> Layout {
        let mut layout = Layout::FREE;
        for node in 0..problem.board.len() {
            layout[node] = Arrows::from_index(self.of[node].trailing_zeros() as usize);
        }
        layout
    }
}
