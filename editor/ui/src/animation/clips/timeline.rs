//! One clip against time: a ruler to scrub on, its frames as wide as they are long, and its events.

use barrow_animation::{Clip, Frame};
use barrow_tiles::Paint;
use egui::{
    Align2, CursorIcon, FontId, Rangef, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{LONGEST_FRAME, Panel, starts};
use crate::animation::picture::GROUND;
use crate::theme::colors;
use crate::widgets::named;

const RULER: f32 = 20.0;
const FRAMES: f32 = 76.0;
/// Frames are this wide on average at least, and the timeline scrolls if they do not then fit.
const NARROWEST: f32 = 30.0;
/// A dragged duration comes to rest on multiples of this many milliseconds.
const NOTCH: f32 = 10.0;

impl Panel<'_, '_> {
    fn ruler(&mut self, ui: &Ui, rect: Rect, span: Rangef, seconds: f32) {
        let (response, colors) = (ui.interact(rect, ui.id().with("ruler"), Sense::click_and_drag()), colors(ui));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Ruler"));
        let steps = (-2..6).flat_map(|power| [1.0, 2.0, 5.0].map(|first| first * 10_f32.powi(power)));
        let step = steps.into_iter().find(|step| step / seconds * span.span() >= 64.0).unwrap_or(f32::MAX);
        for time in (0..2_000).map(|tick| tick as f32 * step).take_while(|time| *time <= seconds + 1e-4) {
            let x = span.min + time / seconds * span.span();
            ui.painter().vline(x, rect.center().y..=rect.bottom(), Stroke::new(1.0, colors.weak));
            let text = format!("{} s", (time * 100.0).round() / 100.0);
            ui.painter().text(
                pos2(x + 4.0, rect.center().y),
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(10.5),
                colors.weak,
            );
        }
        if let Some(pointer) = response.on_hover_cursor(CursorIcon::ResizeColumn).interact_pointer_pos() {
            self.view.is_running = false;
            self.scrub(((pointer.x - span.min) / span.span().max(1.0)).clamp(0.0, 1.0));
        }
    }

    fn paint_frame(&self, ui: &Ui, rect: Rect, frame: &Frame, is_current: bool) {
        let (colors, painter, rect) = (colors(ui), ui.painter(), rect.shrink2(vec2(1.0, 0.0)));
        let picture = rect.with_max_y(rect.bottom() - 16.0);
        painter.rect_filled(rect, 4.0, if is_current { colors.selected } else { colors.raised });
        painter.rect_filled(picture, egui::CornerRadius { nw: 4, ne: 4, sw: 0, se: 0 }, GROUND);
        if let Some(Paint::Image { image, source }) = self.set.image().and_then(|image| self.cx.art.image(image)) {
            let paint = Paint::Image { image, source: frame.rect.intersection(source) };
            let size = vec2(frame.rect.w as f32, frame.rect.h as f32).max(vec2(1.0, 1.0));
            let fit = ((picture.size() - vec2(2.0, 2.0)) / size).min_elem().max(0.0);
            let room =
                Rect::from_center_size(picture.center().round(), size * if fit >= 1.0 { fit.floor() } else { fit });
            self.cx.textures.paint_in(ui, self.cx.art, paint, room);
        }
        if rect.width() >= 26.0 {
            let text = if rect.width() >= 52.0 { format!("{} ms", frame.ms) } else { frame.ms.to_string() };
            painter.text(
                rect.center_bottom() - vec2(0.0, 8.0),
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(11.0),
                colors.text,
            );
        }
        if is_current {
            painter.rect_stroke(rect, 4.0, Stroke::new(1.5, colors.accent), StrokeKind::Inside);
        }
    }

    /// A frame is chosen by a click, moved by a drag, and made longer or shorter by its right edge.
    fn frames(&mut self, ui: &Ui, row: Rect, clip: &Clip, scale: f32) {
        let rect_of = |(start, (_, frame)): (f32, (usize, &Frame))| {
            let left = row.left() + start * clip.length() * 1_000.0 * scale;
            Rect::from_x_y_ranges(left..=left + frame.ms as f32 * scale, row.y_range())
        };
        let rects: Vec<Rect> = starts(clip).into_iter().zip(clip.shown()).map(rect_of).collect();
        let blocks =
            || clip.shown().zip(&rects).enumerate().filter(|(_, (_, rect))| ui.is_rect_visible(rect.expand(4.0)));
        let (is_cancelled, mut landing) = (self.cx.drag_is_cancelled(), None);
        for (place, ((index, frame), rect)) in blocks() {
            let response = named(
                ui.interact(*rect, ui.id().with(("frame", place)), Sense::click_and_drag()),
                &format!("frame {}", place + 1),
            );
            self.paint_frame(ui, *rect, frame, place == self.view.place);
            if response.clicked() || response.drag_started() {
                self.stop_on(place);
            }
            let pointer = response
                .interact_pointer_pos()
                .filter(|_| (response.dragged() || response.drag_stopped()) && !is_cancelled);
            let Some(over) = pointer.map(|at| rects.partition_point(|rect| rect.right() < at.x).min(rects.len() - 1))
            else {
                continue;
            };
            landing = (over != place).then(|| if over < place { rects[over].left() } else { rects[over].right() });
            if let Some((to, _)) = clip.shown().nth(over).filter(|_| response.drag_stopped()) {
                self.move_frame(index, to);
            }
        }
        landing
            .into_iter()
            .for_each(|x| _ = ui.painter().vline(x, row.y_range().expand(3.0), Stroke::new(3.0, colors(ui).accent)));
        for (place, ((index, frame), rect)) in blocks() {
            let edge = Rect::from_center_size(rect.right_center(), vec2(8.0, rect.height()));
            let response = named(
                ui.interact(edge, ui.id().with(("edge", place)), Sense::drag()),
                &format!("End of frame {}", place + 1),
            );
            let Some(pointer) = response.on_hover_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos() else {
                continue;
            };
            let ms =
                (((pointer.x - rect.left()) / scale / NOTCH).round() * NOTCH).clamp(NOTCH, LONGEST_FRAME as f32) as u32;
            self.view.held_scale = Some(scale);
            if ms != frame.ms && ui.input(|input| input.pointer.is_decidedly_dragging()) {
                self.edit_clip("Set a frame's duration", move |clip| {
                    clip.frames.get_mut(index).into_iter().for_each(|frame| frame.ms = ms)
                });
            }
        }
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui, clip: &Clip) {
        let (millis, count) = ((clip.length() * 1_000.0).max(1.0), clip.shown().count());
        let room = (ui.available_width() - 64.0).max(40.0);
        let width = if count == 0 { room } else { room.min(count as f32 * 150.0).max(count as f32 * NARROWEST) };
        let scale = self.view.held_scale.take().unwrap_or(width / millis);
        egui::ScrollArea::both()
            .auto_shrink(false)
            .scroll_source(egui::scroll_area::ScrollSource::SCROLL_BAR | egui::scroll_area::ScrollSource::MOUSE_WHEEL)
            .show(ui, |ui| {
                let frames = if count > 0 { FRAMES } else { 0.0 };
                let (all, _) = ui.allocate_exact_size(vec2(millis * scale + 56.0, RULER + frames), Sense::hover());
                let span = Rangef::new(all.left() + 8.0, all.left() + 8.0 + millis * scale);
                self.ruler(ui, all.with_max_y(all.top() + RULER), span, millis / 1_000.0);
                self.frames(ui, Rect::from_x_y_ranges(span, all.top() + RULER..=all.bottom()), clip, scale);
                let bottom = self.lanes(ui, span, clip).unwrap_or(all.bottom());
                let (x, color) = (span.min + span.span() * self.view.part, colors(ui).accent);
                ui.painter().vline(x, all.top()..=bottom, Stroke::new(1.5, color));
                let head = [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 7.0)].map(|corner| pos2(x, all.top()) + corner);
                ui.painter().add(egui::Shape::convex_polygon(head.into(), color, Stroke::NONE));
            });
    }
}
