//! The job that follows the files behind clip sets: it reads their models, and the sources that have changed.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::Id;
use barrow_engine::diagnostic::Diagnostic;
use barrow_engine::jobs::Job;
use barrow_interop::clips::{Models, Reload, files_in};
use barrow_project::Project;

use super::Workspace;
use super::files::Files;
use crate::Host;
use crate::cx::Ask;

/// An epoch of the folder, each clip set with its source, and the models. The clips are no part of it.
type Question = (u64, Vec<(Id, Option<Id>)>, BTreeSet<Id>);

struct Read {
    models: Models,
    reload: Reload,
    sheets: barrow_interop::Result<usize>,
    findings: Vec<Diagnostic>,
}

pub(super) struct Sources {
    pub models: Models,
    job: Job<Question, Read>,
    asked: Option<Question>,
    /// The stamp of each set's source at the last look.
    seen: BTreeMap<Id, Id>,
}

impl Sources {
    pub fn new(host: &Host) -> Self {
        Self { models: Models::default(), job: Job::new(host.waker.clone()), asked: None, seen: BTreeMap::new() }
    }

    pub fn is_busy(&self) -> bool {
        self.job.progress().is_some() || self.job.last().is_some()
    }

    pub fn follow(&mut self, project: &Project, files: &Files) {
        let sources = project.clip_sets.iter().map(|(id, set)| (id.clone(), set.source.clone()));
        let question = (files.epoch, sources.collect(), Models::wanted(project));
        if self.asked.replace(question.clone()).as_ref() == Some(&question) {
            return;
        }
        let (project, root, models) = (project.clone(), files.folder.root().to_owned(), self.models.clone());
        self.job.ask(question, move |_| {
            let read = files_in(&root);
            let (models, reload) = (models.read_again(&project, &read), Reload::find(&project, &read));
            let findings = barrow_interop::clips::findings(&project, &models, &reload);
            Read { sheets: reload.write_sheets(&root), models, reload, findings }
        });
    }
}

impl Workspace {
    /// The project's models.
    pub fn models(&self) -> &Models {
        &self.sources.models
    }

    /// The figures that panels asked for on the last frame.
    pub fn wanted_figures(&self) -> &[crate::figure::Wanted] {
        &self.out.figures.wanted
    }

    /// The figures that panels want drawn, and the host's pictures of them.
    pub fn figures(&mut self) -> &mut crate::figure::Figures {
        &mut self.out.figures
    }

    pub(super) fn poll_sources(&mut self) {
        self.sources.job.poll();
        let Some((_, answer)) = (!self.is_mid_edit()).then(|| self.sources.job.take()).flatten() else { return };
        let news = answer.and_then(|Read { models, mut reload, sheets, findings }| {
            self.sources.models = models;
            self.checks.report_sources(findings);
            if sheets.map_err(|error| format!("the clips were not read again: {error}"))? > 0 {
                self.reload();
            }
            let mut read = Vec::new();
            reload.leave_out_seen(self.history.present(), &mut self.sources.seen);
            self.edit("Reload clips", |project| {
                read = reload.apply(project);
                Ok(())
            })?;
            Ok((!read.is_empty()).then(|| format!("Reloaded the clips of {}.", read.join(", "))))
        });
        self.out.asks.extend(news.transpose().map(Ask::Notify));
    }
}
