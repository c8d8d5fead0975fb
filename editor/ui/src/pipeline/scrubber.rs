//! The scrubber: a thumbnail of the map after each pass, and a slider through them.

use barrow_procgen::Pipeline;
use barrow_project::DocId;
use egui::emath::TSTransform;
use egui::{Align2, FontId, Rect, Sense, Slider, Stroke, StrokeKind, Ui, vec2};

use super::map::{Overlays, paint_plain};
use super::{Editor, NEXT_PASS, PREVIOUS_PASS, path_of};
use crate::Cx;
use crate::theme::colors;
use crate::widgets::{counted, named};

const HEIGHT: f32 = 66.0;
pub(super) const PANEL_HEIGHT: f32 = HEIGHT + 62.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, pipeline: &Pipeline, editor: &mut Editor) {
    let (count, colors) = (pipeline.passes.len(), colors(ui));
    let before = editor.scrubbed.unwrap_or(count - 1);
    let (mut number, mut touched) = (before + 1, false);
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        PREVIOUS_PASS.button(ui, cx, false);
        NEXT_PASS.button(ui, cx, false);
        ui.spacing_mut().slider_width = (ui.available_width() * 0.3).max(20.0);
        touched = ui.add(Slider::new(&mut number, 1..=count).smart_aim(false).text("Pass")).changed();
        if let Some(stage) = editor.preview.last().and_then(|generated| generated.stage(editor.scrubbed)) {
            let shot = &stage.snapshot;
            let counts = [
                counted(shot.tiles.floor().len(), "floor cell"),
                counted(shot.regions.len(), "region"),
                counted(shot.edges.len(), "edge"),
            ];
            ui.add(egui::Label::new(egui::RichText::new(counts.join(" · ")).weak()).truncate());
        }
    });
    let cells = vec2(pipeline.size.0 as f32, pipeline.size.1 as f32).max(vec2(1.0, 1.0));
    let width = (HEIGHT * cells.x / cells.y).min((ui.available_width() - 2.0) / count as f32 - 6.0).clamp(72.0, 140.0);
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, entry) in pipeline.passes.iter().enumerate() {
                let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT + 24.0), Sense::click_and_drag());
                let response = named(response, &format!("After pass {}, {}", index + 1, entry.pass.title()))
                    .on_hover_text(entry.pass.title());
                // A drag along the strip scrubs.
                let held = ui.input(|input| {
                    input.pointer.primary_down()
                        && input
                            .pointer
                            .press_origin()
                            .is_some_and(|origin| ui.clip_rect().contains(origin) && rect.y_range().contains(origin.y))
                });
                if response.clicked() || (held && response.contains_pointer() && index != before) {
                    (number, touched) = (index + 1, true);
                }
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                let (frame, painter) = (Rect::from_min_size(rect.min, vec2(width, HEIGHT)), ui.painter_at(rect));
                painter.rect_filled(frame, 3.0, colors.base);
                if let Some(stage) = editor.preview.last().and_then(|generated| generated.stages.get(index)) {
                    let size = stage.snapshot.tiles.rect();
                    let size = vec2(size.w as f32, size.h as f32);
                    let scale = ((frame.size() - vec2(4.0, 4.0)) / size).min_elem();
                    let transform = TSTransform::new(frame.center().to_vec2() - size * scale / 2.0, scale);
                    paint_plain(&painter, cx, stage.thumbnail.as_ref(), stage, transform);
                    Overlays::default().paint(&painter, colors, &stage.snapshot, transform);
                }
                let is_shown = index == before;
                painter.rect_stroke(
                    frame,
                    3.0,
                    if is_shown { Stroke::new(2.0, colors.accent) } else { Stroke::new(1.0, colors.line) },
                    StrokeKind::Inside,
                );
                let color = if is_shown {
                    colors.accent
                } else if entry.enabled {
                    colors.text
                } else {
                    colors.weak
                };
                let mut title = egui::text::LayoutJob::simple_singleline(
                    entry.pass.title().to_owned(),
                    FontId::proportional(12.0),
                    color,
                );
                title.wrap = egui::text::TextWrapping::truncate_at_width(width);
                let title = painter.layout_job(title);
                painter.galley(
                    Align2::CENTER_TOP.anchor_size(frame.center_bottom() + vec2(0.0, 3.0), title.size()).min,
                    title,
                    color,
                );
            }
        });
    });
    if touched {
        editor.scrubbed = Some(number - 1);
        cx.select(doc, vec![path_of(number - 1)]);
    }
}
