//! What another game needs to embed Barrow: the open project, its levels as entities, and messages
//! to and from the rules.

pub(crate) mod drawing;
pub(crate) mod levels;
pub(crate) mod messages;
pub(crate) mod project;

use bevy::prelude::*;
pub use levels::{BarrowLevel, LevelEntity, LevelError, LevelMap};
pub use messages::{BarrowCommand, BarrowEvent};
pub use project::{BarrowProject, Reloaded};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Reloaded>().add_message::<BarrowCommand>().add_message::<BarrowEvent>();
}
