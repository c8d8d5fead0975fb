//! A finding about a file, collected as data.

use std::ops::Range;

use serde::Serialize;

use crate::path::Path;
use crate::text::{self, Places};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It stops play.
    Error,
    /// It is probably not what the designer meant.
    Warning,
}

/// What a finding points at.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// A value of a document, wherever its text has it.
    Value(Path),
    /// These bytes of the file's text.
    Text(Range<usize>),
}

/// One finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Whether it stops play.
    pub severity: Severity,
    /// The kind of finding, for programs.
    pub code: &'static str,
    /// The file, from the project's folder.
    pub file: String,
    /// The place in it.
    pub place: Place,
    /// The cause, for people.
    pub message: String,
    /// What would mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error about a value.
    pub fn error(code: &'static str, file: impl Into<String>, path: Path, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            file: file.into(),
            place: Place::Value(path),
            message: message.into(),
            help: None,
        }
    }

    /// A warning about a value.
    pub fn warning(code: &'static str, file: impl Into<String>, path: Path, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, file, path, message) }
    }

    /// What the reader said of a file's text.
    pub fn from_text(severity: Severity, file: &str, error: text::Error) -> Self {
        let text::Error { code, message, help, span } = error;
        Self { severity, code, file: file.to_owned(), place: Place::Text(span.unwrap_or_default()), message, help }
    }

    /// The same, with a suggested fix.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The bytes that it points at in its file.
    pub fn span(&self, file: &Places) -> Range<usize> {
        match &self.place {
            Place::Value(path) => file.span_of(path),
            Place::Text(span) => span.clone(),
        }
    }
}
