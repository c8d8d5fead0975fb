//! The quads of layers that lie off the grid: pictures and shapes.

use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Rect};

use super::content::Batch;
use crate::pixels::turning;
use crate::{
    DrawLayer, Figure, Fit, Flip, ImageLayer, PixelRect, Projection, Quad, Scene, Shape, ShapeLayer, TileId, Tileset,
};

const OUTLINE: Color = Color::hex(0xa0a0a4);
/// Pixels along a side of a picture or a shape.
const LARGEST: f32 = 1e6;
/// Repeats of a picture in one chunk: one for each pixel, with cells of 32.
const MOST_REPEATS: usize = 1 << 20;

/// An image layer's picture, and the pixels that its repeats fill.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tiling {
    first: Quad,
    pub extent: PixelRect,
}

impl Tiling {
    pub fn new(layer: &ImageLayer, drawn: &DrawLayer, scene: &Scene) -> Option<Self> {
        let paint = scene.art.image(layer.image.as_ref()?).unwrap_or_else(|| scene.art.placeholder());
        let own = paint.size()?;
        let (size, repeats) = (layer.size.map_or(own, <[f32; 2]>::from), [layer.repeat_x, layer.repeat_y]);
        let [w, h] = [0, 1].map(|axis| match size[axis] {
            // One pixel repeated is that pixel stretched, in far fewer quads.
            _ if repeats[axis] && own[axis] == 1.0 => 4096.0,
            side if side.is_nan() => own[axis],
            side => side.clamp(1.0, LARGEST),
        });
        let level = scene.grid.bounds(scene.terrain.rect());
        // As in Tiled, a picture counts from the corner of the box round an isometric level.
        let left = if scene.grid.projection == Projection::Isometric { level.x } else { 0.0 };
        let first = Quad::new(paint, PixelRect::new(left, 0.0, w, h));
        // The level as the layer sees it, and as much again as its offset adds to a picture of it.
        let (level, mut extent) = (level.union(level.moved(drawn.offset.map(|by| -by))), first.dest);
        if layer.repeat_x && !level.is_empty() {
            (extent.x, extent.w) = (level.x, level.w);
        }
        if layer.repeat_y && !level.is_empty() {
            (extent.y, extent.h) = (level.y, level.h);
        }
        Some(Self { first, extent })
    }

    pub fn draw(&self, batch: &mut Batch<'_>) {
        let PixelRect { x: left, w, h, .. } = self.first.dest;
        let area = batch.area.intersection(self.extent).moved([-left, 0.0]);
        if area.is_empty() {
            return;
        }
        let repeats = Rect::spanning(
            Cell::new((area.x / w).floor() as i32, (area.y / h).floor() as i32),
            Cell::new(((area.right() / w).ceil() - 1.0) as i32, ((area.bottom() / h).ceil() - 1.0) as i32),
        );
        for Cell { x, y } in repeats.cells().take(MOST_REPEATS) {
            batch.add(Quad { dest: self.first.dest.moved([x as f32 * w, y as f32 * h]), ..self.first });
        }
    }
}

/// A quad of a shape, and the tile that it shows as time passes.
#[derive(Clone, Debug)]
pub(super) struct Loose {
    pub quad: Quad,
    tile: Option<(Id, TileId)>,
}

impl Loose {
    pub fn draw(&self, batch: &mut Batch<'_>) {
        if self.quad.bounds().overlaps(batch.area) {
            let art = batch.art;
            let frame =
                self.tile.as_ref().and_then(|(id, tile)| art.atlas(id)?.paint(*tile, batch.time, &mut batch.valid));
            batch.add(Quad { paint: frame.unwrap_or(self.quad.paint), ..self.quad });
        }
    }
}

/// The quads of a layer's shapes, in order.
pub(super) fn of_shapes(layer: &ShapeLayer, scene: &Scene) -> Vec<Loose> {
    let shapes = layer.drawing_order().into_iter().map(|place| &layer.shapes[place]).filter(|shape| !shape.hidden);
    let mut quads = Vec::new();
    for shape in shapes {
        if let Figure::Tile { set, tile, flip } = shape.figure {
            let tile = layer.tilesets.get(usize::from(set)).map(|id| (id.clone(), tile));
            quads.push(Loose { quad: tile_quad(shape, tile.as_ref(), flip, scene), tile });
        } else if scene.outlines {
            let (points, color) = (shape.outline(&scene.grid), layer.color.unwrap_or(OUTLINE));
            quads.extend(
                points.windows(2).map(|ends| Loose { quad: Quad::line(color, ends[0], ends[1], 1.0), tile: None }),
            );
        }
    }
    // Nothing can show a shape that is out of all proportion, and its chunks would be past counting.
    quads.retain(|loose| loose.quad.dest.w <= LARGEST && loose.quad.dest.h <= LARGEST);
    quads
}

fn tile_quad(shape: &Shape, tile: Option<&(Id, TileId)>, flip: Flip, scene: &Scene) -> Quad {
    let plain = Tileset::default();
    let found =
        tile.and_then(|(id, tile)| scene.art.atlas(id).and_then(|atlas| Some((atlas.still(*tile)?, &*atlas.tileset))));
    let (paint, tileset) = found.unwrap_or_else(|| (scene.art.placeholder(), &plain));
    let own = paint.size().unwrap_or(scene.grid.cell_size());
    let room = if shape.size.0 > 0.0 && shape.size.1 > 0.0 { shape.size.into() } else { own };
    let mut zoom = [room[0] / own[0], room[1] / own[1]];
    if tileset.fit == Fit::Contain {
        zoom = [zoom[0].min(zoom[1]); 2];
    }
    let (anchor, at) = (scene.grid.anchor_of(Some(tileset)), scene.grid.project(shape.at.into()));
    let [x, y] = turning(at, shape.rotation)([
        at[0] + room[0] * (0.5 - anchor.0) + tileset.offset.0 as f32 * zoom[0],
        at[1] + room[1] * (0.5 - anchor.1) + tileset.offset.1 as f32 * zoom[1],
    ]);
    let (w, h) = (own[0] * zoom[0], own[1] * zoom[1]);
    Quad { flip, rotation: shape.rotation, ..Quad::new(paint, PixelRect::new(x - w / 2.0, y - h / 2.0, w, h)) }
}
