//! Solving as a person does, one placement at a time and each for a reason. It rates difficulty and gives hints.

use std::fmt;

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::board::bits;
use crate::solve::narrow::Options;
use crate::{Arrows, Layout, Node, Problem};

/// What it takes to solve a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
pub enum Difficulty {
    /// Every placement is forced by the pieces already placed.
    #[default]
    Easy,
    /// Some placement is forced only by thinking through nodes that are still open.
    Medium,
    /// At some point nothing is forced, and the player has to guess.
    Hard,
}

impl Difficulty {
    /// All three, easiest first.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The designer's word for it.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }
}

/// The reason for a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// Nothing else fits on the node.
    OnlyPiece,
    /// The piece fits nowhere else.
    OnlyPlace,
    /// Anything else leaves some other node or piece with nothing.
    LookAhead,
    /// Nothing is forced.
    Guess,
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OnlyPiece => "Nothing else fits there.",
            Self::OnlyPlace => "It fits nowhere else.",
            Self::LookAhead => "Anything else there leads to a dead end.",
            Self::Guess => "Nothing is forced yet, but this works.",
        })
    }
}

/// One step of reasoning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The node.
    pub at: Node,
    /// The piece that goes there; no arrows if it stays free.
    pub arrows: Arrows,
    /// The reason.
    pub why: Why,
}

/// A whole solution, as a placement for each node that is not pinned.
#[derive(Clone, Debug, PartialEq)]
pub struct Reasoning(pub Vec<Placement>);

impl Reasoning {
    /// How many placements have this reason.
    pub fn count(&self, why: Why) -> usize {
        self.0.iter().filter(|placement| placement.why == why).count()
    }

    /// The hardest thing that it needed.
    pub fn difficulty(&self) -> Difficulty {
        match (self.count(Why::Guess), self.count(Why::LookAhead)) {
            (0, 0) => Difficulty::Easy,
            (0, _) => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}

/// A move towards a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// Where the piece is.
    pub from: Node,
    /// Where it goes.
    pub to: Node,
    /// The reason.
    pub why: Why,
}

impl Problem {
    /// Reasons its way to one of the puzzle's solutions. Its guesses are lucky.
    pub fn reason(&self, solution: &Layout) -> Reasoning {
        let (mut options, mut placements) = (Options::new(self), Vec::new());
        let place = |options: &mut Options, node: usize| {
            options.of[node] = 1 << solution[node].index();
            let seated = options.seat(node).is_ok();
            options.tell_neighbours(self, node);
            bits(options.open).for_each(|other| options.of[other] &= options.kinds());
            seated
        };
        for node in bits(self.pinned) {
            place(&mut options, node);
        }
        while let Some((node, why)) = self.easiest(&options).filter(|(node, _)| place(&mut options, *node)) {
            placements.push(Placement { at: self.board.nodes()[node], arrows: solution[node], why });
        }
        Reasoning(placements)
    }

    /// The open node that is easiest to decide.
    fn easiest(&self, options: &Options) -> Option<(usize, Why)> {
        let cornered = options.cornered().ok()?;
        let first =
            |why, test: &dyn Fn(u64) -> bool| bits(options.open).find(|node| test(options.of[*node])).zip(Some(why));
        first(Why::OnlyPiece, &u64::is_power_of_two)
            .or_else(|| first(Why::OnlyPlace, &|of| of & cornered != 0))
            .or_else(|| {
                let mut ahead = options.clone();
                ahead.narrow(self, options.open).ok()?;
                let node = bits(options.open)
                    .min_by_key(|node| (ahead.of[*node].count_ones(), options.of[*node].count_ones()))?;
                Some((node, if ahead.of[node].is_power_of_two() { Why::LookAhead } else { Why::Guess }))
            })
    }

    /// The first step of the reasoning that the pieces, as they lie `now`, do not have yet.
    pub fn hint(&self, solution: &Layout, now: &Layout) -> Option<Hint> {
        let wrong = self.board.differing(now, solution);
        self.reason(solution).0.into_iter().filter(|placement| !placement.arrows.is_empty()).find_map(|placement| {
            self.board.index_of(placement.at).filter(|node| wrong >> node & 1 == 1)?;
            let from = bits(wrong).find(|node| now[*node] == placement.arrows)?;
            Some(Hint { from: self.board.nodes()[from], to: placement.at, why: placement.why })
        })
    }
}
