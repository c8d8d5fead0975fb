//! What is wrong with a project. An error stops play; a warning is a lint of design, and never does.

mod generated;
mod levels;
mod lints;
mod names;
mod pipelines;
pub(crate) mod puzzles;
mod triggers;

use std::sync::Arc;

use barrow_engine::diagnostic::{Diagnostic, Severity};
use barrow_engine::jobs::Progress;
use barrow_engine::limits;
use barrow_engine::path::Path;
use barrow_engine::walk::out_of_bounds;
pub use pipelines::pipeline_findings;
use rayon::prelude::*;

use crate::fix::Fixes;
use crate::names::{is_live, use_of, walk_document};
use crate::{Compiled, DocId, DocKind, Document, Generator, Use, Uses};

/// The uses in one document, and the findings that need no other.
pub(crate) type Walked = (Arc<[Use]>, Vec<Diagnostic>);

/// Finds the uses, and adds the findings.
pub(crate) fn check(compiled: &mut Compiled, (generator, progress): (&Generator, &Progress), with_lints: bool) {
    let documents: Vec<_> = compiled.project.documents().collect();
    let of_one = |(doc, document): &(DocId, Document)| {
        let (uses, mut findings) = generator.walks.answer(doc, document.clone(), progress, |it| walk(doc, it));
        findings.extend(check_among_others(compiled, doc, document));
        (uses, findings)
    };
    let (uses, mut findings): (Vec<_>, Vec<_>) = documents.par_iter().map(of_one).unzip();
    compiled.uses = Uses(uses);

    // With its manifest unread, nearly everything else in a project would seem to be wrong.
    let unread = |doc: &DocId| compiled.findings.iter().any(|finding| finding.is_error() && finding.file == doc.file());
    if unread(&DocId::manifest()) {
        return;
    }
    let mut fixes = Fixes::default();
    findings.extend([names::check(compiled, &unread, &mut fixes), triggers::check(&compiled.project, &mut fixes)]);
    let has_errors = findings.iter().flatten().chain(&compiled.findings).any(Diagnostic::is_error);
    findings.extend((with_lints && !progress.is_cancelled()).then(|| lints::check(compiled, has_errors, &mut fixes)));
    compiled.fixes = fixes;
    compiled.findings.extend(findings.into_iter().flatten());
    compiled.findings.sort_by(|a, b| (a.severity, &a.file).cmp(&(b.severity, &b.file)));
}

/// The error of a project whose generated levels are too large together. None of them is then generated.
pub(crate) fn generated_past_limit(project: &crate::Project) -> Option<Diagnostic> {
    let pipelines =
        project.levels.values().filter_map(|level| project.pipelines.get(&level.generated.as_ref()?.pipeline));
    // A pipeline that is too large by itself has an error of its own, and does not run.
    let sizes =
        pipelines.map(|pipeline| pipeline.size).filter(|(width, height)| *width.max(height) <= limits::SIDE as u32);
    let cells: u64 = sizes.map(|(width, height)| u64::from(width) * u64::from(height)).sum();
    (cells > limits::PROJECT_CELLS).then(|| {
        let message =
            format!("the generated levels have {cells} cells, past the limit of {} in all", limits::PROJECT_CELLS);
        finding("limit", &DocId::manifest(), Path::new(), message)
    })
}

/// A finding that is an error only where it bears on play.
fn finding(code: &'static str, doc: &DocId, path: Path, message: String) -> Diagnostic {
    let severity = if is_live(doc, &path) { Severity::Error } else { Severity::Warning };
    Diagnostic { severity, ..Diagnostic::error(code, doc.file(), path, message) }
}

fn walk(doc: &DocId, document: &Document) -> Walked {
    let (mut uses, mut findings) = (Vec::new(), Vec::new());
    walk_document(doc, document, &mut |path, value, around| {
        uses.extend(use_of(doc, path, value, around));
        // A pipeline judges its own parameters, and only those of enabled passes.
        let complaint = out_of_bounds(value, around).filter(|_| doc.kind != DocKind::Pipeline);
        findings.extend(complaint.map(|message| finding("out_of_bounds", doc, path.to_vec(), message)));
    });
    uses.extend(crate::fields::uses(doc, document));
    match document {
        Document::Tileset(tileset) => findings.extend(
            tileset
                .problems()
                .into_iter()
                .map(|problem| Diagnostic::warning("bad_tile", doc.file(), Path::new(), problem)),
        ),
        Document::Animation(graph) => {
            findings.extend(graph.past_limit().map(|(path, message)| finding("limit", doc, path, message)))
        }
        _ => {}
    }
    (uses.into(), findings)
}

fn check_among_others(compiled: &Compiled, doc: &DocId, document: &Document) -> Vec<Diagnostic> {
    match document {
        Document::Level(_) => levels::check(compiled, doc),
        Document::Pipeline(pipeline) => pipelines::check(compiled, doc, pipeline),
        Document::Manifest(_) if compiled.levels.len() > limits::LEVELS => {
            let message = format!("the project is past the limit of {} levels", limits::LEVELS);
            vec![finding("limit", doc, Path::new(), message)]
        }
        _ => Vec::new(),
    }
}
