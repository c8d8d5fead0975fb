//! Under the list of passes: which of them made the clicked cell, and what is on the blackboard.

use barrow_project::DocId;
use egui::Ui;

use super::{Editor, path_of};
use crate::Cx;
use crate::theme::colors;
use crate::widgets::{list_row, section, words};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, doc: &DocId, editor: &mut Editor) {
    let (Some(generated), colors) = (editor.side.preview.last().cloned(), colors(ui)) else { return };
    if let Some(cell) = editor.cell.filter(|cell| generated.trace.map.tiles.rect().contains(*cell)) {
        section(ui, &format!("Cell {cell}"));
        let deeds =
            generated.stages.iter().map(|stage| (words(&stage.snapshot.label), stage.deeds_at(cell).join(", ")));
        let deeds: Vec<_> = deeds.enumerate().filter(|(_, (_, deeds))| !deeds.is_empty()).collect();
        if deeds.is_empty() {
            ui.weak("No pass has changed it. Every map starts as wall.");
        }
        for (index, (title, deeds)) in deeds {
            let row = list_row(
                ui,
                editor.scrubbed == Some(index),
                &format!("{title} {deeds}"),
                &[(&(index + 1).to_string(), colors.weak), (&title, colors.condition)],
            );
            ui.indent(index, |ui| ui.weak(deeds));
            if row.clicked() {
                editor.scrubbed = Some(index);
                cx.select(doc, vec![path_of(index)]);
            }
        }
    }
    let slots: Vec<_> =
        generated.stage(editor.scrubbed).iter().flat_map(|stage| stage.snapshot.blackboard.slots()).collect();
    if slots.is_empty() {
        return;
    }
    ui.add_space(6.0);
    egui::CollapsingHeader::new(format!("Blackboard ({})", slots.len())).id_salt("blackboard").show(ui, |ui| {
        for slot in slots {
            ui.label(slot.name.as_str()).on_hover_text(&slot.type_name);
            ui.add(egui::Label::new(egui::RichText::new(&slot.summary).small().weak()).wrap());
        }
    });
}
