//! The nodes in view with their fields, drawn by egui-snarl.

use std::collections::BTreeMap;

use egui::emath::TSTransform;
use egui::text::LayoutJob;
use egui::{
    Align, Color32, CornerRadius, FontId, Frame, Id, Label, LayerId, Layout, Painter, Rect, Sense, Shadow, Spacing,
    Stroke, StrokeKind, Style, TextStyle, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};
use egui_snarl::ui::{
    BackgroundPattern, PinPlacement, PinWireInfo, SelectionStyle, SnarlPin, SnarlStyle, SnarlViewer, SnarlWidget,
    WireStyle,
};
use egui_snarl::{InPin, InPinId, NodeId, OutPin, OutPinId, Snarl};

use super::paint::{Sight, WIRE, WIRE_REACH};
use super::pointer::PIN_REACH;
use super::returns::Return;
use super::{Diagram, HEADER, PADDING, Pin, Wire};
use crate::theme::{Colors, colors};
use crate::widgets::named;

const ROUNDING: u8 = 7;

/// egui-snarl's copy of the nodes in view. A node keeps its slot while it stays in view, because
/// its measured size and its turn in drawing are filed under that.
#[derive(Default)]
pub(super) struct Detail {
    snarl: Snarl<usize>,
    slots: BTreeMap<usize, NodeId>,
}

/// What came of drawing.
pub(super) struct Drawn {
    /// Each node as it was drawn, the topmost last.
    pub nodes: Vec<(usize, Rect)>,
    /// The layer that they are on, whose points are the diagram's.
    pub layer: LayerId,
    /// A node is being dragged by a part that is no field.
    pub is_grabbed: bool,
    /// A wire that was right-clicked.
    pub cut: Option<Wire>,
}

/// Where a wire ends. It has no size, so that egui-snarl never starts a wire of its own: Escape
/// would leave that hanging from the pointer.
struct WireEnd(f32, Color32);

impl SnarlPin for WireEnd {
    fn pin_rect(&self, x: f32, _: f32, _: f32, _: f32) -> Rect {
        Rect::from_min_size(pos2(x, self.0), Vec2::ZERO)
    }

    fn draw(self, _: &SnarlStyle, _: &Style, _: Rect, _: &Painter) -> PinWireInfo {
        PinWireInfo { color: self.1, style: WireStyle::Bezier5 }
    }
}

struct Viewer<'a, D> {
    diagram: &'a mut D,
    sight: &'a Sight<'a>,
    dragged: Option<Pin>,
    colors: Colors,
    spacing: Spacing,
    id: Id,
    has_captions: bool,
    returns: &'a [Return],
    nodes: Vec<(usize, Rect)>,
    cut: Option<Wire>,
}

fn two_lines(text: String, size: f32, color: Color32, width: f32) -> LayoutJob {
    let mut job = LayoutJob::simple(text, FontId::proportional(size), color, width);
    job.wrap.max_rows = 2;
    job
}

impl<D: Diagram> Viewer<'_, D> {
    /// Room for a part of a node. Its id follows the node, not its slot.
    fn part(&self, ui: &mut Ui, node: usize, part: &str, rect: Rect, layout: Layout) -> Ui {
        let mut ui = ui.new_child(UiBuilder::new().id(self.id.with((node, part))).max_rect(rect).layout(layout));
        let style = ui.style_mut();
        style.spacing = self.spacing.clone();
        style.text_styles.extend([TextStyle::Body, TextStyle::Button].map(|text| (text, FontId::proportional(13.0))));
        ui
    }

    /// A colour as a node has it: faded, if the node has no effect.
    fn faded(&self, node: usize, color: Color32) -> Color32 {
        if self.diagram.look(node).is_idle { color.lerp_to_gamma(self.colors.panel, 0.6) } else { color }
    }

    fn wire_end(&self, pin: Pin) -> WireEnd {
        WireEnd(self.sight.pin(pin).y, self.faded(pin.node(), self.diagram.pin_color(pin)))
    }

    /// A pin is filled once it has a wire. While a wire is drawn, those that would take it light up.
    fn pin(&self, ui: &Ui, pin: Pin, is_wired: bool, name: &str) {
        if !self.diagram.has_pin(pin, is_wired) {
            return;
        }
        let is_wired =
            is_wired || self.returns.iter().any(|it| pin == Pin::Out(it.wire.0) || pin == Pin::In(it.wire.1));
        let (at, name) = (self.sight.pin(pin), &format!("{} of {name}", self.diagram.pin_name(pin)));
        let rect = Rect::from_center_size(at, Vec2::splat(2.0 * PIN_REACH));
        let response = named(ui.interact(rect, self.id.with(pin), Sense::CLICK | Sense::DRAG), name);
        let takes = self.dragged.filter(|dragged| *dragged != pin).map(|dragged| {
            dragged.opposite(pin.port()) == pin && self.diagram.refusal(dragged.wire_with(pin.port())).is_none()
        });
        let color = if takes == Some(false) { self.colors.hover } else { self.diagram.pin_color(pin) };
        if takes == Some(true) || response.hovered() {
            ui.painter().circle_filled(at, PIN_REACH, color.gamma_multiply(0.3));
        }
        ui.painter().circle_filled(at, 7.5, self.colors.base);
        ui.painter().circle(at, 4.5, if is_wired { color } else { self.colors.base }, Stroke::new(1.8, color));
        response.on_hover_cursor(egui::CursorIcon::Crosshair);
    }
}

impl<D: Diagram> SnarlViewer<usize> for Viewer<'_, D> {
    fn title(&mut self, node: &usize) -> String {
        self.diagram.title(*node)
    }

    fn inputs(&mut self, node: &usize) -> usize {
        self.diagram.look(*node).inputs
    }

    fn outputs(&mut self, node: &usize) -> usize {
        self.diagram.look(*node).outputs
    }

    fn show_input(&mut self, pin: &InPin, _: &mut Ui, snarl: &mut Snarl<usize>) -> impl SnarlPin + 'static {
        self.wire_end(Pin::In((snarl[pin.id.node], pin.id.input)))
    }

    fn show_output(&mut self, pin: &OutPin, _: &mut Ui, snarl: &mut Snarl<usize>) -> impl SnarlPin + 'static {
        self.wire_end(Pin::Out((snarl[pin.id.node], pin.id.output)))
    }

    fn header_frame(&mut self, frame: Frame, slot: NodeId, _: &[InPin], _: &[OutPin], snarl: &Snarl<usize>) -> Frame {
        let (node, look) = (snarl[slot], self.diagram.look(snarl[slot]));
        let frame = if self.diagram.has_body(node) { frame } else { frame.corner_radius(ROUNDING) };
        frame.fill(self.colors.panel.lerp_to_gamma(self.faded(node, look.color), 0.26 + 0.3 * look.glow))
    }

    fn show_header(&mut self, slot: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, snarl: &mut Snarl<usize>) {
        let (node, rect) = (snarl[slot], self.sight.rect(snarl[slot]));
        let rect = rect.with_max_y(rect.top() + HEADER);
        ui.allocate_rect(rect, Sense::hover()).widget_info(|| {
            WidgetInfo::selected(WidgetType::Other, true, self.sight.is_selected[node], self.diagram.name(node))
        });
        let mut ui = self.part(ui, node, "header", rect.shrink2(vec2(12.0, 0.0)), Layout::left_to_right(Align::Center));
        self.diagram.header(&mut ui, node);
    }

    fn has_body(&mut self, node: &usize) -> bool {
        self.diagram.has_body(*node)
    }

    fn show_body(&mut self, slot: NodeId, _: &[InPin], _: &[OutPin], ui: &mut Ui, snarl: &mut Snarl<usize>) {
        let (node, rect) = (snarl[slot], self.sight.rect(snarl[slot]));
        let rect = rect.with_min_y(rect.top() + HEADER);
        let mut body = self.part(ui, node, "body", rect.shrink(PADDING), Layout::top_down(Align::Min));
        body.set_opacity(if self.diagram.look(node).is_idle { 0.6 } else { 1.0 });
        self.diagram.body(&mut body, node);
        ui.advance_cursor_after_rect(rect.with_max_y(body.min_rect().bottom() + PADDING));
    }

    fn final_node_rect(&mut self, slot: NodeId, rect: Rect, ui: &mut Ui, snarl: &mut Snarl<usize>) {
        let (node, colors) = (snarl[slot], self.colors);
        let (look, name) = (self.diagram.look(node), self.diagram.name(node));
        self.nodes.push((node, rect));
        // The widget gives this id to what a node is dragged by, and no name.
        let frame = self.id.with(("snarl-node", slot)).with("frame");
        ui.ctx().accesskit_node_builder(frame, |node| node.set_label(format!("Frame of {name}")));
        let outline = Stroke::new(1.0, look.mark.map_or(colors.line, |mark| mark.gamma_multiply(0.75)));
        ui.painter().rect_stroke(rect, ROUNDING, outline, StrokeKind::Outside);
        for (width, strength) in [(3.0, 0.9), (7.0, 0.3), (12.0, 0.15)].into_iter().filter(|_| look.glow > 0.0) {
            let halo = Stroke::new(width, look.color.gamma_multiply(strength * look.glow));
            ui.painter().rect_stroke(rect, ROUNDING, halo, StrokeKind::Outside);
        }
        // A ring that stands off, because a warning's outline has nearly the same colour.
        if self.sight.is_selected[node] {
            ui.painter().rect_stroke(
                rect.expand(3.0),
                ROUNDING + 3,
                Stroke::new(2.5, colors.accent),
                StrokeKind::Outside,
            );
        }
        if let Some((note, color)) = self.diagram.note(node) {
            let under = Rect::from_min_size(rect.left_bottom() + vec2(2.0, 7.0), vec2(rect.width() - 4.0, 30.0));
            let words = ui.painter().layout_job(two_lines(note, 12.0, color, under.width()));
            // Wires pass under it.
            let plate = Rect::from_min_size(under.min, words.size()).expand2(vec2(3.0, 1.0));
            ui.painter().rect_filled(plate, 3.0, ui.visuals().panel_fill);
            self.part(ui, node, "note", under, Layout::top_down(Align::Min)).add(Label::new(words));
        }
        for input in 0..look.inputs {
            let is_wired = !snarl.in_pin(InPinId { node: slot, input }).remotes.is_empty();
            self.pin(ui, Pin::In((node, input)), is_wired, &name);
        }
        for output in 0..look.outputs {
            let is_wired = !snarl.out_pin(OutPinId { node: slot, output }).remotes.is_empty();
            self.pin(ui, Pin::Out((node, output)), is_wired, &name);
        }
    }

    fn disconnect(&mut self, from: &OutPin, to: &InPin, snarl: &mut Snarl<usize>) {
        self.cut = Some(((snarl[from.id.node], from.id.output), (snarl[to.id.node], to.id.input)));
    }

    fn draw_background(
        &mut self,
        _: Option<&BackgroundPattern>,
        seen: &Rect,
        _: &SnarlStyle,
        _: &Style,
        painter: &Painter,
        snarl: &Snarl<usize>,
    ) {
        const HEIGHT: f32 = 36.0;
        // Returns share their last legs, so one that stands out from its end's colour goes on top.
        let color = |it: &Return| self.diagram.pin_color(Pin::Out(it.wire.0));
        let (plain, lit): (Vec<_>, Vec<_>) =
            self.returns.iter().partition(|it| color(it) == self.diagram.pin_color(Pin::In(it.wire.1)));
        plain.into_iter().chain(lit).for_each(|it| it.paint(painter, color(it)));
        let band = |&(node, width): &(usize, f32)| {
            let corner = self.sight.rect(node).min + vec2(2.0, -8.0);
            Some((node, Rect::from_two_pos(corner, corner + vec2(width, -HEIGHT))))
                .filter(|(_, band)| seen.intersects(*band))
        };
        let bands: Vec<_> =
            self.sight.shown.scene.captions.iter().take_while(|_| self.has_captions).filter_map(band).collect();
        for &(node, band) in &bands {
            // It ends before any node or caption that stands in its way.
            let others = bands.iter().map(|(_, band)| *band).chain(snarl.nodes().map(|node| self.sight.rect(*node)));
            let in_the_way =
                others.filter(|other| other.intersects(band) && other.left() > self.sight.rect(node).right());
            let width = in_the_way.map(|other| other.left() - PADDING).fold(band.right(), f32::min) - band.left();
            let galley = painter.layout_job(two_lines(self.diagram.caption(node), 14.0, self.colors.weak, width));
            painter.galley(band.left_bottom() - vec2(0.0, galley.size().y), galley, self.colors.weak);
        }
    }

    fn current_transform(&mut self, to_screen: &mut TSTransform, _: &mut Snarl<usize>) {
        *to_screen = self.sight.view.transform;
    }
}

/// Selecting, pins and the background are ours, so egui-snarl's own are made invisible.
fn style(ui: &Ui) -> SnarlStyle {
    let color = Color32::from_black_alpha(if ui.visuals().dark_mode { 110 } else { 35 });
    let shadow = Shadow { offset: [0, 3], blur: 12, spread: 0, color };
    SnarlStyle {
        node_frame: Some(Frame::new().fill(colors(ui).panel).corner_radius(ROUNDING).shadow(shadow)),
        header_frame: Some(Frame::new().corner_radius(CornerRadius { nw: ROUNDING, ne: ROUNDING, sw: 0, se: 0 })),
        header_drag_space: Some(Vec2::ZERO),
        collapsible: Some(false),
        pin_size: Some(0.0),
        pin_placement: Some(PinPlacement::Edge),
        wire_width: Some(WIRE),
        wire_frame_size: Some(WIRE_REACH),
        bg_frame: Some(Frame::NONE),
        min_scale: Some(1e-4),
        centering: Some(false),
        select_stoke: Some(Stroke::NONE),
        select_fill: Some(Color32::TRANSPARENT),
        select_style: Some(SelectionStyle::default()),
        ..SnarlStyle::new()
    }
}

impl Detail {
    /// Makes the copy hold these nodes, which are sorted, and the wires between them that are no returns.
    fn follow(&mut self, sight: &Sight, nodes: &[usize], returns: &[Return]) {
        let Self { snarl, slots } = self;
        for (_, slot) in slots.extract_if(.., |node, _| nodes.binary_search(node).is_err()) {
            snarl.remove_node(slot);
        }
        for &node in nodes {
            let at = sight.rect(node).min;
            let slot = *slots.entry(node).or_insert_with(|| snarl.insert_node(at, node));
            snarl.get_node_info_mut(slot).into_iter().for_each(|info| info.pos = at);
        }
        snarl.wires().collect::<Vec<_>>().into_iter().for_each(|(from, to)| _ = snarl.disconnect(from, to));
        let wires = sight.shown.scene.wires.iter().take_while(|_| !nodes.is_empty());
        let ends = |&((from, output), (to, input)): &Wire| {
            Some((OutPinId { node: *slots.get(&from)?, output }, InPinId { node: *slots.get(&to)?, input }))
        };
        wires
            .filter(|wire| returns.iter().all(|it| it.wire != **wire))
            .filter_map(ends)
            .for_each(|(from, to)| _ = snarl.connect(from, to));
    }

    /// Draws these nodes, which are sorted. `dragged` is the pin of a wire in the hand.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        diagram: &mut impl Diagram,
        sight: &Sight,
        nodes: &[usize],
        dragged: Option<Pin>,
    ) -> Drawn {
        let is_shown = |(from, to): &&Wire| nodes.binary_search(&from.0).is_ok() && nodes.binary_search(&to.0).is_ok();
        let wires = sight.shown.scene.wires.iter().take_while(|_| diagram.has_returns()).filter(is_shown);
        let mut returns = Vec::new();
        wires.for_each(|wire| returns.extend(Return::of(sight, *wire, nodes, &returns)));
        self.follow(sight, nodes, &returns);
        let (id, spacing, colors) = (ui.id().with("nodes"), ui.spacing().clone(), colors(ui));
        let has_captions = !nodes.is_empty();
        let mut viewer = Viewer {
            diagram,
            sight,
            dragged,
            colors,
            spacing,
            id,
            has_captions,
            returns: &returns,
            nodes: Vec::new(),
            cut: None,
        };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(sight.view.rect));
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().interact_size = Vec2::ZERO;
        // egui tells screen readers where a widget is on its layer, not where it is on screen.
        let TSTransform { scaling, translation } = sight.view.transform;
        let to_screen = [scaling, 0.0, 0.0, scaling, translation.x, translation.y].map(f64::from);
        ui.ctx()
            .accesskit_node_builder(ui.unique_id(), |node| node.set_transform(egui::accesskit::Affine::new(to_screen)));
        let response = SnarlWidget::new().id(id).style(style(&ui)).show(&mut self.snarl, &mut viewer, &mut ui);
        let is_grabbed = self.snarl.nodes_pos().any(|(at, node)| at != sight.rect(*node).min);
        let clicked = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.secondary_clicked()));
        let clicked =
            clicked.filter(|at| ui.ctx().layer_id_at(*at).is_some_and(|layer| layer.order == ui.layer_id().order));
        let clicked = clicked.filter(|at| sight.view.rect.contains(*at)).map(|at| sight.view.to_world(at));
        let mut under = returns.iter().filter(|it| clicked.is_some_and(|at| it.is_at(at)));
        // Where several share a leg, a click would not say which is meant.
        let cut = viewer.cut.or(under.next().filter(|_| under.next().is_none()).map(|it| it.wire));
        Drawn { nodes: viewer.nodes, layer: response.layer_id, is_grabbed, cut }
    }
}
