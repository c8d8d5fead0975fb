//! The stretch of a run that the timeline shows: zooming it, panning it, and keeping the playhead in it.

use egui::{PointerButton, Rect, Sense, Ui, WidgetInfo, WidgetType};

use crate::play::Take;
use crate::theme::colors;

/// No fewer frames than this fill the width.
const FEWEST: f64 = 12.0;
/// Room at both ends, so that the first and the last frame can be hit.
const MARGIN: f32 = 9.0;

/// Between frames and places on the screen, for one frame of the editor.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    left: f32,
    first: f64,
    /// Points to a frame.
    pub zoom: f64,
}

impl Scale {
    pub fn x(self, frame: u32) -> f32 {
        // Far off the screen, a float would lose the edge that is on it.
        self.left + ((f64::from(frame) - self.first) * self.zoom).clamp(-1e5, 1e5) as f32
    }

    fn exact(self, x: f32) -> f64 {
        self.first + f64::from(x - self.left) / self.zoom
    }

    /// The nearest frame.
    pub fn frame(self, x: f32) -> u32 {
        self.exact(x).round() as u32
    }

    /// The first frame that is not left of a place.
    pub fn frame_from(self, x: f32) -> u32 {
        self.exact(x).ceil() as u32
    }
}

#[derive(Default)]
pub(super) struct Window {
    /// The first frame and how many are shown, unless all are.
    zoomed: Option<(f64, f64)>,
    /// How many frames "all" is.
    whole: f64,
    playhead: u32,
}

impl Window {
    fn span(&self) -> (f64, f64) {
        self.zoomed.unwrap_or((0.0, self.whole))
    }

    fn set(&mut self, first: f64, length: f64) {
        let length = length.max(FEWEST);
        self.zoomed = (length < self.whole).then(|| (first.clamp(0.0, self.whole - length), length));
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoomed.is_some()
    }

    pub fn fit(&mut self) {
        self.zoomed = None;
    }

    fn zoom_about(&mut self, frame: f64, factor: f64) {
        let (first, length) = self.span();
        let zoomed = (length / factor).max(FEWEST);
        self.set(frame - (frame - first) * zoomed / length, zoomed);
    }

    /// Zooms about the playhead.
    pub fn zoom(&mut self, factor: f64) {
        let length = self.span().1 / factor;
        self.set(f64::from(self.playhead) - length / 2.0, length);
    }

    /// Keeps the playhead in view whenever it has moved.
    pub fn follow(&mut self, take: &Take, is_running: bool) {
        let frames = f64::from(take.timeline.frames());
        // A game that grows gets room in leaps, so that its marks stand still in between.
        let room = std::iter::successors(Some(600.0), |room| Some(room * 1.5)).find(|room| *room >= frames);
        self.whole = room.filter(|_| take.is_playable).unwrap_or(frames).max(1.0);
        let ((mut first, length), now) = (self.span(), take.timeline.frame());
        let before = std::mem::replace(&mut self.playhead, now);
        if before != now && !(first..=first + length).contains(&now.into()) {
            let lead = if !is_running {
                0.5
            } else if now > before {
                0.1
            } else {
                0.9
            };
            first = f64::from(now) - length * lead;
        }
        if self.zoomed.is_some() {
            self.set(first, length);
        }
    }

    pub fn scale(&self, canvas: Rect) -> Scale {
        let (first, length) = self.span();
        Scale { left: canvas.left() + MARGIN, first, zoom: f64::from(canvas.width() - 2.0 * MARGIN).max(1.0) / length }
    }

    /// The wheel zooms about the pointer, and with Shift pans, as the middle button does.
    pub fn steer(&mut self, ui: &Ui, canvas: Rect) {
        let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(canvas)) else { return };
        // It is taken, or the list of tracks would scroll as well.
        let (scroll, pinch) =
            ui.input_mut(|input| (std::mem::take(&mut input.smooth_scroll_delta), input.zoom_delta()));
        let drag =
            ui.input(|it| if it.pointer.button_down(PointerButton::Middle) { it.pointer.delta().x } else { 0.0 });
        let (scale, (first, length)) = (self.scale(canvas), self.span());
        if scroll.x + drag != 0.0 {
            self.set(first - f64::from(scroll.x + drag) / scale.zoom, length);
        }
        if scroll.y != 0.0 || pinch != 1.0 {
            self.zoom_about(scale.exact(pointer.x), f64::from(pinch * (scroll.y / 120.0).exp()));
        }
    }

    /// A bar that stands for the whole run, with a handle for what is shown of it.
    pub fn overview(&mut self, ui: &Ui, rect: Rect, take: &Take) {
        let (colors, response) = (colors(ui), ui.interact(rect, ui.id().with("overview"), Sense::click_and_drag()));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::ScrollBar, true, "The whole run"));
        let (all, length) = (Self { zoomed: None, ..*self }.scale(rect), self.span().1);
        response.interact_pointer_pos().into_iter().for_each(|at| self.set(all.exact(at.x) - length / 2.0, length));
        let Some((first, length)) = self.zoomed else { return };
        let handle = Rect::from_x_y_ranges(all.x(first as u32)..=all.x((first + length) as u32), rect.y_range());
        let handle = Rect::from_center_size(handle.center(), egui::vec2(handle.width().max(14.0), 6.0));
        let fill = if response.hovered() || response.dragged() { colors.weak } else { colors.weak.gamma_multiply(0.5) };
        ui.painter().rect_filled(rect.shrink2(egui::vec2(MARGIN, 3.0)), 3, colors.raised);
        ui.painter().rect_filled(handle, 3, fill);
        ui.painter().vline(all.x(take.timeline.frame()), rect.y_range().shrink(1.0), (2.0, colors.accent));
    }
}
