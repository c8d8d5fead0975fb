//! Which values of a flag, and which counts of an item, no condition can ever tell apart.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Consequence, Content, EntityKind, Selector, State};
use barrow_triggers::{Condition, FlagValue, Pattern};

use crate::rules::Rules;
use crate::things::{Thing, each_leaf};

/// A count that can rise and fall without end is followed for this many of its largest steps beyond all that is asked.
const SLACK: i128 = 8;

/// How far a count can move one way.
#[derive(Clone, Copy, Debug, Default)]
struct Sway {
    /// The sum of the steps that are taken once at most.
    finite: i128,
    is_endless: bool,
}

/// All that reads and writes one flag or count.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    equals: BTreeSet<FlagValue>,
    at_least: BTreeSet<i64>,
    /// The least and the greatest number that it is compared with, or set to.
    ends: Option<(i128, i128)>,
    start: i128,
    up: Sway,
    down: Sway,
    largest_step: i128,
    is_added_to: bool,
}

/// Values of a flag that are alike have the same.
pub type Class = (Option<Option<FlagValue>>, usize);

impl Tally {
    /// Those of all flags, items and the coins.
    pub fn all(content: &Content, rules: &Rules, start: &State) -> BTreeMap<Thing, Self> {
        let mut all = Tallies::default();
        let closes = rules.deeds().filter(|(.., touch)| touch.closes).flat_map(|(.., touch)| &touch.writes);
        let closed: BTreeSet<&Thing> = closes.collect();
        for rule in &rules.all {
            rule.conditions.iter().for_each(|condition| all.asks(condition, None));
            for pattern in &rule.patterns {
                if let Pattern::FlagSet { key, value: Some(FlagValue::Int(number)) } = pattern {
                    all.of(Thing::Flag(key.clone())).meets(*number);
                }
            }
        }
        for (rule, consequence, _) in rules.deeds() {
            all.does(consequence, rule.once, content.party.len() as i128);
        }
        for (level, floor) in &content.levels {
            for (id, entity) in floor.entities().iter() {
                match &entity.kind {
                    EntityKind::Item { item, quantity } => all.of(Thing::Item(item.clone())).moves(*quantity, true),
                    EntityKind::Lever { flag } => {
                        all.of(Thing::Flag(flag.clone())).equals.insert(FlagValue::Bool(true));
                    }
                    _ => {}
                }
                let once = matches!(entity.kind, EntityKind::Door(_))
                    && !closed.contains(&Thing::Door(level.clone(), id.clone()));
                entity.kind.gate().into_iter().for_each(|gate| all.asks(gate, Some(once)));
            }
        }
        for (thing, tally) in &mut all.0 {
            tally.start = match thing {
                Thing::Item(item) => start.count_of(item).into(),
                Thing::Coins => start.coins().into(),
                Thing::Flag(key) if let Some(FlagValue::Int(number)) = start.flags.get(key) => (*number).into(),
                _ => 0,
            };
        }
        all.0
    }

    fn meets(&mut self, number: impl Into<i128>) {
        let (number, (least, most)) = (number.into(), self.ends.unwrap_or((0, 0)));
        self.ends = Some((least.min(number), most.max(number)));
    }

    fn moves(&mut self, amount: impl Into<i128>, once: bool) {
        let amount = amount.into();
        let sway = if amount > 0 { &mut self.up } else { &mut self.down };
        sway.finite += amount.abs() * i128::from(once);
        sway.is_endless |= !once && amount != 0;
        self.largest_step = self.largest_step.max(amount.abs());
    }

    /// The number that stands for this one, unless it has gone too far to follow. `margin` is 1 where a condition
    /// can ask for exactly a number.
    pub fn clamp(&self, number: i128, margin: i128) -> Option<i128> {
        let (least, most) = self.ends.map_or((0, 0), |(least, most)| (least - margin, most + margin));
        if self.up.is_endless && self.down.is_endless {
            let slack = self.up.finite + self.down.finite + SLACK * self.largest_step;
            return (least.min(self.start) - slack..=most.max(self.start) + slack).contains(&number).then_some(number);
        }
        // Beyond these it can never come back to where a condition would notice.
        let highest = if self.down.is_endless { i128::MAX } else { most + self.down.finite };
        let lowest = if self.up.is_endless { i128::MIN } else { least - self.up.finite };
        Some(number.clamp(lowest, highest))
    }

    /// Whether it might go too far to follow.
    pub fn may_escape(&self) -> bool {
        let most = self.ends.map_or(0, |(_, most)| most) + self.start + self.up.finite + self.down.finite;
        self.up.is_endless && self.down.is_endless || most >= u32::MAX.into()
    }

    /// A flag's class, and a value that can stand for it, unless it has gone too far to follow.
    pub fn class(&self, value: Option<&FlagValue>) -> Option<(Class, Option<FlagValue>)> {
        Some(match value {
            Some(FlagValue::Int(number)) if self.is_added_to => {
                let number = Some(FlagValue::Int(self.clamp((*number).into(), 1)?.try_into().ok()?));
                ((Some(number.clone()), 0), number)
            }
            None if self.is_added_to => ((Some(None), 0), None),
            Some(value) if self.equals.contains(value) => ((Some(Some(value.clone())), 0), Some(value.clone())),
            Some(FlagValue::Int(number)) => ((None, self.at_least.range(..=number).count()), value.cloned()),
            _ => ((None, 0), value.cloned()),
        })
    }
}

#[derive(Default)]
struct Tallies(BTreeMap<Thing, Tally>);

impl Tallies {
    fn of(&mut self, thing: Thing) -> &mut Tally {
        self.0.entry(thing).or_default()
    }

    /// `toll_once` says of a gate whether it is passed once at most.
    fn asks(&mut self, condition: &Condition, toll_once: Option<bool>) {
        each_leaf(condition, &mut |leaf| match leaf {
            Condition::HasItem { item, consumes } => {
                let tally = self.of(Thing::Item(item.clone()));
                tally.meets(1);
                toll_once.filter(|_| *consumes).into_iter().for_each(|once| tally.moves(-1, once));
            }
            Condition::CoinsAtLeast { amount } => self.of(Thing::Coins).meets(*amount),
            Condition::FlagEquals { key, value } => {
                let tally = self.of(Thing::Flag(key.clone()));
                tally.equals.insert(value.clone());
                if let FlagValue::Int(number) = value {
                    tally.meets(*number);
                }
            }
            Condition::FlagAtLeast { key, value } => {
                let tally = self.of(Thing::Flag(key.clone()));
                tally.at_least.insert(*value);
                tally.meets(*value);
            }
            _ => {}
        });
    }

    fn does(&mut self, consequence: &Consequence, once: bool, members: i128) {
        let shares = if consequence.selector() == Some(Selector::Party) { members } else { 1 };
        let (thing, amount) = match consequence {
            Consequence::GrantItem { item, quantity, .. } => {
                (Thing::Item(item.clone()), i128::from(*quantity) * shares)
            }
            Consequence::TakeItem { item, quantity } => (Thing::Item(item.clone()), -i128::from(*quantity)),
            Consequence::GrantCoins { amount, .. } => (Thing::Coins, i128::from(*amount) * shares),
            Consequence::TakeCoins { amount } => (Thing::Coins, -i128::from(*amount)),
            Consequence::AddToFlag { key, amount } => {
                let tally = self.of(Thing::Flag(key.clone()));
                tally.is_added_to = true;
                return tally.moves(*amount, once);
            }
            Consequence::SetFlag { key, value: FlagValue::Int(number) } => {
                return self.of(Thing::Flag(key.clone())).meets(*number);
            }
            _ => return,
        };
        // Taking asks whether there is enough.
        self.of(thing.clone()).meets((-amount).max(0));
        self.of(thing).moves(amount, once);
    }
}
