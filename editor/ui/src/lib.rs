//! Every panel of the Barrow editor, in plain egui.
//!
//! [`Editor`] is the whole editor as one value with a `show` method, so the Bevy host and the tests
//! drive the same thing. Panels read and ask: each gets a [`Cx`], which has the project read-only,
//! and its own view state, and asks for edits and actions, which happen once the frame is drawn.

pub mod actions;
mod animation;
mod canvas;
mod cx;
mod debug;
mod derived;
mod editor;
mod exchange;
pub mod figure;
mod host;
pub mod inspector;
mod keyboard;
pub mod level;
pub mod manual;
mod nodes;
mod pacer;
mod panels;
pub mod pipeline;
mod play;
mod prove;
mod puzzle;
mod settings;
mod shell;
mod stream;
pub mod theme;
pub mod tileset;
pub mod triggers;
mod widgets;
mod wiring;
mod workspace;
mod world;

pub use cx::{Cx, Selection};
pub use editor::Editor;
pub use host::{Host, Pick};
pub use keyboard::{Keyboard, Modifier};
pub use pacer::Pacer;
pub use settings::{Settings, WindowSize};
pub use shell::{Tab, Work};
pub use workspace::{Views, Workspace};
