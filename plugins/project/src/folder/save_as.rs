//! Saving a whole project in another folder, which works when its own is read-only, full or gone.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use barrow_engine::disk::{self, Change};
use walkdir::{DirEntry, WalkDir};

use super::{Folder, SaveError};
use crate::{DocId, Project};

/// The hidden files that are the designer's. Others are a repository's own, or a program's.
const HIDDEN: [&str; 4] = [".gitignore", ".gitattributes", ".github", ".gitlab-ci.yml"];

fn is_the_designers(name: &OsStr) -> bool {
    !name.as_encoded_bytes().starts_with(b".") || HIDDEN.iter().any(|hidden| name == *hidden)
}

/// The copy can be written, even where the original cannot, replaces nothing, and is whole or not there.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let mut source = File::open(from)?;
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    let copied = io::copy(&mut source, &mut File::create_new(to)?);
    copied.map(drop).inspect_err(|_| _ = fs::remove_file(to))
}

/// Another link to where one leads.
fn relink(from: &Path, to: &Path) -> io::Result<()> {
    let target = fs::canonicalize(from)?;
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    #[cfg(unix)]
    let link = std::os::unix::fs::symlink;
    #[cfg(windows)]
    let link = if target.is_dir() { std::os::windows::fs::symlink_dir } else { std::os::windows::fs::symlink_file };
    link(target, to)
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

        // A link that leads out stays a link: a copy would put files that are not the project's into what gets shared.
        let (real_root, mut links) = (self.root.canonicalize().unwrap_or_default(), Vec::new());
        let is_wanted = |entry: &DirEntry| {
            let is_shown = is_the_designers(entry.file_name());
            let is_own = |real: PathBuf| real.strip_prefix(&real_root).is_ok_and(|it| it.iter().all(is_the_designers));
            let leads_out = is_shown && entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(is_own);
            links.extend(leads_out.then(|| Ok(entry.clone())));
            is_shown && !leads_out
        };
        // They are listed first, since the new folder may lie within this one.
        let all: Vec<_> =
            WalkDir::new(&self.root).min_depth(1).follow_links(true).into_iter().filter_entry(is_wanted).collect();
        disk::commit(&new.root, &changes)?;
        let take = |entry: walkdir::Result<DirEntry>, is_link: bool| {
            let entry = entry.map_err(|error| error.to_string())?;
            let within = entry.path().strip_prefix(&self.root).unwrap_or(entry.path());
            let path = Vec::from_iter(within.iter().map(disk::listed)).join("/");
            let to = if theirs.contains(&path) { PathBuf::from(self.spare_name(&path)) } else { within.to_owned() };
            let (to, is_needed) = (new.root.join(to), theirs.contains(&path) || !done.contains(&path));
            let taken = match (is_link, to.exists()) {
                _ if !is_needed => Ok(()),
                (true, true) => Err(io::Error::other("it is a link, of which only the documents are taken")),
                (true, false) => relink(entry.path(), &to),
                (false, false) if entry.file_type().is_file() => copy(entry.path(), &to),
                (false, _) => Ok(()),
            };
            taken.map_err(|error| format!("{path}: {error}"))
        };
        let taken = all.into_iter().map(|entry| take(entry, false)).chain(links.into_iter().map(|it| take(it, true)));
        let left_out = taken.filter_map(Result::err).collect();
        Ok((new, left_out))
    }
}
