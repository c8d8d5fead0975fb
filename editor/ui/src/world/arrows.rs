//! Stairs as arrows from where they stand to where they lead, and a mark on those that are broken.

use barrow_engine::{Id, path};
use barrow_project::DocKind;
use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, Vec2};

use super::layout::{End, World};
use super::thumbnails::Thumbnails;
use crate::Cx;
use crate::canvas::{View, arrow, curve};
use crate::theme::{OVER_ART, icons};
use crate::widgets::named;

/// `lit` is the level whose stairs stand out.
pub(super) fn show(ui: &Ui, cx: &mut Cx, view: &View, world: &World, thumbnails: &Thumbnails, lit: Option<&Id>) {
    let (painter, is_near) = (ui.painter(), view.zoom() >= 0.35);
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
                    OVER_ART.accent
                } else {
                    OVER_ART.consequence
                };
                let points = curve(from, spot(to), if is_near { 4.0 } else { 0.0 });
                // From afar there may be thousands, and a plain line costs a fraction of an arrow.
                if is_near || color == OVER_ART.accent {
                    arrow(painter, points, color, 2.0);
                } else {
                    painter.line(points.into_iter().step_by(4).collect(), Stroke::new(1.0, color));
                }
                if !is_near {
                    continue;
                }
                painter.circle(from, if stairs.is_gated { 8.0 } else { 4.0 }, color, (1.0, OVER_ART.base));
                if stairs.is_gated {
                    painter.text(
                        from,
                        Align2::CENTER_CENTER,
                        icons::LOCK_SIMPLE,
                        FontId::proportional(11.0),
                        OVER_ART.base,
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
                painter.circle(from, 8.0, OVER_ART.error, (1.5, OVER_ART.base));
                painter.text(from, Align2::CENTER_CENTER, icons::X, FontId::proportional(11.0), OVER_ART.base);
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
