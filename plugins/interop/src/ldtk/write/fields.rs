//! Fields of entities and of levels: their definitions, their enums and their values.

use std::collections::BTreeMap;

use barrow_crawl::{FieldKind, FieldValue};
use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::Cell;
use barrow_project::Level;
use barrow_tiles::Property;
use serde_json::{Value, json};

use super::entities::Addresses;
use super::{Planned, Writer, hex, usual};
use crate::export::facts::level_properties;
use crate::kept;
use crate::ldtk::NO_CHOICE;
use crate::naming::Namer;

/// One enum.
#[derive(Clone, Debug, PartialEq)]
pub struct Enum {
    pub uid: i64,
    name: Id,
}

/// The enums, each with the name that was asked for and its values.
#[derive(Default)]
pub struct Enums {
    all: Vec<(Enum, Id, Vec<Id>)>,
    names: Namer,
}

impl Enums {
    pub fn defs(&self) -> Vec<Value> {
        let def = |(own, _, values): &(Enum, Id, Vec<Id>)| {
            let values: Vec<_> =
                values.iter().map(|id| json!({"id": id, "tileRect": null, "color": 0x94d9b3})).collect();
            usual::with(usual::ENUM, json!({"uid": own.uid, "identifier": own.name, "values": values}))
        };
        self.all.iter().map(def).collect()
    }
}

/// What one value of a field is.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Int,
    Float,
    Bool,
    Text,
    Lines,
    Path,
    Color,
    Point,
    Reference,
    Enum(Enum),
}

impl Type {
    /// Its name for those who read the file, its name for LDtk itself, and how LDtk shows it.
    fn words(&self) -> (String, String, &'static str) {
        let (name, inner, shown) = match self {
            Self::Int => ("Int", "F_Int", "NameAndValue"),
            Self::Float => ("Float", "F_Float", "NameAndValue"),
            Self::Bool => ("Bool", "F_Bool", "NameAndValue"),
            Self::Text => ("String", "F_String", "Hidden"),
            Self::Lines => ("Multilines", "F_Text", "Hidden"),
            Self::Path => ("FilePath", "F_Path", "Hidden"),
            Self::Color => ("Color", "F_Color", "Hidden"),
            Self::Point => ("Point", "F_Point", "PointPath"),
            Self::Reference => ("EntityRef", "F_EntityRef", "RefLinkBetweenCenters"),
            Self::Enum(own) => return (format!("LocalEnum.{}", own.name), format!("F_Enum({})", own.uid), "ValueOnly"),
        };
        (name.to_owned(), inner.to_owned(), shown)
    }

    /// The type that can hold a value.
    pub fn of(value: &FieldValue) -> Self {
        match value {
            FieldValue::Number(number) if number.fract() == 0.0 => Self::Int,
            FieldValue::Number(_) => Self::Float,
            FieldValue::Boolean(_) => Self::Bool,
            FieldValue::Color(_) => Self::Color,
            FieldValue::Point(_) => Self::Point,
            FieldValue::Entity { .. } => Self::Reference,
            FieldValue::List(items) => items.first().map_or(Self::Text, Self::of),
            _ => Self::Text,
        }
    }
}

/// The definition of a field.
#[derive(Clone, Debug)]
pub struct Field {
    pub uid: i64,
    pub item: Type,
    pub is_list: bool,
    pub range: [Option<f64>; 2],
    /// What it holds until it is set.
    pub default: Option<FieldValue>,
}

/// Fields by name.
#[derive(Clone, Debug, Default)]
pub struct Fields(pub BTreeMap<Id, Field>);

impl Field {
    fn type_name(&self) -> String {
        if self.is_list { format!("Array<{}>", self.item.words().0) } else { self.item.words().0 }
    }

    /// Makes room for a value: a text of several lines, or a fraction.
    pub fn widen(&mut self, value: &FieldValue) {
        match (&self.item, value) {
            (_, FieldValue::List(items)) => items.iter().for_each(|item| self.widen(item)),
            (Type::Text, FieldValue::Text(text)) if text.contains('\n') => self.item = Type::Lines,
            (Type::Int, FieldValue::Number(number)) if number.fract() != 0.0 => self.item = Type::Float,
            _ => {}
        }
    }

    /// One value as readers get it, and as LDtk itself does. `None` where it is empty or of another type.
    fn single(&self, value: &FieldValue, refer: &dyn Fn(&Id, &Id) -> Option<Value>) -> Option<(Value, Value)> {
        let inner = |id: &str, value: Value| json!({"id": id, "params": [value]});
        let both = |id: &str, value: Value| (value.clone(), inner(id, value));
        Some(match (&self.item, value) {
            (Type::Int, FieldValue::Number(number)) => both("V_Int", json!(*number as i64)),
            (Type::Float, FieldValue::Number(number)) => both("V_Float", json!(number)),
            (Type::Bool, FieldValue::Boolean(on)) => both("V_Bool", json!(on)),
            (Type::Color, FieldValue::Color(Color([r, g, b, a]))) => {
                (hex(Color([*r, *g, *b, *a])).into(), inner("V_Int", u32::from_be_bytes([0, *r, *g, *b]).into()))
            }
            (Type::Point, FieldValue::Point(Cell { x, y })) => {
                (json!({"cx": x, "cy": y}), inner("V_String", format!("{x},{y}").into()))
            }
            (Type::Reference, FieldValue::Entity { level, entity }) => {
                refer(level, entity).map(|to| (to.clone(), inner("V_String", to["entityIid"].clone())))?
            }
            (
                Type::Text | Type::Lines | Type::Path | Type::Enum(_),
                FieldValue::Text(id)
                | FieldValue::Choice(id)
                | FieldValue::Level(id)
                | FieldValue::Item(id)
                | FieldValue::Monster(id)
                | FieldValue::Flag(id),
            ) if !id.is_empty() && *id != NO_CHOICE => both("V_String", id.as_str().into()),
            _ => return None,
        })
    }
}

impl Fields {
    pub fn defs(&self) -> Vec<Value> {
        let def = |(name, field): (&Id, &Field)| {
            let (_, inner, shown) = field.item.words();
            let default = field.default.as_ref().and_then(|value| field.single(value, &|_, _| None));
            let own = json!({
                "identifier": name, "uid": field.uid, "__type": field.type_name(), "type": inner, "isArray": field.is_list,
                "canBeNull": default.is_none() && !matches!(field.item, Type::Bool | Type::Color),
                "min": field.range[0], "max": field.range[1], "editorDisplayMode": shown,
                "defaultOverride": default.map(|(_, inner)| inner),
            });
            usual::with(usual::FIELD, own)
        };
        self.0.iter().map(def).collect()
    }

    /// An instance of every field, with these values.
    pub fn instances(
        &self,
        values: &BTreeMap<Id, FieldValue>,
        refer: &dyn Fn(&Id, &Id) -> Option<Value>,
    ) -> Vec<Value> {
        let instance = |(name, field): (&Id, &Field)| {
            let (value, inner) = match values.get(name).or(field.default.as_ref()) {
                Some(FieldValue::List(items)) if field.is_list => {
                    let (values, inner): (Vec<_>, Vec<_>) =
                        items.iter().map(|item| field.single(item, refer).unwrap_or_default()).unzip();
                    (values.into(), inner)
                }
                _ if field.is_list => (json!([]), Vec::new()),
                value => value
                    .and_then(|value| field.single(value, refer))
                    .map(|(value, inner)| (value, vec![inner]))
                    .unwrap_or_default(),
            };
            json!({"__identifier": name, "__type": field.type_name(), "__value": value, "__tile": null, "defUid": field.uid, "realEditorValues": inner})
        };
        self.0.iter().map(instance).collect()
    }
}

/// A property as the value of a field. What LDtk has no type for is JSON text.
fn value_of(property: &Property) -> FieldValue {
    let as_text = || FieldValue::Text(serde_json::to_string(property).unwrap_or_default().into());
    match property {
        Property::Bool(on) => FieldValue::Boolean(*on),
        Property::Int(number) => FieldValue::Number(*number as f64),
        Property::Float(number) => FieldValue::Number(*number),
        Property::Shape(number) => FieldValue::Number((*number).into()),
        Property::Text(text) | Property::File(text) => FieldValue::Text(text.into()),
        Property::Color(color) => FieldValue::Color(*color),
        Property::Choice { value, .. } => FieldValue::Choice(value.into()),
        Property::List(items) => {
            let items: Vec<_> = items.iter().map(value_of).collect();
            let is_alike = |item: &FieldValue| {
                !matches!(item, FieldValue::List(_))
                    && std::mem::discriminant(item) == std::mem::discriminant(&items[0])
            };
            if items.iter().all(is_alike) { FieldValue::List(items) } else { as_text() }
        }
        Property::Record { class, fields } => {
            match (class.as_str(), ["x", "y", "level", "entity"].map(|name| fields.get(name))) {
                (kept::POINT, [Some(Property::Int(x)), Some(Property::Int(y)), ..]) => {
                    FieldValue::Point(Cell::new(*x as i32, *y as i32))
                }
                (kept::ENTITY, [.., Some(Property::Text(level)), Some(Property::Text(entity))]) => {
                    FieldValue::Entity { level: level.into(), entity: entity.into() }
                }
                _ => as_text(),
            }
        }
    }
}

impl Writer<'_, '_> {
    /// The enum with exactly these values, under a name like this one if it is new.
    pub(super) fn enumeration(&mut self, name: &str, values: &[Id]) -> Enum {
        let values: Vec<_> = values.iter().filter(|value| *value != NO_CHOICE).cloned().collect();
        if let Some((known, ..)) = self.enums.all.iter().find(|(.., other)| *other == values && !values.is_empty()) {
            return known.clone();
        }
        let own = Enum { uid: self.uid(), name: self.enums.names.fresh(name) };
        self.enums.all.push((own.clone(), name.into(), values));
        own
    }

    /// The definition of a field of one of the project's types.
    pub(super) fn field(&mut self, name: &str, kind: &FieldKind) -> Field {
        let usual = Some(kind.default_value(&Id::default(), Cell::default()));
        let (item, range, default) = match kind {
            FieldKind::List(item) => return Field { is_list: true, default: None, ..self.field(name, item) },
            FieldKind::Number { min, max, fractional, .. } => {
                (if *fractional { Type::Float } else { Type::Int }, [*min, *max], usual)
            }
            FieldKind::Boolean { .. } => (Type::Bool, [None; 2], usual),
            FieldKind::Color => (Type::Color, [None; 2], usual),
            FieldKind::Choice(choices) => (Type::Enum(self.enumeration(name, choices)), [None; 2], usual),
            FieldKind::Point => (Type::Point, [None; 2], None),
            FieldKind::Entity => (Type::Reference, [None; 2], None),
            _ => (Type::Text, [None; 2], usual),
        };
        Field { uid: self.uid(), item, is_list: false, range, default }
    }

    /// The definition of a field that is known only by a value.
    pub(super) fn field_for(&mut self, value: &FieldValue) -> Field {
        let item = Type::of(value);
        let default = (item == Type::Bool).then_some(FieldValue::Boolean(false));
        Field { uid: self.uid(), item, is_list: matches!(value, FieldValue::List(_)), range: [None; 2], default }
    }

    pub(super) fn learn_level_fields(&mut self, level: &Level) {
        for (name, property) in kept::own(&level_properties(level)) {
            let value = value_of(property);
            let items =
                if let Property::List(items) = property { items.as_slice() } else { std::slice::from_ref(property) };
            let mut field = self.level_fields.0.remove(name).unwrap_or_else(|| self.field_for(&value));
            for item in items {
                match (item, &field.item) {
                    (Property::Float(_), Type::Int) => field.item = Type::Float,
                    (Property::File(_), Type::Text) => field.item = Type::Path,
                    (Property::Choice { of, value }, Type::Text | Type::Enum(_)) => {
                        field.item = Type::Enum(self.growing_enum(of, value))
                    }
                    _ => {}
                }
            }
            field.widen(&value);
            if field.is_list != matches!(value, FieldValue::List(_))
                || (!field.is_list
                    && field.single(&value, &|_, _| Some(Value::Null)).is_none()
                    && value != FieldValue::Text("".into()))
            {
                self.note(format!(
                    "The property {name} has different types in different levels, and LDtk gets only the first."
                ));
            }
            self.level_fields.0.insert(name.clone(), field);
        }
    }

    /// The enum of a property's list, whose values are known only as they are met.
    fn growing_enum(&mut self, name: &Id, value: &str) -> Enum {
        let place = self.enums.all.iter().position(|(_, wanted, _)| wanted == name).unwrap_or_else(|| {
            self.enumeration(name, &[]);
            self.enums.all.len() - 1
        });
        let (own, _, values) = &mut self.enums.all[place];
        if !values.iter().any(|known| known == value) {
            values.push(value.into());
        }
        own.clone()
    }

    pub(super) fn level_field_instances(&self, planned: &Planned, addresses: &Addresses) -> Vec<Value> {
        let values = level_properties(&planned.played.level)
            .iter()
            .map(|(name, property)| (name.clone(), value_of(property)))
            .collect();
        self.level_fields.instances(&values, &|level, entity| addresses.of(planned, level, entity))
    }
}
