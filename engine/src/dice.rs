//! Dice as players write them.

use std::fmt;
use std::str::FromStr;

use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits::{DICE, DIE_SIDES};
use crate::rng::Rng;

/// A roll such as `"2d6+1"`, or a fixed number, which is written bare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(opaque, Default, Clone, PartialEq)]
pub struct Dice {
    count: u32,
    sides: u32,
    bonus: i32,
}

impl Dice {
    /// Always this number.
    pub const fn fixed(value: u8) -> Self {
        Self { count: 0, sides: 0, bonus: value as i32 }
    }

    /// One die.
    pub const fn d(sides: u8) -> Self {
        Self { count: 1, sides: sides as u32, bonus: 0 }
    }

    /// The least that they can roll.
    pub fn least(self) -> u32 {
        self.count.saturating_add_signed(self.bonus)
    }

    /// The most that they can roll.
    pub fn most(self) -> u32 {
        (self.count * self.sides).saturating_add_signed(self.bonus)
    }

    /// Rolls them. The total is never below 0, and a fixed number draws nothing.
    pub fn roll(self, rng: &mut Rng) -> u32 {
        let pips: i32 = (0..self.count).map(|_| rng.between(1, self.sides as i32)).sum();
        (pips + self.bonus).max(0) as u32
    }
}

impl Default for Dice {
    fn default() -> Self {
        Self::fixed(1)
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let packed = text.to_lowercase().replace(' ', "");
        let parsed = || {
            let Some((count, rest)) = packed.split_once('d') else {
                return Some(Self { count: 0, sides: 0, bonus: packed.parse().ok().filter(|fixed| *fixed >= 0)? });
            };
            let (sides, bonus) = rest.find(['+', '-']).map_or((rest, "0"), |sign| rest.split_at(sign));
            let count = if count.is_empty() { 1 } else { count.parse().ok()? };
            Some(Self { count, sides: sides.parse().ok()?, bonus: bonus.parse().ok()? })
                .filter(|dice| dice.count > 0 && dice.sides > 0)
        };
        match parsed() {
            Some(dice) if dice.count <= DICE && dice.sides.max(dice.bonus.unsigned_abs()) <= DIE_SIDES => Ok(dice),
            Some(_) => {
                Err(format!("`{text}` is past the limit of {DICE} dice, and of {DIE_SIDES} for sides and numbers"))
            }
            None => Err(format!("`{text}` is neither a number nor dice such as \"1d6\" or \"2d4+1\"")),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { count: 0, bonus, .. } => write!(f, "{bonus}"),
            Self { count, sides, bonus: 0 } => write!(f, "{count}d{sides}"),
            Self { count, sides, bonus } => write!(f, "{count}d{sides}{bonus:+}"),
        }
    }
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.count == 0 && serializer.is_human_readable() {
            serializer.serialize_i32(self.bonus)
        } else {
            serializer.serialize_str(&self.to_string())
        }
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Written;

        impl Visitor<'_> for Written {
            type Value = Dice;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, or dice in quotes such as \"1d6\"")
            }

            fn visit_i64<E: Error>(self, value: i64) -> Result<Dice, E> {
                self.visit_str(&value.to_string())
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Dice, E> {
                text.parse().map_err(E::custom)
            }
        }

        deserializer.deserialize_any(Written)
    }
}
