//! The names and the cells in what an import has [kept](crate::kept) of a level follow renames, resizing and copying.

use barrow_engine::grid::Cell;
use barrow_engine::meta::Names;
use barrow_engine::{Id, text};
use barrow_tiles::{Properties, Property, ShapeLayer};

use crate::kept::{ENTITY, IMPORTED, ORIGIN, POINT, TEMPLATES, TILED, TILESET_ORDER, WORLD};
use crate::{Level, Name, Project};

/// Visits each record at any depth, with its class, or its name if it is an import's own.
fn each_record(properties: &mut Properties, visit: &mut impl FnMut(&str, &mut Properties)) {
    for (name, property) in properties {
        property.for_each_mut(&mut |property| {
            if let Property::Record { class, fields } = property {
                visit(if class == IMPORTED { name.trim_end_matches('_') } else { class }, fields);
            }
        });
    }
}

fn replace(property: Option<&mut Property>, old: &str, new: &str) {
    if let Some(Property::Text(text)) = property.filter(|text| matches!(text, Property::Text(text) if text == old)) {
        *text = new.to_owned();
    }
}

fn rename_tileset(tiled: &mut Properties, old: &Id, new: &Id) {
    if let Some(Property::List(order)) = tiled.get_mut(TILESET_ORDER) {
        order.iter_mut().for_each(|id| replace(Some(id), old, new));
    }
    let Some(Property::Record { fields: templates, .. }) = tiled.get_mut(TEMPLATES) else { return };
    for template in templates.values_mut() {
        let Property::Text(source) = template else { continue };
        let layer = text::read::<ShapeLayer>(source).value.ok().filter(|layer| layer.tilesets.contains(old));
        let Some(mut layer) = layer else { continue };
        layer.tilesets.iter_mut().filter(|id| *id == old).for_each(|id| *id = new.clone());
        text::write(&layer).into_iter().for_each(|renamed| *source = renamed);
    }
}

impl Project {
    pub(crate) fn rename_in_kept(&mut self, name: &Name, new: &Id) {
        let is_of_its_level = |fields: &Properties| matches!(fields.get("level"), Some(Property::Text(level)) if Some(&**level) == name.level.as_deref());
        let mut rename = |record: &str, fields: &mut Properties| match (record, name.kind) {
            (TILED, Names::Tileset) => rename_tileset(fields, &name.id, new),
            (ENTITY, Names::Level) => replace(fields.get_mut("level"), &name.id, new),
            (ENTITY, Names::Entity) if is_of_its_level(fields) => replace(fields.get_mut("entity"), &name.id, new),
            _ => {}
        };
        for level in self.levels.values_mut().filter(|level| !level.properties.is_empty()) {
            let mut properties = level.properties.clone();
            each_record(&mut properties, &mut rename);
            if properties != level.properties {
                level.properties = properties;
            }
        }
    }
}

impl Level {
    /// Follows a resizing after which an old cell is the first.
    pub(crate) fn shift_kept(&mut self, first: Cell) {
        let [x, y] = self.grid.pixel_step(first).map(|pixels| pixels as i32);
        each_record(&mut self.properties, &mut |record, fields| {
            let (names, by) = match record {
                WORLD => (["x", "y"], [x, y]),
                TILED => (ORIGIN, [first.x, first.y]),
                POINT => (["x", "y"], [first.x, first.y].map(i32::saturating_neg)),
                _ => return,
            };
            for (name, by) in names.into_iter().zip(by) {
                if let Some(Property::Int(number)) = fields.get_mut(name) {
                    *number = number.saturating_add(by.into());
                }
            }
        });
    }

    /// Takes a copy out of the place that its original has in their world.
    pub(crate) fn leave_world(&mut self) {
        let is_place = |it: &Property| matches!(it, Property::Record { class, .. } if class == IMPORTED);
        self.properties.retain(|name, property| name.trim_end_matches('_') != WORLD || !is_place(property));
    }
}
