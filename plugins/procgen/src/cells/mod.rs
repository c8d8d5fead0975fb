//! Sets of cells at 64 cells to a word, and the algorithms that passes share.

mod automaton;
mod field;
mod neighbours;
mod noise;
mod parts;
mod set;
mod wave;

pub use automaton::{Rule, evolve};
pub use field::Field;
pub use noise::Noise;
pub use parts::Parts;
pub use set::CellSet;
pub(crate) use set::ones;
pub use wave::Wave;
