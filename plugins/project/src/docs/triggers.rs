//! `triggers/ID.triggers.ron`.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_triggers::{Condition, Consequence, Trigger};
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// An ordered list of triggers, and their places on the canvas.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default, rename = "Triggers")]
pub struct TriggerFile {
    /// The triggers, in the order in which they are asked.
    pub triggers: Vec<Trigger>,
    /// Nodes on the canvas that are wired to no trigger. They do nothing, but they are saved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loose: Vec<Loose>,
    /// For each trigger, where its nodes stand: the event, then the conditions, then the
    /// consequences. Nodes without a place are laid out in a row.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(ignore)]
    pub canvas: BTreeMap<Id, Vec<(i32, i32)>>,
}

/// A node that is wired to no trigger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub struct Loose {
    /// Its place on the canvas.
    pub at: (i32, i32),
    /// What it is.
    pub node: Piece,
    /// Whether it is wired to the next loose node of the list.
    #[serde(default, skip_serializing_if = "barrow_engine::meta::is_default")]
    pub wired: bool,
}

/// A part of a trigger that is a node of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
pub enum Piece {
    /// A condition.
    Condition(Condition),
    /// A consequence.
    Consequence(Consequence),
}
