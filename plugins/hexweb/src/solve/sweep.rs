//! Counts by sweeping the board once. Partial layouts that leave the same stock and the same arrows unanswered have the
//! same endings, so they are counted together. That suits sparse boards with many twins.

use std::collections::BTreeMap;

use super::Budget;
use super::scan::{AGREES, BACK};
use crate::board::{MOST, bits};
use crate::{Arrows, Problem};

/// The most kinds of partial layout that are kept in memory.
const STATES: usize = 2_000_000;
/// What keeping one costs, in steps of a scan.
const COST: u64 = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    /// A bit for each piece and free node still to seat, twins side by side.
    stock: u64,
    /// For each of [`BACK`], the nodes that must point that way.
    asked: [u64; 3],
}

pub(super) fn count(problem: &Problem, budget: &mut Budget) -> Option<u128> {
    let (mut twins, mut used) = ([0; MOST], 0);
    for kind in bits(problem.kinds) {
        twins[kind] = u64::MAX >> (MOST - usize::from(problem.stock[kind])) << used;
        used += problem.stock[kind];
    }
    let mut partials = BTreeMap::from([(Partial { stock: problem.board.all(), asked: [0; 3] }, 1_u128)]);
    for node in 0..problem.board.len() {
        let mut longer = BTreeMap::new();
        for (partial, ways) in partials {
            let asks = (0..3).fold(0, |asks, bit| asks | (partial.asked[bit] >> node & 1) << bit);
            for kind in bits(problem.kinds & problem.fits[node] & AGREES[asks as usize]) {
                let Some(taken) = bits(partial.stock & twins[kind]).next() else { continue };
                let asked = std::array::from_fn(|bit| {
                    let dir = BACK[bit].opposite();
                    let points = Arrows::from_index(kind).has(dir);
                    partial.asked[bit] & !(1 << node)
                        | if points { 1 << problem.board.next[node][dir as usize] } else { 0 }
                });
                let total: &mut u128 = longer.entry(Partial { stock: partial.stock ^ 1 << taken, asked }).or_default();
                *total = total.checked_add(ways)?;
                if longer.len() > STATES || !budget.spend(COST) {
                    return None;
                }
            }
        }
        partials = longer;
    }
    // Every node is seated, so at most one is left.
    Some(partials.into_values().sum())
}
