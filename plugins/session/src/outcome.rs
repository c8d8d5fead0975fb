//! How a run stands, for reports and expectations.

use std::collections::BTreeMap;

use barrow_crawl::{Event, Game, Status};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_triggers::{FlagValue, Note};
use serde::Serialize;

/// A trigger's consequence that was rejected.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Dropped {
    /// The trigger.
    pub trigger: Id,
    /// The consequence's position, from 0.
    pub position: usize,
    /// The consequence's kind.
    pub kind: Id,
    /// The rejection.
    pub code: &'static str,
}

/// The referee's summary of a game. Lists are in order of occurrence.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Outcome {
    /// Whether it goes on.
    pub status: Status,
    /// The party's level.
    pub level: Id,
    /// The party's cell.
    pub at: Cell,
    /// The flags that have a value.
    pub flags: BTreeMap<Id, FlagValue>,
    /// Each firing.
    pub fired: Vec<Id>,
    /// Each suppression at the depth limit.
    pub suppressed: Vec<Id>,
    /// Each dropped consequence.
    pub dropped: Vec<Dropped>,
    /// The journal.
    pub journal: Vec<Id>,
    /// Whether a cascade was stopped.
    pub runaway: bool,
}

impl Outcome {
    /// Sums a game up from its state and its log.
    pub fn of(game: &Game) -> Self {
        let state = game.state();
        let journal = state.journal.lines().iter().cloned().collect();
        let mut outcome = Self {
            status: state.status,
            level: state.level.clone(),
            at: state.at,
            flags: state.flags.clone(),
            journal,
            ..Self::default()
        };
        for event in game.events(0..game.log().len()) {
            match event {
                Event::Fired { trigger, .. } => outcome.fired.push(trigger.clone()),
                Event::Noted(Note::Suppressed { trigger }) => outcome.suppressed.push(trigger.clone()),
                Event::Noted(Note::Runaway { .. }) => outcome.runaway = true,
                Event::Noted(Note::Dropped { trigger, position, kind, code }) => {
                    outcome.dropped.push(Dropped {
                        trigger: trigger.clone(),
                        position: *position,
                        kind: kind.clone(),
                        code,
                    });
                }
                _ => {}
            }
        }
        outcome
    }
}
