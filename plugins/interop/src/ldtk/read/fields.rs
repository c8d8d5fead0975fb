//! LDtk's fields: those of entities as the fields of our types, and those of levels as properties.

use barrow_crawl::{FieldKind, FieldValue};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_tiles::{Properties, Property};
use serde_json::Value;

use super::{Reader, color, file};
use crate::ldtk::NO_CHOICE;

/// The type of a list's items, if this is the type of a list.
fn item_type(kind: &str) -> Option<&str> {
    kind.strip_prefix("Array<")?.strip_suffix('>')
}

/// The name of an enum, if this is the type of one.
fn enum_name(kind: &str) -> Option<&str> {
    kind.strip_prefix("LocalEnum.").or_else(|| kind.strip_prefix("ExternEnum."))
}

fn point(value: &Value) -> Option<Cell> {
    let along = |key: &str| i32::try_from(value.get(key)?.as_i64()?).ok();
    Some(Cell::new(along("cx")?, along("cy")?))
}

fn words(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Reader<'_> {
    /// What a field of an entity type holds.
    pub(super) fn field_kind(&mut self, def: &file::FieldDef) -> FieldKind {
        let (kind, default) = (item_type(&def.kind).unwrap_or(&def.kind), &def.default_override["params"][0]);
        let item = match (kind, enum_name(kind)) {
            ("Int" | "Float", _) => FieldKind::Number {
                min: def.min,
                max: def.max,
                fractional: kind == "Float",
                default: default.as_f64().unwrap_or(0.0),
            },
            ("Bool", _) => FieldKind::Boolean { default: default.as_bool().unwrap_or(false) },
            ("Color", _) => FieldKind::Color,
            ("Point", _) => FieldKind::Point,
            ("EntityRef", _) => FieldKind::Entity,
            (_, Some(name)) => {
                let found =
                    self.defs.enums.iter().chain(&self.defs.external_enums).find(|other| other.identifier == name);
                let values = found.into_iter().flat_map(|found| &found.values).map(|value| Id::from(&value.id));
                self.import
                    .skip("Enums are the choices of each field that uses them, without their names, icons and files.");
                FieldKind::Choice(def.can_be_null.then_some(NO_CHOICE.into()).into_iter().chain(values).collect())
            }
            _ => {
                if !matches!(kind, "String" | "Multilines") {
                    self.import.skip(format!("Fields of the type {kind} are text now."));
                }
                FieldKind::Text { default: default.as_str().unwrap_or_default().into() }
            }
        };
        if item_type(&def.kind).is_some() { FieldKind::List(item.into()) } else { item }
    }

    /// The level and the id of the entity that a reference names.
    fn referred(&mut self, value: &Value) -> Option<(Id, Id)> {
        let found = self.types.by_iid.get(value["entityIid"].as_str()?).cloned();
        if found.is_none() {
            self.import.skip("References to entities that are not in the file are left empty.");
        }
        found
    }

    /// The value of an entity's field, or `None` for one that is empty.
    pub(super) fn field_value(&mut self, kind: &FieldKind, value: &Value, name: &str) -> Option<FieldValue> {
        Some(match (kind, value) {
            (FieldKind::Number { .. }, Value::Null) => {
                self.import.skip(format!("Where the number {name} was empty, it has its default."));
                return None;
            }
            (FieldKind::Text { .. }, Value::Null) => FieldValue::Text(Id::default()),
            (FieldKind::Choice(choices), Value::Null) => {
                FieldValue::Choice(choices.first().filter(|first| *first == NO_CHOICE)?.clone())
            }
            (_, Value::Null) => return None,
            (FieldKind::Number { .. }, _) => FieldValue::Number(value.as_f64()?),
            (FieldKind::Boolean { .. }, _) => FieldValue::Boolean(value.as_bool()?),
            (FieldKind::Color, _) => FieldValue::Color(color(value.as_str()?)?),
            (FieldKind::Point, _) => FieldValue::Point(point(value)?),
            (FieldKind::Choice(_), _) => FieldValue::Choice(words(value).into()),
            (FieldKind::Entity, _) => {
                self.referred(value).map(|(level, entity)| FieldValue::Entity { level, entity })?
            }
            (FieldKind::List(kind), _) => {
                let items = value.as_array()?;
                let kept: Vec<_> = items.iter().filter_map(|item| self.field_value(kind, item, name)).collect();
                if kept.len() < items.len() {
                    self.import.skip(format!("Empty items of the list {name} are left out."));
                }
                FieldValue::List(kept)
            }
            _ => FieldValue::Text(words(value).into()),
        })
    }

    /// A level's fields. An empty one is left out.
    pub(super) fn level_fields(&mut self, fields: &[file::Field]) -> Properties {
        fields
            .iter()
            .filter_map(|field| Some((field.identifier.as_str().into(), self.property(&field.kind, &field.value)?)))
            .collect()
    }

    fn property(&mut self, kind: &str, value: &Value) -> Option<Property> {
        let record = |class: &str, fields: [(&str, Property); 2]| Property::Record {
            class: class.into(),
            fields: fields.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        };
        Some(match (kind, item_type(kind).filter(|item| item_type(item).is_none()), enum_name(kind)) {
            _ if value.is_null() => return None,
            (_, Some(item), _) => {
                Property::List(value.as_array()?.iter().filter_map(|value| self.property(item, value)).collect())
            }
            (_, _, Some(of)) => Property::Choice { of: of.into(), value: words(value) },
            ("Int", ..) => Property::Int(value.as_i64()?),
            ("Float", ..) => Property::Float(value.as_f64()?),
            ("Bool", ..) => Property::Bool(value.as_bool()?),
            ("Color", ..) => Property::Color(color(value.as_str()?)?),
            ("FilePath", ..) => Property::File(words(value)),
            ("Point", ..) => point(value).map(|Cell { x, y }| {
                record(crate::kept::POINT, [("x", Property::Int(x.into())), ("y", Property::Int(y.into()))])
            })?,
            ("EntityRef", ..) => {
                let (level, entity) = self.referred(value)?;
                record(
                    crate::kept::ENTITY,
                    [("level", Property::Text(level.into())), ("entity", Property::Text(entity.into()))],
                )
            }
            _ => Property::Text(words(value)),
        })
    }
}
