//! The running game as one value.
//!
//! A [`Session`] takes frames of any length with the [`Input`]s that came in them, and runs the
//! rules in fixed steps. A [`Run`] is a session that records itself, and a [`Replay`] plays a
//! [`Recording`] back. A [`Timeline`] is a run that a debugger can rewind. Scripts, the window and replays all go through the same session.

mod animation;
mod aside;
mod blame;
mod breakpoint;
mod camera;
mod console;
mod controls;
mod deed;
mod diverge;
mod edition;
mod effects;
mod expect;
mod fields;
mod heat;
mod hud;
mod input;
mod keep;
mod loose;
mod messages;
mod outcome;
mod puzzle;
mod record;
mod replay;
mod save;
mod scenario;
mod script;
mod session;
mod stage;
mod stream;
mod suite;
pub mod systems;
mod timeline;
mod timers;
mod tracks;
pub mod why;

pub use animation::{Actor, Cue, Performance, Who};
pub use aside::{Aside, Edited};
pub use blame::Change;
pub use breakpoint::{Breakpoint, Hit};
pub use camera::{Camera, Framing};
pub use console::{
    Button, Choice, Console, Layout, Mode, Overlay, Page, Request, SLOTS, Screen, Slot, SlotError, Store,
};
pub use controls::Controls;
pub use deed::{Deed, Turn};
pub use diverge::Divergence;
pub use edition::{Edit, Edition, Splice, Start, changed_documents};
pub use effects::{Flourish, Popup, Tone};
pub use fields::{Difference, Field, Trait, differences};
pub use heat::{Heat, HeatMap, PlayTest};
pub use hud::{Hud, HudButton};
pub use input::Input;
pub use keep::{accept_outcomes, keep_as_test, keep_run};
pub use loose::PropView;
pub use messages::MessageBox;
pub use outcome::{Dropped, Outcome};
pub use puzzle::{BoardView, PieceView, Placing};
pub use record::{Frames, Header, Recording, RecordingError, Run, read_recording, save_recording, write_recording};
pub use replay::Replay;
pub use save::{SAVE_FORMAT, Save, SaveError};
pub use scenario::{Failure, begin_scenario, run_scenario, watch_scenario};
pub use session::Session;
pub use stage::Stage;
pub use stream::{KEPT_BYTES, KEPT_RUNS, recent_runs, runs_folder};
pub use suite::{TestResult, run_tests, untested_triggers};
pub use timeline::Timeline;
pub use tracks::{Label, Lanes, Mark, PARTY, Record, Track, Tracks};
