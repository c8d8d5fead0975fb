//! The map after the scrubbed pass, and beside it the map of the setting that it is compared with.

use std::sync::Arc;

use barrow_engine::grid::{Cell, Rect};
use barrow_engine::jobs::Job;
use barrow_project::{DocId, Level};
use egui::emath::TSTransform;
use egui::{Align2, FontId, Stroke, StrokeKind, Ui, vec2};

use super::overlays::{LEGIBLE, Overlays, SPRITES_LEGIBLE, cells, middle, paint_picture};
use super::stage::Stage;
use super::{Editor, path_of};
use crate::canvas::{Camera, ScenePainter, View};
use crate::theme::{OVER_ART, colors};
use crate::widgets::{capitalized, counted};
use crate::{Cx, Host};

/// The side of a cell in the canvas's units, which are the pixels of the usual grid.
const CELL: f32 = 16.0;
/// The details of a map of up to this many cells are worked out within the frame.
const FEW_CELLS: i32 = 20_000;

/// Paints one map.
pub(super) struct Easel {
    scene: ScenePainter,
    /// Works out the details of a large stage, which it knows by its address.
    details: Job<usize, Arc<Stage>>,
}

impl Easel {
    pub fn new(host: &Host) -> Self {
        Self { scene: ScenePainter::default(), details: Job::new(host.waker.clone()) }
    }

    fn paint(
        &mut self,
        ui: &Ui,
        cx: &mut Cx,
        (stage, is_scrubbed): (&Arc<Stage>, bool),
        overlays: &Overlays,
        view: &View,
    ) {
        let (painter, shot, size) = (ui.painter_at(view.rect), &stage.snapshot, stage.snapshot.tiles.rect());
        self.details.poll();
        if size.w * size.h <= FEW_CELLS {
            stage.work_out();
        } else if stage.details().is_none() {
            let held = stage.clone();
            self.details.ask(Arc::as_ptr(stage).addr(), move |_| (held.work_out(), held.clone()).1);
            cx.report_busy();
        }
        let by_cell = view.transform * TSTransform::from_scaling(CELL);
        let is_legible = by_cell.scaling >= LEGIBLE;
        match stage.details().filter(|_| overlays.tiles && is_legible) {
            Some(details) => {
                self.scene
                    .update(cx.project.scene(&Level { terrain: details.terrain.clone(), ..Level::default() }, cx.art));
                self.scene.paint(&painter, view, cx.textures, 0..usize::MAX, 0);
            }
            None => paint_picture(&painter, cx, stage.picture.as_ref(), by_cell * cells(size)),
        }
        overlays.paint(&painter, shot, by_cell);
        stage
            .details()
            .into_iter()
            .for_each(|details| overlays.paint_details(&painter, cx, (details, is_scrubbed), by_cell));
        let (grid, in_view) = (barrow_tiles::Grid::default(), view.visible().expand(CELL) / CELL);
        let entities = shot.entities.values().filter(|entity| {
            overlays.entities && by_cell.scaling >= SPRITES_LEGIBLE && in_view.contains(middle(entity.at))
        });
        let sprite = |entity: &barrow_crawl::Entity| {
            barrow_tiles::Quad::new(cx.art.sprite(&cx.project.sprite_of(entity, cx.art), 0), grid.cell_rect(entity.at))
        };
        cx.textures.paint(&painter, cx.art, &entities.map(sprite).collect::<Vec<_>>(), view.transform);
        overlays.paint_roles(&painter, shot, by_cell);
    }
}

/// What is wrong with the map, in a bar over it. A click goes to the pass.
fn notice(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) {
    let Some(generated) = editor.side.preview.last() else { return };
    let cut = |index: usize| {
        Some((
            format!(
                "After pass {} ({}), no way leads from the start to the goal.",
                index + 1,
                generated.stages.get(index)?.snapshot.label
            ),
            Some(index),
        ))
    };
    let excuse = editor.side.preview.excuse().map(|why| (format!("This map is out of date: {why}."), None));
    let failure = generated.failure.as_ref().map(|failure| (capitalized(&failure.to_string()), failure.entry));
    let Some((text, pass)) = excuse.or(failure).or(generated.cut_apart.and_then(cut)) else { return };
    let frame = egui::Frame::new().fill(colors(ui).error.gamma_multiply(0.15)).inner_margin(6);
    egui::Panel::top(ui.id().with("notice")).frame(frame).show(ui, |ui| {
        if ui
            .add(egui::Label::new(egui::RichText::new(text).color(colors(ui).error)).wrap().sense(egui::Sense::click()))
            .clicked()
        {
            editor.scrubbed = pass;
            cx.select(doc, Vec::from_iter(pass.map(path_of)));
        }
    });
}

/// A run that takes a while shows how far it is, and can be stopped.
fn progress(ui: &mut Ui, editor: &mut Editor, canvas: egui::Rect) {
    const PATIENCE: f64 = 0.3;
    let (id, now) = (ui.id().with("last idle"), ui.ctx().time());
    let Some(done) = editor.side.preview.progress() else { return ui.data_mut(|data| data.remove::<f64>(id)) };
    ui.ctx().request_repaint();
    if now - ui.data_mut(|data| *data.get_temp_mut_or(id, now)) > PATIENCE {
        let mut ui = ui.new_child(
            egui::UiBuilder::new().max_rect(canvas.shrink(8.0)).layout(egui::Layout::left_to_right(egui::Align::Min)),
        );
        ui.add(egui::ProgressBar::new(done).desired_width(160.0).text("Generating…").animate(true));
        if ui.button("Cancel").clicked() {
            editor.side.preview.cancel();
        }
    }
}

fn describe(stage: &Stage, cell: Cell) -> String {
    let shot = &stage.snapshot;
    let steps = stage
        .details()
        .and_then(|details| details.distances.as_ref()?.get(cell))
        .map(|steps| format!("{} from the start", counted(steps as usize, "step")));
    let roles = shot.areas.iter().filter(|(_, area)| area.contains(cell)).map(|(role, _)| role.to_string());
    let entities = shot.entities.iter().filter(|(_, entity)| entity.at == cell).map(|(id, _)| id.to_string());
    let facts: Vec<String> = [cell.to_string()].into_iter().chain(roles).chain(entities).chain(steps).collect();
    format!("{}   Click to see which passes made it.", facts.join(" · "))
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) {
    const GAP: i32 = 3;
    notice(ui, cx, doc, editor);
    let Some(generated) = editor.side.preview.last().cloned() else { return progress(ui, editor, ui.max_rect()) };
    let stage = generated.stage(editor.scrubbed);
    let other = editor.compared.as_ref().and_then(|other| other.side.preview.last()?.stage(None).cloned());
    let size = stage.map_or(Rect::default(), |stage| stage.snapshot.tiles.rect());
    let beside = other.as_ref().map(|other| other.snapshot.tiles.rect().moved(Cell::new(size.w + GAP, 0)));
    let (response, view) =
        editor.camera.show(ui, "Generated map", cells(size.union(beside.unwrap_or_default())) * CELL, 3.0);
    let by_cell = view.transform * TSTransform::from_scaling(CELL);
    if let Some(((other, place), compared)) = other.zip(beside).zip(editor.compared.as_mut()) {
        let moved = View {
            transform: view.transform * TSTransform::from_translation(vec2(place.x as f32 * CELL, 0.0)),
            ..view
        };
        compared.side.easel.paint(ui, cx, (&other, false), &editor.overlays, &moved);
        for (title, place, color) in
            [("Now", size, colors(ui).accent), (compared.title.as_str(), place, colors(ui).condition)]
        {
            ui.painter_at(view.rect).text(
                (by_cell * cells(place)).left_top() - vec2(0.0, 2.0),
                Align2::LEFT_BOTTOM,
                title,
                FontId::proportional(13.0),
                color,
            );
        }
    }
    if let Some(stage) = stage {
        editor.side.easel.paint(ui, cx, (stage, editor.scrubbed.is_some()), &editor.overlays, &view);
        let under = response
            .hover_pos()
            .map(|pointer| (by_cell.inverse() * pointer).floor())
            .map(|at| Cell::new(at.x as i32, at.y as i32))
            .filter(|cell| size.contains(*cell));
        under.into_iter().for_each(|cell| cx.status(describe(stage, cell)));
        if response.clicked() && !Camera::is_panning(ui, &response) {
            editor.cell = under;
            let shown =
                &generated.stages[..generated.stages.len().min(editor.scrubbed.map_or(usize::MAX, |index| index + 1))];
            let maker = |cell| shown.iter().rposition(|stage| stage.wrote(cell));
            under.and_then(maker).into_iter().for_each(|index| cx.select(doc, vec![path_of(index)]));
        }
        if let Some(cell) = editor.cell {
            ui.painter_at(view.rect).rect_stroke(
                (by_cell * cells(Rect::spanning(cell, cell))).expand(1.0),
                1.0,
                Stroke::new(2.0, OVER_ART.text),
                StrokeKind::Outside,
            );
        }
    }
    progress(ui, editor, view.rect);
}
