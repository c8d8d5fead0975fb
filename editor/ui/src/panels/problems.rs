//! Errors and warnings. A click on one goes to its cause.

use barrow_engine::diagnostic::Place;
use barrow_project::DocId;
use egui::Ui;

use super::{place_in_words, rows};
use crate::Workspace;
use crate::cx::Ask;
use crate::theme::{colors, icons};
use crate::widgets::{capitalized, empty, list_row};

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (problems, colors) = (&workspace.checks.problems, colors(ui));
    if problems.is_empty() {
        return empty(
            ui,
            icons::CHECK_CIRCLE,
            if workspace.checks.is_current() { "No problems. Press F5 to play." } else { "Checking…" },
        );
    }
    let (project, mut asks) = (&workspace.checks.compiled.project, Vec::new());
    rows(ui, problems.len(), |ui, index| {
        let (finding, doc) = (
            &problems[index].finding,
            DocId::of_file(&problems[index].finding.file).filter(|doc| project.get(doc).is_some()),
        );
        let (place, path) = match (&finding.place, &doc, problems[index].line) {
            (Place::Value(path), Some(doc), _) => (place_in_words(project, doc, path), path.clone()),
            (_, _, Some(line)) => (format!("{}, line {line}", finding.file), Vec::new()),
            _ => (finding.file.clone(), Vec::new()),
        };
        let icon = if finding.is_error() { (icons::X_CIRCLE, colors.error) } else { (icons::WARNING, colors.warning) };
        let (message, help) = (capitalized(&finding.message), capitalized(finding.help.as_deref().unwrap_or_default()));
        let row = list_row(
            ui,
            false,
            &message,
            &[icon, (&message, colors.text), (&place, colors.condition), (&help, colors.weak)],
        );
        if row.on_hover_text(format!("{message}\n{help}").trim()).clicked() {
            asks.push(doc.map_or_else(
                || {
                    // A file that cannot be read has no panel to show it in.
                    ui.ctx().copy_text(workspace.folder().root().join(&finding.file).display().to_string());
                    Ask::Notify(Ok(format!("The path is copied. Mend {place} in a text editor, and it reloads.")))
                },
                |doc| Ask::Reveal(doc, path),
            ));
        }
    });
    workspace.out.asks.extend(asks);
}
