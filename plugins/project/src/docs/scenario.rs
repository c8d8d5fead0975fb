//! `tests/ID.scenario.ron`.

use barrow_crawl::{Action, Consequence};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};
use barrow_engine::meta::{Names, is_default};
use barrow_hexweb::Node;
use barrow_triggers::Condition;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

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
    /// Something must be true at this point.
    Expect(Expectation),
}

impl ScenarioStep {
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
            Self::Fight | Self::SolvePuzzle | Self::Referee(_) | Self::Expect(_) => return None,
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
}
