//! A node editor that knows nothing of what its nodes mean.
//!
//! It shows a [`Diagram`] and reports [`Gesture`]s; the owner of the document decides what they
//! change. egui-snarl draws the nodes that are in view, with their wires. It lays out all that it
//! is given, so it gets no others, and far out a plain overview is painted in its place. The
//! pointer is read here, so that it does the same at any zoom and a drag outlives its node's stay in view.

pub mod actions;
mod arrange;
pub mod arranging;
mod crisp;
mod detail;
mod find;
mod frames;
mod minimap;
mod paint;
mod pins;
mod pointer;
pub mod popup;
mod returns;

pub use arrange::Arrangement;
use barrow_engine::diagnostic::Diagnostic;
use egui::{Color32, Pos2, Rect, Sense, Ui, Vec2, vec2};
pub use frames::{Frame, color_of};
pub use paint::Scene;
pub use pins::{PIN_PITCH, Pin, Port, Wire};

use crate::canvas::{Camera, Steering, View};
use crate::widgets::{capitalized, name_canvas};

/// The height of a node's title bar.
pub const HEADER: f32 = 28.0;
/// Around a node's body.
pub const PADDING: f32 = 8.0;
/// From each zoom up, how many nodes in view are drawn with their fields. With more, or further
/// out, the overview is painted: small fields are costly and hardly read.
const MOST_DETAILED: [(f32, usize); 2] = [(0.42, 48), (0.7, 200)];
/// With more ends of wires than this to hand over, the overview is painted at any zoom.
const MOST_HANDED_OVER: usize = 400;
/// A diagram opens no smaller than this: one that does not fit shows its top left.
const LEAST_OPENING_ZOOM: f32 = 0.85;
/// Kept clear around nodes that are brought into view, for their captions and notes.
const MARGIN: Vec2 = vec2(24.0, 48.0);

/// How a node looks from afar.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// The colour of its kind.
    pub color: Color32,
    /// The colour of its outline, if it is marked.
    pub mark: Option<Color32>,
    /// How many pins it has on its left.
    pub inputs: usize,
    /// How many it has on its right.
    pub outputs: usize,
    /// How brightly it is lit, from 0 to 1, having just run.
    pub glow: f32,
    /// Whether it has no effect.
    pub is_idle: bool,
}

/// Nodes by their numbers, from 0.
pub trait Diagram {
    /// How a node looks. It is asked of every node in view on every frame.
    fn look(&self, node: usize) -> Look;
    /// What the overview calls it.
    fn title(&self, node: usize) -> String;
    /// What screen readers and tests call it.
    fn name(&self, node: usize) -> String;
    /// The text over a node that [`Scene::captions`] lists.
    fn caption(&self, node: usize) -> String;
    /// The text under it, and its colour.
    fn note(&self, node: usize) -> Option<(String, Color32)>;
    /// What its fields say, for the search.
    fn fields(&self, node: usize) -> String;
    /// What screen readers and tests call a pin, before "of" and its node's name.
    fn pin_name(&self, pin: Pin) -> String {
        if matches!(pin, Pin::In(_)) { "Input" } else { "Output" }.to_owned()
    }
    /// Whether a pin is drawn. A diagram that cannot be edited has no use for those without a wire.
    fn has_pin(&self, _pin: Pin, _is_wired: bool) -> bool {
        true
    }
    /// The colour of a pin's type, and so of its wires.
    fn pin_color(&self, pin: Pin) -> Color32 {
        self.look(pin.node()).color
    }
    /// Why there cannot be such a wire, if there cannot.
    fn refusal(&self, wire: Wire) -> Option<String>;
    /// Whether a node can be given another's turn, by dragging the end of its title bar there.
    fn can_take_turn(&self, node: usize, of: usize) -> bool;
    /// Whether the ends of title bars show turns. If not, they move their nodes as the rest does.
    fn has_turns(&self) -> bool {
        true
    }
    /// Whether wires that lead back to the left are usual, and so go round the nodes.
    fn has_returns(&self) -> bool {
        false
    }
    /// Whether a node is more than its title bar.
    fn has_body(&self, _node: usize) -> bool {
        true
    }
    /// Fills its title bar.
    fn header(&mut self, ui: &mut Ui, node: usize);
    /// Fills its body.
    fn body(&mut self, ui: &mut Ui, node: usize);
}

/// A finding as a note under its node.
pub fn in_words(finding: &Diagnostic) -> String {
    let help = finding.help.as_ref().map(|help| format!(": {help}")).unwrap_or_default();
    capitalized(&format!("{}{help}", finding.message))
}

/// What the designer did. Points are of the diagram, not of the screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    /// Chose these nodes, and no others.
    Select(Vec<usize>),
    /// Dragged the selected nodes this far, and let go.
    Move(Vec2),
    /// Drew a wire from one node's output to another's input. It may be one that is refused.
    Connect(Wire),
    /// Dragged one node's turn onto another, whose turn it can take.
    TakeTurn(usize, usize),
    /// Cut these wires.
    Cut(Vec<Wire>),
    /// Wants a new node here: by a right click, or by dropping the wire from a pin.
    Add(Pos2, Option<Pin>),
    /// Wants the selection's menu here.
    Menu(Pos2),
    /// Double-clicked a node's title.
    Open(usize),
    /// Chose a frame, and no node.
    SelectFrame(usize),
    /// Dragged a frame this far, with all that it [holds](Scene::held_by).
    MoveFrame(usize, Vec2),
    /// Dragged a frame's corner, so that it covers this.
    ResizeFrame(usize, Rect),
    /// Double-clicked or right-clicked a frame's title.
    OpenFrame(usize),
}

/// What a canvas is given for one frame, besides its diagram.
pub struct Shown<'a> {
    /// Its name for screen readers and tests.
    pub name: &'a str,
    /// Where the nodes and wires are.
    pub scene: &'a Scene,
    /// The selected nodes.
    pub selected: &'a [usize],
    /// The selected frame.
    pub selected_frame: Option<usize>,
    /// A dropped wire that waits for its new node.
    pub waiting: Option<(Pin, Pos2)>,
}

/// One view of a diagram.
#[derive(Default)]
pub struct Canvas {
    /// Whether the minimap is switched off.
    pub hides_minimap: bool,
    camera: Camera,
    drag: Option<pointer::Drag>,
    detail: detail::Detail,
    /// The nodes in view as they were last drawn, the topmost last.
    drawn: Vec<(usize, Rect)>,
    is_detailed: bool,
    was_asked_to_fit: bool,
    wants_to_find: bool,
    /// What the search looks through, once it has been opened.
    entries: Option<Vec<find::Entry>>,
}

impl Canvas {
    /// How it was last shown.
    pub fn view(&self) -> Option<View> {
        self.camera.view()
    }

    /// Whether its nodes were last drawn with their fields, not as an overview.
    pub fn is_detailed(&self) -> bool {
        self.is_detailed
    }

    /// The nodes in view as they were last drawn.
    pub fn drawn(&self) -> &[(usize, Rect)] {
        &self.drawn
    }

    /// Forgets the drag under way.
    pub fn cancel(&mut self) {
        self.drag = None;
    }

    /// Call this when the numbers of the nodes may have changed.
    pub fn forget_nodes(&mut self) {
        self.cancel();
        self.drawn.clear();
        self.entries = None;
    }

    /// Keeps all the nodes in view.
    pub fn fit(&mut self) {
        self.camera.fit();
        self.was_asked_to_fit = true;
    }

    /// Puts a node in the middle, large enough to read.
    pub fn centre(&mut self, node: Rect) {
        self.camera.look_at(node.center(), Some(self.view().map_or(1.0, |view| view.zoom().max(0.8))));
    }

    /// Fills the view with a part of the diagram.
    pub fn zoom_to(&mut self, part: Rect) {
        let fitting = self.view().map(|view| (view.rect.size() / part.expand2(MARGIN).size()).min_elem().min(1.0));
        self.camera.look_at(part.center(), fitting);
    }

    /// Pans no further than it takes to show a node. From an overview it zooms in.
    pub fn bring_into_view(&mut self, node: Rect) {
        let Some(view) = self.view().filter(|_| self.is_detailed) else { return self.centre(node) };
        let (seen, node) = (view.visible(), node.expand2(MARGIN));
        let past = (node.max - seen.max).max(Vec2::ZERO).min(node.min - seen.min);
        let past = past + Vec2::DOWN * minimap::depth_under(view, node.shrink2(MARGIN).translate(-past));
        self.camera.look_at(seen.center() + past, None);
    }

    /// Where a popup about a node opens: beside it, or else near the middle.
    pub fn beside(&self, node: Option<Rect>) -> Pos2 {
        let seen = self.view().map_or(Rect::ZERO, |view| view.visible());
        let beside = node.map(|node| node.right_top() + vec2(16.0, 0.0));
        beside.filter(|at| seen.contains(*at)).unwrap_or(seen.lerp_inside([0.35, 0.15]))
    }

    /// Stops following the nodes, so that the view stays put while they are edited.
    pub fn hold(&mut self) {
        self.view().into_iter().for_each(|view| self.camera.look_at(view.visible().center(), None));
    }

    /// The point of the diagram under the pointer, if that is over the canvas.
    pub fn pointer(&self, ui: &Ui) -> Option<Pos2> {
        let view = self.view().filter(|view| ui.rect_contains_pointer(view.rect))?;
        ui.input(|input| input.pointer.latest_pos()).map(|at| view.to_world(at))
    }

    /// Takes the rest of `ui`, and returns what the designer did there.
    pub fn show(&mut self, ui: &mut Ui, diagram: &mut impl Diagram, shown: &Shown) -> Vec<Gesture> {
        let rect = Rect::from_min_size(ui.cursor().min, ui.available_size().max(Vec2::splat(1.0)));
        name_canvas(&ui.interact(rect, ui.id().with("canvas"), Sense::hover()), shown.name);
        let steering = Steering {
            pan: self.pan(ui),
            pointer: ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(rect)),
            largest_fit: 1.0,
            largest: 2.0,
        };
        let (all, last_zoom) = (shown.scene.bounds().expand2(MARGIN), self.view().map(|view| view.zoom()));
        let opening = Rect::from_min_size(all.min, all.size().min(rect.size() / LEAST_OPENING_ZOOM));
        self.camera.keep_corner(rect.size());
        let view = self.camera.steer(ui, rect, if self.was_asked_to_fit { all } else { opening }, steering);
        let pointer = ui.input(|input| input.pointer.latest_pos()).map(|at| view.to_world(at));
        let sight = paint::Sight::new(view, shown, self.carried(pointer, shown));

        let in_view = sight.nodes_in_view();
        let is_near = MOST_DETAILED.iter().any(|(zoom, most)| view.zoom() >= *zoom && in_view.len() <= *most);
        let detailed = is_near.then(|| sight.with_wire_ends(&in_view));
        let detailed = detailed.filter(|nodes| nodes.len() <= MOST_HANDED_OVER);
        self.is_detailed = detailed.is_some();
        paint::grid(ui, view);
        frames::paint(ui, &sight);
        if detailed.is_none() {
            paint::overview(ui, diagram, &sight, &in_view);
        }
        let drawn = self.detail.show(ui, diagram, &sight, &detailed.unwrap_or_default(), self.dragged_pin());
        self.drawn = if self.is_detailed {
            drawn.nodes
        } else {
            in_view.iter().map(|node| (*node, sight.rect(*node))).collect()
        };

        // While the wheel turns, each frame would fill the font atlas with another size.
        if last_zoom != Some(view.zoom()) {
            ui.ctx().request_repaint();
        } else if view.zoom() != 1.0 {
            crisp::sharpen(ui.ctx(), drawn.layer, view.zoom());
        }
        let over = egui::Painter::new(ui.ctx().clone(), drawn.layer, view.visible());
        self.paint_drag(ui, &over, diagram, &sight, pointer);
        self.minimap(ui, diagram, shown.scene, all, view);
        if let Some(found) = self.search(ui, diagram, shown.scene) {
            return vec![found];
        }
        // egui-snarl also finds a wire that a node hides.
        let is_in_the_open = |at: Pos2| !self.drawn.iter().any(|(_, node)| node.contains(at));
        match drawn.cut.filter(|_| pointer.is_some_and(is_in_the_open)) {
            Some(wire) => {
                self.cancel();
                vec![Gesture::Cut(vec![wire])]
            }
            None => self.follow_pointer(ui, diagram, &sight, drawn.is_grabbed),
        }
    }
}
