//! Keeping passes to a part of the map.

use super::prelude::*;
use crate::RegionKind;
use crate::cells::{CellSet, Field, Noise};

/// Limits the next passes to a mask: outside it, tiles and entities stay as they are, and nothing is placed.
/// Disabled passes are counted, and a limit within another holds to both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Limit {
    /// The cells that they may write.
    pub to: Mask,
    /// How many cells the mask is widened by, or narrowed if this is negative.
    #[reflect(@Bounds(-64.0, 64.0))]
    pub margin: i32,
    /// Whether they may write everything but that.
    pub outside: bool,
    /// How many of the passes after this one it holds for.
    #[reflect(@Bounds(1.0, 256.0))]
    pub passes: u32,
}

/// Some cells of a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub enum Mask {
    /// The rooms.
    Rooms,
    /// The corridors.
    Corridors,
    /// The stamped prefabs, with their walls.
    Prefabs,
    /// The rooms that have a role, or an area of a prefab.
    Role {
        /// The role.
        #[reflect(@RoleName)]
        role: Id,
    },
    /// What can be walked on.
    Floor,
    /// The cells of one kind of terrain.
    Terrain {
        /// Its symbol.
        terrain: char,
    },
    /// A rectangle, in shares of the map's width and height.
    Rectangle {
        /// Where it begins, from 0 at the left to 1 at the right.
        #[reflect(@Bounds(0.0, 1.0))]
        left: f32,
        /// Where it begins, from 0 at the top to 1 at the bottom.
        #[reflect(@Bounds(0.0, 1.0))]
        top: f32,
        /// Where it ends on the right.
        #[reflect(@Bounds(0.0, 1.0), @Initial(0.5))]
        right: f32,
        /// Where it ends at the bottom.
        #[reflect(@Bounds(0.0, 1.0), @Initial(1.0))]
        bottom: f32,
    },
    /// Random patches.
    Patches {
        /// The share of the map that they cover.
        #[reflect(@Bounds(0.0, 1.0), @Initial(0.5))]
        share: f32,
        /// About how many cells lie between one patch and the next.
        #[reflect(@Bounds(1.0, 512.0), @Initial(24.0))]
        scale: f32,
    },
}

impl Default for Limit {
    fn default() -> Self {
        Self { to: Mask::Rooms, margin: 0, outside: false, passes: 1 }
    }
}

impl Pass for Limit {
    fn name(&self) -> &str {
        "Limit"
    }

    fn reads(&self) -> &[Layer] {
        match self.to {
            Mask::Rooms => &[Layer::Rooms],
            Mask::Corridors => &[Layer::Corridors],
            _ => &[Layer::Tiles],
        }
    }

    fn needs(&self) -> Vec<Need> {
        if let Mask::Terrain { terrain } = self.to { vec![Need::Terrain(terrain)] } else { Vec::new() }
    }

    fn wants(&self) -> Vec<Named> {
        if let Mask::Role { role } = &self.to { vec![Named::Area(role.clone())] } else { Vec::new() }
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let mut mask = self.to.cells(ctx, rng);
        for _ in (0..self.margin.unsigned_abs()).take_while(|_| !ctx.should_stop()) {
            mask = if self.margin > 0 { mask.grown(true) } else { mask.shrunk(true) };
        }
        ctx.limit(if self.outside { mask.inverted() } else { mask }, self.passes);
    }
}

impl Mask {
    fn cells(&self, ctx: &GenContext, rng: &mut Rng) -> CellSet {
        let mut cells = ctx.tiles.floor().emptied();
        match *self {
            Self::Rooms => return ctx.cells_of(RegionKind::Room),
            Self::Corridors => return ctx.cells_of(RegionKind::Corridor),
            Self::Prefabs => return ctx.stamped_cells(),
            Self::Floor => return ctx.tiles.floor().clone(),
            Self::Terrain { terrain } => return ctx.tiles.cells_of(terrain),
            Self::Patches { share, scale } => {
                let field = Field { noise: Noise::new(rng), scale, detail: 2, falloff: 0.0 };
                return field.highest(&cells.inverted(), share, ctx.progress());
            }
            Self::Role { ref role } => {
                ctx.areas().get(role).iter().flat_map(|area| &area.rects).for_each(|rect| cells.fill(*rect, true));
            }
            Self::Rectangle { left, top, right, bottom } => {
                let (Rect { w, h, .. }, part) =
                    (cells.rect(), |share: f32, side: i32| (share * side as f32).round() as i32);
                let (x, y) = (part(left, w), part(top, h));
                cells.fill(Rect::new(x, y, part(right, w) - x, part(bottom, h) - y), true);
            }
        }
        cells
    }
}
