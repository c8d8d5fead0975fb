//! Questions that start from a door or a flag, and lead to the triggers behind them.

use barrow_crawl::{Consequence, EntityKind, Event};
use barrow_engine::meta::Names;
use barrow_engine::{Id, path};
use barrow_project::wiring::{Part, Site, Subject};
use barrow_project::{DocKind, Name};
use barrow_triggers::{Happening, Pattern};

use super::observer::observe;
use super::{Answer, Inquiry, Line, Link, Reason, Topic};

impl Inquiry<'_> {
    pub(super) fn door(&self, level: &Id, id: &Id) -> Result<Answer, String> {
        let (game, doc) = (self.session.game(), DocKind::Level.id(level.clone()));
        let floor = game.content().levels.get(level).ok_or_else(|| self.unknown(Names::Level, None, level))?;
        let Some(EntityKind::Door(door)) = floor.entities().get(id).map(|entity| &entity.kind) else {
            return Err(self.unknown(Names::Door, Some(level), id));
        };
        let (state, link) = (game.state().door(level, id, door), Link::Place(doc.clone(), path!["entities", id]));
        let last = self.last_change(
            |event| matches!(event, Event::DoorChanged { level: on, door, .. } if on == level && door == id),
        );
        let last = last.unwrap_or_else(|| Line::new(Topic::Remark, "It has not changed since play began."));
        if floor.entities().get(id).is_some_and(|entity| game.state().is_hidden(level, id, entity)) {
            let line = Line::new(Topic::Holds, format!("{id} is hidden, so it does not block.")).to(link);
            return Ok(Answer { reason: Reason::Open, explanation: line });
        } else if state.open {
            let line = Line::new(Topic::Holds, format!("{id} is open.")).to(link).with([last]);
            return Ok(Answer { reason: Reason::Open, explanation: line });
        }

        let gate = door.gate.as_ref().map(|gate| (gate, gate.read(&game.facts())));
        let refuses = gate.as_ref().is_some_and(|(_, reading)| !reading.holds);
        let obstacles = [
            (!state.discovered, Reason::Secret, "it is secret, and has not been found"),
            (state.locked, Reason::Locked, "it is locked"),
            (refuses, Reason::GateRefused, "its gate refuses"),
            (state.stuck, Reason::Stuck, "it is stuck, and must be forced"),
        ];
        let (reasons, words): (Vec<_>, Vec<_>) =
            obstacles.into_iter().filter(|(stands, ..)| *stands).map(|(_, reason, words)| (reason, words)).unzip();
        let words =
            if words.is_empty() { "nothing keeps the party from opening it".to_owned() } else { words.join("; ") };
        let gate = gate.map(|(gate, reading)| {
            self.condition(gate, &reading, (&doc, path!["entities", id, "kind", 0, "gate"]), game.log().len())
        });

        let mut openers = Vec::new();
        self.compiled.each_part(&mut |site, part| {
            if let Part::Consequence(Consequence::SetDoorState { level: on, door, open, locked, stuck, discovered }) =
                part
                && (on, door) == (level, id)
                && [*open, *discovered, locked.map(|on| !on), stuck.map(|on| !on)].contains(&Some(true))
            {
                openers.push((site.clone(), String::new()));
            }
        });
        let openers = self.with_their_whys("What could open it:", openers);
        let openers = openers.unwrap_or_else(|| Line::new(Topic::Remark, "No trigger opens or unlocks it."));
        let line = Line::new(Topic::Fails, format!("{id} is shut: {words}.")).to(link).with(gate).with([last, openers]);
        Ok(Answer { reason: reasons.first().copied().unwrap_or(Reason::Closed), explanation: line })
    }

    pub(super) fn flag(&self, key: &Id) -> Result<Answer, String> {
        let value = self.session.game().state().flags.get(key);
        let flag = self.compiled.flags().remove(key);
        if flag.is_none() && value.is_none() {
            return Err(self.unknown(Names::Flag, None, key));
        }
        let last = self.last_change(
            |event| matches!(event, Event::Happened(Happening::FlagSet { key: written, .. }) if written == key),
        );
        let (reason, text) = match (value, &last) {
            (Some(value), Some(_)) => (Reason::Written, format!("{key} is {value}.")),
            (Some(value), None) => (Reason::NeverWritten, format!("{key} is {value}, its starting value.")),
            (None, _) => (Reason::NeverWritten, format!("{key} has no value, so it equals nothing, not even false.")),
        };
        let misses = last.is_none().then(|| self.near_misses(&Pattern::FlagSet { key: key.clone(), value: None }));
        let flag = flag.unwrap_or_default();
        let writers = flag.writers.into_iter().map(|(site, written)| (site, format!(" {written}"))).collect();
        let writers = self.with_their_whys("What could write it:", writers);
        let writers = writers.unwrap_or_else(|| Line::new(Topic::Fails, "Nothing in the project writes it."));
        let readers = flag.readers.into_iter();
        let readers =
            readers.map(|(site, read)| Line::new(Topic::Remark, format!("{} {read}", site.owner)).to(Link::from(site)));
        let line = Line::new(Topic::Remark, text).to(Link::Name(Name::new(Names::Flag, None, key.clone())));
        let line = line.with(last).with(misses.flatten()).with([writers]).with(Line::list("What reads it:", readers));
        Ok(Answer { reason, explanation: line })
    }

    /// The chain that led to the last event of some kind.
    fn last_change(&self, is_change: impl Fn(&Event) -> bool) -> Option<Line> {
        let (at, _) =
            self.session.placed_events(0..self.session.game().log().len()).rfind(|(_, event)| is_change(event))?;
        Some(Line::new(Topic::Remark, "Its last change:").with(self.session.chain_to(at, Vec::new())))
    }

    /// Places, each with the words that follow its owner's name, and under a trigger its own why.
    fn with_their_whys(&self, heading: &str, mut sites: Vec<(Site, String)>) -> Option<Line> {
        let trigger = |site: &Site| if let Subject::Trigger(id) = &site.owner { Some(id.clone()) } else { None };
        sites.dedup_by(|a, b| (&a.0.owner, &a.1) == (&b.0.owner, &b.1));
        let judgements = observe(self.session, sites.iter().filter_map(|(site, _)| trigger(site)));
        let lines = sites.into_iter().map(|(site, words)| {
            let why = trigger(&site).and_then(|id| self.trigger(&id, &judgements).ok());
            let line = Line::new(Topic::Remark, format!("{}{words}", site.owner));
            line.to(Link::from(site)).with(why.map(|answer| answer.explanation))
        });
        Line::list(heading, lines)
    }
}
