//! Cuts a text into tokens, and passes over spaces and comments.

use std::ops::Range;

use super::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A bracket, a comma or a colon.
    Mark(u8),
    /// A text in double quotes that has no escape.
    PlainText,
    /// Any other text, or a character.
    Quoted,
    /// A name, a number, or something that is neither.
    Run,
    End,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

fn is_mark(byte: u8) -> bool {
    matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':')
}

/// The spaces of RON's grammar, which leave out those that only look like one.
fn is_space(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

fn unclosed(what: &str, at: usize) -> Error {
    Error::new("syntax", format!("this {what} is never closed")).at(at..at + 1)
}

/// Such comments nest.
fn after_block_comment(text: &[u8], start: usize) -> Result<usize, Error> {
    let (mut at, mut depth) = (start + 2, 1_usize);
    while depth > 0 {
        (at, depth) = match text[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            [_, ..] => (at + 1, depth),
            [] => return Err(unclosed("comment", start)),
        };
    }
    Ok(at)
}

fn quoted(text: &[u8], start: usize) -> Result<Token, Error> {
    let (quote, mut at) = (text[start], start + 1);
    let mut kind = if quote == b'"' { Kind::PlainText } else { Kind::Quoted };
    loop {
        at += text
            .get(at..)
            .and_then(|rest| memchr::memchr2(quote, b'\\', rest))
            .ok_or_else(|| unclosed("quote", start))?;
        if text[at] == quote {
            return Ok(Token { kind, span: start..at + 1 });
        }
        (at, kind) = (at + 2, Kind::Quoted);
    }
}

/// A name or a number, or a raw text, which begins as a name does.
fn run(text: &str, start: usize) -> Result<Token, Error> {
    let ends =
        |symbol: char| is_space(symbol) || u8::try_from(symbol).is_ok_and(|it| is_mark(it) || b"\"'/".contains(&it));
    let mut symbols = text[start..].char_indices().skip(1);
    let end = symbols.find(|(_, symbol)| ends(*symbol)).map_or(text.len(), |(length, _)| start + length);
    let hashes = text[start..end].strip_prefix('r').filter(|hashes| hashes.bytes().all(|byte| byte == b'#'));
    let Some((hashes, rest)) = hashes.zip(text[end..].strip_prefix('"')) else {
        return Ok(Token { kind: Kind::Run, span: start..end });
    };
    let length = rest.find(&format!("\"{hashes}")).ok_or_else(|| unclosed("quote", start))?;
    Ok(Token { kind: Kind::Quoted, span: start..end + length + 2 + hashes.len() })
}

/// The first token from a byte on.
pub fn token(text: &str, mut at: usize) -> Result<Token, Error> {
    let bytes = text.as_bytes();
    loop {
        at = match bytes[at..] {
            [b' ' | b'\n', ..] => at + 1,
            [] => return Ok(Token { kind: Kind::End, span: at..at }),
            [mark, ..] if is_mark(mark) => return Ok(Token { kind: Kind::Mark(mark), span: at..at + 1 }),
            [b'"' | b'\'', ..] => return quoted(bytes, at),
            [b'/', b'/', ..] => memchr::memchr(b'\n', &bytes[at..]).map_or(text.len(), |length| at + length),
            [b'/', b'*', ..] => after_block_comment(bytes, at)?,
            _ => match text[at..].chars().next().filter(|symbol| is_space(*symbol)) {
                Some(space) => at + space.len_utf8(),
                None => return run(text, at),
            },
        };
    }
}
