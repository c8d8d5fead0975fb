//! How much an import may unpack, so that a small file cannot claim all the memory or all the day.

use barrow_engine::grid::{CHUNK, Terrain};
use barrow_engine::limits;
use barrow_tiles::Placed;

use crate::{Error, Result};

/// What an import has unpacked so far.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    held: u64,
    decoded: u64,
}

fn spend(spent: &mut u64, bytes: u64) -> Result<()> {
    *spent = spent.saturating_add(bytes);
    if *spent > limits::UNPACKED_BYTES {
        return Err(Error::new("it is past the limit of 1 GiB for a file once it is unpacked"));
    }
    Ok(())
}

impl Budget {
    /// Counts memory that is about to be held.
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        spend(&mut self.held, bytes as u64)
    }

    /// Counts new chunks of a layer of tiles.
    pub fn hold_chunks(&mut self, chunks: usize) -> Result<()> {
        self.hold(chunks.saturating_mul(size_of::<Option<Placed>>() * (CHUNK * CHUNK) as usize))
    }

    /// Counts bytes that are about to be decoded or gone through, and not kept.
    pub fn decode(&mut self, bytes: u64) -> Result<()> {
        spend(&mut self.decoded, bytes)
    }

    /// Counts a terrain that is about to be made, and refuses a size that no level can have.
    pub fn hold_terrain(&mut self, width: i64, height: i64) -> Result<(i32, i32)> {
        if width.min(height) < 0 {
            return Err(Error(format!("{width}×{height} cells is no size")));
        } else if width.max(height) > limits::SIDE.into() {
            return Err(Error(format!("{width}×{height} cells is past the limit of {} cells a side", limits::SIDE)));
        }
        self.hold((width * height) as usize * size_of_val(&Terrain::WALL))?;
        Ok((width as i32, height as i32))
    }
}
