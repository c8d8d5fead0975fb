//! The 4-connected parts of a set, found from its runs along each row.

use barrow_engine::grid::Rect;
use barrow_engine::jobs::Progress;

use super::CellSet;
use super::set::ones;

/// Members side by side in a row. Sides are at most 8,192 cells, so places fit 16 bits.
#[derive(Clone, Copy, Debug)]
struct Run {
    y: u16,
    start: u16,
    end: u16,
    /// While joining, an earlier run of the same part or itself; afterwards, the part.
    link: u32,
}

/// The 4-connected parts of a set, numbered in the row order of their first cells.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    runs: Vec<Run>,
    sizes: Vec<u32>,
}

impl Parts {
    /// Finds the parts. When cancelled it finds none.
    pub fn of(set: &CellSet, progress: &Progress) -> Self {
        let mut runs = Vec::with_capacity(set.words.len() * 6);
        let mut above = 0;
        for (y, row) in set.words.chunks(set.stride).enumerate() {
            if progress.is_cancelled() {
                return Self::default();
            }
            let first = runs.len();
            push_runs(&mut runs, y as u16, row);
            join_rows(&mut runs, above, first);
            above = first;
        }
        let mut sizes = Vec::new();
        for index in 0..runs.len() {
            let link = runs[index].link as usize;
            let part = if link == index {
                sizes.push(0);
                sizes.len() as u32 - 1
            } else {
                runs[link].link
            };
            runs[index].link = part;
            sizes[part as usize] += u32::from(runs[index].end - runs[index].start);
        }
        Self { runs, sizes }
    }

    /// How many cells each part has.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The part with the most cells; of equals, the first.
    pub fn largest(&self) -> Option<usize> {
        (0..self.sizes.len()).rev().max_by_key(|part| self.sizes[*part])
    }

    /// Every run of cells with its part, in row order.
    pub fn runs(&self) -> impl Iterator<Item = (Rect, usize)> + '_ {
        let rect = |run: &Run| Rect::new(run.start.into(), run.y.into(), (run.end - run.start).into(), 1);
        self.runs.iter().map(move |run| (rect(run), run.link as usize))
    }

    /// Takes out of the set every part that `keep` refuses.
    pub fn retain(&self, set: &mut CellSet, keep: impl Fn(usize) -> bool) {
        self.runs().filter(|(_, part)| !keep(*part)).for_each(|(run, _)| set.fill(run, false));
    }
}

fn push_runs(runs: &mut Vec<Run>, y: u16, row: &[u64]) {
    let (mut unended, mut carry) = (runs.len(), 0);
    let row_end = (row.len() * 64) as u16;
    for (word, x) in row.iter().zip((0_u16..).step_by(64)) {
        let west = word << 1 | carry;
        carry = word >> 63;
        for bit in ones(word & !west) {
            runs.push(Run { y, start: x + bit as u16, end: row_end, link: runs.len() as u32 });
        }
        for bit in ones(!word & west) {
            runs[unended].end = x + bit as u16;
            unended += 1;
        }
    }
}

/// Joins the runs from `first` on with those that they touch in the row before, which starts at `above`.
fn join_rows(runs: &mut [Run], mut above: usize, first: usize) {
    let mut here = first;
    while above < first && here < runs.len() {
        let (upper, lower) = (runs[above], runs[here]);
        if upper.start < lower.end && lower.start < upper.end {
            let (a, b) = (root(runs, upper.link), root(runs, lower.link));
            runs[a.max(b) as usize].link = a.min(b);
        }
        above += usize::from(upper.end <= lower.end);
        here += usize::from(lower.end <= upper.end);
    }
}

fn root(runs: &mut [Run], mut run: u32) -> u32 {
    loop {
        let link = runs[run as usize].link;
        if link == run {
            return run;
        }
        runs[run as usize].link = runs[link as usize].link;
        run = link;
    }
}
