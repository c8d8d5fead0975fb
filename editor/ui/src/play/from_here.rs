//! The dialog for playing from a cell, with a chosen inventory and flags.

use barrow_project::PlayFrom;
use egui::{DragValue, Response, Ui, UiBuilder};

use super::Source;
use crate::Workspace;
use crate::cx::Ask;
use crate::inspector::{flag_value, row};
use crate::shell::buttons;
use crate::widgets::{named, section, skips_row};

fn listed(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui) -> Response) {
    if !skips_row(ui, 22.0 + ui.spacing().item_spacing.y) {
        ui.scope_builder(UiBuilder::new().id(ui.id().with(name)), |ui| row(ui, name, "", add));
    }
}

/// Returns whether the dialog is done.
pub(crate) fn from_here(ui: &mut Ui, workspace: &mut Workspace, from: &mut PlayFrom) -> bool {
    let manifest = workspace.project().manifest.clone();
    ui.heading(format!("Play from {} in {}", from.at, from.level));
    ui.weak("These choices are remembered for next time. The project is not changed.");
    egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        if !manifest.items.is_empty() {
            section(ui, "The party also carries");
        }
        ui.push_id("items", |ui| {
            for item in manifest.items.keys() {
                listed(ui, item, |ui| {
                    let count = from.items.entry(item.clone()).or_default();
                    let mut carries = *count > 0;
                    let tick = ui.checkbox(&mut carries, "");
                    *count = if tick.changed() { carries.into() } else { *count };
                    if carries {
                        named(ui.add(DragValue::new(count).range(1..=9_999).speed(0.1)), &format!("How many {item}"));
                    }
                    tick
                });
            }
        });
        if !manifest.flags.is_empty() {
            section(ui, "Flags");
        }
        for (flag, usual) in &manifest.flags {
            let mut changed = None;
            listed(ui, flag, |ui| {
                let (response, new) = flag_value(ui, from.flags.get(flag).unwrap_or(usual));
                changed = new;
                response
            });
            from.flags.extend(changed.map(|value| (flag.clone(), value)));
        }
    });
    from.flags.retain(|flag, value| manifest.flags.get(flag).is_some_and(|usual| usual != value));
    let pressed = buttons(ui, &["Play from here", "Cancel"]);
    if pressed == Some(0) {
        workspace.play.last_from = from.clone();
        workspace.out.asks.push(Ask::Watch(Source::From(from.clone())));
    }
    pressed.is_some()
}
