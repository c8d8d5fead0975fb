//! New values for list items, options and variants, made from what their types declare.

use std::sync::LazyLock;

use barrow_crawl::{Area, Entity, EntityType, FieldKind, FieldValue, ItemKind, MonsterKind, Selector, TerrainKind};
use barrow_engine::grid::Terrain;
use barrow_engine::meta::{Bounds, Initial};
use barrow_engine::walk::Around;
use barrow_project::{Level, Manifest, Scenario, TriggerFile};
use bevy_reflect::enums::{DynamicEnum, DynamicVariant, VariantInfo};
use bevy_reflect::list::DynamicList;
use bevy_reflect::map::DynamicMap;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_reflect::structs::DynamicStruct;
use bevy_reflect::tuple::DynamicTuple;
use bevy_reflect::{FromReflect, NamedField, PartialReflect, TypeInfo, TypeRegistry, Typed, UnnamedField};

use super::paragraph;
use crate::widgets::words;

type Value = Box<dyn PartialReflect>;

static TYPES: LazyLock<TypeRegistry> = LazyLock::new(|| {
    let mut types = TypeRegistry::new();
    types.register::<(Manifest, Level, TriggerFile, Scenario, barrow_tiles::Tileset)>();
    types.register::<(barrow_animation::Graph, barrow_animation::ClipSet)>();
    // bevy_reflect does not follow a `BTreeMap` to the type of its values.
    types.register::<(ItemKind, MonsterKind, EntityType, FieldKind, FieldValue, TerrainKind, Entity, Area)>();
    types.register::<(barrow_triggers::Quest, barrow_triggers::FlagValue)>();
    types.register::<(barrow_animation::State, barrow_animation::Parameter, barrow_animation::Clip)>();
    barrow_procgen::catalogue().iter().for_each(|kind| kind.register_types(&mut types));
    types
});

/// A type that holds itself, such as `Not`, ends at its default well before this.
const DEEPEST: usize = 16;

/// Calls a macro with every type of number that a field may have.
macro_rules! for_numbers {
    ($apply:ident) => {
        $apply!(u32, i32, f32, u64, i64, f64, u8, u16, i8, i16, usize)
    };
}
pub(super) use for_numbers;

fn number(info: &TypeInfo, around: Around) -> Option<Value> {
    let start = around.declared::<Initial>().map_or(0.0, |initial| initial.0);
    let start = around.declared::<Bounds>().map_or(start, |bounds| start.max(bounds.0).min(bounds.1));
    macro_rules! make {
        ($($number:ty),*) => {$(
            if info.is::<$number>() {
                return Some(Box::new(start as $number));
            }
        )*};
    }
    for_numbers!(make);
    info.is::<bool>().then(|| Box::new(start != 0.0) as Value)
}

fn named(fields: &'static [NamedField], old: Option<&dyn PartialReflect>, depth: usize) -> Option<DynamicStruct> {
    let mut made = DynamicStruct::default();
    for field in fields {
        // A field of the same name and type keeps its value when the kind is changed.
        let before = old.and_then(|old| barrow_engine::path::child(old, &field.name().into()));
        let same_type = |before: &&dyn PartialReflect| {
            before.get_represented_type_info().is_some_and(|info| info.ty() == field.ty())
        };
        let kept = before
            .filter(same_type)
            .and_then(|before| before.reflect_clone().ok())
            .map(|kept| kept.into_partial_reflect());
        made.insert_boxed(
            field.name(),
            kept.or_else(|| blank_at(field.type_info()?, Around::default().within("", field), depth + 1))?,
        );
    }
    Some(made)
}

fn unnamed(fields: &[UnnamedField], around: Around, depth: usize) -> Option<DynamicTuple> {
    fields.iter().map(|field| blank_at(field.type_info()?, around, depth + 1)).collect()
}

fn variant_at(
    info: &'static TypeInfo,
    name: &str,
    old: Option<&dyn PartialReflect>,
    around: Around,
    depth: usize,
) -> Option<Value> {
    let fields = match info.as_enum().ok()?.variant(name)? {
        VariantInfo::Unit(_) => DynamicVariant::Unit,
        VariantInfo::Tuple(variant) => unnamed(variant.iter().as_slice(), around, depth)?.into(),
        VariantInfo::Struct(variant) => named(variant.iter().as_slice(), old, depth)?.into(),
    };
    let mut made = DynamicEnum::new(name, fields);
    made.set_represented_type(Some(info));
    Some(Box::new(made))
}

fn blank_at(info: &'static TypeInfo, around: Around, depth: usize) -> Option<Value> {
    let default = || Some(TYPES.get_type_data::<ReflectDefault>(info.type_id())?.default().into_partial_reflect());
    match info {
        _ if depth > DEEPEST => None,
        TypeInfo::Enum(_) if info.ty().ident() == Some("Option") => {
            let starts_set = info.is::<Option<bool>>() && around.declared::<Initial>().is_some();
            variant_at(info, if starts_set { "Some" } else { "None" }, None, around, depth)
        }
        TypeInfo::Opaque(_) => number(info, around)
            .or_else(|| info.is::<char>().then(|| Box::new(Terrain::FLOOR) as Value))
            .or_else(default),
        TypeInfo::List(_) => Some(Box::new(DynamicList::default())),
        TypeInfo::Map(_) => Some(Box::new(DynamicMap::default())),
        TypeInfo::Tuple(tuple) => Some(Box::new(unnamed(tuple.iter().as_slice(), around, depth)?)),
        TypeInfo::Struct(fields) => default().or_else(|| Some(Box::new(named(fields.iter().as_slice(), None, depth)?))),
        TypeInfo::Enum(variants) => {
            default().or_else(|| variant_at(info, variants.variant_at(0)?.name(), None, around, depth))
        }
        _ => default(),
    }
}

/// A new value of a type.
pub(super) fn blank(info: &'static TypeInfo, around: Around) -> Option<Value> {
    blank_at(info, around, 0)
}

/// A new value of one variant of an enum, with what `old` has in common with it.
pub(super) fn variant(
    info: &'static TypeInfo,
    name: &str,
    old: Option<&dyn PartialReflect>,
    around: Around,
) -> Option<Value> {
    variant_at(info, name, old, around, 0)
}

/// A new value of one variant of an enum, such as a consequence for a new node.
pub fn blank_variant<T: FromReflect + Typed>(name: &str) -> Option<T> {
    T::from_reflect(&*variant(T::type_info(), name, None, Around::default())?)
}

/// Each variant of an enum: its name in files, its name for people, and its doc comment.
pub fn variants(info: &'static TypeInfo) -> impl Iterator<Item = (&'static str, String, String)> {
    info.as_enum()
        .into_iter()
        .flat_map(|info| info.iter())
        .map(|variant| (variant.name(), variant_title(info, variant.name()), paragraph(variant.docs())))
}

/// What designers call a variant of an enum.
pub(super) fn variant_title(info: &TypeInfo, name: &str) -> String {
    let selector = info.is::<Selector>().then(|| Selector::from_reflect(&DynamicEnum::new(name, ()))).flatten();
    selector.map_or_else(|| words(name), |selector| selector.to_string())
}
