//! Draws boards and pieces, large and small.

use barrow_hexweb::{Arrows, Dir, Node, Puzzle};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};

use crate::theme::{Colors, colors, icons};

/// From a hexagon's centre to the middle of a side, where its corner is 1 away.
pub(super) const SIDE: f32 = 0.866;

/// The box around some nodes' hexagons, in the lattice's units.
pub(super) fn bounds(nodes: &[Node]) -> Rect {
    let around = |node: &Node| Rect::from_center_size(node.centre().into(), vec2(2.0, 2.0 * SIDE));
    nodes.iter().map(around).reduce(Rect::union).unwrap_or_else(|| around(&Node::default()))
}

/// A lattice on the screen.
pub(super) struct Lattice {
    pub painter: Painter,
    pub colors: Colors,
    origin: Pos2,
    /// From a hexagon's centre to its corner, in points.
    pub size: f32,
}

impl Lattice {
    /// Fits `bounds` into a rectangle.
    pub fn fit(ui: &Ui, rect: Rect, bounds: Rect) -> Self {
        let size = (rect.size() / bounds.size().max(Vec2::splat(1.0))).min_elem().clamp(1.0, 68.0);
        let origin = rect.center() - bounds.center().to_vec2() * size;
        Self { painter: ui.painter().clone(), colors: colors(ui), origin, size }
    }

    pub fn centre(&self, node: Node) -> Pos2 {
        self.origin + Vec2::from(node.centre()) * self.size
    }

    /// The node under a point, and the side that the point is near, unless it is near the centre.
    pub fn under(&self, point: Pos2) -> (Node, Option<Dir>) {
        let node = Node::under(((point - self.origin) / self.size).into());
        let along = |dir: &Dir| (point - self.centre(node)).dot(dir.unit().into()) / self.size;
        (node, Dir::ALL.into_iter().max_by(|a, b| along(a).total_cmp(&along(b))).filter(|dir| along(dir) > 0.5))
    }

    fn along(&self, centre: Pos2, dir: Dir, distance: f32) -> Pos2 {
        centre + Vec2::from(dir.unit()) * distance * self.size
    }

    pub fn stroke(&self, share: f32, color: Color32) -> Stroke {
        Stroke::new((self.size * share).max(1.0), color)
    }

    pub fn hexagon(&self, centre: Pos2, scale: f32, fill: Color32, stroke: Stroke) {
        let corners = [(1.0, 0.0), (0.5, SIDE), (-0.5, SIDE), (-1.0, 0.0), (-0.5, -SIDE), (0.5, -SIDE)];
        let corners = corners.map(|(x, y)| centre + vec2(x, y) * scale * self.size);
        self.painter.add(Shape::convex_polygon(corners.to_vec(), fill, stroke));
    }

    pub fn outline(&self, node: Node, color: Color32) {
        self.hexagon(self.centre(node), 0.95, Color32::TRANSPARENT, self.stroke(0.045, color));
    }

    /// The board's nodes, with some lit up.
    pub fn nodes(&self, nodes: &[Node], lit: &[Node]) {
        let Colors { panel, line, selected, accent, .. } = self.colors;
        for node in nodes {
            let (fill, rim) = if lit.contains(node) {
                (selected, self.stroke(0.04, accent))
            } else {
                (panel, Stroke::new(1.0, line))
            };
            self.hexagon(self.centre(*node), 0.95, fill, rim);
            self.painter.circle_filled(self.centre(*node), (self.size * 0.06).max(1.0), self.colors.hover);
        }
    }

    /// An answered arrow is solid and runs on to its neighbour. One that is not is hollow, and ends in a cross.
    pub fn arrow(&self, centre: Pos2, dir: Dir, color: Color32, answered: bool) {
        let (at, aside) = (|distance| self.along(centre, dir, distance), Vec2::from(dir.unit()).rot90() * self.size);
        let head = vec![at(0.68), at(0.42) + aside * 0.15, at(0.42) - aside * 0.15];
        if answered {
            self.painter.line_segment([centre, at(SIDE + 0.01)], self.stroke(0.075, color));
            self.painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
        } else {
            let thin = self.stroke(0.035, color);
            self.painter.line_segment([centre, at(0.42)], thin);
            self.painter.add(Shape::closed_line(head, thin));
            for lean in [-0.055, 0.055] {
                self.painter.line_segment([at(0.72) + aside * lean, at(0.83) - aside * lean], thin);
            }
        }
    }

    fn body(&self, centre: Pos2, pinned: bool) {
        let Colors { raised, hover, weak, .. } = self.colors;
        let (fill, rim) = if pinned {
            (hover, self.stroke(0.04, weak))
        } else {
            (raised, self.stroke(0.025, weak.gamma_multiply(0.45)))
        };
        self.hexagon(centre, 0.82, fill, rim);
    }

    /// What marks a pinned piece.
    pub fn pin(&self, centre: Pos2, color: Color32) {
        self.painter.circle_filled(centre, self.size * 0.27, color);
        if self.size > 14.0 {
            let font = FontId::proportional((self.size * 0.36).round());
            self.painter.text(centre, Align2::CENTER_CENTER, icons::PUSH_PIN, font, self.colors.base);
        }
    }

    fn face(&self, centre: Pos2, arrows: Arrows, unmet: Arrows, pinned: bool) {
        let Colors { consequence, error, text, raised, .. } = self.colors;
        for dir in arrows.iter() {
            self.arrow(centre, dir, if unmet.has(dir) { error } else { consequence }, !unmet.has(dir));
        }
        let hub = if unmet.is_empty() && !arrows.is_empty() { consequence } else { text };
        if pinned {
            self.pin(centre, text);
        } else {
            self.painter.circle(centre, self.size * 0.13, raised, self.stroke(0.06, hub));
        }
    }

    /// Each piece at its entry of `places`. One may be held, at a point of its own.
    pub fn pieces(&self, puzzle: &Puzzle, places: &[Node], held: Option<(usize, Pos2)>) {
        let pieces = || puzzle.pieces.iter().zip(places).enumerate().take(barrow_engine::limits::PUZZLE_NODES);
        let resting = || pieces().filter(|(index, _)| held.is_none_or(|(held, _)| held != *index));
        resting().for_each(|(_, (piece, at))| self.body(self.centre(*at), piece.pinned));
        for (index, (piece, at)) in resting() {
            self.face(self.centre(*at), piece.arrows, puzzle.unmet(places, index), piece.pinned);
        }
        if let Some(((_, (piece, _)), (index, centre))) = held.and_then(|held| pieces().nth(held.0).zip(Some(held))) {
            self.hexagon(centre + vec2(0.0, self.size * 0.1), 0.86, Color32::from_black_alpha(70), Stroke::NONE);
            self.hexagon(centre, 0.84, self.colors.hover, self.stroke(0.045, self.colors.accent));
            self.face(centre, piece.arrows, puzzle.unmet(places, index), false);
        }
    }

    /// The upright line in which nodes are mirrored.
    pub fn axis(&self, rect: Rect) {
        let ends = [pos2(self.origin.x, rect.top()), pos2(self.origin.x, rect.bottom())];
        self.painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, self.colors.accent), 6.0, 5.0));
    }
}

/// A whole puzzle on a card, with some nodes lit up.
pub(super) fn card(ui: &Ui, rect: Rect, puzzle: &Puzzle, places: &[Node], lit: &[Node], hovered: bool) {
    let colors = colors(ui);
    let rim = Stroke::new(1.0, if hovered { colors.accent } else { colors.line });
    ui.painter().rect(rect, 6.0, colors.base, rim, egui::StrokeKind::Inside);
    let mut lattice = Lattice::fit(ui, rect.shrink(8.0), bounds(&puzzle.nodes));
    lattice.painter.shrink_clip_rect(rect);
    lattice.nodes(&puzzle.nodes, lit);
    lattice.pieces(puzzle, places, None);
}
