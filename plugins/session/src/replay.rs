//! Playing a recording back, verifying it, and seeking in it.

use std::sync::Arc;

use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, Generator, Project, compile};

use crate::{Recording, RecordingError, Session};

/// A snapshot is kept after this many frames, so that a seek runs no more than that.
const KEEP_EVERY: u32 = 1_200;

/// A recording with a playhead.
#[derive(Clone)]
pub struct Replay {
    recording: Arc<Recording>,
    compiled: Arc<Compiled>,
    session: Session,
    /// The session at every multiple of [`KEEP_EVERY`] that has been reached.
    kept: Vec<Session>,
    diverged_at: Option<u32>,
}

impl Replay {
    /// A replay at its start, on the project that the recording was made on or a later version of
    /// that. If an error stops play, the result is the check that has it.
    pub fn new(recording: Arc<Recording>, compiled: &Arc<Compiled>) -> Result<Self, Arc<Compiled>> {
        let (header, compiled) = (&recording.header, compiled.for_seed(recording.header.seed));
        let session = Session::new(
            compiled.content().ok_or_else(|| compiled.clone())?.clone(),
            header.seed,
            header.steps_per_second,
        );
        let mut replay = Self { recording, compiled, kept: vec![session.clone()], session, diverged_at: None };
        replay.verify();
        Ok(replay)
    }

    /// A replay at its start, on the content that the recording carries.
    pub fn on_its_own(recording: Arc<Recording>, progress: &Progress) -> Result<Self, RecordingError> {
        let project = Project::from_texts(&recording.header.files).map_err(RecordingError::Content)?;
        let first_error = |checked: Arc<Compiled>| {
            checked.blockers().take(1).map(|error| format!("{}: {}", error.file, error.message)).collect()
        };
        Self::new(recording, &Arc::new(compile(&project, Vec::new(), &Generator::default(), progress)))
            .map_err(|checked| RecordingError::Content(first_error(checked)))
    }

    /// The project that it is played on.
    pub fn compiled(&self) -> &Arc<Compiled> {
        &self.compiled
    }

    fn verify(&mut self) {
        let frame = self.session.frames();
        let differs =
            || self.recording.frames.hash_after(frame).is_some_and(|recorded| recorded != self.session.hash());
        if self.diverged_at.is_none() && differs() {
            self.diverged_at = Some(frame);
        }
    }

    /// The length in ticks of the frame that comes next, unless the recording is at its end.
    pub fn next_ticks(&self) -> Option<u16> {
        self.recording.frames.ticks.get(self.session.frames() as usize).copied()
    }

    /// Runs the next frame. Returns whether there was one.
    pub fn advance(&mut self) -> bool {
        let Some(ticks) = self.next_ticks() else { return false };
        self.session.frame(ticks, self.recording.frames.inputs_of(self.session.frames()));
        self.verify();
        if self.session.frames() == self.kept.len() as u32 * KEEP_EVERY {
            self.kept.push(self.session.clone());
        }
        true
    }

    /// Moves the playhead so that exactly this many frames have run, or all of them.
    pub fn seek(&mut self, frame: u32) {
        let nearest = self.kept.iter().take((frame / KEEP_EVERY) as usize + 1).next_back();
        if let Some(kept) =
            nearest.filter(|kept| frame < self.session.frames() || kept.frames() > self.session.frames())
        {
            self.session = kept.clone();
        }
        while self.session.frames() < frame && self.advance() {}
    }

    /// Plays to the end, unless it is cancelled first.
    pub fn finish(&mut self, progress: &Progress) {
        while !progress.is_cancelled() && self.next_ticks().is_some() {
            self.seek(self.session.frames().saturating_add(KEEP_EVERY));
            progress.report(self.session.frames() as usize, self.frames() as usize);
        }
    }

    /// The game at the playhead.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What is being played.
    pub fn recording(&self) -> &Recording {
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
