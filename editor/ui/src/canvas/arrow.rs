//! Arrows that show over any art.

use egui::{Color32, Painter, Pos2, Shape, Stroke};

/// The points of a gently bent line on screen, which keeps `clear` of its ends. The bend parts two
/// arrows that run both ways.
pub fn curve(from: Pos2, to: Pos2, clear: f32) -> Vec<Pos2> {
    const STEPS: u8 = 12;
    let (way, length) = ((to - from).normalized(), from.distance(to));
    let clear = clear.min(length * 0.25);
    let bend = from.lerp(to, 0.5) + way.rot90() * (length * 0.12).min(40.0);
    let (from, to) = (from + way * clear, to - way * clear);
    let parts = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    parts.map(|part| from.lerp(bend, part).lerp(bend.lerp(to, part), part)).collect()
}

/// Paints an arrow along some points on screen, over a shadow.
pub fn arrow(painter: &Painter, mut points: Vec<Pos2>, color: Color32, width: f32) {
    let [.., before, end] = &mut points[..] else { return };
    let (tip, way) = (*end, (*end - *before).normalized() * (5.0 + 2.5 * width));
    let head = vec![tip, tip - way + way.rot90() * 0.5, tip - way - way.rot90() * 0.5];
    *end = tip - way * 0.3;
    let shadow = Color32::from_black_alpha(150);
    painter.add(Shape::line(points.clone(), Stroke::new(width + 2.0, shadow)));
    painter.add(Shape::convex_polygon(head.clone(), shadow, Stroke::new(2.0, shadow)));
    painter.add(Shape::line(points, Stroke::new(width, color)));
    painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
}
