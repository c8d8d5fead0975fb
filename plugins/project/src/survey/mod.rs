//! Measuring the maps of many seeds, for `barrow survey` and the seed explorer.

mod pictures;
mod spread;

use std::ops::{ControlFlow, Range};

use barrow_engine::jobs::Progress;
use barrow_procgen::{Failure, Map, Measure, Pipeline, Sources};
pub use pictures::{contact_sheet, thumbnail, tiles_picture};
use rayon::prelude::*;
pub use spread::Spread;

/// About this many cells are generated for each thread between two reports.
const CELLS_PER_BATCH: u64 = 4_000_000;

/// The measures of one seed's map.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The seed.
    pub seed: u64,
    /// Why the pipeline gave no whole map. The measures are then of the map as far as it got.
    pub failure: Option<Box<Failure>>,
    values: [Option<f64>; Measure::ALL.len()],
}

impl Sample {
    /// Takes some measures of a map.
    pub fn of(map: &Map, measures: &[Measure], progress: &Progress) -> Self {
        let values =
            Measure::ALL.map(|measure| measures.contains(&measure).then(|| measure.of(map, progress)).flatten());
        Self { seed: map.seed, failure: map.failure.clone().map(Box::new), values }
    }

    /// A measure, if it was taken and the map has it.
    pub fn get(&self, measure: Measure) -> Option<f64> {
        self.values[measure as usize]
    }
}

/// A pipeline to run on many seeds.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// The pipeline.
    pub pipeline: Pipeline,
    /// What it takes from its project.
    pub sources: Sources,
}

impl Survey {
    /// Gives `look` the map of each seed, on `threads` threads (0 is one for each core), and hands
    /// what it returns to `each` in seed order, a batch at a time, until that breaks off or
    /// `progress` is cancelled. The number of threads changes nothing in the results.
    pub fn run<T: Send>(
        &self,
        seeds: impl IntoIterator<Item = u64>,
        threads: usize,
        progress: &Progress,
        look: impl Fn(&Map) -> T + Sync,
        each: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) -> Result<(), rayon::ThreadPoolBuildError> {
        let cells = u64::from(self.pipeline.size.0) * u64::from(self.pipeline.size.1);
        let most = (CELLS_PER_BATCH / cells.max(1)).clamp(1, 1_024) as usize;
        let one = |seed| look(&self.pipeline.run_with(seed, &self.sources, progress));
        in_batches(seeds, (threads, most), progress, one, each)
    }
}

/// Calls `one` with each seed on so many threads, and hands the results to `each` in seed order, in batches of at
/// most so many for each thread, until that breaks off or `progress` is cancelled.
pub fn in_batches<T: Send>(
    seeds: impl IntoIterator<Item = u64>,
    (threads, most): (usize, usize),
    progress: &Progress,
    one: impl Fn(u64) -> T + Sync,
    mut each: impl FnMut(Vec<T>) -> ControlFlow<()>,
) -> Result<(), rayon::ThreadPoolBuildError> {
    // A pool of its own, so that a long survey does not hold up the checks that use the common one.
    let (pool, mut seeds) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build()?, seeds.into_iter());
    // The first batches are small, so that something shows at once.
    for size in (2..).map(|power: u32| most.min(1 << power.min(10)) * pool.current_num_threads()) {
        let batch: Vec<u64> = seeds.by_ref().take(size).collect();
        let results: Vec<T> = pool.install(|| batch.par_iter().map(|seed| one(*seed)).collect());
        if results.is_empty() || progress.is_cancelled() || each(results).is_break() {
            break;
        }
    }
    Ok(())
}

/// Reads `A..B`, which leaves out B.
pub fn parse_seeds(text: &str) -> Result<Range<u64>, String> {
    let ends = text.split_once("..").and_then(|(from, to)| Some(from.trim().parse().ok()?..to.trim().parse().ok()?));
    ends.filter(|seeds| seeds.start <= seeds.end)
        .ok_or_else(|| "write the seeds as A..B, such as 0..1000, which leaves out B".to_owned())
}
