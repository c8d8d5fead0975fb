//! Saving the documents that changed, all as one, into the text that their files already have.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use barrow_engine::disk::{self, Change};
use barrow_engine::limits::{self, Tally};
use barrow_engine::text;

use super::{File, Folder};
use crate::{DocId, Document, Project};

/// Why a save failed. But for the last, nothing was saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The file cannot be read, so saving over it would lose what it holds.
    #[error("{0} has an error, so it is not overwritten: mend it in a text editor, or undo the changes to it")]
    Broken(String),
    /// Somebody else has changed the file since it was read.
    #[error("{0} has changed on disk since it was read")]
    Changed(String),
    /// The document holds something that no file can.
    #[error("{0} cannot be written: {1}")]
    Unwritable(String, String),
    /// The file system refused.
    #[error(transparent)]
    Disk(#[from] disk::Error),
    /// The save counts, but not all its files are in their places. Whichever program opens the project next moves them.
    #[error("{0}")]
    Unfinished(disk::Error),
}

impl Folder {
    /// Writes the documents that differ from their files, and removes those that are gone. Either
    /// all of that happens or none. Returns how many files changed.
    pub fn save(&mut self, project: &Project) -> Result<usize, SaveError> {
        self.save_with_trash(project, &|_| {})
    }

    /// As [`Self::save`]. The file of each deleted document is first offered to `trash`, which may move it away.
    pub fn save_with_trash(&mut self, project: &Project, trash: &dyn Fn(&Path)) -> Result<usize, SaveError> {
        self.save_all(project, Vec::new(), trash)
    }

    /// As [`Self::save`], with files that are no documents, such as new art, in the same save.
    pub fn save_with_files(&mut self, project: &Project, others: Vec<Change>) -> Result<usize, SaveError> {
        self.save_all(project, others, &|_| {})
    }

    fn save_all(&mut self, project: &Project, others: Vec<Change>, trash: &dyn Fn(&Path)) -> Result<usize, SaveError> {
        let unsaved = self.unsaved(project);
        if unsaved.is_empty() && others.is_empty() {
            return Ok(0);
        }
        if let Some(broken) = unsaved.iter().filter_map(|doc| self.files.get(doc)).find(|file| file.broken) {
            return Err(SaveError::Broken(broken.path.clone()));
        }
        let (files, deleted) = self.files_for(project, &unsaved)?;
        let mut changes: Vec<Change> =
            unsaved.iter().zip(&files).map(|(doc, file)| self.change(doc, file.as_ref())).collect();

        let root = self.root.clone();
        let held = disk::hold(&root)?;
        for (doc, Change { path, .. }) in unsaved.iter().zip(&changes) {
            // Where the system ignores case, a new name may find the file that it replaces.
            let replaced = || unsaved.iter().filter_map(|doc| self.files.get(doc));
            let twin = || replaced().find(|file| disk::folded(&file.path) == disk::folded(path));
            let full = disk::under(&root, path)?;
            if full.exists()
                && Some(&*disk::read_text(&full)?)
                    != self.files.get(doc).or_else(twin).and_then(|file| file.text.as_deref())
            {
                return Err(SaveError::Changed(path.clone()));
            }
        }
        changes.extend(others);
        held.prepare(&changes)?;
        deleted.iter().for_each(|path| trash(&root.join(path)));
        held.finish().map_err(SaveError::Unfinished)?;
        self.take(unsaved.into_iter().zip(files));
        Ok(changes.len())
    }

    pub(super) fn path_of(&self, doc: &DocId) -> String {
        self.files.get(doc).map_or_else(|| doc.file(), |file| file.path.clone())
    }

    pub(super) fn change(&self, doc: &DocId, file: Option<&File>) -> Change {
        Change { path: self.path_of(doc), bytes: file.and_then(|file| Some(file.text.as_ref()?.as_bytes().to_vec())) }
    }

    pub(super) fn take(&mut self, files: impl Iterator<Item = (DocId, Option<File>)>) {
        for (doc, file) in files {
            self.files.remove(&doc);
            self.files.extend(file.map(|file| (doc, file)));
        }
    }

    /// The file that each of some documents is to have, and the paths of those that are deleted and not renamed.
    pub(super) fn files_for(
        &self,
        project: &Project,
        docs: &[DocId],
    ) -> Result<(Vec<Option<File>>, Vec<String>), SaveError> {
        let removed: Vec<&File> =
            docs.iter().filter(|doc| project.get(doc).is_none()).filter_map(|doc| self.files.get(doc)).collect();
        let new = docs.iter().filter(|doc| !self.files.contains_key(doc));
        let renamed = renamed_from(&removed, &Vec::from_iter(new.filter_map(|doc| Some((doc, project.get(doc)?)))));
        let replaced: u64 = docs.iter().filter_map(|doc| self.files.get(doc)).map(|file| file.cells).sum();
        let (tally, mut deleted) = (Tally::default(), removed.clone());
        // The files that stay were read within the limit.
        let _ = tally.add(self.files.values().map(|file| file.cells).sum::<u64>() - replaced);
        let file_for = |doc: &DocId| {
            let Some(document) = project.get(doc) else { return Ok(None) };
            let old = self.files.get(doc).or_else(|| renamed.get(doc).copied());
            deleted
                .retain(|file| old.is_none_or(|old| old.path != file.path || old.document.as_ref() != Some(&document)));
            let unwritable = |why: String| SaveError::Unwritable(doc.file(), why);
            let text = text_of(&document, old).map_err(|error| unwritable(error.to_string()))?;
            if text.len() as u64 > limits::FILE_BYTES {
                return Err(unwritable("it would be past the limit of 512 MB for a file".into()));
            }
            // Reading it back keeps out a file that would not open again, and finds the new places of unknown fields.
            let file = File::of_text(doc, self.path_of(doc), text.into(), &tally);
            match file.findings.first().filter(|_| file.broken) {
                Some(fault) => Err(unwritable(fault.message.clone())),
                None => Ok(Some(File { document: Some(document), ..file })),
            }
        };
        let files = docs.iter().map(file_for).collect::<Result<_, _>>()?;
        Ok((files, deleted.iter().map(|file| file.path.clone()).collect()))
    }
}

/// A document's text, made of that of its old file where there is one.
pub(super) fn text_of(document: &Document, old: Option<&File>) -> Result<String, text::Error> {
    match old.and_then(|file| file.good.as_ref().zip(file.document.as_ref())) {
        Some((old_text, old)) => text::rewrite(old_text, old, document),
        None => text::write(document),
    }
}

/// The share of two texts that is lines which both have.
fn likeness(a: &BTreeSet<&str>, b: &BTreeSet<&str>) -> f64 {
    let bytes = |lines: &mut dyn Iterator<Item = &&str>| lines.map(|line| line.len()).sum::<usize>() as f64;
    bytes(&mut a.intersection(b)) / bytes(&mut a.union(b)).max(1.0)
}

/// For new documents, the removed files that they most likely are under other names, so that their comments go with
/// them: an equal one, or else the most alike. A rename changes the documents that name each other.
fn renamed_from<'a>(removed: &[&'a File], new: &[(&DocId, Document)]) -> BTreeMap<DocId, &'a File> {
    const MOST_PAIRS: usize = 2_500;
    let (mut found, mut left) = (BTreeMap::new(), removed.to_vec());
    for (doc, document) in new {
        let equal = left.iter().position(|file| file.document.as_ref() == Some(document));
        found.extend(equal.map(|equal| ((*doc).clone(), left.remove(equal))));
    }
    let new = Vec::from_iter(new.iter().filter(|(doc, _)| !found.contains_key(doc)));
    if !(1..=MOST_PAIRS).contains(&(left.len() * new.len())) {
        return found;
    }
    let text = |document: Option<&Document>| document.and_then(|it| text::write(it).ok()).unwrap_or_default();
    let old_texts = Vec::from_iter(left.iter().map(|file| text(file.document.as_ref())));
    let old_lines = Vec::from_iter(old_texts.iter().map(|text| text.lines().collect()));
    let mut pairs = Vec::new();
    for (doc, document) in new {
        let text = text(Some(document));
        let (lines, is_akin) = (text.lines().collect(), |it: &Document| it.kind() == doc.kind);
        let akin = left.iter().zip(&old_lines).filter(|(file, _)| file.document.as_ref().is_some_and(is_akin));
        pairs.extend(akin.map(|(file, old)| (likeness(old, &lines), *doc, *file)));
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, doc, file) in pairs {
        if !found.contains_key(doc) && found.values().all(|taken| taken.path != file.path) {
            found.insert(doc.clone(), file);
        }
    }
    found
}
