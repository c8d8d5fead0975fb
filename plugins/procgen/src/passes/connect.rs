//! Which rooms could be joined.

use std::collections::BTreeSet;

use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::prelude::*;
use super::spanning_tree::split_tree;
use crate::region::squared_distance;
use crate::{Edge, RegionKind};

/// Draws edges between rooms that lie near each other, in place of any earlier edges. Every room can
/// be reached along them. Nothing is carved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Connect {
    /// How neighbours are chosen.
    pub method: ConnectMethod,
    /// How many rooms each is joined to by the `Nearest` method.
    #[reflect(@Bounds(1.0, 8.0))]
    pub neighbours: u32,
}

/// How a room's neighbours are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum ConnectMethod {
    /// Triangles that never cross, less the long sides of very flat ones.
    Delaunay,
    /// Its nearest rooms, and the shortest edges that join up the groups so made.
    Nearest,
}

impl Default for Connect {
    fn default() -> Self {
        Self { method: ConnectMethod::Delaunay, neighbours: 3 }
    }
}

impl Pass for Connect {
    fn name(&self) -> &str {
        "Connect"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Rooms]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Edges]
    }

    fn apply(&self, ctx: &mut GenContext, _: &mut Rng) {
        let anchors: Vec<_> = ctx.regions().iter().map(|region| region.anchor()).collect();
        let sites = ctx.regions_of(RegionKind::Room).map(|(region, _)| Site::new(region, anchors[region]));
        let Ok(mesh) = DelaunayTriangulation::bulk_load(sites.collect()) else {
            return ctx.fail("the rooms cannot be triangulated");
        };
        let edges = match self.method {
            ConnectMethod::Delaunay => sound_edges(&mesh),
            ConnectMethod::Nearest => {
                let (mut edges, _) = split_tree(&sound_edges(&mesh), &anchors);
                for room in mesh.vertices().take_while(|_| !ctx.should_stop()) {
                    push_nearest(&mut edges, &mesh, room, self.neighbours as usize, &anchors);
                }
                edges
            }
        };
        ctx.set_edges(edges);
    }
}

type Mesh = DelaunayTriangulation<Site>;

struct Site {
    region: usize,
    position: Point2<f64>,
}

impl Site {
    /// Rooms often lie four on a circle, where the triangles would be the library's choice and could
    /// change with its version. A tiny fixed nudge leaves it none.
    fn new(region: usize, at: Cell) -> Self {
        let hash = barrow_engine::hash::of_bytes(&(region as u64).to_le_bytes());
        let nudged = |place: i32, bits: u64| f64::from(place) + f64::from(bits as u16) / f64::from(1 << 26);
        Self { region, position: Point2::new(nudged(at.x, hash), nudged(at.y, hash >> 16)) }
    }
}

impl HasPosition for Site {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.position
    }
}

/// The edges that face no angle over 120 degrees. One that does runs past a third room, through
/// which its ends are joined anyway.
fn sound_edges(mesh: &Mesh) -> Vec<Edge> {
    let sound = mesh.undirected_edges().filter(|edge| {
        let ([a, b], side) = (edge.positions(), edge.as_directed());
        [side, side.rev()].iter().filter_map(|side| side.opposite_position()).all(|corner| {
            let (u, v) = ((a.x - corner.x, a.y - corner.y), (b.x - corner.x, b.y - corner.y));
            let dot = u.0 * v.0 + u.1 * v.1;
            dot >= 0.0 || 4.0 * dot * dot <= (u.0 * u.0 + u.1 * u.1) * (v.0 * v.0 + v.1 * v.1)
        })
    });
    sound.map(|edge| edge.vertices().map(|end| end.data().region)).map(|[a, b]| Edge::new(a, b)).collect()
}

/// The next nearest room always shares an edge of the mesh with one that is nearer, so only those are looked at.
fn push_nearest(
    edges: &mut Vec<Edge>,
    mesh: &Mesh,
    room: spade::handles::VertexHandle<'_, Site>,
    count: usize,
    anchors: &[Cell],
) {
    let from = room.data().region;
    let (mut seen, mut waiting, mut last) = (BTreeSet::from([from]), BTreeSet::new(), room);
    for _ in 0..count {
        for other in last.out_edges().map(|edge| edge.to()).filter(|other| seen.insert(other.data().region)) {
            let region = other.data().region;
            waiting.insert((squared_distance(anchors[from], anchors[region]), region, other.fix()));
        }
        let Some((_, region, handle)) = waiting.pop_first() else { return };
        edges.push(Edge::new(from, region));
        last = mesh.vertex(handle);
    }
}
