//! The file of the designer's own settings.

use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use barrow_engine::disk;
use barrow_ui::Settings;
use etcetera::BaseStrategy;

fn file() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("barrow").join("settings.ron"))
}

/// A file that cannot be read at all is copied aside, since it is about to be written over.
pub fn load() -> Settings {
    let Some(file) = file().filter(|file| file.exists()) else { return Settings::default() };
    disk::read_text(&file).ok().and_then(|text| Settings::try_from_text(&text)).unwrap_or_else(|| {
        let _ = std::fs::copy(&file, file.with_extension("unreadable.ron"));
        Settings::default()
    })
}

/// Starts a thread that writes the latest settings that it is sent, until the sender is dropped.
pub fn writer() -> (Sender<Settings>, JoinHandle<()>) {
    let (sender, receiver) = channel::<Settings>();
    let write = move || {
        while let Ok(settings) = receiver.recv() {
            let settings = receiver.try_iter().last().unwrap_or(settings);
            if let Some(Err(error)) = file().map(|file| disk::write(&file, settings.to_text().as_bytes())) {
                bevy::log::error!("the editor's settings were not kept: {error}");
            }
        }
    };
    (sender, std::thread::spawn(write))
}
