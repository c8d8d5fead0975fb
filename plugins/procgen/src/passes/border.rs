//! A frame of wall.

use super::prelude::*;

/// Walls in the edge of the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Border {
    /// How many cells thick the wall is.
    #[reflect(@Bounds(1.0, 64.0))]
    pub thickness: i32,
}

impl Default for Border {
    fn default() -> Self {
        Self { thickness: 2 }
    }
}

impl Pass for Border {
    fn name(&self) -> &str {
        "Border"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let mut inside = ctx.tiles.floor().emptied();
        inside.fill(inside.rect().grown(self.thickness.saturating_neg()), true);
        ctx.tiles.floor_mut().intersect(&inside);
    }
}
