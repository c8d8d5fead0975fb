//! Skinned glTF figures. Bevy's animation poses them from the playheads and weights that an
//! animator gives, a [`Studio`] draws them into a picture, and the stage shows that as sprites.
//!
//! They are skinned and lit by one small 2D material, so an app needs no `PbrPlugin`.

mod rig;
mod skeleton;
mod skin;
mod stage;
mod studio;

use bevy::prelude::*;
pub use skeleton::Skeleton;
pub(crate) use stage::Standing;
pub use studio::{Drawn, Sitter, Studio};

use crate::schedule::Systems;

/// Runs in `PostUpdate`. After it, [`Studio::drawn`] is of this frame's picture.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct StudioSystems;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(skin::plugin).init_resource::<rig::Made>().init_resource::<Standing>();
}

pub(crate) fn draw() -> Systems {
    stage::draw.into_configs()
}

pub(crate) fn seat() -> Systems {
    studio::seat.into_configs()
}

pub(crate) fn dress() -> Systems {
    studio::dress.into_configs()
}
