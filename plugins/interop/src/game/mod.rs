//! A game to give away: one program, and the project packed in one file beside it.

mod export;
mod load;
mod pack;
mod program;

pub(crate) use export::export;
pub use load::{Loaded, Loader};
pub use pack::Pack;
