//! Triggers: when an event matches a [`Pattern`] and the [`Condition`]s hold, consequences follow.
//!
//! The [`Interpreter`] knows nothing of a particular game. It asks and acts through a [`Stage`], and the game says
//! what its consequences are.

mod condition;
mod conditions;
mod interpreter;
mod pattern;
mod patterns;
mod quest;
mod trigger;
mod value;

pub use condition::{DoorIs, Facts, Reading};
pub use conditions::Condition;
pub use interpreter::{Cascade, DEPTH_LIMIT, FIRING_LIMIT, Interpreter, Note, Stage, Verdict};
pub use pattern::{Ending, Naming, counted};
pub use patterns::{Happening, Pattern};
pub use quest::{Objective, Quest};
pub use trigger::Trigger;
pub use value::FlagValue;
