//! Reading all that play needs, from a project's folder or from a pack.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::jobs::Progress;
use barrow_engine::shared::Shared;
use barrow_engine::wording::counted;
use barrow_project::{Compiled, Folder, Generator, Level, Pictures, Project, compile};
use barrow_tiles::Art;

use super::Pack;
use crate::clips::{Models, ReadFile, Reload, files_in};
use crate::{Error, Result, source};

/// A project with its art, ready to draw, and to play unless it has errors.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The project, checked and with its maps generated.
    pub compiled: Arc<Compiled>,
    /// Its tilesets and pictures.
    pub art: Art,
    /// Its models.
    pub models: Models,
    /// Each error that stops play, as a line that names its file.
    pub errors: Vec<String>,
}

impl Loaded {
    /// Refuses a project that has errors, with their list.
    pub fn playable(&self) -> Result<()> {
        refuse(&self.errors)
    }

    /// A level as it is played. With a seed, a generated one is made anew, with its hand edits on top.
    pub fn level(&self, id: &Id, seed: Option<u64>) -> Result<Shared<Level>> {
        let played = self.compiled.levels.get(id).ok_or_else(|| Error(format!("there is no level {id}")))?;
        let mut project = self.compiled.project.clone();
        let from = project.levels.get_mut(id).and_then(|level| level.generated.as_mut());
        let base = from.zip(seed).map(|(from, seed)| from.seed = seed).map_or_else(
            || self.compiled.bases.get(id).cloned(),
            |()| Generator::default().base(&project, id, &Progress::default()),
        );
        if let Some(failure) = base.as_ref().and_then(|base| base.map.failure.as_ref()) {
            return Err(Error(format!("the level {id}: {failure}")));
        }
        let anew = base.zip(project.levels.get(id).filter(|_| seed.is_some()));
        Ok(anew.map_or_else(
            || played.clone(),
            |(base, level)| level.laid_on(&base, project.manifest.terrain_kinds()).level.into(),
        ))
    }
}

/// Reads a project, and reads it again. What has not changed is not decoded or generated twice, and
/// a picture or a model that has gone bad stays as it last was. It never writes.
#[derive(Clone)]
pub struct Loader {
    path: PathBuf,
    folder: Option<Folder>,
    generator: Generator,
    pictures: Pictures,
    /// What reading the folder last turned up.
    findings: Vec<Diagnostic>,
    last: Option<Loaded>,
}

/// The errors that stop play, each with its file, and its line where the folder knows that.
pub(super) fn errors(compiled: &Compiled, folder: Option<&Folder>) -> Vec<String> {
    let mut located = folder.map(|folder| folder.locate(compiled.blockers())).unwrap_or_default().into_iter();
    let line = |finding: &Diagnostic| {
        let line = located.next().map(|located| format!(":{}", located.line_and_column().0));
        format!("{}{}: {}", finding.file, line.unwrap_or_default(), finding.message)
    };
    compiled.blockers().map(line).collect()
}

pub(super) fn refuse(errors: &[String]) -> Result<()> {
    let why = || format!("the game cannot be played: it has {}\n{}", counted(errors.len(), "error"), errors.join("\n"));
    if errors.is_empty() { Ok(()) } else { Err(Error(why())) }
}

impl Loader {
    /// A loader for a project's folder, its `project.ron`, or a pack.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            path: std::path::absolute(&path).unwrap_or(path),
            folder: None,
            generator: Generator::default(),
            pictures: Pictures::default(),
            findings: Vec::new(),
            last: None,
        }
    }

    /// Whether it reads a pack.
    pub fn is_pack(&self) -> bool {
        self.path.is_file() && !self.path.ends_with("project.ron")
    }

    /// The project's folder, or the one that the pack is in.
    pub fn root(&self) -> &Path {
        self.path.parent().filter(|_| self.path.is_file()).unwrap_or(&self.path)
    }

    /// The documents that the last load could not read, with the reasons.
    pub fn unreadable(&self) -> Option<String> {
        let errors = self.folder.as_ref()?.findings().into_iter().filter(Diagnostic::is_error);
        let lines: Vec<_> = errors.map(|error| format!("{}: {}", error.file, error.message)).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// Reads the project as it is now.
    pub fn load(&mut self, progress: &Progress) -> Result<Loaded> {
        if self.is_pack() {
            let pack = source::read(&self.path)?;
            let read = Pack::from_bytes(&pack).and_then(|pack| Ok((pack.project()?, pack)));
            let (project, pack) = read.map_err(|error| error.in_file(&self.path))?;
            return Ok(self.finish(&project, &|path| pack.file(path), progress));
        }
        let folder = self.folder.as_ref().map_or_else(|| Folder::open(&self.path), Folder::read_again);
        let folder = self.folder.insert(folder.map_err(Error::new)?);
        let (mut project, root) = (folder.project(), folder.root().to_owned());
        let files = files_in(&root);
        let reload = Reload::find(&project, &files);
        reload.apply(&mut project);
        Ok(self.finish(&project, &reload.over(&files), progress))
    }

    fn finish(&mut self, project: &Project, read: ReadFile, progress: &Progress) -> Loaded {
        let findings = self.folder.as_ref().map(Folder::findings).unwrap_or_default();
        let last = self.last.take();
        let is_same = |last: &&Loaded| last.compiled.project == *project && findings == self.findings;
        let anew = || Arc::new(compile(project, findings.clone(), &self.generator, progress));
        let compiled = last.as_ref().filter(is_same).map_or_else(anew, |last| last.compiled.clone());
        let pictures =
            self.pictures.read_with(&Pictures::wanted(&compiled.uses), |path| read(path).map_err(io::Error::other));
        let looks_the_same =
            |last: &&Loaded| pictures.looks_like(&self.pictures) && last.compiled.project.has_art_of(project);
        let art = last.as_ref().filter(looks_the_same).map_or_else(|| project.art(&pictures), |last| last.art.clone());
        let models = last.map(|last| last.models).unwrap_or_default().read_again(project, read);
        (self.pictures, self.findings) = (pictures, findings);
        self.last.insert(Loaded { errors: errors(&compiled, self.folder.as_ref()), compiled, art, models }).clone()
    }
}
