//! Tilesets, tile layers, auto-tiling and the draw list of a level.
