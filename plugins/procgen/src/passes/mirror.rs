//! Symmetry.

use super::prelude::*;
use crate::cells::CellSet;

/// Copies one half of the tiles onto the other, mirrored. Regions and entities are not copied, so it
/// goes before the passes that make those.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Mirror {
    /// Which half is copied.
    pub copy: Half,
}

/// The part of a map that a mirror copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Half {
    /// The left half, onto the right.
    Left,
    /// The top half, onto the bottom.
    Top,
    /// The top left quarter, onto the other three.
    Quarter,
}

impl Default for Mirror {
    fn default() -> Self {
        Self { copy: Half::Left }
    }
}

impl Pass for Mirror {
    fn name(&self) -> &str {
        "Mirror"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let Rect { w, h, .. } = ctx.tiles.rect();
        let reflect = |cells: &mut CellSet, onto: Rect, across: bool| {
            cells.fill(onto, false);
            for Cell { x, y } in cells.clone().iter() {
                cells.set(if across { Cell::new(w - 1 - x, y) } else { Cell::new(x, h - 1 - y) }, true);
            }
        };
        ctx.tiles.rearrange(|cells| {
            if self.copy != Half::Top {
                reflect(cells, Rect::new(w - w / 2, 0, w / 2, h), true);
            }
            if self.copy != Half::Left {
                reflect(cells, Rect::new(0, h - h / 2, w, h / 2), false);
            }
        });
    }
}
