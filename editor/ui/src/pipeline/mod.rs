//! The pipeline editor: the list of passes, the map that they make with its scrubber, and the seed explorer.

mod findings;
mod list;
mod map;
mod overlays;
mod preview;
mod scrubber;
mod seeds;
mod stage;
mod tools;

use std::collections::BTreeMap;

use barrow_engine::grid::Cell;
use barrow_engine::path::{Path, Step};
use barrow_engine::{Id, limits, path};
use barrow_procgen::Pipeline;
use barrow_project::survey::Survey;
use barrow_project::{DocId, DocKind, Project};
use egui::{Key, Panel, Ui};

use crate::actions::global;
use crate::actions::{Action, Does, Group, Menu, actions, alt, key, shift};
use crate::canvas::{Camera, View};
use crate::theme::icons;
use crate::widgets::{Pane, empty, toolbar};
use crate::{Cx, Host};

const HERE: Does = Does::Panel(&[DocKind::Pipeline]);

actions! {
    Document {
        ADD_PASS: "Add a pass…", PLUS, [key(Key::A)], HERE;
        TOGGLE_PASS: "Enable or disable the pass", EYE_SLASH, [key(Key::M)], HERE;
        REROLL_PASS: "Reroll the pass", SHUFFLE, [shift(Key::R)], HERE;
        MOVE_UP: "Move the pass up", ARROW_UP, [alt(Key::ArrowUp)], HERE;
        MOVE_DOWN: "Move the pass down", ARROW_DOWN, [alt(Key::ArrowDown)], HERE;
    }
    Document {
        PREVIOUS_PASS: "Previous pass", CARET_LEFT, [key(Key::ArrowUp), key(Key::Comma)], HERE;
        NEXT_PASS: "Next pass", CARET_RIGHT, [key(Key::ArrowDown), key(Key::Period)], HERE;
        PLAY_PASSES: "Play through the passes", PLAY, [key(Key::P)], HERE;
    }
    Document {
        ANOTHER_SEED: "Another seed", DICE_FIVE, [key(Key::R)], HERE;
        PIN_SEED: "Pin or unpin the seed", PUSH_PIN, [key(Key::F)], HERE;
        EXPLORE: "Explore seeds, or go back to the map", SQUARES_FOUR, [key(Key::E)], HERE;
        COMPARE: "Compare with the setting as it is now, or stop", COLUMNS, [key(Key::C)], HERE;
    }
}

/// The jobs and pictures of one setting of a pipeline.
struct Side {
    preview: preview::Preview,
    easel: map::Easel,
    sweep: seeds::Sweep,
}

impl Side {
    fn new(host: &Host) -> Self {
        Self { preview: preview::Preview::new(host), easel: map::Easel::new(host), sweep: seeds::Sweep::new(host) }
    }
}

/// A setting that is shown beside the pipeline as it is.
struct Compared {
    title: String,
    subject: Survey,
    side: Side,
}

/// One pipeline's view.
pub struct Editor {
    /// The seed that is previewed.
    pub seed: u64,
    /// The pass after which the map is shown. Without one, the finished map is.
    pub scrubbed: Option<usize>,
    /// The seed explorer.
    pub explorer: seeds::Explorer,
    exploring: bool,
    /// While the scrubber plays, when it last moved on.
    played_at: Option<f64>,
    /// The cell whose making is listed.
    cell: Option<Cell>,
    side: Side,
    compared: Option<Compared>,
    overlays: overlays::Overlays,
    camera: Camera,
}

impl Editor {
    fn new(seed: u64, host: &Host) -> Self {
        let (scrubbed, explorer, exploring, played_at, cell, compared, overlays, camera) = Default::default();
        Self { seed, scrubbed, explorer, exploring, played_at, cell, side: Side::new(host), compared, overlays, camera }
    }

    /// The map as it is shown: its rows, and how many regions and edges it has.
    pub fn shown(&self) -> Option<(Vec<String>, usize, usize)> {
        let snapshot = &self.side.preview.last()?.stage(self.scrubbed)?.snapshot;
        Some((snapshot.rows().collect(), snapshot.regions.len(), snapshot.edges.len()))
    }

    /// How many passes did not have to run again for the map that is shown.
    pub fn reused(&self) -> usize {
        self.side.preview.last().map_or(0, |generated| generated.trace.reused)
    }

    /// How the map was last shown, in pixels of 16 to a cell.
    pub fn view(&self) -> Option<View> {
        self.camera.view()
    }

    fn compare_with(&mut self, title: &str, subject: Survey, host: &Host) {
        self.compared = Some(Compared { title: title.to_owned(), subject, side: Side::new(host) });
        self.camera.fit();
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

fn toggle_pin(cx: &mut Cx, doc: &DocId, seed: u64, pinned: bool) {
    let change = move |pipeline: &mut Pipeline| {
        _ = if pinned { pipeline.pinned.insert(seed) } else { pipeline.pinned.remove(&seed) }
    };
    edit(cx, doc, format!("{} seed {seed}", if pinned { "Pin" } else { "Unpin" }), change);
}

/// All that decides a pipeline's maps. Pinning a seed changes none.
fn subject_of(project: &Project, pipeline: &Pipeline) -> Survey {
    Survey {
        pipeline: Pipeline { pinned: Default::default(), ..pipeline.clone() },
        sources: project.sources_for(pipeline),
    }
}

fn take_actions(cx: &mut Cx, doc: &DocId, pipeline: &Pipeline, editor: &mut Editor) {
    if let Some(path) = cx.take_reveal(doc) {
        cx.select(doc, Vec::from_iter(index_of(&path).map(path_of)));
    }
    if cx.take(doc, &ANOTHER_SEED) {
        editor.seed = cx.ids.seed();
    }
    if cx.take(doc, &PIN_SEED) {
        toggle_pin(cx, doc, editor.seed, !pipeline.pinned.contains(&editor.seed));
    }
    if cx.take(doc, &global::ZOOM_TO_FIT) {
        editor.camera.fit();
    }
    if cx.take(doc, &COMPARE) && editor.compared.take().is_none() {
        editor.compare_with("Before", subject_of(cx.project, pipeline), cx.host);
    }
    editor.exploring ^= cx.take(doc, &EXPLORE);
    editor.scrubbed = editor.scrubbed.filter(|index| *index < pipeline.passes.len());
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    let project = cx.project;
    let Some(pipeline) = project.pipelines.get(&doc.id) else { return };
    state.editors.retain(|id, _| project.pipelines.contains_key(id));
    let user =
        || project.levels.values().filter_map(|level| level.generated.as_ref()).find(|from| from.pipeline == doc.id);
    let editor =
        state.editors.entry(doc.id.clone()).or_insert_with(|| Editor::new(user().map_or(0, |from| from.seed), cx.host));
    take_actions(cx, doc, pipeline, editor);
    toolbar(ui, |ui| tools::show(ui, cx, doc, pipeline, editor));

    let subject = subject_of(project, pipeline);
    editor.side.preview.follow(&subject, editor.seed);
    editor.compared.iter_mut().for_each(|other| other.side.preview.follow(&other.subject, editor.seed));
    if editor.side.preview.is_busy() || editor.compared.as_ref().is_some_and(|other| other.side.preview.is_busy()) {
        cx.report_busy();
    }
    Pane::new(ui, Panel::left, "the passes", 220.0, 150.0..=360.0)
        .show(ui, |ui| list::show(ui, cx, doc, &subject, editor));
    if pipeline.passes.is_empty() {
        empty(
            ui,
            icons::STACK,
            &format!("A pipeline starts as solid wall. Press {} to add its first pass.", ADD_PASS.hint(ui)),
        );
    } else if editor.exploring {
        ui.push_id("seeds", |ui| seeds::show(ui, cx, doc, &subject, editor));
    } else {
        let scrubber = Panel::bottom(ui.id().with("scrubber")).resizable(false).exact_size(scrubber::PANEL_HEIGHT);
        scrubber.show(ui, |ui| scrubber::show(ui, cx, doc, pipeline, editor));
        map::show(ui, cx, doc, editor);
    }
}
