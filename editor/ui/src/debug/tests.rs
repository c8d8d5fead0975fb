//! The Tests panel: every scenario and recording of `tests/`, run again after each edit.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::diagnostic::{Diagnostic, Place};
use barrow_engine::jobs::Job;
use barrow_engine::meta::Names;
use barrow_engine::path::Step;
use barrow_project::{Compiled, DocId, Name, Scenario};
use barrow_session::{TestResult, accept_outcomes, run_tests, untested_triggers};
use egui::{Label, RichText, Sense, Ui};

use super::{KEEP_AS_TEST, KEEP_EXACTLY, Request, name_link};
use crate::derived::Checked;
use crate::play::Source;
use crate::theme::{colors, icons};
use crate::widgets::{capitalized, counted, empty, enabled, icon_button, list_row, scrolling, section, toolbar};
use crate::{Cx, Tab};

/// No more of one test's failures, nor of untested triggers, are listed.
const MOST_FAILURES: usize = 4;
const MOST_TRIGGERS: usize = 60;

/// The results, the triggers that fire in none, and what would make the failing ones pass.
type Report = (Vec<TestResult>, Vec<Id>, Accepted);

/// For each failing scenario's file: the scenario as it would pass.
type Accepted = BTreeMap<String, Scenario>;

fn accepted(compiled: &Arc<Compiled>, results: &[TestResult]) -> Accepted {
    let of = |result: &TestResult| {
        let scenario = compiled.project.scenarios.get(&DocId::of_file(&result.file)?.id)?;
        let passing = accept_outcomes(compiled, scenario).ok().filter(|passing| *passing != **scenario)?;
        Some((result.file.clone(), passing))
    };
    results.iter().filter(|result| !result.failed_at.is_empty()).filter_map(of).collect()
}

/// The project's tests, run for whichever panel asks.
#[derive(Default)]
pub(crate) struct State {
    job: Option<Job<(Checked, u64), Option<Report>>>,
    /// Whether the results are of the project as it is now.
    is_current: bool,
    /// For each test, the last check of the project on which it passed.
    passed_on: BTreeMap<String, Arc<Compiled>>,
}

impl State {
    /// Keeps the results up with the project. Returns whether they are of the project as it is now.
    pub fn follow(&mut self, cx: &mut Cx) -> bool {
        let job = self.job.get_or_insert_with(|| Job::new(cx.host.waker.clone()));
        if let (true, Some(((Checked(on), _), Ok(Some((results, ..)))))) = (job.poll(), job.last()) {
            self.passed_on.retain(|file, _| results.iter().any(|result| result.file == *file));
            let passed = results.iter().filter(|result| result.failures.is_empty());
            self.passed_on.extend(passed.map(|result| (result.file.clone(), on.clone())));
        }
        let question = (Checked::of(cx), cx.epoch);
        let is_answered = job.answer_to(&question).is_some();
        if !is_answered {
            let (folder, compiled) = (cx.folder.clone(), cx.compiled.clone());
            job.ask(question, move |progress| {
                let results = run_tests(&folder, &compiled, progress)?;
                let (untested, accepted) = (untested_triggers(&compiled, &results), accepted(&compiled, &results));
                Some((results, untested, accepted))
            });
            cx.report_busy();
        }
        self.is_current = is_answered && cx.compiled.project == *cx.project;
        self.is_current
    }

    /// The last results, which may be of an earlier revision, or why there are none.
    fn report(&self) -> Option<Result<&Report, String>> {
        Some(match self.job.as_ref()?.last()?.1 {
            Ok(Some(report)) => Ok(report),
            Ok(None) => Err("Tests cannot run while the project has errors.".into()),
            Err(why) => Err(capitalized(why)),
        })
    }

    /// The last result of one test, or why there is none.
    pub fn result(&self, file: &str) -> Option<Result<&TestResult, String>> {
        self.report()?.map(|(results, ..)| results.iter().find(|result| result.file == file)).transpose()
    }

    /// A test, to watch it. One that fails is compared with how it ran when it last passed.
    pub fn source(&self, cx: &Cx, result: &TestResult) -> Source {
        match DocId::of_file(&result.file) {
            Some(doc) => Source::Scenario(
                doc.id,
                self.passed_on.get(&result.file).filter(|_| !result.failures.is_empty()).cloned(),
            ),
            None => Source::Recording(cx.folder.root().join(&result.file), true),
        }
    }

    /// A test's failures, each of which opens the run at its step.
    pub fn failures(&self, ui: &mut Ui, cx: &mut Cx, result: &TestResult) {
        for (index, failure) in result.failures.iter().enumerate().take(MOST_FAILURES) {
            let frame = result.failed_at.get(index);
            let text = RichText::new(in_words(failure)).size(13.0).color(colors(ui).error);
            let line =
                ui.add(Label::new(text).wrap().sense(if frame.is_some() { Sense::click() } else { Sense::hover() }));
            let Some(frame) = frame else { continue };
            let line = line.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text("Open the run there");
            if line.clicked() {
                cx.request(Request::Watch(self.source(cx, result), *frame));
            }
        }
        if result.failures.len() > MOST_FAILURES {
            ui.weak(format!("and {} more", result.failures.len() - MOST_FAILURES));
        }
        let accepted = self.report().and_then(|report| report.ok()?.2.get(&result.file));
        if let Some((passing, doc)) = accepted.zip(DocId::of_file(&result.file))
            && self.is_current
            && crate::widgets::button(ui, icons::CHECK, "Accept the outcome")
                .on_hover_text("The change is meant: expect what happens now")
                .clicked()
        {
            let passing = passing.clone();
            cx.edit(format!("Accept the outcome of {}", doc.id), move |project| {
                project.scenarios.insert(doc.id, passing.into());
                Ok(())
            });
        }
    }
}

fn in_words(failure: &Diagnostic) -> String {
    match &failure.place {
        Place::Value(path)
            if failure.code == "expectation"
                && let [_, Step::Index(step)] = &path[..] =>
        {
            format!("Step {}: {}", step + 1, failure.message)
        }
        _ => capitalized(&failure.message),
    }
}

fn test(ui: &mut Ui, cx: &mut Cx, state: &State, result: &TestResult) {
    let (colors, doc) = (colors(ui), DocId::of_file(&result.file));
    let name = doc.as_ref().map_or(result.file.trim_start_matches("tests/"), |doc| &doc.id).to_owned();
    let (verdict, mark) = match result.failures.is_empty() {
        true => ("passes", (icons::CHECK_CIRCLE, colors.consequence)),
        false => ("fails", (icons::X_CIRCLE, colors.error)),
    };
    let mut is_watched = false;
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
        is_watched = icon_button(ui, icons::PLAY, &format!("Watch {name}")).clicked();
        let row = list_row(ui, false, &format!("{name} {verdict}"), &[mark, (&name, colors.text)]);
        match doc.filter(|doc| cx.project.get(doc).is_some()) {
            Some(doc) if row.clicked() => cx.open(Tab::Document(doc)),
            _ => is_watched |= row.clicked(),
        }
    });
    if is_watched {
        cx.ask(crate::cx::Ask::Watch(state.source(cx, result)));
    }
    if !result.failures.is_empty() {
        ui.indent("failures", |ui| state.failures(ui, cx, result));
    }
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, all: &mut super::State) {
    let (is_current, state, colors) = (all.tests.follow(cx), &all.tests, colors(ui));
    let report = state.report();
    toolbar(ui, |ui| {
        enabled(ui, cx.play.run().is_some(), |ui| {
            [&KEEP_AS_TEST, &KEEP_EXACTLY].map(|action| action.button(ui, cx, false))
        });
        if let Some(Ok((results, ..))) = report.as_ref().filter(|_| is_current) {
            match results.iter().filter(|result| !result.failures.is_empty()).count() {
                0 => ui.colored_label(colors.consequence, format!("{} passed", counted(results.len(), "test"))),
                failed => {
                    ui.colored_label(colors.error, format!("{failed} of {} failed", counted(results.len(), "test")))
                }
            };
        } else if !is_current {
            ui.weak("Running…");
        }
    });
    let (results, untested, _) = match report {
        None => return,
        Some(Err(why)) => return empty(ui, icons::WARNING, &why),
        Some(Ok((results, ..))) if results.is_empty() => {
            return empty(
                ui,
                icons::FLASK,
                &format!(
                    "Play, then press {} to keep the run as a test. It runs again after every edit.",
                    super::actions::KEEP_AS_TEST.hint(ui)
                ),
            );
        }
        Some(Ok(report)) => report,
    };
    scrolling(ui, |ui| {
        ui.set_max_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 2.0;
        let (failed, passed): (Vec<_>, Vec<_>) = results.iter().partition(|result| !result.failures.is_empty());
        failed
            .into_iter()
            .chain(passed)
            .for_each(|result| _ = ui.push_id(&result.file, |ui| test(ui, cx, state, result)));
        if !untested.is_empty() {
            section(ui, "No test fires");
        }
        ui.horizontal_wrapped(|ui| {
            for id in untested.iter().take(MOST_TRIGGERS) {
                let link = crate::widgets::named(ui.link(id.as_str()), &format!("Untested: {id}"));
                name_link(&link, cx, &Name::new(Names::Trigger, None, id.clone()));
            }
            if untested.len() > MOST_TRIGGERS {
                ui.weak(format!("and {} more", untested.len() - MOST_TRIGGERS));
            }
        });
    });
}
