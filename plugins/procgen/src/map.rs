//! What a run gives: the map, a snapshot of each pass, and perhaps a failure.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use barrow_crawl::{Area, Entity};
use barrow_engine::Id;
use barrow_engine::grid::Terrain;

use crate::{Blackboard, Edge, Region, Tiles, Wiring};

/// The result of a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    /// The seed that it was made from.
    pub seed: u64,
    /// Wall and floor.
    pub tiles: Tiles,
    /// The regions; an id is an index into them.
    pub regions: Vec<Region>,
    /// The connections between regions.
    pub edges: Vec<Edge>,
    /// The entities. All stand on floor, but for what a prefab has on its walls.
    pub entities: BTreeMap<Id, Entity>,
    /// The roles, and the areas of stamped prefabs.
    pub areas: BTreeMap<Id, Area>,
    /// The triggers and the flags of stamped prefabs.
    pub wiring: Wiring,
    /// How many times the run began again.
    pub retries: u32,
    /// Why the run ended early, if it did. The rest is then as the failing pass left it.
    pub failure: Option<Failure>,
}

impl Map {
    /// The tiles as a level's terrain.
    pub fn terrain(&self) -> Terrain {
        self.tiles.terrain()
    }

    /// The rows as text.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = String> + '_ {
        self.tiles.rows()
    }
}

/// The map as one pass left it. What the pass did not write is shared with the snapshot before.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The name of the pass.
    pub label: String,
    /// Whether the pass ran. A disabled one shows the map unchanged.
    pub enabled: bool,
    /// Wall and floor.
    pub tiles: Tiles,
    /// The regions so far.
    pub regions: Arc<Vec<Region>>,
    /// The connections between regions.
    pub edges: Arc<Vec<Edge>>,
    /// The entities so far.
    pub entities: Arc<BTreeMap<Id, Entity>>,
    /// The roles so far, and the areas of stamped prefabs.
    pub areas: Arc<BTreeMap<Id, Area>>,
    /// What passes have left for each other.
    pub blackboard: Blackboard,
}

impl Snapshot {
    /// The tiles as a level's terrain.
    pub fn terrain(&self) -> Terrain {
        self.tiles.terrain()
    }

    /// The rows as text.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = String> + '_ {
        self.tiles.rows()
    }
}

/// Why a run gave no finished map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The index of the pass among the entries, unless the whole pipeline is at fault.
    pub entry: Option<usize>,
    /// The name of that pass.
    pub pass: Option<Id>,
    /// The seed of the run.
    pub seed: u64,
    /// `pass_failed`, `cancelled`, or the code of the [`Fault`](crate::Fault) that kept it from starting.
    pub code: &'static str,
    /// What went wrong, for people.
    pub cause: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.entry, &self.pass) {
            (Some(entry), Some(pass)) => write!(f, "pass {} ({pass})", entry + 1)?,
            _ => f.write_str("the pipeline")?,
        }
        write!(f, " failed on seed {}: {}", self.seed, self.cause)
    }
}

impl std::error::Error for Failure {}
