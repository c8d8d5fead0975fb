//! Walks a reflected value and lays out a row for each field.

use barrow_engine::Id;
use barrow_engine::meta::{Hidden, Names, Settled};
use barrow_engine::path::{self, Path, Step};
use barrow_engine::walk::{Around, named_fields, variant_info};
use barrow_project::{DocId, Document, Project};
use bevy_reflect::enums::Enum;
use bevy_reflect::{PartialReflect, ReflectRef};
use egui::{Align, Label, Response, RichText, Ui, vec2};

use super::blank::variant_title;
use super::change::Op;
use super::idle::is_idle;
use super::{leaf, paragraph, variants};
use crate::Cx;
use crate::widgets::{combo_box, named_parts, words};

/// How much room a form has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A panel. An enum at the top can be changed to another kind.
    Panel,
    /// The body of a node, whose title says its kind already.
    Node,
}

/// A labelled row. The label takes a fixed share of the width, less any indent, so that fields line up.
pub fn row(ui: &mut Ui, label: &str, docs: &str, add: impl FnOnce(&mut Ui) -> Response) -> Response {
    let left = ui
        .data(|data| data.get_temp::<(f32, f32)>(egui::Id::new("form column")))
        .filter(|(_, right)| (right - ui.max_rect().right()).abs() < 24.0);
    let width = left.map_or(ui.available_width() * 0.36, |(column, _)| column - ui.cursor().left()).clamp(36.0, 150.0);
    ui.horizontal_top(|ui| {
        let text = |ui: &mut Ui| {
            ui.set_min_size(vec2(width, 22.0));
            ui.add(Label::new(RichText::new(label).weak()).truncate().show_tooltip_when_elided(docs.is_empty()))
        };
        let text =
            ui.allocate_ui_with_layout(vec2(width, 22.0), egui::Layout::left_to_right(Align::Center), text).inner;
        if !docs.is_empty() {
            text.on_hover_text(format!("{label}: {docs}"));
        }
        named_parts(ui, label, add)
    })
    .inner
}

/// Where a value lies within the form's own, and what is declared of it.
#[derive(Clone)]
pub(super) struct At<'v> {
    pub path: Path,
    pub label: String,
    pub docs: String,
    pub around: Around<'v>,
    /// The field that gave `around.level`, if a field did.
    pub level_field: Option<Path>,
}

impl At<'_> {
    pub fn down(&self, step: impl Into<Step>) -> Self {
        Self { path: self.path.iter().cloned().chain([step.into()]).collect(), ..self.clone() }
    }

    fn field_of(&self, variant: &dyn Enum, index: usize) -> Self {
        Self { around: self.around.within_variant(variant, index), ..self.down(index) }
    }
}

/// What else an edit does to the project, such as declaring the flag that was just chosen.
pub(super) type Also = Box<dyn FnOnce(&mut Project)>;

/// The rows of some values of a document. The first is shown, and an edit goes to all.
pub struct Form<'a, 'cx> {
    pub(super) cx: &'a mut Cx<'cx>,
    pub(super) doc: &'a DocId,
    pub(super) paths: &'a [Path],
    pub(super) layout: Layout,
    document: Option<Document>,
    only: Option<&'a [&'a str]>,
    pub(super) prompt: Option<&'a str>,
    changes: Vec<(Path, Around<'static>, Op)>,
    pub(super) also: Vec<Also>,
    label: String,
}

impl<'a, 'cx> Form<'a, 'cx> {
    /// A form for the values at these paths.
    pub fn new(cx: &'a mut Cx<'cx>, doc: &'a DocId, paths: &'a [Path], layout: Layout) -> Self {
        Self {
            document: cx.project.get(doc),
            cx,
            doc,
            paths,
            layout,
            only: None,
            prompt: None,
            changes: Vec::new(),
            also: Vec::new(),
            label: String::new(),
        }
    }

    /// Shows only these fields of the value.
    #[must_use]
    pub fn only(self, fields: &'a [&'a str]) -> Self {
        Self { only: Some(fields), ..self }
    }

    /// Gives the keyboard to the first field of this name. If that holds a name, its list opens.
    #[must_use]
    pub fn prompt(self, field: Option<&'a str>) -> Self {
        Self { prompt: field, ..self }
    }

    /// Draws the rows, and asks for the edit that the designer made in them, if any.
    pub fn show(mut self, ui: &mut Ui) {
        let document = self.document.clone();
        let Some(value) = document.as_ref().zip(self.paths.first()).and_then(|(document, path)| document.value(path))
        else {
            return;
        };
        self.rows(ui, value);
        self.finish();
    }

    /// Draws the rows of a value that is in no document, and changes it at once.
    pub fn of_value(ui: &mut Ui, cx: &mut Cx, value: &mut dyn PartialReflect, prompt: Option<&str>) {
        let doc = DocId::manifest();
        let mut form = Form::new(cx, &doc, &[], Layout::Panel).prompt(prompt);
        form.rows(ui, value);
        for (path, around, op) in form.changes {
            path.iter().try_fold(&mut *value, path::child_mut).and_then(|target| op.apply(target, around));
        }
    }

    fn rows(&mut self, ui: &mut Ui, value: &dyn PartialReflect) {
        let doc = self.doc;
        let column = (ui.cursor().left() + (ui.available_width() * 0.33).min(150.0), ui.max_rect().right());
        ui.data_mut(|data| data.insert_temp(egui::Id::new("form column"), column));
        let around = Around { level: doc.as_owner(), ..Around::default() };
        let at = At { path: Path::new(), label: "Kind".to_owned(), docs: String::new(), around, level_field: None };
        match value.reflect_ref() {
            ReflectRef::Enum(variant) if self.layout == Layout::Node => self.variant_fields(ui, variant, &at),
            ReflectRef::Struct(_) => self.fields(ui, value, &at),
            _ => self.value(ui, value, &at),
        }
    }

    pub(super) fn change(&mut self, at: &At, verb: &str, op: Op) {
        self.label = format!(
            "{verb} {}",
            if at.around.field.is_empty() { "kind".to_owned() } else { words(at.around.field).to_lowercase() }
        );
        self.changes.push((at.path.clone(), Around { level: None, ..at.around }, op));
    }

    fn finish(self) {
        if self.changes.is_empty() {
            return;
        }
        let (doc, paths, changes, also) = (self.doc.clone(), self.paths.to_vec(), self.changes, self.also);
        self.cx.edit(self.label, move |project| {
            let apply = |document: &mut Document| {
                for (start, (rest, around, op)) in
                    paths.iter().flat_map(|start| changes.iter().map(move |change| (start, change)))
                {
                    document.value_mut(&[&start[..], rest].concat()).and_then(|target| op.apply(target, *around));
                }
            };
            project.change(&doc, apply).ok_or_else(crate::cx::gone)?;
            also.into_iter().for_each(|also| also(project));
            Ok(())
        });
    }

    /// Whether the other selected values differ from the shown one here.
    fn is_mixed(&self, value: &dyn PartialReflect, at: &At) -> bool {
        const MOST_COMPARED: usize = 200;
        let Some(document) = &self.document else { return false };
        let differs = |other: &dyn PartialReflect| match (value.reflect_ref(), other.reflect_ref()) {
            (ReflectRef::Enum(ours), ReflectRef::Enum(theirs)) if !path::is_option(value) => {
                ours.variant_name() != theirs.variant_name()
            }
            _ => other.reflect_partial_eq(value) == Some(false),
        };
        self.paths
            .iter()
            .skip(1)
            .take(MOST_COMPARED)
            .filter_map(|start| document.value(&[&start[..], &at.path].concat()))
            .any(differs)
    }

    pub(super) fn fields<'v>(&mut self, ui: &mut Ui, value: &'v dyn PartialReflect, at: &At<'v>) {
        let Some((owner, fields)) = named_fields(value) else { return };
        let (mut around, mut level_field) = (at.around, at.level_field.clone());
        for field in fields {
            let Some(inner) = path::child(value, &field.name().into()) else { continue };
            let mut inner_at = At {
                label: words(field.name()),
                docs: paragraph(field.docs()),
                around: around.within(owner, field),
                level_field: level_field.clone(),
                ..at.down(field.name())
            };
            if self.is_mixed(inner, &inner_at) {
                inner_at.label += " ≠";
                inner_at.docs += " The selected things differ here; a change goes to all.";
            }
            let is_wanted = self.only.filter(|_| at.path.is_empty()).is_none_or(|only| only.contains(&field.name()));
            if is_wanted && !is_idle(self.doc.kind, value, field.name(), inner) && !field.has_attribute::<Hidden>() {
                ui.push_id(field.name(), |ui| self.value(ui, inner, &inner_at));
            }
            if field.get_attribute::<Names>().is_some_and(|names| names.is_owner()) {
                (around.level, level_field) = (inner.try_downcast_ref::<Id>(), Some(inner_at.path));
            }
        }
    }

    /// Draws what lies under a row, set in.
    pub(super) fn indented(&mut self, ui: &mut Ui, add: impl FnOnce(&mut Self, &mut Ui)) {
        ui.indent("under", |ui| add(self, ui));
    }

    pub(super) fn value<'v>(&mut self, ui: &mut Ui, value: &'v dyn PartialReflect, at: &At<'v>) {
        match value.reflect_ref() {
            ReflectRef::Enum(option) if path::is_option(value) => self.option(ui, option, at),
            ReflectRef::List(items) => self.list(ui, items, at),
            ReflectRef::Map(entries) => self.map(ui, entries, at),
            _ => {
                let response = row(ui, &at.label, &at.docs, |ui| self.inline(ui, value, at));
                if self.prompt.take_if(|field| *field == at.around.field).is_some() {
                    response.request_focus();
                }
                self.below(ui, value, at);
            }
        }
    }

    /// The part of a value that stands in its own row.
    pub(super) fn inline<'v>(&mut self, ui: &mut Ui, value: &'v dyn PartialReflect, at: &At<'v>) -> Response {
        match value.reflect_ref() {
            ReflectRef::Enum(variant) => {
                let response = ui.horizontal(|ui| {
                    let beside = small_fields(variant);
                    // In a narrow row, a short kind leaves its room to the value.
                    let is_narrow = !beside.is_empty() && ui.available_width() < 220.0;
                    let most = if is_narrow { 30.0 + 7.0 * variant.variant_name().len() as f32 } else { f32::INFINITY };
                    let share = |ui: &Ui, follow: bool| ui.available_width() * if follow { 0.45 } else { 1.0 };
                    let response = self.kinds(ui, variant, at, share(ui, !beside.is_empty()).min(most));
                    for (index, field) in beside.iter().enumerate() {
                        ui.push_id(index, |ui| {
                            ui.set_max_width(share(ui, index + 1 < beside.len()));
                            self.inline(ui, *field, &at.field_of(variant, index))
                        });
                    }
                    response
                });
                response.inner
            }
            _ => self.leaf(ui, value, at).unwrap_or_else(|| ui.label("")),
        }
    }

    /// The rows of a value that stand under its own.
    pub(super) fn below<'v>(&mut self, ui: &mut Ui, value: &'v dyn PartialReflect, at: &At<'v>) {
        match value.reflect_ref() {
            ReflectRef::Enum(variant) if variant.field_len() > 0 => match small_fields(variant) {
                none if none.is_empty() => self.indented(ui, |form, ui| form.variant_fields(ui, variant, at)),
                beside => (0..).zip(beside).for_each(|(index, it)| self.below(ui, it, &at.field_of(variant, index))),
            },
            ReflectRef::Struct(_) if !leaf::is_leaf(value) => self.indented(ui, |form, ui| form.fields(ui, value, at)),
            _ => {}
        }
    }

    fn variant_fields<'v>(&mut self, ui: &mut Ui, variant: &'v dyn Enum, at: &At<'v>) {
        self.fields(ui, variant.as_partial_reflect(), at);
        for (index, inner) in
            variant.iter_fields().filter(|field| field.name().is_none()).map(|field| field.value()).enumerate()
        {
            let at = At { label: words(variant.variant_name()), ..at.field_of(variant, index) };
            if matches!(inner.reflect_ref(), ReflectRef::Struct(_)) && !leaf::is_leaf(inner) {
                self.fields(ui, inner, &at)
            } else {
                self.value(ui, inner, &at)
            }
        }
    }

    fn kinds(&mut self, ui: &mut Ui, variant: &dyn Enum, at: &At, width: f32) -> Response {
        let Some(info) = variant.get_represented_type_info().filter(|_| at.around.declared::<Settled>().is_none())
        else {
            return ui.label(words(variant.variant_name()));
        };
        let choices = |ui: &mut Ui| {
            for (name, title, docs) in variants(info) {
                let response = ui.selectable_label(name == variant.variant_name(), title);
                if (if docs.is_empty() { response } else { response.on_hover_text(docs) }).clicked() {
                    self.change(at, "Change", Op::Variant(name));
                }
            }
        };
        let combo = |ui: &mut Ui| {
            combo_box("kind")
                .width(width)
                .truncate()
                .selected_text(variant_title(info, variant.variant_name()))
                .show_ui(ui, choices)
                .response
        };
        let response = ui.allocate_ui(vec2(width, 22.0), combo).inner;
        response.on_hover_text(paragraph(variant_info(variant).and_then(|info| info.docs())))
    }

    fn option<'v>(&mut self, ui: &mut Ui, option: &'v dyn Enum, at: &At<'v>) {
        if let Some(add) = leaf::optional(option.as_partial_reflect(), at.around) {
            row(ui, &at.label, &at.docs, |ui| add(self, ui, at));
            return;
        }
        let inner = option.field_at(0);
        row(ui, &at.label, &at.docs, |ui| {
            let mut present = inner.is_some();
            let checkbox = ui.add(egui::Checkbox::without_text(&mut present));
            if checkbox.changed() {
                self.change(at, if present { "Add" } else { "Remove" }, Op::Present(present));
            }
            inner.map(|inner| self.inline(ui, inner, at));
            checkbox
        });
        inner.into_iter().for_each(|inner| self.below(ui, inner, at));
    }
}

/// The unnamed fields of a variant, if they are small enough to share its row: one, or a choice and one more.
fn small_fields(variant: &dyn Enum) -> Vec<&dyn PartialReflect> {
    // An enum of another type is a short choice; one of its own, as in `Not`, would nest without end.
    let ty = |value: &dyn PartialReflect| value.get_represented_type_info().map(|info| *info.ty());
    let is_choice = |value: &dyn PartialReflect| {
        value.reflect_ref().as_enum().is_ok()
            && !path::is_option(value)
            && ty(value) != ty(variant.as_partial_reflect())
    };
    let fields = Vec::from_iter(variant.iter_fields().filter(|it| it.name().is_none()).map(|it| it.value()));
    match fields[..] {
        [only] if leaf::is_leaf(only) || is_choice(only) => fields,
        [first, second] if is_choice(first) && leaf::is_leaf(second) => fields,
        _ => Vec::new(),
    }
}
