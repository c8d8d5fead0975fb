//! A project's own entity types, with typed fields. The rules do nothing with them: they are data
//! for the designer's own game.

use std::collections::BTreeMap;

use barrow_animation::Animated;
use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::Cell;
use barrow_engine::meta::{Declares, Initial, Names, is_default};
use barrow_engine::shared::Shared;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

/// A type of entity that the project declares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct EntityType {
    /// The sprite that shows it; without one, the sprite named as its id.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::Sprite)]
    pub sprite: Option<Id>,
    /// What animates it during play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub animation: Option<Animated>,
    /// The colour of its outline and its arrows in the editor.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Color,
    /// Whether only the designer sees it, and not the player.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden_in_play: bool,
    /// Its fields by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[reflect(@Declares(Names::Field))]
    pub fields: BTreeMap<Id, FieldKind>,
}

/// What a field holds, and what it holds until it is set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(no_field_bounds, Default, Clone)]
pub enum FieldKind {
    /// A number within a range.
    Number {
        /// The least value, if there is one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        min: Option<f64>,
        /// The greatest value, if there is one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Initial(100.0))]
        max: Option<f64>,
        /// Whether it may have a fraction.
        #[serde(default, skip_serializing_if = "is_default")]
        fractional: bool,
        /// Its value until it is set.
        #[serde(default, skip_serializing_if = "is_default")]
        default: f64,
    },
    /// Any text.
    Text {
        /// Its value until it is set.
        #[serde(default, skip_serializing_if = "is_default")]
        default: Id,
    },
    /// Yes or no.
    Boolean {
        /// Its value until it is set.
        #[serde(default, skip_serializing_if = "is_default")]
        default: bool,
    },
    /// One of some named choices; the first until it is set.
    Choice(#[reflect(@Declares(Names::Choice))] Vec<Id>),
    /// A colour.
    Color,
    /// A cell of the level.
    Point,
    /// Another entity, of any level.
    Entity,
    /// A level.
    Level,
    /// An item.
    Item,
    /// A kind of monster.
    Monster,
    /// A flag.
    Flag,
    /// Any number of values of one kind.
    List(Shared<FieldKind>),
}

impl Default for FieldKind {
    fn default() -> Self {
        Self::Number { min: None, max: None, fractional: false, default: 0.0 }
    }
}

/// The value of a field of one entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(no_field_bounds, Clone)]
pub enum FieldValue {
    /// A number.
    Number(f64),
    /// A text.
    Text(Id),
    /// Yes or no.
    Boolean(bool),
    /// One of the field's choices.
    Choice(Id),
    /// A colour.
    Color(Color),
    /// A cell of the entity's level.
    Point(Cell),
    /// Another entity.
    Entity {
        /// Its level.
        #[reflect(@Names::Level)]
        level: Id,
        /// Its id.
        #[reflect(@Names::Entity)]
        entity: Id,
    },
    /// A level.
    Level(#[reflect(@Names::Level)] Id),
    /// An item.
    Item(#[reflect(@Names::Item)] Id),
    /// A kind of monster.
    Monster(#[reflect(@Names::Monster)] Id),
    /// A flag.
    Flag(#[reflect(@Names::Flag)] Id),
    /// Several values.
    List(Vec<FieldValue>),
}

impl FieldKind {
    /// The value of this field on an entity at `at` in `level` that has not set it.
    pub fn default_value(&self, level: &Id, at: Cell) -> FieldValue {
        match self {
            Self::Number { min, max, default, .. } => {
                FieldValue::Number(default.max(min.unwrap_or(f64::MIN)).min(max.unwrap_or(f64::MAX)))
            }
            Self::Text { default } => FieldValue::Text(default.clone()),
            Self::Boolean { default } => FieldValue::Boolean(*default),
            Self::Choice(choices) => FieldValue::Choice(choices.first().cloned().unwrap_or_default()),
            Self::Color => FieldValue::Color(Color::WHITE),
            Self::Point => FieldValue::Point(at),
            Self::Entity => FieldValue::Entity { level: level.clone(), entity: Id::default() },
            Self::Level => FieldValue::Level(Id::default()),
            Self::Item => FieldValue::Item(Id::default()),
            Self::Monster => FieldValue::Monster(Id::default()),
            Self::Flag => FieldValue::Flag(Id::default()),
            Self::List(_) => FieldValue::List(Vec::new()),
        }
    }

    /// Whether a value is of this kind at all.
    pub fn is_kind_of(&self, value: &FieldValue) -> bool {
        std::mem::discriminant(&self.default_value(&Id::default(), Cell::default())) == std::mem::discriminant(value)
    }

    /// Why a value does not fit this field, if it does not.
    pub fn misfit(&self, value: &FieldValue) -> Option<String> {
        match (self, value) {
            (Self::Number { min: Some(min), .. }, FieldValue::Number(number)) if number < min => {
                Some(format!("is {number}, but must be {min} or more"))
            }
            (Self::Number { max: Some(max), .. }, FieldValue::Number(number)) if number > max => {
                Some(format!("is {number}, but must be {max} or less"))
            }
            (Self::Number { fractional: false, .. }, FieldValue::Number(number)) if number.fract() != 0.0 => {
                Some(format!("is {number}, but must be a whole number"))
            }
            (Self::Choice(choices), FieldValue::Choice(choice)) if !choices.contains(choice) => {
                Some(format!("is {choice}, which is not one of its choices"))
            }
            (Self::List(kind), FieldValue::List(items)) => {
                items.iter().find_map(|item| kind.misfit(item)).map(|why| format!("has an item that {why}"))
            }
            _ => (!self.is_kind_of(value)).then(|| "holds another kind of value than its type declares".to_owned()),
        }
    }

    /// Its choices, also where it is a list of them.
    pub fn choices_mut(&mut self) -> Option<&mut Vec<Id>> {
        match self {
            Self::Choice(choices) => Some(choices),
            Self::List(kind) => kind.choices_mut(),
            _ => None,
        }
    }
}
