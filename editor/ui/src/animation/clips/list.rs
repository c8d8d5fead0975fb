//! The list of a set's clips, with rename, duplicate and delete.

use barrow_engine::Id;
use egui::{Key, Ui};

use super::Panel;
use crate::animation::{COPY_CLIP, DELETE_CLIP, NEXT_CLIP, PREVIOUS_CLIP, RENAME_CLIP, edit_clips, free_name};
use crate::cx::{Ask, gone};
use crate::theme::colors;
use crate::widgets::{action_popup, capitalized, icon_toggle, list_row, named};

impl Panel<'_, '_> {
    /// The popup that asks for a clip's new name. What is wrong with one is said before it is entered.
    fn rename(&mut self, ui: &mut Ui, old: &Id, is_new: bool) {
        let (id, set) = (ui.id().with("name"), self.doc.id.clone());
        let mut text =
            ui.data(|data| data.get_temp::<String>(id)).filter(|_| !is_new).unwrap_or_else(|| old.to_string());
        let entered = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        ui.set_width(260.0);
        let field = egui::TextEdit::singleline(&mut text).id(id).show(ui);
        named(field.response.response.clone(), "New name");
        if !field.response.has_focus() {
            let (mut state, all) = (field.state, egui::text::CCursorRange::select_all(&field.galley));
            state.cursor.set_char_range(Some(all));
            state.store(ui.ctx(), id);
            field.response.request_focus();
        }
        let new = Id::from(text.trim());
        ui.data_mut(|data| data.insert_temp(id, text));
        // Trying it goes through the whole project, so it is done once for each name.
        let (key, question) = (id.with("tried"), (self.cx.revision, old.clone(), new.clone()));
        let tried =
            ui.data(|data| data.get_temp::<(_, Result<usize, String>)>(key)).filter(|(asked, _)| question == *asked);
        let tried = tried.map_or_else(|| self.cx.project.clone().rename_clip(&set, old, &new), |(_, tried)| tried);
        ui.data_mut(|data| data.insert_temp(key, (question, tried.clone())));
        match tried {
            Err(why) => _ = ui.colored_label(colors(ui).error, capitalized(&why)),
            Ok(_) if entered => {
                let (names, old, name) = (self.cx.project.names_of_clip(&set, old), old.clone(), new.clone());
                self.cx.edit(format!("Rename the clip {old}"), move |project| {
                    project.rename_clip(&set, &old, &name).map(drop)
                });
                names.into_iter().for_each(|name| self.cx.ask(Ask::Renamed(name, new.clone())));
                self.view.clip = Some(new);
                field.response.surrender_focus();
                ui.close();
            }
            Ok(0) => _ = ui.weak("Type a name, then Enter."),
            Ok(_) => _ = ui.weak("The graphs that play it follow, and so do their other clip sets."),
        }
    }

    fn clip_tools(&mut self, ui: &mut Ui) {
        let (doc, Some((name, clip))) = (self.doc, self.clip()) else { return };
        let opener = icon_toggle(ui, RENAME_CLIP.icon, RENAME_CLIP.title, false).on_hover_text(RENAME_CLIP.title);
        let asked = self.cx.take(doc, &RENAME_CLIP);
        action_popup(&opener, asked, |ui| self.rename(ui, name, asked || opener.clicked()));
        COPY_CLIP.button(ui, self.cx, false);
        DELETE_CLIP.button(ui, self.cx, false);
        if self.cx.take(doc, &COPY_CLIP) {
            let (new, mut clip) = (free_name(name, |name| self.set.clips.contains_key(name)), clip.clone());
            clip.original = self.set.is_linked().then(|| self.set.original_name(name).clone());
            self.choose(&new);
            edit_clips(self.cx, "Duplicate a clip", &doc.id, |set| _ = set.clips.insert(new, clip));
        } else if self.cx.take(doc, &DELETE_CLIP) {
            let (set, clip, names) = (doc.id.clone(), name.clone(), self.cx.project.names_of_clip(&doc.id, name));
            self.cx.delete(format!("Delete the clip {name}"), &names, move |project| {
                project.clip_sets.get_mut(&set).map(|set| _ = set.clips.remove(&clip)).ok_or_else(gone)
            });
        }
    }

    pub(super) fn list(&mut self, ui: &mut Ui) {
        let (set, colors) = (self.set, colors(ui));
        let place = set.clips.keys().position(|name| Some(name) == self.view.clip.as_ref()).unwrap_or(0);
        let moves = [(&PREVIOUS_CLIP, place.saturating_sub(1)), (&NEXT_CLIP, place + 1)];
        let moved = moves
            .into_iter()
            .find(|(action, _)| self.cx.take(self.doc, action))
            .and_then(|(_, to)| set.clips.keys().nth(to));
        moved.into_iter().for_each(|name| self.choose(name));
        ui.add_space(4.0);
        let title =
            |ui: &mut Ui| ui.label(egui::RichText::new("CLIPS").small().extra_letter_spacing(0.8).color(colors.weak));
        egui::Sides::new().height(22.0).spacing(0.0).show(ui, title, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.clip_tools(ui)
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (name, clip) in &set.clips {
                let parts = [(name.as_str(), colors.text), (&format!("{:.2} s", clip.length()), colors.weak)];
                let row = list_row(ui, self.view.clip.as_ref() == Some(name), name, &parts);
                if moved == Some(name) {
                    row.scroll_to_me(None);
                }
                let row = named(row, &format!("clip {name}"));
                if row.double_clicked() {
                    self.cx.run(&RENAME_CLIP);
                } else if row.clicked() {
                    self.choose(name);
                }
            }
        });
    }
}
