//! Writes a level's art to `exports/` as a PNG file, off the UI thread.

use std::path::Path;

use barrow_engine::jobs::Job;
use barrow_engine::{Id, disk, limits};
use barrow_project::{Level, Project, ShotSize};
use barrow_tiles::Art;

use super::State;
use crate::Cx;

/// The exports under way, each of which answers with what to tell the designer.
#[derive(Default)]
pub(super) struct Exports(Vec<Job<(), Result<String, String>>>);

fn write(
    project: &Project,
    root: &Path,
    id: &Id,
    level: &Level,
    art: &Art,
) -> Result<String, Box<dyn std::error::Error>> {
    let (shot, file) =
        (project.shot(level, art, ShotSize::Within(limits::IMAGE_SIDE), false)?, format!("exports/{id}.png"));
    disk::write_inside(root, &file, &shot.picture.to_png()?)?;
    let reduced = if shot.scale < 1.0 { ", reduced to the largest size allowed" } else { "" };
    Ok(format!(
        "Exported {file} in the project's folder: {} × {} pixels{reduced}.",
        shot.picture.width(),
        shot.picture.height()
    ))
}

pub(super) fn start(cx: &mut Cx, state: &mut State, id: Id) {
    let Some(level) = cx.played_level(&id) else { return };
    let (project, root, art) = (cx.project.clone(), cx.folder.root().to_owned(), cx.art.clone());
    let mut job = Job::new(cx.host.waker.clone());
    job.ask((), move |_| write(&project, &root, &id, &level, &art).map_err(|error| error.to_string()));
    state.exports.0.push(job);
    cx.report_busy();
}

impl Exports {
    pub fn poll(&mut self, cx: &mut Cx) {
        self.0.retain_mut(|job| {
            job.poll();
            job.take().map(|((), answer)| cx.notify(answer.flatten())).is_none()
        });
        if !self.0.is_empty() {
            cx.report_busy();
        }
    }
}
