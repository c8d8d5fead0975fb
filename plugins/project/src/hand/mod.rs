//! Hand edits on a generated level: a sparse layer over whatever map the pipeline makes.
//!
//! Tools know nothing of this. They change the level as it is played, and [`crate::Project::edit_as_played`]
//! turns the difference back into edits.

mod fold;
mod lay;
mod memory;
mod reach;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use barrow_crawl::{Areas, Entities, EntityKind};
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::meta::is_default;
use barrow_engine::path::Path;
use barrow_engine::shared::Shared;
use barrow_engine::{Id, hash};
use barrow_procgen::{Map, RegionKind};
use serde::{Deserialize, Serialize};

use crate::Level;

/// The symbol of a cell that a patch leaves as it was generated.
const UNTOUCHED: char = ' ';

/// What a designer has done to a generated level, besides its own entities, areas and layers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandEdits {
    /// Painted and locked terrain. A later one lies over an earlier.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<Patch>,
    /// The rooms that the level's own entities go with.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub entities: BTreeMap<Id, Anchor>,
    /// The rooms that the level's own areas go with.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub areas: BTreeMap<Id, Anchor>,
    /// Generated entities that were deleted.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub removed: BTreeSet<Id>,
}

/// Some cells painted by hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    /// Its top left cell, on the map that it was made on.
    pub at: Cell,
    /// The room that it goes with. Without one it stays where it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Anchor>,
    /// It is a region that is kept against regeneration, and the map is joined up to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Its floor could be walked to when it was made, so it should be on any other map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined: bool,
    /// [`Base::mark`] of the map that it was made on. There it is taken as it is, whatever it walls in.
    #[serde(default)]
    pub made_on: u32,
    /// Its symbols. A space leaves the cell as it was generated.
    pub rows: Terrain,
}

/// Ties an edit to the room with a role, so that it moves as that room does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    /// The room's role.
    pub role: Id,
    /// Which room it is, from 0, where several have that role.
    #[serde(default, skip_serializing_if = "is_default")]
    pub room: usize,
    /// The point of the room that it follows: across and down, -1 is one side, 1 the other and 0 the middle.
    pub side: (i8, i8),
    /// Where that point was when the edit was made.
    pub was: Cell,
}

fn point(room: Rect, (across, down): (i8, i8)) -> Cell {
    let along = |side: i8, start: i32, length: i32| start + (length - 1) * (i32::from(side.signum()) + 1) / 2;
    Cell::new(along(across, room.x, room.w), along(down, room.y, room.h))
}

/// A generated map, in the terms of a level.
#[derive(Clone, Debug)]
pub struct Base {
    /// The map as the pipeline left it.
    pub map: Arc<Map>,
    /// Its ground.
    pub terrain: Terrain,
    /// Its roles.
    pub areas: Areas,
    /// Its entities.
    pub entities: Entities,
    /// Tells this map from others.
    pub mark: u32,
    /// The rooms of each role. Those of the start and the goal go by those entities' ids.
    rooms: Shared<BTreeMap<Id, Vec<Rect>>>,
    walks: reach::Walks,
    memory: memory::Memory,
}

impl Base {
    /// Takes a map that has been settled in its level.
    pub fn new(map: Map) -> Self {
        let (terrain, areas) =
            (map.terrain(), Shared::new(map.areas.iter().map(|(id, area)| (id.clone(), area.clone())).collect()));
        let entities =
            Shared::new(map.entities.iter().map(|(id, entity)| (id.clone(), entity.clone().into())).collect());
        let rows = terrain.rows().fold(0, |mark: u64, row| mark.rotate_left(7) ^ hash::of_bytes(row.as_bytes()));
        let mut rooms = BTreeMap::<Id, Vec<Rect>>::new();
        // A goal that has become stairs keeps its name, and its room is still the one to go with.
        let ends = Vec::from_iter(
            map.entities
                .iter()
                .filter(|(id, entity)| matches!(entity.kind, EntityKind::Start | EntityKind::Goal) || *id == "goal"),
        );
        for room in map.regions.iter().filter(|region| region.kind == RegionKind::Room) {
            let held = ends.iter().filter(|(_, entity)| room.cells.contains(entity.at)).map(|(id, _)| *id);
            room.roles.iter().chain(held).for_each(|role| rooms.entry(role.clone()).or_default().push(room.bounds));
        }
        Self {
            rooms: rooms.into(),
            map: Arc::new(map),
            mark: rows as u32,
            terrain,
            areas,
            entities,
            walks: Default::default(),
            memory: Default::default(),
        }
    }

    /// The anchor for an edit of these cells: the smallest room that it lies in or in the wall of.
    fn anchor_for(&self, cells: Rect) -> Option<Anchor> {
        const REACH: i32 = 8;
        let holds = |room: Rect| {
            !room.grown(1).intersection(cells).is_empty() && room.grown(REACH).intersection(cells) == cells
        };
        let rooms = self
            .rooms
            .iter()
            .flat_map(|(role, rooms)| rooms.iter().enumerate().map(move |(index, room)| (role, index, *room)));
        let (role, index, room) =
            rooms.filter(|(.., room)| holds(*room)).min_by_key(|(.., room)| i64::from(room.w) * i64::from(room.h))?;
        let side =
            |at: i32, start: i32, length: i32| (3 * (at - start)).div_euclid(length.max(1)).clamp(0, 2) as i8 - 1;
        let side = (side(cells.centre().x, room.x, room.w), side(cells.centre().y, room.y, room.h));
        Some(Anchor { role: role.clone(), room: index, side, was: point(room, side) })
    }

    /// How far an edit has moved on this map, or the role that it lacks.
    fn shift<'a>(&self, anchor: Option<&'a Anchor>) -> Result<Cell, &'a Id> {
        let Some(anchor) = anchor else { return Ok(Cell::default()) };
        Ok(point(
            *self.rooms.get(&anchor.role).and_then(|rooms| rooms.get(anchor.room)).ok_or(&anchor.role)?,
            anchor.side,
        ) - anchor.was)
    }
}

/// A hand edit that does not fit the map as it is now. It stays in the level, and fits again when the map does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The edit, in the level's document.
    pub path: Path,
    /// The cells that it would be on.
    pub cells: Rect,
    /// What is wrong, and what was done about it.
    pub message: String,
}

/// A generated level with its hand edits laid over the map.
#[derive(Clone, Debug)]
pub struct Laid {
    /// The level as it is played.
    pub level: Level,
    /// The cells of each patch, unless it was left out.
    pub patches: Vec<Option<Rect>>,
    /// What did not fit.
    pub conflicts: Vec<Conflict>,
}
