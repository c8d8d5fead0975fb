//! Tests of tilesets, layers, auto-tiling and drawing.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers fail it by panicking")]

mod auto;
mod built_in;
mod cache;
mod drawing;
mod files;
mod grids;
mod gutters;
mod layers;
mod support;
