//! The dialog that resizes or crops a level.

use barrow_engine::grid::{Cell, Rect};
use barrow_engine::limits;
use barrow_engine::wording::first_of;
use barrow_project::editing::Things;
use egui::{Align, DragValue, Grid, Key, Layout, Modal, RichText, Ui, vec2};

use super::stage::Stage;
use super::{Editor, actions, deed, heavy};
use crate::Cx;
use crate::shell::Dialog;
use crate::theme::{colors, icons};
use crate::widgets::{icon_toggle, primary_button};

const ANCHORS: [(&str, &str); 9] = [
    (icons::ARROW_UP_LEFT, "Keep the top left"),
    (icons::ARROW_UP, "Keep the top"),
    (icons::ARROW_UP_RIGHT, "Keep the top right"),
    (icons::ARROW_LEFT, "Keep the left"),
    (icons::DOT_OUTLINE, "Keep the middle"),
    (icons::ARROW_RIGHT, "Keep the right"),
    (icons::ARROW_DOWN_LEFT, "Keep the bottom left"),
    (icons::ARROW_DOWN, "Keep the bottom"),
    (icons::ARROW_DOWN_RIGHT, "Keep the bottom right"),
];

/// What the dialog is set to.
#[derive(Clone, Copy)]
pub(super) struct Resizing {
    /// The cells that will be the level.
    pub to: Rect,
    /// From 0 to 2 each way. A crop has none until one is chosen.
    anchor: Option<Cell>,
}

fn resize(cx: &mut Cx, stage: &Stage, editor: &mut Editor, to: Rect) {
    let (names, mut ids) = (Things::outside(&stage.level, to).names(&stage.doc.id), cx.ids.clone());
    let change = deed::change(stage, move |edit| edit.resize(to));
    let (change, label) = (move |project: &mut _| change(project, &mut ids), "Resize the level".to_owned());
    cx.ask(Dialog::delete(cx.project, label, &names, change, (false, heavy::is_wide(to))));
    editor.camera.fit();
    editor.marked = None;
}

fn contents(ui: &mut Ui, stage: &Stage, resizing: &mut Resizing) -> Option<bool> {
    let (old, to) = (stage.level.terrain.rect(), &mut resizing.to);
    let is_typing = ui.ctx().text_edit_focused();
    ui.set_width(330.0);
    ui.heading("Resize the level");
    ui.weak(format!("It is now {} × {} cells.", old.w, old.h));
    ui.add_space(8.0);
    ui.horizontal_top(|ui| {
        Grid::new("size").spacing(vec2(10.0, 6.0)).show(ui, |ui| {
            for (label, side) in [("Width", &mut to.w), ("Height", &mut to.h)] {
                let label = ui.label(label);
                ui.add(DragValue::new(side).range(1..=limits::SIDE).speed(0.3)).labelled_by(label.id);
                ui.end_row();
            }
        });
        ui.add_space(24.0);
        ui.horizontal(|ui| ui.label("Anchor"));
        Grid::new("anchor").spacing(vec2(2.0, 2.0)).min_col_width(22.0).show(ui, |ui| {
            for (cell, (icon, name)) in Rect::new(0, 0, 3, 3).cells().zip(ANCHORS) {
                if icon_toggle(ui, icon, name, resizing.anchor == Some(cell)).on_hover_text(name).clicked() {
                    resizing.anchor = Some(cell);
                }
                if cell.x == 2 {
                    ui.end_row();
                }
            }
        });
    });
    if let Some(anchor) = resizing.anchor {
        (to.x, to.y) = ((old.w - to.w) * anchor.x / 2, (old.h - to.h) * anchor.y / 2);
    }
    let lost = Things::outside(&stage.level, *to);
    let names: Vec<&str> = lost.entities.iter().chain(&lost.areas).map(|id| id.as_str()).collect();
    if !names.is_empty() {
        let text = format!("These fall outside, and will be deleted: {}.", first_of(&names, 8));
        ui.add_space(6.0);
        ui.label(RichText::new(text).color(colors(ui).warning));
    }
    ui.add_space(10.0);
    let buttons = ui.allocate_ui_with_layout(vec2(330.0, 24.0), Layout::right_to_left(Align::Center), |ui| {
        let yes = primary_button(ui, if names.is_empty() { "Resize" } else { "Resize and delete" }).clicked();
        let entered =
            !is_typing && ui.memory(|it| it.focused().is_none()) && ui.input(|input| input.key_pressed(Key::Enter));
        ui.button("Cancel").clicked().then_some(false).or((yes || entered).then_some(true))
    });
    buttons.inner
}

/// Opens the dialog when it is asked for, and shows it while it is open.
pub(super) fn show(ui: &Ui, cx: &mut Cx, stage: &Stage, editor: &mut Editor) {
    let [asked, crops] = [&actions::RESIZE, &actions::CROP].map(|action| cx.take(stage.doc, action));
    let marked = editor.marked.as_ref().map(|marked| {
        if marked.lattice.grid == stage.level.grid {
            marked.region.bounds()
        } else {
            stage.ground().cells_over(marked.shape.bounds)
        }
    });
    match marked {
        _ if !asked && !crops => {}
        _ if stage.level.generated.is_some() => cx.notify(Err("a generated level has the size of its pipeline".into())),
        _ if asked => {
            let to = stage.list.cells().union(Rect::new(0, 0, 1, 1));
            editor.resizing = Some(Resizing { to, anchor: (to.min() == Cell::default()).then_some(Cell::default()) });
        }
        Some(to) if Things::outside(&stage.level, to).is_empty() => resize(cx, stage, editor, to),
        Some(to) => editor.resizing = Some(Resizing { to, anchor: None }),
        None => cx.notify(Err("select the cells to keep first".into())),
    }
    let Some(mut resizing) = editor.resizing.take() else { return };
    let id = egui::Id::new("resize the level");
    let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, vec2(0.0, 120.0));
    let frame = egui::Frame::popup(ui.style()).corner_radius(8).inner_margin(18);
    let shown = Modal::new(id).area(area).frame(frame).show(ui.ctx(), |ui| contents(ui, stage, &mut resizing));
    match shown.inner {
        Some(true) => resize(cx, stage, editor, resizing.to),
        None if !shown.should_close() => editor.resizing = Some(resizing),
        _ => {}
    }
}
