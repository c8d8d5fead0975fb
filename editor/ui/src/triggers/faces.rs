//! What each node shows: its title, its turn, its fields, its findings, and whether it has fired.

use std::collections::BTreeMap;

use barrow_engine::diagnostic::{Diagnostic, Place};
use barrow_project::graph::{Graph, Kind, Piece};
use barrow_project::{Compiled, DocId, Fix, TriggerFile};
use egui::{Button, Label, RichText, Sense, Sides, Ui, vec2};

use super::pieces::{self, EVENT_FIELDS, kind_look};
use crate::Cx;
use crate::inspector::{Form, Layout};
use crate::nodes::{Diagram, HEADER, Look, Wire, in_words};
use crate::panels::problems::fixing;
use crate::theme::{Colors, icons};
use crate::widgets::{capitalized, icon_toggle, named};

/// Each node's findings, errors first.
pub(super) type Findings = BTreeMap<usize, Vec<Diagnostic>>;

pub(super) fn findings(graph: &Graph, doc: &DocId, compiled: &Compiled) -> Findings {
    let (file, mut findings) = (doc.file(), Findings::new());
    for finding in compiled.findings.iter().filter(|finding| finding.file == file) {
        if let Place::Value(path) = &finding.place
            && let Some(node) = graph.node_at(path)
        {
            findings.entry(node).or_default().push(finding.clone());
        }
    }
    findings
}

/// The fixes for a node's findings, the likeliest first.
pub(super) fn fixes<'a>(findings: &'a Findings, node: usize, compiled: &'a Compiled) -> impl Iterator<Item = &'a Fix> {
    findings.get(&node).into_iter().flatten().flat_map(|finding| compiled.fixes(finding))
}

/// The nodes of a file as the canvas wants them.
pub(super) struct Faces<'a, 'cx> {
    pub cx: &'a mut Cx<'cx>,
    pub doc: &'a DocId,
    pub file: &'a TriggerFile,
    pub graph: &'a Graph,
    pub findings: &'a Findings,
    /// The node whose field gets the keyboard.
    pub prompt: Option<(usize, &'static str)>,
    pub colors: Colors,
}

impl Faces<'_, '_> {
    fn piece(&self, node: usize) -> &Piece {
        &self.graph.nodes()[node].piece
    }

    /// The number that says when a node is asked or run, as a pill.
    fn turn(&self, ui: &mut Ui, node: usize) {
        let Some(turn) = self.graph.turn(node).map(|turn| turn + 1) else { return };
        let (kind, colors) = (self.graph.kind(node), self.colors);
        let about = match kind {
            Kind::Event => {
                format!("Trigger {turn} of {} in the order in which they are asked", self.file.triggers.len())
            }
            Kind::Condition => format!("Condition {turn}. All must hold."),
            Kind::Consequence => format!("Consequence {turn} in the order in which they run"),
        };
        ui.spacing_mut().button_padding = vec2(5.0, 1.0);
        ui.spacing_mut().interact_size.y = 16.0;
        let pill = Button::new(RichText::new(turn.to_string()).size(12.0).color(kind_look(kind, &colors).2));
        named(ui.add(pill.fill(colors.panel).corner_radius(8).sense(Sense::hover())), &about)
            .on_hover_text(format!("{about}\nDrag it onto another node to take that one's turn."));
    }
}

impl Diagram for Faces<'_, '_> {
    fn look(&self, node: usize) -> Look {
        let (kind, colors) = (self.graph.kind(node), &self.colors);
        let worst = self.findings.get(&node).and_then(|findings| findings.first());
        let mark = worst.map(|finding| if finding.is_error() { colors.error } else { colors.warning });
        let (glow, is_spent) = self.glow(node);
        Look {
            color: kind_look(kind, colors).2,
            mark: mark.or(self.dropped(node).map(|_| colors.warning)),
            inputs: usize::from(kind != Kind::Event),
            outputs: 1,
            glow,
            is_idle: is_spent || self.graph.is_loose(node),
        }
    }

    fn title(&self, node: usize) -> String {
        match self.piece(node) {
            Piece::Event(trigger) => format!("{}\nWhen {}", trigger.id, pieces::told(&trigger.when)),
            piece => capitalized(&pieces::phrase(piece)),
        }
    }

    fn name(&self, node: usize) -> String {
        match self.piece(node) {
            Piece::Event(trigger) => format!("trigger {}", trigger.id),
            piece => format!("{}: {}", kind_look(piece.kind(), &self.colors).0, pieces::phrase(piece)),
        }
    }

    fn caption(&self, node: usize) -> String {
        self.graph.turn(node).and_then(|turn| self.file.triggers.get(turn)).map(pieces::told).unwrap_or_default()
    }

    fn note(&self, node: usize) -> Option<(String, egui::Color32)> {
        let finding = || self.findings.get(&node)?.first().map(in_words).zip(self.look(node).mark);
        self.badge(node).map(|(_, text, color)| (text, color)).or_else(finding)
    }

    fn fields(&self, node: usize) -> String {
        let Piece::Event(trigger) = self.piece(node) else {
            let event = self.graph.chain_of(node).first().filter(|_| !self.graph.is_loose(node));
            let owner = event.map_or("loose".to_owned(), |event| format!("in {}", pieces::title(self.piece(*event))));
            return format!("{} · {owner}", pieces::kind_title(self.piece(node)));
        };
        let texts = trigger.journal.iter().chain(&trigger.fired).map(ToString::to_string);
        [pieces::told(&trigger.when), pieces::kind_title(self.piece(node))]
            .into_iter()
            .chain(texts)
            .collect::<Vec<_>>()
            .join(" · ")
    }

    fn can_take_turn(&self, node: usize, of: usize) -> bool {
        let (graph, kind) = (self.graph, self.graph.kind(node));
        node != of && graph.kind(of) == kind && (kind == Kind::Event || graph.chain_of(node).contains(&of))
    }

    fn refusal(&self, ((from, _), (to, _)): Wire) -> Option<String> {
        self.graph.refusal(from, to).map(|why| capitalized(&why.to_string()))
    }

    fn header(&mut self, ui: &mut Ui, node: usize) {
        let (piece, colors) = (self.piece(node), self.colors);
        let (_, icon, color) = kind_look(piece.kind(), &colors);
        let title = |ui: &mut Ui| {
            if let Some(breakpoint) = self.has_breakpoint(node) {
                let (about, (dot, response)) =
                    (format!("Pauses when {breakpoint}"), ui.allocate_exact_size(vec2(10.0, 16.0), Sense::hover()));
                ui.painter().circle_filled(dot.center(), 5.5, colors.error);
                named(response, &about).on_hover_text(about);
            }
            ui.label(RichText::new(icon).size(15.0).color(color)).on_hover_text(pieces::about(piece));
            ui.add(Label::new(RichText::new(pieces::title(piece)).size(14.0).color(colors.text)).truncate());
        };
        let mut asked = None;
        Sides::new().height(HEADER).shrink_left().truncate().show(ui, title, |ui| {
            self.turn(ui, node);
            if let Some(fix) = fixes(self.findings, node, self.cx.compiled).next() {
                let name = format!("Fix: {}", fix.title);
                let wrench = icon_toggle(ui, icons::WRENCH, &name, true);
                let hint = format!(
                    "{name}  {}\nRight-click the node for all fixes.",
                    crate::nodes::actions::FIX.shortcut(ui.ctx())
                );
                asked = wrench.on_hover_text(hint).clicked().then(|| fixing(fix));
            } else if let Some((findings, mark)) = self.findings.get(&node).zip(self.look(node).mark) {
                let icon = if mark == colors.error { icons::X_CIRCLE } else { icons::WARNING };
                let all: Vec<_> = findings.iter().map(in_words).collect();
                ui.label(RichText::new(icon).size(15.0).color(mark)).on_hover_text(all.join("\n"));
            }
            if let Some((icon, about, color)) = self.badge(node) {
                ui.label(RichText::new(icon).size(16.0).color(color)).on_hover_text(about);
            }
        });
        asked.into_iter().for_each(|fix| self.cx.ask(fix));
    }

    fn body(&mut self, ui: &mut Ui, node: usize) {
        let paths = Vec::from_iter(self.graph.path(node));
        let prompt = self.prompt.filter(|(wanted, _)| *wanted == node).map(|(_, field)| field);
        let form = Form::new(self.cx, self.doc, &paths, Layout::Node).prompt(prompt);
        if self.graph.kind(node) == Kind::Event { form.only(EVENT_FIELDS) } else { form }.show(ui);
    }
}
