//! The lock on a folder, which the system lets go of however the program ends.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

/// So many times a lock is tried for.
const TRIES: usize = 1_000;
const PAUSE: Duration = Duration::from_millis(10);

/// Waits for a folder's lock. There is none where the folder is missing, or its file system has no locks.
pub(super) fn wait_for(folder: &Path) -> io::Result<Option<File>> {
    for _ in 0..TRIES {
        match try_for(folder) {
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            tried => return Ok(tried.ok()),
        }
    }
    Err(io::Error::other("another program keeps the folder locked"))
}

#[cfg(not(windows))]
fn try_for(folder: &Path) -> Result<File, TryLockError> {
    let folder = File::open(folder).map_err(TryLockError::Error)?;
    folder.try_lock().map(|()| folder)
}

/// Windows cannot lock a folder, so a file that only one can have open stands in for it. That is among the user's
/// temporary files, since the folder may be read-only.
#[cfg(windows)]
fn try_for(folder: &Path) -> Result<File, TryLockError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

    let real = folder.canonicalize().map_err(TryLockError::Error)?;
    let name = format!("barrow-{:016x}.lock", crate::hash::of_bytes(real.as_os_str().as_encoded_bytes()));
    let (path, mut options) = (std::env::temp_dir().join(name), File::options());
    options.write(true).create(true).truncate(false).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    // Access is denied for the moment in which the last holder's file is deleted.
    let opened = super::patiently(|error| error.kind() == io::ErrorKind::PermissionDenied, || options.open(&path));
    opened.map_err(|error| if super::is_in_use(&error) { TryLockError::WouldBlock } else { TryLockError::Error(error) })
}
