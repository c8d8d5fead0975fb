//! A set of cells as a shape to fill and to outline, on any kind of grid.

use barrow_engine::grid::{Cell, Dir, Rect as Cells};
use barrow_project::editing::{Region, neighbours};
use barrow_tiles::Projection;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke};

use super::stage::Lattice;
use crate::canvas::View;

/// Past this many pieces, the rest of a ragged shape is not drawn.
const MOST_PIECES: usize = 40_000;
/// With more edges than this in view, they would be too close to tell apart, and a stronger wash stands for them.
const MOST_EDGES: usize = 8_000;

/// In the level's pixels.
pub(super) struct Silhouette {
    fills: Vec<Vec<Pos2>>,
    edges: Vec<[Pos2; 2]>,
    pub bounds: Rect,
}

/// Whether every step from cell to cell is alike, so that a rectangle of cells has four straight sides.
pub(super) fn is_straight(lattice: &Lattice) -> bool {
    !matches!(lattice.grid.projection, Projection::Staggered { .. } | Projection::Hexagonal { .. })
}

/// The corners of some cells of a straight grid, clockwise from the top left.
pub(super) fn corners(lattice: &Lattice, cells: Cells) -> [Pos2; 4] {
    let (left, top, right, bottom) = (cells.x, cells.y, cells.right(), cells.bottom());
    [(left, top), (right, top), (right, bottom), (left, bottom)].map(|corner| lattice.outline(Cell::from(corner))[0])
}

/// Paints straight lines of the level as one mesh, which costs far less than a shape for each.
pub(super) fn lines(painter: &Painter, view: &View, lines: impl IntoIterator<Item = [Pos2; 2]>, stroke: Stroke) {
    let mut mesh = Mesh::default();
    for [from, to] in lines.into_iter().map(|ends| ends.map(|end| view.transform * end)) {
        if Rect::from_two_pos(from, to).expand(stroke.width).intersects(view.rect) {
            let along = (to - from).normalized() * stroke.width / 2.0;
            let (from, to, across) = (from - along, to + along, along.rot90());
            polygon(&mut mesh, [from - across, to - across, to + across, from + across], stroke.color);
        }
    }
    painter.add(mesh);
}

fn polygon(mesh: &mut Mesh, corners: impl IntoIterator<Item = Pos2>, color: Color32) {
    let first = mesh.vertices.len() as u32;
    corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, color));
    (first + 2..mesh.vertices.len() as u32).for_each(|corner| mesh.add_triangle(first, corner - 1, corner));
}

impl Silhouette {
    pub fn of(region: &Region, lattice: &Lattice) -> Self {
        let (mut fills, mut edges) = (Vec::new(), Vec::new());
        if is_straight(lattice) {
            let pieces = |region: &Region| region.rects().into_iter().take(MOST_PIECES).map(|it| corners(lattice, it));
            fills.extend(pieces(region).map(Vec::from));
            for (side, dir) in Dir::ALL.into_iter().enumerate() {
                edges.extend(pieces(&region.side(dir)).map(|corners| [corners[side], corners[(side + 1) % 4]]));
            }
        } else {
            fills.extend(region.cells().take(MOST_PIECES).map(|cell| lattice.outline(cell)));
            let rim = region.edge();
            let near_rim = Dir::ALL.into_iter().fold(rim.clone(), |all, dir| all.with(&rim.moved(dir.offset())));
            for cell in near_rim.and(region).cells().take(MOST_PIECES) {
                let corners = lattice.outline(cell);
                let sides = corners.iter().zip(corners.iter().cycle().skip(1)).zip(neighbours(&lattice.grid, cell));
                edges.extend(sides.filter(|(_, beyond)| !region.contains(*beyond)).map(|((a, b), _)| [*a, *b]));
            }
        }
        Self { bounds: Rect::from_points(edges.as_flattened()), fills, edges }
    }

    /// Paints it with a wash of this strength, inside an outline of this width.
    pub fn paint(&self, painter: &Painter, view: &View, color: Color32, wash: f32, width: f32) {
        if !self.bounds.intersects(view.visible()) {
            return;
        }
        let (mut mesh, seen) = (Mesh::default(), view.visible().expand(4.0 / view.zoom()));
        let edges = self.edges.iter().filter(|ends| Rect::from_points(*ends).intersects(seen)).take(MOST_EDGES + 1);
        let edges = Some(Vec::from_iter(edges.copied())).filter(|edges| edges.len() <= MOST_EDGES);
        let wash = if edges.is_some() { wash } else { wash.max(0.4) };
        let fills = self.fills.iter().take_while(|_| wash > 0.0);
        for fill in fills.filter(|corners| Rect::from_points(corners).intersects(seen)) {
            polygon(&mut mesh, fill.iter().map(|corner| view.transform * *corner), color.gamma_multiply(wash));
        }
        painter.add(mesh);
        for stroke in [Stroke::new(width + 2.0, Color32::from_black_alpha(110)), Stroke::new(width, color)] {
            lines(painter, view, edges.iter().flatten().copied(), stroke);
        }
    }
}
