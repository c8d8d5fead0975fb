//! The box round several selected shapes, whose corners scale them as one.

use barrow_tiles::{Shape, ShapeLayer};
use egui::{Pos2, Rect, Vec2};

use super::frame::{Frame, OUTWARDS, corners};
use super::{Places, active, changing};
use crate::level::deed::Deed;
use crate::level::press::REACH;
use crate::level::stage::Stage;

/// Among the level's pixels.
#[derive(Clone, Copy)]
pub(in crate::level) struct Around(Rect);

impl Around {
    /// There is none round a single shape, which has handles of its own.
    pub(super) fn of(stage: &Stage, layer: &ShapeLayer, places: &Places) -> Option<Self> {
        let shapes = places.iter().filter_map(|place| layer.shapes.get(*place));
        let bounds = shapes.map(|shape| Frame::of(stage.list.art(), stage.lattice(), layer, shape).bounds());
        bounds.reduce(Rect::union).filter(|_| places.len() > 1).map(Self)
    }

    /// Its handles on screen, a little outside its corners.
    pub(super) fn handles(self, stage: &Stage) -> [Pos2; 4] {
        let corners = corners(stage.view.transform * self.0);
        std::array::from_fn(|corner| corners[corner] + OUTWARDS[corner].normalized() * 2.5 * REACH)
    }

    pub(super) fn corner(self, corner: usize) -> Pos2 {
        corners(self.0)[corner % 4]
    }

    /// Takes a corner to a pixel, if that is on its side of the far corner.
    pub(super) fn scaling(self, stage: &Stage, places: &Places, corner: usize, to: Pos2) -> Option<Deed> {
        let (before, fixed) = (active(stage)?, self.corner(corner + 2));
        let factor = Some(factor(self.corner(corner) - fixed, to - fixed)).filter(|it| it.min_elem() > 0.0)?;
        let frame = |shape: &Shape| Frame::of(stage.list.art(), stage.lattice(), before, shape);
        changing(stage, "Scale", |layer| {
            for (_, shape) in layer.shapes.iter_mut().enumerate().filter(|(place, _)| places.contains(place)) {
                frame(shape).stretch(shape, fixed, factor);
            }
            None
        })
    }
}

/// What turns one diagonal of a box into another. A level or an upright line has nothing to scale on one axis.
pub(super) fn factor(old: Vec2, new: Vec2) -> Vec2 {
    [0, 1].map(|axis| if old[axis] == 0.0 { 1.0 } else { new[axis] / old[axis] }).into()
}
