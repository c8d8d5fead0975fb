//! What a flag can hold.

use std::fmt;

use barrow_engine::Id;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A flag's value, written bare. Values of different types differ: `true`, `1` and `"1"` are three
/// values. Conditions and patterns both compare with this type's `==`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Reflect)]
#[reflect(opaque, Default, Clone, PartialEq)]
pub enum FlagValue {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A text.
    Text(Id),
}

impl Default for FlagValue {
    fn default() -> Self {
        Self::Bool(true)
    }
}

impl fmt::Display for FlagValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Text(text) => write!(f, "\"{text}\""),
        }
    }
}

impl Serialize for FlagValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Bare bytes would give `true` and `-1` the same hash, so they get a tag there.
        match (self, serializer.is_human_readable()) {
            (Self::Bool(value), true) => value.serialize(serializer),
            (Self::Int(value), true) => value.serialize(serializer),
            (Self::Text(text), true) => text.serialize(serializer),
            (Self::Bool(value), false) => (0u8, value).serialize(serializer),
            (Self::Int(value), false) => (1u8, value).serialize(serializer),
            (Self::Text(text), false) => (2u8, text).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for FlagValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Bare)
    }
}

struct Bare;

impl Visitor<'_> for Bare {
    type Value = FlagValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`true`, `false`, a whole number or text in double quotes")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<FlagValue, E> {
        Ok(FlagValue::Bool(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<FlagValue, E> {
        Ok(FlagValue::Int(value))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<FlagValue, E> {
        Ok(FlagValue::Text(text.into()))
    }
}
