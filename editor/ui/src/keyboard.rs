//! Makes egui's events of a window's keys, with Cmd in the place of Ctrl on a Mac.

use egui::os::OperatingSystem;
use egui::{Event, Key, Modifiers, PointerButton};

/// A key that changes what others mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    /// Shift.
    Shift,
    /// Ctrl, or a Mac's Control.
    Control,
    /// Alt, or a Mac's Option.
    Alt,
    /// A Mac's Cmd. Elsewhere this key is the system's.
    Super,
}

/// The modifiers that are down.
#[derive(Debug)]
pub struct Keyboard {
    is_mac: bool,
    modifiers: Modifiers,
    /// The primary button was pressed with a Mac's Control.
    is_context_click: bool,
}

impl Keyboard {
    /// A keyboard of this system, with no key down.
    pub fn of(os: OperatingSystem) -> Self {
        Self { is_mac: os.is_mac(), modifiers: Modifiers::NONE, is_context_click: false }
    }

    /// The event of a modifier going down or up.
    pub fn modifier(&mut self, modifier: Modifier, pressed: bool) -> Event {
        let now = &mut self.modifiers;
        match modifier {
            Modifier::Shift => now.shift = pressed,
            Modifier::Control => now.ctrl = pressed,
            Modifier::Alt => now.alt = pressed,
            Modifier::Super => now.mac_cmd = pressed && self.is_mac,
        }
        now.command = if self.is_mac { now.mac_cmd } else { now.ctrl };
        Event::ModifiersChanged(*now)
    }

    /// The event of losing the keyboard, after which no release will come.
    pub fn let_go(&mut self) -> Event {
        self.modifiers = Modifiers::NONE;
        Event::ModifiersChanged(self.modifiers)
    }

    /// The events of any other key: its own, then what it types or does with the clipboard. The keys are the one that the
    /// layout gives, and the one that has this place on an English keyboard.
    pub fn key(
        &self,
        (key, physical_key): (Option<Key>, Option<Key>),
        pressed: bool,
        text: Option<&str>,
        clipboard: impl FnOnce() -> Option<String>,
    ) -> impl Iterator<Item = Event> {
        // On a keyboard without Latin letters, shortcuts go by the key's place.
        let (key, modifiers) = (key.or(physical_key), self.modifiers);
        // Ctrl with Alt is AltGr, which types. A Mac types with Option alone.
        let is_shortcut =
            if self.is_mac { modifiers.command || modifiers.ctrl } else { modifiers.ctrl && !modifiers.alt };
        let follows = match key {
            _ if !pressed => None,
            _ if !is_shortcut => {
                text.filter(|text| !text.contains(char::is_control)).map(|text| Event::Text(text.into()))
            }
            Some(Key::C) if modifiers.command => Some(Event::Copy),
            Some(Key::X) if modifiers.command => Some(Event::Cut),
            Some(Key::V) if modifiers.command => clipboard().map(Event::Paste),
            _ => None,
        };
        key.map(|key| Event::Key { key, physical_key, pressed, repeat: false, modifiers }).into_iter().chain(follows)
    }

    /// The event of a mouse button. On a Mac, a click with Control is a right click.
    pub fn button(&mut self, pos: egui::Pos2, mut button: PointerButton, pressed: bool) -> Event {
        if button == PointerButton::Primary {
            self.is_context_click = if pressed { self.is_mac && self.modifiers.ctrl } else { self.is_context_click };
            button = if self.is_context_click { PointerButton::Secondary } else { button };
        }
        Event::PointerButton { pos, button, pressed, modifiers: self.modifiers }
    }
}
