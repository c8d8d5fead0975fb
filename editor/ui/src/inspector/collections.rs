//! Rows for lists and maps: adding, removing, reordering and renaming.

use barrow_engine::Id;
use barrow_engine::meta::{Declares, Names};
use barrow_engine::path::{self, Step};
use barrow_project::Name;
use barrow_tiles::Property;
use bevy_reflect::list::List;
use bevy_reflect::map::Map;
use bevy_reflect::{PartialReflect, ReflectRef};
use egui::collapsing_header::CollapsingState;
use egui::{Align, Key, Popup, PopupCloseBehavior, Response, Ui, vec2};

use super::change::Op;
use super::form::{At, Form, row};
use super::leaf::is_leaf;
use crate::actions::global;
use crate::theme::icons;
use crate::widgets::{icon_button, named, named_parts};

/// Longer lists and maps show this many at first, so that a long one costs no more than a short one.
const PAGE: usize = 100;

/// Contents with some buttons at their right.
fn with_buttons(ui: &mut Ui, buttons: usize, contents: impl FnOnce(&mut Ui) -> Response) -> Response {
    let width = (ui.available_width() - buttons as f32 * 28.0).max(20.0);
    let left = |ui: &mut Ui| (ui.set_min_width(width), contents(ui)).1;
    ui.allocate_ui_with_layout(vec2(width, 22.0), egui::Layout::left_to_right(Align::Center), left).inner
}

/// How many of some items are shown, and a button for more after `show` has drawn them.
fn paged(ui: &mut Ui, count: usize, show: impl FnOnce(&mut Ui, usize)) {
    let id = ui.id().with("shown");
    let shown = ui.data(|data| data.get_temp(id)).unwrap_or(PAGE);
    show(ui, shown);
    if count > shown && ui.button(format!("Show more of the other {}", count - shown)).clicked() {
        ui.data_mut(|data| data.insert_temp(id, shown + PAGE));
    }
}

/// A button that asks for a new name in a popup. `refuse` says why one cannot be had.
fn add_named(ui: &mut Ui, title: &str, refuse: impl Fn(&str) -> Option<&'static str>) -> Option<Id> {
    let button = icon_button(ui, icons::PLUS, title);
    let id = button.id.with("name");
    let asked = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(220.0).show(|ui| {
        let mut text = ui.data(|data| data.get_temp::<String>(id)).filter(|_| !button.clicked()).unwrap_or_default();
        let entered = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        let field =
            named(ui.add(egui::TextEdit::singleline(&mut text).hint_text("Type a name, then Enter")), "New name");
        if !field.has_focus() {
            field.request_focus();
        }
        let (name, refusal) = (Id::from(text.trim()), refuse(text.trim()));
        refusal.filter(|_| !name.is_empty()).map(|why| ui.colored_label(ui.visuals().error_fg_color, why));
        ui.data_mut(|data| data.insert_temp(id, text));
        (entered && refusal.is_none() && !name.is_empty()).then_some(name).inspect(|_| ui.close())
    });
    asked?.inner
}

impl Form<'_, '_> {
    /// The name that an entry of a declaring map or list defines.
    fn declared(&self, at: &At, id: &Id) -> Option<Name> {
        let &Declares(kind) = at.around.declared()?;
        let full = [&self.paths[0][..], &at.path].concat();
        let name = |index: usize| full.get(index).map(|step| Id::from(step.to_string()));
        Some(match kind {
            Names::Field => Name::field(&name(1)?, id),
            Names::Choice => Name::choice(&name(1)?, &name(3)?, id),
            kind => Name::new(kind, at.around.level, id.clone()),
        })
    }

    fn name_buttons(&mut self, ui: &mut Ui, name: &Name) {
        if icon_button(ui, global::RENAME.icon, &format!("Rename {}", name.id)).clicked() {
            self.cx.rename(name.clone());
        }
        if icon_button(ui, global::FIND_USES.icon, &format!("Find uses of {}", name.id)).clicked() {
            self.cx.find_uses(name.clone());
        }
    }

    /// Removes an item or an entry. Where it defines a name, the designer first sees what uses that.
    fn remove(&mut self, at: &At, step: Step, name: Option<Name>) {
        let Some(name) = name else { return self.change(at, "Remove from", Op::Remove(step)) };
        let (doc, full) = (self.doc.clone(), [&self.paths[0][..], &at.path].concat());
        self.cx.delete(format!("Delete the {} {}", name.kind.noun(), name.id), &[name], move |project| {
            project
                .change(&doc, |document| Op::Remove(step).apply(document.value_mut(&full)?, Default::default()))
                .flatten()
                .ok_or_else(crate::cx::gone)
        });
    }

    pub(super) fn list<'v>(&mut self, ui: &mut Ui, items: &'v dyn List, at: &At<'v>) {
        let (title, declares) =
            (format!("Add to {}", at.label.to_lowercase()), at.around.declared::<Declares>().is_some());
        let names = || items.iter().filter_map(|item| item.try_downcast_ref::<Id>());
        row(ui, &at.label, &at.docs, |ui| {
            let item = if declares {
                let name = add_named(ui, &title, |name| {
                    names().any(|other| other == name).then_some("That is in the list already.")
                });
                name.map(Some)
            } else {
                icon_button(ui, icons::PLUS, &title).clicked().then_some(None)
            };
            item.into_iter().for_each(|item| self.change(at, "Add to", Op::Push(item)));
            ui.label("")
        });
        if items.is_empty() {
            return;
        }
        self.indented(ui, |form, ui| {
            paged(ui, items.len(), |ui, shown| {
                for (index, item) in items.iter().enumerate().take(shown) {
                    ui.push_id(index, |ui| form.item(ui, item, at, index, items.len()));
                }
            });
        });
    }

    fn item<'v>(&mut self, ui: &mut Ui, item: &'v dyn PartialReflect, list: &At<'v>, index: usize, count: usize) {
        let (at, name) = (list.down(index), item.try_downcast_ref::<Id>().and_then(|id| self.declared(list, id)));
        ui.horizontal(|ui| {
            // Figure spaces line the items up, however many digits their numbers have.
            ui.weak(format!("{:\u{2007}>1$}", index + 1, count.to_string().len()));
            with_buttons(ui, 1 + 2 * usize::from(name.is_some()), |ui| match &name {
                Some(name) => ui.label(name.id.as_str()),
                None => named_parts(ui, &format!("{} {}", list.label, index + 1), |ui| self.inline(ui, item, &at)),
            });
            name.iter().for_each(|name| self.name_buttons(ui, name));
            Popup::menu(&icon_button(
                ui,
                icons::DOTS_THREE,
                &format!("Move or remove item {} of {}", index + 1, list.label.to_lowercase()),
            ))
            .show(|ui| {
                for (title, first) in
                    [("Move up", index.checked_sub(1)), ("Move down", (index + 1 < count).then_some(index))]
                {
                    if ui.add_enabled(first.is_some(), egui::Button::new(title)).clicked() {
                        self.change(list, "Reorder", Op::SwapWithNext(first.unwrap_or_default()));
                    }
                }
                if ui.button("Remove").clicked() {
                    self.remove(list, index.into(), name.clone());
                }
            });
        });
        self.below(ui, item, &at);
    }

    pub(super) fn map<'v>(&mut self, ui: &mut Ui, entries: &'v dyn Map, at: &At<'v>) {
        let by_symbol = entries.get_represented_map_info().is_some_and(|info| info.key_ty().is::<char>());
        let refuse = |name: &str| match path::child(entries.as_partial_reflect(), &name.into()) {
            _ if by_symbol && name.chars().count() != 1 => Some("Type one symbol."),
            Some(_) => Some("That name is taken."),
            None => None,
        };
        row(ui, &at.label, &at.docs, |ui| {
            let key = add_named(ui, &format!("Add to {}", at.label.to_lowercase()), refuse);
            key.into_iter().for_each(|key| self.change(at, "Add to", Op::Put(key)));
            ui.label("")
        });
        if entries.is_empty() {
            return;
        }
        self.indented(ui, |form, ui| {
            paged(ui, entries.len(), |ui, shown| {
                for (step, value) in
                    entries.iter().take(shown).filter_map(|(key, value)| Some((path::key_step(key)?, value)))
                {
                    ui.push_id(&step, |ui| form.entry(ui, value, at, step.clone()));
                }
            });
        });
    }

    fn entry<'v>(&mut self, ui: &mut Ui, value: &'v dyn PartialReflect, map: &At<'v>, step: Step) {
        let key = Id::from(step.to_string());
        let (at, name) =
            (At { label: key.to_string(), docs: String::new(), ..map.down(step.clone()) }, self.declared(map, &key));
        let count = 1 + 2 * usize::from(name.is_some());
        let buttons = |form: &mut Self, ui: &mut Ui| {
            name.iter().for_each(|name| form.name_buttons(ui, name));
            if icon_button(ui, icons::TRASH, &format!("Delete {key}")).clicked() {
                form.remove(map, step.clone(), name.clone());
            }
        };
        let is_struct = matches!(value.reflect_ref(), ReflectRef::Struct(_)) && !is_leaf(value);
        // An import keeps what Barrow has no place for in records, which would push all else out of view.
        let is_record = matches!(value.try_downcast_ref(), Some(Property::Record { .. }));
        if is_struct || is_record {
            let header = CollapsingState::load_with_default_open(ui.ctx(), ui.id(), is_struct).show_header(ui, |ui| {
                with_buttons(ui, count, |ui| ui.add(egui::Label::new(key.as_str()).truncate()));
                buttons(self, ui);
            });
            let (arrow, ..) = header.body(|ui| match is_struct {
                true => self.fields(ui, value, &at),
                false => self.value(ui, value, &At { label: "Kind".to_owned(), ..at.clone() }),
            });
            named(arrow, &format!("Fold or unfold {key}"));
        } else {
            row(ui, &at.label, "", |ui| {
                (with_buttons(ui, count, |ui| self.inline(ui, value, &at)), buttons(self, ui)).0
            });
            self.below(ui, value, &at);
        }
    }
}
