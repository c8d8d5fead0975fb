//! What differs from system to system around the window: why none opens, where a message is seen, the trash, and
//! starting other programs.

use std::path::Path;

/// The system library that a panic's words say is missing.
fn missing_library(panic: &str) -> Option<&str> {
    let known = [("NoWaylandLib", "libwayland-client.so"), ("XKBNotFound", "libxkbcommon.so")];
    let mut words = panic.split([' ', '"', ':', '/']);
    let named = words.find(|word| word.starts_with("lib") && word.contains(".so"));
    named.or_else(|| known.into_iter().find(|(error, _)| panic.contains(error)).map(|(_, library)| library))
}

/// Bevy's only way to say that there is no display, no library or no adapter is to panic with these words.
pub fn explain(panic: &str) -> String {
    if let Some(library) = missing_library(panic) {
        format!("the system library {library} cannot be loaded; install the package that has it")
    } else if panic.contains("event loop") {
        "there is no display (on Linux, DISPLAY or WAYLAND_DISPLAY must name one that is running)".to_owned()
    } else if panic.contains("GPU") || panic.contains("surface") {
        let linux = "on Linux, libvulkan and Mesa's Vulkan drivers will do";
        format!("no graphics adapter was found (it needs Vulkan, Metal or DirectX 12; {linux})")
    } else {
        panic.to_owned()
    }
}

#[cfg(windows)]
fn has_standard_error() -> bool {
    !std::os::windows::io::AsRawHandle::as_raw_handle(&std::io::stderr()).is_null()
}

#[cfg(not(windows))]
fn has_standard_error() -> bool {
    true
}

/// Shows an error in a box if the program has no standard error, as a game on Windows has none.
pub fn alert(why: &str) {
    if !has_standard_error() {
        rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Error").set_description(why).show();
    }
}

#[cfg(target_os = "macos")]
fn bin() -> trash::TrashContext {
    use trash::macos::{DeleteMethod, TrashContextExtMacos};
    let mut bin = trash::TrashContext::default();
    // The usual way scripts the Finder, which asks for permission while the save holds the folder.
    bin.set_delete_method(DeleteMethod::NsFileManager);
    bin
}

#[cfg(not(target_os = "macos"))]
fn bin() -> trash::TrashContext {
    trash::TrashContext::default()
}

/// Where there is no trash, the file is still among the earlier versions.
pub fn trash(file: &Path) {
    if let Err(error) = bin().delete(file) {
        bevy::log::error!("{} did not go to the trash: {error}", file.display());
    }
}

/// Shows a folder in the file manager, or starts a program.
pub fn launch(path: &Path) -> std::io::Result<()> {
    if path.is_dir() {
        return open::that_detached(path);
    }
    let mut program = std::process::Command::new(path).spawn()?;
    std::thread::Builder::new().spawn(move || program.wait()).map(drop)
}
