//! Saving a whole project in another folder, which works when its own is read-only, full or gone.

use std::collections::BTreeSet;
use std::path::Path;

use barrow_engine::disk::{self, Change};

use super::{Folder, SaveError, read};
use crate::{DocId, Project};

impl Folder {
    /// Writes a project, with the art and all other files of this folder, into one that is new or empty, and returns
    /// that. Nothing here changes. A file that cannot be read, and whose document was edited, is kept as `NAME.theirs`.
    pub fn save_as(&self, project: &Project, root: &Path) -> Result<Self, SaveError> {
        let root = std::path::absolute(root).map_err(disk::failed("find", root))?;
        crate::templates::require_empty(&root)?;
        let unsaved = self.unsaved(project);
        let (files, _) = self.files_for(project, &unsaved)?;
        let mut copy = Self { root, ..self.clone() };
        copy.take(unsaved.iter().cloned().zip(files));

        let written = copy.files.iter().filter(|(_, file)| file.text.is_some());
        let mut changes: Vec<Change> = written.map(|(doc, file)| copy.change(doc, Some(file))).collect();
        let replaced = |doc: &DocId| self.files.get(doc).filter(|file| file.broken).map(|file| &file.path);
        let theirs: BTreeSet<&String> = unsaved.iter().filter_map(replaced).collect();
        let done: BTreeSet<String> = changes
            .iter()
            .map(|change| change.path.clone())
            .chain(unsaved.iter().map(|doc| self.path_of(doc)))
            .collect();
        let ignored = Some(".gitignore".to_owned()).filter(|name| !copy.root.join(name).exists());
        for path in read::files_under(&self.root, ".", 8).into_iter().chain(ignored) {
            // A link that leads nowhere has nothing to copy.
            let Some(from) = disk::under(&self.root, &path).ok().filter(|from| from.exists()) else { continue };
            if theirs.contains(&path) || !done.contains(&path) {
                let path = if theirs.contains(&path) { self.spare_name(&path) } else { path };
                changes.push(Change { path, bytes: Some(disk::read(&from)?) });
            }
        }
        disk::commit(&copy.root, &changes)?;
        Ok(copy)
    }
}
