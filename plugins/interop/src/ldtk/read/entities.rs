//! Entity definitions as the project's own types, and their instances.

use std::collections::BTreeMap;

use barrow_crawl::{Entity, EntityKind, EntityType, FieldKind, FieldValue};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_project::Level;

use super::tilesets::Sprites;
use super::{Placed, Reader, color, file};
use crate::ldtk::place;
use crate::naming::{Namer, or};

/// What the file's entities are called in the project.
#[derive(Default)]
pub struct Types {
    /// The id of each type, by the uid of its definition.
    by_uid: BTreeMap<i64, Id>,
    /// The level and the id of each entity.
    pub by_iid: BTreeMap<String, (Id, Id)>,
}

/// A level's entities with their layers and their ids.
fn named(level: &file::Level) -> impl Iterator<Item = (&file::Layer, &file::Entity, Id)> {
    let mut names = Namer::without([crate::kept::START]);
    let all = level.layers().iter().flat_map(|layer| layer.entity_instances.iter().map(move |entity| (layer, entity)));
    all.map(move |(layer, entity)| (layer, entity, names.fresh(&or(&entity.identifier, "entity").to_lowercase())))
}

/// The cell of the map that an entity stands on, and how many pixels its pivot is from where that cell has it.
fn standing(entity: &file::Entity, def: &file::EntityDef, grid: u32, map: Rect) -> (Cell, [i64; 2]) {
    let [(x, by_x), (y, by_y)] = [(0, def.pivot_x, map.w), (1, def.pivot_y, map.h)].map(|(axis, pivot, cells)| {
        // A pivot on an entity's far edge lies on the line after its cell.
        let inside = entity.px[axis] - if pivot >= 1.0 { 1.0 } else { 0.0 };
        let cell = ((inside / f64::from(grid)).floor() as i32).clamp(0, (cells - 1).max(0));
        (cell, (entity.px[axis] as i64).saturating_sub(place::snapped(cell, pivot, grid)))
    });
    (Cell::new(x, y), [by_x, by_y])
}

fn number(default: f64, fractional: bool) -> FieldKind {
    FieldKind::Number { min: None, max: None, fractional, default }
}

impl Reader<'_> {
    /// Declares a type for each definition, and names every entity so that any can refer to any other.
    pub(super) fn entity_types(&mut self, levels: &[Placed], sprites: &Sprites) {
        for Placed { id: level, level: from, .. } in levels {
            self.types.by_iid.extend(named(from).map(|(_, entity, id)| (entity.iid.clone(), (level.clone(), id))));
        }
        let mut names = Namer::without(self.import.project.manifest.entity_types.keys());
        for def in &self.defs.entities {
            let mut fields: BTreeMap<Id, _> =
                def.field_defs.iter().map(|field| (field.identifier.as_str().into(), self.field_kind(field))).collect();
            if def.resizable_x || def.resizable_y || [def.width, def.height] != [self.grid as i32; 2] {
                fields.extend(
                    place::SIZE
                        .into_iter()
                        .zip([def.width, def.height])
                        .map(|(name, side)| (name.into(), number(side.into(), false))),
                );
            }
            if [def.pivot_x, def.pivot_y] != [0.0; 2] {
                fields.extend(
                    place::PIVOT
                        .into_iter()
                        .zip([def.pivot_x, def.pivot_y])
                        .map(|(name, at)| (name.into(), number(at, true))),
                );
            }
            let kind = EntityType {
                sprite: sprites.get(&def.uid).cloned(),
                color: color(&def.color).unwrap_or_default(),
                fields,
                ..EntityType::default()
            };
            let types = &mut self.import.project.manifest.entity_types;
            let wanted = or(&def.identifier, "Entity");
            let id = if types.get(wanted) == Some(&kind) { wanted.into() } else { names.fresh(wanted) };
            types.insert(id.clone(), kind);
            self.types.by_uid.insert(def.uid, id);
            self.import.skip("Entities get readable ids in place of their iids, and an export makes new iids.");
            if !def.tags.is_empty() || def.max_count > 0 {
                self.import.skip("The tags of entities, the limits on their counts, and how LDtk shows their fields are not carried over.");
            }
        }
    }

    pub(super) fn place_entities(&mut self, id: &Id, from: &file::Level, level: &mut Level) {
        let defs: BTreeMap<_, _> = self.defs.entities.iter().map(|def| (def.uid, def)).collect();
        for (layer, entity, name) in named(from) {
            let Some((def, of)) = defs.get(&entity.def_uid).zip(self.types.by_uid.get(&entity.def_uid).cloned()) else {
                self.import.skip(format!("Entities of {} have no definition, and are left out.", entity.identifier));
                continue;
            };
            let (at, offset) = standing(entity, def, self.grid, level.terrain.rect());
            let size = [entity.width.unwrap_or(def.width), entity.height.unwrap_or(def.height)];
            let mut fields = BTreeMap::new();
            let places = [
                (place::OFFSET, offset, [0; 2]),
                (place::SIZE, size.map(i64::from), [def.width, def.height].map(i64::from)),
            ];
            for (names, values, usual) in places.into_iter().filter(|(_, values, usual)| values != usual) {
                for ((name, value), usual) in names.into_iter().zip(values).zip(usual) {
                    self.declare(&of, name, number(usual as f64, false));
                    fields.extend((value != usual).then(|| (name.into(), FieldValue::Number(value as f64))));
                }
            }
            let manifest = self.import.project.manifest.clone();
            for field in &entity.field_instances {
                let Some(kind) =
                    manifest.entity_types.get(&of).and_then(|kind| kind.fields.get(field.identifier.as_str()))
                else {
                    self.import.skip(format!("The field {} has no definition, and is left out.", field.identifier));
                    continue;
                };
                // An unset point is an empty one, so a point on the entity's own cell must be set.
                let is_usual = |value: &FieldValue| *kind != FieldKind::Point && *value == kind.default_value(id, at);
                let value = self.field_value(kind, &field.value, &field.identifier).filter(|value| !is_usual(value));
                fields.extend(value.map(|value| (field.identifier.as_str().into(), value)));
            }
            let layer = self.layer_ids.get(&layer.layer_def_uid).cloned();
            level.entities.insert(name, Entity { layer, ..Entity::new(at, EntityKind::Custom { of, fields }) }.into());
        }
    }

    /// Gives a type a field for where its entities lie, once one of them needs it.
    fn declare(&mut self, of: &Id, name: &str, kind: FieldKind) {
        let manifest = &mut self.import.project.manifest;
        if manifest.entity_types.get(of).is_some_and(|known| !known.fields.contains_key(name)) {
            manifest.entity_types.entry(of.clone()).or_default().fields.insert(name.into(), kind);
        }
        self.import.skip(
            "Each entity stands on one cell. Its size and its place in pixels are fields of it, which exports use.",
        );
    }
}
