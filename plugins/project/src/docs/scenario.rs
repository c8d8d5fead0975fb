//! `tests/ID.scenario.ron`.

use barrow_crawl::{Action, Consequence};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};
use barrow_engine::meta::{Bounds, Initial, Names, is_default};
use barrow_hexweb::Node;
use barrow_triggers::Condition;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::PlayFrom;

/// A script of actions and expectations.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Scenario {
    /// The seed of the game's dice.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: u64,
    /// What is done and expected, in order.
    pub steps: Vec<ScenarioStep>,
}

/// One step of a scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub enum ScenarioStep {
    /// The party steps one cell.
    Move(Dir),
    /// The party steps so many cells one way, or until it is refused.
    Walk(Dir, #[reflect(@Bounds(1.0, 10_000.0), @Initial(2.0))] u32),
    /// The party opens the door next to it.
    Open(Dir),
    /// The party pulls the lever or takes the stairs under it.
    Use,
    /// The party looks for secret doors.
    Search,
    /// The party tries to force the stuck door next to it.
    Force(Dir),
    /// The party fights one round.
    Attack,
    /// The party attacks until the encounter is over.
    Fight,
    /// The party leaves the encounter.
    Flee,
    /// The party lets one round pass.
    Wait,
    /// The party moves a piece of the open puzzle from one node to another.
    MovePiece(Node, Node),
    /// The party makes the moves that solve the open puzzle.
    SolvePuzzle,
    /// The party leaves the open puzzle.
    LeavePuzzle,
    /// A consequence is issued from outside.
    Referee(Consequence),
    /// The referee moves the party to any cell.
    Teleport {
        /// The level.
        #[reflect(@Names::Level)]
        level: Id,
        /// The cell.
        at: Cell,
    },
    /// The party stands still for so many fixed steps, of which 60 are a second. No round passes.
    Idle(#[reflect(@Bounds(1.0, 216_000.0), @Initial(60.0))] u32),
    /// Play begins somewhere else than at the start. It must be the first step.
    StartAt {
        /// The level.
        #[reflect(@Names::Level)]
        level: Id,
        /// The cell.
        at: Cell,
        /// What the first member carries, beyond the usual.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        items: Vec<barrow_crawl::Carried>,
        /// Starting values in place of the project's.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        flags: Vec<StartingFlag>,
    },
    /// Something must be true at this point.
    Expect(Expectation),
}

/// A flag with the value that it starts with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub struct StartingFlag {
    /// The flag.
    #[reflect(@Names::Flag)]
    pub key: Id,
    /// Its value.
    pub value: barrow_triggers::FlagValue,
}

impl ScenarioStep {
    /// The step that is an action.
    pub fn of(action: Action) -> Self {
        match action {
            Action::Move(dir) => Self::Move(dir),
            Action::Open(dir) => Self::Open(dir),
            Action::Force(dir) => Self::Force(dir),
            Action::Use => Self::Use,
            Action::Search => Self::Search,
            Action::Attack => Self::Attack,
            Action::Flee => Self::Flee,
            Action::Wait => Self::Wait,
            Action::MovePiece(from, to) => Self::MovePiece(from, to),
            Action::LeavePuzzle => Self::LeavePuzzle,
        }
    }

    /// The step that begins play somewhere.
    pub fn start_at(from: &PlayFrom) -> Self {
        let items = from.items.iter().filter(|(_, count)| **count > 0);
        let items = items.map(|(item, count)| barrow_crawl::Carried { item: item.clone(), quantity: *count });
        let flags = from.flags.iter().map(|(key, value)| StartingFlag { key: key.clone(), value: value.clone() });
        Self::StartAt { level: from.level.clone(), at: from.at, items: items.collect(), flags: flags.collect() }
    }

    /// Where it begins play, if it does.
    pub fn start(&self) -> Option<PlayFrom> {
        let Self::StartAt { level, at, items, flags } = self else { return None };
        let items = items.iter().map(|carried| (carried.item.clone(), carried.quantity)).collect();
        let flags = flags.iter().map(|flag| (flag.key.clone(), flag.value.clone())).collect();
        Some(PlayFrom { level: level.clone(), at: *at, items, flags })
    }

    /// The one action that it is, if it is one.
    pub fn action(&self) -> Option<Action> {
        Some(match *self {
            Self::Move(dir) => Action::Move(dir),
            Self::Open(dir) => Action::Open(dir),
            Self::Force(dir) => Action::Force(dir),
            Self::Use => Action::Use,
            Self::Search => Action::Search,
            Self::Attack => Action::Attack,
            Self::Flee => Action::Flee,
            Self::Wait => Action::Wait,
            Self::MovePiece(from, to) => Action::MovePiece(from, to),
            Self::LeavePuzzle => Action::LeavePuzzle,
            _ => return None,
        })
    }
}

/// Something that a scenario holds to be true where it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub enum Expectation {
    /// The game has been won.
    Victory,
    /// The game has been lost.
    Defeat,
    /// The game goes on.
    Playing,
    /// The game can still be won.
    Winnable,
    /// This trigger has fired.
    Fired(#[reflect(@Names::Trigger)] Id),
    /// This trigger has not fired.
    NotFired(#[reflect(@Names::Trigger)] Id),
    /// A consequence of a trigger has been dropped.
    Dropped {
        /// The trigger.
        #[reflect(@Names::Trigger)]
        trigger: Id,
        /// The code of the rejection, such as encounter_in_progress.
        code: Id,
    },
    /// The step before was refused with this code.
    Refused(Id),
    /// The player has just read a message that contains this text.
    Told(Id),
    /// The journal has a line that contains this text.
    Journal(Id),
    /// A condition is true.
    Holds(Condition),
    /// The party is on a level.
    On {
        /// The level.
        #[reflect(@Names::Level)]
        level: Id,
        /// The cell, if that matters.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<Cell>,
    },
    /// A door is open, or closed.
    Door {
        /// The level that has the door.
        #[reflect(@Names::Level)]
        level: Id,
        /// The door.
        #[reflect(@Names::Door)]
        door: Id,
        /// Whether it stands open.
        open: bool,
    },
    /// The party is in an encounter, or is not.
    Fighting(bool),
    /// This many rounds have passed since play began.
    Round(u64),
    /// The party carries exactly so many of an item.
    Carries {
        /// The item.
        #[reflect(@Names::Item)]
        item: Id,
        /// How many, all members together.
        #[reflect(@Initial(1.0))]
        count: u64,
    },
    /// The HUD shows this text somewhere.
    Hud(Id),
    /// No consequence of any trigger has been dropped.
    NothingDropped,
}
