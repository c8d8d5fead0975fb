//! The ways between a graph's states, and what they ask of its parameters.

use std::fmt;

use barrow_engine::Id;
use barrow_engine::meta::{Bounds, Initial, Names, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

/// A way from one state to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Transition {
    /// The state that it leaves. With none, it leaves any state.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::State)]
    pub from: Option<Id>,
    /// The state that it leads to.
    #[reflect(@Names::State)]
    pub to: Id,
    /// What must all be true.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<Test>,
    /// How many passes must have played: 1 is the clip's end. Up to 1, a state that repeats can be left
    /// only at that point of each pass.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Initial(1.0), @Bounds(0.0, 1_000.0))]
    pub exit_time: Option<f32>,
    /// The milliseconds over which the old state fades into the new. With 0, it cuts.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Bounds(0.0, 60_000.0))]
    pub fade_ms: u32,
    /// Of several that could be taken, the one with the highest is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i32,
}

/// A question about a parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Clone)]
pub enum Test {
    /// A switch is on, or a trigger has been fired. Taking the transition uses the trigger up.
    Is(#[reflect(@Names::Parameter)] Id),
    /// A switch is off, or a trigger has not been fired.
    Not(#[reflect(@Names::Parameter)] Id),
    /// A number is greater than a value.
    Above {
        /// The number.
        #[reflect(@Names::Parameter)]
        parameter: Id,
        /// The value that it must pass.
        value: f32,
    },
    /// A number is less than a value.
    Below {
        /// The number.
        #[reflect(@Names::Parameter)]
        parameter: Id,
        /// The value that it must stay under.
        value: f32,
    },
    /// A number has exactly a value.
    Equals {
        /// The number.
        #[reflect(@Names::Parameter)]
        parameter: Id,
        /// The value that it must have.
        value: f32,
    },
}

impl Test {
    /// The parameter that it asks about.
    pub fn parameter(&self) -> &Id {
        let (Self::Is(name)
        | Self::Not(name)
        | Self::Above { parameter: name, .. }
        | Self::Below { parameter: name, .. }
        | Self::Equals { parameter: name, .. }) = self;
        name
    }

    /// The number that it compares with.
    pub fn threshold(&self) -> Option<f32> {
        match self {
            Self::Is(_) | Self::Not(_) => None,
            Self::Above { value: number, .. }
            | Self::Below { value: number, .. }
            | Self::Equals { value: number, .. } => Some(*number),
        }
    }

    /// Whether it holds while its parameter has this value.
    #[inline]
    pub fn holds(&self, value: f32) -> bool {
        match self {
            Self::Is(_) => value != 0.0,
            Self::Not(_) => value == 0.0,
            Self::Above { value: least, .. } => value > *least,
            Self::Below { value: most, .. } => value < *most,
            Self::Equals { value: number, .. } => value == *number,
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(name) => write!(f, "{name}"),
            Self::Not(name) => write!(f, "not {name}"),
            Self::Above { parameter: name, value: least } => write!(f, "{name} > {least}"),
            Self::Below { parameter: name, value: most } => write!(f, "{name} < {most}"),
            Self::Equals { parameter: name, value: number } => write!(f, "{name} = {number}"),
        }
    }
}

impl Transition {
    /// Its tests and its exit time in a few words, such as "at the end, not moving".
    pub fn reason(&self) -> String {
        let time = self.exit_time.map(|time| match time {
            1.0 => "at the end".to_owned(),
            ..1.0 => format!("at {:.0}%", time * 100.0),
            _ => format!("after {time} passes"),
        });
        let parts: Vec<String> = time.into_iter().chain(self.when.iter().map(Test::to_string)).collect();
        if parts.is_empty() { "at once".to_owned() } else { parts.join(", ") }
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.from.as_deref().unwrap_or("any state"), self.to)
    }
}
