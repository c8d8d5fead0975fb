//! Narrower floor.

use super::prelude::*;

/// Narrows the floor on every side, which closes thin passages. `Grow` after it leaves only the wide places.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Shrink {
    /// By how many cells.
    #[reflect(@Bounds(1.0, 64.0))]
    pub steps: u32,
    /// Whether floor that touches wall only at a corner goes too.
    pub square: bool,
}

impl Default for Shrink {
    fn default() -> Self {
        Self { steps: 1, square: false }
    }
}

impl Pass for Shrink {
    fn name(&self) -> &str {
        "Shrink"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let progress = ctx.progress().clone();
        for _ in (0..self.steps).take_while(|_| !progress.is_cancelled()) {
            *ctx.tiles.floor_mut() = ctx.tiles.floor().shrunk(self.square);
        }
    }
}
