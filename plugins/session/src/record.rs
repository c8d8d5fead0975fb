//! A session that records itself from its first frame, and the files that it makes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::clock::Clock;
use barrow_engine::recording::{self, Frames, HASH_EVERY};
use barrow_engine::{disk, text};
use barrow_project::Compiled;
use serde::{Deserialize, Serialize};

use crate::{Input, Session};

/// How a recorded run began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The seed of the dice.
    pub seed: u64,
    /// The loop's fixed steps a second.
    pub steps_per_second: u16,
    /// The name and the text of each document that it was played on, so that it still opens after
    /// the project has changed.
    pub files: Vec<(String, String)>,
}

/// Recorded play.
pub type Recording = recording::Recording<Header, Input>;

/// Why a recording cannot be read, played or written.
#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    /// The file system refused.
    #[error(transparent)]
    Disk(#[from] disk::Error),
    /// The bytes of the file are at fault.
    #[error("cannot use {}: {source}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        source: recording::Error,
    },
    /// The documents in it are at fault.
    #[error("the project in the recording cannot be played: {0}")]
    Content(String),
    /// A document cannot be written as text.
    #[error("the project cannot be put in a recording: {0}")]
    Text(#[from] text::Error),
}

/// Reads a recording as far as it is good.
pub fn read_recording(path: &Path) -> Result<Recording, RecordingError> {
    Recording::from_bytes(&disk::read(path)?).map_err(|source| RecordingError::File { path: path.to_owned(), source })
}

/// Saves a run under a project's `recordings/`, named by the time, and returns the file.
pub fn save_recording(run: &Run, root: &Path) -> Result<PathBuf, RecordingError> {
    let now = jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S").to_string();
    let named = |number| {
        root.join("recordings").join(if number == 1 { format!("{now}.rec") } else { format!("{now}_{number}.rec") })
    };
    let path = (1..1_000).map(named).find(|path| !path.exists()).unwrap_or_else(|| named(1_000));
    run.write(&path).map(|()| path)
}

/// A session with the record of all that has reached it.
#[derive(Clone)]
pub struct Run {
    session: Session,
    compiled: Arc<Compiled>,
    seed: u64,
    frames: Frames<Input>,
    /// The hash after the last recorded frame, once the recording is full.
    last_hash: Option<u64>,
}

impl Run {
    /// Begins play on a project. If an error stops that, the result is the check that has it.
    pub fn new(compiled: &Arc<Compiled>, seed: u64) -> Result<Self, Arc<Compiled>> {
        let compiled = compiled.for_seed(seed);
        let session =
            Session::new(compiled.content().ok_or_else(|| compiled.clone())?.clone(), seed, Clock::DEFAULT_RATE);
        let mut frames = Frames::default();
        frames.hashes.push((0, session.hash()));
        Ok(Self { session, compiled, seed, frames, last_hash: None })
    }

    /// Runs and records one frame. Once the recording is full, play goes on without it.
    pub fn frame(&mut self, ticks: u16, inputs: Vec<Input>) {
        self.session.frame(ticks, &inputs);
        if self.last_hash.is_none() {
            self.frames.push(ticks, inputs);
            if self.frames.count().is_multiple_of(HASH_EVERY) {
                self.frames.hashes.push((self.frames.count(), self.session.hash()));
            }
            self.last_hash = self.frames.is_full().then(|| self.session.hash());
        }
    }

    /// Runs a frame of exactly one step.
    pub fn step(&mut self, inputs: Vec<Input>) {
        self.frame(self.session.clock().ticks_to_next_step(), inputs);
    }

    /// The game as it stands.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The project that it is played on.
    pub fn compiled(&self) -> &Arc<Compiled> {
        &self.compiled
    }

    /// Whether it has reached the longest time that a recording may have.
    pub fn is_full(&self) -> bool {
        self.last_hash.is_some()
    }

    /// The recording so far. Its last frame has a hash too, so that even a short one is verified.
    pub fn recording(&self) -> Result<Recording, RecordingError> {
        let mut frames = self.frames.clone();
        if frames.hash_after(frames.count()).is_none() {
            frames.hashes.push((frames.count(), self.last_hash.unwrap_or_else(|| self.session.hash())));
        }
        let header =
            Header { seed: self.seed, steps_per_second: Clock::DEFAULT_RATE, files: self.compiled.project.to_texts()? };
        Ok(Recording { header, frames, cut_short: false })
    }

    /// Writes the recording so far to a file.
    pub fn write(&self, path: &Path) -> Result<(), RecordingError> {
        let bytes =
            self.recording()?.to_bytes().map_err(|source| RecordingError::File { path: path.to_owned(), source })?;
        Ok(disk::write(path, &bytes)?)
    }
}
