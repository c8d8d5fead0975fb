//! Triggers: when an event matches a [`Pattern`] and the [`Condition`]s hold, [`Consequence`]s follow.
//!
//! The [`Interpreter`] knows nothing of a particular game. It asks and acts through a [`Stage`].

mod condition;
mod consequence;
mod interpreter;
mod pattern;
mod quest;
mod reading;
mod trigger;
mod value;

pub use condition::{Condition, DoorIs, Facts};
pub use consequence::{Consequence, ROUNDS_PER_TURN, Selector, TURNS_PER_DAY};
pub use interpreter::{Cascade, DEPTH_LIMIT, FIRING_LIMIT, Interpreter, Note, Stage, Verdict};
pub use pattern::{Ending, Happening, Pattern};
pub use quest::{Objective, Quest};
pub use reading::Reading;
pub use trigger::Trigger;
pub use value::FlagValue;
