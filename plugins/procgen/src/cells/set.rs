//! A set of the cells of a map, one bit each.

use barrow_engine::grid::{Cell, Rect};
use barrow_engine::limits;

/// Some of the cells of a rectangle from `(0, 0)`. Cells off it are never members.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    width: i32,
    height: i32,
    /// Words in a row.
    pub(super) stride: usize,
    /// Bit `x % 64` of word `y * stride + x / 64`. Bits past the width stay clear.
    pub(super) words: Vec<u64>,
}

impl Default for CellSet {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl CellSet {
    /// An empty set. Each side is held to the limit.
    pub fn new(width: i32, height: i32) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(0, limits::SIDE));
        let stride = (width as usize).div_ceil(64).max(1);
        Self { width, height, stride, words: vec![0; stride * height as usize] }
    }

    /// An empty set of the same size.
    pub fn emptied(&self) -> Self {
        Self::new(self.width, self.height)
    }

    /// The cells that can be members.
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The cells off the border.
    pub fn interior(&self) -> Rect {
        self.rect().grown(-1).intersection(self.rect())
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<(usize, u64)> {
        let inside = (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32;
        inside.then(|| (cell.y as usize * self.stride + cell.x as usize / 64, 1 << (cell.x % 64)))
    }

    /// Whether a cell is a member.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.place(cell).is_some_and(|(word, bit)| self.words[word] & bit != 0)
    }

    /// Adds or removes a cell. Off the map it does nothing.
    #[inline]
    pub fn set(&mut self, cell: Cell, member: bool) {
        if let Some((word, bit)) = self.place(cell) {
            self.words[word] = if member { self.words[word] | bit } else { self.words[word] & !bit };
        }
    }

    /// Adds or removes the cells of a rectangle.
    pub fn fill(&mut self, rect: Rect, member: bool) {
        self.fill_with(rect, |_| if member { !0 } else { 0 });
    }

    /// Writes a rectangle a word at a time. `bits` gets the first of 64 cells in a row.
    #[inline]
    pub(super) fn fill_with(&mut self, rect: Rect, bits: impl Fn(Cell) -> u64) {
        let rect = rect.intersection(self.rect());
        if rect.is_empty() {
            return;
        }
        for column in rect.x / 64..=(rect.right() - 1) / 64 {
            let x = column * 64;
            let mask = columns_of(rect, x);
            for y in rect.y..rect.bottom() {
                let word = &mut self.words[y as usize * self.stride + column as usize];
                *word = *word & !mask | bits(Cell::new(x, y)) & mask;
            }
        }
    }

    /// Keeps only the members that a set of the same size has too.
    pub fn intersect(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(ours, theirs)| *ours &= theirs);
    }

    /// Adds the members of a set of the same size.
    pub fn unite(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// Takes out the members of a set of the same size.
    pub fn subtract(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(ours, theirs)| *ours &= !theirs);
    }

    /// Makes the cells outside a mask what they are in `before`.
    pub(crate) fn restore_outside(&mut self, mask: &Self, before: &Self) {
        for ((ours, mask), before) in self.words.iter_mut().zip(&mask.words).zip(&before.words) {
            *ours = *ours & mask | before & !mask;
        }
    }

    /// The cells that are not members.
    pub fn inverted(&self) -> Self {
        let mut others = self.emptied();
        others.fill(self.rect(), true);
        others.subtract(self);
        others
    }

    /// Whether every cell of a rectangle is a member.
    pub fn covers(&self, rect: Rect) -> bool {
        !rect.is_empty()
            && rect.intersection(self.rect()) == rect
            && (rect.x / 64..=(rect.right() - 1) / 64).all(|column| {
                let mask = columns_of(rect, column * 64);
                (rect.y..rect.bottom()).all(|y| self.words[y as usize * self.stride + column as usize] & mask == mask)
            })
    }

    /// The smallest rectangle around the members.
    pub fn bounds(&self) -> Rect {
        let words = self.words.iter().enumerate().filter(|(_, word)| **word != 0);
        words.fold(Rect::default(), |bounds, (index, word)| {
            let (first, end) = (word.trailing_zeros() as i32, 64 - word.leading_zeros() as i32);
            bounds.union(Rect::new(
                (index % self.stride) as i32 * 64 + first,
                (index / self.stride) as i32,
                end - first,
                1,
            ))
        })
    }

    /// The members that can be reached from a cell, from side to side.
    pub fn part_at(&self, from: Cell) -> Self {
        let (parts, mut part) = (super::Parts::of(self, &Default::default()), self.clone());
        let wanted = parts.runs().find(|(run, _)| run.contains(from)).map(|(_, part)| part);
        parts.retain(&mut part, |part| Some(part) == wanted);
        part
    }

    /// The bytes that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    /// How many members there are.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|word| *word == 0)
    }

    /// The members, in row order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.height).flat_map(|y| self.in_row(y))
    }

    fn in_row(&self, y: i32) -> impl Iterator<Item = Cell> + '_ {
        let row = usize::try_from(y).ok().and_then(|y| self.words.get(y * self.stride..(y + 1) * self.stride));
        (row.unwrap_or_default().iter().zip((0..).step_by(64)))
            .flat_map(move |(word, x)| ones(*word).map(move |bit| Cell::new(x + bit as i32, y)))
    }

    /// The member nearest to a cell as the crow flies; of equals, the first in row order.
    pub fn nearest(&self, to: Cell) -> Option<Cell> {
        if self.contains(to) {
            return Some(to);
        }
        let to = Cell::new(to.x.clamp(0, self.width), to.y.clamp(0, self.height));
        let mut best: Option<(i64, Cell)> = None;
        for away in 0..=self.height {
            if best.is_some_and(|(least, _)| least < i64::from(away).pow(2)) {
                break;
            }
            let cells = self.in_row(to.y - away).chain(self.in_row(to.y + away));
            best = cells.map(|cell| (crate::region::squared_distance(cell, to), cell)).chain(best).min();
        }
        best.map(|(_, cell)| cell)
    }
}

/// The bits of a rectangle's columns, in the word that begins at column `x`.
#[inline]
fn columns_of(rect: Rect, x: i32) -> u64 {
    (!0 << (rect.x - x).max(0)) & (!0 >> (x + 64 - rect.right()).max(0))
}

/// The places of a word's set bits, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
