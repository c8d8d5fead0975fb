//! A run that keeps the map after each pass, and from which the next run can go on.

use std::time::Duration;

use barrow_engine::jobs::Progress;

use super::Pipeline;
use super::run::{Place, Watcher};
use crate::route::steps_between;
use crate::{GenContext, Map, Snapshot, Sources, goal_of, start_of};

/// A run, pass by pass.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The result.
    pub map: Map,
    /// One for each entry, disabled ones too, or after a failure for those before it. After retries
    /// they show the last try.
    pub snapshots: Vec<Snapshot>,
    /// How long the pass of each snapshot took when it last ran.
    pub times: Vec<Duration>,
    /// How many of the first snapshots were taken over from the trace before.
    pub reused: usize,
    pipeline: Pipeline,
    sources: Sources,
    states: Vec<GenContext>,
    /// The entry at which each earlier try failed.
    failed_at: Vec<usize>,
}

impl Pipeline {
    /// [`Self::run`], with the snapshots of a [`Trace`].
    pub fn run_with_snapshots(&self, seed: u64) -> (Map, Vec<Snapshot>) {
        let trace = self.trace(seed, &Sources::default(), None, &Duration::default, &Progress::default());
        (trace.map, trace.snapshots)
    }

    /// [`Self::run_with`], pass by pass. The passes before the first that differs from `previous` do
    /// not run again. `clock` tells the time since any fixed moment.
    pub fn trace(
        &self,
        seed: u64,
        sources: &Sources,
        previous: Option<&Trace>,
        clock: &dyn Fn() -> Duration,
        progress: &Progress,
    ) -> Trace {
        let mut trace = Trace { pipeline: self.clone(), sources: sources.clone(), ..Trace::default() };
        let resume = previous.and_then(|previous| trace.take_over(previous, seed, progress));
        let mut recorder = Recorder { trace, clock, began: Duration::ZERO };
        let map = self.execute(seed, sources, progress, resume, &mut recorder);
        Trace { map, ..recorder.trace }
    }
}

impl Trace {
    fn take_over(&mut self, old: &Self, seed: u64, progress: &Progress) -> Option<Place> {
        let (ours, theirs) = (&self.pipeline, &old.pipeline);
        (seed == old.map.seed && ours.size == theirs.size && ours.check_with(&self.sources).is_empty()).then_some(())?;
        let same_sources = self.sources == old.sources;
        let same = (ours.passes.iter().zip(&theirs.passes).take(old.states.len()))
            .take_while(|(ours, theirs)| ours == theirs && (same_sources || ours.pass.needs().is_empty()))
            .count();
        // The earlier tries count only if each would fail in the same way, and be followed by another.
        let stands = |(attempt, at): (u32, &usize)| *at < same && attempt < ours.retries_after(*at);
        (0..).zip(&old.failed_at).all(stands).then_some(())?;
        let ctx = old.states.get(same.checked_sub(1)?)?.clone().with(&self.sources, progress);
        (self.snapshots, self.times) = (old.snapshots.get(..same)?.into(), old.times.get(..same)?.into());
        (self.states, self.failed_at, self.reused) = (old.states[..same].into(), old.failed_at.clone(), same);
        Some(Place { ctx, next: same, attempt: old.failed_at.len() as u32 })
    }

    /// If no way leads from the start to the goal in the end, the index of the entry after which
    /// that has been so. Walling in one of the two counts.
    pub fn cut_apart(&self, progress: &Progress) -> Option<usize> {
        let ends = |shot: &Snapshot| start_of(&shot.entities).zip(goal_of(&shot.entities));
        let (start, goal) = self.snapshots.iter().rev().find_map(ends)?;
        let placed = self.snapshots.iter().position(|shot| ends(shot) == Some((start, goal)))?;
        let joined =
            self.snapshots.iter().rposition(|shot| steps_between(&shot.tiles, start, goal, progress).is_some());
        Some(joined.map_or(placed, |last| last + 1))
            .filter(|cut| *cut < self.snapshots.len() && !progress.is_cancelled())
    }
}

struct Recorder<'a> {
    trace: Trace,
    clock: &'a dyn Fn() -> Duration,
    began: Duration,
}

impl Watcher for Recorder<'_> {
    fn before(&mut self) {
        self.began = (self.clock)();
    }

    fn after(&mut self, index: usize, ctx: &GenContext) {
        let (trace, ended) = (&mut self.trace, (self.clock)());
        let entry = &trace.pipeline.passes[index];
        trace.times.push(ended.saturating_sub(self.began));
        trace.snapshots.push(ctx.snapshot(entry.pass.name(), entry.enabled));
        trace.states.push(ctx.clone());
    }

    fn retry(&mut self, index: usize) {
        let trace = &mut self.trace;
        trace.failed_at.push(index);
        (trace.snapshots, trace.times, trace.states, trace.reused) = Default::default();
    }
}
