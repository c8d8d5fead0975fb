//! Questions about the state of the game, for triggers and gates alike: what all of them share, and how their table
//! becomes a type. The table is `conditions.rs`.

use std::fmt;

use barrow_engine::Id;
use bevy_reflect::Reflect;
use bevy_reflect::enums::Enum;
use serde::{Deserialize, Serialize};

use crate::{Condition, FlagValue};

/// What conditions ask of a game.
pub trait Facts {
    /// A flag's value, unless it was never written.
    fn flag(&self, key: &str) -> Option<&FlagValue>;
    /// Whether some member, alive or not, carries the item.
    fn has_item(&self, item: &str) -> bool;
    /// Whether some member is under the effect.
    fn effect_active(&self, kind: &str) -> bool;
    /// Whether a timer is running.
    fn timer_runs(&self, timer: &str) -> bool;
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

/// Makes [`Condition`] from a table, and adds `Not`, `All` and `Any`. An entry is a variant, and then, each with
/// references to its fields at hand:
///
/// - `says`: its part of a trigger's sentence;
/// - `holds`: whether it is true, given the facts;
/// - `found`: what was so, given the facts and whether it held.
macro_rules! conditions {
    (|$facts:ident, $held:ident| $(
        $(#[$($about:tt)*])* $name:ident $({ $($(#[$($on_field:tt)*])* $field:ident: $type:ty,)* })? => {
            says: $says:expr, holds: $holds:expr, found: $found:expr,
        }
    )*) => {
        use bevy_reflect::std_traits::ReflectDefault;

        /// Something that is true or false at each moment.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, bevy_reflect::Reflect)]
        #[reflect(no_field_bounds, Default, Clone)]
        pub enum Condition {
            $($(#[$($about)*])* $name $({ $($(#[$($on_field)*])* $field: $type,)* })?,)*
            /// Another condition is false.
            Not(barrow_engine::shared::Shared<Condition>),
            /// Every one of these is true.
            All(Vec<Condition>),
            /// At least one of these is true.
            Any(Vec<Condition>),
        }

        #[allow(unused_variables, reason = "each column has all the fields, and needs only some")]
        impl Condition {
            /// Whether it is true now.
            pub fn holds(&self, $facts: &(impl Facts + ?Sized)) -> bool {
                match self {
                    $(Self::$name $({ $($field),* })? => $holds,)*
                    Self::Not(inner) => !inner.holds($facts),
                    Self::All(parts) => parts.iter().all(|part| part.holds($facts)),
                    Self::Any(parts) => parts.iter().any(|part| part.holds($facts)),
                }
            }

            /// Its value now, with the values that it rests on.
            pub fn read(&self, $facts: &(impl Facts + ?Sized)) -> $crate::Reading {
                let parts: Vec<_> = self.parts().iter().map(|part| part.read($facts)).collect();
                let $held = self.holds($facts);
                let found = match self {
                    $(Self::$name $({ $($field),* })? => $found,)*
                    Self::Not(_) | Self::All(_) | Self::Any(_) => {
                        parts.iter().map(|part| part.found.as_str()).collect::<Vec<_>>().join(", ")
                    }
                };
                $crate::Reading { holds: $held, found, parts }
            }
        }

        #[allow(unused_variables, reason = "a sentence need not name every field")]
        impl std::fmt::Display for Condition {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let joined = |word: &str| self.parts().iter().map(Self::to_string).collect::<Vec<_>>().join(word);
                match self {
                    $(Self::$name $({ $($field),* })? => f.write_str(&$says),)*
                    Self::Not(inner) => write!(f, "not ({})", **inner),
                    Self::All(_) => write!(f, "({})", joined(" and ")),
                    Self::Any(_) => write!(f, "({})", joined(" or ")),
                }
            }
        }
    };
}
pub(crate) use conditions;

/// What a condition found when it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Whether it held.
    pub holds: bool,
    /// What was so, such as `flooded = true`. For `Not`, `All` and `Any` it is that of their parts.
    pub found: String,
    /// The readings of [`Condition::parts`].
    pub parts: Vec<Reading>,
}

impl Default for Condition {
    fn default() -> Self {
        Self::HasItem { item: Id::default(), consumes: false }
    }
}

impl Condition {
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
