//! The board: what the pointer and the keyboard do on it, in editing and in a trial.

use barrow_engine::limits::PUZZLE_NODES;
use barrow_hexweb::{Dir, Fix, Node, Puzzle, Verdict, View};
use barrow_project::DocId;
use egui::{
    Align2, Color32, CursorIcon, Event, EventFilter, FontId, Key, PointerButton, Pos2, Rect, Response, Sense, Stroke,
    Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::actions::EDGES;
use super::paint::{Lattice, bounds};
use super::{Editor, Mode, Tool, edit};
use crate::Cx;
use crate::actions::global;
use crate::widgets::{counted, name_canvas};

const CURSOR_KEYS: [(Key, (i32, i32)); 4] =
    [(Key::ArrowUp, (0, -1)), (Key::ArrowDown, (0, 1)), (Key::ArrowLeft, (-1, 0)), (Key::ArrowRight, (1, 0))];

#[derive(Default)]
pub(super) struct Canvas {
    /// The keyboard's node.
    pub cursor: Option<Node>,
    /// The node of the piece that the keyboard or a click has picked up.
    lifted: Option<Node>,
    drag: Option<Drag>,
    /// While nodes are drawn the view only grows, so that the board stays under the pointer.
    framed: Option<Rect>,
}

#[derive(Clone, Copy)]
enum Drag {
    Piece(Node),
    /// Adds nodes, or removes them.
    Nodes(bool),
}

/// What the designer did on the board.
#[derive(Clone, Copy)]
enum Deed {
    Move(Node, Node),
    AddPiece(Node),
    RemovePiece(Node),
    /// With the arrow that points back, or alone.
    Arrow(Node, Dir, bool),
    Pin(Node),
    /// Adds it, or removes it.
    Node(Node, bool),
}

/// The board as it is on the screen.
struct Table<'a> {
    puzzle: &'a Puzzle,
    places: Vec<Node>,
    /// None in a trial.
    tool: Option<Tool>,
    /// Where nodes can be added.
    rim: Vec<Node>,
}

impl Table<'_> {
    fn piece_on(&self, node: Node) -> Option<usize> {
        self.places.iter().position(|place| *place == node)
    }

    fn nodes(&self) -> &[Node] {
        &self.puzzle.nodes[..self.puzzle.nodes.len().min(4 * PUZZLE_NODES)]
    }

    fn has(&self, node: Node) -> bool {
        self.nodes().contains(&node)
    }

    /// The same edge, seen from the end that is on the board.
    fn edge(&self, node: Node, dir: Dir) -> Option<(Node, Dir)> {
        [Some((node, dir)), node.step(dir).zip(Some(dir.opposite()))]
            .into_iter()
            .flatten()
            .find(|(node, _)| self.has(*node))
    }

    /// An edge on the rim can only have one arrow.
    fn arrow(&self, node: Node, dir: Dir, single: bool) -> Deed {
        Deed::Arrow(node, dir, !single && node.step(dir).is_some_and(|other| self.has(other)))
    }

    fn describe(&self, node: Node) -> String {
        match self.piece_on(node).map(|index| (self.puzzle.pieces[index], self.puzzle.unmet(&self.places, index))) {
            None => if self.has(node) { "free" } else { "not on the board" }.to_owned(),
            Some((piece, unmet)) => {
                let pinned = if piece.pinned { "pinned " } else { "" };
                let arrows =
                    Vec::from_iter(piece.arrows.iter().map(|way| crate::widgets::words(way.name()).to_lowercase()));
                format!(
                    "a {pinned}piece that points {}; {} unanswered",
                    if arrows.is_empty() { "nowhere".to_owned() } else { arrows.join(", ") },
                    counted(unmet.len(), "arrow")
                )
            }
        }
    }
}

/// The nodes next to a board.
fn rim(nodes: &[Node]) -> Vec<Node> {
    let beside = nodes.iter().flat_map(|node| Dir::ALL.into_iter().filter_map(|dir| node.step(dir)));
    let mut rim: Vec<_> =
        beside.chain(nodes.is_empty().then(Node::default)).filter(|node| !nodes.contains(node)).collect();
    rim.sort();
    rim.dedup();
    rim
}

impl Canvas {
    pub fn let_go(&mut self) {
        (self.lifted, self.drag, self.framed) = (None, None, None);
    }

    /// What Enter, or a click on its centre, does to a node.
    fn press(&mut self, table: &Table, node: Node) -> Option<Deed> {
        match (table.tool, self.lifted.take()) {
            (Some(Tool::Nodes), _) => Some(Deed::Node(node, !table.has(node))),
            (Some(Tool::Pins), _) => table.piece_on(node).map(|_| Deed::Pin(node)),
            (_, Some(from)) => (from != node && table.has(node)).then_some(Deed::Move(from, node)),
            _ if table.piece_on(node).is_some() => {
                self.lifted = Some(node);
                None
            }
            (tool, None) => (tool.is_some() && table.has(node)).then_some(Deed::AddPiece(node)),
        }
    }

    fn remove(table: &Table, node: Node) -> Option<Deed> {
        Some(if table.tool? == Tool::Nodes { Deed::Node(node, false) } else { Deed::RemovePiece(node) })
    }

    fn pointer(&mut self, ui: &Ui, response: &Response, lattice: &Lattice, table: &Table) -> Option<Deed> {
        let (node, side) = lattice.under(response.interact_pointer_pos()?);
        let (origin, single) = ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        self.cursor = None;
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            let (from, _) = lattice.under(origin);
            self.lifted = None;
            if table.tool == Some(Tool::Nodes) {
                self.drag = Some(Drag::Nodes(!table.has(from)));
                return Some(Deed::Node(from, !table.has(from)));
            }
            self.drag = table.piece_on(from).map(|_| Drag::Piece(from));
        }
        match self.drag {
            Some(Drag::Nodes(add)) => (table.has(node) != add && !(add && table.nodes().len() >= PUZZLE_NODES))
                .then_some(Deed::Node(node, add)),
            Some(Drag::Piece(from)) => {
                (response.drag_stopped() && from != node && table.has(node)).then_some(Deed::Move(from, node))
            }
            None if response.secondary_clicked() => Self::remove(table, node),
            None if !response.clicked() => None,
            None => match side.filter(|_| table.tool == Some(Tool::Pieces) && self.lifted.is_none()) {
                Some(dir) => table.edge(node, dir).map(|(node, dir)| table.arrow(node, dir, single)),
                None => self.press(table, node),
            },
        }
    }

    fn key(&mut self, table: &Table, key: Key) -> Option<Deed> {
        let nodes = || table.nodes().iter().chain(&table.rim).copied();
        if let Some((_, way)) = CURSOR_KEYS.into_iter().find(|(other, _)| *other == key) {
            self.cursor = self.cursor.map(|at| at.towards(way, nodes()).unwrap_or(at)).or_else(|| nodes().next());
        }
        match key {
            Key::Escape => self.lifted.take().and(None),
            Key::Enter | Key::Space => self.press(table, self.cursor?),
            _ => None,
        }
    }

    /// The board has the keyboard while its tab is in front and nothing else has it.
    fn keyboard(&mut self, ui: &Ui, response: &Response, table: &Table) -> Vec<Deed> {
        let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if response.is_pointer_button_down_on() || (is_free && !egui::Popup::is_any_open(ui.ctx())) {
            response.request_focus();
        }
        if !response.has_focus() {
            return Vec::new();
        }
        let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, escape: true, tab: false };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let pressed = |event: &Event| match event {
            Event::Key { key, pressed: true, modifiers, .. } if !modifiers.command && !modifiers.alt => Some(*key),
            _ => None,
        };
        let keys: Vec<_> = ui.input(|input| input.events.iter().filter_map(pressed).collect());
        keys.into_iter().filter_map(|key| self.key(table, key)).collect()
    }

    /// Shows what a click would do.
    fn hover(&self, ui: &Ui, lattice: &Lattice, table: &Table, point: Pos2) {
        let ((node, side), accent) = (lattice.under(point), lattice.colors.accent);
        let is_idle = self.lifted.is_none() && self.drag.is_none();
        let edge = side.filter(|_| table.tool == Some(Tool::Pieces) && is_idle).and_then(|dir| table.edge(node, dir));
        if let Some(Deed::Arrow(node, dir, pair)) =
            edge.map(|(node, dir)| table.arrow(node, dir, ui.input(|input| input.modifiers.shift)))
        {
            lattice.arrow(lattice.centre(node), dir, accent, true);
            let other = node.step(dir).filter(|_| pair);
            other.into_iter().for_each(|other| lattice.arrow(lattice.centre(other), dir.opposite(), accent, true));
            ui.set_cursor_icon(CursorIcon::PointingHand);
        } else if table.has(node) || table.tool == Some(Tool::Nodes) {
            lattice.outline(node, accent.gamma_multiply(0.7));
            if table.piece_on(node).is_some() && matches!(table.tool, None | Some(Tool::Pieces)) {
                ui.set_cursor_icon(if is_idle { CursorIcon::Grab } else { CursorIcon::Grabbing });
            }
        }
    }
}

fn carry_out(cx: &mut Cx, doc: &DocId, puzzle: &Puzzle, view: View, mirror: bool, deeds: &[Deed]) {
    let label = match deeds.first() {
        None => return,
        Some(Deed::Move(..)) => "Move a piece",
        Some(Deed::AddPiece(_)) => "Add a piece",
        Some(Deed::RemovePiece(_)) => "Remove a piece",
        Some(Deed::Arrow(..)) => "Change arrows",
        Some(Deed::Pin(_)) => "Pin or unpin a piece",
        Some(Deed::Node(_, true)) => "Add nodes",
        Some(Deed::Node(_, false)) => "Remove nodes",
    };
    edit(cx, doc, label, puzzle, |puzzle| {
        deeds.iter().try_for_each(|deed| {
            match *deed {
                Deed::Move(from, to) => puzzle.move_piece(view, from, to)?,
                Deed::AddPiece(node) => _ = puzzle.add_piece(view, node)?,
                Deed::RemovePiece(node) => puzzle.remove_piece(view, node),
                Deed::Arrow(node, dir, pair) => puzzle.toggle_arrow(view, node, dir, pair)?,
                Deed::Pin(node) => puzzle.toggle_pin(view, node)?,
                Deed::Node(node, add) => {
                    for node in [node].into_iter().chain(mirror.then(|| node.mirrored())) {
                        if add { puzzle.add_node(node)? } else { puzzle.remove_node(view, node) }
                    }
                }
            }
            Ok(())
        })
    });
}

fn advice(ui: &Ui, tool: Option<Tool>) -> String {
    let edges = EDGES.map(|action| action.shortcut(ui.ctx())).join(" ");
    let advice = match tool {
        None => "Drag a piece to a free node, or onto another to swap them. Or use the arrow keys and Enter.",
        Some(Tool::Pieces) => &format!(
            "Click an edge for a pair of arrows, or Shift-click for one. Drag a piece to move it; right-click removes it.\n\
             Keys: arrows and Enter, and {edges} for the six edges, clockwise from the top."
        ),
        Some(Tool::Nodes) => "Click or drag beside the board to add nodes, and on it to remove them.",
        Some(Tool::Pins) => "Click a piece to pin it. It starts there and cannot move.",
    };
    advice.to_owned()
}

/// Draws what the verdict, a proposal or a hint has to say about the board.
fn marks(lattice: &Lattice, editor: &Editor) {
    let (study, accent) = (&editor.study, lattice.colors.accent);
    let proposal =
        study.proposals().and_then(|all| all.get(study.previewed)).filter(|_| editor.mode == Mode::Edit(View::Solved));
    for fix in proposal.iter().flat_map(|(_, proposal)| &proposal.fixes) {
        match *fix {
            Fix::Pin(node) => lattice.pin(lattice.centre(node), accent),
            Fix::Pair(node, dir) => {
                let ends = [(node, dir)].into_iter().chain(node.step(dir).zip(Some(dir.opposite())));
                ends.for_each(|(node, dir)| lattice.arrow(lattice.centre(node), dir, accent, true));
            }
        }
    }
    if let Some(hint) = study.trial.hint.filter(|_| editor.mode == Mode::Try) {
        let (from, to) = (lattice.centre(hint.from), lattice.centre(hint.to));
        let (stroke, back) = (lattice.stroke(0.06, accent), (from - to).normalized() * lattice.size * 0.3);
        [hint.from, hint.to].into_iter().for_each(|node| lattice.outline(node, accent));
        lattice.painter.extend(egui::Shape::dashed_line(
            &[from, to + back],
            stroke,
            lattice.size * 0.2,
            lattice.size * 0.12,
        ));
        let head = vec![to, to + back + back.rot90() * 0.6, to + back - back.rot90() * 0.6];
        lattice.painter.add(egui::Shape::convex_polygon(head, accent, Stroke::NONE));
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) {
    let view = if let Mode::Edit(view) = editor.mode { Some(view) } else { None };
    let (study, canvas) = (&editor.study, &mut editor.canvas);
    let puzzle = study.shown(view.unwrap_or(View::Start));
    let places = view.map_or_else(|| study.trial.play().places().to_vec(), |view| puzzle.places(view));
    let mut table = Table { puzzle, places, tool: view.map(|_| editor.tool), rim: Vec::new() };
    let draws_nodes = table.tool == Some(Tool::Nodes);
    table.rim = if draws_nodes { rim(table.nodes()) } else { Vec::new() };

    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    name_canvas(&response, "Puzzle board");
    ui.shrink_clip_rect(rect);
    let colors = crate::theme::colors(ui);
    ui.painter().rect_filled(rect, 0.0, colors.base);
    let advice =
        ui.painter().layout(advice(ui, table.tool), FontId::proportional(12.0), colors.weak, rect.width() - 24.0);
    ui.painter().galley(rect.left_bottom() + vec2(12.0, -10.0 - advice.size().y), advice, colors.weak);
    let needed = bounds(&[table.nodes(), &table.rim, &table.places].concat());
    let framed = canvas.framed.filter(|_| draws_nodes);
    let framed =
        *canvas.framed.insert(framed.map_or(needed, |old| if canvas.drag.is_some() { old } else { old.union(needed) }));
    let lattice =
        Lattice::fit(ui, Rect::from_min_max(rect.min + vec2(24.0, 36.0), rect.max - vec2(24.0, 64.0)), framed);

    if cx.drag_is_cancelled() {
        canvas.drag = None;
    }
    canvas.lifted = canvas.lifted.filter(|node| table.piece_on(*node).is_some());
    let mut deeds = Vec::from_iter(canvas.pointer(ui, &response, &lattice, &table));
    if cx.active == Some(doc) {
        deeds.extend(canvas.keyboard(ui, &response, &table));
    }
    let pointed = response.hover_pos().map(|point| lattice.under(point).0);
    for (_, dir) in EDGES.into_iter().zip(Dir::ALL).filter(|(action, _)| cx.take(doc, action)) {
        let (node, single) = (canvas.cursor.filter(|_| table.tool.is_some()), ui.input(|input| input.modifiers.shift));
        deeds.extend(node.map(|node| table.arrow(node, dir, single)));
    }
    if cx.take(doc, &global::DELETE) {
        deeds.extend(canvas.cursor.or(canvas.lifted).or(pointed).and_then(|node| Canvas::remove(&table, node)));
    }

    for node in &table.rim {
        lattice.hexagon(
            lattice.centre(*node),
            0.9,
            Color32::TRANSPARENT,
            Stroke::new(1.0, colors.line.gamma_multiply(0.8)),
        );
    }
    let lit = match (&study.verdict, &study.problem) {
        (Ok(Verdict::Ambiguous(a, b)), Some(problem)) if view == Some(View::Solved) => {
            problem.board().differences(a, b)
        }
        _ => Vec::new(),
    };
    lattice.nodes(table.nodes(), &lit);
    let held = match (canvas.drag, canvas.lifted) {
        (Some(Drag::Piece(from)), _) => table.piece_on(from).zip(response.interact_pointer_pos()),
        (_, Some(from)) => table
            .piece_on(from)
            .zip(Some(lattice.centre(canvas.cursor.unwrap_or(from)) - Vec2::splat(lattice.size * 0.12))),
        _ => None,
    };
    lattice.pieces(puzzle, &table.places, held.filter(|(piece, _)| !puzzle.pieces[*piece].pinned));
    if draws_nodes && editor.mirror {
        lattice.axis(rect);
    }
    response.hover_pos().into_iter().for_each(|point| canvas.hover(ui, &lattice, &table, point));
    canvas.cursor.into_iter().for_each(|node| lattice.outline(node, colors.text));
    for node in table.nodes().iter().chain(&table.rim) {
        let area = Rect::from_center_size(lattice.centre(*node), Vec2::splat(lattice.size));
        ui.interact(area, response.id.with(node), Sense::hover()).widget_info(|| WidgetInfo {
            current_text_value: Some(table.describe(*node)),
            ..WidgetInfo::labeled(WidgetType::Other, true, format!("Node {node}"))
        });
    }
    if let Some(node) = canvas.cursor.or(pointed).filter(|node| table.has(*node)) {
        cx.status(format!("{node}: {}", table.describe(node)));
    }
    let sizes = format!("{}, {}", counted(puzzle.nodes.len(), "node"), counted(puzzle.pieces.len(), "piece"));
    ui.painter().text(rect.min + vec2(12.0, 10.0), Align2::LEFT_TOP, sizes, FontId::proportional(12.0), colors.weak);
    canvas.drag = canvas.drag.filter(|_| response.dragged());
    marks(&lattice, editor);

    match view {
        Some(view) => carry_out(cx, doc, editor.study.shown(view), view, editor.mirror, &deeds),
        None => {
            for deed in deeds {
                if let Deed::Move(from, to) = deed {
                    editor.study.trial.make_move(cx, &editor.study.puzzle, from, to);
                    ui.ctx().request_repaint();
                }
            }
        }
    }
}
