//! Filling in passages that lead nowhere.

use super::prelude::*;
use crate::cells::CellSet;

/// Walls in passages that are one cell wide and lead nowhere, from their ends. It stops at an entity,
/// and never cuts floor apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct TrimDeadEnds {
    /// How many cells a dead end loses at most.
    #[reflect(@Bounds(1.0, 10_000.0))]
    pub length: u32,
}

impl Default for TrimDeadEnds {
    fn default() -> Self {
        Self { length: 100 }
    }
}

impl Pass for TrimDeadEnds {
    fn name(&self) -> &str {
        "TrimDeadEnds"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let free = ctx.free_floor();
        let cells = free.iter().take_while(|_| !ctx.should_stop());
        let mut ends: Vec<_> = cells.filter(|cell| only_way_out(ctx.tiles.floor(), *cell).is_some()).collect();
        for _ in 0..self.length {
            if ends.is_empty() || ctx.should_stop() {
                return;
            }
            let floor = ctx.tiles.floor_mut();
            ends.retain_mut(|end| {
                let Some(next) = only_way_out(floor, *end) else { return false };
                floor.set(*end, false);
                *end = next;
                free.contains(next) && only_way_out(floor, next).is_some()
            });
        }
    }
}

fn only_way_out(floor: &CellSet, cell: Cell) -> Option<Cell> {
    let mut ways = cell.neighbours().into_iter().filter(|next| floor.contains(*next));
    ways.next().filter(|_| ways.next().is_none() && floor.contains(cell))
}
