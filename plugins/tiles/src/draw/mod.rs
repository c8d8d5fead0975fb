//! From layers to quads, and from quads to meshes or pixels.

mod cache;
mod content;
mod laid;
mod list;
mod loose;
mod parallax;
mod quad;
mod raster;

pub use cache::{DrawCache, DrawChunk};
pub use laid::LaidTile;
pub use list::{DrawLayer, DrawList, Scene};
pub use quad::{Mesh, Paint, Quad, Vertex};
pub use raster::Raster;
