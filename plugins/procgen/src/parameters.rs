//! Holds a pass's parameters to the bounds that their fields declare.

use barrow_engine::meta::Bounds;
use bevy_reflect::enums::VariantInfo;
use bevy_reflect::{NamedField, PartialReflect, ReflectRef};

/// Each number that is out of bounds, as the parameter that holds it and a message.
pub(crate) fn out_of_bounds(pass: &dyn PartialReflect) -> Vec<(&'static str, String)> {
    let mut found = Vec::new();
    visit(pass, None, &mut found);
    found
}

/// Where a value lies: in which parameter of the pass, and in which field nearest to it.
type Place = (&'static str, &'static NamedField);

fn visit(value: &dyn PartialReflect, place: Option<Place>, found: &mut Vec<(&'static str, String)>) {
    // What lies in an option, a list or a tuple has the bounds of the field around it.
    let mut inner = |value: &dyn PartialReflect, field: Option<&'static NamedField>| {
        let nearer = field.map(|field| (place.map_or(field.name(), |(parameter, _)| parameter), field));
        visit(value, nearer.or(place), found);
    };
    match value.reflect_ref() {
        ReflectRef::Struct(fields) => {
            let info = fields.get_represented_struct_info();
            for (index, value) in (0..fields.field_len()).filter_map(|index| Some((index, fields.field_at(index)?))) {
                inner(value, info.and_then(|info| info.field_at(index)));
            }
        }
        ReflectRef::Enum(variant) => {
            let info = variant.get_represented_enum_info().and_then(|info| info.variant_at(variant.variant_index()));
            for (index, field) in variant.iter_fields().enumerate() {
                let named = if let Some(VariantInfo::Struct(info)) = info { info.field_at(index) } else { None };
                inner(field.value(), named);
            }
        }
        ReflectRef::List(items) => items.iter().for_each(|item| inner(item, None)),
        ReflectRef::Tuple(items) => items.iter_fields().for_each(|item| inner(item, None)),
        _ => found.extend(place.and_then(|(parameter, field)| Some((parameter, complaint(value, field)?)))),
    }
}

fn complaint(value: &dyn PartialReflect, field: &NamedField) -> Option<String> {
    let &Bounds(least, most) = field.get_attribute()?;
    macro_rules! refused {
        ($($number:ty),*) => {$(
            // Compared in the field's own type, in which a bound of 0.1 and a value of 0.1 are equal.
            if let Some(number) = value.try_downcast_ref::<$number>() {
                let allowed = (least as $number..=most as $number).contains(number);
                return (!allowed).then(|| format!("`{}` is {number}, but must be from {least} to {most}", field.name()));
            }
        )*};
    }
    refused!(u32, f32, i32, u8, u16, u64, usize, i8, i16, i64, f64);
    None
}
