//! The ground of a level: a rectangle of symbols, one a cell.

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, ChunkGrid, Rect};
use crate::limits;

/// A rectangle of symbols from `(0, 0)`, written as one string a row. What a symbol means is the
/// project's business.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    width: i32,
    height: i32,
    symbols: ChunkGrid<char>,
}

impl Default for Terrain {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl Terrain {
    /// Wall, unless the project says otherwise.
    pub const WALL: char = '#';
    /// Floor, unless the project says otherwise.
    pub const FLOOR: char = '.';

    /// All wall. Each side is held to the limit.
    pub fn new(width: i32, height: i32) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(0, limits::SIDE));
        Self { width, height, symbols: ChunkGrid::new(Self::WALL) }
    }

    /// A terrain with the symbol that `symbol` gives for each cell.
    pub fn from_fn(width: i32, height: i32, mut symbol: impl FnMut(Cell) -> char) -> Self {
        let mut terrain = Self::new(width, height);
        terrain.update(terrain.rect(), |cell, _| symbol(cell));
        terrain
    }

    /// All its cells.
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The symbol of a cell, or `None` off the map.
    pub fn get(&self, cell: Cell) -> Option<char> {
        self.rect().contains(cell).then(|| self.symbols.get(cell))
    }

    /// Writes a cell. Off the map it does nothing.
    pub fn set(&mut self, cell: Cell, symbol: char) {
        if self.rect().contains(cell) {
            self.symbols.set(cell, symbol);
        }
    }

    /// Gives each cell of a rectangle that is on the map a new symbol.
    pub fn update(&mut self, rect: Rect, new: impl FnMut(Cell, char) -> char) {
        self.symbols.update(rect.intersection(self.rect()), new);
    }

    /// The terrain that a rectangle of this one's cells makes, with `beyond` where that is off the map.
    pub fn cut_out(&self, rect: Rect, beyond: char) -> Self {
        let (map, symbol) = (self.rect(), self.symbols.reader());
        Self::from_fn(
            rect.w,
            rect.h,
            |cell| if map.contains(cell + rect.min()) { symbol(cell + rect.min()) } else { beyond },
        )
    }

    /// The symbols by chunk, for bulk reads and caches. Off the map they are all [`Self::WALL`].
    pub fn symbols(&self) -> &ChunkGrid<char> {
        &self.symbols
    }

    /// The rows as text.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = String> + '_ {
        (0..self.height).map(|y| self.symbols.read(Rect::new(0, y, self.width, 1)).into_iter().collect())
    }
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Terrain {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows)
    }
}

struct Rows;

impl<'de> Visitor<'de> for Rows {
    type Value = Terrain;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Terrain, A::Error> {
        let (mut width, mut read) = (0, Vec::<String>::new());
        while let Some(row) = rows.next_element::<String>()? {
            let length = row.chars().count();
            if length.max(read.len() + 1) > limits::SIDE as usize {
                return Err(Error::custom(format!("the terrain is past the limit of {} cells a side", limits::SIDE)));
            }
            if !read.is_empty() && length != width {
                return Err(Error::custom(format!("this row has {length} cells, but the rows above it have {width}")));
            }
            width = length;
            read.push(row);
        }
        let mut terrain = Terrain::new(width as i32, read.len() as i32);
        // `update` goes through each row from left to right, so one cursor a row is enough.
        let mut cursors: Vec<_> = read.iter().map(|row| row.chars()).collect();
        terrain.update(terrain.rect(), |cell, blank| cursors[cell.y as usize].next().unwrap_or(blank));
        Ok(terrain)
    }
}
