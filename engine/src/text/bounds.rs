//! Refuses a text that is past a limit, before anything is made of it: brackets that are nested too deep, and too many
//! values. `ron2` limits nesting too, but does not count the parentheses after a name.

use super::Error;
use crate::limits;

/// The fields whose lists are limited, and can be long enough for that to matter before they are read.
const LISTS: [(&str, usize, &str); 2] =
    [("entities", limits::ENTITIES, "entities in a level"), ("triggers", limits::TRIGGERS, "triggers in a project")];

/// A bracket that is open.
struct Open {
    at: usize,
    commas: usize,
    /// Whether anything has come since the last comma.
    has_more: bool,
}

impl Open {
    fn check(&self, text: &[u8]) -> Result<(), Error> {
        let items = self.commas + usize::from(self.has_more);
        let field = || text[..self.at].trim_ascii_end().strip_suffix(b":").unwrap_or_default().trim_ascii_end();
        match LISTS.iter().find(|(name, most, _)| items > *most && field().ends_with(name.as_bytes())) {
            Some((_, most, what)) => Err(past(format!("these are past the limit of {most} {what}"), self.at)),
            None => Ok(()),
        }
    }
}

fn past(message: String, at: usize) -> Error {
    Error::new("limit", message).at(at..at + 1)
}

/// Where a text or a character that starts at `start` with `quote` ends.
fn after_quoted(text: &[u8], start: usize, quote: u8) -> usize {
    let hashes = text[..start].iter().rev().take_while(|byte| **byte == b'#').count();
    let is_raw = quote == b'"' && text[..start - hashes].ends_with(b"r");
    let mut at = start + 1;
    loop {
        let Some(plain) = text.get(at..).and_then(|rest| memchr::memchr2(quote, b'\\', rest)) else {
            return text.len();
        };
        let byte = text[at + plain];
        at += plain + if byte == b'\\' && !is_raw { 2 } else { 1 };
        if byte == quote && (!is_raw || text[at..].iter().take(hashes).filter(|byte| **byte == b'#').count() == hashes)
        {
            return at;
        }
    }
}

pub fn check(text: &str) -> Result<(), Error> {
    let (text, mut at, mut open) = (text.as_bytes(), 0, Vec::<Open>::new());
    let (mut comments, mut values) = (0_usize, 0);
    while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty()) {
        at = match rest {
            [b'/', b'*', ..] => {
                comments += 1;
                at + 2
            }
            [b'*', b'/', ..] if comments > 0 => {
                comments -= 1;
                at + 2
            }
            [b' ' | b'\n' | b'\t', ..] => at + 1,
            _ if comments > 0 => at + 1,
            [b'/', b'/', ..] => at + rest.iter().position(|byte| *byte == b'\n').unwrap_or(rest.len()),
            [b')' | b']' | b'}', ..] => {
                open.pop().map_or(Ok(()), |closed| closed.check(text))?;
                at + 1
            }
            [byte, ..] => {
                if let Some(within) = open.last_mut() {
                    (within.commas, within.has_more) = (within.commas + usize::from(*byte == b','), *byte != b',');
                }
                let opens = b"([{".contains(byte);
                values += usize::from(opens || *byte == b',');
                if values > limits::VALUES {
                    open.iter().try_for_each(|open| open.check(text))?;
                    return Err(past(format!("the file is past the limit of {} values", limits::VALUES), at));
                } else if opens && open.len() == limits::NESTING {
                    return Err(past(format!("brackets are nested past the limit of {} deep", limits::NESTING), at));
                }
                open.extend(opens.then_some(Open { at, commas: 0, has_more: false }));
                if matches!(byte, b'"' | b'\'') { after_quoted(text, at, *byte) } else { at + 1 }
            }
            [] => break,
        };
    }
    Ok(())
}
