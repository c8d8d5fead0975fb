//! Quests: things for the player to do, written with the triggers' own patterns and conditions.

use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_engine::meta::{Names, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::{Condition, Pattern};

/// A list of objectives that the player sees.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct Quest {
    /// The name that the player sees; its id if empty.
    pub name: Id,
    /// The event that begins it. Without one, it begins with play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub begins: Option<Pattern>,
    /// Whether each objective counts, and is shown, only once those before it are done.
    #[serde(skip_serializing_if = "is_default")]
    pub in_order: bool,
    /// A flag that is set to true when all objectives are done, for a trigger to give the reward.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::Flag)]
    pub flag: Option<Id>,
    /// What there is to do.
    pub objectives: Vec<Objective>,
}

/// One thing to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Objective {
    /// What the player reads.
    pub text: Id,
    /// The event that gets it done.
    pub when: Pattern,
    /// What must all be true at that moment.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
}

impl Quest {
    /// The objectives that can be done next, with their indices, once these are done.
    pub fn open<'a>(&'a self, done: &BTreeSet<usize>) -> impl Iterator<Item = (usize, &'a Objective)> {
        let left = self.objectives.iter().enumerate().filter(|(index, _)| !done.contains(index));
        left.take(if self.in_order { 1 } else { usize::MAX })
    }
}
