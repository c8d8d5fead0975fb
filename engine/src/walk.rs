//! Visits the plain values inside a reflected one, each with what its field declares.

use bevy_reflect::attributes::CustomAttributes;
use bevy_reflect::enums::{Enum, VariantInfo};
use bevy_reflect::{NamedField, PartialReflect, ReflectRef};

use crate::Id;
use crate::meta::{Bounds, Names};
use crate::path::{self, Path, Step};

/// What is known of a value from the values around it.
#[derive(Clone, Copy, Default)]
pub struct Around<'a> {
    /// The name of the nearest named field that it lies in.
    pub field: &'static str,
    /// What the nearest field declares.
    pub attributes: Option<&'static CustomAttributes>,
    /// The struct or the variant that has that field.
    pub owner: &'static str,
    /// The level that an area or an entity named here belongs to, or the animation graph of a state.
    pub level: Option<&'a Id>,
}

impl Around<'_> {
    /// What is known of the value of a named field of `owner`.
    pub fn within(self, owner: &'static str, field: &'static NamedField) -> Self {
        Self { field: field.name(), attributes: Some(field.custom_attributes()), owner, level: self.level }
    }

    /// What is known of an unnamed field of an enum's current variant.
    pub fn within_variant(self, variant: &dyn Enum, index: usize) -> Self {
        let Some(VariantInfo::Tuple(info)) = variant_info(variant) else { return self };
        let own = info.field_at(index).map(|field| field.custom_attributes()).filter(|own| !own.is_empty());
        Self { attributes: own.or(self.attributes), ..self }
    }

    /// What the nearest field declares.
    pub fn declared<A: bevy_reflect::Reflect>(&self) -> Option<&'static A> {
        self.attributes?.get()
    }
}

/// The named fields of a struct or of an enum's current variant, and the name of that.
pub fn named_fields(value: &dyn PartialReflect) -> Option<(&'static str, &'static [NamedField])> {
    match value.reflect_ref() {
        ReflectRef::Struct(fields) => {
            let info = fields.get_represented_struct_info()?;
            Some((info.ty().short_path(), info.iter().as_slice()))
        }
        ReflectRef::Enum(variant) => match variant_info(variant)? {
            VariantInfo::Struct(info) => Some((info.name(), info.iter().as_slice())),
            _ => None,
        },
        _ => None,
    }
}

/// The declaration of an enum's current variant.
pub fn variant_info(variant: &dyn Enum) -> Option<&'static VariantInfo> {
    variant.get_represented_enum_info()?.variant_at(variant.variant_index())
}

/// Takes a plain value with its path and what is around it.
pub type Visit<'a, 'f> = dyn FnMut(&[Step], &'a dyn PartialReflect, Around<'a>) + 'f;

/// Calls `visit` with every value that has no parts of its own. `path` leads to `value`.
pub fn walk<'a>(value: &'a dyn PartialReflect, path: &mut Path, mut around: Around<'a>, visit: &mut Visit<'a, '_>) {
    let mut down = |step: Step, value: &'a dyn PartialReflect, around: Around<'a>| {
        path.push(step);
        walk(value, path, around, visit);
        path.pop();
    };
    if let Some((owner, fields)) = named_fields(value) {
        for field in fields {
            let step = Step::from(field.name());
            let Some(inner) = path::child(value, &step) else { continue };
            down(step, inner, around.within(owner, field));
            if field.get_attribute::<Names>().is_some_and(|names| names.is_owner()) {
                around.level = inner.try_downcast_ref();
            }
        }
        return;
    }
    match value.reflect_ref() {
        ReflectRef::Enum(option) if path::is_option(value) => {
            option.field_at(0).into_iter().for_each(|inner| walk(inner, path, around, visit))
        }
        ReflectRef::Enum(variant) => variant
            .iter_fields()
            .enumerate()
            .for_each(|(index, field)| down(index.into(), field.value(), around.within_variant(variant, index))),
        ReflectRef::List(items) => items.iter().enumerate().for_each(|(index, item)| down(index.into(), item, around)),
        ReflectRef::Tuple(items) => {
            items.iter_fields().enumerate().for_each(|(index, item)| down(index.into(), item, around))
        }
        ReflectRef::TupleStruct(items) => {
            items.iter_fields().enumerate().for_each(|(index, item)| down(index.into(), item, around))
        }
        ReflectRef::Map(entries) => entries
            .iter()
            .for_each(|(key, item)| path::key_step(key).into_iter().for_each(|step| down(step, item, around))),
        _ => visit(path, value, around),
    }
}

/// What is wrong with a number that lies outside the bounds that its field declares.
pub fn out_of_bounds(value: &dyn PartialReflect, around: Around) -> Option<String> {
    let (&Bounds(least, most), name) = (around.declared()?, around.field);
    macro_rules! refused {
        ($($number:ty),*) => {$(
            // Compared in the field's own type, in which a bound of 0.1 and a value of 0.1 are equal.
            if let Some(number) = value.try_downcast_ref::<$number>() {
                let allowed = (least as $number..=most as $number).contains(number);
                return (!allowed).then(|| format!("`{name}` is {number}, but must be from {least} to {most}"));
            }
        )*};
    }
    refused!(u32, f32, i32, u8, u16, u64, usize, i8, i16, i64, f64);
    None
}
