//! Painting a row of the timeline. It costs what its width does, however many marks it has.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Galley, Painter, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::Scale;
use super::rows::{Holds, Lane, Row};
use crate::play::Take;
use crate::theme::{Colors, colors, icons};

/// Marks that are closer than this are painted as one.
const GRAIN: f32 = 2.0;
/// Words are written where there is this much room.
const LEAST_ROOM: f32 = 34.0;

/// A text on one line, cut to a width. It takes its colour when it is painted.
pub(super) fn one_line(painter: &Painter, text: &str, font: FontId, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.replace('\n', " "), font, Color32::PLACEHOLDER);
    // In steps, so that a label which is being zoomed is not laid out anew on every frame.
    job.wrap = TextWrapping::truncate_at_width((width.clamp(0.0, 600.0) / 6.0).floor() * 6.0);
    painter.layout_job(job)
}

struct Brush<'a> {
    painter: Painter,
    rect: Rect,
    scale: Scale,
    take: &'a Take,
    row: &'a Row<'a>,
    colors: Colors,
    color: Color32,
}

impl Brush<'_> {
    /// For each grain that has items: their indices, its place, and that of the next.
    fn grains(&self, first: usize) -> impl Iterator<Item = (std::ops::Range<usize>, f32, f32)> {
        let (mut index, end) = (first, self.scale.x(self.take.timeline.frames()));
        std::iter::from_fn(move || {
            let frame = self.row.frame(index)?;
            let x = Some(self.scale.x(frame)).filter(|x| *x <= self.rect.right())?;
            let after = self.row.before(self.scale.frame_from(x + GRAIN).max(frame + 1));
            let beyond = if matches!(self.row.holds, Holds::Spans(_)) { end } else { self.rect.right() };
            let next = self.row.frame(after).map_or(beyond, |frame| self.scale.x(frame));
            Some((std::mem::replace(&mut index, after)..after, x, next))
        })
    }

    fn write(&self, text: &str, left: f32, right: f32, color: Color32) {
        let room = right.min(self.rect.right()) - left - 3.0;
        if room >= LEAST_ROOM.min(text.len() as f32 * 7.0) && !text.is_empty() {
            let galley = one_line(&self.painter, text, FontId::proportional(11.5), room + 5.0);
            self.painter.galley(pos2(left, self.rect.center().y - galley.size().y / 2.0), galley, color);
        }
    }

    fn marks(&self) {
        let is_hashes = self.row.lane == Lane::Hashes;
        for (items, x, next) in self.grains(self.row.before(self.scale.frame_from(self.rect.left()))) {
            let Some(item) = self.row.item(self.take, items.start) else { continue };
            let color = if item.is_bad { self.colors.error } else { self.color };
            let is_faint = item.is_faint || (is_hashes && !item.is_bad);
            // Where many are painted as one, the height shows how many.
            let is_crowd = self.row.frame(items.end - 1) != Some(item.frame) || next - x < 2.0 * GRAIN;
            let height = if is_crowd { (5.0 + 2.0 * (items.len() as f32).log2()).min(15.0) } else { 11.0 };
            let size = vec2(if is_crowd { GRAIN } else { 3.0 }, if is_faint { 5.0 } else { height });
            let mark = Rect::from_center_size(pos2(x, self.rect.center().y), size);
            self.painter.rect_filled(
                mark,
                u8::from(!is_crowd),
                color.lerp_to_gamma(self.colors.base, if is_faint { 0.4 } else { 0.0 }),
            );
            if next - x >= LEAST_ROOM {
                let more =
                    if items.len() > 1 && !is_hashes { format!("  +{}", items.len() - 1) } else { String::new() };
                self.write(&format!("{}{more}", item.short), x + 5.0, next - 3.0, self.colors.weak);
            }
        }
    }

    fn spans(&self) {
        let first = self.row.before(self.scale.frame_from(self.rect.left())).saturating_sub(1);
        for (items, x, next) in self.grains(first) {
            let Some(item) = self.row.item(self.take, items.end - 1) else { continue };
            if item.short.is_empty() {
                continue;
            }
            // One value has one shade throughout, and the resting ones are faint.
            let shade = match &*item.short {
                "false" | "0" | "idle" => 0.12,
                value => 0.26 + 0.07 * (barrow_engine::hash::of_bytes(value.as_bytes()) % 4) as f32,
            };
            let (right, is_sliver) = ((next - 1.0).max(x + GRAIN), next - x < 3.0 * GRAIN);
            let span = Rect::from_x_y_ranges(x..=right, self.rect.y_range().shrink(2.0));
            self.painter.rect_filled(
                span,
                if is_sliver { 0 } else { 3 },
                self.colors.base.lerp_to_gamma(self.color, shade),
            );
            if !is_sliver {
                self.painter.vline(x + 0.5, span.y_range(), (1.5, self.color));
                self.write(&item.short, x.max(self.rect.left()) + 5.0, right, self.colors.text);
            }
        }
    }

    fn pins(&self) {
        for (items, x, next) in self.grains(self.row.before(self.scale.frame_from(self.rect.left()))) {
            let Some(item) = self.row.item(self.take, items.start) else { continue };
            let (icon, color) = if item.is_bad {
                (icons::WARNING_DIAMOND, self.colors.error)
            } else {
                (icons::BOOKMARK_SIMPLE, self.color)
            };
            self.painter.text(
                pos2(x, self.rect.center().y),
                Align2::CENTER_CENTER,
                icon,
                FontId::proportional(14.0),
                color,
            );
            self.write(&item.short, x + 10.0, next - 10.0, color);
        }
    }
}

pub(super) fn lane(ui: &Ui, rect: Rect, scale: Scale, take: &Take, row: &Row, is_striped: bool, is_chosen: bool) {
    let (painter, colors) = (ui.painter_at(rect), colors(ui));
    if is_chosen || is_striped {
        painter.rect_filled(
            rect,
            0.0,
            colors.base.lerp_to_gamma(if is_chosen { colors.selected } else { colors.panel }, 0.45),
        );
    }
    let brush = Brush { painter, rect, scale, take, row, colors, color: row.lane.look(&colors).1 };
    match row.holds {
        Holds::Marks(_) | Holds::Hashes(_) => brush.marks(),
        Holds::Spans(_) => brush.spans(),
        Holds::Pins(_) => brush.pins(),
    }
}

/// The playhead, over a line at the end of the run and a tint on where it differs from another.
pub(super) fn playhead(ui: &Ui, canvas: Rect, scale: Scale, take: &Take) {
    let (painter, colors, end) = (ui.painter_at(canvas), colors(ui), scale.x(take.timeline.frames()));
    painter.vline(end, canvas.y_range(), (1.0, colors.line));
    if let Some(x) = take.divergence().map(|divergence| scale.x(divergence.frame)) {
        painter.rect_filled(canvas.with_min_x(x).with_max_x(end), 0.0, colors.error.gamma_multiply(0.06));
        painter.vline(x, canvas.y_range(), (1.0, colors.error.gamma_multiply(0.6)));
    }
    let (x, top) = (scale.x(take.timeline.frame()), canvas.top() + super::RULER);
    painter.vline(x, top - 2.0..=canvas.bottom(), (1.5, colors.accent));
    let head =
        [(-5.0, -9.0), (5.0, -9.0), (5.0, -5.0), (0.0, 0.0), (-5.0, -5.0)].map(|(dx, dy)| pos2(x + dx, top + dy));
    painter.add(Shape::convex_polygon(head.into(), colors.accent, Stroke::NONE));
}
