//! Saves what the stage's camera shows, HUD included, as a PNG.

use std::path::{Path, PathBuf};

use barrow_engine::disk;
use barrow_tiles::Picture;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::RequestRedraw;

use crate::StageCamera;

/// The screenshots that have been asked for, and what has come of them.
#[derive(Resource, Default)]
pub struct Screenshots {
    /// The renderer takes one picture of a target at a time, so presses that come together make one.
    asked: Option<PathBuf>,
    saved: Vec<Result<PathBuf, String>>,
}

impl Screenshots {
    /// Asks for the next picture to be saved in a file.
    pub fn ask(&mut self, file: PathBuf) {
        self.asked = Some(file);
    }

    /// The files that have been written since this was last asked, or why they were not.
    pub fn take_saved(&mut self) -> impl Iterator<Item = Result<PathBuf, String>> {
        self.saved.drain(..)
    }
}

fn save(image: Image, file: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let mut rgba = image.try_into_dynamic()?.into_rgba8();
    // A window's alpha is whatever blending has left there.
    rgba.pixels_mut().for_each(|pixel| pixel.0[3] = u8::MAX);
    // It is in a folder of its own, within the game's.
    let file = disk::unless_linked_out(file.ancestors().nth(2).unwrap_or(file), file.to_owned())?;
    Ok(disk::write(&file, &Picture::new(rgba.width(), rgba.height(), rgba.into_raw())?.to_png()?)?)
}

pub(crate) fn take(
    mut commands: Commands,
    target: Single<&RenderTarget, With<StageCamera>>,
    under_way: Query<(), With<Screenshot>>,
    mut screenshots: ResMut<Screenshots>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // The picture comes some frames later, and a host that sleeps would never see it.
    if !under_way.is_empty() || screenshots.asked.is_some() || !screenshots.saved.is_empty() {
        redraw.write(RequestRedraw);
    }
    let Some(file) = screenshots.asked.take_if(|_| under_way.is_empty()) else { return };
    let keep = move |captured: On<ScreenshotCaptured>, mut screenshots: ResMut<Screenshots>| {
        let saved = save(captured.image.clone(), &file).map_err(|error| format!("No screenshot was saved: {error}."));
        screenshots.saved.push(saved.map(|()| file.clone()));
    };
    commands.spawn(Screenshot((*target).clone())).observe(keep);
}
