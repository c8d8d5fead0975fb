//! Starts Bevy with a window, and turns a machine that cannot have one into a plain message.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::diagnostic::FrameCount;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;

/// What lies behind the game.
pub const NIGHT: Color = Color::srgb_u8(6, 5, 12);

static STARTED: AtomicBool = AtomicBool::new(false);

/// Runs an app until its window closes. `closes_itself` leaves the close button to the app.
pub fn run(window: Window, closes_itself: bool, set_up: impl FnOnce(&mut App)) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if STARTED.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: !closes_itself, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off,sctk_adwaita=off".to_owned(), ..default() })
        // An editor that draws only when something happens must show that in the same frame.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>();
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins((plugins, barrow_bevy::BarrowPlugin::default()));
        app.add_systems(First, |frames: Res<FrameCount>| STARTED.store(frames.0 > 0, Ordering::Relaxed));
        set_up(&mut app);
        app.run()
    }));
    match outcome {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(_)) => Err("the graphics adapter failed".to_owned()),
        Err(panic) if STARTED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => Err(crate::system::explain(
            panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied())
                .unwrap_or_default(),
        )),
    }
}
