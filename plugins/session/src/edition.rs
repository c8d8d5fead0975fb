//! The states of a project that one run is played on, and the edits that lead from each to the next.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use barrow_crawl::{Content, Used};
use barrow_engine::diagnostic::Place;
use barrow_engine::jobs::Progress;
use barrow_engine::meta::Names;
use barrow_engine::text;
use barrow_project::{Compiled, DocId, DocKind, Document, Generator, PlayFrom, Project, compile};
use serde::{Deserialize, Serialize};

use crate::{Aside, Recording, RecordingError, Session};

/// How a run begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// The seed of the dice, and of maps that vary.
    pub seed: u64,
    /// The loop's fixed steps a second.
    pub steps_per_second: u16,
    /// Where and with what, if not as the project says.
    #[serde(with = "crate::record::as_text")]
    pub from: Option<PlayFrom>,
}

impl Start {
    /// The usual start, with a seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, steps_per_second: barrow_engine::clock::Clock::DEFAULT_RATE, from: None }
    }
}

/// One state of a project, ready to be played from a start.
#[derive(Clone)]
pub struct Edition {
    start: Start,
    source: Arc<Compiled>,
    played: Arc<Compiled>,
    content: Arc<Content>,
    used: Arc<OnceLock<Arc<Used>>>,
}

impl Edition {
    /// Makes the maps of the start's seed, and moves the party to its place. If an error stops play,
    /// the result is the check that has it.
    pub fn new(source: &Arc<Compiled>, start: Start) -> Result<Self, Arc<Compiled>> {
        let moved = start.from.as_ref().map(|from| {
            let unread = source.findings.iter().filter(|finding| matches!(finding.place, Place::Text(_)));
            Arc::new(source.variant(&from.project(source), unread.cloned().collect()))
        });
        let played = moved.as_ref().unwrap_or(source).for_seed(start.seed);
        let content = played.content().ok_or_else(|| played.clone())?.clone();
        Ok(Self { start, source: source.clone(), played, content, used: Arc::default() })
    }

    /// How a run on it begins.
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The project as the designer has it.
    pub fn source(&self) -> &Arc<Compiled> {
        &self.source
    }

    /// The project as it is played.
    pub fn played(&self) -> &Arc<Compiled> {
        &self.played
    }

    pub(crate) fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub(crate) fn begin(&self) -> Session {
        Session::new(self.content.clone(), self.start.seed, self.start.steps_per_second)
    }

    pub(crate) fn used(&self) -> Arc<Used> {
        let known = |kind| self.played.project.known(kind, None, Some(&self.played)).into_iter().collect();
        let used = || Used { flags: known(Names::Flag), timers: known(Names::Timer), effects: known(Names::Effect) };
        self.used.get_or_init(|| Arc::new(used())).clone()
    }

    /// The edit that leads from this to a later state of the project. It takes as long as a check does.
    pub fn edit_to(&self, now: &Arc<Compiled>) -> Result<Edit, RecordingError> {
        let to = Self::new(now, self.start.clone()).map_err(|checked| RecordingError::unplayable(&checked))?;
        // Made here, they are at hand for the frame that takes the edit.
        let _ = [self, &to].map(Self::used);
        let (old, new) = (&self.source.project, &now.project);
        let splice = |doc: DocId| {
            let [was, is] = [old, new].map(|project| project.get(&doc).map(|it| text::write(&it)).transpose());
            Ok(Splice::between(doc.file(), &was?.unwrap_or_default(), is?.as_deref()))
        };
        let splices = differing(old, new, PartialEq::eq).into_iter().map(splice).collect::<Result<_, text::Error>>()?;
        Ok(Edit { from: self.played.clone(), to, splices })
    }
}

/// An edit, ready to reach a running game.
#[derive(Clone)]
pub struct Edit {
    pub(crate) from: Arc<Compiled>,
    pub(crate) to: Edition,
    pub(crate) splices: Vec<Splice>,
}

impl Edit {
    /// The project after it.
    pub fn edition(&self) -> &Edition {
        &self.to
    }
}

/// What an edit did to the text of one document.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    /// The document's file.
    pub file: String,
    /// How many bytes stay at the start of the text, and at its end.
    kept: (usize, usize),
    /// What stands between those, unless the document is gone.
    between: Option<String>,
}

impl Splice {
    fn between(file: String, old: &str, new: Option<&str>) -> Self {
        fn common(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
            a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        }
        let Some(new) = new else { return Self { file, kept: (0, 0), between: None } };
        let start = common(old.chars(), new.chars());
        let end = common(old[start..].chars().rev(), new[start..].chars().rev());
        Self { file, kept: (start, end), between: Some(new[start..new.len() - end].to_owned()) }
    }

    fn apply(&self, files: &mut BTreeMap<String, String>, project: &mut Project) -> Result<(), String> {
        let misfit = || format!("an edit of {} does not fit it", self.file);
        let (doc, old) = (DocId::of_file(&self.file).ok_or_else(misfit)?, files.remove(&self.file).unwrap_or_default());
        let Some(between) = &self.between else {
            project.remove(&doc);
            return Ok(());
        };
        let end = old.len().checked_sub(self.kept.1).filter(|end| *end >= self.kept.0).and_then(|end| old.get(end..));
        let new = [old.get(..self.kept.0).ok_or_else(misfit)?, between, end.ok_or_else(misfit)?].concat();
        project.put(&doc.id, doc.kind.read(&new).value.map_err(|error| format!("{}: {error}", self.file))?);
        files.insert(self.file.clone(), new);
        Ok(())
    }
}

fn differing(a: &Project, b: &Project, same: impl Fn(&Document, &Document) -> bool) -> Vec<DocId> {
    let changed = a.documents().filter(|(doc, was)| b.get(doc).is_none_or(|is| !same(was, &is)));
    let added = b.documents().filter(|(doc, _)| a.get(doc).is_none());
    changed.chain(added).map(|(doc, _)| doc).filter(|doc| doc.kind != DocKind::Scenario).collect()
}

/// The documents in which two projects differ for a player. Scenarios, and the places, comments and
/// loose nodes of a graph, do not count.
pub fn changed_documents(a: &Project, b: &Project) -> Vec<DocId> {
    differing(a, b, |was, is| match (was, is) {
        (Document::Triggers(was), Document::Triggers(is)) => was.is_same(is) || was.triggers == is.triggers,
        _ => was == is,
    })
}

/// Every edition of one run.
#[derive(Clone)]
pub(crate) struct Editions {
    pub first: Edition,
    /// Each with the frame at whose start it came.
    pub later: Vec<(u32, Edition)>,
}

/// The project that a recording began on, and that after each of its edits.
fn carried(recording: &Recording) -> Result<(Project, Vec<(u32, Project)>), String> {
    let mut files = recording.header.files.clone();
    let first = Project::from_texts(&Vec::from_iter(files.clone()))?;
    let (mut project, mut later) = (first.clone(), Vec::new());
    for (frame, aside) in &recording.frames.asides {
        if let Aside::Edit(splices) = aside {
            splices.iter().try_for_each(|splice| splice.apply(&mut files, &mut project))?;
            later.push((*frame, project.clone()));
        }
    }
    Ok((first, later))
}

impl Editions {
    pub fn of(first: Edition) -> Self {
        Self { first, later: Vec::new() }
    }

    /// Those that a recording carries.
    pub fn carried(recording: &Recording, progress: &Progress) -> Result<Self, RecordingError> {
        let (generator, (first, later)) = (Generator::default(), carried(recording).map_err(RecordingError::Content)?);
        let edition = |project: &Project| {
            let compiled = Arc::new(compile(project, Vec::new(), &generator, progress));
            Edition::new(&compiled, recording.header.start.clone()).map_err(|it| RecordingError::unplayable(&it))
        };
        let later = later.iter().map(|(frame, project)| edition(project).map(|edition| (*frame, edition)));
        Ok(Self { first: edition(&first)?, later: later.collect::<Result<_, _>>()? })
    }

    /// Those of a recording on the project as it is now. Edits that were made during play still come
    /// when they did, and each document that has changed since the last of them is as it is now throughout.
    pub fn updated(recording: &Recording, now: &Arc<Compiled>) -> Result<Self, Arc<Compiled>> {
        let current = Edition::new(now, recording.header.start.clone())?;
        let has_edits = recording.frames.asides.iter().any(|(_, aside)| matches!(aside, Aside::Edit(_)));
        let Some((first, later)) = has_edits.then(|| carried(recording).ok()).flatten() else {
            return Ok(Self::of(current));
        };
        let (generator, last) = (Generator::default(), later.last().map_or(&first, |(_, last)| last));
        let changed = changed_documents(last, &now.project);
        let edition = |project: &Project| {
            let mut project = project.clone();
            for doc in &changed {
                project.remove(doc);
                now.project.get(doc).into_iter().for_each(|document| project.put(&doc.id, document));
            }
            let compiled = Arc::new(compile(&project, Vec::new(), &generator, &Progress::default()));
            Edition::new(&compiled, current.start.clone()).unwrap_or_else(|_| current.clone())
        };
        Ok(Self { first: edition(&first), later: later.iter().map(|(frame, it)| (*frame, edition(it))).collect() })
    }

    /// The one that a session of this run is played on.
    pub fn of_session(&self, session: &Session) -> &Edition {
        let begun = self.later.iter().rev().filter(|(frame, _)| *frame < session.frames());
        let mut editions = begun.map(|(_, edition)| edition);
        editions.find(|edition| Arc::ptr_eq(&edition.content, session.game().content())).unwrap_or(&self.first)
    }

    /// The last.
    pub fn last(&self) -> &Edition {
        self.later.last().map_or(&self.first, |(_, last)| last)
    }
}
