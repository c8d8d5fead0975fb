//! Keys and the pointer, from the window's events in the order in which they came.
//!
//! bevy_egui gives every key of a frame the modifiers that are down at its end, so a quick Ctrl+S
//! on a slow frame becomes a plain S.

use barrow_ui::Pacer;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy_egui::egui::{self, Event, Modifiers, PointerButton};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::{EguiClipboard, EguiContext, EguiGlobalSettings, EguiInput};

#[derive(Default)]
pub struct Translator {
    pacer: Pacer,
    modifiers: Modifiers,
    pointer: egui::Pos2,
}

pub fn take_over(mut settings: ResMut<EguiGlobalSettings>) {
    let systems = &mut settings.input_system_settings;
    systems.run_write_keyboard_input_messages_system = false;
    systems.run_write_window_pointer_moved_messages = false;
    systems.run_write_pointer_button_messages = false;
}

impl Translator {
    fn set_modifiers(&mut self, modifiers: Modifiers) {
        self.modifiers = Modifiers {
            command: if cfg!(target_os = "macos") { modifiers.mac_cmd } else { modifiers.ctrl },
            ..modifiers
        };
        self.pacer.push(Event::ModifiersChanged(self.modifiers));
    }

    fn key(&mut self, input: &KeyboardInput, clipboard: &mut EguiClipboard) {
        let (pressed, modifiers) = (input.state.is_pressed(), self.modifiers);
        match input.logical_key {
            Key::Shift => return self.set_modifiers(Modifiers { shift: pressed, ..modifiers }),
            Key::Control => return self.set_modifiers(Modifiers { ctrl: pressed, ..modifiers }),
            Key::Alt => return self.set_modifiers(Modifiers { alt: pressed, ..modifiers }),
            Key::Super | Key::Meta => {
                return self.set_modifiers(Modifiers { mac_cmd: pressed && cfg!(target_os = "macos"), ..modifiers });
            }
            _ => {}
        }
        // On a keyboard without Latin letters, shortcuts go by the key's place.
        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        let key = bevy_to_egui_key(&input.logical_key).or(physical_key);
        key.into_iter()
            .for_each(|key| self.pacer.push(Event::Key { key, physical_key, pressed, repeat: false, modifiers }));
        // Ctrl with Alt is AltGr, which types.
        let follows = match (modifiers.command && !modifiers.alt, key) {
            _ if !pressed => None,
            (true, Some(egui::Key::C)) => Some(Event::Copy),
            (true, Some(egui::Key::X)) => Some(Event::Cut),
            (true, Some(egui::Key::V)) => clipboard.get_text().map(Event::Paste),
            (true, _) => None,
            (false, _) => input
                .text
                .as_ref()
                .filter(|text| !text.contains(char::is_control))
                .map(|text| Event::Text(text.to_string())),
        };
        follows.into_iter().for_each(|event| self.pacer.push(event));
    }

    fn button(&mut self, button: MouseButton, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            _ => return,
        };
        self.pacer.push(Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.modifiers });
    }
}

pub fn translate(
    mut events: MessageReader<WindowEvent>,
    context: Single<(&mut EguiContext, &mut EguiInput)>,
    (device, mut clipboard): (Res<RenderDevice>, ResMut<EguiClipboard>),
    mut translator: Local<Translator>,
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
                translator.set_modifiers(Modifiers::NONE);
                translator.pacer.push(Event::WindowFocused(false));
            }
            _ => {}
        }
    }
    // bevy_egui adds one of these to every frame, and egui answers any event with another frame.
    input.0.events.retain(|event| !matches!(event, Event::ModifiersChanged(_)));
    input.0.events.extend(translator.pacer.next_frame(ctx.text_edit_focused()));
    input.0.max_texture_side = Some(device.limits().max_texture_dimension_2d as usize);
    if translator.pacer.needs_frame() {
        redraw.write(RequestRedraw);
    }
}
