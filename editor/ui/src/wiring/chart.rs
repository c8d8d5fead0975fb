//! Triggers, quests and the events that they wait for, as nodes. A consequence is wired to each event that it can bring
//! about.

use barrow_engine::path;
use barrow_engine::path::Path;
use barrow_project::wiring::Wiring;
use barrow_project::{Compiled, DocId};
use egui::{Color32, Label, Rect, RichText, Sense, Ui, pos2, vec2};

use crate::Cx;
use crate::nodes::{Diagram, HEADER, Look, PIN_PITCH, Pin, Scene, Wire};
use crate::theme::{Colors, Part};
use crate::triggers::told;

const WIDTH: f32 = 270.0;
/// Between columns, and between rows.
const GAP: egui::Vec2 = vec2(56.0, 20.0);
/// No column of trees is broken before it is this high.
const LEAST_COLUMN: f32 = 2_400.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Trigger,
    Quest,
    Event,
}

/// A trigger, a quest, or an event that some wait for.
struct Node {
    title: String,
    kind: Kind,
    /// Where it is. That of an event is its first watcher's.
    place: (DocId, Path),
    /// The lines of its body, each with where it leads within that place. Each of a trigger or a quest can
    /// have an output.
    rows: Vec<(String, Path)>,
}

#[derive(Default)]
pub(super) struct Chart {
    /// The triggers in their order, then the quests, then the events.
    nodes: Vec<Node>,
    pub triggers: usize,
    pub scene: Scene,
}

/// Trees from left to right, one under the other: first those whose root nothing leads to, then loops.
fn lay_out(nodes: &[Node], wires: &[Wire]) -> Vec<Rect> {
    let (mut next, mut is_reached) = (vec![Vec::new(); nodes.len()], vec![false; nodes.len()]);
    for ((from, _), (to, _)) in wires {
        next[*from].push(*to);
        is_reached[*to] = true;
    }
    let mut roots: Vec<usize> = (0..nodes.len()).filter(|node| nodes[*node].kind == Kind::Event).collect();
    roots.sort_by_key(|root| (is_reached[*root], next[*root].first().copied()));
    let column_height = ((nodes.len() as f32).sqrt() * 240.0).max(LEAST_COLUMN);
    let (mut rects, mut left, mut right, mut top, mut bottom) = (vec![Rect::NOTHING; nodes.len()], 0.0, 0.0, 0.0, 0.0);
    for root in roots {
        if bottom > column_height {
            (left, bottom) = (right + 2.0 * GAP.x, 0.0);
        }
        // An event whose watchers all have their places stands just before them, so that its wires cross no nodes.
        let column = |node: &usize| {
            if rects[*node].is_positive() { (rects[*node].left() - left) / (WIDTH + GAP.x) } else { 0.0 }
        };
        let first = next[root].iter().map(|node| column(node).round() as usize).min().unwrap_or(0).saturating_sub(1);
        let (mut waiting, mut last_depth) = (vec![(root, first)], usize::MAX);
        while let Some((node, depth)) = waiting.pop() {
            if rects[node].is_positive() {
                continue;
            }
            // Each event starts a row, or a wire that closes a loop would hide behind the nodes of that loop.
            top = if depth <= last_depth || nodes[node].kind == Kind::Event { bottom } else { top };
            let size = vec2(WIDTH, HEADER + 8.0 + nodes[node].rows.len().max(1) as f32 * PIN_PITCH);
            rects[node] = Rect::from_min_size(pos2(left + depth as f32 * (WIDTH + GAP.x), top), size);
            (last_depth, right, bottom) =
                (depth, rects[node].right().max(right), (rects[node].bottom() + GAP.y).max(bottom));
            waiting.extend(next[node].iter().rev().map(|next| (*next, depth + 1)));
        }
    }
    rects
}

impl Chart {
    pub fn of(compiled: &Compiled) -> Self {
        let wiring = Wiring::of(compiled);
        let (triggers, mut nodes, mut wires) = (wiring.triggers.len(), Vec::new(), Vec::new());
        let first_event = triggers + wiring.quests.len();
        for (index, wired) in wiring.triggers.iter().enumerate() {
            let rows = wired.trigger.consequences.iter().enumerate();
            let rows = rows.map(|(position, it)| (told(it), path!["consequences", position])).collect();
            let place = (wired.site.doc.clone(), wired.site.path.clone());
            nodes.push(Node { title: wired.trigger.id.to_string(), kind: Kind::Trigger, place, rows });
            wires.extend(
                wired.sends.iter().map(|(position, signal)| ((index, position + 1), (first_event + signal, 0))),
            );
        }
        for wired in &wiring.quests {
            let goals = wired.quest.objectives.iter().enumerate();
            let goals = goals.map(|(index, goal)| (goal.text.to_string(), path!["objectives", index]));
            let reward = wired.quest.flag.iter().map(|flag| (format!("when done, set {flag} to true"), path!["flag"]));
            let (rows, place) =
                (goals.chain(reward).collect::<Vec<_>>(), (DocId::manifest(), path!["quests", wired.id]));
            wires.extend(wired.sends.iter().map(|signal| ((nodes.len(), rows.len()), (first_event + signal, 0))));
            nodes.push(Node { title: wired.id.to_string(), kind: Kind::Quest, place, rows });
        }
        for signal in wiring.signals.iter() {
            let quests = signal.quests.iter().map(|(quest, _)| triggers + quest);
            let mut watchers: Vec<usize> = signal.watchers.iter().copied().chain(quests).collect();
            watchers.dedup();
            let Some(place) = watchers.first().map(|first| nodes[*first].place.clone()) else { continue };
            wires.extend(watchers.iter().map(|watcher| ((nodes.len(), 0), (*watcher, 0))));
            let within = if signal.watchers.is_empty() { Path::new() } else { path!["when"] };
            let title = crate::widgets::words(bevy_reflect::enums::Enum::variant_name(signal.pattern));
            nodes.push(Node { title, kind: Kind::Event, place, rows: vec![(told(signal.pattern), within)] });
        }
        let scene = Scene { rects: lay_out(&nodes, &wires), wires, grid: 8.0, ..Scene::default() };
        Self { nodes, triggers, scene }
    }

    pub fn reveal(&self, cx: &mut Cx, node: usize) {
        let (doc, path) = self.nodes[node].place.clone();
        cx.reveal(doc, path);
    }
}

impl Kind {
    fn part(self) -> Part {
        match self {
            Self::Trigger => Part::Trigger,
            Self::Quest => Part::Quest,
            Self::Event => Part::Event,
        }
    }
}

pub(super) struct Faces<'a, 'cx> {
    pub cx: &'a mut Cx<'cx>,
    pub chart: &'a Chart,
    pub colors: Colors,
}

impl Diagram for Faces<'_, '_> {
    fn look(&self, node: usize) -> Look {
        let node = &self.chart.nodes[node];
        let outputs = if node.kind == Kind::Event { 1 } else { 1 + node.rows.len() };
        let color = node.kind.part().look(&self.colors).1;
        let glow =
            self.cx.play.record(&node.title).filter(|_| node.kind == Kind::Trigger).map_or(0.0, |(_, glow)| glow);
        Look { color, mark: None, inputs: 1, outputs, glow, is_idle: false }
    }

    fn title(&self, node: usize) -> String {
        if self.chart.nodes[node].kind != Kind::Event {
            self.chart.nodes[node].title.clone()
        } else {
            self.fields(node)
        }
    }

    fn name(&self, node: usize) -> String {
        let kind = match self.chart.nodes[node].kind {
            Kind::Trigger => "trigger",
            Kind::Quest => "quest",
            Kind::Event => "event:",
        };
        format!("{kind} {}", self.title(node))
    }

    fn caption(&self, _: usize) -> String {
        String::new()
    }

    fn note(&self, _: usize) -> Option<(String, Color32)> {
        None
    }

    fn fields(&self, node: usize) -> String {
        self.chart.nodes[node].rows.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" · ")
    }

    fn has_pin(&self, _: Pin, is_wired: bool) -> bool {
        is_wired
    }

    fn refusal(&self, _: Wire) -> Option<String> {
        Some("These wires follow from the triggers. Write a flag in one, and wait for it in another.".to_owned())
    }

    fn can_take_turn(&self, _: usize, _: usize) -> bool {
        false
    }

    fn header(&mut self, ui: &mut Ui, index: usize) {
        let node = &self.chart.nodes[index];
        let (icon, color) = node.kind.part().look(&self.colors);
        ui.label(RichText::new(icon).size(15.0).color(color));
        if node.kind == Kind::Event {
            ui.add(Label::new(RichText::new(&node.title).size(14.0)).truncate());
        } else if ui.link(RichText::new(&node.title).size(14.0)).clicked() {
            self.chart.reveal(self.cx, index);
        }
    }

    fn body(&mut self, ui: &mut Ui, node: usize) {
        let (node, room) = (&self.chart.nodes[node], ui.max_rect());
        let line = |index: usize| {
            Rect::from_min_size(room.min + vec2(4.0, index as f32 * PIN_PITCH - 4.0), vec2(room.width() - 8.0, 16.0))
        };
        for (index, (text, rest)) in node.rows.iter().enumerate() {
            let row = ui.scope_builder(egui::UiBuilder::new().max_rect(line(index)), |ui| {
                ui.add(Label::new(text).truncate().sense(Sense::click()))
            });
            if row.inner.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                self.cx.reveal(node.place.0.clone(), [&node.place.1[..], rest].concat());
            }
        }
        if node.rows.is_empty() {
            ui.scope_builder(egui::UiBuilder::new().max_rect(line(0)), |ui| ui.weak("No consequences"));
        }
    }
}
