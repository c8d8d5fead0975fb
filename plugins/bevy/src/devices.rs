//! Gives the events of the keyboard, the mouse and gamepads to the game's console, by the names of its keys.

use bevy::input::gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use crate::{Playing, StageCamera};

/// A stick presses a direction beyond the first of these, and lets go within the second.
const STICK: [f32; 2] = [0.6, 0.4];

#[derive(Default)]
pub(crate) struct Held {
    /// Where the pointer is in the window, and whether its button is down.
    pointer: (Vec2, bool),
    /// The direction that the left stick presses on each axis.
    stick: [Option<&'static str>; 2],
}

/// A letter of another alphabet, or a sign that needs Shift, goes by where its key is.
fn name(input: &KeyboardInput) -> String {
    match &input.logical_key {
        Key::Character(text) if barrow_project::Key::named(text).is_some() => text.to_string(),
        Key::Character(_) => format!("{:?}", input.key_code).replace("Key", "").replace("Digit", ""),
        key => format!("{key:?}"),
    }
}

fn pad_name(button: GamepadButton) -> String {
    match button {
        GamepadButton::LeftTrigger => "PadL1".into(),
        GamepadButton::RightTrigger => "PadR1".into(),
        GamepadButton::LeftTrigger2 => "PadL2".into(),
        GamepadButton::RightTrigger2 => "PadR2".into(),
        button => format!("Pad{button:?}").replace("DPad", ""),
    }
}

fn press(playing: &mut Playing, name: &str, pressed: bool) {
    let (console, session) = playing.console_mut();
    console.key(name, pressed, session);
}

fn tilt(playing: &mut Playing, held: &mut Held, moved: &GamepadAxisChangedEvent) {
    let (held, ways) = match moved.axis {
        GamepadAxis::LeftStickX => (&mut held.stick[0], ["PadLeft", "PadRight"]),
        GamepadAxis::LeftStickY => (&mut held.stick[1], ["PadDown", "PadUp"]),
        _ => return,
    };
    let way = ways[usize::from(moved.value > 0.0)];
    let now = (moved.value.abs() > STICK[usize::from(*held == Some(way))]).then_some(way);
    if now != *held {
        std::mem::replace(held, now).into_iter().for_each(|before| press(playing, before, false));
        now.into_iter().for_each(|now| press(playing, now, true));
    }
}

pub(crate) fn read(
    mut playing: ResMut<Playing>,
    (mut events, camera): (MessageReader<WindowEvent>, Query<&Camera, With<StageCamera>>),
    (mut buttons, mut sticks): (MessageReader<GamepadButtonStateChangedEvent>, MessageReader<GamepadAxisChangedEvent>),
    mut held: Local<Held>,
) {
    let screen = camera.iter().find_map(Camera::logical_viewport_rect).unwrap_or_default();
    let point = |playing: &mut Playing, (at, down): (Vec2, bool)| {
        let (console, session) = playing.console_mut();
        console.pointer(screen.size().into(), (at - screen.min).into(), down, session);
    };
    // These keep their order, which a quick drag on a slow frame needs.
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) if key.repeat => {}
            WindowEvent::KeyboardInput(key) if key.logical_key == Key::F8 && key.state.is_pressed() => {
                playing.save_recording()
            }
            WindowEvent::KeyboardInput(key) => press(&mut playing, &name(key), key.state.is_pressed()),
            WindowEvent::KeyboardFocusLost(_) => playing.console_mut().0.release(),
            WindowEvent::CursorMoved(moved) => {
                held.pointer.0 = moved.position;
                point(&mut playing, held.pointer);
            }
            WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
                held.pointer.1 = input.state.is_pressed();
                point(&mut playing, held.pointer);
            }
            WindowEvent::MouseButtonInput(input) => {
                press(&mut playing, &format!("Mouse{:?}", input.button), input.state.is_pressed())
            }
            WindowEvent::MouseWheel(wheel) => {
                let (console, session) = playing.console_mut();
                console.wheel(wheel.y, wheel.unit == MouseScrollUnit::Pixel, session);
            }
            _ => {}
        }
    }
    buttons.read().for_each(|event| press(&mut playing, &pad_name(event.button), event.state.is_pressed()));
    sticks.read().for_each(|moved| tilt(&mut playing, &mut held, moved));
}
