//! Noise to grow caves from.

use super::prelude::*;
use crate::cells::Noise;

/// Makes each cell off the border wall or floor by chance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct RandomFill {
    /// The chance that a cell is wall.
    #[reflect(@Bounds(0.0, 1.0))]
    pub wall_chance: f32,
}

impl Default for RandomFill {
    fn default() -> Self {
        Self { wall_chance: 0.5 }
    }
}

impl Pass for RandomFill {
    fn name(&self) -> &str {
        "RandomFill"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let floor = ctx.tiles.floor_mut();
        Noise::new(rng).sprinkle(floor, floor.interior(), self.wall_chance);
    }
}
