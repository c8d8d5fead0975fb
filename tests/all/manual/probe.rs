//! Asks the real reader which fields it knows, and what it makes of one that is left out. Reflection sees neither.

use barrow_engine::color::Color;
use barrow_engine::dice::Dice;
use barrow_engine::grid::Cell;
use barrow_engine::{Id, text};
use barrow_hexweb::{Arrows, Node};
use barrow_tiles::{Flip, Pattern, TileId};
use barrow_triggers::FlagValue;
use bevy_reflect::enums::VariantInfo;
use bevy_reflect::{NamedField, PartialReflect, ReflectRef, TypeInfo};
use serde::de::DeserializeOwned;

/// The types that are written as one value, each with what to call it.
macro_rules! plain {
    ($($($plain:ty),+ => $noun:literal;)*) => {
        /// What to call a type that has no table of its own.
        pub fn noun(info: &TypeInfo) -> Option<&'static str> {
            $($(if info.is::<$plain>() { return Some($noun); })+)*
            None
        }

        fn plain_text(value: &dyn PartialReflect) -> Option<String> {
            $($(if let Some(value) = value.try_downcast_ref::<$plain>() { return text::write_line(value).ok(); })+)*
            None
        }

        fn plain_sample(info: &TypeInfo) -> Option<String> {
            $($(if info.is::<$plain>() { return text::write_line(&<$plain>::default()).ok(); })+)*
            None
        }
    };
}

plain! {
    bool => "`true` or `false`";
    u8, u16, u32, u64, usize => "a whole number from 0";
    i8, i16, i32, i64 => "a whole number";
    f32, f64 => "a number";
    Id, String => "text";
    char => "a symbol";
    Color => "a colour";
    Dice => "dice";
    FlagValue => "a flag's value";
    Cell => "`(x, y)`";
    Node => "`(q, r)`";
    TileId => "`(column, row)`";
    Arrows => "a list of [arrows](puzzles.md#the-file)";
    Pattern => "a [pattern](tilesets.md#patterns)";
    Flip => "[letters](tilesets.md#rows-of-tiles)";
}

/// The type that is written in place of this one: what an option or a wrapper holds.
pub fn held(info: &'static TypeInfo) -> Option<&'static TypeInfo> {
    match info {
        _ if noun(info).is_some() => None,
        TypeInfo::TupleStruct(wrapper) if wrapper.field_len() == 1 => wrapper.field_at(0)?.type_info(),
        TypeInfo::Enum(option) => option.variant("Some")?.as_tuple_variant().ok()?.field_at(0)?.type_info(),
        _ => None,
    }
}

/// The types of the values in a variant that does not name them.
pub fn unnamed(variant: &VariantInfo) -> Vec<&'static TypeInfo> {
    variant.as_tuple_variant().iter().flat_map(|tuple| tuple.iter()).map(|field| field.type_info().unwrap()).collect()
}

fn samples(infos: &[&'static TypeInfo]) -> Vec<String> {
    infos.iter().map(|info| sample(info)).collect()
}

fn named_samples(fields: &[NamedField], without: &str) -> String {
    let given = fields.iter().filter(|field| field.name() != without);
    given.map(|field| format!("{}: {}, ", field.name(), sample(field.type_info().unwrap()))).collect()
}

/// The text of some value of a type.
fn sample(info: &'static TypeInfo) -> String {
    plain_sample(info).unwrap_or_else(|| match (info, held(info)) {
        (TypeInfo::Enum(_), Some(_)) => "None".to_owned(),
        (_, Some(inner)) => sample(inner),
        (TypeInfo::Struct(fields), _) => format!("({})", named_samples(fields.iter().as_slice(), "")),
        (TypeInfo::Tuple(items), _) => {
            format!("({})", samples(&Vec::from_iter(items.iter().flat_map(|item| item.type_info()))).join(", "))
        }
        (TypeInfo::Enum(variants), _) => match variants.variant_at(0).unwrap() {
            VariantInfo::Struct(first) => format!("{}({})", first.name(), named_samples(first.iter().as_slice(), "")),
            first => format!("{}({})", first.name(), samples(&unnamed(first)).join(", ")),
        },
        (TypeInfo::Map(_), _) => "{}".to_owned(),
        (TypeInfo::List(_) | TypeInfo::Set(_), _) => "[]".to_owned(),
        _ => panic!("{} has no way to be written here", info.type_path()),
    })
}

/// The parts of a value, each after its name, which may be empty.
fn parts(value: &dyn PartialReflect) -> Vec<(&str, &dyn PartialReflect)> {
    let nameless = |part| ("", part);
    match value.reflect_ref() {
        ReflectRef::Struct(it) => (0..it.field_len()).flat_map(|at| it.name_at(at).zip(it.field_at(at))).collect(),
        ReflectRef::Enum(it) => {
            (0..it.field_len()).flat_map(|at| Some((it.name_at(at).unwrap_or(""), it.field_at(at)?))).collect()
        }
        ReflectRef::TupleStruct(it) => it.iter_fields().map(nameless).collect(),
        ReflectRef::Tuple(it) => it.iter_fields().map(nameless).collect(),
        ReflectRef::List(it) => it.iter().map(nameless).collect(),
        ReflectRef::Map(it) => it.iter().map(|(_, item)| nameless(item)).collect(),
        _ => Vec::new(),
    }
}

/// A value as a file writes it.
fn written(value: &dyn PartialReflect) -> String {
    let part =
        |(name, part): (&str, _)| if name.is_empty() { written(part) } else { format!("{name}: {}", written(part)) };
    let inner = || parts(value).into_iter().map(part).collect::<Vec<_>>().join(", ");
    plain_text(value).unwrap_or_else(|| match value.reflect_ref() {
        ReflectRef::Enum(variant) if variant.field_len() == 0 => variant.variant_name().to_owned(),
        _ if value.get_represented_type_info().and_then(held).is_some() => inner(),
        ReflectRef::Enum(variant) => format!("{}({})", variant.variant_name(), inner()),
        ReflectRef::List(_) | ReflectRef::Set(_) => format!("[{}]", inner()),
        ReflectRef::Map(_) => format!("{{{}}}", inner()),
        _ => format!("({})", inner()),
    })
}

type Reading = text::Reading<Box<dyn PartialReflect>>;

/// A document with a hole in its text.
#[derive(Clone)]
pub struct Site {
    read: fn(&str) -> Reading,
    before: String,
    after: String,
    /// Which part of each value leads to the hole.
    path: Vec<usize>,
}

impl Site {
    /// The hole that is a whole document.
    pub fn of<T: DeserializeOwned + PartialReflect>() -> Self {
        let read = |source: &str| text::read::<T>(source).map(|value| Box::new(value) as Box<dyn PartialReflect>);
        Self { read, before: String::new(), after: String::new(), path: Vec::new() }
    }

    /// A hole within this one, for the part of its value that has this number.
    pub fn within(&self, before: &str, part: usize, after: &str) -> Self {
        let (before, after) = (format!("{}{before}", self.before), format!("{after}{}", self.after));
        Self { read: self.read, before, after, path: [&self.path[..], &[part]].concat() }
    }

    /// The hole for a named field of the struct or the `variant` here.
    pub fn field(&self, variant: &str, fields: &[NamedField], part: usize) -> Self {
        let name = fields[part].name();
        self.within(&format!("{variant}({}{name}: ", named_samples(fields, name)), part, ")")
    }

    /// The hole for one of the values of the tuple or the `variant` here.
    pub fn item(&self, variant: &str, items: &[&'static TypeInfo], part: usize) -> Self {
        let before: String = samples(&items[..part]).iter().map(|sample| format!("{sample}, ")).collect();
        let after: String = samples(&items[part + 1..]).iter().map(|sample| format!(", {sample}")).collect();
        self.within(&format!("{variant}({before}"), part, &format!("{after})"))
    }

    /// The hole for the value of an entry of the map here.
    pub fn entry(&self, key: &'static TypeInfo) -> Self {
        self.within(&format!("{{{}: ", sample(key)), 0, "}")
    }

    fn filled(&self, variant: &str, fields: &str) -> String {
        format!("{}{variant}({fields}){}", self.before, self.after)
    }

    /// The fields that the reader takes here, in their order.
    pub fn known(&self, variant: &str, fields: &[NamedField]) -> Vec<String> {
        known_in((self.read)(&self.filled(variant, &format!("{}{UNKNOWN}", named_samples(fields, "")))).unknown)
    }

    /// What a field is when it is left out, unless it is required.
    pub fn default_of(&self, variant: &str, fields: &[NamedField], part: usize) -> Option<String> {
        let source = self.filled(variant, &named_samples(fields, fields[part].name()));
        match (self.read)(&source).value {
            Ok(whole) => Some(written(self.path.iter().chain([&part]).fold(&*whole, |value, at| parts(value)[*at].1))),
            Err(error) if error.message == format!("the field `{}` is missing", fields[part].name()) => None,
            Err(error) => panic!("{source}: {error}"),
        }
    }
}

/// A field that is like no other, so that the reader lists those that it knows.
const UNKNOWN: &str = "zzzzzzzzzzzzzzzz: 0";

fn known_in(complaints: Vec<text::Error>) -> Vec<String> {
    let help = complaints.into_iter().find_map(|complaint| complaint.help).unwrap_or_default();
    help.trim_start_matches("the known ones are ").split_terminator(", ").map(str::to_owned).collect()
}

/// The fields of a struct that reflection does not see.
pub fn known_of<T: DeserializeOwned>() -> Vec<String> {
    known_in(text::read::<T>(&format!("({UNKNOWN})")).unknown)
}
