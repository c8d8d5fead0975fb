//! Tunnels dug at random.

use barrow_engine::grid::Dir;

use super::prelude::*;

/// Digs by stumbling about. The first walker starts in the middle and each later one where another has
/// been, so all that is dug hangs together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct DrunkardsWalk {
    /// The share of the cells off the border to walk over.
    #[reflect(@Bounds(0.0, 1.0))]
    pub floor_share: f32,
    /// How many steps a walker takes. Short walks make one hall, and long ones far-flung caves.
    #[reflect(@Bounds(1.0, 10_000.0))]
    pub steps: u32,
    /// The chance that a walker keeps its heading, which makes straighter tunnels.
    #[reflect(@Bounds(0.0, 1.0))]
    pub momentum: f32,
}

/// A walker gives up after this many steps in a row on dug ground, which keeps the cost in step with the cells.
const PATIENCE: u32 = 24;

impl Default for DrunkardsWalk {
    fn default() -> Self {
        Self { floor_share: 0.35, steps: 400, momentum: 0.3 }
    }
}

impl Pass for DrunkardsWalk {
    fn name(&self) -> &str {
        "DrunkardsWalk"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let ground = ctx.writable();
        let Some(first) = ground.nearest(ground.bounds().centre()) else { return };
        let mut left = (ground.len() as f64 * f64::from(self.floor_share)).ceil() as usize;
        // Undug cells beside dug ones, and some that have been dug since.
        let (mut undug, mut faces) = (ground.clone(), vec![first]);
        while left > 0 && !faces.is_empty() && !ctx.should_stop() {
            let mut here = faces.swap_remove(rng.below(faces.len()));
            if !undug.contains(here) {
                continue;
            }
            let (mut heading, mut idle) = (Dir::ALL[rng.below(4)], 0);
            for _ in 0..self.steps {
                idle += 1;
                if undug.contains(here) {
                    undug.set(here, false);
                    faces.extend(here.neighbours().into_iter().filter(|next| undug.contains(*next)));
                    (left, idle) = (left - 1, 0);
                }
                if left == 0 || idle > PATIENCE {
                    break;
                }
                if !rng.chance(self.momentum) {
                    heading = Dir::ALL[rng.next_u32() as usize % 4];
                }
                here = Some(here.step(heading)).filter(|next| ground.contains(*next)).unwrap_or(here);
            }
        }
        let mut dug = ground;
        dug.subtract(&undug);
        ctx.tiles.floor_mut().unite(&dug);
    }
}
