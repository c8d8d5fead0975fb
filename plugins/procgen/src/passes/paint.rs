//! Terrain beyond wall and floor.

use super::prelude::*;
use crate::cells::{CellSet, Field, Noise};

/// Paints one of the project's kinds of terrain in patches. A walkable kind makes its cells floor for
/// later passes, and any other makes them wall. Prefabs keep their own terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Paint {
    /// The symbol of the terrain, as in the project settings.
    pub terrain: char,
    /// What it is painted on.
    pub on: Ground,
    /// The share of those cells that it covers.
    #[reflect(@Bounds(0.0, 1.0))]
    pub share: f32,
    /// About how many cells lie between one patch and the next.
    #[reflect(@Bounds(1.0, 512.0))]
    pub scale: f32,
    /// Whether terrain that blocks leaves a way through wherever it would cut the floor apart.
    pub keep_ways: bool,
}

/// What a terrain is painted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Ground {
    /// Cells that can be walked on. Terrain that blocks spares those with an entity.
    Floor,
    /// Cells that cannot.
    Wall,
}

impl Default for Paint {
    fn default() -> Self {
        Self { terrain: '~', on: Ground::Floor, share: 0.15, scale: 6.0, keep_ways: true }
    }
}

impl Pass for Paint {
    fn name(&self) -> &str {
        "Paint"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        if self.on == Ground::Wall { &[Layer::Tiles, Layer::Floor] } else { &[Layer::Tiles] }
    }

    fn needs(&self) -> Vec<Need> {
        vec![Need::Terrain(self.terrain)]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let walkable = ctx.sources().terrain_kinds().walkable(Some(self.terrain));
        let mut ground = match (self.on, walkable) {
            (Ground::Wall, _) => ctx.tiles.floor().inverted(),
            (Ground::Floor, true) => ctx.tiles.floor().clone(),
            (Ground::Floor, false) => ctx.free_floor(),
        };
        ground.subtract(&ctx.stamped_cells());
        ctx.mask().into_iter().for_each(|mask| ground.intersect(mask));
        if walkable && self.on == Ground::Wall {
            ground.intersect(&ctx.writable());
        }
        let field = Field { noise: Noise::new(rng), scale: self.scale, detail: 2, falloff: 0.0 };
        let mut cells = field.highest(&ground, self.share, ctx.progress());
        if !walkable && self.on == Ground::Floor && self.keep_ways {
            let mut floor = ctx.tiles.floor().clone();
            for cell in cells.iter().take_while(|_| !ctx.should_stop()) {
                floor.set(cell, is_a_link(&floor, cell));
            }
            cells.subtract(&floor);
        }
        ctx.tiles.paint(&cells, self.terrain, walkable);
    }
}

/// Whether some of the floor beside a cell is joined only through it, as far as the 8 cells around it show.
fn is_a_link(floor: &CellSet, cell: Cell) -> bool {
    const RING: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let ring = RING.map(|offset| floor.contains(cell + offset.into()));
    let arcs = [0, 2, 4, 6].into_iter().filter(|side| ring[*side] && !(ring[side + 1] && ring[(side + 2) % 8]));
    arcs.count() > 1
}
