//! Rooms wherever they fit.

use super::RoomShape;
use super::carve_rooms::trim_to_lanes;
use super::prelude::*;
use crate::RegionKind;
use crate::cells::Noise;

/// Carves rooms at random places, clear of other rooms, corridors and prefabs. They have odd sides and
/// lie on odd cells, so that corridors meet them squarely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct ScatterRooms {
    /// The outline of the rooms.
    pub shape: RoomShape,
    /// The shortest side of a room, where the map has the space.
    #[reflect(@Bounds(1.0, 127.0))]
    pub min_size: i32,
    /// The longest side of a room.
    #[reflect(@Bounds(1.0, 255.0))]
    pub max_size: i32,
    /// The share of the map to cover, if that many rooms fit. At least one is carved.
    #[reflect(@Bounds(0.0, 1.0))]
    pub cover: f32,
    /// How many cells lie between two rooms at least.
    #[reflect(@Bounds(1.0, 32.0))]
    pub gap: i32,
}

impl Default for ScatterRooms {
    fn default() -> Self {
        Self { shape: RoomShape::Rectangle, min_size: 5, max_size: 11, cover: 0.3, gap: 3 }
    }
}

impl Pass for ScatterRooms {
    fn name(&self) -> &str {
        "ScatterRooms"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor, Layer::Rooms]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let mut open = ctx.open_ground();
        let space = trim_to_lanes(open.bounds()).unwrap_or_default();
        let mut left = (ctx.writable().len() as f64 * f64::from(self.cover)).max(1.0) as i64;
        for _ in 0..if space.is_empty() { 0 } else { 200 + space.w * space.h / 8 } {
            if left <= 0 || ctx.should_stop() {
                break;
            }
            let bounds = super::carve_rooms::room_in(space, self.min_size, self.max_size, rng);
            if open.covers(bounds) {
                let cells = self.shape.cells(bounds, rng.below(4), Noise::new(rng), ctx.progress());
                ctx.carve_room(cells);
                open.fill(bounds.grown(self.gap), false);
                left -= i64::from(bounds.w * bounds.h);
            }
        }
        if ctx.regions_of(RegionKind::Room).next().is_none() {
            ctx.fail("there is no space for a room");
        }
    }
}
