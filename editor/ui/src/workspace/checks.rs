//! The jobs that follow every edit: check and compile the project, and load the pictures that it names.

use std::collections::BTreeSet;
use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::diagnostic::{Diagnostic, Place};
use barrow_engine::jobs::{Job, discard};
use barrow_project::{Compiled, Documents, Generator, Pictures, Project, compile};
use barrow_tiles::{Art, Tileset};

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
    pub generator: Generator,
    pub art: Art,
    pub problems: Vec<Problem>,
    /// What is wrong with the files behind clip sets, and whether `problems` has yet to say so.
    of_sources: (Vec<Diagnostic>, bool),
    check: Job<Question, Checked>,
    asked: Option<Question>,
    pub pictures: Pictures,
    /// The art without the pictures that the viewport's run had yet to get at its playhead, and what that was made of.
    pub(super) held_back: Option<(Art, BTreeSet<Id>, Art)>,
    wanted: BTreeSet<Id>,
    load: Job<(u64, BTreeSet<Id>), Pictures>,
    /// The tilesets that `art` was made of, unless the pictures have changed since.
    art_of: Option<Documents<Tileset>>,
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
            pictures: opened.pictures.clone(),
            held_back: None,
            wanted: Pictures::wanted(&opened.compiled.uses),
            load: Job::new(host.waker.clone()),
            art_of: Some(opened.compiled.project.tilesets.clone()),
        }
    }

    /// Whether `compiled` is of the project as it is now.
    pub fn is_current(&self) -> bool {
        self.asked.is_some_and(|asked| self.check.answer_to(&asked).is_some())
    }

    pub fn is_busy(&self) -> bool {
        !self.is_current() || self.load.progress().is_some()
    }

    pub(super) fn follow(&mut self, project: &Project, revision: u64, files: &Files) {
        let question = (revision, files.epoch);
        if self.asked.replace(question) != Some(question) {
            let (project, folder, generator) = (project.clone(), files.folder.clone(), self.generator.clone());
            self.check.ask(question, move |progress| {
                let compiled = compile(&project, folder.findings(), &generator, progress);
                let line = |finding| folder.locate([finding]).first().map(|located| located.line_and_column().0);
                let problem = |finding| Problem {
                    line: matches!(finding, &Diagnostic { place: Place::Text(_), .. }).then(|| line(finding)).flatten(),
                    finding: finding.clone(),
                };
                let (problems, wanted) =
                    (compiled.findings.iter().map(problem).collect(), Pictures::wanted(&compiled.uses));
                (Arc::new(compiled), problems, wanted)
            });
        }
        let question = (files.epoch, self.wanted.clone());
        if self.load.answer_to(&question).is_none() {
            let (pictures, root, wanted) = (self.pictures.clone(), files.folder.root().to_owned(), self.wanted.clone());
            self.load.ask(question, move |_| pictures.read_again(&root, &wanted));
        }
        if self.art_of.as_ref().is_none_or(|tilesets| !tilesets.is_same(&project.tilesets)) {
            (self.art, self.art_of) = (project.art(&self.pictures), Some(project.tilesets.clone()));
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
