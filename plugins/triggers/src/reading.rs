//! A condition's value at one moment, in words.

use crate::{Condition, Facts};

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

impl Condition {
    /// Its value now, with the values that it rests on.
    pub fn read(&self, facts: &(impl Facts + ?Sized)) -> Reading {
        let parts: Vec<Reading> = self.parts().iter().map(|part| part.read(facts)).collect();
        let holds = self.holds(facts);
        let either = |yes: String, no: String| if holds { yes } else { no };
        let found = match self {
            Self::HasItem { item, .. } => either(format!("{item} is carried"), format!("nobody carries {item}")),
            Self::FlagEquals { key, .. } | Self::FlagAtLeast { key, .. } => {
                facts.flag(key).map_or_else(|| format!("{key} has no value"), |value| format!("{key} = {value}"))
            }
            Self::EffectActive { kind } => {
                either(format!("a member is under {kind}"), format!("nobody is under {kind}"))
            }
            Self::DoorIs { door, state, .. } => either(format!("{door} is {state}"), format!("{door} is not {state}")),
            Self::CoinsAtLeast { .. } => format!("the party has {} coins", facts.coins()),
            Self::OnLevel { .. } => format!("the party is in {}", facts.level()),
            Self::InArea { area, .. } => {
                either(format!("the party is in {area}"), format!("the party is elsewhere, in {}", facts.level()))
            }
            Self::Not(_) | Self::All(_) | Self::Any(_) => {
                parts.iter().map(|part| part.found.as_str()).collect::<Vec<_>>().join(", ")
            }
        };
        Reading { holds, found, parts }
    }
}
