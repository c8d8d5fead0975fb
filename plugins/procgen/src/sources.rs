//! What a pipeline takes from its project.

use std::collections::BTreeMap;

use barrow_crawl::{Areas, Entities, ItemKind, Member, MonsterKind, TerrainKind, TerrainKinds, Trigger};
use barrow_engine::Id;
use barrow_engine::grid::Terrain;
use barrow_engine::shared::Shared;
use barrow_hexweb::Puzzle;
use barrow_triggers::{FlagValue, Quest};

use crate::{Pipeline, Wiring};

/// The documents that passes read. Copies share them, and equal sources give equal maps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// The levels to stamp or to learn from.
    pub levels: Shared<BTreeMap<Id, Painted>>,
    /// The pipelines to run inside another.
    pub pipelines: Shared<BTreeMap<Id, Shared<Pipeline>>>,
    /// The project's own kinds of terrain.
    pub terrain: Shared<BTreeMap<char, TerrainKind>>,
    /// What a map is played with, if a pass plays it.
    pub story: Shared<Story>,
}

/// All that a project adds to a map to make a game of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// The party.
    pub party: Vec<Member>,
    /// The flags' starting values.
    pub flags: BTreeMap<Id, FlagValue>,
    /// The kinds of item.
    pub items: BTreeMap<Id, ItemKind>,
    /// The kinds of monster.
    pub monsters: BTreeMap<Id, MonsterKind>,
    /// The hex puzzles.
    pub puzzles: BTreeMap<Id, Shared<Puzzle>>,
    /// The triggers, in document order.
    pub triggers: Vec<Trigger>,
    /// The quests.
    pub quests: BTreeMap<Id, Quest>,
    /// Each level's dungeon. One with none is in town.
    pub dungeons: BTreeMap<Id, Option<Id>>,
}

impl Sources {
    /// What the symbols of the terrain mean.
    pub fn terrain_kinds(&self) -> TerrainKinds<'_> {
        TerrainKinds(&self.terrain)
    }
}

/// A painted level, as passes see it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Painted {
    /// Its ground.
    pub terrain: Terrain,
    /// Its areas.
    pub areas: Areas,
    /// Its entities.
    pub entities: Entities,
    /// The triggers and the flags of which each stamp gets a copy.
    pub wiring: Wiring,
}

/// Something of the project that a pass reads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// A painted level.
    Level(Id),
    /// A pipeline, whose passes it runs.
    Pipeline(Id),
    /// A kind of terrain.
    Terrain(char),
    /// The [`Story`]. Outside a project it is empty.
    Story,
}

impl Pipeline {
    /// What its enabled passes read of the project. With nothing, [`Self::run`] is enough.
    pub fn needs(&self) -> impl Iterator<Item = Need> + '_ {
        self.passes.iter().filter(|entry| entry.enabled).flat_map(|entry| entry.pass.needs())
    }
}
