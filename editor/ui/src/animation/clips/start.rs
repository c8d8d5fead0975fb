//! The page of a clip set that has no picture yet.

use std::path::PathBuf;

use barrow_animation::ClipArt;
use barrow_engine::jobs::Job;
use barrow_project::{DocId, add_picture};
use egui::Ui;

use crate::Cx;
use crate::animation::edit_clips;
use crate::theme::{colors, icons};
use crate::tileset::choose_files;
use crate::widgets::{card, first_page, list_row};

/// The copying of a picture into the project.
#[derive(Default)]
pub(super) struct Start(Option<Job<PathBuf, Result<String, String>>>);

fn give(cx: &mut Cx, doc: &DocId, image: &str) {
    let art = ClipArt::Sheet { image: image.into(), mirror: true };
    edit_clips(cx, format!("Cut clips from {image}"), &doc.id, |set| set.art = art);
}

impl Start {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, doc: &DocId) {
        if let Some((_, copied)) = self.0.as_mut().and_then(|job| job.poll().then(|| job.take()).flatten()) {
            self.0 = None;
            match copied.flatten() {
                Ok(image) => (give(cx, doc, &image), cx.files_changed()).0,
                Err(why) => cx.notify(Err(why)),
            }
        }
        first_page(ui, |ui| {
            ui.heading("Give these clips a sheet");
            ui.weak("A sheet is one PNG with the frames in rows and columns. You cut it into clips next.");
            card(ui, icons::GRID_FOUR, "From a file", "It is copied into the project's art folder.", |ui| {
                if let Some(file) = choose_files(ui, cx, doc, "Path of a PNG sheet", "Import").pop() {
                    let root = cx.folder.root().to_owned();
                    let job = self.0.insert(Job::new(cx.host.waker.clone()));
                    job.ask(file.clone(), move |_| add_picture(&root, &file));
                }
            });
            if cx.folder.images().is_empty() {
                return;
            }
            card(ui, icons::IMAGES, "From the project's art", "Choose a picture that it has already.", |ui| {
                for image in cx.folder.images() {
                    let parts = [(icons::IMAGE, colors(ui).condition), (image, colors(ui).text)];
                    if list_row(ui, false, image, &parts).clicked() {
                        give(cx, doc, image);
                    }
                }
            });
        });
        if self.0.is_some() {
            cx.report_busy();
        }
    }
}
