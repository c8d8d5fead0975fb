//! What a consequence or an entity can bring about, whatever the state of the game. The wiring and the lints read this.

use std::fmt;
use std::ops::RangeInclusive;

use barrow_engine::Id;
use barrow_triggers::{Ending, FlagValue, Pattern};

use crate::EntityKind;

/// Something that can happen, and that triggers can watch for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Upshot<'a> {
    /// A flag is written.
    Writes(&'a Id, Written),
    /// The party arrives on a level.
    Arrives(&'a Id),
    /// An encounter opens with a kind of monster, or with rivals.
    Begins(Option<&'a Id>),
    /// Whichever encounter is open ends.
    Ends(Ending),
    /// Any amount of time passes.
    TimePasses,
    /// An event that exactly this pattern matches.
    Event(Pattern),
}

impl EntityKind {
    /// What can come of meeting or using it.
    pub fn upshots(&self) -> Vec<Upshot<'_>> {
        match self {
            Self::Puzzle { flag, .. } | Self::Plate { flag, stays_down: true } => {
                vec![Upshot::Writes(flag, Written::Value(FlagValue::Bool(true)))]
            }
            Self::Lever { flag } | Self::Plate { flag, .. } => vec![Upshot::Writes(flag, Written::Toggled)],
            Self::Item { item, .. } => vec![Upshot::Event(Pattern::ItemAcquired { item: item.clone() })],
            Self::Stairs(stairs) => vec![Upshot::Arrives(&stairs.level)],
            Self::Monsters { monster, .. } => {
                vec![
                    Upshot::Begins(Some(monster)),
                    Upshot::Event(Pattern::MonsterDefeated { monster: monster.clone() }),
                ]
            }
            _ => Vec::new(),
        }
    }
}

/// How a flag is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// With this value.
    Value(FlagValue),
    /// By adding this much.
    Added(i64),
    /// By a lever or a plate: true and false in turn.
    Toggled,
}

impl Written {
    /// The values that it may leave in the flag.
    pub fn values(&self) -> RangeInclusive<FlagValue> {
        match self {
            Self::Value(value) => value.clone()..=value.clone(),
            Self::Added(_) => FlagValue::Int(i64::MIN)..=FlagValue::Int(i64::MAX),
            Self::Toggled => FlagValue::Bool(false)..=FlagValue::Bool(true),
        }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => write!(f, "sets it to {value}"),
            Self::Added(amount) => write!(f, "adds {amount} to it"),
            Self::Toggled => f.write_str("sets it to true and false in turn"),
        }
    }
}
