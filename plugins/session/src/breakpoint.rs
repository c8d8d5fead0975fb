//! Things to stop play on.

use std::fmt;
use std::ops::Range;

use barrow_crawl::{Cause, Event};
use barrow_engine::Id;
use barrow_triggers::{Happening, Note};
use serde::{Deserialize, Serialize};

use crate::Session;

/// Something that a designer wants to be there for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Breakpoint {
    /// This trigger fires.
    Fires(Id),
    /// This flag is written.
    Written(Id),
    /// A consequence is dropped: one of this trigger, or of any.
    Dropped(Option<Id>),
}

impl Breakpoint {
    fn is_hit_by(&self, event: &Event) -> bool {
        match (self, event) {
            (Self::Fires(wanted), Event::Fired { trigger, .. }) => wanted == trigger,
            (Self::Written(wanted), Event::Happened(Happening::FlagSet { key, .. })) => wanted == key,
            (Self::Dropped(wanted), Event::Noted(Note::Dropped { trigger, .. })) => {
                wanted.as_ref().is_none_or(|wanted| wanted == trigger)
            }
            _ => false,
        }
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fires(trigger) => write!(f, "{trigger} fires"),
            Self::Written(flag) => write!(f, "{flag} is written"),
            Self::Dropped(Some(trigger)) => write!(f, "a consequence of {trigger} is dropped"),
            Self::Dropped(None) => f.write_str("any consequence is dropped"),
        }
    }
}

/// Where a breakpoint was hit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The breakpoint.
    pub breakpoint: Breakpoint,
    /// The index of the turn.
    pub turn: usize,
    /// How many frames had run once that had happened.
    pub frame: u32,
    /// The event.
    pub at: Cause,
}

impl Session {
    /// The hits of any of these breakpoints in some turns, in order.
    pub fn hits(&self, breakpoints: &[Breakpoint], turns: Range<usize>) -> impl DoubleEndedIterator<Item = Hit> {
        let end = if breakpoints.is_empty() { 0 } else { turns.end.min(self.turns().len()) };
        (turns.start..end).filter_map(|index| Some((index, self.turns().get(index)?))).flat_map(move |(index, turn)| {
            self.placed_events(turn.result.clone().unwrap_or_default()).filter_map(move |(at, event)| {
                let breakpoint = breakpoints.iter().find(|breakpoint| breakpoint.is_hit_by(event))?.clone();
                Some(Hit { breakpoint, turn: index, frame: turn.frame, at })
            })
        })
    }

    /// The events of a part of the log, each with its place.
    pub(crate) fn placed_events(&self, entries: Range<usize>) -> impl DoubleEndedIterator<Item = (Cause, &Event)> {
        let entries = entries.filter_map(|index| Some((index, self.game().log().get(index)?)));
        entries.flat_map(|(entry, logged)| {
            logged.events.iter().enumerate().map(move |(index, event)| (Cause { entry, event: index }, event))
        })
    }
}
