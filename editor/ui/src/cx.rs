//! What a panel is given: the project to read, and a way to ask for changes.

use std::sync::Arc;

use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::path::Path;
use barrow_engine::shared::Shared;
use barrow_project::{Compiled, DocId, Folder, IdMaker, Level, Name, Project, TriggerFile};
use barrow_session::Session;
use barrow_tiles::Art;

use crate::actions::Action;
use crate::canvas::Textures;
use crate::shell::Dialog;
use crate::{Host, Tab};

/// The values that the inspector shows: some paths in one document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The document.
    pub doc: DocId,
    /// The first is shown, and an edit goes to all. With none, the document itself is meant.
    pub paths: Vec<Path>,
}

/// A change to a copy of the project. An error is shown to the designer, and changes nothing.
pub(crate) type Change = Box<dyn FnOnce(&mut Project) -> Result<(), String>>;

/// Something that a panel wants done once the frame is drawn.
pub(crate) enum Ask {
    Edit(String, Change),
    Later(crate::workspace::Slow),
    Select(Selection),
    Reveal(DocId, Path),
    Open(Tab),
    Run(&'static Action),
    Dialog(Dialog),
    FindUses(Name),
    /// The edit that was just asked for gives this name that id.
    Renamed(Name, Id),
    PlayFrom(Id, Cell),
    Watch(crate::play::Source),
    Debug(crate::debug::Request),
    Notify(Result<String, String>),
    FilesChanged,
    /// A link into the manual.
    Read(String),
}

/// A panel's context for one frame.
pub struct Cx<'a> {
    /// The project as it is now, unsaved edits included.
    pub project: &'a Project,
    /// Changes whenever the project does. Key caches and jobs on it.
    pub revision: u64,
    /// The last finished check, which may be of an earlier revision.
    pub compiled: &'a Arc<Compiled>,
    /// The project's files.
    pub folder: &'a Folder,
    /// Changes whenever those may have. Key what reads other files on it.
    pub(crate) epoch: u64,
    /// Its tilesets with their pictures.
    pub art: &'a Art,
    /// The models of its figures.
    pub models: &'a barrow_interop::clips::Models,
    /// Pictures as textures.
    pub textures: &'a Textures,
    /// What the inspector shows.
    pub selection: &'a Selection,
    /// The document whose tab was last in front. Only its panel takes actions.
    pub active: Option<&'a DocId>,
    /// The game or the replay in the viewport, if there is one.
    pub session: Option<&'a Session>,
    /// For jobs and file dialogs.
    pub host: &'a Host,
    /// Makes new ids.
    pub ids: &'a mut IdMaker,
    pub(crate) play: &'a crate::play::Play,
    pub(crate) out: &'a mut Outbox,
}

/// What passes between the editor and its panels within a frame.
#[derive(Default)]
pub(crate) struct Outbox {
    pub asks: Vec<Ask>,
    /// Actions for the active document's panel.
    pub actions: Vec<&'static Action>,
    pub reveal: Option<(DocId, Path)>,
    pub status: String,
    /// The drag under way was cancelled.
    pub cancelled: bool,
    /// A panel's own job is under way.
    pub busy: bool,
    pub figures: crate::figure::Figures,
}

impl<'a> Cx<'a> {
    /// Asks for an edit, which is one undo step with this label. Edits with the same label within
    /// one drag, or while one text field has the keyboard, join that step, and Escape takes them back.
    pub fn edit(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Project) -> Result<(), String> + 'static,
    ) {
        self.ask(Ask::Edit(label.into(), Box::new(change)));
    }

    /// [`Self::edit`], of one level.
    pub(crate) fn edit_level(
        &mut self,
        label: impl Into<String>,
        level: &Id,
        change: impl FnOnce(&mut Level) + 'static,
    ) {
        let level = level.clone();
        self.edit(label, move |project| project.levels.get_mut(&level).map(|level| change(level)).ok_or_else(gone));
    }

    /// [`Self::edit`], of one file of triggers.
    pub(crate) fn edit_triggers(
        &mut self,
        label: impl Into<String>,
        file: &Id,
        change: impl FnOnce(&mut TriggerFile) + 'static,
    ) {
        let file = file.clone();
        self.edit(label, move |project| project.triggers.get_mut(&file).map(|file| change(file)).ok_or_else(gone));
    }

    /// Shows these values of a document in the inspector. It takes effect after edits asked for
    /// earlier, so something can be made and selected in one frame.
    pub fn select(&mut self, doc: &DocId, paths: Vec<Path>) {
        self.ask(Ask::Select(Selection { doc: doc.clone(), paths }));
    }

    /// The selected paths, if the selection is in this document.
    pub fn selected(&self, doc: &DocId) -> &'a [Path] {
        if self.selection.doc == *doc { &self.selection.paths } else { &[] }
    }

    /// Opens a document, and has its panel bring a value into view.
    pub fn reveal(&mut self, doc: DocId, path: Path) {
        self.ask(Ask::Reveal(doc, path));
    }

    /// The value that this document's panel should now select and bring into view, if any. It may
    /// lie deeper than anything that the panel shows.
    pub(crate) fn take_reveal(&mut self, doc: &DocId) -> Option<Path> {
        self.out.reveal.take_if(|(wanted, _)| wanted == doc).map(|(_, path)| path)
    }

    /// Brings a tab to the front, and opens it first if need be.
    pub fn open(&mut self, tab: Tab) {
        self.ask(Ask::Open(tab));
    }

    /// Runs an action, as its menu item does.
    pub fn run(&mut self, action: &'static Action) {
        self.ask(Ask::Run(action));
    }

    /// Whether an action was asked of this document's panel, by key, menu, palette or button.
    pub fn take(&mut self, doc: &DocId, action: &'static Action) -> bool {
        let asked =
            self.out.actions.iter().position(|asked| std::ptr::eq(*asked, action)).filter(|_| self.active == Some(doc));
        asked.map(|index| self.out.actions.remove(index)).is_some()
    }

    /// Whether [`Self::take`] would give an action, which stays for whoever takes it.
    pub fn is_asked(&self, doc: &DocId, action: &'static Action) -> bool {
        self.active == Some(doc) && self.out.actions.iter().any(|asked| std::ptr::eq(*asked, action))
    }

    /// Whether Escape or an undo has cut the drag under way short. Its edits are gone, and more are
    /// ignored until the button is released; the panel should forget the drag.
    pub(crate) fn drag_is_cancelled(&self) -> bool {
        self.out.cancelled
    }

    /// Says that a job of this panel is under way. Call it on every such frame.
    pub(crate) fn report_busy(&mut self) {
        self.out.busy = true;
    }

    /// Asks the designer for a new name for something, with every use following.
    pub fn rename(&mut self, name: Name) {
        self.ask(Ask::Dialog(Dialog::rename(name)));
    }

    /// Deletes something by `change`. If anything uses one of `names`, the designer sees where, and is asked first.
    pub fn delete(
        &mut self,
        label: impl Into<String>,
        names: &[Name],
        change: impl FnOnce(&mut Project) -> Result<(), String> + Send + 'static,
    ) {
        let ask = Dialog::delete(self.project, label.into(), names, change, (false, false));
        self.ask(ask);
    }

    /// Lists every use of a name.
    pub(crate) fn find_uses(&mut self, name: Name) {
        self.ask(Ask::FindUses(name));
    }

    /// Offers to play from a cell, with a chosen inventory and flags.
    pub fn play_from(&mut self, level: &Id, at: Cell) {
        self.ask(Ask::PlayFrom(level.clone(), at));
    }

    /// Tells the designer of a success or a failure, in a toast.
    pub fn notify(&mut self, news: Result<String, String>) {
        self.ask(Ask::Notify(news));
    }

    /// Says that this panel has written a file of the project, such as a picture.
    pub fn files_changed(&mut self) {
        self.ask(Ask::FilesChanged);
    }

    /// Shows a text in the status bar for this frame.
    pub fn status(&mut self, text: impl Into<String>) {
        self.out.status = text.into();
    }

    /// A level as it is played: its document, on the last generated map if it is a generated one.
    pub(crate) fn played_level(&self, id: &Id) -> Option<Shared<Level>> {
        let level = self.project.levels.get(id)?;
        let checked = self
            .compiled
            .levels
            .get(id)
            .filter(|_| self.compiled.project.levels.get(id).is_some_and(|checked| checked.is_same(level)));
        Some(checked.cloned().unwrap_or_else(|| self.as_played(id, level)))
    }

    /// Some state of a level's document as it would be played, on the last generated map if it is a generated one.
    pub(crate) fn as_played(&self, id: &Id, level: &Shared<Level>) -> Shared<Level> {
        let base = self.compiled.bases.get(id).filter(|_| level.generated.is_some());
        base.map_or_else(
            || level.clone(),
            |base| level.laid_on(base, self.project.manifest.terrain_kinds()).level.into(),
        )
    }

    pub(crate) fn ask(&mut self, ask: Ask) {
        self.out.asks.push(ask);
    }
}

/// The error of an edit whose document has vanished.
pub(crate) fn gone() -> String {
    "the document is no longer there".to_owned()
}
