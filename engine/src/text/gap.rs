//! What stands between the items of a list: white space and comments.

use super::tree::Group;

/// The white space and comments between two items, cut where the first one's line ends.
#[derive(Clone, Copy)]
pub struct Gap<'a> {
    pub trailing: &'a str,
    pub leading: &'a str,
}

impl<'a> Gap<'a> {
    /// The gap before each item, and last the one before the closing bracket.
    pub fn all(text: &'a str, group: &Group) -> Vec<Self> {
        let ends = group.items.iter().map(|item| item.comma.map_or(item.value.span.end, |comma| comma + 1));
        let starts = group.items.iter().map(|item| item.start()).chain([group.inside.end]);
        std::iter::once(group.inside.start)
            .chain(ends)
            .zip(starts)
            .map(|(from, to)| Self::of(&text[from..to]))
            .collect()
    }

    fn of(gap: &'a str) -> Self {
        let (mut at, mut depth, mut in_line_comment) = (0, 0, false);
        while let Some(rest) = gap.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
            match rest {
                [b'\n', ..] if depth == 0 => return Self { trailing: &gap[..at], leading: &gap[at..] },
                [b'/', b'/', ..] if depth == 0 => in_line_comment = true,
                [b'/', b'*', ..] if !in_line_comment => (depth, at) = (depth + 1, at + 1),
                [b'*', b'/', ..] if depth > 0 => (depth, at) = (depth - 1, at + 1),
                _ => {}
            }
            at += 1;
        }
        Self { trailing: "", leading: gap }
    }

    pub fn indent(self) -> Option<&'a str> {
        let (_, line) = self.leading.rsplit_once('\n')?;
        Some(&line[..line.len() - line.trim_start().len()])
    }
}
