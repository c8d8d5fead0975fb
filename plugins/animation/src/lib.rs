//! Animation graphs, clips and tweens. Nothing here draws.
//!
//! A [`Graph`] names the clips that it plays, and a [`ClipSet`] says what they are: frames of a
//! sprite, or animations of a model. The two join into a [`Machine`]. An [`Animator`] runs that in
//! fixed steps, and gives a [`Pose`]: all that a renderer is told.

mod animator;
mod blend;
mod clips;
mod faults;
mod graph;
mod library;
mod limits;
mod machine;
mod playhead;
mod pose;
pub mod signals;
mod transition;
mod tween;
mod verdict;

pub use animator::{Animator, Fade};
pub use clips::{Clip, ClipArt, ClipSet, Direction, Frame, Still};
pub use faults::{Fault, Flaw};
pub use graph::{BlendPoint, Event, Graph, Parameter, Plays, Repeat, State, Stop};
pub use library::{Animated, Cast, Library};
pub use machine::Machine;
pub use pose::{Pose, Sample};
pub use transition::{Test, Transition};
pub use tween::{Ease, Tween};
pub use verdict::Hold;
