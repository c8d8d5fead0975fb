//! The search for wins and soft-locks, on content that is ready to play.
//!
//! It has no rule of its own. It works in four steps:
//!
//! 1. `slice` takes out of the adventure all that cannot bear on the question.
//! 2. `model` turns what is left into places, moves and a few numbers. What a move does, it learns by running the
//!    real rules once for each set of values that the move can read.
//! 3. `explore` visits the states. Where the order of moves cannot matter, `stubborn` lets it try only one.
//! 4. `line` plays each witness on the whole adventure.
//!
//! `things` is all that it knows of the vocabulary. A word that is not listed there gives [`Verdict::Unknown`].

mod assumption;
mod explain;
mod explore;
mod line;
mod model;
mod order;
mod patches;
mod proof;
mod reach;
mod review;
mod rules;
mod slice;
mod stubborn;
mod things;

pub use assumption::Assumption;
pub use explain::{Barrier, Spot};
pub use explore::{Budget, Limits};
pub use line::{Line, Step};
pub use order::{Milestone, Order};
pub use proof::{Proof, Verdict, can_win, prove};
pub use review::{Finding, Review, Subject, review};

/// A map that is quick, and keeps the order in which it was filled.
type QuickMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
