//! Where many runs went, lingered and lost.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use barrow_crawl::{Event, Status};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::jobs::Progress;
use barrow_project::Compiled;

use crate::{RecordingError, Replay, Session, read_recording};

/// What happened on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Heat {
    /// How many runs came here.
    pub runs: u32,
    /// How often they stepped or were put here.
    pub visits: u32,
    /// How long they stayed while the game went on.
    pub seconds: f64,
    /// How many were lost here.
    pub defeats: u32,
}

/// What happened on one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeatMap {
    /// How many runs came to it.
    pub runs: u32,
    /// Each cell that one of them stood on.
    pub cells: BTreeMap<Cell, Heat>,
    /// How often one of them stepped between two cells, either way. The lesser cell comes first.
    pub steps: BTreeMap<(Cell, Cell), u32>,
}

impl HeatMap {
    /// Adds other runs on the same map.
    pub fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        for (cell, more) in &other.cells {
            let heat = self.cells.entry(*cell).or_default();
            (heat.runs, heat.visits) = (heat.runs + more.runs, heat.visits.saturating_add(more.visits));
            (heat.seconds, heat.defeats) = (heat.seconds + more.seconds, heat.defeats + more.defeats);
        }
        for (step, more) in &other.steps {
            let count = self.steps.entry(*step).or_default();
            *count = count.saturating_add(*more);
        }
    }

    fn cell(&mut self, cell: Cell) -> &mut Heat {
        self.runs = 1;
        self.cells.entry(cell).or_insert(Heat { runs: 1, ..Heat::default() })
    }
}

/// One recording, summed up.
#[derive(Clone, Debug, Default)]
pub struct PlayTest {
    /// How it ended.
    pub status: Status,
    /// How long it is.
    pub seconds: f64,
    /// Its play seed.
    pub seed: u64,
    levels: BTreeMap<Id, HeatMap>,
    /// The seed of each generated level's map.
    maps: BTreeMap<Id, u64>,
}

impl PlayTest {
    /// Replays a recording on the content that it was made on.
    pub fn read(path: &Path, progress: &Progress) -> Result<Self, RecordingError> {
        let mut replay = Replay::on_its_own(Arc::new(read_recording(path)?), progress)?;
        let (seconds, seed) = (replay.recording().frames.seconds(), replay.recording().header.start.seed);
        let (mut test, mut entries) = (Self { seconds, seed, ..Self::default() }, 0);
        let (mut level, mut at, mut since) = (Id::default(), Cell::default(), 0);
        loop {
            let (session, is_last) = (replay.session(), replay.session().frames() == replay.frames());
            let log = entries..session.game().log().len();
            if !log.is_empty() || is_last {
                let stayed = session.millis().saturating_sub(std::mem::replace(&mut since, session.millis()));
                if test.status == Status::Playing && stayed > 0 {
                    test.levels.entry(level.clone()).or_default().cell(at).seconds += stayed as f64 / 1e3;
                }
                entries = log.end;
                test.follow(session, log, &mut level, &mut at);
            }
            if progress.is_cancelled() || !replay.advance() {
                break;
            }
        }
        test.maps = replay.compiled().generated.iter().map(|(level, map)| (level.clone(), map.seed)).collect();
        Ok(test)
    }

    fn follow(&mut self, session: &Session, entries: std::ops::Range<usize>, level: &mut Id, at: &mut Cell) {
        for event in session.game().events(entries) {
            match event {
                Event::Arrived { level: onto, at: cell } => (*level, *at) = (onto.clone(), *cell),
                Event::Moved { from, to } => {
                    let steps = &mut self.levels.entry(level.clone()).or_default().steps;
                    *steps.entry((*from.min(to), *from.max(to))).or_default() += 1;
                    *at = *to;
                }
                Event::Lost => {}
                _ => continue,
            }
            let heat = self.levels.entry(level.clone()).or_default().cell(*at);
            if *event == Event::Lost { heat.defeats += 1 } else { heat.visits += 1 }
        }
        let state = session.game().state();
        (self.status, *level, *at) = (state.status, state.level.clone(), state.at);
    }

    /// Whether it came to a level, on whatever map.
    pub fn came_to(&self, level: &str) -> bool {
        self.levels.contains_key(level)
    }

    /// What it did on a level, unless it never came there, or the level had another map than in `compiled`.
    pub fn on(&self, level: &str, compiled: &Compiled) -> Option<&HeatMap> {
        let is_same_map = self.maps.get(level).copied() == compiled.generated.get(level).map(|map| map.seed);
        self.levels.get(level).filter(|_| is_same_map)
    }
}
