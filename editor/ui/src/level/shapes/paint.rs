//! What the draw list lacks of shapes: their words, their names, and the marks of the selected ones.

use barrow_tiles::{DrawLayer, Figure, Shape, ShapeLayer};
use egui::epaint::TextShape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::frame::Frame;
use super::hold::{Handle, handles};
use super::selected;
use super::several::Around;
use crate::Cx;
use crate::level::overlay::{self, Tags};
use crate::level::stage::{Lattice, Stage};
use crate::theme::{OVER_ART, color32};

/// The most texts, and the most boxes of selected shapes, that are drawn at once.
const MOST: usize = 400;
const MARK: Stroke = Stroke { width: 1.5, color: OVER_ART.accent };

fn shapes(drawn: &DrawLayer) -> Option<&ShapeLayer> {
    super::shapes_of(&drawn.layer).filter(|_| !drawn.hidden)
}

/// The line round a shape, on screen.
fn outline(stage: &Stage, frame: &Frame, shape: &Shape) -> Vec<Pos2> {
    let own = shape.outline(&stage.level.grid).into_iter().map(|point| Pos2::from(point) + stage.lattice().offset);
    let mut outline = Vec::from_iter(own);
    if outline.is_empty() {
        outline.extend([0, 1, 2, 3, 0].map(|corner| frame.on_level(frame.corners()[corner])));
    }
    outline.into_iter().map(|point| stage.view.transform * point).collect()
}

/// Where a shape's name stands: in the middle of a line, within a large figure, and else under it.
fn name_place(stage: &Stage, frame: &Frame, shape: &Shape) -> Pos2 {
    let bounds = stage.view.transform * frame.bounds();
    match &shape.figure {
        Figure::Line(points) if !points.is_empty() => {
            stage.view.transform * frame.on_level(points[points.len() / 2].into())
        }
        Figure::Rectangle | Figure::Ellipse | Figure::Capsule | Figure::Polygon(_) if bounds.height() > 60.0 => {
            bounds.center()
        }
        _ => bounds.center_bottom(),
    }
}

/// Paints the words of text shapes, and of the active layer the names and a trace of what is hidden.
pub(in crate::level) fn words(painter: &Painter, stage: &Stage, tags: &mut Tags) {
    let (view, mut room) = (&stage.view, 0..MOST);
    for (drawn, layer) in stage.list.layers().iter().filter_map(|drawn| Some((drawn, shapes(drawn)?))) {
        let is_active = drawn.layer.id == stage.layer;
        let is_text = |shape: &Shape| matches!(shape.figure, Figure::Text { .. }) && !shape.hidden;
        for shape in layer.shapes.iter().filter(|it| is_text(it) || (is_active && (it.hidden || !it.name.is_empty()))) {
            let frame = Frame::of(stage.list.art(), Lattice::of(&stage.list, Some(drawn)), layer, shape);
            if !(view.transform * frame.bounds()).intersects(view.rect) {
                continue;
            } else if is_active && !shape.name.is_empty() {
                let at = name_place(stage, &frame, shape) + vec2(0.0, 6.0);
                tags.add(painter, at, Align2::CENTER_TOP, &shape.name, OVER_ART.text);
            }
            match &shape.figure {
                _ if shape.hidden && room.next().is_some() => {
                    painter.line(outline(stage, &frame, shape), Stroke::new(1.0, OVER_ART.text.gamma_multiply(0.25)));
                }
                Figure::Text { text, style } if !shape.hidden => {
                    let size = style.size.unwrap_or(16) as f32 * view.zoom();
                    if (5.0..200.0).contains(&size) && room.next().is_some() {
                        let color = style.color.map_or(Color32::BLACK, color32);
                        let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(size.round()), color);
                        let at = view.transform * frame.on_level(Pos2::ZERO);
                        painter.add(TextShape::new(at, galley, color).with_angle(shape.rotation.to_radians()));
                    }
                }
                _ => {}
            }
        }
    }
}

/// The box whose corners are dragged to scale.
fn scale_box(painter: &Painter, corners: Vec<Pos2>) {
    painter.add(egui::Shape::closed_line(corners.clone(), Stroke::new(1.0, OVER_ART.text.gamma_multiply(0.5))));
    for at in corners {
        painter.rect(Rect::from_center_size(at, vec2(6.0, 6.0)), 0.0, OVER_ART.base, MARK, StrokeKind::Middle);
    }
}

/// Marks the selected shapes as they are shown, with the handles of the only one, or of them all.
pub(in crate::level) fn selection(painter: &Painter, cx: &Cx, stage: &Stage, has_handles: bool) {
    let Some(layer) = stage.list.layer(&stage.layer).and_then(shapes) else { return };
    let (places, has_handles) = (selected(cx, stage), has_handles && stage.check_open().is_ok());
    for shape in places.iter().filter_map(|place| layer.shapes.get(*place)).take(MOST) {
        let frame = Frame::of(cx.art, stage.lattice(), layer, shape);
        painter.line(outline(stage, &frame, shape), MARK);
        if !has_handles || places.len() > 1 {
            continue;
        }
        let mut around = Vec::new();
        for (at, handle) in handles(stage, &frame, shape) {
            match handle {
                Handle::Corner(_) | Handle::Point(_) => overlay::handle(painter, at),
                Handle::Scale(_) => around.push(at),
                Handle::Side(_) => _ = painter.circle(at, 3.0, OVER_ART.base, MARK),
                Handle::Turn => _ = painter.circle(at, 4.5, OVER_ART.accent, Stroke::new(1.0, OVER_ART.base)),
            }
        }
        scale_box(painter, around);
    }
    if let Some(around) = Around::of(stage, layer, &places).filter(|_| has_handles) {
        scale_box(painter, around.handles(stage).into());
    }
}
