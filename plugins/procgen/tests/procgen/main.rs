//! Tests of map generation.

mod document;
mod golden;
mod manual;
mod model;
mod passes;
mod promises;
mod properties;
mod support;
