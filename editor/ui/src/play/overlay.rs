//! What the editor lays over the viewport: things to ask about, the referee's knowledge, and why it has paused.

use barrow_engine::meta::Names;
use barrow_project::Name;
use barrow_session::why::Question;
use barrow_session::{Breakpoint, Session, Stage};
use barrow_triggers::Note;
use egui::emath::RectTransform;
use egui::{Align2, FontId, Frame, Label, Rect, Response, RichText, Stroke, StrokeKind, Ui, UiBuilder, vec2};

use super::Play;
use crate::actions::global;
use crate::canvas::to_rect;
use crate::cx::Ask;
use crate::debug::{ASK_WHY, Request, question_of};
use crate::theme::{OVER_ART, colors, icons};
use crate::widgets::{button, capitalized};

/// The referee's view lists no more flags than this.
const MOST_FLAGS: usize = 12;

/// A click on a door asks why it is shut, and one on a lever asks about its flag.
fn asking(ui: &Ui, picture: &Response, stage: &Stage, to_screen: RectTransform) -> Option<Question> {
    let level = stage.compiled.levels.get(&stage.level)?;
    let cell = level.grid.cell_at(to_screen.inverse().transform_pos(picture.hover_pos()?).into());
    // What the player cannot see stays hidden from the pointer too.
    stage.hud.view.things.iter().find(|thing| thing.at == cell)?;
    let name = |id: &barrow_engine::Id| Name::new(Names::Entity, Some(&stage.level), id.clone());
    let mut here = level.entities.iter().filter(|(_, entity)| entity.at == cell);
    let (id, question) = here.find_map(|(id, _)| Some((id, question_of(&stage.compiled, &name(id))?)))?;
    let (rect, stroke) =
        (to_screen.transform_rect(to_rect(level.grid.cell_rect(cell))), Stroke::new(2.0, OVER_ART.accent));
    ui.painter_at(picture.rect).rect_stroke(rect, 2, stroke, StrokeKind::Outside);
    let hint = format!("{id}: click to ask why it is as it is");
    picture.clone().on_hover_cursor(egui::CursorIcon::Help).on_hover_text_at_pointer(hint).clicked().then_some(question)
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

/// Says at which breakpoint the game has paused.
pub(super) fn banner(ui: &mut Ui, play: &Play, asks: &mut Vec<Ask>) {
    let Some((hit, session)) = play.hit.as_ref().zip(play.session()) else { return };
    let (event, colors) = (session.game().event(hit.at), colors(ui));
    let question = match (&hit.breakpoint, event) {
        (Breakpoint::Fires(trigger), _) | (_, Some(barrow_crawl::Event::Noted(Note::Dropped { trigger, .. }))) => {
            Some(Question::Trigger(trigger.clone()))
        }
        (Breakpoint::Written(flag), _) => Some(Question::Flag(flag.clone())),
        _ => None,
    };
    let told = event.filter(|_| !matches!(hit.breakpoint, Breakpoint::Fires(_)));
    let told = told.map(|event| capitalized(&event.tell(session.game().content()))).unwrap_or_default();
    let breakpoint = match (&hit.breakpoint, &question) {
        (Breakpoint::Dropped(None), Some(Question::Trigger(trigger))) => Breakpoint::Dropped(Some(trigger.clone())),
        (breakpoint, _) => breakpoint.clone(),
    };
    let frame = Frame::new().fill(colors.selected).inner_margin(egui::Margin::symmetric(8, 5));
    egui::Panel::top("breakpoint").frame(frame).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(icons::HAND_PALM).color(colors.error));
            ui.label(format!("Paused because {}. {told}", breakpoint).trim_end());
            if let Some(question) = question.filter(|_| button(ui, ASK_WHY.icon, "Why?").clicked()) {
                asks.push(Ask::Debug(Request::Why(question)));
            }
            asks.extend(button(ui, icons::PLAY, "Go on").clicked().then_some(Ask::Run(&global::PAUSE)));
        })
    });
}

pub(super) fn show(ui: &mut Ui, play: &Play, picture: &Response, asks: &mut Vec<Ask>) {
    let Some((stage, session)) = play.stage().zip(play.session()) else { return };
    if let Some(seen) = play.seen.map(to_rect).filter(Rect::is_positive) {
        let to_screen = RectTransform::from_to(seen, picture.rect);
        if play.is_referees_view {
            areas(ui, stage, to_screen);
        }
        asks.extend(asking(ui, picture, stage, to_screen).map(|question| Ask::Debug(Request::Why(question))));
    }
    if play.is_referees_view {
        flags(ui, session, picture.rect);
    }
}
