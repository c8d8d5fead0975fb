//! A project's folder on disk: what each file held when it was last read or written.

mod merge;
mod read;
mod save;
mod save_as;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::text::Places;
pub use merge::BothSides;
pub(crate) use read::list;
pub use read::{OpenError, Reloaded, findings_of, read_alone};
pub use save::SaveError;

use crate::{DocId, DocKind, Document, Project};

/// One document's file.
#[derive(Clone, Debug)]
struct File {
    /// Its path from the project's folder.
    path: String,
    /// Its text, unless it is no text or could not be read.
    text: Option<Arc<str>>,
    /// What it last read as. If `broken`, that is of an earlier text.
    document: Option<Document>,
    /// The text that `document` was read from.
    good: Option<Arc<str>>,
    broken: bool,
    findings: Vec<Diagnostic>,
    /// What its text claims of the project's limit on painted cells.
    cells: u64,
}

/// The files of a project as they are on disk. A clone is cheap, so a job can save or reload one.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    files: BTreeMap<DocId, File>,
    /// Findings about files that are no document.
    strays: Vec<Diagnostic>,
    images: Arc<[String]>,
}

/// A finding with its place in the text of its file.
pub struct Located<'a> {
    /// The finding.
    pub finding: &'a Diagnostic,
    /// The file's path from the project's folder.
    pub file: String,
    /// The file's text.
    pub places: Arc<Places>,
}

impl Located<'_> {
    /// Its line and column, both from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        self.places.line_and_column(self.finding.span(&self.places).start)
    }
}

impl Folder {
    /// Where it is.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The project that its files hold. A file that cannot be read is left out.
    pub fn project(&self) -> Project {
        let mut project = Project::default();
        for (doc, document) in self.files.iter().filter_map(|(doc, file)| Some((doc, file.document.clone()?))) {
            project.put(&doc.id, document);
        }
        project
    }

    /// What reading the files turned up.
    pub fn findings(&self) -> Vec<Diagnostic> {
        self.files.values().flat_map(|file| &file.findings).chain(&self.strays).cloned().collect()
    }

    /// The documents whose files are there but cannot be read.
    pub fn broken(&self) -> impl Iterator<Item = &DocId> {
        self.files.iter().filter(|(_, file)| file.broken).map(|(doc, _)| doc)
    }

    /// Why nothing can be renamed now, if that is so.
    pub fn check_renaming(&self) -> Result<(), String> {
        let why =
            |doc: &DocId| format!("{} cannot be read, and its uses would be left behind: mend it first", doc.file());
        self.broken().next().map(why).map_or(Ok(()), Err)
    }

    /// An id for a new document that neither the project nor an unreadable file has: `stem`, or that with a number.
    pub fn free_id(&self, project: &Project, kind: DocKind, stem: &str) -> Id {
        project.free_id(kind, stem, self.broken().filter(|doc| doc.kind == kind).map(|doc| doc.id.clone()))
    }

    fn saved(&self, doc: &DocId) -> Option<Document> {
        // A manifest that was never read stands in a project as the default one.
        let unread = || Project::default().get(doc);
        self.files.get(doc).and_then(|file| file.document.clone()).or_else(unread)
    }

    /// The text of a document's file when it was last read or written, if it had one.
    pub fn text(&self, doc: &DocId) -> Option<Arc<str>> {
        self.files.get(doc)?.text.clone()
    }

    /// The documents in which a project differs from the files: changed, new or removed.
    pub fn unsaved(&self, project: &Project) -> Vec<DocId> {
        let changed = project
            .documents()
            .filter(|(doc, document)| self.saved(doc).as_ref() != Some(document))
            .map(|(doc, _)| doc);
        let removed = self.files.iter().filter(|(doc, file)| file.document.is_some() && project.get(doc).is_none());
        changed.chain(removed.map(|(doc, _)| doc.clone())).collect()
    }

    /// Gives findings their places in the files as they are on disk.
    pub fn locate<'a>(&self, findings: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Located<'a>> {
        let mut texts: BTreeMap<&str, Arc<Places>> = BTreeMap::new();
        let locate = |finding: &'a Diagnostic| {
            let file = DocId::of_file(&finding.file)
                .filter(|doc| doc.file() == finding.file)
                .and_then(|doc| self.files.get(&doc));
            let text = file.and_then(|file| file.text.as_deref()).unwrap_or_default();
            let places = texts.entry(&finding.file).or_insert_with(|| Arc::new(Places::new(text))).clone();
            Located { finding, file: file.map_or(&finding.file, |file| &file.path).clone(), places }
        };
        findings.into_iter().map(locate).collect()
    }

    /// The PNG files under `art/` when the folder was last read, as paths from the project's folder.
    pub fn images(&self) -> &[String] {
        &self.images
    }

    /// The recordings in `recordings/` and `tests/`, as paths from the project's folder.
    pub fn recordings(&self) -> Vec<String> {
        let files =
            ["recordings", "tests"].into_iter().flat_map(|folder| read::list(&self.root, folder).unwrap_or_default());
        files.filter(|file| file.ends_with(".rec")).collect()
    }
}
