//! Playing a recording back, verifying it, and seeking in it.

use std::collections::BTreeSet;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::jobs::Progress;
use barrow_engine::recording::{HASH_EVERY, during};
use barrow_project::Compiled;

use crate::edition::Editions;
use crate::{Aside, Edition, Frames, Input, Recording, RecordingError, Session};

/// A snapshot is kept after this many frames, so that a seek runs no more than that.
pub(crate) const KEEP_EVERY: u32 = 600;

/// All that it takes to run a run again.
#[derive(Clone, Copy)]
pub(crate) struct Reel<'a> {
    pub frames: &'a Frames,
    pub editions: &'a Editions,
}

impl<'a> Reel<'a> {
    pub fn inputs_of(self, frame: u32) -> impl Iterator<Item = &'a Input> {
        during(&self.frames.inputs, frame..frame + 1).iter().map(|(_, input)| input)
    }

    /// A frame's side channels, each edit with the edition that it leads to, if there is one.
    pub fn asides_of(self, frame: u32) -> impl Iterator<Item = (&'a Aside, Option<&'a Edition>)> {
        let mut editions = during(&self.editions.later, frame..frame + 1).iter().map(|(_, edition)| edition);
        let asides = during(&self.frames.asides, frame..frame + 1).iter();
        asides.map(move |(_, aside)| (aside, matches!(aside, Aside::Edit(_)).then(|| editions.next()).flatten()))
    }

    /// Runs a session's next frame. Returns whether there was one.
    pub fn advance(self, session: &mut Session) -> bool {
        let frame = session.frames();
        let Some(ticks) = self.frames.ticks.get(frame as usize) else { return false };
        for (aside, edition) in self.asides_of(frame) {
            match (aside, edition) {
                (_, Some(edition)) => _ = session.refit(self.editions.of_session(session), edition),
                (Aside::Teleport(level, at), _) => session.teleport(level, *at),
                _ => {}
            }
        }
        session.frame(*ticks, self.inputs_of(frame));
        true
    }

    /// The recorded hash of a session's frame, if that has one.
    pub fn hash_for(self, session: &Session) -> Option<u64> {
        let frame = session.frames();
        (frame.is_multiple_of(HASH_EVERY) || frame == self.frames.count()).then(|| self.frames.hash_after(frame))?
    }

    /// The assets that had yet to become ready once so many frames had run.
    pub fn held_back(self, frames: u32) -> BTreeSet<&'a Id> {
        let assets = |frames| {
            let asides = during(&self.frames.asides, frames).iter();
            asides.filter_map(|(_, aside)| if let Aside::AssetReady(path) = aside { Some(path) } else { None })
        };
        assets(frames..u32::MAX).filter(|path| assets(0..frames).all(|ready| ready != *path)).collect()
    }
}

/// A run's session at every multiple of [`KEEP_EVERY`] that has been reached.
#[derive(Clone, Default)]
pub(crate) struct Snapshots(Vec<Arc<Session>>);

impl Snapshots {
    pub fn follow(&mut self, session: &Session) {
        if u64::from(session.frames()) == self.0.len() as u64 * u64::from(KEEP_EVERY) {
            self.0.push(Arc::new(session.clone()));
        }
    }

    /// The last that is not after a frame.
    pub fn before(&self, frame: u32) -> Option<&Session> {
        self.0.iter().take((frame / KEEP_EVERY) as usize + 1).next_back().map(|kept| &**kept)
    }

    /// Takes a session to where it has the least to run to come to a frame.
    pub fn approach(&self, session: &mut Session, frame: u32) {
        let is_nearer = |kept: &&Session| frame < session.frames() || kept.frames() > session.frames();
        self.before(frame).filter(is_nearer).into_iter().for_each(|kept| *session = kept.clone());
    }

    pub fn truncate(&mut self, frames: u32) {
        self.0.truncate((frames / KEEP_EVERY) as usize + 1);
    }
}

/// A recording with a playhead.
#[derive(Clone)]
pub struct Replay {
    recording: Arc<Recording>,
    editions: Editions,
    session: Session,
    kept: Snapshots,
    diverged_at: Option<u32>,
}

impl Replay {
    /// A replay at its start, on the project that the recording was made on or a later version of
    /// that. If an error stops play, the result is the check that has it.
    pub fn new(recording: Arc<Recording>, compiled: &Arc<Compiled>) -> Result<Self, Arc<Compiled>> {
        Editions::updated(&recording, compiled).map(|editions| Self::on(recording, editions))
    }

    /// A replay at its start, on the content that the recording carries.
    pub fn on_its_own(recording: Arc<Recording>, progress: &Progress) -> Result<Self, RecordingError> {
        Editions::carried(&recording, progress).map(|editions| Self::on(recording, editions))
    }

    fn on(recording: Arc<Recording>, editions: Editions) -> Self {
        let session = editions.first.begin();
        let mut replay = Self { recording, editions, session, kept: Snapshots::default(), diverged_at: None };
        replay.follow();
        replay
    }

    pub(crate) fn reel(&self) -> Reel<'_> {
        Reel { frames: &self.recording.frames, editions: &self.editions }
    }

    /// The project that it is played on at the playhead.
    pub fn compiled(&self) -> &Arc<Compiled> {
        self.editions.of_session(&self.session).played()
    }

    fn follow(&mut self) {
        self.kept.follow(&self.session);
        let differs = || self.reel().hash_for(&self.session).is_some_and(|hash| hash != self.session.hash());
        if self.diverged_at.is_none() && differs() {
            self.diverged_at = Some(self.session.frames());
        }
    }

    /// Runs the next frame. Returns whether there was one.
    pub fn advance(&mut self) -> bool {
        let has_run = Reel { frames: &self.recording.frames, editions: &self.editions }.advance(&mut self.session);
        if has_run {
            self.follow();
        }
        has_run
    }

    /// Moves the playhead so that exactly this many frames have run, or all of them.
    pub fn seek(&mut self, frame: u32) {
        self.kept.approach(&mut self.session, frame);
        while self.session.frames() < frame && self.advance() {}
    }

    /// Plays to the end, unless it is cancelled first.
    pub fn finish(&mut self, progress: &Progress) {
        while !progress.is_cancelled() && self.session.frames() < self.frames() {
            self.seek(self.session.frames().saturating_add(KEEP_EVERY));
            progress.report(self.session.frames() as usize, self.frames() as usize);
        }
    }

    /// The game at the playhead.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The assets that were not yet ready at the playhead, and so must not be drawn.
    pub fn held_back(&self) -> BTreeSet<&Id> {
        self.reel().held_back(self.session.frames())
    }

    /// What is being played.
    pub fn recording(&self) -> &Arc<Recording> {
        &self.recording
    }

    /// How many frames the recording has.
    pub fn frames(&self) -> u32 {
        self.recording.frames.count()
    }

    /// The first frame, of those played so far, whose hash is not the recorded one.
    pub fn diverged_at(&self) -> Option<u32> {
        self.diverged_at
    }
}
