//! The tileset document: which pictures hold tiles, and what is known about each tile.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::Rect;
use barrow_engine::meta::{Bounds, Hidden, Names, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::{Properties, Rule, RuleGroup, Shapes, is_one, one};

/// A tile's column and row in its sheet, so it stays the same tile when the sheet grows. In a
/// collection, any pair that no other tile has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
#[serde(from = "(u16, u16)", into = "(u16, u16)")]
pub struct TileId {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl TileId {
    /// The tile in column `x` of row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The tile that other editors number `index` in a sheet of this many columns.
    pub fn from_index(index: u32, columns: u32) -> Option<Self> {
        Some(Self::new(index.checked_rem(columns)?.try_into().ok()?, (index / columns).try_into().ok()?))
    }

    /// Its number in row order, in a sheet of this many columns.
    pub fn index(self, columns: u32) -> u64 {
        u64::from(self.y) * u64::from(columns) + u64::from(self.x)
    }
}

impl From<(u16, u16)> for TileId {
    fn from((x, y): (u16, u16)) -> Self {
        Self { x, y }
    }
}

impl From<TileId> for (u16, u16) {
    fn from(tile: TileId) -> Self {
        (tile.x, tile.y)
    }
}

impl fmt::Display for TileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A sheet of tiles or a collection of pictures, with its sprites and its auto-tiling rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct Tileset {
    /// The PNG sheet. A collection has none.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Names::Image)]
    pub image: Option<String>,
    /// The width and height of a tile of the sheet, in pixels.
    #[reflect(@Bounds(1.0, 16384.0))]
    pub tile_size: (u32, u32),
    /// Pixels before the first row and the first column.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Bounds(0.0, 16384.0))]
    pub margin: u32,
    /// Pixels between tiles.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Bounds(0.0, 16384.0))]
    pub spacing: u32,
    /// A colour of the sheet that is drawn as nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub transparent: Option<Color>,
    /// Moves every tile right and down when it is drawn, in pixels.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Bounds(-4096.0, 4096.0))]
    pub offset: (i32, i32),
    /// How a tile fills a cell of another size.
    #[serde(skip_serializing_if = "is_default")]
    pub fit: Fit,
    /// The point of a freely placed tile that lies at its position: (0, 0) is its top left and
    /// (1, 1) its bottom right. Unless given, the bottom left, or the bottom middle on an isometric grid.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Bounds(0.0, 1.0))]
    pub anchor: Option<(f32, f32)>,
    /// Tiles that have a picture of their own.
    #[serde(skip_serializing_if = "is_default")]
    pub collection: Vec<TileImage>,
    /// The last tile that was taken out of the collection. Levels may still have it, so new ones come after it.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Hidden)]
    pub removed: Option<TileId>,
    /// Tiles by name, for entities and the party.
    #[serde(skip_serializing_if = "is_default")]
    pub sprites: BTreeMap<Id, TileId>,
    /// Animations and data of single tiles.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Hidden)]
    pub tiles: Vec<TileInfo>,
    /// Auto-tiling rules. An earlier rule is tried first and drawn on top.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Hidden)]
    pub groups: Vec<RuleGroup>,
    /// Your own data.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Default for Tileset {
    fn default() -> Self {
        Self {
            image: None,
            tile_size: (16, 16),
            margin: 0,
            spacing: 0,
            transparent: None,
            offset: (0, 0),
            fit: Fit::Natural,
            anchor: None,
            collection: Vec::new(),
            removed: None,
            sprites: BTreeMap::new(),
            tiles: Vec::new(),
            groups: Vec::new(),
            properties: Properties::new(),
        }
    }
}

/// How a tile fills a cell of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Fit {
    /// It keeps its size, and stands on the cell's bottom left corner.
    #[default]
    Natural,
    /// It takes the size of the cell.
    Stretch,
    /// It keeps its proportions, as large as fits, in the middle of the cell.
    Contain,
}

/// A tile of a collection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default)]
pub struct TileImage {
    /// The tile that layers know it as.
    pub tile: TileId,
    /// Its picture.
    #[reflect(@Names::Image)]
    pub image: String,
    /// The pixels of the picture that it takes, if not all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub part: Option<Rect>,
}

/// What is known about one tile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct TileInfo {
    /// The tile.
    #[reflect(@Hidden)]
    pub tile: TileId,
    /// What sort of tile it is, in your own words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Id,
    /// How often the random brush picks it, beside others.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[reflect(@Bounds(0.0, 1000.0))]
    pub weight: f32,
    /// The tiles that show in its place, in a loop.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frames: Vec<Frame>,
    /// Collision shapes, in the tile's own pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shapes: Shapes,
    /// Your own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
}

impl Default for TileInfo {
    fn default() -> Self {
        let (tile, class, frames, shapes, properties) = Default::default();
        Self { tile, class, weight: 1.0, frames, shapes, properties }
    }
}

/// One step of an animated tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Default)]
pub struct Frame {
    /// The tile that shows.
    pub tile: TileId,
    /// For how many milliseconds.
    #[reflect(@Bounds(0.0, 3_600_000.0))]
    pub ms: u32,
}

impl Default for Frame {
    fn default() -> Self {
        Self { tile: TileId::default(), ms: 200 }
    }
}

impl Tileset {
    /// How many tiles stand in a row of a collection.
    pub const COLLECTION_COLUMNS: u16 = 8;

    /// A tileset that cuts a sheet into tiles of one size.
    pub fn sheet(image: impl Into<String>, tile_size: (u32, u32)) -> Self {
        Self { image: Some(image.into()), tile_size, ..Self::default() }
    }

    /// The paths of the pictures that it needs.
    pub fn images(&self) -> impl Iterator<Item = &str> {
        self.image.iter().chain(self.collection.iter().map(|tile| &tile.image)).map(String::as_str)
    }

    /// The columns and rows of whole tiles in a sheet of this size. As in Tiled, no margin is needed
    /// after the last.
    pub fn columns_and_rows(&self, width: u32, height: u32) -> (u16, u16) {
        let count = |side: u32, tile: u32| {
            let room = (u64::from(side) + u64::from(self.spacing)).saturating_sub(self.margin.into());
            if tile == 0 {
                0
            } else {
                u16::try_from(room / (u64::from(tile) + u64::from(self.spacing))).unwrap_or(u16::MAX)
            }
        };
        (count(width, self.tile_size.0), count(height, self.tile_size.1))
    }

    /// The pixels of a tile in the sheet.
    pub fn sheet_rect(&self, tile: TileId) -> Rect {
        let held = |pixels: u64| i32::try_from(pixels).unwrap_or(i32::MAX);
        let [w, h, margin, spacing] = [self.tile_size.0, self.tile_size.1, self.margin, self.spacing].map(u64::from);
        let start = |index: u16, side: u64| held(margin + u64::from(index) * (side + spacing));
        Rect::new(start(tile.x, w), start(tile.y, h), held(w), held(h))
    }

    /// What is known about a tile, if anything is.
    pub fn info(&self, tile: TileId) -> Option<&TileInfo> {
        self.tiles.iter().find(|info| info.tile == tile)
    }

    /// Changes what is known about a tile. An entry that says nothing is dropped.
    pub fn edit_info(&mut self, tile: TileId, edit: impl FnOnce(&mut TileInfo)) {
        let blank = TileInfo { tile, ..TileInfo::default() };
        let at = self.tiles.iter().position(|info| info.tile == tile).unwrap_or_else(|| {
            let at = self.tiles.partition_point(|info| info.tile < tile);
            self.tiles.insert(at, blank.clone());
            at
        });
        edit(&mut self.tiles[at]);
        if self.tiles[at] == blank {
            self.tiles.remove(at);
        }
    }

    /// Gives each of some tiles an entry in `tiles`, blank if it had none, and returns their places.
    pub fn make_infos(&mut self, tiles: &[TileId]) -> Vec<usize> {
        let places =
            |infos: &[TileInfo]| infos.iter().enumerate().map(|(at, info)| (info.tile, at)).collect::<BTreeMap<_, _>>();
        let known = places(&self.tiles);
        let new: BTreeSet<_> = tiles.iter().filter(|tile| !known.contains_key(tile)).collect();
        if !new.is_empty() {
            // A list that someone wrote in an order of their own keeps it.
            let is_sorted = self.tiles.is_sorted_by_key(|info| info.tile);
            self.tiles.extend(new.into_iter().map(|&tile| TileInfo { tile, ..TileInfo::default() }));
            if is_sorted {
                self.tiles.sort_by_key(|info| info.tile);
            }
        }
        let places = places(&self.tiles);
        tiles.iter().filter_map(|tile| places.get(tile).copied()).collect()
    }

    /// Drops the entries of `tiles` that say nothing.
    pub fn drop_blank_infos(&mut self) {
        self.tiles.retain(|info| *info != TileInfo { tile: info.tile, ..TileInfo::default() });
    }

    /// The tiles that its sprites, its data and its rules speak of, some more than once.
    pub fn mentioned(&self) -> impl Iterator<Item = TileId> {
        let infos = self.tiles.iter().flat_map(|info| info.frames.iter().map(|frame| frame.tile).chain([info.tile]));
        let rules = self.groups.iter().flat_map(|group| &group.rules).flat_map(Rule::all_tiles);
        self.sprites.values().copied().chain(infos).chain(rules)
    }

    /// Adds a picture to the collection, as a tile after all that it has. `None` if no id is left.
    pub fn collect(&mut self, image: String) -> Option<TileId> {
        let last = self
            .collection
            .iter()
            .map(|image| image.tile)
            .chain(self.mentioned())
            .chain(self.removed)
            .max_by_key(|tile| (tile.y, tile.x));
        let tile = match last {
            None => TileId::default(),
            Some(last) if last.x < Self::COLLECTION_COLUMNS - 1 => TileId::new(last.x + 1, last.y),
            Some(last) => TileId::new(0, last.y.checked_add(1)?),
        };
        self.collection.push(TileImage { tile, image, part: None });
        Some(tile)
    }

    /// Takes tiles out of the collection, with their names and data. Whatever still has one shows the placeholder.
    pub fn remove_from_collection(&mut self, tiles: &BTreeSet<TileId>) {
        let gone = self.collection.extract_if(.., |image| tiles.contains(&image.tile));
        let gone: BTreeSet<_> = gone.map(|image| image.tile).collect();
        self.sprites.retain(|_, tile| !gone.contains(tile));
        self.tiles.retain(|info| !gone.contains(&info.tile));
        self.removed = gone.into_iter().chain(self.removed).max_by_key(|tile| (tile.y, tile.x));
    }

    /// Makes whatever came from one picture come from another. Every tile stays the tile that it was.
    pub fn relink(&mut self, old: &str, new: &str) {
        let paths = self.image.iter_mut().chain(self.collection.iter_mut().map(|tile| &mut tile.image));
        paths.filter(|path| *path == old).for_each(|path| *path = new.to_owned());
    }

    /// Mistakes that reading cannot see, each as a sentence.
    pub fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        let collection: Vec<_> = self.collection.iter().map(|image| image.tile).collect();
        for (list, tiles) in [("collection", collection), ("tiles", self.tiles.iter().map(|info| info.tile).collect())]
        {
            let mut seen = BTreeSet::new();
            let twice = tiles.into_iter().filter(|tile| !seen.insert(*tile));
            problems.extend(twice.map(|tile| format!("tile {tile} stands twice in `{list}`")));
        }
        let still = self.tiles.iter().filter(|info| !info.frames.is_empty() && info.frames.iter().all(|f| f.ms == 0));
        problems.extend(still.map(|info| format!("the frames of tile {} take no time, so it stands still", info.tile)));
        problems
    }
}
