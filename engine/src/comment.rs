//! A frame around some nodes of a graph, which says what they are for.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::Id;
use crate::meta::{Hidden, is_default};

/// A colour by name, so that it suits either theme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[expect(missing_docs, reason = "a doc comment would be a tooltip that repeats the name")]
pub enum Hue {
    #[default]
    Grey,
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
}

/// A titled frame on a graph's canvas. It has no effect on play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Comment {
    /// What its title bar says.
    pub title: Id,
    /// The colour of the frame.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Hue,
    /// Its top left corner.
    #[reflect(@Hidden)]
    pub at: (i32, i32),
    /// Its width and height.
    #[reflect(@Hidden)]
    pub size: (i32, i32),
}
