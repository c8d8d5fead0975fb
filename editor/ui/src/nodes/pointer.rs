//! Presses, drags and releases, as gestures.

use egui::{
    Event, Key, Modifiers, Painter, PointerButton, Popup, PopupAnchor, Pos2, Rect, Stroke, StrokeKind, Tooltip, Ui,
    Vec2,
};

use super::paint::{Carried, Sight, loose_wire};
use super::{Canvas, Diagram, Gesture, HEADER, Pin, Port, Shown, Wire, frames};
use crate::theme::colors;

/// How near a pin a press takes it.
pub(super) const PIN_REACH: f32 = 11.0;
/// How far on screen the pointer may stray within a click.
const CLICK_SLACK: f32 = 5.0;

/// The width of the end of a title bar that shows the node's turn.
const TURN: f32 = 38.0;

/// What lies at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Hit {
    Nothing,
    Pin(Pin),
    /// The title bar, or any part of a node in the overview.
    Title(usize),
    Turn(usize),
    Body(usize),
    /// The title bar of a frame.
    Frame(usize),
    /// The corner of a frame.
    Corner(usize),
}

impl Hit {
    fn node(self) -> Option<usize> {
        match self {
            Self::Nothing | Self::Frame(_) | Self::Corner(_) => None,
            Self::Pin(pin) => Some(pin.node()),
            Self::Title(node) | Self::Turn(node) | Self::Body(node) => Some(node),
        }
    }
}

/// A button that went down on the canvas and has not come up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    button: PointerButton,
    on: Hit,
    from: Pos2,
    from_screen: Pos2,
    pans: bool,
    /// It adds to the selection.
    adds: bool,
    /// It is no longer a click.
    has_moved: bool,
    /// It carries the selected nodes.
    carries: bool,
}

impl Drag {
    fn is_box(&self) -> bool {
        !self.pans && self.on == Hit::Nothing
    }
}

impl Canvas {
    pub(super) fn pan(&self, ui: &Ui) -> Option<Vec2> {
        self.drag.filter(|drag| drag.pans && drag.has_moved).map(|_| ui.input(|input| input.pointer.delta()))
    }

    pub(super) fn dragged_pin(&self) -> Option<Pin> {
        self.drag.filter(|drag| !drag.pans && drag.has_moved).and_then(|drag| match drag.on {
            Hit::Pin(pin) => Some(pin),
            _ => None,
        })
    }

    /// What is carried, and how far, so that what is in the hand stands on the grid.
    pub(super) fn carried(&self, pointer: Option<Pos2>, shown: &Shown) -> Carried {
        let scene = shown.scene;
        let carried = |drag: Drag| {
            let (corner, (nodes, frames)) = match drag.on {
                Hit::Frame(frame) => (scene.frames.get(frame)?.rect.min, scene.held_by(frame)),
                Hit::Corner(frame) => (scene.frames.get(frame)?.rect.max, (Vec::new(), vec![frame])),
                on => (scene.rects.get(on.node()?)?.min, (shown.selected.to_vec(), Vec::new())),
            };
            let by = ((corner.to_vec2() + (pointer? - drag.from)) / scene.grid).round() * scene.grid - corner.to_vec2();
            Some(Carried { nodes, frames, by, resizes: matches!(drag.on, Hit::Corner(_)) })
        };
        self.drag.filter(|drag| drag.carries).and_then(carried).unwrap_or_default()
    }

    fn hit(&self, diagram: &impl Diagram, sight: &Sight, at: Pos2) -> Hit {
        let on_node = |&(node, rect): &(usize, Rect)| {
            if !self.is_detailed || !rect.expand(PIN_REACH).contains(at) {
                return rect.contains(at).then_some(Hit::Title(node));
            }
            let look = diagram.look(node);
            let inputs = (0..look.inputs).map(|input| Pin::In((node, input)));
            let mut pins = inputs.chain((0..look.outputs).map(|output| Pin::Out((node, output))));
            let part = match at - rect.right_top() {
                from_corner if from_corner.y > HEADER => Hit::Body(node),
                from_corner if from_corner.x > -TURN && diagram.has_turns() => Hit::Turn(node),
                _ => Hit::Title(node),
            };
            let pin = pins.find(|pin| (pin.on(rect) - at).abs().max_elem() <= PIN_REACH && diagram.has_pin(*pin, true));
            pin.map(Hit::Pin).or(rect.contains(at).then_some(part))
        };
        let on_frame = |frame: usize| {
            let (view, rect, at) = (sight.view, sight.frame(frame), sight.view.transform * at);
            let corner = frames::grip(view, rect).contains(at).then_some(Hit::Corner(frame));
            frames::bar(view, rect).contains(at).then_some(Hit::Frame(frame)).or(corner)
        };
        let frame = || (0..sight.shown.scene.frames.len()).rev().find_map(on_frame);
        self.drawn.iter().rev().find_map(on_node).or_else(frame).unwrap_or(Hit::Nothing)
    }

    /// Where a wire from a pin would end if it were dropped at a point: on the pin there, or else on
    /// the first of that node's that takes it.
    fn far_end(&self, diagram: &impl Diagram, sight: &Sight, pin: Pin, at: Pos2) -> Option<Port> {
        match self.hit(diagram, sight, at) {
            Hit::Pin(other) if pin.opposite(other.port()) == other => Some(other.port()),
            on => {
                let node = on.node().filter(|node| *node != pin.node())?;
                let look = diagram.look(node);
                let mut ports =
                    (0..if matches!(pin, Pin::In(_)) { look.outputs } else { look.inputs }).map(|it| (node, it));
                Some(ports.find(|port| diagram.refusal(pin.wire_with(*port)).is_none()).unwrap_or((node, 0)))
            }
        }
    }

    fn turn_under(&self, diagram: &impl Diagram, sight: &Sight, node: usize, at: Pos2) -> Option<usize> {
        self.hit(diagram, sight, at).node().filter(|other| diagram.can_take_turn(node, *other))
    }

    /// Rings the nodes whose turn the one in the hand can take.
    fn paint_turn(&self, ui: &Ui, painter: &Painter, diagram: &impl Diagram, sight: &Sight, node: usize, at: Pos2) {
        let (color, under) = (diagram.look(node).color, self.turn_under(diagram, sight, node, at));
        for (other, rect) in self.drawn.iter().filter(|(other, _)| diagram.can_take_turn(node, *other)) {
            let stroke = Stroke::new(if under == Some(*other) { 4.0 } else { 1.5 }, color);
            painter.rect_stroke(rect.expand(3.0), 10, stroke, StrokeKind::Outside);
        }
        let from = sight.rect(node).right_top() + egui::vec2(-TURN / 2.0 - 4.0, HEADER / 2.0);
        painter.extend(egui::Shape::dashed_line(&[from, at], Stroke::new(2.0, color), 6.0, 4.0));
        painter.circle_filled(at, 6.0, color);
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
    }

    fn press(&mut self, ui: &Ui, sight: &Sight, on: Hit, press: (PointerButton, Pos2, Modifiers)) -> Option<Gesture> {
        let (button, from_screen, modifiers) = press;
        let has_space = ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused();
        let (pans, adds) = (button != PointerButton::Primary || has_space, modifiers.shift || modifiers.command);
        let from = sight.view.to_world(from_screen);
        self.hold();
        self.drag = Some(Drag { button, on, from, from_screen, pans, adds, has_moved: false, carries: false });
        let node = match on {
            Hit::Title(node) | Hit::Turn(node) | Hit::Body(node) => node,
            Hit::Frame(frame) | Hit::Corner(frame) => return (!pans).then_some(Gesture::SelectFrame(frame)),
            Hit::Nothing | Hit::Pin(_) => return None,
        };
        let others = sight.shown.selected.iter().copied().filter(|other| *other != node && adds);
        match sight.is_selected[node] {
            _ if pans => None,
            false => Some(Gesture::Select(others.chain([node]).collect())),
            true => adds.then(|| Gesture::Select(others.collect())),
        }
    }

    fn right_click(sight: &Sight, on: Hit, at: Pos2) -> Vec<Gesture> {
        match on {
            Hit::Nothing => vec![Gesture::Add(at, None)],
            Hit::Frame(frame) | Hit::Corner(frame) => vec![Gesture::SelectFrame(frame), Gesture::OpenFrame(frame)],
            Hit::Pin(pin) => {
                let ends_here = |(from, to): &&Wire| pin == Pin::Out(*from) || pin == Pin::In(*to);
                vec![Gesture::Cut(sight.shown.scene.wires.iter().filter(ends_here).copied().collect())]
            }
            Hit::Title(node) | Hit::Turn(node) | Hit::Body(node) if sight.is_selected[node] => vec![Gesture::Menu(at)],
            Hit::Title(node) | Hit::Turn(node) | Hit::Body(node) => {
                vec![Gesture::Select(vec![node]), Gesture::Menu(at)]
            }
        }
    }

    fn release(&self, ui: &Ui, diagram: &impl Diagram, sight: &Sight, drag: Drag, screen: Pos2) -> Vec<Gesture> {
        let at = sight.view.to_world(screen);
        let is_double = || ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary));
        let gesture = match drag.on {
            on if drag.button == PointerButton::Secondary && !drag.has_moved => {
                return Self::right_click(sight, on, at);
            }
            _ if drag.pans => None,
            on if drag.carries => {
                let carried = self.carried(Some(at), sight.shown);
                Some(carried.by).filter(|by| *by != Vec2::ZERO).map(|by| match on {
                    Hit::Frame(frame) => Gesture::MoveFrame(frame, by),
                    Hit::Corner(frame) => {
                        Gesture::ResizeFrame(frame, Sight::new(sight.view, sight.shown, carried).frame(frame))
                    }
                    _ => Gesture::Move(by),
                })
            }
            Hit::Turn(node) if drag.has_moved => {
                self.turn_under(diagram, sight, node, at).map(|other| Gesture::TakeTurn(node, other))
            }
            Hit::Frame(frame) if is_double() => Some(Gesture::OpenFrame(frame)),
            Hit::Nothing => {
                let boxed = Rect::from_two_pos(drag.from, at);
                let boxed = self.drawn.iter().filter(|(_, rect)| drag.has_moved && boxed.intersects(*rect));
                let kept = sight.shown.selected.iter().copied().filter(|_| drag.adds);
                let mut nodes: Vec<_> = boxed.map(|(node, _)| *node).chain(kept).collect();
                nodes.sort_unstable();
                nodes.dedup();
                Some(Gesture::Select(nodes))
            }
            Hit::Pin(pin) if drag.has_moved && sight.view.rect.contains(screen) => {
                match self.hit(diagram, sight, at).node() {
                    None => Some(Gesture::Add(at, Some(pin))),
                    Some(_) => self.far_end(diagram, sight, pin, at).map(|port| Gesture::Connect(pin.wire_with(port))),
                }
            }
            _ if drag.has_moved || drag.adds => None,
            Hit::Title(node) if is_double() => Some(Gesture::Open(node)),
            on => on.node().map(|node| Gesture::Select(vec![node])),
        };
        gesture.into_iter().collect()
    }

    fn stray(&mut self, screen: Pos2, is_grabbed: bool) {
        let Some(drag) = &mut self.drag else { return };
        drag.has_moved |= drag.from_screen.distance(screen) > CLICK_SLACK;
        let holds_node = matches!(drag.on, Hit::Title(_) | Hit::Frame(_) | Hit::Corner(_))
            || (is_grabbed && matches!(drag.on, Hit::Body(_)));
        drag.carries |= drag.has_moved && holds_node && !drag.pans && !drag.adds;
    }

    pub(super) fn follow_pointer(
        &mut self,
        ui: &Ui,
        diagram: &impl Diagram,
        sight: &Sight,
        is_grabbed: bool,
    ) -> Vec<Gesture> {
        let is_pointer = |event: &&Event| matches!(event, Event::PointerButton { .. } | Event::PointerMoved(_));
        let events: Vec<_> = ui.input(|input| input.events.iter().filter(is_pointer).cloned().collect());
        // A press that closes a list does nothing else.
        let is_free = ui.rect_contains_pointer(sight.view.rect) && !Popup::is_any_open(ui.ctx());
        let mut gestures = Vec::new();
        for event in events {
            match (event, self.drag) {
                (Event::PointerMoved(at), _) => self.stray(at, is_grabbed),
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None) if is_free => {
                    let on = self.hit(diagram, sight, sight.view.to_world(pos));
                    gestures.extend(self.press(ui, sight, on, (button, pos, modifiers)));
                }
                (Event::PointerButton { pos, button, pressed: false, .. }, Some(drag)) if button == drag.button => {
                    gestures.extend(self.release(ui, diagram, sight, drag, pos));
                    self.cancel();
                    ui.ctx().request_repaint();
                }
                _ => {}
            }
        }
        // The release can be lost, to another window or while the tab was hidden.
        self.drag = self.drag.filter(|drag| ui.input(|input| input.pointer.button_down(drag.button)));
        gestures
    }

    /// Paints the box or the wire in the hand. A wire that would be refused says why.
    pub(super) fn paint_drag(
        &self,
        ui: &Ui,
        painter: &Painter,
        diagram: &impl Diagram,
        sight: &Sight,
        pointer: Option<Pos2>,
    ) {
        let colors = colors(ui);
        if let Some((pin, end)) = sight.shown.waiting {
            loose_wire(painter, sight, pin, end, diagram.pin_color(pin));
        }
        let Some(pointer) = pointer else { return };
        if let Some(drag) = self.drag.filter(|drag| drag.is_box() && drag.has_moved) {
            let (fill, stroke) =
                (colors.accent.gamma_multiply(0.1), Stroke::new(1.0 / sight.view.zoom(), colors.accent));
            painter.rect(Rect::from_two_pos(drag.from, pointer), 0.0, fill, stroke, StrokeKind::Inside);
        }
        if let Some(Drag { on: Hit::Turn(node), has_moved: true, pans: false, .. }) = self.drag {
            self.paint_turn(ui, painter, diagram, sight, node, pointer);
        }
        let Some(pin) = self.dragged_pin() else { return };
        let port = self.far_end(diagram, sight, pin, pointer);
        let refusal = port.and_then(|port| diagram.refusal(pin.wire_with(port)));
        let end = port.filter(|_| refusal.is_none()).map_or(pointer, |port| sight.pin(pin.opposite(port)));
        loose_wire(painter, sight, pin, end, if refusal.is_some() { colors.error } else { diagram.pin_color(pin) });
        if let Some(why) = refusal {
            Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), ui.id().with("refusal"), PopupAnchor::Pointer)
                .gap(14.0)
                .show(|ui| ui.colored_label(colors.error, why));
        }
    }
}
