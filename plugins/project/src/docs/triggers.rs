//! `triggers/ID.triggers.ron`.

use std::collections::BTreeMap;

use barrow_crawl::{Consequence, Trigger};
use barrow_engine::Id;
use barrow_triggers::Condition;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::Comment;

/// An ordered list of triggers, and their places on the canvas.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, rename = "Triggers")]
pub struct TriggerFile {
    /// The triggers, in the order in which they are asked.
    pub triggers: Vec<Trigger>,
    /// Chains of nodes that start with no event. They do nothing, but they are saved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loose: Vec<Loose>,
    /// For each trigger, where its nodes stand: the event, then the conditions, then the
    /// consequences. Nodes without a place are laid out in a row.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(ignore)]
    pub canvas: BTreeMap<Id, Vec<(i32, i32)>>,
    /// The frames on the canvas, the topmost last.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
}

/// Nodes that are wired to each other, but to no event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Loose {
    /// The conditions, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// The consequences that follow them, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub consequences: Vec<Consequence>,
    /// Where each of them stands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[reflect(ignore)]
    pub canvas: Vec<(i32, i32)>,
}
