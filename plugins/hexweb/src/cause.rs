//! Why a puzzle has no solution, where that is plain.

use std::fmt;

use crate::board::{HAS, bits};
use crate::solve::narrow::{Clash, Options};
use crate::{Arrows, Dir, Node, Problem};

/// The reason for there being no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// So many arrows point this way, and so many the opposite way.
    Unpaired(Dir, usize, usize),
    /// The pinned piece here points off the board, or at a pinned piece that does not point back.
    Pinned(Node, Dir),
    /// There are so many pieces with these arrows, and only so many nodes where they stay on the board.
    NoRoom(Arrows, usize, usize),
    /// The other pieces leave these no place.
    Crowded(Arrows),
    /// Only the search shows it.
    Searched,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unpaired(dir, these, those) => {
                let s = if these == 1 { "" } else { "s" };
                write!(f, "{these} {} arrow{s} but {those} {}", dir.name(), dir.opposite().name())
            }
            Self::Pinned(at, dir) => {
                write!(f, "nothing can answer the {} arrow of the pinned piece at {at}", dir.name())
            }
            Self::NoRoom(arrows, _, 0) => write!(f, "a piece with the arrows {arrows} fits on no node"),
            Self::NoRoom(arrows, pieces, nodes) => {
                write!(f, "{pieces} pieces have the arrows {arrows}, but the board has room for only {nodes}")
            }
            Self::Crowded(arrows) => write!(f, "the other pieces leave no place for one with the arrows {arrows}"),
            Self::Searched => f.write_str("every layout leaves some arrow unanswered"),
        }
    }
}

impl Problem {
    /// A reason for no solution that needs no search.
    pub(crate) fn plain_cause(&self) -> Option<Cause> {
        let pointing = |dir: Dir| bits(self.kinds & HAS[dir as usize]).map(|kind| usize::from(self.stock[kind])).sum();
        let unpaired = Dir::ALL.into_iter().find_map(|dir| {
            let (these, those): (usize, usize) = (pointing(dir), pointing(dir.opposite()));
            (these > those).then_some(Cause::Unpaired(dir, these, those))
        });
        let pinned = || {
            bits(self.pinned).find_map(|node| {
                let hopeless = |dir: &Dir| {
                    let other = self.fits.get(usize::from(self.board.next[node][*dir as usize]));
                    other.is_none_or(|fits| *fits != 0 && fits & HAS[dir.opposite() as usize] == 0)
                };
                self.guess[node].iter().find(hopeless).map(|dir| Cause::Pinned(self.board.nodes()[node], dir))
            })
        };
        let no_room = || {
            bits(self.kinds & !1).find_map(|kind| {
                let room = self.fits.iter().filter(|fits| *fits >> kind & 1 == 1).count();
                let pieces = usize::from(self.stock[kind]);
                (room < pieces).then_some(Cause::NoRoom(Arrows::from_index(kind), pieces, room))
            })
        };
        unpaired.or_else(pinned).or_else(no_room)
    }

    /// The best that can be said once a search has found nothing.
    pub(crate) fn searched_cause(&self) -> Cause {
        match Options::new(self).narrow(self, self.board.all()) {
            Err(Clash::Kind(kind)) if kind != 0 => Cause::Crowded(Arrows::from_index(kind)),
            _ => Cause::Searched,
        }
    }
}
