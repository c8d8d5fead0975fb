//! What the editor lays over the viewport: things to ask about, the referee's knowledge, and why it has paused.

use barrow_engine::Id;
use barrow_engine::meta::Names;
use barrow_project::Name;
use barrow_session::why::Question;
use barrow_session::{Breakpoint, Field, Hit, Session, Stage};
use barrow_triggers::Note;
use egui::emath::RectTransform;
use egui::{
    Align2, Color32, CursorIcon, FontId, Frame, Label, Rect, Response, RichText, Stroke, StrokeKind, Ui, UiBuilder,
    vec2,
};

use super::Play;
use crate::actions::global;
use crate::canvas::to_rect;
use crate::cx::Ask;
use crate::debug::{ASK_WHY, NEXT_COMMAND, PREVIOUS_COMMAND, Request, question_of};
use crate::theme::{OVER_ART, colors, icons};
use crate::widgets::{button, capitalized, icon_button};

/// The referee's view lists no more flags than this.
const MOST_FLAGS: usize = 12;

/// A click on a thing inspects it, and on a door or a lever also asks why it is as it is. The referee
/// moves the party with Ctrl and a click, or by the menu.
fn pointing(ui: &Ui, picture: &Response, play: &Play, to_screen: RectTransform, asks: &mut Vec<Ask>) -> Option<()> {
    let (stage, menu_cell) = (play.stage()?, picture.id.with("cell"));
    let level = stage.compiled.levels.get(&stage.level).filter(|_| stage.hud.board.is_none())?;
    let teleport = |cell| Ask::Debug(Request::Teleport(stage.level.clone(), cell));
    if let Some(cell) = ui.data(|data| data.get_temp(menu_cell)).filter(|_| play.is_live()) {
        picture.context_menu(|ui| {
            asks.extend(button(ui, icons::MAP_PIN, "Move the party here").clicked().then(|| teleport(cell)))
        });
    }
    let cell = level.grid.cell_at(to_screen.inverse().transform_pos(picture.hover_pos()?).into());
    if !picture.context_menu_opened() {
        ui.data_mut(|data| data.insert_temp(menu_cell, cell));
    }
    let offer = |hint: String, cursor| {
        let rect = to_screen.transform_rect(to_rect(level.grid.cell_rect(cell)));
        ui.painter_at(picture.rect).rect_stroke(rect, 2, Stroke::new(2.0, OVER_ART.accent), StrokeKind::Outside);
        picture.clone().on_hover_cursor(cursor).on_hover_text_at_pointer(hint).clicked().then_some(())
    };
    if play.is_live() && ui.input(|input| input.modifiers.command) {
        return offer(format!("Click to move the party to {cell}"), CursorIcon::Crosshair)
            .map(|()| asks.push(teleport(cell)));
    }
    // What the player cannot see stays hidden from the pointer too.
    let is_seen = stage.hud.view.things.iter().any(|thing| thing.at == cell);
    let question = |id: &Id| question_of(&stage.compiled, &Name::new(Names::Entity, Some(&stage.level), id.clone()));
    let here = play.session()?.game().floor()?.on(cell).filter(|_| is_seen);
    let (field, question, name) = match here.max_by_key(|(id, _)| question(id).is_some()) {
        Some((id, entity)) => (Field::of_entity(&stage.level, id, entity), question(id), id.as_str()),
        None => (Some(Field::Cell).filter(|_| cell == stage.hud.view.at)?, None, "The party"),
    };
    let more = if question.is_some() { ", and to ask why it is as it is" } else { "" };
    offer(format!("{name}: {}\nClick to inspect it{more}.", field.read(play.session()?)), CursorIcon::Help)?;
    asks.push(Ask::Debug(Request::Inspect(field)));
    asks.extend(question.map(|question| Ask::Debug(Request::Why(question))));
    Some(())
}

fn areas(ui: &Ui, stage: &Stage, to_screen: RectTransform) {
    let (painter, color) = (ui.painter_at(*to_screen.to()), OVER_ART.area);
    for level in stage.compiled.levels.get(&stage.level).into_iter() {
        for (id, area) in level.areas.iter() {
            let rects = area.rects.iter().map(|cells| to_screen.transform_rect(to_rect(level.grid.bounds(*cells))));
            for (index, rect) in rects.enumerate().filter(|(_, rect)| rect.intersects(*to_screen.to())) {
                painter.rect(rect, 0, color.gamma_multiply(0.08), Stroke::new(1.0, color), StrokeKind::Inside);
                if index == 0 {
                    painter.text(rect.min + vec2(4.0, 2.0), Align2::LEFT_TOP, id, FontId::proportional(12.0), color);
                }
            }
        }
    }
}

fn flags(ui: &mut Ui, session: &Session, picture: Rect) {
    let flags = &session.game().state().flags;
    let lines = flags.iter().take(MOST_FLAGS).map(|(key, value)| format!("{key} = {value}"));
    let more = flags.len().checked_sub(MOST_FLAGS + 1).map(|more| format!("and {} more", more + 1));
    let text = ["Referee's view".to_owned()].into_iter().chain(lines).chain(more).collect::<Vec<_>>().join("\n");
    let galley = ui.painter().layout(text, FontId::proportional(13.0), OVER_ART.condition, picture.width() / 3.0);
    let rect = Align2::RIGHT_BOTTOM.align_size_within_rect(galley.size(), picture.shrink(14.0));
    ui.painter_at(picture).rect_filled(rect.expand(6.0), 4, OVER_ART.base);
    ui.new_child(UiBuilder::new().max_rect(rect)).add(Label::new(galley));
}

/// Why play has paused at a breakpoint, and what can be asked about that.
fn reason(hit: &Hit, session: &Session) -> (String, Option<Question>) {
    let event = session.game().event(hit.at);
    let question = match (&hit.breakpoint, event) {
        (Breakpoint::Fires(trigger), _) | (_, Some(barrow_crawl::Event::Noted(Note::Dropped { trigger, .. }))) => {
            Some(Question::Trigger(trigger.clone()))
        }
        (Breakpoint::Written(flag), _) => Some(Question::Flag(flag.clone())),
        _ => None,
    };
    let told = event.filter(|_| !matches!(hit.breakpoint, Breakpoint::Fires(_)));
    let told = told.map(|event| capitalized(&event.tell(session.game().content())));
    let breakpoint = match (&hit.breakpoint, &question) {
        (Breakpoint::Dropped(None), Some(Question::Trigger(trigger))) => Breakpoint::Dropped(Some(trigger.clone())),
        (breakpoint, _) => breakpoint.clone(),
    };
    (
        format!("Paused because {breakpoint}. {}", told.as_deref().unwrap_or("Its consequences are yet to come.")),
        question,
    )
}

/// A bar over the picture, with its buttons at the right.
fn bar(ui: &mut Ui, id: &str, (icon, color): (&str, Color32), text: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(colors(ui).selected).inner_margin(egui::Margin::symmetric(8, 5));
    egui::Panel::top(egui::Id::new(id)).frame(frame).show(ui, |ui| {
        let words = |ui: &mut Ui| (ui.label(RichText::new(icon).color(color)), ui.add(Label::new(text).wrap()));
        egui::Sides::new().shrink_left().show(ui, words, buttons)
    });
}

/// Says where in a cascade the game stands, and what became of the last edit.
pub(super) fn banner(ui: &mut Ui, play: &mut Play, asks: &mut Vec<Ask>) {
    let colors = colors(ui);
    if let Some(notice) = play.reload.notice.clone() {
        let look =
            if notice.is_ok() { (icons::ARROWS_CLOCKWISE, colors.accent) } else { (icons::WARNING, colors.warning) };
        bar(ui, "edit", look, &notice.unwrap_or_else(|why| why), |ui| {
            play.reload.notice.take_if(|_| icon_button(ui, icons::X, "Dismiss").clicked());
        });
    }
    let Some(timeline) = play.shown().map(|take| &take.timeline) else { return };
    let (text, question) =
        match (&play.hit, timeline.entry().and_then(|entry| timeline.whole().command_in_words(entry))) {
            (Some(hit), _) => reason(hit, timeline.whole()),
            (None, Some(command)) => (format!("Within frame {}, just after {command}.", timeline.frame()), None),
            (None, None) => return,
        };
    bar(ui, "breakpoint", (icons::HAND_PALM, colors.error), &text, |ui| {
        asks.extend(button(ui, icons::PLAY, "Go on").clicked().then_some(Ask::Run(&global::PAUSE)));
        [&NEXT_COMMAND, &PREVIOUS_COMMAND]
            .into_iter()
            .for_each(|action| _ = action.button_as(ui, asks, action.icon, false));
        if let Some(question) = question.filter(|_| button(ui, ASK_WHY.icon, "Why?").clicked()) {
            asks.push(Ask::Debug(Request::Why(question)));
        }
    });
}

pub(super) fn show(ui: &mut Ui, play: &Play, picture: &Response, asks: &mut Vec<Ask>) {
    let Some((stage, session)) = play.stage().zip(play.session()) else { return };
    if let Some(seen) = play.seen.map(to_rect).filter(Rect::is_positive) {
        let to_screen = RectTransform::from_to(seen, picture.rect);
        if play.is_referees_view {
            areas(ui, stage, to_screen);
        }
        pointing(ui, picture, play, to_screen, asks);
    }
    if play.is_referees_view {
        flags(ui, session, picture.rect);
    }
}
