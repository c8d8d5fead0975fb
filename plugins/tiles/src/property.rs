//! A designer's own data on a tile, a layer or a shape.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::color::Color;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

/// Values by name. Barrow keeps and exports them, and gives them no meaning.
pub type Properties = BTreeMap<Id, Property>;

/// One typed value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(no_field_bounds, Default)]
pub enum Property {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number with a fraction.
    Float(f64),
    /// Any text.
    Text(String),
    /// A colour.
    Color(Color),
    /// The path of a file.
    File(String),
    /// A shape of the same level, by its number.
    Shape(u32),
    /// A choice from a named list.
    Choice {
        /// The name of the list.
        of: Id,
        /// The choice, as text or as a number.
        value: String,
    },
    /// Several values in order.
    List(Vec<Property>),
    /// Several named values.
    Record {
        /// The name of the record's type.
        class: Id,
        /// Its values.
        fields: BTreeMap<Id, Property>,
    },
}

impl Property {
    /// Visits it, and then all that it holds.
    pub fn for_each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.for_each_mut(visit)),
            Self::Record { fields, .. } => fields.values_mut().for_each(|field| field.for_each_mut(visit)),
            _ => {}
        }
    }

    /// The highest number of a shape that it refers to, or 0.
    pub fn highest_shape(&self) -> u32 {
        match self {
            Self::Shape(number) => Some(*number),
            Self::List(items) => items.iter().map(Self::highest_shape).max(),
            Self::Record { fields, .. } => fields.values().map(Self::highest_shape).max(),
            _ => None,
        }
        .unwrap_or(0)
    }
}

impl Default for Property {
    fn default() -> Self {
        Self::Text(String::new())
    }
}
