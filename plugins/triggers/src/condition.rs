//! Questions about the state of the game, for triggers and gates alike.

use std::fmt;

use barrow_engine::Id;
use barrow_engine::meta::{Initial, Names, is_default};
use barrow_engine::shared::Shared;
use bevy_reflect::Reflect;
use bevy_reflect::enums::Enum;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::FlagValue;

/// What conditions ask of a game.
pub trait Facts {
    /// A flag's value, unless it was never written.
    fn flag(&self, key: &str) -> Option<&FlagValue>;
    /// Whether some member, alive or not, carries the item.
    fn has_item(&self, item: &str) -> bool;
    /// Whether some member is under the effect.
    fn effect_active(&self, kind: &str) -> bool;
    /// Whether a door is in a state. A door that does not exist is in none.
    fn door_is(&self, level: &str, door: &str, state: DoorIs) -> bool;
    /// The coins of all members together.
    fn coins(&self) -> u64;
    /// The level that the party is on.
    fn level(&self) -> &str;
    /// Whether the party stands in this area of its level.
    fn in_area(&self, area: &str) -> bool;
}

/// What a condition can ask of a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum DoorIs {
    /// It stands open.
    #[default]
    Open,
    /// It does not stand open.
    Closed,
    /// It is locked.
    Locked,
    /// It must be forced.
    Stuck,
    /// The party has not found it.
    Secret,
}

impl fmt::Display for DoorIs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.variant_name().to_lowercase())
    }
}

/// Something that is true or false at each moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(no_field_bounds, Default, Clone)]
pub enum Condition {
    /// Some member carries an item.
    HasItem {
        /// The item to look for.
        #[reflect(@Names::Item)]
        item: Id,
        /// On a gate: each success uses one up.
        #[serde(default, skip_serializing_if = "is_default")]
        consumes: bool,
    },
    /// A flag holds exactly this value. One that was never written equals nothing, not even false.
    FlagEquals {
        /// The flag to read.
        #[reflect(@Names::Flag)]
        key: Id,
        /// The value that it must hold.
        value: FlagValue,
    },
    /// A flag holds a whole number that is at least this.
    FlagAtLeast {
        /// The flag to read.
        #[reflect(@Names::Flag)]
        key: Id,
        /// The least number that passes.
        #[reflect(@Initial(1.0))]
        value: i64,
    },
    /// Some member is under a timed effect, such as a lit torch.
    EffectActive {
        /// The effect to look for.
        #[reflect(@Names::Effect)]
        kind: Id,
    },
    /// A door is open, closed, locked, stuck or secret.
    DoorIs {
        /// The level that has the door.
        #[reflect(@Names::Level)]
        level: Id,
        /// The door to look at.
        #[reflect(@Names::Door)]
        door: Id,
        /// What it must be.
        #[serde(default)]
        state: DoorIs,
    },
    /// The members together carry at least so many coins.
    CoinsAtLeast {
        /// The least number that passes.
        #[reflect(@Initial(10.0))]
        amount: u32,
    },
    /// The party is on a level.
    OnLevel {
        /// The level.
        #[reflect(@Names::Level)]
        level: Id,
    },
    /// The party stands in an area.
    InArea {
        /// The level that has the area.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area.
        #[reflect(@Names::Area)]
        area: Id,
    },
    /// Another condition is false.
    Not(Shared<Condition>),
    /// Every one of these is true.
    All(Vec<Condition>),
    /// At least one of these is true.
    Any(Vec<Condition>),
}

impl Default for Condition {
    fn default() -> Self {
        Self::HasItem { item: Id::default(), consumes: false }
    }
}

impl Condition {
    /// Whether it is true now.
    pub fn holds(&self, facts: &(impl Facts + ?Sized)) -> bool {
        match self {
            Self::HasItem { item, .. } => facts.has_item(item),
            Self::FlagEquals { key, value } => facts.flag(key) == Some(value),
            Self::FlagAtLeast { key, value } => matches!(facts.flag(key), Some(FlagValue::Int(held)) if held >= value),
            Self::EffectActive { kind } => facts.effect_active(kind),
            Self::DoorIs { level, door, state } => facts.door_is(level, door, *state),
            Self::CoinsAtLeast { amount } => facts.coins() >= u64::from(*amount),
            Self::OnLevel { level } => facts.level() == level,
            Self::InArea { level, area } => facts.level() == level && facts.in_area(area),
            Self::Not(inner) => !inner.holds(facts),
            Self::All(parts) => parts.iter().all(|part| part.holds(facts)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(facts)),
        }
    }

    /// The items that passing this condition as a gate uses up, one unit each. `Any` charges only
    /// its first true branch.
    pub fn toll(&self, facts: &(impl Facts + ?Sized)) -> Vec<&Id> {
        match self {
            Self::HasItem { item, consumes: true } => vec![item],
            Self::All(parts) => parts.iter().flat_map(|part| part.toll(facts)).collect(),
            Self::Any(parts) => {
                parts.iter().find(|part| part.holds(facts)).map(|part| part.toll(facts)).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    /// The conditions directly inside it.
    pub fn parts(&self) -> &[Condition] {
        match self {
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::All(parts) | Self::Any(parts) => parts,
            _ => &[],
        }
    }

    /// Whether `consumes` is set anywhere in it.
    pub fn consumes(&self) -> bool {
        matches!(self, Self::HasItem { consumes: true, .. }) || self.parts().iter().any(Self::consumes)
    }

    /// Whether `consumes` is set somewhere under a `Not`, where there is nothing to take.
    pub fn consumes_under_not(&self) -> bool {
        match self {
            Self::Not(inner) => inner.consumes(),
            _ => self.parts().iter().any(Self::consumes_under_not),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |word: &str| self.parts().iter().map(Self::to_string).collect::<Vec<_>>().join(word);
        match self {
            Self::HasItem { item, consumes: false } => write!(f, "the party has {item}"),
            Self::HasItem { item, consumes: true } => write!(f, "the party gives up one {item}"),
            Self::FlagEquals { key, value } => write!(f, "{key} is {value}"),
            Self::FlagAtLeast { key, value } => write!(f, "{key} is at least {value}"),
            Self::EffectActive { kind } => write!(f, "{kind} is active"),
            Self::DoorIs { level, door, state } => write!(f, "{door} in {level} is {state}"),
            Self::CoinsAtLeast { amount } => write!(f, "the party has at least {amount} coins"),
            Self::OnLevel { level } => write!(f, "the party is in {level}"),
            Self::InArea { level, area } => write!(f, "the party is in {area} in {level}"),
            Self::Not(inner) => write!(f, "not ({})", **inner),
            Self::All(_) => write!(f, "({})", joined(" and ")),
            Self::Any(_) => write!(f, "({})", joined(" or ")),
        }
    }
}
