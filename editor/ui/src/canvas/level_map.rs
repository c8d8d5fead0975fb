//! A small map of a level, on which areas and entities are lit and can be clicked.

use barrow_crawl::EntityKind;
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::{Level, Name};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType};

use super::{Camera, ScenePainter, View, to_rect};
use crate::Cx;
use crate::theme::OVER_ART;

/// No more entities than this are drawn, or outlined for picking.
const MOST_THINGS: usize = 2_000;

/// A view of one level at a time.
#[derive(Default)]
pub struct LevelMap {
    camera: Camera,
    scene: ScenePainter,
    level: Id,
}

/// The level's pixels that an area or an entity covers.
fn covered(level: &Level, name: &Name) -> Vec<Rect> {
    if name.kind == Names::Area {
        let rects = level.areas.get(&name.id).into_iter().flat_map(|area| &area.rects);
        rects.map(|cells| to_rect(level.grid.bounds(*cells))).collect()
    } else {
        Vec::from_iter(level.entities.get(&name.id).map(|entity| to_rect(level.grid.cell_rect(entity.at))))
    }
}

/// What is of one of these kinds, entities first.
fn things<'a>(id: &'a Id, level: &'a Level, kinds: &'a [Names]) -> impl Iterator<Item = Name> + 'a {
    let fits = |kind: &EntityKind| {
        kinds.contains(&Names::Entity) || (kinds.contains(&Names::Door) && matches!(kind, EntityKind::Door(_)))
    };
    let entities =
        level.entities.iter().filter(move |(_, entity)| fits(&entity.kind)).map(|(id, _)| (Names::Entity, id));
    let areas = level.areas.keys().filter(|_| kinds.contains(&Names::Area)).map(|id| (Names::Area, id));
    entities.chain(areas).map(|(kind, thing)| Name::new(kind, Some(id), thing.clone()))
}

/// Outlines rectangles on screen, and puts a title over the first.
pub fn light(painter: &Painter, rects: &[Rect], color: Color32, title: Option<&str>) {
    let width = if title.is_some() { 2.0 } else { 1.0 };
    for rect in rects {
        painter.rect(*rect, 1, color.gamma_multiply(0.12 * width), Stroke::new(width, color), StrokeKind::Outside);
    }
    if let Some((title, first)) = title.zip(rects.first()) {
        let galley = painter.layout_no_wrap(title.to_owned(), FontId::proportional(12.0), color);
        let tag = Align2::CENTER_BOTTOM.anchor_size(first.center_top() - Vec2::Y * 5.0, galley.size());
        let room = painter.clip_rect().shrink(3.0);
        let at = tag.min.min(room.max - galley.size()).max(room.min);
        painter.rect_filled(Rect::from_min_size(at, galley.size()).expand(2.0), 3, OVER_ART.base.gamma_multiply(0.9));
        painter.galley(at, galley, color);
    }
}

impl LevelMap {
    fn paint(&mut self, painter: &Painter, cx: &mut Cx, level: &Level, view: &View) {
        self.scene.update(cx.project.scene(level, cx.art));
        self.scene.paint(painter, view, cx.textures, 0..usize::MAX, 0);
        if self.scene.is_busy() {
            cx.report_busy();
        }
        let placed = level.entities.values().map(|entity| (entity, level.grid.cell_rect(entity.at)));
        let seen = placed.filter(|(_, cell)| view.visible().intersects(to_rect(*cell))).take(MOST_THINGS);
        let looks = cx.project.looks();
        let quads: Vec<_> = seen.map(|(entity, cell)| looks.quad(self.scene.list(), entity, cell, 0)).collect();
        cx.textures.paint(painter, cx.art, &quads, view.transform);
    }

    /// Takes the rest of `ui`, and draws a level with nothing lit.
    pub(crate) fn backdrop(&mut self, ui: &mut Ui, cx: &mut Cx, id: &Id, level: &Level) -> (egui::Response, View) {
        if std::mem::replace(&mut self.level, id.clone()) != *id {
            self.camera.fit();
        }
        let whole = Some(to_rect(level.grid.bounds(level.terrain.rect()))).filter(Rect::is_positive);
        let whole = whole.unwrap_or_else(|| to_rect(self.scene.list().frame()));
        let (response, view) = self.camera.show(ui, &format!("Map of {id}"), whole, 4.0);
        self.paint(&ui.painter_at(view.rect), cx, level, &view);
        (response, view)
    }

    /// Takes the rest of `ui`. Returns the thing of one of the `kinds` that was clicked. With one kind,
    /// all of it are outlined.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Cx,
        id: &Id,
        lit: &[(Name, Color32)],
        kinds: &[Names],
    ) -> Option<Name> {
        let level = cx.played_level(id)?;
        let (response, view) = self.backdrop(ui, cx, id, &level);
        let painter = ui.painter_at(view.rect);
        // A door on a small map is hard to hit.
        let on_screen = |name: &Name| -> Vec<Rect> {
            let grown = |rect: Rect| Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(9.0)));
            covered(&level, name).into_iter().map(|rect| grown(view.transform * rect)).collect()
        };
        let seen = things(id, &level, kinds).map(|name| (on_screen(&name), name));
        let seen: Vec<_> =
            seen.filter(|(rects, _)| rects.iter().any(|rect| view.rect.intersects(*rect))).take(MOST_THINGS).collect();
        for (rects, name) in seen.iter().filter(|_| kinds.len() == 1) {
            light(&painter, rects, OVER_ART.text.gamma_multiply(0.8), None);
            ui.interact(rects[0], response.id.with(name), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("{} on the map", name.id)));
        }
        for (name, color) in lit.iter().filter(|(name, _)| name.level.as_ref() == Some(id)) {
            let rects = on_screen(name);
            light(&painter, &rects, *color, Some(&name.id));
            for rect in rects.iter().take(1) {
                ui.interact(*rect, response.id.with((name, color)), Sense::hover())
                    .widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("{} is lit", name.id)));
            }
        }
        let pointer: Pos2 = response.hover_pos()?;
        let under = seen.iter().filter_map(|thing| Some((thing.0.iter().find(|rect| rect.contains(pointer))?, thing)));
        let rank = |rect: &Rect| rect.area() + rect.center().distance(pointer);
        let (_, (rects, name)) = under.min_by(|a, b| rank(a.0).total_cmp(&rank(b.0)))?;
        light(&painter, rects, OVER_ART.accent, Some(&name.id));
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        response.clicked().then(|| name.clone())
    }
}
