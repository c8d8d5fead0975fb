//! The game's states as Bevy's own, steered by the events of real devices.

use std::time::Duration;

use barrow_bevy::engine::grid::Cell;
use barrow_bevy::project::Template;
use barrow_bevy::session::Mode;
use barrow_bevy::{BarrowPlugin, BarrowProject, GameState, Playing};
use bevy::input::ButtonState;
use bevy::input::gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowEvent;

#[derive(Resource, Default)]
struct Hooks(Vec<String>);

fn on_the_title(folder: &tempfile::TempDir) -> App {
    let mut app = App::new();
    Template::named("keep").unwrap().create(folder.path()).unwrap();
    app.add_plugins((MinimalPlugins, bevy::input::InputPlugin))
        .add_message::<WindowEvent>()
        .add_plugins(BarrowPlugin { drawing: false, input: true, hot_reload: false })
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)))
        .insert_resource(BarrowProject::open(folder.path()).unwrap())
        .init_resource::<Hooks>();
    let playing = Playing::new(app.world().resource(), Some(1)).unwrap();
    app.insert_resource(playing.with_title()).update();
    app
}

fn tap(app: &mut App, key_code: KeyCode, logical_key: Key) {
    for state in [ButtonState::Pressed, ButtonState::Released] {
        let (logical_key, window) = (logical_key.clone(), Entity::PLACEHOLDER);
        let key = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        app.world_mut().write_message(WindowEvent::KeyboardInput(key));
    }
}

fn frames(app: &mut App, count: usize) -> (Mode, Cell) {
    (0..count).for_each(|_| app.update());
    let at = app.world().resource::<Playing>().run().session().game().state().at;
    (app.world().resource::<State<GameState>>().get().0, at)
}

#[test]
fn states_change_once_a_frame_run_their_hooks_gate_the_game_and_take_their_entities_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = on_the_title(&folder);
    for mode in [Mode::Title, Mode::Playing, Mode::Paused] {
        let note = |what: &'static str| move |mut hooks: ResMut<Hooks>| hooks.0.push(format!("{what} {}", mode.name()));
        app.add_systems(OnEnter(GameState(mode)), note("enter")).add_systems(OnExit(GameState(mode)), note("exit"));
    }
    let logo = app.world_mut().spawn(DespawnOnExit(GameState(Mode::Title))).id();
    let steps = |app: &App| app.world().resource::<Playing>().run().session().steps();
    assert_eq!((frames(&mut app, 5).0, steps(&app)), (Mode::Title, 0));

    // The menu opens and closes within the frame, so no system ever sees the game paused.
    tap(&mut app, KeyCode::Enter, Key::Enter);
    (0..2).for_each(|_| tap(&mut app, KeyCode::Escape, Key::Escape));
    assert_eq!(frames(&mut app, 1).0, Mode::Playing);
    assert!(app.world().get_entity(logo).is_err() && steps(&app) > 0);

    let before = steps(&app);
    tap(&mut app, KeyCode::Escape, Key::Escape);
    assert_eq!((frames(&mut app, 5).0, steps(&app)), (Mode::Paused, before));
    assert_eq!(app.world().resource::<Hooks>().0, ["exit title", "enter playing", "exit playing", "enter paused"]);
}

#[test]
fn a_gamepad_and_a_keyboard_of_another_alphabet_steer_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, pad) = (on_the_title(&folder), Entity::PLACEHOLDER);
    for button in [GamepadButton::South, GamepadButton::DPadUp] {
        let events = [ButtonState::Pressed, ButtonState::Released];
        app.world_mut()
            .write_message_batch(events.map(|state| GamepadButtonStateChangedEvent::new(pad, button, state)));
    }
    assert_eq!(frames(&mut app, 5), (Mode::Playing, Cell::new(16, 8)));
    // A stick that trembles about the threshold is one press.
    let tilts =
        [-0.3, -0.65, -0.55, -0.9, 0.0].map(|value| GamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, value));
    app.world_mut().write_message_batch(tilts);
    assert_eq!(frames(&mut app, 10).1, Cell::new(15, 8));
    tap(&mut app, KeyCode::KeyS, Key::Character("ы".into()));
    assert_eq!(frames(&mut app, 5).1, Cell::new(15, 9));
}
