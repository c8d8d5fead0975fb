//! Chambers like the cells of a honeycomb.

use super::prelude::*;
use crate::cells::{Noise, Parts};
use crate::region::squared_distance;
use crate::{RegionKind, Shape};

/// Carves a room around each of many scattered points, out of the cells nearest to it, with wall between
/// the rooms. Join them as any rooms, or with `JoinCaves`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Voronoi {
    /// About how many cells lie between one point and the next.
    #[reflect(@Bounds(4.0, 256.0))]
    pub size: i32,
    /// How far the points stray from a square grid.
    #[reflect(@Bounds(0.0, 1.0))]
    pub jitter: f32,
    /// How many cells each room gives up on every side, to thicken the walls.
    #[reflect(@Bounds(0.0, 16.0))]
    pub inset: u32,
    /// The chance that a point gets a room.
    #[reflect(@Bounds(0.0, 1.0))]
    pub chance: f32,
}

/// A sliver with fewer cells than this is no room.
const SMALLEST: u32 = 4;

impl Default for Voronoi {
    fn default() -> Self {
        Self { size: 12, jitter: 0.9, inset: 1, chance: 0.85 }
    }
}

impl Pass for Voronoi {
    fn name(&self) -> &str {
        "Voronoi"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor, Layer::Rooms]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let (noise, mut cells) = (Noise::new(rng), ctx.open_ground());
        let width = cells.rect().w;
        let mut below = self.owners(0, width, noise);
        for y in (0..cells.rect().h).take_while(|_| !ctx.should_stop()) {
            let row = std::mem::replace(&mut below, self.owners(y + 1, width, noise));
            for x in 1..width as usize {
                let alone = [row[x + 1], below[x - 1], below[x], below[x + 1]].iter().all(|other| *other == row[x]);
                if !alone || fraction(noise, row[x], 2) >= self.chance {
                    cells.set(Cell::new(x as i32, y), false);
                }
            }
        }
        (0..self.inset).for_each(|step| cells = cells.shrunk(step % 2 == 1));
        let parts = Parts::of(&cells, ctx.progress());
        let mut rooms = vec![Vec::new(); parts.sizes().len()];
        parts.runs().filter(|(_, part)| parts.sizes()[*part] >= SMALLEST).for_each(|(run, part)| rooms[part].push(run));
        rooms.into_iter().filter(|runs| !runs.is_empty()).for_each(|runs| ctx.carve_room(Shape::of_rects(runs)));
        if ctx.regions_of(RegionKind::Room).next().is_none() {
            ctx.fail("no room is left: lower `inset`, raise `chance`, or make the map larger");
        }
    }
}

impl Voronoi {
    /// For each cell of a row and the one past its end, the square of the grid whose point is nearest.
    fn owners(&self, y: i32, width: i32, noise: Noise) -> Vec<Cell> {
        let size = self.size.max(1);
        let point = |square: Cell| {
            let stray = |plane| size / 2 + ((fraction(noise, square, plane) - 0.5) * self.jitter * size as f32) as i32;
            (Cell::new(square.x * size + stray(0), square.y * size + stray(1)), square)
        };
        let mut owners = Vec::with_capacity(width as usize + 1);
        for column in 0..=width / size {
            let near: [_; 9] = std::array::from_fn(|index| {
                point(Cell::new(column + index as i32 % 3 - 1, y / size + index as i32 / 3 - 1))
            });
            owners.extend((column * size..=(column * size + size - 1).min(width)).filter_map(|x| {
                near.iter()
                    .min_by_key(|(point, _)| squared_distance(*point, Cell::new(x, y)))
                    .map(|(_, square)| *square)
            }));
        }
        owners
    }
}

fn fraction(noise: Noise, square: Cell, plane: u8) -> f32 {
    f32::from(noise.bits(square + Cell::new(1, 1), plane) as u16) / 65_536.0
}
