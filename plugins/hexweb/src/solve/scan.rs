//! Seats node after node in the board's order. The three neighbours above and to the left are decided by then, so one
//! look-up gives the arrow sets that agree with them.

use super::Budget;
use crate::board::{HAS, MOST};
use crate::{Arrows, Dir, Layout, Problem};

/// The directions in which a node's neighbours come earlier than it.
pub(super) const BACK: [Dir; 3] = [Dir::Up, Dir::LeftDown, Dir::LeftUp];

/// The arrow sets that have just these of [`BACK`], a bit for each.
pub(super) const AGREES: [u64; 8] = {
    let (mut table, mut entry) = ([u64::MAX; 8], 0);
    while entry < 24 {
        let (wanted, bit) = (entry / 3, entry % 3);
        let has = HAS[BACK[bit] as usize];
        table[wanted] &= if wanted >> bit & 1 == 1 { has } else { !has };
        entry += 1;
    }
    table
};

/// Steps between two looks at the budget.
const STRIDE: u64 = 256;

pub(super) fn run(problem: &Problem, budget: &mut Budget, mut visit: impl FnMut(&Layout) -> bool) -> bool {
    let (mut layout, mut stock, mut kinds) = (Layout::FREE, problem.stock, problem.kinds);
    let mut untried = [0; super::SCANNED];
    let (last, mut node, mut steps) = (problem.board.len() - 1, 0, 0);
    let mut options = kinds & problem.fits[0];
    let complete = 'search: loop {
        while options == 0 {
            if node == 0 {
                break 'search true;
            }
            node -= 1;
            stock[layout[node].index()] += 1;
            kinds |= 1 << layout[node].index();
            options = untried[node];
        }
        steps += 1;
        if steps % STRIDE == 0 && !budget.spend(STRIDE) {
            break false;
        }
        let kind = options.trailing_zeros() as usize % MOST;
        options &= options - 1;
        layout[node] = Arrows::from_index(kind);
        if node == last {
            if visit(&layout) {
                continue;
            }
            break false;
        }
        let left = kinds ^ u64::from(stock[kind] == 1) << kind;
        let next = &problem.board.next[node + 1];
        let asks = |bit: usize| usize::from(layout[next[BACK[bit] as usize].into()].has(BACK[bit].opposite())) << bit;
        let ahead = left & problem.fits[node + 1] & AGREES[asks(0) | asks(1) | asks(2)];
        if ahead != 0 && left & !problem.fits_later[node + 1] == 0 {
            stock[kind] -= 1;
            untried[node] = options;
            (kinds, options, node) = (left, ahead, node + 1);
        }
    };
    budget.spend(steps % STRIDE);
    complete
}
