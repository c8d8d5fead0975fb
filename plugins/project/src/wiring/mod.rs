//! The whole project's wiring as data: which trigger can set off which, and who writes and reads each flag.
//!
//! It is read from the documents alone, so it says what can happen, and not what will.

mod causes;
mod flags;
mod parts;

use std::collections::BTreeMap;

use barrow_triggers::{Pattern, Trigger};
pub use flags::{Flag, Read, Written};
pub use parts::{Part, Site, Subject};

use crate::Compiled;

/// A trigger among the others.
#[derive(Clone, Debug)]
pub struct Wired<'a> {
    /// The trigger.
    pub trigger: &'a Trigger,
    /// Its place.
    pub site: Site,
    /// The signals that it can send, each after the position of the consequence that does.
    pub sends: Vec<(usize, usize)>,
}

/// A pattern that some triggers wait for.
#[derive(Clone, Debug)]
pub struct Signal<'a> {
    /// The pattern.
    pub pattern: &'a Pattern,
    /// The triggers that wait for it, in document order.
    pub watchers: Vec<usize>,
}

/// Triggers joined by signals. A thousand writers and a thousand watchers of a flag are two
/// thousand links this way, and not a million.
#[derive(Clone, Debug)]
pub struct Wiring<'a> {
    /// The triggers, in document order.
    pub triggers: Vec<Wired<'a>>,
    /// The signals, sorted by pattern.
    pub signals: Vec<Signal<'a>>,
}

impl<'a> Wiring<'a> {
    /// The wiring of a project, which may have errors.
    pub fn of(compiled: &'a Compiled) -> Self {
        let mut watching: BTreeMap<&Pattern, Vec<usize>> = BTreeMap::new();
        for (number, (_, trigger)) in compiled.triggers().enumerate() {
            watching.entry(&trigger.when).or_default().push(number);
        }
        let signals: Vec<_> = watching.into_iter().map(|(pattern, watchers)| Signal { pattern, watchers }).collect();
        let triggers = compiled.triggers().map(|(site, trigger)| {
            let mut sends = Vec::new();
            for (position, consequence) in trigger.consequences.iter().enumerate() {
                for range in compiled.may_cause(Part::Consequence(consequence)) {
                    let first = signals.partition_point(|signal| signal.pattern < range.start());
                    let matched = (first..signals.len()).take_while(|signal| signals[*signal].pattern <= range.end());
                    sends.extend(matched.map(|signal| (position, signal)));
                }
            }
            Wired { trigger, site, sends }
        });
        Self { triggers: triggers.collect(), signals }
    }

    /// The triggers that one can set off directly, in document order.
    pub fn sets_off(&self, trigger: usize) -> Vec<usize> {
        let sends = self.triggers.get(trigger).into_iter().flat_map(|wired| &wired.sends);
        let mut others: Vec<usize> = sends.flat_map(|(_, signal)| &self.signals[*signal].watchers).copied().collect();
        others.sort_unstable();
        others.dedup();
        others
    }
}
