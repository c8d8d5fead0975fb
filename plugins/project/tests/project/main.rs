//! The documents of a project, as values.
#![cfg(test)]

mod bot;
mod editing;
mod generated;
mod graph;
