//! The whole level in a corner of the canvas, while some of it is out of view.

use egui::emath::TSTransform;
use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2};

use super::stage::Stage;
use super::{Editor, canvas};
use crate::Cx;
use crate::canvas::View;
use crate::theme::{OVER_ART, colors};
use crate::widgets::name_canvas;

/// Its longer side.
const SIDE: f32 = 150.0;

pub(super) fn show(ui: &Ui, cx: &mut Cx, stage: &Stage, editor: &mut Editor, content: Rect) {
    let (canvas, visible) = (stage.view.rect, stage.view.visible());
    let id = ui.id().with("minimap");
    let is_needed = !visible.expand(1.0).contains_rect(content) || ui.ctx().is_being_dragged(id);
    if !is_needed || canvas.size().min_elem() < 2.0 * SIDE {
        return;
    }
    let zoom = SIDE / content.size().max_elem();
    let rect = Align2::RIGHT_BOTTOM
        .anchor_size(canvas.max - Vec2::splat(10.0), (content.size() * zoom).max(Vec2::splat(24.0)));
    let view =
        View { rect, transform: TSTransform::new(rect.center().to_vec2() - content.center().to_vec2() * zoom, zoom) };
    let response = ui.interact(rect, id, Sense::click_and_drag());
    name_canvas(&response, "Minimap");
    if let Some(pos) = response.interact_pointer_pos() {
        editor.camera.look_at(content.clamp(view.to_world(pos)), None);
        ui.ctx().request_repaint();
    }
    ui.painter().rect(rect.expand(2.0), 3.0, colors(ui).base, Stroke::new(1.0, colors(ui).weak), StrokeKind::Outside);
    let painter = ui.painter_at(rect);
    // Following a stroke twice would cost a large level much, so the minimap waits for its end.
    if editor.drag.is_none() {
        editor.minimap.update(canvas::scene(cx, &stage.level, None));
    }
    editor.minimap.paint(&painter, &view, cx.textures, 0..usize::MAX, 0);
    let window = (view.transform * visible).intersect(rect);
    painter.rect(window, 0.0, OVER_ART.text.gamma_multiply(0.1), Stroke::new(1.5, OVER_ART.accent), StrokeKind::Middle);
    if editor.minimap.is_busy() {
        cx.report_busy();
    }
}
