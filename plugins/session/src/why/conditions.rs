//! A condition's value at a moment, and what last changed that.

use barrow_crawl::Event;
use barrow_engine::path;
use barrow_engine::path::Path;
use barrow_project::DocId;
use barrow_triggers::{Condition, Happening, Pattern, Reading};

use super::{Inquiry, Line, Link, Topic};

/// Whether an event changes what a condition asks about.
fn bears_on(condition: &Condition, event: &Event) -> bool {
    use Condition as C;
    match (condition, event) {
        (
            C::FlagEquals { key: asked, .. } | C::FlagAtLeast { key: asked, .. },
            Event::Happened(Happening::FlagSet { key, .. }),
        ) => asked == key,
        (
            C::HasItem { item: asked, .. },
            Event::Happened(Happening::ItemAcquired { item, .. }) | Event::ItemSpent { item, .. },
        ) => asked == item,
        (C::EffectActive { kind: asked }, Event::EffectBegan { kind, .. } | Event::EffectEnded { kind, .. }) => {
            asked == kind
        }
        (
            C::TimerRunning { timer: asked },
            Event::TimerStarted { timer, .. }
            | Event::TimerCancelled(timer)
            | Event::Happened(Happening::TimerEnded { timer }),
        ) => asked == timer,
        (C::DoorIs { level: on, door: asked, .. }, Event::DoorChanged { level, door, .. }) => {
            (on, asked) == (level, door)
        }
        (C::CoinsAtLeast { .. }, Event::CoinsGained { .. } | Event::CoinsSpent { .. }) => true,
        (C::OnLevel { .. } | C::InArea { .. }, Event::Arrived { .. }) | (C::InArea { .. }, Event::Moved { .. }) => true,
        _ => false,
    }
}

impl Inquiry<'_> {
    /// A condition as it was read when the log had `until` entries.
    pub(super) fn condition(
        &self,
        condition: &Condition,
        reading: &Reading,
        place: (&DocId, Path),
        until: usize,
    ) -> Line {
        let (doc, path) = place;
        let (topic, word) = if reading.holds { (Topic::Holds, "True") } else { (Topic::Fails, "False") };
        let line = |text: String| Line::new(topic, text).to(Link::Place(doc.clone(), path.clone()));
        if !condition.parts().is_empty() {
            let parts = condition.parts().iter().zip(&reading.parts).enumerate().map(|(index, (part, reading))| {
                let down = if matches!(condition, Condition::Not(_)) { path![0] } else { path![0, index] };
                self.condition(part, reading, (doc, [path.clone(), down].concat()), until)
            });
            return line(format!("{word}: {condition}.")).with(parts);
        }
        let last = self.session.placed_events(0..until).rfind(|(_, event)| bears_on(condition, event));
        let last = last.map(|(at, _)| self.session.event_line(at));
        let last = last.map(|line| Line { text: format!("Last change: {}", line.text), ..line });
        let (untouched, awaited) = match condition {
            Condition::FlagEquals { key, .. } | Condition::FlagAtLeast { key, .. } => {
                let has_start = self.session.game().content().flags.contains_key(key);
                let text = if has_start {
                    "That is its starting value: nothing had written it."
                } else {
                    "Nothing had written it, and it has no starting value. Such a flag equals nothing, not even false."
                };
                (Some(Line::new(Topic::Remark, text)), Some(Pattern::FlagSet { key: key.clone(), value: None }))
            }
            Condition::HasItem { item, .. } => (None, Some(Pattern::ItemAcquired { item: item.clone() })),
            _ => (None, None),
        };
        let sources = awaited.filter(|_| !reading.holds).and_then(|awaited| self.sources(&awaited));
        line(format!("{word}: {condition} ({}).", reading.found)).with(last.or(untouched)).with(sources)
    }
}
