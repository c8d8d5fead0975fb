//! The question about a document that has changed both here and on disk.

use barrow_engine::jobs::Job;
use barrow_project::{BothSides, DocId};
use egui::Ui;

use super::{buttons, difference};
use crate::workspace::Settlement;
use crate::{Host, Workspace};

pub(crate) struct Conflict {
    doc: DocId,
    sides: Job<(), BothSides>,
}

impl Conflict {
    /// The next that waits for an answer.
    pub fn of(workspace: &Workspace, host: &Host) -> Option<Self> {
        let (doc, fresh) = workspace.conflict()?;
        let mut conflict = Self { doc: doc.clone(), sides: Job::new(host.waker.clone()) };
        let (known, fresh, doc, ours) =
            (workspace.folder().clone(), fresh.clone(), doc.clone(), workspace.project().get(doc));
        conflict.sides.ask((), move |_| known.both_sides(&fresh, &doc, ours.as_ref()));
        Some(conflict)
    }

    /// Returns whether it is answered.
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        self.sides.poll();
        ui.heading("Changed here and on disk");
        ui.label(format!("Another program has changed {}, and you have unsaved edits to it.", self.doc.file()));
        ui.add_space(6.0);
        let Some((_, sides)) = self.sides.last() else {
            workspace.out.busy = true;
            ui.spinner();
            return false;
        };
        sides.iter().for_each(|sides| difference::show(ui, &sides.difference, ["On disk", "Mine"], 260.0));
        let merged = sides.as_ref().and_then(|sides| sides.merged.as_ref());
        ui.weak(match merged {
            Ok(_) => "Merge both: the changes are to different things, so all of them can stay.".to_owned(),
            Err(why) => format!("They cannot be merged, because {why}. Neither version is lost."),
        });
        ui.weak("Keep mine: the version on disk is copied beside the file.");
        ui.weak("Use the one on disk: Undo brings yours back, and so does File > Earlier versions.");
        let merge = merged.ok().map(|document| ("Merge both", Settlement::Merged(document.clone())));
        let others = [("Keep mine", Settlement::Ours), ("Use the one on disk", Settlement::Theirs)];
        let (titles, mut answers): (Vec<_>, Vec<_>) = merge.into_iter().chain(others).unzip();
        buttons(ui, &titles).map(|pressed| workspace.settle_conflict(answers.swap_remove(pressed))).is_some()
    }
}
