//! Fields that have no effect where they stand, and so get no row.

use barrow_project::{DocKind, Level};
use barrow_tiles::{Figure, Shape};
use bevy_reflect::PartialReflect;

/// Whether a field of `owner`, in a document of some kind, is left out. One that is set may show, to let it be cleared.
pub(super) fn is_idle(doc: DocKind, owner: &dyn PartialReflect, field: &str, value: &dyn PartialReflect) -> bool {
    match field {
        // Only a gate can use an item up.
        "consumes" => doc == DocKind::Triggers && value.try_downcast_ref() == Some(&false),
        "size" => owner
            .try_downcast_ref::<Shape>()
            .is_some_and(|it| it.figure == Figure::Point || it.figure.points().is_some()),
        "parallax_origin" => owner.try_downcast_ref::<Level>().is_some_and(|level| !level.uses_parallax()),
        _ => false,
    }
}
