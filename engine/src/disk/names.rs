//! Names of files, as the file systems of Windows and macOS see them.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::Path;

use icu_normalizer::ComposingNormalizerBorrowed;

/// A name in which each accent is one character with its letter, as keyboards write it and as git stores it on macOS.
pub fn composed(name: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfc().normalize(name)
}

/// Two names for which this is equal are one file on some system.
pub fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

/// Whether two paths are spellings of one file that is there.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// What a project calls a file that the system has listed. macOS may list `é` as two characters, and finds it by either.
pub fn listed(name: &OsStr) -> String {
    let name = name.to_string_lossy();
    if cfg!(target_os = "macos") { composed(&name).into_owned() } else { name.into_owned() }
}
