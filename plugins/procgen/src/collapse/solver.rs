//! Choosing a pattern for every cell.
//!
//! Cells are settled in row order. Where nothing fits, only the cells around that spot are cleared:
//! starting over would cost more than in step with the map, as a large one nearly always has such a spot.

use std::collections::VecDeque;

use barrow_engine::grid::{Cell, Dir, Rect};
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;

use super::Patterns;
use crate::cells::ones;

/// The most bytes for the patterns that are still open in each cell.
const MOST_BYTES: usize = 1 << 29;

/// The symbol of each cell of a rectangle, in row order.
pub(crate) fn solve(
    patterns: &Patterns,
    rect: Rect,
    retries: u32,
    rng: &mut Rng,
    progress: &Progress,
) -> Result<Vec<char>, String> {
    match patterns.all.len().div_ceil(64) {
        ..=1 => Solver::<1>::new(patterns, rect)?.run(retries, rng, progress),
        2 => Solver::<2>::new(patterns, rect)?.run(retries, rng, progress),
        3..=4 => Solver::<4>::new(patterns, rect)?.run(retries, rng, progress),
        _ => Solver::<8>::new(patterns, rect)?.run(retries, rng, progress),
    }
}

/// Some patterns, one bit each.
type Set<const WORDS: usize> = [u64; WORDS];

fn members<const WORDS: usize>(set: Set<WORDS>) -> impl Iterator<Item = usize> {
    (0..WORDS).flat_map(move |word| ones(set[word]).map(move |bit| word * 64 + bit as usize))
}

fn add<const WORDS: usize>(set: &mut Set<WORDS>, pattern: usize) {
    set[pattern / 64] |= 1 << (pattern % 64);
}

fn unite<const WORDS: usize>(sets: &mut [Set<WORDS>; 4], others: &[Set<WORDS>; 4]) {
    sets.as_flattened_mut().iter_mut().zip(others.as_flattened()).for_each(|(ours, theirs)| *ours |= theirs);
}

struct Solver<'a, const WORDS: usize> {
    patterns: &'a Patterns,
    rect: Rect,
    every: Set<WORDS>,
    /// For each byte of a set and each value of that byte, what those patterns allow on the four sides.
    allowed: Vec<[Set<WORDS>; 4]>,
    open: Vec<Set<WORDS>>,
    /// The cells whose neighbours have yet to hear that they changed.
    changed: VecDeque<Cell>,
    is_changed: Vec<bool>,
}

impl<'a, const WORDS: usize> Solver<'a, WORDS> {
    fn new(patterns: &'a Patterns, rect: Rect) -> Result<Self, String> {
        let (count, cells) = (patterns.all.len(), (rect.w * rect.h) as usize);
        if cells > MOST_BYTES / 8 / WORDS {
            return Err(format!("with this sample the map is past the limit of {} cells", MOST_BYTES / 8 / WORDS));
        }
        let (mut every, mut allowed) = ([0; WORDS], vec![[[0; WORDS]; 4]; count.div_ceil(8) * 256]);
        for pattern in 0..count {
            add(&mut every, pattern);
            let own = Dir::ALL.map(|dir| {
                let mut set = [0; WORDS];
                (0..count).filter(|next| patterns.fit(pattern, dir, *next)).for_each(|next| add(&mut set, next));
                set
            });
            let (byte, bit) = (&mut allowed[pattern / 8 * 256..][..256], 1 << (pattern % 8));
            (0..256).filter(|value| value & bit != 0).for_each(|value| unite(&mut byte[value], &own));
        }
        Ok(Self {
            patterns,
            rect,
            every,
            allowed,
            open: vec![every; cells],
            changed: VecDeque::new(),
            is_changed: vec![false; cells],
        })
    }

    fn index(&self, cell: Cell) -> usize {
        ((cell.y - self.rect.y) * self.rect.w + cell.x - self.rect.x) as usize
    }

    fn mark(&mut self, cell: Cell) {
        let index = self.index(cell);
        if !std::mem::replace(&mut self.is_changed[index], true) {
            self.changed.push_back(cell);
        }
    }

    fn run(mut self, retries: u32, rng: &mut Rng, progress: &Progress) -> Result<Vec<char>, String> {
        let mut unsettled = Vec::new();
        for cursor in self.rect.cells() {
            let mut failures = 0;
            unsettled.push(cursor);
            while let Some(cell) = unsettled.pop() {
                self.settle(cell, rng);
                while let Err(stuck) = self.propagate(progress) {
                    failures += 1;
                    if failures > retries || progress.is_cancelled() {
                        return Err(format!("no square of the sample fits at {stuck}, after {retries} retries"));
                    }
                    let around = Rect::spanning(cell, stuck).grown(1 + failures as i32 / 2).intersection(self.rect);
                    self.clear(around);
                    unsettled.extend(around.cells().take_while(|cell| *cell <= cursor));
                    unsettled.sort_unstable_by(|a, b| b.cmp(a));
                    unsettled.dedup();
                }
            }
        }
        let symbol = |set: &Set<WORDS>| members(*set).next().map(|pattern| self.patterns.all[pattern].0[0][0]);
        Ok(self.open.iter().filter_map(symbol).collect())
    }

    fn settle(&mut self, cell: Cell, rng: &mut Rng) {
        let (index, weight) = (self.index(cell), |pattern: usize| self.patterns.all[pattern].1 as usize);
        let open = self.open[index];
        if members(open).nth(1).is_some() {
            let mut roll = rng.below(members(open).map(weight).sum());
            let drawn =
                members(open).find(|pattern| roll.checked_sub(weight(*pattern)).map(|rest| roll = rest).is_none());
            self.open[index] = [0; WORDS];
            drawn.into_iter().for_each(|pattern| add(&mut self.open[index], pattern));
            self.mark(cell);
        }
    }

    /// Narrows neighbours until all agree. An error is a cell in which nothing would be left.
    fn propagate(&mut self, progress: &Progress) -> Result<(), Cell> {
        while let Some(cell) = self.changed.pop_front() {
            if progress.is_cancelled() {
                return Err(cell);
            }
            let (index, mut allowed) = (self.index(cell), [[0; WORDS]; 4]);
            self.is_changed[index] = false;
            for (first, mut word) in (0..).step_by(8).zip(self.open[index]) {
                while word != 0 {
                    let byte = word.trailing_zeros() as usize / 8;
                    unite(&mut allowed, &self.allowed[(first + byte) * 256 + (word >> (byte * 8) & 0xff) as usize]);
                    word &= !(0xff << (byte * 8));
                }
            }
            for (next, allowed) in cell.neighbours().into_iter().zip(allowed) {
                if !self.rect.contains(next) {
                    continue;
                }
                let index = self.index(next);
                let left: Set<WORDS> = std::array::from_fn(|word| self.open[index][word] & allowed[word]);
                if left == [0; WORDS] {
                    self.mark(cell);
                    return Err(next);
                } else if left != self.open[index] {
                    self.open[index] = left;
                    self.mark(next);
                }
            }
        }
        Ok(())
    }

    fn clear(&mut self, rect: Rect) {
        for cell in rect.grown(1).intersection(self.rect).cells() {
            let index = self.index(cell);
            if rect.contains(cell) { self.open[index] = self.every } else { self.mark(cell) }
        }
    }
}
