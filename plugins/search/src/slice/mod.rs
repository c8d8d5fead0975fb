//! The adventure without what cannot bear on a question: loot that nothing asks for, fights that change nothing, doors
//! that anyone can open, locked rooms with nothing in them, and triggers that only tell the story.

mod fights;
mod pockets;
mod relevance;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use barrow_crawl::{Consequence, Content, Entity, EntityKind, Floor, Interpreter, State, Trigger};
use barrow_engine::Id;
use barrow_engine::dice::Dice;
use barrow_engine::grid::Cell;
use barrow_triggers::{Happening, Pattern};
use relevance::Relevance;

use crate::rules::{Rule, Rules};
use crate::things::{Thing, read_by};

/// Content in which everything matters.
pub struct Slice {
    pub content: Arc<Content>,
    /// The levels that the party might get to.
    pub levels: BTreeSet<Id>,
    /// Doors that lead to nothing that matters, and count as wall.
    pub walls: Vec<(Id, Cell)>,
    /// The cells that the party can be put on.
    pub landings: BTreeSet<(Id, Cell)>,
    /// The doors that are secret, or can become so.
    pub secrets: BTreeSet<Thing>,
    /// The triggers whose firing cannot be followed, with the reason.
    pub doubtful: BTreeMap<Id, String>,
    /// The monsters whose defeats are counted, though dice say how many come.
    pub rolled: BTreeSet<Id>,
    /// Whether a cascade might be stopped as a runaway.
    pub may_run_away: bool,
    /// Whether a timer or a plate can bring on a fight between two moves.
    pub may_be_interrupted: bool,
    relevant: BTreeSet<Thing>,
}

impl Slice {
    /// All that bears on winning and on `wanted`. An error says why not even a first move can be followed.
    pub fn of(content: &Content, start: &State, rules: &Rules, wanted: &[Thing]) -> Result<Self, String> {
        let found = Relevance::find(content, start, rules, wanted)?;
        let kept = || rules.all.iter().enumerate().filter(|(index, _)| found.rules.contains(index));
        let counting = kept().filter(|(_, rule)| found.may_run_away || !rule.is_one_shot());
        let defeats = counting.flat_map(|(_, rule)| &rule.listens);
        let counted = defeats.filter_map(|event| if let Thing::Defeat(monster) = event { Some(monster) } else { None });
        let mut cutter = Cutter {
            found: &found,
            counted: counted.collect(),
            rolled: BTreeSet::new(),
            doubtful: BTreeMap::new(),
            triggers: Vec::new(),
        };
        let mut quests = BTreeMap::new();
        for (index, rule) in kept() {
            if !rule.patterns_are_known || rule.trigger.is_none() && !rule.conditions_are_known {
                return Err(format!("the search does not model what {} waits for", rule.name()));
            }
            match rule.trigger {
                Some(trigger) => cutter.keep_trigger(index, rule, trigger),
                None => quests.extend(content.quests.get(rule.id).map(|quest| (rule.id.clone(), quest.clone()))),
            }
        }
        let fight = start.encounter.iter().filter(|fight| fight.foes.iter().any(|foe| foe.hp == 0));
        let partly_beaten = fight.filter_map(|fight| fight.group.as_ref().and(fight.monster.as_ref()));
        cutter.rolled.extend(partly_beaten.filter(|monster| cutter.counted.contains(monster)).cloned());
        let levels = content.levels.iter().map(|(id, floor)| (id.clone(), cutter.floor(id, floor))).collect();
        let Cutter { rolled, doubtful, triggers, .. } = cutter;
        let content = Content {
            start: start.level.clone(),
            party: content.party.clone(),
            items: content.items.clone(),
            monsters: content.monsters.clone(),
            terrain: content.terrain.clone(),
            puzzles: content.puzzles.clone(),
            levels,
            triggers: Interpreter::new(triggers),
            quests,
            ..Content::default()
        };
        let walls = found.walls().map(|(level, _, cell)| (level.clone(), cell)).collect();
        let (content, secrets) = (Arc::new(content), found.secrets());
        let Relevance { levels, landings, may_run_away, may_be_interrupted, things: relevant, .. } = found;
        Ok(Self {
            content,
            levels,
            walls,
            landings,
            secrets,
            doubtful,
            rolled,
            may_run_away,
            may_be_interrupted,
            relevant,
        })
    }

    pub fn matters(&self, thing: &Thing) -> bool {
        self.relevant.contains(thing)
    }

    pub fn has_area(&self, level: &str, area: &str) -> bool {
        self.content.levels.get(level).is_some_and(|floor| floor.areas.contains_key(area))
    }

    pub fn has_trigger(&self, id: &str) -> bool {
        self.content.triggers.triggers().iter().any(|trigger| trigger.id == id)
    }
}

/// Copies what matters.
struct Cutter<'a> {
    found: &'a Relevance<'a>,
    counted: BTreeSet<&'a Id>,
    rolled: BTreeSet<Id>,
    doubtful: BTreeMap<Id, String>,
    triggers: Vec<Trigger>,
}

impl Cutter<'_> {
    /// One foe stands for any number, unless something counts them.
    fn foes(&mut self, monster: &Id, count: Dice, left: Option<u32>) -> Dice {
        if !self.counted.contains(monster) {
            return Dice::fixed(1);
        }
        if count.least() < count.most() || left.is_some_and(|left| left != count.most().max(1)) {
            self.rolled.insert(monster.clone());
        }
        count
    }

    fn keep_trigger(&mut self, index: usize, rule: &Rule, trigger: &Trigger) {
        let mut consequences = Vec::new();
        let mut doubt = (!rule.conditions_are_known).then(|| "the search does not model its conditions".to_owned());
        for (position, (consequence, touch)) in rule.deeds.iter().enumerate() {
            if self.found.deeds.contains(&(index, position)) {
                doubt = doubt.or(touch.doubt.clone());
                let mut consequence = consequence.clone();
                match &mut consequence {
                    Consequence::SpawnMonsters { monster, count } => *count = self.foes(monster, *count, None),
                    Consequence::SpawnNpcParty { count, .. } => *count = Dice::fixed(1),
                    _ => {}
                }
                consequences.push(consequence);
            }
        }
        if let Some(doubt) = doubt {
            self.doubtful.insert(trigger.id.clone(), format!("once {} fires, {doubt}", rule.name()));
            consequences.clear();
        }
        let conditions = trigger.conditions.iter().filter(|asked| read_by(asked, &mut Vec::new())).cloned().collect();
        let (id, when, repeatable) = (trigger.id.clone(), trigger.when.clone(), trigger.repeatable);
        self.triggers.push(Trigger { id, when, conditions, repeatable, consequences, journal: None, fired: None });
    }

    fn floor(&mut self, level: &Id, floor: &Floor) -> Floor {
        let found = self.found;
        let mut entities = BTreeMap::new();
        for (id, entity) in floor.entities().iter() {
            if found.things.contains(&Thing::Entity(level.clone(), id.clone())) {
                let mut entity = entity.clone();
                if let EntityKind::Monsters { monster, count, guards } = entity.kind.clone() {
                    let left = found.start.levels.get(level).and_then(|changed| changed.survivors.get(id));
                    let count = self.foes(&monster, count, left.copied());
                    entity.kind = EntityKind::Monsters { monster, count, guards };
                }
                self.keep_awaited(level, id, &entity);
                entities.insert(id.clone(), entity);
            } else if found.landings.contains(&(level.clone(), entity.at)) {
                let marker = Entity { hidden: true, ..Entity::new(entity.at, EntityKind::Marker) };
                entities.insert(id.clone(), marker.into());
            }
        }
        let areas = floor.areas.iter().filter(|(id, _)| found.area_matters(level, id));
        let areas: BTreeMap<_, _> = areas.map(|(id, area)| (id.clone(), area.clone())).collect();
        Floor::new(floor.name.clone(), floor.dungeon.clone(), floor.terrain.clone(), areas.into(), entities.into())
    }

    /// `Use` acts on the first entity that any trigger waits for, so one that does not matter can stand in the way.
    fn keep_awaited(&mut self, level: &Id, id: &Id, entity: &Entity) {
        let (level, entity_id) = (level.clone(), id.clone());
        if !entity.kind.is_usable()
            && self.found.things.contains(&Thing::Used(level.clone(), id.clone()))
            && self.found.content.awaits(&Happening::EntityUsed { level: level.clone(), entity: id.clone() })
        {
            let when = Pattern::EntityUsed { level, entity: entity_id };
            self.triggers.push(Trigger { when, repeatable: true, ..Trigger::default() });
        }
    }
}
