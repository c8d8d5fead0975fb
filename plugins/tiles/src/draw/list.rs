//! A level's layers, flattened and cut into chunks of quads.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use barrow_engine::color::Color;
use barrow_engine::grid::{CHUNK, Cell, Rect, Terrain};

use super::content::{Batch, Content};
use super::parallax::speed_within;
use super::quad::multiply;
use crate::{Art, Grid, Layer, LayerKind, Picture, PictureError, PixelRect, Point, Quad, Raster, tree};

/// All that decides how a level looks. Every part is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The level's grid.
    pub grid: Grid,
    /// The level's terrain.
    pub terrain: Terrain,
    /// The level's layers; none means the default stack.
    pub layers: Vec<Layer>,
    /// The project's tilesets and pictures.
    pub art: Art,
    /// The colour of each kind of terrain, for symbols that no rule draws.
    pub colors: BTreeMap<char, Color>,
    /// Whether the outlines of shapes are drawn. They are for designers, not players.
    pub outlines: bool,
    /// With the camera over this pixel, parallax moves no layer.
    pub parallax_origin: Point,
}

impl Scene {
    /// Whether all but the terrain and the layers is the same.
    pub(super) fn has_setting_of(&self, other: &Self) -> bool {
        self.art.is_same(&other.art)
            && (self.grid, &self.colors, self.outlines) == (other.grid, &other.colors, other.outlines)
    }
}

/// A layer that is not a group, with what its groups add to it.
#[derive(Clone, Debug)]
pub struct DrawLayer {
    /// The layer.
    pub layer: Layer,
    /// The level's grid, with the layer's own cell size.
    pub grid: Grid,
    /// Its offset and those of its groups.
    pub offset: Point,
    /// Its tint and opacity, and those of its groups.
    pub tint: Color,
    /// It or one of its groups is hidden, so it has no quads.
    pub hidden: bool,
    /// It or one of its groups is locked.
    pub locked: bool,
    /// Its parallax and that of its groups.
    pub speed: Point,
    pub(super) content: Content,
    extent: PixelRect,
}

impl DrawLayer {
    /// A quad in the layer's own pixels, moved and tinted as the layer is.
    pub fn place(&self, quad: Quad) -> Quad {
        let tint = if self.tint == Color::WHITE { quad.tint } else { multiply(quad.tint, self.tint) };
        Quad { dest: quad.dest.moved(self.offset), tint, ..quad }
    }

    /// The layer's cell under a point of the level.
    pub fn cell_at(&self, [x, y]: Point) -> Cell {
        self.grid.cell_at([x - self.offset[0], y - self.offset[1]])
    }

    /// Pixels outside which it draws nothing.
    pub fn extent(&self) -> PixelRect {
        self.extent
    }

    fn within(group: Option<&Self>, layer: &Layer, grid: Grid) -> Self {
        let ([x, y], tint) = group.map_or(([0.0; 2], Color::WHITE), |group| (group.offset, group.tint));
        let fade = Color([255, 255, 255, (layer.opacity * 255.0).round() as u8]);
        Self {
            layer: layer.clone(),
            grid: grid.with_cell(layer.cell()),
            offset: [x + layer.offset.0, y + layer.offset.1],
            tint: multiply(tint, multiply(layer.tint, fade)),
            hidden: layer.hidden || group.is_some_and(|group| group.hidden),
            locked: layer.locked || group.is_some_and(|group| group.locked),
            speed: speed_within(group.map_or([1.0; 2], |group| group.speed), layer),
            content: Content::Nothing,
            extent: PixelRect::default(),
        }
    }
}

/// A scene, ready to give the quads of any part. It never changes, and threads can share a clone.
#[derive(Clone, Debug)]
pub struct DrawList {
    scene: Arc<Scene>,
    layers: Arc<[DrawLayer]>,
}

impl Default for DrawList {
    fn default() -> Self {
        Self::new(Scene::default())
    }
}

impl DrawList {
    /// Prepares a scene. No quad is made until it is asked for.
    pub fn new(scene: Scene) -> Self {
        Self::after(scene, None)
    }

    /// Prepares a scene, and takes from an earlier list whatever still holds.
    pub(super) fn after(scene: Scene, earlier: Option<&Self>) -> Self {
        let earlier = earlier.filter(|earlier| earlier.scene.has_setting_of(&scene));
        let (mut groups, mut layers) = (Vec::new(), Vec::new());
        for (depth, layer) in tree::walk(&scene.layers) {
            groups.truncate(depth);
            let mut drawn = DrawLayer::within(groups.last(), layer, scene.grid);
            if matches!(layer.kind, LayerKind::Group(_)) {
                groups.push(drawn);
                continue;
            }
            if !drawn.hidden {
                drawn.content = Content::new(&drawn, &scene, earlier);
                drawn.extent = drawn.content.extent(&drawn.grid).moved(drawn.offset);
            }
            layers.push(drawn);
        }
        Self { scene: Arc::new(scene), layers: layers.into() }
    }

    /// What it draws.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The level's grid.
    pub fn grid(&self) -> &Grid {
        &self.scene.grid
    }

    /// The art that its quads refer to.
    pub fn art(&self) -> &Art {
        &self.scene.art
    }

    /// Every layer but the groups, bottom first. Other methods take a place in this list.
    pub fn layers(&self) -> &[DrawLayer] {
        &self.layers
    }

    /// One of [`Self::layers`] by its id.
    pub fn layer(&self, id: &str) -> Option<&DrawLayer> {
        self.layers.iter().find(|drawn| drawn.layer.id == id)
    }

    /// The entities layer that shows an entity: the one that it names, or else the first.
    pub fn entities_layer(&self, named: Option<&str>) -> Option<usize> {
        let all =
            || self.layers.iter().enumerate().filter(|(_, drawn)| matches!(drawn.layer.kind, LayerKind::Entities));
        all().find(|(_, drawn)| Some(drawn.layer.id.as_str()) == named).or_else(|| all().next()).map(|(index, _)| index)
    }

    /// The level's cells: its terrain's, or with no terrain the painted ones.
    pub fn cells(&self) -> Rect {
        if !self.scene.terrain.rect().is_empty() {
            return self.scene.terrain.rect();
        }
        let painted = self.layers.iter().filter_map(|drawn| match &drawn.layer.kind {
            LayerKind::Tiles(tiles) => Some(self.grid().cells_of(&drawn.grid, tiles.rows.bounds())),
            _ => None,
        });
        painted.fold(Rect::default(), Rect::union)
    }

    /// The pixels of a picture of the whole level: [`Self::frame_of`] its [`Self::cells`].
    pub fn frame(&self) -> PixelRect {
        self.frame_of(self.cells())
    }

    /// The pixels of some cells, with room for every layer's offset, as Tiled frames a map.
    pub(crate) fn frame_of(&self, cells: Rect) -> PixelRect {
        let bounds = self.grid().bounds(cells);
        let offsets = self.layers.iter().map(|drawn| drawn.offset.map(|by| by.abs().ceil().copysign(by)));
        offsets.fold(bounds, |frame, offset| frame.union(bounds.moved(offset)))
    }

    fn chunk_grid(&self) -> Grid {
        let [w, h] = self.grid().cell_size().map(|side| side as u32 * CHUNK as u32);
        Grid { cell: (w, h), ..Grid::default() }
    }

    /// The pixels of a chunk. On an orthogonal grid, those of the terrain's chunk of the same key.
    pub fn chunk_rect(&self, key: Cell) -> PixelRect {
        self.chunk_grid().cell_rect(key)
    }

    /// The keys of all chunks that overlap some pixels, empty or not.
    pub fn keys_over(&self, area: PixelRect) -> Rect {
        if area.is_empty() { Rect::default() } else { self.chunk_grid().cells_over(area) }
    }

    /// The chunks in view in which a layer may have quads. The empty space of a sparse layer costs nothing.
    pub fn keys(&self, layer: usize, view: PixelRect) -> Vec<Cell> {
        const FEW: i64 = 4096;
        let Some(drawn) = self.layers.get(layer) else { return Vec::new() };
        let all = self.keys_over(view.intersection(drawn.extent));
        if i64::from(all.w) * i64::from(all.h) <= FEW {
            return all.cells().collect();
        }
        let patches = drawn.content.patches(&drawn.grid).into_iter().map(|patch| patch.moved(drawn.offset));
        let keys: BTreeSet<_> = patches.flat_map(|patch| self.keys_over(patch.intersection(view)).cells()).collect();
        keys.into_iter().collect()
    }

    /// The quads of a layer that overlap some pixels, in order, at a time in milliseconds.
    pub fn quads(&self, layer: usize, area: PixelRect, time: u64) -> Vec<Quad> {
        self.timed_quads(layer, area, time).0
    }

    /// The quads, and the times at which they are the same.
    pub(super) fn timed_quads(&self, layer: usize, area: PixelRect, time: u64) -> (Vec<Quad>, Range<u64>) {
        let Some(drawn) = self.layers.get(layer) else { return (Vec::new(), 0..u64::MAX) };
        let mut batch = Batch::new(drawn, self.art(), area, time);
        drawn.content.draw(&mut batch);
        (batch.quads, batch.valid)
    }

    /// A sprite standing in a cell's box, which [`Grid::cell_rect`] gives. To animate it, or to give it a
    /// layer's tint and offset, see [`Self::sprite_at`] and [`DrawLayer::place`].
    pub fn sprite(&self, name: &str, cell: PixelRect) -> Quad {
        self.sprite_at(name, cell, 0)
    }

    /// A sprite standing in a cell's box, at a time in milliseconds.
    pub fn sprite_at(&self, name: &str, cell: PixelRect, time: u64) -> Quad {
        let found = self.art().find_sprite(name).and_then(|(id, tile)| {
            let paint = self.art().tile(id, tile, time)?;
            Some(super::content::fitted(paint, self.art().tileset(id)?, cell, false))
        });
        found.unwrap_or_else(|| Quad::new(self.art().placeholder(), cell))
    }

    /// A picture of some pixels at a scale and a time. After each shown layer, `extra` gives the
    /// caller's own quads for it, such as sprites, in the layer's pixels.
    pub fn render(
        &self,
        area: PixelRect,
        scale: f32,
        time: u64,
        mut extra: impl FnMut(&DrawLayer) -> Vec<Quad>,
    ) -> Result<Picture, PictureError> {
        let mut raster = Raster::new(area, scale)?;
        for (layer, drawn) in self.layers.iter().enumerate().filter(|(_, drawn)| !drawn.hidden) {
            for key in self.keys(layer, area) {
                let part = self.chunk_rect(key).intersection(area);
                raster.draw(&self.quads(layer, part, time), self.art(), Some(self.chunk_rect(key)));
            }
            let quads: Vec<_> = extra(drawn).into_iter().map(|quad| drawn.place(quad)).collect();
            raster.draw(&quads, self.art(), None);
        }
        Ok(raster.finish())
    }

    /// A picture of one chunk of some layers, with animations at their start.
    pub fn chunk_picture(&self, layers: Range<usize>, key: Cell, scale: f32) -> Result<Picture, PictureError> {
        let area = self.chunk_rect(key);
        let mut raster = Raster::new(area, scale)?;
        for layer in layers.start..layers.end.min(self.layers.len()) {
            raster.draw(&self.quads(layer, area, 0), self.art(), None);
        }
        Ok(raster.finish())
    }
}
