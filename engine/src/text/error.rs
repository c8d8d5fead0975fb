//! What is wrong in a text, in words for a designer.

use std::fmt::Display;
use std::ops::Range;

use serde::de::{self, Unexpected};

use super::nearest;

/// Something wrong in a text.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// The kind of fault, for programs.
    pub code: &'static str,
    /// The cause, for people.
    pub message: String,
    /// What would mend it.
    pub help: Option<String>,
    /// The bytes at fault.
    pub span: Option<Range<usize>>,
}

impl Error {
    pub(super) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), help: None, span: None }
    }

    /// Gives the error a place, unless it has a more exact one.
    pub(super) fn at(mut self, span: Range<usize>) -> Self {
        self.span.get_or_insert(span);
        self
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn suggest(self, name: &str, known: &[&str]) -> Self {
        match nearest(name, known.iter().copied()) {
            Some(near) => self.help(format!("did you mean `{near}`?")),
            None if known.is_empty() => self,
            None => self.help(format!("the known ones are {}", known.join(", "))),
        }
    }
}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new("bad_value", message.to_string())
    }
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new("bad_value", message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn de::Expected) -> Self {
        Self::invalid_value(found, expected)
    }

    fn invalid_value(found: Unexpected, expected: &dyn de::Expected) -> Self {
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "u8" => "a whole number from 0 to 255",
            "u16" => "a whole number from 0 to 65535",
            "u32" | "u64" | "usize" => "a whole number, 0 or more and not huge",
            "i8" | "i16" | "i32" | "i64" => "a whole number that is not huge",
            "f32" | "f64" => "a number",
            "a boolean" => "`true` or `false`",
            "a string" => "text in double quotes",
            "a sequence" => "a list in [square brackets]",
            "a map" => "a map in {curly brackets}",
            other => other,
        };
        Self::new("bad_value", format!("expected {expected}, but found {found}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new("unknown_kind", format!("there is no kind `{name}` here")).suggest(name, known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new("missing_field", format!("the field `{name}` is missing"))
    }
}
