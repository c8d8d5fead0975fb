//! The command palette: every action and every document, found by typing.

use std::path::PathBuf;

use barrow_project::{DocId, DocKind, Template, templates};
use egui::Ui;

use super::menus::title_of;
use crate::actions::{self, Action, global};
use crate::cx::Ask;
use crate::play::Source;
use crate::theme::{colors, document_look, icons};
use crate::widgets::{fuzzy, list_row, search_list};
use crate::{Editor, Tab};

enum Target {
    Action(&'static Action),
    Document(DocId),
    Recording(PathBuf),
    Sample(Template),
    Why(barrow_session::why::Question),
}

struct Row {
    target: Target,
    icon: (&'static str, egui::Color32),
    title: String,
    detail: String,
}

fn rows(ui: &Ui, editor: &Editor) -> Vec<Row> {
    let (mut rows, colors) = (Vec::new(), colors(ui));
    let mut add = |target, icon, title: &str, detail: &str| {
        rows.push(Row { target, icon, title: title.to_owned(), detail: detail.to_owned() })
    };
    match editor.workspace() {
        Some(workspace) => {
            for (doc, _) in workspace.project().documents().filter(|(doc, _)| doc.kind != DocKind::Manifest) {
                add(Target::Document(doc.clone()), document_look(doc.kind, colors), &doc.id, doc.kind.noun());
            }
            for file in workspace.recordings() {
                add(
                    Target::Recording(workspace.folder().root().join(file)),
                    (icons::FILM_STRIP, colors.error),
                    file,
                    "recording",
                );
            }
        }
        None => templates().iter().filter(|template| template.is_sample).for_each(|sample| {
            add(Target::Sample(*sample), (icons::CASTLE_TURRET, colors.accent), sample.title, "sample")
        }),
    }
    for action in actions::all().filter(|action| action.is_enabled(editor) && !std::ptr::eq(*action, &global::PALETTE))
    {
        add(Target::Action(action), (action.icon, colors.weak), &title_of(action, editor), &action.shortcut(ui.ctx()));
    }
    let played = editor.workspace().and_then(|workspace| workspace.play.latest());
    for question in played.into_iter().flat_map(|(played, _)| crate::debug::questions(played)) {
        let name = crate::debug::subject_of(&question);
        let about = name.level.map_or(name.kind.noun().to_owned(), |level| format!("door in {level}"));
        add(Target::Why(question), (crate::debug::ASK_WHY.icon, colors.event), &format!("Why: {}", name.id), &about);
    }
    rows
}

/// Returns whether something was chosen.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor) -> bool {
    let (all, colors) = (rows(ui, editor), colors(ui));
    let text = |row: &Row| {
        if matches!(row.target, Target::Action(_)) {
            row.title.clone()
        } else {
            format!("{} {}", row.title, row.detail)
        }
    };
    let show = |ui: &mut Ui, row: &Row, lit| {
        list_row(ui, lit, &text(row), &[row.icon, (&row.title, colors.text), (&row.detail, colors.weak)])
    };
    let Some(row) = search_list(ui, "Type an action or a document", |query| fuzzy(query, all, text), show) else {
        return false;
    };
    match (row.target, &mut editor.workspace) {
        (Target::Action(action), _) => editor.run(action),
        (Target::Sample(sample), _) => super::start::open_sample(editor, sample),
        (Target::Document(doc), Some(workspace)) => workspace.open(Tab::Document(doc)),
        (Target::Recording(path), Some(workspace)) => {
            workspace.out.asks.push(Ask::Watch(Source::Recording(path, false)))
        }
        (Target::Why(question), Some(workspace)) => {
            workspace.out.asks.push(Ask::Debug(crate::debug::Request::Why(question)))
        }
        (_, None) => {}
    }
    true
}
