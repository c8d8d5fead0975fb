//! Questions that wait for an answer. There is one at a time.

use std::path::PathBuf;

use barrow_project::{DocId, Name, PlayFrom, Project, Use, templates};
use egui::{Align2, Context, Id, Modal, Ui, vec2};

use super::dialog_parts::{buttons, folder_field, list};
use super::naming::Naming;
use super::shortcuts::Shortcuts;
use crate::cx::{Ask, Change};
use crate::editor::Leave;
use crate::exchange::{Exporting, Importing};
use crate::panels::place_in_words;
use crate::widgets::counted;
use crate::workspace::{is_large, replacing};
use crate::{Editor, Host, Workspace, play};

pub(crate) enum Dialog {
    About,
    Palette,
    Shortcuts(Shortcuts),
    NewProject {
        folder: String,
        template: usize,
    },
    OpenProject {
        folder: String,
    },
    Import(Box<Importing>),
    Export(Box<Exporting>),
    Naming(Naming),
    /// The places are in words: they are those that would be left dangling.
    Delete {
        label: String,
        places: Vec<String>,
        change: Option<Change>,
    },
    Unsaved(Leave),
    Conflict(super::Conflict),
    Versions(super::Versions),
    SaveAs {
        folder: String,
    },
    PlayFrom(PlayFrom),
}

impl Dialog {
    pub fn new_project(host: &Host) -> Self {
        Self::NewProject { folder: host.free_folder("My dungeon").display().to_string(), template: 0 }
    }

    pub fn save_as(workspace: &Workspace, host: &Host) -> Self {
        let name = format!("{} copy", barrow_project::safe_name(&workspace.name()));
        Self::SaveAs { folder: host.projects.join(name).display().to_string() }
    }

    pub fn open_project() -> Self {
        Self::OpenProject { folder: String::new() }
    }

    /// What a screen reader calls it.
    fn name(&self) -> &'static str {
        match self {
            Self::About => "About",
            Self::Palette => "Command palette",
            Self::Shortcuts(_) => "Keyboard shortcuts",
            Self::NewProject { .. } => "New project",
            Self::OpenProject { .. } => "Open project",
            Self::Import(_) => "Import",
            Self::Export(_) => "Export",
            Self::Naming(_) => "Naming",
            Self::Delete { .. } => "Delete",
            Self::Unsaved(_) => "Unsaved changes",
            Self::Conflict(_) => "Conflict",
            Self::Versions(_) => "Versions",
            Self::SaveAs { .. } => "Save as",
            Self::PlayFrom(_) => "Play from here",
        }
    }

    /// Whether a job of its own is under way.
    pub fn is_busy(&self) -> bool {
        match self {
            Self::Import(importing) => importing.is_busy(),
            Self::Export(exporting) => exporting.is_busy(),
            _ => false,
        }
    }

    /// Whether closing it would cut the writing of files short.
    pub fn is_writing(&self) -> bool {
        match self {
            Self::Import(importing) => importing.is_writing(),
            Self::Export(exporting) => exporting.is_busy(),
            _ => false,
        }
    }

    /// The edit itself if nothing that is left would use one of `names`, and else the question. A heavy edit is a
    /// job even in a small project.
    pub fn delete(
        project: &Project,
        label: String,
        names: &[Name],
        change: impl FnOnce(&mut Project) -> Result<(), String> + Send + 'static,
        (always_ask, is_heavy): (bool, bool),
    ) -> Ask {
        let (before, mut after, names) = (project.clone(), project.clone(), names.to_vec());
        let work = move || {
            change(&mut after)?;
            let uses: Vec<Use> = after.uses_of_any(&names);
            Ok((Vec::from_iter(uses.iter().map(|used| place_in_words(&after, &used.doc, &used.path))), after))
        };
        // The dialog blocks other edits, but a reload can still come meanwhile.
        let then = move |made: Result<(Vec<String>, Project), String>| match made {
            Err(why) => Ask::Notify(Err(why)),
            Ok((places, after)) if places.is_empty() && !always_ask => Ask::Edit(label, replacing(before, after)),
            Ok((places, after)) => Ask::Dialog(Self::Delete { label, places, change: Some(replacing(before, after)) }),
        };
        if is_heavy || is_large(project) {
            Ask::later(work, |made, workspace, _| workspace.out.asks.push(then(made)))
        } else {
            then(work())
        }
    }

    pub fn delete_document(project: &Project, doc: DocId) -> Ask {
        let names = Vec::from_iter(project.name_at(&doc, &[]));
        Self::delete(
            project,
            format!("Delete {doc}"),
            &names,
            move |project| project.remove(&doc).map(|_| ()).ok_or_else(crate::cx::gone),
            (true, false),
        )
    }
}

fn about(ui: &mut Ui) -> bool {
    use std::env::consts::{ARCH, OS};
    let version = format!("Barrow {}", env!("CARGO_PKG_VERSION"));
    ui.heading(&version);
    ui.label("A level editor and debugger for dungeon games, on Bevy and egui.");
    ui.weak(format!("Built for {OS} on {ARCH}. Under the {} licence.", env!("CARGO_PKG_LICENSE")));
    let pressed = buttons(ui, &["Close", "Copy the version"]);
    if pressed == Some(1) {
        ui.ctx().copy_text(format!("{version} ({OS}, {ARCH})"));
    }
    pressed.is_some()
}

fn unsaved(ui: &mut Ui, editor: &mut Editor, leave: &Leave) -> bool {
    ui.heading("Save your changes?");
    list(ui, editor.workspace().iter().flat_map(|workspace| workspace.unsaved()).map(DocId::file));
    let pressed = buttons(ui, &["Save", "Cancel", "Don't save"]);
    match pressed {
        Some(0) => {
            editor.workspace.iter_mut().for_each(Workspace::save);
            editor.after_save = Some(leave.clone());
        }
        Some(2) => editor.leave_now(leave.clone()),
        _ => {}
    }
    pressed.is_some()
}

/// Returns whether the dialog is done.
fn contents(ui: &mut Ui, dialog: &mut Dialog, editor: &mut Editor) -> bool {
    match (dialog, &mut editor.workspace) {
        (Dialog::About, _) => about(ui),
        (Dialog::Palette, _) => super::palette::show(ui, editor),
        (Dialog::Shortcuts(shortcuts), _) => shortcuts.show(ui, editor),
        (Dialog::NewProject { folder, template }, _) => {
            ui.heading("New project");
            let (mut path, choices) = (PathBuf::new(), templates().iter().map(|from| (from.title, from.about)));
            let field = |ui: &mut Ui| path = folder_field(ui, &editor.host, folder);
            super::starts::field_and_choice(ui, field, template, &Vec::from_iter(choices));
            let pressed = buttons(ui, &["Create", "Cancel"]);
            pressed
                .filter(|pressed| *pressed == 0)
                .inspect(|_| editor.leave(Leave::Open(path, templates().get(*template).copied())));
            pressed.is_some()
        }
        (Dialog::OpenProject { folder }, _) => {
            ui.heading("Open project");
            let path = folder_field(ui, &editor.host, folder);
            let pressed = buttons(ui, &["Open", "Cancel"]);
            pressed.filter(|pressed| *pressed == 0).inspect(|_| editor.open(&path));
            pressed.is_some()
        }
        (Dialog::Unsaved(leave), _) => unsaved(ui, editor, leave),
        (Dialog::Import(importing), _) => importing.show(ui, editor),
        (_, None) => true,
        (Dialog::Export(exporting), Some(workspace)) => exporting.show(ui, workspace, &editor.host),
        (Dialog::Naming(naming), Some(workspace)) => naming.show(ui, workspace),
        (Dialog::PlayFrom(from), Some(workspace)) => play::from_here(ui, workspace, from),
        (Dialog::Delete { label, places, change }, Some(workspace)) => {
            ui.heading(format!("{label}?"));
            ui.label(if places.is_empty() {
                "Nothing uses it. Undo brings it back.".to_owned()
            } else {
                format!("{} would be left without it:", counted(places.len(), "place"))
            });
            list(ui, places.iter().cloned());
            let pressed = buttons(ui, &["Delete", "Cancel"]);
            workspace
                .out
                .asks
                .extend(change.take_if(|_| pressed == Some(0)).map(|change| Ask::Edit(label.clone(), change)));
            pressed.is_some()
        }
        (Dialog::Conflict(conflict), Some(workspace)) => conflict.show(ui, workspace),
        (Dialog::Versions(versions), Some(workspace)) => versions.show(ui, workspace),
        (Dialog::SaveAs { folder }, Some(workspace)) => {
            ui.heading("Save as");
            ui.weak(
                "The whole project, with its art and your edits, goes into a new or empty folder. You go on there.",
            );
            let path = folder_field(ui, &editor.host, folder);
            let pressed = buttons(ui, &["Save", "Cancel"]);
            pressed.filter(|pressed| *pressed == 0).inspect(|_| workspace.save_as(path));
            pressed.is_some()
        }
    }
}

pub(crate) fn dialog(ctx: &Context, editor: &mut Editor) {
    if editor.opening.progress().is_some() {
        let cancelled = Modal::new(Id::new("opening")).show(ctx, |ui| {
            ui.horizontal(|ui| (ui.spinner(), ui.label("Opening the project…"), ui.button("Cancel").clicked()).2).inner
        });
        if cancelled.inner {
            editor.opening.cancel();
        }
        return;
    }
    let Some(mut dialog) = editor.dialog.take() else { return };
    let id = Id::new(("dialog", std::mem::discriminant(&dialog)));
    let is_palette = matches!(dialog, Dialog::Palette);
    let is_tall = is_palette || matches!(dialog, Dialog::Import(_) | Dialog::Shortcuts(_));
    let area = Modal::default_area(id)
        .anchor(Align2::CENTER_TOP, vec2(0.0, ctx.content_rect().height() * if is_tall { 0.08 } else { 0.18 }));
    let frame = egui::Frame::popup(&ctx.global_style()).corner_radius(8).inner_margin(if is_palette { 8 } else { 18 });
    let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(match dialog {
            Dialog::Palette => 540.0,
            Dialog::Conflict(_) | Dialog::Shortcuts(_) => 680.0,
            Dialog::Versions(_) => 900.0,
            _ => 420.0,
        });
        ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
            node.set_role(egui::accesskit::Role::Dialog);
            node.set_modal();
            node.set_label(format!("{} dialog", dialog.name()));
        });
        contents(ui, &mut dialog, editor)
    });
    // A conflict must be answered, since nothing can be saved until it is.
    let stays = matches!(dialog, Dialog::Conflict(_)) || dialog.is_writing();
    if shown.inner || (!stays && shown.should_close()) {
        ctx.memory_mut(|memory| memory.stop_text_input());
        ctx.request_repaint();
    } else {
        editor.dialog.get_or_insert(dialog);
    }
}
