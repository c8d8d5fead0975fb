//! What a project declares once and uses everywhere: members, items, monsters and kinds of terrain.

use std::collections::BTreeMap;

use barrow_animation::Animated;
use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::dice::Dice;
use barrow_engine::grid::Terrain;
use barrow_engine::meta::{Bounds, Initial, Names, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

fn usual_hp() -> u32 {
    10
}

fn usual_damage() -> Dice {
    Dice::d(6)
}

/// A member of the party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Member {
    /// The name that the player sees.
    pub name: Id,
    /// Hit points. A member with none is dead.
    #[serde(default = "usual_hp")]
    pub hp: u32,
    /// What one blow deals.
    #[serde(default = "usual_damage")]
    pub damage: Dice,
    /// What the member carries when play begins. That emits no event.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Carried>,
}

/// Some of one item.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub struct Carried {
    /// The item.
    #[reflect(@Names::Item)]
    pub item: Id,
    /// How many.
    #[serde(default = "one")]
    #[reflect(@Bounds(1.0, u32::MAX as f64))]
    pub quantity: u32,
}

pub(crate) fn one() -> u32 {
    1
}

impl Default for Member {
    fn default() -> Self {
        Self { name: "Adventurer".into(), hp: usual_hp(), damage: usual_damage(), items: Vec::new() }
    }
}

/// A timed effect that an item starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub struct Effect {
    /// Its name, as conditions ask for it.
    #[reflect(@Names::Effect)]
    pub kind: Id,
    /// How long it lasts. One action takes one round.
    #[reflect(@Initial(360.0), @Bounds(1.0, u32::MAX as f64))]
    pub rounds: u32,
}

/// A kind of item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct ItemKind {
    /// The name that the player sees; its id if empty.
    pub name: Id,
    /// The sprite that shows it; without one, the sprite named as its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::Sprite)]
    pub sprite: Option<Id>,
    /// An effect that starts on whoever gets the item, as a torch is lit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
}

/// A kind of monster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct MonsterKind {
    /// The name that the player sees; its id if empty.
    pub name: Id,
    /// Hit points of each one.
    pub hp: u32,
    /// What one blow deals.
    pub damage: Dice,
    /// Experience for each living member when one is defeated.
    #[serde(skip_serializing_if = "is_default")]
    pub xp: u32,
    /// The sprite that shows it; without one, the sprite named as its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::Sprite)]
    pub sprite: Option<Id>,
    /// What animates it, on the map and in a fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub animation: Option<Animated>,
}

impl Default for MonsterKind {
    fn default() -> Self {
        Self { name: Id::default(), hp: usual_hp(), damage: usual_damage(), xp: 0, sprite: None, animation: None }
    }
}

/// What a symbol of the terrain means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct TerrainKind {
    /// Its name in the palette.
    pub name: Id,
    /// Its colour on plain maps, and wherever no tile is drawn for it.
    pub color: Color,
    /// Whether the party can stand on it.
    pub walkable: bool,
    /// Whether it hides what lies behind it.
    #[serde(skip_serializing_if = "is_default")]
    pub blocks_sight: bool,
}

impl Default for TerrainKind {
    fn default() -> Self {
        FLOOR.clone()
    }
}

static WALL: TerrainKind =
    TerrainKind { name: Id::new_inline("Wall"), color: Color::hex(0x2f2b3d), walkable: false, blocks_sight: true };
static FLOOR: TerrainKind =
    TerrainKind { name: Id::new_inline("Floor"), color: Color::hex(0x9a8f86), walkable: true, blocks_sight: false };

/// A project's kinds of terrain, with wall and floor where it does not say otherwise.
#[derive(Clone, Copy, Debug)]
pub struct TerrainKinds<'a>(pub &'a BTreeMap<char, TerrainKind>);

impl<'a> TerrainKinds<'a> {
    /// What a symbol means, if it means anything.
    pub fn get(self, symbol: char) -> Option<&'a TerrainKind> {
        self.0.get(&symbol).or(match symbol {
            Terrain::WALL => Some(&WALL),
            Terrain::FLOOR => Some(&FLOOR),
            _ => None,
        })
    }

    /// Every kind: wall, floor, and then the project's own.
    pub fn all(self) -> impl Iterator<Item = (char, &'a TerrainKind)> {
        let built_in = [Terrain::WALL, Terrain::FLOOR];
        let own = self.0.keys().copied().filter(move |symbol| !built_in.contains(symbol));
        built_in.into_iter().chain(own).filter_map(move |symbol| Some((symbol, self.get(symbol)?)))
    }

    /// A symbol's colour on a plain map. One that means nothing stands out.
    pub fn color(self, symbol: char) -> Color {
        self.get(symbol).map_or(Color::hex(0xff00ff), |kind| kind.color)
    }

    /// Whether the party can stand on a cell with this symbol. Off the map there is none.
    pub fn walkable(self, symbol: Option<char>) -> bool {
        symbol.and_then(|symbol| self.get(symbol)).is_some_and(|kind| kind.walkable)
    }
}
