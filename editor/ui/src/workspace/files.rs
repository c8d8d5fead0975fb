//! Opening, saving and reloading, each as a job and one at a time.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use barrow_engine::jobs::{Job, Progress};
use barrow_engine::wording::first_of;
use barrow_project::attic::{Attic, Bundle, Texts};
use barrow_project::{
    Compiled, DocId, Document, Folder, Generator, Pictures, Project, Reloaded, SaveError, Template, compile,
};
use barrow_tiles::Art;

use super::Workspace;
use super::keeper::{Keep, Keeper};
use crate::Host;
use crate::canvas::Textures;
use crate::cx::Ask;
use crate::widgets::counted;

/// A project that has just been read and checked.
pub(crate) struct Opened {
    pub folder: Folder,
    pub compiled: Arc<Compiled>,
    pub generator: Generator,
    pub pictures: Pictures,
    pub art: Art,
    pub textures: Textures,
    pub made_at: SystemTime,
}

impl Opened {
    pub fn read(path: &Path, template: Option<Template>, progress: &Progress) -> Result<Self, String> {
        template.map(|template| template.create(path)).transpose().map_err(|error| error.to_string())?;
        let (folder, generator) = (Folder::open(path).map_err(|error| error.to_string())?, Generator::default());
        let compiled = Arc::new(compile(&folder.project(), folder.findings(), &generator, progress));
        let pictures = Pictures::default().read_again(folder.root(), &Pictures::wanted(&compiled.uses));
        let art = compiled.project.art(&pictures);
        Ok(Self {
            folder,
            compiled,
            generator,
            pictures,
            textures: Textures::ready_for(&art),
            art,
            made_at: SystemTime::now(),
        })
    }
}

/// The saved recordings, and then the runs that were kept without being saved, the oldest first.
fn recordings_of(folder: &Folder) -> Vec<String> {
    let within = |path: &Path| Some(path.strip_prefix(folder.root()).ok()?.to_str()?.replace('\\', "/"));
    let recent = barrow_session::recent_runs(folder.root());
    folder.recordings().into_iter().chain(recent.iter().rev().filter_map(|path| within(path))).collect()
}

enum Done {
    /// With the texts that it replaced.
    Saved(Result<(Folder, Texts), SaveError>),
    /// With why any file was not copied.
    SavedAs(Result<(Folder, Vec<String>), SaveError>),
    /// With the recordings, and the number of editors that have the project open.
    Read(Result<(Folder, Vec<String>, usize), String>),
    /// Of each file with conflict markers, whether it was merged.
    Merged(Vec<Result<(), String>>),
}

/// How the designer settles a document that has changed both here and on disk.
pub(crate) enum Settlement {
    Ours,
    Theirs,
    Merged(Document),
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
    /// The folder that it is to be saved in, if that is another.
    wants_folder: Option<PathBuf>,
    wants_merge: bool,
    wants_reload: bool,
    host: Host,
    keeper: Keeper,
    /// Whether another editor has the project open.
    has_company: bool,
    /// The disk as it was last read, while documents that changed on both sides wait for an answer.
    conflicts: Option<(Folder, Vec<DocId>)>,
}

impl Files {
    pub fn new(folder: Folder, host: &Host) -> Self {
        let (recordings, job) = (recordings_of(&folder), Job::new(host.waker.clone()));
        let keeper = Keeper::new(host, folder.root());
        Self {
            has_company: keeper.attic.editors() > 1,
            keeper,
            host: host.clone(),
            wants_folder: None,
            wants_merge: false,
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
        let wants_more = self.wants_save.is_some() || self.wants_reload || self.wants_merge;
        self.job.progress().is_some() || (self.conflicts.is_none() && wants_more)
    }

    /// Has what is unsaved kept, to be offered back after a crash.
    pub fn keep_unsaved(&self, project: &Project, unsaved: &[DocId]) {
        self.keeper.send(Keep::Unsaved(unsaved.iter().map(|doc| (doc.clone(), project.get(doc))).collect()));
    }
}

impl Workspace {
    /// Saves every document that has changed.
    pub fn save(&mut self) {
        self.history.seal();
        self.files.wants_save = Some(self.project().clone());
        self.start_file_job();
    }

    /// Saves the whole project in another folder, and goes on there.
    pub(crate) fn save_as(&mut self, root: PathBuf) {
        self.files.wants_folder = Some(root);
        self.save();
    }

    /// Joins both sides of each file that has git's conflict markers.
    pub(crate) fn merge_marked(&mut self) {
        (self.files.wants_merge, self.files.wants_reload) = (true, true);
        self.start_file_job();
    }

    /// What is kept of the project outside its folder.
    pub fn attic(&self) -> &Attic {
        &self.files.keeper.attic
    }

    /// Whether another editor had the project open when its folder was last read.
    pub(crate) fn has_company(&self) -> bool {
        self.files.has_company
    }

    /// Stops offering work that an earlier editor left behind, once all that is unsaved here is kept.
    pub(crate) fn put_aside(&mut self, left: Bundle) {
        self.fit();
        self.files.keeper.send(Keep::PutAside(left));
    }

    /// Says that the designer is leaving on purpose, so that what is unsaved is not offered back.
    pub(crate) fn end(&self) {
        self.keep_aside(self.unsaved());
        self.files.keeper.send(Keep::End);
    }

    /// Keeps the present version of some documents among the earlier ones.
    fn keep_aside(&self, docs: &[DocId]) {
        if !docs.is_empty() {
            self.files
                .keeper
                .send(Keep::Aside(docs.iter().map(|doc| (doc.clone(), self.project().get(doc))).collect()));
        }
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
        let is_wanted = files.wants_save.is_some() || files.wants_merge || files.wants_reload;
        if !is_wanted || files.job.progress().is_some() || files.job.last().is_some() || files.conflicts.is_some() {
            return;
        }
        let (mut folder, attic, trash) = (files.folder.clone(), files.keeper.attic.clone(), files.host.trash.clone());
        if let Some(project) = files.wants_save.take() {
            files.saving = true;
            match files.wants_folder.take() {
                Some(root) => files.job.ask(true, move |_| Done::SavedAs(folder.save_as(&project, &root))),
                None => files.job.ask(true, move |_| {
                    let replaced = folder.unsaved(&project).into_iter().map(|doc| (doc.clone(), folder.text(&doc)));
                    let replaced = replaced.collect();
                    Done::Saved(folder.save_with_trash(&project, &*trash).map(|_| (folder, replaced)))
                }),
            }
        } else if std::mem::take(&mut files.wants_merge) {
            files.job.ask(false, move |_| {
                Done::Merged(folder.marked().iter().map(|doc| folder.merge_marked(doc)).collect())
            });
        } else if std::mem::take(&mut files.wants_reload) {
            files.job.ask(false, move |_| {
                let read = folder.read_again().map(|fresh| (fresh, recordings_of(&folder), attic.editors()));
                Done::Read(read.map_err(|error| error.to_string()))
            });
        }
    }

    pub(super) fn poll_files(&mut self) {
        self.files.job.poll();
        let faults = self.files.keeper.faults.try_iter();
        self.out
            .asks
            .extend(faults.map(|why| Ask::Notify(Err(format!("unsaved work is not kept for a crash: {why}")))));
        let waits = self.is_mid_edit() && !self.files.saving;
        if let Some((_, answer)) = (!waits).then(|| self.files.job.take()).flatten() {
            (self.files.saving, self.files.epoch, self.fitted) = (false, self.files.epoch + 1, None);
            let news = match answer {
                Ok(Done::Saved(Ok((_, replaced)))) if replaced.is_empty() => {
                    Some(Ok("Everything is saved already.".to_owned()))
                }
                Ok(Done::Saved(Ok((folder, replaced)))) => {
                    let news = format!("Saved {}.", counted(replaced.len(), "file"));
                    self.files.folder = folder;
                    self.files.keeper.send(Keep::Replaced(replaced));
                    Some(Ok(news))
                }
                Ok(Done::SavedAs(Ok((folder, left_out)))) => {
                    self.files.keeper.send(Keep::End);
                    let news = format!("Saved in {}. You are working there now.", folder.root().display());
                    self.play.move_to(folder.root());
                    self.files = Files { epoch: self.files.epoch, ..Files::new(folder, &self.files.host) };
                    let lack = || format!("{news} But these were not copied: {}.", first_of(&left_out, 4));
                    Some(if left_out.is_empty() { Ok(news) } else { Err(lack()) })
                }
                Ok(Done::Saved(Err(error)) | Done::SavedAs(Err(error))) => {
                    self.files.wants_reload |= matches!(error, SaveError::Changed(_));
                    Some(Err(match error {
                        SaveError::Unfinished(error) => {
                            format!("the save is not finished, and your edits are kept: {error}")
                        }
                        SaveError::Disk(error) => {
                            format!(
                                "nothing was saved, and your edits are kept: {error}. File > Save as writes them elsewhere."
                            )
                        }
                        error => format!("nothing was saved, and your edits are kept: {error}"),
                    }))
                }
                Ok(Done::Merged(files)) => {
                    let refusals: Vec<String> = files.iter().filter_map(|file| file.clone().err()).collect();
                    let merged = format!("Merged {}. Tell git with `git add`.", counted(files.len(), "file"));
                    Some(if refusals.is_empty() { Ok(merged) } else { Err(refusals.join(". ")) })
                }
                Ok(Done::Read(Ok((fresh, recordings, editors)))) => {
                    (self.files.recordings, self.files.has_company) = (recordings, editors > 1);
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
            let files = &mut self.files;
            (files.conflicts, files.wants_save, files.wants_folder) = (Some((fresh, reloaded.conflicts)), None, None);
        }
        (count > 0).then(|| Ok(format!("Reloaded {} that changed on disk.", counted(count, "file"))))
    }

    fn apply(&mut self, reloaded: &Reloaded) {
        let before = self.project().clone();
        let _ = self.history.edit("Reload from disk", None, |project| {
            reloaded.apply(project);
            Ok::<_, ()>(())
        });
        self.forget_shifted(&before);
    }

    /// The next document that has changed both here and on disk, with the disk as it is.
    pub(crate) fn conflict(&self) -> Option<(&DocId, &Folder)> {
        self.files.conflicts.as_ref().and_then(|(fresh, docs)| Some((docs.first()?, fresh)))
    }

    /// Settles [`Self::conflict`]. Neither version is lost: ours stays in the history and among the earlier versions,
    /// or theirs is copied beside the file.
    pub(crate) fn settle_conflict(&mut self, settlement: Settlement) {
        let Some((fresh, mut docs)) = self.files.conflicts.take().filter(|(_, docs)| !docs.is_empty()) else { return };
        let doc = docs.remove(0);
        let news = match settlement {
            Settlement::Ours => fresh
                .keep_copy(&doc)
                .map_err(|error| error.to_string())
                .transpose()
                .map(|copy| copy.map(|copy| format!("The version from disk is kept as {copy}."))),
            Settlement::Theirs => {
                self.keep_aside(std::slice::from_ref(&doc));
                let theirs = self.files.folder.accept(&fresh, &doc);
                self.apply(&Reloaded { taken: vec![(doc.clone(), theirs)], conflicts: Vec::new() });
                Some(Ok("Undo brings your version back.".to_owned()))
            }
            Settlement::Merged(document) => {
                let _ = self.edit("Merge with the disk", |project| {
                    project.put(&doc.id, document);
                    Ok(())
                });
                Some(Ok("Both changes are in. Save to write them.".to_owned()))
            }
        };
        if !matches!(news, Some(Err(_))) {
            self.files.folder.accept(&fresh, &doc);
        }
        self.out.asks.extend(news.map(Ask::Notify));
        // A save that was asked for before the answer must not undo it.
        self.files.wants_save.iter_mut().for_each(|project| *project = self.history.present().clone());
        (self.files.epoch, self.fitted) = (self.files.epoch + 1, None);
        self.files.conflicts = (!docs.is_empty()).then_some((fresh, docs));
    }
}
