//! A scenario: its steps, and whether it passes on the project as it is now.

use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::jobs::Job;
use barrow_engine::path::Path;
use barrow_project::DocId;
use barrow_session::{Failure, Run, run_scenario};
use egui::Ui;

use crate::Cx;
use crate::cx::Ask;
use crate::inspector::{Form, Layout};
use crate::play::Source;
use crate::theme::{colors, icons};
use crate::widgets::{button, capitalized, counted, scrolling, toolbar};

/// A check of the project, by its address, which is ours alone for as long as this is kept.
struct Checked(Arc<barrow_project::Compiled>);

impl PartialEq for Checked {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The failures, unless the project cannot be played.
type Failures = Option<Vec<Failure>>;

#[derive(Default)]
pub struct State {
    job: Option<Job<(Checked, Id), Failures>>,
}

pub fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, state: &mut State) {
    cx.take_reveal(doc);
    let (job, colors) = (state.job.get_or_insert_with(|| Job::new(cx.host.waker.clone())), colors(ui));
    let (question, (compiled, id)) =
        (|| (Checked(cx.compiled.clone()), doc.id.clone()), (cx.compiled.clone(), doc.id.clone()));
    job.poll();
    job.ask(question(), move |_| {
        compiled
            .project
            .scenarios
            .get(&id)
            .and_then(|scenario| Some(run_scenario(scenario, &mut Run::new(&compiled, scenario.seed).ok()?)))
    });
    let answer = job.answer_to(&question()).filter(|_| cx.compiled.project == *cx.project);
    if answer.is_none() {
        cx.report_busy();
    }
    toolbar(ui, |ui| {
        if button(ui, icons::PLAY, "Watch it").on_hover_text("Plays the steps in the viewport").clicked() {
            cx.ask(Ask::Watch(Source::Scenario(doc.id.clone())));
        }
        match answer {
            None => ui.weak("Running…"),
            Some(Ok(Some(failures))) if failures.is_empty() => ui.colored_label(colors.consequence, "It passes."),
            Some(Ok(Some(failures))) => {
                ui.colored_label(colors.error, format!("{} not met.", counted(failures.len(), "expectation")))
            }
            Some(Ok(None)) => ui.colored_label(colors.warning, "It cannot run while the project has errors."),
            Some(Err(why)) => ui.colored_label(colors.error, capitalized(why)),
        };
    });
    let failures: Vec<_> = answer.into_iter().flatten().flatten().flatten().take(5).collect();
    if !failures.is_empty() {
        let line = |failure: &&Failure| format!("Step {}: {}", failure.step + 1, failure.message);
        egui::Panel::bottom(ui.id().with("failures"))
            .show(ui, |ui| failures.iter().for_each(|failure| _ = ui.colored_label(colors.error, line(failure))));
    }
    scrolling(ui, |ui| {
        ui.set_max_width(ui.available_width().min(560.0));
        Form::new(cx, doc, &[Path::new()], Layout::Panel).show(ui);
    });
}
