//! Tests of tilesets, layers, auto-tiling and drawing.
