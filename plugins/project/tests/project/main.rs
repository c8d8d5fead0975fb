//! The documents of a project, as values.
#![cfg(test)]

mod editing;
mod graph;
