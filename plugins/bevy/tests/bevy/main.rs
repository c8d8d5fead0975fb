//! The public plugin, with no window and no renderer.
#![cfg(test)]

mod embedding;
mod skeletons;
mod states;
