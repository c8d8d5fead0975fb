//! Where a tileset's tiles lie on its canvas: the sheet in its own pixels, and a collection in rows under it.

use barrow_engine::grid::{Cell, Rect as Cells};
use barrow_tiles::{Art, Paint, TileId, Tileset};
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::Open;

/// One drag picks no more tiles than this.
pub(super) const MOST_PICKED: usize = 4096;

pub(super) struct Board<'a> {
    tileset: &'a Tileset,
    /// The sheet's picture, unless there is none or it is missing.
    pub picture: Option<Paint>,
    /// The sheet's pixels.
    pub sheet: Rect,
    /// The sheet's whole tiles. If it is missing, as many as the tileset speaks of.
    pub cells: Cells,
    /// The tiles of the collection.
    pub loose: Vec<(TileId, Rect)>,
}

fn tile_of(cell: Cell) -> Option<TileId> {
    Some(TileId::new(cell.x.try_into().ok()?, cell.y.try_into().ok()?))
}

impl<'a> Board<'a> {
    pub fn new(open: Open<'a>, art: &Art) -> Self {
        let tileset: &Tileset = open.tileset;
        let found = art.sheet(&open.doc.id).and_then(|(image, _)| Some((image, art.picture(image)?)));
        let (columns, rows) = match found {
            Some((_, picture)) => tileset.columns_and_rows(picture.width(), picture.height()),
            None if tileset.image.is_none() => (0, 0),
            None => tileset
                .mentioned()
                .fold((4, 4), |(x, y), tile| (x.max(tile.x.saturating_add(1)), y.max(tile.y.saturating_add(1)))),
        };
        let picture = found.map(|(image, picture)| Paint::Image { image, source: picture.rect() });
        let cells = Cells::new(0, 0, columns.into(), rows.into());
        let mut board = Self { tileset, picture, sheet: Rect::ZERO, cells, loose: Vec::new() };
        let last = tile_of(Cell::new(cells.w - 1, cells.h - 1)).map(|tile| board.in_sheet(tile).max.to_vec2());
        board.sheet =
            Rect::from_min_size(Pos2::ZERO, picture.and_then(Paint::size).map(Vec2::from).or(last).unwrap_or_default());

        let size_of =
            |tile| art.still_tile(&open.doc.id, tile).and_then(Paint::size).map_or(vec2(16.0, 16.0), Vec2::from);
        let slot = tileset.collection.iter().map(|image| size_of(image.tile)).fold(Vec2::ZERO, Vec2::max);
        let (gap, across) = ((slot.min_elem() / 8.0).ceil(), usize::from(Tileset::COLLECTION_COLUMNS));
        let top = if board.sheet.is_positive() { board.sheet.bottom() + slot.y / 2.0 } else { 0.0 };
        for (index, image) in tileset.collection.iter().enumerate() {
            let corner = pos2((index % across) as f32 * (slot.x + gap), top + (index / across) as f32 * (slot.y + gap));
            let size = size_of(image.tile);
            board.loose.push((
                image.tile,
                Rect::from_min_size(corner + vec2(((slot.x - size.x) / 2.0).floor(), slot.y - size.y), size),
            ));
        }
        board
    }

    /// All that there is to see.
    pub fn extent(&self) -> Rect {
        self.loose.iter().fold(self.sheet, |all, (_, rect)| all.union(*rect))
    }

    /// Where a tile is, or would be if the sheet were large enough.
    pub fn in_sheet(&self, tile: TileId) -> Rect {
        let pixels = self.tileset.sheet_rect(tile);
        Rect::from_min_size(pos2(pixels.x as f32, pixels.y as f32), vec2(pixels.w as f32, pixels.h as f32))
    }

    /// Where a tile is, if it is anywhere.
    pub fn rect_of(&self, tile: TileId) -> Option<Rect> {
        let loose = self.loose.iter().find(|(own, _)| *own == tile).map(|(_, rect)| *rect);
        loose.or_else(|| self.cells.contains(Cell::new(tile.x.into(), tile.y.into())).then(|| self.in_sheet(tile)))
    }

    /// The columns and rows of the sheet that some pixels touch. A gap belongs to the tiles beside it.
    pub fn cells_over(&self, area: Rect) -> Cells {
        let Tileset { tile_size: (w, h), margin, spacing, .. } = *self.tileset;
        let index = |at: f32, side: u32| {
            let pitch = (side as f32 + spacing as f32).max(1.0);
            ((at - margin as f32 + spacing as f32 / 2.0) / pitch).floor().clamp(-1.0, 65_536.0) as i32
        };
        let [first, last] = [area.min, area.max].map(|at| Cell::new(index(at.x, w), index(at.y, h)));
        Cells::spanning(first, last).intersection(self.cells)
    }

    /// The tiles that some pixels touch, in row order.
    pub fn tiles_in(&self, area: Rect) -> Vec<TileId> {
        let loose = self.loose.iter().filter(|(_, rect)| rect.intersects(area)).map(|(tile, _)| *tile);
        self.cells_over(area).cells().filter_map(tile_of).chain(loose).take(MOST_PICKED).collect()
    }

    pub fn tile_at(&self, point: Pos2) -> Option<TileId> {
        self.tiles_in(Rect::from_pos(point)).pop()
    }

    /// The tile some columns and rows from another, if there is one.
    pub fn beside(&self, tile: TileId, by: Cell) -> Option<TileId> {
        match self.loose.iter().position(|(own, _)| *own == tile) {
            Some(index) => {
                let step = by.x + by.y * i32::from(Tileset::COLLECTION_COLUMNS);
                self.loose.get(index.checked_add_signed(step as isize)?).map(|(tile, _)| *tile)
            }
            None => Some(Cell::new(tile.x.into(), tile.y.into()) + by)
                .filter(|cell| self.cells.contains(*cell))
                .and_then(tile_of),
        }
    }
}
