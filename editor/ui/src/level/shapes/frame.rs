//! Where a shape lies on the level, and what it becomes when it is resized or turned.

use barrow_tiles::{Art, Figure, Shape, ShapeLayer};
use egui::emath::Rot2;
use egui::{Pos2, Rect, Vec2, vec2};

use crate::level::stage::Lattice;

/// The corners of a box, clockwise from the top left.
pub(super) fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

/// The way out of a box at each of those.
pub(super) const OUTWARDS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];

/// A shape's own coordinates, which count from its place and turn with it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    lattice: Lattice,
    /// Its place among the level's pixels.
    origin: Pos2,
    turn: Rot2,
    /// A tile stands upright on any grid, while other shapes lie along its axes.
    is_upright: bool,
    /// The point of its box that its place means, as parts of the sides.
    anchor: Vec2,
    /// Its box.
    pub rect: Rect,
}

impl Frame {
    pub fn of(art: &Art, lattice: Lattice, layer: &ShapeLayer, shape: &Shape) -> Self {
        let (grid, size) = (lattice.grid, Vec2::from(shape.size));
        let (anchor, rect) = match &shape.figure {
            Figure::Tile { set, tile, .. } => {
                let id = layer.tilesets.get(usize::from(*set));
                let own = || id.and_then(|id| art.still_tile(id, *tile)?.size()).unwrap_or(grid.cell_size());
                let size = if size.min_elem() > 0.0 { size } else { own().into() };
                let anchor = Vec2::from(grid.anchor_of(id.and_then(|id| art.tileset(id)).map(AsRef::as_ref)));
                (anchor, Rect::from_min_size(Pos2::ZERO - anchor * size, size))
            }
            Figure::Polygon(points) | Figure::Line(points) if !points.is_empty() => {
                (Vec2::ZERO, Rect::from_points(&Vec::from_iter(points.iter().map(Pos2::from))))
            }
            Figure::Point => (Vec2::ZERO, Rect::ZERO.expand(3.0)),
            _ => (Vec2::ZERO, Rect::from_two_pos(Pos2::ZERO, size.to_pos2())),
        };
        let origin = Pos2::from(grid.project(shape.at.into())) + lattice.offset;
        let is_upright = matches!(shape.figure, Figure::Tile { .. });
        Self { lattice, origin, turn: Rot2::from_angle(shape.rotation.to_radians()), is_upright, anchor, rect }
    }

    /// One of its own points among the level's pixels.
    pub fn on_level(&self, own: Pos2) -> Pos2 {
        let flat = if self.is_upright { own.into() } else { self.lattice.grid.project(own.into()) };
        self.origin + self.turn * Vec2::from(flat)
    }

    /// The inverse of that.
    pub fn own(&self, pixel: Pos2) -> Pos2 {
        let flat = self.turn.inverse() * (pixel - self.origin);
        if self.is_upright { flat.to_pos2() } else { self.lattice.grid.unproject(flat.into()).into() }
    }

    /// The corners of its box.
    pub fn corners(&self) -> [Pos2; 4] {
        corners(self.rect)
    }

    /// The upright box round it, among the level's pixels.
    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.corners().map(|corner| self.on_level(corner)))
    }

    /// The place of a shape that begins at a pixel of the level.
    fn place_at(&self, pixel: Pos2) -> (f32, f32) {
        Shape::tidy(self.lattice.grid.unproject((pixel - self.lattice.offset).into()))
    }

    /// Gives its shape another box, in these coordinates.
    pub fn resize(&self, shape: &mut Shape, rect: Rect) {
        shape.at = self.place_at(self.on_level(rect.min + self.anchor * rect.size()));
        shape.size = Shape::tidy(rect.size().to_pos2());
    }

    /// Scales its shape along the level's axes, about a pixel. A turned box cannot be sheared, so it keeps its angles.
    pub fn stretch(&self, shape: &mut Shape, fixed: Pos2, factor: Vec2) {
        let scaled = |pixel: Pos2| fixed + (pixel - fixed) * factor;
        let moved = Self { origin: scaled(self.origin), ..*self };
        let own = |point: Pos2| moved.own(scaled(self.on_level(point)));
        shape.at = self.place_at(moved.origin);
        if let Some(points) = shape.figure.points_mut() {
            points.iter_mut().for_each(|point| *point = Shape::tidy(own((*point).into())));
        } else if shape.figure != Figure::Point {
            let along = |axis: Vec2| Self { origin: Pos2::ZERO, ..*self }.on_level(axis.to_pos2()).to_vec2();
            let growth = Vec2::from([Vec2::X, Vec2::Y].map(|axis| (along(axis).normalized() * factor).length()));
            moved.resize(shape, Rect::from_center_size(own(self.rect.center()), self.rect.size() * growth));
        }
    }

    /// Gives its shape another rotation, about the middle of its box.
    pub fn rotate(&self, shape: &mut Shape, degrees: f32) {
        let middle = |frame: Self| frame.on_level(frame.rect.center());
        let turned = Self { turn: Rot2::from_angle(degrees.to_radians()), ..*self };
        shape.at = self.place_at(self.origin + (middle(*self) - middle(turned)));
        shape.rotation = degrees.rem_euclid(360.0);
    }
}
