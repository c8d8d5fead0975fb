//! The lines in which two texts differ, for a designer to read.

use std::time::Duration;

use barrow_engine::text;
use similar::{ChangeTag, TextDiff};

use crate::Document;

/// How a line bears on the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Only the first text has it.
    Removed,
    /// Only the second has it.
    Added,
    /// Both have it, near a line that differs.
    Same,
    /// It stands for lines that are left out.
    Gap,
}

/// The lines that differ, each with two of its neighbours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difference(pub Vec<(Mark, String)>);

impl Difference {
    /// From one text to another.
    pub fn of(old: &str, new: &str) -> Self {
        let (old, new) = (text::clean(old), text::clean(new));
        // Past this time, the difference is still right but no longer the shortest.
        let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&*old, &*new);
        let mut lines = Vec::new();
        for group in diff.grouped_ops(2) {
            lines.extend((!lines.is_empty()).then_some((Mark::Gap, String::new())));
            lines.extend(group.iter().flat_map(|op| diff.iter_changes(op)).map(|change| {
                let mark = match change.tag() {
                    ChangeTag::Delete => Mark::Removed,
                    ChangeTag::Insert => Mark::Added,
                    ChangeTag::Equal => Mark::Same,
                };
                (mark, change.value().trim_end().to_owned())
            }));
        }
        Self(lines)
    }

    /// From one document to another, as Barrow would write them. `None` is no document.
    pub fn between(old: Option<&Document>, new: Option<&Document>) -> Self {
        let [old, new] = [old, new].map(|document| document.and_then(|it| text::write(it).ok()).unwrap_or_default());
        Self::of(&old, &new)
    }
}
