//! Reading a project's folder, the first time and again after it has changed.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::diagnostic::{Diagnostic, Severity};
use barrow_engine::limits::{self, Tally};
use barrow_engine::{disk, text};
use rayon::prelude::*;
use serde::Deserialize;

use super::{File, Folder};
use crate::{DocId, DocKind, Document, FORMAT, Project, check_id};

/// Why a folder cannot be opened as a project at all.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// It has no `project.ron`.
    #[error("{} is not a Barrow project: it has no project.ron", .0.display())]
    NotAProject(PathBuf),
    /// A later version wrote it.
    #[error("{} has format {format}, and this Barrow knows format {FORMAT}: use a newer Barrow", file.display())]
    Newer {
        /// Its `project.ron`.
        file: PathBuf,
        /// The format that this says.
        format: u32,
    },
    /// It has more levels than a project may.
    #[error("{} has {count} levels, which is past the limit of {} levels", .folder.display(), limits::LEVELS)]
    TooManyLevels {
        /// Its `levels` folder.
        folder: PathBuf,
        /// How many files of levels are in that.
        count: usize,
    },
    /// The file system refused.
    #[error(transparent)]
    Disk(#[from] disk::Error),
}

/// What changed on disk, as it bears on a project in memory.
#[derive(Debug, Default, PartialEq)]
pub struct Reloaded {
    /// Documents with no unsaved edits, each with its new value, or `None` if it is gone.
    pub taken: Vec<(DocId, Option<Document>)>,
    /// Documents that changed both here and on disk. The folder keeps its old knowledge of them,
    /// and so refuses to save over them, until [`Folder::accept`] is called.
    pub conflicts: Vec<DocId>,
}

impl Reloaded {
    /// Brings the changes into a project.
    pub fn apply(&self, project: &mut Project) {
        project.replace(self.taken.iter().cloned());
    }
}

/// The files in one of the project's folders, sorted, without hidden ones.
pub(crate) fn list(root: &Path, folder: &str) -> Result<Vec<String>, disk::Error> {
    let names = std::fs::read_dir(root.join(folder))
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>());
    let names = match names {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        names => names.map_err(disk::failed("list", &root.join(folder)))?,
    };
    let visible = names.iter().map(|name| disk::listed(name)).filter(|name| !name.starts_with('.'));
    let mut files: Vec<String> = visible.map(|name| format!("{folder}/{name}")).collect();
    files.sort_unstable();
    Ok(files)
}

/// Every file in a folder and those so many deep under it, without hidden ones. Links can form loops, hence the bound.
fn files_under(root: &Path, folder: &str, depth: usize) -> Vec<String> {
    let within = |path: String| match root.join(&path).is_dir() {
        true if depth > 0 => files_under(root, &path, depth - 1),
        true => Vec::new(),
        false => vec![path],
    };
    list(root, folder).unwrap_or_default().into_iter().flat_map(within).collect()
}

/// Reads one document's text, wherever it is from. `file` is what the findings call it.
pub fn read_alone(kind: DocKind, file: &str, source: &str) -> (Option<Document>, Vec<Diagnostic>) {
    findings_of(file, kind.read(source))
}

/// What a text read as, and the reader's complaints as findings about `file`.
pub fn findings_of<T>(file: &str, reading: text::Reading<T>) -> (Option<T>, Vec<Diagnostic>) {
    let error = reading.value.as_ref().err().map(|error| Diagnostic::from_text(Severity::Error, file, error.clone()));
    let unknown = reading.unknown.into_iter().map(|error| Diagnostic::from_text(Severity::Warning, file, error));
    (reading.value.ok(), error.into_iter().chain(unknown).collect())
}

/// A warning for each file that could not be checked out on some other system.
fn unportable(paths: &BTreeMap<DocId, String>) -> impl Iterator<Item = Diagnostic> {
    let mut seen = BTreeMap::new();
    paths.keys().filter_map(move |doc| {
        let twin = seen.insert((doc.kind, disk::folded(&doc.id)), &doc.id);
        let twin = twin.map(|twin| {
            format!("{} differs from {twin} only in case, so on Windows and macOS they are one file", doc.id)
        });
        let message = twin.or(check_id(&doc.id).err())?;
        Some(Diagnostic::warning("unportable_name", doc.file(), Vec::new(), message).help("rename it"))
    })
}

impl File {
    pub(super) fn of_text(doc: &DocId, path: String, text: Arc<str>, tally: &Tally) -> Self {
        let ((document, findings), cells) = tally.during(|| read_alone(doc.kind, &doc.file(), &text));
        let cells = if document.is_some() { cells } else { 0 };
        let good = document.is_some().then(|| text.clone());
        Self { path, text: Some(text), good, broken: document.is_none(), document, findings, cells }
    }

    /// Reads a file. One that is as it was is not parsed again, and one that has gone bad keeps
    /// its last good document.
    fn read(
        doc: &DocId,
        path: String,
        text: Result<Arc<str>, disk::Error>,
        before: Option<&File>,
        tally: &Tally,
    ) -> Self {
        let mut file = match (text, before) {
            (Ok(text), Some(before)) if before.text.as_ref() == Some(&text) && tally.add(before.cells).is_ok() => {
                return Self { path, ..before.clone() };
            }
            (Ok(text), _) => Self::of_text(doc, path, text, tally),
            (Err(error), _) => {
                let mut finding = Diagnostic::error(
                    "unreadable",
                    doc.file(),
                    Vec::new(),
                    format!("the file cannot be read: {}", error.source),
                );
                finding.help =
                    (error.source.kind() == io::ErrorKind::InvalidData).then(|| "save it as UTF-8".to_owned());
                Self { path, text: None, good: None, document: None, broken: true, findings: vec![finding], cells: 0 }
            }
        };
        if file.broken {
            (file.document, file.good) = before.map(|it| (it.document.clone(), it.good.clone())).unwrap_or_default();
        } else if let (Some(Document::Level(level)), Some(Document::Level(earlier))) =
            (&mut file.document, before.and_then(|before| before.document.as_ref()))
        {
            level.share_with(earlier);
        }
        file
    }
}

impl Folder {
    /// Opens the project in a folder, or the one whose `project.ron` is given. Files that cannot
    /// be read become findings, and the rest opens.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let is_manifest = path.is_file() && path.ends_with(DocId::manifest().file());
        let root = path.parent().filter(|_| is_manifest).unwrap_or(path);
        let root = std::path::absolute(Path::new(".").join(root)).map_err(disk::failed("find", root))?;
        Self { root, files: BTreeMap::new(), strays: Vec::new(), images: Arc::default() }.read_again()
    }

    /// The folder as it is on disk now.
    pub fn read_again(&self) -> Result<Self, OpenError> {
        let root = &self.root;
        let held = disk::hold(root)?;
        let manifest = DocId::manifest();
        if !root.join(manifest.file()).exists() {
            return Err(OpenError::NotAProject(root.clone()));
        }
        let (mut paths, mut strays) = (BTreeMap::from([(manifest.clone(), manifest.file())]), Vec::new());
        for kinds in DocKind::MANY.chunk_by(|a, b| a.folder() == b.folder()) {
            for path in list(root, kinds[0].folder())? {
                match DocId::of_file(&path) {
                    Some(doc) => {
                        // Of two files with one id, the one that is named just so is the document.
                        let other = paths.remove(&doc).map(|other| {
                            if path == doc.file() { (path.clone(), other) } else { (other, path.clone()) }
                        });
                        strays.extend(other.iter().map(|(kept, stray)| {
                            let message = format!(
                                "this file and {kept} both have the id {}, which is a name up to its first dot",
                                doc.id
                            );
                            Diagnostic::error("duplicate_id", stray, Vec::new(), message)
                                .help("rename or remove one of the two")
                        }));
                        paths.insert(doc, other.map_or(path, |(kept, _)| kept));
                    }
                    None if path.to_lowercase().ends_with(".ron") || path.ends_with(".ron.txt") => {
                        let endings = kinds.iter().map(|kind| kind.ending()).collect::<Vec<_>>().join(" or ");
                        let message = format!("this file is not read, because its name does not end in {endings}");
                        strays.push(Diagnostic::warning("stray_file", path, Vec::new(), message));
                    }
                    None => {}
                }
            }
        }
        strays.extend(unportable(&paths));
        let count = paths.keys().filter(|doc| doc.kind == DocKind::Level).count();
        if count > limits::LEVELS {
            return Err(OpenError::TooManyLevels { folder: root.join(DocKind::Level.folder()), count });
        }
        let text_of = |path: &String| disk::under(root, path).and_then(|file| disk::read_text(&file)).map(Arc::from);
        let texts: Vec<_> = paths.into_par_iter().map(|(doc, path)| (text_of(&path), doc, path)).collect();
        drop(held);
        let tally = Tally::default();
        let read = |(text, doc, path)| {
            let file = File::read(&doc, path, text, self.files.get(&doc), &tally);
            (doc, file)
        };
        let folder = Self {
            root: root.clone(),
            files: texts.into_par_iter().map(read).collect(),
            strays,
            images: files_under(root, "art", 6)
                .into_iter()
                .filter(|path| path.to_lowercase().ends_with(".png"))
                .collect(),
        };
        folder.refuse_newer()
    }

    /// The format is read by itself, because a later version's manifest may not read as ours.
    fn refuse_newer(self) -> Result<Self, OpenError> {
        #[derive(Deserialize)]
        struct Project {
            format: u32,
        }
        let source = self.files.get(&DocId::manifest()).and_then(|file| file.text.as_deref());
        match source.and_then(|source| text::read::<Project>(source).value.ok()) {
            Some(Project { format }) if format > FORMAT => {
                Err(OpenError::Newer { file: self.root.join(DocId::manifest().file()), format })
            }
            _ => Ok(self),
        }
    }

    /// Takes in `fresh`, a later [`Self::read_again`], and says what that means for `project`.
    pub fn reload(&mut self, fresh: &Self, project: &Project) -> Reloaded {
        let mut reloaded = Reloaded::default();
        let mut docs: Vec<DocId> = self.files.keys().chain(fresh.files.keys()).cloned().collect();
        docs.sort_unstable();
        docs.dedup();
        for doc in docs {
            let (before, now, ours) = (self.saved(&doc), fresh.saved(&doc), project.get(&doc));
            if before != now && ours != now {
                if ours != before {
                    reloaded.conflicts.push(doc);
                    continue;
                }
                reloaded.taken.push((doc.clone(), now));
            }
            self.accept(fresh, &doc);
        }
        (self.strays, self.images) = (fresh.strays.clone(), fresh.images.clone());
        reloaded
    }

    /// Takes one file as `fresh` has it, and returns the document in it. A later save replaces it.
    pub fn accept(&mut self, fresh: &Self, doc: &DocId) -> Option<Document> {
        match fresh.files.get(doc) {
            Some(file) => drop(self.files.insert(doc.clone(), file.clone())),
            None => drop(self.files.remove(doc)),
        }
        self.saved(doc)
    }

    /// Copies a document's file beside itself under a name that is not read, and returns that name.
    pub fn keep_copy(&self, doc: &DocId) -> Result<Option<String>, disk::Error> {
        let Some((path, text)) = self.files.get(doc).and_then(|file| Some((&file.path, file.text.as_ref()?))) else {
            return Ok(None);
        };
        let name = self.spare_name(path);
        disk::write_inside(&self.root, &name, text.as_bytes()).map(|_| Some(name))
    }

    pub(super) fn spare_name(&self, path: &str) -> String {
        let names = (2..).map(|number| format!("{path}.theirs{number}"));
        let mut names = std::iter::once(format!("{path}.theirs")).chain(names);
        names.find(|name| !self.root.join(name).exists()).unwrap_or_default()
    }
}
