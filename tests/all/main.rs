//! What crosses crates: the rules on real projects, sessions, files, the commands and the real window.
#![cfg(test)]

mod checks;
mod commands;
mod files;
mod hand_edits;
mod layers;
mod lints;
mod listeners;
mod manual;
mod puzzles;
mod renames;
mod rules;
mod sessions;
mod shot;
mod story;
mod support;
mod survey;
mod triggers;
mod vocabulary;
mod why;
#[cfg(feature = "window")]
mod window;
mod wiring;
