//! All that can be asked of the rules, who asked, and the ways in which they say no.

use std::fmt;

use crate::Consequence;
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};
use barrow_engine::shared::Shared;
use barrow_hexweb::Node;
use barrow_triggers::Note;
use serde::{Deserialize, Serialize};

use crate::State;

/// What the party can do. Recordings number the kinds, so new ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Steps one cell.
    Move(Dir),
    /// Opens the door next to the party.
    Open(Dir),
    /// Pulls the lever, takes the stairs or opens the puzzle under the party.
    Use,
    /// Looks for secret doors next to the party.
    Search,
    /// Tries to break open the stuck door next to the party.
    Force(Dir),
    /// Fights one round.
    Attack,
    /// Leaves the encounter.
    Flee,
    /// Lets one round pass.
    Wait,
    /// Moves a piece of the open puzzle from one node to another, where it swaps with any piece.
    MovePiece(Node, Node),
    /// Leaves the open puzzle as it lies.
    LeavePuzzle,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(dir) => write!(f, "move {dir}"),
            Self::Open(dir) => write!(f, "open {dir}"),
            Self::Force(dir) => write!(f, "force {dir}"),
            Self::Use => f.write_str("use"),
            Self::Search => f.write_str("search"),
            Self::Attack => f.write_str("attack"),
            Self::Flee => f.write_str("flee"),
            Self::Wait => f.write_str("wait"),
            Self::MovePiece(from, to) => write!(f, "move the piece at {from} to {to}"),
            Self::LeavePuzzle => f.write_str("leave the puzzle"),
        }
    }
}

/// The only way in which the state changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Command {
    /// Starts play. It is the first command of every log.
    Begin,
    /// An action of the party.
    Act(Action),
    /// A consequence, with its selector resolved to one member where it has one.
    Apply { consequence: Consequence, member: Option<usize> },
    /// Takes the party to any cell that it can stand on, as a teleport does.
    Place { level: Id, at: Cell },
    /// Marks a trigger as fired, with its remark for the referee.
    Mark { trigger: Id, remark: Option<Id> },
    /// Leaves a note for the referee.
    Note(Note),
    /// Writes a line of the journal.
    Journal(Id),
    /// Marks an objective of a quest as done, by index. With none, begins the quest.
    Advance { quest: Id, objective: Option<usize> },
    /// Goes on from the state of a save. It sets off no trigger.
    Restore(Shared<State>),
}

/// Who issued a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Source {
    /// The player.
    Player,
    /// A referee, a script or the game's host.
    Referee,
    /// The interpreter, for this trigger.
    Trigger(Id),
    /// Another listener, by its own name.
    Listener(Id),
    /// This quest.
    Quest(Id),
    /// This timer, which has run out.
    Timer(Id),
    /// This pressure plate.
    Plate(Id),
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player => f.write_str("player"),
            Self::Referee => f.write_str("referee"),
            Self::Trigger(id) => write!(f, "trigger:{id}"),
            Self::Quest(id) => write!(f, "quest:{id}"),
            Self::Timer(id) => write!(f, "timer:{id}"),
            Self::Plate(id) => write!(f, "plate:{id}"),
            Self::Listener(name) => write!(f, "listener:{name}"),
        }
    }
}

macro_rules! rejections {
    ($($name:ident $code:literal $text:literal,)*) => {
        /// Why a command was refused.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rejection {
            $(#[doc = $text] $name,)*
        }

        impl Rejection {
            /// Its code, for programs.
            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* }
            }

            /// The rejection with a code.
            pub fn of_code(code: &str) -> Option<Self> {
                match code { $($code => Some(Self::$name),)* _ => None }
            }

            /// Its cause, for people.
            pub fn text(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }
        }
    };
}

rejections! {
    GameOver "game_over" "The game is over.",
    AlreadyBegun "already_begun" "Play has already begun.",
    Blocked "blocked" "The way is blocked.",
    NothingHere "nothing_here" "There is nothing to use here.",
    NoDoor "no_door" "There is no door there.",
    AlreadyOpen "already_open" "The door is already open.",
    Locked "locked" "The door is locked.",
    Stuck "stuck" "The door is stuck. It might be forced.",
    NotStuck "not_stuck" "The door is not stuck.",
    GateRefused "gate_refused" "Something is missing.",
    EncounterInProgress "encounter_in_progress" "A fight is under way.",
    NoEncounter "no_encounter" "There is nobody to fight.",
    NoLivingMember "no_living_member" "Nobody in the party is alive.",
    NotInDungeon "not_in_dungeon" "There are no fights in town.",
    NotAnInteger "not_an_integer" "The flag does not hold a whole number.",
    UnknownItem "unknown_item" "There is no such item.",
    UnknownMonster "unknown_monster" "There is no such monster.",
    UnknownLocation "unknown_location" "There is no such place.",
    UnknownTerrain "unknown_terrain" "There is no such kind of terrain.",
    NotCarried "not_carried" "The party does not carry that many.",
    NotEnoughCoins "not_enough_coins" "The party does not have that many coins.",
    PuzzleOpen "puzzle_open" "A puzzle is open.",
    NoPuzzle "no_puzzle" "No puzzle is open.",
    AlreadySolved "already_solved" "The puzzle is already solved.",
    NoPiece "no_piece" "There is no piece there.",
    Pinned "pinned" "A pinned piece cannot move.",
    BadNode "bad_node" "A piece must go to another node of the board.",
    TimerNotRunning "timer_not_running" "The timer is not running.",
    OtherGame "other_game" "The save does not fit this game: its party, its place or its puzzles are others.",
    TooDeep "too_deep" "Listeners have answered each other too many times.",
}

/// A rejection, with the authored text that goes with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The reason.
    pub rejection: Rejection,
    /// A gate's own words.
    pub authored: Option<Id>,
}

impl Refusal {
    /// What the player reads.
    pub fn text(&self) -> &str {
        self.authored.as_deref().unwrap_or(self.rejection.text())
    }
}

impl From<Rejection> for Refusal {
    fn from(rejection: Rejection) -> Self {
        Self { rejection, authored: None }
    }
}
