//! Painted tiles: an unbounded grid in which a cell holds a stack of them.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::grid::{CHUNK, Cell, Chunk, ChunkGrid, Rect};
use barrow_engine::meta::{Bounds, Hidden, Names, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::{Flip, TileId};

/// A layer of painted tiles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct TileLayer {
    /// The tilesets that its tiles come from. Tiles count on their places in this list.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Names::Tileset, @Hidden)]
    pub tilesets: Vec<Id>,
    /// The width and height of a cell in pixels, if not the level's.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Bounds(1.0, 4096.0))]
    pub cell: Option<(u32, u32)>,
    /// The tiles.
    #[serde(skip_serializing_if = "TileGrid::is_empty")]
    #[reflect(ignore)]
    pub rows: TileGrid,
}

impl TileLayer {
    /// A tile of a tileset, ready to put in this layer, which lists the tileset from now on.
    pub fn placed(&mut self, tileset: &str, tile: TileId) -> Placed {
        Placed { set: enlist(&mut self.tilesets, tileset), ..Placed::new(tile) }
    }

    /// The tileset that one of its tiles comes from.
    pub fn tileset_of(&self, placed: Placed) -> Option<&Id> {
        self.tilesets.get(usize::from(placed.set))
    }
}

/// The place of a tileset in a layer's list, at the end if it is new.
pub(super) fn enlist(tilesets: &mut Vec<Id>, tileset: &str) -> u16 {
    let at = tilesets.iter().position(|id| id == tileset).unwrap_or_else(|| {
        tilesets.push(tileset.into());
        tilesets.len() - 1
    });
    u16::try_from(at).unwrap_or(u16::MAX)
}

/// A tile in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// The place of its tileset in the layer's list.
    pub set: u16,
    /// Which tile.
    pub tile: TileId,
    /// How it is mirrored and turned.
    pub flip: Flip,
    /// From 0, unseen, to 255, solid.
    pub alpha: u8,
    /// How far it lies off the grid, in pixels.
    pub offset: (i16, i16),
}

impl Placed {
    /// A plain tile of the layer's first tileset.
    pub const fn new(tile: TileId) -> Self {
        Self { set: 0, tile, flip: Flip::NONE, alpha: u8::MAX, offset: (0, 0) }
    }

    fn reach(self) -> u16 {
        self.offset.0.unsigned_abs().max(self.offset.1.unsigned_abs())
    }
}

/// The tiles at one depth of every stack.
pub(crate) type Plane = ChunkGrid<Option<Placed>>;

/// Stacks of tiles by cell. All tiles at depth 0 are drawn, then all at depth 1, and so on. Only
/// painted chunks take memory, and a clone shares them. Writes outside [`Self::WORLD`] do nothing.
#[derive(Clone, Debug, Default)]
pub struct TileGrid {
    planes: Vec<Plane>,
    /// No tile lies further off the grid than this. It never shrinks.
    reach: u16,
}

impl TileGrid {
    /// The cells that can hold tiles.
    pub const WORLD: Rect = Rect::new(-(1 << 24), -(1 << 24), 1 << 25, 1 << 25);
    /// The most tiles in one stack.
    pub const DEPTH: usize = 256;

    /// The top tile of a cell.
    pub fn get(&self, cell: Cell) -> Option<Placed> {
        self.planes.iter().rev().find_map(|plane| plane.get(cell))
    }

    /// The tiles of a cell, bottom first.
    pub fn stack(&self, cell: Cell) -> impl Iterator<Item = Placed> + '_ {
        self.planes.iter().filter_map(move |plane| plane.get(cell))
    }

    /// Makes this the only tile of a cell, or empties the cell.
    pub fn set(&mut self, cell: Cell, tile: Option<Placed>) {
        self.set_stack(cell, tile);
    }

    /// Replaces the tiles of a cell, bottom first.
    pub fn set_stack(&mut self, cell: Cell, tiles: impl IntoIterator<Item = Placed>) {
        let mut tiles = tiles.into_iter().fuse();
        for depth in 0..Self::DEPTH {
            match tiles.next() {
                None if depth >= self.planes.len() => break,
                tile => self.put(cell, depth, tile),
            }
        }
    }

    /// Lays a tile on top of those in a cell, unless the same is on top already.
    pub fn push(&mut self, cell: Cell, tile: Placed) {
        if self.get(cell) != Some(tile) {
            let top = self.planes.iter().rposition(|plane| plane.get(cell).is_some());
            self.put(cell, top.map_or(0, |top| top + 1), Some(tile));
        }
    }

    /// Takes the top tile off a cell.
    pub fn pop(&mut self, cell: Cell) -> Option<Placed> {
        let (plane, tile) = self.planes.iter_mut().rev().find_map(|plane| plane.get(cell).map(|tile| (plane, tile)))?;
        plane.set(cell, None);
        Some(tile)
    }

    /// Writes one depth of a cell, and leaves the others.
    pub fn put(&mut self, cell: Cell, depth: usize, tile: Option<Placed>) {
        if Self::WORLD.contains(cell) && depth < Self::DEPTH {
            self.reach = self.reach.max(tile.map_or(0, Placed::reach));
            self.plane_mut(depth).set(cell, tile);
        }
    }

    /// Gives each cell of a rectangle the one tile that `new` returns, or leaves its stack as it is
    /// on `None`; `Some(None)` empties it. `new` gets the bottom tile. Far faster than [`Self::set`] on each.
    pub fn update(&mut self, rect: Rect, mut new: impl FnMut(Cell, Option<Placed>) -> Option<Option<Placed>>) {
        let (stacked, mut reach, mut replaced) = (self.planes.len() > 1, self.reach, Vec::new());
        self.plane_mut(0).update(rect.intersection(Self::WORLD), |cell, old| {
            let Some(tile) = new(cell, old) else { return old };
            reach = reach.max(tile.map_or(0, Placed::reach));
            replaced.extend(stacked.then_some(cell));
            tile
        });
        self.reach = reach;
        for run in replaced.chunk_by(|a, b| Plane::key_of(*a) == Plane::key_of(*b)) {
            for plane in self.planes.iter_mut().skip(1).filter(|plane| plane.chunk(Plane::key_of(run[0])).is_some()) {
                run.iter().for_each(|cell| plane.set(*cell, None));
            }
        }
    }

    fn plane_mut(&mut self, depth: usize) -> &mut Plane {
        if self.planes.len() <= depth {
            self.planes.resize_with(depth + 1, Plane::default);
        }
        &mut self.planes[depth]
    }

    /// Every tile with its cell and its depth: depth by depth, and chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, usize, Placed)> + '_ {
        let planes = self.planes.iter().enumerate();
        planes.flat_map(|(depth, plane)| plane.iter().filter_map(move |(cell, tile)| Some((cell, depth, tile?))))
    }

    /// Whether it has no tile.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The smallest rectangle that holds every tile's cell.
    pub fn bounds(&self) -> Rect {
        let mut bounds = Rect::default();
        for (key, chunk) in self.planes.iter().flat_map(Plane::chunks) {
            let rect = Plane::rect_of(key);
            if bounds.intersection(rect) != rect {
                let painted = rect.cells().zip(chunk.iter()).filter(|(_, tile)| tile.is_some());
                bounds = painted.fold(bounds, |bounds, (cell, _)| bounds.union(Rect::spanning(cell, cell)));
            }
        }
        bounds
    }

    /// The tiles moved by some cells. With `keep`, only those that land in it.
    pub fn shifted(&self, by: Cell, keep: Option<Rect>) -> Self {
        let keep = keep.map_or(Self::WORLD, |keep| keep.intersection(Self::WORLD));
        Self { planes: self.planes.iter().map(|plane| plane.shifted(by, keep)).collect(), reach: self.reach }
    }

    /// The tiles by depth, for bulk reads.
    pub fn planes(&self) -> &[ChunkGrid<Option<Placed>>] {
        &self.planes
    }

    pub(crate) fn reach(&self) -> u16 {
        self.reach
    }

    /// The planes of two grids side by side. A depth that one lacks is empty there.
    pub(crate) fn paired(&self, other: &Self) -> Vec<(Plane, Plane)> {
        let at = |grid: &Self, depth: usize| grid.planes.get(depth).cloned().unwrap_or_default();
        (0..self.planes.len().max(other.planes.len())).map(|depth| (at(self, depth), at(other, depth))).collect()
    }
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        self.paired(other).iter().all(|(ours, theirs)| ours == theirs)
    }
}

/// Gathers many tiles, and makes each chunk once.
#[derive(Default)]
pub(super) struct Builder {
    places: BTreeMap<(usize, Cell), usize>,
    chunks: Vec<Box<Chunk<Option<Placed>>>>,
    last: Option<((usize, Cell), usize)>,
    reach: u16,
}

impl Builder {
    fn turn_to(&mut self, key: (usize, Cell)) -> usize {
        let place = *self.places.entry(key).or_insert_with(|| {
            self.chunks.push(Box::new([None; _]));
            self.chunks.len() - 1
        });
        self.last = Some((key, place));
        place
    }

    /// Returns the tile that was there.
    #[inline]
    pub fn put(&mut self, cell: Cell, depth: usize, tile: Placed) -> Option<Placed> {
        let key = (depth, Plane::key_of(cell));
        let place = match self.last {
            Some((last, place)) if last == key => place,
            _ => self.turn_to(key),
        };
        self.reach = self.reach.max(tile.reach());
        self.chunks[place][(cell.y.rem_euclid(CHUNK) * CHUNK + cell.x.rem_euclid(CHUNK)) as usize].replace(tile)
    }

    #[inline]
    pub(crate) fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub fn finish(self) -> TileGrid {
        let mut grid = TileGrid { planes: Vec::new(), reach: self.reach };
        let mut places = Vec::from_iter(self.places);
        places.sort_unstable_by_key(|(_, place)| *place);
        for (((depth, key), _), tiles) in places.into_iter().zip(self.chunks) {
            grid.plane_mut(depth).set_chunk(key, tiles.into());
        }
        grid
    }
}

/// The fast way to make a large grid, from what [`TileGrid::iter`] gives.
impl FromIterator<(Cell, usize, Placed)> for TileGrid {
    fn from_iter<I: IntoIterator<Item = (Cell, usize, Placed)>>(tiles: I) -> Self {
        let mut builder = Builder::default();
        for (cell, depth, tile) in tiles {
            if Self::WORLD.contains(cell) && depth < Self::DEPTH {
                builder.put(cell, depth, tile);
            }
        }
        builder.finish()
    }
}
