//! The names by which screen readers and tests know controls.

use egui::accesskit::Role;
use egui::{Id, Response, Ui, WidgetInfo, WidgetType};

/// Gives a control its name, without any icon. What has no role of its own becomes a button.
pub fn named(response: Response, name: &str) -> Response {
    let is_bare = response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_label(name);
        matches!(node.role(), Role::Unknown | Role::GenericContainer | Role::Label)
    });
    if is_bare == Some(true) {
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), name));
    }
    response
}

/// Names a control that comes in parts, such as a slider with its number. The part that `add` returns gets the name,
/// and the others that have none are called its values.
pub fn named_parts(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> Response) -> Response {
    if ui.ctx().accesskit_node_builder(ui.unique_id(), |_| ()).is_none() {
        return add(ui);
    }
    let layer = ui.layer_id();
    let before = ui.ctx().viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count());
    let response = add(ui);
    let parts: Vec<Id> = ui.ctx().viewport(|viewport| {
        let added = viewport.this_pass.widgets.get_layer(layer).skip(before);
        added.filter(|part| part.sense.is_focusable()).map(|part| part.id).collect()
    });
    let mut values = 0;
    for part in parts {
        ui.ctx().accesskit_node_builder(part, |node| {
            if part == response.id {
                node.set_label(name);
            } else if node.label().is_none_or(str::is_empty) && node.role() != Role::Label {
                values += 1;
                node.set_label(if values == 1 { format!("{name}: value") } else { format!("{name}: value {values}") });
            }
        });
    }
    response
}

/// Names a surface that is painted by hand, and panned or drawn on.
pub fn name_canvas(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
    response.ctx.accesskit_node_builder(response.id, |node| node.set_role(Role::Canvas));
}
