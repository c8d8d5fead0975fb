//! Reading and painting the cells of terrain and tile layers alike.

use std::collections::BTreeMap;

use barrow_engine::grid::{CHUNK, Cell, Chunk, ChunkGrid, Dir, Rect, Terrain};
use barrow_engine::{Id, limits};
use barrow_tiles::{Grid, LayerKind, Placed, TerrainLayer, TileGrid, TileLayer, tree};

use super::{Ink, Mark, Region, Stamp};
use crate::Level;

/// Where the cells that a layer shows are kept.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// The level's terrain, on which the game is played.
    Ground,
    /// A terrain layer's own cells.
    Cells(Id),
    /// A tile layer.
    Tiles(Id),
}

/// The cells of one grid that some cells of another lie on.
pub(super) fn rescaled(rect: Rect, from: &Grid, to: &Grid) -> Rect {
    let (from, to) = (from.cell_size(), to.cell_size());
    let scaled = |cells: i32, axis: usize| f64::from(cells) * f64::from(from[axis]) / f64::from(to[axis]);
    let min = Cell::new(scaled(rect.x, 0).floor() as i32, scaled(rect.y, 1).floor() as i32);
    let size = Cell::new(scaled(rect.right(), 0).ceil() as i32, scaled(rect.bottom(), 1).ceil() as i32) - min;
    Rect::new(min.x, min.y, size.x.min(4 * limits::SIDE), size.y.min(4 * limits::SIDE))
}

fn in_chunk<T: Copy>(chunk: &Chunk<T>, cell: Cell) -> T {
    chunk[((cell.y & (CHUNK - 1)) * CHUNK + (cell.x & (CHUNK - 1))) as usize]
}

impl Target {
    /// What painting on a layer changes, if it is a terrain or a tile layer.
    pub fn of(level: &Level, layer: &str) -> Option<Self> {
        let with_cells = |id: &Id| Some(Self::Cells(id.clone())).filter(|target| target.terrain(level).is_some());
        let layer = tree::find(&level.layers, layer)?;
        match &layer.kind {
            LayerKind::Tiles(_) => Some(Self::Tiles(layer.id.clone())),
            LayerKind::Terrain(terrain) => {
                Some(with_cells(&layer.id).or_else(|| with_cells(terrain.source.as_ref()?)).unwrap_or(Self::Ground))
            }
            _ => None,
        }
    }

    /// The layer that keeps the cells.
    pub fn layer(&self) -> Option<&Id> {
        if let Self::Cells(id) | Self::Tiles(id) = self { Some(id) } else { None }
    }

    /// Whether it holds terrain, and not tiles.
    pub fn is_terrain(&self) -> bool {
        !matches!(self, Self::Tiles(_))
    }

    fn kind<'a>(&self, level: &'a Level) -> Option<&'a LayerKind> {
        Some(&tree::find(&level.layers, self.layer()?)?.kind)
    }

    fn terrain<'a>(&self, level: &'a Level) -> Option<&'a Terrain> {
        match self.kind(level) {
            Some(LayerKind::Terrain(layer)) => layer.cells.as_ref(),
            _ => (*self == Self::Ground).then_some(&level.terrain),
        }
    }

    fn tiles<'a>(&self, level: &'a Level) -> Option<&'a TileLayer> {
        if let LayerKind::Tiles(tiles) = self.kind(level)? { Some(tiles) } else { None }
    }

    /// The layout and the size of its cells.
    pub fn grid(&self, level: &Level) -> Grid {
        level.grid.with_cell(self.layer().and_then(|id| tree::find(&level.layers, id)?.cell()))
    }

    /// The cells that can be painted. Tiles have no bounds on a level without terrain.
    pub fn room(&self, level: &Level) -> Rect {
        let map = rescaled(level.terrain.rect(), &level.grid, &self.grid(level));
        match self.terrain(level) {
            Some(terrain) => terrain.rect().union(map),
            None if map.is_empty() => TileGrid::WORLD,
            None => map,
        }
    }

    /// The cells that a fill from a cell can reach: with no bounds, those round the tiles nearby.
    pub fn reach(&self, level: &Level, cell: Cell) -> Rect {
        let (room, here) = (self.room(level), Rect::spanning(cell, cell));
        match self.tiles(level).filter(|_| room == TileGrid::WORLD) {
            Some(tiles) => tiles.rows.bounds().union(here).intersection(here.grown(limits::SIDE / 8)),
            None => self.terrain(level).map_or(room, Terrain::rect),
        }
    }

    /// What a cell holds, or `None` off the map.
    pub fn mark(&self, level: &Level, cell: Cell) -> Option<Mark> {
        let Some(tiles) = self.tiles(level) else { return self.terrain(level)?.get(cell).map(Mark::Symbol) };
        let named = |placed| Some((tiles.tileset_of(placed)?.clone(), Placed { set: 0, ..placed }));
        Some(Mark::Tiles(tiles.rows.stack(cell).filter_map(named).collect()))
    }

    /// What is left where a region is cleared. The level's terrain has no empty cell, so it closes
    /// over with the kind that is most common around the region.
    pub fn blank(&self, level: &Level, region: &Region) -> Mark {
        match self {
            Self::Tiles(_) => Mark::Tiles(Vec::new()),
            Self::Cells(_) => Mark::Symbol(TerrainLayer::EMPTY),
            Self::Ground => {
                let mut counts = BTreeMap::new();
                for dir in Dir::ALL {
                    let side = region.side(dir);
                    let around = side.cells().filter_map(|cell| level.terrain.get(cell.step(dir)));
                    around.for_each(|symbol| *counts.entry(symbol).or_insert(0) += 1);
                }
                let commonest = counts.into_iter().max_by_key(|(_, count)| *count);
                Mark::Symbol(commonest.map_or(Terrain::WALL, |(symbol, _)| symbol))
            }
        }
    }

    /// Every cell within reach that holds the same as this one.
    pub fn alike(&self, level: &Level, cell: Cell) -> Region {
        fn same<T: Copy + PartialEq>(grid: &ChunkGrid<T>, rect: Rect, like: Cell) -> Region {
            let wanted = grid.get(like);
            Region::matching(rect, |key| {
                let chunk = grid.chunk(key);
                move |cell| chunk.map_or(grid.blank(), |chunk| in_chunk(chunk, cell)) == wanted
            })
        }
        let reach = Some(self.reach(level, cell)).filter(|reach| reach.contains(cell)).unwrap_or_default();
        let planes = self.tiles(level).into_iter().flat_map(|tiles| tiles.rows.planes());
        let symbols = self.terrain(level).map(|terrain| same(terrain.symbols(), reach, cell));
        planes.map(|plane| same(plane, reach, cell)).chain(symbols).fold(reach.into(), |all, same| all.and(&same))
    }

    /// What a region holds, as a stamp of the size of `frame`. Cells with no tile are holes.
    pub fn copy(&self, level: &Level, region: &Region, frame: Rect) -> Stamp {
        let (terrain, planes) = (self.terrain(level), self.tiles(level).map_or(&[][..], |tiles| tiles.rows.planes()));
        let (mut marks, mut places, mut cells) = (Vec::new(), BTreeMap::new(), ChunkGrid::new(0));
        let (mut held, mut last_place) = ((None, Vec::new()), 0);
        let (map, symbols) =
            (terrain.map_or_else(Rect::default, Terrain::rect), terrain.map(|it| it.symbols().reader()));
        for (rect, covers) in region.chunks() {
            let chunks = Vec::from_iter(planes.iter().filter_map(|it| it.chunk(ChunkGrid::<u32>::key_of(rect.min()))));
            cells.update(rect, |cell, hole| {
                let symbol = symbols.as_ref().filter(|_| map.contains(cell)).map(|symbol| symbol(cell));
                let key = |tile: Placed| (tile.set, tile.tile, tile.flip.gid_bits(), tile.alpha, tile.offset);
                let stack = || chunks.iter().filter_map(|chunk| in_chunk(chunk, cell)).map(key);
                if !covers(cell) || (symbol.is_none() && stack().next().is_none()) {
                    return hole;
                }
                // Most cells are like the one before.
                if symbol != held.0 || !stack().eq(held.1.iter().copied()) {
                    held.0 = symbol;
                    held.1.splice(.., stack());
                    last_place = places.get(&held).copied().unwrap_or_else(|| {
                        marks.extend(self.mark(level, cell));
                        places.insert(held.clone(), marks.len() as u32);
                        marks.len() as u32
                    });
                }
                last_place
            });
        }
        let cells = cells.shifted(Cell::default() - frame.min(), TileGrid::WORLD);
        Stamp { size: Cell::new(frame.w, frame.h), marks, cells }
    }

    /// Paints a region. Marks of the other sort, tiles on terrain or terrain on tiles, do nothing.
    pub fn paint(&self, level: &mut Level, region: &Region, ink: &Ink) {
        let (choose, marks) = (ink.chooser(), ink.stamp.marks());
        let terrain = match self.layer().map(|id| tree::find_mut(&mut level.layers, id).map(|layer| &mut layer.kind)) {
            None => &mut level.terrain,
            Some(Some(LayerKind::Terrain(TerrainLayer { cells: Some(cells), .. }))) => {
                // Its cells may have been made smaller since it was sized.
                let needed =
                    cells.rect().union(region.bounds().intersection(Rect::new(0, 0, limits::SIDE, limits::SIDE)));
                if needed != cells.rect() {
                    *cells = cells.cut_out(Rect::new(0, 0, needed.right(), needed.bottom()), TerrainLayer::EMPTY);
                }
                cells
            }
            Some(Some(LayerKind::Tiles(tiles))) => return paint_tiles(tiles, region, ink),
            Some(_) => return,
        };
        for (rect, covers) in region.chunks() {
            terrain.update(rect, |cell, old| match covers(cell).then(|| marks.get(choose(cell)?)).flatten() {
                Some(Mark::Symbol(symbol)) => *symbol,
                _ => old,
            });
        }
    }
}

fn paint_tiles(layer: &mut TileLayer, region: &Region, ink: &Ink) {
    if region.is_empty() || ink.stamp.is_terrain() {
        return;
    }
    let mut stack_of = |mark: &Mark| {
        let tiles = if let Mark::Tiles(tiles) = mark { tiles.as_slice() } else { &[] };
        tiles.iter().map(|(set, tile)| Placed { set: layer.placed(set, tile.tile).set, ..*tile }).collect()
    };
    let (stacks, choose): (Vec<Vec<Placed>>, _) =
        (ink.stamp.marks().iter().map(&mut stack_of).collect(), ink.chooser());
    let is_deep = stacks.iter().any(|stack| stack.len() > 1);
    for (rect, covers) in region.chunks() {
        let stack_at = |cell| covers(cell).then(|| stacks.get(choose(cell)?)).flatten();
        if !ink.stacks {
            layer.rows.update(rect, |cell, _| Some(stack_at(cell)?.first().copied()));
        }
        for cell in rect.cells().take_while(|_| ink.stacks || is_deep) {
            match stack_at(cell) {
                Some(stack) if !ink.stacks => layer.rows.set_stack(cell, stack.iter().copied()),
                Some(stack) if stack.is_empty() => _ = layer.rows.pop(cell),
                Some(stack) => stack.iter().for_each(|tile| layer.rows.push(cell, *tile)),
                None => {}
            }
        }
    }
}
