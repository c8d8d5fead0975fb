//! Land out of rolling noise.

use super::prelude::*;
use crate::cells::{Field, Noise};

/// Makes floor of the high ground of a rolling landscape, and wall of the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct CoherentNoise {
    /// The share of the cells off the border that become floor.
    #[reflect(@Bounds(0.0, 1.0))]
    pub floor_share: f32,
    /// About how many cells lie between one hill and the next.
    #[reflect(@Bounds(2.0, 512.0))]
    pub scale: f32,
    /// How many layers of ever finer noise roughen the outline.
    #[reflect(@Bounds(1.0, 6.0))]
    pub detail: u8,
    /// How much the land sinks towards the edge of the map, as an island does.
    #[reflect(@Bounds(0.0, 1.0))]
    pub falloff: f32,
}

impl Default for CoherentNoise {
    fn default() -> Self {
        Self { floor_share: 0.45, scale: 12.0, detail: 3, falloff: 0.3 }
    }
}

impl Pass for CoherentNoise {
    fn name(&self) -> &str {
        "CoherentNoise"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let field = Field { noise: Noise::new(rng), scale: self.scale, detail: self.detail, falloff: self.falloff };
        let ground = ctx.writable();
        let high = field.highest(&ground, self.floor_share, ctx.progress());
        ctx.tiles.floor_mut().subtract(&ground);
        ctx.tiles.floor_mut().unite(&high);
    }
}
