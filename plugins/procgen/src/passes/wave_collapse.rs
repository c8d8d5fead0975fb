//! A map in the style of a painted one.

use super::prelude::*;
use crate::collapse::{Patterns, solve};

/// Fills the cells off the border so that every small square of them is one that a painted level has
/// (wave function collapse). The sample counts as repeating past its edges. The result may be in pieces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct WaveCollapse {
    /// The level to learn from. Small ones with few kinds of terrain work best.
    #[reflect(@Names::Level)]
    pub sample: Id,
    /// The side of the squares that are learned. Larger ones keep closer to the sample.
    #[reflect(@Bounds(2.0, 4.0))]
    pub pattern_size: i32,
    /// Whether the sample also counts turned and mirrored.
    pub turn: bool,
    /// How often a spot where nothing fits is cleared and filled again, each time more widely.
    #[reflect(@Bounds(0.0, 200.0))]
    pub retries: u32,
}

impl Default for WaveCollapse {
    fn default() -> Self {
        Self { sample: Id::default(), pattern_size: 3, turn: true, retries: 40 }
    }
}

impl Pass for WaveCollapse {
    fn name(&self) -> &str {
        "WaveCollapse"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor]
    }

    fn needs(&self) -> Vec<Need> {
        vec![Need::Level(self.sample.clone())]
    }

    fn complaint(&self, sources: &Sources) -> Option<(&'static str, String)> {
        let is_blank = sources.levels.get(&self.sample)?.terrain.rect().is_empty();
        is_blank.then(|| ("sample", format!("the level {} has no painted terrain to learn from", self.sample)))
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let (sources, rect) = (ctx.sources().clone(), ctx.writable().bounds());
        let Some(sample) = sources.levels.get(&self.sample) else {
            return ctx.fail(format!("there is no level named {}", self.sample));
        };
        let solved = Patterns::learn(&sample.terrain, self.pattern_size, self.turn, ctx.progress())
            .and_then(|patterns| solve(&patterns, rect, self.retries, rng, ctx.progress()));
        match solved {
            Ok(symbols) => {
                let mut by_symbol = std::collections::BTreeMap::new();
                for (cell, symbol) in rect.cells().zip(symbols) {
                    by_symbol.entry(symbol).or_insert_with(|| ctx.tiles.floor().emptied()).set(cell, true);
                }
                for (symbol, cells) in by_symbol {
                    ctx.tiles.paint(&cells, symbol, sources.terrain_kinds().walkable(Some(symbol)));
                }
            }
            Err(cause) => ctx.fail(cause),
        }
    }
}
