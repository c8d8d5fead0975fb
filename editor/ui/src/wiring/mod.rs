//! The whole project's wiring: which trigger can set off which, and the table of flags.

mod chart;
mod flags;

use egui::{Key, Modifiers, Ui};
pub(crate) use flags::show as flags;

use crate::actions::Action;
use crate::actions::global::ZOOM_TO_FIT;
use crate::derived::Derived;
use crate::nodes::actions::FIND_NODE;
use crate::nodes::{Canvas, Gesture, Shown};
use crate::theme::{colors, icons};
use crate::widgets::{button, counted, empty, icon_toggle, toolbar};
use crate::{Cx, Tab};

/// What the two views remember.
#[derive(Default)]
pub struct State {
    /// The view of the triggers.
    pub canvas: Canvas,
    chart: Derived<chart::Chart>,
    selected: Vec<usize>,
    table: flags::Table,
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State, is_in_front: bool) {
    if state.chart.follow(cx, cx.compiled, chart::Chart::of) {
        state.selected.clear();
        state.canvas.forget_nodes();
    } else if state.chart.is_awaited() {
        return empty(ui, icons::HOURGLASS, "Following the wires…");
    }
    let State { canvas, chart: Derived { value: chart, .. }, selected, .. } = state;
    let has_keys = is_in_front && !ui.ctx().text_edit_focused();
    let is_asked = |ui: &mut Ui, action: &'static Action| {
        action.explained(icon_toggle(ui, action.icon, action.title, false)).clicked()
            || (has_keys && action.is_pressed(ui.ctx()))
    };
    toolbar(ui, |ui| {
        if is_asked(ui, &FIND_NODE) {
            canvas.find();
        }
        if is_asked(ui, &ZOOM_TO_FIT) {
            canvas.fit();
        }
        ui.separator();
        if button(ui, icons::FLAG, "Table of flags").clicked() {
            cx.open(Tab::Flags);
        }
        ui.weak(format!("{}. Wires show what can happen, not what will.", counted(chart.triggers, "trigger")));
    });
    if chart.scene.rects.is_empty() {
        return empty(ui, icons::GRAPH, "Add triggers in a trigger graph. Here you then see which can set off which.");
    }
    let shown = Shown { name: "Wiring", scene: &chart.scene, selected, selected_frame: None, waiting: None };
    let mut faces = chart::Faces { colors: colors(ui), cx, chart };
    for gesture in canvas.show(ui, &mut faces, &shown) {
        match gesture {
            Gesture::Select(nodes) => *selected = nodes,
            Gesture::Move(by) => {
                selected.iter().for_each(|node| chart.scene.rects[*node] = chart.scene.rects[*node].translate(by))
            }
            Gesture::Open(node) if !canvas.is_detailed() => canvas.centre(chart.scene.rects[node]),
            Gesture::Open(node) => chart.reveal(cx, node),
            _ => {}
        }
    }
    if has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)) {
        selected.iter().take(1).for_each(|node| chart.reveal(cx, *node));
    }
}
