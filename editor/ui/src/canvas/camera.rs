//! Panning and zooming, the same on every canvas.

use egui::emath::TSTransform;
use egui::{Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2};

use crate::theme::colors;
use crate::widgets::name_canvas;

const ZOOMS: std::ops::RangeInclusive<f32> = 1.0 / 512.0..=64.0;

/// Where a canvas looks. Until it is first moved, it keeps all the content in view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// The point of the world in the middle, and the points on screen to a unit of the world.
    moved: Option<(Pos2, f32)>,
    /// How it was last shown.
    last: Option<View>,
}

/// A camera's mapping between the world and the screen, for one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The canvas on screen.
    pub rect: Rect,
    /// From the world to the screen.
    pub transform: TSTransform,
}

/// What moves a camera in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    /// How far the canvas was dragged on screen, while it is dragged.
    pub pan: Option<Vec2>,
    /// The pointer, if it is over the canvas.
    pub pointer: Option<Pos2>,
    /// The largest zoom that "fit" chooses.
    pub largest_fit: f32,
    /// The largest zoom that the wheel reaches.
    pub largest: f32,
}

impl View {
    /// Points on screen to a unit of the world.
    pub fn zoom(&self) -> f32 {
        self.transform.scaling
    }

    /// The point of the world under a point on screen.
    pub(crate) fn to_world(self, screen: Pos2) -> Pos2 {
        self.transform.inverse() * screen
    }

    /// The part of the world that shows.
    pub fn visible(&self) -> Rect {
        self.transform.inverse() * self.rect
    }
}

impl Camera {
    /// Keeps all the content in view again.
    pub fn fit(&mut self) {
        self.moved = None;
    }

    /// Puts a point of the world in the middle, at a zoom or at the one that it has.
    pub fn look_at(&mut self, point: Pos2, zoom: Option<f32>) {
        let zoom = zoom.or(self.last.map(|view| view.zoom())).unwrap_or(1.0);
        self.moved = Some((point, zoom.clamp(*ZOOMS.start(), *ZOOMS.end())));
    }

    /// Keeps what is in the top left corner there, now that the canvas has this size.
    pub(crate) fn keep_corner(&mut self, size: Vec2) {
        if let Some(((centre, zoom), last)) = self.moved.as_mut().zip(self.last) {
            *centre += (size - last.rect.size()) / (2.0 * *zoom);
        }
    }

    /// How it was last shown.
    pub fn view(&self) -> Option<View> {
        self.last
    }

    /// Whether the pointer is panning, so that tools should leave it alone.
    pub(crate) fn is_panning(ui: &Ui, response: &Response) -> bool {
        response.dragged_by(PointerButton::Middle)
            || (ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused())
    }

    /// Takes the rest of `ui` as a canvas with this name. The wheel zooms about the pointer; the
    /// middle button, or a drag with Space held, pans. `content` is what "fit" keeps in view, at a
    /// zoom of `largest_fit` at most.
    pub fn show(&mut self, ui: &mut Ui, name: &str, content: Rect, largest_fit: f32) -> (Response, View) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::click_and_drag());
        name_canvas(&response, name);
        let pan = (response.dragged() && Self::is_panning(ui, &response)).then(|| response.drag_delta());
        let steering = Steering { pan, pointer: response.hover_pos(), largest_fit, largest: *ZOOMS.end() };
        let view = self.steer(ui, rect, content, steering);
        (response, view)
    }

    /// [`Self::show`], for a canvas that is covered with widgets and so reads the pointer itself.
    pub fn steer(&mut self, ui: &Ui, rect: Rect, content: Rect, steering: Steering) -> View {
        let Steering { pan, pointer, largest_fit, largest } = steering;
        ui.painter().rect_filled(rect, 0.0, colors(ui).base);
        let fitting =
            ((rect.size() - Vec2::splat(32.0)).max(Vec2::splat(1.0)) / content.size().max(Vec2::splat(1.0))).min_elem();
        let (mut centre, mut zoom) =
            self.moved.unwrap_or((content.center(), fitting.clamp(*ZOOMS.start(), largest_fit.max(*ZOOMS.start()))));
        let before = (centre, zoom);
        if let Some(pan) = pan {
            centre -= pan / zoom;
            ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        }
        if let Some(pointer) = pointer {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            let zoomed = (zoom * pinch * (scroll.y / 240.0).exp()).clamp(*ZOOMS.start(), largest);
            centre += (pointer - rect.center()) * (1.0 / zoom - 1.0 / zoomed) - Vec2::new(scroll.x, 0.0) / zoom;
            zoom = zoomed;
        }
        if (centre, zoom) != before {
            self.moved = Some((centre, zoom));
        }
        // On whole pixels, so that pixel art does not shimmer as it pans.
        let scale = ui.pixels_per_point();
        let offset = ((rect.center().to_vec2() - centre.to_vec2() * zoom) * scale).round() / scale;
        *self.last.insert(View { rect, transform: TSTransform::new(offset, zoom) })
    }
}
