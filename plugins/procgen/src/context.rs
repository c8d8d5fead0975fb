//! The map in the making, as passes see it.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_crawl::Entity;
use barrow_engine::grid::Rect;
use barrow_engine::jobs::Progress;
use barrow_engine::{Id, limits};

use crate::cells::CellSet;
use crate::{Blackboard, Edge, Failure, Map, Region, RegionId, RegionKind, Shape, Snapshot, Tiles};

/// The tiles, regions, edges, entities and blackboard of one run. Each is copied only when a pass
/// writes it while a snapshot still holds it.
#[derive(Clone, Debug)]
pub struct GenContext {
    /// Wall and floor.
    pub tiles: Tiles,
    /// Values that passes leave for each other.
    pub blackboard: Blackboard,
    regions: Arc<Vec<Region>>,
    edges: Arc<Vec<Edge>>,
    entities: Arc<BTreeMap<Id, Entity>>,
    progress: Progress,
    cause: Option<String>,
}

impl GenContext {
    /// All wall, with nothing in it. Each side is held to the limit.
    pub fn new(width: u32, height: u32, progress: &Progress) -> Self {
        let [width, height] = [width, height].map(|side| i32::try_from(side).unwrap_or(i32::MAX));
        Self {
            tiles: Tiles::new(width, height),
            blackboard: Blackboard::default(),
            regions: Arc::default(),
            edges: Arc::default(),
            entities: Arc::default(),
            progress: progress.clone(),
            cause: None,
        }
    }

    /// Every region, by id.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The regions of one kind, with their ids.
    pub fn regions_of(&self, kind: RegionKind) -> impl Iterator<Item = (RegionId, &Region)> {
        self.regions.iter().enumerate().filter(move |(_, region)| region.kind == kind)
    }

    /// The cells that lie in a region of one kind.
    pub fn cells_of(&self, kind: RegionKind) -> CellSet {
        let mut cells = self.tiles.floor().emptied();
        self.regions_of(kind).flat_map(|(_, region)| region.cells.rects()).for_each(|rect| cells.fill(*rect, true));
        cells
    }

    /// Appends a region. None is ever removed, so its id is its index.
    pub fn add_region(&mut self, kind: RegionKind, bounds: Rect, cells: impl Into<Shape>) -> RegionId {
        Arc::make_mut(&mut self.regions).push(Region { kind, bounds, cells: cells.into() });
        self.regions.len() - 1
    }

    /// The connections between regions. Both ends of each exist.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Replaces the connections, which are kept sorted and once each. The run fails if one names a
    /// region that does not exist.
    pub fn set_edges(&mut self, mut edges: Vec<Edge>) {
        if let Some(last) = edges.iter().map(|edge| edge.from.max(edge.to)).find(|id| *id >= self.regions.len()) {
            return self.fail(format!("it connects region {last}, which does not exist"));
        }
        edges.sort_unstable();
        edges.dedup();
        self.edges = Arc::new(edges);
    }

    /// The entities so far.
    pub fn entities(&self) -> &BTreeMap<Id, Entity> {
        &self.entities
    }

    /// Adds an entity, in place of any with that id. The run fails if it is off the map or past the limit.
    pub fn place(&mut self, id: impl Into<Id>, entity: Entity) {
        let id = id.into();
        if !self.tiles.rect().contains(entity.at) {
            self.fail(format!("it puts \"{id}\" at {}, off the map", entity.at));
        } else if self.entities.len() >= limits::ENTITIES && !self.entities.contains_key(&id) {
            self.fail(format!("the map is past the limit of {} entities", limits::ENTITIES));
        } else {
            Arc::make_mut(&mut self.entities).insert(id, entity);
        }
    }

    /// Takes an entity away.
    pub fn remove_entity(&mut self, id: &str) -> Option<Entity> {
        self.entities.contains_key(id).then(|| Arc::make_mut(&mut self.entities).remove(id))?
    }

    /// The floor on which no entity stands.
    pub fn free_floor(&self) -> CellSet {
        let mut free = self.tiles.floor().clone();
        self.entities.values().for_each(|entity| free.set(entity.at, false));
        free
    }

    /// Says that the pass cannot do its job, which ends the run once the pass returns. The first
    /// cause given is the one reported.
    pub fn fail(&mut self, cause: impl Into<String>) {
        self.cause.get_or_insert_with(|| cause.into());
    }

    /// Whether the run has failed or was cancelled, so that more work is wasted.
    pub fn should_stop(&self) -> bool {
        self.cause.is_some() || self.progress.is_cancelled()
    }

    /// The line to whoever waits for the run.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn take_cause(&mut self) -> Option<String> {
        self.cause.take()
    }

    pub(crate) fn remove_walled_in_entities(&mut self) {
        let floor = self.tiles.floor();
        if self.entities.values().any(|entity| !floor.contains(entity.at)) {
            Arc::make_mut(&mut self.entities).retain(|_, entity| floor.contains(entity.at));
        }
    }

    pub(crate) fn snapshot(&self, label: &str, enabled: bool) -> Snapshot {
        let Self { tiles, blackboard, regions, edges, entities, .. } = self.clone();
        Snapshot { label: label.to_owned(), enabled, tiles, regions, edges, entities, blackboard }
    }

    pub(crate) fn into_map(self, seed: u64, failure: Option<Failure>) -> Map {
        Map {
            seed,
            tiles: self.tiles,
            regions: Arc::unwrap_or_clone(self.regions),
            edges: Arc::unwrap_or_clone(self.edges),
            entities: Arc::unwrap_or_clone(self.entities),
            failure,
        }
    }
}
