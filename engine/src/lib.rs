//! Barrow's foundations. Nothing here knows the rules of the game, a window or a panel.

pub mod color;
pub mod grid;
pub mod hash;
pub mod jobs;
pub mod limits;
pub mod meta;
pub mod rng;

/// The name of a document or of something in one. Cloning it allocates nothing, and ids sort bytewise.
pub type Id = smol_str::SmolStr;
