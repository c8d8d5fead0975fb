//! Draws entities and areas, with less detail the more of them are in view.

use barrow_crawl::{Entity, EntityKind, EntityType};
use barrow_tiles::Quad;
use egui::{Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, TextureOptions, vec2};

use super::index::{Index, Item, Shelf};
use super::overlay::Tags;
use super::stage::Stage;
use crate::Cx;
use crate::canvas::to_pixels;
use crate::theme::{OVER_ART, color32, icons};

/// With more entities than this near the view, each is a dot in one picture.
const MOST_SPRITES: usize = 1_000;
/// The longer side of that picture.
const DOTS: f32 = 512.0;

/// The colour that stands for an entity.
pub(super) fn color(cx: &Cx, entity: &Entity) -> Color32 {
    match &entity.kind {
        EntityKind::Custom { of, .. } => {
            cx.project.manifest.entity_types.get(of).map_or(OVER_ART.text, |kind| color32(kind.color))
        }
        EntityKind::Monsters { .. } => OVER_ART.error,
        EntityKind::Door(_) | EntityKind::Lever { .. } | EntityKind::Plate { .. } | EntityKind::Puzzle { .. } => {
            OVER_ART.event
        }

        EntityKind::Item { .. } => OVER_ART.warning,
        EntityKind::Start | EntityKind::Goal | EntityKind::Stairs(_) => OVER_ART.consequence,
        EntityKind::Marker | EntityKind::Prop(_) => OVER_ART.text,
    }
}

fn dots(painter: &Painter, cx: &Cx, stage: &Stage, shelf: &Shelf) {
    let (texture, covered) = shelf.dots.get_or_init(|| {
        let map = stage.level.terrain.rect();
        let on_map = || shelf.all().filter(|item| map.is_empty() || map.contains(item.entity.at));
        let covered = on_map().fold(Rect::NOTHING, |all, item| all.union(shelf.lattice.rect(item.entity.at)));
        let cell = egui::Vec2::from(shelf.lattice.grid.cell_size());
        let size = (covered.size() / cell).round().clamp(vec2(1.0, 1.0), vec2(DOTS, DOTS));
        let mut image = ColorImage::filled([size.x as usize, size.y as usize], Color32::TRANSPARENT);
        for item in on_map() {
            let at = ((shelf.lattice.rect(item.entity.at).center() - covered.min) / covered.size() * size)
                .min(size - vec2(1.0, 1.0));
            image[(at.x as usize, at.y as usize)] = color(cx, &item.entity);
        }
        (painter.ctx().load_texture("entities", image, TextureOptions::NEAREST), covered)
    });
    let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
    painter.image(texture.id(), stage.view.transform * *covered, whole, Color32::WHITE);
}

/// Paints the entities of one layer. Sprites move only if a time is given.
pub(super) fn entities(painter: &Painter, cx: &Cx, stage: &Stage, index: &Index, shelf: &Shelf, millis: Option<u64>) {
    let (list, view) = (&stage.list, &stage.view);
    let drawn = shelf.layer.and_then(|layer| list.layers().get(layer));
    let cells = shelf.lattice.cells_over(view.visible()).grown(2);
    if drawn.is_some_and(|drawn| drawn.hidden) {
        return;
    }
    let (mut near, is_small) = (0, shelf.lattice.points(view) < 8.0);
    if is_small && shelf.near(cells).any(|items| (near += items.len(), near > MOST_SPRITES).1) {
        return dots(painter, cx, stage, shelf);
    }
    let looks = cx.project.looks();
    let quad = |item: &Item| {
        let at = |millis| looks.quad(list, &item.entity, list.grid().cell_rect(item.entity.at), millis);
        let quad = millis.map_or_else(|| *item.sprite.get_or_init(|| at(0)), at);
        drawn.map_or(quad, |drawn| drawn.place(quad))
    };
    let quads: Vec<Quad> = shelf.within(cells).map(quad).collect();
    cx.textures.paint(painter, cx.art, &quads, view.transform);
    for item in shelf.within(cells).take(if is_small { 0 } else { MOST_SPRITES }) {
        let rect = view.transform * shelf.lattice.rect(item.entity.at);
        if matches!(item.entity.kind, EntityKind::Custom { .. }) {
            painter.rect_stroke(rect, 0.0, Stroke::new(1.0, color(cx, &item.entity)), StrokeKind::Inside);
        }
        // A door's clips need not show its lock, and the designer must see it.
        if matches!(&item.entity.kind, EntityKind::Door(door) if door.locked || door.gate.is_some()) {
            let (at, size) = (rect.right_bottom() - vec2(3.0, 3.0), (rect.width() * 0.4).clamp(8.0, 14.0));
            painter.circle_filled(at, size * 0.68, OVER_ART.base);
            painter.text(at, Align2::CENTER_CENTER, icons::LOCK_SIMPLE, FontId::proportional(size), OVER_ART.warning);
        }
        if let Some(problem) = index.problem(&item.id) {
            let (at, size) = (rect.right_top() + vec2(-2.0, 2.0), (rect.width() * 0.55).clamp(9.0, 18.0));
            painter.circle_filled(at, size * 0.55, if problem.is_error() { OVER_ART.error } else { OVER_ART.warning });
            painter.text(at, Align2::CENTER_CENTER, icons::EXCLAMATION_MARK, FontId::proportional(size), OVER_ART.base);
        }
    }
}

/// Names the entities of the project's own types that have no art, and so look alike.
pub(super) fn type_names(painter: &Painter, cx: &Cx, stage: &Stage, shelf: &Shelf, tags: &mut Tags) {
    let is_hidden = shelf.layer.and_then(|layer| stage.list.layers().get(layer)).is_some_and(|drawn| drawn.hidden);
    if is_hidden || shelf.lattice.points(&stage.view) < 20.0 {
        return;
    }
    for item in shelf.within(shelf.lattice.cells_over(stage.view.visible())).take(MOST_SPRITES) {
        let EntityKind::Custom { of, .. } = &item.entity.kind else { continue };
        let has_art = |kind: &EntityType| kind.sprite.is_some() || kind.animation.is_some();
        if !cx.project.manifest.entity_types.get(of).is_some_and(has_art) && cx.art.find_sprite(of).is_none() {
            let cell = stage.view.transform * shelf.lattice.rect(item.entity.at);
            tags.add(painter, cell.center_bottom(), Align2::CENTER_TOP, of, OVER_ART.text);
        }
    }
}

/// Paints an entity that is about to be placed.
pub(super) fn ghost(painter: &Painter, cx: &Cx, stage: &Stage, entity: &Entity) {
    let cell = to_pixels(stage.lattice().rect(entity.at));
    let mut quad = cx.project.looks().quad(&stage.list, entity, cell, 0);
    quad.tint.0[3] = 190;
    cx.textures.paint(painter, cx.art, &[quad], stage.view.transform);
}

/// Paints the areas. Each has its name in the first corner where that hides no entity.
pub(super) fn areas(painter: &Painter, stage: &Stage, index: &Index, tags: &mut Tags) {
    let drawn = index.areas_layer.and_then(|layer| stage.list.layers().get(layer));
    let strength = drawn.map_or(1.0, |drawn| if drawn.hidden { 0.0 } else { f32::from(drawn.tint.0[3]) / 255.0 });
    let color = OVER_ART.area.gamma_multiply(strength);
    for (id, shape) in index.areas.iter().take_while(|_| strength > 0.0) {
        let rect = stage.view.transform * shape.bounds;
        shape.paint(painter, &stage.view, color, 0.1, 1.5);
        if rect.intersects(stage.view.rect) && rect.width() > 26.0 && rect.height() > 20.0 {
            let corners = [
                (rect.left_top() + vec2(2.0, 2.0), Align2::LEFT_TOP),
                (rect.left_bottom() + vec2(2.0, -2.0), Align2::LEFT_BOTTOM),
                (rect.left_top() - vec2(0.0, 2.0), Align2::LEFT_BOTTOM),
                (rect.left_bottom() + vec2(0.0, 2.0), Align2::LEFT_TOP),
            ];
            let is_free = |tag: Rect| {
                let pixels = stage.view.transform.inverse() * tag;
                index.shelves.iter().all(|shelf| {
                    let mut near = shelf.within(shelf.lattice.cells_over(pixels));
                    !near.any(|item| shelf.lattice.rect(item.entity.at).intersects(pixels))
                })
            };
            tags.add_where(painter, &corners, is_free, id, color);
        }
    }
}
