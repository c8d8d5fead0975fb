//! The engine's promises.
#![cfg(test)]

mod basics;
mod disk;
mod history;
mod jobs;
mod merging;
mod reading;
mod recording;
mod rewriting;
