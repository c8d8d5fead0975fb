//! The small squares that a sample is made of.

use std::collections::BTreeMap;

use barrow_engine::grid::{Cell, Dir, Rect, Terrain};
use barrow_engine::jobs::Progress;

use crate::prefab::Turn;

/// The most different squares that a sample may have.
pub(super) const MOST_PATTERNS: usize = 512;
const LONGEST_SIDE: usize = 4;

/// Symbols by row and column. Those past the side stay blank.
type Square = [[char; LONGEST_SIDE]; LONGEST_SIDE];

/// Squares of symbols, each with how often the sample has it.
pub(crate) struct Patterns {
    side: i32,
    pub(super) all: Vec<(Square, u64)>,
}

impl Patterns {
    /// The sample repeats past its edges, so every pattern has a neighbour on every side.
    pub fn learn(sample: &Terrain, side: i32, turn: bool, progress: &Progress) -> Result<Self, String> {
        let (rect, side) = (sample.rect(), side.clamp(1, LONGEST_SIDE as i32));
        let window = Rect::new(0, 0, side, side);
        let too_many = || {
            format!(
                "the sample has more than {MOST_PATTERNS} different squares: lower `pattern_size`, do not turn it, or paint a plainer one"
            )
        };
        let square = |symbol: &dyn Fn(Cell) -> char| {
            let mut square = Square::default();
            window.cells().for_each(|cell| square[cell.y as usize][cell.x as usize] = symbol(cell));
            square
        };
        let mut upright = BTreeMap::<Square, u64>::new();
        for corner in rect.cells().take_while(|_| !progress.is_cancelled()) {
            let wrapped = |cell: Cell| Cell::new((corner.x + cell.x) % rect.w, (corner.y + cell.y) % rect.h);
            *upright.entry(square(&|cell| sample.get(wrapped(cell)).unwrap_or(Terrain::WALL))).or_default() += 1;
            (upright.len() <= MOST_PATTERNS).then_some(()).ok_or_else(too_many)?;
        }
        let mut all = BTreeMap::<Square, u64>::new();
        for turn in (0..if turn { Turn::COUNT } else { 1 }).map(|number| Turn::new(number, window)) {
            for (pattern, count) in &upright {
                let turned = square(&|cell| pattern[turn.cell(cell).y as usize][turn.cell(cell).x as usize]);
                *all.entry(turned).or_default() += count;
            }
        }
        match all.len() {
            0 => Err("the sample has no terrain".into()),
            1..=MOST_PATTERNS => Ok(Self { side, all: all.into_iter().collect() }),
            _ => Err(too_many()),
        }
    }

    /// Whether `next` can lie one cell away from `pattern`, which it does if they agree where they overlap.
    pub(super) fn fit(&self, pattern: usize, dir: Dir, next: usize) -> bool {
        let (window, step) = (Rect::new(0, 0, self.side, self.side), dir.offset());
        let symbol = |pattern: usize, cell: Cell| self.all[pattern].0[cell.y as usize][cell.x as usize];
        window.intersection(window.moved(step)).cells().all(|cell| symbol(pattern, cell) == symbol(next, cell - step))
    }
}
