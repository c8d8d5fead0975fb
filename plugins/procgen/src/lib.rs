//! Map generation as a pipeline of passes.
//!
//! A [`Pipeline`] is a size and an ordered list of passes. Each [`Pass`] changes a [`GenContext`]
//! with a random stream of its own, and the same seed always gives the same [`Map`].

mod any_pass;
mod blackboard;
mod catalogue;
pub mod cells;
mod context;
mod map;
mod parameters;
mod pass;
pub mod passes;
mod pipeline;
mod recipes;
mod region;

pub use any_pass::AnyPass;
pub use blackboard::Blackboard;
pub use catalogue::{Category, Kind, NameTaken, Parameters, catalogue, register};
pub use context::GenContext;
pub use map::{Failure, Map, Snapshot, Tiles};
pub use pass::{Layer, Pass};
pub use pipeline::{Entry, Fault, Pipeline};
pub use recipes::{Recipe, recipes};
pub use region::{Edge, Region, RegionId, RegionKind, Shape};
