//! Triggers and quests alike as rules: what each hears, reads and does, and what can set off what.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Consequence, Content, EntityKind, State, Trigger};
use barrow_engine::Id;
use barrow_triggers::{Condition, DEPTH_LIMIT, FIRING_LIMIT, FlagValue, Pattern};

use crate::things::{Thing, Touch, listened, read_by};

/// A trigger or a quest.
pub struct Rule<'a> {
    pub id: &'a Id,
    /// The trigger, unless it is a quest.
    pub trigger: Option<&'a Trigger>,
    pub patterns: Vec<&'a Pattern>,
    pub conditions: Vec<&'a Condition>,
    pub listens: Vec<Thing>,
    pub reads: Vec<Thing>,
    pub deeds: Vec<(Consequence, Touch)>,
    /// Whether its deeds are done once at most.
    pub once: bool,
    pub patterns_are_known: bool,
    pub conditions_are_known: bool,
}

impl<'a> Rule<'a> {
    fn new(id: &'a Id, patterns: Vec<&'a Pattern>, conditions: Vec<&'a Condition>, content: &Content) -> Self {
        let heard: Vec<_> = patterns.iter().map(|pattern| listened(pattern, content)).collect();
        let mut reads = Vec::new();
        let unknown = conditions.iter().filter(|condition| !read_by(condition, &mut reads)).count();
        Self {
            id,
            trigger: None,
            patterns,
            conditions,
            patterns_are_known: heard.iter().all(Option::is_some),
            conditions_are_known: unknown == 0,
            listens: heard.into_iter().flatten().flatten().collect(),
            reads,
            deeds: Vec::new(),
            once: true,
        }
    }

    /// What remembers that it has fired, or how far it is.
    pub fn mark(&self) -> Thing {
        if self.trigger.is_some() { Thing::Fired(self.id.clone()) } else { Thing::Quest(self.id.clone()) }
    }

    /// Whether the first event that it hears spends it.
    pub fn is_one_shot(&self) -> bool {
        self.trigger.is_some() && self.once && self.conditions.is_empty()
    }

    /// What a designer calls it.
    pub fn name(&self) -> String {
        format!("the {} {}", if self.trigger.is_some() { "trigger" } else { "quest" }, self.id)
    }
}

/// The rules that can still act, triggers in document order.
pub struct Rules<'a> {
    pub all: Vec<Rule<'a>>,
    listeners: BTreeMap<Thing, Vec<usize>>,
}

impl<'a> Rules<'a> {
    pub fn of(content: &'a Content, state: &State) -> Self {
        let deed = |consequence: &Consequence| (consequence.clone(), Touch::of_consequence(consequence, content));
        let mut all = Vec::new();
        for trigger in content.triggers.triggers() {
            let Trigger { id, when, conditions, repeatable, consequences, journal: _, fired: _ } = trigger;
            if *repeatable || !state.fired.contains(id) {
                let rule = Rule::new(id, vec![when], conditions.iter().collect(), content);
                let deeds = consequences.iter().map(deed).collect();
                all.push(Rule { trigger: Some(trigger), deeds, once: !repeatable, ..rule });
            }
        }
        for (id, quest) in &content.quests {
            let patterns = quest.begins.iter().chain(quest.objectives.iter().map(|objective| &objective.when));
            let conditions = quest.objectives.iter().flat_map(|objective| &objective.conditions);
            let done = |key: &Id| deed(&Consequence::SetFlag { key: key.clone(), value: FlagValue::Bool(true) });
            let deeds = quest.flag.iter().map(done).collect();
            all.push(Rule { deeds, ..Rule::new(id, patterns.collect(), conditions.collect(), content) });
        }
        let mut listeners = BTreeMap::<_, Vec<_>>::new();
        for (index, rule) in all.iter().enumerate() {
            rule.listens.iter().for_each(|thing| listeners.entry(thing.clone()).or_default().push(index));
        }
        Self { all, listeners }
    }

    /// Every deed, each with its rule.
    pub fn deeds(&self) -> impl Iterator<Item = (&Rule<'a>, &Consequence, &Touch)> {
        self.all.iter().flat_map(|rule| rule.deeds.iter().map(move |(consequence, touch)| (rule, consequence, touch)))
    }

    /// The events that some rule hears.
    pub fn heard(&self) -> impl Iterator<Item = &Thing> {
        self.listeners.keys()
    }

    /// The indices of the rules that hear an event.
    pub fn listeners(&self, thing: &Thing) -> &[usize] {
        self.listeners.get(thing).map_or(&[], Vec::as_slice)
    }

    /// The rules that some events can set off in one cascade, and with `to_the_end` also in the fights that it opens.
    pub fn cascade<'t>(&self, events: impl IntoIterator<Item = &'t Thing>, to_the_end: bool) -> BTreeSet<usize> {
        let mut waiting: Vec<usize> = events.into_iter().flat_map(|event| self.listeners(event)).copied().collect();
        let mut reached = BTreeSet::new();
        while let Some(rule) = waiting.pop() {
            if reached.insert(rule) {
                for (_, touch) in &self.all[rule].deeds {
                    let events = if to_the_end && touch.fights { &touch.writes } else { &touch.emits };
                    waiting.extend(events.iter().flat_map(|event| self.listeners(event)));
                }
            }
        }
        reached
    }

    /// Whether one command might reach the limit of firings. Every trigger then bears on the others.
    pub fn may_run_away(&self, content: &Content) -> bool {
        let (mut foes, mut heap) = (1, 1);
        for floor in content.levels.values() {
            for entity in floor.entities().values() {
                match &entity.kind {
                    EntityKind::Monsters { count, .. } => foes = foes.max(count.most().into()),
                    EntityKind::Item { .. } => heap = heap.max(floor.on(entity.at).count() as u64),
                    _ => {}
                }
            }
        }
        for (_, consequence, _) in self.deeds() {
            if let Consequence::SpawnMonsters { count, .. } = consequence {
                foes = foes.max(count.most().into());
            }
        }
        let members = content.party.len().max(1) as u64;
        let sum = |counts: &mut dyn Iterator<Item = u64>| counts.fold(0, u64::saturating_add);
        let mut passes = BTreeMap::<&Thing, u64>::new();
        let of_event = |passes: &BTreeMap<&Thing, u64>, event: &Thing, most_of_an_item: u64| {
            passes.get(event).copied().unwrap_or(0).saturating_mul(match event {
                Thing::Encounter | Thing::Defeat(_) => foes + 1,
                Thing::Item(_) => most_of_an_item,
                Thing::Health => members,
                _ => 1,
            })
        };
        for _ in 0..=DEPTH_LIMIT {
            let of_rule = |rule: &Rule| {
                let events = rule.deeds.iter().flat_map(|(_, touch)| &touch.emits);
                sum(&mut events.map(|event| of_event(&passes, event, members))).saturating_add(1)
            };
            let by_rule: Vec<u64> = self.all.iter().map(of_rule).collect();
            let by_event = self.listeners.iter();
            passes = by_event.map(|(event, rules)| (event, sum(&mut rules.iter().map(|at| by_rule[*at])))).collect();
        }
        sum(&mut self.heard().map(|event| of_event(&passes, event, heap))) >= FIRING_LIMIT.into()
    }
}
