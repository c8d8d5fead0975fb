//! Running a scenario through a session, and judging its expectations.

use barrow_crawl::{Action, EntityKind, Event, Status};
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::{path, text};
use barrow_hexweb::{Budget, Hint, Problem};
use barrow_project::{Expectation, Scenario, ScenarioStep};
use barrow_triggers::Note;
use serde::Serialize;

use crate::{Input, Run, Session};

/// `Fight` gives up after this many rounds, since neither side need be able to hurt the other.
const LONGEST_FIGHT: usize = 1_000;

/// An expectation that was not met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// The index of its step, from 0.
    pub step: usize,
    /// What was expected, and what was so.
    pub message: String,
}

impl Failure {
    /// The failure as a finding about its scenario's file.
    pub fn finding(&self, file: &str) -> Diagnostic {
        Diagnostic::error("expectation", file, path!["steps", self.step], &self.message)
    }
}

/// Plays a scenario's steps. Each takes the frames that it takes in the window. The script goes on
/// after a failed expectation.
pub fn run_scenario(scenario: &Scenario, run: &mut Run) -> Vec<Failure> {
    let mut failures = Vec::new();
    for (index, step) in scenario.steps.iter().enumerate() {
        match step {
            ScenarioStep::Expect(expectation) => {
                failures.extend(unmet(expectation, run.session()).map(|found| Failure {
                    step: index,
                    message: format!("expected {}, but {found}", text::write_line(expectation).unwrap_or_default()),
                }))
            }
            ScenarioStep::Referee(consequence) => perform(run, Input::Referee(consequence.clone())),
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
    failures
}

/// Follows the hints to the end. With no puzzle open, that is a refusal as for any move.
fn solve_puzzle(run: &mut Run) {
    let Some((_, puzzle, play)) = run.session().game().facts().open_puzzle() else {
        return perform(run, Input::Press(Action::LeavePuzzle));
    };
    let (puzzle, mut play) = (puzzle.clone(), play.clone());
    let Ok(problem) = Problem::new(&puzzle) else { return };
    let Some(solution) = problem.verdict(Budget::CHECK).solution().copied() else { return };
    while let Some(Hint { from, to, .. }) = problem.hint(&solution, &problem.layout(&puzzle, play.places()))
        && play.make_move(&puzzle, from, to).is_ok()
    {
        perform(run, Input::Press(Action::MovePiece(from, to)));
    }
}

fn perform(run: &mut Run, input: Input) {
    run.step(vec![input]);
    while !run.session().is_ready() {
        run.step(Vec::new());
    }
}

/// What is so instead, if the expectation is not met.
fn unmet(expectation: &Expectation, session: &Session) -> Option<String> {
    let (game, state) = (session.game(), session.game().state());
    let unless = |met: bool, found: &dyn Fn() -> String| (!met).then(found);
    let status = |wanted: Status| {
        let found = match state.status {
            Status::Playing => "the game goes on",
            Status::Victory => "the game has been won",
            Status::Defeat => "the game has been lost",
        };
        unless(state.status == wanted, &|| found.to_owned())
    };
    let exists = |id: &str| game.content().triggers.triggers().iter().any(|trigger| trigger.id == id);
    match expectation {
        Expectation::Victory => status(Status::Victory),
        Expectation::Defeat => status(Status::Defeat),
        Expectation::Playing => status(Status::Playing),
        Expectation::Fired(id) | Expectation::NotFired(id) if !exists(id) => Some("there is no such trigger".into()),
        Expectation::Fired(id) => unless(state.fired.contains(id), &|| "it has not fired".into()),
        Expectation::NotFired(id) => unless(!state.fired.contains(id), &|| "it has fired".into()),
        Expectation::Dropped { trigger: wanted, code: wanted_code } => {
            let is_it = |event: &Event| matches!(event, Event::Noted(Note::Dropped { trigger, code, .. }) if trigger == wanted && wanted_code == code);
            unless(game.events(0..game.log().len()).any(is_it), &|| "no such consequence has been dropped".into())
        }
        Expectation::Refused(wanted) => {
            let code = session
                .turns()
                .iter()
                .next_back()
                .and_then(|turn| turn.result.as_ref().err())
                .map(|refusal| refusal.rejection.code());
            unless(code == Some(wanted), &|| {
                code.map_or("the step before was accepted".into(), |code| format!("it was refused with {code}"))
            })
        }
        Expectation::Told(part) => {
            let messages = session.hud().messages;
            unless(messages.iter().any(|message| message.contains(part.as_str())), &|| {
                format!("the player read \"{}\"", messages.join(" "))
            })
        }
        Expectation::Journal(part) => {
            unless(state.journal.lines().iter().any(|line| line.contains(part.as_str())), &|| {
                "the journal has no such line".into()
            })
        }
        Expectation::Holds(condition) => {
            unless(condition.holds(&game.facts()), &|| condition.read(&game.facts()).found)
        }
        Expectation::On { level, at } => unless(state.level == *level && at.is_none_or(|at| at == state.at), &|| {
            format!("the party is at {} in {}", state.at, state.level)
        }),
        Expectation::Door { level, door, open } => match game
            .content()
            .levels
            .get(level)
            .and_then(|floor| floor.entities().get(door))
            .map(|entity| &entity.kind)
        {
            Some(EntityKind::Door(authored)) => unless(state.door(level, door, authored).open == *open, &|| {
                format!("it is {}", if *open { "closed" } else { "open" })
            }),
            _ => Some("there is no such door".into()),
        },
        Expectation::Fighting(wanted) => unless(state.encounter.is_some() == *wanted, &|| {
            format!("the party is {}in an encounter", if *wanted { "not " } else { "" })
        }),
        Expectation::Round(wanted) => unless(state.round == *wanted, &|| format!("{} rounds have passed", state.round)),
    }
}
