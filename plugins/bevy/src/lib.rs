//! The Bevy plugin that draws and plays a Barrow project.
//!
//! Add [`BarrowPlugin`] and insert a [`BarrowProject`]. For rules of your own, spawn a [`BarrowLevel`].
//! For Barrow's, give one 2D camera the [`StageCamera`] component and insert [`Playing`]; then
//! [`BarrowCommand`]s go in and [`BarrowEvent`]s come out. A host that runs the game itself, as the
//! editor does, writes [`Shown`] instead. Bevy's entities only mirror the game, and never write back to it.

mod assets;
mod board;
mod camera;
mod devices;
mod embed;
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
mod watch;
mod writer;

use std::sync::Arc;

pub use barrow_interop::game::{Loaded, Loader, Pack};
use barrow_session::{Overlay, Stage};
use barrow_tiles::Art;
use bevy::prelude::*;
pub use camera::{Sight, StageCamera};
pub use embed::{BarrowCommand, BarrowEvent, BarrowLevel, BarrowProject, LevelEntity, LevelError, LevelMap, Reloaded};
pub use font::{SystemFont, system_font};
pub use playing::Playing;
pub use schedule::{BarrowSystems, GameState};
pub use screenshot::Screenshots;
pub use watch::Watch;
pub use {
    barrow_crawl as crawl, barrow_engine as engine, barrow_procgen as procgen, barrow_project as project,
    barrow_session as session, barrow_tiles as tiles, barrow_triggers as triggers,
};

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

/// Spawns [`BarrowLevel`]s, plays [`Playing`] if there is one, and draws [`Shown`]. Add it after Bevy's own plugins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BarrowPlugin {
    /// Whether it draws. If not, it needs no renderer.
    pub drawing: bool,
    /// Whether keys, the mouse and gamepads steer [`Playing`].
    pub input: bool,
    /// Whether the [`BarrowProject`] follows the files in its folder.
    pub hot_reload: bool,
}

impl Default for BarrowPlugin {
    fn default() -> Self {
        Self { drawing: true, input: true, hot_reload: true }
    }
}

impl Plugin for BarrowPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<bevy::state::app::StatesPlugin>() {
            app.add_plugins(bevy::state::app::StatesPlugin);
        }
        app.init_resource::<Shown>().init_resource::<Sight>().init_resource::<Screenshots>().add_plugins(embed::plugin);
        if self.drawing {
            app.init_resource::<assets::Kept>()
                .init_resource::<level::Level>()
                .init_resource::<writer::Fonts>()
                .add_plugins(figures::plugin);
        }
        schedule::add(app, *self);
    }
}
