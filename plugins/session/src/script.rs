//! What was done in a run, as the steps of a scenario.

use std::collections::BTreeMap;

use barrow_crawl::{Action, Event, Rejection};
use barrow_engine::hash;
use barrow_project::ScenarioStep;
use barrow_triggers::{Ending, Happening};

use crate::scenario::take_step;
use crate::{Deed, Run, Session, Turn};

/// The steps, with `None` wherever a timer or a plate acted of itself.
pub(crate) struct Script(Vec<Option<ScenarioStep>>);

/// The turns that lead to the end of a run. What was played between making a save and loading it is left out.
fn lasting_turns(run: &Run) -> Vec<&Turn> {
    let (turns, reel) = (run.session().turns(), run.reel());
    // For each state, the number of turns after which the game first stood so.
    let (mut reached, mut session, mut counted) = (BTreeMap::new(), reel.editions.first.begin(), 0);
    let has_loads = turns.iter().any(|turn| matches!(turn.deed, Deed::Load(_)));
    while has_loads && reel.advance(&mut session) {
        if std::mem::replace(&mut counted, session.turns().len()) != counted {
            reached.entry(hash::of(session.game().state())).or_insert(counted);
        }
    }
    let (mut lasting, mut count) = (Vec::new(), turns.len());
    while let Some(turn) = count.checked_sub(1).and_then(|last| turns.get(last)) {
        let saved_at = match (&turn.deed, &turn.result) {
            (Deed::Load(state), Ok(_)) => reached.get(&hash::of(state)).copied().filter(|saved_at| *saved_at < count),
            _ => None,
        };
        count = saved_at.unwrap_or(count - 1);
        lasting.push(turn);
    }
    lasting.reverse();
    lasting
}

/// A refusal that the designer meant is worth a step. Walking into a wall is not.
fn is_telling(turn: &&Turn) -> bool {
    let rejection = turn.result.as_ref().err().map(|refusal| refusal.rejection);
    rejection.is_none_or(|rejection| matches!(rejection, Rejection::GateRefused | Rejection::Locked))
}

/// The one step that stands for a turn and for all like it just before: a fight to its end, or a solved puzzle.
fn summary(session: &Session, turn: &Turn) -> Option<ScenarioStep> {
    let happenings = session.game().events(turn.result.clone().ok()?).rev();
    let mut happenings = happenings.filter_map(|event| if let Event::Happened(it) = event { Some(it) } else { None });
    let is_of_fights =
        |it: &&Happening| matches!(it, Happening::EncounterBegan { .. } | Happening::EncounterEnded { .. });
    match turn.deed {
        Deed::Act(Action::Attack) => {
            let last = happenings.find(is_of_fights)?;
            matches!(last, Happening::EncounterEnded { ending: Ending::Won | Ending::Lost, .. })
                .then_some(ScenarioStep::Fight)
        }
        Deed::Act(Action::MovePiece(..)) => {
            happenings.any(|it| matches!(it, Happening::PuzzleSolved { .. })).then_some(ScenarioStep::SolvePuzzle)
        }
        _ => None,
    }
}

impl Script {
    pub fn of(run: &Run) -> Self {
        let mut steps =
            Vec::from_iter(run.edition().start().from.as_ref().map(|from| Some(ScenarioStep::start_at(from))));
        let mut turns: Vec<&Turn> = lasting_turns(run).into_iter().filter(is_telling).collect();
        turns.dedup_by(|a, b| a.result.is_err() && b.result.is_err() && a.deed == b.deed);
        for turn in turns {
            let step = match &turn.deed {
                Deed::Act(action) => ScenarioStep::of(*action),
                Deed::Referee(consequence) => ScenarioStep::Referee(consequence.clone()),
                Deed::Teleport(level, at) => ScenarioStep::Teleport { level: level.clone(), at: *at },
                deed => {
                    steps.extend((!deed.is_asked()).then_some(None));
                    continue;
                }
            };
            let summary = summary(run.session(), turn);
            let is_alike = |other: &ScenarioStep| std::mem::discriminant(other) == std::mem::discriminant(&step);
            while steps.pop_if(|last| summary.is_some() && last.as_ref().is_some_and(is_alike)).is_some() {}
            steps.push(summary.or(Some(step)));
        }
        Self(steps)
    }

    /// The steps, one straight after the other.
    pub fn hurried(&self) -> Vec<ScenarioStep> {
        self.0.iter().flatten().cloned().collect()
    }

    /// The steps, with the pauses that let timers and plates act where they did. Those are found by
    /// playing `fresh`, and come to `most` fixed steps at most.
    pub fn timed(&self, mut fresh: Run, mut most: u64) -> Vec<ScenarioStep> {
        let (mut steps, mut awaited, mut acted, mut read) = (Vec::new(), 0, 0, 0);
        for step in &self.0 {
            if let Some(step) = step {
                take_step(step, &mut fresh);
                steps.push(step.clone());
                continue;
            }
            awaited += 1;
            loop {
                let session = fresh.session();
                let news = session.turns().since(std::mem::replace(&mut read, session.turns().len()));
                acted += news.filter(|turn| !turn.deed.is_asked()).count();
                let is_pending = session.timers().next().is_some() || session.props_are_rolling();
                if acted >= awaited || most == 0 || !is_pending || !session.goes_on() {
                    break;
                }
                fresh.step(Vec::new());
                most -= 1;
                match steps.last_mut() {
                    Some(ScenarioStep::Idle(count)) => *count += 1,
                    _ => steps.push(ScenarioStep::Idle(1)),
                }
            }
        }
        steps
    }
}
