//! Questions that wait for an answer. There is one at a time.

use std::path::PathBuf;

use barrow_project::{Bindings, Control, Device, DocId, Name, PlayFrom, Project, Use, templates};
use egui::text::{CCursor, CCursorRange};
use egui::{Align, Align2, Context, Id, Key, Layout, Modal, Modifiers, Response, TextEdit, Ui, vec2};

use super::naming::Naming;
use crate::cx::{Ask, Change};
use crate::editor::Leave;
use crate::exchange::{Exporting, Importing};
use crate::panels::place_in_words;
use crate::widgets::{browse, counted, primary_button, section};
use crate::{Editor, Host, Pick, Workspace, actions, play};

pub(crate) enum Dialog {
    Palette,
    Shortcuts,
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
        let named = |number| {
            host.projects.join(if number == 1 { "My dungeon".to_owned() } else { format!("My dungeon {number}") })
        };
        Self::NewProject {
            folder: (1..100).map(named).find(|folder| !folder.exists()).unwrap_or_default().display().to_string(),
            template: 0,
        }
    }

    pub fn save_as(workspace: &Workspace, host: &Host) -> Self {
        let name = format!("{} copy", barrow_project::safe_name(&workspace.name()));
        Self::SaveAs { folder: host.projects.join(name).display().to_string() }
    }

    pub fn open_project() -> Self {
        Self::OpenProject { folder: String::new() }
    }

    /// Whether a job of its own is under way.
    pub fn is_busy(&self) -> bool {
        match self {
            Self::Import(importing) => importing.is_busy(),
            Self::Export(exporting) => exporting.is_busy(),
            _ => false,
        }
    }

    /// The edit itself if nothing that is left would use one of `names`, and else the question.
    pub fn delete(project: &Project, label: String, names: &[Name], change: Change, always_ask: bool) -> Ask {
        let mut after = project.clone();
        if let Err(why) = change(&mut after) {
            return Ask::Notify(Err(why));
        }
        let uses: Vec<Use> = after.uses_of_any(names);
        let places: Vec<String> = uses.iter().map(|used| place_in_words(&after, &used.doc, &used.path)).collect();
        let before = project.clone();
        // The dialog blocks other edits, but a reload can still come meanwhile.
        let change: Change = Box::new(move |project| {
            (*project == before)
                .then(|| *project = after)
                .ok_or_else(|| "the project has changed meanwhile: try again".to_owned())
        });
        if places.is_empty() && !always_ask {
            Ask::Edit(label, change)
        } else {
            Ask::Dialog(Self::Delete { label, places, change: Some(change) })
        }
    }

    pub fn delete_document(project: &Project, doc: DocId) -> Ask {
        let names = Vec::from_iter(project.name_at(&doc, &[]));
        Self::delete(
            project,
            format!("Delete {doc}"),
            &names,
            Box::new(move |project| project.remove(&doc).map(|_| ()).ok_or_else(crate::cx::gone)),
            true,
        )
    }
}

/// A labelled field that has the keyboard whenever nothing else has, with all its text selected at first.
pub(crate) fn text_field(ui: &mut Ui, label: &str, text: &mut String) -> Response {
    ui.add_space(6.0);
    let label = ui.weak(label);
    let mut output = TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(6.0, 5.0)).show(ui);
    let response = output.response.response.labelled_by(label.id);
    if ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass() {
        response.request_focus();
        output
            .state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
        output.state.store(ui.ctx(), response.id);
    }
    response
}

/// A dialog's buttons. Enter presses the first. Returns the index of the pressed one.
pub(crate) fn buttons(ui: &mut Ui, titles: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        let mut button = |(index, title): (usize, &&str)| {
            if index == 0 {
                primary_button(ui, title)
            } else {
                ui.add(egui::Button::new(*title).min_size(vec2(72.0, 24.0)))
            }
            .clicked()
        };
        titles.iter().enumerate().map(&mut button).collect::<Vec<_>>().into_iter().position(|clicked| clicked)
    };
    let clicked =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), row).inner;
    clicked.or(ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)).then_some(0))
}

fn folder_field(ui: &mut Ui, host: &Host, folder: &mut String) -> PathBuf {
    text_field(ui, "Folder", folder);
    browse(ui, host, Pick::Folder).into_iter().for_each(|picked| *folder = picked.display().to_string());
    crate::widgets::typed_path(folder, &host.projects)
}

fn list(ui: &mut Ui, lines: impl Iterator<Item = String>) {
    egui::ScrollArea::vertical()
        .max_height(220.0)
        .show(ui, |ui| lines.take(500).for_each(|line| _ = ui.weak(format!("•  {line}"))));
}

fn shortcuts(ui: &mut Ui, workspace: Option<&Workspace>) {
    ui.heading("Keyboard shortcuts");
    let keyed = actions::all()
        .filter(|action| !action.keys.is_empty())
        .map(|action| (action.title.trim_end_matches('…').to_owned(), action.shortcut(ui.ctx())));
    let bindings = workspace.iter().fold(Bindings::default(), |keys, it| keys.with(&it.project().manifest.controls));
    let in_game = Control::ALL.iter().map(|control| {
        let keys = bindings.keys(*control).iter().filter(|key| key.device() != Device::Gamepad);
        (control.title().to_owned(), keys.map(ToString::to_string).collect::<Vec<_>>().join(", "))
    });
    let lists = [("Editor", keyed.collect::<Vec<_>>()), ("In the game", in_game.collect())];
    egui::ScrollArea::vertical().min_scrolled_height(420.0).max_height(420.0).show(ui, |ui| {
        for (title, rows) in lists {
            section(ui, title);
            rows.into_iter()
                .for_each(|(name, keys)| _ = egui::Sides::new().show(ui, |ui| ui.label(name), |ui| ui.weak(keys)));
        }
    });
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
        (Dialog::Palette, _) => super::palette::show(ui, editor),
        (Dialog::Shortcuts, workspace) => {
            shortcuts(ui, workspace.as_ref());
            buttons(ui, &["Close"]).is_some()
        }
        (Dialog::NewProject { folder, template }, _) => {
            ui.heading("New project");
            let path = folder_field(ui, &editor.host, folder);
            section(ui, "Start from");
            templates()
                .iter()
                .enumerate()
                .for_each(|(index, from)| _ = ui.radio_value(template, index, from.title).on_hover_text(from.about));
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
    let is_tall = is_palette || matches!(dialog, Dialog::Import(_));
    let area = Modal::default_area(id)
        .anchor(Align2::CENTER_TOP, vec2(0.0, ctx.content_rect().height() * if is_tall { 0.08 } else { 0.18 }));
    let frame = egui::Frame::popup(&ctx.global_style()).corner_radius(8).inner_margin(if is_palette { 8 } else { 18 });
    let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(match dialog {
            Dialog::Palette => 540.0,
            Dialog::Conflict(_) => 680.0,
            Dialog::Versions(_) => 900.0,
            _ => 420.0,
        });
        contents(ui, &mut dialog, editor)
    });
    // A conflict must be answered, since nothing can be saved until it is.
    if shown.inner || (!matches!(dialog, Dialog::Conflict(_)) && shown.should_close()) {
        ctx.memory_mut(|memory| memory.stop_text_input());
        ctx.request_repaint();
    } else {
        editor.dialog.get_or_insert(dialog);
    }
}
