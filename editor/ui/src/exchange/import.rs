//! The Import dialog. The file is read as soon as its path is there, and again whenever a choice changes,
//! so what the dialog shows is exactly what the button brings in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::jobs::Job;
use barrow_interop::{Choices, Import, Preview};
use barrow_project::{DocKind, PlayFrom, Project, safe_name};
use egui::Ui;

use super::{failure, progress, review};
use crate::canvas::Textures;
use crate::cx::Ask;
use crate::editor::has_ending;
use crate::play::Source;
use crate::shell::{buttons, text_field};
use crate::widgets::{browse, typed_path};
use crate::{Editor, Host, Pick, Tab};

/// Pixels along the longer side of the preview.
const PREVIEW_SIDE: u32 = 640;

/// A file as it would come in.
pub(super) struct Read {
    pub import: Arc<Import>,
    pub preview: Option<Preview>,
    /// The folder of the project that it goes into.
    root: PathBuf,
}

pub(crate) struct Importing {
    typed: String,
    /// The file that `choices` are about.
    file: PathBuf,
    choices: Choices,
    reading: Job<(PathBuf, Choices), Result<Read, String>>,
    /// Copies the art in. Its question is whether to play afterwards.
    writing: Job<bool, Result<(Arc<Import>, PathBuf), String>>,
    /// What was pressed while the file was still being read: whether to play afterwards.
    pressed: Option<bool>,
    textures: Textures,
}

/// A folder for a new project, named after the file that it is made of.
fn new_folder(host: &Host, file: &Path) -> PathBuf {
    host.free_folder(&safe_name(&file.file_stem().unwrap_or_default().to_string_lossy()))
}

impl Importing {
    pub fn new(host: &Host, file: Option<&Path>) -> Box<Self> {
        Box::new(Self {
            typed: file.map(|file| file.display().to_string()).unwrap_or_default(),
            file: PathBuf::new(),
            choices: Choices::default(),
            reading: Job::new(host.waker.clone()),
            writing: Job::new(host.waker.clone()),
            pressed: None,
            textures: Textures::default(),
        })
    }

    pub fn is_busy(&self) -> bool {
        self.reading.progress().or(self.writing.progress()).is_some()
    }

    pub fn is_writing(&self) -> bool {
        self.writing.progress().is_some() || self.writing.last().is_some()
    }

    fn read(&mut self, editor: &Editor) {
        let (file, choices) = (self.file.clone(), self.choices.clone());
        let (root, project) = match editor.workspace() {
            Some(workspace) => (workspace.folder().root().to_owned(), workspace.project().clone()),
            None => {
                let root = new_folder(&editor.host, &file);
                (root.clone(), Project::named_after(&root))
            }
        };
        self.reading.ask((file.clone(), choices.clone()), move |progress| {
            let import = Import::read_with(&file, &root, &project, &choices, progress).map_err(|error| error.0)?;
            Ok(Read { preview: import.preview(PREVIEW_SIDE), import: Arc::new(import), root })
        });
    }

    /// Returns whether the dialog is done.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        self.reading.poll();
        self.writing.poll();
        self.textures.begin_frame(ui.ctx());
        ui.set_width(720.0_f32.min(ui.ctx().content_rect().width() - 60.0).max(420.0));
        ui.heading("Import");
        if self.writing.progress().is_some() {
            progress(ui, "Copying the art into the project…", 1.0);
            return false;
        } else if let Some((plays, written)) = self.writing.take() {
            match written.flatten() {
                Ok((import, root)) => self.finish(editor, import, &root, plays),
                Err(why) => editor.notify(Err(why)),
            }
            return true;
        }
        ui.weak("A tile sheet, a Tiled map, tileset or world, an LDtk project, an Aseprite file, a sheet's JSON or a glTF model.");
        if text_field(ui, "File", &mut self.typed).changed() {
            self.pressed = None;
        }
        ui.horizontal(|ui| {
            browse(ui, &editor.host, Pick::Import)
                .into_iter()
                .for_each(|picked| self.typed = picked.display().to_string());
            ui.weak("Or type a path, or drop a file on this window.");
        });
        let base = editor.workspace().map_or(editor.host.projects.as_path(), |workspace| workspace.folder().root());
        let file = typed_path(&self.typed, base);
        if file != self.file {
            (self.file, self.choices) = (file, Choices::default());
        }
        let is_there = self.file.is_file();
        if is_there && has_ending(&self.file, "png") {
            return self.offer_sheet(ui, editor);
        } else if is_there {
            self.read(editor);
        } else if self.pressed.is_some() && !self.typed.trim().is_empty() {
            failure(ui, &format!("there is no file at {}", self.file.display()));
        }

        // While a choice is read anew, the last answer about the same file stays on show.
        let question = (self.file.clone(), self.choices.clone());
        let shown =
            self.reading.last().filter(|((file, _), _)| is_there && *file == self.file).map(|(_, answer)| answer);
        let has_start = match shown {
            Some(Ok(Ok(read))) => {
                review::show(ui, read, &mut self.choices, editor.workspace(), &self.textures);
                if editor.workspace().is_none() {
                    ui.add_space(6.0);
                    ui.weak(format!("It becomes a new project in {}.", read.root.display()));
                }
                read.import.report.start.is_some() && editor.workspace().is_some()
            }
            Some(Ok(Err(why)) | Err(why)) => {
                failure(ui, why);
                false
            }
            None => false,
        };
        if let Some(fraction) = self.reading.progress().filter(|_| shown.is_none() || self.pressed.is_some()) {
            progress(ui, "Reading the file…", fraction);
        }
        match buttons(ui, &["Import", "Cancel", "Import and play"][..if has_start { 3 } else { 2 }]) {
            Some(1) => return true,
            Some(pressed) => self.pressed = Some(pressed == 2),
            None => {}
        }
        if question.1 != self.choices {
            self.read(editor);
        } else if let Some(Ok(Ok(read))) = self.reading.answer_to(&question).filter(|_| is_there)
            && let Some(plays) = self.pressed.take()
        {
            let (import, root, is_new) = (read.import.clone(), read.root.clone(), editor.workspace().is_none());
            self.writing.ask(plays, move |_| {
                let written = if is_new { import.create(&root) } else { import.write_art(&root) };
                written.map(|()| (import, root)).map_err(|error| error.0)
            });
        }
        false
    }

    /// A picture has nothing to review: the tileset's own page shows how it is cut. Returns whether the dialog is done.
    fn offer_sheet(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        if editor.workspace().is_none() {
            failure(ui, "a tile sheet needs a project to go into: make or open one first");
            return buttons(ui, &["Close"]).is_some();
        }
        ui.separator();
        ui.label("A picture. It becomes a tileset, whose tile size, margin and spacing you can set next.");
        let pressed = buttons(ui, &["Import", "Cancel"]);
        if pressed == Some(0) {
            editor.dropped(&self.file);
        }
        pressed.is_some()
    }

    fn finish(&self, editor: &mut Editor, import: Arc<Import>, root: &Path, plays: bool) {
        let Some(workspace) = editor.workspace_mut() else { return editor.open(root) };
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        if let Err(why) =
            workspace.edit(&format!("Import {name}"), |project| import.apply(project).map_err(|error| error.0))
        {
            return editor.notify(Err(why));
        }
        let report = &import.report;
        let level = report.start.as_ref().map(|(level, _)| level).or(report.levels.first());
        let first = level.map(|level| DocKind::Level.id(level.clone())).or_else(|| import.documents().last());
        let start =
            report.start.clone().filter(|_| plays).map(|(level, at)| PlayFrom { level, at, ..PlayFrom::default() });
        let asks = &mut workspace.out.asks;
        asks.extend([Ask::FilesChanged, Ask::Notify(Ok(format!("Imported {}.", report.summary())))]);
        asks.extend(first.map(|doc| Ask::Open(Tab::Document(doc))));
        asks.extend(start.map(|start| Ask::Watch(Source::From(start))));
    }
}
