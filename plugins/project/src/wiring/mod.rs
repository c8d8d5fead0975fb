//! The whole project's wiring as data: which trigger can set off which, and who writes and reads each flag.
//!
//! It is read from the documents alone, so it says what can happen, and not what will.

mod causes;
mod flags;
mod parts;

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::Trigger;
pub use barrow_crawl::Written;
use barrow_engine::Id;
use barrow_triggers::{Pattern, Quest};
pub use flags::{Flag, Read};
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

/// A quest among the triggers.
#[derive(Clone, Debug)]
pub struct WiredQuest<'a> {
    /// Its id.
    pub id: &'a Id,
    /// The quest.
    pub quest: &'a Quest,
    /// The signals that setting its flag sends.
    pub sends: Vec<usize>,
}

/// A pattern that some triggers or quests wait for.
#[derive(Clone, Debug)]
pub struct Signal<'a> {
    /// The pattern.
    pub pattern: &'a Pattern,
    /// The triggers that wait for it, in document order.
    pub watchers: Vec<usize>,
    /// The quests that wait for it, each with whether it can be the event that completes the quest.
    pub quests: Vec<(usize, bool)>,
}

/// Triggers joined by signals. A thousand writers and a thousand watchers of a flag are two
/// thousand links this way, and not a million.
#[derive(Clone, Debug)]
pub struct Wiring<'a> {
    /// The triggers, in document order.
    pub triggers: Vec<Wired<'a>>,
    /// The quests, by id.
    pub quests: Vec<WiredQuest<'a>>,
    /// The signals, sorted by pattern.
    pub signals: Vec<Signal<'a>>,
}

impl<'a> Wiring<'a> {
    /// The wiring of a project, which may have errors.
    pub fn of(compiled: &'a Compiled) -> Self {
        let mut watching: BTreeMap<&Pattern, (Vec<_>, Vec<_>)> = BTreeMap::new();
        for (number, (_, trigger)) in compiled.triggers().enumerate() {
            watching.entry(&trigger.when).or_default().0.push(number);
        }
        let quests = &compiled.project.manifest.quests;
        for (number, quest) in quests.values().enumerate() {
            let steps = quest.objectives.iter().enumerate();
            let steps = steps.map(|(index, goal)| (&goal.when, !quest.in_order || index + 1 == quest.objectives.len()));
            for (pattern, completes) in quest.begins.iter().map(|begins| (begins, false)).chain(steps) {
                watching.entry(pattern).or_default().1.push((number, completes));
            }
        }
        let signals: Vec<_> =
            watching.into_iter().map(|(pattern, (watchers, quests))| Signal { pattern, watchers, quests }).collect();
        let sent_by = |part| {
            compiled.may_cause(part).into_iter().flat_map(|range| {
                let first = signals.partition_point(|signal| signal.pattern < range.start());
                first..signals.partition_point(|signal| signal.pattern <= range.end())
            })
        };
        let triggers = compiled.triggers().map(|(site, trigger)| {
            let sends = trigger.consequences.iter().enumerate().flat_map(|(position, consequence)| {
                sent_by(Part::Consequence(consequence)).map(move |signal| (position, signal))
            });
            Wired { trigger, site, sends: sends.collect() }
        });
        let quests = quests.iter().map(|(id, quest)| WiredQuest {
            id,
            quest,
            sends: quest.flag.iter().flat_map(|flag| sent_by(Part::QuestFlag(flag))).collect(),
        });
        Self { triggers: triggers.collect(), quests: quests.collect(), signals }
    }

    /// The triggers that wait for any of some signals, in document order.
    pub fn watchers_of(&self, signals: impl Iterator<Item = usize>) -> Vec<usize> {
        let watchers = signals.flat_map(|signal| &self.signals[signal].watchers);
        watchers.copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn sent_by(&self, trigger: usize) -> impl Iterator<Item = usize> {
        self.triggers.get(trigger).into_iter().flat_map(|wired| &wired.sends).map(|(_, signal)| *signal)
    }

    /// The triggers that one can set off directly, in document order.
    pub fn sets_off(&self, trigger: usize) -> Vec<usize> {
        self.watchers_of(self.sent_by(trigger))
    }

    /// The quests that a trigger can begin or advance.
    pub fn advances(&self, trigger: usize) -> BTreeSet<&'a Id> {
        let quests = self.sent_by(trigger).flat_map(|signal| &self.signals[signal].quests);
        quests.map(|(quest, _)| self.quests[*quest].id).collect()
    }
}
