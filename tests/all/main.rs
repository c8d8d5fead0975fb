//! What crosses crates: the rules on real projects, sessions, files, the commands and the real window.
#![cfg(test)]

mod animation;
mod attic;
mod checks;
mod commands;
#[cfg(target_os = "linux")]
mod crashes;
mod exchange;
mod files;
mod hand_edits;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod lints;
mod listeners;
mod manual;
mod merging;
mod proving;
mod puzzles;
mod renames;
mod rules;
mod runtime;
mod sessions;
mod shot;
mod story;
mod support;
mod survey;
mod triggers;
mod vocabulary;
mod why;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod wiring;
