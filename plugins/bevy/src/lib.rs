//! The Bevy plugin that draws and plays a Barrow project.
//!
//! Add [`BarrowPlugin`], give one 2D camera the [`StageCamera`] component, and insert a [`Playing`]
//! resource. A host that runs the game itself, as the editor does, writes [`Shown`] instead.
//! Bevy's entities only mirror the game: nothing here writes back to it.

mod assets;
mod board;
mod camera;
pub mod figures;
mod fog;
mod font;
mod hud;
mod level;
mod playing;
mod sprites;

use barrow_session::Stage;
use barrow_tiles::Art;
use bevy::prelude::*;
pub use camera::{Sight, StageCamera};
pub use font::{SystemFont, system_font};
pub use playing::Playing;

/// What is drawn.
#[derive(Resource, Default)]
pub struct Shown {
    /// The frame of play, or nothing.
    pub stage: Option<Stage>,
    /// The tilesets and pictures to draw it with.
    pub art: Art,
    /// The models of its figures.
    pub models: barrow_interop::clips::Models,
    /// A line from the host for the player, such as where a recording was saved.
    pub notice: Option<String>,
}

/// The plugin's systems, in the order in which they run in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum BarrowSystems {
    /// Keys become inputs, the game runs its frame, and [`Shown`] is written.
    Play,
    /// Entities are made to mirror [`Shown`].
    Draw,
}

/// Draws [`Shown`], and plays [`Playing`] if there is one.
pub struct BarrowPlugin;

impl Plugin for BarrowPlugin {
    fn build(&self, app: &mut App) {
        let draw = (level::follow, camera::follow, level::draw, sprites::draw, fog::draw, hud::draw);
        app.init_resource::<Shown>()
            .init_resource::<assets::Kept>()
            .init_resource::<level::Level>()
            .init_resource::<camera::Sight>()
            .add_plugins(figures::plugin)
            .configure_sets(Update, (BarrowSystems::Play, BarrowSystems::Draw).chain())
            .add_systems(Update, playing::play.run_if(resource_exists::<Playing>).in_set(BarrowSystems::Play))
            .add_systems(Update, draw.chain().in_set(BarrowSystems::Draw));
    }
}
