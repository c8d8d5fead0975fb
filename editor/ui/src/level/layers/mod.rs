//! The Layers panel: the active level's layers, the topmost first.

mod changes;
mod row;

use barrow_project::{DocId, Level};
use barrow_tiles::{Layer, tree};
pub(super) use changes::{add, run};
use egui::{DragValue, Frame, Grid, Slider, Ui, WidgetInfo, WidgetType, vec2};

use super::{Editor, State, actions, menu};
use crate::Cx;
use crate::theme::icons;
use crate::widgets::{empty, icon_button, named_parts, toolbar};

/// Changes one layer's settings.
fn edit(cx: &mut Cx, doc: &DocId, label: &str, layer: &Layer, change: impl FnOnce(&mut Layer) + 'static) {
    let id = layer.id.clone();
    cx.edit_level(label, &doc.id, move |level| tree::find_mut(&mut level.layers, &id).map_or((), change));
}

fn rows(ui: &mut Ui, cx: &mut Cx, doc: &DocId, level: &Level, editor: &mut Editor, layers: &[Layer], depth: usize) {
    for layer in layers.iter().rev() {
        ui.push_id(&layer.id, |ui| row::show(ui, cx, doc, level, editor, layer, depth));
        if !editor.folded.contains(&layer.id) {
            rows(ui, cx, doc, level, editor, layer.children(), depth + 1);
        }
    }
}

/// The active layer's opacity and offset.
fn foot(ui: &mut Ui, cx: &mut Cx, doc: &DocId, layer: &Layer) {
    let (mut percent, mut offset) = (layer.opacity * 100.0, layer.offset);
    ui.spacing_mut().slider_width = (ui.available_width() - 108.0).max(24.0);
    Grid::new("layer").spacing(vec2(6.0, 3.0)).show(ui, |ui| {
        ui.weak("Opacity");
        let slider = Slider::new(&mut percent, 0.0..=100.0).clamping(egui::SliderClamping::Edits).max_decimals(0);
        if named_parts(ui, "Opacity", |ui| ui.add(slider.suffix("%"))).changed() {
            edit(cx, doc, "Set a layer's opacity", layer, move |layer| layer.opacity = percent / 100.0);
        }
        ui.end_row();
        ui.weak("Offset");
        ui.horizontal(|ui| {
            for (name, part) in [("Offset across", &mut offset.0), ("Offset down", &mut offset.1)] {
                let field = ui.add(
                    DragValue::new(part).range(-1e6..=1e6).clamp_existing_to_range(false).min_decimals(0).speed(1.0),
                );
                field.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, name));
            }
        });
    });
    if offset != layer.offset && offset.0.is_finite() && offset.1.is_finite() {
        edit(cx, doc, "Move a layer", layer, move |layer| layer.offset = offset);
    }
}

/// The Layers panel.
pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    let Some((doc, level)) = super::active(cx) else {
        return empty(ui, icons::STACK_SIMPLE, "Open a level to see its layers.");
    };
    let (editor, _) = state.of(&doc.id, level);
    toolbar(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        egui::Popup::menu(&icon_button(ui, icons::PLUS, "Add a layer")).show(|ui| {
            changes::NEW.iter().for_each(|(action, ..)| menu::action(ui, cx, action));
        });
        let buttons = [&actions::COPY_LAYER, &actions::RAISE_LAYER, &actions::LOWER_LAYER, &actions::LAYER_SETTINGS];
        buttons.into_iter().chain([&actions::DELETE_LAYER]).for_each(|action| _ = action.button(ui, cx, false));
    });
    // In a low panel the list needs all the room, and the inspector has these fields too.
    if let Some(layer) = tree::find(&level.layers, &editor.layer).filter(|_| ui.available_height() > 130.0) {
        let panel = egui::Panel::bottom(ui.id().with("layer")).frame(Frame::new().inner_margin(8)).resizable(false);
        panel.show(ui, |ui| foot(ui, cx, doc, layer));
    }
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        Frame::new().inner_margin(4).show(ui, |ui| rows(ui, cx, doc, level, editor, tree::stack(&level.layers), 0));
    });
}
