//! What an import would bring: a picture of it, what is wall, where it starts, and what is left behind.

use barrow_interop::{Choices, Offer, Preview, Report};
use egui::{Checkbox, Color32, Rect, ScrollArea, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2};

use super::import::Read;
use super::notes;
use crate::Workspace;
use crate::canvas::Textures;
use crate::theme::colors;
use crate::widgets::{combo_box, section};

const PICTURE: Vec2 = vec2(360.0, 250.0);
const MIDDLE: &str = "The middle of the level";
/// More offers than this are past reading, and each is a widget.
const MOST_OFFERS: usize = 200;

fn picture(ui: &mut Ui, preview: &Preview, textures: &Textures) {
    let (room, response) = ui.allocate_exact_size(PICTURE, Sense::hover());
    let about = format!("{} with its walls hatched, and a ring where the party starts", preview.level);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, &about));
    response.on_hover_text(&about);
    let size = vec2(preview.picture.width() as f32, preview.picture.height() as f32);
    let rect = Rect::from_center_size(room.center(), size * ((room.size() - Vec2::splat(8.0)) / size).min_elem());
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 4.0, colors(ui).base);
    painter.image(
        textures.of(ui.ctx(), &preview.picture),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    for (width, color) in [(5.0, colors(ui).base), (2.5, colors(ui).accent)] {
        preview
            .start
            .iter()
            .for_each(|at| _ = painter.circle_stroke(rect.lerp_inside(*at), 7.0, Stroke::new(width, color)));
    }
}

fn walls(ui: &mut Ui, offers: &[Offer], choices: &mut Choices) {
    section(ui, "Walls");
    if offers.is_empty() {
        ui.weak("Nothing in the file could be wall. Paint them on the layer named walls.");
    }
    ScrollArea::vertical().id_salt("walls").auto_shrink([false, true]).max_height(140.0).show(ui, |ui| {
        for offer in offers.iter().take(MOST_OFFERS) {
            let mut is_wall = offer.chosen;
            let ticked = egui::Sides::new().shrink_left().truncate().show(
                ui,
                |ui| ui.add(Checkbox::new(&mut is_wall, &offer.label)).changed(),
                |ui| ui.weak(offer.count.to_string()),
            );
            if ticked.0 {
                let others = offers.iter().filter(|other| other.chosen && other.name != offer.name);
                choices.walls = Some(others.chain(is_wall.then_some(offer)).map(|offer| offer.name.clone()).collect());
            }
        }
    });
}

fn start(ui: &mut Ui, offers: &[Offer], choices: &mut Choices) {
    section(ui, "Start");
    let chosen = offers.iter().find(|offer| offer.chosen);
    let combo = combo_box("start").width(ui.available_width()).truncate();
    let shown = combo.selected_text(chosen.map_or(MIDDLE, |offer| &offer.label)).show_ui(ui, |ui| {
        let all =
            offers.iter().take(MOST_OFFERS).map(|offer| (offer.name.as_str(), offer.label.as_str(), offer.chosen));
        for (name, label, is_chosen) in std::iter::once(("", MIDDLE, chosen.is_none())).chain(all) {
            if ui.selectable_label(is_chosen, label).clicked() {
                choices.start = Some(name.to_owned());
            }
        }
    });
    shown.response.widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, "Where the party starts"));
}

fn clips(ui: &mut Ui, report: &Report) {
    section(ui, "Clips");
    ScrollArea::vertical().id_salt("clips").auto_shrink([false, true]).max_height(160.0).show(ui, |ui| {
        for clip in report.clips.iter().take(MOST_OFFERS) {
            egui::Sides::new().show(ui, |ui| ui.label(&clip.name), |ui| ui.weak(format!("{:.2} s", clip.seconds)));
        }
    });
}

pub(super) fn show(
    ui: &mut Ui,
    read: &Read,
    choices: &mut Choices,
    workspace: Option<&Workspace>,
    textures: &Textures,
) {
    let report = &read.import.report;
    ui.add_space(6.0);
    ui.separator();
    ui.label(format!("{}: {}.", read.import.kind.label(), report.summary()));
    if !report.levels.is_empty() {
        ui.horizontal_top(|ui| {
            read.preview.iter().for_each(|preview| picture(ui, preview, textures));
            ui.add_space(6.0);
            ui.vertical(|ui| {
                walls(ui, &report.walls, choices);
                start(ui, &report.starts, choices);
                let begins = workspace
                    .map(Workspace::project)
                    .filter(|project| project.levels.contains_key(&project.manifest.start));
                if let Some(project) = begins.filter(|_| report.start.is_some()) {
                    let hint = format!("In place of {}, where it begins now.", project.manifest.start);
                    ui.checkbox(&mut choices.begin_here, "Begin the game here").on_hover_text(hint);
                }
            });
        });
    }
    if !report.clips.is_empty() {
        clips(ui, report);
    }
    notes(ui, "Not carried over", &report.skipped, (ui.ctx().content_rect().height() * 0.9 - 620.0).clamp(60.0, 220.0));
}
