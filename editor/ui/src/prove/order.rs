//! What must be done to win, as a graph from the top down.

use barrow_prove::{Order, Review, Subject};
use egui::epaint::CubicBezierShape;
use egui::{Button, Color32, Rect, ScrollArea, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::link;
use crate::Cx;
use crate::theme::{Colors, Part, colors, icons};
use crate::widgets::{colored, empty, named};

const NODE: Vec2 = vec2(250.0, 30.0);
const GAP: Vec2 = vec2(24.0, 26.0);

/// Each milestone as low as it can stand, so that wires are short, and over those that it leads to.
fn lay_out(order: &Order) -> Vec<Rect> {
    let (mut heights, mut next) = (vec![0; order.len()], vec![Vec::new(); order.len()]);
    for (index, milestone) in order.iter().enumerate().rev() {
        for earlier in &milestone.after {
            heights[*earlier] = heights[*earlier].max(heights[index] + 1);
            next[*earlier].push(index);
        }
    }
    let (top, mut rects) = (heights.iter().copied().max().unwrap_or(0), vec![Rect::ZERO; order.len()]);
    for height in 0..=top {
        let under = |index: usize| next[index].iter().map(|next| rects[*next].min.x).reduce(f32::min).unwrap_or(0.0);
        let mut row: Vec<_> = (0..order.len()).filter(|it| heights[*it] == height).map(|it| (under(it), it)).collect();
        row.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut left, y) = (0.0_f32, (top - height) as f32 * (NODE.y + GAP.y));
        for (wanted, index) in row {
            rects[index] = Rect::from_min_size(pos2(wanted.max(left), y), NODE);
            left = rects[index].right() + GAP.x;
        }
    }
    rects
}

fn look(subject: Option<&Subject>, colors: Colors) -> (&'static str, Color32) {
    match subject {
        None => (icons::TROPHY, colors.consequence),
        Some(Subject::Trigger(_)) => Part::Trigger.look(&colors),
        Some(Subject::Flag(_)) => Part::Flag.look(&colors),
        Some(Subject::Item(_)) => Part::Item.look(&colors),
        Some(Subject::Area { .. }) => Part::Area.look(&colors),
        Some(Subject::Entity { .. }) => Part::Entity.look(&colors),
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, review: Option<&Review>) {
    let order = match review.map(|review| &review.order) {
        None => return empty(ui, icons::HOURGLASS, "Working out the order…"),
        Some(order) if order.is_empty() => {
            return empty(ui, icons::FLOW_ARROW, "No win was found. The verdict says what is in the way.");
        }
        Some(order) if order.len() == 1 => {
            return empty(
                ui,
                icons::FLOW_ARROW,
                "No one thing must be done to win. Put a gate on the way to the goal.",
            );
        }
        Some(order) => order,
    };
    let (rects, colors) = (lay_out(order), colors(ui));
    let size = rects.iter().fold(Rect::ZERO, |all, rect| all.union(*rect)).size() + Vec2::splat(48.0);
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, colors.base);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let (room, _) = ui.allocate_exact_size(size.max(ui.available_size()), Sense::hover());
        let by = room.min.to_vec2() + vec2((room.width() - size.x) / 2.0, 0.0) + Vec2::splat(24.0);
        let stroke = Stroke::new(1.5, colors.weak);
        for (milestone, rect) in order.iter().zip(&rects) {
            let to = rect.center_top() + by;
            for from in milestone.after.iter().map(|earlier| rects[*earlier].center_bottom() + by) {
                let (bend, end) = (vec2(0.0, GAP.y * 0.7), to - vec2(0.0, 6.0));
                let points = [from, from + bend, end - bend, end];
                ui.painter().add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
                let head = vec![to, end - vec2(4.0, 0.0), end + vec2(4.0, 0.0)];
                ui.painter().add(Shape::convex_polygon(head, colors.weak, Stroke::NONE));
            }
        }
        for (milestone, rect) in order.iter().zip(&rects) {
            let (icon, color) = look(milestone.subject.as_ref(), colors);
            let level = if let Some(Subject::Entity { level, .. }) = &milestone.subject { &**level } else { "" };
            let text = colored(ui, &[(icon, color), (&milestone.text, colors.text), (level, colors.weak)]);
            let sense = if milestone.subject.is_some() { Sense::click() } else { Sense::hover() };
            let node = Button::new(text).truncate().sense(sense).fill(colors.panel).stroke((1.0, color)).min_size(NODE);
            let after: Vec<_> = milestone.after.iter().map(|earlier| &*order[*earlier].text).collect();
            let name = [&*milestone.text, if after.is_empty() { "" } else { ", after: " }, &after.join(", ")].concat();
            let response = named(ui.put(rect.translate(by), node), &name).on_hover_text(&name);
            milestone.subject.iter().for_each(|subject| link(&response, cx, subject));
        }
    });
}
