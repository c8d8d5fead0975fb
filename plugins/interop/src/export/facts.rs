//! A level's things as Tiled and LDtk can know them: an entity, for one, is a class with named values.

use std::collections::{BTreeMap, BTreeSet};

use barrow_crawl::{Entity, EntityKind, FieldValue};
use barrow_engine::Id;
use barrow_engine::grid::{Rect, Terrain};
use barrow_project::Level;
use barrow_tiles::{DrawList, Properties, Property};
use serde_json::Value;

use crate::kept::START;

/// An entity's class, and the values that are set on it.
pub struct Facts {
    /// Its kind's name, or its own type's.
    pub class: Id,
    /// Its values. What is not a plain one, such as a gate, is JSON text.
    pub fields: BTreeMap<Id, FieldValue>,
}

impl Facts {
    /// The facts of an entity.
    pub fn of(entity: &Entity) -> Self {
        let mut facts = match (&entity.kind, serde_json::to_value(&entity.kind).unwrap_or_default()) {
            (EntityKind::Custom { of, fields }, _) => Self { class: of.clone(), fields: fields.clone() },
            (_, Value::Object(tagged)) => {
                let (class, values) = tagged.into_iter().next().unwrap_or_default();
                let values = values.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
                Self { class: class.into(), fields: values.map(|(name, value)| (name.into(), plain(value))).collect() }
            }
            (_, name) => Self { class: name.as_str().unwrap_or_default().into(), fields: BTreeMap::new() },
        };
        if entity.hidden {
            facts.fields.entry("hidden".into()).or_insert(FieldValue::Boolean(true));
        }
        facts
    }
}

fn plain(value: &Value) -> FieldValue {
    match value {
        Value::Bool(value) => FieldValue::Boolean(*value),
        Value::Number(number) => FieldValue::Number(number.as_f64().unwrap_or_default()),
        Value::String(text) => FieldValue::Text(text.into()),
        _ => FieldValue::Text(value.to_string().into()),
    }
}

/// A level's properties, with its name and its dungeon among them.
pub fn level_properties(level: &Level) -> Properties {
    let named = [("name", Some(&level.name).filter(|name| !name.is_empty())), ("dungeon", level.dungeon.as_ref())];
    let named = named.into_iter().filter_map(|(key, text)| Some((key.into(), Property::Text(text?.to_string()))));
    named.chain(level.properties.clone()).collect()
}

/// The symbols that a terrain has.
pub fn symbols(terrain: &Terrain) -> BTreeSet<char> {
    let mut symbols = BTreeSet::new();
    for y in 0..terrain.rect().h {
        let row = terrain.symbols().read(Rect { y, h: 1, ..terrain.rect() });
        symbols.extend(row.chunk_by(|a, b| a == b).map(|run| run[0]));
    }
    symbols
}

/// The entities that a layer shows, but for the Start that an import added.
pub fn entities_on<'a>(
    level: &'a Level,
    list: &'a DrawList,
    layer: &'a str,
) -> impl Iterator<Item = (&'a Id, &'a Entity)> {
    let shown_by = |entity: &Entity| Some(&list.layers().get(list.entities_layer(entity.layer.as_deref())?)?.layer.id);
    let all = level.entities.iter().map(|(id, entity)| (id, &**entity));
    all.filter(move |(id, entity)| *id != START && shown_by(entity).is_some_and(|id| id == layer))
}
