//! Some documents of a project as they once were. An empty `NAME.gone` stands for a document that was not there.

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
/// Where the system ignores case, a mark with the name of `cave` would replace the text of `Cave`.
const GONE: &str = ".gone";

/// One folder of the attic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    folder: PathBuf,
    /// Why it is kept.
    pub kept: Kept,
    /// When it was begun, in milliseconds after 1970.
    pub millis: u64,
}

pub(super) fn file_of(doc: &DocId, is_there: bool) -> String {
    doc.file() + if is_there { "" } else { GONE }
}

pub(super) fn change(doc: &DocId, text: Option<&str>) -> Change {
    Change { path: file_of(doc, text.is_some()), bytes: Some(text.unwrap_or_default().into()) }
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

    /// The documents that it has, each with whether it was there.
    pub(super) fn entries(&self) -> Vec<(DocId, bool)> {
        let _whole = disk::hold(&self.folder);
        let folders = DocKind::MANY.chunk_by(|a, b| a.folder() == b.folder()).map(|kinds| kinds[0].folder());
        let listed = folders.flat_map(|folder| crate::folder::list(&self.folder, folder)).flatten();
        let manifest = Some(DocId::manifest().file()).filter(|file| self.folder.join(file).exists());
        let entry = |file: String| Some((DocId::of_file(file.trim_end_matches(GONE))?, !file.ends_with(GONE)));
        manifest.into_iter().chain(listed).filter_map(entry).collect()
    }

    /// The documents that it has.
    pub fn docs(&self) -> Vec<DocId> {
        self.entries().into_iter().map(|(doc, _)| doc).collect()
    }

    fn facts(&self) -> impl Iterator<Item = fs::Metadata> {
        self.entries().into_iter().flat_map(|(doc, is_there)| fs::metadata(self.folder.join(file_of(&doc, is_there))))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.facts().map(|file| file.len()).sum()
    }

    /// When it was last written, in milliseconds after 1970.
    pub fn changed_at(&self) -> u64 {
        let times = self.facts().filter_map(|file| file.modified().ok()?.duration_since(UNIX_EPOCH).ok());
        times.map(|time| time.as_millis() as u64).fold(self.millis, u64::max)
    }

    pub(super) fn read(&self, doc: &DocId) -> Result<Document, String> {
        let file = self.folder.join(doc.file());
        let text = disk::read_text(&file).map_err(|error| error.to_string())?;
        doc.kind.read(&text).value.map_err(|error| format!("{}: {error}", file.display()))
    }

    pub(super) fn remove(&self) -> Result<(), disk::Error> {
        match fs::remove_dir_all(&self.folder) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(disk::failed("remove", &self.folder)(error)),
            _ => Ok(()),
        }
    }
}
