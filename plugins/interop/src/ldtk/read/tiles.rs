//! LDtk's list of tiles at pixels, as stacks in cells that draw the very same.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::grid::{Cell, ChunkGrid, Rect};
use barrow_tiles::{Flip, Placed, TileGrid};

use super::file;
use super::tilesets::Sheet;
use crate::import::Budget;
use crate::{Error, Result};

/// Puts each tile in the cell that it starts in, at the least depth at which it is drawn after all that
/// it covers. `shift` is from a tile's `px` to its top left pixel.
pub fn stack(tiles: &[file::Tile], sheet: &Sheet, grid: u32, shift: [f64; 2], budget: &mut Budget) -> Result<TileGrid> {
    /// A tile that spans more cells than this is ordered by its first ones.
    const MOST_SPAN: i32 = 16;
    let (grid, size) = (grid as i32, sheet.size as i32);
    // For each cell, the depth and the cell of the last tile that is drawn over it.
    let (mut tops, mut chunks, mut all) = (BTreeMap::<Cell, (usize, Cell)>::new(), BTreeSet::new(), Vec::new());
    for tile in tiles {
        let [x, y] = [0, 1].map(|axis| (tile.px[axis] + shift[axis]).round());
        if x.abs().max(y.abs()) >= TileGrid::WORLD.right().into() {
            return Err(Error(format!("a tile lies at ({x}, {y}), far outside the level")));
        }
        let (x, y) = (x as i32, y as i32);
        let cell = Cell::new(x.div_euclid(grid), y.div_euclid(grid));
        let last = Cell::new((x + size - 1).div_euclid(grid), (y + size - 1).div_euclid(grid));
        let covered = Rect::spanning(cell, last).intersection(Rect::new(cell.x, cell.y, MOST_SPAN, MOST_SPAN));
        let under = covered.cells().filter_map(|cell| tops.get(&cell));
        let depth = under.map(|(depth, other)| depth + usize::from(cell <= *other)).max().unwrap_or(0);
        if depth >= TileGrid::DEPTH {
            return Err(Error(format!("the cell {cell} is past the limit of {} tiles in a stack", TileGrid::DEPTH)));
        } else if chunks.insert((depth, ChunkGrid::<u8>::key_of(cell))) {
            budget.hold_chunks(1)?;
        }
        tops.extend(covered.cells().map(|covered| (covered, (depth, cell))));
        let placed = Placed {
            flip: Flip::X.when(tile.f & 1 != 0) | Flip::Y.when(tile.f & 2 != 0),
            alpha: (tile.a.unwrap_or(1.0) * 255.0).round() as u8,
            // Ours stand on the bottom of their cell.
            offset: (x.rem_euclid(grid) as i16, (y.rem_euclid(grid) + size - grid) as i16),
            ..Placed::new(sheet.tile_at(tile.src))
        };
        all.push((cell, depth, placed));
    }
    Ok(all.into_iter().collect())
}
