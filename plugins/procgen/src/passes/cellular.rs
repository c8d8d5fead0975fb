//! Caves out of noise.

use super::prelude::*;
use crate::cells::{Rule, evolve};

/// Grows caves full of pillars out of noise. At each step all cells off the border change at once: wall if 5 or more
/// of the 8 neighbours are wall, or none is; else floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Cellular {
    /// How many steps to take. Little changes after 20.
    #[reflect(@Bounds(0.0, 100_000.0))]
    pub steps: u32,
}

impl Default for Cellular {
    fn default() -> Self {
        Self { steps: 15 }
    }
}

impl Pass for Cellular {
    fn name(&self) -> &str {
        "Cellular"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let progress = ctx.progress().clone();
        evolve(ctx.tiles.floor_mut(), Rule::Pillars, self.steps, &progress);
    }
}
