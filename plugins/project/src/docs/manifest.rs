//! `project.ron`.

use std::collections::BTreeMap;

use barrow_animation::Cast;
use barrow_crawl::{EntityType, ItemKind, Member, MonsterKind, TerrainKind, TerrainKinds};
use barrow_engine::Id;
use barrow_engine::meta::{Declares, Hidden, Names};
use barrow_triggers::{FlagValue, Quest};
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{KeptStamp, Meant};

/// The version of the project format that this program writes, and the newest that it opens.
pub const FORMAT: u32 = 1;

/// What a project declares once for all its documents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(rename = "Project")]
pub struct Manifest {
    /// The version of the format of its files.
    #[reflect(@Hidden)]
    pub format: u32,
    /// The game's name.
    #[serde(default)]
    pub name: Id,
    /// The level that play starts on. It must have exactly one Start entity.
    #[serde(default)]
    #[reflect(@Names::Level)]
    pub start: Id,
    /// The party, in marching order.
    #[serde(default)]
    pub party: Vec<Member>,
    /// The tileset that draws terrain where a layer names none, and whose sprites come first. With none given, it is
    /// the first that has rules in no named set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::Tileset)]
    pub tileset: Option<Id>,
    /// The animations of the party, and of doors and levers that name none.
    #[serde(default, skip_serializing_if = "barrow_engine::meta::is_default")]
    pub animations: Cast,
    /// Starting values of flags. Setting them emits no event.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(@Declares(Names::Flag))]
    pub flags: BTreeMap<Id, FlagValue>,
    /// The kinds of item.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(@Declares(Names::Item))]
    pub items: BTreeMap<Id, ItemKind>,
    /// The kinds of monster.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(@Declares(Names::Monster))]
    pub monsters: BTreeMap<Id, MonsterKind>,
    /// The project's own types of entity, with their fields.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(@Declares(Names::EntityType))]
    pub entity_types: BTreeMap<Id, EntityType>,
    /// Kinds of terrain by symbol. `#` is wall and `.` is floor unless they are given here.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub terrain: BTreeMap<char, TerrainKind>,
    /// The quests, which the player sees in the HUD.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub quests: BTreeMap<Id, Quest>,
    /// The keys of each control whose keys are not the usual ones. Players can choose their own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(@Hidden)]
    pub controls: BTreeMap<Id, Vec<Id>>,
    /// What lints have found, but is meant. These give no warning.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub meant: Vec<Meant>,
    /// The stamps at the foot of the palette.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[reflect(@Hidden)]
    pub stamps: Vec<KeptStamp>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            format: FORMAT,
            name: Id::default(),
            start: Id::default(),
            party: Vec::new(),
            tileset: None,
            animations: Cast::default(),
            flags: BTreeMap::new(),
            items: BTreeMap::new(),
            monsters: BTreeMap::new(),
            entity_types: BTreeMap::new(),
            terrain: BTreeMap::new(),
            quests: BTreeMap::new(),
            controls: BTreeMap::new(),
            meant: Vec::new(),
            stamps: Vec::new(),
        }
    }
}

impl Manifest {
    /// What the symbols of the terrain mean.
    pub fn terrain_kinds(&self) -> TerrainKinds<'_> {
        TerrainKinds(&self.terrain)
    }
}
