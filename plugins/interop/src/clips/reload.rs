//! Reading clips again from sources that have changed.

use std::collections::BTreeMap;
use std::path::Path;

use barrow_animation::ClipSet;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::shared::Shared;
use barrow_engine::{Id, disk, path};
use barrow_project::{DocKind, Project};

use super::reading::{SHEET, Source};
use super::{ReadFile, beside};
use crate::{Error, Result, source};

/// What the sources of a project's clip sets hold now. One that cannot be read, as for a moment
/// while it is saved, leaves its clips as they are.
#[derive(Clone, Debug, Default)]
pub struct Reload {
    /// Each set whose source has changed: as it was, and as it is now.
    sets: BTreeMap<Id, (Shared<ClipSet>, Shared<ClipSet>)>,
    /// The PNG files of the sheets that have changed, by their paths in the project.
    sheets: BTreeMap<String, Vec<u8>>,
    /// A warning for each source that cannot be read.
    pub(super) findings: Vec<Diagnostic>,
}

impl Reload {
    /// Looks at the source of every clip set. Nothing is changed yet.
    pub fn find(project: &Project, read: ReadFile) -> Self {
        let mut reload = Self::default();
        for (id, set) in project.clip_sets.iter() {
            let Some(path) = set.source.as_ref().filter(|path| !path.is_empty()) else { continue };
            if let Err(why) = reload.look_at(id, set, path, read) {
                let message = format!("the clips cannot be read again from {path}: {why}");
                let found = Diagnostic::warning(
                    "unreadable_source",
                    DocKind::Clips.id(id.clone()).file(),
                    path!["source"],
                    message,
                );
                reload
                    .findings
                    .push(found.help("put the file back, or clear Source; the clips stay as they are meanwhile"));
            }
        }
        reload
    }

    fn look_at(&mut self, id: &Id, set: &Shared<ClipSet>, path: &str, read: ReadFile) -> Result<()> {
        let found = Source::gather(&read(path)?, &beside(path, read))?;
        let own_sheet = set.image().filter(|image| image.ends_with(&format!(".{SHEET}")));
        let is_current = found.stamp() == set.stamp;
        if is_current && own_sheet.is_none_or(|sheet| read(sheet).is_ok()) {
            return Ok(());
        }
        let (reading, mut art) = (found.read(&source::stem(path.as_ref()))?, path.to_owned());
        if let Some(sheet) = &reading.sheet {
            art = own_sheet.map_or_else(|| format!("{path}.{SHEET}"), Id::to_string);
            let png = sheet.to_png().map_err(Error::new)?;
            if read(&art).ok().as_ref() != Some(&png) {
                self.sheets.insert(art.clone(), png);
            }
        }
        if !is_current {
            self.sets.insert(id.clone(), (set.clone(), reading.set(set, path, found.stamp(), &art).into()));
        }
        Ok(())
    }

    /// Writes the sheets that have changed into the project's folder, and returns how many.
    pub fn write_sheets(&self, root: &Path) -> Result<usize> {
        for (path, png) in &self.sheets {
            disk::write_inside(root, path, png)?;
        }
        Ok(self.sheets.len())
    }

    /// Reads files as if the sheets were written.
    pub fn over<'a>(&'a self, read: ReadFile<'a>) -> impl Fn(&str) -> Result<Vec<u8>> + Sync + 'a {
        move |path| self.sheets.get(path).map_or_else(|| read(path), |png| Ok(png.clone()))
    }

    /// Leaves out the sets whose sources are as they were at the last look, so that a reload which was undone stays
    /// undone. `seen` has the stamps of that look, and is given those of this one.
    pub fn leave_out_seen(&mut self, project: &Project, seen: &mut BTreeMap<Id, Id>) {
        let current = project.clip_sets.iter().filter(|(id, _)| !self.sets.contains_key(*id));
        seen.extend(current.map(|(id, set)| (id.clone(), set.stamp.clone())));
        self.sets.retain(|id, (old, new)| {
            project.clip_sets.get(id) == Some(old)
                && seen.insert(id.clone(), new.stamp.clone()).as_ref() != Some(&new.stamp)
        });
    }

    /// Brings the new clips into a project, and returns the sources that they came from. A set that
    /// has been edited since [`Self::find`] is left for the next look.
    pub fn apply(&self, project: &mut Project) -> Vec<Id> {
        let mut sources = Vec::new();
        for (id, (old, new)) in &self.sets {
            if project.clip_sets.get(id) == Some(old) {
                project.clip_sets.insert(id.clone(), new.clone());
                sources.extend(new.source.clone());
            }
        }
        sources
    }
}
