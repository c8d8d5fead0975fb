//! Turning a run into a scenario that expects its outcomes, and so outlives harmless edits.

use std::collections::BTreeSet;
use std::sync::Arc;

use barrow_crawl::{Event, State};
use barrow_project::{Compiled, Expectation, Scenario, ScenarioStep};
use barrow_triggers::{Condition, Happening, Note};

use crate::expect::{of_status, restated};
use crate::scenario::take_step;
use crate::script::Script;
use crate::{Deed, Run, Session, Turn, begin_scenario};

/// What a turn gives reason to expect, and is so after it.
fn after_turn(session: &Session, turn: &Turn) -> Vec<Expectation> {
    let (game, state) = (session.game(), session.game().state());
    let chain = match &turn.result {
        Ok(chain) => chain.clone(),
        Err(refusal) => return vec![Expectation::Refused(refusal.rejection.code().into())],
    };
    let expect = |event: &Event| {
        Some(match event {
            Event::Fired { trigger, .. } => Expectation::Fired(trigger.clone()),
            Event::Arrived { level, .. } if turn.deed != Deed::Begin => {
                Expectation::On { level: level.clone(), at: None }
            }
            Event::Happened(Happening::ItemAcquired { item, .. }) => {
                Expectation::Carries { item: item.clone(), count: state.count_of(item) }
            }
            Event::Happened(Happening::DoorOpened { level, door }) => {
                Expectation::Door { level: level.clone(), door: door.clone(), open: true }
            }
            Event::Journal(line) => Expectation::Journal(line.clone()),
            Event::Said(text) => Expectation::Told(text.clone()),
            Event::Noted(Note::Dropped { trigger, code, .. }) => {
                Expectation::Dropped { trigger: trigger.clone(), code: (*code).into() }
            }
            _ => return None,
        })
    };
    game.events(chain).filter_map(expect).collect()
}

fn at_the_end(session: &Session) -> Vec<Expectation> {
    let (game, state) = (session.game(), session.game().state());
    let status = of_status(state.status);
    let flags = state.flags.iter().filter(|(key, value)| game.content().flags.get(*key) != Some(value));
    let flags =
        flags.map(|(key, value)| Expectation::Holds(Condition::FlagEquals { key: key.clone(), value: value.clone() }));
    let items = game.content().items.keys().map(|item| (item.clone(), state.count_of(item)));
    let items = items.filter(|(_, count)| *count > 0).map(|(item, count)| Expectation::Carries { item, count });
    let shown = session.hud().banner.map(|banner| Expectation::Hud(banner.into()));
    let place = Expectation::On { level: state.level.clone(), at: Some(state.at) };
    [status, place].into_iter().chain(flags).chain(items).chain(shown).chain([Expectation::NothingDropped]).collect()
}

/// Adds a step, as one with the step before if both walk the same way.
fn add(steps: &mut Vec<ScenarioStep>, step: ScenarioStep) {
    match (steps.last_mut(), &step) {
        (Some(ScenarioStep::Walk(dir, cells)), ScenarioStep::Move(next)) if dir == next => *cells += 1,
        (Some(last @ ScenarioStep::Move(_)), ScenarioStep::Move(next)) if *last == step => {
            *last = ScenarioStep::Walk(*next, 2)
        }
        _ => steps.push(step),
    }
}

/// Plays a script's steps on a project, and writes down what comes of them as expectations, each where
/// it first holds. So the result passes on that project, but for any that the script had. With it comes how the game stood at the end.
/// If an error stops play, the result is the check that has it.
pub fn keep_as_test(compiled: &Arc<Compiled>, script: &Scenario) -> Result<(Scenario, State), Arc<Compiled>> {
    let mut run = begin_scenario(compiled, script)?;
    let (mut steps, mut said, mut read) = (Vec::new(), BTreeSet::new(), 0);
    let holds = |expectation: &Expectation, run: &Run| crate::expect::unmet(expectation, run.session()).is_none();
    for step in &script.steps {
        take_step(step, &mut run);
        add(&mut steps, step.clone());
        let (session, first) = (run.session(), steps.len());
        for expectation in session.turns().since(read).flat_map(|turn| after_turn(session, turn)) {
            // What has once come true stays so, and a second time would say nothing.
            let is_lasting =
                matches!(expectation, Expectation::Fired(_) | Expectation::Journal(_) | Expectation::Dropped { .. });
            let step = ScenarioStep::Expect(expectation.clone());
            let is_news =
                if is_lasting { said.insert(format!("{expectation:?}")) } else { !steps[first..].contains(&step) };
            steps.extend((is_news && holds(&expectation, &run)).then_some(step));
        }
        read = session.turns().len();
    }
    let first = steps.iter().rposition(|step| !matches!(step, ScenarioStep::Expect(_))).unwrap_or(0);
    for step in at_the_end(run.session()).into_iter().filter(|it| holds(it, &run)).map(ScenarioStep::Expect) {
        if !steps[first..].contains(&step) {
            steps.push(step);
        }
    }
    Ok((Scenario { seed: script.seed, steps }, run.session().game().state().clone()))
}

/// A scenario with each expectation that fails changed to what is so, or left out where it has no such form.
/// If an error stops play, the result is the check that has it.
pub fn accept_outcomes(compiled: &Arc<Compiled>, scenario: &Scenario) -> Result<Scenario, Arc<Compiled>> {
    let mut run = begin_scenario(compiled, scenario)?;
    let accept = |step: &ScenarioStep| match step {
        ScenarioStep::Expect(expectation) => restated(expectation, run.session()).map(ScenarioStep::Expect),
        step => {
            take_step(step, &mut run);
            Some(step.clone())
        }
    };
    Ok(Scenario { seed: scenario.seed, steps: scenario.steps.iter().filter_map(accept).collect() })
}

/// [`keep_as_test`], of all that was done in a run. With the scenario comes whether it ends as the run
/// did, which it need not after an edit.
pub fn keep_run(run: &Run, compiled: &Arc<Compiled>) -> Result<(Scenario, bool), Arc<Compiled>> {
    let (script, seed, played) = (Script::of(run), run.edition().start().seed, run.session().game().state());
    let keep = |scenario: &Scenario| {
        let (kept, end) = keep_as_test(compiled, scenario)?;
        let is_faithful = (end.status, &end.level, end.at, &end.party)
            == (played.status, &played.level, played.at, &played.party)
            && (&end.flags, &end.fired, &end.journal) == (&played.flags, &played.fired, &played.journal);
        Ok::<_, Arc<Compiled>>((kept, is_faithful))
    };
    let hurried = Scenario { seed, steps: script.hurried() };
    match keep(&hurried)? {
        (_, false) => {
            keep(&Scenario { seed, steps: script.timed(begin_scenario(compiled, &hurried)?, run.session().steps()) })
        }
        faithful => Ok(faithful),
    }
}
