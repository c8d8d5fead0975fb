//! The viewport's tab: its buttons, the replay's slider, and the picture that the host renders.

use barrow_session::BINDINGS;
use egui::{Color32, ComboBox, Rect, Sense, Slider, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, pos2};

use super::{Play, Source};
use crate::actions::{Action, global};
use crate::cx::Ask;
use crate::theme::{colors, icons};
use crate::widgets::{button, empty, icon_toggle, primary_button, toolbar};
use crate::{Workspace, debug};

fn action(ui: &mut Ui, asks: &mut Vec<Ask>, action: &'static Action, icon: &str) {
    toggle(ui, asks, action, icon, false);
}

fn toggle(ui: &mut Ui, asks: &mut Vec<Ask>, action: &'static Action, icon: &str, lit: bool) {
    if icon_toggle(ui, icon, action.title, lit)
        .on_hover_text(format!("{}  {}", action.title, action.shortcut(ui.ctx())))
        .clicked()
    {
        asks.push(Ask::Run(action));
    }
}

/// The play seed, which decides the dice and the maps that vary. Another begins the game again.
fn seed(ui: &mut Ui, play: &mut Play, asks: &mut Vec<Ask>) {
    let label = ui.weak("Play seed");
    let field =
        ui.add(egui::DragValue::new(&mut play.seed).speed(0.0).update_while_editing(false)).labelled_by(label.id);
    if field.changed() {
        asks.push(Ask::Watch(Source::Project(play.seed)));
    }
    action(ui, asks, &global::PLAY_ANOTHER, global::PLAY_ANOTHER.icon);
}

fn live_tools(ui: &mut Ui, play: &mut Play, is_outdated: bool, asks: &mut Vec<Ask>) {
    action(ui, asks, &global::SAVE_RECORDING, icons::RECORD);
    ui.separator();
    if matches!(play.source, Some(Source::Project(_))) {
        seed(ui, play, asks);
        ui.separator();
    }
    ui.weak(format!("Step {}", play.session().map_or(0, |session| session.steps())));
    ui.separator();
    if play.run().is_some_and(|run| run.is_full()) {
        ui.colored_label(colors(ui).warning, "The recording has reached its limit of 8 hours.");
    }
    if is_outdated && button(ui, icons::ARROWS_CLOCKWISE, "Restart with your edits").clicked() {
        asks.extend(play.source.clone().map(Ask::Watch));
    }
    let keys = BINDINGS
        .iter()
        .skip(4)
        .map(|binding| format!("{} {}", binding.keys[0], binding.name))
        .collect::<Vec<_>>()
        .join(" · ");
    ui.add(
        egui::Label::new(
            egui::RichText::new(if play.has_keyboard {
                format!("Arrows move · {keys}")
            } else {
                "Click the picture to give it the keyboard.".into()
            })
            .weak(),
        )
        .truncate(),
    );
}

fn replay_tools(ui: &mut Ui, play: &mut Play, asks: &mut Vec<Ask>) {
    if play.set_aside.is_some() && primary_button(ui, "Back to the game").clicked() {
        return play.back_to_the_game();
    }
    ComboBox::from_id_salt("speed").width(52.0).selected_text(format!("{}×", play.speed)).show_ui(ui, |ui| {
        [0.25, 0.5, 1.0, 2.0, 4.0, 16.0]
            .into_iter()
            .for_each(|speed| _ = ui.selectable_value(&mut play.speed, speed, format!("{speed}×")));
    });
    if let Some(Source::Recording(path, mut on_project)) = play.source.clone()
        && ui
            .checkbox(&mut on_project, "On the project as it is now")
            .on_hover_text("Otherwise it plays on the content that it was made on.")
            .changed()
    {
        asks.push(Ask::Watch(Source::Recording(path, on_project)));
    }
    let Some(replay) = play.replay() else { return };
    let (diverged_at, cut_short) = (replay.diverged_at(), replay.recording().cut_short);
    match diverged_at {
        None => {
            _ = ui
                .colored_label(colors(ui).consequence, "Verified")
                .on_hover_text("The game is as it was recorded at every check.")
        }
        Some(frame)
            if ui
                .link(
                    egui::RichText::new(format!("Differs from the recording by frame {frame}")).color(colors(ui).error),
                )
                .clicked() =>
        {
            play.paused = true;
            play.seek(frame);
        }
        Some(_) => {}
    }
    if cut_short {
        ui.colored_label(colors(ui).warning, "The file is cut short or damaged, and plays as far as it is good.");
    }
}

fn slider(ui: &mut Ui, play: &mut Play) {
    let Some((mut frame, frames)) = play.replay().map(|replay| (replay.session().frames(), replay.frames())) else {
        return;
    };
    egui::Panel::bottom("replay slider").show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_min_height(30.0);
            ui.spacing_mut().slider_width = (ui.available_width() - 190.0).max(20.0);
            if ui.add(Slider::new(&mut frame, 0..=frames).smart_aim(false).text("Frame")).changed() {
                play.paused = true;
                play.seek(frame);
            }
            ui.weak(format!("of {frames}"));
        });
    });
}

pub(crate) fn viewport(ui: &mut Ui, workspace: &mut Workspace) {
    let is_outdated = matches!(workspace.play.source, Some(Source::Project(_)))
        && workspace.play.stage().is_some_and(|stage| stage.compiled.project != *workspace.project());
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
        action(ui, asks, &global::STEP, global::STEP.icon);
        ui.separator();
        action(ui, asks, &debug::WATCH_GRAPH, debug::WATCH_GRAPH.icon);
        toggle(ui, asks, &debug::REFEREES_VIEW, debug::REFEREES_VIEW.icon, play.is_referees_view);
        action(ui, asks, &debug::SHOW_REFEREE, debug::SHOW_REFEREE.icon);
        ui.separator();
        if play.is_live() { live_tools(ui, play, is_outdated, asks) } else { replay_tools(ui, play, asks) }
    });
    super::overlay::banner(ui, play, asks);
    slider(ui, play);
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Viewport"));
    if let Some(pressed) = ui.input(|input| {
        input.pointer.press_origin().or(input.pointer.interact_pos()).filter(|_| input.pointer.any_pressed())
    }) {
        play.has_keyboard = tab.contains(pressed);
    }
    ui.painter().rect_filled(rect, 0.0, Color32::BLACK);
    if play.showing.is_none() {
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
