//! The flags and triggers that belong to some things, so that links inside a copy point into the copy.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Entities, EntityKind, Trigger};
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_engine::path::Step;
use barrow_engine::shared::Shared;
use barrow_triggers::FlagValue;

use super::{Clip, LevelEdit, Things};
use crate::names::{as_level, uses_in};
use crate::{DocId, DocKind, Document, Level, Name, Project, TriggerFile, Use};

/// What a copy needs its own of.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Wiring {
    /// With their starting values.
    flags: Vec<(Id, Option<FlagValue>)>,
    /// With their files.
    triggers: Vec<(Id, Trigger)>,
}

/// The names in one trigger.
#[derive(Default)]
struct Reach {
    /// What it waits for.
    when: Vec<Name>,
    /// The flags that it waits for or asks about.
    reads: Vec<Name>,
    /// The flags that it writes, and whatever else its consequences name.
    acts_on: Vec<Name>,
}

fn reaches(project: &Project) -> Vec<(&Id, &Trigger, Reach)> {
    let mut all = Vec::new();
    for (id, file) in project.triggers.iter() {
        let first = all.len();
        all.extend(file.triggers.iter().map(|trigger| (id, trigger, Reach::default())));
        for used in uses_in(&DocKind::Triggers.id(id.clone()), &Document::Triggers(file.clone())) {
            let [_, Step::Index(index), Step::Name(part), ..] = &used.path[..] else { continue };
            let Some((.., reach)) = all.get_mut(first + index).filter(|_| used.is_live()) else { continue };
            reach.when.extend((part == "when").then(|| used.name.clone()));
            if part == "consequences" { &mut reach.acts_on } else { &mut reach.reads }.push(used.name);
        }
    }
    all
}

/// Adds to a set until `more` has nothing new.
fn grown(mut set: BTreeSet<Name>, more: impl Fn(&BTreeSet<Name>) -> Vec<Name>) -> BTreeSet<Name> {
    loop {
        let count = set.len();
        set.extend(more(&set));
        if set.len() == count {
            return set;
        }
    }
}

impl Wiring {
    /// Follows a rename in the project.
    pub fn rename(&mut self, old: &Name, new: &Id) {
        let flags = self.flags.iter_mut().map(|(flag, _)| flag);
        flags.filter(|flag| old.kind == Names::Flag && **flag == old.id).for_each(|flag| *flag = new.clone());
        self.triggers.iter_mut().for_each(|(_, trigger)| old.replace_in(trigger, new));
    }

    /// A flag belongs to some things if they set it, at first hand or through triggers, and it has an
    /// effect on them. So a lever that is copied without its gate still opens the same gate.
    pub fn of(project: &Project, level: &Id, entities: &Entities, things: &Things) -> Self {
        let is_flag = |name: &&Name| name.kind == Names::Flag;
        let own = uses_in(&DocKind::Level.id(level.clone()), &as_level(entities));
        let (written, read): (Vec<Use>, Vec<Use>) =
            own.into_iter().filter(|used| is_flag(&&used.name)).partition(Use::writes_flag);
        if written.is_empty() && things.areas.is_empty() {
            return Self::default();
        }
        let (names, all) = (BTreeSet::from_iter(things.names(level)), reaches(project));
        let levers = Vec::from_iter(written.into_iter().map(|used| used.name));
        let any = |some: &[Name], set: &BTreeSet<Name>| some.iter().any(|name| set.contains(name));
        let driven = grown(names.iter().chain(&levers).cloned().collect(), |set| {
            let fired = all.iter().filter(|(.., reach)| any(&reach.when, set));
            fired.flat_map(|(.., reach)| &reach.acts_on).filter(is_flag).cloned().collect()
        });
        let heeded: BTreeSet<Name> =
            project.uses_of_any(&levers).into_iter().filter(|used| !used.writes_flag()).map(|used| used.name).collect();
        let idle = levers.iter().filter(|flag| !heeded.contains(flag));
        let asked = read.iter().map(|used| &used.name).filter(|flag| driven.contains(flag));
        let inside = grown(names.iter().chain(idle).chain(asked).cloned().collect(), |set| {
            let reaching = all.iter().filter(|(.., reach)| any(&reach.acts_on, set));
            reaching.flat_map(|(.., reach)| &reach.reads).filter(|name| driven.contains(name)).cloned().collect()
        });
        let belongs =
            |reach: &Reach| any(&reach.when, &inside) || (any(&reach.reads, &inside) && any(&reach.acts_on, &inside));
        let triggers = all.iter().filter(|(.., reach)| belongs(reach));
        let flags = inside.iter().filter(is_flag).filter(|flag| !flag.id.is_empty());
        Self {
            flags: flags.map(|flag| (flag.id.clone(), project.manifest.flags.get(&flag.id).cloned())).collect(),
            triggers: triggers.map(|(file, trigger, _)| ((*file).clone(), (*trigger).clone())).collect(),
        }
    }
}

/// Makes the uses of some names say the new ones, which belong to `level`.
fn rewire(uses: &[Use], document: &mut Document, new: &BTreeMap<Name, Id>, level: &Id) {
    for (used, id) in uses.iter().filter_map(|used| Some((used, new.get(&used.name)?))) {
        used.rewrite(document, id);
        if let Some((_, parent)) = used.path.split_last().filter(|_| used.name.kind.is_in_level()) {
            Use { path: [parent, &["level".into()]].concat(), ..used.clone() }.rewrite(document, level);
        }
    }
}

impl LevelEdit<'_> {
    /// Makes a clip this level's, ready for [`Self::put`]. A copy gets new names, with flags and
    /// triggers of its own. A clip that was cut keeps the names that are free here, and their uses follow it.
    pub fn adopt(&mut self, clip: &Clip) -> Result<Clip, String> {
        let (here, played, things) = (self.id, self.played, clip.things());
        let lacks = |level: &Level| {
            let is_removed = |id| level.generated.as_ref().is_none_or(|from| from.edits.removed.contains(id));
            !things.entities.iter().any(|id| level.entities.contains_key(id))
                && !things.areas.iter().any(|id| level.areas.contains_key(id))
                && clip.generated.iter().all(is_removed)
        };
        let moves = clip.is_cut && self.project.levels.get(&clip.source).is_none_or(|it| lacks(it));
        let (mut new, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for name in things.names(&clip.source) {
            let is_taken =
                |id: &str| played.entities.contains_key(id) || played.areas.contains_key(id) || taken.contains(id);
            let id = if moves && !is_taken(&name.id) { name.id.clone() } else { self.ids.remake(&name.id, is_taken) };
            taken.insert(id.clone());
            new.insert(name, id);
        }
        let renamed = |new: &BTreeMap<Name, Id>, kind, id: &Id| {
            new.get(&Name::new(kind, Some(&clip.source), id.clone())).unwrap_or(id).clone()
        };
        if moves {
            let changed = new.iter().filter(|(name, id)| clip.source != *here || name.id != **id);
            let uses = self.project.uses_of_any(&Vec::from_iter(changed.map(|(name, _)| name.clone())));
            for in_one in uses.chunk_by(|a, b| a.doc == b.doc) {
                self.project.change(&in_one[0].doc, |document| rewire(in_one, document, &new, here));
            }
        } else {
            let levers = clip.entities.iter().filter_map(|(id, entity)| {
                Some((entity.kind.flag()?, (renamed(&new, Names::Entity, id), &entity.kind)))
            });
            let levers: BTreeMap<_, _> = levers.collect();
            for (flag, starts) in &clip.wiring.flags {
                let id = match levers.get(flag) {
                    Some((lever, kind)) => self.new_flag(lever, kind),
                    None => self.ids.remake(flag, |id| self.project.manifest.flags.contains_key(id)),
                };
                self.project.manifest.flags.extend(starts.clone().map(|starts| (id.clone(), starts)));
                new.insert(Name::new(Names::Flag, None, flag.clone()), id);
            }
            self.copy_triggers(&clip.wiring, &new)?;
        }
        let mut document = as_level(&clip.entities);
        rewire(&uses_in(&DocKind::Level.id(clip.source.clone()), &document), &mut document, &new, here);
        let Document::Level(rewired) = document else { return Ok(clip.clone()) };
        let has_start = played.entities.values().any(|entity| entity.kind == EntityKind::Start);
        let entities = rewired.entities.iter().map(|(id, entity)| {
            let mut entity = entity.clone();
            // A level has one Start, but stairs of the copy may lead to this one.
            if has_start && entity.kind == EntityKind::Start {
                entity.kind = EntityKind::Marker;
            }
            (renamed(&new, Names::Entity, id), entity)
        });
        let mut adopted = clip.clone();
        played.renumber(super::clip::shapes_in(&mut adopted.shapes), clip.source == *here);
        adopted.areas.iter_mut().for_each(|(id, _)| *id = renamed(&new, Names::Area, id));
        (adopted.entities, adopted.source) = (Shared::new(entities.collect()), here.clone());
        Ok(adopted)
    }

    fn copy_triggers(&mut self, wiring: &Wiring, new: &BTreeMap<Name, Id>) -> Result<(), String> {
        let triggers = wiring.triggers.iter().map(|(_, trigger)| trigger.clone()).collect();
        let mut document = Document::Triggers(Shared::new(TriggerFile { triggers, ..TriggerFile::default() }));
        rewire(&uses_in(&DocId::manifest(), &document), &mut document, new, self.id);
        let Document::Triggers(copies) = document else { return Ok(()) };
        let mut taken: BTreeSet<Id> = self.project.all_triggers().map(|(.., trigger)| trigger.id.clone()).collect();
        for ((file, _), copy) in wiring.triggers.iter().zip(&copies.triggers) {
            let id = self.ids.remake(&copy.id, |id| taken.contains(id));
            taken.insert(id.clone());
            self.trigger_file(Some(file))?.triggers.push(Trigger { id, ..copy.clone() });
        }
        Ok(())
    }
}
