//! What each node shows: its clip, its transitions in words, its findings, and how much of it plays.

use barrow_animation::{Animator, Graph, Plays, Repeat, State, Transition};
use barrow_engine::diagnostic::Diagnostic;
use egui::{
    Align2, Color32, FontId, Label, Rect, RichText, Sense, Sides, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::nodes::{ANY, ENTRY, Nodes, blend_height, first_way};
use crate::nodes::{Diagram, HEADER, Look, PADDING, PIN_PITCH, Pin, Wire, in_words};
use crate::theme::{Colors, icons};
use crate::widgets::capitalized;

/// A finding, with its node and the transition that it is about.
pub(super) type Finding = (usize, Option<usize>, Diagnostic);

/// The nodes of a graph as the canvas wants them.
pub(super) struct Faces<'a> {
    pub graph: &'a Graph,
    pub nodes: &'a Nodes,
    pub findings: &'a [Finding],
    /// What plays, in the preview or the game.
    pub animator: Option<&'a Animator>,
    pub selected_ways: &'a [usize],
    /// The transition under the pointer in the last frame.
    pub lit_way: Option<usize>,
    pub colors: Colors,
    /// The transition under the pointer now, and whether it was clicked.
    pub pointed: Option<(usize, bool)>,
}

/// Paints a text on one line, cut short to a width. Returns where it stands.
fn line(ui: &Ui, at: egui::Pos2, anchor: Align2, text: String, size: f32, color: Color32, width: f32) -> Rect {
    let mut job = egui::text::LayoutJob::simple(text, FontId::proportional(size), color, width);
    (job.wrap.max_rows, job.wrap.break_anywhere) = (1, true);
    let galley = ui.painter().layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().galley(rect.min, galley, color);
    rect
}

/// Whether a transition is taken now, or else all that holds it back.
pub(super) fn verdict(animator: &Animator, way: usize) -> (bool, Vec<String>) {
    if let Some(fade) = animator.fade().filter(|fade| fade.transition == way) {
        return (true, vec![format!("Under way: {:.0}% of its crossfade is done.", fade.progress() * 100.0)]);
    }
    match &animator.holds(way)[..] {
        [] => (true, vec!["Nothing holds it back: the next step takes it.".to_owned()]),
        holds => (false, holds.iter().map(|hold| format!("Held back: {hold}.")).collect()),
    }
}

fn plays_in_words(state: &State) -> String {
    let plays = match &state.plays {
        Plays::Clip(clip) if clip.is_empty() => "no clip".to_owned(),
        Plays::Clip(clip) => clip.to_string(),
        Plays::Blend { by, .. } => format!("blend by {by}"),
        Plays::Blend2D { x, y, .. } => format!("blend by {x}, {y}"),
    };
    let speed = if state.speed == 1.0 { String::new() } else { format!(" ×{}", state.speed) };
    format!("{plays}{speed}{}", if state.backwards { ", backwards" } else { "" })
}

impl Faces<'_> {
    fn state(&self, node: usize) -> Option<&State> {
        self.graph.states.get(self.nodes.state(node)?)
    }

    fn current(&self, node: usize) -> Option<&Animator> {
        self.animator.filter(|animator| self.nodes.state(node) == Some(animator.state()))
    }

    fn weight(&self, node: usize) -> f32 {
        self.animator.zip(self.nodes.state(node)).map_or(0.0, |(animator, state)| animator.weight_of(state))
    }

    fn progress(&self, way: usize) -> Option<f32> {
        self.animator?.fade().filter(|fade| fade.transition == way).map(|fade| fade.progress())
    }

    fn findings(&self, node: usize) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |(own, ..)| *own == node)
    }

    /// The clip, with its events and its playhead on a line under it.
    fn clip_row(&self, ui: &Ui, row: Rect, node: usize, state: &State) {
        let (colors, painter) = (self.colors, ui.painter());
        let icon = match state.repeat {
            Repeat::Loop => icons::REPEAT,
            Repeat::Once => icons::ARROW_LINE_RIGHT,
            Repeat::PingPong => icons::ARROWS_LEFT_RIGHT,
        };
        let (row, y) = (row.shrink2(vec2(12.0, 0.0)), row.center().y - 1.0);
        let events = state.events.iter().map(|event| event.name.as_str()).collect::<Vec<_>>().join(", ");
        let events =
            line(ui, pos2(row.right(), y), Align2::RIGHT_CENTER, events, 11.5, colors.event, row.width() / 3.0);
        let text = format!("{icon}  {}", plays_in_words(state));
        line(ui, pos2(row.left(), y), Align2::LEFT_CENTER, text, 12.5, colors.weak, events.left() - row.left() - 4.0);
        let along = |part: f32| pos2(row.left() + row.width() * part.clamp(0.0, 1.0), row.bottom() - 2.0);
        painter.line_segment([along(0.0), along(1.0)], Stroke::new(2.0, colors.line));
        if let Some(animator) = self.current(node) {
            painter.line_segment([along(0.0), along(animator.part())], Stroke::new(2.0, colors.consequence));
        }
        state.events.iter().for_each(|event| _ = painter.circle_filled(along(event.at), 2.5, colors.event));
    }

    fn tooltip(&self, ui: &mut Ui, index: usize, way: &Transition) {
        ui.label(format!("{}: {}", capitalized(&way.to_string()), way.reason()));
        let fade = if way.fade_ms == 0 { "It cuts".to_owned() } else { format!("It fades over {} ms", way.fade_ms) };
        ui.weak(format!("{fade}, and has priority {}.", way.priority));
        if let Some((is_free, lines)) = self.animator.map(|animator| verdict(animator, index)) {
            let color = if is_free { self.colors.consequence } else { self.colors.warning };
            lines.into_iter().for_each(|line| _ = ui.colored_label(color, line));
        }
    }

    fn way_row(&mut self, ui: &Ui, row: Rect, node: usize, index: usize) {
        let (way, colors, is_selected) =
            (&self.graph.transitions[index], self.colors, self.selected_ways.contains(&index));
        // The pin at its end keeps its own reach.
        let response = ui.interact(row.with_max_x(row.right() - 12.0), ui.id().with(index), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, is_selected, format!("transition {way}: {}", way.reason()))
        });
        let back = row.shrink2(vec2(3.0, 1.5));
        if is_selected || response.hovered() {
            ui.painter().rect_filled(back, 4.0, if is_selected { colors.selected } else { colors.raised });
        }
        if let Some(progress) = self.progress(index) {
            let done = back.with_max_x(back.left() + back.width() * progress);
            ui.painter().rect_filled(done, 4.0, colors.consequence.gamma_multiply(0.3));
        }
        let is_faulty = self.findings(node).any(|(_, way, _)| *way == Some(index));
        let (row, y) = (row.shrink2(vec2(12.0, 0.0)), row.center().y);
        let to = format!("{} {}", icons::ARROW_RIGHT, way.to);
        let to = line(ui, pos2(row.right(), y), Align2::RIGHT_CENTER, to, 13.0, colors.text, row.width() / 2.0);
        let color = if is_faulty { colors.warning } else { colors.condition };
        line(ui, pos2(row.left(), y), Align2::LEFT_CENTER, way.reason(), 13.0, color, to.left() - row.left() - 6.0);
        if response.hovered() || response.clicked() {
            self.pointed = Some((index, response.clicked()));
        }
        response.on_hover_ui(|ui| self.tooltip(ui, index, way));
    }

    /// The clips of a blend on their line or their plane, and where the mix stands among them.
    fn blend(&self, ui: &Ui, rect: Rect, node: usize, plays: &Plays) {
        let (colors, clips) = (self.colors, plays.clips());
        let (rect, all) = (
            rect.shrink2(vec2(10.0, 3.0)),
            Rect::from_points(&clips.iter().map(|(_, at)| (*at).into()).collect::<Vec<_>>()),
        );
        ui.painter().rect_filled(rect, 4.0, colors.base);
        let inner = Rect::from_min_max(rect.min + vec2(26.0, 11.0), rect.max - vec2(26.0, 25.0));
        let place = |at: [f32; 2]| {
            let part =
                |axis: usize| if all.size()[axis] > 0.0 { (at[axis] - all.min[axis]) / all.size()[axis] } else { 0.5 };
            inner.lerp_inside([part(0), part(1)])
        };
        ui.painter().hline(inner.x_range(), inner.center().y, Stroke::new(1.0, colors.line));
        let (pose, mut labels) = (self.current(node).map(Animator::pose), Vec::<Rect>::new());
        for (clip, at) in clips {
            let weight = pose.as_ref().map_or(0.0, |pose| pose.weight(clip));
            ui.painter().circle_filled(place(at), 3.0 + 4.0 * weight, colors.area);
            let room = Align2::CENTER_TOP
                .anchor_size(place(at) + vec2(0.0, 8.0), vec2((clip.len() as f32 * 5.5).min(50.0), 12.0));
            if labels.iter().all(|other| !other.intersects(room)) {
                labels.push(line(ui, room.center_top(), Align2::CENTER_TOP, clip.to_string(), 11.0, colors.weak, 50.0));
            }
        }
        if let Some(animator) = self.current(node) {
            ui.painter().circle_stroke(place(animator.blend_point()), 4.0, Stroke::new(2.0, colors.consequence));
        }
    }
}

impl Diagram for Faces<'_> {
    fn look(&self, node: usize) -> Look {
        let (colors, weight) = (&self.colors, self.weight(node));
        let worst = self.findings(node).next().map(|(.., finding)| finding.is_error());
        Look {
            color: if node <= ANY { colors.event } else { colors.area.lerp_to_gamma(colors.consequence, weight) },
            mark: worst.map(|is_error| if is_error { colors.error } else { colors.warning }),
            inputs: usize::from(node > ANY),
            outputs: if node == ENTRY { 1 } else { first_way(node) + self.nodes.all[node].ways.len() },
            glow: weight * 0.8,
            is_idle: false,
        }
    }

    fn title(&self, node: usize) -> String {
        match node {
            ENTRY => "Entry".to_owned(),
            ANY => "Any state".to_owned(),
            _ => self.nodes.all[node].key.to_string(),
        }
    }

    fn name(&self, node: usize) -> String {
        self.nodes.state(node).map_or_else(|| self.title(node).to_lowercase(), |name| format!("state {name}"))
    }

    fn caption(&self, _: usize) -> String {
        String::new()
    }

    fn note(&self, node: usize) -> Option<(String, Color32)> {
        self.findings(node).next().map(|(.., finding)| in_words(finding)).zip(self.look(node).mark)
    }

    fn fields(&self, node: usize) -> String {
        let ways = self.nodes.all[node].ways.iter().map(|way| self.graph.transitions[*way].reason());
        self.state(node).map(plays_in_words).into_iter().chain(ways).collect::<Vec<_>>().join(" · ")
    }

    fn pin_name(&self, pin: Pin) -> String {
        match (pin, self.nodes.way_at(pin.port())) {
            (Pin::In(_), _) => "Input".to_owned(),
            (_, Some(way)) => format!("Output to {}", self.graph.transitions[way].to),
            (_, None) => "Output".to_owned(),
        }
    }

    fn has_pin(&self, pin: Pin, _: bool) -> bool {
        pin.port().1 == 0 || self.nodes.way_at(pin.port()).is_some()
    }

    /// The transition that is pointed at, selected or under way stands out from the rest.
    fn pin_color(&self, pin: Pin) -> Color32 {
        let (colors, quiet) = (self.colors, self.colors.weak.lerp_to_gamma(self.colors.base, 0.35));
        let loud = |way: usize| match self.progress(way) {
            Some(_) => Some(colors.consequence),
            None => (self.lit_way == Some(way) || self.selected_ways.contains(&way)).then_some(colors.accent),
        };
        match pin {
            Pin::Out((node, 0)) => self.look(node).color,
            Pin::Out(port) => self.nodes.way_at(port).and_then(loud).unwrap_or(quiet),
            Pin::In(_) => quiet,
        }
    }

    fn refusal(&self, (_, (to, _)): Wire) -> Option<String> {
        (to <= ANY).then(|| "A transition leads to a state.".to_owned())
    }

    fn can_take_turn(&self, _: usize, _: usize) -> bool {
        false
    }

    fn has_returns(&self) -> bool {
        true
    }

    fn has_turns(&self) -> bool {
        false
    }

    fn has_body(&self, node: usize) -> bool {
        node > ANY || !self.nodes.all[node].ways.is_empty()
    }

    fn header(&mut self, ui: &mut Ui, node: usize) {
        let (icon, about) = match (node, self.state(node).map(|state| &state.plays)) {
            (ENTRY, _) => (icons::SIGN_IN, "The graph starts in the state that this points at."),
            (_, None) => (icons::ASTERISK, "These transitions leave whichever state is playing."),
            (_, Some(Plays::Clip(_))) => {
                (icons::FILM_STRIP, "A state that plays a clip. Double-click it to edit the clip.")
            }
            _ => (icons::INTERSECT, "A state that blends clips."),
        };
        let (weight, colors) = (self.weight(node), self.colors);
        let title = |ui: &mut Ui| {
            ui.label(RichText::new(icon).size(15.0).color(self.look(node).color)).on_hover_text(about);
            ui.add(Label::new(RichText::new(self.title(node)).size(14.0).color(colors.text)).truncate());
        };
        Sides::new().height(HEADER).shrink_left().truncate().show(ui, title, |ui| {
            if weight > 0.0 {
                ui.label(RichText::new(format!("{:.0}%", weight * 100.0)).size(12.0).color(colors.text));
            }
        });
    }

    fn body(&mut self, ui: &mut Ui, node: usize) {
        let (whole, nodes) = (ui.max_rect().expand(PADDING), self.nodes);
        let row = |output: usize| {
            Rect::from_x_y_ranges(whole.x_range(), 0.0..=PIN_PITCH)
                .translate(vec2(0.0, whole.top() - 1.0 + (output - 1) as f32 * PIN_PITCH))
        };
        ui.expand_to_include_rect(ui.max_rect());
        let ways = &nodes.all[node].ways;
        if let Some(state) = self.state(node) {
            self.clip_row(ui, row(1), node, state);
            let (under, height) = (row(first_way(node) + ways.len()), blend_height(&state.plays));
            if height > 0.0 {
                self.blend(ui, under.with_max_y(under.top() + height), node, &state.plays);
            }
        }
        (first_way(node)..).zip(ways).for_each(|(output, way)| self.way_row(ui, row(output), node, *way));
    }
}
