//! Thinning the edges to a tree with some loops.

use petgraph::unionfind::UnionFind;

use super::prelude::*;
use crate::Edge;
use crate::region::squared_distance;

/// Keeps the shortest edges that still join every room, and some of the others as loops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct SpanningTree {
    /// The share of the spare edges that stay, shorter ones more often. At 0 there is one way between any two rooms.
    #[reflect(@Bounds(0.0, 1.0))]
    pub loops: f32,
}

impl Default for SpanningTree {
    fn default() -> Self {
        Self { loops: 0.2 }
    }
}

impl Pass for SpanningTree {
    fn name(&self) -> &str {
        "SpanningTree"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Edges]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Edges]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let anchors: Vec<_> = ctx.regions().iter().map(|region| region.anchor()).collect();
        let (mut edges, mut spare) = split_tree(ctx.edges(), &anchors);
        for (length, _) in &mut spare {
            *length = length.saturating_mul(rng.between(100, 400).into());
        }
        let kept = (spare.len() as f64 * f64::from(self.loops)).round() as usize;
        if kept < spare.len() {
            spare.select_nth_unstable(kept);
        }
        edges.extend(spare.into_iter().take(kept).map(|(_, edge)| edge));
        ctx.set_edges(edges);
    }
}

/// The edges of the minimum spanning forest, and the others with their squared lengths.
pub(super) fn split_tree(edges: &[Edge], anchors: &[Cell]) -> (Vec<Edge>, Vec<(i64, Edge)>) {
    let measured = edges.iter().map(|edge| (squared_distance(anchors[edge.from], anchors[edge.to]), *edge));
    let mut spare: Vec<_> = measured.collect();
    spare.sort_unstable();
    let (mut joined, mut tree) = (UnionFind::new(anchors.len()), Vec::with_capacity(edges.len()));
    spare.retain(|(_, edge)| {
        let joins = joined.union(edge.from, edge.to);
        tree.extend(joins.then_some(*edge));
        !joins
    });
    (tree, spare)
}
