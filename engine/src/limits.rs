//! The stated limits. Past one, Barrow refuses at once and names it.

/// Cells along a side of a level or a pipeline.
pub const SIDE: i32 = 8_192;
/// Layers in a level.
pub const LAYERS: usize = 256;
/// Entities in a level.
pub const ENTITIES: usize = 100_000;
/// Passes in a pipeline.
pub const PASSES: usize = 256;
/// Nodes on a puzzle's board.
pub const PUZZLE_NODES: usize = 64;
/// Levels in a project.
pub const LEVELS: usize = 5_000;
/// Triggers in a project.
pub const TRIGGERS: usize = 20_000;
/// Pixels along a side of an image.
pub const IMAGE_SIDE: u32 = 16_384;
/// Hours of play in a recording.
pub const RECORDING_HOURS: u64 = 8;
/// Bytes in a file.
pub const FILE_BYTES: u64 = 512_000_000;
/// Bytes in a file once it is decompressed.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// Brackets within brackets in a file.
pub const NESTING: usize = 128;
