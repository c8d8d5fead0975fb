//! What each kind of layer draws, and the quads of those that lie on the grid.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::{Id, hash};

use super::loose::{self, Loose, Tiling};
use crate::art::Atlas;
use crate::layer::Plane;
use crate::{
    Art, AutoTiler, DrawLayer, DrawList, DrawOrder, Fit, Flip, Grid, LayerKind, Paint, PixelRect, Placed, Projection,
    Quad, Scene, Show, Swatch, TerrainLayer, TileGrid, Tileset, tree,
};

/// A layer, with its references followed.
#[derive(Clone, Debug)]
pub(super) enum Content {
    Nothing,
    /// `spill` is how many pixels a tile can reach beyond its cell.
    Tiles {
        tiles: TileGrid,
        tilesets: Vec<Id>,
        spill: f32,
    },
    Terrain {
        terrain: Terrain,
        look: Arc<Look>,
        spill: f32,
    },
    Image(Tiling),
    Shapes(Arc<[Loose]>),
}

/// How symbols are drawn.
#[derive(Debug)]
pub(super) struct Look {
    /// The layer that this was made for, without its cells.
    pub settings: TerrainLayer,
    pub tileset: Id,
    /// `None` where the tileset is missing.
    pub tiler: Option<AutoTiler>,
    colors: BTreeMap<char, Color>,
}

impl Look {
    pub fn radius(&self) -> i32 {
        self.tiler.as_ref().map_or(0, AutoTiler::radius)
    }

    /// The plain colour under a symbol's tiles, if it has one.
    pub fn color(&self, symbol: char) -> Option<Color> {
        let plain = match (self.settings.show, &self.tiler) {
            (Show::Colors, _) | (_, None) => true,
            (Show::Both, Some(tiler)) => !tiler.knows(symbol),
            (Show::Tiles, _) => false,
        };
        // A symbol of no known kind still gets a steady colour of its own.
        let own = || Color::hex((hash::of(&symbol) as u32 & 0x7f7f7f) + 0x404040);
        (plain && symbol != TerrainLayer::EMPTY).then(|| self.colors.get(&symbol).copied().unwrap_or_else(own))
    }
}

impl Content {
    /// `before` is an earlier list with the same grid and art.
    pub fn new(drawn: &DrawLayer, scene: &Scene, before: Option<&DrawList>) -> Self {
        let earlier = before.and_then(|before| before.layer(&drawn.layer.id));
        let unchanged = earlier.filter(|old| !old.hidden && old.layer.kind == drawn.layer.kind);
        match &drawn.layer.kind {
            LayerKind::Tiles(layer) => Self::of_tiles(&layer.rows, layer.tilesets.clone(), drawn, &scene.art),
            // Checking frozen tiles reads the whole terrain, which a stroke on another layer must not cost.
            LayerKind::Terrain(layer) => match unchanged.zip(before) {
                Some((old, before)) if ground(layer, before.scene()) == ground(layer, scene) => old.content.clone(),
                _ => Self::of_terrain(layer, drawn, scene, earlier),
            },
            LayerKind::Image(layer) => Tiling::new(layer, drawn, scene).map_or(Self::Nothing, Self::Image),
            LayerKind::Shapes(layer) => {
                unchanged.map_or_else(|| Self::Shapes(loose::of_shapes(layer, scene).into()), |old| old.content.clone())
            }
            LayerKind::Entities | LayerKind::Areas | LayerKind::Group(_) => Self::Nothing,
        }
    }

    fn of_tiles(tiles: &TileGrid, tilesets: Vec<Id>, drawn: &DrawLayer, art: &Art) -> Self {
        let overhang = tilesets.iter().map(|id| overhang(art.atlas(id), &drawn.grid)).fold(0.0, f32::max);
        Self::Tiles { tiles: tiles.clone(), tilesets, spill: overhang + f32::from(tiles.reach()) }
    }

    fn of_terrain(layer: &TerrainLayer, drawn: &DrawLayer, scene: &Scene, earlier: Option<&DrawLayer>) -> Self {
        let (terrain, kinds) = ground(layer, scene);
        let tileset = layer.tileset.as_ref().unwrap_or(scene.art.main_tileset());
        let atlas = scene.art.atlas(tileset);
        if let Some(frozen) = layer.frozen.as_ref().filter(|_| layer.show != Show::Colors)
            && atlas.is_none_or(|atlas| layer.fingerprint(terrain, &atlas.tileset) == frozen.fingerprint)
        {
            return Self::of_tiles(&frozen.rows, vec![tileset.clone()], drawn, &scene.art);
        }
        let kinds = kinds.iter().chain(&layer.kinds);
        let settings = TerrainLayer { cells: None, frozen: None, kinds: kinds.cloned().collect(), ..layer.clone() };
        let look = match earlier.map(|old| &old.content) {
            Some(Self::Terrain { look, .. }) if look.settings == settings => look.clone(),
            _ => {
                let mut colors = scene.colors.clone();
                colors.extend(settings.kinds.iter().map(|kind| (kind.symbol, kind.color)));
                let tiler = atlas.map(|atlas| AutoTiler::new(layer, &atlas.tileset, drawn.grid.cell_size()));
                Arc::new(Look { settings, tileset: tileset.clone(), tiler, colors })
            }
        };
        let spill = overhang(atlas, &drawn.grid) + f32::from(look.tiler.as_ref().map_or(0, AutoTiler::reach));
        Self::Terrain { terrain: terrain.clone(), look, spill }
    }

    /// The pixels in which some cells can draw.
    pub fn touched_by(&self, grid: &Grid, cells: Rect) -> PixelRect {
        let (Self::Tiles { spill, .. } | Self::Terrain { spill, .. }) = self else { return PixelRect::default() };
        // An oblique cell's box is not within its outline.
        let skewed = matches!(grid.projection, Projection::Oblique { .. });
        if cells.is_empty() { PixelRect::default() } else { grid.bounds(cells.grown(skewed.into())).grown(*spill) }
    }

    /// Rectangles, in the layer's pixels, outside which it draws nothing.
    pub fn patches(&self, grid: &Grid) -> Vec<PixelRect> {
        match self {
            Self::Tiles { tiles, .. } => painted(tiles).map(|cells| self.touched_by(grid, cells)).collect(),
            Self::Shapes(shapes) => shapes.iter().map(|shape| shape.quad.bounds()).collect(),
            _ => vec![self.extent(grid)],
        }
    }

    /// One rectangle round all the patches.
    pub fn extent(&self, grid: &Grid) -> PixelRect {
        match self {
            Self::Nothing => PixelRect::default(),
            Self::Tiles { tiles, .. } => self.touched_by(grid, painted(tiles).fold(Rect::default(), Rect::union)),
            Self::Terrain { terrain, .. } => self.touched_by(grid, terrain.rect()),
            Self::Image(tiling) => tiling.extent,
            Self::Shapes(_) => self.patches(grid).into_iter().fold(PixelRect::default(), PixelRect::union),
        }
    }

    pub fn draw(&self, batch: &mut Batch<'_>) {
        let (grid, art) = (batch.layer.grid, batch.art);
        let in_rows = grid.projection == Projection::Orthogonal && grid.order == DrawOrder::RightDown;
        match self {
            Self::Nothing => {}
            Self::Tiles { tiles, tilesets, spill } => {
                let cells = grid.cells_over(batch.area.grown(*spill)).intersection(TileGrid::WORLD);
                let atlases: Vec<_> = tilesets.iter().map(|id| art.atlas(id)).collect();
                for plane in tiles.planes() {
                    let mut found = tiles_in(plane, cells);
                    if !(in_rows && found.is_sorted_by_key(|(cell, _)| *cell)) {
                        found.sort_by_key(|(cell, _)| grid.depth(*cell));
                    }
                    for (cell, placed) in found {
                        batch.tile(atlases.get(usize::from(placed.set)).copied().flatten(), cell, placed);
                    }
                }
            }
            Self::Terrain { terrain, look, spill } => {
                batch.colors(terrain, look);
                let Some(tiler) = look.tiler.as_ref().filter(|_| look.settings.show != Show::Colors) else { return };
                let mut tiles = tiler.tiles(terrain, grid.cells_over(batch.area.grown(*spill)));
                if !in_rows {
                    tiles
                        .chunk_by_mut(|a, b| a.rule == b.rule)
                        .for_each(|run| run.sort_by_key(|tile| grid.depth(tile.cell)));
                }
                let atlas = art.atlas(&look.tileset);
                tiles.into_iter().for_each(|tile| batch.tile(atlas, tile.cell, tile.placed));
            }
            Self::Image(tiling) => tiling.draw(batch),
            Self::Shapes(shapes) => shapes.iter().for_each(|shape| shape.draw(batch)),
        }
    }
}

/// The terrain that a layer draws, and the kinds of the layer that it takes it from.
pub(super) fn ground<'a>(layer: &'a TerrainLayer, scene: &'a Scene) -> (&'a Terrain, &'a [Swatch]) {
    let source = layer.source.as_ref().and_then(|id| tree::find(&scene.layers, id));
    let (cells, kinds) = match source.map(|source| &source.kind) {
        Some(LayerKind::Terrain(source)) => (source.cells.as_ref(), source.kinds.as_slice()),
        _ => (None, [].as_slice()),
    };
    (layer.cells.as_ref().or(cells).unwrap_or(&scene.terrain), kinds)
}

/// The cells of each chunk that was ever painted.
fn painted(tiles: &TileGrid) -> impl Iterator<Item = Rect> + '_ {
    tiles.planes().iter().flat_map(Plane::chunks).map(|(key, _)| Plane::rect_of(key))
}

fn tiles_in(plane: &Plane, cells: Rect) -> Vec<(Cell, Placed)> {
    let keys = Plane::keys_over(cells);
    let chunks: Vec<_> = if i64::from(keys.w) * i64::from(keys.h) <= 64 {
        keys.cells().filter_map(|key| Some((key, plane.chunk(key)?))).collect()
    } else {
        plane.chunks().filter(|(key, _)| keys.contains(*key)).collect()
    };
    let mut found = Vec::new();
    for (key, chunk) in chunks {
        let all = Plane::rect_of(key);
        let tile = |cell: Cell| Some((cell, chunk[((cell.y - all.y) * all.w + cell.x - all.x) as usize]?));
        found.extend(all.intersection(cells).cells().filter_map(tile));
    }
    found
}

/// How many pixels the tiles of a tileset can reach beyond a cell, however they are turned.
fn overhang(atlas: Option<&Atlas>, grid: &Grid) -> f32 {
    let Some(Atlas { tileset, largest, .. }) = atlas else { return 0.0 };
    let PixelRect { w, h, .. } = grid.cell_rect(Cell::default());
    let side = if tileset.fit == Fit::Natural { largest.0.max(largest.1) as f32 } else { w.max(h) };
    let turned = if matches!(grid.projection, Projection::Hexagonal { .. }) { side / 2.0 } else { 0.0 };
    let offset = tileset.offset.0.unsigned_abs().max(tileset.offset.1.unsigned_abs()) as f32;
    let zoom = if tileset.fit == Fit::Natural { 1.0 } else { side };
    (side - w.min(h)).max(0.0) + turned + offset * zoom
}

/// A tile in a cell's box, by its tileset's fit and offset. A tile on its side keeps its bottom left corner.
pub(super) fn fitted(paint: Paint, tileset: &Tileset, cell: PixelRect, on_its_side: bool) -> Quad {
    let [own_w, own_h] = paint.size().unwrap_or([cell.w, cell.h]);
    let [w, h] = if tileset.fit == Fit::Natural { [own_w, own_h] } else { [cell.w, cell.h] };
    let (mut zoom_x, mut zoom_y) = (w / own_w, h / own_h);
    if tileset.fit == Fit::Contain {
        (zoom_x, zoom_y) = (zoom_x.min(zoom_y), zoom_x.min(zoom_y));
    }
    let (room, size) = ([w, h], [own_w * zoom_x, own_h * zoom_y]);
    let [[room_w, room_h], [w, h]] = [room, size].map(|[w, h]| if on_its_side { [h, w] } else { [w, h] });
    let dest = PixelRect::new(cell.x + (room_w - w) / 2.0, cell.bottom() - (room_h + h) / 2.0, w, h);
    Quad::new(paint, dest.moved([tileset.offset.0 as f32 * zoom_x, tileset.offset.1 as f32 * zoom_y]))
}

/// The quads of one layer in one area, as they are gathered.
pub(super) struct Batch<'a> {
    layer: &'a DrawLayer,
    pub art: &'a Art,
    /// In the layer's own pixels.
    pub area: PixelRect,
    pub time: u64,
    pub quads: Vec<Quad>,
    /// The times at which the quads are the same.
    pub valid: Range<u64>,
}

impl<'a> Batch<'a> {
    pub fn new(layer: &'a DrawLayer, art: &'a Art, area: PixelRect, time: u64) -> Self {
        let area = area.moved(layer.offset.map(|by| -by));
        Self { layer, art, area, time, quads: Vec::new(), valid: 0..u64::MAX }
    }

    pub fn add(&mut self, quad: Quad) {
        if quad.bounds().overlaps(self.area) {
            self.quads.push(self.layer.place(quad));
        }
    }

    fn tile(&mut self, atlas: Option<&Atlas>, cell: Cell, placed: Placed) {
        let Placed { flip, offset: (x, y), .. } = placed;
        let cell = self.layer.grid.cell_rect(cell).moved([x.into(), y.into()]);
        let found =
            atlas.and_then(|atlas| Some((atlas.paint(placed.tile, self.time, &mut self.valid)?, &atlas.tileset)));
        let Some((paint, tileset)) = found else { return self.add(Quad::new(self.art.placeholder(), cell)) };
        let tint = Color([255, 255, 255, placed.alpha]);
        if matches!(self.layer.grid.projection, Projection::Hexagonal { .. }) {
            let rotation = 60.0 * f32::from(u8::from(flip.has(Flip::DIAGONAL)) + 2 * u8::from(flip.has(Flip::HEX_120)));
            let flip = Flip::X.when(flip.has(Flip::X)) | Flip::Y.when(flip.has(Flip::Y));
            self.add(Quad { flip, rotation, tint, ..fitted(paint, tileset, cell, false) });
        } else {
            self.add(Quad { flip, tint, ..fitted(paint, tileset, cell, flip.has(Flip::DIAGONAL)) });
        }
    }

    /// Plain colour for the symbols that have it.
    fn colors(&mut self, terrain: &Terrain, look: &Look) {
        let grid = self.layer.grid;
        let cells = grid.cells_over(self.area).intersection(terrain.rect());
        let (symbols, mut colors) = (terrain.symbols().read(cells), BTreeMap::new());
        for (y, row) in (cells.y..).zip(symbols.chunks(cells.w.max(1) as usize)) {
            let mut run = Rect::new(cells.x, y, 0, 1);
            for same in row.chunk_by(|a, b| a == b) {
                run = Rect::new(run.right(), y, same.len() as i32, 1);
                let Some(color) = *colors.entry(same[0]).or_insert_with(|| look.color(same[0])) else { continue };
                if grid.projection == Projection::Orthogonal {
                    self.add(Quad::solid(color, grid.bounds(run)));
                } else {
                    run.cells().for_each(|cell| self.polygon(color, &grid.outline(cell)));
                }
            }
        }
    }

    /// Fills a convex polygon with flat strips, one a pixel unless it is very tall.
    fn polygon(&mut self, color: Color, corners: &[[f32; 2]]) {
        let bounds = PixelRect::around(corners.iter().copied());
        let strips = bounds.h.ceil().min(32.0);
        for strip in 0..strips as u32 {
            let (height, top) = (bounds.h / strips, bounds.y + bounds.h * strip as f32 / strips);
            let y = top + height / 2.0;
            let edges = corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(a, b)| (a[1] <= y) != (b[1] <= y));
            let span = PixelRect::around(edges.map(|(a, b)| [a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]), top]));
            self.add(Quad::solid(color, PixelRect { h: height, ..span }));
        }
    }
}
