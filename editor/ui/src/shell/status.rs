//! The status bar: a hint from the panel under the pointer, the problems, and whether all is saved.

use egui::{Button, Frame, Label, Margin, Panel, RichText, Sides, Ui};

use crate::actions::global;
use crate::cx::Ask;
use crate::theme::{colors, icons};
use crate::widgets::{colored, counted, named};
use crate::{Tab, Workspace};

pub(super) fn bar(ui: &mut Ui, workspace: &mut Workspace) {
    let colors = colors(ui);
    // Panels are drawn after this, so their hint is shown a frame later.
    let hint = std::mem::take(&mut workspace.out.status);
    let hint = if hint.is_empty() { workspace.folder().root().display().to_string() } else { hint };
    let errors = workspace.checks.problems.iter().filter(|problem| problem.finding.is_error()).count();
    let warnings = workspace.checks.problems.len() - errors;
    let frame = Frame::new().fill(colors.base).inner_margin(Margin::symmetric(10, 1));
    Panel::bottom("status").frame(frame).show_separator_line(false).show(ui, |ui| {
        let left = |ui: &mut Ui| ui.add(Label::new(RichText::new(hint).size(13.0).color(colors.weak)).truncate());
        Sides::new().shrink_left().show(ui, left, |ui| {
            let (icon, state, color) = match workspace.unsaved().len() {
                _ if workspace.is_writing() => (icons::HOURGLASS, "Saving…".to_owned(), colors.weak),
                0 => (icons::CHECK, "All saved".to_owned(), colors.weak),
                count => (icons::FLOPPY_DISK, format!("{} unsaved", counted(count, "document")), colors.accent),
            };
            if named(ui.add(Button::selectable(false, colored(ui, &[(icon, color), (&state, color)]))), &state)
                .on_hover_text("Save")
                .clicked()
            {
                workspace.out.asks.push(Ask::Run(&global::SAVE));
            }
            let lit =
                |count: usize, color| if count > 0 && workspace.checks.is_current() { color } else { colors.weak };
            let (error, warning) = (lit(errors, colors.error), lit(warnings, colors.warning));
            let counts = colored(
                ui,
                &[
                    (icons::X_CIRCLE, error),
                    (&errors.to_string(), error),
                    (icons::WARNING, warning),
                    (&warnings.to_string(), warning),
                ],
            );
            let name = format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"));
            if named(ui.add(Button::selectable(false, counts)), &name).on_hover_text(&name).clicked() {
                workspace.out.asks.push(Ask::Open(Tab::Problems));
            }
            if workspace.has_company() {
                ui.colored_label(colors.warning, format!("{}  Open in another editor too", icons::USERS))
                    .on_hover_text("What one saves, the other reloads. If both change one document, you are asked.");
            }
            crate::prove::badge(ui, workspace);
        });
    });
}
