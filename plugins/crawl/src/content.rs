//! All that a game is played on. It never changes during play.

use std::collections::BTreeMap;

use barrow_animation::{Animated, Library};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::shared::Shared;
use barrow_hexweb::Puzzle;
use barrow_triggers::{FlagValue, Happening, Quest};

use crate::{
    Areas, Door, Entities, Entity, EntityKind, EntityType, Interpreter, ItemKind, Member, MonsterKind, TerrainKind,
    TerrainKinds,
};

/// A checked project, ready to play.
#[derive(Clone, Debug, Default)]
pub struct Content {
    /// The game's name.
    pub name: Id,
    /// The level that play starts on.
    pub start: Id,
    /// The party, in marching order.
    pub party: Vec<Member>,
    /// The flags' starting values.
    pub flags: BTreeMap<Id, FlagValue>,
    /// The kinds of item.
    pub items: BTreeMap<Id, ItemKind>,
    /// The kinds of monster.
    pub monsters: BTreeMap<Id, MonsterKind>,
    /// The project's own entity types.
    pub entity_types: BTreeMap<Id, EntityType>,
    /// The project's own kinds of terrain.
    pub terrain: BTreeMap<char, TerrainKind>,
    /// The levels, generated ones included.
    pub levels: BTreeMap<Id, Floor>,
    /// The hex puzzles.
    pub puzzles: BTreeMap<Id, Shared<Puzzle>>,
    /// The animations. The rules know nothing of them; a session runs them.
    pub animations: Library,
    /// The triggers.
    pub triggers: Interpreter,
    /// The quests.
    pub quests: BTreeMap<Id, Quest>,
}

impl Content {
    /// What the symbols of the terrain mean.
    pub fn terrain_kinds(&self) -> TerrainKinds<'_> {
        TerrainKinds(&self.terrain)
    }

    /// The puzzle that an entity opens.
    pub fn puzzle_of<'a>(&'a self, kind: &'a EntityKind) -> Option<&'a Puzzle> {
        let EntityKind::Puzzle { puzzle, board, .. } = kind else { return None };
        puzzle.as_ref().map_or(board.as_deref(), |id| self.puzzles.get(id).map(|puzzle| &**puzzle))
    }

    /// What animates an entity.
    pub fn animation_of<'a>(&'a self, entity: &'a Entity) -> Option<&'a Animated> {
        entity.animated(&self.animations.cast, &self.monsters, &self.entity_types)
    }

    /// What the player calls an item.
    pub fn item_name<'a>(&'a self, item: &'a Id) -> &'a Id {
        self.items.get(item).map(|kind| &kind.name).filter(|name| !name.is_empty()).unwrap_or(item)
    }

    /// What the player calls a monster.
    pub(crate) fn monster_name<'a>(&'a self, monster: &'a Id) -> &'a Id {
        self.monsters.get(monster).map(|kind| &kind.name).filter(|name| !name.is_empty()).unwrap_or(monster)
    }

    /// What the player calls a quest.
    pub fn quest_name<'a>(&'a self, quest: &'a Id) -> &'a Id {
        self.quests.get(quest).map(|quest| &quest.name).filter(|name| !name.is_empty()).unwrap_or(quest)
    }

    /// Whether the pattern of some trigger or quest matches an event, spent or not.
    pub fn awaits(&self, happening: &Happening) -> bool {
        let mut of_quests = (self.quests.values())
            .flat_map(|quest| quest.begins.iter().chain(quest.objectives.iter().map(|objective| &objective.when)));
        self.triggers.matching(happening).next().is_some() || of_quests.any(|pattern| pattern.matches(happening))
    }

    /// What the player calls a member, by place in the marching order.
    pub fn member_name(&self, member: usize) -> &str {
        self.party.get(member).map_or("", |member| &member.name)
    }
}

/// One level as the rules see it, with its entities filed by cell.
#[derive(Clone, Debug, Default)]
pub struct Floor {
    /// The name that the player sees.
    pub name: Id,
    /// The dungeon that it is part of. With none, it is in town.
    pub dungeon: Option<Id>,
    /// Its ground.
    pub terrain: Terrain,
    /// Its areas.
    pub areas: Areas,
    entities: Entities,
    /// Sorted by cell and then by id.
    by_cell: Vec<(Cell, Id, Shared<Entity>)>,
    /// Where each row of the terrain begins in `by_cell`, and where the last one ends.
    row_starts: Vec<u32>,
    /// The monster groups that guard an area.
    guards: Vec<Id>,
    props: Vec<Id>,
    plates: Vec<Id>,
}

impl Floor {
    /// Files a level's entities.
    pub fn new(name: Id, dungeon: Option<Id>, terrain: Terrain, areas: Areas, entities: Entities) -> Self {
        let (mut by_cell, mut guards) = (Vec::with_capacity(entities.len()), Vec::new());
        let (mut props, mut plates) = (Vec::new(), Vec::new());
        for (id, entity) in entities.iter() {
            by_cell.push((entity.at, id.clone(), entity.clone()));
            match entity.kind {
                EntityKind::Monsters { guards: Some(_), .. } => guards.push(id.clone()),
                EntityKind::Prop(_) => props.push(id.clone()),
                EntityKind::Plate { .. } => plates.push(id.clone()),
                _ => {}
            }
        }
        by_cell.sort_by_key(|(cell, ..)| *cell);
        let row_starts = (0..=terrain.rect().h).map(|y| by_cell.partition_point(|(at, ..)| at.y < y) as u32).collect();
        Self { name, dungeon, terrain, areas, entities, by_cell, row_starts, guards, props, plates }
    }

    /// The entities of a row, from one cell to a column.
    fn along(&self, from: Cell, to: i32) -> impl Iterator<Item = (&Id, &Entity)> {
        let row = match usize::try_from(from.y).ok().and_then(|y| self.row_starts.get(y..y + 2)) {
            Some(&[start, end]) => &self.by_cell[start as usize..end as usize],
            _ => &self.by_cell,
        };
        let rest = row[row.partition_point(|(at, ..)| *at < from)..].iter();
        rest.take_while(move |(at, ..)| at.y == from.y && at.x <= to).map(|(_, id, entity)| (id, &**entity))
    }

    /// Its entities.
    pub fn entities(&self) -> &Entities {
        &self.entities
    }

    fn named<'a>(&'a self, ids: impl Iterator<Item = &'a Id>) -> impl Iterator<Item = (&'a Id, &'a Entity)> {
        ids.filter_map(|id| Some((id, &**self.entities.get(id)?)))
    }

    /// The entities on a cell, in id order.
    pub fn on(&self, cell: Cell) -> impl Iterator<Item = (&Id, &Entity)> {
        self.along(cell, cell.x)
    }

    /// The entities in a rectangle, in row order.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = (&Id, &Entity)> {
        let rows = (rect.y..rect.bottom()).take_while(move |_| rect.right() > rect.x);
        rows.flat_map(move |y| self.along(Cell::new(rect.x, y), rect.right() - 1))
    }

    /// Its props, in id order.
    pub fn props(&self) -> impl Iterator<Item = (&Id, &Entity)> {
        self.named(self.props.iter())
    }

    /// Its pressure plates, in id order.
    pub fn plates(&self) -> impl Iterator<Item = (&Id, &Entity)> {
        self.named(self.plates.iter())
    }

    /// Whether it has any prop.
    pub fn has_props(&self) -> bool {
        !self.props.is_empty()
    }

    /// Whether it has any pressure plate.
    pub fn has_plates(&self) -> bool {
        !self.plates.is_empty()
    }

    /// The door on a cell.
    pub fn door_on(&self, cell: Cell) -> Option<(&Id, &Door)> {
        self.on(cell)
            .find_map(|(id, entity)| if let EntityKind::Door(door) = &entity.kind { Some((id, door)) } else { None })
    }

    /// The monster groups that are met on a cell, in no order.
    pub fn groups_met_on(&self, cell: Cell) -> impl Iterator<Item = (&Id, &Entity)> {
        let guarding = self.named(self.guards.iter()).filter(move |(_, entity)| {
            matches!(&entity.kind, EntityKind::Monsters { guards: Some(area), .. } if self.areas.get(area).is_some_and(|area| area.contains(cell)))
        });
        self.on(cell).filter(|(_, entity)| matches!(entity.kind, EntityKind::Monsters { .. })).chain(guarding)
    }

    /// The areas that hold one cell and not another, in id order.
    pub fn areas_with(&self, cell: Cell, but_not: Option<Cell>) -> impl Iterator<Item = &Id> {
        let areas = self.areas.iter();
        areas
            .filter(move |(_, area)| area.contains(cell) && !but_not.is_some_and(|other| area.contains(other)))
            .map(|(id, _)| id)
    }

    /// Where its `Start` entity stands.
    pub fn start(&self) -> Option<Cell> {
        self.entities.values().find(|entity| entity.kind == EntityKind::Start).map(|entity| entity.at)
    }
}
