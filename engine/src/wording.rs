//! Words for people, in the editor and on the command line.

use std::borrow::Borrow;

/// Names as a phrase: "a, b and c".
pub fn listed(names: &[impl Borrow<str>]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {}", first.join(", "), last.borrow()),
        _ => names.concat(),
    }
}

/// At most so many names, and how many more there are: "a, b and 7 more".
pub fn first_of(names: &[impl Borrow<str>], most: usize) -> String {
    match names.split_at(most.min(names.len())) {
        (all, []) => all.join(", "),
        (first, rest) => format!("{} and {} more", first.join(", "), rest.len()),
    }
}

/// A count with its noun.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
