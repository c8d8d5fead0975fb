//! Levels and tilesets as another engine wants them: beside each document, the cells and the tiles that
//! its file packs into text or leaves to rules. The doc comments here are the schema's descriptions.

use std::collections::BTreeMap;

use barrow_crawl::Trigger;
use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::Cell;
use barrow_project::{KeptStamp, Level};
use barrow_tiles::{DrawLayer, DrawList, LayerKind, Placed, Tileset};
use barrow_triggers::FlagValue;
use bevy_reflect::Reflect;

use crate::export::{Exporting, Played};

/// A level as it is played. A generated one has the map of its seed, with its hand edits.
#[derive(Reflect)]
pub struct PlayedLevel {
    /// Its id in the project, by which stairs and triggers name it.
    id: Id,
    /// Its width in cells.
    width: i32,
    /// Its height in cells.
    height: i32,
    /// A string for each row, and a symbol for each cell. `terrain_kinds` says what they mean.
    terrain: Vec<String>,
    /// Its settings, areas, entities and layers.
    level: Level,
    /// What each layer that is not a group draws, bottom first.
    drawn: Vec<DrawnLayer>,
    /// The triggers that its pipeline stamped, which run after the project's own.
    triggers: Vec<Trigger>,
    /// The starting values of the flags that its pipeline stamped.
    flags: BTreeMap<Id, FlagValue>,
}

/// What a layer draws.
#[derive(Reflect)]
struct DrawnLayer {
    /// The layer's id.
    id: Id,
    /// The width and height of its cells, in pixels.
    cell: (u32, u32),
    /// Its offset and those of its groups, in pixels.
    offset: [f32; 2],
    /// Its tint and opacity, and those of its groups.
    tint: Color,
    /// Whether it or one of its groups is hidden.
    hidden: bool,
    /// The rows of its own terrain, if it has one. A space is an empty cell.
    cells: Option<Vec<String>>,
    /// The tilesets that its tiles come from.
    tilesets: Vec<Id>,
    /// Its painted or auto-tiled tiles in the order of drawing. Each is the cell's x and y; a place in
    /// `tilesets`; the tile's column and row; its flips (8 left to right, 4 top to bottom, 2 along the
    /// diagonal, which applies first); its offset in pixels, x and y; and its alpha, up to 255.
    tiles: Vec<[i32; 9]>,
}

/// A tileset, with what its picture decides.
#[derive(Reflect)]
pub struct DrawnTileset {
    /// The tileset. Its paths count from the export's folder.
    tileset: Tileset,
    /// The columns of its sheet.
    columns: u16,
    /// The rows of its sheet.
    rows: u16,
}

/// The cells of one of the project's stamps.
#[derive(Reflect)]
pub struct StampCells {
    /// The rows of its terrain. A space is a hole.
    terrain: Vec<String>,
    /// Its tiles, as a drawn layer has them.
    tiles: Vec<[i32; 9]>,
}

fn numbers(cell: Cell, tile: Placed) -> [i32; 9] {
    let [set, column, row] = [tile.set, tile.tile.x, tile.tile.y].map(i32::from);
    let flips = (tile.flip.gid_bits() >> 28) as i32;
    [cell.x, cell.y, set, column, row, flips, tile.offset.0.into(), tile.offset.1.into(), tile.alpha.into()]
}

impl StampCells {
    pub fn new(stamp: &KeptStamp) -> Self {
        let tiles = stamp.tiles.rows.iter().map(|(cell, _, tile)| numbers(cell, tile));
        Self { terrain: stamp.terrain.rows().collect(), tiles: tiles.collect() }
    }
}

impl PlayedLevel {
    pub fn new(played: Played, export: &Exporting) -> Self {
        let Played { id, level, triggers, flags, .. } = played;
        let (list, shown) = (export.drawn(&level), DrawList::new(export.project.scene(&level, &export.art)));
        let drawn = list.layers().iter().zip(shown.layers()).map(|(layer, shown)| DrawnLayer::new(layer, shown.hidden));
        let (map, terrain) = (level.terrain.rect(), level.terrain.rows().collect());
        Self { id, width: map.w, height: map.h, terrain, drawn: drawn.collect(), level, triggers, flags }
    }
}

impl DrawnLayer {
    fn new(drawn: &DrawLayer, hidden: bool) -> Self {
        let tiles = drawn.tiles().into_iter().map(|laid| numbers(laid.cell, laid.placed));
        let cells = match &drawn.layer.kind {
            LayerKind::Terrain(layer) => layer.cells.as_ref().map(|cells| cells.rows().collect()),
            _ => None,
        };
        let (id, tilesets) = (drawn.layer.id.clone(), drawn.tilesets().to_vec());
        Self {
            id,
            cell: drawn.grid.cell,
            offset: drawn.offset,
            tint: drawn.tint,
            hidden,
            cells,
            tilesets,
            tiles: tiles.collect(),
        }
    }
}

impl DrawnTileset {
    pub fn new(tileset: Tileset, (columns, rows): (u16, u16)) -> Self {
        Self { tileset, columns, rows }
    }
}
