//! The Export dialog. It writes the project as it is in the editor, unsaved edits included.

use barrow_engine::Id;
use barrow_engine::jobs::{Job, Progress};
use barrow_interop::game::Pack;
use barrow_interop::{Export, Exported, Format};
use barrow_project::DocKind;
use barrow_project::survey::parse_seeds;
use egui::{TextEdit, Ui, vec2};

use super::{failure, notes, progress};
use crate::shell::{buttons, text_field};
use crate::widgets::{browse, counted, section, typed_path};
use crate::{Host, Pick, Workspace};

/// What the dialog was last set to.
#[derive(Clone)]
pub(crate) struct Wishes {
    format: Format,
    folder: String,
    seeds: String,
    only_front: bool,
    player: String,
}

pub(crate) struct Exporting {
    wishes: Wishes,
    job: Job<Export, Result<Exported, String>>,
    /// The job is stopped through this, so that it has tidied its folder before another can start.
    progress: Progress,
    failed: Option<String>,
}

/// Within the project's folder, where no document is looked for.
fn usual_folder(format: Format) -> String {
    format!("exports/{}", format.name())
}

/// A field whose hint says what it means while it is empty.
fn optional_field(ui: &mut Ui, label: &str, hint: &str, text: &mut String) {
    ui.add_space(6.0);
    let label = ui.weak(label);
    let field = TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY);
    ui.add(field.margin(vec2(6.0, 5.0))).labelled_by(label.id);
}

/// What an export wrote, and the ways to it. Returns whether the dialog is done.
fn outcome(ui: &mut Ui, host: &Host, (export, exported): (&Export, &Exported), failed: &mut Option<String>) -> bool {
    ui.label(format!("Wrote {} to {}.", counted(exported.files.len(), "file"), export.out.display()));
    notes(ui, "Notes", &exported.skipped, 220.0);
    failed.iter().for_each(|why| failure(ui, why));
    let program = exported.files.iter().find(|file| export.format == Format::Game && *file != Pack::FILE);
    let titles = ["Close", "Show the folder"].into_iter().chain(program.map(|_| "Play it"));
    let path = match (buttons(ui, &Vec::from_iter(titles)), program) {
        (Some(1), _) => export.out.clone(),
        (Some(2), Some(program)) => export.out.join(program),
        (pressed, _) => return pressed.is_some(),
    };
    *failed = (host.launch)(&path).err().map(|error| format!("cannot open {}: {error}", path.display()));
    false
}

impl Wishes {
    fn export(&self, workspace: &Workspace, front: Option<Id>) -> Result<Export, String> {
        if self.folder.trim().is_empty() {
            return Err("say which folder to write".into());
        }
        let root = workspace.folder().root();
        let whole = Export::new(self.format, typed_path(&self.folder, root));
        if self.format == Format::Game {
            return Ok(Export {
                player: (!self.player.trim().is_empty()).then(|| typed_path(&self.player, root)),
                ..whole
            });
        }
        let one = self.seeds.trim().parse::<u64>().ok().and_then(|seed| Some(seed..seed.checked_add(1)?));
        let seeds = (!self.seeds.trim().is_empty()).then(|| one.map_or_else(|| parse_seeds(&self.seeds), Ok));
        Ok(Export { levels: Vec::from_iter(front.filter(|_| self.only_front)), seeds: seeds.transpose()?, ..whole })
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, host: &Host, front: Option<&Id>) {
        section(ui, "Format");
        let before = self.format;
        ui.horizontal_wrapped(|ui| {
            Format::ALL.iter().for_each(|format| _ = ui.radio_value(&mut self.format, *format, format.label()))
        });
        ui.weak(self.format.about());
        if self.folder == usual_folder(before) {
            self.folder = usual_folder(self.format);
        }
        text_field(ui, "Folder", &mut self.folder);
        ui.horizontal(|ui| {
            browse(ui, host, Pick::Folder).into_iter().for_each(|picked| self.folder = picked.display().to_string());
            ui.weak("Only what an earlier export wrote is replaced.");
        });
        if self.format == Format::Game {
            return optional_field(
                ui,
                "Program",
                "This Barrow. Or the path of a player, such as another platform's",
                &mut self.player,
            );
        } else if workspace.project().levels.values().any(|level| level.generated.is_some()) {
            let hint = "Their own. Or one, such as 7, or a range, such as 0..10";
            optional_field(ui, "Seeds of generated levels", hint, &mut self.seeds);
        }
        if let Some(level) = front.filter(|_| workspace.project().levels.len() > 1) {
            ui.add_space(4.0);
            ui.checkbox(&mut self.only_front, format!("Only the level {level}"));
        }
    }
}

impl Exporting {
    pub fn new(host: &Host, workspace: &Workspace) -> Box<Self> {
        let format = Format::ALL[0];
        let usual = || Wishes {
            format,
            folder: usual_folder(format),
            seeds: String::new(),
            only_front: false,
            player: String::new(),
        };
        let wishes = workspace.views.export.clone().unwrap_or_else(usual);
        Box::new(Self { wishes, job: Job::new(host.waker.clone()), progress: Progress::default(), failed: None })
    }

    pub fn is_busy(&self) -> bool {
        self.job.progress().is_some()
    }

    fn start(&mut self, export: Export, workspace: &mut Workspace) {
        workspace.views.export = Some(self.wishes.clone());
        self.progress = Progress::default();
        let (folder, project, progress) =
            (workspace.folder().clone(), workspace.project().clone(), self.progress.clone());
        self.job.ask(export.clone(), move |_| export.run(&folder, &project, &progress).map_err(|error| error.0));
    }

    /// Returns whether the dialog is done.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, host: &Host) -> bool {
        self.job.poll();
        ui.heading("Export");
        if self.is_busy() {
            progress(
                ui,
                if self.progress.is_cancelled() { "Stopping…" } else { "Writing the files…" },
                self.progress.fraction(),
            );
            ui.add_space(10.0);
            if ui.button("Cancel").clicked() {
                self.progress.cancel();
            }
            return false;
        } else if let Some((export, Ok(Ok(exported)))) = self.job.last() {
            return outcome(ui, host, (export, exported), &mut self.failed);
        } else if let Some((_, answer)) = self.job.take() {
            self.failed = answer.flatten().err().filter(|_| !self.progress.is_cancelled());
        }
        let front = workspace.front().filter(|doc| doc.kind == DocKind::Level).map(|doc| doc.id.clone());
        self.wishes.show(ui, workspace, host, front.as_ref());
        self.failed.iter().for_each(|why| failure(ui, why));
        let pressed = buttons(ui, &["Export", "Cancel"]);
        if pressed == Some(0) {
            self.failed = self.wishes.export(workspace, front).map(|export| self.start(export, workspace)).err();
        }
        pressed == Some(1)
    }
}

impl Drop for Exporting {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
