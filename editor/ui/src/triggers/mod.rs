//! The trigger graph: a file of triggers as chains of nodes.

mod arranging;
mod commands;
mod faces;
mod live;
mod map;
mod order;
mod pieces;
mod search;

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_engine::shared::Shared;
use barrow_engine::{Id, limits};
use barrow_project::graph::{GRID, Graph, Kind, Link, NODE_WIDTH, Node, Piece, Point};
use barrow_project::{Compiled, DocId, DocKind, TriggerFile};
use egui::{Key, Pos2, Rect, Ui, UiBuilder, pos2, vec2};

pub(crate) use pieces::told;

use crate::actions::global;
use crate::actions::{Action, Does, Group, Menu, actions, alt, key};
use crate::nodes::arranging::{selected_comment, tools};
use crate::nodes::{Canvas, Frame, Gesture, Pin, Scene, Shown};
use crate::theme::icons;
use crate::widgets::{Pane, button, empty, enabled, toolbar};
use crate::{Cx, debug};

const HERE: Does = Does::Panel(&[DocKind::Triggers]);

actions! {
    Document {
        ADD_NODE: "Add a node…", PLUS, [key(Key::A)], HERE;
        WRITE_JOURNAL: "Write the journal line", BOOK_OPEN_TEXT, [key(Key::J)], HERE;
        TOGGLE_REPEATABLE: "Fire once or every time", REPEAT, [key(Key::R)], HERE;
    }
    Document {
        WIRE: "Wire to a node…", PLUGS_CONNECTED, [key(Key::W)], HERE;
        UNWIRE: "Cut the wire to the node", PLUGS, [key(Key::X)], HERE;
        EARLIER: "Run earlier", SORT_DESCENDING, [alt(Key::ArrowLeft), alt(Key::ArrowUp)], HERE;
        LATER: "Run later", SORT_ASCENDING, [alt(Key::ArrowRight), alt(Key::ArrowDown)], HERE;
    }
    Document {
        SELECT_CHAIN: "Select the whole trigger", SELECTION_PLUS, [key(Key::L)], HERE;
        PREVIOUS_NODE: "Previous node", CARET_LEFT, [key(Key::ArrowLeft)], HERE;
        NEXT_NODE: "Next node", CARET_RIGHT, [key(Key::ArrowRight)], HERE;
        PREVIOUS_CHAIN: "Previous trigger", CARET_UP, [key(Key::ArrowUp)], HERE;
        NEXT_CHAIN: "Next trigger", CARET_DOWN, [key(Key::ArrowDown)], HERE;
    }
    Document {
        SHOW_ORDER: "List the triggers in order", LIST_NUMBERS, [key(Key::O)], HERE;
        SHOW_MAP: "Show what it touches on the map", MAP_TRIFOLD, [key(Key::M)], HERE;
    }
}

/// One file's view.
pub struct Editor {
    /// Its canvas.
    pub canvas: Canvas,
    /// The file that the nodes were made of.
    file: Shared<TriggerFile>,
    graph: Graph,
    scene: Scene,
    findings: faces::Findings,
    /// The check that `findings` were last taken from.
    checked: Option<Arc<Compiled>>,
    offer: Option<search::Offer>,
    /// The firing that the view last followed.
    followed: Option<(usize, Id)>,
    /// The node, by its path, whose field is to get the keyboard once it is drawn.
    prompt: Option<(barrow_engine::path::Path, &'static str)>,
}

/// The views of all files of triggers.
#[derive(Default)]
pub struct State {
    /// Each by its file's id.
    pub editors: BTreeMap<Id, Editor>,
    pub(crate) clipboard: Option<Graph>,
    shows_order: bool,
    shows_map: bool,
    map: map::Pane,
}

fn rect_of(node: &Node) -> Rect {
    Rect::from_min_size(pos2(node.at.0 as f32, node.at.1 as f32), vec2(NODE_WIDTH as f32, node.height as f32))
}

fn on_grid(at: Pos2) -> Point {
    let snap = |along: f32| ((along / GRID as f32).round() * GRID as f32) as i32;
    (snap(at.x), snap(at.y))
}

fn scene_of(graph: &Graph) -> Scene {
    let (rects, chains): (Vec<_>, _) = (graph.nodes().iter().map(rect_of).collect(), graph.chains());
    let caption = |chain: &Vec<usize>| {
        let right = chain.iter().map(|node| rects[*node].right()).fold(f32::MIN, f32::max);
        (chain[0], (right - rects[chain[0]].left()).clamp(3.0 * NODE_WIDTH as f32, 6.0 * NODE_WIDTH as f32))
    };
    Scene {
        wires: chains.iter().flat_map(|chain| chain.windows(2)).map(|pair| ((pair[0], 0), (pair[1], 0))).collect(),
        frames: graph.comments.iter().map(Frame::of).collect(),
        captions: chains[..graph.trigger_count()].iter().map(caption).collect(),
        rects,
        grid: GRID as f32,
    }
}

impl Editor {
    fn new(file: &Shared<TriggerFile>) -> Self {
        let graph = Graph::of(file, pieces::height);
        Self {
            canvas: Canvas::default(),
            file: file.clone(),
            scene: scene_of(&graph),
            graph,
            findings: faces::Findings::new(),
            checked: None,
            offer: None,
            followed: None,
            prompt: None,
        }
    }

    /// The nodes as they are shown.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    fn follow(&mut self, cx: &Cx, doc: &DocId, file: &Shared<TriggerFile>) {
        if !self.file.is_same(file) {
            let old = std::mem::replace(self, Self::new(file));
            // Until the next check is in, marks stay if their nodes are likely the same, so that they do not flicker.
            let findings =
                if old.graph.chains() == self.graph.chains() { old.findings } else { faces::Findings::new() };
            (self.canvas, self.prompt, self.findings) = (old.canvas, old.prompt, findings);
            (self.offer, self.followed) = (old.offer.filter(search::Offer::outlives_edits), old.followed);
            self.canvas.forget_nodes();
        }
        let is_new = self.checked.as_ref().is_none_or(|checked| !Arc::ptr_eq(checked, cx.compiled));
        if is_new && cx.compiled.project.triggers.get(&doc.id) == Some(file) {
            self.findings = faces::findings(&self.graph, doc, cx.compiled);
        }
        self.checked = Some(cx.compiled.clone());
    }
}

/// An editor at work on one frame.
struct Panel<'a, 'cx> {
    cx: &'a mut Cx<'cx>,
    doc: &'a DocId,
    editor: &'a mut Editor,
    /// The selected nodes, in the order in which they were chosen.
    selected: Vec<usize>,
    /// The selected comment.
    frame: Option<usize>,
}

impl Panel<'_, '_> {
    fn select(&mut self, nodes: Vec<usize>) {
        self.cx.select(self.doc, nodes.iter().filter_map(|node| self.editor.graph.path(*node)).collect());
        (self.selected, self.frame) = (nodes, None);
    }

    /// Selects a node and brings it into view.
    fn go_to(&mut self, node: usize) {
        self.editor.canvas.bring_into_view(self.editor.scene.rects[node]);
        self.select(vec![node]);
    }

    /// The change to the project that makes the file hold these nodes.
    fn put(&self, graph: &Graph) -> impl FnOnce(&mut barrow_project::Project) -> Result<(), String> + Send + use<> {
        let (id, before, after) = (self.doc.id.clone(), self.editor.file.clone(), graph.to_file());
        move |project| {
            let (count, more) =
                (project.all_triggers().count(), after.triggers.len().saturating_sub(before.triggers.len()));
            if more > 0 && count + more > limits::TRIGGERS {
                return Err(format!("a project is limited to {} triggers", limits::TRIGGERS));
            }
            let file = project.triggers.get_mut(&id).ok_or_else(crate::cx::gone)?;
            (*file == before)
                .then(|| *file = after.into())
                .ok_or_else(|| "the file has changed meanwhile: try again".to_owned())
        }
    }

    /// Changes a copy of the nodes, as one undo step. `change` returns those to select. If it
    /// changes nothing, nodes without a place are not given one either.
    fn edit(&mut self, label: &str, change: impl FnOnce(&mut Graph, &mut Cx) -> Vec<usize>) -> (Graph, Vec<usize>) {
        let mut graph = self.editor.graph.clone();
        let selected = change(&mut graph, self.cx);
        if graph.differs_from(&self.editor.graph) {
            self.editor.canvas.hold();
            let put = self.put(&graph);
            self.cx.edit(label, put);
        }
        self.cx.select(self.doc, selected.iter().filter_map(|node| graph.path(*node)).collect());
        (graph, selected)
    }

    /// [`Self::edit`], after which the same nodes are selected.
    fn edit_selected(&mut self, label: &str, change: impl FnOnce(&mut Graph, &[usize])) {
        let selected = self.selected.clone();
        self.edit(label, |graph, _| {
            change(graph, &selected);
            selected
        });
    }

    /// Adds a node, shows it, and asks for the name that it lacks.
    fn add(&mut self, mut piece: Piece, link: Option<Link>, at: Option<Point>) {
        let (label, field) = (format!("Add {}", pieces::kind_title(&piece)), pieces::named_field(&piece));
        if let Piece::Event(trigger) = &mut piece {
            let project = self.cx.project;
            let taken = |id: &str| project.all_triggers().any(|(.., trigger)| trigger.id == id);
            trigger.id = self.cx.ids.make(&pieces::id_stem(&trigger.when), taken);
        }
        let (graph, added) = self.edit(&label, |graph, _| vec![graph.add(piece, link, at)]);
        for node in added {
            self.editor.canvas.bring_into_view(rect_of(&graph.nodes()[node]));
            self.editor.prompt = graph.path(node).zip(field);
        }
    }

    fn connect(&mut self, from: usize, to: usize) {
        match self.editor.graph.refusal(from, to) {
            Some(why) => self.cx.notify(Err(why.to_string())),
            None => self.edit_selected("Wire nodes", |graph, _| _ = graph.connect(from, to)),
        }
    }

    fn answer(&mut self, ui: &Ui, gesture: Gesture) {
        match gesture {
            Gesture::Select(nodes) => self.select(nodes),
            Gesture::Connect(((from, _), (to, _))) => self.connect(from, to),
            Gesture::TakeTurn(node, of) => self.reorder(node, self.editor.graph.turn(of).unwrap_or_default()),
            Gesture::Cut(wires) => {
                let ends: Vec<_> = wires.into_iter().map(|(_, (to, _))| to).collect();
                self.edit_selected("Cut a wire", |graph, _| graph.cut(&ends));
            }
            Gesture::Add(at, pin) => self.offer(ui, at, search::Wanted::NodeAt(pin)),
            Gesture::Menu(at) => self.offer(ui, at, search::Wanted::Menu),
            Gesture::Open(node) if !self.editor.canvas.is_detailed() => self.go_to(node),
            Gesture::Open(node) if self.editor.graph.kind(node) == Kind::Event => {
                self.trigger_names(&[node]).into_iter().for_each(|name| self.cx.rename(name))
            }
            Gesture::Open(node) => self.select(self.editor.graph.chain_of(node).to_vec()),
            other => self.arrange(ui, &other),
        }
    }

    fn tools(&mut self, ui: &mut Ui, shows_order: bool, shows_map: bool) {
        let hint = "It follows the selected node, or starts a new trigger";
        if ADD_NODE.explained_as(button(ui, ADD_NODE.icon, ADD_NODE.title), hint).clicked() {
            self.cx.run(&ADD_NODE);
        }
        ui.separator();
        for action in [&EARLIER, &LATER, &UNWIRE, &global::DUPLICATE, &global::DELETE] {
            enabled(ui, self.can(action), |ui| action.button(ui, self.cx, false));
        }
        ui.separator();
        tools(ui, self.cx, self.selected.len());
        ui.separator();
        SHOW_ORDER.button(ui, self.cx, shows_order);
        SHOW_MAP.button(ui, self.cx, shows_map);
        debug::SHOW_WIRING.button(ui, self.cx, false);
        ui.separator();
        debug::WATCH_GRAPH.button(ui, self.cx, false);
        for action in [&debug::BREAK_HERE, &debug::ASK_WHY] {
            enabled(ui, self.can(action), |ui| action.button(ui, self.cx, false));
        }
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let Editor { canvas, file, graph, scene, findings, offer, prompt, .. } = &mut *self.editor;
        let waiting: Option<(Pin, Pos2)> = offer.as_ref().and_then(search::Offer::waiting_wire);
        let shown =
            Shown { name: "Trigger graph", scene, selected: &self.selected, selected_frame: self.frame, waiting };
        let prompt = prompt.take().and_then(|(path, field)| Some((graph.node_at(&path)?, field)));
        let (rect, colors) = (ui.available_rect_before_wrap(), crate::theme::colors(ui));
        let mut faces = faces::Faces { cx: self.cx, doc: self.doc, file, graph, findings, prompt, colors };
        let gestures = canvas.show(ui, &mut faces, &shown);
        if graph.chains().is_empty() {
            let hint = &format!(
                "A trigger is an event, its conditions, then its consequences. Press {}, or right-click, to add an event.",
                ADD_NODE.hint(ui)
            );
            empty(&mut ui.new_child(UiBuilder::new().max_rect(rect)), icons::LIGHTNING, hint);
        } else if canvas.pointer(ui).is_some() {
            self.cx.status("Drag from a pin to wire it. Right-click a wire to cut it, or the canvas to add a node.");
        }
        gestures.into_iter().for_each(|gesture| self.answer(ui, gesture));
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    let project = cx.project;
    let Some(file) = project.triggers.get(&doc.id) else { return };
    state.editors.retain(|id, _| project.triggers.contains_key(id));
    let editor = state.editors.entry(doc.id.clone()).or_insert_with(|| Editor::new(file));
    editor.follow(cx, doc, file);
    if cx.drag_is_cancelled() {
        editor.canvas.cancel();
    }
    state.shows_order ^= cx.take(doc, &SHOW_ORDER);
    let selected = cx.selected(doc).iter().filter_map(|path| editor.graph.node_at(path)).collect();
    state.shows_map ^= cx.take(doc, &SHOW_MAP);
    let frame = selected_comment(cx.selected(doc), file.comments.len());
    let mut panel = Panel { cx, doc, editor, selected, frame };
    panel.follow_firings(ui);
    if let Some(node) = panel.cx.take_reveal(doc).and_then(|path| panel.editor.graph.node_at(&path)) {
        panel.editor.canvas.centre(panel.editor.scene.rects[node]);
        panel.select(vec![node]);
    }
    toolbar(ui, |ui| panel.tools(ui, state.shows_order, state.shows_map));
    if state.shows_order {
        Pane::new(ui, egui::Panel::bottom, "the order", 130.0, 60.0..=480.0).show(ui, |ui| panel.order(ui));
    }
    if state.shows_map {
        Pane::new(ui, egui::Panel::right, "the map", 300.0, 140.0..=900.0).bare(ui).show(ui, |ui| {
            ui.take_available_space();
            panel.map(ui, &mut state.map)
        });
    }
    panel.canvas(ui);
    panel.show_offer(ui);
    panel.take_commands(ui, &mut state.clipboard);
}
