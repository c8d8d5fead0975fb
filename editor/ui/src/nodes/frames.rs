//! Comment frames: what they hold, where they are taken hold of, and how they look.

use barrow_project::{Comment, Hue};
use egui::text::LayoutJob;
use egui::{
    Color32, CornerRadius, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::Scene;
use super::paint::Sight;
use crate::canvas::View;
use crate::theme::{Colors, colors};

/// The height of a frame's title bar.
const BAR: f32 = 32.0;
/// No frame is smaller.
pub(super) const LEAST: Vec2 = vec2(120.0, 2.0 * BAR);
/// No frame reaches further from the origin, whatever its file says.
const FARTHEST: f32 = 8e6;

/// A comment as a canvas has it.
#[derive(Clone, Debug)]
pub struct Frame {
    /// What it covers, its title bar included.
    pub rect: Rect,
    /// Its title.
    pub title: String,
    /// Its colour.
    pub hue: Hue,
}

impl Frame {
    /// The frame of a comment.
    pub fn of(comment: &Comment) -> Self {
        let within = |(x, y): (i32, i32)| vec2(x as f32, y as f32).clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST));
        let rect = Rect::from_min_size(within(comment.at).to_pos2(), within(comment.size).max(LEAST));
        Self { rect, title: comment.title.to_string(), hue: comment.color }
    }

    /// Makes a comment cover a rectangle.
    pub fn place(comment: &mut Comment, rect: Rect) {
        (comment.at, comment.size) =
            ((rect.left() as i32, rect.top() as i32), (rect.width() as i32, rect.height() as i32));
    }

    /// What a frame covers that stands around some nodes, with room for their captions and notes.
    pub fn around(nodes: Rect) -> Rect {
        Rect::from_min_max(nodes.min - vec2(24.0, BAR + 48.0), nodes.max + vec2(24.0, 40.0))
    }
}

/// A comment's colour in a theme.
pub fn color_of(hue: Hue, colors: &Colors) -> Color32 {
    match hue {
        Hue::Grey => colors.weak,
        Hue::Red => colors.error,
        Hue::Orange => colors.event,
        Hue::Yellow => colors.warning,
        Hue::Green => colors.consequence,
        Hue::Blue => colors.condition,
        Hue::Purple => colors.area,
    }
}

impl Scene {
    /// The nodes whose middles lie in a frame, and the frames that it covers, itself included.
    pub fn held_by(&self, frame: usize) -> (Vec<usize>, Vec<usize>) {
        let outer = self.frames.get(frame).map_or(Rect::NOTHING, |frame| frame.rect);
        (
            (0..self.rects.len()).filter(|node| outer.contains(self.rects[*node].center())).collect(),
            (0..self.frames.len()).filter(|inner| outer.contains_rect(self.frames[*inner].rect)).collect(),
        )
    }
}

/// A frame's title bar on screen. From afar it stands out over the frame, so that it can still be read.
pub(super) fn bar(view: View, frame: Rect) -> Rect {
    let bar = view.transform * frame.with_max_y(frame.top() + BAR);
    bar.with_min_y(bar.top().min(bar.bottom() - 16.0))
}

/// The corner on screen by which a frame is resized.
pub(super) fn grip(view: View, frame: Rect) -> Rect {
    let corner: Pos2 = view.transform * frame.max;
    Rect::from_min_max(corner - Vec2::splat(16.0), corner + Vec2::splat(3.0))
}

pub(super) fn paint(ui: &Ui, sight: &Sight) {
    let (view, colors, painter) = (sight.view, colors(ui), ui.painter_at(sight.view.rect));
    for (index, frame) in sight.shown.scene.frames.iter().enumerate() {
        let (world, color) = (sight.frame(index), color_of(frame.hue, &colors));
        let (bar, grip) = (bar(view, world), grip(view, world));
        let (rect, is_selected) = ((view.transform * world).union(bar), sight.shown.selected_frame == Some(index));
        if !rect.intersects(view.rect) {
            continue;
        }
        let stroke =
            if is_selected { Stroke::new(2.0, colors.accent) } else { Stroke::new(1.0, color.gamma_multiply(0.5)) };
        painter.rect_filled(rect, 6, color.gamma_multiply(0.07));
        painter.rect_filled(bar, CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 }, color.gamma_multiply(0.28));
        painter.rect_stroke(rect, 6, stroke, StrokeKind::Outside);
        if bar.width() < 40.0 {
            continue;
        }
        let font = FontId::proportional((16.0 * view.zoom()).round().clamp(11.0, 24.0));
        let mut job = LayoutJob::simple(frame.title.clone(), font, colors.text, (bar.width() - 16.0).round());
        (job.wrap.max_rows, job.wrap.break_anywhere) = (1, true);
        let title = painter.layout_job(job);
        painter.galley(pos2(bar.left() + 8.0, bar.center().y - title.size().y / 2.0), title, colors.text);
        for inset in [9.0, 14.0] {
            painter.line_segment([rect.max - vec2(inset, 4.0), rect.max - vec2(4.0, inset)], Stroke::new(1.5, color));
        }
        let parts = [(bar, "comment", egui::CursorIcon::Grab), (grip, "Corner of", egui::CursorIcon::ResizeNwSe)];
        for (part, name, cursor) in parts {
            let part = ui.interact(part.intersect(view.rect), ui.id().with((name, index)), Sense::hover());
            part.widget_info(|| {
                WidgetInfo::selected(WidgetType::Other, true, is_selected, format!("{name} {}", frame.title))
            });
            if ui.rect_contains_pointer(part.rect) {
                ui.ctx().set_cursor_icon(cursor);
            }
        }
    }
}
