//! The whole project's wiring: which trigger can set off which, and the table of flags.

mod chart;
mod flags;

use std::sync::Arc;

use barrow_project::Compiled;
use egui::{Key, Modifiers, Ui};
pub(crate) use flags::show as flags;

use crate::actions::Action;
use crate::actions::global::ZOOM_TO_FIT;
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
    /// The check that the chart was made of.
    charted: Option<Arc<Compiled>>,
    chart: chart::Chart,
    selected: Vec<usize>,
    table: flags::Table,
}

/// Whether a view was made of another check than the last one, which it is taken to be made of from now on.
fn is_stale(made_of: &mut Option<Arc<Compiled>>, cx: &Cx) -> bool {
    made_of.replace(cx.compiled.clone()).is_none_or(|before| !Arc::ptr_eq(&before, cx.compiled))
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, state: &mut State, is_in_front: bool) {
    if is_stale(&mut state.charted, cx) {
        (state.chart, state.selected) = (chart::Chart::of(cx.compiled), Vec::new());
        state.canvas.forget_nodes();
    }
    let State { canvas, chart, selected, .. } = state;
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
