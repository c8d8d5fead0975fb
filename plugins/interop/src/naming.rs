//! Names and symbols for what is imported or exported.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::disk::folded;

/// Gives out names, each once. Names that differ only in case count as one.
#[derive(Clone, Debug, Default)]
pub struct Namer(BTreeMap<String, usize>);

impl Namer {
    /// A namer that will not give out these.
    pub fn without(taken: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(taken.into_iter().map(|name| (folded(name.as_ref()), 1)).collect())
    }

    /// `wanted` if it is free, or else `wanted_2`, `wanted_3` and so on.
    pub fn fresh(&mut self, wanted: &str) -> Id {
        let (key, mut name) = (folded(wanted), wanted.to_owned());
        // Each name remembers its last number, so that thousands of one name cost no more than their count.
        let mut number = self.0.get(&key).copied().unwrap_or(1);
        while self.0.contains_key(&folded(&name)) {
            number += 1;
            name = format!("{wanted}_{number}");
        }
        self.0.insert(folded(&name), 1);
        self.0.insert(key, number);
        name.into()
    }
}

/// Symbols for kinds of terrain, the plainest first. None is wall, floor or a sign of a pattern.
pub fn symbols() -> impl Iterator<Item = char> {
    ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('\u{c0}'..='\u{24f}').chain('\u{4e00}'..='\u{9fff}')
}

/// A name, or a word in its place where it is blank.
pub fn or<'a>(name: &'a str, blank: &'a str) -> &'a str {
    if name.trim().is_empty() { blank } else { name }
}
