//! What a drag does on a layer of shapes.

use barrow_project::editing::Mark;
use barrow_tiles::{Figure, Shape, ShapeLayer};
use egui::{Pos2, Rect, Vec2};

use super::frame::{Frame, OUTWARDS};
use super::several::{Around, factor};
use super::{Pen, Places, active, changing, deleting, moving, select, selected, shape_at};
use crate::Cx;
use crate::level::brush::Brush;
use crate::level::deed::Deed;
use crate::level::press::REACH;
use crate::level::stage::Stage;
use crate::level::{Editor, Tool, Tools};

/// With more points than this, a shape has no handles for them.
const MOST_POINTS: usize = 500;

/// A part of the selected shape that can be dragged.
#[derive(Clone, Copy)]
pub(in crate::level) enum Handle {
    Corner(usize),
    /// A little outside a corner of the box round a polygon or a line. Dragging it scales all the points.
    Scale(usize),
    Point(usize),
    /// The middle of the side after a point. Dragging it makes a new one.
    Side(usize),
    Turn,
}

/// The handles of a shape, each with its place on screen.
pub(super) fn handles(stage: &Stage, frame: &Frame, shape: &Shape) -> Vec<(Pos2, Handle)> {
    let on_screen = |own: Pos2| stage.view.transform * frame.on_level(own);
    let mut handles: Vec<_> = match shape.figure.points() {
        _ if shape.figure == Figure::Point => return Vec::new(),
        Some(points) if points.len() > MOST_POINTS => Vec::new(),
        Some(points) => {
            let at = Vec::from_iter(points.iter().map(|point| on_screen(point.into())));
            let closing = at.first().filter(|_| matches!(shape.figure, Figure::Polygon(_)));
            let sides = at.iter().zip(at.iter().skip(1).chain(closing)).zip(0..);
            let sides = sides.filter(|((from, to), _)| from.distance(**to) > 4.0 * REACH);
            let sides = sides.map(|((from, to), side)| (from.lerp(*to, 0.5), Handle::Side(side)));
            at.iter().zip(0..).map(|(at, point)| (*at, Handle::Point(point))).chain(sides).collect()
        }
        None => {
            frame.corners().into_iter().zip(0..).map(|(at, corner)| (on_screen(at), Handle::Corner(corner))).collect()
        }
    };
    for (corner, at) in frame.corners().into_iter().enumerate().filter(|_| shape.figure.points().is_some()) {
        let away = (on_screen(at + OUTWARDS[corner]) - on_screen(at)).normalized();
        handles.push((on_screen(at) + away * 2.5 * REACH, Handle::Scale(corner)));
    }
    let top = on_screen(frame.rect.center_top());
    let up = (on_screen(frame.rect.center_top() - Vec2::Y) - top).normalized();
    handles.push((top + up * 3.0 * REACH, Handle::Turn));
    handles
}

/// What a drag has hold of.
pub(in crate::level) enum Hold {
    /// The shapes, and the one of them under the pointer.
    Shapes(Places, usize),
    Handle(usize, Handle),
    /// A corner of the box round several.
    Corner(Places, Around, usize),
    New(Figure),
    /// The next point of the shape that is being drawn.
    NextPoint,
    Erased(usize),
    /// A click has changed the selection, and that is all.
    Nothing,
}

/// The corner of a cell that is nearest to a pixel.
pub(super) fn snapped(stage: &Stage, pixel: Pos2) -> Pos2 {
    let corners = stage.lattice().outline(stage.lattice().cell_at(pixel));
    corners.into_iter().min_by(|a, b| a.distance_sq(pixel).total_cmp(&b.distance_sq(pixel))).unwrap_or(pixel)
}

impl Hold {
    /// What the select tool takes hold of at a point, which it selects.
    pub fn at(cx: &mut Cx, stage: &Stage, point: Pos2, adds: bool) -> Option<Self> {
        let (layer, mut places) = (active(stage).filter(|_| stage.check_open().is_ok())?, selected(cx, stage));
        let only =
            places.first().filter(|_| places.len() == 1).and_then(|place| Some((*place, layer.shapes.get(*place)?)));
        if let Some((place, shape)) = only {
            let frame = Frame::of(cx.art, stage.lattice(), layer, shape);
            let reach = |(at, _): &(Pos2, Handle)| at.distance(stage.view.transform * point);
            let nearest = handles(stage, &frame, shape).into_iter().min_by(|a, b| reach(a).total_cmp(&reach(b)));
            // Every point of a small shape is near a handle.
            let is_body = (frame.rect.size() * stage.view.zoom()).max_elem() < 3.0 * REACH
                && frame.rect.contains(frame.own(point));
            if let Some((_, handle)) = nearest.filter(|nearest| reach(nearest) < REACH && !is_body) {
                return Some(Self::Handle(place, handle));
            }
        }
        if let Some(around) = Around::of(stage, layer, &places)
            && let Some(corner) =
                around.handles(stage).iter().position(|at| at.distance(stage.view.transform * point) < REACH)
        {
            return Some(Self::Corner(places, around, corner));
        }
        let place = shape_at(stage, &stage.layer, point)?;
        if adds {
            let _changed = places.remove(&place) || places.insert(place);
        } else if !places.contains(&place) {
            places = [place].into();
        }
        select(cx, stage, places.clone());
        Some(if adds { Self::Nothing } else { Self::Shapes(places, place) })
    }

    /// What another tool begins at a point.
    pub fn with_tool(stage: &Stage, tool: Tool, brush: &Brush, point: Pos2) -> Result<Option<Self>, String> {
        Ok(Some(Self::New(match tool {
            Tool::Eraser => return Ok(shape_at(stage, &stage.layer, point).map(Self::Erased)),
            Tool::Line => Figure::Line(Vec::new()),
            Tool::Rectangle => Figure::Rectangle,
            Tool::Ellipse => Figure::Ellipse,
            _ if matches!(brush.figure, Figure::Tile { .. }) && brush.tiles.is_none() => {
                return Err("choose a tile in the palette first".into());
            }
            _ => brush.figure.clone(),
        })))
    }

    /// Ends a drag that has no deed, at a pixel.
    pub fn release(
        &self,
        (cx, stage, editor, tools): (&mut Cx, &Stage, &mut Editor, &Tools),
        pixel: Pos2,
        is_click: bool,
        snaps: bool,
    ) {
        let pen = match self {
            Self::Shapes(_, place) if is_click => return select(cx, stage, [*place]),
            Self::New(figure) if figure.points().is_some() => {
                select(cx, stage, []);
                Some(Pen::new(stage, tools, figure))
            }
            Self::NextPoint => editor.pen.take(),
            _ => None,
        };
        pen.into_iter().for_each(|pen| pen.click(cx, stage, editor, pixel, snaps));
    }

    /// What the drag would do if it ended now. With `snaps`, it keeps to the corners of cells.
    pub fn deed(&self, stage: &Stage, brush: &Brush, ends: [Pos2; 2], is_click: bool, snaps: bool) -> Option<Deed> {
        let (layer, [from, to]) = (active(stage)?, ends);
        let settled = |pixel: Pos2| if snaps { snapped(stage, pixel) } else { pixel };
        let frame = |shape: &Shape| Frame::of(stage.list.art(), stage.lattice(), layer, shape);
        match self {
            Self::Erased(place) => deleting(stage, "Erase", &[*place].into()),
            Self::New(figure) if is_click && figure.points().is_some() => None,
            Self::New(figure) => changing(stage, "Draw a shape", |layer| {
                let shape = drawn(stage, brush, layer, figure.clone(), ends.map(settled), is_click)?;
                layer.shapes.push(shape);
                Some(layer.shapes.len() - 1..layer.shapes.len())
            }),
            _ if is_click => None,
            Self::Shapes(places, held) => {
                let origin = frame(layer.shapes.get(*held)?).on_level(Pos2::ZERO);
                moving(stage, places, settled(origin + (to - from).round()) - origin)
            }
            Self::Corner(places, around, corner) => {
                around.scaling(stage, places, *corner, settled(around.corner(*corner) + (to - from).round()))
            }
            Self::Handle(place, handle) => {
                let mut shape = layer.shapes.get(*place)?.clone();
                let frame = frame(&shape);
                match *handle {
                    Handle::Turn => turn(&frame, &mut shape, ends, snaps),
                    Handle::Scale(corner) => {
                        let moved = frame.on_level(frame.corners()[corner]) + (to - from);
                        scale(&frame, &mut shape, corner, frame.own(settled(moved)).round())?;
                    }
                    handle => reshape(&frame, &mut shape, handle, frame.own(settled(to)).round(), stage.view.zoom())?,
                }
                changing(stage, "Reshape", |layer| {
                    layer.shapes.get_mut(*place).into_iter().for_each(|old| *old = shape.clone());
                    None
                })
            }
            Self::NextPoint | Self::Nothing => None,
        }
    }
}

fn turn(frame: &Frame, shape: &mut Shape, ends: [Pos2; 2], snaps: bool) {
    let [from, to] = ends.map(|end| (end - frame.on_level(frame.rect.center())).angle().to_degrees());
    let step = if snaps { 15.0 } else { 1.0 };
    frame.rotate(shape, ((shape.rotation + to - from) / step).round() * step);
}

/// Takes a corner of the box round a shape's points to a point of its own. Past the far corner, that mirrors them.
fn scale(frame: &Frame, shape: &mut Shape, corner: usize, to: Pos2) -> Option<()> {
    let (held, fixed) = (frame.corners()[corner], frame.corners()[(corner + 2) % 4]);
    let factor = factor(held - fixed, to - fixed);
    for point in shape.figure.points_mut().filter(|_| factor.x * factor.y != 0.0)? {
        *point = Shape::tidy(fixed + (Pos2::from(*point) - fixed) * factor);
    }
    Some(())
}

/// Takes a handle to a point of the shape's own. A point that is dropped on its neighbour goes.
fn reshape(frame: &Frame, shape: &mut Shape, handle: Handle, to: Pos2, zoom: f32) -> Option<()> {
    let is_closed = matches!(shape.figure, Figure::Polygon(_));
    match (handle, shape.figure.points_mut()) {
        (Handle::Corner(corner), _) => {
            let rect = Rect::from_two_pos(frame.corners()[(corner + 2) % 4], to);
            frame.resize(shape, Some(rect).filter(Rect::is_positive)?);
        }
        (Handle::Side(before), Some(points)) if before < points.len() => points.insert(before + 1, Shape::tidy(to)),
        (Handle::Point(point), Some(points)) if point < points.len() => {
            let count = points.len();
            let mut beside = [point + count - 1, point + 1].map(|other| other % count).into_iter();
            let is_dropped = beside.any(|other| {
                (is_closed || other.abs_diff(point) == 1) && Pos2::from(points[other]).distance(to) * zoom < REACH
            });
            if is_dropped && count > if is_closed { 3 } else { 2 } {
                points.remove(point);
            } else {
                points[point] = Shape::tidy(to);
            }
        }
        _ => return None,
    }
    Some(())
}

/// The shape that a drag between two pixels makes. A click makes one of a cell's size.
fn drawn(
    stage: &Stage,
    brush: &Brush,
    layer: &mut ShapeLayer,
    figure: Figure,
    ends: [Pos2; 2],
    is_click: bool,
) -> Option<Shape> {
    let lattice = stage.lattice();
    let [from, to] = ends.map(|end| Pos2::from(lattice.grid.unproject((end - lattice.offset).into())).round());
    let is_click = is_click || from == to;
    let span = if is_click { lattice.grid.cell_size().into() } else { to - from };
    let rect = Rect::from_two_pos(from, from + span);
    let size = rect.size().max(Vec2::splat(1.0));
    let (figure, at, size) = match figure {
        Figure::Point => (figure, to, Vec2::ZERO),
        Figure::Line(_) => (Figure::Line(vec![(0.0, 0.0), span.into()]), from, Vec2::ZERO),
        Figure::Polygon(_) => {
            let corners = vec![(0.0, 0.0), (size.x, 0.0), size.into(), (0.0, size.y)];
            (Figure::Polygon(corners), rect.min, Vec2::ZERO)
        }
        Figure::Tile { .. } => {
            let Mark::Tiles(tiles) = brush.tiles.as_ref()?.marks().first()? else { return None };
            let (tileset, placed) = tiles.last()?;
            let own = stage.list.art().still_tile(tileset, placed.tile).and_then(|paint| paint.size());
            let figure = layer.figure(tileset, placed.tile, placed.flip);
            let mut shape =
                Shape { figure, at: Shape::tidy(to), size: own.unwrap_or_default().into(), ..Shape::default() };
            if !is_click {
                let frame = Frame::of(stage.list.art(), lattice, layer, &shape);
                let [from, to] = ends.map(|end| frame.own(end).round());
                frame.resize(&mut shape, Some(Rect::from_two_pos(from, to)).filter(Rect::is_positive)?);
            }
            return Some(shape);
        }
        figure => (figure, rect.min, size),
    };
    Some(Shape { figure, at: Shape::tidy(at), size: size.into(), ..Shape::default() })
}
