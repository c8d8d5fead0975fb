//! Committing an import: its art to the folder, and its documents to a project or to their files.

use std::path::Path;

use barrow_engine::disk::{self, Change};
use barrow_project::{DocId, Folder, Project, gitignore};

use super::Import;
use crate::{Error, Result};

impl Import {
    /// The documents that it adds or changes, by kind and then by id.
    pub fn documents(&self) -> impl Iterator<Item = DocId> {
        let changed = self.project.documents().filter(|(doc, new)| self.before.get(doc).as_ref() != Some(new));
        changed.map(|(doc, _)| doc)
    }

    /// Brings those documents into a project, which may have been edited since the file was read.
    pub fn apply(&self, project: &mut Project) -> Result<()> {
        if let Some(doc) = self.documents().find(|doc| project.get(doc) != self.before.get(doc)) {
            return Err(Error(format!("{doc} has changed meanwhile; import the file again")));
        }
        for doc in self.documents() {
            self.project.get(&doc).into_iter().for_each(|document| project.put(&doc.id, document));
        }
        Ok(())
    }

    /// Copies the art into the project's folder: all of it, or none.
    pub fn write_art(&self, root: &Path) -> Result<()> {
        Ok(disk::commit(root, &self.art.changes()?)?)
    }

    /// Writes the art and the documents as one save.
    pub fn save(&self, folder: &mut Folder) -> Result<()> {
        folder.save_with_files(&self.project, self.art.changes()?).map(drop).map_err(Error::new)
    }

    /// Writes a new project that holds only the import. No file that is there is replaced.
    pub fn create(&self, root: &Path) -> Result<()> {
        let texts = self.project.to_texts().map_err(Error::new)?;
        if let Some((file, _)) = texts.iter().find(|(file, _)| root.join(file).symlink_metadata().is_ok()) {
            return Err(Error(format!("{} is in the way", root.join(file).display())));
        }
        Project::from_texts(&texts).map_err(|why| Error(format!("the project would not open again: {why}")))?;
        let mut changes = self.art.changes()?;
        changes.extend(gitignore(root));
        changes.extend(texts.into_iter().map(|(path, text)| Change { path, bytes: Some(text.into_bytes()) }));
        Ok(disk::commit(root, &changes)?)
    }
}
