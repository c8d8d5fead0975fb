//! What stands on a level, and its named areas.

use std::collections::BTreeMap;

use barrow_animation::Animated;
use barrow_engine::Id;
use barrow_engine::dice::Dice;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::meta::{Bounds, Hidden, Names, Prose, is_default};
use barrow_engine::shared::Shared;
use barrow_hexweb::Puzzle;
use barrow_triggers::Condition;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::catalog::one;
use crate::{FieldValue, Prop};

/// A level's entities by id. Changing one copies only that one and the index.
pub type Entities = Shared<BTreeMap<Id, Shared<Entity>>>;
/// A level's areas by id.
pub type Areas = Shared<BTreeMap<Id, Area>>;

/// A named part of a level, for triggers to watch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Clone)]
pub struct Area {
    /// The rectangles that it is made of.
    pub rects: Vec<Rect>,
}

impl Area {
    /// Whether it holds a cell.
    pub fn contains(&self, cell: Cell) -> bool {
        self.rects.iter().any(|rect| rect.contains(cell))
    }

    /// Whether it holds any cell of a rectangle.
    pub fn touches(&self, other: Rect) -> bool {
        self.rects.iter().any(|rect| !rect.intersection(other).is_empty())
    }

    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Rect {
        self.rects.iter().fold(Rect::default(), |all, rect| all.union(*rect))
    }
}

/// Something that stands on a cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Clone)]
pub struct Entity {
    /// Its cell.
    pub at: Cell,
    /// What it is.
    pub kind: EntityKind,
    /// Another sprite than its kind's. An open door adds `_open` to the name, a pulled lever `_on`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::Sprite)]
    pub sprite: Option<Id>,
    /// Another animation than its kind's. One that names a sprite and no animation stands still.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub animation: Option<Animated>,
    /// Whether it is out of play until a consequence shows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The entities layer that shows it, if not the level's first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Hidden)]
    pub layer: Option<Id>,
}

impl Entity {
    /// What no two entities share: the cell of a door or of something to use, and whether it is a door.
    pub fn slot(&self) -> Option<(Cell, bool)> {
        let is_door = matches!(self.kind, EntityKind::Door(_));
        (is_door || self.kind.is_usable()).then_some((self.at, is_door))
    }

    /// An entity that looks as its kind does.
    pub fn new(at: Cell, kind: EntityKind) -> Self {
        Self { at, kind, ..Self::default() }
    }

    /// Changes the cells that its own fields hold.
    pub fn move_points(&mut self, to: &dyn Fn(Cell) -> Cell) {
        fn change(value: &mut FieldValue, to: &dyn Fn(Cell) -> Cell) {
            match value {
                FieldValue::Point(cell) => *cell = to(*cell),
                FieldValue::List(items) => items.iter_mut().for_each(|item| change(item, to)),
                _ => {}
            }
        }
        if let EntityKind::Custom { fields, .. } = &mut self.kind {
            fields.values_mut().for_each(|value| change(value, to));
        }
    }
}

/// What an entity is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub enum EntityKind {
    /// A named place for stairs and teleports to lead to. The player sees it only if it has a sprite.
    #[default]
    Marker,
    /// Where the party begins, on the project's starting level.
    Start,
    /// Stepping on it wins the game.
    Goal,
    /// Blocks its cell until it is opened.
    Door(Door),
    /// Using it writes a flag: false if the flag is true, else true.
    Lever {
        /// The flag to write.
        #[reflect(@Names::Flag)]
        flag: Id,
    },
    /// Using them takes the party one way to an entity of any level.
    Stairs(Stairs),
    /// Picked up, once, by stepping on it.
    Item {
        /// What lies here.
        #[reflect(@Names::Item)]
        item: Id,
        /// How many.
        #[serde(default = "one")]
        #[reflect(@Bounds(1.0, u32::MAX as f64))]
        quantity: u32,
    },
    /// A group of monsters. Meeting it opens an encounter.
    Monsters {
        /// The kind of monster.
        #[reflect(@Names::Monster)]
        monster: Id,
        /// How many: a number, or dice such as 1d4.
        #[serde(default)]
        count: Dice,
        /// The group is met on any cell of this area, and not only on its own.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::Area)]
        guards: Option<Id>,
    },
    /// Using it opens a hex puzzle. Solving that sets a flag to true.
    Puzzle {
        /// The puzzle. A generated one has a board of its own instead.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Names::Puzzle)]
        puzzle: Option<Id>,
        /// The flag to write.
        #[reflect(@Names::Flag)]
        flag: Id,
        /// The puzzle itself, where it names none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[reflect(@Hidden)]
        board: Option<Shared<Puzzle>>,
    },
    /// A loose thing, such as a barrel, that the party shoves by walking into it. It never blocks the party.
    Prop(Prop),
    /// A pressure plate. It sets a flag to true when the party or a prop comes onto it, and to false when the last leaves.
    Plate {
        /// The flag to write.
        #[reflect(@Names::Flag)]
        flag: Id,
        /// Whether it stays down for good once it has been pressed.
        #[serde(default, skip_serializing_if = "is_default")]
        stays_down: bool,
    },
    /// One of the project's own types. It does not block, and does nothing in the built-in game.
    Custom {
        /// The type.
        #[reflect(@Names::EntityType)]
        of: Id,
        /// The fields that have been set. The others have their type's defaults.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        #[reflect(@Hidden)]
        fields: BTreeMap<Id, FieldValue>,
    },
}

impl EntityKind {
    /// Whether `Use` acts on it. A cell may have only one such entity.
    pub fn is_usable(&self) -> bool {
        matches!(self, Self::Lever { .. } | Self::Stairs(_) | Self::Puzzle { .. })
    }

    /// The flag that the party writes by it: a lever's, a plate's or a puzzle's.
    pub fn flag(&self) -> Option<&Id> {
        if let Self::Lever { flag } | Self::Plate { flag, .. } | Self::Puzzle { flag, .. } = self {
            Some(flag)
        } else {
            None
        }
    }

    /// Whether it is of no use unless the party can walk onto its cell.
    pub fn needs_floor(&self) -> bool {
        !matches!(self, Self::Marker | Self::Custom { .. } | Self::Monsters { guards: Some(_), .. })
    }

    /// Its gate, if it has one.
    pub fn gate(&self) -> Option<&Condition> {
        match self {
            Self::Door(Door { gate, .. }) | Self::Stairs(Stairs { gate, .. }) => gate.as_ref(),
            _ => None,
        }
    }
}

/// A door.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct Door {
    /// Whether it starts open.
    #[serde(skip_serializing_if = "is_default")]
    pub open: bool,
    /// Whether it starts locked. Only a consequence unlocks it.
    #[serde(skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Whether it must be forced.
    #[serde(skip_serializing_if = "is_default")]
    pub stuck: bool,
    /// Whether it looks like wall until the party finds it by searching.
    #[serde(skip_serializing_if = "is_default")]
    pub secret: bool,
    /// What must be true for the party to open it, asked at each attempt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate: Option<Condition>,
    /// What the player reads when the gate refuses.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Prose)]
    pub refusal: Option<Id>,
    /// What the player reads when the party opens it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Prose)]
    pub success: Option<Id>,
}

/// A way to another place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[reflect(Default, Clone)]
pub struct Stairs {
    /// The level that they lead to.
    #[reflect(@Names::Level)]
    pub level: Id,
    /// The entity that the party arrives on.
    #[reflect(@Names::Entity)]
    pub to: Id,
    /// What must be true for the party to take them, asked at each attempt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gate: Option<Condition>,
    /// What the player reads when the gate refuses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Prose)]
    pub refusal: Option<Id>,
    /// What the player reads when the party takes them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Prose)]
    pub success: Option<Id>,
}
