//! The whole diagram in a corner, with what is in view. A click or a drag there moves the view.

use egui::emath::TSTransform;
use egui::{Area, Mesh, Order, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::{Canvas, Diagram, Scene};
use crate::canvas::View;
use crate::theme::colors;
use crate::widgets::name_canvas;

const LARGEST: Vec2 = vec2(170.0, 120.0);
const GAP: Vec2 = Vec2::splat(10.0);

/// It must not hide much of a small canvas.
fn largest(view: View) -> Vec2 {
    LARGEST.min(view.rect.size() / 4.5)
}

/// How far a node must move up to be clear of the minimap's corner, with its top still in view.
pub(super) fn depth_under(view: View, node: Rect) -> f32 {
    let corner =
        view.transform.inverse() * Rect::from_min_max(view.rect.max - largest(view) - 2.0 * GAP, view.rect.max);
    let depth = (node.bottom() - corner.top()).min(node.top() - view.visible().top());
    if node.intersects(corner) { depth.max(0.0) } else { 0.0 }
}

impl Canvas {
    /// It shows only while some of the diagram is out of view.
    pub(super) fn minimap(&mut self, ui: &Ui, diagram: &impl Diagram, scene: &Scene, all: Rect, view: View) {
        let largest = largest(view);
        let has_room = largest.min_elem() >= 48.0;
        let is_all_seen = || scene.rects.iter().all(|node| view.visible().contains_rect(*node));
        if self.hides_minimap || !has_room || is_all_seen() {
            return;
        }
        let (colors, scale) = (colors(ui), (largest / all.size()).min_elem());
        let size = (all.size() * scale).max(Vec2::splat(48.0)).round();
        let rect = Rect::from_min_size(view.rect.max - size - GAP, size);
        let to_map = TSTransform::new(rect.center().to_vec2() - all.center().to_vec2() * scale, scale);
        let area = Area::new(ui.id().with("minimap")).order(Order::Middle).fixed_pos(rect.min).constrain(false);
        area.fade_in(false).show(ui.ctx(), |ui| {
            let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
            name_canvas(&response, "Minimap");
            let (painter, mut mesh) = (ui.painter_at(rect), Mesh::default());
            painter.rect(rect, 4, colors.panel, Stroke::new(1.0, colors.hover), StrokeKind::Inside);
            for frame in &scene.frames {
                mesh.add_colored_rect(to_map * frame.rect, super::color_of(frame.hue, &colors).gamma_multiply(0.25));
            }
            for (node, rect) in scene.rects.iter().enumerate() {
                let (look, rect) = (diagram.look(node), to_map * *rect);
                let least = Vec2::splat(if look.mark.is_some() { 2.5 } else { 1.0 });
                let color = look.mark.unwrap_or(look.color.gamma_multiply(if look.is_idle { 0.35 } else { 0.75 }));
                mesh.add_colored_rect(Rect::from_min_size(rect.min, rect.size().max(least)), color);
            }
            painter.add(mesh);
            let (seen, stroke) = ((to_map * view.visible()).intersect(rect), Stroke::new(1.5, colors.text));
            painter.rect(seen, 2, colors.text.gamma_multiply(0.07), stroke, StrokeKind::Inside);
            if let Some(at) = response.interact_pointer_pos() {
                self.camera.look_at(to_map.inverse() * rect.clamp(at), None);
                ui.ctx().request_repaint();
            }
        });
    }
}
