//! Keys and the pointer, from the window's events in the order in which they came.
//!
//! bevy_egui gives every key of a frame the modifiers that are down at its end, so a quick Ctrl+S
//! on a slow frame becomes a plain S.

use barrow_ui::{Keyboard, Modifier, Pacer};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy_egui::egui::{self, Event, PointerButton};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::{EguiClipboard, EguiContext, EguiGlobalSettings, EguiInput};

pub struct Translator {
    pacer: Pacer,
    keyboard: Keyboard,
    pointer: egui::Pos2,
}

impl Default for Translator {
    fn default() -> Self {
        let keyboard = Keyboard::of(egui::os::OperatingSystem::from_target_os());
        Self { pacer: Pacer::default(), keyboard, pointer: egui::Pos2::ZERO }
    }
}

pub fn take_over(mut settings: ResMut<EguiGlobalSettings>) {
    let systems = &mut settings.input_system_settings;
    systems.run_write_keyboard_input_messages_system = false;
    systems.run_write_window_pointer_moved_messages = false;
    systems.run_write_pointer_button_messages = false;
}

impl Translator {
    fn key(&mut self, input: &KeyboardInput, clipboard: &mut EguiClipboard) {
        let pressed = input.state.is_pressed();
        let modifier = match input.logical_key {
            Key::Shift => Modifier::Shift,
            Key::Control => Modifier::Control,
            Key::Alt => Modifier::Alt,
            Key::Super | Key::Meta => Modifier::Super,
            _ => {
                let keys = (bevy_to_egui_key(&input.logical_key), bevy_to_egui_physical_key(&input.key_code));
                let events = self.keyboard.key(keys, pressed, input.text.as_deref(), || clipboard.get_text());
                return events.for_each(|event| self.pacer.push(event));
            }
        };
        self.pacer.push(self.keyboard.modifier(modifier, pressed));
    }

    fn button(&mut self, button: MouseButton, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Back => PointerButton::Extra1,
            MouseButton::Forward => PointerButton::Extra2,
            MouseButton::Other(_) => return,
        };
        self.pacer.push(self.keyboard.button(self.pointer, button, pressed));
    }
}

pub fn translate(
    mut events: MessageReader<WindowEvent>,
    context: Single<(&mut EguiContext, &mut EguiInput)>,
    (device, mut clipboard): (Res<RenderDevice>, ResMut<EguiClipboard>),
    (hosted, mut translator): (NonSend<crate::editor::Hosted>, Local<Translator>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (mut context, mut input) = context.into_inner();
    let ctx = context.get_mut();
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(key) => translator.key(key, &mut clipboard),
            WindowEvent::MouseButtonInput(click) => translator.button(click.button, click.state.is_pressed()),
            WindowEvent::CursorMoved(moved) => {
                let at = egui::pos2(moved.position.x, moved.position.y) / ctx.zoom_factor();
                translator.pointer = at;
                translator.pacer.push(Event::PointerMoved(at));
            }
            WindowEvent::CursorLeft(_) if !ctx.input(|input| input.pointer.any_down()) => {
                translator.pacer.push(Event::PointerGone)
            }
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                let released = translator.keyboard.let_go();
                translator.pacer.push(released);
                translator.pacer.push(Event::WindowFocused(false));
            }
            _ => {}
        }
    }
    // bevy_egui adds one of these to every frame, and egui answers any event with another frame.
    input.0.events.retain(|event| !matches!(event, Event::ModifiersChanged(_)));
    let is_held = hosted.editor.workspace().is_some_and(barrow_ui::Workspace::holds_input);
    input
        .0
        .events
        .extend((!is_held).then(|| translator.pacer.next_frame(ctx.text_edit_focused())).into_iter().flatten());
    input.0.max_texture_side = Some(device.limits().max_texture_dimension_2d as usize);
    if translator.pacer.needs_frame() {
        redraw.write(RequestRedraw);
    }
}
