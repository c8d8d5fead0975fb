//! The `barrow` program: the commands, and the window where it is built in.

use std::process::ExitCode;

use barrow_cli::Windows;

#[cfg(feature = "window")]
const WINDOWS: Windows =
    Windows { are_built: true, edit: barrow_app::edit, play: barrow_app::play, alert: barrow_app::alert };

#[cfg(not(feature = "window"))]
const WINDOWS: Windows = Windows::NONE;

fn main() -> ExitCode {
    barrow_cli::run(WINDOWS)
}
