//! What is drawn over a generated map.

use barrow_crawl::EntityKind;
use barrow_engine::grid::{Cell, Rect};
use barrow_procgen::{RegionKind, Snapshot};
use barrow_tiles::Picture;
use egui::emath::TSTransform;
use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::stage::Details;
use crate::Cx;
use crate::theme::{OVER_ART, icons};
use crate::widgets::icon_toggle;

/// Below this many points to a cell, tiles cannot be made out.
pub(super) const LEGIBLE: f32 = 5.0;
/// Below this many, sprites are lost on the floor, and entities are dots.
pub(super) const SPRITES_LEGIBLE: f32 = 13.0;
/// With more regions or edges in view than this they are only noise, and are left out.
const MOST_MARKS: usize = 3_000;

pub(super) struct Overlays {
    pub tiles: bool,
    pub entities: bool,
    changes: bool,
    regions: bool,
    edges: bool,
    roles: bool,
    distance: bool,
    route: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            tiles: true,
            entities: true,
            changes: true,
            regions: true,
            edges: true,
            roles: true,
            distance: false,
            route: false,
        }
    }
}

pub(super) fn cells(rect: Rect) -> egui::Rect {
    egui::Rect::from_min_size(pos2(rect.x as f32, rect.y as f32), vec2(rect.w as f32, rect.h as f32))
}

pub(super) fn middle(cell: Cell) -> Pos2 {
    pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

fn few<T>(items: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    Some(items.take(most + 1).collect::<Vec<_>>()).filter(|items| items.len() <= most).unwrap_or_default()
}

/// Stretches a picture over a rectangle on screen.
pub(super) fn paint_picture(painter: &Painter, cx: &Cx, picture: Option<&Picture>, place: egui::Rect) {
    let whole = egui::Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    picture
        .into_iter()
        .for_each(|picture| _ = painter.image(cx.textures.of(painter.ctx(), picture), place, whole, Color32::WHITE));
}

impl Overlays {
    pub fn toggles(&mut self, ui: &mut Ui) {
        let toggles = [
            (&mut self.tiles, icons::WALL, "Show tile art"),
            (&mut self.entities, icons::FLAG, "Show entities"),
            (&mut self.changes, icons::GIT_DIFF, "Show what the scrubbed pass changed"),
            (&mut self.regions, icons::BOUNDING_BOX, "Show regions"),
            (&mut self.edges, icons::GRAPH, "Show edges"),
            (&mut self.roles, icons::TAG, "Show roles"),
            (&mut self.distance, icons::THERMOMETER_SIMPLE, "Show the distance from the start"),
            (&mut self.route, icons::PATH, "Show the critical path"),
        ];
        ui.spacing_mut().item_spacing.x = 2.0;
        toggles
            .into_iter()
            .for_each(|(on, icon, name)| *on ^= icon_toggle(ui, icon, name, *on).on_hover_text(name).clicked());
    }

    /// `transform` takes cells to the screen. The finished map is shown without its last pass's changes.
    pub fn paint_details(
        &self,
        painter: &Painter,
        cx: &Cx,
        (details, is_scrubbed): (&Details, bool),
        transform: TSTransform,
    ) {
        let place = transform * cells(details.terrain.rect());
        paint_picture(painter, cx, details.heat.as_ref().filter(|_| self.distance), place);
        paint_picture(painter, cx, details.changes.as_ref().filter(|_| self.changes && is_scrubbed), place);
        if self.route {
            let every = (details.route.len() / 5_000).max(1);
            let points: Vec<Pos2> = details.route.iter().step_by(every).map(|cell| transform * middle(*cell)).collect();
            let width = (transform.scaling / 5.0).clamp(1.5, 4.0);
            painter.extend(
                [(width + 2.0, Color32::BLACK), (width, Color32::WHITE)]
                    .map(|stroke| Shape::line(points.clone(), stroke)),
            );
        }
    }

    /// `transform` takes cells to the screen.
    pub fn paint(&self, painter: &Painter, snapshot: &Snapshot, transform: TSTransform) {
        let (in_view, scale) = (transform.inverse() * painter.clip_rect(), transform.scaling);
        let (width, most) = ((scale / 8.0).clamp(0.7, 2.0), MOST_MARKS.min(painter.clip_rect().area() as usize / 30));
        // Until something is built on them, partitions are all there is to see.
        let partition = match snapshot.regions.last().is_some_and(|region| region.kind == RegionKind::Partition) {
            true => Stroke::new(width, OVER_ART.area),
            false => Stroke::new(width * 0.5, OVER_ART.area.gamma_multiply(0.6)),
        };
        for region in
            few(snapshot.regions.iter().filter(|region| self.regions && in_view.intersects(cells(region.bounds))), most)
        {
            match region.kind {
                RegionKind::Partition => {
                    _ = painter.rect_stroke(transform * cells(region.bounds), 0.0, partition, StrokeKind::Inside)
                }
                kind => {
                    let color = if kind == RegionKind::Corridor { OVER_ART.consequence } else { OVER_ART.condition };
                    region.cells.rects().iter().for_each(|rect| {
                        _ = painter.rect_filled(transform * cells(*rect), 0.0, color.gamma_multiply(0.12))
                    });
                }
            }
        }
        let end = |region: usize| Some(middle(snapshot.regions.get(region)?.bounds.centre()));
        let lines =
            snapshot.edges.iter().filter(|_| self.edges).filter_map(|edge| Some([end(edge.from)?, end(edge.to)?]));
        for line in few(lines.filter(|[from, to]| in_view.intersects(egui::Rect::from_two_pos(*from, *to))), most) {
            let line = line.map(|point| transform * point);
            painter.line_segment(line, Stroke::new(width, OVER_ART.accent));
            line.into_iter().for_each(|point| _ = painter.circle_filled(point, width * 2.0, OVER_ART.accent));
        }
        if scale < SPRITES_LEGIBLE {
            for entity in few(
                snapshot.entities.values().filter(|entity| self.entities && in_view.contains(middle(entity.at))),
                most,
            ) {
                let (color, size) = match entity.kind {
                    EntityKind::Start => (OVER_ART.consequence, 0.9),
                    EntityKind::Goal | EntityKind::Stairs(_) => (OVER_ART.warning, 0.9),
                    EntityKind::Monsters { .. } => (OVER_ART.error, 0.55),
                    EntityKind::Door(_) => (OVER_ART.event, 0.45),
                    EntityKind::Item { .. } => (OVER_ART.condition, 0.55),
                    _ => (OVER_ART.text, 0.45),
                };
                let edge = Stroke::new(if scale < LEGIBLE { 0.0 } else { 1.0 }, OVER_ART.base);
                painter.circle(transform * middle(entity.at), (scale * size).max(1.0), color, edge);
            }
        }
    }

    /// Outlines and names the rooms that have roles. Names that would overlap stand under each other.
    pub fn paint_roles(&self, painter: &Painter, snapshot: &Snapshot, transform: TSTransform) {
        let rooms =
            snapshot.areas.iter().filter(|_| self.roles).map(|(role, area)| (role, transform * cells(area.bounds())));
        let mut labels: Vec<egui::Rect> = Vec::new();
        for (role, room) in few(rooms.filter(|(_, room)| room.intersects(painter.clip_rect())), 200) {
            painter.rect_stroke(room, 2.0, Stroke::new(1.5, OVER_ART.event), StrokeKind::Outside);
            let text = painter.layout_no_wrap(role.to_string(), FontId::proportional(12.0), OVER_ART.event);
            let mut label = Align2::CENTER_BOTTOM
                .anchor_size(room.center_top() + vec2(0.0, 5.0), text.size())
                .expand2(vec2(4.0, 1.0));
            while labels.iter().any(|other| other.intersects(label)) {
                label = label.translate(vec2(0.0, label.height() + 1.0));
            }
            painter.rect_filled(label, 3.0, OVER_ART.base.gamma_multiply(0.9));
            painter.galley(label.min + vec2(4.0, 1.0), text, OVER_ART.event);
            labels.push(label);
        }
    }
}
