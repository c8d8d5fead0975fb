//! The Bevy host of the Barrow editor: window, viewport, dialogs and file watching.
/// x
pub fn edit(_: Option<std::path::PathBuf>) -> Result<(), String> {
    Ok(())
}
/// x
pub fn play(_: &barrow_project::Folder, _: barrow_session::Run, _: Option<std::path::PathBuf>) -> Result<(), String> {
    Ok(())
}
