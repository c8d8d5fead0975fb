//! An animated figure, as the stage hands it to a renderer.

use std::fmt;

use barrow_animation::{ClipSet, Pose};
use barrow_engine::Id;
use barrow_engine::grid::Dir;
use barrow_engine::shared::Shared;
use serde::Serialize;

/// Whose animator it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Who {
    /// The party's.
    Party,
    /// That of a foe in a fight, by place in the encounter.
    Foe(usize),
    /// That of an entity of the party's level.
    Entity(Id),
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Party => f.write_str("the party"),
            Self::Foe(index) => write!(f, "foe {}", index + 1),
            Self::Entity(id) => f.write_str(id),
        }
    }
}

/// An animated figure on the stage. It is drawn in the place of the plain sprite of whoever it is.
#[derive(Clone, Debug)]
pub struct Actor {
    /// Who it is.
    pub who: Who,
    /// Its sprite or its model.
    pub clips: Shared<ClipSet>,
    /// Its place in cells, which may lie between them.
    pub position: [f32; 2],
    /// The way that it faces.
    pub facing: Dir,
    /// The entities layer that shows it, if not the first.
    pub layer: Option<Id>,
    /// The playhead and the weight of each clip.
    pub pose: Pose,
}
