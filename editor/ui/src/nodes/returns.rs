//! Wires that lead back to the left. A curve would cut across the nodes between, so these go round them.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, pos2};

use super::paint::{Sight, WIRE};
use super::{Pin, Wire};

/// How far a return keeps from the nodes.
const CLEAR: f32 = 18.0;
/// Each further return out of one node keeps this much further off.
const APART: f32 = 7.0;
/// The radius of its corners.
const BEND: f32 = 10.0;

/// A wire and the corners of its way.
pub(super) struct Return {
    pub wire: Wire,
    corners: [Pos2; 6],
}

impl Return {
    /// The way of a wire that leads back, along whichever edge of its two nodes crosses the fewest of `nodes`.
    /// `earlier` are the returns that have their ways already.
    pub fn of(sight: &Sight, wire: Wire, nodes: &[usize], earlier: &[Self]) -> Option<Self> {
        let clear = CLEAR + APART * earlier.iter().filter(|other| other.wire.0.0 == wire.0.0).count() as f32;
        let (start, end) = (sight.pin(Pin::Out(wire.0)), sight.pin(Pin::In(wire.1)));
        let (from, to) = Some((sight.rect(wire.0.0), sight.rect(wire.1.0))).filter(|_| end.x < start.x)?;
        let (right, left) = (start.x + clear, end.x - CLEAR - 6.0);
        let way = |y: f32| [start, pos2(right, start.y), pos2(right, y), pos2(left, y), pos2(left, end.y), end];
        let cost = |corners: &[Pos2; 6]| {
            let crosses = |leg: &[Pos2]| {
                let leg = Rect::from_two_pos(leg[0], leg[1]).expand(4.0);
                nodes.iter().filter(|node| sight.rect(**node).intersects(leg)).count()
            };
            let length: f32 = corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            (corners[1..5].windows(2).map(crosses).sum::<usize>(), length as u32)
        };
        let lanes = [from.top() - clear, from.bottom() + clear, to.top() - clear, to.bottom() + clear];
        lanes.map(way).into_iter().min_by_key(cost).map(|corners| Self { wire, corners })
    }

    pub fn is_at(&self, point: Pos2) -> bool {
        self.corners.windows(2).any(|leg| Rect::from_two_pos(leg[0], leg[1]).expand(5.0).contains(point))
    }

    /// Paints it, with an arrowhead on the leg that runs back.
    pub fn paint(&self, painter: &Painter, color: Color32) {
        let bend = |three: &[Pos2]| {
            let near =
                |other: Pos2| three[1] + (other - three[1]).normalized() * BEND.min(other.distance(three[1]) / 2.0);
            let (before, corner, after) = (near(three[0]), three[1], near(three[2]));
            (0..=4)
                .map(move |step| step as f32 / 4.0)
                .map(move |t| before.lerp(corner, t).lerp(corner.lerp(after, t), t))
        };
        let [start, _, first, last, _, end] = self.corners;
        let points = std::iter::once(start).chain(self.corners.windows(3).flat_map(bend)).chain([end]);
        painter.add(Shape::line(points.collect(), Stroke::new(WIRE - 0.5, color)));
        let tip = first.lerp(last, 0.5);
        let head = [(-5.0, 0.0), (5.0, -5.0), (5.0, 5.0)].map(|corner| tip + egui::Vec2::from(corner));
        painter.add(Shape::convex_polygon(head.into(), color, Stroke::NONE));
    }
}
