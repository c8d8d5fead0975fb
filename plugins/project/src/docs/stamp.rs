//! The stamps that a project keeps in its palette.

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::meta::{Bounds, is_default};
use barrow_tiles::{Layer, LayerKind, TerrainLayer, TileLayer};
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::Level;
use crate::editing::{Ink, Region, Stamp, Target};

/// A block of terrain or of tiles that the palette offers as a brush.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct KeptStamp {
    /// Its width and height in cells.
    #[reflect(@Bounds(1.0, KeptStamp::LARGEST as f64))]
    pub size: (u16, u16),
    /// Its terrain. A space is a hole.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(ignore)]
    pub terrain: Terrain,
    /// Its tiles, if it has no terrain. An empty cell is a hole.
    #[serde(skip_serializing_if = "is_default")]
    pub tiles: TileLayer,
}

impl KeptStamp {
    /// The most cells along a side.
    pub const LARGEST: i32 = 256;

    /// A level that holds it, and where.
    fn on_a_level(&self) -> (Level, Target) {
        let layer = Layer::new("tiles", LayerKind::Tiles(self.tiles.clone()));
        let target = if self.terrain.rect().is_empty() { Target::Tiles(layer.id.clone()) } else { Target::Ground };
        (Level { terrain: self.terrain.clone(), layers: vec![layer], ..Level::default() }, target)
    }

    /// A brush in the form to keep, unless it is too large.
    pub fn of(stamp: &Stamp) -> Result<Self, String> {
        let Cell { x, y } = stamp.size();
        if x.max(y) > Self::LARGEST {
            return Err(format!(
                "a kept stamp is limited to {} cells a side: copy and paste it instead",
                Self::LARGEST
            ));
        }
        let holes = stamp.is_terrain().then(|| Terrain::from_fn(x, y, |_| TerrainLayer::EMPTY));
        let blank = Self { size: (x as u16, y as u16), terrain: holes.unwrap_or_default(), ..Self::default() };
        let (mut level, target) = blank.on_a_level();
        target.paint(&mut level, &stamp.region(), &Ink::of(stamp.clone(), Cell::default()));
        let tiles = match level.layers.pop().map(|layer| layer.kind) {
            Some(LayerKind::Tiles(tiles)) => tiles,
            _ => TileLayer::default(),
        };
        Ok(Self { terrain: level.terrain, tiles, ..blank })
    }

    /// It as a brush.
    pub fn stamp(&self) -> Stamp {
        let [w, h] = [self.size.0, self.size.1].map(|side| i32::from(side).clamp(1, Self::LARGEST));
        let (frame, (level, target)) = (Rect::new(0, 0, w, h), self.on_a_level());
        let filled = Region::matching(frame, |_| |cell| self.terrain.get(cell) != Some(TerrainLayer::EMPTY));
        target.copy(&level, &filled, frame)
    }
}
