//! A scenario: its steps, and whether it passes on the project as it is now.

use barrow_engine::path::Path;
use barrow_project::DocId;
use egui::Ui;

use crate::Cx;
use crate::cx::Ask;
use crate::debug::Tests;
use crate::inspector::{Form, Layout};
use crate::play::Source;
use crate::theme::{colors, icons};
use crate::widgets::{button, counted, scrolling, toolbar};

pub fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, tests: &mut Tests) {
    cx.take_reveal(doc);
    let (is_current, colors) = (tests.follow(cx), colors(ui));
    let answer = tests.result(&doc.file()).filter(|_| is_current);
    let result = answer.clone().and_then(Result::ok);
    toolbar(ui, |ui| {
        if button(ui, icons::PLAY, "Watch it").on_hover_text("Plays the steps in the viewport").clicked() {
            cx.ask(Ask::Watch(result.map_or(Source::Scenario(doc.id.clone(), None), |it| tests.source(cx, it))));
        }
        match answer.map(|answer| answer.map(|result| result.failures.len())) {
            None => ui.weak("Running…"),
            Some(Ok(0)) => ui.colored_label(colors.consequence, "It passes."),
            Some(Ok(count)) => ui.colored_label(colors.error, format!("{} not met.", counted(count, "expectation"))),
            Some(Err(why)) => ui.colored_label(colors.warning, why),
        };
    });
    if let Some(result) = result.filter(|result| !result.failures.is_empty()) {
        egui::Panel::bottom(ui.id().with("failures")).show(ui, |ui| tests.failures(ui, cx, result));
    }
    scrolling(ui, |ui| {
        ui.set_max_width(ui.available_width().min(560.0));
        Form::new(cx, doc, &[Path::new()], Layout::Panel).show(ui);
    });
}
