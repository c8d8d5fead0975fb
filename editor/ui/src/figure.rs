//! A glTF figure in a panel. The host draws it into a texture; the orbit camera, the floor and the
//! bones are here.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use barrow_animation::{ClipArt, ClipSet, Pose};
use barrow_interop::clips::gltf::Model;
use egui::{
    Align2, Color32, Key, Painter, Pos2, Rect, Response, Sense, Stroke, TextStyle, TextureId, Ui, UiBuilder, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};

use crate::Cx;
use crate::theme::{OVER_ART, colors, icons};
use crate::widgets::{empty, icon_button, icon_toggle};

/// Radians for each point that the pointer is dragged.
const TURN: f32 = 0.012;

/// A figure that a panel wants drawn.
#[derive(Clone, Debug)]
pub struct Wanted {
    /// What it looks like.
    pub model: Arc<Model>,
    /// Its playheads and weights.
    pub pose: Pose,
    /// Where it is seen from.
    pub orbit: Orbit,
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
}

/// A figure as the host has drawn it. Places are in parts of the picture, from its top left.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// The picture.
    pub texture: TextureId,
    /// Each of the model's nodes.
    pub nodes: Vec<[f32; 2]>,
    /// The point that it stands on, and a point on the floor to its left and one ahead.
    pub floor: [[f32; 2]; 3],
}

/// What passes between panels and the host: each figure of this frame, and the last picture of each.
#[derive(Default)]
pub struct Figures {
    /// Written by the panels.
    pub wanted: Vec<Wanted>,
    /// Written by the host.
    pub drawn: Vec<Drawn>,
}

/// A camera that circles a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Radians by which the figure is turned from facing us to facing right.
    pub yaw: f32,
    /// Radians by which we look down on it.
    pub pitch: f32,
    /// At 1, a ball around the figure just fits.
    pub zoom: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { yaw: 0.6, pitch: 0.25, zoom: 1.0 }
    }
}

impl Orbit {
    fn steer(&mut self, ui: &Ui, response: &Response) {
        let (mut turn, mut zoom) = (response.drag_delta(), 1.0);
        if response.hovered() {
            zoom = ui.input_mut(|input| {
                input.zoom_delta() * (std::mem::take(&mut input.smooth_scroll_delta).y / 300.0).exp()
            });
        }
        if response.has_focus() {
            let arrows = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            let presses = |key| ui.input_mut(|input| input.count_and_consume_key(egui::Modifiers::NONE, key)) as f32;
            let axis = |less, more| presses(more) - presses(less);
            turn += 20.0 * vec2(axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown));
            zoom *= (axis(Key::PageDown, Key::PageUp) / 5.0).exp();
        }
        self.yaw = (self.yaw + TURN * turn.x).rem_euclid(TAU);
        self.pitch = (self.pitch + TURN * turn.y).clamp(-FRAC_PI_2, FRAC_PI_2);
        self.zoom = (self.zoom * zoom).clamp(0.2, 8.0);
    }
}

fn floor(painter: &Painter, [feet, left, ahead]: [Pos2; 3], color: Color32) {
    for step in -4..=4 {
        let (along, fade) = (step as f32 / 4.0, if step == 0 { 0.55 } else { 0.25 });
        for (one, other) in [(left - feet, ahead - feet), (ahead - feet, left - feet)] {
            painter.line_segment(
                [feet + one * along - other, feet + one * along + other],
                (1.0, color.gamma_multiply(fade)),
            );
        }
    }
}

/// Paints the bones, and returns the node under the pointer.
fn bones(painter: &Painter, model: &Model, places: &[Pos2], pointer: Option<Pos2>) -> Option<usize> {
    // Stiff parts that hang on each other are a skeleton too.
    let is_bone = |node: usize| model.nodes.get(node).is_some_and(|node| node.is_joint || model.skins.is_empty());
    let joints = || places.iter().zip(&model.nodes).enumerate().filter(|(index, _)| is_bone(*index));
    for (width, color) in [(3.5, OVER_ART.base), (1.5, OVER_ART.accent)] {
        for (_, (at, node)) in joints() {
            let parent = node.parent.filter(|parent| is_bone(*parent)).and_then(|parent| places.get(parent));
            parent.into_iter().for_each(|parent| _ = painter.line_segment([*parent, *at], (width, color)));
        }
    }
    let near =
        joints().filter_map(|(index, (at, _))| Some((index, pointer?.distance(*at)))).filter(|(_, far)| *far < 9.0);
    let hovered = near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
    for (index, (at, _)) in joints() {
        let (radius, fill) = if hovered == Some(index) { (4.5, OVER_ART.text) } else { (2.5, OVER_ART.accent) };
        painter.circle(*at, radius, fill, Stroke::new(1.0, OVER_ART.base));
    }
    hovered
}

/// Shows the model of a clip set in a pose. Dragging or the arrow keys orbit, and the wheel zooms.
pub fn show(ui: &mut Ui, cx: &mut Cx, rect: Rect, set: &ClipSet, pose: &Pose) {
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("figure").max_rect(rect));
    ui.shrink_clip_rect(rect);
    let Some(model) = cx.models.of(set).cloned() else {
        let ClipArt::Model { path, .. } = &set.art else { return };
        let hint = format!("The model {path} cannot be read. The list of problems says why.");
        return empty(ui, icons::CUBE, if cx.models.has_tried(set) { &hint } else { "Reading the model…" });
    };
    let (mut orbit, mut hides_bones) = ui.data(|data| data.get_temp::<(Orbit, bool)>(ui.id())).unwrap_or_default();
    let response = ui.interact(rect, ui.id().with("orbit"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Figure"));
    orbit.steer(ui, &response);
    if response.hovered() {
        cx.status("Drag to orbit, and scroll to zoom. Point at a joint for its name.");
    }

    let (painter, figures) = (ui.painter().clone(), &mut cx.out.figures);
    if let Some(drawn) = figures.drawn.get(figures.wanted.len()).filter(|drawn| drawn.nodes.len() == model.nodes.len())
    {
        let place = |at: [f32; 2]| rect.lerp_inside(Vec2::from(at));
        floor(&painter, drawn.floor.map(place), colors(ui).weak);
        painter.image(drawn.texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        let places: Vec<_> = drawn.nodes.iter().copied().map(place).filter(|_| !hides_bones).collect();
        let hovered = bones(&painter, &model, &places, response.hover_pos()).and_then(|index| model.nodes.get(index));
        if let Some(node) = hovered {
            let name = if node.name.is_empty() { "A joint with no name" } else { &node.name };
            let font = TextStyle::Body.resolve(ui.style());
            painter.text(rect.left_bottom() + vec2(8.0, -6.0), Align2::LEFT_BOTTOM, name, font, colors(ui).text);
        }
    }

    let corner = Rect::from_min_size(rect.right_top() + vec2(-28.0, 4.0), vec2(24.0, 56.0));
    let tools = &mut ui.new_child(UiBuilder::new().max_rect(corner).layout(egui::Layout::top_down(egui::Align::Min)));
    hides_bones ^= icon_toggle(tools, icons::BONE, "Show bones", !hides_bones).on_hover_text("Show bones").clicked();
    if icon_button(tools, icons::CORNERS_OUT, "Reset the camera").clicked() || response.double_clicked() {
        orbit = Orbit::default();
    }
    ui.data_mut(|data| data.insert_temp(ui.id(), (orbit, hides_bones)));
    let size = [rect.width(), rect.height()].map(|side| ((side * ui.pixels_per_point()).round() as u32).max(1));
    figures.wanted.push(Wanted { model, pose: set.in_model(pose), orbit, size });
}
