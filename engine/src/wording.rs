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

/// `stem`, and then `stem_2`, `stem_3` and so on.
pub fn numbered(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned()).chain((2_u64..).map(move |number| format!("{stem}_{number}")))
}

/// The first of those that is free.
pub fn free_name(stem: &str, is_free: impl Fn(&str) -> bool) -> String {
    numbered(stem).find(|name| is_free(name)).unwrap_or_default()
}
