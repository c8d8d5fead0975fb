//! Running a pipeline.

use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;

use super::Pipeline;
use crate::{Failure, GenContext, Map, Sources};

/// The most times that one run begins again, with those of its sub-pipelines.
pub const MOST_RETRIES: u32 = 1_000;

/// Sees a run as it goes.
pub(crate) trait Watcher {
    /// An entry is about to run.
    fn before(&mut self) {}
    /// The entry at `index` is done.
    fn after(&mut self, _index: usize, _ctx: &GenContext) {}
    /// The entry at `index` failed, and the run begins again.
    fn retry(&mut self, _index: usize) {}
}

impl Watcher for () {}

/// Where a run stands.
pub(super) struct Place {
    pub ctx: GenContext,
    /// The index of the entry to run next.
    pub next: usize,
    /// How many times this list has begun again.
    pub attempt: u32,
}

impl Pipeline {
    /// The map of a seed, for a pipeline that needs nothing of a project. Look at its `failure` before using it.
    pub fn run(&self, seed: u64) -> Map {
        self.run_with(seed, &Sources::default(), &Progress::default())
    }

    /// [`Self::run`] with the documents that its passes read. It reports to `progress`, and ends with
    /// a failure if that is cancelled.
    pub fn run_with(&self, seed: u64, sources: &Sources, progress: &Progress) -> Map {
        self.execute(seed, sources, progress, None, &mut ())
    }

    pub(super) fn execute(
        &self,
        seed: u64,
        sources: &Sources,
        progress: &Progress,
        resume: Option<Place>,
        watcher: &mut dyn Watcher,
    ) -> Map {
        let (width, height) = if self.size_fault().is_some() { (0, 0) } else { self.size };
        let blank = || GenContext::new(width, height, progress).with(sources, progress);
        if let Some(fault) = self.check_with(sources).into_iter().next() {
            return blank().into_map(seed, Some(self.failure(fault.entry, seed, fault.code, fault.message)));
        }
        let mut place = resume.unwrap_or_else(|| Place { ctx: blank(), next: 0, attempt: 0 });
        let failure = self.proceed(seed, &mut place, &blank, watcher);
        place.ctx.into_map(seed, failure)
    }

    /// Runs the passes on the map of another pipeline, whose check has covered them.
    pub(crate) fn run_on(&self, ctx: &mut GenContext, seed: u64) -> Option<Failure> {
        let mut first = ctx.clone();
        first.depth += 1;
        first.limits.iter_mut().for_each(|limit| limit.left = u32::MAX);
        let mut place = Place { ctx: first.clone(), next: 0, attempt: 0 };
        let failure = self.proceed(seed, &mut place, &|| first.clone(), &mut ());
        (place.ctx.depth, place.ctx.limits) = (ctx.depth, std::mem::take(&mut ctx.limits));
        *ctx = place.ctx;
        failure
    }

    /// How many times the run may begin again after a failure of the entry at `index`.
    pub(super) fn retries_after(&self, index: usize) -> u32 {
        self.passes
            .iter()
            .skip(index)
            .filter(|entry| entry.enabled)
            .map(|entry| entry.pass.retries())
            .max()
            .unwrap_or(0)
    }

    fn proceed(
        &self,
        seed: u64,
        Place { ctx, next, attempt }: &mut Place,
        blank: &dyn Fn() -> GenContext,
        watcher: &mut dyn Watcher,
    ) -> Option<Failure> {
        let (keys, progress) = (self.stream_keys(), ctx.progress().clone());
        while let Some((entry, key)) = self.passes.get(*next).zip(keys.get(*next)) {
            watcher.before();
            let limited = ctx.begin_pass();
            if entry.enabled && !progress.is_cancelled() {
                let mut rng = match *attempt {
                    0 => Rng::fork(seed, key),
                    attempt => Rng::fork(seed, &format!("{key}@{attempt}")),
                };
                entry.pass.apply(ctx, &mut rng);
            }
            ctx.end_pass(limited);
            // Asked first, because a pass that was cut short may blame the map.
            if progress.is_cancelled() {
                return Some(self.failure(Some(*next), seed, "cancelled", "it was cancelled".to_owned()));
            }
            match ctx.take_cause() {
                None => {
                    watcher.after(*next, ctx);
                    *next += 1;
                }
                Some(_) if *attempt < self.retries_after(*next) && ctx.retries < MOST_RETRIES => {
                    watcher.retry(*next);
                    let retries = ctx.retries + 1;
                    (*ctx, *next, *attempt) = (blank(), 0, *attempt + 1);
                    ctx.retries = retries;
                }
                Some(cause) => {
                    let tries =
                        if *attempt > 0 { format!(", on the last of {} tries", *attempt + 1) } else { String::new() };
                    return Some(self.failure(Some(*next), seed, "pass_failed", cause + &tries));
                }
            }
            if ctx.depth == 0 {
                progress.report(*next, self.passes.len());
            }
        }
        None
    }

    fn failure(&self, entry: Option<usize>, seed: u64, code: &'static str, cause: String) -> Failure {
        let pass = entry.and_then(|index| self.passes.get(index)).map(|entry| entry.pass.name().into());
        Failure { entry, pass, seed, code, cause }
    }
}
