//! The start page's list of recent projects.

use std::path::{Path, PathBuf};

use barrow_engine::jobs::Job;
use barrow_project::DocId;
use barrow_project::attic::Attic;
use egui::Ui;

use crate::Host;
use crate::theme::{colors, icons};
use crate::widgets::{list_row, section};

#[derive(Clone, Copy, PartialEq)]
enum Remark {
    Gone,
    /// An editor ended without being asked to.
    UnsavedWork,
}

/// What is to be said of each recent project. It is a job, since one may lie on a slow disk.
pub(crate) struct Recent(Job<Vec<PathBuf>, Vec<Option<Remark>>>);

fn remark(data: &Path, root: &Path) -> Option<Remark> {
    if !root.join(DocId::manifest().file()).exists() {
        return Some(Remark::Gone);
    }
    Attic::of(data, root).left_behind().iter().any(|left| !left.docs().is_empty()).then_some(Remark::UnsavedWork)
}

impl Recent {
    pub fn new(host: &Host) -> Self {
        Self(Job::new(host.waker.clone()))
    }

    pub fn is_busy(&self) -> bool {
        self.0.progress().is_some()
    }

    /// Returns the project that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, host: &Host, projects: &[PathBuf]) -> Option<PathBuf> {
        if projects.is_empty() {
            return None;
        }
        let (data, roots) = (host.data.clone(), projects.to_vec());
        self.0.ask(roots.clone(), move |_| roots.iter().map(|root| remark(&data, root)).collect());
        self.0.poll();
        let remarks =
            self.0.answer_to(&projects.to_vec()).and_then(|answer| answer.as_deref().ok()).unwrap_or_default();
        section(ui, "Recent");
        let (colors, mut clicked) = (colors(ui), None);
        for (index, root) in projects.iter().enumerate() {
            let (name, path) = (root.file_name().unwrap_or_default().to_string_lossy(), root.to_string_lossy());
            let remark = remarks.get(index).copied().flatten().map(|remark| match remark {
                Remark::Gone => ("is no longer there", colors.weak),
                Remark::UnsavedWork => ("has unsaved work to recover", colors.warning),
            });
            let parts = [(icons::FOLDER, colors.accent), (&*name, colors.text)].into_iter().chain(remark);
            let parts = Vec::from_iter(parts.chain([(&*path, colors.weak)]));
            let label = remark.map_or(name.to_string(), |(remark, _)| format!("{name} {remark}"));
            if list_row(ui, false, &label, &parts).clicked() {
                clicked = Some(root.clone());
            }
        }
        ui.add_space(10.0);
        clicked
    }
}
