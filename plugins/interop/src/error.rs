//! Why an import or an export stopped.

use std::fmt::Display;
use std::path::Path;

use barrow_engine::disk;
use barrow_engine::jobs::Progress;

/// Why an import or an export stopped, as a sentence for the designer. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

/// The result of a step of an import or an export.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error with this cause.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    /// The same error, said of a place such as a layer.
    pub fn at(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    /// The same error, said of a file.
    pub fn in_file(self, file: &Path) -> Self {
        self.at(file.display())
    }
}

impl From<disk::Error> for Error {
    fn from(error: disk::Error) -> Self {
        Self::new(error)
    }
}

impl From<String> for Error {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

/// Stops work that is no longer wanted.
pub(crate) fn go_on(progress: &Progress) -> Result<()> {
    if progress.is_cancelled() { Err(Error::new("it was cancelled")) } else { Ok(()) }
}
