//! Wires that lead back to the left. A curve would cut across the nodes between, so these go round them.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, pos2};

use super::paint::{Sight, WIRE};
use super::{Pin, Wire};

/// How far a return keeps from the nodes.
const CLEAR: f32 = 18.0;
/// One that would run along another keeps this much further off.
const APART: f32 = 7.0;
/// No more than so many run side by side, or they would reach the next nodes.
const ABREAST: u8 = 6;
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
        let (start, end) = (sight.pin(Pin::Out(wire.0)), sight.pin(Pin::In(wire.1)));
        let (from, to) = Some((sight.rect(wire.0.0), sight.rect(wire.1.0))).filter(|_| end.x < start.x)?;
        // `out` moves the first two legs further off, and `back` the last.
        let way = |(edge, side): (f32, f32), out: u8, back: u8| {
            let [out, back] = [out, back].map(|steps| CLEAR + APART * f32::from(steps));
            let (right, y, left) = (start.x + out, edge + side * out, end.x - back - 6.0);
            let corners = [start, pos2(right, start.y), pos2(right, y), pos2(left, y), pos2(left, end.y), end];
            Self { wire, corners }
        };
        let cost = |lane: &(f32, f32)| {
            let way = way(*lane, 0, 0);
            let crosses =
                |leg: &Rect| nodes.iter().filter(|node| sight.rect(**node).intersects(leg.expand(4.0))).count();
            let length: f32 = way.corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
            (way.legs().iter().map(crosses).sum::<usize>(), length as u32)
        };
        let lanes = [(from.top(), -1.0), (from.bottom(), 1.0), (to.top(), -1.0), (to.bottom(), 1.0)];
        let lane = lanes.into_iter().min_by_key(cost)?;
        let is_free = |way: &Self, leg: usize| {
            let own = way.legs()[leg].expand(APART / 2.0);
            // Those that end at one pin may as well join before it.
            earlier.iter().all(|other| (leg == 2 && other.wire.1 == wire.1) || !other.legs()[leg].intersects(own))
        };
        let back = (0..ABREAST).find(|back| is_free(&way(lane, 0, *back), 2)).unwrap_or(0);
        let mut ways = (0..ABREAST).map(|out| way(lane, out, back));
        ways.find(|way| is_free(way, 0) && is_free(way, 1)).or_else(|| Some(way(lane, 0, back)))
    }

    /// The leg beside the node that it leaves, the one that runs back, and the one beside the node that it enters.
    fn legs(&self) -> [Rect; 3] {
        [1, 2, 3].map(|corner| Rect::from_two_pos(self.corners[corner], self.corners[corner + 1]))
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
