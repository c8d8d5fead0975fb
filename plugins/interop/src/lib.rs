//! Exchange with other programs: Tiled, LDtk, Aseprite and glTF.
//!
//! **In.** [`Import::read`] tells a file's [`FileKind`] by its content, and hands it to that kind's
//! reader: a function of the import, the file's path and its bytes. A reader adds documents to
//! [`Import::project`] under [`Import::fresh_id`]s, files to [`Import::art`], and what it cannot carry
//! over to the [`Report`]. None of that touches the disk, so a failed import changes nothing.
//!
//! **Out.** [`Export::run`] hands an [`OutFolder`] to the writer of a [`Format`].

pub mod clips;
mod error;
mod export;
pub mod game;
mod import;
mod ldtk;
mod naming;
mod source;
mod tiled;

use barrow_project::kept;
pub use error::{Error, Result};
pub use export::{Export, Exported, Format, OutFolder};
pub use import::{Choices, ClipReport, FileKind, Import, NewArt, Notes, Offer, Preview, Report};
