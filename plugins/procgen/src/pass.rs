//! What a pass is, and what it declares about its place in a pipeline.

use std::any::Any;
use std::fmt;

use barrow_engine::Id;
use barrow_engine::rng::Rng;

use crate::{GenContext, Need, Sources};

/// One step of generation. Any such type runs in a pipeline; [`register`](crate::register) it to
/// have it read from files and shown in the editor.
pub trait Pass: Any + Send + Sync {
    /// Its name in files, which also keys its random stream.
    fn name(&self) -> &str;

    /// Does the work. A pass that cannot calls [`GenContext::fail`]; it does not panic. A long one
    /// looks at [`GenContext::should_stop`] now and then.
    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng);

    /// What earlier passes must have written.
    fn reads(&self) -> &[Layer] {
        &[]
    }

    /// What it writes.
    fn writes(&self) -> &[Layer] {
        &[]
    }

    /// What it reads of [`GenContext::sources`].
    fn needs(&self) -> Vec<Need> {
        Vec::new()
    }

    /// The names that it gives out on every seed on which it does not fail.
    fn gives(&self, _sources: &Sources) -> Vec<Named> {
        Vec::new()
    }

    /// The names that earlier passes must have given out.
    fn wants(&self) -> Vec<Named> {
        Vec::new()
    }

    /// A parameter with which no seed can work, though it is within its bounds, and why.
    fn complaint(&self, _sources: &Sources) -> Option<(&'static str, String)> {
        None
    }

    /// How many times the pipeline may begin again with other draws, when this pass or one before it fails.
    fn retries(&self) -> u32 {
        0
    }
}

/// Declares that a field of a pass holds the name of a role, so that it follows a rename.
#[derive(Clone, Copy, Debug, bevy_reflect::Reflect)]
pub struct RoleName;

/// Something on a map that triggers, stairs and later passes can name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    /// A role, or an area of a prefab.
    Area(Id),
    /// An entity.
    Entity(Id),
    /// An entity that is a door. It is given out as an [`Self::Entity`] too.
    Door(Id),
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Area(id) => write!(f, "the role \"{id}\""),
            Self::Entity(id) => write!(f, "the entity \"{id}\""),
            Self::Door(id) => write!(f, "the door \"{id}\""),
        }
    }
}

/// Something that passes read and write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The tiles, whatever they are. They are there from the start, as all wall.
    Tiles,
    /// Floor, carved out of solid wall.
    Floor,
    /// Regions that are partitions.
    Partitions,
    /// Regions that are rooms.
    Rooms,
    /// Connections between regions.
    Edges,
    /// Regions that are corridors.
    Corridors,
    /// Entities.
    Entities,
    /// A slot of the blackboard.
    Slot(&'static str),
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tiles => "tiles",
            Self::Floor => "floor",
            Self::Partitions => "partitions",
            Self::Rooms => "rooms",
            Self::Edges => "edges",
            Self::Corridors => "corridors",
            Self::Entities => "entities",
            Self::Slot(key) => return write!(f, "the slot \"{key}\""),
        })
    }
}
