//! Notices changes in the open project's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use barrow_engine::jobs::Waker;
use notify_debouncer_full::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{Config, DebounceEventResult, DebouncedEvent, Debouncer, NoCache, new_debouncer_opt};

/// Long enough that a checkout of many files is one reload.
const QUIET: Duration = Duration::from_millis(200);

/// Follows one folder at a time.
#[derive(Default)]
pub struct Watch {
    root: Option<PathBuf>,
    /// The usual cache on Windows and macOS would walk the whole folder, and all of git's.
    watcher: Option<Debouncer<RecommendedWatcher, NoCache>>,
    changed: Arc<AtomicBool>,
}

/// Reading a file is no change, and hidden files, such as git's, are no part of the project.
fn matters(event: &DebouncedEvent, root: &Path) -> bool {
    let is_hidden = |path: &PathBuf| {
        path.strip_prefix(root).is_ok_and(|within| within.iter().any(|part| part.as_encoded_bytes().starts_with(b".")))
    };
    event.need_rescan() || (!event.kind.is_access() && !event.paths.iter().all(is_hidden))
}

impl Watch {
    /// Watches this folder from now on, and returns whether anything in it has changed since the last call.
    pub fn follow(&mut self, root: Option<&Path>, waker: &Waker) -> bool {
        if self.root.as_deref() != root {
            (self.root, self.watcher) =
                (root.map(Path::to_owned), root.and_then(|root| self.start(root, waker.clone())));
        }
        self.changed.swap(false, Ordering::Relaxed)
    }

    fn start(&self, root: &Path, waker: Waker) -> Option<Debouncer<RecommendedWatcher, NoCache>> {
        // macOS reports real paths, such as /private/tmp for /tmp.
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let (changed, within) = (self.changed.clone(), root.clone());
        let on_events = move |events: DebounceEventResult| {
            if events.as_ref().map_or(true, |events| events.iter().any(|event| matters(event, &within))) {
                changed.store(true, Ordering::Relaxed);
                waker();
            }
        };
        let config = Config::default().with_timeout(QUIET);
        // The whole folder is watched, not its files, so a file that is replaced is still followed.
        let watcher = new_debouncer_opt::<_, RecommendedWatcher, _>(config, on_events, NoCache)
            .and_then(|mut watcher| watcher.watch(&root, RecursiveMode::Recursive).map(|()| watcher));
        watcher
            .inspect_err(|error| {
                bevy::log::error!("changes on disk are noticed only when the window gets the focus: {error}")
            })
            .ok()
    }
}
