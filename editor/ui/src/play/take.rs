//! One of the runs that the editor has at hand.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_engine::jobs::Progress;
use barrow_project::Compiled;
use barrow_session::{Divergence, Timeline};

use super::Source;

/// A warning on the timeline, from something that has judged the run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    /// How many frames had run.
    pub frame: u32,
    /// What it says.
    pub text: String,
}

/// Another run to hold one against.
pub(crate) struct Comparison {
    pub title: String,
    pub timeline: Timeline,
    pub divergence: Option<Divergence>,
}

impl Comparison {
    pub fn new(title: impl Into<String>, other: Timeline, with: &Timeline, progress: &Progress) -> Self {
        let divergence = Divergence::between(other.run(), with.run(), progress);
        Self { title: title.into(), timeline: other, divergence }
    }
}

/// A game, a branch of one, a recording, or a script's run.
pub(crate) struct Take {
    /// Another whenever the past of the timeline is.
    pub id: u64,
    pub name: String,
    pub source: Source,
    pub timeline: Timeline,
    /// Whether play goes on at its end.
    pub is_playable: bool,
    /// Its file was cut short or damaged.
    pub cut_short: bool,
    pub comparison: Option<Comparison>,
    /// By who gave them.
    pub markers: BTreeMap<&'static str, Vec<Marker>>,
    /// The last check of the project that it has been offered.
    pub(super) offered: Option<Arc<Compiled>>,
}

impl Take {
    /// The giver of the markers that come with a script.
    pub const OWN_MARKERS: &'static str = "script";

    pub fn new(name: String, source: Source, timeline: Timeline) -> Self {
        let (is_playable, markers) = (source.is_live(), BTreeMap::new());
        Self { id: 0, name, source, timeline, is_playable, cut_short: false, comparison: None, markers, offered: None }
    }

    /// Where it parts from the run that it is compared with.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.comparison.as_ref()?.divergence.as_ref()
    }
}
