//! Runs the pipeline off the UI thread whenever it or the seed changes, from the first pass that differs.

use std::sync::Arc;
use std::time::Instant;

use barrow_engine::jobs::{Job, Progress};
use barrow_procgen::{Failure, Pipeline, Trace};
use barrow_project::survey::Survey;

use super::stage::Stage;
use crate::Host;

/// A run of up to this many cells times passes ends within a frame or two, and is not cut short by
/// the next change: during a drag, every run would be, and the map would never move.
const QUICK: u64 = 8_000_000;

pub(super) struct Generated {
    pub stages: Vec<Arc<Stage>>,
    pub trace: Trace,
    pub failure: Option<Failure>,
    /// The pass after which no way leads from the start to the goal, if none does in the end.
    pub cut_apart: Option<usize>,
}

impl Generated {
    /// The stage after a pass, or the last one that was reached.
    pub fn stage(&self, pass: Option<usize>) -> Option<&Arc<Stage>> {
        pass.and_then(|index| self.stages.get(index)).or(self.stages.last())
    }
}

fn generate(
    Survey { pipeline, sources }: &Survey,
    seed: u64,
    previous: Option<&Generated>,
    progress: &Progress,
) -> Generated {
    // The passes before a faulty one can still be shown.
    let faulty = pipeline.check_with(sources).iter().filter_map(|fault| fault.entry).min();
    let sound =
        Pipeline { passes: pipeline.passes[..faulty.unwrap_or(pipeline.passes.len())].to_vec(), ..pipeline.clone() };
    let start = Instant::now();
    let trace = sound.trace(seed, sources, previous.map(|previous| &previous.trace), &|| start.elapsed(), progress);
    // Colours may have changed though no map has.
    let kept = previous
        .iter()
        .flat_map(|previous| &previous.stages)
        .take(trace.reused)
        .take_while(|stage| stage.has_colors_of(sources));
    let mut stages: Vec<Arc<Stage>> = kept.cloned().collect();
    for snapshot in trace.snapshots.iter().skip(stages.len()).take_while(|_| !progress.is_cancelled()) {
        stages.push(Arc::new(Stage::new(snapshot.clone(), stages.last().map(|last| &**last), sources)));
    }
    let failure =
        trace.map.failure.clone().or_else(|| faulty.and_then(|_| pipeline.run_with(seed, sources, progress).failure));
    Generated { stages, failure, cut_apart: trace.cut_apart(progress), trace }
}

/// A pipeline and a seed.
type Question = (Survey, u64);

pub(super) struct Preview {
    job: Job<Question, Generated>,
    is_quick: bool,
    is_current: bool,
    /// The last map that was finished. It stays on screen while the next is made.
    last: Option<Arc<Generated>>,
    /// What the last answer was to, and why it was no map if it was none.
    answered: Option<(Question, Option<String>)>,
}

impl Preview {
    pub fn new(host: &Host) -> Self {
        Self { job: Job::new(host.waker.clone()), is_quick: false, is_current: false, last: None, answered: None }
    }

    pub fn follow(&mut self, subject: &Survey, seed: u64) {
        self.job.poll();
        if let Some((question, answer)) = self.job.take() {
            self.answered = Some((question, answer.map(|generated| self.last = Some(Arc::new(generated))).err()));
        }
        let is_answered =
            self.answered.as_ref().is_some_and(|((answered, of_seed), _)| answered == subject && *of_seed == seed);
        self.is_current = self.job.progress().is_none() && is_answered;
        let waits = self.is_quick && self.job.progress().is_some();
        if !self.is_current && !waits {
            let (subject, previous, Pipeline { size, passes, .. }) =
                (subject.clone(), self.last.clone(), &subject.pipeline);
            self.is_quick = (u64::from(size.0) * u64::from(size.1)).saturating_mul(passes.len() as u64) <= QUICK;
            self.job
                .ask((subject.clone(), seed), move |progress| generate(&subject, seed, previous.as_deref(), progress));
        }
    }

    pub fn last(&self) -> Option<&Arc<Generated>> {
        self.last.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        !self.is_current
    }

    /// Why the map on screen is not that of the pipeline as it is, where no other is coming.
    pub fn excuse(&self) -> Option<&str> {
        self.answered.as_ref().filter(|_| self.is_current)?.1.as_deref()
    }

    pub fn progress(&self) -> Option<f32> {
        self.job.progress()
    }

    pub fn cancel(&mut self) {
        self.job.cancel();
    }
}
