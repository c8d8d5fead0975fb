//! What depends on a cell's neighbours, for 64 cells at once.

use super::CellSet;

/// 64 cells of a row with those around them: `[row above, own row, row below]`, each `[west, middle, east]`.
pub type Around = [[u64; 3]; 3];

impl CellSet {
    fn each_around(&self, mut visit: impl FnMut(usize, Around)) {
        let blank = vec![0; self.stride];
        let row = |y: usize| self.words.chunks(self.stride).nth(y).unwrap_or(&blank);
        for y in 0..self.rect().h as usize {
            let rows = [row(y.wrapping_sub(1)), row(y), row(y + 1)];
            for x in 0..self.stride {
                let three = |row: &[u64]| {
                    let [before, after] = [x.wrapping_sub(1), x + 1].map(|x| row.get(x).copied().unwrap_or(0));
                    [row[x] << 1 | before >> 63, row[x], row[x] >> 1 | after << 63]
                };
                visit(y * self.stride + x, rows.map(three));
            }
        }
    }

    /// How many members pass a test of the cells around them.
    pub(crate) fn count_where(&self, test: impl Fn(Around) -> u64) -> usize {
        let mut count = 0;
        self.each_around(|_, around| count += (around[1][1] & test(around)).count_ones() as usize);
        count
    }

    /// The cells, members or not, that pass a test of the cells around them.
    pub(crate) fn select(&self, test: impl Fn(Around) -> u64) -> Self {
        let mut chosen = self.emptied().inverted();
        self.each_around(|index, around| chosen.words[index] &= test(around));
        chosen
    }

    /// The members and the cells beside them, and with `corners` those that they touch at a corner.
    pub fn grown(&self, corners: bool) -> Self {
        let corners = if corners { !0 } else { 0 };
        self.select(|[[nw, n, ne], [w, own, e], [sw, s, se]]| own | n | e | s | w | (nw | ne | sw | se) & corners)
    }

    /// The members that have only members beside them, and with `corners` at their corners too.
    pub fn shrunk(&self, corners: bool) -> Self {
        let spared = if corners { 0 } else { !0 };
        self.select(|[[nw, n, ne], [w, own, e], [sw, s, se]]| own & n & e & s & w & (nw & ne & sw & se | spared))
    }

    /// The members that have members on two opposite sides and on no other: where a door fits.
    pub fn passages(&self) -> Self {
        self.select(|[[_, n, _], [w, own, e], [_, s, _]]| own & (n & s & !(e | w) | e & w & !(n | s)))
    }
}
