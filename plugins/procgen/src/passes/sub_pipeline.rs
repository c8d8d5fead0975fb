//! One pipeline as a step of another.

use super::prelude::*;

/// Runs the passes of another pipeline on this map, whose size counts in place of that pipeline's own. A
/// pipeline may not run itself, not even through others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct SubPipeline {
    /// The pipeline to run.
    #[reflect(@Names::Pipeline)]
    pub pipeline: Id,
}

impl Pass for SubPipeline {
    fn name(&self) -> &str {
        "SubPipeline"
    }

    fn needs(&self) -> Vec<Need> {
        vec![Need::Pipeline(self.pipeline.clone())]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let id = &self.pipeline;
        let Some(inner) = ctx.sources().pipelines.get(id).cloned() else {
            return ctx.fail(format!("there is no pipeline named {id}"));
        };
        if let Some(failure) = inner.run_on(ctx, rng.next_u64()) {
            let (number, pass) = (failure.entry.unwrap_or(0) + 1, failure.pass.unwrap_or_default());
            ctx.fail(format!("in pass {number} ({pass}) of {id}, {}", failure.cause));
        }
    }
}
