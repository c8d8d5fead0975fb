//! Verdicts on many seeds. A sweep is a sample, not a proof: it says nothing of the seeds that it has not tried.

use std::ops::ControlFlow;
use std::sync::Arc;

use barrow_engine::{Id, hash, text};
use barrow_project::Compiled;
use barrow_project::survey::in_batches;
use barrow_search::{Line, Proof, Verdict};
use serde::{Deserialize, Serialize};

use crate::question::unplayable;
use crate::{Question, steps_of};

/// Each thread takes this many seeds between two reports.
const SEEDS_A_BATCH: usize = 64;

/// One seed's verdict, as `barrow prove --json` prints it and a stored sweep keeps it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// The seed.
    pub seed: u64,
    /// The verdict.
    pub verdict: Verdict,
    /// The steps of a line that wins.
    #[serde(default)]
    pub win: Option<Vec<String>>,
    /// The steps of a line to a stuck state.
    #[serde(default)]
    pub stuck: Option<Vec<String>>,
    /// What the verdict takes for granted.
    #[serde(default)]
    pub assumptions: Vec<String>,
    /// The trap or the reason.
    #[serde(default)]
    pub explanation: String,
    /// How many states were visited.
    #[serde(default)]
    pub states: usize,
    /// A hash of the levels as this seed has them.
    pub maps: String,
}

impl Row {
    /// The row of a verdict on the project as it is played with a seed.
    pub fn new(seed: u64, played: &Compiled, proof: &Proof) -> Self {
        let written = |line: &Line| steps_of(line).iter().filter_map(|step| text::write_line(step).ok()).collect();
        let levels = played.levels.iter();
        let maps: Vec<_> = levels.map(|(id, level)| (id, &level.terrain, &level.areas, &level.entities)).collect();
        Self {
            seed,
            verdict: proof.verdict,
            win: proof.win.as_ref().map(written),
            stuck: proof.stuck.as_ref().map(written),
            assumptions: proof.assumptions.iter().map(ToString::to_string).collect(),
            explanation: proof.explanation.clone(),
            states: proof.states,
            maps: format!("{:016x}", hash::of(&maps)),
        }
    }
}

/// A project to ask about many seeds.
#[derive(Clone)]
pub struct Sweep {
    /// The project.
    pub compiled: Arc<Compiled>,
    /// What is asked. Its own seed is used only with `pipeline`.
    pub question: Question,
    /// With this, the seeds are not play seeds, but those of the levels that this pipeline makes.
    pub pipeline: Option<Id>,
}

impl Sweep {
    /// The verdict on one seed. One that cannot be played gets `unknown`.
    pub fn one(&self, seed: u64) -> Row {
        let (compiled, play_seed) = match &self.pipeline {
            None => (self.compiled.clone(), seed),
            Some(pipeline) => {
                let mut project = self.compiled.project.clone();
                let made = project.levels.values_mut().filter(|level| level.generated.is_some());
                let made = made.filter_map(|level| level.generated.as_mut());
                made.filter(|from| from.pipeline == *pipeline)
                    .for_each(|from| (from.seed, from.varies) = (seed, false));
                (Arc::new(self.compiled.variant(&project, Vec::new())), self.question.seed)
            }
        };
        match (Question { seed: play_seed, ..self.question.clone() }).ask(&compiled) {
            Ok(answer) => Row::new(seed, answer.run.compiled(), &answer.proof),
            Err(broken) => Row::new(seed, &broken, &unplayable(&broken)),
        }
    }

    /// Asks on `threads` threads (0 is one for each core), and hands the rows to `each` in seed order, a batch at a
    /// time, until that breaks off or the question is cancelled. A row depends on nothing but its seed.
    pub fn run(
        &self,
        seeds: impl IntoIterator<Item = u64>,
        threads: usize,
        each: impl FnMut(Vec<Row>) -> ControlFlow<()>,
    ) -> Result<(), rayon::ThreadPoolBuildError> {
        let progress = &self.question.limits.progress;
        let one = |seed| if progress.is_cancelled() { Row::default() } else { self.one(seed) };
        in_batches(seeds, (threads, SEEDS_A_BATCH), progress, one, each)
    }
}
