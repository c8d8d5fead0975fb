//! Renaming something, with every use following.

use std::collections::BTreeMap;

use barrow_crawl::FieldKind;
use barrow_engine::jobs::Progress;
use barrow_engine::meta::Names;
use barrow_engine::{Id, disk};
use barrow_tiles::Art;

use crate::{DocId, DocKind, Document, Generator, Name, Project, TriggerFile};

/// Moves an entry of a map to another key.
pub fn rekey<T>(map: &mut BTreeMap<Id, T>, old: &Id, new: &Id) {
    if let Some(value) = map.remove(old) {
        map.insert(new.clone(), value);
    }
}

impl Project {
    /// Renames a document, and returns how many uses followed.
    pub fn rename_document(&mut self, doc: &DocId, new: &str) -> Result<usize, String> {
        let new = Id::from(disk::composed(new));
        if doc.id == new {
            return Ok(0);
        }
        let (mut renamed, name) = (self.clone(), doc.kind.names().map(|kind| Name::new(kind, None, doc.id.clone())));
        let uses = match name {
            Some(name) => renamed.follow_in_stamps(&name, &new)? + renamed.repoint(&name, &new),
            None => 0,
        };
        let mut document =
            renamed.remove(doc).ok_or_else(|| format!("there is no {} named {}", doc.kind.noun(), doc.id))?;
        if let Document::Level(level) = &mut document
            && let Some(from) = level.generated.as_mut().filter(|from| from.varies)
        {
            from.stream = from.stream.take().or(Some(doc.id.clone())).filter(|stream| *stream != new);
        }
        renamed.create(&new, document)?;
        let main = self.main_tileset().map(|main| if DocKind::Tileset.id(main.clone()) == *doc { &new } else { main });
        renamed.keep_main_tileset(main);
        *self = renamed;
        Ok(uses)
    }

    /// The ids of the areas or the entities, as a name is one or the other, on the map that its level's pipeline makes.
    fn generated_like(&self, name: &Name) -> Vec<Id> {
        let level = name.level.as_ref().filter(|_| name.kind.is_in_level());
        match level.and_then(|level| Generator::default().base(self, level, &Progress::default())) {
            Some(base) if name.kind == Names::Area => base.areas.keys().cloned().collect(),
            base => base.iter().flat_map(|base| base.entities.keys()).cloned().collect(),
        }
    }

    /// Renames anything that has a name, and returns how many uses followed. An error changes nothing.
    pub fn rename(&mut self, name: &Name, new: &str) -> Result<usize, String> {
        if let Some(kind) = DocKind::MANY.iter().find(|kind| kind.names() == Some(name.kind)) {
            return self.rename_document(&kind.id(name.id.clone()), new);
        }
        if let Some((set, _)) = (name.kind == Names::Clip).then(|| self.definition(name)).flatten() {
            return self.rename_clip(&set.id, &name.id, new);
        }
        let (noun, old, new) = (name.kind.noun(), &name.id, Id::from(new.trim()));
        // Flags, dungeons and effects exist by being used.
        let is_open = matches!(name.kind, Names::Flag | Names::Dungeon | Names::Effect | Names::Timer);
        let exists = |id: &Id| {
            let name = Name { id: id.clone(), ..name.clone() };
            self.definition(&name).is_some() || (is_open && !self.uses_of(&name).is_empty())
        };
        let generated = self.generated_like(name);
        if !exists(old) {
            return Err(format!("there is no {noun} named {old}"));
        } else if *old == new {
            return Ok(0);
        } else if new.is_empty() {
            return Err("a name cannot be empty".into());
        } else if exists(&new) || generated.contains(&new) {
            return Err(format!("another {noun} is already named {new}"));
        }
        let replaces_one = generated.contains(old);
        // An area that was reshaped by hand is still its pipeline's, which would give it out again.
        let is_generated_area = replaces_one && name.kind == Names::Area;
        let definition = if is_generated_area { self.role_definition(name) } else { self.definition(name) };
        match name.level.as_ref().zip(definition) {
            Some((level, (doc, _))) if doc.kind == DocKind::Pipeline => return self.rename_role(level, old, &new),
            None if is_generated_area => return Err(format!("the level's pipeline names the area {old}")),
            _ => {}
        }
        let uses = self.follow_in_stamps(name, &new)? + self.repoint(name, &new);
        let Some((doc, _)) = self.definition(name) else { return Ok(uses) };
        self.keep_look(name, &new);
        match name.kind {
            Names::Flag => rekey(&mut self.manifest.flags, old, &new),
            Names::Item => rekey(&mut self.manifest.items, old, &new),
            Names::Monster => rekey(&mut self.manifest.monsters, old, &new),
            Names::EntityType => rekey(&mut self.manifest.entity_types, old, &new),
            Names::Field | Names::Choice => {
                let Some((of, field)) = name.type_and_field() else { return Ok(uses) };
                let Some(fields) = self.manifest.entity_types.get_mut(&of).map(|kind| &mut kind.fields) else {
                    return Ok(uses);
                };
                match fields.get_mut(&field).and_then(FieldKind::choices_mut).filter(|_| name.kind == Names::Choice) {
                    Some(choices) => {
                        choices.iter_mut().filter(|choice| *choice == old).for_each(|choice| *choice = new.clone())
                    }
                    None => rekey(fields, old, &new),
                }
            }
            Names::Area => self.levels.get_mut(&doc.id).into_iter().for_each(|level| {
                rekey(&mut level.areas, old, &new);
                level.generated.iter_mut().for_each(|from| rekey(&mut from.edits.areas, old, &new));
            }),
            Names::Entity => self.levels.get_mut(&doc.id).into_iter().for_each(|level| {
                rekey(&mut level.entities, old, &new);
                if let Some(from) = &mut level.generated {
                    rekey(&mut from.edits.entities, old, &new);
                    // It stood in for the generated one, which would now come back.
                    from.edits.removed.extend(replaces_one.then(|| old.clone()));
                }
            }),
            Names::State => self.animations.get_mut(&doc.id).into_iter().for_each(|graph| {
                rekey(&mut graph.states, old, &new);
                rekey(&mut graph.canvas, old, &new);
            }),
            Names::Parameter => {
                self.animations.get_mut(&doc.id).into_iter().for_each(|graph| rekey(&mut graph.parameters, old, &new))
            }
            Names::Trigger => self.triggers.get_mut(&doc.id).into_iter().for_each(|file| {
                let file: &mut TriggerFile = file;
                file.triggers
                    .iter_mut()
                    .find(|trigger| trigger.id == *old)
                    .into_iter()
                    .for_each(|trigger| trigger.id = new.clone());
                rekey(&mut file.canvas, old, &new);
            }),
            _ => {}
        }
        Ok(uses)
    }

    /// A kind with no sprite of its own looks like the sprite of its id, which the new id would not find.
    fn keep_look(&mut self, name: &Name, new: &Id) {
        let tilesets = self.tilesets.values().map(|tileset| &**tileset).chain([Art::built_in_tileset()]);
        let has_sprite = { tilesets }.any(|tileset| tileset.sprites.contains_key(&name.id));
        let sprite = match name.kind {
            Names::Item => self.manifest.items.get_mut(&name.id).map(|kind| &mut kind.sprite),
            Names::Monster => self.manifest.monsters.get_mut(&name.id).map(|kind| &mut kind.sprite),
            Names::EntityType => self.manifest.entity_types.get_mut(&name.id).map(|kind| &mut kind.sprite),
            _ => None,
        };
        if let Some(sprite) = sprite {
            *sprite = sprite.take().or(has_sprite.then(|| name.id.clone())).filter(|sprite| sprite != new);
        }
    }

    /// Makes every use of a name say `new`, and returns how many there were.
    pub(crate) fn repoint(&mut self, name: &Name, new: &Id) -> usize {
        self.rename_in_kept(name, new);
        self.repoint_all(&BTreeMap::from([(name.clone(), new.clone())]))
    }

    /// The same for several names at once.
    pub(crate) fn repoint_all(&mut self, changes: &BTreeMap<Name, Id>) -> usize {
        let uses = self.uses_of_any(&Vec::from_iter(changes.keys().cloned()));
        for in_one in uses.chunk_by(|a, b| a.doc == b.doc) {
            let changed = in_one.iter().filter_map(|used| Some((used, changes.get(&used.name)?)));
            self.change(&in_one[0].doc, |document| changed.for_each(|(used, new)| used.rewrite(document, new)));
        }
        uses.len()
    }
}
