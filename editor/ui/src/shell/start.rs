//! The start page: samples, recent projects, and making or opening one.

use barrow_project::{DocId, Template, templates};
use egui::{Align, CentralPanel, Frame, Layout, RichText, Sense, Ui, UiBuilder, vec2};

use crate::Editor;
use crate::actions::global;
use crate::editor::Leave;
use crate::theme::{colors, icons};
use crate::widgets::{named, scrolling, section};

/// Opens the designer's own copy of a sample, and unpacks it first if there is none.
pub(super) fn open_sample(editor: &mut Editor, sample: Template) {
    let folder = editor.host.projects.join(sample.name);
    let is_there = folder.join(DocId::manifest().file()).exists();
    editor.leave(Leave::Open(folder, (!is_there).then_some(sample)));
}

fn card(ui: &mut Ui, icon: &str, title: &str, about: &str) -> bool {
    let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let fill = if ui.response().hovered() { colors(ui).hover } else { colors(ui).raised };
        Frame::new().fill(fill).corner_radius(8).inner_margin(14).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                ui.add_sized(
                    vec2(40.0, 40.0),
                    egui::Label::new(RichText::new(icon).size(30.0).color(colors(ui).accent)),
                );
                ui.vertical(|ui| {
                    (
                        ui.label(RichText::new(title).size(17.0)),
                        ui.add(egui::Label::new(RichText::new(about).weak()).wrap()),
                    )
                });
            });
        });
    });
    ui.add_space(4.0);
    named(card.response, title).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

fn page(ui: &mut Ui, editor: &mut Editor) {
    ui.label(RichText::new("Barrow").size(44.0).color(colors(ui).accent));
    ui.label(RichText::new("Generate a dungeon, paint over it, wire it, play it and replay it.").size(16.0).weak());
    ui.add_space(18.0);
    if let Some(project) = editor.recent.show(ui, &editor.host, &editor.settings.recent) {
        editor.open(&project);
    }
    section(ui, "Start");
    for sample in templates().iter().filter(|template| template.is_sample) {
        if card(ui, icons::CASTLE_TURRET, &format!("Open the sample: {}", sample.title), sample.about) {
            open_sample(editor, *sample);
        }
    }
    for (action, about) in [
        (&crate::manual::TUTORIAL, "Make a small game in ten minutes, with the steps beside the editor."),
        (&global::NEW_PROJECT, "It is playable at once."),
        (&global::OPEN_PROJECT, "Or drop a project's folder on this window."),
        (&global::IMPORT, "Make a project of a map from Tiled or LDtk."),
    ] {
        if card(ui, action.icon, action.title, about) {
            editor.run(action);
        }
    }
}

pub(crate) fn start_page(ui: &mut Ui, editor: &mut Editor) {
    if editor.manual.is_on_start_page {
        let frame = Frame::new().fill(colors(ui).panel);
        let beside = egui::Panel::right("manual").frame(frame).resizable(false).exact_size(ui.available_width() * 0.5);
        beside.show(ui, |ui| editor.manual.show(ui));
    }
    CentralPanel::default().show(ui, |ui| {
        let (size, width) = (ui.available_size(), (ui.available_width() - 16.0).clamp(0.0, 600.0));
        scrolling(ui, |ui| {
            ui.add_space(((size.y - 760.0) * 0.35).max(0.0));
            ui.vertical_centered(|ui| {
                ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| page(ui, editor))
            });
        });
    });
}
