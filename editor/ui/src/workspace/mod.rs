//! An open project: its history, its jobs, and the state of every view of it.

mod background;
mod checks;
mod debugging;
mod files;
mod gesture;
mod keeper;
mod playing;
mod retrace;
mod sources;

use std::sync::Arc;

pub(crate) use background::{Slow, is_large, replacing};
use barrow_engine::history::History;
use barrow_engine::path::Path;
use barrow_project::{Compiled, DocId, DocKind, Document, Folder, IdMaker, Name, Project};
use barrow_tiles::Art;
use egui::Context;
pub(crate) use files::{Opened, Settlement};
pub(crate) use retrace::Renamed;

use crate::canvas::Textures;
use crate::cx::{Ask, Change, Outbox};
use crate::play::Play;
use crate::shell::Dock;
use crate::{Cx, Host, Selection, Settings, Tab, Work, level, pipeline, tileset, triggers, world};

/// What each subject's panels remember. None of it is saved or undone.
#[derive(Default)]
pub struct Views {
    /// The level canvas, its layers and its palette.
    pub level: level::State,
    /// The pipeline editor.
    pub pipeline: pipeline::State,
    /// The trigger graph.
    pub triggers: triggers::State,
    /// The puzzle editor.
    pub puzzle: crate::puzzle::State,
    /// The tileset editor.
    pub tileset: tileset::State,
    /// The animation graph and the clip editor.
    pub animation: crate::animation::State,
    /// The world view.
    pub world: world::State,
    /// The debugger's panels.
    pub debug: crate::debug::State,
    /// The proof and its badge.
    pub prove: crate::prove::State,
    /// The wiring and the table of flags.
    pub wiring: crate::wiring::State,
    /// How the last export was set up.
    pub(crate) export: Option<crate::exchange::Wishes>,
    /// The name whose uses are listed.
    pub(crate) uses: Option<Name>,
}

/// An open project.
pub struct Workspace {
    history: History<Project>,
    files: files::Files,
    background: background::Background,
    pub(crate) checks: checks::Checks,
    sources: sources::Sources,
    gesture: gesture::Gesture,
    pub(crate) dock: Dock,
    /// The game or the replay in the viewport.
    pub play: Play,
    /// The state of the panels.
    pub views: Views,
    pub(crate) out: Outbox,
    textures: Textures,
    selection: Selection,
    traces: retrace::Traces,
    ids: IdMaker,
    /// The revision that the selection, the tabs and the list of unsaved documents were last fitted to.
    fitted: Option<u64>,
    unsaved: Vec<DocId>,
    /// The tabs that have stopped on a fault, each with what it said.
    pub(crate) stopped: std::collections::BTreeMap<Tab, String>,
}

/// No edit hands every level to another tileset by the way, as the first rule of a new one would.
fn keeping_the_look(
    change: impl FnOnce(&mut Project) -> Result<(), String>,
) -> impl FnOnce(&mut Project) -> Result<(), String> {
    |project| {
        let main = project.main_tileset().filter(|_| project.manifest.tileset.is_none()).cloned();
        change(project).map(|()| project.keep_main_tileset(main.as_ref()))
    }
}

impl Workspace {
    /// The remembered documents are opened again only if this is the project that was open last.
    pub(crate) fn new(opened: Opened, host: &Host, settings: &Settings) -> Self {
        let (project, root) = (opened.compiled.project.clone(), opened.folder.root().to_owned());
        let (layouts, same_project) = (settings.layouts.clone(), settings.recent.first() == Some(&root));
        let breakpoints = settings.breakpoints.get(&root).into_iter().flatten().cloned();
        let selection = Selection { doc: DocId::manifest(), paths: Vec::new() };
        let mut workspace = Self {
            dock: Dock::new(layouts, settings.layout_is_held, |doc| same_project && project.get(doc).is_some()),
            checks: checks::Checks::new(&opened, host),
            files: files::Files::new(opened.folder, host),
            history: History::new(project),
            background: background::Background::new(host),
            sources: sources::Sources::new(host),
            gesture: gesture::Gesture::default(),
            play: Play::new(host, root),
            views: Views::default(),
            out: Outbox::default(),
            textures: opened.textures,
            traces: retrace::Traces::new(&selection),
            selection,
            ids: IdMaker::new(host.seed ^ barrow_engine::hash::of(&opened.made_at)),
            fitted: None,
            unsaved: Vec::new(),
            stopped: Default::default(),
        };
        workspace.set_breakpoints(breakpoints);
        let start = DocKind::Level.id(workspace.project().manifest.start.clone());
        let first = workspace.dock.active().cloned().or(workspace.project().get(&start).map(|_| start));
        workspace.open(Tab::Document(first.unwrap_or_else(DocId::manifest)));
        workspace
    }

    /// The project as it is now.
    pub fn project(&self) -> &Project {
        self.history.present()
    }

    /// The project with its past and future.
    pub fn history(&self) -> &History<Project> {
        &self.history
    }

    /// The project's files.
    pub fn folder(&self) -> &Folder {
        &self.files.folder
    }

    /// The last finished check.
    pub fn compiled(&self) -> &Arc<Compiled> {
        &self.checks.compiled
    }

    /// The project's tilesets with their pictures.
    pub fn art(&self) -> &Art {
        &self.checks.art
    }

    /// What the inspector shows.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The documents that differ from their files.
    pub fn unsaved(&self) -> &[DocId] {
        &self.unsaved
    }

    /// The document whose tab is in front and takes actions, unless that is the viewport or the world.
    pub fn front(&self) -> Option<&DocId> {
        self.dock.front()
    }

    /// Whether a panel has a dialog of its own open.
    pub(crate) fn is_asking(&self) -> bool {
        let level = self.dock.active().filter(|doc| doc.kind == DocKind::Level);
        level.is_some_and(|doc| self.shows(&Tab::Document(doc.clone())) && self.views.level.is_resizing(&doc.id))
    }

    /// Whether a tab is open and not covered by another.
    pub fn shows(&self, tab: &Tab) -> bool {
        self.dock.shows(tab)
    }

    pub(crate) fn name(&self) -> String {
        let folder = || self.folder().root().file_name().unwrap_or_default().to_string_lossy().into_owned();
        Some(self.project().manifest.name.to_string()).filter(|name| !name.is_empty()).unwrap_or_else(folder)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.files.is_busy()
            || self.holds_input()
            || self.checks.is_busy()
            || self.sources.is_busy()
            || self.play.is_busy()
            || self.out.busy
            || !self.out.asks.is_empty()
    }

    /// Changes the project as one undo step. An error changes nothing.
    pub fn edit(&mut self, label: &str, change: impl FnOnce(&mut Project) -> Result<(), String>) -> Result<(), String> {
        self.history.edit(label, None, keeping_the_look(change)).map(|_| ())
    }

    fn edit_in_gesture(&mut self, label: &str, change: Change) {
        if !self.out.cancelled
            && let Err(why) = self.history.edit(label, self.gesture.key(label), keeping_the_look(change))
        {
            self.out.asks.push(Ask::Notify(Err(why)));
        }
    }

    /// Brings a tab to the front, and opens it first if need be.
    pub fn open(&mut self, tab: Tab) {
        let needs_inspector = matches!(tab, Tab::Document(_)) && !self.play.is_on();
        self.dock.open(tab);
        if needs_inspector {
            self.dock.bring_up(&Tab::Inspector);
        }
        self.follow_front();
    }

    /// It never covers the event log of a game that is in view.
    fn bring_up_inspector(&mut self) {
        if !(self.play.is_on() && self.shows(&Tab::Play) && self.shows(&Tab::Events)) {
            self.dock.bring_up(&Tab::Inspector);
        }
    }

    /// The inspector shows the document in front, until something in that is selected.
    pub(crate) fn follow_front(&mut self) {
        if let Some(doc) = self.dock.take_newly_active().filter(|doc| *doc != self.selection.doc) {
            self.selection = Selection { doc, paths: Vec::new() };
        }
    }

    pub(crate) fn close_front(&mut self) {
        self.front().cloned().into_iter().for_each(|doc| self.dock.close(&Tab::Document(doc)));
    }

    /// The work whose layout is in use.
    pub fn work(&self) -> Work {
        self.dock.work()
    }

    /// Changes to the layout of some work, and brings up what that was last done in, or else a first thing to do it in.
    pub(crate) fn choose_layout(&mut self, work: Work) {
        self.dock.switch(work);
        let start = Some(DocKind::Level.id(self.project().manifest.start.clone()));
        let documents = self.project().documents().map(|(doc, _)| doc);
        let documents = start.filter(|start| self.project().get(start).is_some()).into_iter().chain(documents);
        let first = documents.map(Tab::Document).chain([Tab::World]).find(|tab| tab.work() == Some(work));
        match self.dock.tab_for(work).or(first) {
            _ if self.dock.is_held => {}
            Some(tab) => self.open(tab),
            None => {
                let news = "Nothing in this project needs that layout yet. A + in the project tree makes a document.";
                self.out.asks.push(Ask::Notify(Ok(news.to_owned())));
            }
        }
    }

    /// Opens a document and has its panel bring a value into view.
    pub fn reveal(&mut self, doc: DocId, path: Path) {
        if self.project().get(&doc).is_some() {
            self.open(Tab::Document(doc.clone()));
            self.bring_up_inspector();
            self.out.reveal = Some((doc, path));
        }
    }

    pub(crate) fn find_uses(&mut self, name: Name) {
        self.views.uses = Some(name);
        self.open(Tab::Uses);
    }

    /// The name of the one thing that is selected.
    pub(crate) fn selected_name(&self) -> Option<Name> {
        match &self.selection.paths[..] {
            [] => self.project().name_at(&self.selection.doc, &[]),
            [path] => self.project().name_at(&self.selection.doc, path),
            _ => None,
        }
    }

    /// Gives a panel its context and the views.
    pub(crate) fn with_cx<R>(&mut self, host: &Host, panel: impl FnOnce(&mut Cx, &mut Views) -> R) -> R {
        let mut cx = Cx {
            project: self.history.present(),
            revision: self.history.revision(),
            compiled: &self.checks.compiled,
            folder: &self.files.folder,
            epoch: self.files.epoch,
            art: &self.checks.art,
            models: &self.sources.models,
            textures: &self.textures,
            selection: &self.selection,
            active: self.dock.active(),
            session: self.play.session(),
            play: &self.play,
            host,
            ids: &mut self.ids,
            out: &mut self.out,
        };
        panel(&mut cx, &mut self.views)
    }

    pub(crate) fn answer(&mut self, ask: Ask) {
        match ask {
            Ask::Edit(label, change) => self.edit_in_gesture(&label, change),
            Ask::Renamed(old, new) => self.renamed(Renamed::Name(old), new),
            Ask::Later(work) => self.background.add(work),
            Ask::Select(selection) => {
                if !selection.paths.is_empty() {
                    self.bring_up_inspector();
                }
                (self.selection, self.fitted) = (selection, None);
            }
            Ask::Reveal(doc, path) => self.reveal(doc, path),
            Ask::Open(tab) => self.open(tab),
            Ask::FindUses(name) => self.find_uses(name),
            Ask::PlayFrom(level, at) => self.offer_to_play_from(level, at),
            Ask::Watch(source) => self.watch(source),
            Ask::Debug(request) => self.debug(request),
            Ask::FilesChanged => self.reload(),
            Ask::Run(_) | Ask::Dialog(_) | Ask::Notify(_) | Ask::Read(_) => self.out.asks.push(ask),
        }
    }

    /// Leaves the project. What has files to finish does so here, and the rest is freed on another thread.
    pub(crate) fn close(mut self) {
        self.end();
        self.play.stop();
        barrow_engine::jobs::discard((self.views, self.history, self.checks, self.play, self.files.folder));
    }

    /// Collects what jobs have finished.
    pub(crate) fn poll(&mut self) {
        self.poll_background();
        self.poll_files();
        self.poll_sources();
        self.checks.poll();
        self.views.prove.poll();
        self.poll_play();
        self.fit();
    }

    /// Takes the frame's keys for the game and for cancelling, before any widget sees them.
    pub(crate) fn begin_frame(&mut self, ctx: &Context, is_modal: bool) {
        self.out.busy = false;
        self.out.figures.wanted.clear();
        self.out.cancelled &= self.gesture.is_dragging();
        if self.gesture.begin_frame(ctx, self.history.gesture().is_some()) {
            self.history.cancel();
            self.out.cancelled = true;
        }
        self.play.frame(
            ctx,
            !is_modal && (self.dock.shows(&Tab::Play) || (self.shows(&Tab::Compare) && !self.play.is_live())),
        );
        self.textures.begin_frame(ctx);
    }

    pub(crate) fn end_frame(&mut self, ctx: &Context) {
        if self.gesture.is_over(ctx) {
            self.history.seal();
        }
        if self.holds_input() {
            ctx.set_cursor_icon(egui::CursorIcon::Progress);
        }
        self.fit();
        self.note_selection();
        if !self.out.asks.is_empty() || !self.out.actions.is_empty() {
            ctx.request_repaint();
        }
    }

    /// Brings all that rests on the project up to its revision.
    pub(crate) fn fit(&mut self) {
        let (project, revision) = (self.history.present(), self.history.revision());
        self.checks.follow(project, revision, &self.files);
        self.sources.follow(project, &self.files);
        if self.fitted.replace(revision) == Some(revision) {
            return;
        }
        self.unsaved = self.files.folder.unsaved(project);
        self.files.keep_unsaved(project, &self.unsaved);
        self.dock.retain_documents(|doc| project.get(doc).is_some());
        match project.get(&self.selection.doc) {
            Some(document) => {
                // What a level takes from its pipeline can be selected too.
                let (doc, compiled) = (&self.selection.doc, self.compiled().clone());
                let level = compiled
                    .levels
                    .get(&doc.id)
                    .filter(|level| doc.kind == DocKind::Level && level.generated.is_some());
                let played = level.cloned().map(Document::Level);
                self.selection.paths.retain(|path| played.iter().chain([&document]).any(|it| it.value(path).is_some()));
            }
            None => {
                self.selection =
                    Selection { doc: self.dock.active().cloned().unwrap_or_else(DocId::manifest), paths: Vec::new() }
            }
        }
    }
}
