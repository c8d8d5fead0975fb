//! Ready-made boards.

use barrow_engine::limits::PUZZLE_NODES;
use barrow_engine::rng::Rng;

use crate::{Dir, Node};

/// Every node within `radius` steps of `(0, 0)`: 7, 19, 37 or 61 of them. No larger one is within the limit.
pub fn hexagon(radius: u8) -> Vec<Node> {
    let radius = i32::from(radius.min(4));
    let column = |q: i32| (-radius.min(radius + q)..=radius.min(radius - q)).map(move |r| Node::new(q, r));
    (-radius..=radius).flat_map(column).collect()
}

/// A compact board of 3 to 64 nodes that is its own mirror image, and where each node has two neighbours or more.
pub fn symmetric(nodes: usize, rng: &mut Rng) -> Vec<Node> {
    let count = nodes.clamp(3, PUZZLE_NODES);
    loop {
        if let Some(board) = grow(count, rng) {
            return board;
        }
    }
}

/// No node is further than this from `(0, 0)` along either axis, so that a column fits in 32 bits.
const REACH: i32 = 14;

/// Adds nodes with their images in the notches of the rim. It fails if one is left to add and no notch is on the axis.
fn grow(count: usize, rng: &mut Rng) -> Option<Vec<Node>> {
    let upright = count > 3 && rng.chance(0.5);
    let image = |node: Node| if upright { node.mirrored() } else { node.flipped() };
    let place = |node: Node| ((node.q + REACH + 1) as usize, node.r + REACH + 1);
    let has = |columns: &[u32; 32], node: Node| columns[place(node).0] >> place(node).1 & 1 == 1;
    let (mut nodes, mut columns) = (Vec::with_capacity(count), [0; 32]);
    let add = |nodes: &mut Vec<Node>, columns: &mut [u32; 32], node: Node| {
        for node in [node, image(node)] {
            if !has(columns, node) {
                columns[place(node).0] |= 1 << place(node).1;
                nodes.push(node);
            }
        }
    };
    for node in [(0, 0), (1, 0), (0, i32::from(upright))] {
        add(&mut nodes, &mut columns, node.into());
    }
    for _ in 0..count * count + 16 {
        if nodes.len() == count {
            return Some(nodes);
        }
        let choice = rng.below(nodes.len() * 6);
        let (from, dir) = (nodes[choice / 6], choice % 6);
        let node = from.step(Dir::ALL[dir])?;
        let beside = |turn: usize| from.step(Dir::ALL[(dir + turn) % 6]).is_some_and(|other| has(&columns, other));
        let within = node.q.abs().max(node.r.abs()).max((node.q + node.r).abs()) <= REACH;
        if within
            && !has(&columns, node)
            && (beside(1) || beside(5))
            && (nodes.len() + 1 < count || image(node) == node)
        {
            add(&mut nodes, &mut columns, node);
        }
    }
    None
}
