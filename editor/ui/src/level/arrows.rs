//! Draws links as arrows, and finds the one under the pointer.

use barrow_project::editing::{End, Things, Tie};
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::index::{Arrow, Index};
use super::overlay::tag;
use super::stage::Stage;
use crate::Cx;
use crate::theme::{OVER_ART, color32, icons};

/// With more arrows than this in view, only those of the selection are drawn.
const MOST_ARROWS: usize = 150;

/// The points of a gently bent line on screen, which keeps clear of the sprites at its ends. The
/// bend parts two arrows that run both ways.
fn curve(stage: &Stage, from: Pos2, to: Pos2) -> Vec<Pos2> {
    const STEPS: u8 = 12;
    let (from, to) = (stage.view.transform * from, stage.view.transform * to);
    let (way, length) = ((to - from).normalized(), from.distance(to));
    let clear = (stage.ground().points(&stage.view) * 0.42).min(length * 0.25);
    let bend = from.lerp(to, 0.5) + way.rot90() * (length * 0.12).min(40.0);
    let (from, to) = (from + way * clear, to - way * clear);
    let parts = (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    parts.map(|part| from.lerp(bend, part).lerp(bend.lerp(to, part), part)).collect()
}

/// Paints one arrow between two points of the level.
pub(super) fn arrow(painter: &Painter, stage: &Stage, [from, to]: [Pos2; 2], color: Color32, width: f32) {
    let mut points = curve(stage, from, to);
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

fn color(cx: &Cx, tie: &Tie) -> Color32 {
    match tie {
        Tie::Trigger(_) => OVER_ART.event,
        Tie::Gate => OVER_ART.condition,
        Tie::Stairs => OVER_ART.consequence,
        Tie::Guards => OVER_ART.error,
        Tie::Field(of) => cx.project.manifest.entity_types.get(of).map_or(OVER_ART.text, |kind| color32(kind.color)),
    }
}

/// Whether an end is one of some things.
pub(super) fn is_among(end: &End, things: &Things) -> bool {
    match end {
        End::Entity(id) => things.entities.contains(id),
        End::Area(id) => things.areas.contains(id),
        End::Cell(_) | End::Elsewhere(..) => false,
    }
}

fn in_view<'a>(stage: &Stage, index: &'a Index) -> impl Iterator<Item = &'a Arrow> {
    let visible = stage.view.visible().expand(60.0 / stage.view.zoom());
    index
        .arrows
        .iter()
        .filter(move |arrow| Rect::from_two_pos(arrow.from, arrow.to.unwrap_or(arrow.from)).intersects(visible))
}

/// Paints the links. Those of the selection stand out, and are drawn even when `all` are not.
pub(super) fn paint(painter: &Painter, cx: &Cx, stage: &Stage, index: &Index, selected: &Things, all: bool) {
    let cell = stage.ground().points(&stage.view);
    let all = all && cell >= 4.0 && in_view(stage, index).nth(MOST_ARROWS).is_none();
    let is_lit = |arrow: &Arrow| is_among(&arrow.link.from, selected) || is_among(&arrow.link.to, selected);
    let shown = in_view(stage, index).take(if all || !selected.is_empty() { usize::MAX } else { 0 });
    for shown in shown.filter(|arrow| all || is_lit(arrow)).take(MOST_ARROWS) {
        let color = color(cx, &shown.link.tie);
        match (shown.to, &shown.link.to) {
            (Some(to), _) if to != shown.from => {
                arrow(painter, stage, [shown.from, to], color, if is_lit(shown) { 3.0 } else { 1.8 })
            }
            (None, End::Elsewhere(level, _)) if cell >= 10.0 => {
                let under = stage.view.transform * shown.from + vec2(0.0, cell / 2.0 + 2.0);
                tag(painter, under, Align2::CENTER_TOP, &format!("{} {level}", icons::ARROW_RIGHT), color);
            }
            _ => {}
        }
    }
}
