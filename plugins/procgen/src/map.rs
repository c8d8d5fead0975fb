//! What a run gives: the map, a snapshot of each pass, and perhaps a failure.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use barrow_crawl::Entity;
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect, Terrain};

use crate::cells::CellSet;
use crate::{Blackboard, Edge, Region};

/// Wall and floor. Copies share their cells until one is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tiles {
    floor: Arc<CellSet>,
}

impl Tiles {
    pub(crate) fn new(width: i32, height: i32) -> Self {
        Self { floor: Arc::new(CellSet::new(width, height)) }
    }

    /// All the cells.
    pub fn rect(&self) -> Rect {
        self.floor.rect()
    }

    /// The cells that can be walked on.
    pub fn floor(&self) -> &CellSet {
        &self.floor
    }

    /// The floor, to change it.
    pub fn floor_mut(&mut self) -> &mut CellSet {
        Arc::make_mut(&mut self.floor)
    }

    fn symbol(&self, cell: Cell) -> char {
        if self.floor.contains(cell) { Terrain::FLOOR } else { Terrain::WALL }
    }

    /// The tiles as a level's terrain.
    pub fn terrain(&self) -> Terrain {
        Terrain::from_fn(self.rect().w, self.rect().h, |cell| self.symbol(cell))
    }

    /// The rows as text.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = String> + '_ {
        (0..self.rect().h).map(|y| (0..self.rect().w).map(|x| self.symbol(Cell::new(x, y))).collect())
    }
}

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
    /// The entities, each on floor.
    pub entities: BTreeMap<Id, Entity>,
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
