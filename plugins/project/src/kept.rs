//! What another editor knows and Barrow has no place for. It is kept among the properties of a level,
//! a layer, a shape or a tileset, in a record by that editor's name, so that an export can give it back.

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_tiles::{Layer, Properties, Property};

/// The class of those records, and of the layers that an import adds so that a level can be played.
pub const IMPORTED: &str = "imported";
/// The id of the Start that an import adds. It is no part of the map, so Tiled and LDtk do not get it.
pub const START: &str = "imported_start";

/// The record of Tiled's own attributes.
pub const TILED: &str = "Tiled";
/// The record of LDtk's own settings.
pub const LDTK: &str = "LDtk";
/// The record of a level's place in its world: `name`, `x`, `y` and `depth`.
pub const WORLD: &str = "World";

/// In Tiled's record of an infinite map: the column and the row there of the level's first cell.
pub const ORIGIN: [&str; 2] = ["first column", "first row"];
/// In Tiled's record: the ids of the map's tilesets.
pub const TILESET_ORDER: &str = "tileset order";
/// In Tiled's record: each template by its file's name, as the text of a layer with one shape.
pub const TEMPLATES: &str = "object templates";
/// The class of a property that is a cell, with `x` and `y`.
pub const POINT: &str = "Point";
/// The class of a property that names an entity, with `level` and `entity`.
pub const ENTITY: &str = "Entity";

static NOTHING: Properties = Properties::new();

/// Keeps some values under a name, beside any that are kept there already.
pub fn keep(properties: &mut Properties, name: &str, fields: Properties) {
    if fields.is_empty() {
        return;
    }
    // A designer's own property of that name keeps it, and the record is found by how its name begins.
    let mut name = name.to_owned();
    while let Some(other) = properties.get_mut(name.as_str()) {
        match other {
            Property::Record { class, fields: earlier } if class == IMPORTED => return earlier.extend(fields),
            _ => name.push('_'),
        }
    }
    properties.insert(name.into(), Property::Record { class: IMPORTED.into(), fields });
}

fn fields(property: &Property) -> Option<&Properties> {
    match property {
        Property::Record { class, fields } if class == IMPORTED => Some(fields),
        _ => None,
    }
}

/// The designer's own properties.
pub fn own(properties: &Properties) -> impl Iterator<Item = (&Id, &Property)> {
    properties.iter().filter(|(_, property)| fields(property).is_none())
}

/// Values by name, for [`keep`].
pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Option<Property>)>) -> Properties {
    fields.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect()
}

/// Whether an import added this layer.
pub fn is_added(layer: &Layer) -> bool {
    layer.class == IMPORTED
}

/// One record, which is empty if nothing was kept.
#[derive(Clone, Copy)]
pub struct Kept<'a>(pub &'a Properties);

impl<'a> Kept<'a> {
    /// The record of a name.
    pub fn of(properties: &'a Properties, name: &str) -> Self {
        let mut named = properties.iter().filter(|(key, _)| key.trim_end_matches('_') == name);
        Self(named.find_map(|(_, property)| fields(property)).unwrap_or(&NOTHING))
    }

    /// A whole number.
    pub fn int(self, name: &str) -> Option<i32> {
        if let Some(Property::Int(value)) = self.0.get(name) { i32::try_from(*value).ok() } else { None }
    }

    /// The [`ORIGIN`] of an infinite map.
    pub fn origin(self) -> Option<Cell> {
        Some(Cell::new(self.int(ORIGIN[0])?, self.int(ORIGIN[1])?))
    }

    /// A number with a fraction.
    pub fn float(self, name: &str) -> Option<f64> {
        if let Some(Property::Float(value)) = self.0.get(name) { Some(*value) } else { None }
    }

    /// A text.
    pub fn text(self, name: &str) -> Option<&'a str> {
        if let Some(Property::Text(value)) = self.0.get(name) { Some(value) } else { None }
    }
}
