//! Who is animated by what, and the machines of a whole project.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::meta::Names;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::Machine;

/// A graph, and the clips that it plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Animated {
    /// The graph that decides what plays.
    #[reflect(@Names::Animation)]
    pub graph: Id,
    /// The sprite or the model that it moves.
    #[reflect(@Names::Clips)]
    pub clips: Id,
}

/// What animates the party, and the things that name neither an animation nor a sprite of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct Cast {
    /// The party. Its blow lands on the graph's `hit` event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub party: Option<Animated>,
    /// Rival adventurers, who are of no kind of monster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rivals: Option<Animated>,
    /// Doors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doors: Option<Animated>,
    /// Levers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levers: Option<Animated>,
}

/// A project's animations, ready to play.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// Who has which.
    pub cast: Cast,
    /// The machine of each graph and clip set that something names together.
    pub machines: BTreeMap<Animated, Arc<Machine>>,
}
