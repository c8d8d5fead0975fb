//! A layer that draws terrain by auto-tiling rules.

use barrow_engine::color::Color;
use barrow_engine::grid::Terrain;
use barrow_engine::meta::{Bounds, Hidden, Names, is_default};
use barrow_engine::{Id, hash};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::{Rule, TileGrid, Tileset};

/// Terrain and the rules that draw it. The terrain is its own `cells` if it has any, else those of
/// its `source`, else the level's. A space is an empty cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct TerrainLayer {
    /// The tileset whose rules draw it. Unless given, the project's first that has rules.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Names::Tileset)]
    pub tileset: Option<Id>,
    /// Which set of the tileset's rules, where it has several.
    #[serde(skip_serializing_if = "is_default")]
    pub set: Id,
    /// The optional groups of rules that apply here.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Vec<Id>,
    /// Another seed picks other variants.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: u64,
    /// Whether it shows tiles or the colours of the terrain's kinds.
    #[serde(skip_serializing_if = "is_default")]
    pub show: Show,
    /// Another terrain layer, whose cells this one draws.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Id>,
    /// The width and height of a cell in pixels, if not the level's.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Bounds(1.0, 4096.0))]
    pub cell: Option<(u32, u32)>,
    /// Names and colours for symbols, before the project's own kinds.
    #[serde(skip_serializing_if = "is_default")]
    pub kinds: Vec<Swatch>,
    /// A terrain of its own, which has no effect on play.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(ignore)]
    pub cells: Option<Terrain>,
    /// The tiles that it was imported with.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(ignore)]
    pub frozen: Option<Frozen>,
}

/// What a terrain layer draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Show {
    /// Tiles, and its kind's colour for a symbol that no rule is about.
    #[default]
    Both,
    /// Only tiles.
    Tiles,
    /// Only colours.
    Colors,
}

/// What a symbol means in one layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default)]
pub struct Swatch {
    /// The symbol in the rows.
    pub symbol: char,
    /// What the palette calls it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Its colour.
    pub color: Color,
    /// The number that another editor knows it by.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Hidden)]
    pub value: Option<u32>,
}

impl Default for Swatch {
    fn default() -> Self {
        Self { symbol: 'a', name: String::new(), color: Color::WHITE, value: None }
    }
}

/// Tiles that stand in for auto-tiling until the terrain, the seed or the rules change. Another editor's
/// random choices are not ours, and an imported level must look as it did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frozen {
    /// [`TerrainLayer::fingerprint`] when they were made.
    pub fingerprint: u64,
    /// The tiles, all of the layer's tileset.
    pub rows: TileGrid,
}

impl TerrainLayer {
    /// The symbol of a cell with nothing in it.
    pub const EMPTY: char = ' ';

    /// The rules of a tileset that apply to this layer, in order, each with the places of its group
    /// and of itself in that group.
    pub fn rules<'a>(&'a self, tileset: &'a Tileset) -> impl Iterator<Item = ((usize, usize), &'a Rule)> {
        let groups = tileset.groups.iter().enumerate().filter(|(_, group)| {
            group.set == self.set && !group.disabled && (!group.optional || self.options.contains(&group.name))
        });
        groups
            .flat_map(|(at, group)| group.rules.iter().enumerate().map(move |(index, rule)| ((at, index), rule)))
            .filter(|(_, rule)| !rule.disabled)
    }

    /// A hash of everything that decides the layer's tiles.
    pub fn fingerprint(&self, terrain: &Terrain, tileset: &Tileset) -> u64 {
        hash::of(&(terrain, self.seed, self.rules(tileset).map(|(_, rule)| rule).collect::<Vec<_>>()))
    }
}
