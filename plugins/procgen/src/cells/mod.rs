//! Sets of cells at 64 cells to a word, and the algorithms that passes share.

mod automaton;
mod neighbours;
mod noise;
mod parts;
mod set;
mod wave;

pub use automaton::{Rule, evolve};
pub use noise::Noise;
pub use parts::Parts;
pub use set::CellSet;
pub use wave::Wave;
