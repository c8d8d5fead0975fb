//! Wider floor.

use super::prelude::*;

/// Widens the floor on every side, which thins the walls and joins what is nearly joined. The border stays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Grow {
    /// By how many cells.
    #[reflect(@Bounds(1.0, 64.0))]
    pub steps: u32,
    /// Whether corners stay square. Otherwise they are cut.
    pub square: bool,
}

impl Default for Grow {
    fn default() -> Self {
        Self { steps: 1, square: false }
    }
}

impl Pass for Grow {
    fn name(&self) -> &str {
        "Grow"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let (inside, progress) = (ctx.writable(), ctx.progress().clone());
        for _ in (0..self.steps).take_while(|_| !progress.is_cancelled()) {
            let mut grown = ctx.tiles.floor().grown(self.square);
            grown.intersect(&inside);
            ctx.tiles.floor_mut().unite(&grown);
        }
    }
}
