//! The list of triggers as sentences, in the order in which they are asked.

use egui::{ScrollArea, Sense, Stroke, Ui};

use super::Panel;
use super::pieces::told;
use crate::theme::colors;
use crate::widgets::list_row;

/// The turn of the trigger that is being dragged to another.
struct Dragged(usize, barrow_project::DocId);

impl Panel<'_, '_> {
    pub(super) fn order(&mut self, ui: &mut Ui) {
        let (file, colors) = (self.editor.file.clone(), colors(ui));
        let current = self.selected.last().and_then(|node| self.editor.graph.seat(*node)).map(|(chain, _)| chain);
        ui.add_space(4.0);
        ui.weak(if file.triggers.is_empty() {
            "Triggers will be listed here."
        } else {
            "Asked in this order. Drag a row to change it."
        });
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, 22.0, file.triggers.len(), |ui, turns| {
            for (turn, trigger) in turns.filter_map(|turn| Some((turn, file.triggers.get(turn)?))) {
                let (number, sentence) = ((turn + 1).to_string(), told(trigger));
                let parts = [(&*number, colors.event), (&trigger.id, colors.text), (&sentence, colors.weak)];
                let name = format!("{number}. {}: {sentence}", trigger.id);
                let row = list_row(ui, current == Some(turn), &name, &parts).interact(Sense::drag());
                if row.clicked() {
                    self.go_to(self.editor.graph.chains()[turn][0]);
                }
                row.dnd_set_drag_payload(Dragged(turn, self.doc.clone()));
                let Some(from) = row
                    .dnd_hover_payload::<Dragged>()
                    .filter(|dragged| dragged.1 == *self.doc)
                    .map(|dragged| dragged.0)
                    .filter(|from| *from != turn)
                else {
                    continue;
                };
                let edge = if from < turn { row.rect.bottom() } else { row.rect.top() };
                ui.painter().hline(row.rect.x_range(), edge, Stroke::new(2.0, colors.accent));
                let event = self.editor.graph.chains().get(from).map(|chain| chain[0]);
                if let Some(event) =
                    row.dnd_release_payload::<Dragged>().and(event).filter(|_| !self.cx.drag_is_cancelled())
                {
                    self.reorder(event, turn);
                }
            }
        });
    }
}
