//! The `barrow` program: the commands, and the window where it is built in.

use std::process::ExitCode;

use barrow_cli::Window;

#[cfg(feature = "window")]
fn open(window: Window) -> Result<(), String> {
    match window {
        Window::Editor(project) => barrow_app::edit(project),
        Window::Game { folder, run, record } => barrow_app::play(&folder, *run, record),
    }
}

#[cfg(not(feature = "window"))]
fn open(_: Window) -> Result<(), String> {
    Err("this barrow was built without the window".into())
}

fn main() -> ExitCode {
    barrow_cli::run(open)
}
