//! Writing a bookmark's note.

use egui::{Key, TextEdit, Ui, WidgetInfo, WidgetType};

use crate::theme::{colors, icons};
use crate::widgets::{button, primary_button};
use crate::{Tab, Workspace};

pub(super) struct Note {
    game: u64,
    frame: u32,
    text: String,
    is_new: bool,
}

/// Pauses, and asks for the note of a bookmark at the playhead.
pub(in crate::debug) fn bookmark_here(workspace: &mut Workspace) {
    let Some(timeline) = workspace.play.timeline() else { return };
    let (frame, entry) = (timeline.frame(), timeline.entry());
    let text = timeline.run().bookmarks().get(&frame).cloned().unwrap_or_default();
    workspace.views.debug.timeline.note = Some(Note { game: workspace.play.game(), frame, text, is_new: true });
    workspace.move_playhead(|play| play.go_to(frame, entry));
    workspace.open(Tab::Timeline);
}

pub(super) fn editor(ui: &mut Ui, workspace: &mut Workspace) {
    let (play, slot) = (&mut workspace.play, &mut workspace.views.debug.timeline.note);
    slot.take_if(|note| note.game != play.game());
    let Some(Note { frame, text, is_new, .. }) = slot else { return };
    let exists = play.run().is_some_and(|run| run.bookmarks().contains_key(frame));
    let bar = egui::Frame::new().fill(colors(ui).selected).inner_margin(egui::Margin::symmetric(8, 4));
    let row = |ui: &mut Ui| {
        ui.label(format!("{}  Frame {frame}", icons::BOOKMARK_SIMPLE));
        let width = (ui.available_width() - 260.0).max(60.0);
        let field = ui
            .add(TextEdit::singleline(text).hint_text("What is to be seen here?").char_limit(500).desired_width(width));
        field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "The bookmark's note"));
        if std::mem::take(is_new) {
            field.request_focus();
        }
        let is_left_by = |ui: &Ui, key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        if primary_button(ui, "Keep it").clicked() || is_left_by(ui, Key::Enter) {
            play.set_bookmark(
                *frame,
                Some(if text.trim().is_empty() { format!("Frame {frame}") } else { text.trim().into() }),
            );
        } else if exists && button(ui, icons::TRASH, "Remove").clicked() {
            play.set_bookmark(*frame, None);
        } else {
            return ui.button("Cancel").clicked() || is_left_by(ui, Key::Escape);
        }
        true
    };
    if egui::Panel::top("bookmark").frame(bar).show(ui, |ui| ui.horizontal(row).inner).inner {
        *slot = None;
    }
}
