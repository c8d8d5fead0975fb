//! The game in a window of its own, on the public plugin alone.

use std::path::PathBuf;
use std::sync::mpsc::channel;

use barrow_bevy::{Playing, StageCamera};
use barrow_project::Folder;
use barrow_session::Run;
use bevy::prelude::*;

use crate::window;

/// Plays a run until the window closes, and returns the run as it then stands.
pub fn play(folder: &Folder, run: Run) -> Result<Option<Run>, String> {
    let title = run.compiled().project.manifest.name.to_string();
    let (playing, (sender, ended)) = (Playing::new(run, PathBuf::from(folder.root())).with_title(), channel());
    window::run(Window { title, resolution: (1200, 750).into(), ..default() }, false, |app| {
        app.insert_resource(playing).insert_resource(ClearColor(window::NIGHT));
        app.world_mut().spawn((StageCamera, Msaa::Off));
        let hand_over = move |playing: Res<Playing>| _ = sender.send(playing.run().clone());
        app.add_systems(Last, hand_over.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>));
    })?;
    Ok(ended.try_recv().ok())
}
