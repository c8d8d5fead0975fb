//! Saving a whole project in another folder, which works when its own is read-only, full or gone.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use barrow_engine::disk::{self, Change};
use walkdir::{DirEntry, WalkDir};

use super::{Folder, SaveError};
use crate::{DocId, Project};

/// The hidden files that are the designer's. Others are a repository's own, or a program's.
const HIDDEN: [&str; 4] = [".gitignore", ".gitattributes", ".github", ".gitlab-ci.yml"];

/// The copy can be written, even where the original cannot, replaces nothing, and is whole or not there.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = File::open(from)?;
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    let copied = io::copy(&mut source, &mut File::create_new(to)?);
    copied.map(drop).inspect_err(|_| _ = fs::remove_file(to))
}

impl Folder {
    /// Writes a project, with the art and all other files of this folder, into one that is new or empty. Returns that,
    /// and why any of those other files is not in it. Nothing here changes. A file that cannot be read, and whose
    /// document was edited, is kept as `NAME.theirs`.
    pub fn save_as(&self, project: &Project, root: &Path) -> Result<(Self, Vec<String>), SaveError> {
        let root = std::path::absolute(root).map_err(disk::failed("find", root))?;
        crate::templates::require_empty(&root)?;
        let unsaved = self.unsaved(project);
        let (files, _) = self.files_for(project, &unsaved)?;
        let mut new = Self { root, ..self.clone() };
        new.take(unsaved.iter().cloned().zip(files));

        let written = new.files.iter().filter(|(_, file)| file.text.is_some());
        let changes: Vec<Change> = written.map(|(doc, file)| new.change(doc, Some(file))).collect();
        let replaced = |doc: &DocId| self.files.get(doc).filter(|file| file.broken).map(|file| &file.path);
        let theirs: BTreeSet<&String> = unsaved.iter().filter_map(replaced).collect();
        let done = changes.iter().map(|change| change.path.clone()).chain(unsaved.iter().map(|doc| self.path_of(doc)));
        let done: BTreeSet<String> = done.collect();

        // They are listed first, since the new folder may lie within this one.
        let is_wanted = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') || HIDDEN.contains(&&*name)
        };
        let all: Vec<_> =
            WalkDir::new(&self.root).min_depth(1).follow_links(true).into_iter().filter_entry(is_wanted).collect();
        disk::commit(&new.root, &changes)?;
        let copy_one = |entry: walkdir::Result<DirEntry>| {
            let entry = entry.map_err(|error| error.to_string())?;
            let within = entry.path().strip_prefix(&self.root).unwrap_or(entry.path());
            let path = Vec::from_iter(within.iter().map(disk::listed)).join("/");
            let to = if theirs.contains(&path) { PathBuf::from(self.spare_name(&path)) } else { within.to_owned() };
            let to = new.root.join(to);
            if entry.file_type().is_file() && (theirs.contains(&path) || !done.contains(&path)) && !to.exists() {
                copy(entry.path(), &to).map_err(|error| format!("{path}: {error}"))?;
            }
            Ok(())
        };
        let left_out = all.into_iter().map(copy_one).filter_map(Result::err).collect();
        Ok((new, left_out))
    }
}
