//! A game that the plugin runs itself, from the keyboard and the mouse, and in real time.

use std::path::PathBuf;

use barrow_engine::clock::Ticker;
use barrow_project::Pictures;
use barrow_session::{Controls, Run, Stage, save_recording};
use barrow_tiles::Art;
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use crate::{Shown, StageCamera};

/// Seconds for which a notice stays.
const NOTICE: f32 = 4.0;

/// The game under way. F8 saves its recording under the project's `recordings/`.
#[derive(Resource)]
pub struct Playing {
    run: Run,
    root: PathBuf,
    art: Art,
    controls: Controls,
    ticker: Ticker,
    notice_left: f32,
    /// Where the pointer is in the window, and whether its button is down.
    pointer: (Vec2, bool),
}

impl Playing {
    /// Plays a run of the project in this folder, whose pictures it reads.
    pub fn new(run: Run, root: PathBuf) -> Self {
        let pictures = Pictures::default().read_again(&root, &Pictures::wanted(&run.compiled().uses));
        Self {
            art: run.compiled().project.art(&pictures),
            run,
            root,
            controls: Controls::default(),
            ticker: Ticker::default(),
            notice_left: 0.0,
            pointer: (Vec2::ZERO, false),
        }
    }

    /// The game and its recording.
    pub fn run(&self) -> &Run {
        &self.run
    }
}

fn name(key: &Key) -> String {
    if let Key::Character(text) = key { text.to_string() } else { format!("{key:?}") }
}

pub(crate) fn play(
    mut playing: ResMut<Playing>,
    mut shown: ResMut<Shown>,
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    (mut window_events, camera): (MessageReader<WindowEvent>, Query<&Camera, With<StageCamera>>),
    time: Res<Time<Real>>,
) {
    if playing.is_added() {
        *shown = Shown { art: playing.art.clone(), ..Shown::default() };
    }
    let Playing { run, root, controls, ticker, notice_left, pointer, .. } = &mut *playing;
    let mut wants_save = false;
    for key in keys.read().filter(|key| !key.repeat) {
        controls.key(&name(&key.logical_key), key.state.is_pressed());
        wants_save |= key.logical_key == Key::F8 && key.state.is_pressed();
    }
    // These keep their order, which a quick drag on a slow frame needs.
    for event in window_events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => pointer.0 = moved.position,
            WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
                pointer.1 = input.state.is_pressed()
            }
            _ => continue,
        }
        let board = shown.stage.as_ref().and_then(|stage| stage.hud.board.as_ref());
        let screen = camera.iter().find_map(Camera::logical_viewport_rect);
        let node = board
            .zip(screen)
            .and_then(|(board, screen)| board.node_under(screen.size().into(), (pointer.0 - screen.min).into()));
        controls.pointer(node, pointer.1);
    }
    if focus_lost.read().count() > 0 {
        controls.release();
    }
    run.frame(ticker.ticks(time.delta()), controls.take());
    shown.stage.get_or_insert_with(|| Stage::new(run.compiled().clone(), run.session())).follow(run.session());

    *notice_left -= time.delta_secs();
    if wants_save {
        let saved = save_recording(run, root)
            .map(|path| format!("Saved {}", path.strip_prefix(&root).unwrap_or(&path).display()));
        (shown.notice, *notice_left) = (Some(saved.unwrap_or_else(|error| error.to_string())), NOTICE);
    }
    shown.notice.take_if(|_| *notice_left <= 0.0);
}
