//! The project tree: every document and recording, with create, duplicate, rename and delete.

use std::collections::{BTreeMap, BTreeSet};

use barrow_project::{DocId, DocKind};
use egui::{RichText, Sides, Ui};

use super::rows;
use crate::actions::global;
use crate::cx::Ask;
use crate::play::Source;
use crate::shell::Dialog;
use crate::theme::{colors, document_look, icons};
use crate::widgets::{button, filter_field, icon_button, list_row, named};
use crate::{Tab, Workspace};

/// The heading of the runs that were kept without being saved. It starts folded.
const RECENT: &str = "Recent runs";

enum Row {
    /// A heading, with the kind of document that its button creates.
    Heading(&'static str, Option<DocKind>),
    Document(DocId),
    World,
    Recording(String),
}

fn heading(kind: DocKind) -> &'static str {
    match kind {
        DocKind::Manifest => "",
        DocKind::Level => "Levels",
        DocKind::Pipeline => "Pipelines",
        DocKind::Triggers => "Trigger graphs",
        DocKind::Puzzle => "Puzzles",
        DocKind::Tileset => "Tilesets",
        DocKind::Animation => "Animation graphs",
        DocKind::Clips => "Clip sets",
        DocKind::Scenario => "Scenarios",
    }
}

fn list(workspace: &Workspace, folded: &BTreeSet<&'static str>, filter: &str) -> Vec<Row> {
    let mut by_kind: BTreeMap<DocKind, BTreeSet<DocId>> = BTreeMap::new();
    for doc in workspace.project().documents().map(|(doc, _)| doc).chain(workspace.folder().broken().cloned()) {
        by_kind.entry(doc.kind).or_default().insert(doc);
    }
    let shows = |title, name: &str| {
        if filter.is_empty() { !folded.contains(title) } else { name.to_lowercase().contains(filter) }
    };
    let mut list = vec![Row::Document(DocId::manifest()), Row::World];
    for &kind in DocKind::MANY {
        list.push(Row::Heading(heading(kind), Some(kind)));
        list.extend(
            by_kind.remove(&kind).into_iter().flatten().filter(|doc| shows(heading(kind), &doc.id)).map(Row::Document),
        );
    }
    let (recent, saved): (Vec<_>, Vec<_>) = workspace.recordings().iter().rev().partition(|file| file.starts_with('.'));
    for (title, files) in [("Recordings", saved), (RECENT, recent)].into_iter().filter(|(_, files)| !files.is_empty()) {
        list.push(Row::Heading(title, None));
        list.extend(files.into_iter().filter(|file| shows(title, file)).cloned().map(Row::Recording));
    }
    list
}

fn document(ui: &mut Ui, workspace: &Workspace, doc: &DocId, asks: &mut Vec<Ask>) {
    let (project, colors) = (workspace.project(), colors(ui));
    let (file, title) = (doc.file(), if doc.kind == DocKind::Manifest { "Project settings" } else { &doc.id });
    let worst = workspace.checks.problems.iter().find(|problem| problem.finding.file == file);
    let problem = worst.map_or(("", colors.text), |worst| {
        if worst.finding.is_error() { (icons::X_CIRCLE, colors.error) } else { (icons::WARNING, colors.warning) }
    });
    let start = if doc.kind == DocKind::Level && doc.id == project.manifest.start { "start" } else { "" };
    let unsaved = if workspace.unsaved().contains(doc) { "•" } else { "" };
    let parts = [
        document_look(doc.kind, colors),
        (title, colors.text),
        (unsaved, colors.accent),
        (start, colors.weak),
        problem,
    ];
    let row = list_row(ui, workspace.front() == Some(doc), &format!("Open {doc}"), &parts);
    let is_read = project.get(doc).is_some();
    asks.extend(row.clicked().then(|| Ask::Open(if is_read { Tab::Document(doc.clone()) } else { Tab::Problems })));
    if !is_read || doc.kind == DocKind::Manifest {
        return;
    }
    row.context_menu(|ui| {
        if doc.kind == DocKind::Level && start.is_empty() && button(ui, icons::FLAG, "Begin the game here").clicked() {
            asks.push(crate::world::make_start(doc.id.clone()));
        }
        let deeds = [
            (&global::DUPLICATE_DOCUMENT, Dialog::duplicate_document as fn(_, _) -> _),
            (&global::RENAME_DOCUMENT, Dialog::rename_document),
            (&global::DELETE_DOCUMENT, Dialog::delete_document),
        ];
        let clicked = deeds.into_iter().filter(|(action, _)| button(ui, action.icon, action.title).clicked());
        asks.extend(clicked.map(|(_, ask)| ask(project, doc.clone())));
        let name = project.name_at(doc, &[]);
        asks.extend(
            name.filter(|_| button(ui, global::FIND_USES.icon, global::FIND_USES.title).clicked()).map(Ask::FindUses),
        );
    });
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let (id, colors, mut asks) = (ui.id().with("tree"), colors(ui), Vec::new());
    // Every sprite has a clip set, and they would push all that follows out of view.
    let (mut folded, mut filter): (BTreeSet<&'static str>, String) =
        ui.data(|data| data.get_temp(id)).unwrap_or_else(|| ([RECENT, heading(DocKind::Clips)].into(), String::new()));
    egui::Frame::new()
        .inner_margin(egui::Margin { left: 6, right: 6, top: 6, bottom: 0 })
        .show(ui, |ui| filter_field(ui, &mut filter, "Filter the project", f32::INFINITY));
    let list = list(workspace, &folded, &filter.trim().to_lowercase());
    rows(ui, list.len(), |ui, index| match &list[index] {
        Row::Document(doc) => document(ui, workspace, doc, &mut asks),
        Row::World => {
            let row = list_row(
                ui,
                workspace.shows(&Tab::World),
                "Open the world",
                &[(global::SHOW_WORLD.icon, colors.weak), ("World", colors.text)],
            );
            asks.extend(row.clicked().then_some(Ask::Open(Tab::World)));
        }
        Row::Recording(file) => {
            let name = file.rsplit('/').next().filter(|_| !file.starts_with("tests/")).unwrap_or(file);
            let (title, color) =
                (name.trim_end_matches(".rec"), if file.starts_with('.') { colors.weak } else { colors.error });
            let row =
                list_row(ui, false, &format!("Replay {title}"), &[(icons::FILM_STRIP, color), (title, colors.text)]);
            asks.extend(
                row.clicked().then(|| Ask::Watch(Source::Recording(workspace.folder().root().join(file), false))),
            );
        }
        Row::Heading(title, kind) => {
            let caret = if folded.contains(title) { icons::CARET_RIGHT } else { icons::CARET_DOWN };
            let text = RichText::new(format!("{caret} {}", title.to_uppercase()))
                .small()
                .extra_letter_spacing(0.6)
                .color(colors.weak);
            let create = |ui: &mut Ui| {
                kind.filter(|kind| icon_button(ui, icons::PLUS, &format!("New {}", kind.noun())).clicked())
            };
            let (heading, created) = Sides::new().height(22.0).show(
                ui,
                |ui| named(ui.add(egui::Button::new(text).frame(false)), title),
                create,
            );
            if heading.clicked() && !folded.remove(title) {
                folded.insert(title);
            }
            asks.extend(created.map(|kind| Ask::Dialog(Dialog::new_document(workspace, kind))));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, (folded, filter)));
    workspace.out.asks.extend(asks);
}
