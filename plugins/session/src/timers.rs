//! Counts down the timers that the rules have started, in fixed steps.
//!
//! The rules know only which timers run. One that runs out reaches them as a logged `EndTimer`.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Event, State};
use barrow_engine::Id;
use barrow_engine::shared::Shared;
use barrow_triggers::Happening;
use serde::Serialize;

use crate::{Deed, Session};

/// The steps that some milliseconds take, rounded up.
pub(crate) fn steps_in(millis: u64, rate: u16) -> u64 {
    millis.saturating_mul(rate.into()).div_ceil(1_000)
}

/// The count at which a timer ends, and how many had been started before it, which settles a tie.
type Due = (u64, u64);

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Timers {
    /// The steps that have been counted.
    now: u64,
    started: u64,
    due: Shared<BTreeMap<Id, Due>>,
    #[serde(skip)]
    queue: Shared<BTreeSet<(Due, Id)>>,
}

impl Timers {
    /// The timers of a save. The rules' state says which run: one that the list lacks ends at once.
    pub fn restored(left: &[(Id, u64)], state: &State, rate: u16) -> Self {
        let mut timers = Self::default();
        state.timers.iter().for_each(|timer| timers.start(timer, 0, rate));
        let running = left.iter().filter(|(timer, _)| state.timers.contains(timer));
        running.for_each(|(timer, millis)| timers.start(timer, *millis, rate));
        timers
    }

    pub fn any_runs(&self) -> bool {
        !self.queue.is_empty()
    }

    fn stop(&mut self, timer: &Id) {
        if let Some(due) = self.due.remove(timer) {
            self.queue.remove(&(due, timer.clone()));
        }
    }

    /// It takes at least one step, so that a timer which starts itself again cannot hold the game up.
    fn start(&mut self, timer: &Id, millis: u64, rate: u16) {
        self.stop(timer);
        let due = (self.now.saturating_add(steps_in(millis, rate).max(1)), self.started);
        self.started += 1;
        self.due.insert(timer.clone(), due);
        self.queue.insert((due, timer.clone()));
    }

    pub fn hear(&mut self, event: &Event, rate: u16) {
        match event {
            Event::TimerStarted { timer, millis } => self.start(timer, *millis, rate),
            Event::TimerCancelled(timer) | Event::Happened(Happening::TimerEnded { timer }) => self.stop(timer),
            _ => {}
        }
    }
}

impl Session {
    pub(crate) fn count_timers(&mut self) {
        self.timers.now += 1;
        while let Some((_, timer)) = self.timers.queue.first().filter(|((at, _), _)| *at <= self.timers.now).cloned()
            && self.goes_on()
        {
            self.timers.stop(&timer);
            self.issue(Deed::Timer(timer));
        }
    }

    /// The running timers, the next to end first, each with the milliseconds that it has left.
    pub fn timers(&self) -> impl Iterator<Item = (Id, u64)> {
        let left = |at: u64| at.saturating_sub(self.timers.now).saturating_mul(1_000) / u64::from(self.clock().rate());
        self.timers.queue.iter().map(move |((at, _), timer)| (timer.clone(), left(*at)))
    }
}
