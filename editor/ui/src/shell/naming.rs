//! The dialog that asks for a name: to create, duplicate or rename something.

use barrow_engine::Id;
use barrow_engine::disk::composed;
use barrow_engine::path::Path;
use barrow_project::{DocId, DocKind, Document, Name, Project};
use barrow_tiles::{Layer, Shape};
use egui::Ui;

use super::starts::Starts;
use super::{Dialog, buttons, text_field};
use crate::cx::Ask;
use crate::widgets::counted;
use crate::workspace::{Renamed, is_large, replacing};
use crate::{Selection, Tab, Workspace};

#[derive(Clone)]
pub(crate) struct Naming {
    purpose: Purpose,
    text: String,
    error: Option<String>,
}

#[derive(Clone)]
enum Purpose {
    /// A new document, from the chosen one of some starting points.
    Create(DocKind, Starts),
    Duplicate(DocId),
    RenameDocument(DocId),
    Rename(Name),
    /// The field that holds the name of a layer or a shape, which nothing else uses.
    Label(DocId, Path),
}

impl Dialog {
    fn naming(purpose: Purpose, text: impl Into<String>) -> Self {
        Self::Naming(Naming { purpose, text: text.into(), error: None })
    }

    pub fn new_document(workspace: &Workspace, kind: DocKind) -> Self {
        let (project, stem) = (workspace.project(), kind.ending().split('.').nth(1).unwrap_or_default());
        Self::naming(Purpose::Create(kind, Starts::new(project, kind)), workspace.folder().free_id(project, kind, stem))
    }

    pub fn duplicate_document(project: &Project, doc: DocId) -> Ask {
        let id = project.free_id(doc.kind, &format!("{}_copy", doc.id), []);
        Ask::Dialog(Self::naming(Purpose::Duplicate(doc), id))
    }

    pub fn rename_document(_: &Project, doc: DocId) -> Ask {
        Ask::Dialog(Self::naming(Purpose::RenameDocument(doc.clone()), doc.id))
    }

    pub fn rename(name: Name) -> Self {
        let text = name.id.clone();
        let as_document =
            DocKind::MANY.iter().find(|kind| kind.names() == Some(name.kind)).map(|kind| kind.id(text.clone()));
        Self::naming(as_document.map_or(Purpose::Rename(name), Purpose::RenameDocument), text)
    }

    /// The dialog that renames what is selected, if that is one thing with a name.
    pub fn rename_selected(workspace: &Workspace) -> Option<Self> {
        workspace.selected_name().map(Self::rename).or_else(|| {
            let Selection { doc, paths } = workspace.selection();
            let [path] = &paths[..] else { return None };
            let level = workspace.project().get(doc).filter(|_| doc.kind == DocKind::Level)?;
            let value = level.value(path)?;
            let of_shape = || Some(value.try_downcast_ref::<Shape>()?.name.as_str());
            let text = value.try_downcast_ref().map(Layer::label).or_else(of_shape)?;
            Some(Self::naming(Purpose::Label(doc.clone(), [&path[..], &["name".into()]].concat()), text))
        })
    }
}

impl Naming {
    fn title(&self) -> (String, &'static str) {
        match &self.purpose {
            Purpose::Create(kind, ..) => (format!("New {}", kind.noun()), "Create"),
            Purpose::Duplicate(doc) => (format!("Duplicate {doc}"), "Duplicate"),
            Purpose::RenameDocument(doc) => (format!("Rename {doc}"), "Rename"),
            Purpose::Rename(name) => (format!("Rename the {} {}", name.kind.noun(), name.id), "Rename"),
            Purpose::Label(..) => ("Rename the selection".to_owned(), "Rename"),
        }
    }

    /// The name that was typed, with each accent as one character with its letter.
    fn typed(&self) -> Id {
        composed(self.text.trim()).into()
    }

    /// The document that it makes, if it makes one.
    fn made(&self) -> Option<DocId> {
        match &self.purpose {
            Purpose::Create(kind, ..) | Purpose::Duplicate(DocId { kind, .. }) => Some(kind.id(self.typed())),
            _ => None,
        }
    }

    /// The project afterwards, and how many uses have followed.
    fn applied(&self, mut project: Project) -> Result<(Project, usize), String> {
        let text = &self.typed();
        let uses = match &self.purpose {
            Purpose::Create(_, starts) => starts.create(&mut project, text).map(|()| 0),
            Purpose::Duplicate(doc) => project.duplicate(doc, text).map(|()| 0),
            Purpose::RenameDocument(doc) => project.rename_document(doc, text),
            Purpose::Rename(name) => project.rename(name, text),
            Purpose::Label(doc, path) => {
                let name = |level: &mut Document| level.value_mut(path)?.try_apply(&text.to_string()).ok();
                project.change(doc, name).flatten().map(|()| 0).ok_or_else(crate::cx::gone)
            }
        }?;
        Ok((project, uses))
    }

    fn carry_out(&self, workspace: &mut Workspace) -> Result<(), String> {
        if matches!(self.purpose, Purpose::Rename(_) | Purpose::RenameDocument(_)) {
            workspace.folder().check_renaming()?;
        }
        if let Some(doc) = self.made().filter(|doc| workspace.folder().broken().any(|broken| broken == doc)) {
            return Err(format!("{} is there already, though it cannot be read", doc.file()));
        }
        let (naming, before) = (self.clone(), workspace.project().clone());
        // A rename on a generated level runs its pipeline.
        let level = if let Purpose::Rename(name) = &self.purpose { name.level.as_ref() } else { None };
        let generates = level.and_then(|level| before.levels.get(level)).is_some_and(|it| it.generated.is_some());
        if !(generates || is_large(&before)) || matches!(self.purpose, Purpose::Create(..)) {
            return self.finish(workspace, before.clone(), self.applied(before)?);
        }
        let work = move || (naming.applied(before.clone()), naming, before);
        workspace.out.asks.push(Ask::later(work, |(applied, naming, before), workspace, _| {
            let error = applied.and_then(|applied| naming.finish(workspace, before, applied)).err();
            workspace.out.asks.extend(error.is_some().then(|| Ask::Dialog(Dialog::Naming(Self { error, ..naming }))));
        }));
        Ok(())
    }

    fn finish(
        &self,
        workspace: &mut Workspace,
        before: Project,
        (after, uses): (Project, usize),
    ) -> Result<(), String> {
        if before == after {
            return Ok(());
        }
        workspace.edit(&self.title().0, replacing(before, after))?;
        match &self.purpose {
            Purpose::RenameDocument(doc) => workspace.renamed(Renamed::Document(doc.clone()), self.typed()),
            Purpose::Rename(name) => workspace.renamed(Renamed::Name(name.clone()), self.typed()),
            _ => self.made().into_iter().for_each(|doc| workspace.open(Tab::Document(doc))),
        }
        workspace
            .out
            .asks
            .extend((uses > 0).then(|| Ask::Notify(Ok(format!("Renamed, and {} followed.", counted(uses, "use"))))));
        Ok(())
    }

    /// Returns whether the dialog is done.
    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        let (title, verb) = self.title();
        ui.heading(title);
        let mut name = |ui: &mut Ui| {
            if text_field(ui, "Name", &mut self.text).changed() {
                self.error = None;
            }
        };
        match &mut self.purpose {
            Purpose::Create(_, starts) => starts.show(ui, name),
            Purpose::Duplicate(_) | Purpose::Label(..) => name(ui),
            Purpose::Rename(_) | Purpose::RenameDocument(_) => {
                name(ui);
                ui.weak("Every use follows, in one undo step.");
            }
        }
        self.error
            .iter()
            .for_each(|error| _ = ui.colored_label(ui.visuals().error_fg_color, crate::widgets::capitalized(error)));
        match buttons(ui, &[verb, "Cancel"]) {
            Some(0) => {
                self.error = self.carry_out(workspace).err();
                self.error.is_none()
            }
            pressed => pressed.is_some(),
        }
    }
}
