//! Reading a file within the limit, replacing one, and keeping paths inside a folder.

mod lock;
mod names;
mod transaction;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
pub use names::{composed, folded, is_same_file, listed};
pub use transaction::{Change, Held, commit, hold};

use crate::limits;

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

/// A pipe or a device does not tell its length, so what is read is counted too.
fn read_with<T>(path: &Path, read: impl FnOnce(&mut dyn Read, usize) -> io::Result<T>) -> Result<T, Error> {
    let past_limit = || io::Error::other("it is past the limit of 512 MB for a file");
    let read = |file: File| {
        let length = Some(file.metadata()?.len()).filter(|length| *length <= limits::FILE_BYTES);
        let mut file = file.take(limits::FILE_BYTES + 1);
        let whole = read(&mut file, length.ok_or_else(past_limit)? as usize)?;
        if file.limit() == 0 { Err(past_limit()) } else { Ok(whole) }
    };
    File::open(path).and_then(read).map_err(failed("read", path))
}

/// The bytes of a file.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    read_with(path, |file, length| {
        let mut bytes = Vec::with_capacity(length);
        file.read_to_end(&mut bytes).map(|_| bytes)
    })
}

/// The text of a file, which must be UTF-8.
pub fn read_text(path: &Path) -> Result<String, Error> {
    read_with(path, |file, length| {
        let mut text = String::with_capacity(length);
        file.read_to_string(&mut text).map(|_| text)
    })
}

fn make_folder_for(path: &Path) -> Result<(), Error> {
    path.parent().map_or(Ok(()), |folder| fs::create_dir_all(folder).map_err(failed("create the folder", folder)))
}

/// Replaces one file, wholly or not at all, and makes its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    make_folder_for(path)?;
    let write = |mut file: AtomicWriteFile| file.write_all(bytes).and_then(|()| file.commit());
    patiently(may_pass, || AtomicWriteFile::open(path).and_then(write)).map_err(failed("write", path))
}

/// Whether this is how Windows says that another program has the file open, or is running it.
pub fn is_in_use(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// On Windows, a virus scanner or the search index holds each new file for a moment.
fn may_pass(error: &io::Error) -> bool {
    is_in_use(error) || cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied
}

/// Tries for about a quarter of a second, while the error is one that may pass.
fn patiently<T>(may_pass: impl Fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for doublings in 0..8 {
        match attempt() {
            Err(error) if may_pass(&error) => std::thread::sleep(Duration::from_millis(1 << doublings)),
            result => return result,
        }
    }
    attempt()
}

/// Moves a file into the place of another, as every system should: even where that one is read-only, or briefly in use.
pub fn replace(new: &Path, old: &Path) -> io::Result<()> {
    let attempt = || {
        fs::rename(new, old).inspect_err(|error| {
            if let Some(found) = may_pass(error).then(|| fs::metadata(old).ok()).flatten() {
                let mut permissions = found.permissions();
                #[expect(clippy::permissions_set_readonly_false, reason = "only Windows comes here")]
                permissions.set_readonly(false);
                let _ = fs::set_permissions(old, permissions);
            }
        })
    };
    patiently(may_pass, attempt)
}

fn refused(path: &Path, why: &str) -> Error {
    failed("use", path)(io::Error::other(why))
}

/// The place of a relative path under `root`, to read. It is refused if it leads outside by its own
/// words, or to a pipe or a device, which might never end.
pub fn under(root: &Path, relative: &str) -> Result<PathBuf, Error> {
    let stays = Path::new(relative).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    // On Windows, `a:b` is a hidden part of the file `a`.
    if !stays || relative.is_empty() || relative.contains(['\\', '\n']) || cfg!(windows) && relative.contains(':') {
        return Err(refused(Path::new(relative), "a path must stay inside the project, and use `/`"));
    }
    let path = root.join(relative);
    if fs::metadata(&path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err(refused(&path, "it is a pipe or a device, not a file"));
    }
    Ok(path)
}

/// The place of a relative path under `root`, to write or remove. Beyond [`under`], it is refused if one of its
/// folders is hidden, as git's is, or is a link that leads outside. A link in the file's own place is replaced.
pub fn inside(root: &Path, relative: &str) -> Result<PathBuf, Error> {
    let path = under(root, relative)?;
    let mut folders = Path::new(relative).parent().into_iter().flat_map(Path::components);
    if folders.any(|part| matches!(part, Component::Normal(name) if name.as_encoded_bytes().starts_with(b"."))) {
        return Err(refused(&path, "it is in a hidden folder"));
    }
    unless_linked_out(root, path)
}

/// A path under `root`, unless one of its folders is a link that leads outside.
pub fn unless_linked_out(root: &Path, path: PathBuf) -> Result<PathBuf, Error> {
    let Ok(real_root) = root.canonicalize() else { return Ok(path) };
    let nearest = path.ancestors().skip(1).find(|folder| folder.symlink_metadata().is_ok());
    match nearest.filter(|folder| !folder.canonicalize().is_ok_and(|real| real.starts_with(real_root))) {
        Some(link) => Err(refused(link, "it is a link that leads out of the project")),
        None => Ok(path),
    }
}

/// Replaces one file of a project, by [`inside`] and [`write`], and returns its place.
pub fn write_inside(root: &Path, relative: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
    let path = inside(root, relative)?;
    write(&path, bytes).map(|()| path)
}
