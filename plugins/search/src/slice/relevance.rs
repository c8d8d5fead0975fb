//! Finds what matters: the goal and all that moves the party or shuts a way, then whatever can change what those
//! read, and so on until nothing is added.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Consequence, Content, Entity, EntityKind, Floor, State};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_triggers::Happening;

use super::fights::Occasions;
use super::pockets::Pockets;
use crate::rules::Rules;
use crate::things::{Thing, Touch, timer_doubt};

/// An entity that is in play, or can come into it, or a door.
pub struct Actor<'a> {
    pub level: &'a Id,
    pub floor: &'a Floor,
    pub id: &'a Id,
    pub entity: &'a Entity,
    pub touch: Touch,
    pub matters: bool,
}

impl Actor<'_> {
    /// The cells on which it is met.
    pub fn rects(&self) -> Vec<Rect> {
        let mut rects = vec![Rect::spanning(self.entity.at, self.entity.at)];
        if let EntityKind::Monsters { guards: Some(area), .. } = &self.entity.kind {
            rects.extend(self.floor.areas.get(area).into_iter().flat_map(|area| &area.rects));
        }
        rects
    }

    pub fn thing(&self, of: fn(Id, Id) -> Thing) -> Thing {
        of(self.level.clone(), self.id.clone())
    }
}

/// Something that can change a thing.
#[derive(Clone, Copy)]
pub enum Writer {
    Actor(usize),
    /// A rule and the position of one of its deeds.
    Deed(usize, usize),
    Rule(usize),
}

pub struct Relevance<'a> {
    pub content: &'a Content,
    pub start: &'a State,
    pub all_rules: &'a Rules<'a>,
    pub actors: Vec<Actor<'a>>,
    pub levels: BTreeSet<Id>,
    pub landings: BTreeSet<(Id, Cell)>,
    /// What some consequence can bring into play.
    pub shown: BTreeSet<Thing>,
    pub may_run_away: bool,
    pub may_be_interrupted: bool,
    pub things: BTreeSet<Thing>,
    pub rules: BTreeSet<usize>,
    pub deeds: BTreeSet<(usize, usize)>,
    writers: BTreeMap<Thing, Vec<Writer>>,
    waiting: Vec<Writer>,
}

impl<'a> Relevance<'a> {
    pub fn find(
        content: &'a Content,
        start: &'a State,
        rules: &'a Rules<'a>,
        wanted: &[Thing],
    ) -> Result<Self, String> {
        let showing = rules.deeds().filter(|(_, consequence, _)| matches!(consequence, Consequence::ShowEntity { .. }));
        let mut found = Self {
            content,
            start,
            all_rules: rules,
            actors: Vec::new(),
            levels: BTreeSet::new(),
            landings: BTreeSet::new(),
            shown: showing.flat_map(|(.., touch)| touch.writes.clone()).collect(),
            may_run_away: rules.may_run_away(content),
            may_be_interrupted: false,
            things: BTreeSet::new(),
            rules: BTreeSet::new(),
            deeds: BTreeSet::new(),
            writers: BTreeMap::new(),
            waiting: Vec::new(),
        };
        found.find_levels();
        found.file_writers();
        found.add_roots();
        wanted.iter().for_each(|thing| found.add(thing.clone()));
        let (pockets, occasions) = (Pockets::new(&found), Occasions::new(&found));
        found.may_be_interrupted = occasions.interrupts;
        loop {
            found.settle();
            found.waiting = [pockets.doors_that_matter(&found), occasions.fights_that_matter(&found)].concat();
            if found.waiting.is_empty() {
                break;
            }
        }
        found.doubt().map_or(Ok(found), Err)
    }

    fn find_levels(&mut self) {
        let mut waiting = vec![(&self.start.level, None)];
        self.landings.insert((self.start.level.clone(), self.start.at));
        for (_, consequence, _) in self.all_rules.deeds() {
            if let Consequence::PlaceParty { level, to } = consequence {
                waiting.push((level, Some(to)));
            }
        }
        while let Some((level, to)) = waiting.pop() {
            let Some(floor) = self.content.levels.get(level) else { continue };
            self.landings.extend(to.and_then(|to| floor.entities().get(to)).map(|to| (level.clone(), to.at)));
            if self.levels.insert(level.clone()) {
                for entity in floor.entities().values() {
                    if let EntityKind::Stairs(stairs) = &entity.kind {
                        waiting.push((&stairs.level, Some(&stairs.to)));
                    }
                }
            }
        }
    }

    fn file_writers(&mut self) {
        let (content, start, rules) = (self.content, self.start, self.all_rules);
        let mut file = |thing: Thing, writer| self.writers.entry(thing).or_default().push(writer);
        for (level, floor) in &content.levels {
            for (id, entity) in floor.entities().iter() {
                let named = |of: fn(Id, Id) -> Thing| of(level.clone(), id.clone());
                let is_out = !self.levels.contains(level)
                    || start.levels.get(level).is_some_and(|changed| changed.gone.contains(id))
                    || start.is_hidden(level, id, entity) && !self.shown.contains(&named(Thing::Shown));
                // A condition can read a door wherever it is.
                if is_out && !matches!(entity.kind, EntityKind::Door(_)) {
                    continue;
                }
                let touch = Touch::of_entity(level, id, entity, content);
                let writes = if is_out { vec![named(Thing::Door)] } else { touch.writes.clone() };
                let things = writes.into_iter().chain([named(Thing::Entity), named(Thing::Used)]);
                things.for_each(|thing| file(thing, Writer::Actor(self.actors.len())));
                self.actors.push(Actor { level, floor, id, entity, touch, matters: false });
            }
        }
        let is_mortal = self.may_run_away || is_mortal(rules, start);
        for (index, rule) in rules.all.iter().enumerate() {
            file(rule.mark(), Writer::Rule(index));
            for (position, (_, touch)) in rule.deeds.iter().enumerate() {
                let writes = touch.writes.iter().filter(|thing| is_mortal || **thing != Thing::Health);
                writes.for_each(|thing| file(thing.clone(), Writer::Deed(index, position)));
            }
        }
    }

    fn add_roots(&mut self) {
        let (start, rules) = (self.start, self.all_rules);
        let mut roots = vec![Thing::Play, Thing::Health];
        for (_, consequence, touch) in rules.deeds() {
            match consequence {
                Consequence::SetDoorState { level, door, open, locked, .. }
                    if self.levels.contains(level) && (*open == Some(false) || *locked == Some(true)) =>
                {
                    roots.push(Thing::Door(level.clone(), door.clone()));
                }
                Consequence::ShowEntity { level, entity } if self.levels.contains(level) => {
                    roots.push(Thing::Door(level.clone(), entity.clone()));
                }
                Consequence::SetTerrain { level, .. } if self.levels.contains(level) => {
                    roots.extend(touch.writes.clone());
                }
                _ => {}
            }
        }
        for (level, changed) in &start.levels {
            roots.extend(changed.terrain.iter().map(|(area, _)| Thing::Terrain(level.clone(), area.clone())));
        }
        for (level, cell) in &self.landings {
            let door = self.content.levels.get(level).and_then(|floor| floor.door_on(*cell));
            roots.extend(door.map(|(id, _)| Thing::Door(level.clone(), id.clone())));
        }
        roots.extend(start.encounter.as_ref().map(|_| Thing::Encounter));
        let engaged = start.encounter.iter().flat_map(|fight| &fight.group).chain(&start.puzzle);
        roots.extend(engaged.map(|id| Thing::Entity(start.level.clone(), id.clone())));
        roots.into_iter().for_each(|thing| self.add(thing));
        self.waiting.extend((0..rules.all.len()).filter(|_| self.may_run_away).map(Writer::Rule));
    }

    fn add(&mut self, thing: Thing) {
        if self.things.contains(&thing) {
            return;
        }
        self.waiting.extend(self.writers.get(&thing).into_iter().flatten());
        self.things.insert(thing.clone());
        if let Thing::Used(level, id) = &thing
            && let Some(floor) = self.content.levels.get(level)
            && let Some(used) = floor.entities().get(id)
        {
            for (other, entity) in floor.on(used.at) {
                let event = Happening::EntityUsed { level: level.clone(), entity: other.clone() };
                if entity.kind.is_usable() || self.content.awaits(&event) {
                    self.add(Thing::Used(level.clone(), other.clone()));
                }
            }
        }
    }

    fn settle(&mut self) {
        let rules = self.all_rules;
        while let Some(writer) = self.waiting.pop() {
            let mut things = Vec::new();
            match writer {
                Writer::Actor(index) if !self.actors[index].matters => {
                    let actor = &mut self.actors[index];
                    actor.matters = true;
                    things.extend([actor.thing(Thing::Entity), actor.thing(Thing::Shown)]);
                    things.extend(actor.touch.reads.iter().cloned());
                    things.extend(actor.touch.fights.then_some(Thing::Encounter));
                    match &actor.entity.kind {
                        EntityKind::Door(_) => things.push(actor.thing(Thing::Door)),
                        // Its next pull depends on what else writes the flag.
                        EntityKind::Lever { .. } => things.extend(actor.touch.writes.iter().cloned()),
                        EntityKind::Monsters { guards: Some(area), .. } => {
                            things.push(Thing::Within(actor.level.clone(), area.clone()));
                        }
                        _ => {}
                    }
                }
                Writer::Deed(rule, position) if self.deeds.insert((rule, position)) => {
                    let (_, touch) = &rules.all[rule].deeds[position];
                    self.waiting.push(Writer::Rule(rule));
                    things.extend(touch.reads.iter().cloned().chain(touch.fights.then_some(Thing::Encounter)));
                }
                Writer::Rule(index) if self.rules.insert(index) => {
                    let rule = &rules.all[index];
                    things.extend(rule.listens.iter().chain(&rule.reads).cloned());
                }
                _ => {}
            }
            things.into_iter().for_each(|thing| self.add(thing));
        }
    }

    /// Why nothing can be said, if something that is not modelled can act at any moment.
    fn doubt(&self) -> Option<String> {
        let unknown = self.actors.iter().filter(|actor| actor.matters && actor.entity.kind.gate().is_none());
        let triggers = self.content.triggers.triggers().iter();
        let fired = triggers.filter(|trigger| self.start.fired.contains(&trigger.id));
        let lingering = fired.flat_map(|trigger| &trigger.consequences).filter_map(|consequence| {
            let touch = Touch::of_consequence(consequence, self.content);
            touch.doubt.filter(|_| touch.writes.contains(&Thing::Play))
        });
        let running = self.start.timers.iter().filter(|timer| self.things.contains(&Thing::Timer(Id::clone(timer))));
        unknown.filter_map(|actor| actor.touch.doubt.clone()).chain(lingering).chain(running.map(timer_doubt)).next()
    }

    pub fn area_matters(&self, level: &Id, area: &Id) -> bool {
        let kinds = [Thing::Enters, Thing::Leaves, Thing::Within, Thing::Terrain];
        kinds.into_iter().any(|of| self.things.contains(&of(level.clone(), area.clone())))
    }

    /// The doors that stop a party which has nothing.
    pub fn hard_doors(&self) -> impl Iterator<Item = (usize, &Actor<'a>)> {
        self.actors.iter().enumerate().filter(|(_, actor)| {
            let EntityKind::Door(door) = &actor.entity.kind else { return false };
            let state = self.start.door(actor.level, actor.id, door);
            self.levels.contains(actor.level)
                && !self.start.is_hidden(actor.level, actor.id, actor.entity)
                && !state.open
                && (state.locked || door.gate.is_some())
        })
    }

    /// The doors that are secret, or can become so.
    pub fn secrets(&self) -> BTreeSet<Thing> {
        let now = self.actors.iter().filter(|it| {
            matches!(&it.entity.kind, EntityKind::Door(door) if !self.start.door(it.level, it.id, door).discovered)
        });
        let hides = |deed: &Consequence| matches!(deed, Consequence::SetDoorState { discovered: Some(false), .. });
        let later = self.all_rules.deeds().filter(|(_, deed, _)| hides(deed)).flat_map(|(.., touch)| &touch.writes);
        now.map(|door| door.thing(Thing::Door)).chain(later.cloned()).collect()
    }

    /// The hard doors that do not matter.
    pub fn walls(&self) -> impl Iterator<Item = (&Id, &Id, Cell)> {
        let idle = self.hard_doors().filter(|(_, door)| !door.matters);
        idle.map(|(_, door)| (door.level, door.id, door.entity.at))
    }
}

/// Whether consequences might fell a member.
fn is_mortal(rules: &Rules, start: &State) -> bool {
    let hurts = rules.deeds().map(|(rule, consequence, _)| match consequence {
        Consequence::Hurt { amount, .. } if rule.once || amount.most() == 0 => amount.most(),
        Consequence::Hurt { .. } => u32::MAX,
        _ => 0,
    });
    let total = hurts.fold(0, u32::saturating_add);
    start.party.iter().any(|hero| hero.hp > 0 && hero.hp <= total)
}
