//! Opening, saving and reloading, each as a job and one at a time.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use barrow_engine::jobs::{Job, Progress};
use barrow_project::{Compiled, DocId, Folder, Generator, Pictures, Project, Reloaded, SaveError, Template, compile};

use super::Workspace;
use crate::Host;
use crate::cx::Ask;
use crate::widgets::counted;

/// A project that has just been read and checked.
pub(crate) struct Opened {
    pub folder: Folder,
    pub compiled: Arc<Compiled>,
    pub generator: Generator,
    pub pictures: Pictures,
    pub made_at: SystemTime,
}

impl Opened {
    pub fn read(path: &Path, template: Option<Template>, progress: &Progress) -> Result<Self, String> {
        template.map(|template| template.create(path)).transpose().map_err(|error| error.to_string())?;
        let (folder, generator) = (Folder::open(path).map_err(|error| error.to_string())?, Generator::default());
        let compiled = Arc::new(compile(&folder.project(), folder.findings(), &generator, progress));
        let pictures = Pictures::default().read_again(folder.root(), &Pictures::wanted(&compiled.uses));
        Ok(Self { folder, compiled, generator, pictures, made_at: SystemTime::now() })
    }
}

/// The saved recordings, and then the runs that were kept without being saved, the oldest first.
fn recordings_of(folder: &Folder) -> Vec<String> {
    let within = |path: &Path| Some(path.strip_prefix(folder.root()).ok()?.to_str()?.replace('\\', "/"));
    let recent = barrow_session::recent_runs(folder.root());
    folder.recordings().into_iter().chain(recent.iter().rev().filter_map(|path| within(path))).collect()
}

enum Done {
    Saved(Result<(Folder, usize), SaveError>),
    Read(Result<(Folder, Vec<String>), String>),
}

pub(super) struct Files {
    pub folder: Folder,
    /// Counts the times that the folder was read or written.
    pub epoch: u64,
    pub recordings: Vec<String>,
    /// The question is whether the job is a save.
    job: Job<bool, Done>,
    saving: bool,
    /// The project as it was when the designer asked to save it.
    wants_save: Option<Project>,
    wants_reload: bool,
    /// The disk as it was last read, while documents that changed on both sides wait for an answer.
    conflicts: Option<(Folder, Vec<DocId>)>,
}

impl Files {
    pub fn new(folder: Folder, host: &Host) -> Self {
        let (recordings, job) = (recordings_of(&folder), Job::new(host.waker.clone()));
        Self {
            folder,
            epoch: 0,
            recordings,
            job,
            saving: false,
            wants_save: None,
            wants_reload: false,
            conflicts: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.progress().is_some() || (self.conflicts.is_none() && (self.wants_save.is_some() || self.wants_reload))
    }
}

impl Workspace {
    /// Saves every document that has changed.
    pub fn save(&mut self) {
        self.history.seal();
        self.files.wants_save = Some(self.project().clone());
        self.start_file_job();
    }

    /// Reads the folder again.
    pub(crate) fn reload(&mut self) {
        self.files.wants_reload = true;
        self.start_file_job();
    }

    /// Whether closing now would cut a save short.
    pub(crate) fn is_writing(&self) -> bool {
        self.files.saving || self.files.wants_save.is_some() || self.play.is_saving()
    }

    /// The recordings in the project, as paths from its folder.
    pub fn recordings(&self) -> &[String] {
        &self.files.recordings
    }

    fn start_file_job(&mut self) {
        let files = &mut self.files;
        if files.job.progress().is_some() || files.job.last().is_some() || files.conflicts.is_some() {
            return;
        }
        if let Some(project) = files.wants_save.take() {
            let mut folder = files.folder.clone();
            files.saving = true;
            files.job.ask(true, move |_| Done::Saved(folder.save(&project).map(|count| (folder, count))));
        } else if std::mem::take(&mut files.wants_reload) {
            let folder = files.folder.clone();
            files.job.ask(false, move |_| {
                Done::Read(
                    folder.read_again().map(|fresh| (fresh, recordings_of(&folder))).map_err(|error| error.to_string()),
                )
            });
        }
    }

    pub(super) fn poll_files(&mut self) {
        self.files.job.poll();
        // A reload in the middle of a drag would split its undo step.
        let waits = self.gesture.is_dragging() && !self.files.saving;
        if let Some((_, answer)) = (!waits).then(|| self.files.job.take()).flatten() {
            (self.files.saving, self.files.epoch, self.fitted) = (false, self.files.epoch + 1, None);
            let news = match answer {
                Ok(Done::Saved(Ok((folder, count)))) => {
                    self.files.folder = folder;
                    Some(Ok(if count == 0 {
                        "Everything is saved already.".to_owned()
                    } else {
                        format!("Saved {}.", counted(count, "file"))
                    }))
                }
                Ok(Done::Saved(Err(error))) => {
                    self.files.wants_reload |= matches!(error, SaveError::Changed(_));
                    Some(Err(format!("nothing was saved, and your edits are kept: {error}")))
                }
                Ok(Done::Read(Ok((fresh, recordings)))) => {
                    self.files.recordings = recordings;
                    self.take_in(fresh)
                }
                Ok(Done::Read(Err(why))) | Err(why) => Some(Err(why)),
            };
            self.out.asks.extend(news.map(Ask::Notify));
        }
        self.start_file_job();
    }

    fn take_in(&mut self, fresh: Folder) -> Option<Result<String, String>> {
        let reloaded = self.files.folder.reload(&fresh, self.history.present());
        self.apply(&reloaded);
        // A save that was asked for meanwhile must not put the old documents back.
        self.files.wants_save.iter_mut().for_each(|project| reloaded.apply(project));
        let count = reloaded.taken.len();
        if !reloaded.conflicts.is_empty() {
            (self.files.conflicts, self.files.wants_save) = (Some((fresh, reloaded.conflicts)), None);
        }
        (count > 0).then(|| Ok(format!("Reloaded {} that changed on disk.", counted(count, "file"))))
    }

    fn apply(&mut self, reloaded: &Reloaded) {
        let _ = self.edit("Reload from disk", |project| {
            reloaded.apply(project);
            Ok(())
        });
    }

    /// The next document that has changed both here and on disk.
    pub(crate) fn conflict(&self) -> Option<&DocId> {
        self.files.conflicts.as_ref()?.1.first()
    }

    /// Settles [`Self::conflict`]. Neither version is lost: ours stays in the history, or theirs
    /// is copied beside the file.
    pub(crate) fn settle_conflict(&mut self, keep_ours: bool) {
        let Some((fresh, mut docs)) = self.files.conflicts.take().filter(|(_, docs)| !docs.is_empty()) else { return };
        let doc = docs.remove(0);
        let news = match keep_ours.then(|| fresh.keep_copy(&doc)) {
            Some(Err(error)) => Some(Err(error.to_string())),
            Some(Ok(copy)) => {
                self.files.folder.accept(&fresh, &doc);
                copy.map(|copy| Ok(format!("The version from disk is kept as {copy}.")))
            }
            None => {
                let theirs = self.files.folder.accept(&fresh, &doc);
                self.apply(&Reloaded { taken: vec![(doc, theirs)], conflicts: Vec::new() });
                Some(Ok("Undo brings your version back.".to_owned()))
            }
        };
        self.out.asks.extend(news.map(Ask::Notify));
        (self.files.epoch, self.fitted) = (self.files.epoch + 1, None);
        self.files.conflicts = (!docs.is_empty()).then_some((fresh, docs));
    }
}
