//! A list that only grows, and whose copies share what they have in common.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::shared::Shared;

const PAGE: usize = 256;

/// An append-only list for logs, so that a snapshot of a long game stays cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape<T> {
    pages: Vec<Shared<Vec<T>>>,
}

impl<T> Default for Tape<T> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<T> Tape<T> {
    /// How many items it holds.
    pub fn len(&self) -> usize {
        self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE + last.len())
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// The item at an index.
    pub fn get(&self, index: usize) -> Option<&T> {
        self.pages.get(index / PAGE)?.get(index % PAGE)
    }

    /// All items, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.since(0)
    }

    /// The items from an index on.
    pub fn since(&self, start: usize) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        (start..self.len()).map(|index| &self.pages[index / PAGE][index % PAGE])
    }
}

impl<T: Clone> Tape<T> {
    /// Adds an item at the end.
    pub fn push(&mut self, item: T) {
        match self.pages.last_mut().filter(|page| page.len() < PAGE) {
            Some(page) => page.push(item),
            None => self.pages.push(Shared::new(vec![item])),
        }
    }
}

impl<T: Serialize> Serialize for Tape<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Deserialize<'de> + Clone> Deserialize<'de> for Tape<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::<T>::deserialize(deserializer)?;
        Ok(Self { pages: items.chunks(PAGE).map(|page| Shared::new(page.to_vec())).collect() })
    }
}
