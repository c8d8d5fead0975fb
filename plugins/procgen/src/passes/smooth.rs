//! Rounding off caves.

use super::prelude::*;
use crate::cells::{Rule, evolve};

/// Rounds off rough walls and clears lone specks. At each step every cell off the border becomes what
/// most of the 9 cells around it are, itself included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Smooth {
    /// How many steps to take. Little changes after 10.
    #[reflect(@Bounds(0.0, 100.0))]
    pub steps: u32,
}

impl Default for Smooth {
    fn default() -> Self {
        Self { steps: 3 }
    }
}

impl Pass for Smooth {
    fn name(&self) -> &str {
        "Smooth"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let progress = ctx.progress().clone();
        evolve(ctx.tiles.floor_mut(), Rule::Majority, self.steps, &progress);
    }
}
