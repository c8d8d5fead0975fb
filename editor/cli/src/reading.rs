//! Reading the projects and documents that commands are given, and showing what is wrong with them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::disk;
use barrow_engine::jobs::Progress;
use barrow_engine::text::{self, Places};
use barrow_procgen::{Pipeline, Sources};
use barrow_project::{
    Compiled, DocId, DocKind, Folder, Generator, Located, OpenError, compile, findings_of, pipeline_findings,
};
use serde::de::DeserializeOwned;

use crate::output::{Stop, counted, report};

/// Opens a project. Given something inside one, it says where that is.
pub fn open(path: &Path) -> Result<Folder, Stop> {
    Folder::open(path).map_err(|error| match project_around(path) {
        Some(root) if matches!(error, OpenError::NotAProject(_)) && path.exists() => {
            Stop::Failed(format!("{error}. The project around it is {}", root.display()))
        }
        _ => error.into(),
    })
}

/// Opens and checks a project.
pub fn load(path: &Path) -> Result<(Folder, Arc<Compiled>), Stop> {
    let folder = open(path)?;
    let compiled = compile(&folder.project(), folder.findings(), &Generator::default(), &Progress::default());
    Ok((folder, Arc::new(compiled)))
}

/// What stops a command that needs to play a project, with its errors shown.
pub fn unplayable(folder: &Folder, compiled: &Compiled) -> Stop {
    let errors = folder.locate(compiled.blockers());
    report(&errors);
    Stop::Failed(format!("{} cannot be played: it has {}", folder.root().display(), counted(errors.len(), "error")))
}

/// The folder of the project that a file is in, or would be in.
fn project_around(file: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(file).ok()?.ancestors().find_map(|known| known.canonicalize().ok())?;
    folder.ancestors().find(|folder| folder.join(DocId::manifest().file()).is_file()).map(Path::to_owned)
}

/// Reads a pipeline that can run, with what it needs of the project around its file. One that needs
/// nothing does not look for a project.
pub fn load_pipeline(path: &Path) -> Result<(Pipeline, Sources), Stop> {
    let (file, pipeline) = Alone::read::<Pipeline>(DocKind::Pipeline, path)?;
    let mut sources = Sources::default();
    if pipeline.needs().next().is_some() {
        match project_around(path) {
            Some(root) => sources = Folder::open(&root)?.project().sources_for(&pipeline),
            None if pipeline.check().iter().any(|fault| matches!(fault.code, "missing_source" | "unknown_terrain")) => {
                return Err(Stop::Failed(format!(
                    "{} names levels, pipelines or terrain of a project, but no folder above it has a project.ron",
                    file.file
                )));
            }
            None => {}
        }
    }
    let faults = pipeline_findings(&file.file, &pipeline, &sources);
    if !faults.is_empty() {
        report(&file.locate(&faults));
        return Err(Stop::Failed(format!("{} cannot run: it has {}", file.file, counted(faults.len(), "error"))));
    }
    Ok((pipeline, sources))
}

/// A document that was given by its path, and need not be in a project.
pub struct Alone {
    pub file: String,
    text: String,
}

impl Alone {
    /// Reads it, and shows what the reader has to say.
    pub fn read<T: DeserializeOwned>(kind: DocKind, path: &Path) -> Result<(Self, T), Stop> {
        // A save that was cut short may have a later version of it waiting.
        let root = project_around(path);
        let held = root.as_deref().map(disk::hold).transpose()?;
        let alone = Self { file: path.display().to_string(), text: disk::read_text(path)? };
        drop(held);
        let (document, findings) = findings_of(&alone.file, text::read(&alone.text));
        report(&alone.locate(&findings));
        let document =
            document.ok_or_else(|| Stop::Failed(format!("{} cannot be read as a {}", alone.file, kind.noun())))?;
        Ok((alone, document))
    }

    pub fn locate<'a>(&self, findings: &'a [Diagnostic]) -> Vec<Located<'a>> {
        let mut places = None;
        let mut places = || Arc::clone(places.get_or_insert_with(|| Arc::new(Places::new(&self.text))));
        findings.iter().map(|finding| Located { finding, file: self.file.clone(), places: places() }).collect()
    }
}
