//! The connected parts of a level's floor, found a run of cells at a time.

use std::ops::Range;

use barrow_crawl::TerrainKinds;
use barrow_engine::grid::{Cell, Rect, Terrain};
use petgraph::unionfind::UnionFind;

/// Lints run after every edit, so a level with more cells than this is taken to be all one part.
const MOST_CELLS: i64 = 2_048 * 2_048;

/// For each row, its runs of floor with the number of the part that each is in. Without rows, all is one part.
pub(super) struct Regions(Option<Vec<Vec<Run>>>);

type Run = (Range<i32>, usize);

impl Regions {
    /// A level that is taken to be all one part.
    pub const WHOLE: Self = Self(None);

    /// `opened` are cells that count as floor whatever is painted there.
    pub fn of(terrain: &Terrain, kinds: TerrainKinds, opened: &[Rect]) -> Self {
        let map = terrain.rect();
        if i64::from(map.w) * i64::from(map.h) > MOST_CELLS {
            return Self::WHOLE;
        }
        let (mut rows, mut count) = (Vec::<Vec<Run>>::new(), 0);
        for y in 0..map.h {
            let (row, mut runs, mut x) = (Rect::new(0, y, map.w, 1), Vec::<Range<i32>>::new(), 0);
            for alike in terrain.symbols().read(row).chunk_by(|a, b| a == b) {
                let end = x + alike.len() as i32;
                runs.extend(kinds.walkable(Some(alike[0])).then_some(x..end));
                x = end;
            }
            runs.extend(
                opened
                    .iter()
                    .map(|rect| rect.intersection(row))
                    .filter(|rect| !rect.is_empty())
                    .map(|rect| rect.x..rect.right()),
            );
            runs.sort_by_key(|run| run.start);
            runs.dedup_by(|next, run| (next.start <= run.end).then(|| run.end = run.end.max(next.end)).is_some());
            rows.push(runs.into_iter().zip(count..).collect());
            count += rows.last().map_or(0, Vec::len);
        }
        let mut parts = UnionFind::new(count);
        for (above, below) in rows.iter().zip(rows.iter().skip(1)) {
            for (run, part) in below {
                touching(above, run.clone()).for_each(|other| _ = parts.union(*part, other));
            }
        }
        rows.iter_mut().flatten().for_each(|(_, part)| *part = parts.find_mut(*part));
        Self(Some(rows))
    }

    /// The parts that have a cell in a rectangle, some more than once.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let rows = self
            .0
            .iter()
            .flat_map(move |rows| rows.iter().take(rect.bottom().max(0) as usize).skip(rect.y.max(0) as usize));
        rows.flat_map(move |row| touching(row, rect.x..rect.right())).chain(self.0.is_none().then_some(0))
    }

    /// The part that has a cell, if that is floor.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        self.within(Rect::spanning(cell, cell)).next()
    }
}

fn touching(row: &[Run], span: Range<i32>) -> impl Iterator<Item = usize> {
    let from = &row[row.partition_point(|(run, _)| run.end <= span.start)..];
    from.iter().take_while(move |(run, _)| run.start < span.end).map(|(_, part)| *part)
}
