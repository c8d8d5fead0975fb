//! Tests of animation graphs, clips and tweens.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail it by panicking")]

mod clips;
mod faults;
mod properties;
mod stepping;
mod support;
mod tweens;
