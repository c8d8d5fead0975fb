//! Arrow-connection puzzles on a hex lattice: pieces are moved until every arrow points at a piece that points back.
//!
//! A [`Puzzle`] is the document. A [`Problem`] is a well-formed one, indexed for the solvers. A [`Recipe`] generates
//! them, and a [`Play`] is one being played.

mod board;
mod cause;
mod edit;
mod generate;
mod lattice;
mod play;
mod problem;
mod puzzle;
mod reason;
mod repair;
mod scramble;
pub mod shapes;
mod solve;
mod verdict;

pub use board::{Board, Layout};
pub use cause::Cause;
pub use edit::View;
pub use generate::{GenerateError, Recipe, Shape};
pub use lattice::{Arrows, Dir, Node};
pub use play::{Play, Refusal};
pub use problem::Problem;
pub use puzzle::{Fault, Piece, Puzzle};
pub use reason::{Difficulty, Hint, Placement, Reasoning, Why};
pub use repair::{Fix, Means, Proposal};
pub use scramble::Nearness;
pub use solve::Budget;
pub use verdict::Verdict;
