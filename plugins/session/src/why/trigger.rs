//! Why a trigger fired, or did not.

use barrow_crawl::{Cause, Event, Trigger};
use barrow_engine::meta::Names;
use barrow_engine::path::Path;
use barrow_engine::{Id, path};
use barrow_project::wiring::{Site, Subject};
use barrow_triggers::{DEPTH_LIMIT, FIRING_LIMIT, Happening, Pattern, Verdict};

use super::observer::{Judgement, Judgements};
use super::{Answer, Inquiry, Line, Link, Reason, Topic};

fn times(count: usize) -> String {
    if count == 1 { String::new() } else { format!(" ({count} times; this is the last)") }
}

/// A trigger with its place.
struct Asked<'a> {
    trigger: &'a Trigger,
    site: Site,
}

impl Asked<'_> {
    fn path(&self, rest: Path) -> Path {
        [self.site.path.clone(), rest].concat()
    }

    fn link(&self, rest: Path) -> Link {
        Link::Place(self.site.doc.clone(), self.path(rest))
    }
}

impl Inquiry<'_> {
    pub(super) fn trigger(&self, id: &Id, judgements: &Judgements) -> Result<Answer, String> {
        let found = self.compiled.triggers().find(|(_, trigger)| trigger.id == *id);
        let (site, trigger) = found.ok_or_else(|| self.unknown(Names::Trigger, None, id))?;
        let asked = Asked { trigger, site };
        if let Some(prefab) = self.compiled.prefab_triggers.get(id) {
            return Ok(self.of_prefab(&asked, prefab));
        }
        let judgements = judgements.get(id).map_or(&[][..], Vec::as_slice);
        let firing = judgements.iter().position(|judgement| judgement.verdict == Verdict::Fires);
        let Some(main) = firing.or(judgements.len().checked_sub(1)) else { return Ok(self.unmatched(&asked)) };

        let (reason, line) = self.judgement(&asked, &judgements[main], "");
        let others = judgements.iter().enumerate().filter(|(other, _)| *other != main).map(|(other, judgement)| {
            self.judgement(&asked, judgement, if other < main { "Earlier, " } else { "Later, " }).1
        });
        Ok(Answer { reason, explanation: line.with(others) })
    }

    fn judgement(&self, asked: &Asked, judgement: &Judgement, lead: &str) -> (Reason, Line) {
        let (session, trigger) = (self.session, asked.trigger);
        let conditions = trigger.conditions.iter().zip(&judgement.readings).enumerate();
        let mut under: Vec<Line> = conditions
            .filter(|_| judgement.verdict != Verdict::Spent)
            .map(|(position, (condition, reading))| {
                let place = (&asked.site.doc, asked.path(path!["conditions", position]));
                self.condition(condition, reading, place, judgement.at)
            })
            .collect();
        let (reason, topic, text) = match judgement.verdict {
            Verdict::Fires => {
                let deeds = session.deeds_of(judgement.at);
                let but = match deeds.iter().filter(|deed| deed.topic == Topic::Dropped).count() {
                    0 => String::new(),
                    1 => ", but a consequence was dropped".to_owned(),
                    count => format!(", but {count} consequences were dropped"),
                };
                under.push(
                    Line::new(Topic::Trigger, format!("{} fires.", trigger.id)).to(asked.link(Path::new())).with(deeds),
                );
                (Reason::Fired, Topic::Trigger, format!("fired{but}"))
            }
            Verdict::Spent => {
                (Reason::Fired, Topic::Fails, "did not fire again: it was spent, and it is not repeatable".to_owned())
            }
            Verdict::ConditionFalse(position) => {
                let condition = trigger.conditions.get(position).zip(judgement.readings.get(position));
                let which =
                    condition.map(|(condition, reading)| format!("\"{condition}\" was false, as {}", reading.found));
                (
                    Reason::ConditionFalse,
                    Topic::Fails,
                    format!("did not fire: its event came, but {}", which.unwrap_or_default()),
                )
            }
            Verdict::Suppressed => {
                let text =
                    format!("did not fire: its event came at depth {DEPTH_LIMIT}, where triggers are suppressed");
                (Reason::DepthLimit, Topic::Suppressed, text)
            }
            Verdict::Stopped => {
                let turn = session.turn_of(judgement.cause.entry).and_then(|turn| turn.result.clone().ok());
                under.extend(turn.and_then(|chain| session.runaway_in(chain)));
                let text = format!("did not fire: a runaway cascade had been stopped after {FIRING_LIMIT} firings");
                (Reason::DepthLimit, Topic::Suppressed, text)
            }
        };
        let line = Line::new(topic, format!("{lead}{} {text}{}.", trigger.id, times(judgement.times)));
        (reason, line.to(asked.link(Path::new())).with(session.chain_to(judgement.cause, under)))
    }

    fn of_prefab(&self, asked: &Asked, prefab: &Id) -> Answer {
        let (id, game) = (&asked.trigger.id, self.session.game());
        let own = self.compiled.project.all_triggers().map(|(.., trigger)| trigger.id.as_str()).collect();
        let stamped = self.compiled.generated.values().flat_map(|map| &map.wiring.triggers);
        let copies =
            stamped.filter(|copy| crate::suite::original_of(&copy.id, &own) == Some(id.as_str())).map(|copy| {
                let state = if game.state().fired.contains(&copy.id) { "has fired" } else { "has not fired" };
                Line::new(Topic::Remark, format!("{}, which {state}", copy.id))
            });
        let text = format!("{id} did not fire: it belongs to the prefab {prefab}, so only its copies are played.");
        let copies = Line::list("Its copies:", Vec::from_iter(copies).into_iter());
        let explanation = Line::new(Topic::Fails, text).to(asked.link(Path::new())).with(copies);
        Answer { reason: Reason::NoMatchingEvent, explanation }
    }

    fn unmatched(&self, asked: &Asked) -> Answer {
        let (id, when) = (&asked.trigger.id, &asked.trigger.when);
        let text = format!("{id} did not fire: no matching event came. It waits until {when}.");
        let line = Line::new(Topic::Fails, text).to(asked.link(path!["when"]));
        Answer {
            reason: Reason::NoMatchingEvent,
            explanation: line.with(self.timer_of(when)).with(self.near_misses(when)).with(self.sources(when)),
        }
    }

    /// What has become of the timer that a pattern waits for.
    fn timer_of(&self, when: &Pattern) -> Option<Line> {
        let (Pattern::TimerEnded { timer }, session) = (when, self.session) else { return None };
        let Some((at, event)) = session.last_of_timer(timer, session.game().log().len()) else {
            return Some(Line::new(Topic::Fails, format!("The timer {timer} has not been started.")));
        };
        let text = match session.timers().find(|(running, _)| running == timer) {
            Some((_, left)) => format!("The timer {timer} has {} s left. Its start:", left as f64 / 1_000.0),
            None if matches!(event, Event::TimerCancelled(_)) => format!("The timer {timer} was cancelled:"),
            None => format!("The timer {timer} is not running."),
        };
        Some(Line::new(Topic::Fails, text).with(session.chain_to(at, Vec::new())))
    }

    /// The last of each event that nearly matched, the latest first.
    pub(super) fn near_misses(&self, when: &Pattern) -> Option<Line> {
        /// Enough to fill the list, and few enough to compare each event with.
        const MOST: usize = 32;
        let mut misses: Vec<(Cause, &Happening)> = Vec::new();
        for (at, event) in self.session.placed_events(0..self.session.game().log().len()).rev() {
            if let Event::Happened(happening) = event
                && misses.len() < MOST
                && misses.iter().all(|(_, seen)| *seen != happening)
                && when.nearly_matches(happening)
            {
                misses.push((at, happening));
            }
        }
        let line = |(at, happening): (Cause, &Happening)| {
            let hint = match (when, happening) {
                (Pattern::FlagSet { key, .. }, Happening::FlagSet { key: written, .. }) if key != written => {
                    Some(format!("The flag that was written is spelt {written}, not {key}."))
                }
                (Pattern::FlagSet { value: Some(awaited), .. }, Happening::FlagSet { value, .. }) => {
                    let is_same_type = std::mem::discriminant(awaited) == std::mem::discriminant(value);
                    let types = if is_same_type { "" } else { " Values of different types never match." };
                    Some(format!("It was written {value} where {awaited} is awaited.{types}"))
                }
                _ => None,
            };
            self.session.event_line(at).with(hint.map(|hint| Line::new(Topic::Fails, hint)))
        };
        Line::list("Near misses:", misses.into_iter().map(line))
    }

    /// What in the project could bring a pattern's event about.
    pub(super) fn sources(&self, when: &Pattern) -> Option<Line> {
        let mut sites = self.compiled.causes_of(when);
        sites.dedup_by(|a, b| a.owner == b.owner);
        let lines = sites.into_iter().map(|site| {
            let state = match &site.owner {
                Subject::Trigger(id) if self.session.game().state().fired.contains(id) => ", which has fired",
                Subject::Trigger(_) => ", which has not fired",
                _ => "",
            };
            Line::new(Topic::Remark, format!("{}{state}", site.owner)).to(Link::from(site))
        });
        let (heading, nothing) = match when {
            Pattern::FlagSet { key, value } => {
                let value = value.as_ref().map(|value| format!(" as {value}")).unwrap_or_default();
                (
                    format!("What could write {key}{value}:"),
                    Some(format!("Nothing in the project writes {key}{value}.")),
                )
            }
            Pattern::ItemAcquired { item } => {
                (format!("What could give {item}:"), Some(format!("No level has {item}, and no trigger grants it.")))
            }
            Pattern::MonsterDefeated { monster } => (
                format!("Where a {monster} is met:"),
                Some(format!("No level has a {monster}, and no trigger spawns one.")),
            ),
            Pattern::TimerEnded { timer } => {
                (format!("What could start or end {timer}:"), Some(format!("No trigger starts the timer {timer}.")))
            }
            Pattern::TimePassed { .. } => {
                let round = self.session.game().state().round;
                ("What lets time pass, besides the party's actions:".to_owned(), Some(format!("It is round {round}.")))
            }
            _ => ("What could bring that about:".to_owned(), None),
        };
        Line::list(&heading, lines).or(nothing.map(|text| Line::new(Topic::Fails, text)))
    }
}
