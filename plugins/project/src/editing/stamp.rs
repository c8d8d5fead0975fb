//! What is painted: a kind of terrain or some tiles, a block of those, or a random mix.

use barrow_engine::Id;
use barrow_engine::grid::{Cell, ChunkGrid, Rect};
use barrow_tiles::{Flip, Placed, TileId};

use super::Region;

/// What one cell of a layer holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A kind of terrain.
    Symbol(char),
    /// Tiles with their tilesets, bottom first. With none, the cell is empty.
    Tiles(Vec<(Id, Placed)>),
}

impl Mark {
    /// One plain tile.
    pub fn tile(tileset: &Id, tile: TileId) -> Self {
        Self::Tiles(vec![(tileset.clone(), Placed::new(tile))])
    }

    fn turned(&self, turn: Turn) -> Self {
        let Self::Tiles(tiles) = self else { return self.clone() };
        let turned = |Placed { flip, offset: (x, y), .. }: Placed| match turn {
            Turn::MirrorX => (flip ^ Flip::X, (x.saturating_neg(), y)),
            Turn::MirrorY => (flip ^ Flip::Y, (x, y.saturating_neg())),
            Turn::Right => (flip.turned(), (y.saturating_neg(), x)),
            Turn::Left => (flip.turned().turned().turned(), (y, x.saturating_neg())),
        };
        let tiles = tiles.iter().map(|(tileset, placed)| {
            let (flip, offset) = turned(*placed);
            (tileset.clone(), Placed { flip, offset, ..*placed })
        });
        Self::Tiles(tiles.collect())
    }
}

/// A flip or a quarter turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Left and right change places.
    MirrorX,
    /// Top and bottom change places.
    MirrorY,
    /// Clockwise.
    Right,
    /// Anticlockwise.
    Left,
}

impl Turn {
    /// The size of a block afterwards.
    pub fn size(self, size: Cell) -> Cell {
        if matches!(self, Self::Right | Self::Left) { Cell::new(size.y, size.x) } else { size }
    }

    /// Where a cell of a block of this size goes. The block's corner stays at (0, 0).
    pub fn cell(self, cell: Cell, size: Cell) -> Cell {
        let far = size - Cell::new(1, 1) - cell;
        match self {
            Self::MirrorX => Cell::new(far.x, cell.y),
            Self::MirrorY => Cell::new(cell.x, far.y),
            Self::Right => Cell::new(far.y, cell.x),
            Self::Left => Cell::new(cell.y, far.x),
        }
    }

    /// Where a rectangle of a block of this size goes.
    pub fn rect(self, rect: Rect, size: Cell) -> Rect {
        let last = Cell::new(rect.right(), rect.bottom()) - Cell::new(1, 1);
        if rect.is_empty() { rect } else { Rect::spanning(self.cell(rect.min(), size), self.cell(last, size)) }
    }

    fn undone(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
            mirror => mirror,
        }
    }
}

/// A block of marks from (0, 0), which may have holes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub(super) size: Cell,
    pub(super) marks: Vec<Mark>,
    /// A place in `marks`, counted from 1. A hole is 0.
    pub(super) cells: ChunkGrid<u32>,
}

impl From<Mark> for Stamp {
    fn from(mark: Mark) -> Self {
        Self::rows(1, vec![mark])
    }
}

impl Stamp {
    /// Marks laid out in rows of a width.
    pub fn rows(width: i32, marks: Vec<Mark>) -> Self {
        let (width, mut cells) = (width.max(1), ChunkGrid::new(0));
        (0..marks.len() as i32).for_each(|index| cells.set(Cell::new(index % width, index / width), index as u32 + 1));
        Self { size: Cell::new(width, (marks.len().div_ceil(width as usize) as i32).max(1)), marks, cells }
    }

    /// Its width and height.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// The different marks in it.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The mark at one of its cells, unless there is a hole.
    pub fn get(&self, cell: Cell) -> Option<&Mark> {
        self.marks.get((self.cells.get(cell) as usize).checked_sub(1)?)
    }

    /// Whether it is of terrain, and not of tiles.
    pub fn is_terrain(&self) -> bool {
        matches!(self.marks.first(), Some(Mark::Symbol(_)))
    }

    /// Makes its tiles of one tileset those of another.
    pub fn rename_tileset(&mut self, old: &Id, new: &Id) {
        let tiles =
            self.marks.iter_mut().flat_map(|mark| if let Mark::Tiles(tiles) = mark { &mut tiles[..] } else { &mut [] });
        tiles.filter(|(tileset, _)| tileset == old).for_each(|(tileset, _)| *tileset = new.clone());
    }

    /// Its cells without the holes.
    pub fn region(&self) -> Region {
        let place = self.cells.reader();
        Region::matching(Rect::new(0, 0, self.size.x, self.size.y), |_| |cell| place(cell) != 0)
    }

    /// The stamp flipped or turned, and each tile with it.
    pub fn turned(&self, turn: Turn) -> Self {
        let (size, place, mut cells) = (turn.size(self.size), self.cells.reader(), ChunkGrid::new(0));
        cells.update(Rect::new(0, 0, size.x, size.y), |cell, _| place(turn.undone().cell(cell, size)));
        Self { size, cells, marks: self.marks.iter().map(|mark| mark.turned(turn)).collect() }
    }
}

/// What a tool puts in each cell that it covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Ink {
    /// It repeats in every direction.
    pub stamp: Stamp,
    /// Where one of the stamp's corners lies.
    pub origin: Cell,
    /// A seed, and a weight for each of the stamp's marks, to draw them at random instead.
    pub random: Option<(u64, Vec<f32>)>,
    /// Tiles go on top of those that are there.
    pub stacks: bool,
}

impl From<Mark> for Ink {
    fn from(mark: Mark) -> Self {
        Self::of(mark.into(), Cell::default())
    }
}

impl Ink {
    /// A stamp with its corner at a cell.
    pub fn of(stamp: Stamp, origin: Cell) -> Self {
        Self { stamp, origin, random: None, stacks: false }
    }

    /// Gives the place in the stamp's marks of what a cell gets, or `None` to leave the cell alone.
    pub(super) fn chooser(&self) -> impl Fn(Cell) -> Option<usize> {
        let weights = self.random.iter().flat_map(|(_, weights)| weights);
        let sums = weights.scan(0.0, |sum, weight| {
            *sum += f64::from(weight.max(0.0));
            Some(*sum)
        });
        let (sums, size, place): (Vec<f64>, _, _) = (sums.collect(), self.stamp.size, self.stamp.cells.reader());
        move |cell| match &self.random {
            Some((seed, _)) => {
                let bytes = [seed.to_le_bytes(), (i64::from(cell.x) << 32 ^ i64::from(cell.y)).to_le_bytes()];
                let part = (barrow_engine::hash::of_bytes(bytes.as_flattened()) >> 11) as f64 / (1u64 << 53) as f64;
                let drawn = part * sums.last()?;
                Some(sums.partition_point(|sum| *sum <= drawn))
            }
            None if size == Cell::new(1, 1) => Some(0),
            None => {
                let within = cell - self.origin;
                let within = Cell::new(within.x.rem_euclid(size.x.max(1)), within.y.rem_euclid(size.y.max(1)));
                (place(within) as usize).checked_sub(1)
            }
        }
    }
}
