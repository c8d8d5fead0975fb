//! Sharing a tab's room: toolbars that wrap, and panes that can be resized.

use std::ops::RangeInclusive;

use egui::accesskit::Role;
use egui::{Frame, Id, InnerResponse, Margin, Panel, Response, Ui};

use super::named_parts;
use crate::theme::colors;

/// A row of tools across the top of a tab. It takes more lines in a narrow one.
pub fn toolbar<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(colors(ui).panel).inner_margin(Margin::symmetric(8, 5));
    Panel::top(ui.id().with("toolbar")).frame(frame).show(ui, |ui| ui.horizontal_wrapped(add).inner).inner
}

/// Controls that go to a toolbar's next line as one. egui wraps only what it can measure beforehand, which a group or
/// a combo box is not, so this goes by the width that they had last.
pub fn together<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    if !ui.layout().main_wrap() {
        return ui.scope(add);
    }
    let id = ui.next_auto_id().with("width");
    let width = ui.data(|data| data.get_temp::<f32>(id));
    let is_first = ui.cursor().left() <= ui.max_rect().left() + 1.0;
    if !is_first && width.is_some_and(|width| width > ui.available_size_before_wrap().x) {
        ui.end_row();
    }
    let shown = ui.horizontal(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        add(ui)
    });
    ui.data_mut(|data| data.insert_temp(id, shown.response.rect.width()));
    if width.is_none() && shown.response.rect.right() > ui.clip_rect().right() {
        ui.ctx().request_repaint();
    }
    shown
}

/// Controls that are greyed out unless they `are_on`.
pub fn enabled<R>(ui: &mut Ui, are_on: bool, add: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    together(ui, |ui| {
        if !are_on {
            ui.disable();
        }
        add(ui)
    })
}

/// A control of a toolbar, after the words that name it.
pub fn labelled(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> Response) -> Response {
    let both = |ui: &mut Ui| {
        ui.weak(label);
        named_parts(ui, label, add)
    };
    together(ui, both).inner
}

/// A part of a tab along one of its edges, which the designer can resize.
pub struct Pane<'a> {
    panel: Panel,
    id: Id,
    name: &'a str,
}

impl<'a> Pane<'a> {
    /// `edge` is [`Panel::left`] or one of its kin. The name follows "Resize" for screen readers.
    pub fn new(ui: &Ui, edge: fn(Id) -> Panel, name: &'a str, usual: f32, sizes: RangeInclusive<f32>) -> Self {
        let (id, sizes) = (ui.id().with(name), *sizes.start()..=sizes.end().max(*sizes.start()));
        Self { panel: edge(id).resizable(true).default_size(usual).size_range(sizes), id, name }
    }

    /// Leaves its margin to its contents.
    #[must_use]
    pub fn bare(self, ui: &Ui) -> Self {
        Self { panel: self.panel.frame(Frame::new().fill(colors(ui).panel)), ..self }
    }

    pub fn show<R>(self, ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
        let shown = self.panel.show(ui, add).inner;
        // egui gives the handle this id, and no name.
        ui.ctx().accesskit_node_builder(self.id.with("__resize"), |node| {
            node.set_role(Role::Splitter);
            node.set_label(format!("Resize {}", self.name));
        });
        shown
    }
}
