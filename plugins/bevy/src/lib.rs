//! The Bevy plugin that draws and plays a Barrow project.
//!
//! Add [`BarrowPlugin`], give one 2D camera the [`StageCamera`] component, and insert a [`Playing`]
//! resource. A host that runs the game itself, as the editor does, writes [`Shown`] instead.
//! Bevy's entities only mirror the game: nothing here writes back to it.

mod assets;
mod board;
mod camera;
mod devices;
pub mod figures;
mod flourish;
mod fog;
mod font;
mod hud;
mod level;
mod playing;
mod props;
mod schedule;
mod screens;
mod screenshot;
mod sprites;
mod writer;

use std::sync::Arc;

use barrow_session::{Overlay, Stage};
use barrow_tiles::Art;
use bevy::prelude::*;
pub use camera::{Sight, StageCamera};
pub use font::{SystemFont, system_font};
pub use playing::Playing;
pub use schedule::{BarrowSystems, GameState};
pub use screenshot::Screenshots;

/// What is drawn.
#[derive(Resource, Default)]
pub struct Shown {
    /// The frame of play, or nothing.
    pub stage: Option<Stage>,
    /// The tilesets and pictures to draw it with.
    pub art: Art,
    /// The models of its figures.
    pub models: barrow_interop::clips::Models,
    /// The game's state, its buttons and its open menu. A replay has none of them.
    pub overlay: Arc<Overlay>,
}

/// Draws [`Shown`], and plays [`Playing`] if there is one.
pub struct BarrowPlugin;

impl Plugin for BarrowPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Shown>()
            .init_resource::<assets::Kept>()
            .init_resource::<level::Level>()
            .init_resource::<camera::Sight>()
            .init_resource::<writer::Fonts>()
            .init_resource::<Screenshots>()
            .add_plugins((figures::plugin, schedule::plugin));
    }
}
