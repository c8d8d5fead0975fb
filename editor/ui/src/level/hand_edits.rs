//! The hand edits of a generated level: their list, and their marks on the canvas.

use barrow_crawl::TerrainKinds;
use barrow_engine::grid::Rect;
use barrow_engine::path;
use barrow_engine::path::Path;
use barrow_project::editing::Things;
use barrow_project::hand::Base;
use barrow_project::{DocId, DocKind, Level};
use egui::{Align2, Painter, Popup, PopupCloseBehavior, RichText, Ui};

use super::Editor;
use super::overlay::Tags;
use super::silhouette::{Silhouette, corners};
use super::stage::Stage;
use crate::Cx;
use crate::theme::{OVER_ART, colors, icons};
use crate::widgets::{button, capitalized, counted, icon_button, named};

/// Asks for a change of a generated level that needs its map.
pub(super) fn edit(
    cx: &mut Cx,
    doc: &DocId,
    label: &str,
    change: impl FnOnce(&mut Level, &Base, TerrainKinds) + 'static,
) {
    let (Some(base), manifest) = (cx.compiled.bases.get(&doc.id).cloned(), cx.project.manifest.clone()) else { return };
    cx.edit_level(label, &doc.id, move |level| change(level, &base, manifest.terrain_kinds()));
}

fn rows(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) -> Option<()> {
    let (level, base) = (cx.project.levels.get(&doc.id)?, cx.compiled.bases.get(&doc.id)?);
    let (edits, laid) = (&level.generated.as_ref()?.edits, level.laid_on(base, cx.project.manifest.terrain_kinds()));
    // Returns whether its button was clicked.
    let mut row = |name: String, path: Path, cells: Option<Rect>| {
        let conflict = laid.conflicts.iter().find(|conflict| conflict.path == path);
        let row = ui.horizontal(|ui| {
            let discard = icon_button(ui, icons::X, &format!("Discard {name}")).clicked();
            let text = conflict.map_or_else(
                || RichText::new(capitalized(&name)),
                |conflict| RichText::new(capitalized(&conflict.message)).color(colors(ui).warning),
            );
            ui.add(egui::Label::new(text).wrap().selectable(false));
            discard
        });
        if ui.rect_contains_pointer(row.response.rect) {
            editor.pointed_at = conflict.map(|conflict| conflict.cells).or(cells);
        }
        row.inner
    };
    for (index, (patch, cells)) in edits.patches.iter().zip(&laid.patches).enumerate() {
        if row(patch.name(), path!["generated", "edits", "patches", index], *cells) {
            edit(cx, doc, "Discard a hand edit", move |level, base, _| level.discard_patch(base, index));
        }
    }
    let own = level
        .entities
        .keys()
        .map(|id| (id, if base.entities.contains_key(id) { "the change of" } else { "the entity" }));
    for (id, what) in own.chain(edits.removed.iter().map(|id| (id, "the deletion of"))) {
        let cell =
            laid.level.entities.get(id).or(base.entities.get(id)).map(|entity| Rect::spanning(entity.at, entity.at));
        if row(format!("{what} {id}"), path!["entities", id], cell) {
            let id = id.clone();
            cx.edit_level("Discard a hand edit", &doc.id, move |level| level.discard_entity(&id));
        }
    }
    for id in level.areas.keys() {
        if row(format!("the area {id}"), path!["areas", id], laid.level.areas.get(id).map(|area| area.bounds())) {
            let id = id.clone();
            cx.edit_level("Discard a hand edit", &doc.id, move |level| level.discard_area(&id));
        }
    }
    Some(())
}

/// The button that counts the hand edits, and opens their list.
pub(super) fn list(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) {
    editor.pointed_at = None;
    let Some((level, from)) = cx.project.levels.get(&doc.id).and_then(|level| Some((level, level.generated.as_ref()?)))
    else {
        return;
    };
    let count = from.edits.patches.len() + from.edits.removed.len() + level.entities.len() + level.areas.len();
    let text = match cx.compiled.conflicts.get(&doc.id).map_or(0, Vec::len) {
        0 => RichText::new(counted(count, "hand edit")),
        conflicts => RichText::new(format!("{}, {}", counted(count, "hand edit"), counted(conflicts, "conflict")))
            .color(colors(ui).warning),
    };
    let button = named(ui.add_enabled(count > 0, egui::Button::new(text)), "Hand edits").on_disabled_hover_text(
        "Paint and place as on any level. Your changes are kept on top of whatever map is generated.",
    );
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(340.0).show(|ui| {
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| rows(ui, cx, doc, editor));
    });
}

/// In the inspector, stands for the form of things that only the generated map has. Returns whether it does.
pub(crate) fn generated_thing(ui: &mut Ui, cx: &mut Cx, doc: &DocId, paths: &[Path]) -> bool {
    let Some((level, base)) =
        cx.project.levels.get(&doc.id).zip(cx.compiled.bases.get(&doc.id)).filter(|_| doc.kind == DocKind::Level)
    else {
        return false;
    };
    let mut things = Things::at(paths);
    things.entities.retain(|id| base.entities.contains_key(id) && !level.entities.contains_key(id));
    things.areas.retain(|id| base.areas.contains_key(id) && !level.areas.contains_key(id));
    if things.is_empty() {
        return false;
    }
    ui.weak("This comes from the pipeline, and changes with the map. Triggers and stairs can name it.");
    let about = "Makes it a hand edit, which takes the place of the pipeline's on any map.";
    if button(ui, icons::PENCIL_SIMPLE, "Edit by hand").on_hover_text(about).clicked() {
        edit(cx, doc, "Edit by hand", move |level, base, _| level.take_over(base, &things));
    }
    true
}

/// Outlines the locked regions, the edits that do not fit, and the one that is pointed at.
pub(super) fn paint(painter: &Painter, cx: &Cx, stage: &Stage, editor: &Editor, tags: &mut Tags) {
    let (Some(from), lattice) = (&stage.level.generated, stage.ground()) else { return };
    let locks = from
        .edits
        .patches
        .iter()
        .filter(|patch| patch.locked)
        .map(|patch| (patch.rows.rect().moved(patch.at), "locked", OVER_ART.condition));
    let conflicts = cx
        .compiled
        .conflicts
        .get(&stage.doc.id)
        .into_iter()
        .flatten()
        .map(|conflict| (conflict.cells, "conflict", OVER_ART.warning));
    for (cells, word, color) in
        locks.chain(conflicts).chain(editor.pointed_at.map(|cells| (cells, "", OVER_ART.accent)))
    {
        let cells = cells.intersection(stage.level.terrain.rect());
        Silhouette::of(&cells.into(), &lattice).paint(painter, &stage.view, color, 0.1, 1.5);
        if !word.is_empty() && !cells.is_empty() {
            tags.add(painter, stage.view.transform * corners(&lattice, cells)[0], Align2::LEFT_BOTTOM, word, color);
        }
    }
}
