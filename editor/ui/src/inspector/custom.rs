//! Rows for the fields of the project's own entity types.

use barrow_crawl::{EntityKind, FieldKind, FieldValue};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::meta::{Bounds, Names};
use barrow_engine::path::{Path, Step};
use barrow_project::{DocId, DocKind};
use egui::{Response, Ui};

use super::leaf::{color, number, text};
use super::picker::{Offer, declare, pick};
use super::row;
use crate::Cx;
use crate::theme::icons;
use crate::widgets::{combo_box, enabled, icon_button, section, words};

/// The entity whose fields are shown, and a name that was made up while editing them.
struct Editing<'a> {
    level: &'a Id,
    at: Cell,
    made: Option<(Names, Id)>,
}

impl Editing<'_> {
    fn name(&mut self, ui: &mut Ui, cx: &mut Cx, kind: Names, held: &mut Id, level: Option<&mut Id>) -> Response {
        let offer = Offer { kind, level: level.as_deref(), any_level: level.is_some(), optional: false };
        let (response, chosen) = pick(ui, cx, held, offer, true);
        if let Some(chosen) = chosen {
            self.made = chosen.is_new.then(|| (kind, chosen.id.clone()));
            level.zip(chosen.level).into_iter().for_each(|(level, chosen)| *level = chosen);
            *held = chosen.id;
        }
        response
    }

    /// Edits a copy of a value in place.
    fn value(&mut self, ui: &mut Ui, cx: &mut Cx, kind: &FieldKind, value: &mut FieldValue) -> Response {
        match (kind, value) {
            (FieldKind::Number { min, max, fractional, .. }, FieldValue::Number(held)) => {
                let bounds = Bounds(min.unwrap_or(-1e15), max.unwrap_or(1e15).max(min.unwrap_or(-1e15)));
                let (mut real, mut whole) = (*held, *held as i64);
                let response = if *fractional {
                    number(ui, &mut real, Some(bounds), true)
                } else {
                    number(ui, &mut whole, Some(bounds), true)
                };
                if response.changed() && real.is_finite() {
                    *held = if *fractional { real } else { whole as f64 };
                }
                response
            }
            (_, FieldValue::Text(held)) => {
                let (response, typed) = text(ui, held, true);
                typed.into_iter().for_each(|typed| *held = typed.into());
                response
            }
            (_, FieldValue::Boolean(held)) => ui.add(egui::Checkbox::without_text(held)),
            (FieldKind::Choice(choices), FieldValue::Choice(held)) => {
                let combo = combo_box("choice").width(ui.available_width()).truncate().selected_text(held.as_str());
                combo
                    .show_ui(ui, |ui| {
                        choices.iter().for_each(|choice| _ = ui.selectable_value(held, choice.clone(), choice.as_str()))
                    })
                    .response
            }
            (_, FieldValue::Color(held)) => {
                let (response, picked) = color(ui, *held);
                *held = picked.unwrap_or(*held);
                response
            }
            (_, FieldValue::Point(cell)) => {
                (number(ui, &mut cell.x, None, false), number(ui, &mut cell.y, None, false)).0
            }
            (_, FieldValue::Entity { level, entity }) => self.name(ui, cx, Names::Entity, entity, Some(level)),
            (_, FieldValue::Level(held)) => self.name(ui, cx, Names::Level, held, None),
            (_, FieldValue::Item(held)) => self.name(ui, cx, Names::Item, held, None),
            (_, FieldValue::Monster(held)) => self.name(ui, cx, Names::Monster, held, None),
            (_, FieldValue::Flag(held)) => self.name(ui, cx, Names::Flag, held, None),
            (FieldKind::List(kind), FieldValue::List(items)) => {
                ui.vertical(|ui| self.list(ui, cx, kind, items)).response
            }
            _ => ui.label(""),
        }
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut Cx, kind: &FieldKind, items: &mut Vec<FieldValue>) {
        let mut index = 0;
        items.retain_mut(|item| {
            index += 1;
            let row = |ui: &mut Ui| {
                (!icon_button(ui, icons::X, &format!("Remove item {index}")).clicked(), self.value(ui, cx, kind, item))
                    .0
            };
            ui.push_id(index, |ui| ui.horizontal_top(row).inner).inner
        });
        if icon_button(ui, icons::PLUS, "Add an item").clicked() {
            items.push(kind.default_value(self.level, self.at));
        }
    }
}

/// The fields of the first selected entity, if it is of one of the project's types. An edit goes
/// to every selected entity of that type.
pub(super) fn fields(ui: &mut Ui, cx: &mut Cx, doc: &DocId, paths: &[Path]) {
    let id_of = |path: &Path| {
        if let [Step::Name(map), Step::Name(id)] = &path[..] { (map == "entities").then(|| id.clone()) } else { None }
    };
    let (ids, project): (Vec<Id>, _) = (paths.iter().filter_map(id_of).collect(), cx.project);
    let first = project
        .levels
        .get(&doc.id)
        .filter(|_| doc.kind == DocKind::Level)
        .zip(ids.first())
        .and_then(|(level, id)| level.entities.get(id));
    let Some((entity, EntityKind::Custom { of, fields })) = first.map(|entity| (entity, &entity.kind)) else { return };
    let Some(declared) = project.manifest.entity_types.get(of) else { return };
    section(ui, &format!("Fields of {of}"));
    if declared.fields.is_empty() {
        ui.weak("It has none yet. Add some under Entity types in the project settings.");
    }
    let strays = fields.keys().filter(|name| !declared.fields.contains_key(*name)).map(|name| (name, None));
    for (name, kind) in declared.fields.iter().map(|(name, kind)| (name, Some(kind))).chain(strays) {
        let mut editing = Editing { level: &doc.id, at: entity.at, made: None };
        let held = kind.map(|kind| {
            fields
                .get(name)
                .filter(|value| kind.is_kind_of(value))
                .cloned()
                .unwrap_or_else(|| kind.default_value(&doc.id, entity.at))
        });
        let (mut value, mut reset) = (held.clone(), false);
        ui.push_id(name, |ui| {
            row(ui, &words(name), "", |ui| {
                reset = enabled(ui, fields.contains_key(name), |ui| {
                    icon_button(ui, icons::ARROW_COUNTER_CLOCKWISE, &format!("Reset {name}"))
                })
                .inner
                .clicked();
                kind.zip(value.as_mut())
                    .map(|(kind, value)| editing.value(ui, cx, kind, value))
                    .unwrap_or_else(|| ui.weak("not a field of its type"))
            })
        });
        if reset || value != held {
            let (level, ids, of, name, made) = (doc.id.clone(), ids.clone(), of.clone(), name.clone(), editing.made);
            cx.edit(format!("{} {name}", if reset { "Reset" } else { "Set" }), move |project| {
                made.into_iter().for_each(|(kind, id)| declare(project, kind, &id, false));
                let level = project.levels.get_mut(&level).ok_or_else(crate::cx::gone)?;
                for id in ids {
                    if let Some(EntityKind::Custom { of: its, fields }) =
                        level.entities.get_mut(&id).map(|entity| &mut entity.kind)
                        && *its == of
                    {
                        fields.remove(&name);
                        fields.extend(value.clone().filter(|_| !reset).map(|value| (name.clone(), value)));
                    }
                }
                Ok(())
            });
        }
    }
}
