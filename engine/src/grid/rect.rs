//! A rectangle of cells.

use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::Cell;

/// A rectangle of cells. One with no width or no height is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The width in cells.
    pub w: i32,
    /// The height in cells.
    pub h: i32,
}

impl Rect {
    /// A rectangle from its top left cell and its size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        let (min, max) = (Cell::new(a.x.min(b.x), a.y.min(b.y)), Cell::new(a.x.max(b.x), a.y.max(b.y)));
        let size = max - min + Cell::new(1, 1);
        Self::new(min.x, min.y, size.x, size.y)
    }

    /// The top left cell.
    #[inline]
    pub fn min(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    /// The first column past the right edge.
    #[inline]
    pub fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// The first row past the bottom edge.
    #[inline]
    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// The middle cell.
    pub fn centre(self) -> Cell {
        self.min() + Cell::new(self.w / 2, self.h / 2)
    }

    /// Whether it holds no cell.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether it holds this cell.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    /// The cells that both hold.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, right.saturating_sub(x).max(0), bottom.saturating_sub(y).max(0))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }

    /// Larger by `cells` on every side, or smaller if that is negative.
    pub fn grown(self, cells: i32) -> Self {
        let min = self.min() - Cell::new(cells, cells);
        let both = cells.saturating_mul(2);
        Self::new(min.x, min.y, self.w.saturating_add(both), self.h.saturating_add(both))
    }

    /// The same rectangle, moved.
    pub fn moved(self, by: Cell) -> Self {
        let min = self.min() + by;
        Self::new(min.x, min.y, self.w, self.h)
    }

    /// Every cell, in row order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Cell::new(x, y)))
    }
}
