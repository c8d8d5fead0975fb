//! The pipeline document: a size and an ordered list of passes.

mod check;
mod run;
mod streams;
mod trace;

use std::collections::BTreeSet;

use barrow_engine::Id;
pub use check::Fault;
pub use run::MOST_RETRIES;
use serde::{Deserialize, Serialize};
pub use trace::Trace;

use crate::AnyPass;

/// A recipe for maps, and the content of a `.pipeline.ron` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pipeline {
    /// The width and the height of the map.
    pub size: (u32, u32),
    /// The passes, in the order in which they run.
    #[serde(default)]
    pub passes: Vec<Entry>,
    /// The seeds that the designer has marked as favourites. They change no map.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub pinned: BTreeSet<u64>,
}

impl Default for Pipeline {
    fn default() -> Self {
        Self::new(80, 50)
    }
}

impl Pipeline {
    /// A pipeline with no passes, whose map is all wall.
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: (width, height), passes: Vec::new(), pinned: BTreeSet::new() }
    }

    /// Adds a pass at the end.
    #[must_use]
    pub fn then(mut self, pass: impl Into<AnyPass>) -> Self {
        self.passes.push(Entry::new(pass));
        self
    }
}

/// A pass in a pipeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The pass with its parameters.
    pub pass: AnyPass,
    /// The key of its random stream, in place of `name#occurrence`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stream: Option<Id>,
    /// Whether it runs.
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub enabled: bool,
}

fn yes() -> bool {
    true
}

impl Entry {
    /// An enabled entry with the usual stream.
    pub fn new(pass: impl Into<AnyPass>) -> Self {
        Self { pass: pass.into(), stream: None, enabled: true }
    }
}

impl<P: Into<AnyPass>> From<P> for Entry {
    fn from(pass: P) -> Self {
        Self::new(pass)
    }
}
