//! Drawing a polygon or an open line with a click for each point.

use barrow_engine::Id;
use barrow_tiles::{Figure, Shape};
use egui::{Painter, Pos2, Stroke};

use super::changing;
use super::hold::snapped;
use crate::Cx;
use crate::level::deed::Deed;
use crate::level::press::REACH;
use crate::level::stage::Stage;
use crate::level::{Editor, Tool, Tools, overlay};
use crate::theme::OVER_ART;

/// A shape that is not finished, and so is not in the level yet.
pub(in crate::level) struct Pen {
    layer: Id,
    /// The tool and the palette's figure that it began with. Taking another finishes it.
    taken: (Tool, Figure),
    is_polygon: bool,
    /// In the level's pixels.
    points: Vec<Pos2>,
}

impl Pen {
    pub(super) fn new(stage: &Stage, tools: &Tools, figure: &Figure) -> Self {
        let (taken, is_polygon) = ((tools.tool, tools.brush.figure.clone()), matches!(figure, Figure::Polygon(_)));
        Self { layer: stage.layer.clone(), taken, is_polygon, points: Vec::new() }
    }

    fn is_enough(&self) -> bool {
        self.points.len() >= if self.is_polygon { 3 } else { 2 }
    }

    /// The point of its own that a pixel is on. A click there finishes it.
    fn end_at(&self, stage: &Stage, pixel: Pos2) -> Option<Pos2> {
        let ends = self.points.last().into_iter().chain(self.points.first().filter(|_| self.is_polygon));
        ends.copied().find(|end| end.distance(pixel) * stage.view.zoom() < REACH)
    }

    fn deed(&self, stage: &Stage) -> Option<Deed> {
        let lattice = stage.lattice();
        let own = |pixel: &Pos2| Pos2::from(lattice.grid.unproject((*pixel - lattice.offset).into())).round();
        let at = own(self.points.first().filter(|_| self.is_enough())?);
        let points = self.points.iter().map(|pixel| Shape::tidy((own(pixel) - at).to_pos2())).collect();
        let figure = if self.is_polygon { Figure::Polygon(points) } else { Figure::Line(points) };
        changing(stage, "Draw a shape", |layer| {
            layer.shapes.push(Shape { figure, at: Shape::tidy(at), ..Shape::default() });
            Some(layer.shapes.len() - 1..layer.shapes.len())
        })
    }

    /// Puts the shape on the layer that it began on, if it has points enough.
    pub fn finish(self, cx: &mut Cx, stage: &Stage, editor: &mut Editor) {
        let stage = &Stage { layer: self.layer.clone(), ..stage.clone() };
        if let Some(deed) = self.deed(stage) {
            Deed::commit_or_tell(stage.check_open().map(|()| deed), cx, stage, editor);
        }
    }

    /// Adds a point, or finishes on one of its ends.
    pub(super) fn click(mut self, cx: &mut Cx, stage: &Stage, editor: &mut Editor, pixel: Pos2, snaps: bool) {
        let point = if snaps { snapped(stage, pixel) } else { pixel };
        match self.end_at(stage, pixel).or(self.end_at(stage, point)) {
            Some(_) if self.is_enough() => return self.finish(cx, stage, editor),
            Some(_) => {}
            None => self.points.push(point),
        }
        editor.pen = Some(self);
    }

    /// It without its last point, unless that was its only one.
    pub(super) fn taken_back(mut self) -> Option<Self> {
        self.points.pop();
        Some(self).filter(|pen| !pen.points.is_empty())
    }

    /// Whether the designer has gone on to something else.
    pub(super) fn is_left(&self, stage: &Stage, tools: &Tools) -> bool {
        (&self.layer, self.taken.0, &self.taken.1) != (&stage.layer, tools.tool, &tools.brush.figure)
            || tools.pasting.is_some()
    }

    /// Paints the sides so far, and those that a click under the pointer would make.
    pub fn paint(&self, painter: &Painter, stage: &Stage, pointer: Option<Pos2>, snaps: bool) {
        let next = pointer.map(|at| self.end_at(stage, at).unwrap_or(if snaps { snapped(stage, at) } else { at }));
        let line = Vec::from_iter(self.points.iter().chain(&next).map(|point| stage.view.transform * *point));
        if let ([first, _, .., last], true) = (&line[..], self.is_polygon) {
            painter.line_segment([*last, *first], Stroke::new(1.0, OVER_ART.accent.gamma_multiply(0.4)));
        }
        painter.line(line.clone(), Stroke::new(1.5, OVER_ART.accent));
        line.into_iter().take(self.points.len()).for_each(|at| overlay::handle(painter, at));
    }
}
