//! The way from a document down to one of its values, the same in its text and in its Rust data.

use std::fmt;

use bevy_reflect::{PartialReflect, ReflectMut, ReflectRef};

use crate::Id;

/// One step of a path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// A field, or the entry of a map.
    Name(Id),
    /// An item of a list, or an unnamed field.
    Index(usize),
}

/// The steps from a document to a value. Options take no step.
pub type Path = Vec<Step>;

/// Builds a [`Path`]: `path!["entities", id, "at"]`.
#[macro_export]
macro_rules! path {
    ($($step:expr),* $(,)?) => { vec![$($crate::path::Step::from($step)),*] };
}

impl From<&str> for Step {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<&Id> for Step {
    fn from(name: &Id) -> Self {
        Self::Name(name.clone())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name),
            Self::Index(index) => write!(f, "{index}"),
        }
    }
}

/// Whether a value is an `Option`.
pub fn is_option(value: &dyn PartialReflect) -> bool {
    value.get_represented_type_info().is_some_and(|info| info.ty().ident() == Some("Option"))
}

/// What an option holds, or else the value itself.
pub fn without_option(value: &mut dyn PartialReflect) -> Option<&mut dyn PartialReflect> {
    if is_option(value) { value.reflect_mut().as_enum().ok()?.field_at_mut(0) } else { Some(value) }
}

/// The step that a map's key stands for.
pub fn key_step(key: &dyn PartialReflect) -> Option<Step> {
    let name = key
        .try_downcast_ref::<Id>()
        .cloned()
        .or_else(|| key.try_downcast_ref::<char>().map(|symbol| Id::from_iter([*symbol])));
    name.map(Step::Name)
}

macro_rules! stepping {
    ($(#[$doc:meta])* $name:ident, $view:ident, $reflect:ident, $field:ident, $field_at:ident, $get:ident, $($mutable:tt)?) => {
        $(#[$doc])*
        pub fn $name<'a>(value: &'a $($mutable)? dyn PartialReflect, step: &Step) -> Option<&'a $($mutable)? dyn PartialReflect> {
            let optional = is_option(value);
            match (value.$reflect(), step) {
                ($view::Enum(option), _) if optional => $name(option.$field_at(0)?, step),
                ($view::Enum(value), Step::Name(name)) => value.$field(name),
                ($view::Enum(value), Step::Index(index)) => value.$field_at(*index),
                ($view::Struct(value), Step::Name(name)) => value.$field(name),
                ($view::Tuple(value), Step::Index(index)) => value.$field(*index),
                ($view::TupleStruct(value), Step::Index(index)) => value.$field(*index),
                ($view::List(list), Step::Index(index)) => list.$get(*index),
                ($view::Map(map), Step::Name(name)) => match name.parse::<char>() {
                    Ok(symbol) if map.get(name).is_none() => map.$get(&symbol),
                    _ => map.$get(name),
                },
                _ => None,
            }
        }
    };
}

stepping!(
    /// The value one step down.
    child, ReflectRef, reflect_ref, field, field_at, get,
);
stepping!(
    /// The value one step down, to change.
    child_mut, ReflectMut, reflect_mut, field_mut, field_at_mut, get_mut, mut
);
