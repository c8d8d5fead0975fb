//! The project that an app has opened, and reading it again when its files change.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use barrow_engine::jobs::{Job, Progress, Waker};
use barrow_interop::game::{Loaded, Loader};
use barrow_project::safe_name;
use bevy::prelude::*;
use etcetera::BaseStrategy;

use crate::Watch;

/// The open project: its documents, its generated maps and its art. It changes when it is reloaded.
#[derive(Resource, Deref)]
pub struct BarrowProject {
    #[deref]
    loaded: Loaded,
    loader: Loader,
}

impl BarrowProject {
    /// Reads a project's folder, or the pack of an exported game. One with errors opens too: its
    /// levels can be spawned, but not played by Barrow's rules.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, String> {
        Self::read(Loader::new(path))
    }

    /// [`Self::open`], with a loader that may have done the work already.
    pub fn read(mut loader: Loader) -> Result<Self, String> {
        Ok(Self { loaded: loader.load(&Progress::default()).map_err(|error| error.to_string())?, loader })
    }

    /// The project's folder, or the one that the pack is in.
    pub fn root(&self) -> &Path {
        self.loader.root()
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.compiled.project.manifest.name
    }

    /// Where the player's files go: [`Self::root`], or the player's data folder for a pack in a read-only one.
    pub fn players_folder(&self) -> PathBuf {
        let is_read_only = self.loader.is_pack() && tempfile::tempfile_in(self.root()).is_err();
        let data = etcetera::choose_base_strategy().ok().filter(|_| is_read_only);
        data.map_or_else(
            || self.root().to_owned(),
            |base| base.data_dir().join("barrow/games").join(safe_name(self.name())),
        )
    }
}

/// The project's files have changed. An error names what could not be read, which stays as it was.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Reloaded(pub Result<(), String>);

/// The question counts the changes.
type Reading = Job<u64, (Loader, barrow_interop::Result<Loaded>)>;

#[derive(Default)]
pub(crate) struct Reloading {
    watch: Watch,
    changes: u64,
    job: Mutex<Option<Reading>>,
}

fn is_same(old: &Loaded, new: &Loaded) -> bool {
    Arc::ptr_eq(&old.compiled, &new.compiled) && old.art.is_same(&new.art) && old.models.is_same(&new.models)
}

/// Reads on another thread, so no frame waits for it.
pub(crate) fn reload(
    mut project: ResMut<BarrowProject>,
    mut reloading: Local<Reloading>,
    mut news: MessageWriter<Reloaded>,
) {
    let (Reloading { watch, changes, job }, waker): (_, Waker) = (&mut *reloading, Arc::new(|| {}));
    let job = job.get_mut().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| Job::new(waker.clone()));
    if project.is_added() {
        job.cancel();
        job.take();
    }
    if watch.follow(Some(project.root()).filter(|_| !project.loader.is_pack()), &waker) {
        let mut loader = project.loader.clone();
        *changes += 1;
        job.ask(*changes, move |progress| {
            let loaded = loader.load(progress);
            (loader, loaded)
        });
    }
    job.poll();
    match job.take().map(|(_, answer)| answer) {
        // Saves and recordings are written into the folder too, and change nothing.
        Some(Ok((_, Ok(loaded)))) if is_same(&project.loaded, &loaded) => {}
        Some(Ok((loader, Ok(loaded)))) => {
            news.write(Reloaded(loader.unreadable().map_or(Ok(()), Err)));
            *project = BarrowProject { loaded, loader };
        }
        Some(Ok((_, Err(barrow_interop::Error(why)))) | Err(why)) => _ = news.write(Reloaded(Err(why))),
        None => {}
    }
}
