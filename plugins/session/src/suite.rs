//! A project's own tests: the scenarios and recordings in its `tests/`.

use std::sync::Arc;

use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, DocKind, Folder};

use crate::{Replay, Run, read_recording, run_scenario};

/// What came of one test.
#[derive(Clone, Debug, PartialEq)]
pub struct TestResult {
    /// Its file, from the project's folder.
    pub file: String,
    /// What went wrong. With nothing here, it passed.
    pub failures: Vec<Diagnostic>,
}

/// Runs every test on the project as it was compiled, unless an error stops play.
pub fn run_tests(folder: &Folder, compiled: &Arc<Compiled>, progress: &Progress) -> Option<Vec<TestResult>> {
    compiled.content()?;
    // Only the maps of another seed can still keep a test from starting.
    let errors = |for_seed: Arc<Compiled>| for_seed.blockers().cloned().collect::<Vec<_>>();
    let mut results = Vec::new();
    let unread: Vec<_> = folder.broken().filter(|doc| doc.kind == DocKind::Scenario).collect();
    for file in unread.iter().map(|doc| doc.file()) {
        let failures =
            folder.findings().into_iter().filter(|finding| finding.is_error() && finding.file == file).collect();
        results.push(TestResult { file, failures });
    }
    for (id, scenario) in compiled.project.scenarios.iter().take_while(|_| !progress.is_cancelled()) {
        let doc = DocKind::Scenario.id(id.clone());
        if !unread.contains(&&doc) {
            let judge =
                |mut run| run_scenario(scenario, &mut run).iter().map(|failure| failure.finding(&doc.file())).collect();
            results.push(TestResult {
                failures: Run::new(compiled, scenario.seed).map_or_else(errors, judge),
                file: doc.file(),
            });
        }
    }
    for file in folder.recordings().into_iter().filter(|file| file.starts_with("tests/")) {
        let failure = |code, message: String| vec![Diagnostic::error(code, &file, Vec::new(), message)];
        let verify = |mut replay: Replay| {
            replay.finish(progress);
            let diverged = |frame| failure("diverged", format!("by frame {frame}, the game is not as it was recorded"));
            replay.diverged_at().map(diverged).unwrap_or_default()
        };
        let failures = match read_recording(&folder.root().join(&file)) {
            Ok(recording) if recording.cut_short => {
                failure("cut_short", "the recording is cut short or damaged".into())
            }
            Ok(recording) => Replay::new(Arc::new(recording), compiled).map_or_else(errors, verify),
            Err(error) => failure("unreadable", error.to_string()),
        };
        results.push(TestResult { file, failures });
    }
    results.sort_by(|a, b| a.file.cmp(&b.file));
    Some(results)
}
