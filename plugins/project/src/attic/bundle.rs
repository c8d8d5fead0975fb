//! Some documents of a project as they once were. An empty file stands for a document that was not there.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use barrow_engine::disk::{self, Change};

use crate::{DocId, DocKind, Document};

/// Why a bundle is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// An editor has not saved it.
    Unsaved,
    /// A save replaced it.
    Replaced,
    /// It was never saved, and the designer has gone on without it.
    Aside,
}

const ENDINGS: [(Kept, &str); 3] = [(Kept::Unsaved, "unsaved"), (Kept::Replaced, "replaced"), (Kept::Aside, "aside")];
const LOCK: &str = "in-use";

/// One folder of the attic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    folder: PathBuf,
    /// Why it is kept.
    pub kept: Kept,
    /// When it was begun, in milliseconds after 1970.
    pub millis: u64,
}

pub(super) fn change(doc: &DocId, text: Option<&str>) -> Change {
    Change { path: doc.file(), bytes: Some(text.unwrap_or_default().into()) }
}

impl Bundle {
    pub(super) fn new(attic: &Path, kept: Kept, millis: u64) -> Self {
        let ending = ENDINGS.iter().find(|(of, _)| *of == kept).map_or("", |(_, ending)| ending);
        Self { folder: attic.join(format!("{millis}-{}-{ending}", std::process::id())), kept, millis }
    }

    pub(super) fn at(folder: PathBuf) -> Option<Self> {
        let (millis, rest) = folder.file_name()?.to_str()?.split_once('-')?;
        let (kept, _) = ENDINGS.into_iter().find(|(_, ending)| rest.ends_with(ending))?;
        Some(Self { millis: millis.parse().ok()?, kept, folder })
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn take_into_use(&self) -> Option<File> {
        let lock = fs::create_dir_all(&self.folder).and_then(|()| File::create(self.folder.join(LOCK))).ok()?;
        lock.lock().ok().map(|()| lock)
    }

    pub(super) fn is_in_use(&self) -> bool {
        let lock = || File::open(self.folder.join(LOCK)).map(|lock| lock.try_lock_shared());
        self.kept == Kept::Unsaved && matches!(lock(), Ok(Err(TryLockError::WouldBlock)))
    }

    /// The documents that it has.
    pub fn docs(&self) -> Vec<DocId> {
        let _whole = disk::hold(&self.folder);
        let listed = DocKind::MANY.iter().flat_map(|kind| crate::folder::list(&self.folder, kind.folder()));
        let manifest = Some(DocId::manifest()).filter(|doc| self.folder.join(doc.file()).exists());
        manifest.into_iter().chain(listed.flatten().filter_map(|file| DocId::of_file(&file))).collect()
    }

    fn facts(&self) -> impl Iterator<Item = fs::Metadata> {
        self.docs().into_iter().flat_map(|doc| fs::metadata(self.folder.join(doc.file())))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.facts().map(|file| file.len()).sum()
    }

    /// When it was last written, in milliseconds after 1970.
    pub fn changed_at(&self) -> u64 {
        let times = self.facts().filter_map(|file| file.modified().ok()?.duration_since(UNIX_EPOCH).ok());
        times.map(|time| time.as_millis() as u64).fold(self.millis, u64::max)
    }

    pub(super) fn read(&self, doc: &DocId) -> Result<Option<Document>, String> {
        let file = self.folder.join(doc.file());
        let text = disk::read_text(&file).map_err(|error| error.to_string())?;
        let read = || doc.kind.read(&text).value.map_err(|error| format!("{}: {error}", file.display()));
        (!text.is_empty()).then(read).transpose()
    }

    pub(super) fn remove(&self) -> Result<(), disk::Error> {
        match fs::remove_dir_all(&self.folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(disk::failed("remove", &self.folder)(error)),
            _ => Ok(()),
        }
    }
}
