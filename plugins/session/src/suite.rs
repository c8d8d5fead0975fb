//! A project's own tests: the scenarios and recordings in its `tests/`.

use std::collections::BTreeSet;
use std::sync::Arc;

use barrow_crawl::Event;
use barrow_engine::Id;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::jobs::Progress;
use barrow_project::{Compiled, DocKind, Folder, Scenario};

use crate::{Divergence, Replay, Session, begin_scenario, read_recording, run_scenario};

/// What came of one test.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TestResult {
    /// Its file, from the project's folder.
    pub file: String,
    /// What went wrong. With nothing here, it passed.
    pub failures: Vec<Diagnostic>,
    /// How many frames had run at each of those, unless it could not be run at all.
    pub failed_at: Vec<u32>,
    /// How many frames it ran.
    pub frames: u32,
    /// The triggers that fired in it.
    pub fired: BTreeSet<Id>,
}

impl TestResult {
    fn of(session: &Session) -> Self {
        let fired = session.game().events(0..session.game().log().len());
        let fired =
            fired.filter_map(|event| if let Event::Fired { trigger, .. } = event { Some(trigger) } else { None });
        Self { frames: session.frames(), fired: fired.cloned().collect(), ..Self::default() }
    }

    fn unrun(failures: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { failures: failures.into_iter().collect(), ..Self::default() }
    }
}

/// Only another seed's maps or another start can still keep a test from beginning.
fn unplayable(checked: Arc<Compiled>) -> TestResult {
    TestResult::unrun(checked.blockers().cloned())
}

fn of_scenario(file: &str, scenario: &Scenario, compiled: &Arc<Compiled>) -> TestResult {
    begin_scenario(compiled, scenario).map_or_else(unplayable, |mut run| {
        let failures = run_scenario(scenario, &mut run);
        let (failures, failed_at) = failures.iter().map(|failure| (failure.finding(file), failure.frame)).unzip();
        TestResult { failures, failed_at, ..TestResult::of(run.session()) }
    })
}

fn of_recording(file: &str, folder: &Folder, compiled: &Arc<Compiled>, progress: &Progress) -> TestResult {
    let failure = |code, message: String| vec![Diagnostic::error(code, file, Vec::new(), message)];
    let verify = |mut replay: Replay| {
        replay.finish(progress);
        let Some(checked) = replay.diverged_at() else { return TestResult::of(replay.session()) };
        let (frame, message) = match Divergence::of_replay(&replay, progress) {
            Some(divergence) => (divergence.frame, divergence.in_words()),
            None => (checked, format!("by frame {checked}, the game is not as it was recorded")),
        };
        TestResult {
            failures: failure("diverged", message),
            failed_at: vec![frame],
            ..TestResult::of(replay.session())
        }
    };
    match read_recording(&folder.root().join(file)) {
        Ok(recording) if recording.cut_short => {
            TestResult::unrun(failure("cut_short", "the recording is cut short or damaged".into()))
        }
        Ok(recording) => Replay::new(Arc::new(recording), compiled).map_or_else(unplayable, verify),
        Err(error) => TestResult::unrun(failure("unreadable", error.to_string())),
    }
}

/// Runs every test on the project as it was compiled, unless an error stops play.
pub fn run_tests(folder: &Folder, compiled: &Arc<Compiled>, progress: &Progress) -> Option<Vec<TestResult>> {
    compiled.content()?;
    let mut results = Vec::new();
    let unread: Vec<_> = folder.broken().filter(|doc| doc.kind == DocKind::Scenario).collect();
    for file in unread.iter().map(|doc| doc.file()) {
        let errors = folder.findings().into_iter().filter(|finding| finding.is_error() && finding.file == file);
        results.push(TestResult { file: file.clone(), ..TestResult::unrun(errors) });
    }
    for (id, scenario) in compiled.project.scenarios.iter().take_while(|_| !progress.is_cancelled()) {
        let doc = DocKind::Scenario.id(id.clone());
        if !unread.contains(&&doc) {
            results.push(TestResult { file: doc.file(), ..of_scenario(&doc.file(), scenario, compiled) });
        }
    }
    for file in folder.recordings().into_iter().filter(|file| file.starts_with("tests/") && !progress.is_cancelled()) {
        results.push(TestResult { file: file.clone(), ..of_recording(&file, folder, compiled, progress) });
    }
    results.sort_by(|a, b| a.file.cmp(&b.file));
    Some(results)
}

/// Which of the project's `own` triggers this is, or is a copy of. A copy's id is its level's and its stamp's, and then
/// the original's.
pub(crate) fn original_of<'a>(id: &'a str, own: &BTreeSet<&str>) -> Option<&'a str> {
    let endings = id.match_indices('_').map(|(at, _)| &id[at + 1..]);
    [id].into_iter().chain(endings).find(|id| own.contains(id))
}

/// The triggers of the project's own graphs that fire in none of some tests, in the order of the documents.
/// One that belongs to a prefab counts as fired if any stamp's copy of it has.
pub fn untested_triggers(compiled: &Compiled, results: &[TestResult]) -> Vec<Id> {
    let ids = || compiled.project.all_triggers().map(|(.., trigger)| &trigger.id);
    let mut untested: BTreeSet<&str> = ids().map(Id::as_str).collect();
    let own = untested.clone();
    for fired in results.iter().flat_map(|result| &result.fired) {
        original_of(fired, &own).into_iter().for_each(|id| _ = untested.remove(id));
    }
    ids().filter(|id| untested.contains(id.as_str())).cloned().collect()
}
