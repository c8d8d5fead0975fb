//! Exchange with other programs, on small files that the tests make.
#![allow(clippy::unwrap_used)]

mod clips;
mod game;
