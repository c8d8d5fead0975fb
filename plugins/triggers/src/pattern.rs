//! What all patterns and events share, and how their table becomes two types. The table is `patterns.rs`.

use barrow_engine::{Id, text};
use bevy_reflect::Reflect;
use bevy_reflect::enums::Enum;
use serde::{Deserialize, Serialize};

use crate::{Happening, Pattern};

/// How an encounter ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
pub enum Ending {
    /// Every foe fell.
    #[default]
    Won,
    /// The party fled.
    Fled,
    /// The game was lost.
    Lost,
    /// A consequence ended it.
    CalledOff,
}

/// What the player calls things, for telling of events.
pub trait Naming {
    /// The member at a place in the marching order.
    fn member(&self, member: usize) -> &str;
    /// An item.
    fn item<'a>(&'a self, item: &'a Id) -> &'a str;
}

/// A name, with how many there are unless there is one.
pub fn counted(count: impl Into<u64>, name: &str) -> String {
    match count.into() {
        1 => name.to_owned(),
        count => format!("{name} ×{count}"),
    }
}

impl Pattern {
    /// Whether an event that it does not match is so like one that it does, that a designer may have
    /// meant it: it is of the same kind, or about something of the same name.
    pub fn nearly_matches(&self, happening: &Happening) -> bool {
        let (subject, second) = happening.subjects();
        let is_alike = match (self, happening) {
            (Self::FlagSet { key, .. }, Happening::FlagSet { key: written, .. }) => {
                text::nearest(key, [written.as_str()]).is_some()
            }
            _ => {
                self.variant_name() == happening.variant_name()
                    || (!self.subject().is_empty() && [Some(subject), second].contains(&Some(self.subject())))
            }
        };
        is_alike && !self.matches(happening)
    }
}

/// Makes [`Pattern`] and [`Happening`] from a table. An entry is a pattern's variant, and then, each with references to
/// its fields at hand:
///
/// - `says`: its part of a trigger's sentence;
/// - `subject`: the name under which the interpreter files it, or `""`;
/// - `matches`: the events that it answers, as the arm of a `match`;
/// - `event`, unless it only matches those of other entries: the event's fields, its sentence, and its one or two
///   subjects. They must include the subject of each pattern that matches it.
macro_rules! patterns {
    (|$names:ident| $(
        $(#[$($about:tt)*])* $name:ident $({ $($(#[$($on_field:tt)*])* $field:ident: $type:ty,)* })? => {
            says: $says:expr, subject: $subject:expr, matches: $matches:pat $(if $guard:expr)?,
            $(#[$($on_event:tt)*] event { $($carried:ident: $of:ty),* } => {
                tells: $tells:expr, subjects: [$first:expr $(, $second:expr)?],
            })?
        }
    )*) => {
        use bevy_reflect::std_traits::ReflectDefault;

        /// The event that a trigger waits for.
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, bevy_reflect::Reflect)]
        #[reflect(Default, Clone)]
        pub enum Pattern {
            $($(#[$($about)*])* $name $({ $($(#[$($on_field)*])* $field: $type,)* })?,)*
        }

        /// An event that patterns can match. It carries its own place, so matching never asks where the party is now.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, bevy_reflect::Reflect)]
        #[expect(missing_docs, reason = "each variant's comment covers its fields")]
        pub enum Happening {
            $($(#[$($on_event)*] $name { $($carried: $of),* },)?)*
        }

        #[allow(unused_variables, reason = "each column has all the fields, and needs only some")]
        impl Pattern {
            /// Whether this pattern answers an event.
            pub fn matches(&self, happening: &Happening) -> bool {
                match self {
                    $(Self::$name $({ $($field),* })? => matches!(happening, $matches $(if $guard)?),)*
                }
            }

            pub(crate) fn subject(&self) -> &str {
                match self {
                    $(Self::$name $({ $($field),* })? => $subject,)*
                }
            }
        }

        #[allow(unused_variables, reason = "each column has all the fields, and needs only some")]
        impl Happening {
            /// The event as a sentence.
            pub fn tell(&self, $names: &impl $crate::Naming) -> String {
                match self {
                    $($(Self::$name { $($carried),* } => String::from($tells),)?)*
                }
            }

            pub(crate) fn subjects(&self) -> (&str, Option<&str>) {
                match self {
                    $($(Self::$name { $($carried),* } => ($first, None$(.or(Some::<&str>($second)))?),)?)*
                }
            }
        }

        #[allow(unused_variables, reason = "a sentence need not name every field")]
        impl std::fmt::Display for Pattern {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$name $({ $($field),* })? => f.write_str(&$says),)*
                }
            }
        }
    };
}
pub(crate) use patterns;
