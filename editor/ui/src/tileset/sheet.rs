//! The canvas that shows a tileset's tiles under their grid, and picks them by a click or a drag.

use barrow_tiles::{Quad, TileId};
use egui::{Color32, Modifiers, Painter, PointerButton, Pos2, Rangef, Rect, Response, Stroke, StrokeKind, Ui};

use super::Open;
use super::board::Board;
use crate::Cx;
use crate::canvas::{Camera, View, to_pixels};
use crate::theme::{OVER_ART, colors};

/// What a sheet's canvas remembers.
#[derive(Default)]
pub(super) struct SheetView {
    pub camera: Camera,
    /// Where the drag under way began, in the sheet's pixels.
    anchor: Option<Pos2>,
}

/// Tiles that a click or a drag has just picked.
pub(super) struct Picked {
    pub tiles: Vec<TileId>,
    pub modifiers: Modifiers,
}

/// The canvas as it is in this frame.
pub(super) struct Sheet<'a> {
    pub board: Board<'a>,
    pub response: Response,
    pub view: View,
    pub painter: Painter,
}

impl SheetView {
    /// Takes the rest of `ui`, and paints the tiles and the grid.
    pub fn show<'a>(&mut self, ui: &mut Ui, cx: &Cx, open: Open<'a>) -> Sheet<'a> {
        let (board, colors) = (Board::new(open, cx.art), colors(ui));
        let (response, view) = self.camera.show(ui, "Sheet", board.extent(), 6.0);
        let painter = ui.painter_at(view.rect);
        let quad = |paint: Option<_>, rect| Quad::new(paint.unwrap_or_else(|| cx.art.placeholder()), to_pixels(rect));
        painter.rect_filled(view.transform * board.sheet, 0.0, colors.raised);
        let mut quads = match board.picture {
            Some(picture) => vec![quad(Some(picture), board.sheet)],
            None => {
                let shown = board.tiles_in(view.visible().intersect(board.sheet));
                shown
                    .into_iter()
                    .filter(|_| board.sheet.is_positive())
                    .map(|tile| quad(None, board.in_sheet(tile)))
                    .collect()
            }
        };
        for (tile, rect) in board.loose.iter().filter(|(_, rect)| rect.intersects(view.visible())) {
            painter.rect_filled(view.transform * *rect, 0.0, colors.raised);
            quads.push(quad(cx.art.still_tile(&open.doc.id, *tile), *rect));
        }
        if board.picture.is_none() && board.sheet.is_positive() {
            quads.iter_mut().for_each(|quad| quad.tint.0[3] = 70);
        }
        cx.textures.paint(&painter, cx.art, &quads, view.transform);
        let sheet = Sheet { board, response, view, painter };
        sheet.grid();
        sheet
    }

    /// Follows a click or a drag over tiles.
    pub fn pick(&mut self, ui: &Ui, cx: &Cx, sheet: &Sheet) -> Option<Picked> {
        let (response, color) = (&sheet.response, OVER_ART.text);
        let pointer = response.interact_pointer_pos().map(|at| sheet.view.to_world(at));
        if response.drag_started_by(PointerButton::Primary) && !Camera::is_panning(ui, response) {
            self.anchor = ui.input(|input| input.pointer.press_origin()).map(|at| sheet.view.to_world(at));
        }
        if cx.drag_is_cancelled() || !(response.dragged() || response.drag_stopped()) {
            self.anchor = None;
        }
        let tiles = match (self.anchor, pointer) {
            (Some(anchor), Some(pointer)) => sheet.board.tiles_in(Rect::from_two_pos(anchor, pointer)),
            (_, Some(pointer)) if response.clicked() && !Camera::is_panning(ui, response) => {
                Vec::from_iter(sheet.board.tile_at(pointer))
            }
            _ => {
                sheet.mark(sheet.hovered().as_slice(), color, false);
                return None;
            }
        };
        if response.dragged() {
            sheet.mark(&tiles, color, true);
            return None;
        }
        Some(Picked { tiles, modifiers: ui.input(|input| input.modifiers) })
    }
}

impl Sheet<'_> {
    /// The tile under the pointer.
    pub fn hovered(&self) -> Option<TileId> {
        self.board.tile_at(self.view.to_world(self.response.hover_pos()?))
    }

    /// Where a tile is on screen, if it is in view.
    pub fn on_screen(&self, tile: TileId) -> Option<Rect> {
        self.board.rect_of(tile).map(|rect| self.view.transform * rect).filter(|rect| rect.intersects(self.view.rect))
    }

    /// Outlines some tiles.
    pub fn mark(&self, tiles: &[TileId], color: Color32, filled: bool) {
        let fill = if filled { color.gamma_multiply(0.12) } else { Color32::TRANSPARENT };
        for rect in tiles.iter().filter_map(|tile| self.on_screen(*tile)) {
            self.painter.rect_stroke(
                rect.shrink(if filled { 2.0 } else { 1.0 }),
                0.0,
                (1.0, OVER_ART.base),
                StrokeKind::Inside,
            );
            self.painter.rect(rect, 0.0, fill, Stroke::new(if filled { 2.0 } else { 1.0 }, color), StrokeKind::Inside);
        }
    }

    /// Draws the edges of the tiles, and tints what belongs to none: margins, gaps and what is left over.
    fn grid(&self) {
        let (board, transform) = (&self.board, self.view.transform);
        let (cells, whole) = (board.cells_over(self.view.visible()), transform * board.sheet);
        let tile = |index: i32| transform * board.in_sheet(TileId::new(index as u16, index as u16));
        if tile(0).size().min_elem() < 4.0 || !whole.is_positive() {
            return;
        }
        let (unused, line) = (
            OVER_ART.condition.gamma_multiply(0.6),
            Stroke::new(1.0, Color32::from_gray(128).gamma_multiply(if tile(0).width() < 24.0 { 0.25 } else { 0.45 })),
        );
        let across = |range: Rangef| Rect::from_x_y_ranges(range, whole.y_range());
        let down = |range: Rangef| Rect::from_x_y_ranges(whole.x_range(), range);
        let axes: [(_, _, &dyn Fn(Rangef) -> Rect); 2] =
            [(cells.x..cells.right(), board.cells.w, &across), (cells.y..cells.bottom(), board.cells.h, &down)];
        for (axis, (shown, count, strip)) in axes.into_iter().enumerate() {
            // Gap `n` lies before tile `n`, and the last runs to the end of the sheet.
            for gap in shown.start..=shown.end.min(count) {
                let from = if gap == 0 { whole.min[axis] } else { tile(gap - 1).max[axis] };
                let to = if gap == count { whole.max[axis] } else { tile(gap).min[axis] };
                if to - from > 0.01 {
                    self.painter.rect_filled(strip(Rangef::new(from, to)), 0.0, unused);
                } else {
                    let edge = strip(Rangef::point(from));
                    self.painter.line_segment([edge.min, edge.max], line);
                }
            }
        }
    }
}
