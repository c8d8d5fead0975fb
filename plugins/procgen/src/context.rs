//! The map in the making, as passes see it.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_crawl::{Area, Entity};
use barrow_engine::grid::Rect;
use barrow_engine::jobs::Progress;
use barrow_engine::{Id, limits};

use crate::cells::CellSet;
use crate::{Blackboard, Edge, Failure, Map, Region, RegionId, RegionKind, Shape, Snapshot, Sources, Tiles, Wiring};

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
    areas: Arc<BTreeMap<Id, Area>>,
    wiring: Arc<Wiring>,
    /// The limits in force, each with a mask that lies within those before it.
    pub(crate) limits: Vec<InForce>,
    /// How many times the run has begun again.
    pub(crate) retries: u32,
    /// How many sub-pipelines the current pass lies in.
    pub(crate) depth: u32,
    sources: Sources,
    progress: Progress,
    cause: Option<String>,
}

/// A limit on where passes write.
#[derive(Clone, Debug)]
pub(crate) struct InForce {
    mask: Arc<CellSet>,
    /// How many more entries it holds for.
    pub left: u32,
}

/// A mask, with what lay outside it when a pass began.
pub(crate) struct Limited(Arc<CellSet>, Tiles, Arc<BTreeMap<Id, Entity>>);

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
            areas: Arc::default(),
            wiring: Arc::default(),
            limits: Vec::new(),
            retries: 0,
            depth: 0,
            sources: Sources::default(),
            progress: progress.clone(),
            cause: None,
        }
    }

    /// The same map, for a run with these sources and this line to whoever waits.
    #[must_use]
    pub fn with(self, sources: &Sources, progress: &Progress) -> Self {
        Self { sources: sources.clone(), progress: progress.clone(), ..self }
    }

    /// The documents that the pipeline's passes need.
    pub fn sources(&self) -> &Sources {
        &self.sources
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
        Arc::make_mut(&mut self.regions).push(Region { kind, bounds, cells: cells.into(), roles: Vec::new() });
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

    /// The roles so far, and the areas of stamped prefabs.
    pub fn areas(&self) -> &BTreeMap<Id, Area> {
        &self.areas
    }

    /// Adds cells to an area, which is made if need be.
    pub fn add_to_area(&mut self, name: &Id, rects: impl IntoIterator<Item = Rect>) {
        Arc::make_mut(&mut self.areas).entry(name.clone()).or_default().rects.extend(rects);
    }

    /// Gives a region a role, and adds its cells to the area of that name.
    pub fn give_role(&mut self, region: RegionId, role: &Id) {
        let Some(given) = Arc::make_mut(&mut self.regions).get_mut(region) else {
            return self.fail(format!("it gives a role to region {region}, which does not exist"));
        };
        given.roles.push(role.clone());
        let cells = given.cells.clone();
        self.add_to_area(role, cells.rects().iter().copied());
    }

    /// The triggers and the flags that go with the map, to add to them.
    pub fn wiring_mut(&mut self) -> &mut Wiring {
        Arc::make_mut(&mut self.wiring)
    }

    /// The cells that the current pass may write, if it is limited. What it writes elsewhere is taken back.
    pub fn mask(&self) -> Option<&CellSet> {
        self.limits.last().map(|limit| &*limit.mask)
    }

    /// Limits the next entries to some of the cells that may be written now.
    pub fn limit(&mut self, mut mask: CellSet, entries: u32) {
        self.mask().into_iter().for_each(|outer| mask.intersect(outer));
        self.limits.push(InForce { mask: Arc::new(mask), left: entries });
    }

    pub(crate) fn begin_pass(&mut self) -> Option<Limited> {
        self.limits.iter_mut().for_each(|limit| limit.left = limit.left.saturating_sub(1));
        let mask = self.limits.last()?.mask.clone();
        Some(Limited(mask, self.tiles.clone(), self.entities.clone()))
    }

    pub(crate) fn end_pass(&mut self, limited: Option<Limited>) {
        if let Some(Limited(mask, tiles, entities)) = limited {
            self.tiles.restore_outside(&mask, &tiles);
            if !Arc::ptr_eq(&self.entities, &entities) {
                let now = Arc::make_mut(&mut self.entities);
                now.retain(|_, entity| mask.contains(entity.at));
                for (id, entity) in entities.iter().filter(|(_, entity)| !mask.contains(entity.at)) {
                    now.entry(id.clone()).or_insert_with(|| entity.clone());
                }
            }
        }
        self.limits.retain(|limit| limit.left > 0);
        self.remove_walled_in_entities();
    }

    /// The floor on which no entity stands, within the mask, and not behind a prefab's gate.
    pub fn free_floor(&self) -> CellSet {
        let mut free = self.tiles.floor().clone();
        self.mask().into_iter().for_each(|mask| free.intersect(mask));
        self.stamps().iter().flat_map(|stamp| stamp.closed.rects()).for_each(|rect| free.fill(*rect, false));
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

    fn remove_walled_in_entities(&mut self) {
        let floor = self.tiles.floor();
        // What a designer painted on a prefab's wall, such as a torch, belongs there.
        let on_a_prefab = |at| self.stamps().iter().any(|stamp| stamp.rect.contains(at));
        let stays = |entity: &Entity| floor.contains(entity.at) || !entity.kind.needs_floor() && on_a_prefab(entity.at);
        let gone: Vec<Id> =
            self.entities.iter().filter(|(_, entity)| !stays(entity)).map(|(id, _)| id.clone()).collect();
        gone.iter().for_each(|id| _ = self.remove_entity(id));
    }

    pub(crate) fn snapshot(&self, label: &str, enabled: bool) -> Snapshot {
        let Self { tiles, blackboard, regions, edges, entities, areas, .. } = self.clone();
        Snapshot { label: label.to_owned(), enabled, tiles, regions, edges, entities, areas, blackboard }
    }

    pub(crate) fn into_map(self, seed: u64, failure: Option<Failure>) -> Map {
        Map {
            seed,
            tiles: self.tiles,
            regions: Arc::unwrap_or_clone(self.regions),
            edges: Arc::unwrap_or_clone(self.edges),
            entities: Arc::unwrap_or_clone(self.entities),
            areas: Arc::unwrap_or_clone(self.areas),
            wiring: Arc::unwrap_or_clone(self.wiring),
            retries: self.retries,
            failure,
        }
    }
}
