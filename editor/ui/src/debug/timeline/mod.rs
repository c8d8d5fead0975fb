//! The timeline: what happened when, on tracks under a playhead.

mod bookmarks;
mod find;
mod paint;
mod pointer;
mod rows;
mod ruler;
mod toolbar;
mod window;

use std::collections::BTreeSet;

use barrow_session::Track;
pub(super) use bookmarks::bookmark_here;
use egui::{Rect, Sense, Ui, UiBuilder, pos2};
use rows::{Lane, Row};
pub(super) use ruler::clock;
use window::{Scale, Window};

use crate::Workspace;
use crate::actions::global::PLAY;
use crate::cx::Ask;
use crate::play::Take;
use crate::theme::{colors, icons};
use crate::widgets::empty;

const ROW: f32 = 19.0;
const RULER: f32 = 22.0;
const OVERVIEW: f32 = 12.0;

#[derive(Default)]
pub(crate) struct State {
    /// The run that the window and the search are of.
    game: u64,
    name: String,
    window: Window,
    hidden: BTreeSet<Lane>,
    unfolded: BTreeSet<Track>,
    /// The lane that stepping by event keeps to.
    chosen: Option<Lane>,
    query: String,
    found: find::Found,
    /// The bookmark whose note is being written.
    note: Option<bookmarks::Note>,
    /// The frame that the menu was opened on.
    menu_at: u32,
}

impl State {
    fn follow(&mut self, take: &Take) {
        if std::mem::replace(&mut self.game, take.id) != take.id {
            self.found = find::Found::default();
        }
        // A run that has only been simulated again keeps its zoom.
        if self.name != take.name {
            (self.name, self.window) = (take.name.clone(), Window::default());
        }
        self.found.follow(take, &self.query, &self.hidden);
    }
}

/// Goes to the next or the previous thing that happened: on the chosen lane, or else among what was
/// searched for, or else on any track that is shown.
pub(super) fn step_by_event(workspace: &mut Workspace, forwards: bool) {
    let (state, Some(take)) = (&mut workspace.views.debug.timeline, workspace.play.take()) else { return };
    state.follow(take);
    let (rows, now) = (rows::list(take, state), take.timeline.frame());
    let is_eventful = |row: &&Row| match &row.lane {
        Lane::Track(track) => !matches!(track, Track::Input | Track::Animation),
        lane => *lane == Lane::Bookmarks,
    };
    let only = rows.iter().find(|row| Some(&row.lane) == state.chosen.as_ref());
    let mut asked = Vec::from_iter(only.or(rows.iter().find(|row| row.lane == Lane::Found)));
    if asked.is_empty() {
        asked = rows.iter().filter(is_eventful).collect();
    }
    if asked.is_empty() {
        asked = rows.iter().collect();
    }
    let near = asked.iter().filter_map(|row| row.neighbour(now, forwards));
    let frame = if forwards { near.min() } else { near.max() };
    workspace.move_playhead(|play| play.go_to(frame.unwrap_or(if forwards { u32::MAX } else { 0 }), None));
}

/// The parts of the panel under its toolbar.
struct Parts {
    names: Rect,
    ruler: Rect,
    /// The ruler and the tracks.
    canvas: Rect,
    rows: Rect,
    overview: Rect,
}

impl Parts {
    fn of(whole: Rect) -> Self {
        let left = whole.left() + (whole.width() * 0.2).clamp(70.0, 150.0);
        let bottom = (whole.bottom() - OVERVIEW).max(whole.top() + RULER);
        let canvas = Rect::from_min_max(pos2(left, whole.top()), pos2(whole.right().max(left + 40.0), bottom));
        let rows = whole.with_min_y(whole.top() + RULER).with_max_y(bottom);
        let overview = Rect::from_x_y_ranges(canvas.x_range(), bottom..=bottom + OVERVIEW);
        Self { names: rows.with_max_x(left), ruler: canvas.with_max_y(rows.top()), canvas, rows, overview }
    }
}

fn tracks(ui: &mut Ui, take: &Take, state: &mut State, is_running: bool, asks: &mut Vec<Ask>) -> pointer::Wish {
    let (whole, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let (parts, colors) = (Parts::of(whole), colors(ui));
    ui.painter().rect_filled(parts.canvas, 0.0, colors.base);
    state.window.follow(take, is_running);
    state.window.steer(ui, parts.canvas);
    state.window.overview(ui, parts.overview, take);
    let scale = state.window.scale(parts.canvas);
    let (rows, mut under_pointer, mut clicked) = (rows::list(take, state), None, None);
    let mut list = ui.new_child(UiBuilder::new().max_rect(parts.rows));
    list.spacing_mut().item_spacing.y = 0.0;
    let area = egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    let scrubbed = area.show_rows(&mut list, ROW, rows.len(), |ui, shown| {
        for (index, row) in rows.iter().enumerate().skip(shown.start).take(shown.len()) {
            let (rect, _) = ui.allocate_exact_size(egui::vec2(parts.rows.width(), ROW), Sense::hover());
            let is_chosen = state.chosen.as_ref() == Some(&row.lane);
            let click = rows::heading(ui, rect.with_max_x(parts.names.right()), row, is_chosen, &state.unfolded);
            clicked = clicked.take().or(click.map(|click| (click, row.lane.clone())));
            let lane = rect.with_min_x(parts.canvas.left());
            paint::lane(ui, lane, scale, take, row, index % 2 == 1, is_chosen);
            under_pointer = under_pointer.or(ui.rect_contains_pointer(lane).then_some(row));
        }
        // Within the list, so that its scroll bar lies over this.
        ui.interact(parts.canvas.with_min_y(parts.rows.top()), ui.id().with("tracks"), Sense::click_and_drag())
    });
    let on_ruler = ruler::show(ui, parts.ruler, scale, take);
    paint::playhead(ui, parts.canvas, scale, take);
    let hovered = under_pointer.map(|row| pointer::Hovered::of(ui, scale, take, row)).unwrap_or_default();
    drop(rows);
    match clicked {
        Some((rows::Click::Fold, Lane::Track(track))) if !state.unfolded.remove(&track) => {
            _ = state.unfolded.insert(track)
        }
        Some((rows::Click::Choose, lane)) => {
            state.chosen = Some(lane).filter(|lane| state.chosen.as_ref() != Some(lane))
        }
        _ => {}
    }
    pointer::read(ui, [on_ruler, scrubbed.inner], scale, hovered, (take, state), asks)
}

pub(crate) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(take) = workspace.play.take() else {
        let hint = &format!(
            "Press {} to play, or open a recording. Here you then rewind it, and play on from any frame.",
            PLAY.hint(ui)
        );
        return empty(ui, icons::FILM_STRIP, if workspace.play.is_on() { "Getting the run ready…" } else { hint });
    };
    workspace.views.debug.timeline.follow(take);
    toolbar::show(ui, workspace);
    bookmarks::editor(ui, workspace);
    let Workspace { play, views, out, .. } = workspace;
    let Some(take) = play.take() else { return };
    let ask = match tracks(ui, take, &mut views.debug.timeline, play.is_on() && !play.is_paused(), &mut out.asks) {
        pointer::Wish::Nothing => return,
        pointer::Wish::GoTo(frame) => Ask::Debug(super::Request::Moment(frame, None)),
        pointer::Wish::Event(forwards) => by_event(forwards),
    };
    out.asks.push(ask);
}

fn by_event(forwards: bool) -> Ask {
    Ask::Run(if forwards { &super::NEXT_EVENT } else { &super::PREVIOUS_EVENT })
}
