//! The running game as one value.
//!
//! A [`Session`] takes frames of any length with the [`Input`]s that came in them, and runs the
//! rules in fixed steps. A [`Run`] is a session that records itself, and a [`Replay`] plays a
//! [`Recording`] back. Scripts, the window and replays all go through the same session.

mod animation;
mod breakpoint;
mod controls;
mod hud;
mod input;
mod outcome;
mod puzzle;
mod record;
mod replay;
mod scenario;
mod session;
mod stage;
mod suite;
pub mod why;

pub use animation::{Actor, Cue, Performance, Who};
pub use breakpoint::{Breakpoint, Hit};
pub use controls::{BINDINGS, Binding, Controls};
pub use hud::Hud;
pub use input::Input;
pub use outcome::{Dropped, Outcome};
pub use puzzle::{BoardView, PieceView, Placing};
pub use record::{Header, Recording, RecordingError, Run, read_recording, save_recording};
pub use replay::Replay;
pub use scenario::{Failure, run_scenario};
pub use session::{Deed, Session, Turn};
pub use stage::Stage;
pub use suite::{TestResult, run_tests};
