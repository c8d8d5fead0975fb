//! The scrubber: a thumbnail of the map after each pass, and a slider through them.

use barrow_procgen::Pipeline;
use barrow_project::DocId;
use egui::emath::TSTransform;
use egui::{Align2, FontId, Rect, Sense, Slider, Stroke, StrokeKind, Ui, vec2};

use super::overlays::{Overlays, cells, paint_picture};
use super::{Editor, NEXT_PASS, PLAY_PASSES, PREVIOUS_PASS, path_of};
use crate::Cx;
use crate::theme::colors;
use crate::widgets::{counted, labelled, named};

const HEIGHT: f32 = 66.0;
pub(super) const PANEL_HEIGHT: f32 = HEIGHT + 62.0;

/// Moves on by itself while it plays, and ends on the finished map.
fn play(ui: &Ui, cx: &mut Cx, doc: &DocId, count: usize, editor: &mut Editor) {
    const SECONDS_A_PASS: f64 = 0.7;
    let now = ui.ctx().time();
    if cx.take(doc, &PLAY_PASSES) && editor.played_at.take().is_none() {
        (editor.scrubbed, editor.played_at) =
            (editor.scrubbed.filter(|index| index + 1 < count).or(Some(0)), Some(now));
    }
    if editor.played_at.is_some_and(|then| now - then >= SECONDS_A_PASS) {
        editor.scrubbed = editor.scrubbed.map(|index| index + 1).filter(|index| *index < count);
        editor.played_at = editor.scrubbed.map(|_| now);
    }
    if editor.played_at.is_some() {
        ui.ctx().request_repaint();
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, pipeline: &Pipeline, editor: &mut Editor) {
    play(ui, cx, doc, pipeline.passes.len(), editor);
    let (count, colors) = (pipeline.passes.len(), colors(ui));
    let before = editor.scrubbed.unwrap_or(count - 1);
    let (mut number, mut touched) = (before + 1, false);
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        PREVIOUS_PASS.button(ui, cx, false);
        PLAY_PASSES.button(ui, cx, editor.played_at.is_some());
        NEXT_PASS.button(ui, cx, false);
        ui.spacing_mut().slider_width = (ui.available_width() * 0.16).max(20.0);
        touched = labelled(ui, "Pass", |ui| ui.add(Slider::new(&mut number, 1..=count).smart_aim(false))).changed();
        if let Some(stage) = editor.side.preview.last().and_then(|generated| generated.stage(editor.scrubbed)) {
            let shot = &stage.snapshot;
            let counts = [
                counted(shot.tiles.floor().len(), "floor cell"),
                counted(shot.regions.len(), "region"),
                counted(shot.edges.len(), "edge"),
            ];
            let changed = stage
                .details()
                .filter(|details| editor.scrubbed.is_some() && details.changed > 0)
                .map(|details| format!("{} changed", details.changed));
            let counts: Vec<String> = changed.into_iter().chain(counts).collect();
            ui.add(egui::Label::new(egui::RichText::new(counts.join(" · ")).weak()).truncate());
        }
    });
    let shape = vec2(pipeline.size.0 as f32, pipeline.size.1 as f32).max(vec2(1.0, 1.0));
    let width = (HEIGHT * shape.x / shape.y).min((ui.available_width() - 2.0) / count as f32 - 6.0).clamp(72.0, 140.0);
    let id = ui.id().with("shown");
    let has_moved = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, count), before)) != before;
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
                if has_moved && index == before && !held {
                    response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
                }
                if !ui.is_rect_visible(rect) {
                    continue;
                }
                let (frame, painter) = (Rect::from_min_size(rect.min, vec2(width, HEIGHT)), ui.painter_at(rect));
                painter.rect_filled(frame, 3.0, colors.base);
                if let Some(stage) = editor.side.preview.last().and_then(|generated| generated.stages.get(index)) {
                    let size = stage.snapshot.tiles.rect();
                    let size = vec2(size.w as f32, size.h as f32);
                    let scale = ((frame.size() - vec2(4.0, 4.0)) / size).min_elem();
                    let transform = TSTransform::new(frame.center().to_vec2() - size * scale / 2.0, scale);
                    paint_picture(
                        &painter,
                        cx,
                        stage.thumbnail.as_ref(),
                        transform * cells(stage.snapshot.tiles.rect()),
                    );
                    Overlays::default().paint(&painter, &stage.snapshot, transform);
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
        (editor.scrubbed, editor.played_at) = (Some(number - 1), None);
        cx.select(doc, vec![path_of(number - 1)]);
    }
}
