//! Tiled's maps, tilesets, templates and worlds, in and out.
//!
//! A JSON file is first put into the shape of its XML twin, a tree of [`element::Element`]s, so that one
//! reader serves both. An export builds such a tree too.

mod element;
mod json;
mod properties;
mod read;
mod words;
mod write;

pub use read::{import_map, import_tileset, import_world};
pub use write::export;
