//! Tiles as text, one string for each row that has any: `"12: @3 0,1*6 @17 2,3h 4,0+1:2,2(3,-1)a128"`.
//!
//! After the row's number come its cells from column 0, and `@17` skips to column 17. A tile is its
//! column and row in the sheet, with `1:` before it if it is not of the layer's first tileset, and
//! after it any flips, an offset and an alpha. `+` stacks tiles, and `*6` repeats a cell.

use std::collections::BTreeSet;
use std::fmt;

use barrow_engine::grid::{CHUNK, Cell};
use barrow_engine::limits;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tiles::Builder;
use crate::{Flip, Placed, TileGrid, TileId};

/// As many chunks as the largest level has.
const MOST_CHUNKS: usize = (limits::SIDE / CHUNK).pow(2) as usize;

type Stack = Vec<Option<Placed>>;

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys: BTreeSet<Cell> = self.planes().iter().flat_map(|plane| plane.chunks().map(|(key, _)| key)).collect();
        let (keys, mut rows, mut stack) = (Vec::from_iter(keys), Vec::new(), Stack::new());
        for band in keys.chunk_by(|a, b| a.y == b.y) {
            let chunks: Vec<Vec<_>> =
                band.iter().map(|key| self.planes().iter().map(|plane| plane.chunk(*key)).collect()).collect();
            for y in 0..CHUNK {
                let mut row = RowWriter::default();
                for (key, planes) in band.iter().zip(&chunks) {
                    for x in 0..CHUNK {
                        stack.clear();
                        stack
                            .extend(planes.iter().map(|chunk| chunk.and_then(|chunk| chunk[(y * CHUNK + x) as usize])));
                        while stack.pop_if(|tile| tile.is_none()).is_some() {}
                        row.cell(key.x * CHUNK + x, &stack);
                    }
                }
                row.end_run();
                if !row.text.is_empty() {
                    rows.push(format!("{}:{}", band[0].y * CHUNK + y, row.text));
                }
            }
        }
        serializer.collect_seq(rows)
    }
}

#[derive(Default)]
struct RowWriter {
    text: String,
    /// The column after the last one written.
    next: i32,
    stack: Stack,
    run: i32,
}

impl RowWriter {
    fn cell(&mut self, x: i32, stack: &Stack) {
        if stack.is_empty() {
            return;
        }
        if x != self.next || *stack != self.stack || self.run == limits::SIDE {
            self.end_run();
            if x != self.next {
                self.number(" @", x);
            }
            self.text.push(' ');
            for (depth, tile) in stack.iter().enumerate() {
                self.text.extend((depth > 0).then_some('+'));
                tile.iter().for_each(|tile| self.tile(tile));
            }
            self.stack.clone_from(stack);
        }
        self.run += 1;
        self.next = x + 1;
    }

    fn end_run(&mut self) {
        if self.run > 1 {
            self.number("*", self.run);
        }
        self.run = 0;
    }

    fn tile(&mut self, tile: &Placed) {
        if tile.set != 0 {
            self.number("", tile.set.into());
            self.text.push(':');
        }
        self.number("", tile.tile.x.into());
        self.number(",", tile.tile.y.into());
        self.text.extend(tile.flip.letters());
        if tile.offset != (0, 0) {
            self.number("(", tile.offset.0.into());
            self.number(",", tile.offset.1.into());
            self.text.push(')');
        }
        if tile.alpha != u8::MAX {
            self.number("a", tile.alpha.into());
        }
    }

    /// Several times faster than `write!`, which would be most of the time of a save.
    fn number(&mut self, before: &str, number: i32) {
        self.text.push_str(before);
        self.text.extend((number < 0).then_some('-'));
        self.digits(number.unsigned_abs());
    }

    fn digits(&mut self, number: u32) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.text.push(char::from(b'0' + (number % 10) as u8));
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Rows)
    }
}

struct Rows;

impl<'de> Visitor<'de> for Rows {
    type Value = TileGrid;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows of tiles")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<TileGrid, A::Error> {
        let mut builder = Builder::default();
        while let Some(row) = rows.next_element::<String>()? {
            read_row(&row, &mut builder).map_err(Error::custom)?;
        }
        Ok(builder.finish())
    }
}

fn read_row(row: &str, builder: &mut Builder) -> Result<(), String> {
    let head = row.split_once(':').and_then(|(y, cells)| Some((y.trim().parse::<i32>().ok()?, cells)));
    let (y, cells) = head.ok_or("a row of tiles starts with its number and a colon, as in \"3: 0,1 2,1\"")?;
    let (mut at, mut stack) = (Cell::new(0, y), Stack::new());
    for word in cells.split_ascii_whitespace() {
        if let Some(column) = word.strip_prefix('@') {
            at.x = column.parse().map_err(|_| format!("`{word}` in row {y} is not a column, such as `@12`"))?;
            continue;
        }
        let count = Cursor(word.as_bytes())
            .cell(&mut stack)
            .ok_or_else(|| format!("`{word}` in row {y} is not a tile, such as `3,1` or `3,1h*4`"))?;
        if count > limits::SIDE as u32 {
            return Err(format!("`{word}` in row {y} is past the limit of {} cells in a run", limits::SIDE));
        }
        if stack.len() > TileGrid::DEPTH {
            return Err(format!("cell {at} is past the limit of {} tiles in a stack", TileGrid::DEPTH));
        }
        let chunks = builder.chunk_count();
        for _ in 0..count {
            if !TileGrid::WORLD.contains(at) {
                return Err(format!(
                    "cell {at} is past the limit of {} cells from the origin",
                    TileGrid::WORLD.right()
                ));
            }
            for (depth, tile) in stack.iter().enumerate() {
                if tile.is_some_and(|tile| builder.put(at, depth, tile).is_some()) {
                    return Err(format!("cell {at} is given twice; keep one of the rows numbered {y}"));
                }
            }
            if builder.chunk_count() > MOST_CHUNKS {
                return Err(format!("the layer is past the limit of {0}×{0} cells' worth of tiles", limits::SIDE));
            }
            at.x += 1;
        }
        if builder.chunk_count() > chunks {
            limits::claim((builder.chunk_count() - chunks) as u64 * CHUNK.pow(2) as u64)?;
        }
    }
    Ok(())
}

/// What is left of a word.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    /// Reads the whole word into `stack`, and returns how many cells have it.
    fn cell(&mut self, stack: &mut Stack) -> Option<u32> {
        stack.clear();
        loop {
            stack.push(if self.0.first() == Some(&b'+') { None } else { Some(self.tile()?) });
            if !self.eat(b'+') {
                break;
            }
        }
        let count = if self.eat(b'*') { self.number()? } else { 1 };
        self.0.is_empty().then_some(count)
    }

    fn tile(&mut self) -> Option<Placed> {
        let first = self.number()?;
        let (set, x) = if self.eat(b':') { (first, self.number()?) } else { (0, first) };
        let mut tile = Placed { set, ..Placed::new(TileId::new(x, self.after(b',')?)) };
        while let Some(flip) = self.0.first().and_then(|letter| Flip::of_letter(char::from(*letter))) {
            tile.flip = tile.flip | flip;
            self.0 = &self.0[1..];
        }
        if self.eat(b'(') {
            tile.offset = (self.number()?, self.after(b',')?);
            self.eat(b')').then_some(())?;
        }
        if self.eat(b'a') {
            tile.alpha = self.number()?;
        }
        Some(tile)
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.0.first() == Some(&byte);
        self.0 = &self.0[usize::from(found)..];
        found
    }

    fn after<T: TryFrom<i64>>(&mut self, byte: u8) -> Option<T> {
        if self.eat(byte) { self.number() } else { None }
    }

    #[inline(always)]
    fn number<T: TryFrom<i64>>(&mut self) -> Option<T> {
        let sign = if self.eat(b'-') { -1 } else { 1 };
        let (mut number, mut digits) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = self.0.get(digits).filter(|_| digits <= 10) {
            (number, digits) = (number * 10 + i64::from(digit - b'0'), digits + 1);
        }
        self.0 = &self.0[digits..];
        T::try_from(sign * number).ok().filter(|_| (1..=10).contains(&digits))
    }
}
