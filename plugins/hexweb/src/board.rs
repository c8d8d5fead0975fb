//! A board indexed for search. Sets of nodes and sets of arrow sets are both 64-bit masks.

use std::ops::{Index, IndexMut};

use crate::{Arrows, Dir, Node};

/// The most nodes, and the number of arrow sets.
pub(crate) const MOST: usize = 64;
const _: () = assert!(MOST == barrow_engine::limits::PUZZLE_NODES);

/// For each direction, the arrow sets that have it.
pub(crate) const HAS: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// The indices of a mask's set bits, lowest first.
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// One of a mask's set bits, by chance.
pub(crate) fn pick(mask: u64, rng: &mut barrow_engine::rng::Rng) -> Option<usize> {
    bits(mask).nth(rng.below(mask.count_ones() as usize))
}

/// The nodes of a board in their sorted order, each known by its index in that.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    nodes: Vec<Node>,
    /// Each node's neighbour each way, or [`MOST`] where there is none.
    pub(crate) next: [[u8; 6]; MOST],
}

impl Board {
    /// Indexes at most [`MOST`] different nodes.
    pub(crate) fn new(mut nodes: Vec<Node>) -> Self {
        nodes.sort_unstable();
        let mut next = [[MOST as u8; 6]; MOST];
        for dir in [Dir::RightUp, Dir::RightDown, Dir::Down] {
            // A step keeps the order, so one sweep finds every neighbour.
            let mut other = 0;
            for (index, wanted) in nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.step(dir)?))) {
                while nodes.get(other).is_some_and(|node| *node < wanted) {
                    other += 1;
                }
                if nodes.get(other) == Some(&wanted) {
                    next[index][dir as usize] = other as u8;
                    next[other][dir.opposite() as usize] = index as u8;
                }
            }
        }
        Self { nodes, next }
    }

    /// The nodes, sorted.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Where a node is in [`Self::nodes`].
    pub fn index_of(&self, node: Node) -> Option<usize> {
        self.nodes.binary_search(&node).ok()
    }

    /// The pieces of a layout, each with its node.
    pub fn pieces<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = (Node, Arrows)> + 'a {
        self.nodes.iter().copied().zip(layout.0).filter(|(_, arrows)| !arrows.is_empty())
    }

    /// The nodes where two layouts differ.
    pub fn differences(&self, a: &Layout, b: &Layout) -> Vec<Node> {
        bits(self.differing(a, b)).map(|node| self.nodes[node]).collect()
    }

    pub(crate) fn differing(&self, a: &Layout, b: &Layout) -> u64 {
        (0..self.len()).fold(0, |mask, node| mask | u64::from(a[node] != b[node]) << node)
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn all(&self) -> u64 {
        u64::MAX.checked_shr((MOST - self.len()) as u32).unwrap_or(0)
    }

    pub(crate) fn neighbours(&self, node: usize) -> impl Iterator<Item = (Dir, usize)> {
        Dir::ALL.into_iter().zip(self.next[node].map(usize::from)).filter(|(_, other)| *other < MOST)
    }

    pub(crate) fn is_solved(&self, layout: &Layout) -> bool {
        let answered = |node: usize, dir: Dir| layout[self.next[node][dir as usize].into()].has(dir.opposite());
        (0..self.len()).all(|node| layout[node].iter().all(|dir| answered(node, dir)))
    }

    /// Gives two neighbours the arrows that point at each other.
    pub(crate) fn join(&self, layout: &mut Layout, node: usize, dir: Dir) {
        let other = self.next[node][dir as usize].into();
        layout[node] = layout[node].with(dir, true);
        layout[other] = layout[other].with(dir.opposite(), true);
    }
}

/// The arrows on each node of a [`Board`], by its index.
// One entry more stands for everything off the board, and is always free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout([Arrows; MOST + 1]);

impl Layout {
    pub(crate) const FREE: Self = Self([Arrows::NONE; MOST + 1]);

    pub(crate) fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

impl Index<usize> for Layout {
    type Output = Arrows;

    #[inline]
    fn index(&self, node: usize) -> &Arrows {
        &self.0[node]
    }
}

impl IndexMut<usize> for Layout {
    #[inline]
    fn index_mut(&mut self, node: usize) -> &mut Arrows {
        &mut self.0[node]
    }
}
