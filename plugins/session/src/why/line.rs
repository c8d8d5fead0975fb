//! An explanation as data: a tree of sentences that a terminal prints and a panel draws.

use std::fmt;

use barrow_engine::path::Path;
use barrow_project::wiring::Site;
use barrow_project::{DocId, Name};
use serde::Serialize;

/// Where a sentence leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// To a value of a document.
    Place(DocId, Path),
    /// To something with a name.
    Name(Name),
    /// To a moment of play.
    Moment {
        /// How many frames had run once it had happened.
        frame: u32,
        /// The index in the game's log, unless it was a refusal.
        entry: Option<usize>,
    },
}

impl From<Site> for Link {
    fn from(site: Site) -> Self {
        Self::Place(site.doc, site.path)
    }
}

/// What a sentence is about, for its icon and its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// A remark, or a heading for the lines under it.
    Remark,
    /// An action of the party, or a step of the referee.
    Action,
    /// An event.
    Event,
    /// A trigger that fired.
    Trigger,
    /// A consequence that took effect.
    Consequence,
    /// A condition that held.
    Holds,
    /// A condition that was false, or something else that stood in the way.
    Fails,
    /// A consequence that was dropped.
    Dropped,
    /// A trigger that was cut off at the depth limit or in a runaway.
    Suppressed,
}

/// A sentence, with those that back it up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// What it is about.
    pub topic: Topic,
    /// The sentence.
    pub text: String,
    /// Where it leads.
    pub link: Option<Link>,
    /// In a chain or a cascade: the depth of an event, or of the event that a trigger answered.
    pub depth: Option<u32>,
    /// The lines under it.
    pub children: Vec<Line>,
}

impl Line {
    pub(super) fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self { topic, text: text.into(), link: None, depth: None, children: Vec::new() }
    }

    pub(super) fn to(self, link: impl Into<Option<Link>>) -> Self {
        Self { link: link.into(), ..self }
    }

    pub(super) fn at_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    pub(super) fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// A heading over the first few of some lines, or nothing if there are none.
    pub(super) fn list(heading: &str, lines: impl ExactSizeIterator<Item = Self>) -> Option<Self> {
        const LISTED: usize = 8;
        let count = lines.len();
        let more = (count > LISTED).then(|| Self::new(Topic::Remark, format!("And {} more.", count - LISTED)));
        (count > 0).then(|| Self::new(Topic::Remark, heading).with(lines.take(LISTED)).with(more))
    }

    /// It and every line under it in reading order, each with how far it is indented.
    pub fn rows(&self) -> Vec<(usize, &Self)> {
        let (mut rows, mut waiting) = (Vec::new(), vec![(0, self)]);
        while let Some((indent, line)) = waiting.pop() {
            rows.push((indent, line));
            waiting.extend(line.children.iter().rev().map(|child| (indent + 1, child)));
        }
        rows
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows().into_iter().map(|(indent, line)| format!("{}{}", "  ".repeat(indent), line.text));
        f.write_str(&rows.collect::<Vec<_>>().join("\n"))
    }
}
