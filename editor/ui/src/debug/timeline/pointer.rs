//! The pointer and the keys on the timeline: scrubbing, what is under the pointer, and the menu.

use egui::{Color32, EventFilter, Key, Modifiers, PointerButton, Response, RichText, Ui};

use super::rows::{Holds, Lane, Row};
use super::{Scale, State, clock};
use crate::actions::Action;
use crate::cx::Ask;
use crate::debug::{BOOKMARK, PIN_FRAME, Request, TAKE_OVER};
use crate::play::Take;
use crate::theme::colors;
use crate::widgets::{button, capitalized, name_canvas};

/// How near a mark the pointer counts as on it.
const REACH: f32 = 5.0;
const MOST_LINES: usize = 10;

/// What is wanted of the playhead.
pub(super) enum Wish {
    Nothing,
    GoTo(u32),
    /// The next event, or else the previous.
    Event(bool),
}

/// The marks under the pointer.
#[derive(Default)]
pub(super) struct Hovered {
    /// The frame of the nearest.
    frame: Option<u32>,
    lines: Vec<(String, Color32)>,
    is_bookmark: bool,
}

impl Hovered {
    pub fn of(ui: &Ui, scale: Scale, take: &Take, row: &Row) -> Self {
        let (Some(pointer), colors) = (ui.ctx().pointer_hover_pos(), colors(ui)) else { return Self::default() };
        let (after, away) =
            (row.before(scale.frame_from(pointer.x)), |frame: &u32| (scale.x(*frame) - pointer.x).abs());
        let near = after.checked_sub(1).into_iter().chain([after]).filter_map(|index| row.frame(index));
        let frame = near.min_by(|a, b| away(a).total_cmp(&away(b))).filter(|frame| away(frame) <= REACH);
        let items = match frame {
            Some(frame) => row.before(frame)..row.before(frame + 1),
            None if matches!(row.holds, Holds::Spans(_)) => after.saturating_sub(1)..after,
            None => 0..0,
        };
        let lines = items.clone().take(MOST_LINES).filter_map(|index| row.item(take, index));
        let lines = lines.map(|item| {
            let text = if row.lane == Lane::Track(barrow_session::Track::Input) {
                capitalized(&item.text)
            } else {
                item.text.into()
            };
            (text, if item.is_bad { colors.error } else { colors.text })
        });
        let more = items.len().checked_sub(MOST_LINES + 1).map(|more| (format!("and {} more", more + 1), colors.weak));
        let is_bookmark =
            row.lane == Lane::Bookmarks && frame.is_some_and(|it| take.timeline.run().bookmarks().contains_key(&it));
        Self { frame, lines: lines.chain(more).collect(), is_bookmark }
    }
}

fn keys(ui: &Ui, response: &Response, take: &Take, state: &mut State, asks: &mut Vec<Ask>) -> Wish {
    let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let presses = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) as u32;
    let is_pressed = |key| presses(Modifiers::NONE, key) > 0;
    asks.extend(is_pressed(Key::Space).then_some(Ask::Run(&crate::actions::global::PAUSE)));
    for (key, factor) in [(Key::Plus, 2.0), (Key::Equals, 2.0), (Key::Minus, 0.5)] {
        if is_pressed(key) {
            state.window.zoom(factor);
        }
    }
    let by_event = [Key::ArrowLeft, Key::ArrowRight].map(|key| presses(Modifiers::SHIFT, key) > 0);
    match [Key::ArrowLeft, Key::ArrowRight].map(|key| presses(Modifiers::NONE, key)) {
        _ if by_event.contains(&true) => Wish::Event(by_event[1]),
        [0, 0] => Wish::Nothing,
        [back, on] => Wish::GoTo(take.timeline.frame().saturating_add(on).saturating_sub(back)),
    }
}

/// `parts` are the ruler and the tracks.
pub(super) fn read(
    ui: &Ui,
    parts: [Response; 2],
    scale: Scale,
    hovered: Hovered,
    (take, state): (&Take, &mut State),
    asks: &mut Vec<Ask>,
) -> Wish {
    let [ruler, tracks] = &parts;
    name_canvas(tracks, "Tracks");
    let mut wish = if ruler.has_focus() { keys(ui, ruler, take, state, asks) } else { Wish::Nothing };
    for response in &parts {
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let under = pointer.map(|pointer| scale.frame(pointer.x).min(take.timeline.frames()));
        let snapped = hovered.frame.filter(|_| !response.dragged()).or(under);
        let is_held = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        if response.clicked() || response.dragged_by(PointerButton::Primary) || is_held {
            let is_press = response.clicked() || !ui.input(|input| input.pointer.is_decidedly_dragging());
            let frame = if is_press { hovered.frame.or(under) } else { under };
            wish = frame.filter(|frame| *frame != take.timeline.frame() || response.clicked()).map_or(wish, Wish::GoTo);
            ruler.request_focus();
        } else if let Some(frame) = snapped.filter(|_| response.hovered() && !response.context_menu_opened()) {
            let line = (1.0, colors(ui).text.gamma_multiply(0.3));
            ui.painter_at(ruler.rect.union(tracks.rect)).vline(
                scale.x(frame),
                ruler.rect.top()..=tracks.rect.bottom(),
                line,
            );
            response.clone().on_hover_ui_at_pointer(|ui| {
                ui.set_max_width(340.0);
                ui.weak(format!("Frame {frame}, at {}", clock(take.timeline.seconds_at(frame), true)));
                hovered.lines.iter().for_each(|(line, color)| _ = ui.label(RichText::new(line).color(*color)));
            });
        }
        if response.double_clicked() && hovered.is_bookmark {
            asks.push(Ask::Run(&BOOKMARK));
        }
        state.menu_at = snapped.filter(|_| response.secondary_clicked()).unwrap_or(state.menu_at);
        response.context_menu(|ui| {
            let frame = state.menu_at;
            let is_chosen = |ui: &mut Ui, action: &Action| button(ui, action.icon, action.title).clicked();
            for action in [&TAKE_OVER, &BOOKMARK].into_iter().filter(|action| is_chosen(ui, action)).collect::<Vec<_>>()
            {
                asks.extend([Ask::Debug(Request::Moment(frame, None)), Ask::Run(action)]);
            }
            asks.extend(is_chosen(ui, &PIN_FRAME).then_some(Ask::Debug(Request::Pin(frame))));
        });
    }
    wish
}
