//! Widgets for values that fit in one row.

use std::fmt::Display;
use std::str::FromStr;

use barrow_crawl::TerrainKinds;
use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::dice::Dice;
use barrow_engine::meta::{Bounds, Names, Prose};
use barrow_engine::path::Step;
use barrow_engine::walk::{Around, named_fields};
use barrow_triggers::FlagValue;
use bevy_reflect::{PartialReflect, Reflect, ReflectRef};
use egui::emath::Numeric;
use egui::{DragValue, Response, Slider, SliderClamping, TextEdit, Ui, vec2};

use super::blank::for_numbers;
use super::change::Op;
use super::form::{At, Form};
use crate::theme::icons;
use crate::widgets::{combo_box, icon_button, named};

fn is_number(value: &dyn PartialReflect) -> bool {
    macro_rules! any {
        ($($number:ty),*) => { $(value.try_downcast_ref::<$number>().is_some())||* };
    }
    for_numbers!(any)
}

/// Every field that holds one character holds the symbol of a kind of terrain.
fn terrain(ui: &mut Ui, kinds: TerrainKinds, held: char) -> (Response, Option<char>) {
    let title = |symbol| format!("{} ({symbol})", kinds.get(symbol).map_or("Unknown", |kind| &kind.name));
    let list = combo_box(ui.next_auto_id()).selected_text(title(held)).show_ui(ui, |ui| {
        kinds
            .all()
            .map(|(symbol, _)| symbol)
            .filter(|symbol| ui.selectable_label(*symbol == held, title(*symbol)).clicked())
            .last()
    });
    (list.response, list.inner.flatten())
}

/// The numbers of a pair, a cell or a rectangle, which share a row, each with its name.
fn small_numbers(value: &dyn PartialReflect) -> Option<Vec<(Step, &dyn PartialReflect)>> {
    let steps: Vec<Step> = match value.reflect_ref() {
        ReflectRef::Tuple(tuple) => (0..tuple.field_len()).map(Step::Index).collect(),
        _ => named_fields(value)?
            .1
            .iter()
            .map(|field| Some(field.name()).filter(|name| name.len() == 1).map(Step::from))
            .collect::<Option<_>>()?,
    };
    let number = |step: Step| {
        barrow_engine::path::child(value, &step).filter(|inner| is_number(*inner)).map(|inner| (step, inner))
    };
    steps.into_iter().map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

pub(super) fn is_leaf(value: &dyn PartialReflect) -> bool {
    matches!(value.reflect_ref(), ReflectRef::Opaque(_)) || small_numbers(value).is_some()
}

/// A slider where the range is short enough to aim in, and else a number to drag. A value from a
/// file that lies outside the range is shown as it is.
pub(super) fn number<N: Numeric>(ui: &mut Ui, value: &mut N, bounds: Option<Bounds>, may_slide: bool) -> Response {
    let range = bounds.map(|Bounds(least, most)| N::from_f64(least)..=N::from_f64(most));
    match range {
        Some(range)
            if may_slide && range.end().to_f64() - range.start().to_f64() <= 300.0 && ui.available_width() > 110.0 =>
        {
            // Of a long range of sizes, the small ones are those that need aiming at.
            let is_long = N::INTEGRAL
                && range.start().to_f64() > 0.0
                && range.end().to_f64() > 40.0 * range.start().to_f64().min(2.0);
            ui.spacing_mut().slider_width = ui.available_width() - 58.0;
            ui.add(
                Slider::new(value, range)
                    .logarithmic(is_long)
                    .clamping(SliderClamping::Edits)
                    .max_decimals(if N::INTEGRAL { 0 } else { 3 }),
            )
        }
        range => {
            let drag = DragValue::new(value).speed(if N::INTEGRAL { 0.2 } else { 0.02 }).clamp_existing_to_range(false);
            ui.add(drag.range(range.unwrap_or(N::MIN..=N::MAX)))
        }
    }
}

pub(super) fn text(ui: &mut Ui, value: &str, prose: bool) -> (Response, Option<String>) {
    let mut text = value.to_owned();
    let field = if prose { TextEdit::multiline(&mut text).desired_rows(1) } else { TextEdit::singleline(&mut text) };
    let response = ui.add(field.margin(vec2(4.0, 3.0)).desired_width(ui.available_width()));
    (response, Some(text).filter(|text| text != value))
}

/// A value that is typed as text. What is typed stays, in red, for as long as it does not read.
fn parsed<T: Display + FromStr<Err: Display> + PartialEq>(ui: &mut Ui, value: &T) -> (Response, Option<T>) {
    let id = ui.id().with("parsed");
    let mut text = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)))
        .unwrap_or_else(|| value.to_string());
    let color = text.parse::<T>().is_err().then(|| ui.visuals().error_fg_color);
    let response = ui.add(
        TextEdit::singleline(&mut text)
            .id(id)
            .text_color_opt(color)
            .margin(vec2(4.0, 3.0))
            .desired_width(ui.available_width().min(90.0)),
    );
    let read = text.parse::<T>();
    read.as_ref().err().into_iter().for_each(|why| response.show_tooltip_text(why.to_string()));
    ui.data_mut(|data| data.insert_temp(id, text));
    (response, read.ok().filter(|read| read != value))
}

pub(super) fn color(ui: &mut Ui, value: Color) -> (Response, Option<Color>) {
    let mut rgba = value.0;
    let response = ui.color_edit_button_srgba_unmultiplied(&mut rgba);
    let changed = response.changed().then_some(Color(rgba));
    (response, changed)
}

/// A flag's value: true, false, a number or a text. Returns the new one if it was changed.
pub fn flag_value(ui: &mut Ui, value: &FlagValue) -> (Response, Option<FlagValue>) {
    let title = |value: &FlagValue| match value {
        FlagValue::Bool(value) => value.to_string(),
        FlagValue::Int(_) => "number".to_owned(),
        FlagValue::Text(_) => "text".to_owned(),
    };
    let mut new = value.clone();
    let combo = combo_box("flag value").width(56.0).selected_text(title(value)).show_ui(ui, |ui| {
        for choice in [FlagValue::Bool(true), FlagValue::Bool(false), FlagValue::Int(1), FlagValue::Text(Id::default())]
        {
            let is_current = title(&choice) == title(value);
            if ui.selectable_label(is_current, title(&choice)).clicked() && !is_current {
                new = choice;
            }
        }
    });
    match &mut new {
        FlagValue::Bool(_) => {}
        FlagValue::Int(whole) => {
            let mut dragged = *whole;
            *whole = if number(ui, &mut dragged, None, false).changed() { dragged } else { *whole };
        }
        FlagValue::Text(words) => text(ui, words, false).1.into_iter().for_each(|typed| *words = typed.into()),
    }
    (combo.response, Some(new).filter(|new| new != value))
}

fn as_text(value: &dyn PartialReflect) -> Option<&str> {
    value.try_downcast_ref::<Id>().map(Id::as_str).or(value.try_downcast_ref::<String>().map(String::as_str))
}

/// A text as the type that its field has.
fn typed_text(text: &str, is_id: bool) -> Op {
    Op::Set(if is_id { Box::new(Id::from(text)) } else { Box::new(text.to_owned()) })
}

type Widget = Box<dyn FnOnce(&mut Form, &mut Ui, &At) -> Response>;

/// The one widget that stands for a whole option, where "nothing" has a natural look: an empty
/// text, no name, or "unchanged".
pub(super) fn optional(option: &dyn PartialReflect, around: Around) -> Option<Widget> {
    if let Some(&state) = option.try_downcast_ref::<Option<bool>>() {
        return Some(Box::new(move |form, ui, at| {
            let title = |state: Option<bool>| state.map_or("unchanged", |on| if on { "yes" } else { "no" });
            let choices = |ui: &mut Ui| {
                [None, Some(true), Some(false)]
                    .into_iter()
                    .filter(|choice| ui.selectable_label(*choice == state, title(*choice)).clicked())
                    .last()
            };
            let combo = combo_box("state").width(ui.available_width()).selected_text(title(state)).show_ui(ui, choices);
            combo.inner.flatten().into_iter().for_each(|choice| {
                form.change(at, "Set", choice.map_or(Op::Present(false), |on| Op::Set(Box::new(on))))
            });
            combo.response
        }));
    }
    let (id, string) = (option.try_downcast_ref::<Option<Id>>(), option.try_downcast_ref::<Option<String>>());
    let (held, is_id) =
        (id.cloned().or(string.map(|text| text.as_ref().map(Id::from)))?.unwrap_or_default(), id.is_some());
    let prose = around.declared::<Prose>().is_some();
    Some(Box::new(move |form, ui, at| {
        let (response, new) = form.text_or_name(ui, &held, at, true, prose);
        new.into_iter().for_each(|new| {
            form.change(at, "Set", if new.is_empty() { Op::Present(false) } else { typed_text(&new, is_id) })
        });
        response
    }))
}

impl Form<'_, '_> {
    fn text_or_name(
        &mut self,
        ui: &mut Ui,
        held: &str,
        at: &At,
        optional: bool,
        prose: bool,
    ) -> (Response, Option<String>) {
        let kind = at.around.declared::<Names>();
        let (response, new) = match kind {
            Some(kind) => self.name(ui, held, *kind, at, optional),
            None => text(ui, held, prose),
        };
        match self.prompt.take_if(|field| *field == at.around.field).and(Some(kind)) {
            Some(Some(_)) => egui::Popup::open_id(ui.ctx(), egui::Popup::default_response_id(&response)),
            Some(None) => response.request_focus(),
            None => {}
        }
        (response, new)
    }

    fn set(&mut self, at: &At, (response, new): (Response, Option<impl Reflect>)) -> Option<Response> {
        new.into_iter().for_each(|new| self.change(at, "Set", Op::Set(Box::new(new))));
        Some(response)
    }

    fn number(&mut self, ui: &mut Ui, value: &dyn PartialReflect, at: &At, may_slide: bool) -> Option<Response> {
        macro_rules! each {
            ($($number:ty),*) => {$(
                if let Some(&held) = value.try_downcast_ref::<$number>() {
                    let mut new = held;
                    let response = number(ui, &mut new, at.around.declared().copied(), may_slide);
                    let changed = (response.changed() && new != held && new.to_f64().is_finite()).then_some(new);
                    return self.set(at, (response, changed));
                }
            )*};
        }
        for_numbers!(each);
        None
    }

    /// The widget of a value that fits in one row, if it is one.
    pub(super) fn leaf(&mut self, ui: &mut Ui, value: &dyn PartialReflect, at: &At) -> Option<Response> {
        if let Some(held) = as_text(value) {
            let (response, new) = self.text_or_name(ui, held, at, false, at.around.declared::<Prose>().is_some());
            new.into_iter()
                .for_each(|new| self.change(at, "Set", typed_text(&new, value.try_downcast_ref::<Id>().is_some())));
            Some(response)
        } else if let Some(&(mut on)) = value.try_downcast_ref::<bool>() {
            let response = ui.add(egui::Checkbox::without_text(&mut on));
            self.set(at, (response.clone(), response.changed().then_some(on)))
        } else if let Some(value) = value.try_downcast_ref::<FlagValue>() {
            self.set(at, flag_value(ui, value))
        } else if let Some(value) = value.try_downcast_ref::<Dice>() {
            self.set(at, parsed(ui, value))
        } else if let Some(&symbol) = value.try_downcast_ref::<char>() {
            self.set(at, terrain(ui, self.cx.project.manifest.terrain_kinds(), symbol))
        } else if let Some(value) = value.try_downcast_ref::<Color>() {
            self.set(at, color(ui, *value))
        } else if let Some(numbers) = small_numbers(value) {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().interact_size.x = 26.0;
            let each = |(step, inner): (Step, _)| {
                let name = matches!(step, Step::Name(_)).then(|| step.to_string()).inspect(|name| _ = ui.weak(name));
                let response = self.number(ui, inner, &at.down(step), false)?;
                Some(name.map_or(response.clone(), |name| named(response, &format!("{} {name}", at.label))))
            };
            numbers.into_iter().filter_map(each).collect::<Vec<_>>().into_iter().next()
        } else {
            let response = self.number(ui, value, at, true)?;
            if at.around.field == "seed" && icon_button(ui, icons::DICE_FIVE, "Draw another seed").clicked() {
                let seed = self.cx.ids.seed();
                self.change(at, "Set", Op::Set(Box::new(seed)));
            }
            Some(response)
        }
    }
}
