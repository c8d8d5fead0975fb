//! What the canvas draws over the level: the grid, the selection and what the tool is about to do.

use std::sync::Arc;

use barrow_engine::grid::{Cell, Rect as Cells};
use barrow_project::editing::{End, Region, Things};
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::deed::Deed;
use super::drag::{Drag, Grip};
use super::index::Index;
use super::silhouette::{Silhouette, corners, is_straight, lines};
use super::stage::{Lattice, Stage};
use super::{Tools, arrows, press, selection, things};
use crate::Cx;
use crate::theme::OVER_ART;

/// Words on a dark ground, which can be read over any art. Each gives way to those before it.
#[derive(Default)]
pub(super) struct Tags(Vec<(Rect, Arc<Galley>, Color32)>);

impl Tags {
    const MOST: usize = 120;
    const PADDING: Vec2 = vec2(4.0, 1.0);

    pub fn add(&mut self, painter: &Painter, at: Pos2, anchor: Align2, text: &str, color: Color32) {
        self.add_where(painter, &[(at, anchor)], |_| true, text, color);
    }

    /// Adds one at the first of some places that `is_free`, or else at the first.
    pub fn add_where(
        &mut self,
        painter: &Painter,
        places: &[(Pos2, Align2)],
        is_free: impl Fn(Rect) -> bool,
        text: &str,
        color: Color32,
    ) {
        if self.0.len() >= Self::MOST {
            return;
        }
        let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(11.5), color);
        let size = galley.size() + 2.0 * Self::PADDING;
        let places = places.iter().map(|(at, anchor)| anchor.anchor_size(*at, size));
        let Some(first) = places.clone().next() else { return };
        let lower = (0..3u8).map(|line| first.translate(vec2(0.0, f32::from(line) * (size.y + 1.0))));
        let mut places = places.filter(|rect| is_free(*rect)).chain(lower);
        let place = places.find(|rect| !self.0.iter().any(|(other, ..)| other.intersects(*rect)));
        self.0.extend(place.map(|rect| (rect, galley, color)));
    }

    /// Paints them, after all that could cross them.
    pub fn paint(self, painter: &Painter) {
        for (rect, galley, color) in self.0 {
            painter.rect_filled(rect, 3.0, OVER_ART.base.gamma_multiply(0.85 * f32::from(color.a()) / 255.0));
            painter.galley(rect.min + Self::PADDING, galley, color);
        }
    }
}

/// The active layer's grid, once its cells are large enough to tell apart.
pub(super) fn grid(painter: &Painter, stage: &Stage) {
    let (lattice, view) = (stage.lattice(), &stage.view);
    let (size, least) = (lattice.points(view), if is_straight(&lattice) { 8.0 } else { 16.0 });
    let room = stage.target().map_or(stage.level.terrain.rect(), |target| target.room(&stage.level));
    let cells = lattice.cells_over(view.visible()).intersection(room);
    if size < least || cells.is_empty() {
        return;
    }
    let color = Color32::from_gray(128).gamma_multiply(((size - least) / 60.0 + 0.08).min(0.26));
    let stroke = Stroke::new(1.0 / painter.pixels_per_point(), color);
    if is_straight(&lattice) {
        let columns = (cells.x..=cells.right()).map(|x| Cells { x, w: 0, ..cells });
        let rows = (cells.y..=cells.bottom()).map(|y| Cells { y, h: 0, ..cells });
        let ends = columns.chain(rows).map(|line| corners(&lattice, line)).map(|[from, _, to, _]| [from, to]);
        lines(painter, view, ends, stroke);
    } else {
        // Each cell draws half of its sides, and its neighbours the others.
        let half = |corners: Vec<Pos2>| (0..corners.len() / 2).map(move |side| [corners[side], corners[side + 1]]);
        lines(painter, view, cells.cells().map(|cell| lattice.outline(cell)).flat_map(half), stroke);
    }
}

/// Outlines one cell.
pub(super) fn cell(painter: &Painter, stage: &Stage, lattice: &Lattice, cell: Cell, color: Color32) {
    Silhouette::of(&Cells::spanning(cell, cell).into(), lattice).paint(painter, &stage.view, color, 0.0, 1.5);
}

/// Outlines things. `level` is the level as it is shown.
pub(super) fn outline(painter: &Painter, stage: &Stage, index: &Index, things: &Things, color: Color32) {
    for shelf in index.shelves.iter().take_while(|_| !things.entities.is_empty()) {
        let in_view = shelf.within(shelf.lattice.cells_over(stage.view.visible()));
        let cells = in_view.filter(|item| things.entities.contains(&item.id)).map(|item| item.entity.at);
        // From afar four sides would be one dot, and there may be thousands.
        if shelf.lattice.points(&stage.view) < 4.0 {
            let dots = cells.map(|cell| shelf.lattice.rect(cell)).map(|rect| [rect.left_center(), rect.right_center()]);
            lines(painter, &stage.view, dots, Stroke::new(4.0, color));
            continue;
        }
        let outlines = cells.map(|cell| shelf.lattice.outline(cell));
        let sides = |corners: Vec<Pos2>| {
            (0..corners.len()).map(move |side| [corners[side], corners[(side + 1) % corners.len()]])
        };
        lines(painter, &stage.view, outlines.flat_map(sides), Stroke::new(2.0, color));
    }
    for (_, shape) in index.areas.iter().filter(|(id, _)| things.areas.contains(id)) {
        shape.paint(painter, &stage.view, color, 0.08, 2.0);
    }
}

/// The corners by which the selected area is resized.
pub(super) fn handles(painter: &Painter, stage: &Stage, index: &Index, selected: &Things) {
    press::handles(stage, index, selected).into_iter().for_each(|(at, _)| handle(painter, at));
}

/// A small square to drag, at a point on screen.
pub(super) fn handle(painter: &Painter, at: Pos2) {
    let rect = Rect::from_center_size(at, Vec2::splat(8.0));
    painter.rect(rect, 1.0, OVER_ART.accent, Stroke::new(1.0, OVER_ART.base), StrokeKind::Outside);
}

/// What marks a deed besides its preview. A refused one is red.
pub(super) fn deed(painter: &Painter, cx: &Cx, stage: &Stage, index: &Index, deed: &Deed, is_refused: bool) {
    let (color, lattice) = (if is_refused { OVER_ART.error } else { OVER_ART.text }, stage.lattice());
    match deed {
        Deed::Paint(_, _, region, _) => {
            let shown = region.clone().within(lattice.cells_over(stage.view.visible()).grown(2));
            Silhouette::of(&shown, &lattice).paint(painter, &stage.view, color, 0.0, 1.0);
        }
        Deed::Put(_, placing) => {
            let (size, region) = (placing.clip.size(), placing.clip.region());
            let region = if region.is_empty() || deed.is_heavy() {
                Cells::new(0, 0, size.x, size.y).into()
            } else {
                region.clone()
            };
            let (color, wash) = if is_refused { (color, 0.3) } else { (OVER_ART.accent, 0.0) };
            Silhouette::of(&region.moved(placing.at), &placing.lattice).paint(painter, &stage.view, color, wash, 1.5);
        }
        Deed::Place(entity) => {
            things::ghost(painter, cx, stage, entity);
            cell(painter, stage, &lattice, entity.at, color);
        }
        Deed::Link(from, to) | Deed::Lead(from, to) => {
            let color = if is_refused { color } else { OVER_ART.event };
            let place = |id| index.place_of(&stage.level, &stage.list, &End::Entity(Clone::clone(id)));
            outline(painter, stage, index, &Things::entity(to), color);
            if let (Some(from), Some(to)) = (place(from), place(to)) {
                arrows::arrow(painter, stage, [from, to], color, 3.0);
            }
        }
        Deed::Shift(things, by) if is_refused => {
            let cells = things.entities.iter().filter_map(|id| stage.level.entities.get(id)).map(|it| it.at + *by);
            let region = Region::from_iter(cells.map(|cell| Cells::spanning(cell, cell)));
            Silhouette::of(&region, &stage.ground()).paint(painter, &stage.view, color, 0.3, 1.5);
        }
        _ => {}
    }
}

/// What marks a drag that changes nothing until it ends.
pub(super) fn drag(painter: &Painter, stage: &Stage, index: &Index, tools: &Tools, drag: &Drag) {
    match &drag.grip {
        Grip::Cells { is_wand, kept, .. } => {
            let region = if *is_wand {
                kept.clone()
            } else {
                drag.selected(stage, selection::scope(stage, tools)).unwrap_or_default()
            };
            Silhouette::of(&region, &selection::scope(stage, tools).0).paint(
                painter,
                &stage.view,
                OVER_ART.accent,
                0.12,
                1.5,
            );
        }
        Grip::Lasso { .. } => {
            let (rect, color) = (stage.view.transform * Rect::from_two_pos(drag.from, drag.to), OVER_ART.accent);
            painter.rect(rect, 0.0, color.gamma_multiply(0.12), Stroke::new(1.0, color), StrokeKind::Inside);
        }
        Grip::Wipe(things) => outline(painter, stage, index, things, OVER_ART.error),
        Grip::Pick => {
            let ([from, to], lattice) = (drag.cells(stage), stage.lattice());
            let cells = Cells::spanning(from, to).intersection(lattice.cells_over(stage.view.visible()).grown(2));
            let cells = cells.intersection(Cells::spanning(from, from).grown(barrow_engine::limits::SIDE));
            Silhouette::of(&cells.into(), &lattice).paint(painter, &stage.view, OVER_ART.accent, 0.12, 1.5);
        }
        _ => {}
    }
}
