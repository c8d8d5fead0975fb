//! The timeline's tools: the run, the transport, the speed, the frame, and what is shown.

use egui::{DragValue, Key, Popup, PopupCloseBehavior, TextEdit, Ui, WidgetInfo, WidgetType};

use super::rows::Lane;
use super::{State, clock};
use crate::Workspace;
use crate::actions::{Action, global};
use crate::cx::Ask;
use crate::debug::{self, Request};
use crate::play::Play;
use crate::theme::{colors, icons};
use crate::widgets::{enabled, icon_button, icon_toggle, list_row, named, toolbar};

const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0, 64.0];

/// The list of the runs at hand. Returns the one that was chosen.
fn runs(ui: &mut Ui, play: &Play) -> Option<u64> {
    let (shown, colors) = (play.take()?, colors(ui));
    let button = egui::Button::new(&shown.name).right_text(icons::CARET_DOWN).truncate();
    let button = named(ui.add_sized([92.0, 22.0], button), "The runs at hand").on_hover_text(&shown.name);
    let list = |ui: &mut Ui| {
        ui.set_width(260.0);
        let chosen = play.takes().iter().rev().filter(|take| {
            let icon = if take.is_playable {
                (icons::GAME_CONTROLLER, colors.accent)
            } else {
                (icons::FILM_STRIP, colors.weak)
            };
            let length = clock(take.timeline.run().frames().seconds(), false);
            let parts = [icon, (&take.name, colors.text), (&length, colors.weak)];
            list_row(ui, take.id == shown.id, &format!("Show {}", take.name), &parts).clicked()
        });
        chosen.fold(None, |_, take| Some(take.id))
    };
    Popup::menu(&button).show(list)?.inner
}

fn speed(ui: &mut Ui, speed: &mut f32) {
    let button = ui.add(egui::Button::new(format!("{speed}×")).min_size(egui::vec2(42.0, 22.0)));
    let button = named(button, "Speed").on_hover_text("How fast the past runs");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        if SPEEDS.map(|usual| ui.selectable_value(speed, usual, format!("{usual}×")).clicked()).contains(&true) {
            ui.close();
        }
        ui.separator();
        let any = DragValue::new(speed).range(0.01..=10_000.0).speed(0.05).max_decimals(2).suffix("×");
        ui.horizontal(|ui| {
            let label = ui.weak("Any speed");
            ui.add(any).labelled_by(label.id)
        });
    });
}

fn filter(ui: &mut Ui, state: &mut State) {
    let button = icon_toggle(ui, icons::FUNNEL, "Choose the tracks", !state.hidden.is_empty())
        .on_hover_text("Choose the tracks");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        for lane in Lane::all() {
            if ui.checkbox(&mut !state.hidden.contains(&lane), lane.title()).changed() && !state.hidden.remove(&lane) {
                state.hidden.insert(lane);
            }
        }
    });
}

/// Returns the way to go to a match, after Enter.
fn search(ui: &mut Ui, state: &mut State) -> Option<bool> {
    let width = ui.available_size_before_wrap().x.clamp(84.0, 240.0) - 10.0;
    let field = TextEdit::singleline(&mut state.query).hint_text(format!("{}  Search", icons::MAGNIFYING_GLASS));
    let field = ui.add(field.desired_width(width).return_key(None));
    field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Search the timeline"));
    if field.changed() {
        state.chosen = None;
    }
    let enter = |modifiers| field.has_focus() && ui.input_mut(|input| input.consume_key(modifiers, Key::Enter));
    let way = enter(egui::Modifiers::SHIFT).then_some(false).or(enter(egui::Modifiers::NONE).then_some(true));
    field.on_hover_text("Enter goes to the next match, and Shift+Enter to the one before.");
    way
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Workspace { play, views, out, .. } = workspace;
    let (state, asks) = (&mut views.debug.timeline, &mut out.asks);
    let (run, way) = toolbar(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let (run, is_still) = (runs(ui, play), play.is_paused() || !play.is_on());
        let mut action = |ui: &mut Ui, action: &'static Action, icon: Option<&str>, lit| {
            action.button_as(ui, asks, icon.unwrap_or(action.icon), lit);
        };
        ui.add_space(4.0);
        [&debug::TO_START, &debug::PREVIOUS_EVENT, &debug::STEP_BACK]
            .into_iter()
            .for_each(|it| action(ui, it, None, false));
        action(ui, &debug::RUN_BACKWARDS, None, play.is_backwards());
        action(ui, &global::PAUSE, is_still.then_some(icons::PLAY), false);
        [&global::STEP, &debug::NEXT_EVENT, &debug::TO_END].into_iter().for_each(|it| action(ui, it, None, false));
        ui.add_space(4.0);
        speed(ui, &mut play.speed);
        ui.separator();
        let actions = [&debug::PREVIOUS_BREAKPOINT, &debug::NEXT_BREAKPOINT];
        actions.into_iter().filter(|_| !play.breakpoints.is_empty()).for_each(|it| action(ui, it, None, false));
        [&debug::BOOKMARK, &debug::SIMULATE_AGAIN, &debug::KEEP_AS_TEST]
            .into_iter()
            .for_each(|it| action(ui, it, None, false));
        ui.separator();
        if let Some(timeline) = play.timeline() {
            let mut frame = timeline.frame();
            let field = DragValue::new(&mut frame).range(0..=timeline.frames()).update_while_editing(false);
            let field = ui.add_sized([64.0, 22.0], field).on_hover_text(format!("The frame, of {}", timeline.frames()));
            let field = named(field, "Go to frame");
            asks.extend(field.changed().then_some(Ask::Debug(Request::Moment(frame, None))));
            let time = egui::RichText::new(clock(timeline.seconds_at(frame), true)).weak();
            ui.add_sized([66.0, 22.0], egui::Label::new(time).extend());
        }
        ui.separator();
        for (icon, name, factor) in [
            (icons::MAGNIFYING_GLASS_MINUS, "Zoom the timeline out", 0.5),
            (icons::MAGNIFYING_GLASS_PLUS, "Zoom the timeline in", 2.0),
        ] {
            if icon_button(ui, icon, name).clicked() {
                state.window.zoom(factor);
            }
        }
        if enabled(ui, state.window.is_zoomed(), |ui| {
            icon_button(ui, icons::ARROWS_OUT_LINE_HORIZONTAL, "Show the whole run")
        })
        .inner
        .clicked()
        {
            state.window.fit();
        }
        filter(ui, state);
        ui.add_space(4.0);
        (run, search(ui, state))
    });
    asks.extend(run.map(|run| Ask::Debug(Request::Switch(run))).into_iter().chain(way.map(super::by_event)));
}
