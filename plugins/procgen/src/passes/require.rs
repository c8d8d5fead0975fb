//! Turning down maps that miss the mark.

use super::prelude::*;
use crate::{MOST_RETRIES, Measure};

/// Requires a measure of the map so far to lie within bounds. If it does not, or if a pass before this one
/// fails, the pipeline begins again with other draws.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Require {
    /// What is measured. A map with no way from the start to the goal fails any bounds on the route.
    pub measure: Measure,
    /// The least value that passes.
    #[reflect(@Bounds(0.0, 100_000_000.0))]
    pub min: f64,
    /// The greatest value that passes, if there is one.
    #[reflect(@Bounds(0.0, 100_000_000.0), @Initial(100.0))]
    pub max: Option<f64>,
    /// How many times to begin again before the run fails.
    #[reflect(@Bounds(0.0, MOST_RETRIES as f64))]
    pub retries: u32,
}

impl Default for Require {
    fn default() -> Self {
        Self { measure: Measure::RouteLength, min: 40.0, max: None, retries: 20 }
    }
}

impl Pass for Require {
    fn name(&self) -> &str {
        "Require"
    }

    fn wants(&self) -> Vec<Named> {
        let ends = [super::StartAndGoal::START, super::StartAndGoal::GOAL].map(|id| Named::Entity(id.into()));
        if self.measure == Measure::RouteLength { ends.into() } else { Vec::new() }
    }

    fn complaint(&self, _: &Sources) -> Option<(&'static str, String)> {
        let max = self.max.filter(|max| *max < self.min)?;
        Some(("max", format!("`max` is {max}, which is below `min`, {}", self.min)))
    }

    fn retries(&self) -> u32 {
        self.retries
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let Some(value) = self.measure.so_far(ctx) else {
            return ctx.fail("no way leads from the start to the goal");
        };
        ctx.blackboard.insert(self.measure.name(), value);
        let (what, shown) = (self.measure.title().to_lowercase(), (value * 1e4).round() / 1e4);
        if value < self.min {
            ctx.fail(format!("{what} came to {shown}, but must be at least {}", self.min));
        } else if let Some(max) = self.max.filter(|max| value > *max) {
            ctx.fail(format!("{what} came to {shown}, but must be at most {max}"));
        }
    }
}
