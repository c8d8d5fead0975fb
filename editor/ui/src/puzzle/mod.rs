//! The puzzle editor: the board, the live verdict beside it, a trial in place, and the generator's gallery.

mod actions;
mod canvas;
mod doors;
mod gallery;
mod paint;
mod study;
mod trial;
mod verdict;

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::path::Step;
use barrow_engine::rng::Rng;
use barrow_hexweb::{Node, Puzzle, View, shapes};
use barrow_project::{DocId, DocKind};
use egui::{Button, Panel, Ui};

pub(crate) use self::actions::GROUPS;
use self::actions::*;
use self::study::Study;
use crate::actions::Action;
use crate::theme::icons;
use crate::widgets::{Pane, named, scrolling, toolbar};
use crate::{Cx, Workspace};

/// What the tab is showing.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Edit(View),
    Try,
    Generate,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Pieces,
    Nodes,
    Pins,
}

static MODES: [(Mode, &Action, &str); 4] = [
    (Mode::Edit(View::Solved), &EDIT_SOLVED, "Solved layout"),
    (Mode::Edit(View::Start), &EDIT_START, "Start"),
    (Mode::Try, &TRY, "Try it"),
    (Mode::Generate, &GENERATE, "Generate"),
];
static TOOLS: [(Tool, &Action); 3] = [(Tool::Pieces, &PIECE_TOOL), (Tool::Nodes, &NODE_TOOL), (Tool::Pins, &PIN_TOOL)];

/// One puzzle's view.
pub(crate) struct Editor {
    mode: Mode,
    tool: Tool,
    mirror: bool,
    canvas: canvas::Canvas,
    gallery: gallery::Gallery,
    study: Study,
}

/// The views of all puzzles.
#[derive(Default)]
pub struct State {
    pub(crate) editors: BTreeMap<Id, Editor>,
}

/// The id of the puzzle in front, if it is being tried. Undo then takes back a move, and not an edit.
pub(crate) fn being_tried(workspace: &Workspace) -> Option<Id> {
    let doc = workspace.front().filter(|doc| doc.kind == DocKind::Puzzle)?;
    (workspace.views.puzzle.editors.get(&doc.id)?.mode == Mode::Try).then(|| doc.id.clone())
}

impl State {
    /// Takes back the last move of a puzzle's trial.
    pub(crate) fn take_back(&mut self, id: &Id) {
        self.editors.get_mut(id).into_iter().for_each(|editor| editor.study.trial.take_back());
    }
}

/// Asks for a puzzle to be replaced by what `change` makes of `from`.
fn edit(cx: &mut Cx, doc: &DocId, label: &str, from: &Puzzle, change: impl FnOnce(&mut Puzzle) -> Result<(), String>) {
    let (id, mut puzzle) = (doc.id.clone(), from.clone());
    match change(&mut puzzle) {
        Ok(()) if puzzle == *from => {}
        Ok(()) => replace(cx, id, label, puzzle),
        Err(why) => cx.notify(Err(why)),
    }
}

fn replace(cx: &mut Cx, id: Id, label: &str, puzzle: Puzzle) {
    cx.edit(label, move |project| {
        project.puzzles.get_mut(&id).map(|old| *old = puzzle.into()).ok_or_else(crate::cx::gone)
    });
}

/// A button with an action's icon and a short text, which runs the action.
fn action_button(ui: &mut Ui, cx: &mut Cx, action: &'static Action, text: &str, lit: Option<bool>) {
    let face = format!("{}  {text}", action.icon);
    let button = lit.map_or_else(|| Button::new(&face), |lit| Button::selectable(lit, &face));
    if action.explained(named(ui.add(button), text)).clicked() {
        cx.run(action);
    }
}

impl Editor {
    fn tools(&self, ui: &mut Ui, cx: &mut Cx) {
        for (mode, action, text) in MODES {
            action_button(ui, cx, action, text, Some(self.mode == mode));
        }
        if !matches!(self.mode, Mode::Edit(_)) {
            return;
        }
        ui.separator();
        for (tool, action) in TOOLS {
            action.button(ui, cx, self.tool == tool);
        }
        MIRROR.button(ui, cx, self.mirror);
        let boards = ui.menu_button(format!("{}  Board  {}", icons::HEXAGON, icons::CARET_DOWN), |ui| {
            for action in HEXAGONS.into_iter().chain([&SYMMETRIC, &CLEAR]) {
                action_button(ui, cx, action, action.title, None);
            }
        });
        named(boards.response, "Board");
        ui.separator();
        action_button(ui, cx, &SCRAMBLE, "Scramble", None);
    }

    /// Carries out the actions that are not about one node.
    fn obey(&mut self, cx: &mut Cx, doc: &DocId) {
        for (mode, ..) in MODES.iter().filter(|(_, action, _)| cx.take(doc, action)) {
            self.mode = *mode;
            self.canvas.let_go();
        }
        let view = if let Mode::Edit(view) = self.mode { view } else { View::Solved };
        for (tool, _) in TOOLS.iter().filter(|(_, action)| cx.take(doc, action)) {
            (self.tool, self.mode) = (*tool, Mode::Edit(view));
            self.canvas.let_go();
        }
        if cx.take(doc, &MIRROR) {
            (self.mirror, self.tool, self.mode) = (!self.mirror, Tool::Nodes, Mode::Edit(view));
        }
        let puzzle = self.study.shown(view);
        let hexagon =
            (1..).zip(HEXAGONS).find(|(_, action)| cx.take(doc, action)).map(|(radius, _)| shapes::hexagon(radius));
        let symmetric = cx.take(doc, &SYMMETRIC).then(|| {
            let mut nodes = shapes::symmetric(puzzle.nodes.len(), &mut Rng::fork(cx.ids.seed(), "board"));
            nodes.sort();
            nodes
        });
        if let Some(nodes) = hexagon.or(symmetric) {
            edit(cx, doc, "Change the board", puzzle, |puzzle| {
                puzzle.set_board(view, nodes);
                Ok(())
            });
        }
        if cx.take(doc, &CLEAR) {
            replace(cx, doc.id.clone(), CLEAR.title, Puzzle { nodes: puzzle.nodes.clone(), pieces: Vec::new() });
        }
        if cx.take(doc, &SCRAMBLE) {
            let seed = cx.ids.seed();
            edit(cx, doc, "Scramble", &self.study.puzzle, |puzzle| puzzle.scramble(seed));
            self.mode = if self.mode == Mode::Try { Mode::Try } else { Mode::Edit(View::Start) };
        }
        if cx.take(doc, &MAKE_UNIQUE) {
            self.mode = Mode::Edit(View::Solved);
            if let Err(why) = self.study.propose() {
                cx.notify(Err(why.to_owned()));
            }
        }
        if self.study.trial.obey(cx, doc, &self.study.puzzle, self.study.solved.as_ref()) {
            self.mode = Mode::Try;
        }
    }
}

/// The node that a path into a puzzle is about.
fn node_at(puzzle: &Puzzle, path: &[Step]) -> Option<Node> {
    let [Step::Name(list), Step::Index(index), ..] = path else { return None };
    if list == "nodes" { puzzle.nodes.get(*index).copied() } else { puzzle.pieces.get(*index).map(|piece| piece.at) }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    let project = cx.project;
    let Some(puzzle) = project.puzzles.get(&doc.id) else { return };
    state.editors.retain(|id, _| project.puzzles.contains_key(id));
    let editor = state.editors.entry(doc.id.clone()).or_insert_with(|| Editor {
        mode: Mode::Edit(View::Solved),
        tool: Tool::Pieces,
        mirror: false,
        canvas: canvas::Canvas::default(),
        gallery: gallery::Gallery::new(cx.host),
        study: Study::new(puzzle, cx.host),
    });
    if editor.study.puzzle != *puzzle {
        editor.study = Study::new(puzzle, cx.host);
    }
    if let Some(node) = cx.take_reveal(doc).and_then(|path| node_at(puzzle, &path)) {
        (editor.mode, editor.canvas.cursor) = (Mode::Edit(View::Start), Some(node));
    }
    editor.obey(cx, doc);
    if editor.study.poll() {
        cx.report_busy();
    }
    toolbar(ui, |ui| {
        editor.tools(ui, cx);
        doors::button(ui, cx, doc);
    });
    let side = Pane::new(ui, Panel::right, "the board's side", 320.0, 240.0..=640.0);
    side.show(ui, |ui| {
        scrolling(ui, |ui| match editor.mode {
            Mode::Edit(_) => {
                verdict::show(ui, cx, doc, &mut editor.study);
                doors::uses(ui, cx, doc);
            }
            Mode::Try => editor.study.trial.panel(ui, cx, editor.study.solved.is_some()),
            Mode::Generate => editor.gallery.form(ui, cx),
        })
    });
    if editor.mode != Mode::Generate {
        canvas::show(ui, cx, doc, editor);
    } else if let Some(chosen) = editor.gallery.show(ui, cx, puzzle) {
        replace(cx, doc.id.clone(), "Generate a puzzle", chosen);
        editor.mode = Mode::Edit(View::Solved);
    }
}
