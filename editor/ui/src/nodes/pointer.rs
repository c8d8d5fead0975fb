//! Presses, drags and releases, as gestures.

use egui::{
    Event, Key, Modifiers, Painter, PointerButton, Popup, PopupAnchor, Pos2, Rect, Stroke, StrokeKind, Tooltip, Ui,
    Vec2,
};

use super::paint::{Scene, Sight, loose_wire};
use super::{Canvas, Diagram, Gesture, HEADER, Pin};
use crate::theme::colors;

/// How near a pin a press takes it.
pub(super) const PIN_REACH: f32 = 11.0;
/// How far on screen the pointer may stray within a click.
const CLICK_SLACK: f32 = 5.0;

/// What lies at a point.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Hit {
    Nothing,
    Pin(Pin),
    /// The title bar, or any part of a node in the overview.
    Title(usize),
    Body(usize),
}

impl Hit {
    fn node(self) -> Option<usize> {
        match self {
            Self::Nothing => None,
            Self::Pin(pin) => Some(pin.node()),
            Self::Title(node) | Self::Body(node) => Some(node),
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

    /// How far the selected nodes are carried, so that the one in the hand stands on the grid.
    pub(super) fn moved_by(&self, pointer: Option<Pos2>, scene: &Scene) -> Vec2 {
        let moved = |drag: Drag| {
            let corner = scene.rects.get(drag.on.node()?)?.min.to_vec2();
            Some(((corner + (pointer? - drag.from)) / scene.grid).round() * scene.grid - corner)
        };
        self.drag.filter(|drag| drag.carries).and_then(moved).unwrap_or_default()
    }

    fn hit(&self, diagram: &impl Diagram, at: Pos2) -> Hit {
        let on_node = |&(node, rect): &(usize, Rect)| {
            let is_near = |pin: &Pin| self.is_detailed && (pin.on(rect) - at).abs().max_elem() <= PIN_REACH;
            let input = Some(Pin::In(node)).filter(|pin| is_near(pin) && diagram.look(node).has_input);
            let part = if self.is_detailed && at.y > rect.top() + HEADER { Hit::Body(node) } else { Hit::Title(node) };
            input.or(Some(Pin::Out(node)).filter(is_near)).map(Hit::Pin).or(rect.contains(at).then_some(part))
        };
        self.drawn.iter().rev().find_map(on_node).unwrap_or(Hit::Nothing)
    }

    fn press(&mut self, ui: &Ui, sight: &Sight, on: Hit, press: (PointerButton, Pos2, Modifiers)) -> Option<Gesture> {
        let (button, from_screen, modifiers) = press;
        let has_space = ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused();
        let (pans, adds) = (button != PointerButton::Primary || has_space, modifiers.shift || modifiers.command);
        let from = sight.view.to_world(from_screen);
        self.hold();
        self.drag = Some(Drag { button, on, from, from_screen, pans, adds, has_moved: false, carries: false });
        let (Hit::Title(node) | Hit::Body(node)) = on else { return None };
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
            Hit::Pin(pin) => {
                let ends_here = |(from, to): &&(usize, usize)| pin == Pin::Out(*from) || pin == Pin::In(*to);
                vec![Gesture::Cut(sight.shown.scene.wires.iter().filter(ends_here).copied().collect())]
            }
            Hit::Title(node) | Hit::Body(node) if sight.is_selected[node] => vec![Gesture::Menu(at)],
            Hit::Title(node) | Hit::Body(node) => vec![Gesture::Select(vec![node]), Gesture::Menu(at)],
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
            _ if drag.carries => {
                Some(self.moved_by(Some(at), sight.shown.scene)).filter(|by| *by != Vec2::ZERO).map(Gesture::Move)
            }
            Hit::Nothing => {
                let boxed = Rect::from_two_pos(drag.from, at);
                let boxed = self.drawn.iter().filter(|(_, rect)| drag.has_moved && boxed.intersects(*rect));
                let kept = sight.shown.selected.iter().copied().filter(|_| drag.adds);
                let mut nodes: Vec<_> = boxed.map(|(node, _)| *node).chain(kept).collect();
                nodes.sort_unstable();
                nodes.dedup();
                Some(Gesture::Select(nodes))
            }
            Hit::Pin(pin) if drag.has_moved && sight.view.rect.contains(screen) => match self.hit(diagram, at).node() {
                None => Some(Gesture::Add(at, Some(pin))),
                Some(other) if other == pin.node() => None,
                Some(other) => Some(pin.wire_with(other)).map(|(from, to)| Gesture::Connect(from, to)),
            },
            _ if drag.has_moved || drag.adds => None,
            Hit::Title(node) if is_double() => Some(Gesture::Open(node)),
            on => on.node().map(|node| Gesture::Select(vec![node])),
        };
        gesture.into_iter().collect()
    }

    fn stray(&mut self, screen: Pos2, is_grabbed: bool) {
        let Some(drag) = &mut self.drag else { return };
        drag.has_moved |= drag.from_screen.distance(screen) > CLICK_SLACK;
        let holds_node = matches!(drag.on, Hit::Title(_)) || (is_grabbed && matches!(drag.on, Hit::Body(_)));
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
                    let on = self.hit(diagram, sight.view.to_world(pos));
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
            loose_wire(painter, sight, pin, end, diagram.look(pin.node()).color);
        }
        let Some(pointer) = pointer else { return };
        if let Some(drag) = self.drag.filter(|drag| drag.is_box() && drag.has_moved) {
            let (fill, stroke) =
                (colors.accent.gamma_multiply(0.1), Stroke::new(1.0 / sight.view.zoom(), colors.accent));
            painter.rect(Rect::from_two_pos(drag.from, pointer), 0.0, fill, stroke, StrokeKind::Inside);
        }
        let Some(pin) = self.dragged_pin() else { return };
        let wire =
            self.hit(diagram, pointer).node().filter(|other| *other != pin.node()).map(|other| pin.wire_with(other));
        let refusal = wire.and_then(|(from, to)| diagram.refusal(from, to));
        let far_pin = wire.map(|(from, to)| if pin == Pin::Out(from) { Pin::In(to) } else { Pin::Out(from) });
        let end = far_pin.filter(|_| refusal.is_none()).map_or(pointer, |far_pin| sight.pin(far_pin));
        loose_wire(
            painter,
            sight,
            pin,
            end,
            if refusal.is_some() { colors.error } else { diagram.look(pin.node()).color },
        );
        if let Some(why) = refusal {
            Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), ui.id().with("refusal"), PopupAnchor::Pointer)
                .gap(14.0)
                .show(|ui| ui.colored_label(colors.error, why));
        }
    }
}
