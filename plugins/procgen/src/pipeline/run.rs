//! Running a pipeline.

use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;

use super::{Entry, Pipeline};
use crate::{Failure, GenContext, Map, Snapshot};

impl Pipeline {
    /// The map of a seed. Look at its `failure` before using it.
    pub fn run(&self, seed: u64) -> Map {
        self.run_cancellable(seed, &Progress::default())
    }

    /// The map of a seed, and a snapshot for each entry, disabled ones too. After a failure there
    /// are snapshots for the entries before the one that failed.
    pub fn run_with_snapshots(&self, seed: u64) -> (Map, Vec<Snapshot>) {
        self.run_with_snapshots_cancellable(seed, &Progress::default())
    }

    /// [`Self::run`], reporting to `progress` and ending with a failure if that is cancelled.
    pub fn run_cancellable(&self, seed: u64, progress: &Progress) -> Map {
        self.execute(seed, progress, &mut |_, _| {})
    }

    /// [`Self::run_with_snapshots`], reporting to `progress` and ending with a failure if that is cancelled.
    pub fn run_with_snapshots_cancellable(&self, seed: u64, progress: &Progress) -> (Map, Vec<Snapshot>) {
        let mut snapshots = Vec::new();
        let mut keep = |entry: &Entry, ctx: &GenContext| snapshots.push(ctx.snapshot(entry.pass.name(), entry.enabled));
        (self.execute(seed, progress, &mut keep), snapshots)
    }

    fn execute(&self, seed: u64, progress: &Progress, after_each: &mut dyn FnMut(&Entry, &GenContext)) -> Map {
        let failure = |entry: Option<usize>, code, cause| {
            let pass = entry.and_then(|index| self.passes.get(index)).map(|entry| entry.pass.name().into());
            Some(Failure { entry, pass, seed, code, cause })
        };
        let (width, height) = if self.size_fault().is_some() { (0, 0) } else { self.size };
        let mut ctx = GenContext::new(width, height, progress);
        if let Some(fault) = self.check().into_iter().next() {
            return ctx.into_map(seed, failure(fault.entry, fault.code, fault.message));
        }
        for (index, (entry, key)) in self.passes.iter().zip(self.stream_keys()).enumerate() {
            if entry.enabled && !progress.is_cancelled() {
                entry.pass.apply(&mut ctx, &mut Rng::fork(seed, &key));
                ctx.remove_walled_in_entities();
            }
            // Asked first, because a pass that was cut short may blame the map.
            if progress.is_cancelled() {
                return ctx.into_map(seed, failure(Some(index), "cancelled", "it was cancelled".to_owned()));
            }
            if let Some(cause) = ctx.take_cause() {
                return ctx.into_map(seed, failure(Some(index), "pass_failed", cause));
            }
            after_each(entry, &ctx);
            progress.report(index + 1, self.passes.len());
        }
        ctx.into_map(seed, None)
    }
}
