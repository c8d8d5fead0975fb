//! Draws links as arrows, and finds the one under the pointer.

use barrow_project::editing::{End, Link, Things, Tie};
use egui::{Align2, Color32, Painter, Pos2, Rect, vec2};

use super::index::{Arrow, Index};
use super::overlay::Tags;
use super::stage::Stage;
use crate::Cx;
use crate::theme::{OVER_ART, color32, icons};

/// With more arrows than this in view, only those of the selection are drawn.
const MOST_ARROWS: usize = 150;

/// The line on screen between two points of the level, which keeps clear of the sprites at its ends.
fn curve(stage: &Stage, from: Pos2, to: Pos2) -> Vec<Pos2> {
    crate::canvas::curve(
        stage.view.transform * from,
        stage.view.transform * to,
        stage.ground().points(&stage.view) * 0.42,
    )
}

/// Paints one arrow between two points of the level.
pub(super) fn arrow(painter: &Painter, stage: &Stage, [from, to]: [Pos2; 2], color: Color32, width: f32) {
    crate::canvas::arrow(painter, curve(stage, from, to), color, width);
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

/// The link whose arrow passes under a point.
pub(super) fn under<'a>(stage: &Stage, index: &'a Index, point: Pos2) -> Option<&'a Link> {
    let pointer = stage.view.transform * point;
    let is_near = |ends: &[Pos2]| {
        let (way, reach) = (ends[1] - ends[0], pointer - ends[0]);
        (reach - way * (reach.dot(way) / way.length_sq()).clamp(0.0, 1.0)).length() < 6.0
    };
    let passes = |arrow: &&Arrow| arrow.to.is_some_and(|to| curve(stage, arrow.from, to).windows(2).any(is_near));
    in_view(stage, index).find(passes).map(|arrow| &arrow.link)
}

/// Paints the links. Those of the selection stand out, and are drawn even when `all` are not.
pub(super) fn paint(
    painter: &Painter,
    cx: &Cx,
    stage: &Stage,
    index: &Index,
    selected: &Things,
    all: bool,
    tags: &mut Tags,
) {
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
                let over = stage.view.transform * shown.from - vec2(0.0, cell / 2.0 + 2.0);
                tags.add(painter, over, Align2::CENTER_BOTTOM, &format!("{} {level}", icons::ARROW_RIGHT), color);
            }
            _ => {}
        }
    }
}
