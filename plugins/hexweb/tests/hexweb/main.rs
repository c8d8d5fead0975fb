//! The tests of hex puzzles.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod counting;
mod document;
mod editing;
mod generating;
mod peer;
mod playing;
mod support;
