//! What a pass is, and what it declares about its place in a pipeline.

use std::any::Any;
use std::fmt;

use barrow_engine::rng::Rng;

use crate::GenContext;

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
