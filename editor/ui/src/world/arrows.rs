//! Stairs as arrows from where they stand to where they lead, and a mark on those that are broken.

use barrow_engine::{Id, path};
use barrow_project::DocKind;
use egui::epaint::QuadraticBezierShape;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2};

use super::layout::{End, World};
use super::thumbnails::Thumbnails;
use crate::Cx;
use crate::canvas::View;
use crate::theme::{colors, icons};
use crate::widgets::named;

/// A curve that bows to its left, so that the way there and the way back lie apart. `casing` sets it off from the art.
fn arrow(painter: &Painter, from: Pos2, to: Pos2, stroke: Stroke, casing: Option<Color32>) {
    let along = to - from;
    let bend = from + along / 2.0 + along.normalized().rot90() * (along.length() * 0.18).min(90.0);
    let (way, size) = ((to - bend).normalized(), 3.0 + 3.5 * stroke.width);
    let (back, side) = (to - way * size, way.rot90() * size * 0.5);
    let curve = QuadraticBezierShape::from_points_stroke([from, bend, back], false, Color32::TRANSPARENT, stroke);
    let points: Vec<_> = (0..=12).map(|step| curve.sample(step as f32 / 12.0)).collect();
    let edge = casing.map_or(Stroke::NONE, |color| Stroke::new(1.0, color));
    if let Some(color) = casing {
        painter.line(points.clone(), Stroke::new(stroke.width + 2.5, color));
    }
    painter.line(points, stroke);
    painter.add(Shape::convex_polygon(vec![to, back - side, back + side], stroke.color, edge));
}

/// `lit` is the level whose stairs stand out.
pub(super) fn show(ui: &Ui, cx: &mut Cx, view: &View, world: &World, thumbnails: &Thumbnails, lit: Option<&Id>) {
    let (colors, painter, is_near) = (colors(ui), ui.painter(), view.zoom() >= 0.35);
    let spot = |end: &End| view.transform * thumbnails.spot(&world.cards[end.card], end.at);
    for stairs in &world.stairs {
        let (own, other) =
            (&world.cards[stairs.from.card], &world.cards[stairs.to.as_ref().unwrap_or(&stairs.from).card]);
        if !own.rect.union(other.rect).intersects(view.visible()) {
            continue;
        }
        let from = spot(&stairs.from);
        let about = match &stairs.to {
            Ok(to) => {
                let color = if lit.is_some_and(|lit| [&own.id, &other.id].contains(&lit)) {
                    colors.accent
                } else {
                    colors.condition
                };
                arrow(
                    painter,
                    from,
                    spot(to),
                    Stroke::new(if is_near { 2.0 } else { 1.0 }, color),
                    is_near.then_some(colors.base),
                );
                if !is_near {
                    continue;
                }
                painter.circle(from, if stairs.is_gated { 8.0 } else { 4.0 }, color, (1.0, colors.base));
                if stairs.is_gated {
                    painter.text(
                        from,
                        Align2::CENTER_CENTER,
                        icons::LOCK_SIMPLE,
                        FontId::proportional(11.0),
                        colors.base,
                    );
                }
                format!(
                    "The stairs {} lead to {}{}",
                    stairs.id,
                    other.id,
                    if stairs.is_gated { ", behind a gate" } else { "" }
                )
            }
            Err(why) => {
                painter.circle(from, 8.0, colors.error, (1.5, colors.base));
                painter.text(from, Align2::CENTER_CENTER, icons::X, FontId::proportional(11.0), colors.base);
                format!("The stairs {} are broken: {why}", stairs.id)
            }
        };
        let mark = ui.interact(
            Rect::from_center_size(from, Vec2::splat(14.0)),
            egui::Id::new(("stairs", &own.id, &stairs.id)),
            Sense::CLICK,
        );
        if named(mark, &about).on_hover_text(&about).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            cx.reveal(DocKind::Level.id(own.id.clone()), path!["entities", &stairs.id]);
        }
    }
}
