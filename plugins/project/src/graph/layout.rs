//! Where nodes stand: a row for each chain, and columns of rows once there are many.

use super::{Graph, Node, Point};

/// The width of every node.
pub const NODE_WIDTH: i32 = 224;
/// Nodes that are laid out or dragged stand on multiples of this.
pub const GRID: i32 = 8;
/// From one node of a row to the next.
const PITCH: i32 = NODE_WIDTH + 5 * GRID;
/// Between rows: room for a finding under one, and a sentence over the next.
const ROW_GAP: i32 = 10 * GRID;
/// No column is broken before it is this high.
const LEAST_COLUMN: i32 = 3000;
/// Places from a file are held within this, so that sums cannot overflow and an `f32` is exact.
const FARTHEST: i32 = 1 << 22;

pub(super) fn offset(at: Point, by: Point) -> Point {
    let sum = |a: i32, b: i32| a.saturating_add(b).clamp(-FARTHEST, FARTHEST);
    (sum(at.0, by.0), sum(at.1, by.1))
}

impl Node {
    /// Where a row under it starts.
    fn next_row(&self) -> i32 {
        offset(self.at, (0, self.height + ROW_GAP + GRID - 1)).1.div_euclid(GRID) * GRID
    }

    /// Whether the two cover each other.
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.at.0 - other.at.0).abs() < NODE_WIDTH
            && self.at.1 < other.at.1 + other.height
            && other.at.1 < self.at.1 + self.height
    }
}

/// The top left corner of some nodes, and where a row under them starts.
fn bounds<'a>(nodes: impl Iterator<Item = &'a Node>) -> Option<(Point, i32)> {
    nodes
        .map(|node| (node.at, node.next_row()))
        .reduce(|(a, under_a), (b, under_b)| ((a.0.min(b.0), a.1.min(b.1)), under_a.max(under_b)))
}

impl Graph {
    pub(super) fn bounds(&self) -> Option<(Point, i32)> {
        bounds(self.nodes.iter().filter(|node| node.seat.is_some()))
    }

    pub(super) fn under_all(&self) -> Point {
        self.bounds().map_or((0, 0), |((left, _), under)| (left, under))
    }

    /// Moves a node down until it covers none of some others.
    fn sink(&mut self, node: usize, others: &[usize]) {
        let column =
            |other: &&usize| **other != node && (self.nodes[**other].at.0 - self.nodes[node].at.0).abs() < NODE_WIDTH;
        let mut others: Vec<usize> = others.iter().filter(column).copied().collect();
        others.sort_by_key(|other| self.nodes[*other].at.1);
        for other in others {
            if self.nodes[node].overlaps(&self.nodes[other]) {
                self.nodes[node].at.1 = self.nodes[other].next_row();
            }
        }
    }

    /// Places every node but the first `placed[chain]` of each chain.
    pub(super) fn lay_out(&mut self, placed: &[usize]) {
        let chains = self.chains.clone();
        let chains = || chains.iter().zip(placed.iter().copied());
        let mut standing: Vec<usize> = chains().flat_map(|(chain, placed)| &chain[..placed]).copied().collect();
        for (chain, placed) in chains().filter(|(_, placed)| *placed > 0) {
            for pair in chain[placed - 1..].windows(2) {
                self.nodes[pair[1]].at = offset(self.nodes[pair[0]].at, (PITCH, 0));
                self.sink(pair[1], &standing);
                standing.push(pair[1]);
            }
        }
        let start = bounds(standing.iter().map(|node| &self.nodes[*node])).map_or((0, 0), |(at, under)| (at.0, under));
        let rows: Vec<_> = chains().filter(|(_, placed)| *placed == 0).map(|(chain, _)| chain).collect();
        let area: f64 = rows.iter().copied().flatten().map(|node| f64::from(self.nodes[*node].height + ROW_GAP)).sum();
        let column_height = ((area * f64::from(PITCH)).sqrt() as i32).max(LEAST_COLUMN);
        let (mut corner, mut right) = (start, start.0);
        for row in rows {
            if corner.1 - start.1 > column_height {
                corner = offset((right, start.1), (PITCH, 0));
            }
            let mut at = corner;
            for node in row {
                self.nodes[*node].at = at;
                (at, corner.1) = (offset(at, (PITCH, 0)), corner.1.max(self.nodes[*node].next_row()));
            }
            // The sentence over a short row is wider than the row.
            right = right.max(at.0).max(corner.0 + 2 * PITCH);
        }
    }

    /// Lays all the nodes out afresh, the triggers in their order.
    pub fn tidy(&mut self) {
        self.lay_out(&vec![0; self.chains.len()]);
    }

    /// [`Self::tidy`], with room for a frame around each of some groups of nodes. The chains of a
    /// group stand together, under those that are in none.
    pub fn tidy_around(&mut self, groups: &[Vec<usize>]) {
        let mut group_of = vec![0; self.chains.len()];
        for (group, nodes) in groups.iter().enumerate() {
            nodes.iter().filter_map(|node| self.seat(*node)).for_each(|(chain, _)| group_of[chain] = group + 1);
        }
        let (chains, mut top) = (std::mem::take(&mut self.chains), 0);
        for group in 0..=groups.len() {
            let members = chains.iter().zip(&group_of).filter(|(_, of)| **of == group);
            self.chains = members.map(|(chain, _)| chain.clone()).collect();
            self.tidy();
            let nodes = self.chains.concat();
            self.move_by(&nodes, (0, top));
            top = bounds(nodes.iter().map(|node| &self.nodes[*node])).map_or(top, |(_, under)| under + ROW_GAP);
        }
        self.chains = chains;
    }

    /// Moves nodes.
    pub fn move_by(&mut self, nodes: &[usize], by: Point) {
        nodes.iter().for_each(|node| self.nodes[*node].at = offset(self.nodes[*node].at, by));
    }

    /// Puts a node in line with its chain. What follows it moves right, and rows under it move down.
    pub(super) fn make_room(&mut self, node: usize) {
        let (chain, Some((index, position))) = (self.chain_of(node).to_vec(), self.seat(node)) else { return };
        let (before, after) = (self.along(node, -1), self.along(node, 1));
        let beside = |other: usize, by| offset(self.nodes[other].at, (by, 0));
        let Some(at) = before.map(|other| beside(other, PITCH)).or(after.map(|other| beside(other, 0))) else { return };
        self.nodes[node].at = at;
        let short = after.map_or(0, |after| at.0 + PITCH - self.nodes[after].at.0);
        self.move_by(&chain[position + 1..], (short.clamp(0, PITCH), 0));

        let is_lower = |other: &&Vec<usize>| other.iter().all(|other| self.nodes[*other].at.1 > at.1);
        let others = self.chains.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, other)| other);
        let lower: Vec<usize> = others.filter(is_lower).flatten().copied().collect();
        let in_the_way =
            lower.iter().map(|other| self.nodes[*other].at).filter(|other| (other.0 - at.0).abs() < 4 * PITCH);
        let short = in_the_way.map(|other| self.nodes[node].next_row() - other.1).max().unwrap_or(0);
        self.move_by(&lower, (0, short.max(0)));
        self.sink(node, &self.chains.concat());
    }
}
