//! The jobs that follow every edit: check and compile the project, and load the pictures that it names.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use barrow_engine::Id;
use barrow_engine::diagnostic::{Diagnostic, Place};
use barrow_engine::jobs::{Job, Progress, discard};
use barrow_project::{Compiled, Generator, Pictures, Project, compile};
use barrow_tiles::Art;

use super::Opened;
use super::files::Files;
use crate::Host;

/// A finding as the problems list shows it.
pub(crate) struct Problem {
    pub finding: Diagnostic,
    /// Its line, where it is about the text of a file and not about a value.
    pub line: Option<usize>,
}

/// A revision of the project, and an epoch of its folder.
type Question = (u64, u64);

/// The check, its findings as the list shows them, and the pictures that the project names.
type Checked = (Arc<Compiled>, Vec<Problem>, BTreeSet<Id>);

pub(crate) struct Checks {
    pub compiled: Arc<Compiled>,
    /// Earlier checks that something still holds. Freeing a large one would take much of a frame.
    retired: Vec<Arc<Compiled>>,
    generator: Generator,
    pub art: Art,
    pub problems: Vec<Problem>,
    /// What is wrong with the files behind clip sets, and whether `problems` has yet to say so.
    of_sources: (Vec<Diagnostic>, bool),
    check: Job<Question, Checked>,
    asked: Option<Question>,
    /// The latest check with the findings of reading its files. It is locked while the next is worked out.
    latest: Arc<Mutex<(Vec<Diagnostic>, Arc<Compiled>)>>,
    pub pictures: Pictures,
    /// The art without the pictures that the viewport's run had yet to get at its playhead, and what that was made of.
    pub(super) held_back: Option<(Art, BTreeSet<Id>, Art)>,
    wanted: BTreeSet<Id>,
    load: Job<(u64, BTreeSet<Id>), Pictures>,
    /// The project that `art` was made of, unless the pictures have changed since.
    art_of: Option<Project>,
}

impl Checks {
    pub(super) fn new(opened: &Opened, host: &Host) -> Self {
        Self {
            compiled: opened.compiled.clone(),
            retired: Vec::new(),
            generator: opened.generator.clone(),
            art: opened.art.clone(),
            problems: Vec::new(),
            of_sources: Default::default(),
            check: Job::new(host.waker.clone()),
            asked: None,
            latest: Arc::new((opened.folder.findings(), opened.compiled.clone()).into()),
            pictures: opened.pictures.clone(),
            held_back: None,
            wanted: Pictures::wanted(&opened.compiled.uses),
            load: Job::new(host.waker.clone()),
            art_of: Some(opened.compiled.project.clone()),
        }
    }

    /// Whether `compiled` is of the project as it is now.
    pub fn is_current(&self) -> bool {
        self.asked.is_some_and(|asked| self.check.answer_to(&asked).is_some())
    }

    pub fn is_busy(&self) -> bool {
        !self.is_current() || self.load.progress().is_some()
    }

    /// What gives a job the check of a project. Jobs that want it at once share the work. While nothing has changed it
    /// is the very same check, so that saving or coming back to the window begins no proof again.
    pub(super) fn checking(&self, project: &Project, files: &Files) -> impl FnOnce(&Progress) -> Arc<Compiled> + use<> {
        let (project, folder) = (project.clone(), files.folder.clone());
        let (latest, generator) = (self.latest.clone(), self.generator.clone());
        move |progress| {
            let (mut latest, from_files) = (latest.lock().unwrap_or_else(PoisonError::into_inner), folder.findings());
            if latest.0 == from_files && latest.1.project == project {
                return latest.1.clone();
            }
            let compiled = Arc::new(compile(&project, from_files.clone(), &generator, progress));
            if !progress.is_cancelled() {
                *latest = (from_files, compiled.clone());
            }
            compiled
        }
    }

    pub(super) fn follow(&mut self, project: &Project, revision: u64, files: &Files) {
        let question = (revision, files.epoch);
        if self.asked.replace(question) != Some(question) {
            let (checked, folder) = (self.checking(project, files), files.folder.clone());
            self.check.ask(question, move |progress| {
                let compiled = checked(progress);
                let in_text = |finding: &&Diagnostic| matches!(finding.place, Place::Text(_));
                let mut located = folder.locate(compiled.findings.iter().filter(in_text)).into_iter();
                let problem = |finding: &Diagnostic| Problem {
                    line: in_text(&finding).then(|| Some(located.next()?.line_and_column().0)).flatten(),
                    finding: finding.clone(),
                };
                let (problems, wanted) =
                    (compiled.findings.iter().map(problem).collect(), Pictures::wanted(&compiled.uses));
                (compiled, problems, wanted)
            });
        }
        let question = (files.epoch, self.wanted.clone());
        if self.load.answer_to(&question).is_none() {
            let (pictures, root, wanted) = (self.pictures.clone(), files.folder.root().to_owned(), self.wanted.clone());
            self.load.ask(question, move |_| pictures.read_again(&root, &wanted));
        }
        if self.art_of.as_ref().is_none_or(|before| !before.has_art_of(project)) {
            (self.art, self.art_of) = (project.art(&self.pictures), Some(project.clone()));
        }
    }

    pub(super) fn report_sources(&mut self, findings: Vec<Diagnostic>) {
        self.of_sources = (findings, true);
    }

    pub(super) fn poll(&mut self) {
        self.retired.extract_if(.., |check| Arc::strong_count(check) == 1).for_each(discard);
        let (checked, loaded) = (self.check.poll(), self.load.poll());
        if let Some((_, Ok(pictures))) = self.load.last().filter(|_| loaded) {
            self.art_of.take_if(|_| !pictures.looks_like(&self.pictures));
            self.pictures = pictures.clone();
        }
        match self.check.last().filter(|_| std::mem::take(&mut self.of_sources.1) || checked || loaded) {
            Some((_, Ok((compiled, problems, wanted)))) => {
                let before = std::mem::replace(&mut self.compiled, compiled.clone());
                self.retired.extend((!Arc::ptr_eq(&before, compiled)).then_some(before));
                self.wanted = wanted.clone();
                let of_pictures = self
                    .pictures
                    .findings(&compiled.uses)
                    .into_iter()
                    .chain(self.of_sources.0.clone())
                    .map(|finding| Problem { finding, line: None });
                self.problems = problems
                    .iter()
                    .map(|problem| Problem { finding: problem.finding.clone(), line: problem.line })
                    .chain(of_pictures)
                    .collect();
            }
            Some((_, Err(why))) => {
                self.problems = vec![Problem {
                    finding: Diagnostic::error(
                        "check_failed",
                        "",
                        Vec::new(),
                        format!("the check gave no answer: {why}"),
                    ),
                    line: None,
                }];
            }
            None => {}
        }
    }
}
