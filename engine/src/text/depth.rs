//! Refuses brackets that are nested too deep, before anything recurses into them. `ron2` has such a
//! limit too, but does not count the parentheses after a name.

use super::Error;
use crate::limits;

/// Where a text or a character that starts at `start` with `quote` ends.
fn after_quoted(text: &[u8], start: usize, quote: u8) -> usize {
    let hashes = text[..start].iter().rev().take_while(|byte| **byte == b'#').count();
    let is_raw = quote == b'"' && text[..start - hashes].ends_with(b"r");
    let mut at = start + 1;
    while let Some(&byte) = text.get(at) {
        at += if byte == b'\\' && !is_raw { 2 } else { 1 };
        if byte == quote && (!is_raw || text[at..].iter().take(hashes).filter(|byte| **byte == b'#').count() == hashes)
        {
            break;
        }
    }
    at
}

pub fn check(text: &str) -> Result<(), Error> {
    let (text, mut at, mut depth, mut comments) = (text.as_bytes(), 0, 0_usize, 0_usize);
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
            _ if comments > 0 => at + 1,
            [b'/', b'/', ..] => at + rest.iter().position(|byte| *byte == b'\n').unwrap_or(rest.len()),
            [quote @ (b'"' | b'\''), ..] => after_quoted(text, at, *quote),
            [b'(' | b'[' | b'{', ..] if depth == limits::NESTING => {
                return Err(Error::new(
                    "limit",
                    format!("brackets are nested past the limit of {} deep", limits::NESTING),
                )
                .at(at..at + 1));
            }
            [byte, ..] => {
                depth = (depth + usize::from(b"([{".contains(byte))).saturating_sub(usize::from(b")]}".contains(byte)));
                at + 1
            }
            [] => break,
        };
    }
    Ok(())
}
