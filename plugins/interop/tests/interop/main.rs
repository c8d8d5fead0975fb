//! Exchange with other programs, on small files that the tests make.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod clips;
mod fuzz;
mod game;
mod maps;
