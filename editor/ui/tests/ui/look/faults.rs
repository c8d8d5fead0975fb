//! What is wrong with the controls on the screen, by the tree that screen readers get and by egui's own rectangles.

use std::collections::BTreeMap;

use egui::accesskit::{Action, Role};
use egui::{Rect, WidgetRect};
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::Driver;

/// Icons are letters of Unicode's private use area.
fn is_icon(letter: char) -> bool {
    ('\u{e000}'..='\u{f8ff}').contains(&letter)
}

fn name(node: &Node) -> String {
    let node = node.accesskit_node();
    (if node.label_comes_from_value() { node.value() } else { node.label() }).unwrap_or_default()
}

/// The ground of a popup takes clicks and the keyboard too, but holds the controls and is none.
fn is_control(node: &Node, widget: Option<&WidgetRect>) -> bool {
    if node.rect().area() == 0.0 || widget.is_some_and(|widget| widget.id == widget.layer_id.id.with("move")) {
        return false;
    }
    let node = node.accesskit_node();
    let takes_input = [Action::Click, Action::Focus].into_iter().any(|action| node.data().supports_action(action));
    takes_input && !matches!(node.role(), Role::ScrollBar | Role::GenericContainer)
}

/// Whether a scroll bar along an axis belongs to something that holds this.
fn scrolls(node: &Node, bars: &[&Node], axis: usize) -> bool {
    let holders: Vec<_> =
        std::iter::successors(node.accesskit_node().parent(), |it| it.parent()).map(|it| it.id()).collect();
    let is_along = |bar: &&&Node| bar.rect().size()[axis] > bar.rect().size()[1 - axis];
    bars.iter().filter(is_along).filter_map(|bar| bar.accesskit_node().parent()).any(|it| holders.contains(&it.id()))
}

/// Whether it lies on a canvas, which pans to it.
fn pans(node: &Node, widget: &WidgetRect, canvases: &[Rect], driver: &Driver) -> bool {
    let is_zoomed = driver.harness.ctx.layer_transform_to_global(widget.layer_id).is_some();
    let holder = node.accesskit_node().parent().and_then(|parent| parent.bounding_box());
    let holder = holder.map(|it| egui::pos2((it.x0 + it.x1) as f32 / 2.0, (it.y0 + it.y1) as f32 / 2.0));
    is_zoomed
        || canvases.iter().any(|canvas| canvas.intersects(widget.rect) || holder.is_some_and(|it| canvas.contains(it)))
}

pub fn on_screen(driver: &Driver) -> Vec<String> {
    let widgets: BTreeMap<_, WidgetRect> = driver.harness.ctx.viewport(|viewport| {
        let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        all.map(|widget| (widget.id.accesskit_id(), *widget)).collect()
    });
    let widget = |node: &Node| widgets.get(&node.accesskit_node().locate().0);
    let nodes: Vec<Node> = driver.harness.query_all_by(|node| node.raw_bounds().is_some()).collect();
    let of_role = |role| nodes.iter().filter(move |node| node.accesskit_node().role() == role);
    // egui's own have no name. Those that have one scroll something else than what lies beside them.
    let bars: Vec<&Node> = of_role(Role::ScrollBar).filter(|bar| name(bar).is_empty()).collect();
    let canvases: Vec<Rect> = of_role(Role::Canvas).filter_map(widget).map(|canvas| canvas.interact_rect).collect();
    let (mut faults, mut last) = (Vec::new(), String::new());
    for node in &nodes {
        let (name, role) = (name(node), node.accesskit_node().role());
        let is_control = is_control(node, widget(node));
        let is_named = name.chars().any(char::is_alphanumeric) || name.chars().count() == 1;
        if is_control && (!is_named || name.chars().any(is_icon)) {
            faults.push(format!("a {role:?} of {} after {last:?} is named {name:?}", node.rect().size()));
        }
        // A row of tabs scrolls by a bar of the dock's.
        let is_docks = role == Role::Splitter || name.ends_with(" tab");
        if let Some(widget) = widget(node).filter(|_| is_control && !is_docks) {
            let seen = widget.interact_rect.intersect(driver.harness.ctx.content_rect());
            let is_cut = |axis: &usize| seen.size()[*axis] < widget.rect.size()[*axis] - 4.0;
            let lost = [0, 1].into_iter().filter(is_cut).find(|axis| !scrolls(node, &bars, *axis));
            if let Some(axis) = lost.filter(|_| role == Role::Canvas || !pans(node, widget, &canvases, driver)) {
                faults.push(format!("the {role:?} {name:?} is cut off in its {}", ["width", "height"][axis]));
            }
        }
        last = if is_named { name } else { last };
    }
    faults
}
