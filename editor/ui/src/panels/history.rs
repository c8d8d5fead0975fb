//! The undo history. A click on a step goes back or forward to it.

use egui::Ui;

use super::rows;
use crate::Workspace;
use crate::theme::colors;
use crate::widgets::list_row;

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (history, colors) = (workspace.history(), colors(ui));
    let mut steps: Vec<&str> = history.redo_labels().collect();
    steps.reverse();
    let (present, mut chosen) = (steps.len(), None);
    steps.extend(history.undo_labels().chain(["The beginning"]));
    rows(ui, steps.len(), |ui, index| {
        if list_row(
            ui,
            index == present,
            steps[index],
            &[(steps[index], if index < present { colors.weak } else { colors.text })],
        )
        .clicked()
        {
            chosen = Some(index);
        }
    });
    let chosen = chosen.unwrap_or(present);
    (present..chosen).for_each(|_| workspace.undo());
    (chosen..present).for_each(|_| workspace.redo());
}
