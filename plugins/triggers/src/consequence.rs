//! What a trigger or a referee can make happen.

use std::fmt;

use barrow_engine::Id;
use barrow_engine::dice::Dice;
use barrow_engine::meta::{Bounds, Initial, Names, Prose, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::enums::Enum;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::FlagValue;

/// Rounds in a turn. One action of the party takes one round.
pub const ROUNDS_PER_TURN: u64 = 60;
/// Turns in a day.
pub const TURNS_PER_DAY: u64 = 144;

/// Who receives something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Selector {
    /// The first living member.
    #[default]
    First,
    /// Each living member, each the whole amount.
    Party,
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::First { "@first" } else { "@party" })
    }
}

fn one() -> u32 {
    1
}

/// A change to the game that does not come from the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub enum Consequence {
    /// Writes a flag.
    SetFlag {
        /// The flag to write.
        #[reflect(@Names::Flag)]
        key: Id,
        /// Its new value.
        value: FlagValue,
    },
    /// Adds to a flag that holds a whole number. One that was never written counts as 0.
    AddToFlag {
        /// The flag to add to.
        #[reflect(@Names::Flag)]
        key: Id,
        /// How much to add; it may be negative.
        #[reflect(@Initial(1.0))]
        amount: i64,
    },
    /// Opens, closes, locks or reveals a door, whatever its gate and lock. What is not given stays.
    SetDoorState {
        /// The level that has the door.
        #[reflect(@Names::Level)]
        level: Id,
        /// The door to change.
        #[reflect(@Names::Door)]
        door: Id,
        /// Whether it stands open.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Initial(1.0))]
        open: Option<bool>,
        /// Whether it is locked.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        locked: Option<bool>,
        /// Whether it must be forced.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stuck: Option<bool>,
        /// Whether the party knows that it is there.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        discovered: Option<bool>,
    },
    /// Gives an item.
    GrantItem {
        /// Who gets it.
        #[serde(default)]
        to: Selector,
        /// The item to give.
        #[reflect(@Names::Item)]
        item: Id,
        /// How many.
        #[serde(default = "one")]
        #[reflect(@Bounds(1.0, u32::MAX as f64))]
        quantity: u32,
    },
    /// Gives coins.
    GrantCoins {
        /// Who gets them.
        #[serde(default)]
        to: Selector,
        /// How many.
        #[reflect(@Initial(10.0))]
        amount: u32,
    },
    /// Gives experience points.
    AwardXp {
        /// Who gets them.
        #[serde(default)]
        to: Selector,
        /// How many.
        #[reflect(@Initial(10.0))]
        amount: u32,
    },
    /// Opens an encounter with monsters. Only in a dungeon, and not during another encounter.
    SpawnMonsters {
        /// The kind of monster.
        #[reflect(@Names::Monster)]
        monster: Id,
        /// How many: a number, or dice such as 1d4. At least one comes.
        #[serde(default)]
        count: Dice,
    },
    /// Opens an encounter with rival adventurers. Only in a dungeon, and not during another encounter.
    SpawnNpcParty {
        /// What the player calls each of them; "Adventurer" if empty.
        #[serde(default, skip_serializing_if = "is_default")]
        name: Id,
        /// How many: a number, or dice such as 1d4. At least one comes.
        #[serde(default)]
        count: Dice,
    },
    /// Moves the party to an entity of any level. That enters the dungeon or town, but no area.
    PlaceParty {
        /// The level to go to.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity to stand on.
        #[reflect(@Names::Entity)]
        to: Id,
    },
    /// Lets time pass, so that timed effects run out.
    AdvanceTime {
        /// Rounds; one action takes one.
        #[serde(default, skip_serializing_if = "is_default")]
        rounds: u32,
        /// Turns, of 60 rounds each.
        #[serde(default, skip_serializing_if = "is_default")]
        #[reflect(@Initial(1.0))]
        turns: u32,
        /// Days, of 144 turns each.
        #[serde(default, skip_serializing_if = "is_default")]
        days: u32,
    },
    /// Takes an item from those who carry it, in marching order. Takes nothing unless there are enough.
    TakeItem {
        /// The item to take.
        #[reflect(@Names::Item)]
        item: Id,
        /// How many.
        #[serde(default = "one")]
        #[reflect(@Bounds(1.0, u32::MAX as f64))]
        quantity: u32,
    },
    /// Takes coins from the members, in marching order. Takes nothing unless there are enough.
    TakeCoins {
        /// How many.
        #[reflect(@Initial(10.0))]
        amount: u32,
    },
    /// Takes hit points. If the last member falls, the game is lost.
    Hurt {
        /// Who is hurt.
        #[serde(default)]
        to: Selector,
        /// How many hit points: a number, or dice such as 1d4.
        #[serde(default)]
        amount: Dice,
    },
    /// Gives the living hit points back, up to those that they began with.
    Heal {
        /// Who is healed.
        #[serde(default)]
        to: Selector,
        /// How many hit points: a number, or dice such as 1d4.
        #[serde(default)]
        amount: Dice,
    },
    /// Starts a timed effect, or starts it anew.
    ApplyEffect {
        /// Who comes under it.
        #[serde(default)]
        to: Selector,
        /// Its name, as conditions ask for it.
        #[reflect(@Names::Effect)]
        kind: Id,
        /// How long it lasts. One action takes one round.
        #[reflect(@Initial(60.0), @Bounds(1.0, u32::MAX as f64))]
        rounds: u32,
    },
    /// Brings a hidden entity into play.
    ShowEntity {
        /// The level that has the entity.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity to show.
        #[reflect(@Names::Entity)]
        entity: Id,
    },
    /// Takes an entity out of play: it is not seen, met or used, and it does not block.
    HideEntity {
        /// The level that has the entity.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity to hide.
        #[reflect(@Names::Entity)]
        entity: Id,
    },
    /// Changes the ground of an area, as when a wall opens or a bridge drops.
    SetTerrain {
        /// The level that has the area.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area whose cells change.
        #[reflect(@Names::Area)]
        area: Id,
        /// The symbol of their new kind of terrain.
        terrain: char,
    },
    /// Shows the player a message, which the journal does not keep.
    ShowMessage {
        /// What the player reads.
        #[reflect(@Prose)]
        text: Id,
    },
    /// Calls off the encounter. The foes who still stand leave for good, and are not defeated.
    EndEncounter,
    /// Wins the game.
    Win,
    /// Loses the game.
    Lose,
}

impl Default for Consequence {
    fn default() -> Self {
        Self::SetFlag { key: Id::default(), value: FlagValue::default() }
    }
}

impl Consequence {
    /// Its kind as files write it, such as `SetFlag`.
    pub fn kind(&self) -> &str {
        self.variant_name()
    }

    /// Who it is for, if it is for members.
    pub fn selector(&self) -> Option<Selector> {
        match self {
            Self::GrantItem { to, .. }
            | Self::GrantCoins { to, .. }
            | Self::AwardXp { to, .. }
            | Self::Hurt { to, .. }
            | Self::Heal { to, .. }
            | Self::ApplyEffect { to, .. } => Some(*to),
            _ => None,
        }
    }
}

impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SetFlag { key, value } => write!(f, "set {key} to {value}"),
            Self::AddToFlag { key, amount } => write!(f, "add {amount} to {key}"),
            Self::SetDoorState { level, door, open, locked, stuck, discovered } => {
                let verbs = [
                    (open, "open", "close"),
                    (locked, "lock", "unlock"),
                    (stuck, "jam", "free"),
                    (discovered, "reveal", "hide"),
                ];
                let verbs: Vec<_> = verbs
                    .into_iter()
                    .filter_map(|(state, yes, no)| state.map(|on| if on { yes } else { no }))
                    .collect();
                write!(
                    f,
                    "{} {door} in {level}",
                    if verbs.is_empty() { "leave alone".to_owned() } else { verbs.join(" and ") }
                )
            }
            Self::GrantItem { to, item, quantity } => write!(f, "give {quantity} {item} to {to}"),
            Self::GrantCoins { to, amount } => write!(f, "give {amount} coins to {to}"),
            Self::AwardXp { to, amount } => write!(f, "award {amount} XP to {to}"),
            Self::SpawnMonsters { monster, count } => write!(f, "spawn {count} {monster}"),
            Self::SpawnNpcParty { count, .. } => write!(f, "spawn a rival party of {count}"),
            Self::PlaceParty { level, to } => write!(f, "move the party to {to} in {level}"),
            Self::TakeItem { item, quantity } => write!(f, "take {quantity} {item}"),
            Self::TakeCoins { amount } => write!(f, "take {amount} coins"),
            Self::Hurt { to, amount } => write!(f, "hurt {to} by {amount}"),
            Self::Heal { to, amount } => write!(f, "heal {to} by {amount}"),
            Self::ApplyEffect { to, kind, rounds } => write!(f, "put {to} under {kind} for {rounds} rounds"),
            Self::ShowEntity { level, entity } => write!(f, "show {entity} in {level}"),
            Self::HideEntity { level, entity } => write!(f, "hide {entity} in {level}"),
            Self::SetTerrain { level, area, terrain } => write!(f, "turn {area} in {level} into '{terrain}'"),
            Self::ShowMessage { text } => write!(f, "say \"{text}\""),
            Self::EndEncounter => f.write_str("end the encounter"),
            Self::Win => f.write_str("win the game"),
            Self::Lose => f.write_str("lose the game"),
            Self::AdvanceTime { rounds, turns, days } => {
                write!(f, "let {days} days, {turns} turns and {rounds} rounds pass")
            }
        }
    }
}
