//! The answers that the game gives to conditions.

use barrow_triggers::{Facts, FlagValue};

use crate::{Content, State};

/// A state with the content that it is played on, which together answer any condition.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    /// What is played.
    pub content: &'a Content,
    /// How it stands.
    pub state: &'a State,
}

impl Facts for Situation<'_> {
    fn flag(&self, key: &str) -> Option<&FlagValue> {
        self.state.flags.get(key)
    }

    fn has_item(&self, item: &str) -> bool {
        self.state.count_of(item) > 0
    }

    fn effect_active(&self, kind: &str) -> bool {
        self.state.party.iter().any(|hero| hero.effects.contains_key(kind))
    }
}
