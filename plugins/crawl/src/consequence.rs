//! What all consequences share, and how their table becomes a type. The table is `rules/consequences.rs`.

use std::fmt;

use barrow_engine::Id;
use barrow_triggers::FlagValue;
use bevy_reflect::Reflect;
use bevy_reflect::enums::Enum;
use serde::{Deserialize, Serialize};

use crate::Consequence;

/// A trigger whose consequences are this game's.
pub type Trigger = barrow_triggers::Trigger<Consequence>;
/// The interpreter of such triggers.
pub type Interpreter = barrow_triggers::Interpreter<Consequence>;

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
}

/// Makes [`Consequence`] from a table. An entry is a variant, and then, each with references to its fields at hand:
///
/// - `says`: its part of a trigger's sentence;
/// - `causes`: its [`Upshot`](crate::Upshot)s, if it has any;
/// - `does`: its rule, given the rules and the member who is meant. One with a [`Selector`] runs once for each.
macro_rules! consequences {
    ($(
        $(#[$($about:tt)*])* $name:ident $({ $($(#[$($on_field:tt)*])* $field:ident: $type:ty,)* })? => {
            says: $says:expr, $(causes: $causes:expr,)? does: $does:expr,
        }
    )*) => {
        use bevy_reflect::std_traits::ReflectDefault;

        /// A change to the game that does not come from the player.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, bevy_reflect::Reflect)]
        #[reflect(Default, Clone)]
        pub enum Consequence {
            $($(#[$($about)*])* $name $({ $($(#[$($on_field)*])* $field: $type,)* })?,)*
        }

        #[allow(unused_variables, reason = "each column has all the fields, and needs only some")]
        impl Consequence {
            /// Who it is for, if it is for members.
            pub fn selector(&self) -> Option<Selector> {
                match self {
                    $(Self::$name $({ $($field),* })? => {
                        None$($(.or((&*$field as &dyn std::any::Any).downcast_ref().copied()))*)?
                    })*
                }
            }

            /// What it can bring about.
            pub fn upshots(&self) -> Vec<Upshot<'_>> {
                match self {
                    $(Self::$name $({ $($field),* })? => std::iter::empty()$(.chain($causes))?.collect(),)*
                }
            }

            pub(super) fn carry_out(&self, rules: &mut super::Rules, member: Option<usize>) -> super::Ruling {
                match self {
                    $(Self::$name $({ $($field),* })? => rules.for_member(member, $does),)*
                }
            }
        }

        #[allow(unused_variables, reason = "a sentence need not name every field")]
        impl std::fmt::Display for Consequence {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$name $({ $($field),* })? => f.write_str(&$says),)*
                }
            }
        }
    };
}
pub(crate) use consequences;
