//! Every pattern, condition, consequence and entity that bears on play, each with its place.

use std::fmt;

use barrow_crawl::{Consequence, Entity, Trigger, Upshot, Written};
use barrow_engine::meta::Names;
use barrow_engine::path::{Path, Step};
use barrow_engine::{Id, path};
use barrow_triggers::{Condition, FlagValue, Pattern};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::{Compiled, DocId, DocKind};

/// Something of a project, by names that stay true when its file is reordered.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub enum Subject {
    /// The project as a whole.
    #[default]
    Project,
    /// A trigger.
    Trigger(#[reflect(@Names::Trigger)] Id),
    /// A flag.
    Flag(#[reflect(@Names::Flag)] Id),
    /// An item.
    Item(#[reflect(@Names::Item)] Id),
    /// A quest.
    Quest(Id),
    /// An entity of a level.
    Entity {
        /// The level.
        #[reflect(@Names::Level)]
        level: Id,
        /// The entity.
        #[reflect(@Names::Entity)]
        entity: Id,
    },
    /// An area of a level.
    Area {
        /// The level.
        #[reflect(@Names::Level)]
        level: Id,
        /// The area.
        #[reflect(@Names::Area)]
        area: Id,
    },
    /// An animation graph, or one of its states.
    Animation {
        /// The graph.
        #[reflect(@Names::Animation)]
        graph: Id,
        /// The state.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::State)]
        state: Option<Id>,
    },
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Project => f.write_str("the project"),
            Self::Trigger(id) => write!(f, "the trigger {id}"),
            Self::Flag(id) => write!(f, "the flag {id}"),
            Self::Item(id) => write!(f, "the item {id}"),
            Self::Quest(id) => write!(f, "the quest {id}"),
            Self::Entity { level, entity } => write!(f, "{entity} in {level}"),
            Self::Area { level, area } => write!(f, "the area {area} in {level}"),
            Self::Animation { graph, state: None } => write!(f, "the animation graph {graph}"),
            Self::Animation { graph, state: Some(state) } => write!(f, "the state {state} of {graph}"),
        }
    }
}

/// A place in a document. That of a generated entity or trigger is in its level, and leads to no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The document.
    pub doc: DocId,
    /// The value.
    pub path: Path,
    /// The trigger, the entity or the quest that the value is part of.
    pub owner: Subject,
}

impl Site {
    /// The place of an entity.
    pub(crate) fn of_entity(level: &Id, entity: &Id) -> Self {
        let owner = Subject::Entity { level: level.clone(), entity: entity.clone() };
        Self { doc: DocKind::Level.id(level.clone()), path: path!["entities", entity], owner }
    }

    fn within(&mut self, steps: &[Step], visit: impl FnOnce(&mut Self)) {
        self.path.extend_from_slice(steps);
        visit(self);
        self.path.truncate(self.path.len() - steps.len());
    }
}

/// A piece of a project's wiring.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// What a trigger or a quest waits for.
    Pattern(&'a Pattern),
    /// A condition that has no parts, and whether it stands under an odd number of `Not`s.
    Condition(&'a Condition, bool),
    /// A trigger's consequence.
    Consequence(&'a Consequence),
    /// An entity, generated ones too.
    Entity(&'a Entity),
    /// The flag that a quest sets when it is done.
    QuestFlag(&'a Id),
}

impl<'a> Part<'a> {
    /// What it can bring about.
    pub(super) fn upshots(self) -> Vec<Upshot<'a>> {
        match self {
            Self::Consequence(consequence) => consequence.upshots(),
            Self::Entity(entity) => entity.kind.upshots(),
            Self::QuestFlag(flag) => vec![Upshot::Writes(flag, Written::Value(FlagValue::Bool(true)))],
            Self::Pattern(_) | Self::Condition(..) => Vec::new(),
        }
    }
}

type Visit<'a, 'f> = dyn FnMut(&Site, Part<'a>) + 'f;

fn condition<'a>(site: &mut Site, asked: &'a Condition, is_negated: bool, visit: &mut Visit<'a, '_>) {
    match asked {
        Condition::Not(inner) => site.within(&[0.into()], |site| condition(site, inner, !is_negated, visit)),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().enumerate().for_each(|(index, part)| {
            site.within(&[0.into(), index.into()], |site| condition(site, part, is_negated, visit))
        }),
        _ => visit(site, Part::Condition(asked, is_negated)),
    }
}

fn when_and_if<'a>(site: &mut Site, when: &'a Pattern, conditions: &'a [Condition], visit: &mut Visit<'a, '_>) {
    site.within(&["when".into()], |site| visit(site, Part::Pattern(when)));
    for (index, asked) in conditions.iter().enumerate() {
        site.within(&["conditions".into(), index.into()], |site| condition(site, asked, false, visit));
    }
}

impl Compiled {
    /// Every trigger in the order in which they are asked: those of the documents, [`Self::prefab_triggers`]
    /// among them, and then those that generated levels bring with them.
    pub fn triggers(&self) -> impl Iterator<Item = (Site, &Trigger)> {
        let written = (self.project.all_triggers())
            .map(|(file, index, trigger)| (DocKind::Triggers.id(file.clone()), path!["triggers", index], trigger));
        let stamped = self.generated.iter().flat_map(|(level, map)| {
            map.wiring.triggers.iter().map(|trigger| (DocKind::Level.id(level.clone()), path!["generated"], trigger))
        });
        written
            .chain(stamped)
            .map(|(doc, path, trigger)| (Site { doc, path, owner: Subject::Trigger(trigger.id.clone()) }, trigger))
    }

    /// Visits every part: those of the triggers in document order, then those of the levels and the quests.
    pub fn each_part<'a>(&'a self, visit: &mut Visit<'a, '_>) {
        for (mut site, trigger) in self.triggers() {
            when_and_if(&mut site, &trigger.when, &trigger.conditions, visit);
            for (index, consequence) in trigger.consequences.iter().enumerate() {
                site.within(&["consequences".into(), index.into()], |site| visit(site, Part::Consequence(consequence)));
            }
        }
        for (level, doc) in &self.levels {
            for (id, entity) in doc.entities.iter() {
                let mut site = Site::of_entity(level, id);
                visit(&site, Part::Entity(entity));
                if let Some(gate) = entity.kind.gate() {
                    site.within(&["kind".into(), 0.into(), "gate".into()], |site| condition(site, gate, false, visit));
                }
            }
        }
        for (id, quest) in &self.project.manifest.quests {
            let mut site =
                Site { doc: DocId::manifest(), path: path!["quests", id], owner: Subject::Quest(id.clone()) };
            if let Some(begins) = &quest.begins {
                site.within(&["begins".into()], |site| visit(site, Part::Pattern(begins)));
            }
            for (index, goal) in quest.objectives.iter().enumerate() {
                site.within(&["objectives".into(), index.into()], |site| {
                    when_and_if(site, &goal.when, &goal.conditions, visit)
                });
            }
            if let Some(flag) = &quest.flag {
                site.within(&["flag".into()], |site| visit(site, Part::QuestFlag(flag)));
            }
        }
    }
}
