//! What is in view, and all that is painted plainly: the grid, the overview and a wire in the hand.

use egui::epaint::CubicBezierShape;
use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, Ui, Vec2, pos2, vec2};

use super::{Diagram, Frame, HEADER, Pin, Shown, Wire};
use crate::canvas::View;
use crate::theme::colors;

/// The width of a wire.
pub(super) const WIRE: f32 = 2.5;
/// How far a wire runs straight out of its pin.
pub(super) const WIRE_REACH: f32 = 48.0;

/// Where the nodes and wires of a diagram are. Make it once for each revision.
#[derive(Default)]
pub struct Scene {
    /// The room that each node takes at most.
    pub rects: Vec<Rect>,
    /// From one node's output to another's input.
    pub wires: Vec<Wire>,
    /// The comment frames, the topmost last.
    pub frames: Vec<Frame>,
    /// The nodes that have a caption, each with the width that this may take.
    pub captions: Vec<(usize, f32)>,
    /// Dragged nodes come to rest on multiples of this.
    pub grid: f32,
}

impl Scene {
    pub(super) fn bounds(&self) -> Rect {
        let captions =
            self.captions.iter().map(|(node, width)| self.rects[*node].with_max_x(self.rects[*node].left() + width));
        let frames = self.frames.iter().map(|frame| frame.rect);
        self.rects.iter().copied().chain(captions).chain(frames).reduce(Rect::union).unwrap_or(Rect::ZERO)
    }
}

/// What a drag has in hand.
#[derive(Default)]
pub(super) struct Carried {
    pub nodes: Vec<usize>,
    pub frames: Vec<usize>,
    pub by: Vec2,
    /// It has the frames by their bottom right corner.
    pub resizes: bool,
}

/// A scene as one frame has it.
pub(super) struct Sight<'a> {
    pub view: View,
    pub shown: &'a Shown<'a>,
    pub is_selected: Vec<bool>,
    is_carried: Vec<bool>,
    carried: Carried,
}

impl<'a> Sight<'a> {
    pub fn new(view: View, shown: &'a Shown, carried: Carried) -> Self {
        let flags = |nodes: &[usize]| {
            let mut flags = vec![false; shown.scene.rects.len()];
            nodes.iter().for_each(|node| flags[*node] = true);
            flags
        };
        Self { view, shown, is_selected: flags(shown.selected), is_carried: flags(&carried.nodes), carried }
    }

    pub fn rect(&self, node: usize) -> Rect {
        let rect = self.shown.scene.rects[node];
        if self.is_carried[node] { rect.translate(self.carried.by) } else { rect }
    }

    pub fn frame(&self, frame: usize) -> Rect {
        let (rect, by) = (self.shown.scene.frames[frame].rect, self.carried.by);
        match self.carried.frames.contains(&frame) {
            true if self.carried.resizes => Rect::from_min_size(rect.min, (rect.size() + by).max(super::frames::LEAST)),
            true => rect.translate(by),
            false => rect,
        }
    }

    pub fn pin(&self, pin: Pin) -> Pos2 {
        pin.on(self.rect(pin.node()))
    }

    pub fn nodes_in_view(&self) -> Vec<usize> {
        let seen = self.view.visible().expand(WIRE_REACH);
        (0..self.is_selected.len()).filter(|node| seen.intersects(self.rect(*node))).collect()
    }

    fn wires_in_view(&self) -> impl Iterator<Item = (Wire, [Pos2; 2])> {
        let seen = self.view.visible().expand(WIRE_REACH);
        let ends = |&(from, to): &Wire| ((from, to), [self.pin(Pin::Out(from)), self.pin(Pin::In(to))]);
        self.shown.scene.wires.iter().map(ends).filter(move |(.., [a, b])| seen.intersects(Rect::from_two_pos(*a, *b)))
    }

    /// These nodes, and those whose wires cross the view, sorted.
    pub fn with_wire_ends(&self, nodes: &[usize]) -> Vec<usize> {
        let ends = self.wires_in_view().flat_map(|((from, to), _)| [from.0, to.0]);
        let mut nodes: Vec<_> = nodes.iter().copied().chain(ends).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }
}

/// Dots, which thin out as the view widens.
pub(super) fn grid(ui: &Ui, view: View) {
    let step = 32.0 * view.zoom() * (1.0 / view.zoom()).log2().round().exp2();
    let first = |edge: f32, origin: f32| edge + (origin - edge).rem_euclid(step);
    let origin = view.transform.translation;
    let (first, counts) =
        (pos2(first(view.rect.left(), origin.x), first(view.rect.top(), origin.y)), view.rect.size() / step);
    let (mut mesh, color) = (Mesh::default(), colors(ui).weak.gamma_multiply(0.22));
    for (x, y) in (0..=counts.x as u32).flat_map(|x| (0..=counts.y as u32).map(move |y| (x as f32, y as f32))) {
        mesh.add_colored_rect(Rect::from_min_size((first + vec2(x, y) * step).round(), Vec2::splat(2.0)), color);
    }
    ui.painter_at(view.rect).add(mesh);
}

/// Nodes as blocks and wires as lines, in one mesh.
pub(super) fn overview(ui: &Ui, diagram: &impl Diagram, sight: &Sight, nodes: &[usize]) {
    const MOST_TITLED: usize = 400;
    let (colors, to_screen, painter) = (colors(ui), sight.view.transform, ui.painter_at(sight.view.rect));
    let has_titles = sight.view.zoom() > 0.2 && nodes.len() <= MOST_TITLED;
    let mut mesh = Mesh::default();
    for (_, [from, to]) in sight.wires_in_view() {
        let (from, to, first) = (to_screen * from, to_screen * to, mesh.vertices.len() as u32);
        let side = (to - from).normalized().rot90() * 0.6;
        [from - side, from + side, to - side, to + side]
            .into_iter()
            .for_each(|at| mesh.colored_vertex(at, colors.weak));
        mesh.indices.extend([first, first + 1, first + 2, first + 1, first + 2, first + 3]);
    }
    for &node in nodes {
        let (look, rect) = (diagram.look(node), to_screen * sight.rect(node));
        let rect = rect.with_max_y(rect.bottom().max(rect.top() + if has_titles { 22.0 } else { 1.0 }));
        if look.glow > 0.0 {
            mesh.add_colored_rect(rect.expand(5.0), look.color.gamma_multiply(look.glow));
        }
        if let Some(outline) = sight.is_selected[node].then_some(colors.accent).or(look.mark) {
            mesh.add_colored_rect(rect.expand(1.5), outline);
        }
        if has_titles {
            mesh.add_colored_rect(rect, colors.panel.lerp_to_gamma(look.color, if look.is_idle { 0.1 } else { 0.25 }));
            mesh.add_colored_rect(rect.with_max_y(rect.top() + HEADER * 0.1), look.color);
        } else {
            mesh.add_colored_rect(rect, colors.panel.lerp_to_gamma(look.color, if look.is_idle { 0.35 } else { 0.75 }));
        }
    }
    painter.add(mesh);
    for &node in nodes.iter().filter(|_| has_titles) {
        let rect = (to_screen * sight.rect(node)).shrink(4.0);
        let mut job = egui::text::LayoutJob::simple(
            diagram.title(node),
            FontId::proportional(11.0),
            colors.text,
            rect.width().round(),
        );
        job.wrap.max_rows = ((rect.height() / 13.0) as usize).max(1);
        painter.galley(rect.min, painter.layout_job(job), colors.text);
    }
}

/// A wire with one end on a pin and the other anywhere.
pub(super) fn loose_wire(painter: &Painter, sight: &Sight, pin: Pin, end: Pos2, color: Color32) {
    let (start, width) = (sight.pin(pin), WIRE.max(1.5 / sight.view.zoom()));
    let reach = (start.distance(end) / 2.0).min(2.0 * WIRE_REACH);
    let reach = vec2(if matches!(pin, Pin::Out(_)) { reach } else { -reach }, 0.0);
    let points = [start, start + reach, end - reach, end];
    painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::new(width, color)));
    painter.circle_filled(end, 1.6 * width, color);
}
