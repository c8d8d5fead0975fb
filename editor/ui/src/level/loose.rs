//! What lies off the grid: drawing, selecting, moving and deleting shapes, and moving a picture.

use barrow_tiles::{Figure, Layer, LayerKind, Shape, tree};
use egui::{Align2, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::deed::Deed;
use super::stage::Stage;
use super::{Editor, Tool};
use crate::Cx;
use crate::theme::{OVER_ART, color32};

/// The most words of shapes that are drawn at once.
const MOST_TEXTS: usize = 200;

fn shapes(layer: &Layer) -> &[Shape] {
    if let LayerKind::Shapes(layer) = &layer.kind { &layer.shapes } else { &[] }
}

fn active<'a>(stage: &'a Stage) -> Option<&'a Layer> {
    tree::find(&stage.level.layers, &stage.layer)
}

/// A step in the level's pixels as a step in shapes' coordinates, to the whole pixel.
fn unprojected(stage: &Stage, step: Vec2) -> Vec2 {
    let [across, down] = [[1.0, 0.0], [0.0, 1.0]].map(|unit| Vec2::from(stage.level.grid.project(unit)));
    let cross = |a: Vec2, b: Vec2| a.x * b.y - a.y * b.x;
    (vec2(cross(step, down), cross(across, step)) / cross(across, down)).round()
}

/// The box round a shape of the active layer.
fn bounds(stage: &Stage, shape: &Shape) -> Rect {
    let grid = &stage.level.grid;
    let outline: Vec<Pos2> = shape.outline(grid).into_iter().map(Pos2::from).collect();
    let tile = || {
        let size = Some(Vec2::from(shape.size)).filter(|size| size.min_elem() > 0.0).unwrap_or(grid.cell_size().into());
        let anchor = if grid.projection == barrow_tiles::Projection::Isometric {
            Align2::CENTER_BOTTOM
        } else {
            Align2::LEFT_BOTTOM
        };
        anchor.anchor_size(grid.project(shape.at.into()).into(), size)
    };
    if outline.is_empty() { tile() } else { Rect::from_points(&outline) }.translate(stage.lattice().offset)
}

/// The smallest shape of the active layer under a point.
pub(super) fn shape_at(stage: &Stage, point: Pos2) -> Option<usize> {
    let boxes = shapes(active(stage)?).iter().enumerate().filter(|(_, shape)| !shape.hidden);
    let boxes = boxes.map(|(place, shape)| (place, bounds(stage, shape).expand(4.0 / stage.view.zoom())));
    boxes
        .filter(|(_, rect)| rect.contains(point))
        .min_by(|a, b| a.1.area().total_cmp(&b.1.area()))
        .map(|(place, _)| place)
}

/// Moves a shape of the active layer, or with none the layer itself.
pub(super) fn moving(stage: &Stage, shape: Option<usize>, by: Vec2) -> Option<Deed> {
    let mut layer = active(stage)?.clone();
    let (at, by) = match (&mut layer.kind, shape) {
        (LayerKind::Shapes(shapes), Some(place)) => (&mut shapes.shapes.get_mut(place)?.at, unprojected(stage, by)),
        _ => (&mut layer.offset, by.round()),
    };
    *at = (Vec2::from(*at) + by).into();
    Some(Deed::Layer("Move", Box::new(layer)))
}

/// Adds to the active layer the shape that a tool draws between two points.
pub(super) fn drawing(stage: &Stage, tool: Tool, ends: [Pos2; 2]) -> Option<Deed> {
    let mut layer = active(stage)?.clone();
    let LayerKind::Shapes(shapes) = &mut layer.kind else { return None };
    let [from, to] = ends.map(|end| unprojected(stage, end.to_vec2() - stage.lattice().offset).to_pos2());
    let rect = Rect::from_two_pos(from, to);
    let (figure, at, size) = match tool {
        Tool::Brush => (Figure::Point, to, Vec2::ZERO),
        Tool::Line if from != to => (Figure::Line(vec![(0.0, 0.0), (to - from).into()]), from, Vec2::ZERO),
        Tool::Rectangle if rect.is_positive() => (Figure::Rectangle, rect.min, rect.size()),
        Tool::Ellipse if rect.is_positive() => (Figure::Ellipse, rect.min, rect.size()),
        _ => return None,
    };
    shapes.shapes.push(Shape { figure, at: at.into(), size: size.into(), ..Shape::default() });
    Some(Deed::Layer("Draw a shape", Box::new(layer)))
}

/// Deletes the selected shape. Returns whether there was one.
pub(super) fn delete(cx: &mut Cx, stage: &Stage, editor: &mut Editor) -> bool {
    let Some((place, layer)) = selected(stage, editor).zip(active(stage)) else { return false };
    let mut layer = layer.clone();
    if let LayerKind::Shapes(shapes) = &mut layer.kind {
        shapes.shapes.remove(place);
    }
    editor.shape = None;
    Deed::commit_or_tell(
        stage.check_open().map(|()| Deed::Layer("Delete a shape", Box::new(layer))),
        cx,
        stage,
        editor,
    );
    true
}

/// Selects a shape of the active layer, or none.
pub(super) fn select(stage: &Stage, editor: &mut Editor, place: Option<usize>) {
    editor.shape = place.zip(active(stage)).map(|(place, layer)| (layer.id.clone(), place, shapes(layer).len()));
}

/// The selected shape. Shapes have no ids, so it is let go of when any comes or goes.
fn selected(stage: &Stage, editor: &Editor) -> Option<usize> {
    let (layer, place, count) = editor.shape.as_ref()?;
    (*layer == stage.layer && shapes(active(stage)?).len() == *count).then_some(*place)
}

/// Paints the words of text shapes, which the draw list lacks, and the box of the selected shape.
pub(super) fn paint(painter: &Painter, stage: &Stage, editor: &Editor) {
    let shown = stage.list.layers().iter().filter(|drawn| !drawn.hidden);
    let all = shown.flat_map(|drawn| shapes(&drawn.layer).iter().filter(|it| !it.hidden).map(move |it| (drawn, it)));
    let texts = all.filter_map(|(drawn, shape)| {
        let Figure::Text { text, style } = &shape.figure else { return None };
        let at = stage.view.transform * (Pos2::from(drawn.grid.project(shape.at.into())) + drawn.offset.into());
        let (size, rect) =
            (style.size.unwrap_or(16) as f32 * stage.view.zoom(), Vec2::from(shape.size) * stage.view.zoom());
        let is_seen = (5.0..200.0).contains(&size) && Rect::from_min_size(at, rect).intersects(stage.view.rect);
        is_seen.then(|| (at, text, size.round(), style.color.map_or(egui::Color32::BLACK, color32)))
    });
    for (at, text, size, color) in texts.take(MOST_TEXTS) {
        painter.text(at, Align2::LEFT_TOP, text, FontId::proportional(size), color);
    }
    let layer = stage.list.layer(&stage.layer).map(|drawn| shapes(&drawn.layer));
    if let Some(shape) = selected(stage, editor).and_then(|place| layer?.get(place)) {
        let rect = (stage.view.transform * bounds(stage, shape)).expand(2.0);
        painter.rect_stroke(rect, 0.0, Stroke::new(2.0, OVER_ART.accent), StrokeKind::Outside);
    }
}
