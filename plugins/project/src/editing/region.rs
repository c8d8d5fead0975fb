//! Any set of cells: a selection, or what a tool covers.

use std::collections::BTreeMap;

use barrow_engine::grid::{CHUNK, Cell, ChunkGrid, Dir, Rect};
use barrow_tiles::{Grid, Projection};

type Keys = ChunkGrid<bool>;
/// One bit for each cell of a chunk.
type Bits = [u32; CHUNK as usize];

/// A set of cells. It takes one bit a cell, and only near the cells that it holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region(BTreeMap<Cell, Bits>);

#[inline]
fn has(bits: &Bits, cell: Cell) -> bool {
    bits[(cell.y & (CHUNK - 1)) as usize] >> (cell.x & (CHUNK - 1)) & 1 == 1
}

fn is_zigzag(grid: &Grid) -> bool {
    matches!(grid.projection, Projection::Staggered { .. } | Projection::Hexagonal { .. })
}

/// The cell beyond each side of a cell, in the order of [`Grid::outline`].
pub fn neighbours(grid: &Grid, cell: Cell) -> Vec<Cell> {
    if !is_zigzag(grid) {
        return cell.neighbours().to_vec();
    }
    // Far from the origin, pixels are too coarse to mirror.
    let near = Cell::new(cell.x & 1, cell.y & 1);
    let (corners, [x, y]) = (grid.outline(near), grid.cell_rect(near).centre());
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(a, b)| grid.cell_at([a[0] + b[0] - x, a[1] + b[1] - y]) - near + cell).collect()
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        Self::from_iter([rect])
    }
}

impl FromIterator<Rect> for Region {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut region = Self::default();
        rects.into_iter().for_each(|rect| region.add_rect(rect));
        region
    }
}

impl Region {
    /// The cells of a rectangle that pass a test. `test` is asked for one chunk's key at a time.
    pub fn matching<T: FnMut(Cell) -> bool>(rect: Rect, mut test: impl FnMut(Cell) -> T) -> Self {
        let chunks = Keys::keys_over(rect).cells().filter_map(|key| {
            let (mut bits, mut passes) = (Bits::default(), test(key));
            Keys::rect_of(key).intersection(rect).cells().for_each(|cell| {
                bits[(cell.y & (CHUNK - 1)) as usize] |= u32::from(passes(cell)) << (cell.x & (CHUNK - 1));
            });
            (bits != Bits::default()).then_some((key, bits))
        });
        Self(chunks.collect())
    }

    /// The part of the ellipse in `rect` that lies in `within`.
    pub fn ellipse(rect: Rect, within: Rect) -> Self {
        let (half_w, half_h, shown) = (f64::from(rect.w) / 2.0, f64::from(rect.h) / 2.0, rect.intersection(within));
        let rows = (shown.y..shown.bottom()).map(|y| {
            let down = (f64::from(y) - f64::from(rect.y) + 0.5 - half_h) / half_h;
            let inset = ((half_w * (1.0 - (1.0 - down * down).sqrt())).round() as i32).min((rect.w - 1) / 2);
            Rect::new(rect.x.saturating_add(inset), y, rect.w - 2 * inset, 1).intersection(within)
        });
        rows.collect()
    }

    /// What a brush covers on a straight way between two cells, within a rectangle. `brush` is what
    /// it covers at (0, 0).
    pub fn line(grid: &Grid, [from, to]: [Cell; 2], brush: Rect, within: Rect) -> Self {
        const LONGEST: u32 = 1 << 17;
        let span = to - from;
        let steps = span.x.unsigned_abs().max(span.y.unsigned_abs()).clamp(1, LONGEST);
        let (zigzag, [a, b]) = (is_zigzag(grid), [from, to].map(|end| grid.cell_rect(end).centre()));
        let steps = if zigzag { steps * 4 } else { steps };
        let cells = (0..=steps).map(|step| {
            let part = f64::from(step) / f64::from(steps);
            let along = |span: i32| (f64::from(span) * part).round() as i32;
            if zigzag {
                grid.cell_at([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * part as f32))
            } else {
                from + Cell::new(along(span.x), along(span.y))
            }
        });
        cells.map(|cell| brush.moved(cell).intersection(within)).collect()
    }

    fn add_rect(&mut self, rect: Rect) {
        for key in Keys::keys_over(rect).cells() {
            let part = Keys::rect_of(key).intersection(rect);
            if !part.is_empty() {
                let row = u32::MAX >> (CHUNK - part.w) << (part.x & (CHUNK - 1));
                let rows = self.0.entry(key).or_default().iter_mut().skip((part.y & (CHUNK - 1)) as usize);
                rows.take(part.h as usize).for_each(|bits| *bits |= row);
            }
        }
    }

    /// Whether it holds no cell.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it holds a cell.
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(&Keys::key_of(cell)).is_some_and(|bits| has(bits, cell))
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        let bounds = self.0.iter().map(|(key, bits)| {
            let columns = bits.iter().fold(0, |all, row| all | row);
            let [top, bottom] = [bits.iter().position(|row| *row != 0), bits.iter().rposition(|row| *row != 0)]
                .map(|y| y.unwrap_or(0) as i32);
            let (left, right) = (columns.trailing_zeros() as i32, CHUNK - 1 - columns.leading_zeros() as i32);
            Rect::spanning(Cell::new(left, top), Cell::new(right, bottom)).moved(Keys::rect_of(*key).min())
        });
        bounds.fold(Rect::default(), Rect::union)
    }

    /// Each chunk that it touches, with a fast test of that chunk's cells.
    pub(super) fn chunks(&self) -> impl Iterator<Item = (Rect, impl Fn(Cell) -> bool)> {
        self.0.iter().map(|(key, bits)| (Keys::rect_of(*key), |cell| has(bits, cell)))
    }

    /// Its cells as pieces of rows, chunk by chunk.
    fn runs(&self) -> impl Iterator<Item = Rect> {
        self.0.iter().flat_map(|(key, bits)| {
            let corner = Keys::rect_of(*key).min();
            bits.iter().zip(0..).flat_map(move |(&row, y)| {
                let mut rest = u64::from(row);
                std::iter::from_fn(move || {
                    let x = (rest != 0).then(|| rest.trailing_zeros())?;
                    let w = (rest >> x).trailing_ones();
                    rest &= u64::MAX << (x + w);
                    Some(Rect::new(x as i32, y, w as i32, 1).moved(corner))
                })
            })
        })
    }

    /// Its cells, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.runs().flat_map(Rect::cells)
    }

    /// Its cells as few rectangles.
    pub fn rects(&self) -> Vec<Rect> {
        let mut rows: Vec<Rect> = self.runs().collect();
        rows.sort_by_key(|run| run.min());
        rows.dedup_by(|next, run| {
            let joins = (next.x, next.y) == (run.right(), run.y);
            run.w += if joins { next.w } else { 0 };
            joins
        });
        rows.sort_by_key(|row| (row.x, row.w, row.y));
        rows.dedup_by(|next, rect| {
            let joins = (next.x, next.w, next.y) == (rect.x, rect.w, rect.bottom());
            rect.h += i32::from(joins);
            joins
        });
        rows
    }

    /// The cells of either.
    pub fn with(mut self, other: &Self) -> Self {
        for (key, theirs) in &other.0 {
            self.0.entry(*key).or_default().iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours |= theirs);
        }
        self
    }

    fn masked(mut self, mask: impl Fn(Cell) -> Bits) -> Self {
        self.0.retain(|key, bits| {
            bits.iter_mut().zip(mask(*key)).for_each(|(row, mask)| *row &= mask);
            *bits != Bits::default()
        });
        self
    }

    /// Its cells that the other lacks.
    pub fn without(self, other: &Self) -> Self {
        self.masked(|key| other.0.get(&key).copied().unwrap_or_default().map(|row| !row))
    }

    /// The cells of both.
    pub fn and(self, other: &Self) -> Self {
        self.masked(|key| other.0.get(&key).copied().unwrap_or_default())
    }

    /// Its cells in a rectangle.
    pub fn within(self, rect: Rect) -> Self {
        self.masked(|key| Self::from(Keys::rect_of(key).intersection(rect)).0.remove(&key).unwrap_or_default())
    }

    /// The same shape, moved.
    pub fn moved(&self, by: Cell) -> Self {
        let mut moved = Self::default();
        for (key, bits) in &self.0 {
            // A chunk lands on up to four.
            let corner = Keys::rect_of(*key).min() + by;
            let (first, mut four) = (Keys::key_of(corner), [[0; 2 * CHUNK as usize]; 2]);
            for (y, row) in ((corner.y & (CHUNK - 1)) as usize..).zip(bits) {
                let row = u64::from(*row) << (corner.x & (CHUNK - 1));
                (four[0][y], four[1][y]) = (row as u32, (row >> CHUNK) as u32);
            }
            for step in Rect::new(0, 0, 2, 2).cells() {
                let rows = &four[step.x as usize][(step.y * CHUNK) as usize..][..CHUNK as usize];
                if rows.iter().any(|row| *row != 0) && Keys::key_of(Keys::rect_of(first + step).min()) == first + step {
                    moved.0.entry(first + step).or_default().iter_mut().zip(rows).for_each(|(old, new)| *old |= new);
                }
            }
        }
        moved
    }

    /// Its cells that have no neighbour in it on one side.
    pub fn side(&self, dir: Dir) -> Self {
        self.clone().without(&self.moved(Cell::default() - dir.offset()))
    }

    /// Its outermost cells.
    pub fn edge(&self) -> Self {
        Dir::ALL.into_iter().fold(Self::default(), |edge, dir| edge.with(&self.side(dir)))
    }

    /// The part that can be reached from a cell, from side to side.
    pub fn connected(&self, grid: &Grid, start: Cell) -> Self {
        let bounds = self.bounds();
        let index = |cell: Cell| (cell.y - bounds.y) as usize * bounds.w as usize + (cell.x - bounds.x) as usize;
        let mut unseen = vec![false; bounds.w as usize * bounds.h as usize];
        self.runs().for_each(|run| unseen[index(run.min())..][..run.w as usize].fill(true));
        let steps =
            Rect::new(0, 0, 2, 2).cells().map(|cell| neighbours(grid, cell).into_iter().map(move |to| to - cell));
        let steps: Vec<Vec<Cell>> = steps.map(Iterator::collect).collect();
        let (mut open, mut reached, by_rows) = (vec![start], Self::default(), !is_zigzag(grid));
        while let Some(cell) = open.pop() {
            let is_new = |cell: Cell| bounds.contains(cell) && unseen[index(cell)];
            if !is_new(cell) {
                continue;
            }
            let reach = |way: i32| (1..).take_while(|far| by_rows && is_new(cell + Cell::new(far * way, 0))).count();
            let (left, right) = (reach(-1) as i32, reach(1) as i32);
            let run = Rect::new(cell.x - left, cell.y, left + right + 1, 1);
            for step in &steps[((cell.y & 1) * 2 + (cell.x & 1)) as usize] {
                let mut joined = false;
                for next in run.moved(*step).cells().take_while(|_| !by_rows || step.x == 0) {
                    let new = is_new(next);
                    open.extend((new && !joined).then_some(next));
                    joined = new;
                }
            }
            unseen[index(run.min())..][..run.w as usize].fill(false);
            reached.add_rect(run);
        }
        reached
    }
}
