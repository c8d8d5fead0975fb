//! Joining two versions of a document: one that changed both here and on disk, or one that git could not merge.

use std::process::Command;

use barrow_engine::{disk, text};
use barrow_tiles::{LayerKind, tree};

use super::{Folder, save};
use crate::{Difference, DocId, DocKind, Document, Level};

/// A document that changed both in memory and on disk.
#[derive(Clone, Debug)]
pub struct BothSides {
    /// From the version on disk to the one in memory.
    pub difference: Difference,
    /// The document with the changes of both, or why there is none.
    pub merged: Result<Document, String>,
}

/// Why the changes that two sides made to a level cannot be joined by their text, if they cannot.
fn misfit(base: &Level, sides: [&Level; 2]) -> Option<String> {
    let on_it = |level: &Level| (level.entities.clone(), level.areas.clone(), level.layers.clone());
    let map = base.terrain.rect();
    for [one, other] in [sides, [sides[1], sides[0]]] {
        // Growing to the right or down leaves every cell where it was.
        let has_moved = one.terrain.rect() != map && one.terrain.cut_out(map, '\0') != base.terrain;
        if has_moved && on_it(other) != on_it(base) && on_it(other) != on_it(one) {
            return Some("one side resized the level, and the other changed what is on it".into());
        }
    }
    // Tiles name their tileset by its place in their layer's list.
    let listed = |level: &Level, id: &str| match tree::find(&level.layers, id).map(|layer| &layer.kind) {
        Some(LayerKind::Tiles(layer)) => layer.tilesets.clone(),
        Some(LayerKind::Shapes(layer)) => layer.tilesets.clone(),
        _ => Vec::new(),
    };
    tree::walk(&sides[0].layers).find_map(|(_, layer)| {
        let [base, ours, theirs] = [base, sides[0], sides[1]].map(|level| listed(level, &layer.id));
        let differ = (0..).zip(ours.iter().zip(&theirs)).any(|(at, (a, b))| a != b && base.get(at).is_none());
        differ.then(|| format!("each side began to use another tileset on the layer {}", layer.label()))
    })
}

fn check_fit(doc: &DocId, texts: [&str; 3]) -> Result<(), String> {
    match (doc.kind == DocKind::Level).then(|| texts.map(|text| doc.kind.read(text).value.ok())) {
        Some([Some(Document::Level(base)), Some(Document::Level(ours)), Some(Document::Level(theirs))]) => {
            misfit(&base, [&ours, &theirs]).map_or(Ok(()), Err)
        }
        _ => Ok(()),
    }
}

fn merged(doc: &DocId, [base, ours, theirs]: [&str; 3]) -> Result<(String, Document), String> {
    let text = text::merge(base, ours, theirs).map_err(|error| error.message)?;
    let document = doc.kind.read(&text).value.map_err(|error| format!("the two do not fit together: {error}"))?;
    Ok((text, document))
}

impl Folder {
    /// Compares `ours`, an edit of a document of this folder, with what `fresh`, a later reading, has of it.
    pub fn both_sides(&self, fresh: &Self, doc: &DocId, ours: Option<&Document>) -> BothSides {
        let present = ours;
        let ours = ours.and_then(|ours| save::text_of(ours, self.files.get(doc)).ok());
        let (base, theirs) = (self.files.get(doc).and_then(|file| file.good.clone()), fresh.text(doc));
        let mut merged = match (&base, &ours, &theirs) {
            (Some(base), Some(ours), Some(theirs)) => {
                let texts = [&**base, ours, theirs];
                check_fit(doc, texts).and_then(|()| merged(doc, texts)).map(|(_, document)| document)
            }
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

    /// One of the three versions that git holds of a file in conflict.
    fn staged(&self, path: &str, stage: u8) -> Result<Option<String>, String> {
        // A repository's own settings can name a program for git to run whenever it reads the index.
        let words = ["-c", "core.fsmonitor=false", "cat-file", "blob", &format!(":{stage}:./{path}")];
        let git = Command::new("git").current_dir(&self.root).args(words).output();
        let git = git.map_err(|error| format!("git cannot be run: {error}"))?;
        Ok(String::from_utf8(git.stdout).ok().filter(|_| git.status.success()))
    }

    /// Replaces a file that has conflict markers with one that has the changes of both sides. It asks git for the
    /// version that they began from. On an error, the file stays as it is.
    pub fn merge_marked(&self, doc: &DocId) -> Result<(), String> {
        let path = self.path_of(doc);
        let merge = || {
            let marked = self.text(doc).unwrap_or_default();
            let [ours, theirs] = text::sides(&marked).ok_or("it has no conflict markers")?;
            let [base, staged_ours, staged_theirs] = [1, 2, 3].map(|stage| self.staged(&path, stage));
            let base = base?.ok_or("git has no version that both sides began from")?;
            // The sides between the markers have what git could merge of both, and so may be neither's level.
            if let (Some(ours), Some(theirs)) = (staged_ours?, staged_theirs?) {
                check_fit(doc, [&base, &ours, &theirs])?;
            }
            let (text, _) = merged(doc, [&base, &ours, &theirs])?;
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
