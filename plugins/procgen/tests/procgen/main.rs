//! Tests of map generation.

// Lets clippy see that helpers are test code too.
#![cfg(test)]

mod control;
mod document;
mod golden;
mod manual;
mod model;
mod passes;
mod promises;
mod properties;
mod rooms;
mod shapes;
mod support;
mod traces;
