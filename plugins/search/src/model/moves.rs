//! All that the party can try at each place, and the numbers that each try can read and write.

use std::collections::BTreeSet;

use barrow_crawl::{Consequence, Entity, EntityKind, Floor};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};

use super::places::Places;
use super::vars::{ENGAGED, VarId, Vars};
use crate::rules::Rules;
use crate::slice::Slice;
use crate::things::{Thing, Touch};

/// What the party does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Step(Dir),
    /// Opens a door, forcing it if need be.
    Open(Dir),
    Find(Dir),
    /// Uses what is here, and leaves a puzzle as it lies.
    Use,
    /// Opens a puzzle and solves it.
    Solve,
    Wait,
    WinFight,
    Flee,
    /// Lets a round of a fight pass.
    Linger,
    FinishPuzzle,
    LeavePuzzle,
}

/// How much a move can disturb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Temper {
    /// A step or stairs that change nothing, and can be retraced.
    Plain,
    /// It may change numbers, but then the party can walk back as if nothing had happened.
    Tame,
    /// Anything else.
    Wild,
}

pub struct Move {
    pub deed: Deed,
    /// Its place, unless it is made in a fight or a puzzle.
    pub from: usize,
    /// A cell on which it can be made.
    pub cell: Cell,
    /// Where a step or stairs lead, if nothing intervenes.
    pub to: Option<usize>,
    /// The numbers that it can read or write, in order.
    pub uses: Vec<VarId>,
    pub writes: Vec<VarId>,
    /// The barriers that it can shut.
    pub closes: Vec<VarId>,
    pub temper: Temper,
    pub may_win: bool,
    /// Why it cannot be followed at all.
    pub doubt: Option<String>,
}

impl Move {
    pub fn new(deed: Deed, from: usize, cell: Cell) -> Self {
        let (uses, writes, closes) = (Vec::new(), Vec::new(), Vec::new());
        Self { deed, from, cell, to: None, uses, writes, closes, temper: Temper::Tame, may_win: false, doubt: None }
    }
}

pub struct Maker<'a> {
    pub slice: &'a Slice,
    pub rules: &'a Rules<'a>,
    pub vars: &'a Vars,
    pub places: &'a Places,
}

/// The level of the moves that are being made.
struct Here<'a> {
    sheet: usize,
    level: &'a Id,
    floor: &'a Floor,
}

impl Here<'_> {
    fn thing(&self, of: fn(Id, Id) -> Thing, id: &Id) -> Thing {
        of(self.level.clone(), id.clone())
    }

    /// The events of the areas that hold one cell and not another.
    fn crossing(&self, of: fn(Id, Id) -> Thing, cell: Cell, but_not: Option<Cell>) -> impl Iterator<Item = Thing> {
        self.floor.areas_with(cell, but_not).map(move |id| self.thing(of, id))
    }
}

impl Maker<'_> {
    /// Every move, in the order of their places.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for here in (0..self.places.sheets.len()).filter_map(|sheet| self.here(sheet)) {
            self.steps(&here, &mut moves);
            for (id, entity) in here.floor.entities().iter() {
                if matches!(entity.kind, EntityKind::Door(_)) {
                    self.door(&here, id, entity, &mut moves);
                }
            }
            let used = here.floor.entities().iter().filter(|(id, entity)| self.is_usable(&here, id, entity));
            let cells: BTreeSet<Cell> = used.map(|(_, entity)| entity.at).collect();
            cells.into_iter().for_each(|cell| self.uses(&here, cell, &mut moves));
        }
        if self.vars.is_timed() {
            let places = self.places.all.iter().enumerate();
            moves.extend(places.map(|(index, place)| Move::new(Deed::Wait, index, place.cell)));
            // Each reads the clock, so there is nothing to gain from knowing more.
            moves.iter_mut().for_each(|one| one.temper = Temper::Wild);
        }
        moves.sort_by_key(|one| one.from);
        moves
    }

    fn here(&self, sheet: usize) -> Option<Here<'_>> {
        let level = &self.places.sheets[sheet].level;
        Some(Here { sheet, level, floor: self.slice.content.levels.get(level)? })
    }

    fn is_heard(&self, event: &Thing) -> bool {
        !self.rules.listeners(event).is_empty()
    }

    fn is_usable(&self, here: &Here, id: &Id, entity: &Entity) -> bool {
        entity.kind.is_usable() || self.is_heard(&here.thing(Thing::Used, id))
    }

    fn touch(&self, one: &mut Move, touch: &Touch) {
        let written = || touch.writes.iter().flat_map(|thing| self.vars.of_thing(thing));
        one.uses.extend(touch.reads.iter().flat_map(|thing| self.vars.of_thing(thing)));
        one.writes.extend(written());
        one.closes.extend(written().filter(|_| touch.closes));
        if touch.fights || touch.carries || written().any(|var| self.vars.may_escape(*var)) {
            one.temper = Temper::Wild;
        }
    }

    /// Notes that a move depends on whether an entity is in play.
    fn meets(&self, one: &mut Move, here: &Here, id: &Id) {
        one.uses.extend([Thing::Entity, Thing::Shown].iter().flat_map(|of| self.vars.of_thing(&here.thing(*of, id))));
    }

    /// Adds what an entity does, and returns its events.
    fn acts(&self, one: &mut Move, here: &Here, id: &Id, entity: &Entity) -> Vec<Thing> {
        let touch = Touch::of_entity(here.level, id, entity, &self.slice.content);
        self.touch(one, &touch);
        self.meets(one, here, id);
        one.writes.extend(self.vars.of_thing(&here.thing(Thing::Entity, id)));
        if touch.doubt.is_some() {
            (one.doubt, one.temper) = (touch.doubt, Temper::Wild);
        }
        touch.emits
    }

    /// Adds all that some events can set off.
    fn finish(&self, mut one: Move, events: &[Thing]) -> Move {
        for rule in self.rules.cascade(events, false).into_iter().map(|rule| &self.rules.all[rule]) {
            one.uses.extend(rule.reads.iter().flat_map(|thing| self.vars.of_thing(thing)));
            one.writes.extend(self.vars.of_thing(&rule.mark()));
            for (consequence, touch) in &rule.deeds {
                self.touch(&mut one, touch);
                one.may_win |= *consequence == Consequence::Win;
            }
            if self.slice.doubtful.contains_key(rule.id) {
                one.temper = Temper::Wild;
            }
        }
        one.uses.extend(one.writes.iter().chain([&ENGAGED]));
        for list in [&mut one.uses, &mut one.writes, &mut one.closes] {
            list.sort_unstable();
            list.dedup();
        }
        one
    }

    fn steps(&self, here: &Here, moves: &mut Vec<Move>) {
        let (first, mut made) = (moves.len(), BTreeSet::new());
        for (cell, dir) in &self.places.sheets[here.sheet].patches.borders {
            let Some(to) = self.places.at(here.sheet, cell.step(*dir), Some(*cell)) else { continue };
            for from in self.places.on(here.sheet, *cell).filter(|from| made.insert((*from, to))) {
                moves.push(self.step(here, Move { to: Some(to), ..Move::new(Deed::Step(*dir), from, *cell) }, *dir));
            }
        }
        let wild = moves[first..].iter().filter(|step| step.temper == Temper::Wild);
        let no_way_back: BTreeSet<_> = wild.map(|step| (step.to, Some(step.from))).collect();
        let one_way = moves[first..].iter_mut().filter(|step| no_way_back.contains(&(Some(step.from), step.to)));
        one_way.for_each(|step| step.temper = Temper::Wild);
    }

    fn step(&self, here: &Here, mut one: Move, dir: Dir) -> Move {
        let (from, onto) = (one.cell, one.cell.step(dir));
        let ends = [one.from, one.to.unwrap_or(one.from)].map(|place| &self.places.all[place]);
        let mut events: Vec<_> = here.crossing(Thing::Enters, onto, Some(from)).collect();
        let mut listeners = events.iter().flat_map(|event| self.rules.listeners(event));
        let mut is_wild = listeners.any(|rule| !self.rules.all[*rule].is_one_shot())
            || here.crossing(Thing::Leaves, from, Some(onto)).any(|event| self.is_heard(&event))
            || ends.iter().any(|place| place.is_turning);
        events.extend(here.crossing(Thing::Leaves, from, Some(onto)));
        let mut is_plain = !events.iter().any(|event| self.is_heard(event));
        let met = here.floor.on(onto).filter(|(_, it)| matches!(it.kind, EntityKind::Item { .. } | EntityKind::Goal));
        for (id, entity) in met.chain(here.floor.groups_met_on(onto)) {
            events.extend(self.acts(&mut one, here, id, entity));
            one.may_win |= entity.kind == EntityKind::Goal;
            is_wild |= entity.kind == EntityKind::Goal || !self.vars.of_thing(&here.thing(Thing::Shown, id)).is_empty();
            is_plain = false;
        }
        one.uses.extend(&ends[1].barrier);
        let mut one = self.finish(one, &events);
        if is_wild || !one.closes.is_empty() {
            one.temper = Temper::Wild;
        } else if is_plain {
            one.temper = Temper::Plain;
        }
        one
    }

    fn door(&self, here: &Here, id: &Id, entity: &Entity, moves: &mut Vec<Move>) {
        let (door, mut made) = (here.thing(Thing::Door, id), BTreeSet::new());
        let can_be_secret = self.slice.secrets.contains(&door);
        for dir in Dir::ALL {
            let cell = entity.at - dir.offset();
            for from in self.places.on(here.sheet, cell).filter(|from| made.insert(*from)) {
                let mut open = Move::new(Deed::Open(dir), from, cell);
                let events = self.acts(&mut open, here, id, entity);
                moves.push(self.finish(open, &events));
                if can_be_secret {
                    let mut find = Move::new(Deed::Find(dir), from, cell);
                    self.meets(&mut find, here, id);
                    find.writes.extend(self.vars.of_thing(&door));
                    moves.push(self.finish(find, &[]));
                }
            }
        }
    }

    fn uses(&self, here: &Here, cell: Cell, moves: &mut Vec<Move>) {
        let usable = || here.floor.on(cell).filter(|(id, entity)| self.is_usable(here, id, entity));
        let has_puzzle = usable().any(|(_, entity)| matches!(entity.kind, EntityKind::Puzzle { .. }));
        let deeds = [Deed::Use].into_iter().chain(has_puzzle.then_some(Deed::Solve));
        for (deed, from) in deeds.flat_map(|deed| self.places.on(here.sheet, cell).map(move |from| (deed, from))) {
            let (mut one, mut events) = (Move::new(deed, from, cell), Vec::new());
            for (id, entity) in usable() {
                events.push(here.thing(Thing::Used, id));
                self.meets(&mut one, here, id);
                if entity.kind.is_usable() {
                    events.extend(self.acts(&mut one, here, id, entity));
                }
                if let EntityKind::Stairs(stairs) = &entity.kind {
                    self.stairs(&mut one, here, (&stairs.level, &stairs.to), &mut events);
                }
            }
            let mut one = self.finish(one, &events);
            let is_idle = one.uses == [ENGAGED]
                && usable().all(|(_, entity)| entity.kind.gate().is_none())
                && !events.iter().any(|event| self.is_heard(event));
            // Stairs are plain only if there is also a way back, which is known once there are all the moves.
            if one.to.is_some() && is_idle {
                one.temper = Temper::Plain;
            }
            moves.push(one);
        }
    }

    fn stairs(&self, one: &mut Move, here: &Here, (level, to): (&Id, &Id), events: &mut Vec<Thing>) {
        one.temper = Temper::Wild;
        let Some(there) = self.places.sheet_of(level).and_then(|sheet| self.here(sheet)) else { return };
        let Some(at) = there.floor.entities().get(to).map(|entity| entity.at) else { return };
        let if_same = |cell| (there.sheet == here.sheet).then_some(cell);
        events.extend(here.crossing(Thing::Leaves, one.cell, if_same(at)));
        events.extend(there.crossing(Thing::Enters, at, if_same(one.cell)));
        one.to = self.places.at(there.sheet, at, None);
    }
}
