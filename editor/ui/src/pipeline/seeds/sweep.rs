//! The jobs behind the seed explorer: measures of every seed as they come, and thumbnails of those in view.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::mpsc::{Receiver, channel};

use barrow_engine::jobs::{Job, Progress};
use barrow_procgen::{Map, Measure};
use barrow_project::survey::{Sample, Survey, thumbnail};
use barrow_tiles::Picture;

use crate::Host;

/// With more thumbnails than this, those that are out of view are dropped.
const MOST_KEPT: usize = 600;
const THUMBNAIL_SIDE: u32 = 160;

/// A job whose results come a batch at a time.
struct Stream<Q, T> {
    job: Job<u64, ()>,
    asked: u64,
    open: Option<(Q, Receiver<Vec<T>>)>,
}

impl<Q: PartialEq, T: Send + 'static> Stream<Q, T> {
    fn new(host: &Host) -> Self {
        Self { job: Job::new(host.waker.clone()), asked: 0, open: None }
    }

    fn is_on(&self, question: &Q) -> bool {
        self.open.as_ref().is_some_and(|(asked, _)| asked == question)
    }

    fn start(
        &mut self,
        host: &Host,
        question: Q,
        subject: &Survey,
        seeds: Vec<u64>,
        look: impl Fn(&Map, &Progress) -> T + Send + Sync + 'static,
    ) {
        let ((sender, receiver), subject, waker) = (channel(), subject.clone(), host.waker.clone());
        (self.asked, self.open) = (self.asked + 1, Some((question, receiver)));
        let each =
            move |batch| sender.send(batch).inspect(|()| waker()).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        // With no threads to be had, the gallery stays empty and says how many seeds it has.
        self.job.ask(self.asked, move |progress| _ = subject.run(seeds, 0, progress, |map| look(map, progress), each));
    }

    fn take(&mut self) -> impl Iterator<Item = T> {
        self.job.poll();
        self.open.iter().flat_map(|(_, results)| results.try_iter()).flatten()
    }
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
        if !self.measures.is_on(&question) {
            self.measures.start(host, question, subject, seeds.collect(), |map, progress| {
                Sample::of(map, &Measure::ALL, progress)
            });
            (self.samples, self.pictures, self.thumbnails.open, self.version) =
                (Vec::new(), BTreeMap::new(), None, self.version + 1);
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
        let is_coming = |(asked, _): &(Vec<u64>, _)| {
            self.thumbnails.job.progress().is_some() && missing.iter().all(|seed| asked.contains(seed))
        };
        if !missing.is_empty() && !self.thumbnails.open.as_ref().is_some_and(is_coming) {
            let sources = subject.sources.clone();
            self.thumbnails.start(host, missing.clone(), subject, missing, move |map, _| {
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
        self.measures.job.progress().is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_measuring() || self.thumbnails.job.progress().is_some()
    }

    /// Stops measuring, and keeps what has come.
    pub fn stop(&mut self) {
        self.measures.job.cancel();
    }
}
