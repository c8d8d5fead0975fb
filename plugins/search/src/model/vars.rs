//! The part of the state that matters, as a row of numbers that can be taken from a game and put back.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Content, Door, DoorState, Encounter, EntityKind, LevelState, State};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_hexweb::Play;
use barrow_triggers::{FlagValue, Pattern};

use super::counts::{Class, Tally};
use crate::rules::Rules;
use crate::things::{Thing, Touch};

/// The place of a number in the row.
pub type VarId = usize;
/// The open encounter or puzzle, or 0.
pub const ENGAGED: VarId = 0;
/// The bit of a door's number that says that it stands open.
pub const OPEN: u32 = 1;

/// What one number says. Where there are two ids, the first is a level's.
#[derive(Clone, Debug)]
pub enum Var {
    Engaged,
    /// The round, as far as these triggers, each with its period, can tell. One without an id is never spent.
    Round(Vec<(Option<Id>, u64)>),
    Flag(Id, Tally),
    Item(Id, Tally),
    Coins(Tally),
    /// The rounds that an effect has left on a member.
    Effect(usize, Id),
    Health(usize),
    Door(Id, Id, Door),
    Shown(Id, Id),
    Gone(Id, Id),
    Solved(Id, Id),
    /// The changes of some areas that overlap.
    Terrain(Id, Vec<Id>),
    Fired(Id),
    Quest(Id),
}

/// A value that is no number. The row holds its index.
#[derive(Clone, PartialEq)]
enum Value {
    Engaged { encounter: Option<Encounter>, puzzle: Option<(Id, Play)>, at: Cell, came_from: Option<Cell> },
    Flag(Option<FlagValue>),
    Solved(Play),
    Terrain(Vec<(Id, char)>),
    Quest(BTreeSet<usize>),
}

#[derive(Default)]
struct Seen {
    values: Vec<Value>,
    classes: BTreeMap<Class, u32>,
}

pub struct Vars {
    pub all: Vec<Var>,
    of_thing: BTreeMap<Thing, Vec<VarId>>,
    seen: RefCell<Vec<Seen>>,
}

impl Vars {
    /// Those of a slice. `wanted` are kept even if nothing reads them.
    pub fn of(content: &Content, rules: &Rules, start: &State, wanted: &[Thing]) -> Self {
        let mut things: BTreeSet<Thing> = wanted.iter().cloned().collect();
        for rule in &rules.all {
            things.extend(rule.reads.iter().cloned().chain(rule.once.then(|| rule.mark())));
        }
        things.extend(rules.deeds().flat_map(|(.., touch)| touch.writes.clone()));
        for (level, floor) in &content.levels {
            for (id, entity) in floor.entities().iter() {
                let touch = Touch::of_entity(level, id, entity, content);
                things.extend(
                    touch.writes.into_iter().chain(touch.reads.into_iter().filter(|read| *read != Thing::Health)),
                );
                things.insert(Thing::Entity(level.clone(), id.clone()));
            }
        }
        for (level, changed) in &start.levels {
            things.extend(changed.toggled.iter().map(|id| Thing::Shown(level.clone(), id.clone())));
            things.extend(changed.terrain.iter().map(|(area, _)| Thing::Terrain(level.clone(), area.clone())));
        }
        // Items start effects whether or not anything asks.
        let asked: BTreeSet<&Thing> = rules.all.iter().flat_map(|rule| &rule.reads).collect();
        let is_timed = things.contains(&Thing::Clock) || asked.contains(&Thing::Clock);
        things.retain(|thing| is_timed || !matches!(thing, Thing::Effect(_)));

        // The round comes before the effects, which are written as so many rounds after it.
        let mut vars = Self { all: vec![Var::Engaged], of_thing: BTreeMap::new(), seen: RefCell::default() };
        let periods = periods(rules);
        if !periods.is_empty() {
            vars.add([Thing::Clock], Var::Round(periods));
        }
        let mut tallies = Tally::all(content, rules, start);
        for thing in &things {
            let new = Var::of(thing, content, || tallies.remove(thing).unwrap_or_default());
            new.into_iter().for_each(|var| vars.add([thing.clone()], var));
        }
        vars.add_terrain(content, &things);
        vars.seen = RefCell::new(vars.all.iter().map(|_| Seen::default()).collect());
        vars
    }

    fn add(&mut self, things: impl IntoIterator<Item = Thing>, var: Var) {
        things.into_iter().for_each(|thing| self.of_thing.entry(thing).or_default().push(self.all.len()));
        self.all.push(var);
    }

    /// Only where areas overlap does it matter which was changed last.
    fn add_terrain(&mut self, content: &Content, things: &BTreeSet<Thing>) {
        let mut groups: Vec<(&Id, Vec<&Id>)> = Vec::new();
        for thing in things {
            let Thing::Terrain(level, area) = thing else { continue };
            let rects =
                |area: &Id| content.levels.get(level).and_then(|floor| floor.areas.get(area)).map(|area| &area.rects);
            let overlaps = |other: &&Id| {
                let pairs = rects(area).zip(rects(other));
                pairs.is_some_and(|(a, b)| a.iter().any(|a| b.iter().any(|b| !a.intersection(*b).is_empty())))
            };
            let joined = groups.extract_if(.., |(on, areas)| *on == level && areas.iter().any(overlaps));
            let areas = joined.flat_map(|(_, areas)| areas).chain([area]).collect();
            groups.push((level, areas));
        }
        for (level, areas) in groups {
            let things = areas.iter().map(|area| Thing::Terrain(level.clone(), (*area).clone()));
            self.add(things, Var::Terrain(level.clone(), areas.iter().copied().cloned().collect()));
        }
    }

    /// The numbers that say how a thing stands.
    pub fn of_thing(&self, thing: &Thing) -> &[VarId] {
        self.of_thing.get(thing).map_or(&[], Vec::as_slice)
    }

    /// Whether the rounds are counted, so that every step changes something.
    pub fn is_timed(&self) -> bool {
        self.all.iter().any(|var| matches!(var, Var::Round(_) | Var::Effect(..)))
    }

    /// Whether a number might go too far to follow.
    pub fn may_escape(&self, var: VarId) -> bool {
        matches!(&self.all[var], Var::Flag(_, tally) | Var::Item(_, tally) | Var::Coins(tally) if tally.may_escape())
    }

    /// The value that a flag's number stands for.
    pub fn flag(&self, var: VarId, number: u32) -> Option<FlagValue> {
        if let Some(Value::Flag(value)) = self.value(var, number) { value } else { None }
    }

    fn value(&self, var: VarId, number: u32) -> Option<Value> {
        self.seen.borrow()[var].values.get((number as usize).checked_sub(1)?).cloned()
    }

    fn number(&self, var: VarId, value: Option<Value>) -> u32 {
        let (Some(value), values) = (value, &mut self.seen.borrow_mut()[var].values) else { return 0 };
        let index = values.iter().position(|seen| *seen == value).unwrap_or_else(|| {
            values.push(value);
            values.len() - 1
        });
        index as u32 + 1
    }

    /// Takes one number from a game. An error says what has gone too far to follow.
    pub fn read(&self, var: VarId, state: &State) -> Result<u32, String> {
        let on = |level: &Id| state.levels.get(level);
        let escaped = |what: &dyn std::fmt::Display| format!("{what} can rise and fall too far to follow");
        let count = |tally: &Tally, count: u64| tally.clamp(count.into(), 0).and_then(|count| count.try_into().ok());
        Ok(match &self.all[var] {
            Var::Engaged => {
                let play = |id: &Id| Some((id.clone(), on(&state.level)?.puzzles.get(id)?.clone()));
                let (encounter, puzzle) = (state.encounter.clone(), state.puzzle.as_ref().and_then(play));
                let is_engaged = encounter.is_some() || puzzle.is_some();
                let (at, came_from) = (state.at, state.came_from);
                self.number(var, is_engaged.then_some(Value::Engaged { encounter, puzzle, at, came_from }))
            }
            Var::Round(periods) => {
                let live = periods.iter().filter(|(id, _)| id.as_ref().is_none_or(|id| !state.fired.contains(id)));
                let cycle = live.fold(1, |cycle, (_, period)| least_multiple(cycle, *period));
                (state.round % cycle).try_into().map_err(|_| escaped(&"the count of rounds"))?
            }
            Var::Flag(key, tally) => {
                let (class, value) =
                    tally.class(state.flags.get(key)).ok_or_else(|| escaped(&format!("the flag {key}")))?;
                let Seen { values, classes } = &mut self.seen.borrow_mut()[var];
                *classes.entry(class).or_insert_with(|| {
                    values.push(Value::Flag(value));
                    values.len() as u32
                })
            }
            Var::Item(item, tally) => {
                count(tally, state.count_of(item)).ok_or_else(|| escaped(&format!("the count of {item}")))?
            }
            Var::Coins(tally) => count(tally, state.coins()).ok_or_else(|| escaped(&"the count of coins"))?,
            Var::Effect(member, kind) => {
                let until = state.party.get(*member).and_then(|hero| hero.effects.get(kind));
                until.map_or(0, |until| until.saturating_sub(state.round).saturating_add(1).min(u32::MAX.into()) as u32)
            }
            Var::Health(member) => state.party.get(*member).map_or(0, |hero| hero.hp),
            Var::Door(level, id, door) => {
                let DoorState { open, locked, stuck, discovered } = state.door(level, id, door);
                [discovered, stuck, locked, open].into_iter().fold(0, |bits, bit| bits << 1 | u32::from(bit))
            }
            Var::Shown(level, id) => on(level).is_some_and(|level| level.toggled.contains(id)).into(),
            Var::Gone(level, id) => on(level).is_some_and(|level| level.gone.contains(id)).into(),
            Var::Solved(level, id) => match on(level).and_then(|level| level.puzzles.get(id)) {
                Some(play) if play.is_won() && self.value(var, 1).is_some() => 1,
                play => self.number(var, play.filter(|play| play.is_won()).cloned().map(Value::Solved)),
            },
            Var::Terrain(level, areas) => {
                let changes = on(level).into_iter().flat_map(|level| &level.terrain);
                let changes: Vec<_> = changes.filter(|(area, _)| areas.contains(area)).cloned().collect();
                self.number(var, (!changes.is_empty()).then_some(Value::Terrain(changes)))
            }
            Var::Fired(id) => state.fired.contains(id).into(),
            Var::Quest(id) => self.number(var, state.quests.get(id).cloned().map(Value::Quest)),
        })
    }

    /// Puts one number into a state in which nothing has happened.
    pub fn write(&self, var: VarId, number: u32, state: &mut State) {
        fn on<'s>(state: &'s mut State, level: &Id) -> &'s mut LevelState {
            state.levels.entry(level.clone()).or_default()
        }
        match (&self.all[var], self.value(var, number)) {
            (Var::Health(member), _) => state.party.get_mut(*member).into_iter().for_each(|hero| hero.hp = number),
            (Var::Door(level, id, _), _) => {
                let [open, locked, stuck, discovered] = [0, 1, 2, 3].map(|bit| number >> bit & 1 == 1);
                on(state, level).doors.insert(id.clone(), DoorState { open, locked, stuck, discovered });
            }
            _ if number == 0 => {}
            (_, Some(Value::Engaged { encounter, puzzle, at, came_from })) => {
                (state.encounter, state.at, state.came_from) = (encounter, at, came_from);
                state.puzzle = puzzle.as_ref().map(|(id, _)| id.clone());
                on(state, &state.level.clone()).puzzles.extend(puzzle);
            }
            (Var::Round(_), _) => state.round = number.into(),
            (Var::Flag(key, _), Some(Value::Flag(value))) => {
                state.flags.extend(value.map(|value| (key.clone(), value)))
            }
            (Var::Item(item, _), _) => {
                state.party.first_mut().into_iter().for_each(|hero| _ = hero.items.insert(item.clone(), number.into()));
            }
            (Var::Coins(_), _) => state.party.first_mut().into_iter().for_each(|hero| hero.coins = number.into()),
            (Var::Effect(member, kind), _) => {
                let until = state.round + u64::from(number - 1);
                state.party.get_mut(*member).into_iter().for_each(|hero| _ = hero.effects.insert(kind.clone(), until));
            }
            (Var::Shown(level, id), _) => _ = on(state, level).toggled.insert(id.clone()),
            (Var::Gone(level, id), _) => _ = on(state, level).gone.insert(id.clone()),
            (Var::Solved(level, id), Some(Value::Solved(play))) => {
                _ = on(state, level).puzzles.insert(id.clone(), play)
            }
            (Var::Terrain(level, _), Some(Value::Terrain(changes))) => on(state, level).terrain.extend(changes),
            (Var::Fired(id), _) => _ = state.fired.insert(id.clone()),
            (Var::Quest(id), Some(Value::Quest(done))) => _ = state.quests.insert(id.clone(), done),
            _ => {}
        }
    }
}

impl Var {
    fn of(thing: &Thing, content: &Content, tally: impl FnOnce() -> Tally) -> Vec<Self> {
        let members = 0..content.party.len();
        let kind = |level: &Id, id: &Id| Some(&content.levels.get(level)?.entities().get(id)?.kind);
        match thing.clone() {
            Thing::Flag(key) => vec![Self::Flag(key, tally())],
            Thing::Item(item) => vec![Self::Item(item, tally())],
            Thing::Coins => vec![Self::Coins(tally())],
            Thing::Effect(kind) => members.map(|member| Self::Effect(member, kind.clone())).collect(),
            Thing::Health => members.map(Self::Health).collect(),
            Thing::Door(level, id) if let Some(EntityKind::Door(door)) = kind(&level, &id) => {
                vec![Self::Door(level, id, door.clone())]
            }
            Thing::Entity(level, id)
                if matches!(kind(&level, &id), Some(EntityKind::Item { .. } | EntityKind::Monsters { .. })) =>
            {
                vec![Self::Gone(level, id)]
            }
            Thing::Shown(level, id) => vec![Self::Shown(level, id)],
            Thing::Solved(level, id) => vec![Self::Solved(level, id)],
            Thing::Fired(id) => vec![Self::Fired(id)],
            Thing::Quest(id) => vec![Self::Quest(id)],
            _ => Vec::new(),
        }
    }
}

fn periods(rules: &Rules) -> Vec<(Option<Id>, u64)> {
    let mut periods = Vec::new();
    for rule in &rules.all {
        for pattern in &rule.patterns {
            if let Pattern::TimePassed { rounds } = pattern {
                periods.push((rule.trigger.filter(|_| rule.once).map(|_| rule.id.clone()), u64::from(*rounds).max(1)));
            }
        }
    }
    periods
}

fn least_multiple(a: u64, b: u64) -> u64 {
    let (mut divisor, mut rest) = (a, b);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}
