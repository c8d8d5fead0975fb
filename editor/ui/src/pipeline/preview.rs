//! Runs the pipeline off the UI thread whenever it or the seed changes, and makes a picture of each pass.

use std::sync::OnceLock;

use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::jobs::{Job, Progress};
use barrow_engine::shared::Shared;
use barrow_procgen::{Failure, Pipeline, Snapshot};
use barrow_tiles::Picture;

use crate::Host;

const THUMBNAIL_SIDE: i32 = 192;
const LARGEST_SIDE: i32 = 2_048;
/// A run of up to this many cells times passes ends within a frame or two, and is not cut short by
/// the next change: during a drag, every run would be, and the map would never move.
const QUICK: u64 = 8_000_000;

/// The map as one pass left it.
pub(super) struct Stage {
    pub snapshot: Snapshot,
    pub thumbnail: Option<Picture>,
    /// One pixel a cell, or to every few on a huge map.
    pub picture: Option<Picture>,
    terrain: OnceLock<Terrain>,
}

impl Stage {
    /// Its tiles as terrain, made when tile art is first drawn for them.
    pub fn terrain(&self) -> &Terrain {
        self.terrain.get_or_init(|| self.snapshot.terrain())
    }
}

pub(super) struct Generated {
    pub stages: Vec<Stage>,
    pub failure: Option<Failure>,
}

impl Generated {
    /// The stage after a pass, or the last one that was reached.
    pub fn stage(&self, pass: Option<usize>) -> Option<&Stage> {
        pass.and_then(|index| self.stages.get(index)).or(self.stages.last())
    }
}

fn picture(snapshot: &Snapshot, longest: i32) -> Option<Picture> {
    const WALL: [u8; 4] = [0x26, 0x23, 0x33, 0xff];
    const FLOOR: [u8; 4] = [0xa8, 0x9c, 0x90, 0xff];
    let (rect, floor) = (snapshot.tiles.rect(), snapshot.tiles.floor());
    let step = (rect.w.max(rect.h) as usize).div_ceil(longest as usize).max(1);
    let cells = (0..rect.h).step_by(step).flat_map(|y| (0..rect.w).step_by(step).map(move |x| Cell::new(x, y)));
    let rgba: Vec<[u8; 4]> = cells.map(|cell| if floor.contains(cell) { FLOOR } else { WALL }).collect();
    Picture::new((rect.w as u32).div_ceil(step as u32), (rect.h as u32).div_ceil(step as u32), rgba.into_flattened())
        .ok()
}

fn generate(pipeline: &Pipeline, seed: u64, progress: &Progress) -> Generated {
    // The passes before a faulty one can still be shown.
    let faulty = pipeline.check().iter().filter_map(|fault| fault.entry).min();
    let sound =
        Pipeline { size: pipeline.size, passes: pipeline.passes[..faulty.unwrap_or(pipeline.passes.len())].to_vec() };
    let (map, snapshots) = sound.run_with_snapshots_cancellable(seed, progress);
    let mut stages: Vec<Stage> = Vec::new();
    for snapshot in snapshots.into_iter().take_while(|_| !progress.is_cancelled()) {
        let same = stages
            .last()
            .filter(|last| last.snapshot.tiles == snapshot.tiles)
            .map(|last| (last.thumbnail.clone(), last.picture.clone()));
        let (thumbnail, picture) =
            same.unwrap_or_else(|| (picture(&snapshot, THUMBNAIL_SIDE), picture(&snapshot, LARGEST_SIDE)));
        stages.push(Stage { snapshot, thumbnail, picture, terrain: OnceLock::new() });
    }
    Generated { stages, failure: map.failure.or_else(|| faulty.and_then(|_| pipeline.run(seed).failure)) }
}

/// A pipeline and a seed.
type Question = (Shared<Pipeline>, u64);

pub(super) struct Preview {
    job: Job<Question, Generated>,
    is_quick: bool,
    is_current: bool,
    /// The last map that was finished. It stays on screen while the next is made.
    last: Option<Generated>,
    /// What the last answer was to, and why it was no map if it was none.
    answered: Option<(Question, Option<String>)>,
}

impl Preview {
    pub fn new(host: &Host) -> Self {
        Self { job: Job::new(host.waker.clone()), is_quick: false, is_current: false, last: None, answered: None }
    }

    pub fn follow(&mut self, pipeline: &Shared<Pipeline>, seed: u64) {
        self.job.poll();
        if let Some((question, answer)) = self.job.take() {
            self.answered = Some((question, answer.map(|generated| self.last = Some(generated)).err()));
        }
        let question = (pipeline.clone(), seed);
        self.is_current =
            self.job.progress().is_none() && self.answered.as_ref().is_some_and(|(answered, _)| *answered == question);
        let waits = self.is_quick && self.job.progress().is_some();
        if !self.is_current && !waits {
            let pipeline = pipeline.clone();
            self.is_quick = (u64::from(pipeline.size.0) * u64::from(pipeline.size.1))
                .saturating_mul(pipeline.passes.len() as u64)
                <= QUICK;
            self.job.ask(question, move |progress| generate(&pipeline, seed, progress));
        }
    }

    pub fn last(&self) -> Option<&Generated> {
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
