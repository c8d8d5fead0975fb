//! Writing a run to disk as it goes, so that neither a kill nor a panic loses it, and pruning old ones.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU16, AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, TryLockError, Weak};
use std::time::Duration;

use barrow_engine::disk;
use barrow_engine::recording::{Bookmarks, Writer};

use crate::record::new_file;
use crate::{Aside, Edition, Frames, Header, Input, RecordingError};

/// No more runs than this are kept without having been saved.
pub const KEPT_RUNS: usize = 20;
/// Nor more bytes of them than this, besides the newest.
pub const KEPT_BYTES: u64 = 100_000_000;
const WRITE_EVERY: Duration = Duration::from_millis(400);

/// Where a project or a game keeps the runs that nobody has saved. It is hidden, and ignored by git.
pub fn runs_folder(root: &Path) -> PathBuf {
    root.join(".barrow").join("runs")
}

fn runs_with_sizes(root: &Path) -> Vec<(PathBuf, u64)> {
    let entries = fs::read_dir(runs_folder(root)).into_iter().flatten().flatten();
    let runs = entries.filter(|entry| entry.path().extension().is_some_and(|ending| ending == "rec"));
    let dated = |entry: fs::DirEntry| {
        let about = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((about.modified().ok(), entry.path(), about.len()))
    };
    let mut runs: Vec<_> = runs.filter_map(dated).collect();
    runs.sort();
    runs.into_iter().rev().map(|(_, path, bytes)| (path, bytes)).collect()
}

/// The files in [`runs_folder`], the newest first.
pub fn recent_runs(root: &Path) -> Vec<PathBuf> {
    runs_with_sizes(root).into_iter().map(|(path, _)| path).collect()
}

fn prune(root: &Path, newest: &Path) {
    let mut total = 0;
    for (index, (path, bytes)) in runs_with_sizes(root).into_iter().filter(|(path, _)| path != newest).enumerate() {
        total = bytes.saturating_add(total);
        if index + 1 >= KEPT_RUNS || total > KEPT_BYTES {
            // One that cannot be removed now is tried again with the next run.
            let _ = fs::remove_file(path);
        }
    }
}

/// What has not been written yet.
#[derive(Default)]
struct Waiting {
    frames: Frames,
    /// Those of the frame that comes next.
    asides: Vec<Aside>,
    bookmarks: Option<Bookmarks>,
    fault: Option<String>,
    /// How many of the [`Quiet`] frames are among these, or have been written.
    quiet: usize,
}

impl Waiting {
    fn push(&mut self, ticks: u16, inputs: &[Input]) {
        let frame = self.frames.count();
        if !self.asides.is_empty() {
            self.frames.asides.extend(self.asides.drain(..).map(|aside| (frame, aside)));
        }
        self.frames.push(ticks, inputs.iter().cloned());
    }
}

const QUIET_FRAMES: usize = 64;

/// The lengths of the last frames that had no input. Most have none, and a lock would cost more than the rest of recording them.
struct Quiet {
    ring: [AtomicU16; QUIET_FRAMES],
    /// Of all so far. Only the run's thread adds to it.
    count: AtomicUsize,
}

enum Output {
    Unopened(Box<Edition>),
    Open(PathBuf, File, Writer),
    Closed,
}

struct Shared {
    root: PathBuf,
    waiting: Mutex<Waiting>,
    quiet: Quiet,
    output: Mutex<Output>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The thread that panics may hold the lock itself, so this gives up after a while.
fn lock_in_panic<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    (0..200).find_map(|_| match mutex.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => {
            std::thread::sleep(Duration::from_millis(10));
            None
        }
    })
}

impl Shared {
    /// Adds the quiet frames to those that wait, as whoever takes the lock must do first.
    fn caught_up<'a>(&self, mut waiting: MutexGuard<'a, Waiting>) -> MutexGuard<'a, Waiting> {
        let count = self.quiet.count.load(Ordering::Acquire);
        for number in std::mem::replace(&mut waiting.quiet, count)..count {
            waiting.push(self.quiet.ring[number % QUIET_FRAMES].load(Ordering::Relaxed), &[]);
        }
        waiting
    }

    fn open(&self, first: &Edition) -> Result<Output, RecordingError> {
        /// Two runs that begin in one second must not choose one name.
        static NAMING: Mutex<()> = Mutex::new(());
        let (folder, header) = (runs_folder(&self.root), Header::of(first)?);
        let ignore = disk::unless_linked_out(&self.root, folder.join(".gitignore"))?;
        if !ignore.exists() {
            disk::write(&ignore, b"*\n")?;
        }
        let (path, file) = {
            let (_naming, path) = (lock(&NAMING), new_file(&folder, ".rec"));
            let file = File::create_new(&path).map_err(disk::failed("write", &path))?;
            (path, file)
        };
        prune(&self.root, &path);
        let writer = Writer::new(&header).map_err(RecordingError::of_file(&path))?;
        Ok(Output::Open(path, file, writer))
    }

    /// Writes what is waiting. After a failure, nothing more is written.
    fn write(&self, output: &mut Output, waiting: MutexGuard<Waiting>, is_last: bool) {
        let mut waiting = self.caught_up(waiting);
        let (frames, bookmarks) = (std::mem::take(&mut waiting.frames), waiting.bookmarks.take());
        drop(waiting);
        let mut write = || {
            if let Output::Unopened(first) = &*output {
                *output = self.open(first)?;
            }
            let Output::Open(path, file, writer) = &mut *output else { return Ok(()) };
            let made = writer.frames(&frames).and_then(|()| bookmarks.iter().try_for_each(|it| writer.bookmarks(it)));
            made.map_err(RecordingError::of_file(path))?;
            if is_last {
                writer.end();
            }
            Ok::<_, RecordingError>(file.write_all(&writer.take()).map_err(disk::failed("write", path))?)
        };
        if let Err(error) = write() {
            (*output, lock(&self.waiting).fault) = (Output::Closed, Some(error.to_string()));
        }
    }

    /// Writes all there is, and copies it to where it is not pruned. The program may yet go on.
    fn rescue(&self) -> Option<PathBuf> {
        let mut output = lock_in_panic(&self.output)?;
        self.write(&mut output, lock_in_panic(&self.waiting)?, false);
        let Output::Open(path, _, writer) = &mut *output else { return None };
        writer.end();
        let (ending, copy) = (writer.take(), new_file(&self.root.join("recordings"), "_crash.rec"));
        let copy = disk::unless_linked_out(&self.root, copy).ok()?;
        disk::write(&copy, &[disk::read(path).ok()?, ending].concat()).ok().map(|()| copy)
    }
}

static STREAMS: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

/// A hook and not a destructor, because a panic need not unwind as far as the run.
fn rescue_on_panic(stream: &Arc<Shared>) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let before = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            before(panic);
            // Each is copied once, however many panics follow from the first.
            let streams = lock_in_panic(&STREAMS).map(|mut streams| std::mem::take(&mut *streams));
            for copy in streams.iter().flatten().filter_map(|stream| stream.upgrade()?.rescue()) {
                let _ = writeln!(std::io::stderr(), "The recording of the run is saved as {}", copy.display());
            }
        }));
    });
    let mut streams = lock(&STREAMS);
    streams.retain(|stream| stream.strong_count() > 0);
    streams.push(Arc::downgrade(stream));
}

/// The line from a run to the thread that writes it.
pub(crate) struct Stream {
    shared: Arc<Shared>,
    /// How many more quiet frames surely fit in the ring.
    room: usize,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

impl Stream {
    pub fn new(root: &Path, first: Edition, frames: &Frames, bookmarks: &Bookmarks) -> Self {
        let bookmarks = Some(bookmarks.clone()).filter(|bookmarks| !bookmarks.is_empty());
        let waiting = Mutex::new(Waiting { frames: frames.clone(), bookmarks, ..Waiting::default() });
        let output = Mutex::new(Output::Unopened(Box::new(first)));
        let quiet = Quiet { ring: [const { AtomicU16::new(0) }; _], count: AtomicUsize::new(0) };
        let (shared, (alive, ended)) = (Arc::new(Shared { root: root.to_owned(), waiting, quiet, output }), channel());
        let of_thread = shared.clone();
        let spawned = std::thread::Builder::new().name("recording".into()).stack_size(16 << 20).spawn(move || {
            loop {
                of_thread.write(&mut lock(&of_thread.output), lock(&of_thread.waiting), false);
                if ended.recv_timeout(WRITE_EVERY) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        spawned.err().into_iter().for_each(|error| lock(&shared.waiting).fault = Some(error.to_string()));
        rescue_on_panic(&shared);
        Self { shared, room: QUIET_FRAMES, _alive: alive }
    }

    fn waiting(&mut self) -> MutexGuard<'_, Waiting> {
        self.room = QUIET_FRAMES;
        self.shared.caught_up(lock(&self.shared.waiting))
    }

    #[inline]
    pub fn frame(&mut self, ticks: u16, inputs: &[Input]) {
        if !inputs.is_empty() || self.room == 0 {
            return self.waiting().push(ticks, inputs);
        }
        let (Quiet { ring, count }, room) = (&self.shared.quiet, self.room - 1);
        let number = count.load(Ordering::Relaxed);
        ring[number % QUIET_FRAMES].store(ticks, Ordering::Relaxed);
        count.store(number + 1, Ordering::Release);
        self.room = room;
    }

    pub fn aside(&mut self, aside: &Aside) {
        self.waiting().asides.push(aside.clone());
    }

    /// Takes the hash after the last frame.
    pub fn hash(&mut self, hash: u64) {
        let frames = &mut self.waiting().frames;
        frames.hashes.push((frames.count(), hash));
    }

    pub fn bookmarks(&self, bookmarks: &Bookmarks) {
        lock(&self.shared.waiting).bookmarks = Some(bookmarks.clone());
    }

    pub fn take_fault(&self) -> Option<String> {
        lock(&self.shared.waiting).fault.take()
    }

    /// Makes the file whole. One in which nothing happened is removed, or it would push out one that matters.
    pub fn end(self, is_empty: bool) {
        let mut output = lock(&self.shared.output);
        if !is_empty {
            self.shared.write(&mut output, lock(&self.shared.waiting), true);
        }
        if let (Output::Open(path, file, _), true) = (std::mem::replace(&mut *output, Output::Closed), is_empty) {
            drop(file);
            let _ = fs::remove_file(path);
        }
    }
}
