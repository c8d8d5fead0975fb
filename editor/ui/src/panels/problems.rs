//! Errors and warnings. A click on one goes to its cause, and one on its button mends it.

use barrow_engine::diagnostic::Place;
use barrow_project::{DocId, Fix};
use egui::{Button, Popup, Sides, Ui};

use super::{place_in_words, rows};
use crate::Workspace;
use crate::actions::global::{MERGE_MARKED, PLAY};
use crate::cx::Ask;
use crate::theme::{colors, icons};
use crate::widgets::{button, capitalized, empty, icon_button, icon_toggle, list_row, named};

/// The edit that a fix makes.
pub(crate) fn fixing(fix: &Fix) -> Ask {
    let fix = fix.clone();
    Ask::Edit(capitalized(&fix.title), Box::new(move |project| project.apply(&fix)))
}

/// A button for each of some fixes. Returns the edit of the one that was clicked.
pub(crate) fn fix_buttons(ui: &mut Ui, fixes: &[Fix]) -> Option<Ask> {
    let is_clicked = |fix: &&Fix| {
        let title = capitalized(&fix.title);
        named(ui.add(Button::new(format!("{}  {title}", icons::WRENCH)).small().truncate()), &title).clicked()
    };
    fixes.iter().filter(is_clicked).collect::<Vec<_>>().pop().map(fixing)
}

/// The likeliest fix, with the others in a menu beside it.
fn offers(ui: &mut Ui, fixes: &[Fix], problem: &str) -> Option<Ask> {
    let (first, others) = fixes.split_at(fixes.len().min(1));
    ui.spacing_mut().item_spacing.x = 2.0;
    let menu = (!others.is_empty()).then(|| icon_button(ui, icons::CARET_DOWN, &format!("Other fixes for: {problem}")));
    let other = menu.and_then(|menu| {
        let list = Popup::menu(&menu).show(|ui| {
            ui.set_width(360.0);
            fix_buttons(ui, others)
        });
        list?.inner
    });
    let room = egui::vec2(ui.available_width() * 0.6, 22.0);
    other.or(ui.allocate_ui(room, |ui| fix_buttons(ui, first)).inner)
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (problems, colors) = (&workspace.checks.problems, colors(ui));
    if problems.is_empty() {
        let all_is_well = format!("No problems. Press {} to play.", PLAY.hint(ui));
        return empty(ui, icons::CHECK_CIRCLE, if workspace.checks.is_current() { &all_is_well } else { "Checking…" });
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
        let fixes = workspace.checks.compiled.fixes(finding);
        let aside = if fixes.is_empty() { &help } else { "" };
        let parts = [icon, (&message, colors.text), (&place, colors.condition), (aside, colors.weak)];
        let sides = Sides::new().height(22.0).shrink_left().truncate();
        let mend = |ui: &mut Ui| match finding.code {
            "merge_conflict" => {
                button(ui, MERGE_MARKED.icon, "Merge both sides").clicked().then_some(Ask::Run(&MERGE_MARKED))
            }
            _ => offers(ui, fixes, &message),
        };
        let mend = |ui: &mut Ui| {
            let explain = icon_toggle(ui, icons::QUESTION, &format!("Explain: {message}"), false);
            let is_asked = explain.on_hover_text("Read about this in the manual").clicked();
            mend(ui).or(is_asked.then(|| Ask::Read(crate::manual::finding_link(finding.code))))
        };
        let both = |ui: &mut Ui| sides.show(ui, |ui| list_row(ui, false, &message, &parts), mend);
        let (row, fix) = ui.push_id(index, both).inner;
        asks.extend(fix);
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
