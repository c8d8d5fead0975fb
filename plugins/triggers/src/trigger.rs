//! A trigger as a designer writes it.

use std::fmt;

use barrow_engine::Id;
use barrow_engine::meta::{Hidden, Prose, is_default};
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{Condition, Pattern};

/// An answer to an event, with consequences of the kind `C`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Clone, where C: Clone)]
pub struct Trigger<C> {
    /// Its name, unique in the whole project.
    #[reflect(@Hidden)]
    pub id: Id,
    /// The event that it waits for.
    pub when: Pattern,
    /// What must all be true at that moment.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// Whether it can fire again after it has fired.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeatable: bool,
    /// What follows, in this order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub consequences: Vec<C>,
    /// A line for the player's journal, written after the consequences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Prose)]
    pub journal: Option<Id>,
    /// A remark for the event log when it fires. The player never sees it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Prose)]
    pub fired: Option<Id>,
}

/// The trigger as one plain sentence.
impl<C: fmt::Display> fmt::Display for Trigger<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.repeatable { "Whenever" } else { "When" }, self.when)?;
        for (index, condition) in self.conditions.iter().enumerate() {
            write!(f, "{} {condition}", if index == 0 { ", if" } else { " and" })?;
        }
        let journal = self.journal.as_ref().map(|_| "write the journal".to_owned());
        let deeds: Vec<_> = self.consequences.iter().map(C::to_string).chain(journal).collect();
        write!(f, ", {}.", if deeds.is_empty() { "do nothing".to_owned() } else { deeds.join(", then ") })
    }
}
