//! RON text: reading with exact places, and writing that disturbs the old text as little as it can.
//!
//! Text is parsed into a small tree that remembers where everything stood. Serde reads
//! from and writes to that tree, and a save splices only the changed items into the old text, so
//! comments, unknown fields and a designer's own layout stay.

mod align;
mod de;
mod error;
mod gap;
mod literal;
mod merge;
mod parse;
mod print;
mod scan;
mod ser;
mod splice;
mod tree;

use std::borrow::Cow;
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::limits::Tally;
use crate::path::Step;
pub use error::Error;
pub use merge::{merge, sides};

/// What came of reading a text.
#[derive(Debug)]
pub struct Reading<T> {
    /// The value, or what stopped the reading.
    pub value: Result<T, Error>,
    /// Fields that this version does not know. They were passed over.
    pub unknown: Vec<Error>,
}

impl<T> Reading<T> {
    /// The same reading with its value converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { value: self.value.map(convert), unknown: self.unknown }
    }
}

/// The text without a byte-order mark and with `\n` line ends. All spans count bytes of this.
pub fn clean(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Reads a value.
pub fn read<T: DeserializeOwned>(text: &str) -> Reading<T> {
    let text = clean(text);
    match parse::parse_to_read(&text) {
        Ok(tree) => Tally::at_least_alone(|| de::from_tree(&tree, &text)),
        Err(error) => Reading { value: Err(error), unknown: Vec::new() },
    }
}

/// A value as a whole file, in Barrow's own layout.
pub fn write<T: Serialize>(value: &T) -> Result<String, Error> {
    let mut text = String::new();
    print::laid_out(&ser::to_tree(value)?, print::Slot::ROOT, &mut text);
    text.push('\n');
    Ok(text)
}

/// A value on one line.
pub fn write_line<T: Serialize>(value: &T) -> Result<String, Error> {
    Ok(print::flat(&ser::to_tree(value)?))
}

/// The text of `new`, made by changing `old_text`, which reads as `old`, only where the two values differ.
pub fn rewrite<T: Serialize>(old_text: &str, old: &T, new: &T) -> Result<String, Error> {
    let cleaned = clean(old_text);
    let text = splice::splice(&cleaned, &parse::parse(&cleaned)?, &ser::to_tree(old)?, &ser::to_tree(new)?);
    Ok(saved_like(old_text, text))
}

/// A [`clean`] text with the line ends and the byte-order mark of another.
fn saved_like(old_text: &str, mut text: String) -> String {
    if old_text.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    if old_text.starts_with('\u{feff}') {
        text.insert(0, '\u{feff}');
    }
    text
}

/// A text, ready to say where things stand in it.
pub struct Places {
    text: String,
    line_starts: Vec<usize>,
    tree: Option<tree::Node>,
}

impl Places {
    /// Indexes a text, which need not parse.
    pub fn new(text: &str) -> Self {
        let text = clean(text).into_owned();
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { tree: parse::parse(&text).ok(), text, line_starts }
    }

    /// The [`clean`] text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where the value at a path stands; for one that is left out, the nearest value around it.
    pub fn span_of(&self, path: &[Step]) -> Range<usize> {
        self.tree.as_ref().map_or(0..0, |tree| tree.find(path).span.clone())
    }

    /// The line and the column of a byte, both from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        let before = self.text.get(self.line_starts[line - 1]..offset).unwrap_or_default();
        (line, before.chars().count() + 1)
    }
}

/// The known name that a misspelt one most likely meant.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = name.to_lowercase();
    let scored =
        known.into_iter().map(|other| (strsim::normalized_damerau_levenshtein(&lower, &other.to_lowercase()), other));
    scored.filter(|(score, _)| *score >= 0.5).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, other)| other)
}
