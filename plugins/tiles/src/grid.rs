//! Where a level's cells lie among its pixels. The layouts are Tiled's.

use barrow_engine::grid::{CHUNK, Cell, Rect};
use barrow_engine::limits;
use barrow_engine::meta::{Bounds, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::{PixelRect, Point};

/// The size and the layout of a level's cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default)]
pub struct Grid {
    /// The width and height of a cell, in pixels.
    #[reflect(@Bounds(1.0, 4096.0))]
    pub cell: (u32, u32),
    /// How the cells are laid out.
    #[serde(skip_serializing_if = "is_default")]
    pub projection: Projection,
    /// Which of two overlapping tiles of an orthogonal grid is drawn last.
    #[serde(skip_serializing_if = "is_default")]
    pub order: DrawOrder,
}

impl Default for Grid {
    fn default() -> Self {
        Self { cell: (16, 16), projection: Projection::Orthogonal, order: DrawOrder::RightDown }
    }
}

/// How cells are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
pub enum Projection {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds: x runs down to the right and y down to the left. The first cell's top is at pixel (0, 0).
    Isometric,
    /// Diamonds in zigzag lines.
    Staggered {
        /// Whether rows (Y) or columns (X) are shifted.
        #[serde(default)]
        axis: Axis,
        /// Whether the even lines are shifted, not the odd ones.
        #[serde(default, skip_serializing_if = "is_default")]
        even: bool,
    },
    /// Hexagons.
    Hexagonal {
        /// Whether rows (Y) or columns (X) are shifted.
        #[serde(default)]
        axis: Axis,
        /// Whether the even lines are shifted, not the odd ones.
        #[serde(default, skip_serializing_if = "is_default")]
        even: bool,
        /// The length of the two sides that run along the axis, in pixels.
        #[reflect(@Bounds(0.0, 4096.0))]
        side: u32,
    },
    /// Parallelograms.
    Oblique {
        /// How far each row moves right and each column moves down, in pixels.
        skew: (i32, i32),
    },
}

/// One of the two axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    #[default]
    Y,
}

/// The way along a row, and from row to row, in which tiles are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum DrawOrder {
    /// From the top left.
    #[default]
    RightDown,
    /// From the bottom left.
    RightUp,
    /// From the top right.
    LeftDown,
    /// From the bottom right.
    LeftUp,
}

/// A staggered or hexagonal layout, seen so that its rows are the shifted lines.
struct Zigzag {
    transposed: bool,
    even: bool,
    size: Point,
    /// The height of a cell's pointed end.
    tip: f32,
    /// From one row to the next.
    pitch: f32,
}

impl Zigzag {
    fn turn<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.transposed { [y, x] } else { [x, y] }
    }

    fn is_shifted(&self, row: i32) -> bool {
        (row & 1 == 1) != self.even
    }

    fn corner(&self, [x, y]: [i32; 2]) -> Point {
        [(x as f32 + if self.is_shifted(y) { 0.5 } else { 0.0 }) * self.size[0], y as f32 * self.pitch]
    }

    fn cell_at(&self, [x, y]: Point) -> [i32; 2] {
        let [half_w, half_h] = self.size.map(|side| side / 2.0);
        let lower = (y / self.pitch).floor() as i32;
        let [below, above] = [lower, lower.saturating_sub(1)].map(|row| {
            let cell = [((x - self.corner([0, row])[0]) / self.size[0]).floor() as i32, row];
            let [left, top] = self.corner(cell);
            (cell, (y - top - half_h).abs() + (x - left - half_w).abs() * self.tip / half_w)
        });
        if below.1 <= above.1 { below.0 } else { above.0 }
    }
}

impl Grid {
    /// The same layout with a layer's own cell size, if it has one.
    pub fn with_cell(self, cell: Option<(u32, u32)>) -> Self {
        Self { cell: cell.unwrap_or(self.cell), ..self }
    }

    /// The width and height of a cell, held to what can be drawn.
    pub fn cell_size(&self) -> Point {
        [self.cell.0, self.cell.1].map(|side| side.clamp(1, limits::IMAGE_SIDE * CHUNK as u32) as f32)
    }

    fn zigzag(&self) -> Option<Zigzag> {
        let (axis, even, side) = match self.projection {
            Projection::Staggered { axis, even } => (axis, even, 0),
            Projection::Hexagonal { axis, even, side } => (axis, even, side),
            _ => return None,
        };
        // Tiled rounds these sizes down to even numbers.
        let [w, h] = self.cell_size().map(|side| ((side / 2.0).floor() * 2.0).max(2.0));
        let size = if axis == Axis::X { [h, w] } else { [w, h] };
        let side = (side as f32).min(size[1]);
        let tip = ((size[1] - side) / 2.0).floor();
        Some(Zigzag { transposed: axis == Axis::X, even, size, tip, pitch: tip + side })
    }

    /// How far a step in x and a step in y go, in the layouts where all steps are alike.
    fn steps(&self) -> [Point; 2] {
        let [w, h] = self.cell_size();
        match self.projection {
            Projection::Isometric => [[w / 2.0, h / 2.0], [-w / 2.0, h / 2.0]],
            // A skew that folds the plane into a line would have no inverse.
            Projection::Oblique { skew: (x, y) } if x as f32 * y as f32 != w * h => [[w, y as f32], [x as f32, h]],
            _ => [[w, 0.0], [0.0, h]],
        }
    }

    fn lattice(&self, x: f32, y: f32) -> Point {
        let [across, down] = self.steps();
        [x * across[0] + y * down[0], x * across[1] + y * down[1]]
    }

    /// The box of a cell. A tile stands on its bottom left corner.
    pub fn cell_rect(&self, cell: Cell) -> PixelRect {
        if let Some(zigzag) = self.zigzag() {
            let ([x, y], [w, h]) =
                (zigzag.turn(zigzag.corner(zigzag.turn([cell.x, cell.y]))), zigzag.turn(zigzag.size));
            return PixelRect::new(x, y, w, h);
        }
        let ([w, h], [x, y]) = (self.cell_size(), self.lattice(cell.x as f32, cell.y as f32 + 1.0));
        PixelRect::new(x, y - if self.projection == Projection::Isometric { h / 2.0 } else { h }, w, h)
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: Point) -> Cell {
        if let Some(zigzag) = self.zigzag() {
            let [x, y] = zigzag.turn(zigzag.cell_at(zigzag.turn(point)));
            return Cell::new(x, y);
        }
        let ([[a, b], [c, d]], [x, y]) = (self.steps().map(|step| step.map(f64::from)), point.map(f64::from));
        let area = a * d - b * c;
        Cell::new(((x * d - y * c) / area).floor() as i32, ((y * a - x * b) / area).floor() as i32)
    }

    /// The corners of a cell, in order round it.
    pub fn outline(&self, cell: Cell) -> Vec<Point> {
        let Some(zigzag) = self.zigzag() else {
            let square = PixelRect::new(cell.x as f32, cell.y as f32, 1.0, 1.0);
            return square.corners().map(|[x, y]| self.lattice(x, y)).to_vec();
        };
        let ([left, top], [w, h], tip) = (zigzag.corner(zigzag.turn([cell.x, cell.y])), zigzag.size, zigzag.tip);
        let corners = [[w / 2.0, 0.0], [w, tip], [w, h - tip], [w / 2.0, h], [0.0, h - tip], [0.0, tip]];
        let mut corners = corners.map(|[x, y]| zigzag.turn([left + x, top + y])).to_vec();
        corners.dedup();
        corners
    }

    /// The pixels that a rectangle of cells covers.
    pub fn bounds(&self, cells: Rect) -> PixelRect {
        if cells.is_empty() {
            return PixelRect::default();
        }
        if self.zigzag().is_none() {
            let square = PixelRect::new(cells.x as f32, cells.y as f32, cells.w as f32, cells.h as f32);
            return PixelRect::around(square.corners().map(|[x, y]| self.lattice(x, y)));
        }
        // The shifted line may be the second from an edge.
        let last = Cell::new(cells.right() - 1, cells.bottom() - 1);
        let ends = [cells.min(), last].map(|end| Rect::spanning(end, end).grown(1).intersection(cells));
        PixelRect::around(ends.into_iter().flat_map(Rect::cells).flat_map(|cell| self.cell_rect(cell).corners()))
    }

    /// A rectangle with every cell whose box overlaps these pixels. On an orthogonal grid it has no others.
    pub fn cells_over(&self, pixels: PixelRect) -> Rect {
        let [w, h] = self.cell_size();
        if self.projection == Projection::Orthogonal {
            let last =
                Cell::new(((pixels.right() / w).ceil() - 1.0) as i32, ((pixels.bottom() / h).ceil() - 1.0) as i32);
            return Rect::spanning(self.cell_at([pixels.x, pixels.y]), last);
        }
        let corners = pixels.grown(w.max(h)).corners().map(|corner| self.cell_at(corner));
        corners.into_iter().fold(Rect::default(), |all, cell| all.union(Rect::spanning(cell, cell))).grown(1)
    }

    /// The cells of this grid that hold some cells of a layer's own.
    pub(crate) fn cells_of(&self, own: &Self, cells: Rect) -> Rect {
        if own == self || cells.is_empty() { cells } else { self.cells_over(own.bounds(cells)) }
    }

    /// The pixel that a shape's coordinates mean. On isometric and oblique grids they run along the
    /// cells' axes; on the others they are pixels already.
    pub fn project(&self, [x, y]: Point) -> Point {
        let [w, h] = self.cell_size();
        match self.projection {
            Projection::Isometric => self.lattice(x / h, y / h),
            Projection::Oblique { .. } => self.lattice(x / w, y / h),
            _ => [x, y],
        }
    }

    /// The coordinates of a shape at a pixel: the inverse of [`Self::project`].
    pub fn unproject(&self, [x, y]: Point) -> Point {
        let ([a, b], [c, d]) = (self.project([1.0, 0.0]), self.project([0.0, 1.0]));
        let area = a * d - b * c;
        [(x * d - y * c) / area, (y * a - x * b) / area]
    }

    /// The point of a loose tile that its place means, as parts of its width and height.
    pub fn anchor_of(&self, tileset: Option<&crate::Tileset>) -> (f32, f32) {
        let usual = if self.projection == Projection::Isometric { (0.5, 1.0) } else { (0.0, 1.0) };
        tileset.and_then(|tileset| tileset.anchor).unwrap_or(usual)
    }

    /// How far a shape's coordinates change when it moves by whole cells.
    pub fn shape_step(&self, by: Cell) -> Point {
        let [w, h] = self.cell_size();
        match self.projection {
            Projection::Isometric => [by.x as f32 * h, by.y as f32 * h],
            Projection::Oblique { .. } => [by.x as f32 * w, by.y as f32 * h],
            _ => self.pixel_step(by),
        }
    }

    /// How many pixels a move by whole cells is.
    pub fn pixel_step(&self, by: Cell) -> Point {
        let (from, to) = (self.cell_rect(Cell::default()), self.cell_rect(by));
        [to.x - from.x, to.y - from.y]
    }

    /// Sorts cells from back to front.
    pub fn depth(&self, cell: Cell) -> (i64, i64) {
        let (x, y) = (i64::from(cell.x), i64::from(cell.y));
        match (self.zigzag(), self.projection, self.order) {
            (Some(zigzag), ..) if zigzag.transposed => (2 * y + i64::from(zigzag.is_shifted(cell.x)), x),
            (Some(_), ..) => (y, x),
            (_, Projection::Isometric, _) => (x + y, x),
            (.., DrawOrder::RightDown) => (y, x),
            (.., DrawOrder::RightUp) => (-y, x),
            (.., DrawOrder::LeftDown) => (y, -x),
            (.., DrawOrder::LeftUp) => (-y, -x),
        }
    }
}
