//! The frames of an animated tile, and a preview that runs only while it is asked to.

use std::time::Duration;

use barrow_tiles::{Frame, TileId};
use egui::{Button, DragValue, Sense, Ui, Vec2};

use super::tiles::Tiles;
use super::{ANIMATE, Open, PLAY_ANIMATION};
use crate::Cx;
use crate::theme::{colors, icons};
use crate::widgets::{button, enabled, icon_button, named, section};

/// More frames than this would make a list too long to use.
const MOST_FRAMES: usize = 256;

/// How the selected tile's animation is being worked on.
#[derive(Default)]
pub(super) struct Animating {
    /// The time at which the preview began, while it runs.
    playing: Option<f64>,
    /// Tiles that are picked on the sheet become frames.
    pub is_adding: bool,
}

fn frames_of(open: Open<'_>, tile: TileId) -> &[Frame] {
    open.tileset.info(tile).map(|info| info.frames.as_slice()).unwrap_or_default()
}

impl Animating {
    /// The tile that shows in place of `tile` now. While it plays, it asks for a frame when the next is due.
    pub fn shown(&self, ui: &Ui, open: Open, tile: TileId) -> TileId {
        let frames = frames_of(open, tile);
        let length: u64 = frames.iter().map(|frame| u64::from(frame.ms)).sum();
        let Some(began) = self.playing.filter(|_| length > 0) else { return tile };
        let mut time = ((ui.input(|input| input.time) - began) * 1000.0) as u64 % length;
        for frame in frames {
            let Some(rest) = time.checked_sub(frame.ms.into()) else {
                ui.ctx().request_repaint_after(Duration::from_millis(u64::from(frame.ms) - time));
                return frame.tile;
            };
            time = rest;
        }
        tile
    }
}

fn edit(cx: &mut Cx, open: Open, label: &str, tile: TileId, change: impl FnOnce(&mut Vec<Frame>) + 'static) {
    open.edit(cx, label, move |tileset| tileset.edit_info(tile, |info| change(&mut info.frames)));
}

/// Adds frames that last as long as the last one. A tile is its own first frame.
pub(super) fn add_frames(cx: &mut Cx, open: Open, tile: TileId, tiles: Vec<TileId>) {
    if frames_of(open, tile).len() + tiles.len() > MOST_FRAMES {
        return cx.notify(Err(format!("the editor makes animations of {MOST_FRAMES} frames at most")));
    }
    edit(cx, open, "Add frames", tile, move |frames| {
        let own = (frames.is_empty() && tiles.first().is_some_and(|first| *first != tile)).then_some(tile);
        let like = frames.last().copied().unwrap_or_default();
        frames.extend(own.into_iter().chain(tiles).map(|tile| Frame { tile, ..like }));
    });
}

fn frame_row(ui: &mut Ui, cx: &mut Cx, open: Open, tile: TileId, (index, frame): (usize, Frame), is_shown: bool) {
    let (number, count) = (index + 1, frames_of(open, tile).len());
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(26.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, if is_shown { colors(ui).accent } else { colors(ui).base });
    open.paint_tile(ui, cx, frame.tile, rect.shrink(1.0));
    let mut ms = frame.ms;
    let field = ui.add(DragValue::new(&mut ms).range(1..=3_600_000).clamp_existing_to_range(false).suffix(" ms"));
    named(field, &format!("Duration of frame {number}"));
    if ms != frame.ms {
        edit(cx, open, "Time a frame", tile, move |frames| {
            frames.get_mut(index).into_iter().for_each(|frame| frame.ms = ms)
        });
    }
    ui.spacing_mut().item_spacing.x = 0.0;
    if icon_button(ui, icons::EQUALS, &format!("Make every frame as long as frame {number}")).clicked() {
        edit(cx, open, "Time all frames", tile, move |frames| frames.iter_mut().for_each(|frame| frame.ms = ms));
    }
    for (icon, way, other) in
        [(icons::ARROW_UP, "earlier", index.checked_sub(1)), (icons::ARROW_DOWN, "later", Some(number))]
    {
        let other = other.filter(|other| *other < count);
        let moved =
            enabled(ui, other.is_some(), |ui| icon_button(ui, icon, &format!("Move frame {number} {way}"))).inner;
        if let Some(other) = other.filter(|_| moved.clicked()) {
            edit(cx, open, "Move a frame", tile, move |frames| {
                _ = (frames.len() == count).then(|| frames.swap(index, other))
            });
        }
    }
    if icon_button(ui, icons::X, &format!("Remove frame {number}")).clicked() {
        edit(cx, open, "Remove a frame", tile, move |frames| _ = (index < frames.len()).then(|| frames.remove(index)));
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, open: Open, page: &mut Tiles) {
    let Some(&tile) = page.selected.first() else { return };
    section(ui, "Animation");
    if page.selected.len() > 1 {
        let pressed =
            button(ui, ANIMATE.icon, ANIMATE.title).on_hover_text("They become the frames of the first").clicked();
        if pressed || cx.take(open.doc, &ANIMATE) {
            let frames: Vec<_> =
                page.selected.iter().take(MOST_FRAMES).map(|&tile| Frame { tile, ..Frame::default() }).collect();
            edit(cx, open, "Animate tiles", tile, move |own| *own = frames);
            page.select(vec![tile]);
        }
        return;
    }
    let (frames, state) = (frames_of(open, tile), &mut page.animation);
    state.is_adding |= cx.take(open.doc, &ANIMATE);
    if state.is_adding && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        state.is_adding = false;
    }
    if cx.take(open.doc, &PLAY_ANIMATION) {
        state.playing = state.playing.xor(Some(ui.input(|input| input.time)));
        ui.ctx().request_repaint();
    }
    state.playing = state.playing.filter(|_| !frames.is_empty());
    ui.horizontal(|ui| {
        let adder = Button::new(format!("{}  Add frames", icons::PLUS)).selected(state.is_adding);
        state.is_adding ^= named(ui.add(adder), "Add frames").clicked();
        if !frames.is_empty() {
            PLAY_ANIMATION.button(ui, cx, state.playing.is_some());
            ui.weak(format!("{:.2} s", frames.iter().map(|frame| f64::from(frame.ms)).sum::<f64>() / 1000.0));
        }
    });
    if state.is_adding {
        ui.colored_label(colors(ui).accent, "Click tiles in the sheet. Escape ends.");
    }
    let shown = state.playing.map(|_| state.shown(ui, open, tile));
    for (index, frame) in frames.iter().copied().enumerate().take(MOST_FRAMES) {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| frame_row(ui, cx, open, tile, (index, frame), shown == Some(frame.tile)))
        });
    }
}
