//! The viewport's tab: its buttons, and the picture that the host renders.

use egui::{Color32, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, pos2};

use super::{Play, Source, Take};
use crate::actions::{Action, global};
use crate::cx::Ask;
use crate::debug::Request;
use crate::theme::{colors, icons};
use crate::widgets::{capitalized, empty, labelled, primary_button, toolbar};
use crate::{Workspace, debug};

fn action(ui: &mut Ui, asks: &mut Vec<Ask>, action: &'static Action, icon: &str) {
    action.button_as(ui, asks, icon, false);
}

/// The play seed, which decides the dice and the maps that vary. Another begins the game again.
fn seed(ui: &mut Ui, play: &mut Play, asks: &mut Vec<Ask>) {
    let mut seed = play.run().map_or(play.seed, |run| run.edition().start().seed);
    let field =
        labelled(ui, "Play seed", |ui| ui.add(egui::DragValue::new(&mut seed).speed(0.0).update_while_editing(false)));
    if field.changed() {
        play.seed = seed;
        asks.push(Ask::Watch(Source::Project(seed)));
    }
    action(ui, asks, &global::PLAY_ANOTHER, global::PLAY_ANOTHER.icon);
}

fn live_tools(ui: &mut Ui, play: &mut Play, asks: &mut Vec<Ask>) {
    if play.take().is_some_and(|take| matches!(take.source, Source::Project(_))) {
        seed(ui, play, asks);
    }
    if play.run().is_some_and(|run| run.is_full()) {
        ui.colored_label(colors(ui).warning, "The recording has reached its limit of 8 hours.");
    }
    if !play.has_keyboard {
        ui.add(egui::Label::new(egui::RichText::new("Click the picture to give it the keyboard.").weak()).truncate());
    }
}

/// Whether a recording is as it was recorded, or where a run parts from the one that it is compared with.
fn verdict(ui: &mut Ui, take: &Take, asks: &mut Vec<Ask>) {
    let (colors, is_recording) = (colors(ui), matches!(take.source, Source::Recording(..)));
    let differs = |ui: &mut Ui, text: String| ui.link(egui::RichText::new(text).color(colors.error));
    if let Some(divergence) = take.divergence() {
        let link = differs(ui, format!("Differs from frame {}", divergence.frame));
        let link = link.on_hover_text(format!("{} Click to see both runs.", capitalized(&divergence.in_words())));
        asks.extend(link.clicked().then_some(Ask::Run(&debug::SHOW_DIFFERENCE)));
    } else if let Some(frame) = take.timeline.mismatches().first() {
        let link = differs(ui, format!("Differs from the recording by frame {frame}"));
        asks.extend(link.clicked().then_some(Ask::Debug(Request::Moment(*frame, None))));
    } else if is_recording {
        ui.colored_label(colors.consequence, "Verified")
            .on_hover_text("The game is as it was recorded at every check.");
    } else if let Some(comparison) = &take.comparison {
        ui.colored_label(colors.consequence, "No difference")
            .on_hover_text(format!("Compared with: {}", comparison.title));
    }
    if take.cut_short {
        ui.colored_label(colors.warning, "The file is cut short or damaged, and plays as far as it is good.");
    }
}

fn past_tools(ui: &mut Ui, take: &Take, asks: &mut Vec<Ask>) {
    let hint = format!("Play on from this frame, and keep this run too  {}", debug::TAKE_OVER.shortcut(ui.ctx()));
    if primary_button(ui, debug::TAKE_OVER.title).on_hover_text(hint).clicked() {
        asks.push(Ask::Run(&debug::TAKE_OVER));
    }
    if take.is_playable && ui.button(debug::BACK_TO_THE_GAME.title).clicked() {
        asks.push(Ask::Run(&debug::BACK_TO_THE_GAME));
    }
    if let Source::Recording(path, mut on_project) = take.source.clone()
        && ui
            .checkbox(&mut on_project, "On the project as it is now")
            .on_hover_text("Otherwise it plays on the content that it was made on.")
            .changed()
    {
        asks.push(Ask::Debug(Request::Watch(Source::Recording(path, on_project), take.timeline.frame())));
    }
}

pub(crate) fn viewport(ui: &mut Ui, workspace: &mut Workspace) {
    let (play, asks) = (&mut workspace.play, &mut workspace.out.asks);
    if !play.is_on() {
        empty(
            ui,
            icons::GAME_CONTROLLER,
            "Play the project as it is now, unsaved edits included. Every run is recorded.",
        );
        ui.vertical_centered(|ui| {
            ui.add_space(6.0);
            asks.extend(primary_button(ui, "Start playing").clicked().then_some(Ask::Run(&global::PLAY)));
            asks.extend(
                (play.run().is_some() && ui.button("Save the recording of the last run").clicked())
                    .then_some(Ask::Run(&global::SAVE_RECORDING)),
            );
        });
        return;
    }
    let tab = ui.max_rect();
    toolbar(ui, |ui| {
        action(ui, asks, &global::PLAY, icons::STOP);
        action(ui, asks, &global::PAUSE, if play.paused { icons::PLAY } else { icons::PAUSE });
        action(ui, asks, &global::SAVE_RECORDING, icons::RECORD);
        ui.separator();
        action(ui, asks, &debug::WATCH_GRAPH, debug::WATCH_GRAPH.icon);
        debug::REFEREES_VIEW.button_as(ui, asks, debug::REFEREES_VIEW.icon, play.is_referees_view);
        action(ui, asks, &debug::SHOW_REFEREE, debug::SHOW_REFEREE.icon);
        ui.separator();
        let is_live = play.is_live();
        play.shown().filter(|_| !is_live).into_iter().for_each(|take| past_tools(ui, take, asks));
        play.shown().into_iter().for_each(|take| verdict(ui, take, asks));
        if is_live {
            live_tools(ui, play, asks);
        }
    });
    super::overlay::banner(ui, play, asks);
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Viewport"));
    if let Some(pressed) = ui.input(|input| {
        input.pointer.press_origin().or(input.pointer.interact_pos()).filter(|_| input.pointer.any_pressed())
    }) {
        play.has_keyboard = tab.contains(pressed);
    }
    ui.painter().rect_filled(rect, 0.0, Color32::BLACK);
    if play.stage.is_none() {
        ui.put(rect, egui::Spinner::new().size(28.0));
        return;
    }
    play.point(ui, rect);
    let scale = ui.pixels_per_point();
    // Whole pixels, one of the picture to one of the screen.
    let rect = egui::emath::GuiRounding::round_to_pixels(rect, scale);
    play.wanted_size = Some([rect.width(), rect.height()].map(|side| ((side * scale).round() as u32).max(1)));
    play.texture.into_iter().for_each(|texture| {
        _ = ui.painter().image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE)
    });
    super::overlay::show(ui, play, &response, asks);
    if play.paused {
        ui.painter().rect_stroke(rect, 0.0, Stroke::new(2.0, colors(ui).accent), StrokeKind::Inside);
    }
}
