//! An unbounded grid whose copies share every chunk that neither has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::EitherOrBoth::{Both, Left, Right};
use itertools::Itertools;

use super::{Cell, Rect};

/// The side of a chunk, in cells.
pub const CHUNK: i32 = 32;
const SHIFT: i32 = CHUNK.trailing_zeros() as i32;

/// The cells of one chunk, in row order.
pub type Chunk<T> = [T; (CHUNK * CHUNK) as usize];

/// A value for every cell. Only chunks that were written take memory, a clone costs one pointer,
/// and a write copies one chunk, so an undo step holds only what it touched.
#[derive(Clone, Debug)]
pub struct ChunkGrid<T> {
    blank: T,
    chunks: Arc<BTreeMap<Cell, Arc<Chunk<T>>>>,
}

impl<T: Copy + PartialEq + Default> Default for ChunkGrid<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Copy + PartialEq> ChunkGrid<T> {
    /// A grid that holds `blank` everywhere.
    pub fn new(blank: T) -> Self {
        Self { blank, chunks: Arc::default() }
    }

    /// What a cell holds until it is written.
    pub fn blank(&self) -> T {
        self.blank
    }

    /// The key of the chunk that holds a cell.
    pub fn key_of(cell: Cell) -> Cell {
        Cell::new(cell.x >> SHIFT, cell.y >> SHIFT)
    }

    /// The cells that a chunk covers.
    pub fn rect_of(key: Cell) -> Rect {
        Rect::new(key.x << SHIFT, key.y << SHIFT, CHUNK, CHUNK)
    }

    /// The keys of all chunks that a rectangle touches, written or not.
    pub fn keys_over(rect: Rect) -> Rect {
        if rect.is_empty() {
            return Rect::default();
        }
        Rect::spanning(Self::key_of(rect.min()), Self::key_of(Cell::new(rect.right() - 1, rect.bottom() - 1)))
    }

    fn index(cell: Cell) -> usize {
        ((cell.y & (CHUNK - 1)) * CHUNK + (cell.x & (CHUNK - 1))) as usize
    }

    /// The value of a cell.
    pub fn get(&self, cell: Cell) -> T {
        self.chunk(Self::key_of(cell)).map_or(self.blank, |chunk| chunk[Self::index(cell)])
    }

    /// [`Self::get`] for many cells that lie near each other. It looks a chunk up only when it comes to another.
    pub fn reader(&self) -> impl Fn(Cell) -> T + '_ {
        let last = std::cell::Cell::new((Cell::default(), self.chunk(Cell::default())));
        move |cell| {
            let key = Self::key_of(cell);
            if last.get().0 != key {
                last.set((key, self.chunk(key)));
            }
            last.get().1.map_or(self.blank, |chunk| chunk[Self::index(cell)])
        }
    }

    /// Replaces all the cells of a chunk.
    pub fn set_chunk(&mut self, key: Cell, cells: Arc<Chunk<T>>) {
        Arc::make_mut(&mut self.chunks).insert(key, cells);
    }

    /// The grid moved by some cells, and blank outside `keep`.
    pub fn shifted(&self, by: Cell, keep: Rect) -> Self {
        let landed = self.chunks.keys().map(|key| Self::rect_of(*key).moved(by).intersection(keep));
        let mut shifted = Self::new(self.blank);
        for key in BTreeSet::from_iter(landed.flat_map(|rect| Self::keys_over(rect).cells())) {
            let (part, mut cells) = (Self::rect_of(key).intersection(keep), [self.blank; _]);
            let values = self.read(Rect { x: part.x.saturating_sub(by.x), y: part.y.saturating_sub(by.y), ..part });
            for (y, row) in (part.y..).zip(values.chunks(part.w as usize)) {
                cells[Self::index(Cell::new(part.x, y))..][..row.len()].copy_from_slice(row);
            }
            if values.iter().any(|value| *value != self.blank) {
                shifted.set_chunk(key, Arc::new(cells));
            }
        }
        shifted
    }

    /// Writes a cell. Writing the value that is there copies nothing.
    pub fn set(&mut self, cell: Cell, value: T) {
        if self.get(cell) != value {
            self.chunk_mut(Self::key_of(cell))[Self::index(cell)] = value;
        }
    }

    /// Gives each cell of a rectangle a new value, chunk by chunk. Far faster than [`Self::set`] on
    /// each, and a chunk in which nothing changes stays shared.
    pub fn update(&mut self, rect: Rect, mut new: impl FnMut(Cell, T) -> T) {
        for key in Self::keys_over(rect).cells() {
            let mut cells = self.chunk(key).map_or([self.blank; _], |chunk| **chunk);
            let mut changed = false;
            Self::rect_of(key).intersection(rect).cells().for_each(|cell| {
                let slot = &mut cells[Self::index(cell)];
                let value = new(cell, *slot);
                changed |= value != *slot;
                *slot = value;
            });
            if changed {
                self.set_chunk(key, Arc::new(cells));
            }
        }
    }

    /// The values of a rectangle, in row order.
    pub fn read(&self, rect: Rect) -> Vec<T> {
        let width = rect.w.max(0) as usize;
        let mut values = vec![self.blank; width * rect.h.max(0) as usize];
        for key in Self::keys_over(rect).cells() {
            let Some(chunk) = self.chunk(key) else { continue };
            let part = Self::rect_of(key).intersection(rect);
            for y in part.y..part.bottom() {
                let from = Self::index(Cell::new(part.x, y));
                let to = (y - rect.y) as usize * width + (part.x - rect.x) as usize;
                values[to..to + part.w as usize].copy_from_slice(&chunk[from..from + part.w as usize]);
            }
        }
        values
    }

    /// A chunk, if it was ever written. A cache can hold the `Arc` and compare pointers to learn
    /// whether the chunk has changed since.
    pub fn chunk(&self, key: Cell) -> Option<&Arc<Chunk<T>>> {
        self.chunks.get(&key)
    }

    fn chunk_mut(&mut self, key: Cell) -> &mut Chunk<T> {
        let blank = self.blank;
        Arc::make_mut(Arc::make_mut(&mut self.chunks).entry(key).or_insert_with(|| Arc::new([blank; _])))
    }

    /// Every written chunk with its key, in row order.
    pub fn chunks(&self) -> impl Iterator<Item = (Cell, &Arc<Chunk<T>>)> {
        self.chunks.iter().map(|(key, chunk)| (*key, chunk))
    }

    /// Every cell that is not blank, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> + '_ {
        self.chunks()
            .flat_map(|(key, chunk)| Self::rect_of(key).cells().zip(chunk.iter().copied()))
            .filter(|(_, value)| *value != self.blank)
    }

    /// Whether both are the very same copy. If so they are equal; if not they may still be.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.chunks, &other.chunks)
    }

    /// The keys of the chunks in which two grids of the same blank differ. Shared chunks cost nothing.
    pub fn changed_keys<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        let written = |chunk: &Chunk<T>| chunk.iter().any(|value| *value != self.blank);
        let limit = if self.is_same(other) { 0 } else { usize::MAX };
        let pairs = self.chunks().merge_join_by(other.chunks(), |ours, theirs| ours.0.cmp(&theirs.0));
        pairs.take(limit).filter_map(move |pair| match pair {
            Both((key, ours), (_, theirs)) => (!Arc::ptr_eq(ours, theirs) && ours != theirs).then_some(key),
            Left((key, chunk)) | Right((key, chunk)) => written(chunk).then_some(key),
        })
    }
}

impl<T: Copy + PartialEq> PartialEq for ChunkGrid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.blank == other.blank && self.changed_keys(other).next().is_none()
    }
}

impl<T: Copy + Eq> Eq for ChunkGrid<T> {}
