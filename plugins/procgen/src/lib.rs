//! Map generation as a pipeline of passes.
//!
//! A [`Pipeline`] is a size and an ordered list of passes. Each [`Pass`] changes a [`GenContext`]
//! with a random stream of its own, and the same seed always gives the same [`Map`].

mod any_pass;
mod blackboard;
mod catalogue;
pub mod cells;
mod collapse;
mod context;
mod ground;
mod map;
mod measure;
mod naming;
mod parameters;
mod pass;
pub mod passes;
mod pipeline;
mod prefab;
mod recipes;
mod region;
mod route;
mod sources;
mod tiles;
mod wiring;
mod zones;

pub use any_pass::AnyPass;
pub use blackboard::{Blackboard, Slot};
pub use catalogue::{Category, Kind, NameTaken, Parameters, catalogue, register};
pub use context::GenContext;
pub use map::{Failure, Map, Snapshot};
pub use measure::Measure;
pub use naming::{Mention, rename, within};
pub use pass::{Layer, Named, Pass, RoleName};
pub use pipeline::{Entry, Fault, MOST_RETRIES, Pipeline, Trace};
pub use prefab::Stamped;
pub use recipes::{Recipe, recipes};
pub use region::{Edge, Region, RegionId, RegionKind, Shape};
pub use route::{Distances, goal_of, start_of};
pub use sources::{Need, Painted, Sources, Story};
pub use tiles::Tiles;
pub use wiring::Wiring;
