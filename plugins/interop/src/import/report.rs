//! What an import brought, and what it could not.

use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::wording::{counted, listed};
use serde::Serialize;

use super::Offer;

/// What an import brought, and what it could not.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// The new levels.
    pub levels: Vec<Id>,
    /// The new tilesets.
    pub tilesets: Vec<Id>,
    /// The new or updated clip sets.
    pub clip_sets: Vec<Id>,
    /// The animation clips.
    pub clips: Vec<ClipReport>,
    /// All that was not carried over, or not exactly.
    pub skipped: Notes,
    /// What could be wall.
    pub walls: Vec<Offer>,
    /// What could be the start.
    pub starts: Vec<Offer>,
    /// The level and the cell of the Start that was placed.
    pub start: Option<(Id, Cell)>,
}

impl Report {
    /// What came, in a few words: "3 levels and 1 tileset".
    pub fn summary(&self) -> String {
        let counts = [(self.levels.len(), "level"), (self.tilesets.len(), "tileset"), (self.clips.len(), "clip")];
        let counts: Vec<_> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun)).collect();
        if counts.is_empty() { "nothing that the project lacks".to_owned() } else { listed(&counts) }
    }
}

/// One imported animation clip.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClipReport {
    /// Its name.
    pub name: String,
    /// How long it lasts.
    pub seconds: f64,
}

/// Sentences for the designer, each once, in the order in which they were first said.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Notes {
    lines: Vec<String>,
    #[serde(skip)]
    said: BTreeSet<String>,
}

impl Notes {
    /// Adds a sentence, unless it was said before.
    pub fn add(&mut self, note: impl Into<String>) {
        let note = note.into();
        if self.said.insert(note.clone()) {
            self.lines.push(note);
        }
    }
}

impl std::ops::Deref for Notes {
    type Target = [String];
    fn deref(&self) -> &[String] {
        &self.lines
    }
}
