//! A session that records itself from its first frame, and the files that it makes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::grid::Cell;
use barrow_engine::recording::{self, Bookmarks, HASH_EVERY};
use barrow_engine::{Id, disk, text};
use barrow_project::Compiled;
use serde::{Deserialize, Serialize};

use crate::edition::Editions;
use crate::replay::Reel;
use crate::stream::Stream;
use crate::{Aside, Edit, Edition, Input, Session, Start};

/// How a recorded run began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The seed and the settings.
    pub start: Start,
    /// The text of each document that it began on, by its file, so that it still opens after the
    /// project has changed.
    pub files: BTreeMap<String, String>,
}

impl Header {
    pub(crate) fn of(first: &Edition) -> Result<Self, RecordingError> {
        Ok(Self { start: first.start().clone(), files: first.source().project.to_texts()?.into_iter().collect() })
    }
}

/// Recorded play.
pub type Recording = recording::Recording<Header, Input, Aside>;
/// All that reached a session, frame by frame.
pub type Frames = recording::Frames<Input, Aside>;

/// Puts a value in a recording as text, which still reads after later versions have added kinds and fields.
pub(crate) mod as_text {
    use barrow_engine::text;
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        text::write_line(value).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<T, D::Error> {
        text::read(&String::deserialize(deserializer)?).value.map_err(serde::de::Error::custom)
    }
}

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
    /// The documents are at fault.
    #[error("the project cannot be played: {0}")]
    Content(String),
    /// A document cannot be written as text.
    #[error("the project cannot be put in a recording: {0}")]
    Text(#[from] text::Error),
}

impl RecordingError {
    /// The first error that stops play.
    pub fn unplayable(checked: &Compiled) -> Self {
        Self::Content(checked.blockers().take(1).map(|error| format!("{}: {}", error.file, error.message)).collect())
    }

    pub(crate) fn of_file(path: &Path) -> impl FnOnce(recording::Error) -> Self {
        |source| Self::File { path: path.to_owned(), source }
    }
}

/// Reads a recording as far as it is good.
pub fn read_recording(path: &Path) -> Result<Recording, RecordingError> {
    Recording::from_bytes(&disk::read(path)?).map_err(RecordingError::of_file(path))
}

/// Writes a recording, wholly or not at all.
pub fn write_recording(recording: &Recording, path: &Path) -> Result<(), RecordingError> {
    Ok(disk::write(path, &recording.to_bytes().map_err(RecordingError::of_file(path))?)?)
}

/// A file of a folder that is not there yet, named by the time, and then `ending`.
pub(crate) fn new_file(folder: &Path, ending: &str) -> PathBuf {
    let now = jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S").to_string();
    let named = |number| match number {
        1 => folder.join(format!("{now}{ending}")),
        _ => folder.join(format!("{now}_{number}{ending}")),
    };
    (1..1_000).map(named).find(|path| !path.exists()).unwrap_or_else(|| named(1_000))
}

/// Saves a run under a project's `recordings/`, named by the time, and returns the file.
pub fn save_recording(run: &Run, root: &Path) -> Result<PathBuf, RecordingError> {
    let path = disk::unless_linked_out(root, new_file(&root.join("recordings"), ".rec"))?;
    run.write(&path).map(|()| path)
}

/// A session with the record of all that has reached it. A clone does not stream to disk.
pub struct Run {
    session: Session,
    editions: Editions,
    frames: Frames,
    bookmarks: Bookmarks,
    /// The hash after the last recorded frame, once the recording is full.
    last_hash: Option<u64>,
    stream: Option<Stream>,
}

impl Clone for Run {
    fn clone(&self) -> Self {
        let Self { session, editions, frames, bookmarks, last_hash, stream: _ } = self;
        let (session, editions, frames) = (session.clone(), editions.clone(), frames.clone());
        Self { session, editions, frames, bookmarks: bookmarks.clone(), last_hash: *last_hash, stream: None }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.end_stream();
    }
}

impl Run {
    /// Begins play on a project. If an error stops that, the result is the check that has it.
    pub fn new(compiled: &Arc<Compiled>, seed: u64) -> Result<Self, Arc<Compiled>> {
        Edition::new(compiled, Start::new(seed)).map(Self::on)
    }

    /// Begins play.
    pub fn on(edition: Edition) -> Self {
        let (session, mut frames) = (edition.begin(), Frames::default());
        frames.hashes.push((0, session.hash()));
        let (editions, bookmarks) = (Editions::of(edition), Bookmarks::new());
        Self { session, editions, frames, bookmarks, last_hash: None, stream: None }
    }

    /// Runs and records one frame. Once the recording is full, play goes on without it.
    pub fn frame(&mut self, ticks: u16, inputs: Vec<Input>) {
        if self.last_hash.is_some() {
            return self.session.frame(ticks, &inputs);
        }
        // A frame is recorded before it runs, so that the recording of a panic has the frame that caused it.
        self.stream.iter_mut().for_each(|stream| stream.frame(ticks, &inputs));
        let first = self.frames.inputs.len();
        self.frames.push(ticks, inputs);
        self.session.frame(ticks, self.frames.inputs[first..].iter().map(|(_, input)| input));
        if self.frames.count().is_multiple_of(HASH_EVERY) {
            let hash = self.session.hash();
            self.frames.hashes.push((self.frames.count(), hash));
            self.stream.iter_mut().for_each(|stream| stream.hash(hash));
        }
        if self.frames.is_full() {
            self.last_hash = Some(self.session.hash());
        }
    }

    /// Runs a frame of exactly one step.
    pub fn step(&mut self, inputs: Vec<Input>) {
        self.frame(self.session.clock().ticks_to_next_step(), inputs);
    }

    /// Records a side channel for the next frame.
    fn note(&mut self, aside: Aside) {
        if self.last_hash.is_none() {
            self.stream.iter_mut().for_each(|stream| stream.aside(&aside));
            self.frames.asides.push((self.frames.count(), aside));
        }
    }

    fn refit(&mut self, to: Edition, aside: Aside) -> Result<(), String> {
        self.session.refit(self.editions.last(), &to)?;
        self.editions.later.push((self.session.frames(), to));
        self.note(aside);
        Ok(())
    }

    /// Lets an edit take effect, in a frame of no length. If the game's state cannot stand on the new
    /// content, nothing changes, and the error says why.
    pub fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        if !Arc::ptr_eq(&edit.from, self.compiled()) {
            return Err("the edit is of another state of the project".into());
        }
        self.refit(edit.to.clone(), Aside::Edit(edit.splices.clone())).map(|()| self.frame(0, Vec::new()))
    }

    /// Says that an asset has become ready, in a frame of no length. A replay holds it back until then.
    pub fn asset_ready(&mut self, path: Id) {
        self.note(Aside::AssetReady(path));
        self.frame(0, Vec::new());
    }

    /// Moves the party to any cell as the referee, in a frame of no length. The last turn says what came of it.
    pub fn teleport(&mut self, level: Id, at: Cell) {
        self.session.teleport(&level, at);
        self.note(Aside::Teleport(level, at));
        self.frame(0, Vec::new());
    }

    /// Runs and records the frame of another run that comes next, with its edit if `reel` has the
    /// edition for that. Returns whether there was one.
    pub(crate) fn repeat(&mut self, reel: Reel) -> bool {
        let frame = self.session.frames();
        let Some(ticks) = reel.frames.ticks.get(frame as usize) else { return false };
        for (aside, edition) in reel.asides_of(frame) {
            match (aside, edition) {
                // On changed content an edit may no longer fit, and the run then diverges.
                (_, Some(edition)) => _ = self.refit(edition.clone(), aside.clone()),
                (Aside::Edit(_), None) => {}
                (Aside::AssetReady(_), _) => self.note(aside.clone()),
                (Aside::Teleport(level, at), _) => {
                    self.session.teleport(level, *at);
                    self.note(aside.clone());
                }
            }
        }
        self.frame(*ticks, reel.inputs_of(frame).cloned().collect());
        true
    }

    /// This run as it was when it had come to an earlier session of its own.
    pub(crate) fn up_to(&self, session: Session) -> Self {
        let (mut run, frames) = (self.clone(), session.frames());
        run.frames.truncate(frames);
        run.editions.later.retain(|(frame, _)| *frame < frames);
        run.bookmarks.retain(|frame, _| *frame <= frames);
        run.last_hash = self.last_hash.filter(|_| run.frames.is_full());
        run.session = session;
        run
    }

    pub(crate) fn reel(&self) -> Reel<'_> {
        Reel { frames: &self.frames, editions: &self.editions }
    }

    /// The game as it stands.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The project that it is now played on.
    pub fn compiled(&self) -> &Arc<Compiled> {
        self.edition().played()
    }

    /// The same, with its start and its source.
    pub fn edition(&self) -> &Edition {
        self.editions.last()
    }

    /// All that has reached it.
    pub fn frames(&self) -> &Frames {
        &self.frames
    }

    /// The notes on it.
    pub fn bookmarks(&self) -> &Bookmarks {
        &self.bookmarks
    }

    /// Replaces the notes on it.
    pub fn set_bookmarks(&mut self, bookmarks: Bookmarks) {
        self.stream.iter().for_each(|stream| stream.bookmarks(&bookmarks));
        self.bookmarks = bookmarks;
    }

    /// Whether it has reached the most that a recording may hold.
    pub fn is_full(&self) -> bool {
        self.last_hash.is_some()
    }

    /// From now on writes itself as it goes, all earlier frames included, to a new file in
    /// [`crate::runs_folder`] of a project or a game. A kill loses a second at most, and a panic
    /// anywhere in the program also leaves a copy under `recordings/`. The oldest runs there are pruned.
    /// If it streams already, this does nothing.
    pub fn stream_under(&mut self, root: &Path) {
        if self.stream.is_none() {
            self.stream = Some(Stream::new(root, self.editions.first.clone(), &self.frames, &self.bookmarks));
        }
    }

    /// Why it cannot be written as it goes, once after that has failed.
    pub fn take_stream_fault(&mut self) -> Option<String> {
        self.stream.as_ref()?.take_fault()
    }

    /// Makes the file that it streams to whole, as dropping it does.
    pub fn end_stream(&mut self) {
        if let Some(mut stream) = self.stream.take() {
            // In a panic, the session may be in the middle of a frame.
            let last = (!std::thread::panicking()).then(|| self.closing_hash()).flatten();
            last.into_iter().for_each(|hash| stream.hash(hash));
            stream.end(self.frames.inputs.is_empty() && self.frames.asides.is_empty() && self.bookmarks.is_empty());
        }
    }

    /// The hash of the last frame, unless that has one.
    fn closing_hash(&self) -> Option<u64> {
        let is_missing = self.frames.hash_after(self.frames.count()).is_none();
        is_missing.then(|| self.last_hash.unwrap_or_else(|| self.session.hash()))
    }

    /// The recording so far. Its last frame has a hash too, so that even a short one is verified.
    pub fn recording(&self) -> Result<Recording, RecordingError> {
        let (header, mut frames) = (Header::of(&self.editions.first)?, self.frames.clone());
        frames.hashes.extend(self.closing_hash().map(|hash| (self.frames.count(), hash)));
        Ok(Recording { header, frames, bookmarks: self.bookmarks.clone(), cut_short: false })
    }

    /// Writes the recording so far to a file.
    pub fn write(&self, path: &Path) -> Result<(), RecordingError> {
        write_recording(&self.recording()?, path)
    }
}
