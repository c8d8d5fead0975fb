//! The pipeline editor: the list of passes, the map that they make, and the scrubber.

mod list;
mod map;
mod preview;
mod scrubber;

use std::collections::BTreeMap;

use barrow_engine::path::{Path, Step};
use barrow_engine::{Id, limits, path};
use barrow_procgen::Pipeline;
use barrow_project::{DocId, DocKind};
use egui::{DragValue, Key, KeyboardShortcut, Modifiers, Panel, Ui};

use crate::Cx;
use crate::actions::global::{self, actions};
use crate::actions::{Action, Does, Group, Menu, key, shift};
use crate::canvas::{Camera, ScenePainter};
use crate::theme::{colors, icons};
use crate::widgets::{empty, toolbar};

const HERE: Does = Does::Panel(&[DocKind::Pipeline]);

actions! {
    Document {
        ADD_PASS: "Add a pass…", PLUS, [key(Key::A)], HERE;
        TOGGLE_PASS: "Enable or disable the pass", EYE_SLASH, [key(Key::M)], HERE;
        REROLL_PASS: "Reroll the pass", SHUFFLE, [shift(Key::R)], HERE;
        MOVE_UP: "Move the pass up", ARROW_UP, [KeyboardShortcut::new(Modifiers::ALT, Key::ArrowUp)], HERE;
        MOVE_DOWN: "Move the pass down", ARROW_DOWN, [KeyboardShortcut::new(Modifiers::ALT, Key::ArrowDown)], HERE;
    }
    Document {
        PREVIOUS_PASS: "Previous pass", CARET_LEFT, [key(Key::ArrowUp), key(Key::Comma)], HERE;
        NEXT_PASS: "Next pass", CARET_RIGHT, [key(Key::ArrowDown), key(Key::Period)], HERE;
        ANOTHER_SEED: "Another seed", DICE_FIVE, [key(Key::R)], HERE;
    }
}

/// One pipeline's view.
pub struct Editor {
    /// The seed that is previewed.
    pub seed: u64,
    /// The pass after which the map is shown, unless that is the last.
    pub scrubbed: Option<usize>,
    preview: preview::Preview,
    overlays: map::Overlays,
    camera: Camera,
    scene: ScenePainter,
}

impl Editor {
    /// The map as it is shown: its rows, and how many regions and edges it has.
    pub fn shown(&self) -> Option<(Vec<String>, usize, usize)> {
        let stage = self.preview.last()?.stage(self.scrubbed)?;
        Some((stage.snapshot.rows().collect(), stage.snapshot.regions.len(), stage.snapshot.edges.len()))
    }
}

/// The views of all pipelines.
#[derive(Default)]
pub struct State {
    /// Each by its pipeline's id.
    pub editors: BTreeMap<Id, Editor>,
}

fn path_of(index: usize) -> Path {
    path!["passes", index, "pass"]
}

fn index_of(path: &[Step]) -> Option<usize> {
    if let Some(Step::Index(index)) = path.get(1) { Some(*index) } else { None }
}

fn edit(cx: &mut Cx, doc: &DocId, label: impl Into<String>, change: impl FnOnce(&mut Pipeline) + 'static) {
    let id = doc.id.clone();
    cx.edit(label, move |project| {
        let pipeline = project.pipelines.get_mut(&id).ok_or_else(crate::cx::gone)?;
        let count = pipeline.passes.len();
        change(pipeline);
        if pipeline.passes.len() > count.max(limits::PASSES) {
            Err(format!("a pipeline is limited to {} passes", limits::PASSES))
        } else {
            Ok(())
        }
    });
}

fn tools(ui: &mut Ui, cx: &mut Cx, doc: &DocId, pipeline: &Pipeline, editor: &mut Editor) {
    let (mut size, colors) = (pipeline.size, colors(ui));
    for (label, side) in [("Width", &mut size.0), ("Height", &mut size.1)] {
        let label = ui.weak(label);
        ui.add(DragValue::new(side).range(1..=limits::SIDE as u32).clamp_existing_to_range(false).speed(0.3))
            .labelled_by(label.id);
    }
    if size != pipeline.size {
        edit(cx, doc, "Resize the pipeline", move |pipeline| pipeline.size = size);
    }
    ui.separator();
    let label = ui.weak("Seed");
    let mut seed = editor.seed;
    if ui
        .add(DragValue::new(&mut seed).speed(0.1))
        .labelled_by(label.id)
        .on_hover_text("The seed of this preview. A level has its own.")
        .changed()
    {
        editor.seed = seed;
    }
    ANOTHER_SEED.button(ui, cx, false);
    let project = cx.project;
    let users = project.levels.iter().filter(|(_, level)| {
        level.generated.as_ref().is_some_and(|from| from.pipeline == doc.id && from.seed != editor.seed)
    });
    for (id, _) in users.take(2) {
        if ui
            .button(egui::RichText::new(format!("Use in {id}")).color(colors.accent))
            .on_hover_text("Gives that level this seed")
            .clicked()
        {
            let seed = editor.seed;
            cx.edit_level("Set seed", id, move |level| level.generated.iter_mut().for_each(|from| from.seed = seed));
        }
    }
    ui.separator();
    editor.overlays.toggles(ui);
    global::ZOOM_TO_FIT.button(ui, cx, false);
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    let project = cx.project;
    let Some(pipeline) = project.pipelines.get(&doc.id) else { return };
    state.editors.retain(|id, _| project.pipelines.contains_key(id));
    let editor = state.editors.entry(doc.id.clone()).or_insert_with(|| Editor {
        seed: project
            .levels
            .values()
            .filter_map(|level| level.generated.as_ref())
            .find(|from| from.pipeline == doc.id)
            .map_or(0, |from| from.seed),
        scrubbed: None,
        preview: preview::Preview::new(cx.host),
        overlays: map::Overlays::default(),
        camera: Camera::default(),
        scene: ScenePainter::default(),
    });
    if let Some(path) = cx.take_reveal(doc) {
        cx.select(doc, Vec::from_iter(index_of(&path).map(path_of)));
    }
    if cx.take(doc, &ANOTHER_SEED) {
        editor.seed = cx.ids.seed();
    }
    if cx.take(doc, &global::ZOOM_TO_FIT) {
        editor.camera.fit();
    }
    editor.scrubbed = editor.scrubbed.filter(|index| index + 1 < pipeline.passes.len());

    toolbar(ui, |ui| tools(ui, cx, doc, pipeline, editor));
    editor.preview.follow(pipeline, editor.seed);
    if editor.preview.is_busy() {
        cx.report_busy();
    }
    Panel::left(ui.id().with("passes"))
        .default_size(210.0)
        .size_range(150.0..=360.0)
        .show(ui, |ui| list::show(ui, cx, doc, pipeline, editor));
    if pipeline.passes.is_empty() {
        return empty(ui, icons::STACK, "A pipeline starts as solid wall. Press A to add its first pass.");
    }
    Panel::bottom(ui.id().with("scrubber"))
        .resizable(false)
        .exact_size(scrubber::PANEL_HEIGHT)
        .show(ui, |ui| scrubber::show(ui, cx, doc, pipeline, editor));
    map::show(ui, cx, doc, editor);
}
