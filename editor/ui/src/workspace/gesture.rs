//! Which edits belong together: those of one drag, or of one stay in a text field.

use barrow_engine::hash;
use egui::{Context, Id, Key, Modifiers};

#[derive(Default)]
pub(super) struct Gesture {
    /// Counts presses, and moves of the keyboard from one field to another.
    number: u64,
    /// A button is down, or came up in this frame.
    pointer: bool,
    dragging: bool,
    field: Option<Id>,
}

impl Gesture {
    /// Returns whether Escape takes the gesture back. `has_edits` says whether it has made any.
    pub fn begin_frame(&mut self, ctx: &Context, has_edits: bool) -> bool {
        let (pressed, down, released) =
            ctx.input(|input| (input.pointer.any_pressed(), input.pointer.any_down(), input.pointer.any_released()));
        let field = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        self.number += u64::from(pressed || (field.is_some() && field != self.field));
        (self.pointer, self.dragging, self.field) = (down || released, down, field);
        let escaped = (down || has_edits) && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        if escaped {
            ctx.stop_dragging();
        }
        escaped
    }

    /// What edits with this label share while the gesture lasts.
    pub fn key(&self, label: &str) -> Option<u64> {
        (self.pointer || self.field.is_some()).then(|| hash::of(&(self.number, label)))
    }

    pub fn is_dragging(&self) -> bool {
        self.dragging
    }

    pub fn is_over(&self, ctx: &Context) -> bool {
        !self.dragging && !ctx.text_edit_focused()
    }
}
