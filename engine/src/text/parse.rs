//! From text to our tree. It stops at the first error, and at the first limit that is passed.
//!
//! `ron2` is given single tokens only: after an error its own parser reads on, and 128 brackets deep it never stops.

use super::scan::{self, Kind, Token};
use super::tree::{Bracket, Group, Item, Node, Shape};
use super::{Error, literal};
use crate::{Id, limits};

/// A text of more bytes than this is worth leaving in place.
const LONG: usize = 200;

/// The fields whose lists are limited, and can be long enough for that to matter before they are read.
const LISTS: [(&str, usize, &str); 2] =
    [("entities", limits::ENTITIES, "entities in a level"), ("triggers", limits::TRIGGERS, "triggers in a project")];

pub fn parse(text: &str) -> Result<Node, Error> {
    parse_leaving(text, usize::MAX)
}

/// The same, with [`Shape::TextInPlace`].
pub fn parse_to_read(text: &str) -> Result<Node, Error> {
    parse_leaving(text, LONG)
}

/// Texts in lists that have more bytes than `longest` are left in place.
fn parse_leaving(text: &str, longest: usize) -> Result<Node, Error> {
    count_values(text)?;
    let parser = |next| Parser { text, next, longest, depth: 0 };
    scan::token(text, 0).and_then(|first| parser(first).whole()).map_err(|error| conflict(text).unwrap_or(error))
}

/// Refuses too many values before any memory is spent on them. Each has a comma or a bracket of its own.
fn count_values(text: &str) -> Result<(), Error> {
    let next = |at| scan::token(text, at).ok().filter(|token| token.kind != Kind::End);
    let tokens = std::iter::successors(next(0).filter(|_| text.len() > limits::VALUES), |token| next(token.span.end));
    match tokens.filter(|token| matches!(token.kind, Kind::Mark(b',' | b'(' | b'[' | b'{'))).nth(limits::VALUES) {
        Some(token) => Err(past(format!("the file is past the limit of {} values", limits::VALUES), token.span.start)),
        None => Ok(()),
    }
}

fn conflict(text: &str) -> Option<Error> {
    let at = text.match_indices("<<<<<<<").map(|(at, _)| at).find(|at| *at == 0 || text[..*at].ends_with('\n'))?;
    let help = "run `barrow merge`, or keep the lines that you want and remove the <<<<<<<, ======= and >>>>>>> lines";
    Some(Error::new("merge_conflict", "this file holds an unresolved merge conflict").at(at..at + 7).help(help))
}

fn past(message: String, at: usize) -> Error {
    Error::new("limit", message).at(at..at + 1)
}

struct Parser<'a> {
    text: &'a str,
    next: Token,
    longest: usize,
    depth: usize,
}

impl Parser<'_> {
    fn take(&mut self) -> Result<Token, Error> {
        let next = scan::token(self.text, self.next.span.end)?;
        Ok(std::mem::replace(&mut self.next, next))
    }

    /// Takes the next token if it is this mark, and gives its place.
    fn take_mark(&mut self, mark: u8) -> Result<Option<usize>, Error> {
        (self.next.kind == Kind::Mark(mark)).then(|| Ok(self.take()?.span.start)).transpose()
    }

    fn expected(&self, what: &str) -> Error {
        let (end, here) = (self.text.trim_end().len(), Error::new("syntax", format!("expected {what}")));
        match self.next.kind {
            Kind::End => Error::new("syntax", "the file ends too early")
                .at(end..end)
                .help("a closing bracket is missing, or the file was cut short"),
            Kind::Run if let Err(error) = literal::shape(self.text, &self.next) => error,
            _ => here.at(self.next.span.clone()),
        }
    }

    fn whole(mut self) -> Result<Node, Error> {
        // Other programs write `#![enable(implicit_some)]` and the like, which change nothing here.
        while self.text[self.next.span.clone()].starts_with('#') && self.next.kind == Kind::Run {
            while self.take_mark(b']')?.is_none() {
                if self.take()?.kind == Kind::End {
                    return Err(self.expected("`]`"));
                }
            }
        }
        if self.next.kind == Kind::End {
            return Err(Error::new("syntax", "the file holds nothing").at(0..0));
        }
        let value = self.value("")?;
        if self.next.kind == Kind::End { Ok(value) } else { Err(self.expected("the end of the file")) }
    }

    /// `field` is the name of the field that the value is of, or nothing.
    fn value(&mut self, field: &str) -> Result<Node, Error> {
        let start = self.next.span.start;
        match self.next.kind {
            Kind::Mark(b'(') => self.group(start, None, Bracket::Round, field),
            Kind::Mark(b'[') => self.group(start, None, Bracket::Square, field),
            Kind::Mark(b'{') => self.group(start, None, Bracket::Curly, field),
            Kind::Mark(_) | Kind::End => Err(self.expected("a value")),
            _ => match (literal::shape(self.text, &self.next)?, self.take()?.span) {
                (Shape::Word(name), _) if self.next.kind == Kind::Mark(b'(') => {
                    self.group(start, Some(name), Bracket::Round, "")
                }
                (shape, span) => Ok(Node { span, shape }),
            },
        }
    }

    /// `has_keys` is that of the items before it, if there are any.
    fn item(&mut self, bracket: Bracket, has_keys: Option<bool>) -> Result<(Option<Node>, Node), Error> {
        if bracket == Bracket::Square && self.next.kind == Kind::PlainText && self.next.span.len() - 2 > self.longest {
            return Ok((None, Node { span: self.take()?.span, shape: Shape::TextInPlace }));
        }
        let mut first = self.value("")?;
        let (is_keyed, written) = (self.next.kind == Kind::Mark(b':'), &self.text[first.span.clone()]);
        match bracket {
            Bracket::Square => return Ok((None, first)),
            Bracket::Round if !has_keys.unwrap_or(is_keyed) => return Ok((None, first)),
            Bracket::Round if matches!(first.shape, Shape::Word(_)) => {}
            Bracket::Round if ["true", "false", "inf", "NaN"].contains(&written) => {
                first.shape = Shape::Word(written.into())
            }
            Bracket::Round => {
                return Err(Error::new("syntax", "expected a field's name, with no quotes").at(first.span));
            }
            Bracket::Curly => {}
        }
        self.take_mark(b':')?.ok_or_else(|| self.expected("`:`"))?;
        Ok((Some(first), self.value(written)?))
    }

    /// The next token is its opening bracket.
    fn group(&mut self, start: usize, name: Option<Id>, bracket: Bracket, field: &str) -> Result<Node, Error> {
        let (opened, close, mut items) = (self.next.span.start, bracket.pair().1, Vec::<Item>::new());
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(past(format!("brackets are nested past the limit of {} deep", limits::NESTING), opened));
        }
        self.take()?;
        let limit = LISTS.iter().find(|(list, ..)| *list == field);
        let closed = loop {
            if let Some(closed) = self.take_mark(close as u8)? {
                break closed;
            } else if items.last().is_some_and(|last| last.comma.is_none()) {
                return Err(self.expected(&format!("a comma or `{close}`")));
            } else if let Some((_, most, what)) = limit.filter(|(_, most, _)| items.len() == *most) {
                return Err(past(format!("these are past the limit of {most} {what}"), opened));
            }
            let (key, value) = self.item(bracket, items.first().map(|first| first.key.is_some()))?;
            items.push(Item { key, value, comma: self.take_mark(b',')? });
        };
        self.depth -= 1;
        Ok(Node {
            span: start..closed + 1,
            shape: Shape::Group(Group { name, bracket, inside: opened + 1..closed, items }),
        })
    }
}
