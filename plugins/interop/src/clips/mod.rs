//! Animation clips from Aseprite files, sheet JSON and glTF models.
//!
//! An import copies the file into `art/`, and makes a clip set whose `source` it is. A sprite's
//! frames are laid out in a sheet beside it. [`Reload`] reads the sources that have changed since,
//! and [`Models`] holds what is drawn of the models.

pub mod aseprite;
pub mod gltf;
mod import;
mod models;
mod reading;
mod reload;
mod sheet;
mod sheet_json;

use barrow_engine::Id;
use barrow_engine::diagnostic::Diagnostic;
pub(crate) use import::import;
pub use models::Models;
pub use reload::Reload;

use crate::naming::{Namer, or};
use crate::{Error, Notes, Result};

/// Reads a file of a project by its path there: from a folder, or from an exported game's pack.
pub type ReadFile<'a> = &'a (dyn Fn(&str) -> Result<Vec<u8>> + Sync);

/// Reads the files of the project in a folder.
pub fn files_in(root: &std::path::Path) -> impl Fn(&str) -> Result<Vec<u8>> + Sync {
    move |path| crate::source::read(&barrow_engine::disk::under(root, path)?)
}

/// Reads the files that a file of a project names, by paths from its own folder.
fn beside<'a>(file: &'a str, read: ReadFile<'a>) -> impl Fn(&str) -> Result<Vec<u8>> + 'a {
    move |named| {
        let mut parts: Vec<_> = file.split('/').collect();
        parts.pop();
        for part in named.split(['/', '\\']).filter(|part| *part != ".") {
            match part {
                ".." => _ = parts.pop().ok_or_else(|| Error(format!("{named} lies outside the project")))?,
                _ => parts.push(part),
            }
        }
        read(&parts.join("/"))
    }
}

/// A model of a project as one GLB that needs no other file.
pub(crate) fn whole_model(path: &str, read: ReadFile) -> Result<Vec<u8>> {
    gltf::self_contained(&read(path)?, &beside(path, read))
}

/// A name that no other clip of the set has.
fn clip_name(wanted: &str, taken: &mut Namer, skipped: &mut Notes) -> Id {
    let name = taken.fresh(or(wanted, "clip"));
    if name != or(wanted, "clip") {
        skipped.add(format!("a second clip's name \"{wanted}\": it is now \"{name}\""));
    }
    name
}

/// The warnings about models and sources that cannot be read. A model that is its own source gets one.
pub fn findings(project: &barrow_project::Project, models: &Models, reload: &Reload) -> Vec<Diagnostic> {
    let mut findings = models.findings(project);
    let others = reload.findings.iter().filter(|other| findings.iter().all(|found| found.file != other.file));
    findings.extend(others.cloned().collect::<Vec<_>>());
    findings
}
