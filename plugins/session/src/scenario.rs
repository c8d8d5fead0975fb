//! Running a scenario through a session.

use std::sync::Arc;

use barrow_crawl::{Action, Status, solving_moves};
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::path;
use barrow_project::{Compiled, Scenario, ScenarioStep};
use serde::Serialize;

use crate::expect::{in_words, unmet};
use crate::{Edition, Input, RecordingError, Run, Session, Start};

/// `Fight` gives up after this many rounds, since neither side need be able to hurt the other.
const LONGEST_FIGHT: usize = 1_000;

/// An expectation that was not met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// The index of its step, from 0.
    pub step: usize,
    /// How many frames had run by then.
    pub frame: u32,
    /// What was expected, and what was so.
    pub message: String,
}

impl Failure {
    /// The failure as a finding about its scenario's file.
    pub fn finding(&self, file: &str) -> Diagnostic {
        Diagnostic::error("expectation", file, path!["steps", self.step], &self.message)
    }
}

/// Begins play as a scenario does. If an error stops that, the result is the check that has it.
pub fn begin_scenario(compiled: &Arc<Compiled>, scenario: &Scenario) -> Result<Run, Arc<Compiled>> {
    let from = scenario.steps.first().and_then(ScenarioStep::start);
    Edition::new(compiled, Start { from, ..Start::new(scenario.seed) }).map(Run::on)
}

/// Plays a scenario's steps. Each takes the frames that it takes in the window. The script goes on
/// after a failed expectation.
pub fn run_scenario(scenario: &Scenario, run: &mut Run) -> Vec<Failure> {
    watch_scenario(scenario, run, |_| {})
}

/// [`run_scenario`], with a look at the game after each step.
pub fn watch_scenario(scenario: &Scenario, run: &mut Run, mut look: impl FnMut(&Session)) -> Vec<Failure> {
    let judge = |(index, step): (usize, &ScenarioStep)| {
        let message = match step {
            ScenarioStep::Expect(expectation) => unmet(expectation, run.session())
                .map(|found| format!("expected {}, but {found}", in_words(expectation))),
            ScenarioStep::StartAt { .. } if index > 0 => Some("StartAt must be the first step".into()),
            ScenarioStep::StartAt { .. } if run.edition().start().from != step.start() => {
                let start = Start { from: step.start(), ..run.edition().start().clone() };
                let begun = Edition::new(run.edition().source(), start).map(|edition| *run = Run::on(edition));
                begun.err().map(|checked| RecordingError::unplayable(&checked).to_string())
            }
            step => {
                take_step(step, run);
                None
            }
        };
        look(run.session());
        Some(Failure { step: index, frame: run.session().frames(), message: message? })
    };
    scenario.steps.iter().enumerate().filter_map(judge).collect()
}

/// Does what a step does to a game that has begun. No count in a file takes it past the longest recording.
pub(crate) fn take_step(step: &ScenarioStep, run: &mut Run) {
    match step {
        ScenarioStep::Referee(consequence) => perform(run, Input::Referee(consequence.clone())),
        ScenarioStep::Teleport { level, at } => run.teleport(level.clone(), *at),
        ScenarioStep::Idle(steps) => {
            (0..*steps).map_while(|_| (!run.is_full()).then(|| run.step(Vec::new()))).collect()
        }
        ScenarioStep::Walk(dir, cells) => {
            for _ in 0..*cells {
                let turns = run.session().turns().len();
                perform(run, Input::Press(Action::Move(*dir)));
                if run.is_full() || run.session().turns().since(turns).any(|turn| turn.result.is_err()) {
                    break;
                }
            }
        }
        ScenarioStep::Fight => {
            for _ in 0..LONGEST_FIGHT {
                let state = run.session().game().state();
                if state.encounter.is_none() || state.status != Status::Playing {
                    break;
                }
                perform(run, Input::Press(Action::Attack));
            }
        }
        ScenarioStep::SolvePuzzle => solve_puzzle(run),
        step => step.action().into_iter().for_each(|action| perform(run, Input::Press(action))),
    }
}

/// Follows the hints to the end. With no puzzle open, that is a refusal as for any move.
fn solve_puzzle(run: &mut Run) {
    let Some((_, puzzle, play)) = run.session().game().facts().open_puzzle() else {
        return perform(run, Input::Press(Action::LeavePuzzle));
    };
    solving_moves(puzzle, play).into_iter().flatten().for_each(|action| perform(run, Input::Press(action)));
}

fn perform(run: &mut Run, input: Input) {
    run.step(vec![input]);
    while !run.session().is_ready() {
        run.step(Vec::new());
    }
}
