//! The page of tiles: how the sheet is cut, and selecting tiles on it.

use barrow_engine::grid::Cell;
use barrow_engine::limits;
use barrow_tiles::{TileId, Tileset};
use egui::{Align2, DragValue, FontId, Panel, Ui, vec2};

use super::board::{Board, MOST_PICKED};
use super::sheet::{Picked, Sheet, SheetView};
use super::{GO_DOWN, GO_LEFT, GO_RIGHT, GO_UP, Open, animation, details};
use crate::Cx;
use crate::actions::global::DELETE;
use crate::theme::{OVER_ART, icons};
use crate::widgets::{Pane, counted, labelled, named};

#[derive(Default)]
pub(super) struct Tiles {
    pub sheet: SheetView,
    pub selected: Vec<TileId>,
    pub animation: animation::Animating,
}

impl Tiles {
    pub fn select(&mut self, tiles: Vec<TileId>) {
        if tiles != self.selected {
            (self.selected, self.animation) = (tiles, Default::default());
        }
    }

    /// Shift or Ctrl adds to the selection, or takes out what is in it already.
    fn take(&mut self, Picked { mut tiles, modifiers }: Picked) {
        if modifiers.shift || modifiers.command {
            let picked = std::mem::replace(&mut tiles, self.selected.clone());
            if picked.iter().all(|tile| tiles.contains(tile)) {
                tiles.retain(|tile| !picked.contains(tile));
            } else {
                tiles.extend(picked.into_iter().filter(|tile| !self.selected.contains(tile)));
                tiles.truncate(MOST_PICKED);
            }
        }
        self.select(tiles);
    }
}

/// The toolbar's numbers that cut the sheet into tiles.
pub(super) fn cutting(ui: &mut Ui, cx: &mut Cx, open: Open) {
    let Tileset { tile_size: (w, h), margin, spacing, .. } = **open.tileset;
    let mut numbers = [w, h, margin, spacing];
    let fields = [
        ("Tile width", "Tile", 1, "The width of a tile, in pixels"),
        ("Tile height", "×", 1, "The height of a tile, in pixels"),
        ("Sheet margin", "Margin", 0, "Pixels before the first row and the first column"),
        ("Sheet spacing", "Spacing", 0, "Pixels between tiles"),
    ];
    for (number, (name, label, least, about)) in numbers.iter_mut().zip(fields) {
        let field = DragValue::new(number).range(least..=limits::IMAGE_SIDE).clamp_existing_to_range(false).speed(0.1);
        named(labelled(ui, label, |ui| ui.add(field)), name).on_hover_text(about);
    }
    if numbers != [w, h, margin, spacing] {
        let [w, h, margin, spacing] = numbers;
        open.edit(cx, "Cut the sheet", move |tileset| {
            (tileset.tile_size, tileset.margin, tileset.spacing) = ((w, h), margin, spacing)
        });
    }
    ui.separator();
}

fn take_actions(cx: &mut Cx, open: Open, board: &Board, page: &mut Tiles) {
    for (action, by) in [(&GO_LEFT, (-1, 0)), (&GO_RIGHT, (1, 0)), (&GO_UP, (0, -1)), (&GO_DOWN, (0, 1))] {
        if cx.take(open.doc, action) {
            let first = || board.tiles_in(board.extent()).first().copied();
            let next = page.selected.last().map_or_else(first, |tile| board.beside(*tile, Cell::from(by)));
            next.into_iter().for_each(|tile| page.select(vec![tile]));
        }
    }
    if cx.take(open.doc, &DELETE) {
        details::remove(cx, open, &page.selected);
    }
}

/// Small marks on the tiles that are sprites, are animated or have data.
fn badges(open: Open, sheet: &Sheet) {
    let colors = OVER_ART;
    let sprites = open.tileset.sprites.values().map(|tile| (*tile, Align2::LEFT_TOP, icons::TAG, colors.condition));
    let infos = open.tileset.tiles.iter().map(|info| match info.frames.is_empty() {
        true => (info.tile, Align2::RIGHT_TOP, icons::INFO, colors.area),
        false => (info.tile, Align2::RIGHT_TOP, icons::PLAY, colors.consequence),
    });
    for (tile, corner, icon, color) in sprites.chain(infos) {
        let Some(rect) = sheet.on_screen(tile).filter(|rect| rect.size().min_elem() >= 26.0) else { continue };
        let badge = corner.align_size_within_rect(vec2(12.0, 12.0), rect.shrink(1.0));
        sheet.painter.rect_filled(badge, 3.0, colors.panel);
        sheet.painter.text(badge.center(), Align2::CENTER_CENTER, icon, FontId::proportional(10.0), color);
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, open: Open, page: &mut Tiles) {
    let board = Board::new(open, cx.art);
    take_actions(cx, open, &board, page);
    page.select(page.selected.iter().copied().filter(|tile| board.rect_of(*tile).is_some()).collect());
    Pane::new(ui, Panel::right, "the tile's details", 260.0, 200.0..=420.0)
        .bare(ui)
        .show(ui, |ui| details::show(ui, cx, open, &board, page));

    let sheet = page.sheet.show(ui, cx, open);
    badges(open, &sheet);
    let first = page.selected.first().copied();
    let frames = first
        .and_then(|tile| open.tileset.info(tile))
        .iter()
        .flat_map(|info| &info.frames)
        .map(|frame| frame.tile)
        .collect::<Vec<_>>();
    sheet.mark(&frames, OVER_ART.consequence, false);
    sheet.mark(&page.selected, OVER_ART.accent, true);
    match (page.sheet.pick(ui, cx, &sheet), first) {
        (Some(picked), Some(tile)) if page.animation.is_adding => animation::add_frames(cx, open, tile, picked.tiles),
        (Some(picked), _) => {
            page.take(picked);
            ui.ctx().request_repaint();
        }
        (None, _) => {}
    }
    if let Some(tile) = sheet.hovered() {
        let names: Vec<_> = details::sprites_of(open, tile).map(|name| name.as_str()).collect();
        let rules = open
            .tileset
            .groups
            .iter()
            .flat_map(|group| &group.rules)
            .filter(|rule| rule.all_tiles().any(|own| own == tile));
        cx.status(format!("Tile {tile}   {}   in {}", names.join(", "), counted(rules.count(), "rule")));
    }
}
