//! The thumbnails, of which only those in view are made.

use barrow_procgen::Measure;
use barrow_project::DocId;
use barrow_project::survey::Survey;
use barrow_prove::Verdict;
use egui::{Align2, FontId, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::super::overlays::paint_picture;
use super::super::{Editor, toggle_pin};
use super::{Sweep, in_words};
use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{capitalized, empty, named};

const WIDTH: f32 = 128.0;
const CAPTION: f32 = 20.0;
const GAP: f32 = 6.0;

fn tooltip(ui: &mut Ui, seed: u64, sweeps: &[&Sweep]) {
    ui.label(format!("Seed {seed}"));
    let samples: Vec<_> = sweeps.iter().filter_map(|sweep| sweep.sample(seed)).collect();
    egui::Grid::new("measures").min_row_height(16.0).show(ui, |ui| {
        for measure in Measure::ALL.into_iter().filter(|_| !samples.is_empty()) {
            ui.weak(measure.title());
            samples.iter().for_each(|sample| _ = ui.label(in_words(measure, sample.get(measure))));
            ui.end_row();
        }
    });
    samples
        .iter()
        .filter_map(|sample| sample.failure.as_ref())
        .for_each(|failure| _ = ui.colored_label(colors(ui).error, capitalized(&failure.to_string())));
}

/// One seed: a picture for each setting, side by side.
fn card(ui: &mut Ui, cx: &Cx, seed: u64, sweeps: &[&Sweep], size: Vec2, measure: Measure) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size.x * sweeps.len() as f32, size.y + CAPTION), Sense::click());
    let (painter, colors) = (ui.painter_at(rect), colors(ui));
    painter.rect_filled(rect, 4.0, if response.hovered() { colors.hover } else { colors.raised });
    for (index, sweep) in sweeps.iter().enumerate() {
        let frame = Rect::from_min_size(rect.min + vec2(size.x * index as f32, 0.0), size).shrink(2.0);
        let picture = sweep.picture(seed);
        let shape = picture.map_or(size, |picture| vec2(picture.width() as f32, picture.height() as f32));
        paint_picture(
            &painter,
            cx,
            picture,
            Rect::from_center_size(frame.center(), shape * (frame.size() / shape).min_elem()),
        );
        let (text, color) = match sweep.sample(seed) {
            Some(sample) if sample.failure.is_some() => ("failed".to_owned(), colors.error),
            Some(sample) => {
                (in_words(measure, sample.get(measure)), if index == 0 { colors.weak } else { colors.condition })
            }
            None => continue,
        };
        painter.text(
            frame.right_bottom() + vec2(-3.0, 2.0 + CAPTION / 2.0),
            Align2::RIGHT_CENTER,
            text,
            FontId::proportional(12.0),
            color,
        );
    }
    painter.text(
        rect.left_bottom() + vec2(24.0, -CAPTION / 2.0),
        Align2::LEFT_CENTER,
        seed.to_string(),
        FontId::proportional(13.0),
        colors.text,
    );
    named(response, &format!("Open seed {seed}")).on_hover_ui(|ui| tooltip(ui, seed, sweeps))
}

/// A seed's verdict, in the corner of its card.
fn badge(ui: &Ui, card: &Response, seed: u64, verdict: Verdict, why: &str) {
    let (icon, color) = crate::prove::look(verdict, colors(ui));
    let rect = Align2::RIGHT_TOP.anchor_size(card.rect.right_top() + vec2(-3.0, 3.0), Vec2::splat(20.0));
    ui.painter().rect_filled(rect, 4.0, colors(ui).panel);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, FontId::proportional(15.0), color);
    let name = format!("Seed {seed}: {verdict}");
    named(ui.interact(rect, card.id.with("verdict"), Sense::hover()), &name).on_hover_text(format!("{verdict}. {why}"));
}

/// Returns the seed that was clicked.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, subject: &Survey, editor: &mut Editor) -> Option<u64> {
    let (project, explorer, colors) = (cx.project, &editor.explorer, colors(ui));
    let pinned = &project.pipelines.get(&doc.id)?.pinned;
    let sweeps: Vec<&Sweep> =
        [&editor.side.sweep].into_iter().chain(editor.compared.as_ref().map(|other| &other.side.sweep)).collect();
    if explorer.seeds().is_empty() && pinned.is_empty() {
        empty(
            ui,
            icons::FUNNEL,
            if editor.side.sweep.is_measuring() || explorer.verdicts.is_running() {
                "Generating…"
            } else {
                "No seed passes the filters."
            },
        );
        return None;
    }
    let room = (ui.available_width() - 2.0 * GAP - 8.0).max(1.0);
    let columns = ((room + GAP) / (WIDTH * sweeps.len() as f32 + GAP)).max(1.0) as usize;
    let width = (((room + GAP) / columns as f32 - GAP) / sweeps.len() as f32).max(8.0);
    let size =
        vec2(width, width * (subject.pipeline.size.1 as f32 / subject.pipeline.size.0.max(1) as f32).clamp(0.3, 1.2));
    // The pinned seeds have the first rows to themselves.
    let favourites: Vec<u64> = pinned.iter().copied().collect();
    let rows: Vec<(&[u64], bool)> = favourites
        .chunks(columns)
        .map(|row| (row, true))
        .chain(explorer.seeds().chunks(columns).map(|row| (row, false)))
        .collect();
    let (mut opened, mut in_view) = (None, Vec::new());
    egui::Frame::new().inner_margin(GAP).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        // A pin that adds a row at the top must not move the cards from under the pointer.
        let (id, pinned_rows) = (ui.id().with("scrolled"), favourites.len().div_ceil(columns) as f32);
        let mut area = egui::ScrollArea::vertical().auto_shrink(false);
        if let Some((before, offset)) = ui.data(|data| data.get_temp::<(f32, f32)>(id))
            && before != pinned_rows
            && ui.rect_contains_pointer(ui.max_rect())
        {
            area = area.vertical_scroll_offset((offset + (pinned_rows - before) * (size.y + CAPTION + GAP)).max(0.0));
        }
        let shown = area.show_rows(ui, size.y + CAPTION, rows.len(), |ui, range| {
            for (row, is_favourite) in &rows[range] {
                ui.horizontal(|ui| {
                    for &seed in *row {
                        let card =
                            card(ui, cx, seed, &sweeps, size, explorer.choice.sort.unwrap_or(Measure::RouteLength));
                        if seed == editor.seed || *is_favourite {
                            ui.painter().rect_stroke(
                                card.rect,
                                4.0,
                                Stroke::new(1.5, if seed == editor.seed { colors.text } else { colors.accent }),
                                StrokeKind::Inside,
                            );
                        }
                        let (is_pinned, corner) = (
                            pinned.contains(&seed),
                            Rect::from_min_size(card.rect.left_bottom() - vec2(0.0, CAPTION), vec2(24.0, CAPTION)),
                        );
                        let name = format!("{} seed {seed}", if is_pinned { "Unpin" } else { "Pin" });
                        let pin =
                            named(ui.interact(corner, card.id.with("pin"), Sense::click()), &name).on_hover_text(name);
                        let color =
                            if is_pinned || pin.hovered() { colors.accent } else { colors.weak.gamma_multiply(0.6) };
                        ui.painter().text(
                            corner.center(),
                            Align2::CENTER_CENTER,
                            icons::PUSH_PIN,
                            FontId::proportional(14.0),
                            color,
                        );
                        if pin.clicked() {
                            toggle_pin(cx, doc, seed, !is_pinned);
                        }
                        if let Some((verdict, why)) = explorer.verdicts.of.get(&seed) {
                            badge(ui, &card, seed, *verdict, why);
                        }
                        opened = opened.or(card.clicked().then_some(seed));
                        in_view.push(seed);
                    }
                });
            }
        });
        ui.data_mut(|data| data.insert_temp(id, (pinned_rows, shown.state.offset.y)));
    });
    editor.side.sweep.want(cx.host, subject, &in_view);
    editor.compared.iter_mut().for_each(|other| other.side.sweep.want(cx.host, &other.subject, &in_view));
    opened
}
