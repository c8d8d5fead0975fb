//! What the rules answer an accepted command with.

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_hexweb::Node;
use barrow_triggers::{Happening, Note};
use serde::Serialize;

use crate::DoorState;

/// Something that happened. Members are given by their place in the marching order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Event {
    /// Something that triggers can watch for.
    Happened(Happening),
    /// The party stepped to a neighbouring cell.
    Moved { from: Cell, to: Cell },
    /// The party was taken to a cell by stairs or a consequence.
    Arrived { level: Id, at: Cell },
    /// A door now has this state.
    DoorChanged { level: Id, door: Id, state: DoorState },
    /// A search ended, having found this many secret doors.
    Searched { found: u32 },
    /// The party threw itself at a stuck door.
    Forced { gave_way: bool },
    /// A door's or stairs' success text, or a message.
    Said(Id),
    /// A gate or a consequence took some of an item.
    ItemSpent { item: Id, quantity: u64, member: usize },
    /// A member got coins.
    CoinsGained { amount: u32, member: usize },
    /// A member got experience.
    XpGained { amount: u32, member: usize },
    /// A timed effect began on a member.
    EffectBegan { kind: Id, member: usize },
    /// A timed effect ran out.
    EffectEnded { kind: Id, member: usize },
    /// Time passed by waiting or by a consequence.
    TimePassed { rounds: u64 },
    /// One fighter struck at another, both by name. A miss has no damage.
    Struck { attacker: Id, target: Id, damage: Option<u32> },
    /// A foe, by name, lost the last hit point.
    Fell(Id),
    /// The game was won.
    Won,
    /// The game was lost.
    Lost,
    /// A trigger was marked as fired.
    Fired { trigger: Id, remark: Option<Id> },
    /// A note was left for the referee.
    Noted(Note),
    /// A line was written in the journal.
    Journal(Id),
    /// The puzzle of this entity was opened.
    PuzzleOpened(Id),
    /// A piece of the open puzzle was moved.
    PieceMoved { from: Node, to: Node },
    /// The puzzle of this entity was closed unsolved.
    PuzzleLeft(Id),
    /// A member gave up coins.
    CoinsSpent { amount: u64, member: usize },
    /// A consequence took hit points from a member.
    Hurt { amount: u32, member: usize },
    /// A member got hit points back.
    Healed { amount: u32, member: usize },
    /// An entity was hidden, or shown.
    EntityChanged { level: Id, entity: Id, hidden: bool },
    /// An area's cells now have this symbol.
    TerrainChanged { level: Id, area: Id, terrain: char },
    /// A quest began.
    QuestBegan(Id),
    /// An objective of a quest, by index, was done.
    ObjectiveDone { quest: Id, objective: usize },
    /// A quest's last objective was done.
    QuestDone(Id),
    /// The state was replaced by that of a save.
    Restored,
    /// A timer was started, to run for so long.
    TimerStarted { timer: Id, millis: u64 },
    /// A running timer was cancelled.
    TimerCancelled(Id),
    /// The camera is to shake.
    Shaken { pixels: u32, millis: u32 },
}

impl Event {
    /// Whether the player is told of it. Marks, notes, flags, areas and far-off doors are wiring,
    /// which only the referee sees.
    pub fn is_for_player(&self) -> bool {
        match self {
            Self::Happened(happening) => matches!(
                happening,
                Happening::ItemAcquired { .. }
                    | Happening::PuzzleSolved { .. }
                    | Happening::EncounterBegan { .. }
                    | Happening::EncounterEnded { .. }
                    | Happening::MemberFell { .. }
            ),
            Self::Moved { .. }
            | Self::Arrived { .. }
            | Self::DoorChanged { .. }
            | Self::PuzzleOpened(_)
            | Self::PieceMoved { .. }
            | Self::PuzzleLeft(_)
            | Self::EntityChanged { .. }
            | Self::TerrainChanged { .. }
            | Self::TimerStarted { .. }
            | Self::TimerCancelled(_)
            | Self::Shaken { .. }
            | Self::Fired { .. }
            | Self::Noted(_) => false,
            _ => true,
        }
    }
}
