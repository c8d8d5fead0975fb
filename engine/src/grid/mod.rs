//! Square cells: places, directions, rectangles, and a grid that is cheap to copy.

mod cell;
mod chunks;
mod rect;
mod terrain;

pub use cell::{Cell, Dir};
pub use chunks::{CHUNK, Chunk, ChunkGrid};
pub use rect::Rect;
pub use terrain::Terrain;
