//! The pipeline editor's toolbar.

use barrow_engine::limits;
use barrow_procgen::Pipeline;
use barrow_project::{DocId, DocKind, Document};
use egui::{DragValue, Popup, Ui};

use super::{ANOTHER_SEED, COMPARE, EXPLORE, Editor, PIN_SEED, edit, subject_of};
use crate::actions::global;
use crate::theme::{colors, icons};
use crate::widgets::{icon_button, labelled, named};
use crate::{Cx, Tab};

fn size(ui: &mut Ui, cx: &mut Cx, doc: &DocId, pipeline: &Pipeline) {
    let mut size = pipeline.size;
    for (label, side) in [("Width", &mut size.0), ("Height", &mut size.1)] {
        labelled(ui, label, |ui| {
            ui.add(DragValue::new(side).range(1..=limits::SIDE as u32).clamp_existing_to_range(false).speed(0.3))
        });
    }
    if size != pipeline.size {
        edit(cx, doc, "Resize the pipeline", move |pipeline| pipeline.size = size);
    }
}

fn seed(ui: &mut Ui, cx: &mut Cx, doc: &DocId, pipeline: &Pipeline, editor: &mut Editor) {
    let mut seed = editor.seed;
    if labelled(ui, "Seed", |ui| ui.add(DragValue::new(&mut seed).speed(0.1)))
        .on_hover_text("The seed of this preview. A level has its own.")
        .changed()
    {
        editor.seed = seed;
    }
    ANOTHER_SEED.button(ui, cx, false);
    PIN_SEED.button(ui, cx, pipeline.pinned.contains(&seed));
    let project = cx.project;
    let users = project
        .levels
        .iter()
        .filter(|(_, level)| level.generated.as_ref().is_some_and(|from| from.pipeline == doc.id && from.seed != seed));
    let is_used = project.levels.values().any(|level| level.generated.as_ref().is_some_and(|it| it.pipeline == doc.id));
    if !is_used && ui.button("Make a level").on_hover_text("Adds a level with this map").clicked() {
        let (id, level) = (cx.folder.free_id(project, DocKind::Level, &doc.id), project.level_from(&doc.id, seed));
        let tab = Tab::Document(DocKind::Level.id(id.as_str()));
        cx.edit("New level", move |project| project.create(&id, Document::Level(level.into())));
        cx.open(tab);
    }
    for (id, _) in users.take(2) {
        if ui
            .button(egui::RichText::new(format!("Use in {id}")).color(colors(ui).accent))
            .on_hover_text("Gives that level this seed")
            .clicked()
        {
            cx.edit_level("Set seed", id, move |level| level.generated.iter_mut().for_each(|from| from.seed = seed));
        }
    }
}

fn compare(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) {
    COMPARE.button(ui, cx, editor.compared.is_some());
    let project = cx.project;
    if project.pipelines.len() > 1 {
        Popup::menu(&icon_button(ui, icons::CARET_DOWN, "Compare with another pipeline")).show(|ui| {
            for (id, other) in project.pipelines.iter().filter(|(id, _)| **id != doc.id) {
                if ui.button(format!("Compare with {id}")).clicked() {
                    editor.compare_with(id, subject_of(project, other), cx.host);
                }
            }
        });
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, pipeline: &Pipeline, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (title, exploring) in [("Map", false), ("Seeds", true)] {
        let tab = named(ui.selectable_label(editor.exploring == exploring, title), title)
            .on_hover_text(EXPLORE.shortcut(ui.ctx()));
        editor.exploring = if tab.clicked() { exploring } else { editor.exploring };
    }
    ui.separator();
    size(ui, cx, doc, pipeline);
    ui.separator();
    seed(ui, cx, doc, pipeline, editor);
    ui.separator();
    compare(ui, cx, doc, editor);
    if !editor.exploring {
        ui.separator();
        editor.overlays.toggles(ui);
        global::ZOOM_TO_FIT.button(ui, cx, false);
    }
}
