//! A layer's tiles by cell and not as quads, for writing it in another program's format.

use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Terrain};

use super::content::{Content, ground};
use crate::{DrawLayer, DrawList, Placed, Show, Swatch, TerrainLayer};

/// A tile that a layer draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaidTile {
    /// Its cell.
    pub cell: Cell,
    /// The tile. Its `set` is a place in [`DrawLayer::tilesets`].
    pub placed: Placed,
    /// The places of the group and of the rule that drew it, if one did.
    pub rule: Option<(usize, usize)>,
}

impl DrawLayer {
    /// The tilesets that its tiles come from.
    pub fn tilesets(&self) -> &[Id] {
        match &self.content {
            Content::Tiles { tilesets, .. } => tilesets,
            Content::Terrain { look, .. } => std::slice::from_ref(&look.tileset),
            _ => &[],
        }
    }

    /// Its painted, frozen or auto-tiled tiles, in the order in which they are drawn.
    pub fn tiles(&self) -> Vec<LaidTile> {
        match &self.content {
            Content::Tiles { tiles, .. } => {
                let mut tiles: Vec<_> = tiles.iter().collect();
                tiles.sort_by_key(|(cell, depth, _)| (*depth, self.grid.depth(*cell)));
                tiles.into_iter().map(|(cell, _, placed)| LaidTile { cell, placed, rule: None }).collect()
            }
            Content::Terrain { terrain, look, .. } => {
                let tiler = look.tiler.as_ref().filter(|_| look.settings.show != Show::Colors);
                let mut tiles = tiler.map(|tiler| tiler.tiles(terrain, terrain.rect())).unwrap_or_default();
                tiles.sort_by_key(|tile| (std::cmp::Reverse(tile.rule), self.grid.depth(tile.cell)));
                let laid = tiles.into_iter();
                laid.map(|tile| LaidTile { cell: tile.cell, placed: tile.placed, rule: Some(tile.rule) }).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The plain colour that it draws under the tiles of a symbol, if any.
    pub fn plain_color(&self, symbol: char) -> Option<Color> {
        if let Content::Terrain { look, .. } = &self.content { look.color(symbol) } else { None }
    }
}

impl DrawList {
    /// The terrain that a layer draws, and the kinds of the layer that it takes it from.
    pub fn ground<'a>(&'a self, layer: &'a TerrainLayer) -> (&'a Terrain, &'a [Swatch]) {
        ground(layer, self.scene())
    }
}
