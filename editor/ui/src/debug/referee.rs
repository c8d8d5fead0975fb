//! The referee's panel: the game's flags, a hand to issue any consequence with, and the breakpoints.

use barrow_crawl::Consequence;
use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_session::why::Question;
use barrow_session::{Breakpoint, Session};
use barrow_triggers::FlagValue;
use egui::{Label, Ui};

use super::map::{GameMap, choose_level};
use super::{Request, breakpoint_button, flag_link, why_button};
use crate::Cx;
use crate::actions::global::PLAY;
use crate::inspector::{Form, blank_variant, flag_value};
use crate::theme::{OVER_ART, icons};
use crate::widgets::{button, capitalized, enabled, filter_field, fuzzy, named, scrolling, section};

/// With more flags than this, the list has a filter and shows no more than so many.
const MOST_FLAGS: usize = 30;

#[derive(Default)]
pub(super) struct State {
    /// The consequence in hand.
    draft: Option<Consequence>,
    filter: String,
    /// A flag's value while it is being dragged or typed, which is written once that is over.
    editing: Option<(Id, FlagValue)>,
    map: GameMap,
    /// The level on the map, and the party's when that was chosen.
    level: (Id, Id),
}

fn flag(ui: &mut Ui, cx: &mut Cx, state: &mut State, key: &Id, now: Option<&FlagValue>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        breakpoint_button(ui, cx, Breakpoint::Written(key.clone()));
        why_button(ui, cx, Question::Flag(key.clone()));
        let editing = state.editing.as_ref().filter(|(edited, _)| edited == key).map(|(_, value)| value);
        let value = editing.or(now).cloned();
        let share = if matches!(value, Some(FlagValue::Bool(_)) | None) { 72.0 } else { 130.0 };
        let room = egui::vec2((ui.available_width() - share).clamp(30.0, 200.0), 22.0);
        ui.allocate_ui_with_layout(room, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(room);
            flag_link(ui, cx, key);
        });
        enabled(ui, cx.play.is_live(), |ui| {
            let (response, new) = match &value {
                Some(value) => flag_value(ui, value),
                None => {
                    let set = ui.button("no value").on_hover_text("It equals nothing. Click to write false.");
                    (set.clone(), set.clicked().then_some(FlagValue::Bool(false)))
                }
            };
            named(response, &format!("Value of {key}"));
            new.into_iter().for_each(|new| state.editing = Some((key.clone(), new)));
        });
    });
}

fn flags(ui: &mut Ui, cx: &mut Cx, state: &mut State, session: &Session) {
    let now = &session.game().state().flags;
    let mut keys = cx.project.known(Names::Flag, None, Some(cx.compiled));
    keys.extend(now.keys().filter(|key| keys.binary_search(key).is_err()).cloned().collect::<Vec<_>>());
    if !keys.is_empty() {
        section(ui, "Flags");
    }
    if keys.len() > MOST_FLAGS {
        filter_field(ui, &mut state.filter, "Find a flag", f32::INFINITY);
        keys = fuzzy(&state.filter, keys, ToString::to_string);
    }
    for key in keys.iter().take(MOST_FLAGS) {
        ui.push_id(key, |ui| flag(ui, cx, state, key, now.get(key)));
    }
    if keys.len() > MOST_FLAGS {
        ui.weak(format!("and {} more", keys.len() - MOST_FLAGS));
    }
    let is_over = !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused();
    if let Some((key, value)) = state.editing.take_if(|_| is_over) {
        cx.request(Request::Referee(Consequence::SetFlag { key, value }));
    }
}

fn hand(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    section(ui, "Make something happen");
    let mut prompt = None;
    ui.horizontal_wrapped(|ui| {
        let usual = [(icons::GIFT, "Grant…", "GrantItem", "item"), (icons::MAP_PIN, "Teleport…", "PlaceParty", "to")];
        for (icon, title, kind, field) in usual {
            if button(ui, icon, title).clicked() {
                (state.draft, prompt) = (blank_variant(kind), Some(field));
            }
        }
    });
    let draft = state.draft.get_or_insert_with(|| blank_variant("GrantItem").unwrap_or_default());
    Form::of_value(ui, cx, draft, prompt);
    let is_whole = !crate::triggers::told(draft).contains("___");
    let go = enabled(ui, is_whole, |ui| button(ui, icons::GAVEL, "Make it so")).inner;
    if go.on_hover_text(capitalized(&draft.to_string())).on_disabled_hover_text("Choose each name first.").clicked() {
        cx.request(Request::Referee(draft.clone()));
    }
}

/// A map on which a click moves the party.
fn map(ui: &mut Ui, cx: &mut Cx, state: &mut State) {
    let Some((played, session)) = cx.play.latest() else { return };
    let here = session.game().state();
    if state.level.1 != here.level || !played.levels.contains_key(&state.level.0) {
        state.level = (here.level.clone(), here.level.clone());
    }
    section(ui, "Click to move the party");
    let level = &mut state.level.0;
    choose_level(ui, played, level);
    ui.allocate_ui(egui::vec2(ui.available_width(), (ui.available_width() * 0.72).min(320.0)), |ui| {
        let Some(drawn) = state.map.show(ui, cx, "The referee's map", (played, level), Some(session)) else { return };
        if *level == here.level {
            drawn.ring(here.at, OVER_ART.accent);
        }
        let Some(cell) = drawn.hovered() else { return };
        // The wheel has zoomed the map, and must not scroll the panel too.
        ui.input_mut(|input| input.smooth_scroll_delta = egui::Vec2::ZERO);
        drawn.ring(cell, OVER_ART.text);
        cx.status(format!("{cell} in {level}"));
        if drawn.response.clicked() {
            cx.request(Request::Teleport(level.clone(), cell));
        }
    });
}

fn breakpoints(ui: &mut Ui, cx: &mut Cx) {
    section(ui, "Pause when");
    let any = Breakpoint::Dropped(None);
    for breakpoint in [&any].into_iter().chain(cx.play.breakpoints.iter().filter(|it| **it != any)) {
        let row = |ui: &mut Ui| {
            breakpoint_button(ui, cx, breakpoint.clone());
            ui.add(Label::new(breakpoint.to_string()).wrap());
        };
        ui.push_id(breakpoint.to_string(), |ui| ui.horizontal_top(row));
    }
    ui.weak(format!("For a trigger, select it in the graph and press {}.", super::actions::BREAK_HERE.hint(ui)));
}

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, all: &mut super::State) {
    scrolling(ui, |ui| {
        ui.set_max_width(ui.available_width());
        match cx.session {
            Some(session) => flags(ui, cx, &mut all.referee, session),
            None => {
                _ = ui.weak(format!(
                    "Press {} to play. Here you then set flags, grant items and move the party.",
                    PLAY.hint(ui)
                ))
            }
        }
        if cx.play.is_live() {
            hand(ui, cx, &mut all.referee);
            map(ui, cx, &mut all.referee);
        } else if cx.session.is_some() {
            ui.weak("The past cannot be changed. Take over from here to step in.");
        }
        breakpoints(ui, cx);
    });
}
