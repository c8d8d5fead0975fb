//! The stated limits. Past one, Barrow refuses at once and names it.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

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
/// States in an animation graph, and parameters.
pub const GRAPH_STATES: usize = 1_000;
/// Transitions in an animation graph.
pub const GRAPH_TRANSITIONS: usize = 10_000;
/// Clips or events of one state of an animation graph, transitions out of one, and tests of one transition.
pub const STATE_PARTS: usize = 100;
/// Levels in a project.
pub const LEVELS: usize = 5_000;
/// Triggers in a project.
pub const TRIGGERS: usize = 20_000;
/// Pixels along a side of an image.
pub const IMAGE_SIDE: u32 = 16_384;
/// Dice in one roll.
pub const DICE: u32 = 100;
/// Sides of a die, and the size of a number that stands for dice or is added to them.
pub const DIE_SIDES: u32 = 1_000;
/// Hours of play in a recording.
pub const RECORDING_HOURS: u64 = 8;
/// Bytes in a file.
pub const FILE_BYTES: u64 = 512_000_000;
/// Bytes in a file once it is decompressed.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// Brackets within brackets in a file.
pub const NESTING: usize = 128;
/// Values in a text file.
pub const VALUES: usize = 4_000_000;
/// Cells of painted tiles in a project, counted in whole chunks; and cells of its generated levels.
pub const PROJECT_CELLS: u64 = 4 * (SIDE as u64).pow(2);
/// Pixels in the images of a project.
pub const PROJECT_PIXELS: u64 = 2 * (IMAGE_SIDE as u64).pow(2);

/// The count of a project's painted cells while its files are read. A few bytes of a file can claim thousands, so no
/// limit on files bounds them. Clones share the count.
#[derive(Clone, Debug, Default)]
pub struct Tally(Arc<AtomicU64>);

thread_local! {
    /// Serde has no way to hand a reader anything but the text. With the tally is what this thread has added to it.
    static TALLY: RefCell<Option<(Tally, u64)>> = const { RefCell::new(None) };
}

impl Tally {
    /// Counts cells, unless that passes [`PROJECT_CELLS`].
    pub fn add(&self, cells: u64) -> Result<(), String> {
        if self.0.fetch_add(cells, Ordering::Relaxed) + cells > PROJECT_CELLS {
            return Err(format!("the project is past the limit of {PROJECT_CELLS} cells of tiles in all"));
        }
        Ok(())
    }

    /// Counts here what `read` [`claim`]s, and says how much that was.
    pub fn during<T>(&self, read: impl FnOnce() -> T) -> (T, u64) {
        let outer = TALLY.replace(Some((self.clone(), 0)));
        let result = read();
        (result, TALLY.replace(outer).map_or(0, |(_, claimed)| claimed))
    }

    /// Gives a file that is read by itself a tally of its own.
    pub(crate) fn at_least_alone<T>(read: impl FnOnce() -> T) -> T {
        if TALLY.with_borrow(Option::is_some) { read() } else { Self::default().during(read).0 }
    }
}

/// Counts painted cells of the file that is being read.
pub fn claim(cells: u64) -> Result<(), String> {
    TALLY.with_borrow_mut(|tally| {
        tally.as_mut().map_or(Ok(()), |(tally, claimed)| {
            *claimed += cells;
            tally.add(cells)
        })
    })
}
