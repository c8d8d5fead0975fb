//! The tiles of one layer of one level.

use std::collections::BTreeMap;

use barrow_engine::grid::Cell;
use barrow_tiles::{AutoTiler, DrawLayer, DrawList, Flip, LaidTile, LayerKind, TileId, Tileset};
use serde::Serialize;

use super::layers::{Def, Sort};
use super::tilesets::Sheet;
use crate::Notes;

/// One of `gridTiles` or `autoLayerTiles`.
#[derive(Serialize)]
pub struct Tile {
    px: [i64; 2],
    src: [i64; 2],
    f: u8,
    t: u64,
    d: Vec<i64>,
    a: f32,
}

/// LDtk files each auto-layer tile under its rule and its cell, and shows no other. Imported tiles have
/// lost that, so each goes to a rule that could have drawn it there, or else to any that has the tile.
#[derive(Default)]
struct Authors {
    by_place: BTreeMap<(Cell, TileId), ((usize, usize), Cell)>,
    by_tile: BTreeMap<TileId, (usize, usize)>,
}

impl Authors {
    fn new(drawn: &DrawLayer, list: &DrawList) -> Self {
        let tileset = drawn.tilesets().first().and_then(|id| list.art().tileset(id));
        let (LayerKind::Terrain(layer), Some(tileset)) = (&drawn.layer.kind, tileset) else { return Self::default() };
        let (mut authors, mut certain) = (Self::default(), Tileset::clone(tileset));
        for (place, rule) in layer.rules(tileset) {
            rule.all_tiles().for_each(|tile| _ = authors.by_tile.entry(tile).or_insert(place));
        }
        for rule in certain.groups.iter_mut().flat_map(|group| &mut group.rules) {
            (rule.stack, rule.chance, rule.noise) = (true, 1.0, None);
        }
        let terrain = list.ground(layer).0;
        let rules: BTreeMap<_, _> = layer.rules(tileset).collect();
        // The first rule's tiles come last, and so win.
        for found in AutoTiler::new(layer, &certain, drawn.grid.cell_size()).tiles(terrain, terrain.rect()) {
            let tiles = rules.get(&found.rule).into_iter().flat_map(|rule| rule.all_tiles());
            let covered = found.cell
                + Cell::new(
                    i32::from(found.placed.offset.0).div_euclid(drawn.grid.cell_size()[0] as i32),
                    i32::from(found.placed.offset.1).div_euclid(drawn.grid.cell_size()[1] as i32),
                );
            authors.by_place.extend(tiles.map(|tile| ((covered, tile), (found.rule, found.cell))));
        }
        authors
    }

    fn of(&self, laid: &LaidTile) -> (Option<(usize, usize)>, Cell) {
        match self.by_place.get(&(laid.cell, laid.placed.tile)) {
            Some((rule, cell)) => (Some(*rule), *cell),
            None => (laid.rule.or(self.by_tile.get(&laid.placed.tile).copied()), laid.cell),
        }
    }
}

/// The tiles of one of a layer's tilesets, in a layer of so many columns and rows.
pub fn tiles(
    drawn: &DrawLayer,
    list: &DrawList,
    def: &Def,
    (set, sheet): &(u16, Sheet),
    [columns, rows]: [i64; 2],
    notes: &mut Notes,
) -> Vec<Tile> {
    let (laid, grid) = (drawn.tiles(), i64::from(def.settings.grid));
    let is_painted = def.settings.sort == Sort::Tiles;
    let authors = if !is_painted && laid.iter().any(|tile| tile.rule.is_none()) {
        Authors::new(drawn, list)
    } else {
        Authors::default()
    };
    let mut tiles = Vec::new();
    for laid in laid.iter().filter(|laid| laid.placed.set == *set) {
        let (cell, placed, spare) = (laid.cell, laid.placed, grid - i64::from(sheet.size));
        let mut px = [
            i64::from(cell.x) * grid + i64::from(placed.offset.0) + i64::from(sheet.offset.0),
            i64::from(cell.y) * grid + i64::from(placed.offset.1) + i64::from(sheet.offset.1) + spare,
        ];
        let coord = |[x, y]: [i64; 2]| x.clamp(0, (columns - 1).max(0)) + y.clamp(0, (rows - 1).max(0)) * columns;
        let d = if is_painted {
            let wanted = [0, 1].map(|axis| px[axis] - (def.settings.tile_pivot[axis] * spare as f64).round() as i64);
            let [x, y] = wanted.map(|at| (at + grid / 2).div_euclid(grid));
            px = [x * grid, y * grid];
            if !(0..columns).contains(&x) || !(0..rows).contains(&y) {
                notes.add("LDtk has no tiles outside a level, so those are left out.");
                continue;
            } else if px != wanted {
                notes.add("LDtk's painted tiles lie on the grid, so those that were off it have moved.");
            }
            vec![coord([x, y])]
        } else {
            let (rule, cell) = authors.of(laid);
            let uid = rule.and_then(|rule| def.rules.uids.get(&rule)).or(def.rules.uids.values().next());
            vec![uid.copied().unwrap_or(0), coord([cell.x.into(), cell.y.into()])]
        };
        if placed.flip.has(Flip::DIAGONAL | Flip::HEX_120) {
            notes.add("LDtk mirrors tiles but does not turn them, so turned tiles stand upright.");
        }
        let f = u8::from(placed.flip.has(Flip::X)) | u8::from(placed.flip.has(Flip::Y)) << 1;
        let a = (f32::from(placed.alpha) / 2.55).round() / 100.0;
        tiles.push(Tile { px, src: sheet.pixel(placed.tile), f, t: sheet.number(placed.tile), d, a });
    }
    tiles
}
