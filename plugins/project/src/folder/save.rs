//! Saving the documents that changed, all as one, into the text that their files already have.

use barrow_engine::disk::{self, Change};
use barrow_engine::text;

use super::{File, Folder};
use crate::{DocId, Document, Project};

/// Why nothing was saved.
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
    Unwritable(String, text::Error),
    /// The file system refused.
    #[error(transparent)]
    Disk(#[from] disk::Error),
}

impl Folder {
    /// Writes the documents that differ from their files, and removes those that are gone. Either
    /// all of that happens or none. Returns how many files changed.
    pub fn save(&mut self, project: &Project) -> Result<usize, SaveError> {
        let unsaved = self.unsaved(project);
        let removed: Vec<&File> =
            unsaved.iter().filter(|doc| project.get(doc).is_none()).filter_map(|doc| self.files.get(doc)).collect();
        let mut written = Vec::new();
        for doc in &unsaved {
            let known = self.files.get(doc);
            let path = known.map_or_else(|| doc.file(), |file| file.path.clone());
            if known.is_some_and(|file| file.broken) {
                return Err(SaveError::Broken(path));
            }
            // Where the system ignores case, a new name may find the file that it replaces.
            let twin = || removed.iter().copied().find(|file| file.path.to_lowercase() == path.to_lowercase());
            let full = disk::under(&self.root, &path)?;
            if full.exists()
                && Some(&*disk::read_text(&full)?) != known.or_else(twin).and_then(|file| file.text.as_deref())
            {
                return Err(SaveError::Changed(path));
            }
            let text = project
                .get(doc)
                .map(|document| self.text_of(doc, &document, known.or_else(|| renamed_from(&removed, &document))));
            written.push((doc, path, text.transpose()?));
        }
        let change = |(_, path, text): &(_, String, Option<String>)| Change {
            path: path.clone(),
            bytes: text.clone().map(String::into_bytes),
        };
        disk::commit(&self.root, &written.iter().map(change).collect::<Vec<_>>())?;

        for (doc, path, text) in written {
            let had_findings = self.files.remove(doc).is_some_and(|file| !file.findings.is_empty());
            let Some(text) = text else { continue };
            // Unknown fields have moved with the text, so their places are found again.
            let findings = if had_findings { File::of_text(doc, path.clone(), &text).findings } else { Vec::new() };
            self.files.insert(
                doc.clone(),
                File { path, text: Some(text.into()), document: project.get(doc), broken: false, findings },
            );
        }
        Ok(unsaved.len())
    }

    fn text_of(&self, doc: &DocId, document: &Document, old: Option<&File>) -> Result<String, SaveError> {
        let text = match old.and_then(|file| file.text.as_ref().zip(file.document.as_ref())) {
            Some((old_text, old)) => text::rewrite(old_text, old, document),
            None => text::write(document),
        };
        text.map_err(|error| SaveError::Unwritable(doc.file(), error))
    }
}

/// The removed file that a new document most likely is under another name, so that its comments
/// go with it: an equal one, or else the only one of its kind.
fn renamed_from<'a>(removed: &[&'a File], document: &Document) -> Option<&'a File> {
    let alike: Vec<&File> = removed
        .iter()
        .copied()
        .filter(|file| file.document.as_ref().is_some_and(|old| old.kind() == document.kind()))
        .collect();
    let equal = alike.iter().find(|file| file.document.as_ref() == Some(document));
    equal.or(alike.first().filter(|_| alike.len() == 1)).copied()
}
