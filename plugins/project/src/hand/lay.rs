//! Lays a level's hand edits over a generated map, and finds those that no longer fit.

use std::collections::BTreeSet;

use barrow_crawl::{Entity, EntityKind, TerrainKinds};
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::path::Path;
use barrow_engine::shared::Shared;
use barrow_engine::{Id, path};
use barrow_procgen::cells::CellSet;

use super::memory::{Given, Harms};
use super::reach::{gate_harm, is_gate, mark_floor, way};
use super::{Base, Conflict, HandEdits, Laid, Patch, UNTOUCHED};
use crate::Level;

/// A lock that has cut a map into more parts than this is not joined up any further.
const MOST_TUNNELS: usize = 32;

struct Layer<'a> {
    base: &'a Base,
    kinds: TerrainKinds<'a>,
    laid: Laid,
    /// The cells of its terrain that can be walked on.
    floor: CellSet,
    locks: Vec<Rect>,
}

impl Patch {
    /// What it is called in lists and messages.
    pub fn name(&self) -> String {
        let place =
            self.anchor.as_ref().map_or(format!("at {}", self.at), |anchor| format!("in the {} room", anchor.role));
        format!("the {} {place}", if self.locked { "locked region" } else { "painted patch" })
    }

    fn stamped(&self, terrain: &Terrain, cells: Rect) -> Terrain {
        let mut terrain = terrain.clone();
        terrain.update(cells, |cell, old| {
            self.rows.get(cell - cells.min()).filter(|symbol| *symbol != UNTOUCHED).unwrap_or(old)
        });
        terrain
    }
}

impl Base {
    /// A cell that the generated map is walked from: its start, or else where its first entity stands.
    pub(super) fn origin(&self, terrain: &Terrain, kinds: TerrainKinds) -> Option<Cell> {
        let start = self.entities.values().filter(|entity| entity.kind == EntityKind::Start);
        let cells = start.chain(self.entities.values()).map(|entity| entity.at).chain(terrain.rect().cells());
        cells.into_iter().find(|cell| kinds.walkable(self.terrain.get(*cell)) && kinds.walkable(terrain.get(*cell)))
    }
}

impl Layer<'_> {
    fn walkable(&self, cell: Cell) -> bool {
        self.floor.contains(cell)
    }

    fn is_locked(&self, cell: Cell) -> bool {
        self.locks.iter().any(|lock| lock.contains(cell))
    }

    fn conflict(&mut self, path: Path, cells: Rect, message: String) {
        self.laid.conflicts.push(Conflict { path, cells, message });
    }

    /// Why a patch from another map cannot go on this one.
    fn harm(&self, patch: &Patch, cells: Rect, (terrain, after): (&Terrain, &CellSet)) -> Option<String> {
        let (before, walks) = (&self.floor, &self.base.walks);
        if before.rect().intersection(cells) != cells {
            return Some("it would be off the map".into());
        }
        let walls_in = |cell: Cell| before.contains(cell) && !after.contains(cell);
        let carved = |cell: &Cell| {
            patch
                .rows
                .get(*cell - cells.min())
                .is_some_and(|symbol| symbol != UNTOUCHED && self.kinds.walkable(Some(symbol)))
        };
        let (adds_walls, origin) = (cells.cells().any(walls_in), self.base.origin(terrain, self.kinds)?);
        let reached = walks.reached(after, origin);
        if let Some(reached_before) = adds_walls.then(|| walks.reached(before, origin))
            && let Some((id, entity)) = self
                .laid
                .level
                .entities
                .iter()
                .find(|(_, entity)| reached_before.contains(entity.at) && !reached.contains(entity.at))
        {
            return Some(format!("it would {} {id}", if walls_in(entity.at) { "bury" } else { "block the way to" }));
        }
        (patch.joined && !cells.cells().filter(carved).any(|cell| reached.contains(cell)))
            .then(|| "its floor would be cut off from the rest".into())
            .or_else(|| {
                gate_harm([before, after].map(|floor| (floor, &self.laid.level.entities)), walks, origin)
                    .map(|harm| format!("it would {harm}"))
            })
    }

    /// Returns why it is left out, if it is. That may be `known`.
    fn patch(
        &mut self,
        index: usize,
        patch: &Patch,
        no_locks: Option<&str>,
        known: Option<&Option<String>>,
    ) -> Option<String> {
        let shift = self.base.shift(patch.anchor.as_ref());
        let cells = patch.rows.rect().moved(patch.at + shift.unwrap_or_default());
        let (after, mut floor) = (patch.stamped(&self.laid.level.terrain, cells), self.floor.clone());
        mark_floor(&mut floor, &after, self.kinds, cells);
        let harm = match shift {
            Err(role) => Some(format!("this map lacks its {role} room")),
            Ok(_) if patch.made_on == self.base.mark => None,
            Ok(_) if patch.locked && no_locks.is_some() => no_locks.map(|harm| format!("it would {harm}")),
            Ok(_) if patch.locked => {
                (after.rect().intersection(cells) != cells).then(|| "it would be off the map".into())
            }
            Ok(_) => known.cloned().unwrap_or_else(|| self.harm(patch, cells, (&after, &floor))),
        };
        self.laid.patches.push(harm.is_none().then_some(cells));
        let Some(harm) = harm else {
            (self.laid.level.terrain, self.floor) = (after, floor);
            self.locks.extend((patch.locked && patch.made_on != self.base.mark).then_some(cells));
            return None;
        };
        self.conflict(
            path!["generated", "edits", "patches", index],
            cells,
            format!("{} is left out: {harm}", patch.name()),
        );
        Some(harm)
    }

    /// Digs from the floor in and around locked regions to the rest of the map, never through a locked wall.
    fn join_locks(&mut self) {
        let mut sealed = BTreeSet::new();
        for _ in 0..MOST_TUNNELS * usize::from(!self.locks.is_empty()) {
            let terrain = &self.laid.level.terrain;
            let outside = self
                .base
                .entities
                .values()
                .map(|entity| entity.at)
                .chain(terrain.rect().cells())
                .find(|cell| self.walkable(*cell) && !self.is_locked(*cell));
            let Some(reached) = outside.map(|origin| self.base.walks.reached(&self.floor, origin)) else { return };
            let mut near = self.locks.iter().flat_map(|lock| lock.grown(1).cells());
            let Some(from) =
                near.find(|cell| self.walkable(*cell) && !reached.contains(*cell) && !sealed.contains(cell))
            else {
                return;
            };
            let may_cross = |cell| self.walkable(cell) || !self.is_locked(cell);
            match way(terrain.rect().grown(-1), from, may_cross, |cell| reached.contains(cell)) {
                Some(tunnel) => {
                    let walls: Vec<Cell> = tunnel.into_iter().filter(|cell| !self.walkable(*cell)).collect();
                    for cell in walls {
                        self.laid.level.terrain.set(cell, Terrain::FLOOR);
                        self.floor.set(cell, self.kinds.walkable(Some(Terrain::FLOOR)));
                    }
                }
                None => {
                    sealed.extend(self.floor.part_at(from).iter());
                    self.conflict(
                        path!["generated", "edits"],
                        Rect::spanning(from, from),
                        format!("the floor at {from} is sealed in by a locked region's walls"),
                    );
                }
            }
        }
    }

    /// The nearest cell that can be walked on and has nothing on it.
    fn free_floor(&self, near: Cell) -> Option<Cell> {
        let (rect, mut free) = (self.floor.rect(), self.floor.clone());
        self.laid.level.entities.values().for_each(|entity| free.set(entity.at, false));
        let from = Cell::new(near.x.min(rect.w - 1).max(0), near.y.min(rect.h - 1).max(0));
        way(rect, from, |_| true, |cell| free.contains(cell))?.pop()
    }

    /// A locked region has its own entities. What the map would put there gives way, or if the game may need it, moves out.
    fn clear_locks(&mut self) {
        let inside = self.laid.level.entities.iter().filter(|(_, entity)| self.is_locked(entity.at));
        for (id, entity) in inside.map(|(id, entity)| (id.clone(), entity.clone())).collect::<Vec<_>>() {
            if matches!(entity.kind, EntityKind::Door(_) | EntityKind::Monsters { .. }) && !is_gate(&entity) {
                self.laid.level.entities.remove(&id);
            } else if let Some(at) = (!self.walkable(entity.at)).then(|| self.free_floor(entity.at)).flatten() {
                self.laid.level.entities.insert(id, Entity { at, ..Entity::clone(&entity) }.into());
            }
        }
    }

    fn entity(&mut self, id: &Id, entity: &Shared<Entity>, edits: &HandEdits) {
        let shift = self.base.shift(edits.entities.get(id));
        let (wanted, entities) = (entity.at + shift.unwrap_or_default(), &self.laid.level.entities);
        let slot = entity.slot().map(|(_, is_door)| (wanted, is_door));
        let mut others = entities.iter().take_while(|_| slot.is_some());
        let in_the_way =
            others.find(|(name, other)| other.slot() == slot && *name != id && self.base.entities.contains_key(*name));
        let trouble = match (shift, in_the_way) {
            _ if !self.laid.level.terrain.rect().contains(wanted) => Some("its cell is off the map".to_owned()),
            _ if entity.kind.needs_floor() && !self.walkable(wanted) => Some("its cell cannot be walked on".to_owned()),
            (_, Some((other, _))) => Some(format!("{other} has its cell")),
            _ => None,
        };
        let at = trouble.as_ref().and_then(|_| self.free_floor(wanted)).unwrap_or(wanted);
        if let Some(why) = shift.err().map(|role| format!("this map lacks its {role} room")).or(trouble) {
            self.conflict(
                path!["entities", id],
                Rect::spanning(at, at),
                format!("{id} stands at {at} for now, because {why}"),
            );
        }
        self.laid.level.entities.insert(
            id.clone(),
            if at == entity.at { entity.clone() } else { Entity { at, ..Entity::clone(entity) }.into() },
        );
    }
}

impl Level {
    /// The level as it is played: a generated map with the level's hand edits, entities and areas over it.
    pub fn laid_on(&self, base: &Base, kinds: TerrainKinds) -> Laid {
        let edits = self.generated.as_ref().map(|from| from.edits.clone()).unwrap_or_default();
        let gone = edits.removed.iter().chain(self.entities.keys()).filter(|id| base.entities.contains_key(*id));
        let (gone, entities, areas) = (gone.cloned().collect(), self.entities.clone(), self.areas.clone());
        let given = Given { edits, entities, areas, kinds: kinds.0.clone(), gone };
        let laid = base.memory.laid(given, |given, known| self.lay(base, given, None, known));
        let Self { terrain, areas, entities, .. } = laid.level;
        Laid { level: Self { terrain, areas, entities, ..self.clone() }, ..laid }
    }

    /// `no_locks` says why the regions that were locked on other maps cannot go on this one.
    fn lay(&self, base: &Base, given: &Given, no_locks: Option<&str>, known: &[Option<String>]) -> (Laid, Harms) {
        let (edits, kinds) = (&*given.edits, TerrainKinds(&given.kinds));
        let level = Self {
            terrain: base.terrain.clone(),
            areas: base.areas.clone(),
            entities: base.entities.clone(),
            ..self.clone()
        };
        let (laid, floor) = (
            Laid { level, patches: Vec::new(), conflicts: Vec::new() },
            base.walks.floor(&base.terrain, &base.terrain, kinds),
        );
        let mut layer = Layer { base, kinds, laid, floor: floor.clone(), locks: Vec::new() };
        given.gone.iter().for_each(|id| _ = layer.laid.level.entities.remove(id));
        let patches = edits.patches.iter().enumerate();
        let harms = patches.map(|(index, patch)| layer.patch(index, patch, no_locks, known.get(index))).collect();
        layer.join_locks();
        layer.clear_locks();
        let (terrain, entities) = (&layer.laid.level.terrain, &layer.laid.level.entities);
        let origin = base.origin(terrain, kinds).filter(|_| !layer.locks.is_empty());
        if let Some(harm) =
            origin.and_then(|from| gate_harm([(&floor, &base.entities), (&layer.floor, entities)], &base.walks, from))
        {
            return (self.lay(base, given, Some(&harm), &[]).0, harms);
        }
        self.entities.iter().for_each(|(id, entity)| layer.entity(id, entity, edits));
        for (id, area) in self.areas.iter() {
            let shift = base.shift(edits.areas.get(id));
            shift.err().into_iter().for_each(|role| {
                layer.conflict(
                    path!["areas", id],
                    area.bounds(),
                    format!("the area {id} stays where it was drawn, because this map lacks its {role} room"),
                )
            });
            let mut area = area.clone();
            area.rects.iter_mut().for_each(|rect| *rect = rect.moved(shift.unwrap_or_default()));
            layer.laid.level.areas.insert(id.clone(), area);
        }
        (layer.laid, harms)
    }
}
