//! Regions of a map, and the connections between them.

use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use serde::Serialize;

use crate::cells::CellSet;

/// A region's index in the list of regions.
pub type RegionId = usize;

/// What a region is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RegionKind {
    /// A share of the map that a room can be carved in.
    Partition,
    /// A room.
    Room,
    /// The way between two rooms.
    Corridor,
}

/// A part of the map that a pass has marked out. Its cells do not follow later changes to the tiles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Region {
    /// What it is.
    pub kind: RegionKind,
    /// The rectangle around it.
    pub bounds: Rect,
    /// Its cells.
    #[serde(rename = "rects")]
    pub cells: Shape,
    /// The roles that it was given. Each is an area too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<Id>,
}

impl Region {
    /// The cell near its middle at which corridors aim.
    pub fn anchor(&self) -> Cell {
        let middle = on_lanes(self.bounds.centre());
        if self.cells.contains(middle) {
            return middle;
        }
        self.cells.iter().min_by_key(|cell| squared_distance(*cell, middle)).unwrap_or(middle)
    }

    /// Its cell nearest to its middle, among some.
    pub fn middle_of(&self, among: &CellSet) -> Option<Cell> {
        let (middle, cells) = (self.bounds.centre(), self.cells.iter().filter(|cell| among.contains(*cell)));
        cells.min_by_key(|cell| squared_distance(*cell, middle))
    }
}

/// A connection between two regions. It has no direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Edge {
    /// The region with the lower id.
    pub from: RegionId,
    /// The other.
    pub to: RegionId,
}

impl Edge {
    /// The edge between two regions, in either order.
    pub fn new(a: RegionId, b: RegionId) -> Self {
        Self { from: a.min(b), to: a.max(b) }
    }
}

/// How many edges each of `count` regions has.
pub(crate) fn degrees(count: usize, edges: &[Edge]) -> Vec<u32> {
    let mut degrees = vec![0; count];
    for end in edges.iter().flat_map(|edge| [edge.from, edge.to]) {
        degrees.get_mut(end).into_iter().for_each(|degree| *degree += 1);
    }
    degrees
}

/// Some cells, held as rectangles that do not overlap. Make one from a [`Rect`], or collect cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Shape(Arc<[Rect]>);

impl Shape {
    pub(crate) fn of_rects(rects: impl IntoIterator<Item = Rect>) -> Self {
        Self(rects.into_iter().collect())
    }

    /// Cells that are all different, with those that follow each other in a line merged.
    pub(crate) fn along(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut rects = Vec::<Rect>::new();
        for cell in cells {
            let single = Rect::new(cell.x, cell.y, 1, 1);
            match rects.last_mut().map(|line| (line.union(single), line)) {
                Some((longer, line))
                    if longer.w.min(longer.h) == 1 && longer.w.max(longer.h) - 1 == line.w.max(line.h) =>
                {
                    *line = longer;
                }
                _ => rects.push(single),
            }
        }
        Self(rects.into())
    }

    /// The rectangles.
    pub fn rects(&self) -> &[Rect] {
        &self.0
    }

    /// Every cell.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        self.0.iter().flat_map(|rect| rect.cells())
    }

    /// Whether it holds this cell.
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.iter().any(|rect| rect.contains(cell))
    }

    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Rect {
        self.0.iter().fold(Rect::default(), |bounds, rect| bounds.union(*rect))
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self(Arc::new([rect]))
    }
}

impl From<Vec<Cell>> for Shape {
    fn from(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self::along(cells)
    }
}

impl FromIterator<Cell> for Shape {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Vec::from_iter(cells).into()
    }
}

/// The nearest cell up and to the left whose column and row are both odd. Rooms and corridors keep
/// to these lanes, so a whole wall always stands between two that do not meet.
pub(crate) fn on_lanes(cell: Cell) -> Cell {
    Cell::new((cell.x.max(1) - 1) | 1, (cell.y.max(1) - 1) | 1)
}

pub(crate) fn squared_distance(a: Cell, b: Cell) -> i64 {
    let between = a - b;
    i64::from(between.x).pow(2).saturating_add(i64::from(between.y).pow(2))
}
