//! Keeps a fault in one part of the editor from ending the rest. The project is safe meanwhile, because an edit changes a
//! copy.

use std::panic::{AssertUnwindSafe, catch_unwind};

use egui::{Align, Layout, Ui};

use super::Tab;
use crate::Workspace;
use crate::actions::global::SAVE;
use crate::cx::Ask;
use crate::theme::{colors, icons};
use crate::widgets::button;

/// Runs a part of a frame. If that panics, the error is what it said.
pub(crate) fn guarded(part: impl FnOnce()) -> Result<(), String> {
    catch_unwind(AssertUnwindSafe(part)).map_err(|panic| {
        let said = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        said.unwrap_or_default().to_owned()
    })
}

/// Draws a tab with `show`, or else the note that it has stopped.
pub(super) fn tab(ui: &mut Ui, workspace: &mut Workspace, tab: &Tab, show: impl FnOnce(&mut Ui, &mut Workspace)) {
    let Some(said) = workspace.stopped.get(tab).cloned() else {
        if let Err(said) = guarded(|| show(ui, workspace)) {
            workspace.stopped.insert(tab.clone(), said);
            ui.ctx().request_repaint();
        }
        return;
    };
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        ui.add_space((ui.available_height() * 0.25).max(4.0));
        ui.colored_label(colors(ui).error, format!("{}  This panel stopped on a fault in Barrow.", icons::BUG));
        ui.label("Your work is whole, and the rest of the editor goes on.");
        ui.weak(said);
        ui.add_space(6.0);
        if button(ui, SAVE.icon, "Save now").clicked() {
            workspace.out.asks.push(Ask::Run(&SAVE));
        }
        if button(ui, icons::ARROW_CLOCKWISE, "Start the panel again").clicked() {
            workspace.stopped.remove(tab);
            workspace.views = Default::default();
        }
    });
}
