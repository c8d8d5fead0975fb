//! The jobs behind the seed explorer: measures of every seed as they come, and thumbnails of those in view.

use std::collections::BTreeMap;
use std::ops::Range;

use barrow_engine::jobs::Progress;
use barrow_procgen::{Map, Measure};
use barrow_project::survey::{Sample, Survey, thumbnail};
use barrow_tiles::Picture;

use crate::Host;
use crate::stream::Stream;

/// With more thumbnails than this, those that are out of view are dropped.
const MOST_KEPT: usize = 600;
const THUMBNAIL_SIDE: u32 = 160;

fn start<Q, T: Send + 'static>(
    (stream, host): (&mut Stream<Q, T>, &Host),
    question: Q,
    subject: &Survey,
    seeds: Vec<u64>,
    look: impl Fn(&Map, &Progress) -> T + Send + Sync + 'static,
) {
    let subject = subject.clone();
    // With no threads to be had, the gallery stays empty and says how many seeds it has.
    stream.start(host, question, move |progress, each| {
        _ = subject.run(seeds, 0, progress, |map| look(map, progress), each)
    });
}

pub(in super::super) struct Sweep {
    /// The measures so far, in seed order.
    pub samples: Vec<Sample>,
    /// Changes whenever the samples do.
    pub version: u64,
    measures: Stream<(Survey, Range<u64>), Sample>,
    thumbnails: Stream<Vec<u64>, (u64, Option<Picture>)>,
    pictures: BTreeMap<u64, Option<Picture>>,
}

impl Sweep {
    pub fn new(host: &Host) -> Self {
        Self {
            samples: Vec::new(),
            version: 0,
            measures: Stream::new(host),
            thumbnails: Stream::new(host),
            pictures: BTreeMap::new(),
        }
    }

    pub fn follow(&mut self, host: &Host, subject: &Survey, seeds: Range<u64>) {
        let question = (subject.clone(), seeds.clone());
        if self.measures.question() != Some(&question) {
            start((&mut self.measures, host), question, subject, seeds.collect(), |map, progress| {
                Sample::of(map, &Measure::ALL, progress)
            });
            (self.samples, self.pictures, self.version) = (Vec::new(), BTreeMap::new(), self.version + 1);
            self.thumbnails.forget();
        }
        let count = self.samples.len();
        self.samples.extend(self.measures.take());
        self.version += u64::from(self.samples.len() > count);
        self.pictures.extend(self.thumbnails.take());
    }

    /// Makes the thumbnails of the seeds that are in view.
    pub fn want(&mut self, host: &Host, subject: &Survey, in_view: &[u64]) {
        if self.pictures.len() > MOST_KEPT.max(2 * in_view.len()) {
            self.pictures.retain(|seed, _| in_view.contains(seed));
        }
        let missing: Vec<u64> = in_view.iter().copied().filter(|seed| !self.pictures.contains_key(seed)).collect();
        let is_coming =
            |asked: &Vec<u64>| self.thumbnails.is_running() && missing.iter().all(|seed| asked.contains(seed));
        if !missing.is_empty() && !self.thumbnails.question().is_some_and(is_coming) {
            let sources = subject.sources.clone();
            start((&mut self.thumbnails, host), missing.clone(), subject, missing, move |map, _| {
                (map.seed, thumbnail(map, sources.terrain_kinds(), THUMBNAIL_SIDE))
            });
        }
    }

    pub fn sample(&self, seed: u64) -> Option<&Sample> {
        self.samples.get(usize::try_from(seed.checked_sub(self.samples.first()?.seed)?).ok()?)
    }

    pub fn picture(&self, seed: u64) -> Option<&Picture> {
        self.pictures.get(&seed)?.as_ref()
    }

    pub fn is_measuring(&self) -> bool {
        self.measures.is_running()
    }

    pub fn is_busy(&self) -> bool {
        self.is_measuring() || self.thumbnails.is_running()
    }

    /// Stops measuring, and keeps what has come.
    pub fn stop(&mut self) {
        self.measures.stop();
    }

    pub fn was_stopped(&self) -> bool {
        self.measures.was_stopped()
    }

    pub fn begin_again(&mut self) {
        if self.was_stopped() {
            self.measures.forget();
        }
    }
}
