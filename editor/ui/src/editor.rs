//! The whole editor: the start page or an open project, under one menu bar.

use std::path::{Path, PathBuf};

use barrow_engine::jobs::Job;
use barrow_project::Template;
use egui::{Context, Ui};

use crate::actions::{self, Action, Does};
use crate::cx::Ask;
use crate::exchange::Importing;
use crate::manual::Manual;
use crate::shell::{self, Conflict, Dialog, Recent, Toasts, Versions};
use crate::workspace::Opened;
use crate::{Host, Settings, Tab, Workspace, theme};

/// A way of leaving the open project, which may have to wait for an answer about unsaved work.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Leave {
    Quit,
    Close,
    /// Opens a project, having made it from a template first if one is given.
    Open(PathBuf, Option<Template>),
}

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}

/// The editor.
pub struct Editor {
    pub(crate) host: Host,
    pub(crate) settings: Settings,
    pub(crate) workspace: Option<Workspace>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) manual: Manual,
    pub(crate) recent: Recent,
    pub(crate) opening: Job<PathBuf, Result<Opened, String>>,
    /// What to do once the save, or the heavy edit, that is under way has ended.
    pub(crate) after_save: Option<Leave>,
    toasts: Toasts,
    faults: Vec<String>,
    styled: bool,
    quit: bool,
}

impl Editor {
    /// An editor on its start page.
    pub fn new(host: Host, settings: Settings) -> Self {
        Self {
            opening: Job::new(host.waker.clone()),
            manual: Manual::new(host.manual.clone(), host.waker.clone()),
            recent: Recent::new(&host),
            host,
            settings,
            workspace: None,
            dialog: None,
            after_save: None,
            toasts: Toasts::default(),
            faults: Vec::new(),
            styled: false,
            quit: false,
        }
    }

    /// Opens a project, after asking about any unsaved work.
    pub fn open(&mut self, path: &Path) {
        self.leave(Leave::Open(path.to_owned(), None));
    }

    /// Asks to quit, as the window's close button does.
    pub fn request_quit(&mut self) {
        self.leave(Leave::Quit);
    }

    /// Whether the window should now close.
    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Takes a file or a folder that was dropped on the window: a project, a recording, a picture, or a file to import.
    pub fn dropped(&mut self, path: &Path) {
        let is = |ending: &str| has_ending(path, ending);
        match &mut self.workspace {
            Some(workspace) if is("rec") => {
                workspace.out.asks.push(Ask::Watch(crate::play::Source::Recording(path.to_owned(), false)))
            }
            Some(workspace) if is("png") => {
                workspace.with_cx(&self.host, |cx, views| crate::tileset::dropped(cx, &mut views.tileset, path))
            }
            _ if path.is_file() && !is("ron") => {
                self.dialog = Some(Dialog::Import(Importing::new(&self.host, Some(path))))
            }
            _ => self.open(path),
        }
    }

    /// Says that something in the project's folder has changed.
    pub fn files_changed(&mut self) {
        self.workspace.iter_mut().for_each(Workspace::reload);
    }

    /// The open project.
    pub fn workspace(&self) -> Option<&Workspace> {
        self.workspace.as_ref()
    }

    /// The open project, for the host to give it the viewport's texture.
    pub fn workspace_mut(&mut self) -> Option<&mut Workspace> {
        self.workspace.as_mut()
    }

    /// The Manual panel.
    pub fn manual(&self) -> &Manual {
        &self.manual
    }

    /// Shows the manual at a link, such as `levels.md#layers`.
    pub(crate) fn read(&mut self, link: &str) {
        self.manual.follow(link);
        match &mut self.workspace {
            Some(workspace) => workspace.open(Tab::Manual),
            None => self.manual.is_on_start_page = true,
        }
    }

    /// The settings as they are to be remembered.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Notes the window's size among the settings.
    pub fn remember_window(&mut self, window: crate::WindowSize) {
        self.settings.window = window;
    }

    /// The window's title.
    pub fn title(&self) -> String {
        let titled = |workspace: &Workspace| {
            format!("{}{} - Barrow", if workspace.unsaved().is_empty() { "" } else { "* " }, workspace.name())
        };
        self.workspace().map_or("Barrow".to_owned(), titled)
    }

    /// Whether any job is under way.
    pub fn is_busy(&self) -> bool {
        self.opening.progress().is_some()
            || (self.after_save.is_some() && self.dialog.is_none())
            || self.recent.is_busy()
            || self.dialog.as_ref().is_some_and(Dialog::is_busy)
            || self.workspace().is_some_and(Workspace::is_busy)
    }

    /// The last success or failure that the designer was told of.
    pub fn news(&self) -> Option<&Result<String, String>> {
        self.toasts.news.as_ref()
    }

    /// What each panic said that the editor has outlived, those of panels that are still stopped too.
    pub fn faults(&self) -> Vec<String> {
        self.faults
            .iter()
            .chain(self.workspace().iter().flat_map(|workspace| workspace.stopped.values()))
            .cloned()
            .collect()
    }

    /// Runs a part of a frame, so that a fault in it leaves the other parts running.
    fn guard(&mut self, part: impl FnOnce(&mut Self)) {
        let Err(said) = shell::guarded(|| part(self)) else { return };
        if !self.faults.contains(&said) {
            self.notify(Err(format!("a fault in Barrow stopped that. Your work is whole, and can be saved. ({said})")));
            self.faults.push(said);
        }
        // A game that has had a fault would have it again on every frame.
        let playing = self.workspace.as_mut().filter(|workspace| workspace.play.is_on());
        let _ = shell::guarded(|| playing.into_iter().for_each(Workspace::play_or_stop));
    }

    pub(crate) fn notify(&mut self, news: Result<String, String>) {
        self.toasts.tell(news);
    }

    /// Carries out an action, if it can be done now.
    pub fn run(&mut self, action: &'static Action) {
        match action.does {
            _ if !action.is_enabled(self) => {}
            Does::Editor(_, deed) | Does::World(_, deed) => deed(self),
            Does::Panel(_) => self.workspace.iter_mut().for_each(|workspace| workspace.out.actions.push(action)),
        }
    }

    pub(crate) fn leave(&mut self, leave: Leave) {
        match self.workspace() {
            _ if self.dialog.as_ref().is_some_and(Dialog::is_writing) => self.after_save = Some(leave),
            Some(workspace) if workspace.is_writing() || workspace.holds_input() => self.after_save = Some(leave),
            Some(workspace) if !workspace.unsaved().is_empty() => self.dialog = Some(Dialog::Unsaved(leave)),
            _ => self.leave_now(leave),
        }
    }

    pub(crate) fn leave_now(&mut self, leave: Leave) {
        match leave {
            Leave::Quit => {
                self.workspace.iter().for_each(Workspace::end);
                self.quit = true;
            }
            Leave::Close => self.workspace.take().into_iter().for_each(Workspace::close),
            Leave::Open(path, template) => {
                self.opening.ask(path.clone(), move |progress| Opened::read(&path, template, progress))
            }
        }
    }

    fn poll(&mut self) {
        self.opening.poll();
        match self.opening.take().map(|(_, answer)| answer.flatten()) {
            Some(Ok(opened)) => {
                self.workspace.take().into_iter().for_each(Workspace::close);
                let mut workspace = Workspace::new(opened, &self.host, &self.settings);
                if std::mem::take(&mut self.manual.is_on_start_page) {
                    workspace.open(Tab::Manual);
                }
                self.dialog = Versions::left_behind(&mut workspace, &self.host).map(Dialog::Versions);
                (self.workspace, self.recent) = (Some(workspace), Recent::new(&self.host));
            }
            Some(Err(why)) => self.notify(Err(why)),
            None => {}
        }
        self.workspace.iter_mut().for_each(Workspace::poll);
        let root = self.workspace.as_ref().map(|workspace| workspace.folder().root());
        if let Some(root) = root.filter(|root| self.settings.recent.first().is_none_or(|last| last != root)) {
            self.settings.remember(root);
        }
        // If the save failed, there is unsaved work still, and the designer is asked again.
        if let Some(leave) = self.after_save.take() {
            self.leave(leave);
        }
        if self.dialog.is_none() {
            self.dialog =
                self.workspace().and_then(|workspace| Conflict::of(workspace, &self.host)).map(Dialog::Conflict);
        }
    }

    /// Draws one frame, and carries out what was asked in it.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.settings.apply(&ctx);
        ctx.accesskit_node_builder(egui::accesskit_root_id(), |window| window.set_label(self.title()));
        if !std::mem::replace(&mut self.styled, true) {
            // Fonts take effect on the next frame, and until then there are no icons.
            theme::install(&ctx);
            return ctx.request_repaint();
        }
        self.guard(Self::poll);
        let is_modal = self.dialog.is_some()
            || self.opening.progress().is_some()
            || self.workspace().is_some_and(Workspace::is_asking);
        self.guard(|editor| editor.workspace.iter_mut().for_each(|workspace| workspace.begin_frame(&ctx, is_modal)));
        if !is_modal {
            self.guard(|editor| {
                for action in actions::pressed(&ctx, editor) {
                    // An open menu would go on offering things for what the action has changed.
                    egui::Popup::close_all(&ctx);
                    editor.run(action);
                }
            });
        }
        self.guard(|editor| shell::menu_bar(ui, editor));
        self.guard(|editor| match &mut editor.workspace {
            Some(workspace) => shell::project(ui, workspace, &editor.host, &mut editor.manual),
            None => shell::start_page(ui, editor),
        });
        self.guard(|editor| shell::dialog(&ctx, editor));
        self.guard(|editor| editor.answer(&ctx));
        self.settings.apply(&ctx);
        let in_the_way = [Tab::Palette, Tab::Problems].map(|tab| self.workspace()?.dock.rect_of(&tab));
        self.toasts.show(&ctx, in_the_way);
    }

    /// Carries out what panels have asked for.
    fn answer(&mut self, ctx: &Context) {
        let asks = self.workspace.as_mut().map(|workspace| std::mem::take(&mut workspace.out.asks)).unwrap_or_default();
        if !asks.is_empty() {
            ctx.request_repaint();
        }
        for ask in asks {
            match (ask, &mut self.workspace) {
                (Ask::Run(action), _) => self.run(action),
                (Ask::Dialog(dialog), _) => self.dialog = Some(dialog),
                (Ask::Read(link), _) => self.read(&link),
                (Ask::Notify(news), _) => self.notify(news),
                (ask, Some(workspace)) => workspace.answer(ask),
                (_, None) => {}
            }
        }
        if let Some(workspace) = &mut self.workspace {
            workspace.end_frame(ctx);
            workspace.dock.is_held = self.settings.layout_is_held;
            let layouts = workspace.dock.layouts();
            if self.settings.layouts != *layouts {
                self.settings.layouts = layouts.clone();
            }
            self.settings.keep_breakpoints(workspace.folder().root(), &workspace.play.breakpoints);
        }
    }
}
