//! The row of tools over the canvas.

use barrow_project::Level;
use egui::{Button, DragValue, RichText, Ui, WidgetInfo, WidgetType};

use super::brush::Brush;
use super::{Editor, Tool, Tools, actions};
use crate::Cx;
use crate::actions::global;
use crate::theme::colors;
use crate::widgets::{named, toolbar};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, level: &Level, editor: &Editor, tools: &mut Tools) {
    let Tools { tool, brush, shows, all_layers, .. } = tools;
    toolbar(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        Tool::ALL.iter().for_each(|(own, action)| _ = action.button(ui, cx, own == tool));
        ui.separator();
        let size = ui.add(DragValue::new(&mut brush.size).range(1..=Brush::LARGEST).speed(0.1).prefix("Size "));
        size.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, "Brush size"));
        let [smaller, larger] = [&actions::SMALLER, &actions::LARGER].map(|action| action.hint(ui));
        size.on_hover_text(format!("The size of the brush, the line and the eraser.  {smaller} and {larger}"));
        let groups = [
            &[
                (&actions::HOLLOW, brush.hollow),
                (&actions::RANDOM, brush.random),
                (&actions::STACK, brush.stacks),
                (&actions::ALL_LAYERS, *all_layers),
            ][..],
            &[
                (&actions::FLIP_X, false),
                (&actions::FLIP_Y, false),
                (&actions::TURN_RIGHT, false),
                (&actions::KEEP_STAMP, false),
            ],
            &[
                (&actions::GRID, shows.grid),
                (&actions::LINKS, shows.links),
                (&actions::MINIMAP, shows.minimap),
                (&actions::ANIMATION, shows.animation),
            ],
        ];
        for group in groups {
            group.iter().for_each(|(action, lit)| _ = action.button(ui, cx, *lit));
            ui.separator();
        }
        if level.has_parallax() {
            actions::PARALLAX.button(ui, cx, shows.parallax);
        }
        actions::RESIZE.button(ui, cx, false);
        global::ZOOM_TO_FIT.button(ui, cx, false);
        let percent = editor.camera.view().map_or(100.0, |view| view.zoom() * 100.0);
        let text = RichText::new(format!("{percent:.*}%", usize::from(percent < 10.0))).color(colors(ui).weak);
        let readout = ui.add(Button::selectable(false, text).min_size(egui::vec2(54.0, 22.0)));
        if named(readout, actions::ACTUAL_SIZE.title).on_hover_text(actions::ACTUAL_SIZE.title).clicked() {
            cx.run(&actions::ACTUAL_SIZE);
        }
    });
}
