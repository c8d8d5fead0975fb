//! Joining two versions of a document: one that changed both here and on disk, or one that git could not merge.

use std::process::Command;

use barrow_engine::{disk, text};

use super::{Folder, save};
use crate::{Difference, DocId, Document};

/// A document that changed both in memory and on disk.
#[derive(Clone, Debug)]
pub struct BothSides {
    /// From the version on disk to the one in memory.
    pub difference: Difference,
    /// The document with the changes of both, or why there is none.
    pub merged: Result<Document, String>,
}

fn merged(doc: &DocId, base: &str, ours: &str, theirs: &str) -> Result<(String, Document), String> {
    let text = text::merge(base, ours, theirs).map_err(|error| error.message)?;
    let document = doc.kind.read(&text).value.map_err(|error| format!("the two do not fit together: {error}"))?;
    Ok((text, document))
}

impl Folder {
    /// Compares `ours`, an edit of a document of this folder, with what `fresh`, a later reading, has of it.
    pub fn both_sides(&self, fresh: &Self, doc: &DocId, ours: Option<&Document>) -> BothSides {
        let present = ours;
        let ours = ours.and_then(|ours| save::text_of(ours, self.files.get(doc)).ok());
        let (base, theirs) = (self.text(doc), fresh.text(doc));
        let mut merged = match (&base, &ours, &theirs) {
            (Some(base), Some(ours), Some(theirs)) => merged(doc, base, ours, theirs).map(|(_, document)| document),
            (None, ..) => Err("each side made a file of this name".to_owned()),
            _ => Err("one side deleted it".to_owned()),
        };
        if let (Ok(Document::Level(level)), Some(Document::Level(present))) = (&mut merged, present) {
            level.share_with(present);
        }
        let difference = Difference::of(theirs.as_deref().unwrap_or_default(), ours.as_deref().unwrap_or_default());
        BothSides { difference, merged }
    }

    /// The documents whose files have git's conflict markers.
    pub fn marked(&self) -> Vec<DocId> {
        let is_marked = |file: &super::File| file.findings.iter().any(|finding| finding.code == "merge_conflict");
        self.files.iter().filter(|(_, file)| is_marked(file)).map(|(doc, _)| doc.clone()).collect()
    }

    /// Replaces a file that has conflict markers with one that has the changes of both sides. It asks git for the
    /// version that they began from. On an error, the file stays as it is.
    pub fn merge_marked(&self, doc: &DocId) -> Result<(), String> {
        let path = self.path_of(doc);
        let merge = || {
            let marked = self.text(doc).unwrap_or_default();
            let [ours, theirs] = text::sides(&marked).ok_or("it has no conflict markers")?;
            // A repository's own settings can name a program for git to run whenever it reads the index.
            let words = ["-c", "core.fsmonitor=false", "cat-file", "blob", &format!(":1:./{path}")];
            let git = Command::new("git").current_dir(&self.root).args(words).output();
            let git = git.map_err(|error| format!("git cannot be run: {error}"))?;
            let base = String::from_utf8(git.stdout).ok().filter(|_| git.status.success());
            let (text, _) = merged(doc, &base.ok_or("git has no version that both sides began from")?, &ours, &theirs)?;
            let write = || {
                let _held = disk::hold(&self.root)?;
                let is_same = disk::read_text(&disk::under(&self.root, &path)?)? == *marked;
                is_same.then(|| disk::write_inside(&self.root, &path, text.as_bytes())).transpose()
            };
            write().map_err(|error| error.to_string())?.map(drop).ok_or("it has changed since it was read".to_owned())
        };
        merge().map_err(|why: String| format!("{path} was not merged: {why}"))
    }
}
