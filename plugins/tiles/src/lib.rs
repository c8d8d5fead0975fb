//! How a level looks: tilesets, layers, auto-tiling, and the draw list that every renderer shares.
//!
//! **Documents.** A [`Tileset`] cuts pictures into tiles, names some as sprites and holds the
//! auto-tiling [`Rule`]s. A level has a [`Grid`] and a tree of [`Layer`]s, bottom first; [`tree`]
//! finds, adds and moves them. All are cheap to clone and to compare.
//!
//! **Drawing.** [`Art`] joins the tilesets with their decoded [`Picture`]s. A [`Scene`] is a level
//! with its art, and a [`DrawList`] turns it into [`Quad`]s:
//!
//! ```
//! # use barrow_tiles::*;
//! # fn shot(terrain: barrow_engine::grid::Terrain) -> Result<Vec<u8>, PictureError> {
//! let list = DrawList::new(Scene { terrain, ..Scene::default() });
//! let hero = list.sprite("party", list.grid().cell_rect((1, 1).into()));
//! let entities = |layer: &DrawLayer| if layer.layer.kind == LayerKind::Entities { vec![hero] } else { vec![] };
//! list.render(list.frame(), 1.0, 0, entities)?.to_png()
//! # }
//! ```
//!
//! Positions are in the level's pixels, with y down. That plane is cut into chunks, the same for
//! every layer, and a chunk holds each quad that shows in it, in order. So chunks can be drawn in any
//! order, each clipped to its own rectangle, and tall or off-grid tiles still overlap rightly.
//!
//! A renderer that draws every frame keeps a [`DrawCache`]. It calls [`DrawCache::update`], then for
//! each of [`DrawList::layers`] and each of [`DrawList::keys`] in view asks for [`DrawCache::chunk`],
//! and makes [`DrawChunk::meshes`] anew only when the chunk's version has changed. Zoomed far out, it
//! keeps one reduced [`DrawList::chunk_picture`] a chunk instead, until [`DrawCache::revision`] changes.
//! Entities and areas are the caller's to draw, where their layers stand in the order.

mod art;
mod auto;
mod draw;
mod flip;
mod grid;
mod gutters;
mod layer;
mod picture;
mod pixels;
mod property;
mod tileset;

pub use art::{Art, ImageId};
pub use auto::{AutoTile, AutoTiler, Checker, Match, Noise, Outside, Pattern, Rule, RuleGroup, Template};
pub use draw::{DrawCache, DrawChunk, DrawLayer, DrawList, LaidTile, Mesh, Paint, Quad, Raster, Scene, Vertex};
pub use flip::Flip;
pub use grid::{Axis, DrawOrder, Grid, Projection};
pub use gutters::Gutters;
pub use layer::{
    Figure, Frozen, GroupLayer, ImageLayer, Layer, LayerKind, Placed, Shape, ShapeLayer, Shapes, Show, Swatch,
    TerrainLayer, TextStyle, TileGrid, TileLayer, tree,
};
pub use picture::{Picture, PictureError};
pub use pixels::{PixelRect, Point};
pub use property::{Properties, Property};
pub use tileset::{Fit, Frame, TileId, TileImage, TileInfo, Tileset};

/// For `serde(default)`: opacities and chances start whole.
fn one() -> f32 {
    1.0
}

/// For `skip_serializing_if`, beside [`one`].
fn is_one(value: &f32) -> bool {
    *value == 1.0
}
