//! The inspector: rows made by reflection from each field's type, doc comment and attributes.
//!
//! A [`Form`] only reads. What the designer changes becomes a list of changes by path, which is
//! how one row edits several selected values at once.

mod blank;
mod change;
mod collections;
mod custom;
mod form;
mod idle;
mod leaf;
mod on_map;
mod picker;

use barrow_engine::meta::Names;
use barrow_engine::path::Path;
use barrow_project::{DocId, DocKind, Document};
pub use blank::{blank_variant, variants};
use egui::{RichText, Sides, Ui};
pub use form::{Form, Layout, row};
pub use leaf::flag_value;

use crate::Cx;
use crate::actions::global;
use crate::theme::{colors, document_look, icons};
use crate::widgets::{capitalized, counted, empty, icon_button, scrolling, words};

/// A doc comment as one paragraph.
pub fn paragraph(docs: Option<&str>) -> String {
    docs.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ").replace('`', "")
}

/// What the heading calls the value at a path: its sort, and its name if it has one.
fn heading(cx: &Cx, doc: &DocId, document: &Document, path: &Path) -> (String, String) {
    let sort = document
        .value(path)
        .and_then(|value| value.get_represented_type_info())
        .map(|info| words(info.ty().short_path()));
    match cx.project.name_at(doc, path) {
        _ if doc.kind == DocKind::Manifest && path.is_empty() => (String::new(), "Project settings".to_owned()),
        _ if path.is_empty() => (capitalized(doc.kind.noun()), doc.id.to_string()),
        Some(name) if name.kind != Names::Trigger || path.len() == 2 => {
            (capitalized(name.kind.noun()), name.id.to_string())
        }
        Some(name) => (format!("{} of", sort.unwrap_or_default()), name.id.to_string()),
        None => (String::new(), sort.unwrap_or_default()),
    }
}

fn header(ui: &mut Ui, cx: &mut Cx, doc: &DocId, document: &Document, paths: &[Path]) {
    let (sort, name) = heading(cx, doc, document, &paths[0]);
    let name = if paths.len() > 1 { format!("{} selected", paths.len()) } else { name };
    let named = cx.project.name_at(doc, &paths[0]).filter(|_| paths.len() == 1);
    let (icon, color) = document_look(doc.kind, colors(ui));
    let title = |ui: &mut Ui| {
        ui.label(RichText::new(icon).size(17.0).color(color));
        if !sort.is_empty() {
            ui.weak(&sort);
        }
        ui.label(RichText::new(name).size(16.0));
    };
    Sides::new().shrink_left().truncate().show(ui, title, |ui| {
        if let Some(link) = crate::manual::link_of_pass(cx.project, doc, &paths[0])
            && icon_button(ui, icons::QUESTION, "Read about this pass").clicked()
        {
            cx.ask(crate::cx::Ask::Read(link));
        }
        if let Some(name) = named {
            if let Some(question) = crate::debug::question_of(cx.compiled, &name) {
                crate::debug::why_button(ui, cx, question);
            }
            let uses = || cx.compiled.uses.iter().filter(|used| used.name == name).count();
            if icon_button(ui, global::FIND_USES.icon, global::FIND_USES.title)
                .on_hover_ui(|ui| _ = ui.label(counted(uses(), "use")))
                .clicked()
            {
                cx.find_uses(name.clone());
            }
            if icon_button(ui, global::RENAME.icon, global::RENAME.title).clicked() {
                cx.rename(name);
            }
        }
    });
    ui.separator();
}

/// The inspector's panel.
pub(crate) fn show(ui: &mut Ui, cx: &mut Cx) {
    let doc = cx.selection.doc.clone();
    let Some(document) = cx.project.get(&doc) else { return };
    let paths = if cx.selection.paths.is_empty() { vec![Path::new()] } else { cx.selection.paths.clone() };
    let hint = match doc.kind {
        _ if !paths[0].is_empty() => None,
        DocKind::Pipeline => Some("Select a pass to tune it."),
        DocKind::Puzzle => Some("A puzzle is edited on its board. To lock a door with it, choose Put on a door."),
        DocKind::Triggers => Some("Select a node to see all its fields."),
        DocKind::Scenario => Some("A scenario's steps are edited in its own tab. Choose Watch it to see them played."),
        DocKind::Manifest => Some("Open a level, a pipeline or a trigger graph, and select something in it."),
        DocKind::Level | DocKind::Tileset | DocKind::Animation | DocKind::Clips => None,
    };
    if let Some(hint) = hint {
        return empty(ui, icons::CURSOR_CLICK, hint);
    }
    scrolling(ui, |ui| {
        ui.set_max_width(ui.available_width());
        header(ui, cx, &doc, &document, &paths);
        if crate::level::generated_thing(ui, cx, &doc, &paths) {
            return;
        }
        let about = document
            .value(&paths[0])
            .filter(|_| doc.kind == DocKind::Pipeline)
            .and_then(|value| value.get_represented_type_info());
        about.into_iter().for_each(|info| _ = ui.weak(paragraph(info.docs())));
        ui.push_id((&doc, &paths[0]), |ui| {
            Form::new(cx, &doc, &paths, Layout::Panel).show(ui);
            custom::fields(ui, cx, &doc, &paths);
        });
    });
}
