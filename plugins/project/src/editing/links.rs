//! What leads from one thing of a level to another, and making and removing such links.

use std::collections::BTreeMap;

use barrow_crawl::{Consequence, Entity, EntityKind, FieldValue, Trigger};
use barrow_engine::grid::Cell;
use barrow_engine::{Id, limits};
use barrow_triggers::{Condition, FlagValue, Pattern};

use super::LevelEdit;
use crate::{Level, Project, TriggerFile};

/// One end of a link.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    /// An entity of the level.
    Entity(Id),
    /// An area of the level.
    Area(Id),
    /// A cell of the level.
    Cell(Cell),
    /// Another level, and an entity of it.
    Elsewhere(Id, Id),
}

/// What makes a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tie {
    /// The trigger with this id.
    Trigger(Id),
    /// A gate that asks for a lever's flag.
    Gate,
    /// Stairs.
    Stairs,
    /// Monsters that guard an area.
    Guards,
    /// A field of an entity of this type of the project's own.
    Field(Id),
}

/// Something that leads from one thing to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where it starts.
    pub from: End,
    /// Where it leads.
    pub to: End,
    /// What makes it.
    pub tie: Tie,
}

fn flags_asked<'a>(condition: &'a Condition, flags: &mut Vec<&'a Id>) {
    match condition {
        Condition::FlagEquals { key, .. } | Condition::FlagAtLeast { key, .. } => flags.push(key),
        Condition::Not(inner) => flags_asked(inner, flags),
        Condition::All(all) | Condition::Any(all) => all.iter().for_each(|inner| flags_asked(inner, flags)),
        _ => {}
    }
}

fn end(here: &Id, level: &Id, entity: &Id) -> End {
    if level == here { End::Entity(entity.clone()) } else { End::Elsewhere(level.clone(), entity.clone()) }
}

fn end_of_consequence(here: &Id, consequence: &Consequence) -> Option<End> {
    match consequence {
        Consequence::SetDoorState { level, door: to, .. }
        | Consequence::PlaceParty { level, to }
        | Consequence::ShowEntity { level, entity: to }
        | Consequence::HideEntity { level, entity: to } => Some(end(here, level, to)),
        _ => None,
    }
}

fn ends_of_field(here: &Id, value: &FieldValue) -> Vec<End> {
    match value {
        FieldValue::Point(cell) => vec![End::Cell(*cell)],
        FieldValue::Entity { level, entity } if !entity.is_empty() => vec![end(here, level, entity)],
        FieldValue::List(items) => items.iter().flat_map(|item| ends_of_field(here, item)).collect(),
        _ => Vec::new(),
    }
}

/// Every link that starts on a level, which is given as it is played.
pub fn links(project: &Project, id: &Id, level: &Level) -> Vec<Link> {
    let (mut links, mut levers) = (Vec::new(), BTreeMap::<&Id, Vec<&Id>>::new());
    for (name, entity) in level.entities.iter() {
        let mut add = |to, tie| links.push(Link { from: End::Entity(name.clone()), to, tie });
        match &entity.kind {
            EntityKind::Lever { flag } | EntityKind::Plate { flag, .. } | EntityKind::Puzzle { flag, .. } => {
                levers.entry(flag).or_default().push(name)
            }
            EntityKind::Stairs(stairs) => add(end(id, &stairs.level, &stairs.to), Tie::Stairs),
            EntityKind::Monsters { guards: Some(area), .. } => add(End::Area(area.clone()), Tie::Guards),
            EntityKind::Custom { of, fields } => fields
                .values()
                .flat_map(|value| ends_of_field(id, value))
                .for_each(|to| add(to, Tie::Field(of.clone()))),
            _ => {}
        }
    }
    let levers_of = |flag: &Id| levers.get(flag).into_iter().flatten().map(|lever| End::Entity((*lever).clone()));
    for (name, gate) in level.entities.iter().filter_map(|(name, entity)| Some((name, entity.kind.gate()?))) {
        let mut flags = Vec::new();
        flags_asked(gate, &mut flags);
        let link = |from| Link { from, to: End::Entity(name.clone()), tie: Tie::Gate };
        links.extend(flags.into_iter().flat_map(levers_of).map(link));
    }
    for (_, _, trigger) in project.all_triggers() {
        let starts: Vec<End> = match &trigger.when {
            Pattern::FlagSet { key, .. } => levers_of(key).collect(),
            Pattern::AreaEntered { level, area } | Pattern::AreaLeft { level, area } if level == id => {
                vec![End::Area(area.clone())]
            }
            Pattern::EntityUsed { level, entity }
            | Pattern::PuzzleSolved { level, entity }
            | Pattern::DoorOpened { level, door: entity }
                if level == id =>
            {
                vec![End::Entity(entity.clone())]
            }
            _ => continue,
        };
        for to in trigger.consequences.iter().filter_map(|consequence| end_of_consequence(id, consequence)) {
            let link = |from: &End| Link { from: from.clone(), to: to.clone(), tie: Tie::Trigger(trigger.id.clone()) };
            links.extend(starts.iter().map(link));
        }
    }
    links
}

fn is_silent(trigger: &Trigger) -> bool {
    trigger.journal.is_none() && trigger.fired.is_none()
}

impl LevelEdit<'_> {
    /// The file that a new trigger of this level goes to: one that already opens its doors or watches
    /// its areas, or else the first, or else a new one.
    pub(super) fn trigger_file(&mut self, wanted: Option<&Id>) -> Result<&mut TriggerFile, String> {
        if self.project.triggers.values().map(|file| file.triggers.len()).sum::<usize>() >= limits::TRIGGERS {
            return Err(format!("the project is at its limit of {} triggers", limits::TRIGGERS));
        }
        let is_about_level = |trigger: &Trigger| {
            let mut ends = trigger.consequences.iter().filter_map(|it| end_of_consequence(self.id, it));
            matches!(&trigger.when, Pattern::AreaEntered { level, .. } if level == self.id)
                || ends.any(|end| matches!(end, End::Entity(_)))
        };
        let files = &self.project.triggers;
        let about = || self.project.all_triggers().find(|(.., trigger)| is_about_level(trigger)).map(|(file, ..)| file);
        let file = wanted.filter(|id| files.contains_key(*id)).or_else(about).or(files.keys().next());
        let file = file.unwrap_or(self.id).clone();
        Ok(self.project.triggers.entry(file).or_default())
    }

    /// Makes a lever or a puzzle open a door, by a trigger on its flag. A puzzle also shuts and locks the door.
    /// Returns the trigger's id.
    pub fn link(&mut self, lever: &Id, door: &Id) -> Result<Id, String> {
        let (played, here) = (self.played, self.id);
        let kind = |id| played.entities.get(id).map(|entity| &entity.kind);
        let (Some(flag), Some(EntityKind::Door(state))) = (kind(lever).and_then(EntityKind::flag), kind(door)) else {
            return Err("a link leads from a lever, a plate or a puzzle to a door".into());
        };
        let ends = (End::Entity(lever.clone()), End::Entity(door.clone()));
        let is_same = |link: &Link| matches!(link.tie, Tie::Trigger(_)) && (&link.from, &link.to) == (&ends.0, &ends.1);
        if links(self.project, here, played).iter().any(is_same) {
            return Err(format!("{lever} is already linked to {door}"));
        }
        let (is_puzzle, mut state) = (matches!(kind(lever), Some(EntityKind::Puzzle { .. })), state.clone());
        if is_puzzle {
            (state.open, state.locked) = (false, true);
            let locked = Entity { kind: EntityKind::Door(state.clone()), ..(*played.entities[door]).clone() };
            self.level()?.entities.insert(door.clone(), locked.into());
        }
        let key = if flag.is_empty() { self.new_flag(lever, &played.entities[lever].kind) } else { flag.clone() };
        if flag.is_empty() {
            let own = self.level()?.entities.get_mut(lever);
            if let Some(EntityKind::Lever { flag } | EntityKind::Plate { flag, .. } | EntityKind::Puzzle { flag, .. }) =
                own.map(|entity| &mut entity.kind)
            {
                flag.clone_from(&key);
            }
        }
        let starts = self.project.manifest.flags.entry(key.clone()).or_insert(FlagValue::Bool(false));
        let is_lever = matches!(kind(lever), Some(EntityKind::Lever { .. }));
        let first_pull = FlagValue::Bool(!is_lever || *starts != FlagValue::Bool(true));
        let project = &*self.project;
        let id = self.ids.remake(&format!("open_{door}"), |id| project.all_triggers().any(|(.., it)| it.id == id));
        let consequence = Consequence::SetDoorState {
            level: here.clone(),
            door: door.clone(),
            open: Some(!state.open),
            locked: state.locked.then_some(false),
            stuck: state.stuck.then_some(false),
            discovered: state.secret.then_some(true),
        };
        let when = Pattern::FlagSet { key, value: Some(first_pull) };
        let trigger = Trigger { id: id.clone(), when, consequences: vec![consequence], ..Trigger::default() };
        self.trigger_file(None)?.triggers.push(trigger);
        Ok(id)
    }

    /// Makes stairs lead to an entity of this level.
    pub fn lead(&mut self, stairs: &Id, to: &Id) -> Result<(), String> {
        let here = self.id.clone();
        match self.level()?.entities.get_mut(stairs).map(|entity| &mut entity.kind) {
            Some(EntityKind::Stairs(stairs)) => (stairs.level, stairs.to) = (here, to.clone()),
            _ => return Err(format!("{stairs} is not a flight of stairs")),
        }
        Ok(())
    }

    /// Changes the triggers that pass a test, and deletes those for which `keep` then returns false.
    fn revise_triggers(&mut self, test: impl Fn(&Trigger) -> bool, keep: impl Fn(&mut Trigger) -> bool) {
        for file in self.project.triggers.values_mut().filter(|file| file.triggers.iter().any(&test)) {
            let TriggerFile { triggers, canvas, .. } = &mut **file;
            triggers.retain_mut(|trigger| {
                // Its nodes' places count on the consequences that it had.
                !test(trigger) || {
                    canvas.remove(&trigger.id);
                    keep(trigger)
                }
            });
        }
    }

    /// Takes away the consequences of a trigger that reach an end, and the trigger if it does nothing else.
    pub fn unlink(&mut self, trigger: &Id, to: &End) {
        let here = self.id;
        let keep = |trigger: &mut Trigger| {
            trigger.consequences.retain(|consequence| end_of_consequence(here, consequence).as_ref() != Some(to));
            !(trigger.consequences.is_empty() && is_silent(trigger))
        };
        self.revise_triggers(|it| it.id == *trigger, keep);
    }

    /// Deletes triggers like those that [`Self::link`] makes, by their flag and their door on this level.
    pub(super) fn drop_plain_links(&mut self, is_gone: impl Fn(&Id, Option<&Id>) -> bool) {
        let here = self.id;
        let test = |trigger: &Trigger| match (&trigger.when, &trigger.consequences[..]) {
            (Pattern::FlagSet { key, .. }, [Consequence::SetDoorState { level, door, .. }]) => {
                trigger.conditions.is_empty() && is_silent(trigger) && is_gone(key, (level == here).then_some(door))
            }
            _ => false,
        };
        self.revise_triggers(test, |_| false);
    }
}
