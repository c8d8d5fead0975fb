//! Clips from Aseprite files, sheet JSON and glTF models.

mod ase;
mod flattening;
mod models;
mod reloading;
pub mod sprites;

use std::fs;
use std::path::PathBuf;

use barrow_animation::ClipSet;
use barrow_engine::disk;
use barrow_engine::jobs::Progress;
use barrow_interop::{Import, Report, Result};
use barrow_project::Project;
use barrow_tiles::Picture;

/// A project in `game/`, and an artist's files beside it.
struct Desk {
    folder: tempfile::TempDir,
    project: Project,
}

impl Desk {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), project: Project::default() }
    }

    fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        disk::write(&self.path(file), bytes.as_ref()).unwrap();
    }

    fn import(&mut self, file: &str, bytes: impl AsRef<[u8]>) -> Result<Report> {
        self.write(file, bytes);
        let import = Import::read(&self.path(file), &self.path("game"), &self.project, &Progress::default())?;
        import.write_art(&self.path("game"))?;
        import.apply(&mut self.project).map(|()| import.report)
    }

    fn set(&self, id: &str) -> &ClipSet {
        &self.project.clip_sets[id]
    }

    /// The pixels of each frame of a clip, as its sheet has them on disk.
    fn frames(&self, id: &str, clip: &str) -> Vec<Vec<[u8; 4]>> {
        let png = fs::read(self.path("game").join(self.set(id).image().unwrap().as_str())).unwrap();
        let sheet = Picture::decode(&png).unwrap();
        let cut = |frame: &barrow_animation::Frame| {
            frame.rect.cells().map(|at| sheet.pixel(at.x as u32, at.y as u32).unwrap().0).collect()
        };
        self.set(id).clips[clip].shown().map(|(_, frame)| cut(frame)).collect()
    }
}

fn lengths(report: &Report) -> Vec<(&str, f64)> {
    report.clips.iter().map(|clip| (clip.name.as_str(), clip.seconds)).collect()
}

fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    Picture::new(width, pixels.len() as u32 / width, pixels.concat()).unwrap().to_png().unwrap()
}
