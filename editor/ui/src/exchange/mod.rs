//! The dialogs that bring files in from other programs, and write the project out for them.

mod export;
mod import;
mod review;

use std::time::Duration;

use egui::{ProgressBar, RichText, ScrollArea, Ui};
pub(crate) use export::{Exporting, Wishes};
pub(crate) use import::Importing;

use crate::theme::colors;
use crate::widgets::{capitalized, section};

/// How far some work is. Only while this shows does the window wake to move it on.
fn progress(ui: &mut Ui, doing: &str, fraction: f32) {
    ui.add_space(10.0);
    ui.label(doing);
    ui.add(ProgressBar::new(fraction).desired_height(6.0).fill(colors(ui).accent));
    ui.ctx().request_repaint_after(Duration::from_millis(100));
}

fn failure(ui: &mut Ui, why: &str) {
    ui.add_space(10.0);
    ScrollArea::vertical().id_salt("failure").max_height(200.0).show(ui, |ui| {
        ui.label(RichText::new(capitalized(why)).color(colors(ui).error));
    });
}

/// Sentences under a heading, each of which hangs from its bullet.
fn notes(ui: &mut Ui, title: &str, notes: &[String], height: f32) {
    const MOST_SHOWN: usize = 300;
    if notes.is_empty() {
        return;
    }
    ui.add_space(4.0);
    let heading = |ui: &mut Ui| _ = ui.vertical(|ui| section(ui, &format!("{title} ({})", notes.len())));
    if egui::Sides::new().shrink_left().show(ui, heading, |ui| ui.small_button("Copy the list").clicked()).1 {
        ui.ctx().copy_text(notes.join("\n"));
    }
    ScrollArea::vertical().id_salt("notes").auto_shrink([false, true]).max_height(height).show(ui, |ui| {
        for note in notes.iter().take(MOST_SHOWN) {
            ui.horizontal_top(|ui| {
                (ui.weak("•"), ui.add(egui::Label::new(RichText::new(capitalized(note)).weak()).wrap()))
            });
        }
        if notes.len() > MOST_SHOWN {
            ui.weak(format!("and {} more, which the copied list has", notes.len() - MOST_SHOWN));
        }
    });
}
