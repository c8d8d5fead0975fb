//! The map after the scrubbed pass, with its regions, edges and entities over it.

use barrow_engine::grid::{Cell, Rect};
use barrow_procgen::{RegionKind, Snapshot};
use barrow_project::{DocId, Level};
use barrow_tiles::Picture;
use egui::emath::TSTransform;
use egui::{Color32, Painter, Pos2, Stroke, StrokeKind, Ui, pos2, vec2};

use super::preview::Stage;
use super::{Editor, path_of};
use crate::Cx;
use crate::theme::{Colors, colors, icons};
use crate::widgets::{capitalized, icon_toggle};

/// The side of a cell in the canvas's units, which are the pixels of the usual grid.
const CELL: f32 = 16.0;
/// Below this many points to a cell, tiles and sprites cannot be made out.
const LEGIBLE: f32 = 5.0;
/// With more regions or edges in view than this they are only noise, and are left out.
const MOST_MARKS: usize = 3_000;

/// What is drawn over the map.
pub(super) struct Overlays {
    tiles: bool,
    regions: bool,
    edges: bool,
    entities: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { tiles: true, regions: true, edges: true, entities: true }
    }
}

fn cells(rect: Rect) -> egui::Rect {
    egui::Rect::from_min_size(pos2(rect.x as f32, rect.y as f32), vec2(rect.w as f32, rect.h as f32))
}

fn middle(cell: Cell) -> Pos2 {
    pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

fn few<T>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    Some(items.take(most + 1).collect::<Vec<_>>()).filter(|items| items.len() <= most).unwrap_or_default()
}

impl Overlays {
    pub fn toggles(&mut self, ui: &mut Ui) {
        let toggles = [
            (&mut self.tiles, icons::WALL, "Show tile art"),
            (&mut self.regions, icons::BOUNDING_BOX, "Show regions"),
            (&mut self.edges, icons::GRAPH, "Show edges"),
            (&mut self.entities, icons::FLAG, "Show entities"),
        ];
        toggles
            .into_iter()
            .for_each(|(on, icon, name)| *on ^= icon_toggle(ui, icon, name, *on).on_hover_text(name).clicked());
    }

    /// `transform` takes cells to the screen.
    pub fn paint(&self, painter: &Painter, colors: Colors, snapshot: &Snapshot, transform: TSTransform) {
        let (in_view, scale) = (transform.inverse() * painter.clip_rect(), transform.scaling);
        let (width, most) = ((scale / 8.0).clamp(0.7, 2.0), MOST_MARKS.min(painter.clip_rect().area() as usize / 30));
        for region in
            few(snapshot.regions.iter().filter(|region| self.regions && in_view.intersects(cells(region.bounds))), most)
        {
            let bounds = transform * cells(region.bounds);
            match region.kind {
                RegionKind::Partition => {
                    _ = painter.rect_stroke(
                        bounds,
                        0.0,
                        Stroke::new(width * 0.6, colors.area.gamma_multiply(0.7)),
                        StrokeKind::Inside,
                    )
                }
                kind => {
                    let color = if kind == RegionKind::Room { colors.condition } else { colors.consequence };
                    region.cells.rects().iter().for_each(|rect| {
                        _ = painter.rect_filled(transform * cells(*rect), 0.0, color.gamma_multiply(0.22))
                    });
                }
            }
        }
        let end = |region: usize| Some(middle(snapshot.regions.get(region)?.bounds.centre()));
        let lines =
            snapshot.edges.iter().filter(|_| self.edges).filter_map(|edge| Some([end(edge.from)?, end(edge.to)?]));
        for line in few(lines.filter(|[from, to]| in_view.intersects(egui::Rect::from_two_pos(*from, *to))), most) {
            let line = line.map(|point| transform * point);
            painter.line_segment(line, Stroke::new(width, colors.accent));
            line.into_iter().for_each(|point| _ = painter.circle_filled(point, width * 2.0, colors.accent));
        }
        if scale < LEGIBLE {
            for entity in few(
                snapshot.entities.values().filter(|entity| self.entities && in_view.contains(middle(entity.at))),
                most,
            ) {
                painter.circle_filled(transform * middle(entity.at), (scale * 0.6).max(1.3), colors.error);
            }
        }
    }
}

/// Paints wall and floor in two colours. `transform` takes cells to the screen.
pub(super) fn paint_plain(
    painter: &Painter,
    cx: &Cx,
    picture: Option<&Picture>,
    stage: &Stage,
    transform: TSTransform,
) {
    let (place, whole) =
        (transform * cells(stage.snapshot.tiles.rect()), egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
    picture
        .into_iter()
        .for_each(|picture| _ = painter.image(cx.textures.of(painter.ctx(), picture), place, whole, Color32::WHITE));
}

/// What keeps the map from being whole, in a bar over it.
fn notice(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) {
    let failure = editor.preview.last().and_then(|generated| generated.failure.clone());
    let excuse = editor.preview.excuse().map(|why| format!("This map is out of date: {why}."));
    let Some(text) = excuse.or(failure.as_ref().map(|failure| capitalized(&failure.to_string()))) else { return };
    let frame = egui::Frame::new().fill(colors(ui).error.gamma_multiply(0.15)).inner_margin(6);
    egui::Panel::top(ui.id().with("notice")).frame(frame).show(ui, |ui| {
        if ui
            .add(egui::Label::new(egui::RichText::new(text).color(colors(ui).error)).wrap().sense(egui::Sense::click()))
            .clicked()
        {
            cx.select(doc, Vec::from_iter(failure.and_then(|failure| failure.entry).map(path_of)));
        }
    });
}

/// A run that takes a while shows how far it is, and can be stopped.
fn progress(ui: &mut Ui, editor: &mut Editor, canvas: egui::Rect) {
    const PATIENCE: f64 = 0.3;
    let (id, now) = (ui.id().with("last idle"), ui.ctx().time());
    let Some(done) = editor.preview.progress() else { return ui.data_mut(|data| data.remove::<f64>(id)) };
    ui.ctx().request_repaint();
    if now - ui.data_mut(|data| *data.get_temp_mut_or(id, now)) > PATIENCE {
        let mut ui = ui.new_child(
            egui::UiBuilder::new().max_rect(canvas.shrink(8.0)).layout(egui::Layout::left_to_right(egui::Align::Min)),
        );
        ui.add(egui::ProgressBar::new(done).desired_width(160.0).text("Generating…").animate(true));
        if ui.button("Cancel").clicked() {
            editor.preview.cancel();
        }
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) {
    notice(ui, cx, doc, editor);
    let stage = editor.preview.last().and_then(|generated| generated.stage(editor.scrubbed));
    let size = stage.map_or(Rect::default(), |stage| stage.snapshot.tiles.rect());
    let (response, view) = editor.camera.show(ui, "Generated map", cells(size) * CELL, 3.0);
    if let Some(stage) = stage {
        let (painter, shot) = (ui.painter_at(view.rect), &stage.snapshot);
        let by_cell = view.transform * TSTransform::from_scaling(CELL);
        let is_legible = by_cell.scaling >= LEGIBLE;
        if editor.overlays.tiles && is_legible {
            editor
                .scene
                .update(cx.project.scene(&Level { terrain: stage.terrain().clone(), ..Level::default() }, cx.art));
            editor.scene.paint(&painter, &view, cx.textures, 0..usize::MAX, 0);
        } else {
            paint_plain(&painter, cx, stage.picture.as_ref(), stage, by_cell);
        }
        editor.overlays.paint(&painter, colors(ui), shot, by_cell);
        let (list, in_view) = (editor.scene.list(), view.visible().expand(CELL) / CELL);
        let entities = shot
            .entities
            .values()
            .filter(|entity| editor.overlays.entities && is_legible && in_view.contains(middle(entity.at)));
        let sprite = |entity: &barrow_crawl::Entity| {
            barrow_tiles::Quad::new(
                cx.art.sprite(&cx.project.sprite_of(entity, cx.art), 0),
                list.grid().cell_rect(entity.at),
            )
        };
        cx.textures.paint(&painter, cx.art, &entities.map(sprite).collect::<Vec<_>>(), view.transform);
        if let Some(cell) = response
            .hover_pos()
            .map(|pointer| list.grid().cell_at(view.to_world(pointer).into()))
            .filter(|cell| size.contains(*cell))
        {
            let here = shot
                .entities
                .iter()
                .filter(|(_, entity)| entity.at == cell)
                .map(|(id, _)| format!(", {id}"))
                .collect::<String>();
            cx.status(format!("{cell}  {}{here}", if shot.tiles.floor().contains(cell) { "floor" } else { "wall" }));
        }
    }
    progress(ui, editor, view.rect);
}
