//! Any reflected value as JSON, and the JSON Schema of its type. The two halves follow the same rules,
//! so an export always passes its schema, and a field's doc comment is its description.
//!
//! A struct is an object with all its fields. An enum whose variants hold nothing is a string. Any other
//! enum is an object whose `type` names the variant, beside the variant's fields. An option is its value or null.

use std::any::TypeId;
use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::dice::Dice;
use barrow_tiles::{Flip, Pattern};
use barrow_triggers::FlagValue;
use bevy_reflect::enums::{EnumInfo, VariantInfo};
use bevy_reflect::{NamedField, PartialReflect, ReflectRef, TypeInfo};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Map, Value, json};

use crate::naming::Namer;

/// Names an enum's variant.
const TAG: &str = "type";

/// The types that reflection does not see into, each with its schema. Serde writes them.
macro_rules! leaves {
    ($($($leaf:ty),+ => $schema:tt;)*) => {
        fn write_leaf<S: Serializer>(value: &dyn PartialReflect, serializer: S) -> Result<S::Ok, S::Error> {
            $($(if let Some(leaf) = value.try_downcast_ref::<$leaf>() {
                return leaf.serialize(serializer);
            })+)*
            serializer.serialize_none()
        }

        fn leaf_schema(id: TypeId) -> Value {
            $($(if id == TypeId::of::<$leaf>() {
                return json!($schema);
            })+)*
            json!({})
        }
    };
}

leaves! {
    i32, u32, u16, u8, i8, i16, i64, u64, usize => {"type": "integer"};
    Id, String, char, Pattern, Flip => {"type": "string"};
    Dice => {"type": ["integer", "string"]};
    bool => {"type": "boolean"};
    f32, f64 => {"type": ["number", "null"]};
    Color => {"type": "string", "pattern": "^#([0-9a-f]{2}){3,4}$"};
    FlagValue => {"type": ["boolean", "integer", "string"]};
}

fn is_option(info: &EnumInfo) -> bool {
    info.type_path().starts_with("core::option::Option<")
}

fn is_plain(info: &EnumInfo) -> bool {
    info.iter().all(|variant| matches!(variant, VariantInfo::Unit(_)))
}

/// The key of the unnamed field of a variant that has so many.
fn unnamed(index: usize, count: usize) -> String {
    if count == 1 { "value".to_owned() } else { format!("value{index}") }
}

/// A value to serialize by these rules.
pub struct Json<'a>(pub &'a dyn PartialReflect);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.0.reflect_ref(), self.0.get_represented_type_info()) {
            (ReflectRef::Struct(value), Some(TypeInfo::Struct(info))) => serializer
                .collect_map(info.iter().filter_map(|field| Some((field.name(), Json(value.field(field.name())?))))),
            (ReflectRef::TupleStruct(value), _) if value.field_len() == 1 => {
                value.field(0).map(Json).serialize(serializer)
            }
            (ReflectRef::TupleStruct(value), _) => serializer.collect_seq(value.iter_fields().map(Json)),
            (ReflectRef::Tuple(value), _) => serializer.collect_seq(value.iter_fields().map(Json)),
            (ReflectRef::List(value), _) => serializer.collect_seq(value.iter().map(Json)),
            (ReflectRef::Array(value), _) => serializer.collect_seq(value.iter().map(Json)),
            (ReflectRef::Set(value), _) => serializer.collect_seq(value.iter().map(Json)),
            (ReflectRef::Map(value), _) => {
                let key = |key| match serde_json::to_value(Json(key)).unwrap_or_default() {
                    Value::String(text) => text,
                    other => other.to_string(),
                };
                serializer.collect_map(value.iter().map(|(name, value)| (key(name), Json(value))))
            }
            (ReflectRef::Enum(value), Some(TypeInfo::Enum(info))) if is_option(info) => {
                value.field_at(0).map(Json).serialize(serializer)
            }
            (ReflectRef::Enum(value), Some(TypeInfo::Enum(info))) if is_plain(info) => {
                serializer.serialize_str(value.variant_name())
            }
            (ReflectRef::Enum(value), _) => {
                let mut map = serializer.serialize_map(None)?;
                map.serialize_entry(TAG, value.variant_name())?;
                for (index, field) in value.iter_fields().enumerate() {
                    let name = field.name().map_or_else(|| unnamed(index, value.field_len()), str::to_owned);
                    map.serialize_entry(&name, &Json(field.value()))?;
                }
                map.end()
            }
            _ => write_leaf(self.0, serializer),
        }
    }
}

/// The named types of a schema.
#[derive(Default)]
pub struct Definitions {
    names: BTreeMap<&'static str, Id>,
    namer: Namer,
    /// Each one's schema.
    pub schemas: Map<String, Value>,
}

/// A schema with a doc comment as its description.
pub fn described(mut schema: Value, docs: Option<&str>) -> Value {
    let words = docs.map(|docs| docs.split_whitespace().collect::<Vec<_>>().join(" "));
    if let Some((schema, words)) = schema.as_object_mut().zip(words) {
        schema.insert("description".into(), words.into());
    }
    schema
}

/// The schema of an object that has exactly these fields.
pub fn object(fields: impl IntoIterator<Item = (String, Value)>) -> Value {
    let fields: Map<_, _> = fields.into_iter().collect();
    json!({"type": "object", "required": Vec::from_iter(fields.keys()), "properties": fields, "additionalProperties": false})
}

impl Definitions {
    /// The schema of a type. Structs and enums are defined once, and referred to.
    pub fn schema(&mut self, info: Option<&'static TypeInfo>) -> Value {
        let Some(info) = info else { return json!({}) };
        let mut row = |items: Vec<Option<&'static TypeInfo>>| {
            let items: Vec<_> = items.into_iter().map(|item| self.schema(item)).collect();
            json!({"type": "array", "minItems": items.len(), "maxItems": items.len(), "prefixItems": items})
        };
        match info {
            TypeInfo::TupleStruct(info) if info.field_len() == 1 => {
                self.schema(info.field_at(0).and_then(|field| field.type_info()))
            }
            TypeInfo::TupleStruct(info) => row(info.iter().map(|field| field.type_info()).collect()),
            TypeInfo::Tuple(info) => row(info.iter().map(|field| field.type_info()).collect()),
            TypeInfo::List(info) => json!({"type": "array", "items": self.schema(info.item_info())}),
            TypeInfo::Array(info) => {
                let (count, items) = (info.capacity(), self.schema(info.item_info()));
                json!({"type": "array", "items": items, "minItems": count, "maxItems": count})
            }
            TypeInfo::Set(_) => json!({"type": "array"}),
            TypeInfo::Map(info) => json!({"type": "object", "additionalProperties": self.schema(info.value_info())}),
            TypeInfo::Enum(info) if is_option(info) => {
                let some = info.variant("Some").and_then(|some| some.as_tuple_variant().ok()?.field_at(0)?.type_info());
                json!({"anyOf": [self.schema(some), {"type": "null"}]})
            }
            TypeInfo::Struct(_) | TypeInfo::Enum(_) => json!({"$ref": format!("#/$defs/{}", self.define(info))}),
            TypeInfo::Opaque(info) => leaf_schema(info.type_id()),
        }
    }

    fn define(&mut self, info: &'static TypeInfo) -> Id {
        if let Some(name) = self.names.get(info.type_path()) {
            return name.clone();
        }
        let name = self.namer.fresh(info.type_path_table().ident().unwrap_or("Value"));
        // Named before it is defined, because it may hold itself.
        self.names.insert(info.type_path(), name.clone());
        let schema = match info {
            TypeInfo::Struct(info) => object(self.fields(info.iter())),
            TypeInfo::Enum(info) if is_plain(info) => json!({"type": "string", "enum": info.variant_names()}),
            TypeInfo::Enum(info) => json!({"oneOf": Vec::from_iter(info.iter().map(|variant| self.variant(variant)))}),
            _ => json!({}),
        };
        self.schemas.insert(name.to_string(), described(schema, info.docs()));
        name
    }

    fn fields<'a>(&mut self, fields: impl Iterator<Item = &'a NamedField>) -> Vec<(String, Value)> {
        fields.map(|field| (field.name().to_owned(), described(self.schema(field.type_info()), field.docs()))).collect()
    }

    fn variant(&mut self, variant: &VariantInfo) -> Value {
        let mut fields = match variant {
            VariantInfo::Struct(info) => self.fields(info.iter()),
            VariantInfo::Tuple(info) => info
                .iter()
                .map(|field| (unnamed(field.index(), info.field_len()), self.schema(field.type_info())))
                .collect(),
            VariantInfo::Unit(_) => Vec::new(),
        };
        fields.push((TAG.to_owned(), json!({"const": variant.name()})));
        described(object(fields), variant.docs())
    }
}
