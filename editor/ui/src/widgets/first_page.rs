//! The page of a document that needs something before it can be edited.

use egui::{Frame, RichText, Ui, UiBuilder, vec2};

use super::scrolling;
use crate::theme::colors;

/// A column in the middle of a tab.
pub fn first_page(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    scrolling(ui, |ui| {
        let side = ((ui.available_width() - 560.0) / 2.0).max(0.0);
        ui.add_space(((ui.available_height() - 460.0) * 0.3).max(0.0));
        let room = ui.available_rect_before_wrap().shrink2(vec2(side, 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(room), add);
    });
}

/// One way to begin.
pub fn card(ui: &mut Ui, icon: &str, title: &str, about: &str, add: impl FnOnce(&mut Ui)) {
    let colors = colors(ui);
    ui.add_space(8.0);
    Frame::new().stroke((1.0, colors.line)).corner_radius(6).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            ui.label(RichText::new(icon).size(19.0).color(colors.accent));
            ui.label(RichText::new(title).size(16.0));
        });
        ui.weak(about);
        ui.add_space(4.0);
        add(ui);
    });
}
