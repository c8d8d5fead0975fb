//! What led to what, read from the log: a turn's whole cascade, and the one chain that led to an event.

use std::collections::BTreeMap;
use std::ops::Range;

use barrow_crawl::{Cause, Command, Entry, Event, Source};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::Name;
use barrow_triggers::Note;

use super::{Line, Link, Topic};
use crate::{Deed, Session, Turn};

/// A runaway has hundreds of thousands of entries, and its first few show the loop as well.
const MOST_ENTRIES: usize = 5_000;

fn action(turn: &Turn) -> Line {
    let text = match &turn.deed {
        Deed::Act(action) => format!("the party's action: {action}"),
        deed => deed.to_string(),
    };
    let entry = turn.result.as_ref().ok().map(|chain| chain.start);
    Line::new(Topic::Action, format!("Frame {}, {text}.", turn.frame)).to(Link::Moment { frame: turn.frame, entry })
}

impl Session {
    /// A turn as a tree: action, its events, the triggers that answered each, their consequences,
    /// and so on, with drops and suppressions where they happened.
    pub fn cascade(&self, turn: &Turn) -> Line {
        let chain = match &turn.result {
            Ok(chain) => chain.clone(),
            Err(refusal) => {
                return action(turn).with([Line::new(Topic::Fails, format!("Refused: {}", refusal.text()))]);
            }
        };
        let shown = chain.start..chain.end.min(chain.start + MOST_ENTRIES);
        let mut answers = Answers::new();
        for (index, entry) in shown.clone().zip(self.game().log().since(shown.start)) {
            answers.entry(entry.cause.map(|cause| (cause.entry, cause.event))).or_default().push((index, entry));
        }
        let tree = Tree { session: self, frame: turn.frame, answers };
        let outside = tree.answers.get(&None).into_iter().flatten();
        let more = (shown.end < chain.end).then(|| {
            Line::new(Topic::Remark, format!("And {} more commands.", chain.end - shown.end))
                .with(self.runaway_in(shown.end..chain.end))
        });
        let start = self.start_of(turn).map(|at| Line { topic: Topic::Remark, ..self.event_line(at) });
        action(turn).with(start).with(outside.flat_map(|(index, entry)| tree.events(*index, entry))).with(more)
    }

    /// The note of the runaway in a part of the log, if it has one.
    pub(super) fn runaway_in(&self, entries: Range<usize>) -> Option<Line> {
        let (at, _) =
            self.placed_events(entries).find(|(_, event)| matches!(event, Event::Noted(Note::Runaway { .. })))?;
        Some(self.event_line(at))
    }

    pub(super) fn moment(&self, entry: usize) -> Option<Link> {
        self.turn_of(entry).map(|turn| Link::Moment { frame: turn.frame, entry: Some(entry) })
    }

    /// An event with who brought it about, and when.
    pub(super) fn event_line(&self, at: Cause) -> Line {
        let (game, turn) = (self.game(), self.turn_of(at.entry));
        let Some((event, turn)) = game.event(at).zip(turn) else { return Line::new(Topic::Event, "") };
        let by = match game.log().get(at.entry).map(|entry| &entry.source) {
            Some(Source::Trigger(trigger)) => format!("by the trigger {trigger}"),
            Some(Source::Quest(quest)) => format!("by the quest {quest}"),
            Some(Source::Listener(name)) => format!("by {name}"),
            _ => turn.deed.to_string(),
        };
        let line = told(event, self).to(Link::Moment { frame: turn.frame, entry: Some(at.entry) });
        Line { text: format!("{} (Frame {}, {by}.)", line.text, turn.frame), ..line }
    }

    /// The last start or cancellation of a timer among the log's first entries.
    pub(super) fn last_of_timer(&self, asked: &Id, entries: usize) -> Option<(Cause, &Event)> {
        self.placed_events(0..entries).rfind(|(_, event)| {
            matches!(event, Event::TimerStarted { timer, .. } | Event::TimerCancelled(timer) if timer == asked)
        })
    }

    /// Where the timer was started whose running out is a turn.
    fn start_of(&self, turn: &Turn) -> Option<Cause> {
        let (Deed::Timer(timer), Ok(chain)) = (&turn.deed, &turn.result) else { return None };
        self.last_of_timer(timer, chain.start).map(|(at, _)| at)
    }

    /// The chain from an outside command down to an event, with `then` under that. Where a timer ran out, it begins
    /// with what started the timer, but goes back no further: one that starts itself again has no end of starts.
    pub(super) fn chain_to(&self, at: Cause, then: Vec<Line>) -> Vec<Line> {
        let chain = self.chain_within_turn(at, then);
        match self.turn_of(at.entry).and_then(|turn| self.start_of(turn)) {
            Some(start) => self.chain_within_turn(start, chain),
            None => chain,
        }
    }

    fn chain_within_turn(&self, mut at: Cause, mut then: Vec<Line>) -> Vec<Line> {
        let link = self.moment(at.entry);
        while let Some((entry, event)) = self.game().log().get(at.entry).zip(self.game().event(at)) {
            let heard = told(event, self).to(link.clone()).at_depth(entry.depth).with(then);
            let Some(cause) = entry.cause else {
                return self.turn_of(at.entry).map(|turn| action(turn).with([heard])).into_iter().collect();
            };
            then = match (&entry.source, &entry.command) {
                (Source::Trigger(trigger), Command::Apply { consequence, .. }) => {
                    let line = Line::new(Topic::Trigger, format!("{trigger} fires: {consequence}."));
                    let name = Link::Name(Name::new(Names::Trigger, None, trigger.clone()));
                    vec![line.to(name).at_depth(entry.depth.saturating_sub(1)).with([heard])]
                }
                _ => vec![heard],
            };
            at = cause;
        }
        then
    }

    /// What a firing issued itself, from the index of its mark.
    pub(super) fn deeds_of(&self, mark: usize) -> Vec<Line> {
        let mut entries = (mark..).zip(self.game().log().since(mark));
        let Some((_, marked)) = entries.next() else { return Vec::new() };
        let link = self.moment(mark);
        let own = entries.filter(|(_, entry)| entry.depth <= marked.depth).take_while(|(_, entry)| {
            entry.cause == marked.cause
                && entry.source == marked.source
                && !matches!(entry.command, Command::Mark { .. })
        });
        own.filter_map(|(_, entry)| Some(command(entry, self)?.to(link.clone()))).collect()
    }
}

fn told(event: &Event, session: &Session) -> Line {
    let text = event.tell(session.game().content());
    match event {
        Event::Fired { .. } => Line::new(Topic::Trigger, text),
        Event::Noted(Note::Dropped { .. }) => Line::new(Topic::Dropped, text),
        Event::Noted(_) => Line::new(Topic::Suppressed, text),
        Event::Journal(_) => Line::new(Topic::Consequence, format!("Journal: {text}")),
        _ => Line::new(Topic::Event, text),
    }
}

/// A listener's command. A mark, a note or a journal line is told by its one event.
fn command(entry: &Entry, session: &Session) -> Option<Line> {
    match &entry.command {
        Command::Apply { consequence, .. } => Some(Line::new(Topic::Consequence, format!("Done: {consequence}."))),
        _ => entry.events.first().map(|event| told(event, session)),
    }
}

/// The entries that answer each event, and under `None` those from outside.
type Answers<'a> = BTreeMap<Option<(usize, usize)>, Vec<(usize, &'a Entry)>>;

struct Tree<'a> {
    session: &'a Session,
    frame: u32,
    answers: Answers<'a>,
}

impl Tree<'_> {
    fn placed(&self, line: Line, entry: usize, depth: u32) -> Line {
        line.to(Link::Moment { frame: self.frame, entry: Some(entry) }).at_depth(depth)
    }

    fn events(&self, index: usize, entry: &Entry) -> Vec<Line> {
        let line = |(number, event)| {
            self.placed(told(event, self.session), index, entry.depth).with(self.answers_to(index, number))
        };
        entry.events.iter().enumerate().map(line).collect()
    }

    fn answers_to(&self, entry: usize, event: usize) -> Vec<Line> {
        let (mut lines, mut firing) = (Vec::<Line>::new(), None);
        for (index, entry) in self.answers.get(&Some((entry, event))).into_iter().flatten() {
            let Some(line) = command(entry, self.session) else { continue };
            let mut line = self.placed(line, *index, entry.depth.saturating_sub(1));
            line.children = self.events(*index, entry);
            if !matches!(entry.command, Command::Apply { .. }) {
                line.children.remove(0);
            }
            let stands_alone =
                matches!(line.topic, Topic::Trigger | Topic::Suppressed) || firing != Some(&entry.source);
            match lines.last_mut().filter(|_| !stands_alone) {
                Some(trigger) => trigger.children.push(line),
                None => {
                    firing = (line.topic == Topic::Trigger).then_some(&entry.source);
                    lines.push(line);
                }
            }
        }
        lines
    }
}
