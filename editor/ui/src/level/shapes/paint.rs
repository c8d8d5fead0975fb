//! What the draw list lacks of shapes: their words, their names, and the marks of the selected ones.

use barrow_tiles::{DrawLayer, Figure, LayerKind, ShapeLayer};
use egui::epaint::TextShape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Stroke};

use super::frame::Frame;
use super::hold::{Handle, handles};
use super::selected;
use crate::Cx;
use crate::level::overlay::{self, Tags};
use crate::level::stage::{Lattice, Stage};
use crate::theme::{OVER_ART, color32};

/// The most texts, and the most boxes of selected shapes, that are drawn at once.
const MOST: usize = 400;

fn shapes(drawn: &DrawLayer) -> Option<&ShapeLayer> {
    if let LayerKind::Shapes(layer) = &drawn.layer.kind { Some(layer).filter(|_| !drawn.hidden) } else { None }
}

/// Paints the words of text shapes, and the names of the active layer's shapes.
pub(in crate::level) fn words(painter: &Painter, stage: &Stage, tags: &mut Tags) {
    let (view, mut room) = (&stage.view, 0..MOST);
    for (drawn, layer) in stage.list.layers().iter().filter_map(|drawn| Some((drawn, shapes(drawn)?))) {
        let has_names = drawn.layer.id == stage.layer;
        for shape in layer.shapes.iter().filter(|shape| !shape.hidden) {
            let is_named = has_names && !shape.name.is_empty();
            if !is_named && !matches!(shape.figure, Figure::Text { .. }) {
                continue;
            }
            let frame = Frame::of(stage.list.art(), Lattice::of(&stage.list, Some(drawn)), layer, shape);
            let bounds = view.transform * frame.bounds();
            if !bounds.intersects(view.rect) {
                continue;
            } else if is_named {
                tags.add(
                    painter,
                    bounds.center_bottom() + egui::vec2(0.0, 6.0),
                    Align2::CENTER_TOP,
                    &shape.name,
                    OVER_ART.text,
                );
            }
            let Figure::Text { text, style } = &shape.figure else { continue };
            let size = style.size.unwrap_or(16) as f32 * view.zoom();
            if (5.0..200.0).contains(&size) && room.next().is_some() {
                let color = style.color.map_or(Color32::BLACK, color32);
                let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(size.round()), color);
                let at = view.transform * frame.on_level(Pos2::ZERO);
                painter.add(TextShape::new(at, galley, color).with_angle(shape.rotation.to_radians()));
            }
        }
    }
}

/// Marks the selected shapes as they are shown, and if there is only one, its handles.
pub(in crate::level) fn selection(painter: &Painter, cx: &Cx, stage: &Stage, has_handles: bool) {
    let Some(layer) = stage.list.layer(&stage.layer).and_then(shapes) else { return };
    let (places, stroke) = (selected(cx, stage), Stroke::new(1.5, OVER_ART.accent));
    for shape in places.iter().filter_map(|place| layer.shapes.get(*place)).take(MOST) {
        let frame = Frame::of(cx.art, stage.lattice(), layer, shape);
        let mut outline = Vec::from_iter(shape.outline(&stage.level.grid).into_iter().map(Pos2::from));
        outline.iter_mut().for_each(|point| *point += stage.lattice().offset);
        if outline.is_empty() {
            outline.extend([0, 1, 2, 3, 0].map(|corner| frame.on_level(frame.corners()[corner])));
        }
        painter.line(outline.into_iter().map(|point| stage.view.transform * point).collect(), stroke);
        if !has_handles || places.len() > 1 || stage.check_open().is_err() {
            continue;
        }
        for (at, handle) in handles(stage, &frame, shape) {
            match handle {
                Handle::Corner(_) | Handle::Point(_) => overlay::handle(painter, at),
                Handle::Side(_) => _ = painter.circle(at, 3.0, OVER_ART.base, stroke),
                Handle::Turn => _ = painter.circle(at, 4.5, OVER_ART.accent, Stroke::new(1.0, OVER_ART.base)),
            }
        }
    }
}
