//! Walking outwards from a cell, one step at a time.

use barrow_engine::grid::Cell;

use super::CellSet;
use super::set::ones;

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// A breadth-first walk over a set. A word here is a block of 8 by 8 cells, because a front crosses
/// many cells of a block but few of a row. Only blocks on the front are visited, so the whole walk
/// costs no more than its cells, however winding the map.
#[derive(Clone, Debug)]
pub struct Wave {
    /// Blocks in a row, with an empty one at each end. There is an empty row above and below too.
    stride: usize,
    unvisited: Vec<u64>,
    /// Blocks with the cells in them that are `distance` steps away.
    front: Vec<(usize, u64)>,
    distance: u32,
    /// The next front's cells by block, and the blocks that have any.
    reached: Vec<u64>,
    touched: Vec<usize>,
}

impl Wave {
    /// A wave whose front is `from`, or is empty if that is not in the set.
    pub fn new(set: &CellSet, from: Cell) -> Self {
        let (columns, rows) = ((set.rect().w as usize).div_ceil(8), (set.rect().h as usize).div_ceil(8));
        let stride = columns + 2;
        let mut unvisited = vec![0; stride * (rows + 2)];
        for (y, row) in set.words.chunks(set.stride).enumerate() {
            let blocks = &mut unvisited[(y / 8 + 1) * stride + 1..][..columns];
            for (blocks, word) in blocks.chunks_mut(8).zip(row) {
                for (block, byte) in blocks.iter_mut().zip(word.to_le_bytes()) {
                    *block |= u64::from(byte) << (y % 8 * 8);
                }
            }
        }
        let mut front = Vec::with_capacity(64);
        if set.contains(from) {
            let (x, y) = (from.x as usize, from.y as usize);
            let (block, bit) = ((y / 8 + 1) * stride + x / 8 + 1, 1 << (y % 8 * 8 + x % 8));
            unvisited[block] &= !bit;
            front.push((block, bit));
        }
        let count = unvisited.len();
        Self { stride, unvisited, front, distance: 0, reached: vec![0; count], touched: vec![0; count + 1] }
    }

    /// Moves the front one step on. Where nothing is left to reach, it stays and this returns false.
    pub fn advance(&mut self) -> bool {
        let (unvisited, reached, touched) = (&self.unvisited[..], &mut self.reached[..], &mut self.touched[..]);
        let mut count = 0;
        // No branch here: which neighbours a front reaches cannot be predicted.
        let mut reach = |block: usize, cells: u64| {
            let (before, cells) = (reached[block], cells & unvisited[block]);
            reached[block] = before | cells;
            touched[count] = block;
            count += usize::from((before == 0) & (cells != 0));
        };
        for &(block, cells) in &self.front {
            reach(block, (cells & !EAST_EDGE) << 1 | (cells & !WEST_EDGE) >> 1 | cells << 8 | cells >> 8);
            reach(block - 1, (cells & WEST_EDGE) << 7);
            reach(block + 1, (cells & EAST_EDGE) >> 7);
            reach(block - self.stride, cells << 56);
            reach(block + self.stride, cells >> 56);
        }
        if count == 0 {
            return false;
        }
        self.front.clear();
        self.front.extend(self.touched[..count].iter().map(|&block| {
            let cells = std::mem::take(&mut self.reached[block]);
            self.unvisited[block] &= !cells;
            (block, cells)
        }));
        self.distance += 1;
        true
    }

    /// How many steps from the first cell the front is.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// Whether the front is on this member of the set, or has passed it.
    pub fn has_reached(&self, member: Cell) -> bool {
        let (x, y) = (member.x as usize, member.y as usize);
        let block = self.unvisited.get((y / 8 + 1).saturating_mul(self.stride).saturating_add(x / 8 + 1));
        block.is_some_and(|block| block >> (y % 8 * 8 + x % 8) & 1 == 0)
    }

    /// The cells of the front, in no promised order.
    pub fn front(&self) -> impl Iterator<Item = Cell> + '_ {
        self.front.iter().flat_map(|&(block, cells)| {
            let (x, y) = ((block % self.stride - 1) as i32 * 8, (block / self.stride - 1) as i32 * 8);
            ones(cells).map(move |bit| Cell::new(x + bit as i32 % 8, y + bit as i32 / 8))
        })
    }
}
