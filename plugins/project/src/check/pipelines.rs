//! What keeps a pipeline from running.

use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::path;
use barrow_engine::path::Path;
use barrow_procgen::{Fault, Need, Pipeline, Sources};

use crate::{Compiled, DocId};

/// What keeps a pipeline from running, as findings about its file.
pub fn pipeline_findings(file: &str, pipeline: &Pipeline, sources: &Sources) -> Vec<Diagnostic> {
    let finding = |fault: Fault| {
        let mut path = fault.entry.map_or_else(Path::new, |entry| path!["passes", entry, "pass"]);
        path.extend(fault.field.map(Into::into));
        Diagnostic::error(fault.code, file, path, fault.message)
    };
    pipeline.check_with(sources).into_iter().map(finding).collect()
}

pub(super) fn check(compiled: &Compiled, doc: &DocId, pipeline: &Pipeline) -> Vec<Diagnostic> {
    let project = &compiled.project;
    // A pipeline that only runs inside others builds on their passes, and its order is judged there.
    let is_a_part = || {
        project.pipelines.values().flat_map(|outer| outer.needs()).any(|need| need == Need::Pipeline(doc.id.clone()))
            && !project.levels.values().flat_map(|level| &level.generated).any(|from| from.pipeline == doc.id)
    };
    let mut findings = pipeline_findings(&doc.file(), pipeline, &project.sources_for(pipeline));
    // A missing document is found with the other names, which suggests the nearest.
    findings.retain(|found| found.code != "missing_source" && !(found.code == "wrong_order" && is_a_part()));
    findings
}
