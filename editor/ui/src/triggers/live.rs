//! What the game or the replay in the viewport has made of each node.

use barrow_crawl::Trigger;
use barrow_engine::Id;
use barrow_project::graph::{Kind, Piece};
use barrow_session::{Breakpoint, Record};
use egui::Color32;

use super::faces::Faces;
use crate::theme::icons;

/// A node's state in play: an icon, what it means, and their colour.
pub(super) type Badge = (&'static str, String, Color32);

/// The breakpoint that a node stands for: a consequence its being dropped, any other its trigger's firing.
pub(super) fn breakpoint(kind: Kind, trigger: &Id) -> Breakpoint {
    if kind == Kind::Consequence {
        Breakpoint::Dropped(Some(trigger.clone()))
    } else {
        Breakpoint::Fires(trigger.clone())
    }
}

impl super::Panel<'_, '_> {
    /// Brings a trigger into view as it fires, unless the designer is at work in the graph.
    pub(super) fn follow_firings(&mut self, ui: &egui::Ui) {
        let (latest, editor) = (&self.cx.play.last_firing().cloned(), &mut *self.editor);
        let is_news =
            editor.canvas.view().is_some() && std::mem::replace(&mut editor.followed, latest.clone()) != *latest;
        let is_at_work = editor.canvas.pointer(ui).is_some() || ui.ctx().text_edit_focused();
        let Some((_, id)) = latest.as_ref().filter(|_| is_news && !is_at_work && editor.canvas.is_detailed()) else {
            return;
        };
        let chain =
            editor.file.triggers.iter().position(|trigger| trigger.id == *id).map(|it| &editor.graph.chains()[it]);
        let whole = chain.into_iter().flatten().map(|node| editor.scene.rects[*node]).reduce(egui::Rect::union);
        whole.into_iter().for_each(|whole| editor.canvas.bring_into_view(whole));
    }
}

impl Faces<'_, '_> {
    fn trigger(&self, node: usize) -> Option<&Trigger> {
        self.file.triggers.get(self.graph.seat(node)?.0)
    }

    fn record(&self, node: usize) -> Option<&Record> {
        self.cx.play.record(&self.trigger(node)?.id).map(|(record, _)| record)
    }

    /// Why the node's consequence was dropped when its trigger last fired, if it was.
    pub(super) fn dropped(&self, node: usize) -> Option<&&str> {
        self.record(node).filter(|_| self.graph.kind(node) == Kind::Consequence)?.dropped.get(&self.graph.turn(node)?)
    }

    /// How brightly it is lit, and whether its trigger is spent.
    pub(super) fn glow(&self, node: usize) -> (f32, bool) {
        let record = self.trigger(node).and_then(|trigger| self.cx.play.record(&trigger.id));
        let Some((_, glow)) = record.filter(|(record, _)| record.firings > 0) else { return (0.0, false) };
        let is_spent = self.trigger(node).is_some_and(|trigger| !trigger.repeatable);
        if self.dropped(node).is_some() { (0.0, false) } else { (glow, is_spent && glow == 0.0) }
    }

    pub(super) fn has_breakpoint(&self, node: usize) -> Option<Breakpoint> {
        let kind = Some(self.graph.kind(node)).filter(|kind| *kind != Kind::Condition)?;
        Some(breakpoint(kind, &self.trigger(node)?.id)).filter(|it| self.cx.play.breakpoints.contains(it))
    }

    pub(super) fn badge(&self, node: usize) -> Option<Badge> {
        let (session, colors) = (self.cx.session?, &self.colors);
        match &self.graph.nodes()[node].piece {
            Piece::Condition(condition) => {
                let reading = condition.read(&session.game().facts());
                Some(match reading.holds {
                    true => (icons::CHECK, format!("True now: {}", reading.found), colors.consequence),
                    false => (icons::X, format!("False now: {}", reading.found), colors.error),
                })
            }
            Piece::Consequence(_) => {
                Some((icons::WARNING_OCTAGON, format!("Dropped: {}", self.dropped(node)?), colors.warning))
            }
            Piece::Event(Trigger { id, repeatable, .. }) => {
                let record = self.record(node)?;
                let text = match record.firings {
                    0 => {
                        return Some((
                            icons::PROHIBIT,
                            format!("{id} was suppressed: its event came too deep"),
                            colors.warning,
                        ));
                    }
                    _ if !repeatable => format!("{id} has fired, and is spent"),
                    1 => format!("{id} has fired once"),
                    count => format!("{id} has fired {count} times"),
                };
                Some(match record.was_suppressed {
                    true => (icons::PROHIBIT, format!("{text}, then was suppressed"), colors.warning),
                    false => (icons::CHECK_CIRCLE, text, colors.consequence),
                })
            }
        }
    }
}
