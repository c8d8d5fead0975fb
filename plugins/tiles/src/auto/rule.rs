//! Auto-tiling rules as a tileset holds them.

use barrow_engine::Id;
use barrow_engine::meta::{Bounds, Hidden, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::{Pattern, TileId, is_one, one};

/// Rules that belong together, such as all those for water.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default)]
pub struct RuleGroup {
    /// What they draw.
    #[reflect(@Hidden)]
    pub name: Id,
    /// Only layers that name this set use them. One tileset can so draw ground in one layer and
    /// shadows in another.
    #[serde(skip_serializing_if = "is_default")]
    pub set: Id,
    /// Only layers that list the group among their options use them.
    #[serde(skip_serializing_if = "is_default")]
    pub optional: bool,
    /// No layer uses them.
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: bool,
    /// An earlier rule is tried first and drawn on top.
    #[reflect(@Hidden)]
    pub rules: Vec<Rule>,
}

/// Where the terrain matches a pattern, draw one of these tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default)]
pub struct Rule {
    /// What the cell and those around it must be.
    #[reflect(@Hidden)]
    pub pattern: Pattern,
    /// Variants, of which each cell gets one. List a tile twice to see it twice as often.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Hidden)]
    pub tiles: Vec<TileId>,
    /// Variants of several tiles, which are drawn side by side as they lie in the sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Hidden)]
    pub stamps: Vec<Vec<TileId>>,
    /// Which tile of a stamp lies on the cell: (0, 0) is the top left and (1, 1) the bottom right.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Bounds(0.0, 1.0))]
    pub pivot: (f32, f32),
    /// Later rules may draw in the same cell, underneath.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stack: bool,
    /// Also tries the pattern mirrored left to right, and mirrors the tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip_x: bool,
    /// Also tries the pattern upside down, and mirrors the tile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip_y: bool,
    /// The share of the matching cells in which it draws.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[reflect(@Bounds(0.0, 1.0))]
    pub chance: f32,
    /// Draws only in patches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub noise: Option<Noise>,
    /// Draws only in every so many columns and rows.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Bounds(1.0, 1024.0))]
    pub every: Option<(u16, u16)>,
    /// The column and the row that `every` counts from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: (i16, i16),
    /// Shifts each line of `every` against the one before, like bricks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checker: Checker,
    /// What the pattern finds beyond the edge of the map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outside: Outside,
    /// Moves the tile right and down, in pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Bounds(-512.0, 512.0))]
    pub offset: (i16, i16),
    /// Moves it further by chance, by up to this many pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Bounds(0.0, 255.0))]
    pub jitter: (u8, u8),
    /// From 0, unseen, to 1, solid.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[reflect(@Bounds(0.0, 1.0))]
    pub opacity: f32,
    /// The rule is skipped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disabled: bool,
}

impl Default for Rule {
    fn default() -> Self {
        Self::new(Pattern::default(), [])
    }
}

impl Rule {
    /// A rule that draws one of these tiles wherever the pattern matches.
    pub fn new(pattern: Pattern, tiles: impl IntoIterator<Item = TileId>) -> Self {
        let (stamps, pivot, stack, flip_x, flip_y, noise) = Default::default();
        let (every, phase, checker, outside, offset, jitter, disabled) = Default::default();
        let (tiles, chance, opacity) = (tiles.into_iter().collect(), 1.0, 1.0);
        Self {
            pattern,
            tiles,
            stamps,
            pivot,
            stack,
            flip_x,
            flip_y,
            chance,
            noise,
            every,
            phase,
            checker,
            outside,
            offset,
            jitter,
            opacity,
            disabled,
        }
    }

    /// What it can draw in a cell: each of its tiles, and then each of its stamps.
    pub fn variants(&self) -> impl Iterator<Item = &[TileId]> {
        self.tiles.iter().map(std::slice::from_ref).chain(self.stamps.iter().map(Vec::as_slice))
    }

    /// The tiles of all its variants.
    pub fn all_tiles(&self) -> impl Iterator<Item = TileId> {
        self.variants().flatten().copied()
    }
}

/// What a pattern finds beyond the edge of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Outside {
    /// The nearest cell of the map, as if the edge went on for ever.
    #[default]
    Edge,
    /// This symbol.
    Symbol(char),
    /// Nothing that it could ask for, so the rule does not match.
    Fail,
}

/// Which lines of a rule's `every` are shifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Checker {
    /// None.
    #[default]
    Off,
    /// Each row, by one cell across.
    Rows,
    /// Each column, by one cell down.
    Columns,
}

/// Smooth patches that cover about half of the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default)]
pub struct Noise {
    /// Rules with the same seed and scale share their patches.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: u32,
    /// Patches to a cell: smaller numbers make larger patches.
    #[reflect(@Bounds(0.01, 1.0))]
    pub scale: f32,
    /// More make the edges more ragged.
    #[reflect(@Bounds(1.0, 8.0))]
    pub octaves: u8,
}

impl Default for Noise {
    fn default() -> Self {
        Self { seed: 0, scale: 0.2, octaves: 2 }
    }
}
