//! The game in a window of its own, on the public plugin alone.

use std::sync::mpsc::channel;

use barrow_bevy::{BarrowProject, Loader, Playing, StageCamera};
use barrow_session::Run;
use bevy::prelude::*;

use crate::window;

/// Plays a project or a pack until the window closes, and returns the run as it then stands.
pub fn play(loader: Loader, seed: Option<u64>) -> Result<Option<Run>, String> {
    let (project, (sender, ended)) = (BarrowProject::read(loader)?, channel());
    let (title, playing) = (project.name().to_owned(), Playing::new(&project, seed)?.with_title());
    window::run(Window { title, resolution: (1200, 750).into(), ..default() }, false, |app| {
        app.insert_resource(project).insert_resource(playing).insert_resource(ClearColor(window::NIGHT));
        app.world_mut().spawn((StageCamera, Msaa::Off));
        let hand_over = move |playing: Res<Playing>| _ = sender.send(playing.run().clone());
        app.add_systems(Last, hand_over.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>));
    })?;
    Ok(ended.try_recv().ok())
}
