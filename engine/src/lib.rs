//! Barrow's foundations. Nothing here knows the rules of the game, a window or a panel.

pub mod clock;
pub mod color;
pub mod comment;
pub mod diagnostic;
pub mod dice;
pub mod disk;
pub mod grid;
pub mod hash;
pub mod history;
pub mod jobs;
pub mod limits;
pub mod memo;
pub mod meta;
pub mod path;
pub mod recording;
pub mod rng;
pub mod shared;
pub mod tape;
pub mod text;
pub mod walk;
pub mod wording;

/// The name of a document or of something in one. Cloning it allocates nothing, and ids sort bytewise.
pub type Id = smol_str::SmolStr;
