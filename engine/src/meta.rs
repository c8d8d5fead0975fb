//! What a field declares about itself, once, for the inspector, the checks and renames alike.
//!
//! ```
//! use barrow_engine::{Id, meta::{Bounds, Names}};
//!
//! #[derive(bevy_reflect::Reflect)]
//! struct Scatter {
//!     /// The doc comment is the tooltip.
//!     #[reflect(@Bounds(0.0, 1.0))]
//!     chance: f32,
//!     /// Gets a picker, is checked to exist, and follows a rename.
//!     #[reflect(@Names::Item)]
//!     item: Id,
//! }
//! ```

use bevy_reflect::Reflect;

/// The least and the greatest value of a number, both allowed. On an option, a list or a tuple it
/// bounds the numbers inside.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Bounds(pub f64, pub f64);

/// The number that a new value starts with, where its type has no `Default` to say so.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Initial(pub f64);

/// The inspector leaves this field out: some other panel edits it.
#[derive(Clone, Copy, Debug, Reflect)]
pub struct Hidden;

/// This enum keeps the variant that it was made with, since another would drop all that it holds.
#[derive(Clone, Copy, Debug, Reflect)]
pub struct Settled;

/// This text is prose for players, and gets a box of several lines.
#[derive(Clone, Copy, Debug, Reflect)]
pub struct Prose;

/// The keys of this map, or the items of this list, are where names of this kind are defined.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
pub struct Declares(pub Names);

/// This text is the name of something else in the project. Areas, entities and doors belong to the
/// level that an earlier field of the same value names, or else to the level that holds the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
pub enum Names {
    /// A flag.
    Flag,
    /// An item.
    Item,
    /// A kind of monster.
    Monster,
    /// A timed effect.
    Effect,
    /// A timer, which is the consequences that start it.
    Timer,
    /// A dungeon, which is the levels that name it.
    Dungeon,
    /// A level.
    Level,
    /// An area of a level.
    Area,
    /// An entity of a level.
    Entity,
    /// An entity of a level that is a door.
    Door,
    /// A trigger.
    Trigger,
    /// A pipeline.
    Pipeline,
    /// A hex puzzle.
    Puzzle,
    /// A tileset.
    Tileset,
    /// A named sprite of a tileset.
    Sprite,
    /// A picture, by its path in the project.
    Image,
    /// One of the project's own entity types.
    EntityType,
    /// A field of an entity type.
    Field,
    /// One of the choices of such a field.
    Choice,
    /// An animation graph.
    Animation,
    /// A clip set.
    Clips,
    /// A clip, as a graph asks for it of every clip set that it plays.
    Clip,
    /// A state of an animation graph.
    State,
    /// A parameter of an animation graph.
    Parameter,
}

impl Names {
    /// The designer's word for it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Item => "item",
            Self::Monster => "monster",
            Self::Effect => "effect",
            Self::Timer => "timer",
            Self::Dungeon => "dungeon",
            Self::Level => "level",
            Self::Area => "area",
            Self::Entity => "entity",
            Self::Door => "door",
            Self::Trigger => "trigger",
            Self::Pipeline => "pipeline",
            Self::Puzzle => "puzzle",
            Self::Tileset => "tileset",
            Self::Sprite => "sprite",
            Self::Image => "image",
            Self::EntityType => "entity type",
            Self::Field => "field",
            Self::Choice => "choice",
            Self::Animation => "animation graph",
            Self::Clips => "clip set",
            Self::Clip => "clip",
            Self::State => "state",
            Self::Parameter => "parameter",
        }
    }

    /// Whether the name means something only within one level.
    pub fn is_in_level(self) -> bool {
        matches!(self, Self::Area | Self::Entity | Self::Door)
    }

    /// Whether the name means something only within one animation graph.
    pub fn is_in_graph(self) -> bool {
        matches!(self, Self::Clip | Self::State | Self::Parameter)
    }

    /// Whether other names belong to what this names: to a level, or to an animation graph.
    pub fn is_owner(self) -> bool {
        matches!(self, Self::Level | Self::Animation)
    }
}

/// For `skip_serializing_if`: a field with its default is left out of the file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
