//! What the editor needs from the program around it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::jobs::Waker;

/// What the system's file dialog is to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// One folder.
    Folder,
    /// Any number of PNG files.
    Images,
    /// One file of another program's.
    Import,
}

type OnPath<R> = Arc<dyn Fn(&Path) -> R + Send + Sync>;

/// The editor's surroundings.
#[derive(Clone)]
pub struct Host {
    /// Wakes the window when a job ends.
    pub waker: Waker,
    /// Shows a file dialog and waits for it. It is called on a thread of its own.
    pub pick: Arc<dyn Fn(Pick) -> Vec<PathBuf> + Send + Sync>,
    /// Where samples are unpacked, and new projects are offered to go.
    pub projects: PathBuf,
    /// Where unsaved work and earlier versions are kept.
    pub data: PathBuf,
    /// Moves a file to the system's trash, if it can.
    pub trash: OnPath<()>,
    /// Shows a folder in the system's file manager, or starts a program. It does not wait for either.
    pub launch: OnPath<io::Result<()>>,
    /// The manual. The program embeds it, so that this crate is not built again for a changed page.
    pub manual: crate::manual::Files,
    /// Differs between editors, so that they make different ids and seeds.
    pub seed: u64,
}

impl Host {
    /// A folder for a new project that is not there yet: one of this name, or of that with a number.
    pub(crate) fn free_folder(&self, name: &str) -> PathBuf {
        let names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        names.map(|name| self.projects.join(name)).find(|folder| folder.symlink_metadata().is_err()).unwrap_or_default()
    }

    /// Surroundings with no window, no file dialog, no trash and no manual, that keep everything in one folder.
    pub fn within(folder: &Path) -> Self {
        Self {
            waker: Arc::new(|| {}),
            pick: Arc::new(|_| Vec::new()),
            projects: folder.to_owned(),
            data: folder.join(".data"),
            trash: Arc::new(|_| {}),
            launch: Arc::new(|_| Err(io::ErrorKind::Unsupported.into())),
            manual: Default::default(),
            seed: 1,
        }
    }
}
