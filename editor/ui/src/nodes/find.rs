//! Finding a node by its title or a field, or a comment by its title.

use egui::{Popup, PopupCloseBehavior, PopupKind, Ui, vec2};

use super::{Canvas, Diagram, Gesture, Scene};
use crate::theme::colors;
use crate::widgets::{list_row, search_list};

/// A node, or past the last of those a frame.
pub(super) struct Entry {
    name: String,
    fields: String,
    /// All that a query is looked for in.
    lower_case: String,
}

fn popup_id(ui: &Ui) -> egui::Id {
    ui.id().with("find")
}

impl Canvas {
    /// Opens the search on the next frame.
    pub fn find(&mut self) {
        self.wants_to_find = true;
    }

    pub(super) fn search(&mut self, ui: &Ui, diagram: &impl Diagram, scene: &Scene) -> Option<Gesture> {
        const WIDTH: f32 = 420.0;
        let (id, view) = (popup_id(ui), self.view()?);
        if std::mem::take(&mut self.wants_to_find) {
            Popup::open_id(ui.ctx(), id);
        }
        let popup = Popup::new(id, ui.ctx().clone(), view.rect.center_top() + vec2(-WIDTH / 2.0, 8.0), ui.layer_id());
        let popup = popup.kind(PopupKind::Menu).style(egui::containers::menu::menu_style).open_memory(None);
        let chosen = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let entries = self.entries.get_or_insert_with(|| {
                let nodes = (0..scene.rects.len()).map(|node| (diagram.name(node), diagram.fields(node)));
                let frames = scene.frames.iter().map(|frame| (format!("comment {}", frame.title), String::new()));
                let entry =
                    |(name, fields)| Entry { lower_case: format!("{name} {fields}").to_lowercase(), name, fields };
                nodes.chain(frames).map(entry).collect()
            });
            ui.set_width(WIDTH);
            let rows = |query: &str| {
                let query = query.to_lowercase();
                let has_all = |entry: &Entry| query.split_whitespace().all(|word| entry.lower_case.contains(word));
                entries.iter().enumerate().filter(|(_, entry)| has_all(entry)).collect()
            };
            let row = |ui: &mut Ui, (index, entry): &(usize, &Entry), lit| {
                let color = if *index < scene.rects.len() { diagram.look(*index).color } else { colors(ui).text };
                list_row(
                    ui,
                    lit,
                    &format!("Go to {}", entry.name),
                    &[(&entry.name, color), (&entry.fields, colors(ui).weak)],
                )
            };
            search_list(ui, "Find in the graph", rows, row).map(|(index, _)| index)
        })?;
        let index = chosen.inner?;
        Popup::close_id(ui.ctx(), id);
        ui.ctx().request_repaint();
        Some(match index.checked_sub(scene.rects.len()) {
            Some(frame) => {
                self.zoom_to(scene.frames.get(frame)?.rect);
                Gesture::SelectFrame(frame)
            }
            None => {
                self.centre(scene.rects[index]);
                Gesture::Select(vec![index])
            }
        })
    }
}
