//! Slow work on a run that must not be cancelled by the next: saving it, and keeping it as a test.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use barrow_engine::jobs::Job;
use barrow_project::{Compiled, Scenario};
use barrow_session::{RecordingError, keep_as_test, keep_run, read_recording, save_recording, write_recording};

use super::{News, Play, Source};
use crate::Host;

type Chore = Box<dyn FnOnce() -> Result<News, RecordingError> + Send>;

/// They are done one at a time, in the order in which they were asked for.
pub(super) struct Chores {
    job: Job<(), Result<News, RecordingError>>,
    waiting: VecDeque<Chore>,
}

impl Chores {
    pub fn new(host: &Host) -> Self {
        Self { job: Job::new(host.waker.clone()), waiting: VecDeque::new() }
    }

    pub fn is_busy(&self) -> bool {
        self.job.progress().is_some()
    }

    fn add(&mut self, chore: impl FnOnce() -> Result<News, RecordingError> + Send + 'static) {
        self.waiting.push_back(Box::new(chore));
        self.start();
    }

    fn start(&mut self) {
        if let Some(chore) = (!self.is_busy()).then(|| self.waiting.pop_front()).flatten() {
            self.job.ask((), move |_| chore());
        }
    }

    pub fn poll(&mut self) -> Option<News> {
        self.job.poll();
        let (_, done) = self.job.take()?;
        self.start();
        Some(done.and_then(|done| done.map_err(|error| error.to_string())).unwrap_or_else(News::Failed))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Play {
    pub(crate) fn save_recording(&mut self) {
        let (Some(run), root) = (self.run().cloned(), self.root.clone()) else { return };
        self.chores.add(move || {
            let file = file_name(&save_recording(&run, &root)?);
            Ok(News::Written(Some(format!("Saved the recording as recordings/{file}."))))
        });
    }

    /// Saves the whole run under `tests/`, where every hash of it is a check.
    pub(crate) fn keep_recording(&mut self) {
        let (Some(run), tests) = (self.run().cloned(), self.root.join("tests")) else { return };
        self.chores.add(move || {
            let names = (1..u32::MAX).map(|number| tests.join(format!("exact_{number}.rec")));
            let path = names.into_iter().find(|path| !path.exists()).unwrap_or_default();
            run.write(&path)?;
            Ok(News::Written(Some(format!("Kept the exact recording as tests/{}.", file_name(&path)))))
        });
    }

    /// Makes a scenario of the whole run, with what comes of its steps on the project as it is now.
    pub(crate) fn keep_run(&mut self, now: impl FnOnce() -> Arc<Compiled> + Send + 'static) {
        let Some(run) = self.run().cloned() else { return };
        self.chores.add(move || {
            let (scenario, is_faithful) = keep_run(&run, &now()).map_err(|it| RecordingError::unplayable(&it))?;
            Ok(News::Kept("run".into(), scenario, is_faithful))
        });
    }

    /// The same of any steps.
    pub(crate) fn keep_steps(
        &mut self,
        stem: String,
        steps: Scenario,
        now: impl FnOnce() -> Arc<Compiled> + Send + 'static,
    ) {
        self.chores.add(move || {
            let (scenario, _) = keep_as_test(&now(), &steps).map_err(|it| RecordingError::unplayable(&it))?;
            Ok(News::Kept(stem, scenario, true))
        });
    }

    /// Sets or removes the note at a frame. A recording that is whole gets it in its file too.
    pub(crate) fn set_bookmark(&mut self, frame: u32, note: Option<String>) {
        let Some(take) = self.takes.last_mut() else { return };
        let mut bookmarks = take.timeline.run().bookmarks().clone();
        bookmarks.remove(&frame);
        bookmarks.extend(note.map(|note| (frame, note)));
        take.timeline.with_run(|run| run.set_bookmarks(bookmarks.clone()));
        if let (Source::Recording(path, _), false) = (take.source.clone(), take.cut_short) {
            self.chores.add(move || {
                let mut recording = read_recording(&path)?;
                recording.bookmarks = bookmarks;
                write_recording(&recording, &path).map(|()| News::Written(None))
            });
        }
    }
}
