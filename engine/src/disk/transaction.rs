//! Saving several files as one.
//!
//! A save first writes every new file beside its place under a hidden name. Then it writes a list
//! of what is to happen, which is the moment at which the save counts, and then it moves the files
//! into place. Whoever finds such a list finishes it, so a folder is wholly old or wholly new.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{
    Error, failed, folded, inside, is_same_file, lock, make_folder_for, may_pass, patiently, read_text, replace, under,
};

const PENDING: &str = ".barrow-save";

/// One file of a save.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Its path from the root, with `/`.
    pub path: String,
    /// What it is to hold, or `None` to remove it.
    pub bytes: Option<Vec<u8>>,
}

/// A folder that no other Barrow reads or saves meanwhile.
pub struct Held<'a> {
    root: &'a Path,
    _lock: Option<File>,
}

/// Waits for any save under way in a folder, or finishes one whose program was killed.
pub fn hold(root: &Path) -> Result<Held<'_>, Error> {
    let held = Held { root, _lock: lock::wait_for(root).map_err(failed("use", root))? };
    held.finish().map(|()| held)
}

/// Saves several files as one.
pub fn commit(root: &Path, changes: &[Change]) -> Result<(), Error> {
    if changes.is_empty() {
        return Ok(());
    }
    fs::create_dir_all(root).map_err(failed("create the folder", root))?;
    let held = hold(root)?;
    held.prepare(changes)?;
    held.finish()
}

fn staged(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.new", path.file_name().unwrap_or_default().to_string_lossy()))
}

fn stage(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    make_folder_for(path)?;
    let write = || {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // A leftover may be a link to somewhere else, so it is never written through.
        let _ = fs::remove_file(staged(path));
        let mut file = File::create_new(staged(path))?;
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()
    };
    write().map_err(failed("write", path))
}

/// Makes the names in these files' folders outlast a power cut. Windows opens no folder as a file, and leaves
/// that to its file system's journal.
fn sync_folders<'a>(files: impl IntoIterator<Item = &'a PathBuf>) {
    for folder in BTreeSet::from_iter(files.into_iter().filter_map(|file| file.parent())) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}

fn unless_done(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn remove(path: &Path) -> Result<(), Error> {
    unless_done(patiently(may_pass, || fs::remove_file(path))).map_err(failed("remove", path))
}

impl Held<'_> {
    /// Does all of a save but moving the files into place. Once this succeeds the save counts, and
    /// [`Self::finish`] completes it; if it fails, nothing has changed.
    pub fn prepare(&self, changes: &[Change]) -> Result<(), Error> {
        let mut files = Vec::new();
        let mut stage_all = || {
            let mut list = String::new();
            for change in changes {
                let path = inside(self.root, &change.path)?;
                files.push(path.clone());
                change.bytes.as_ref().map_or(Ok(()), |bytes| stage(&path, bytes))?;
                list.extend([if change.bytes.is_some() { "+" } else { "-" }, &change.path, "\n"]);
            }
            // One file's move is whole by itself.
            let (last, is_alone) = match (changes, &files[..]) {
                ([Change { bytes: Some(_), .. }], [only]) => (only.clone(), true),
                _ => (self.root.join(PENDING), false),
            };
            if !is_alone {
                sync_folders(&files);
                files.push(last.clone());
                stage(&last, list.as_bytes())?;
            }
            replace(&staged(&last), &last).map_err(failed("write", &last))?;
            sync_folders([&last]);
            Ok(())
        };
        stage_all().inspect_err(|_| files.iter().for_each(|path| _ = fs::remove_file(staged(path))))
    }

    /// Completes a save that was prepared, by this program or by one that was killed.
    pub fn finish(&self) -> Result<(), Error> {
        let pending = under(self.root, PENDING)?;
        if !pending.exists() {
            return Ok(());
        }
        let list = read_text(&pending)?;
        let marked = |mark| -> Result<Vec<_>, Error> {
            list.lines().filter_map(|line| line.strip_prefix(mark)).map(|file| inside(self.root, file)).collect()
        };
        let (written, removed) = (marked('+')?, marked('-')?);
        // Where the system ignores case, `Cave` and its new name `cave` are one file. That must go before the move, or it
        // may keep its old spelling, and must stay after it.
        let key = |path: &PathBuf| folded(&path.to_string_lossy());
        let spelt: BTreeMap<_, _> = written.iter().map(|path| (key(path), path)).collect();
        let twin = |path: &PathBuf| spelt.get(&key(path));
        removed
            .iter()
            .filter(|old| twin(old).is_some_and(|new| staged(new).exists()))
            .try_for_each(|old| remove(old))?;
        for path in &written {
            unless_done(replace(&staged(path), path)).map_err(failed("write", path))?;
        }
        let is_gone = |old: &&PathBuf| twin(old).is_none_or(|new| !is_same_file(new, old));
        removed.iter().filter(is_gone).try_for_each(|old| remove(old))?;
        sync_folders(written.iter().chain(&removed));
        remove(&pending)
    }
}
