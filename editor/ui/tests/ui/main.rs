//! The panels, driven by real clicks, drags and keys.
#![cfg(test)]

mod animation;
mod day;
mod debug;
mod driver;
mod exchange;
mod figures;
mod hand_edits;
mod inspector;
mod layouts;
mod level;
mod look;
mod manual;
mod monkey;
mod pipeline;
mod play;
mod prove;
mod puzzle;
mod recovery;
mod runtime;
mod saving;
mod shell;
mod shortcuts;
mod testing;
mod tileset;
mod tileset_rules;
mod timeline;
mod triggers;
mod tutorial;
mod world;
