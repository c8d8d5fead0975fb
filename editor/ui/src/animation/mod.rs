//! Animation: the graph editor with its live preview, and the clip editor with its timeline.

mod clips;
mod graph;
mod picture;
mod preview;

use std::collections::BTreeMap;

use barrow_animation::{ClipSet, Graph};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::{DocId, DocKind, Document, Name, rekey};
use barrow_session::Who;
pub(crate) use clips::show as show_clips;
use egui::{Key, Response, Ui};
pub use graph::Editor;
pub(crate) use graph::show as show_graph;

use crate::Cx;
use crate::actions::{Action, Does, Group, Menu, actions, key, shift};
use crate::cx::gone;
use crate::theme::icons;
use crate::widgets::{combo_box, named, together};

const GRAPH: Does = Does::Panel(&[DocKind::Animation]);
const CLIPS: Does = Does::Panel(&[DocKind::Clips]);
const BOTH: Does = Does::Panel(&[DocKind::Animation, DocKind::Clips]);

actions! {
    Document {
        ADD_STATE: "Add a state…", PLUS, [key(Key::A)], GRAPH;
        ADD_TRANSITION: "Add a transition to…", FLOW_ARROW, [key(Key::W)], GRAPH;
        ADD_CONDITION: "Add a condition…", QUESTION, [key(Key::Q)], GRAPH;
        ADD_PARAMETER: "Add a parameter…", SLIDERS_HORIZONTAL, [shift(Key::P)], GRAPH;
        MAKE_ENTRY: "Start in this state", SIGN_IN, [key(Key::I)], GRAPH;
    }
    Document {
        PREVIOUS_STATE: "Previous state", CARET_LEFT, [key(Key::ArrowLeft)], GRAPH;
        NEXT_STATE: "Next state", CARET_RIGHT, [key(Key::ArrowRight)], GRAPH;
        PREVIOUS_TRANSITION: "Previous transition", CARET_UP, [key(Key::ArrowUp)], GRAPH;
        NEXT_TRANSITION: "Next transition", CARET_DOWN, [key(Key::ArrowDown)], GRAPH;
    }
    Document {
        NEW_CLIP: "Make a clip of the picked cells", PLUS, [key(Key::N)], CLIPS;
        ADD_FRAMES: "Add the picked cells to the clip", ROWS_PLUS_BOTTOM, [key(Key::A)], CLIPS;
        SLICE_ROWS: "Make a clip of each row", ROWS, [key(Key::R)], CLIPS;
        RENAME_CLIP: "Rename the clip…", PENCIL_SIMPLE, [key(Key::E)], CLIPS;
        COPY_CLIP: "Duplicate the clip", COPY, [], CLIPS;
        DELETE_CLIP: "Delete the clip", TRASH, [shift(Key::Delete)], CLIPS;
    }
    Document {
        PREVIOUS_CLIP: "Previous clip", CARET_UP, [key(Key::ArrowUp)], CLIPS;
        NEXT_CLIP: "Next clip", CARET_DOWN, [key(Key::ArrowDown)], CLIPS;
        FRAME_EARLIER: "Move the frame earlier", ARROW_LEFT, [shift(Key::ArrowLeft)], CLIPS;
        FRAME_LATER: "Move the frame later", ARROW_RIGHT, [shift(Key::ArrowRight)], CLIPS;
        ADD_EVENT: "Add an event at the playhead", FLAG_PENNANT, [key(Key::V)], CLIPS;
        ONION_SKIN: "Onion skin", STACK, [key(Key::O)], CLIPS;
    }
    Document {
        RUN: "Run or pause the preview", PLAY, [key(Key::P)], BOTH;
        STEP_BACK: "Step the preview back", SKIP_BACK, [key(Key::Comma)], BOTH;
        STEP_ON: "Step the preview on", SKIP_FORWARD, [key(Key::Period)], BOTH;
        NEXT_EVENT: "Step to the next event", FAST_FORWARD, [key(Key::H)], GRAPH;
        RESTART: "Restart the preview", ARROW_COUNTER_CLOCKWISE, [key(Key::R)], GRAPH;
    }
}

/// The views of all animation graphs and clip sets.
#[derive(Default)]
pub struct State {
    /// Each graph's, by its id.
    pub graphs: BTreeMap<Id, Editor>,
    pub(crate) clips: BTreeMap<Id, clips::View>,
    /// Whom the graphs follow while a game runs. Without one, each follows the first who plays it.
    followed: Option<Who>,
    pub(crate) clipboard: Option<Copied>,
}

/// States that were copied, with the transitions among them and the parameters that those need.
pub(crate) struct Copied {
    from: DocId,
    graph: Graph,
}

impl Copied {
    /// Follows a rename in the project.
    pub(crate) fn rename(&mut self, old: &Name, new: &Id) {
        if old.kind == Names::Animation && old.id == self.from.id {
            self.from.id = new.clone();
        }
        // The states are the copy's own, whatever becomes of the originals.
        if old.kind == Names::State || old.level.as_ref() != Some(&self.from.id) {
            return;
        }
        let mut document = Document::Animation(self.graph.clone().into());
        old.replace_in_document(&self.from, &mut document, new);
        if let Document::Animation(graph) = document {
            self.graph = Graph::clone(&graph);
        }
        if old.kind == Names::Parameter {
            rekey(&mut self.graph.parameters, &old.id, new);
        }
    }
}

fn edit_graph(cx: &mut Cx, label: impl Into<String>, id: &Id, change: impl FnOnce(&mut Graph) + 'static) {
    let id = id.clone();
    cx.edit(label, move |project| project.animations.get_mut(&id).map(|graph| change(graph)).ok_or_else(gone));
}

fn edit_clips(cx: &mut Cx, label: impl Into<String>, id: &Id, change: impl FnOnce(&mut ClipSet) + 'static) {
    let id = id.clone();
    cx.edit(label, move |project| project.clip_sets.get_mut(&id).map(|set| change(set)).ok_or_else(gone));
}

/// A name that is not taken: `stem`, or that with a number.
fn free_name(stem: &str, is_taken: impl Fn(&Id) -> bool) -> Id {
    barrow_engine::wording::free_name(stem, |name| !is_taken(&name.into())).into()
}

/// The button that runs and pauses, whose icon says which it will do.
fn run_button(ui: &mut Ui, cx: &mut Cx, action: &'static Action, is_running: bool) -> Response {
    action.button_as(ui, &mut cx.out.asks, if is_running { icons::PAUSE } else { icons::PLAY }, is_running)
}

/// Chooses how fast a preview runs.
fn pace(ui: &mut Ui, slowed: &mut u8) {
    const PACES: [&str; 5] = ["1×", "½×", "¼×", "1/8×", "1/16×"];
    let shown = PACES.get(usize::from(*slowed)).copied().unwrap_or_default();
    let mut list = |ui: &mut Ui| {
        combo_box("pace").width(54.0).selected_text(shown).show_ui(ui, |ui| {
            (0..).zip(PACES).for_each(|(halvings, title)| _ = ui.selectable_value(slowed, halvings, title))
        })
    };
    named(together(ui, |ui| list(ui).response).inner, "Speed of the preview").on_hover_text("Slow the preview down");
}

/// The seconds that a preview runs in this frame, after it has been slowed by some halvings.
fn elapsed(ui: &Ui, slowed: u8) -> f32 {
    ui.ctx().request_repaint();
    ui.input(|input| input.stable_dt).min(0.1) / f32::from(1_u16 << slowed)
}
