//! Binary space partition.

use super::prelude::*;
use crate::RegionKind;
use crate::cells::CellSet;

/// Cuts the map in two again and again (binary space partition), into rectangles to carve rooms in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Partition {
    /// No cut leaves a side shorter than this.
    #[reflect(@Bounds(4.0, 128.0))]
    pub min_size: i32,
    /// A rectangle with a longer side than this is cut, if both halves can be large enough.
    #[reflect(@Bounds(4.0, 256.0))]
    pub max_size: i32,
}

impl Default for Partition {
    fn default() -> Self {
        Self { min_size: 9, max_size: 19 }
    }
}

impl Pass for Partition {
    fn name(&self) -> &str {
        "Partition"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Partitions]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        // A mask's corner is moved to even lines, from which the cuts are counted.
        let even = |rect: Rect| rect.union(Rect::new(rect.x & !1, rect.y & !1, 1, 1));
        let mut waiting = vec![ctx.mask().map(CellSet::bounds).map_or(ctx.tiles.rect(), even)];
        while let Some(rect) = waiting.pop().filter(|_| !ctx.should_stop()) {
            match self.halves(rect, rng) {
                Some((first, second)) => waiting.extend([second, first]),
                None => _ = ctx.add_region(RegionKind::Partition, rect, rect),
            }
        }
    }
}

impl Partition {
    fn halves(&self, rect: Rect, rng: &mut Rng) -> Option<(Rect, Rect)> {
        let (side, least) = (rect.w.max(rect.h), self.min_size.max(2));
        // Cuts fall on even lines, where rooms never have floor, so two rooms always have a wall between them.
        let (first, last) = (least - least / 2, (side - least) / 2);
        if side <= self.max_size || last < first {
            return None;
        }
        let cut = rng.between(first, last) * 2;
        Some(if rect.w >= rect.h {
            (Rect { w: cut, ..rect }, Rect { x: rect.x + cut, w: rect.w - cut, ..rect })
        } else {
            (Rect { h: cut, ..rect }, Rect { y: rect.y + cut, h: rect.h - cut, ..rect })
        })
    }
}
