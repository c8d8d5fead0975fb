//! With `BARROW_TIMINGS` set, says on standard error when the window, a project and a game are first drawn.

use std::io::Write;
use std::time::Instant;

use barrow_bevy::Shown;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use crate::editor::Hosted;

const STAGES: [&str; 3] = ["window", "project", "game"];

#[derive(Resource)]
struct Timings {
    /// When each stage was asked for, until it has been drawn.
    asked: [Option<Instant>; 3],
    /// Which the last frame drew.
    drawn: [bool; 3],
    frame_began: Instant,
    was_playing: bool,
}

/// A frame is drawn after its last system, so it is the next one that tells of it.
fn tell(mut timings: ResMut<Timings>) {
    let Timings { asked, drawn, frame_began, .. } = &mut *timings;
    *frame_began = Instant::now();
    for ((stage, asked), drawn) in STAGES.into_iter().zip(asked).zip(*drawn) {
        if let Some(asked) = asked.take_if(|_| drawn) {
            let _ = writeln!(std::io::stderr(), "drawn: {stage} after {} ms", asked.elapsed().as_millis());
        }
    }
}

fn look(
    (hosted, shown, frames): (NonSend<Hosted>, Res<Shown>, Res<FrameCount>),
    mut timings: ResMut<Timings>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let workspace = hosted.editor.workspace();
    let is_playing = workspace.is_some_and(|workspace| workspace.play.is_on());
    if !std::mem::replace(&mut timings.was_playing, is_playing) && is_playing {
        timings.asked[2] = Some(timings.frame_began);
    }
    // The editor's first frame only loads its fonts.
    timings.drawn = [frames.0 > 0, workspace.is_some(), is_playing && shown.stage.is_some()];
    if timings.asked.iter().zip(timings.drawn).any(|(asked, drawn)| asked.is_some() && drawn) {
        redraw.write(RequestRedraw);
    }
}

/// `began` is when the program started.
pub fn add(app: &mut App, began: Instant) {
    if std::env::var_os("BARROW_TIMINGS").is_some() {
        let asked = [Some(began), Some(began), None];
        app.insert_resource(Timings { asked, drawn: [false; 3], frame_began: began, was_playing: false })
            .add_systems(First, tell)
            .add_systems(PostUpdate, look.after(bevy_egui::EguiPostUpdateSet::ProcessOutput));
    }
}
