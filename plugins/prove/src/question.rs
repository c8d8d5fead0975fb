//! The verdict on one seed of a project.

use std::sync::Arc;

use barrow_crawl::{Consequence, Status};
use barrow_project::{Compiled, Scenario};
use barrow_search::{Limits, Line, Proof, Review, Step, prove, review};
use barrow_session::{Run, begin_scenario, run_scenario};

use crate::steps_of;

/// What is asked of a project.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// The play seed.
    pub seed: u64,
    /// A script to play first, so that the answer is about the state after it.
    pub from: Option<Scenario>,
    /// When to give up.
    pub limits: Limits,
}

/// A verdict, with the run that it is about.
#[derive(Clone)]
pub struct Answer {
    /// The game as it stood when the question was asked, on the maps of its seed.
    pub run: Run,
    /// The verdict.
    pub proof: Proof,
}

/// The verdict on a project's usual seed. One that cannot be played gets `unknown`.
pub fn prove_project(compiled: &Arc<Compiled>, limits: &Limits) -> Proof {
    let answer = Question { limits: limits.clone(), ..Question::default() }.ask(compiled);
    answer.map_or_else(|broken| unplayable(&broken), |answer| answer.proof)
}

/// The verdict on a project that an error keeps from being played.
pub fn unplayable(compiled: &Compiled) -> Proof {
    let error = compiled.blockers().next().map_or("", |error| &error.message);
    Proof::unknown(format_args!("it cannot be played, because {error}"))
}

impl Question {
    /// If an error stops play, the result is the check that has it.
    pub fn ask(&self, compiled: &Arc<Compiled>) -> Result<Answer, Arc<Compiled>> {
        let script = Scenario { seed: self.seed, ..self.from.clone().unwrap_or_default() };
        let mut run = begin_scenario(compiled, &script)?;
        run_scenario(&script, &mut run);
        let game = run.session().game();
        let mut proof = prove(game.content(), game.state(), &self.limits);
        if proof.may_be_interrupted {
            let lines = [(&mut proof.win, Status::Victory), (&mut proof.stuck, Status::Playing)];
            let replays = |(line, ending): (&mut Option<Line>, Status)| {
                line.as_mut().is_none_or(|line| win_interruptions(line, run.clone()) == ending)
            };
            if !lines.into_iter().all(replays) {
                proof = Proof::unknown("a timer or a plate gets in the way of the witness");
            }
        }
        Ok(Answer { run, proof })
    }
}

/// Plays a line frame by frame, adds a step for each fight that it does not expect, and returns how the game ends.
fn win_interruptions(line: &mut Line, mut run: Run) -> Status {
    for step in std::mem::take(&mut line.steps) {
        let is_for_a_fight = matches!(step, Step::Referee(Consequence::WinEncounter | Consequence::FleeEncounter));
        let is_interrupted = !is_for_a_fight && run.session().game().state().encounter.is_some();
        let steps = is_interrupted.then_some(Step::Referee(Consequence::WinEncounter)).into_iter().chain([step]);
        let part = Line { steps: steps.collect(), ..Line::default() };
        run_scenario(&Scenario { steps: steps_of(&part), ..Scenario::default() }, &mut run);
        line.steps.extend(part.steps);
    }
    run.session().game().state().status
}

impl Answer {
    /// What can never happen, which gates can be bypassed, and the order of things.
    pub fn review(&self, limits: &Limits) -> Review {
        let game = self.run.session().game();
        review(game.content(), game.state(), limits)
    }

    /// How a witness ends when it is played as a scenario, frame by frame.
    pub fn replay(&self, line: &Line) -> Status {
        let mut run = self.run.clone();
        run_scenario(&Scenario { steps: steps_of(line), ..Scenario::default() }, &mut run);
        run.session().game().state().status
    }
}
