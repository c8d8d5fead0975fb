//! A graph's parameters: declared, renamed and deleted here, and set or read while it plays.

use barrow_animation::{Animator, Graph, Parameter, signals};
use barrow_engine::meta::Names;
use barrow_engine::{Id, path};
use barrow_project::{DocId, Name};
use egui::{Align, Button, Checkbox, DragValue, Layout, Response, RichText, Sides, Slider, Ui, vec2};

use crate::Cx;
use crate::actions::global::{DELETE, FIND_USES, RENAME};
use crate::animation::{ADD_PARAMETER, edit_graph};
use crate::theme::{colors, icons};
use crate::widgets::{action_popup, button, enabled, fuzzy, icon_button, list_row, named, search_list};

fn icon(kind: &Parameter) -> &'static str {
    match kind {
        Parameter::Bool { .. } => icons::TOGGLE_LEFT,
        Parameter::Number { .. } => icons::HASH,
        Parameter::Trigger => icons::LIGHTNING,
    }
}

/// Who sets a parameter in the game.
fn meaning(name: &str, kind: &Parameter) -> String {
    match (kind.flag(), signals::ALL.iter().find(|signal| signal.name == name)) {
        (Some(flag), _) => format!("It follows the flag {flag}."),
        (None, Some(signal)) => format!("Set by the game: {}", signal.meaning),
        (None, None) => "Nothing in the game sets it until it follows a flag.".to_owned(),
    }
}

/// The values over which a number makes a difference.
fn range(graph: &Graph, name: &Id) -> std::ops::RangeInclusive<f32> {
    let tests = graph.transitions.iter().flat_map(|way| &way.when).filter(|test| test.parameter() == name);
    let places = graph.states.values().flat_map(|state| {
        let axis = state.plays.axes().iter().position(|axis| *axis == Some(name));
        state.plays.clips().into_iter().filter_map(move |(_, at)| Some(at[axis?]))
    });
    let marks = tests.filter_map(|test| test.threshold()).map(|at| at * 2.0).chain(places).filter(|at| at.is_finite());
    let (least, most) = marks.fold((0.0_f32, 1.0_f32), |(least, most), at| (least.min(at), most.max(at)));
    least..=most
}

fn add(ui: &mut Ui, cx: &mut Cx, doc: &DocId, graph: &Graph) {
    let (opener, colors) = (icon_button(ui, icons::PLUS, ADD_PARAMETER.title), colors(ui));
    let chosen = action_popup(&opener, cx.take(doc, &ADD_PARAMETER), |ui| {
        ui.set_width(280.0);
        let rows = |query: &str| {
            let unused = signals::ALL.iter().filter(|signal| !graph.parameters.contains_key(signal.name));
            let mut rows =
                fuzzy(query, unused.map(|it| (Id::from(it.name), it.kind.clone(), true)), |row| row.0.to_string());
            let typed = Id::from(query.trim());
            if !typed.is_empty() && !graph.parameters.contains_key(&typed) && rows.iter().all(|row| row.0 != typed) {
                rows.extend(
                    [Parameter::BOOL, Parameter::NUMBER, Parameter::Trigger].map(|kind| (typed.clone(), kind, false)),
                );
            }
            rows
        };
        let chosen = search_list(ui, "Find or name a parameter", rows, |ui, (name, kind, is_games), lit| {
            let aside = if *is_games { "set by the game".to_owned() } else { format!("new {}", kind.noun()) };
            let parts = [(icon(kind), colors.condition), (name.as_str(), colors.text), (&aside, colors.weak)];
            list_row(ui, lit, &format!("{aside}: {name}"), &parts).on_hover_text(meaning(name, kind))
        });
        chosen.inspect(|_| ui.close())
    });
    if let Some((name, kind, _)) = chosen.flatten() {
        let path = path!["parameters", &name];
        edit_graph(cx, "Add a parameter", &doc.id, |graph| _ = graph.parameters.insert(name, kind));
        cx.select(doc, vec![path]);
    }
}

fn menu(row: &Response, cx: &mut Cx, doc: &DocId, id: &Id) {
    row.context_menu(|ui| {
        let name = Name::new(Names::Parameter, Some(&doc.id), id.clone());
        if button(ui, RENAME.icon, RENAME.title).clicked() {
            cx.rename(name.clone());
        }
        if button(ui, FIND_USES.icon, FIND_USES.title).clicked() {
            cx.find_uses(name.clone());
        }
        if button(ui, DELETE.icon, DELETE.title).clicked() {
            delete(cx, doc, id);
        }
    });
}

fn delete(cx: &mut Cx, doc: &DocId, id: &Id) {
    let (name, graph) = (Name::new(Names::Parameter, Some(&doc.id), id.clone()), doc.id.clone());
    cx.delete(format!("Delete the parameter {id}"), std::slice::from_ref(&name.clone()), move |project| {
        project
            .animations
            .get_mut(&graph)
            .map(|graph| _ = graph.parameters.remove(&name.id))
            .ok_or_else(crate::cx::gone)
    });
}

/// The control of one parameter. Returns the value that the designer gave it.
fn control(ui: &mut Ui, graph: &Graph, name: &Id, kind: &Parameter, mut value: f32) -> Option<f32> {
    let (mut is_on, width) = (value != 0.0, ui.available_width());
    match kind {
        Parameter::Bool { .. } => {
            named(ui.add(Checkbox::without_text(&mut is_on)), &format!("Set {name}")).changed().then_some(is_on.into())
        }
        Parameter::Trigger => {
            let fire = Button::new(RichText::new(if is_on { "Waiting" } else { "Fire" }).size(12.5)).selected(is_on);
            let fire = named(ui.add(fire.min_size(vec2(58.0, 20.0))), &format!("Fire {name}"));
            fire.on_hover_text("It stays on until a transition uses it up").clicked().then_some((!is_on).into())
        }
        Parameter::Number { .. } => {
            ui.spacing_mut().slider_width = (width - 52.0).max(20.0);
            let slider =
                Slider::new(&mut value, range(graph, name)).show_value(false).clamping(egui::SliderClamping::Never);
            let slid = named(ui.add(slider), &format!("Slide {name}")).changed();
            let typed =
                named(ui.add(DragValue::new(&mut value).speed(0.01).max_decimals(2)), &format!("Set {name}")).changed();
            (slid || typed).then_some(value)
        }
    }
}

/// The list. Returns the parameter that the designer set, if it `can_set` any.
pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    doc: &DocId,
    animator: Option<&Animator>,
    can_set: bool,
) -> Option<(Id, f32)> {
    let (graph, colors, mut told) = (cx.project.animations.get(&doc.id)?, colors(ui), None);
    let title =
        |ui: &mut Ui| ui.label(RichText::new("PARAMETERS").small().extra_letter_spacing(0.8).color(colors.weak));
    Sides::new().height(22.0).show(ui, title, |ui| add(ui, cx, doc, graph));
    if graph.parameters.is_empty() {
        ui.weak("What the game tells the graph, such as moving or attack. Add one with +.");
    }
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(20.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (name, kind) in &graph.parameters {
            let (path, width) = (path!["parameters", name], ui.available_width());
            let is_selected = cx.selected(doc).contains(&path);
            let share = if matches!(kind, Parameter::Number { .. }) { width * 0.42 } else { width - 72.0 };
            ui.horizontal(|ui| {
                let parts = [(icon(kind), colors.condition), (name.as_str(), colors.text)];
                let row = |ui: &mut Ui| list_row(ui, is_selected, &format!("parameter {name}"), &parts);
                let row = ui
                    .allocate_ui_with_layout(vec2(share.max(20.0), 22.0), Layout::left_to_right(Align::Center), row)
                    .inner;
                menu(&row, cx, doc, name);
                if row.on_hover_text(meaning(name, kind)).clicked() {
                    cx.select(doc, vec![path]);
                }
                let value = animator.and_then(|animator| animator.value(name)).unwrap_or(kind.start());
                let set = enabled(ui, can_set, |ui| control(ui, graph, name, kind, value)).inner;
                told = told.take().or(set.map(|value| (name.clone(), value)));
            });
            if is_selected && cx.take(doc, &DELETE) {
                delete(cx, doc, name);
            }
        }
    });
    told
}
