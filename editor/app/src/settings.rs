//! Where the designer's own settings and projects are kept.

use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use barrow_engine::disk;
use barrow_ui::Settings;
use etcetera::BaseStrategy;

fn file() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("barrow").join("settings.ron"))
}

/// Where samples are unpacked, and new projects are offered to go.
pub fn projects_folder() -> PathBuf {
    etcetera::home_dir().unwrap_or_default().join("Barrow")
}

/// Where unsaved work and earlier versions are kept.
pub fn data_folder() -> PathBuf {
    let data = etcetera::choose_base_strategy().map_or_else(|_| std::env::temp_dir(), |base| base.data_dir());
    data.join("barrow").join("attic")
}

pub fn load() -> Settings {
    file().and_then(|file| disk::read_text(&file).ok()).map(|text| Settings::from_text(&text)).unwrap_or_default()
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
