//! Reading a file within the limit, and saving several files as one.
//!
//! A save first writes every new file beside its place under a hidden name. Then it writes a list
//! of what is to happen, which is the moment at which the save counts, and then it moves the files
//! into place. Whoever finds such a list finishes it, so a folder is wholly old or wholly new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::limits;

const PENDING: &str = ".barrow-save";

/// A failure of the file system, with the file that it was about.
#[derive(Debug, thiserror::Error)]
#[error("cannot {doing} {}: {source}", path.display())]
pub struct Error {
    /// What was tried.
    pub doing: &'static str,
    /// The file or folder.
    pub path: PathBuf,
    /// The system's reason.
    pub source: io::Error,
}

/// Makes the closure that gives an I/O error its file.
pub fn failed(doing: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error { doing, path: path.to_owned(), source }
}

fn within_limit(path: &Path) -> io::Result<&Path> {
    if fs::metadata(path)?.len() > limits::FILE_BYTES {
        return Err(io::Error::other("it is past the limit of 512 MB for a file"));
    }
    Ok(path)
}

/// The bytes of a file.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    within_limit(path).and_then(fs::read).map_err(failed("read", path))
}

/// The text of a file, which must be UTF-8.
pub fn read_text(path: &Path) -> Result<String, Error> {
    within_limit(path).and_then(fs::read_to_string).map_err(failed("read", path))
}

fn make_folder_for(path: &Path) -> Result<(), Error> {
    path.parent().map_or(Ok(()), |folder| fs::create_dir_all(folder).map_err(failed("create the folder", folder)))
}

/// Replaces one file, wholly or not at all, and makes its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    make_folder_for(path)?;
    let write = |mut file: AtomicWriteFile| file.write_all(bytes).and_then(|()| file.commit());
    AtomicWriteFile::open(path).and_then(write).map_err(failed("write", path))
}

/// The place of a relative path under `root`, unless it would lead outside.
pub fn under(root: &Path, relative: &str) -> Result<PathBuf, Error> {
    let stays = Path::new(relative).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if !stays || relative.is_empty() || relative.contains(['\\', '\n']) {
        return Err(failed("use", Path::new(relative))(io::Error::other(
            "a path must stay inside the project, and use `/`",
        )));
    }
    Ok(root.join(relative))
}

fn staged(path: &Path) -> PathBuf {
    path.with_file_name(format!(".{}.new", path.file_name().unwrap_or_default().to_string_lossy()))
}

/// One file of a save.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Its path from the root, with `/`.
    pub path: String,
    /// What it is to hold, or `None` to remove it.
    pub bytes: Option<Vec<u8>>,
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

/// Does all of a save but moving the files into place. Once this succeeds the save counts, and
/// [`finish`] completes it; if it fails, nothing has changed.
pub fn prepare(root: &Path, changes: &[Change]) -> Result<(), Error> {
    finish(root)?;
    let mut list = String::new();
    let mut stage_all = || {
        for change in changes {
            let path = under(root, &change.path)?;
            change.bytes.as_ref().map_or(Ok(()), |bytes| stage(&path, bytes))?;
            list.extend([if change.bytes.is_some() { "+" } else { "-" }, &change.path, "\n"]);
        }
        write(&root.join(PENDING), list.as_bytes())
    };
    stage_all().inspect_err(|_| {
        for path in changes.iter().filter_map(|change| under(root, &change.path).ok()) {
            let _ = fs::remove_file(staged(&path));
        }
    })
}

/// Completes a save that was prepared, by this program or by one that was killed.
pub fn finish(root: &Path) -> Result<(), Error> {
    let pending = root.join(PENDING);
    if !pending.exists() {
        return Ok(());
    }
    let list = read_text(&pending)?;
    let marked = |mark| list.lines().filter_map(move |line| line.strip_prefix(mark));
    let unless_done = |result: io::Result<()>| {
        result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
    };
    for relative in marked('+') {
        let path = under(root, relative)?;
        unless_done(fs::rename(staged(&path), &path)).map_err(failed("write", &path))?;
    }
    for relative in marked('-') {
        let path = under(root, relative)?;
        // Where the system ignores case, `Cave` and its new name `cave` are one file, which must stay.
        let is_written = |written: &str| {
            written.to_lowercase() == relative.to_lowercase()
                && fs::canonicalize(root.join(written)).ok() == fs::canonicalize(&path).ok()
        };
        if !marked('+').any(is_written) {
            unless_done(fs::remove_file(&path)).map_err(failed("remove", &path))?;
        }
    }
    unless_done(fs::remove_file(&pending)).map_err(failed("remove", &pending))
}

/// Saves several files as one.
pub fn commit(root: &Path, changes: &[Change]) -> Result<(), Error> {
    if changes.is_empty() {
        return Ok(());
    }
    prepare(root, changes)?;
    finish(root)
}
