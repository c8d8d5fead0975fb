//! Placing, moving and removing entities and areas.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Area, Entity, EntityKind};
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::meta::Names;
use barrow_engine::path::{Path, Step};
use barrow_engine::shared::Shared;
use barrow_engine::{Id, limits, path};
use barrow_triggers::FlagValue;

use super::{LevelEdit, Region};
use crate::{Level, Name};

/// Some entities and areas of one level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Things {
    /// The entities.
    pub entities: BTreeSet<Id>,
    /// The areas.
    pub areas: BTreeSet<Id>,
}

impl Things {
    /// The entities and areas that some paths of a level lead to, or into.
    pub fn at(paths: &[Path]) -> Self {
        let ids = |wanted: &str| {
            let named = paths.iter().filter_map(|path| match &path[..] {
                [Step::Name(map), Step::Name(id), ..] if map == wanted => Some(id.clone()),
                _ => None,
            });
            named.collect()
        };
        Self { entities: ids("entities"), areas: ids("areas") }
    }

    /// One entity.
    pub fn entity(id: &Id) -> Self {
        Self { entities: [id.clone()].into(), ..Self::default() }
    }

    /// One area.
    pub fn area(id: &Id) -> Self {
        Self { areas: [id.clone()].into(), ..Self::default() }
    }

    /// The entities in a region, and the areas that lie wholly in it.
    pub fn within(level: &Level, region: &Region) -> Self {
        let entities = level.entities.iter().filter(|(_, entity)| region.contains(entity.at));
        let is_inside = |area: &Area| area.rects.iter().flat_map(|rect| rect.cells()).all(|cell| region.contains(cell));
        let areas = level.areas.iter().filter(|(_, area)| !area.rects.is_empty() && is_inside(area));
        Self {
            entities: entities.map(|(id, _)| id.clone()).collect(),
            areas: areas.map(|(id, _)| id.clone()).collect(),
        }
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty() && self.areas.is_empty()
    }

    /// Their paths in the level.
    pub fn paths(&self) -> Vec<Path> {
        let entities = self.entities.iter().map(|id| path!["entities", id]);
        entities.chain(self.areas.iter().map(|id| path!["areas", id])).collect()
    }

    /// Their names in the project.
    pub fn names(&self, level: &Id) -> Vec<Name> {
        let all = [(Names::Entity, &self.entities), (Names::Area, &self.areas)].into_iter();
        all.flat_map(|(kind, ids)| ids.iter().map(move |id| Name::new(kind, Some(level), id.clone()))).collect()
    }

    /// The smallest rectangle that holds them.
    pub fn bounds(&self, level: &Level) -> Rect {
        let cells = self.entities.iter().filter_map(|id| level.entities.get(id)).map(|it| Rect::spanning(it.at, it.at));
        let rects = self.areas.iter().filter_map(|id| level.areas.get(id)).flat_map(|area| area.rects.iter().copied());
        cells.chain(rects).fold(Rect::default(), Rect::union)
    }
}

fn stem(entity: &Entity) -> &str {
    match &entity.kind {
        EntityKind::Marker => entity.sprite.as_deref().unwrap_or("marker"),
        EntityKind::Start => "start",
        EntityKind::Goal => "goal",
        EntityKind::Door(door) if door.locked => "gate",
        EntityKind::Door(_) => "door",
        EntityKind::Lever { .. } => "lever",
        EntityKind::Plate { .. } => "plate",
        EntityKind::Prop(prop) => entity.sprite.as_deref().unwrap_or(if prop.rolls { "boulder" } else { "barrel" }),
        EntityKind::Puzzle { puzzle, .. } => puzzle.as_deref().unwrap_or("puzzle"),
        EntityKind::Stairs(_) => "stairs",
        EntityKind::Item { item: of, .. }
        | EntityKind::Monsters { monster: of, .. }
        | EntityKind::Custom { of, .. } => of,
    }
}

impl LevelEdit<'_> {
    /// Declares a flag that starts false, named after a lever, a plate or a puzzle.
    pub(super) fn new_flag(&mut self, entity: &Id, kind: &EntityKind) -> Id {
        let done = match kind {
            EntityKind::Puzzle { .. } => "solved",
            EntityKind::Plate { .. } => "pressed",
            _ => "pulled",
        };
        let (flags, plain) = (&mut self.project.manifest.flags, Id::from(format!("{entity}_{done}")));
        let flag = if flags.contains_key(&plain) { self.ids.make(&plain, |id| flags.contains_key(id)) } else { plain };
        flags.insert(flag.clone(), FlagValue::Bool(false));
        flag
    }

    /// Adds an entity, and returns its id. A lever, a plate or a puzzle gets a flag of its own, stairs lead to themselves
    /// until they are given an end, and a second Start moves the first.
    pub fn place(&mut self, mut entity: Entity) -> Result<Id, String> {
        let (played, here) = (self.played, self.id.clone());
        let start =
            played.entities.iter().find(|(_, other)| entity.kind == EntityKind::Start && other.kind == entity.kind);
        let id = match start {
            Some((id, start)) => {
                entity = Entity { at: entity.at, ..(**start).clone() };
                id.clone()
            }
            None => self.ids.make(stem(&entity), |id| played.entities.contains_key(id)),
        };
        let kind = entity.kind.clone();
        match &mut entity.kind {
            EntityKind::Lever { flag } | EntityKind::Plate { flag, .. } | EntityKind::Puzzle { flag, .. }
                if flag.is_empty() =>
            {
                *flag = self.new_flag(&id, &kind)
            }
            EntityKind::Stairs(stairs) if stairs.level.is_empty() => (stairs.level, stairs.to) = (here, id.clone()),
            _ => {}
        }
        self.level()?.entities.insert(id.clone(), Shared::new(entity));
        self.settle(&Things::entity(&id))?;
        Ok(id)
    }

    /// Refuses things that have come to stand where they cannot, and carves the floor under doors.
    pub(super) fn settle(&mut self, things: &Things) -> Result<(), String> {
        let (played, manifest) = (self.played, self.project.manifest.clone());
        let level = self.level()?;
        if level.entities.len() > limits::ENTITIES {
            return Err(format!("a level is limited to {} entities", limits::ENTITIES));
        }
        let (map, entities) = (played.terrain.rect(), level.entities.clone());
        let mut taken = BTreeMap::new();
        for (id, entity) in things.entities.iter().filter_map(|id| entities.get_key_value(id)) {
            if !map.contains(entity.at) {
                return Err(format!("{} is off the map", entity.at));
            }
            taken.extend(entity.slot().map(|slot| (slot, id)));
            if matches!(entity.kind, EntityKind::Door(_))
                && !manifest.terrain_kinds().walkable(level.terrain.get(entity.at))
            {
                level.terrain.set(entity.at, Terrain::FLOOR);
            }
        }
        for (id, entity) in entities.iter().take_while(|_| !taken.is_empty()) {
            if let Some((at, is_door)) = entity.slot().filter(|slot| taken.get(slot).is_some_and(|new| *new != id)) {
                let one = if is_door { "one door" } else { "one lever or flight of stairs" };
                return Err(format!("{id} is already on {at}, and a cell holds only {one}"));
            }
        }
        match things.areas.iter().find(|id| level.areas.get(*id).is_some_and(|area| !area.touches(map))) {
            Some(id) => Err(format!("the area {id} would have no cell on the map")),
            None => Ok(()),
        }
    }

    /// Moves things by some cells.
    pub fn shift(&mut self, things: &Things, by: Cell) -> Result<(), String> {
        let level = self.level()?;
        for id in &things.entities {
            let entity = level.entities.get_mut(id);
            let entity = entity.ok_or_else(|| format!("{id} is no longer there"))?;
            entity.at = entity.at + by;
        }
        for id in &things.areas {
            let rects = level.areas.get_mut(id).into_iter().flat_map(|area| &mut area.rects);
            rects.for_each(|rect| *rect = rect.moved(by));
        }
        self.settle(things)
    }

    /// Gives an area its rectangles, or with no id adds one. Returns its id.
    pub fn shape_area(&mut self, id: Option<&Id>, rects: Vec<Rect>) -> Result<Id, String> {
        let played = self.played;
        let id = id.cloned().unwrap_or_else(|| self.ids.make("area", |id| played.areas.contains_key(id)));
        let rects = rects.into_iter().map(|rect| rect.intersection(played.terrain.rect()));
        self.level()?.areas.entry(id.clone()).or_default().rects = rects.filter(|rect| !rect.is_empty()).collect();
        self.settle(&Things::area(&id))?;
        Ok(id)
    }

    /// Takes things out of the level, and leaves whatever names them.
    pub(super) fn lift(&mut self, things: &Things) -> Result<(), String> {
        let level = self.level()?;
        things.entities.iter().for_each(|id| _ = level.entities.remove(id));
        things.areas.iter().for_each(|id| _ = level.areas.remove(id));
        Ok(())
    }

    /// Deletes things, with the triggers that did nothing but link them and the flags that only they used.
    pub fn remove(&mut self, things: &Things) -> Result<(), String> {
        let flag_of = |id| self.played.entities.get(id)?.kind.flag().cloned();
        let mut flags: BTreeSet<Id> = things.entities.iter().filter_map(flag_of).collect();
        let names =
            |flags: &BTreeSet<Id>| Vec::from_iter(flags.iter().map(|id| Name::new(Names::Flag, None, id.clone())));
        self.lift(things)?;
        let uses = self.project.uses_of_any(&names(&flags));
        uses.iter().filter(|used| used.writes_flag()).for_each(|used| _ = flags.remove(&used.name.id));
        self.drop_plain_links(|flag, door| flags.contains(flag) || door.is_some_and(|id| things.entities.contains(id)));
        self.project.uses_of_any(&names(&flags)).iter().for_each(|used| _ = flags.remove(&used.name.id));
        flags.iter().for_each(|flag| _ = self.project.manifest.flags.remove(flag));
        Ok(())
    }
}
