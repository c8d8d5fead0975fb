//! The fields, lists and buttons that dialogs share.

use std::path::PathBuf;

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Key, Layout, Modifiers, Response, TextEdit, Ui, vec2};

use crate::widgets::{browse, primary_button};
use crate::{Host, Pick};

/// A labelled field that has the keyboard whenever nothing else has, with all its text selected at first.
pub(crate) fn text_field(ui: &mut Ui, label: &str, text: &mut String) -> Response {
    ui.add_space(6.0);
    let label = ui.weak(label);
    let mut output = TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(6.0, 5.0)).show(ui);
    let response = output.response.response.labelled_by(label.id);
    if ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass() {
        response.request_focus();
        output
            .state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        output.state.store(ui.ctx(), response.id);
    }
    response
}

/// A dialog's buttons. Enter presses the first. Returns the index of the pressed one.
pub(crate) fn buttons(ui: &mut Ui, titles: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        let mut button = |(index, title): (usize, &&str)| {
            if index == 0 {
                primary_button(ui, title)
            } else {
                ui.add(egui::Button::new(*title).min_size(vec2(72.0, 24.0)))
            }
            .clicked()
        };
        titles.iter().enumerate().map(&mut button).collect::<Vec<_>>().into_iter().position(|clicked| clicked)
    };
    let clicked =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), row).inner;
    clicked.or(ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)).then_some(0))
}

/// A folder to type or to browse for.
pub(super) fn folder_field(ui: &mut Ui, host: &Host, folder: &mut String) -> PathBuf {
    text_field(ui, "Folder", folder);
    browse(ui, host, Pick::Folder).into_iter().for_each(|picked| *folder = picked.display().to_string());
    crate::widgets::typed_path(folder, &host.projects)
}

pub(super) fn list(ui: &mut Ui, mut lines: impl Iterator<Item = String>) {
    const MOST: usize = 100;
    egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
        lines.by_ref().take(MOST).for_each(|line| _ = ui.weak(format!("•  {line}")));
        lines.next().map(|_| ui.weak("and more"));
    });
}
