//! One cave out of many.

use super::prelude::*;
use crate::cells::Parts;

/// Walls in all floor but the largest part that can be walked; of equals, the first in row order stays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct KeepLargest {}

impl Pass for KeepLargest {
    fn name(&self) -> &str {
        "KeepLargest"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let parts = Parts::of(ctx.tiles.floor(), ctx.progress());
        if parts.sizes().len() > 1 {
            let largest = parts.largest();
            parts.retain(ctx.tiles.floor_mut(), |part| Some(part) == largest);
        }
    }
}
