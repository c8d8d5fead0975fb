//! The roles and entities that pipelines give to generated levels.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_engine::path::Path;
use barrow_engine::shared::Shared;
use barrow_procgen::{Named, Pipeline, RoleName};

use crate::hand::HandEdits;
use crate::names::walk_document;
use crate::rename::rekey;
use crate::{DocId, DocKind, Level, Name, Project};

fn split(named: Named) -> (Names, Id) {
    match named {
        Named::Area(id) => (Names::Area, id),
        Named::Entity(id) => (Names::Entity, id),
        Named::Door(id) => (Names::Door, id),
    }
}

impl Project {
    /// The pipeline that generates a level.
    pub fn pipeline_of(&self, level: &Level) -> Option<&Shared<Pipeline>> {
        self.pipelines.get(&level.generated.as_ref()?.pipeline)
    }

    /// The areas, entities and doors that a generated level has on every seed.
    pub(crate) fn given_to(&self, level: &Id) -> BTreeSet<(Names, Id)> {
        let pipeline = self.levels.get(level).and_then(|level| self.pipeline_of(level));
        pipeline.iter().flat_map(|pipeline| pipeline.gives(&self.sources_for(pipeline))).map(split).collect()
    }

    /// The prefab and its entity of which an entity of a generated level is a copy, if it is one.
    pub fn stamped_from(&self, level: &Id, entity: &Id) -> Option<(Id, Id)> {
        let doc = self.levels.get(level).filter(|doc| !doc.entities.contains_key(entity))?;
        let pipeline = self.pipeline_of(doc)?;
        let prefabs = self.sources_for(pipeline).levels;
        let all = prefabs.iter().flat_map(|(prefab, painted)| painted.entities.keys().map(move |own| (prefab, own)));
        let alike = all.filter(|(_, own)| entity.strip_suffix(own.as_str()).is_some_and(|stamp| stamp.ends_with('_')));
        let best = alike.max_by_key(|(prefab, own)| (entity.starts_with(prefab.as_str()), own.len()))?;
        Some((best.0.clone(), best.1.clone()))
    }

    /// The fields that hold the name of a role, in the pipelines that a level runs.
    fn role_fields(&self, level: &Id) -> Vec<(DocId, Path, Id)> {
        let Some(from) = self.levels.get(level).and_then(|level| level.generated.as_ref()) else { return Vec::new() };
        let inner = self.pipelines.get(&from.pipeline).map(|pipeline| self.sources_for(pipeline).pipelines);
        let mut fields = Vec::new();
        for id in [&from.pipeline].into_iter().chain(inner.iter().flat_map(|inner| inner.keys())) {
            let doc = DocKind::Pipeline.id(id.clone());
            let Some(document) = self.get(&doc) else { continue };
            walk_document(&doc, &document, &mut |path, value, around| {
                let role = around.declared::<RoleName>().and(value.try_downcast_ref::<Id>());
                fields.extend(role.map(|role| (doc.clone(), path.to_vec(), role.clone())));
            });
        }
        fields
    }

    /// The parameter of a pass that first has the name of a role.
    pub(crate) fn role_definition(&self, name: &Name) -> Option<(DocId, Path)> {
        let level = name.level.as_ref().filter(|_| name.kind.is_in_level())?;
        // `at` only says where stairs stand.
        let defines = |(_, path, role): &(DocId, Path, Id)| *role == name.id && path.last() != Some(&"at".into());
        self.role_fields(level).into_iter().find(defines).map(|(doc, path, _)| (doc, path))
    }

    /// Keeps the hand edits of a level with a role or an entity that has a new name.
    pub(crate) fn move_hand_edits(&mut self, level: &Id, (kind, old): (Names, &Id), new: &Id) {
        let Some(level): Option<&mut Level> = self.levels.get_mut(level).map(|level| &mut **level) else { return };
        let Some(from) = &mut level.generated else { return };
        let HandEdits { patches, entities, areas, removed } = &mut *from.edits;
        // One that was changed by hand is the level's own, under the generated one's id.
        if kind == Names::Area {
            rekey(&mut level.areas, old, new);
            rekey(areas, old, new);
        } else {
            rekey(&mut level.entities, old, new);
            rekey(entities, old, new);
        }
        let anchors = patches.iter_mut().flat_map(|patch| &mut patch.anchor);
        for anchor in anchors.chain(entities.values_mut()).chain(areas.values_mut()).filter(|it| it.role == *old) {
            anchor.role = new.clone();
        }
        if removed.remove(old) {
            removed.insert(new.clone());
        }
    }

    /// A level, and every other that shares with it, or with one of those, a pipeline that has the name of a role.
    fn sharing_role(&self, level: &Id, role: &Id) -> BTreeSet<Id> {
        let having = |level: &Id| {
            let fields = self.role_fields(level).into_iter().filter(|(.., id)| id == role);
            (level.clone(), fields.map(|(doc, ..)| doc).collect::<BTreeSet<_>>())
        };
        let (mut others, mut docs) = (Vec::from_iter(self.levels.keys().map(having)), having(level).1);
        let mut levels = BTreeSet::from([level.clone()]);
        while let Some(next) = others.iter().position(|(_, own)| !own.is_disjoint(&docs)) {
            let (level, own) = others.swap_remove(next);
            levels.insert(level);
            docs.extend(own);
        }
        levels
    }

    /// Renames a role in the pipelines of its level, and returns how many uses followed. Names that are
    /// made of it follow too, on every level that runs those pipelines.
    pub(crate) fn rename_role(&mut self, level: &Id, old: &Id, new: &Id) -> Result<usize, String> {
        let (mut renamed, levels) = (self.clone(), self.sharing_role(level, old));
        let fields: BTreeSet<_> = levels.iter().flat_map(|level| self.role_fields(level)).collect();
        if let Some(level) = levels.iter().find(|level| self.given_to(level).iter().any(|(_, id)| id == new)) {
            return Err(format!("the pipeline of {level} already gives out {new}"));
        }
        let in_stamps = |level| renamed.follow_in_stamps(&Name::new(Names::Area, Some(level), old.clone()), new);
        let mut uses = levels.iter().map(in_stamps).sum::<Result<usize, _>>()?;
        let write = |project: &mut Self, doc: &DocId, path: &Path, id: &Id| {
            project.change(doc, |document| document.value_mut(path).map(|field| field.try_apply(id).is_ok()));
        };
        fields.iter().filter(|(.., role)| role == old).for_each(|(doc, path, _)| write(&mut renamed, doc, path, new));
        let mut changes = BTreeMap::new();
        for level in &levels {
            for (kind, id) in &self.given_to(level) - &renamed.given_to(level) {
                let Some(rest) = id.strip_prefix(old.as_str()) else { continue };
                let id_now = Id::from(format!("{new}{rest}"));
                uses += renamed.repoint(&Name::new(kind, Some(level), id.clone()), &id_now);
                renamed.move_hand_edits(level, (kind, &id), &id_now);
                changes.insert(id, id_now);
            }
        }
        for (doc, path, role) in &fields {
            changes.get(role).into_iter().for_each(|id| write(&mut renamed, doc, path, id));
        }
        *self = renamed;
        Ok(uses)
    }
}
