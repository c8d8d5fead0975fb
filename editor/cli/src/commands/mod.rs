//! One module a command, and the reading that they share.

pub mod check;
pub mod describe;
pub mod export;
pub mod generate;
pub mod hex;
pub mod import;
pub mod merge;
pub mod new;
pub mod play;
pub mod prove;
pub mod rename;
pub mod replay;
pub mod shot;
pub mod survey;
pub mod test;
pub mod why;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::disk;
use barrow_engine::jobs::Progress;
use barrow_engine::text::Places;
use barrow_procgen::{Pipeline, Sources};
use barrow_project::{
    Compiled, DocId, DocKind, Document, Folder, Generator, Located, compile, pipeline_findings, read_alone,
};

use crate::output::{Stop, counted, report};

/// Opens and checks a project.
fn load(path: &Path) -> Result<(Folder, Arc<Compiled>), Stop> {
    let folder = Folder::open(path)?;
    let compiled = compile(&folder.project(), folder.findings(), &Generator::default(), &Progress::default());
    Ok((folder, Arc::new(compiled)))
}

/// What stops a command that needs to play a project, with its errors shown.
fn unplayable(folder: &Folder, compiled: &Compiled) -> Stop {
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
fn load_pipeline(path: &Path) -> Result<(Pipeline, Sources), Stop> {
    let (file, Document::Pipeline(pipeline)) = Alone::read(DocKind::Pipeline, path)? else {
        return Err(Stop::Failed(format!("{} is not a pipeline", path.display())));
    };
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
    Ok((Pipeline::clone(&pipeline), sources))
}

/// A document that was given by its path, and need not be in a project.
struct Alone {
    file: String,
    text: String,
}

impl Alone {
    /// Reads it, and shows what the reader has to say.
    fn read(kind: DocKind, path: &Path) -> Result<(Self, Document), Stop> {
        // A save that was cut short may have a later version of it waiting.
        let root = project_around(path);
        let held = root.as_deref().map(disk::hold).transpose()?;
        let alone = Self { file: path.display().to_string(), text: disk::read_text(path)? };
        drop(held);
        let (document, findings) = read_alone(kind, &alone.file, &alone.text);
        report(&alone.locate(&findings));
        let document =
            document.ok_or_else(|| Stop::Failed(format!("{} cannot be read as a {}", alone.file, kind.noun())))?;
        Ok((alone, document))
    }

    fn locate<'a>(&self, findings: &'a [Diagnostic]) -> Vec<Located<'a>> {
        let mut places = None;
        let mut places = || Arc::clone(places.get_or_insert_with(|| Arc::new(Places::new(&self.text))));
        findings.iter().map(|finding| Located { finding, file: self.file.clone(), places: places() }).collect()
    }
}

/// A path within a document, for programs: `triggers.2.when`.
fn dotted(path: &[barrow_engine::path::Step]) -> String {
    path.iter().map(ToString::to_string).collect::<Vec<_>>().join(".")
}
