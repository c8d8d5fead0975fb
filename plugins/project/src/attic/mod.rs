//! What is kept of a project outside its folder: each editor's unsaved work, and what saves have replaced.
//!
//! Each is a [`Bundle`], a folder of plain files laid out as the project is. They are among the user's own data, so they
//! never show in git, and are kept even where the project's folder cannot be written.

mod bundle;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use barrow_engine::disk::{self, Change};
use barrow_engine::{hash, text};
pub use bundle::{Bundle, Kept};

use crate::{DocId, Document};

/// The most earlier versions that are kept of a project, and their most bytes. The latest stays, whatever its size.
pub const BUDGET: (usize, u64) = (200, 256_000_000);

/// One project's place among the user's data.
#[derive(Clone, Debug)]
pub struct Attic {
    folder: PathBuf,
}

/// A document's text, or `None` where there was no such document.
pub type Texts = Vec<(DocId, Option<std::sync::Arc<str>>)>;

impl Attic {
    /// That of the project at `root`, under the folder `data`.
    pub fn of(data: &Path, root: &Path) -> Self {
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let name = crate::safe_name(&root.file_name().unwrap_or_default().to_string_lossy());
        Self { folder: data.join(format!("{name}-{:016x}", hash::of_bytes(root.as_os_str().as_encoded_bytes()))) }
    }

    /// The latest first.
    fn bundles(&self) -> Vec<Bundle> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut bundles: Vec<Bundle> = entries.filter_map(|entry| Bundle::at(entry.path())).collect();
        bundles.sort_by_key(|bundle| std::cmp::Reverse(bundle.millis));
        bundles
    }

    /// How many editors have the project open.
    pub fn editors(&self) -> usize {
        self.bundles().iter().filter(|bundle| bundle.is_in_use()).count()
    }

    /// The unsaved work of editors that ended without being asked to, the latest first.
    pub fn left_behind(&self) -> Vec<Bundle> {
        self.bundles().into_iter().filter(|bundle| bundle.kept == Kept::Unsaved && !bundle.is_in_use()).collect()
    }

    /// The earlier versions, the latest first.
    pub fn versions(&self) -> Vec<Bundle> {
        self.bundles().into_iter().filter(|bundle| bundle.kept != Kept::Unsaved).collect()
    }

    /// The documents that undo what a bundle stands for. For a save, those undo all later saves too.
    pub fn going_back(&self, to: &Bundle) -> Vec<(DocId, Result<Option<Document>, String>)> {
        let is_undone = |later: &Bundle| to.kept == Kept::Replaced && later.kept == to.kept && later.millis > to.millis;
        let bundles: Vec<Bundle> = self.bundles().into_iter().filter(is_undone).chain([to.clone()]).collect();
        let entries =
            |bundle| Bundle::entries(bundle).into_iter().map(move |(doc, is_there)| (doc, (bundle, is_there)));
        let earliest: BTreeMap<DocId, (&Bundle, bool)> = bundles.iter().flat_map(entries).collect();
        let read = |(doc, (bundle, is_there)): (DocId, (&Bundle, bool))| {
            (doc.clone(), is_there.then(|| bundle.read(&doc)).transpose())
        };
        earliest.into_iter().map(read).collect()
    }

    /// A bundle that is later than all others, even if the clock has been set back.
    fn new_bundle(&self, kept: Kept, millis: u64) -> Bundle {
        let latest = self.bundles().first().map_or(0, |latest| latest.millis.saturating_add(1));
        Bundle::new(&self.folder, kept, millis.max(latest))
    }

    /// Keeps an earlier version, made so many milliseconds after 1970, and forgets those beyond the [`BUDGET`].
    pub fn keep(&self, kept: Kept, millis: u64, texts: &Texts) -> Result<(), disk::Error> {
        let changes: Vec<Change> = texts.iter().map(|(doc, text)| bundle::change(doc, text.as_deref())).collect();
        disk::commit(self.new_bundle(kept, millis).folder(), &changes)?;
        let mut bytes = 0;
        for (count, version) in self.versions().iter().enumerate() {
            bytes += version.bytes();
            if count >= BUDGET.0 || count > 0 && bytes > BUDGET.1 {
                version.remove()?;
            }
        }
        Ok(())
    }

    /// Turns unsaved work that was left behind into an earlier version, so that it is not offered again.
    pub fn put_aside(&self, left: &Bundle) -> Result<(), disk::Error> {
        if left.docs().is_empty() {
            return left.remove();
        }
        let aside = Bundle::new(&self.folder, Kept::Aside, left.changed_at());
        fs::rename(left.folder(), aside.folder()).map_err(disk::failed("rename", left.folder()))
    }

    /// Begins keeping one editor's unsaved work.
    pub fn draft(&self, millis: u64) -> Draft {
        let bundle = self.new_bundle(Kept::Unsaved, millis);
        Draft { _lock: bundle.take_into_use(), bundle, written: BTreeMap::new() }
    }
}

/// The unsaved work of an editor that is open. Unless it is [ended](Self::end), it is left behind.
pub struct Draft {
    bundle: Bundle,
    /// The system lets go of it however the editor ends.
    _lock: Option<File>,
    written: BTreeMap<DocId, Option<Document>>,
}

impl Draft {
    /// Makes it hold just these documents, and writes only those that it does not have yet.
    pub fn hold(&mut self, unsaved: BTreeMap<DocId, Option<Document>>) -> Result<(), String> {
        let stale =
            self.written.iter().filter(|(doc, was)| unsaved.get(doc).map(Option::is_some) != Some(was.is_some()));
        let stale = stale.map(|(doc, was)| Change { path: bundle::file_of(doc, was.is_some()), bytes: None });
        let mut changes: Vec<Change> = stale.collect();
        for (doc, document) in unsaved.iter().filter(|(doc, document)| self.written.get(doc) != Some(document)) {
            let text =
                document.as_ref().map(text::write).transpose().map_err(|error| format!("{}: {error}", doc.file()))?;
            changes.push(bundle::change(doc, text.as_deref()));
        }
        disk::commit(self.bundle.folder(), &changes).map_err(|error| error.to_string())?;
        self.written = unsaved;
        Ok(())
    }

    /// Forgets it, when the designer has saved or chosen not to.
    pub fn end(self) -> Result<(), disk::Error> {
        drop(self._lock);
        self.bundle.remove()
    }
}
