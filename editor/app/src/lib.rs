//! The thin Bevy host: a window, the viewport's texture, file dialogs and file watching. All that
//! the editor does is in `barrow-ui`, and all that is drawn of the game is in `barrow-bevy`.

mod blending;
mod editor;
mod figures;
mod frame;
mod game;
mod host;
mod input;
mod reader;
mod settings;
mod system;
mod timings;
mod viewport;
mod window;

pub use editor::edit;
pub use game::play;
pub use system::alert;
