//! Names: where each is defined, and every place that uses one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use barrow_crawl::{Entities, Entity, EntityKind, FieldValue};
use barrow_engine::meta::{Declares, Names};
use barrow_engine::path::{Path, Step};
use barrow_engine::walk::{Around, Visit, named_fields, walk};
use barrow_engine::{Id, path};
use bevy_reflect::PartialReflect;
use rayon::prelude::*;

use crate::{Compiled, DocId, DocKind, Document, Level, Project};

/// Something that documents can refer to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name {
    /// What sort of thing it is. A door is an entity.
    pub kind: Names,
    /// What it belongs to: the level of an area or an entity, the graph of a state, a parameter or a clip,
    /// the entity type of a field, or the type and the field of a choice, on a line each.
    pub level: Option<Id>,
    /// Its id.
    pub id: Id,
}

impl Name {
    /// A field of an entity type.
    pub fn field(of: &Id, field: &Id) -> Self {
        Self { kind: Names::Field, level: Some(of.clone()), id: field.clone() }
    }

    /// One of the choices of a field of an entity type.
    pub fn choice(of: &Id, field: &Id, choice: &Id) -> Self {
        Self { kind: Names::Choice, level: Some(format!("{of}\n{field}").into()), id: choice.clone() }
    }

    /// Replaces this name in a value that is in no document.
    pub fn replace_in(&self, value: &mut dyn PartialReflect, new: &Id) {
        barrow_procgen::rename(value, None, |(kind, level, id)| {
            (Self::new(kind, level, id.clone()) == *self).then(|| new.clone())
        });
    }

    /// The same in a document that is in no project, but was taken from `doc`.
    pub fn replace_in_document(&self, doc: &DocId, document: &mut Document, new: &Id) {
        uses_in(doc, document).iter().filter(|used| used.name == *self).for_each(|used| used.rewrite(document, new));
    }

    /// The same in some entities of a level, the fields of their types included.
    pub(crate) fn replace_in_entities(&self, level: &Id, entities: &mut Entities, new: &Id) {
        let mut document = as_level(entities);
        self.replace_in_document(&DocKind::Level.id(level.clone()), &mut document, new);
        if let Document::Level(level) = document {
            *entities = level.entities.clone();
        }
    }

    /// The same in an entity of no level.
    pub fn replace_in_entity(&self, entity: &mut Entity, new: &Id) {
        let mut entities = Entities::new([(Id::default(), entity.clone().into())].into());
        self.replace_in_entities(&Id::default(), &mut entities, new);
        entities.values().for_each(|renamed| entity.clone_from(renamed));
    }

    /// The entity type and the field that a field's or a choice's name is about.
    pub(crate) fn type_and_field(&self) -> Option<(Id, Id)> {
        let owner = self.level.as_ref()?;
        match self.kind {
            Names::Field => Some((owner.clone(), self.id.clone())),
            Names::Choice => owner.split_once('\n').map(|(of, field)| (of.into(), field.into())),
            _ => None,
        }
    }

    /// A name, with `level` kept only where the kind needs it.
    pub fn new(kind: Names, level: Option<&Id>, id: impl Into<Id>) -> Self {
        Self {
            kind: if kind == Names::Door { Names::Entity } else { kind },
            level: level.filter(|_| kind.is_in_level() || kind.is_in_graph()).cloned(),
            id: id.into(),
        }
    }
}

/// A place in a document that names something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    /// The document.
    pub doc: DocId,
    /// The field.
    pub path: Path,
    /// What it names.
    pub name: Name,
    /// What the field asks for, which may be narrower than the name's kind.
    pub wants: Names,
    /// The struct or the variant that has the field, such as `SetFlag`.
    pub owner: &'static str,
}

impl Use {
    /// Whether it writes the flag that it names.
    pub fn writes_flag(&self) -> bool {
        self.name.kind == Names::Flag
            && matches!(self.owner, "SetFlag" | "AddToFlag" | "Lever" | "Plate" | "Puzzle" | "Quest")
    }

    /// Whether it has any effect on play. Scenarios, loose nodes, stamps and accepted lints have none.
    pub fn is_live(&self) -> bool {
        is_live(&self.doc, &self.path)
    }

    /// Makes the field name something else.
    pub(crate) fn rewrite(&self, document: &mut Document, id: &Id) {
        if let (Names::Field, Some((_, map))) = (self.wants, self.path.split_last()) {
            let fields = document.value_mut(map).and_then(|map| map.try_downcast_mut::<BTreeMap<Id, FieldValue>>());
            return fields.into_iter().for_each(|fields| crate::rename::rekey(fields, &self.name.id, id));
        }
        let Some(value) = document.value_mut(&self.path).and_then(path::without_option) else { return };
        value.try_downcast_mut::<Id>().into_iter().for_each(|name| *name = id.clone());
        value.try_downcast_mut::<String>().into_iter().for_each(|name| *name = id.to_string());
    }
}

/// Every place in a project that names something. Checks share those of a document that has not changed.
#[derive(Clone, Debug, Default)]
pub struct Uses(pub(crate) Vec<Arc<[Use]>>);

impl From<Vec<Use>> for Uses {
    fn from(uses: Vec<Use>) -> Self {
        Self(uses.chunk_by(|a, b| a.doc == b.doc).map(Arc::from).collect())
    }
}

impl Uses {
    /// All of them, a document at a time.
    pub fn iter(&self) -> impl Iterator<Item = &Use> {
        self.0.iter().flat_map(|uses| uses.iter())
    }

    /// Those in one document.
    pub fn within(&self, doc: &DocId) -> &[Use] {
        self.0.iter().find(|uses| uses.first().is_some_and(|used| used.doc == *doc)).map_or(&[], |uses| uses)
    }
}

pub(crate) fn is_live(doc: &DocId, path: &[Step]) -> bool {
    match (doc.kind, path.first()) {
        (DocKind::Triggers, Some(Step::Name(field))) => field != "loose",
        (DocKind::Manifest, Some(Step::Name(field))) => field != "meant" && field != "stamps",
        (kind, _) => kind != DocKind::Scenario,
    }
}

/// Visits every plain value of a document.
pub(crate) fn walk_document<'a>(doc: &'a DocId, document: &'a Document, visit: &mut Visit<'a, '_>) {
    let around = Around { level: doc.as_owner(), ..Around::default() };
    document.parts().into_iter().for_each(|(mut path, part)| walk(part, &mut path, around, visit));
}

/// The use that a plain value is, if its field names something.
pub(crate) fn use_of(doc: &DocId, path: &[Step], value: &dyn PartialReflect, around: Around) -> Option<Use> {
    let &wants = around.declared::<Names>()?;
    let id = value.try_downcast_ref::<Id>().cloned().or_else(|| value.try_downcast_ref::<String>().map(Id::from))?;
    Some(Use {
        doc: doc.clone(),
        path: path.to_vec(),
        name: Name::new(wants, around.level, id),
        wants,
        owner: around.owner,
    })
}

/// A level that has only some entities.
pub(crate) fn as_level(entities: &Entities) -> Document {
    Document::Level(Level { entities: entities.clone(), ..Level::default() }.into())
}

pub(crate) fn uses_in(doc: &DocId, document: &Document) -> Vec<Use> {
    let mut uses = Vec::new();
    walk_document(doc, document, &mut |path, value, around| uses.extend(use_of(doc, path, value, around)));
    uses.extend(crate::fields::uses(doc, document));
    uses
}

impl Project {
    /// Every place that names something.
    pub fn uses_of(&self, name: &Name) -> Vec<Use> {
        self.uses_of_any(std::slice::from_ref(name))
    }

    /// Every place that names one of several things.
    pub fn uses_of_any(&self, names: &[Name]) -> Vec<Use> {
        let names: BTreeSet<&Name> = names.iter().collect();
        let documents: Vec<_> = self.documents().take_while(|_| !names.is_empty()).collect();
        documents
            .par_iter()
            .flat_map_iter(|(doc, document)| uses_in(doc, document))
            .filter(|used| names.contains(&used.name))
            .collect()
    }

    /// The name that a value of a document defines, or with no path the document itself.
    pub fn name_at(&self, doc: &DocId, path: &[Step]) -> Option<Name> {
        let document = self.get(doc)?;
        match (path, &document) {
            ([], _) => Some(Name::new(doc.kind.names()?, None, doc.id.clone())),
            ([Step::Name(list), Step::Index(index), ..], Document::Triggers(file)) if list == "triggers" => {
                Some(Name::new(Names::Trigger, None, file.triggers.get(*index)?.id.clone()))
            }
            ([Step::Name(map), Step::Name(id)], _) => {
                let (_, fields) = named_fields(document.value(&[])?)?;
                let &Declares(kind) = fields.iter().find(|field| field.name() == map)?.get_attribute()?;
                Some(Name::new(kind, Some(&doc.id), id.clone()))
            }
            _ => None,
        }
    }

    /// The document and the path that define a name. Dungeons and effects have no one place.
    pub fn definition(&self, name: &Name) -> Option<(DocId, Path)> {
        let (id, level) = (&name.id, || name.level.clone().map(|level| DocKind::Level.id(level)));
        let (doc, path) = match name.kind {
            Names::Flag => (DocId::manifest(), path!["flags", id]),
            Names::Item => (DocId::manifest(), path!["items", id]),
            Names::Monster => (DocId::manifest(), path!["monsters", id]),
            Names::EntityType => (DocId::manifest(), path!["entity_types", id]),
            Names::Field | Names::Choice => {
                let (of, field) = name.type_and_field()?;
                let mut kind = self.manifest.entity_types.get(&of)?.fields.get(&field)?.clone();
                (name.kind == Names::Field || kind.choices_mut()?.contains(id)).then_some(())?;
                (DocId::manifest(), path!["entity_types", &of, "fields", &field])
            }
            Names::Area => (level()?, path!["areas", id]),
            Names::Entity | Names::Door => (level()?, path!["entities", id]),
            Names::State => (DocKind::Animation.id(name.level.clone()?), path!["states", id]),
            Names::Parameter => (DocKind::Animation.id(name.level.clone()?), path!["parameters", id]),
            Names::Clip => {
                let sets = self.clip_sets_of(name.level.as_ref()?);
                let (set, _) = sets.into_iter().find(|(_, set)| set.clips.contains_key(id))?;
                (DocKind::Clips.id(set.clone()), path!["clips", id])
            }
            Names::Trigger => {
                let (file, index, _) = self.all_triggers().find(|(_, _, trigger)| trigger.id == *id)?;
                (DocKind::Triggers.id(file.clone()), path!["triggers", index])
            }
            kind => (DocKind::MANY.iter().find(|doc| doc.names() == Some(kind))?.id(id.clone()), Path::new()),
        };
        let document = self.get(&doc)?;
        (path.is_empty() || document.value(&path).is_some())
            .then_some((doc, path))
            .or_else(|| self.role_definition(name))
    }

    /// The names of a kind that a field may hold, sorted. Of a generated level they are those
    /// that it has on every seed. `compiled`, which may be of an older revision, adds the flags that
    /// are used but have no starting value, and the flags and triggers of stamped prefabs.
    pub fn known(&self, kind: Names, level: Option<&Id>, compiled: Option<&Compiled>) -> Vec<Id> {
        let given = level.filter(|_| kind.is_in_level()).into_iter().flat_map(|level| self.given_to(level));
        let graph = level.and_then(|id| self.animations.get_key_value(id));
        let level = level.and_then(|id| self.levels.get(id));
        let stamped = compiled.iter().flat_map(|compiled| compiled.generated.values()).map(|map| &map.wiring);
        let used = compiled
            .iter()
            .flat_map(|compiled| compiled.uses.iter())
            .filter(|used| used.name.kind == kind)
            .map(|used| &used.name.id);
        let mut names: Vec<Id> = match kind {
            Names::Flag => self
                .manifest
                .flags
                .keys()
                .chain(used)
                .chain(stamped.flat_map(|wiring| wiring.flags.keys()))
                .cloned()
                .collect(),
            Names::Item => self.manifest.items.keys().cloned().collect(),
            Names::Monster => self.manifest.monsters.keys().cloned().collect(),
            Names::EntityType => self.manifest.entity_types.keys().cloned().collect(),
            Names::Effect => {
                let uses = compiled.iter().flat_map(|compiled| compiled.uses.iter());
                let applied = uses.filter(|used| used.owner == "ApplyEffect").map(|used| used.name.id.clone());
                self.manifest
                    .items
                    .values()
                    .filter_map(|item| Some(item.effect.as_ref()?.kind.clone()))
                    .chain(applied)
                    .collect()
            }
            Names::Timer => {
                let started =
                    compiled.iter().flat_map(|compiled| compiled.uses.iter()).filter(|used| used.owner == "StartTimer");
                started.map(|used| used.name.id.clone()).collect()
            }
            Names::Dungeon => self.levels.values().filter_map(|level| level.dungeon.clone()).collect(),
            Names::Trigger => {
                let own = self.all_triggers().map(|(_, _, trigger)| trigger);
                own.chain(stamped.flat_map(|wiring| &wiring.triggers)).map(|trigger| trigger.id.clone()).collect()
            }
            Names::State => graph.iter().flat_map(|(_, graph)| graph.states.keys()).cloned().collect(),
            Names::Parameter => graph.iter().flat_map(|(_, graph)| graph.parameters.keys()).cloned().collect(),
            Names::Clip => {
                let sets = graph.iter().flat_map(|(id, _)| self.clip_sets_of(id));
                sets.flat_map(|(_, set)| set.plain_clips()).cloned().collect()
            }
            Names::Area => level.iter().flat_map(|level| level.areas.keys()).cloned().collect(),
            Names::Entity | Names::Door => {
                let own = level.iter().flat_map(|level| level.entities.iter().map(|(id, entity)| (id, &**entity)));
                let fits = |kind_of: &EntityKind| kind == Names::Entity || matches!(kind_of, EntityKind::Door(_));
                own.filter(|(_, entity)| fits(&entity.kind)).map(|(id, _)| id.clone()).collect()
            }
            kind => {
                DocKind::MANY.iter().filter(|doc| doc.names() == Some(kind)).flat_map(|doc| self.ids(*doc)).collect()
            }
        };
        names.extend(given.filter(|(given, _)| *given == kind).map(|(_, id)| id));
        names.retain(|name| !name.is_empty());
        names.sort_unstable();
        names.dedup();
        names
    }
}
