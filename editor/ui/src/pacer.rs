//! Hands input to egui a little at a time, so that a slow frame does not change what it means.
//!
//! egui sees all of a frame's events at once. A whole drag within one frame is then no drag, and
//! the letters after Ctrl+P come before there is a field for them, and act as shortcuts.

use std::collections::VecDeque;

use egui::{Event, Key, Modifiers};

/// Frames that a dialog or a popup needs to appear and take the keyboard.
const FRAMES_TO_OPEN: u8 = 3;

/// A queue of keyboard and pointer events.
#[derive(Default)]
pub struct Pacer {
    waiting: VecDeque<Event>,
    /// Frames for which further presses are held back.
    resting: u8,
}

fn is_press(event: &Event) -> bool {
    matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
}

fn is_arrow(key: Key) -> bool {
    matches!(key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)
}

impl Pacer {
    /// Adds an event. The text of a key must follow its press.
    pub fn push(&mut self, event: Event) {
        self.waiting.push_back(event);
    }

    /// Whether another frame is needed even if nothing more comes.
    pub fn needs_frame(&self) -> bool {
        !self.waiting.is_empty() || self.resting > 0
    }

    /// The events of the next frame. `typing` says whether a text field has the keyboard.
    pub fn next_frame(&mut self, typing: bool) -> Vec<Event> {
        let mut events: Vec<Event> = Vec::new();
        let mut takes_presses = self.resting == 0;
        self.resting = self.resting.saturating_sub(1);
        let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
        let is_typed = |key, modifiers: Modifiers| {
            typing
                && !modifiers.command
                && !is_arrow(key)
                && !matches!(key, Key::Enter | Key::Escape | Key::Tab)
                && !(Key::F1..=Key::F35).contains(&key)
        };
        while let Some(event) = self.waiting.pop_front_if(|next| match next {
            // A release must not end a drag in the frame that first sees it move, and a quick second click is not held back.
            Event::PointerButton { pressed, .. } => events.is_empty() || (*pressed && !events.iter().any(is_press)),
            Event::ModifiersChanged(_) => !events.iter().any(is_press),
            Event::Key { key, pressed: true, modifiers, .. } => {
                takes_presses && (is_typed(*key, *modifiers) || !events.iter().any(is_press))
            }
            _ => true,
        }) {
            match &event {
                Event::Key { key, pressed: true, modifiers, .. } => {
                    takes_presses = is_typed(*key, *modifiers);
                    self.resting = if takes_presses || is_arrow(*key) { 0 } else { FRAMES_TO_OPEN };
                }
                Event::PointerButton { pressed: false, .. } => self.resting = FRAMES_TO_OPEN,
                _ => {}
            }
            events.push(event);
            if events.last().is_some_and(is_button) {
                break;
            }
        }
        events
    }
}
