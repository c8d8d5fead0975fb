//! All that reached a simulation from outside, and the file that holds it.

mod file;

use std::collections::BTreeMap;
use std::ops::Range;

pub use file::{Error, VERSION, Writer};

use crate::clock::TICKS_PER_SECOND;
use crate::limits;

/// The state is hashed whenever this many frames have run.
pub const HASH_EVERY: u32 = 60;
const LONGEST_TICKS: u64 = limits::RECORDING_HOURS * 3_600 * TICKS_PER_SECOND as u64;
/// A frame may take no time, so the hours alone bound nothing. This is a thousand frames a second.
const MOST_FRAMES: usize = limits::RECORDING_HOURS as usize * 3_600 * 1_000;
/// Inputs and side channels together: over a hundred a second.
const MOST_INPUTS: usize = 4_000_000;

/// Notes on a recording, each by the number of frames that had run.
pub type Bookmarks = BTreeMap<u32, String>;

/// The frames of a run, with inputs of type `I` and side channels of type `S`.
#[derive(Clone, Debug, PartialEq)]
pub struct Frames<I, S> {
    /// Each frame's length in ticks.
    pub ticks: Vec<u16>,
    /// Each input with the frame that it came in, in order.
    pub inputs: Vec<(u32, I)>,
    /// What else reached the simulation, each with the frame at whose start it came, in order.
    pub asides: Vec<(u32, S)>,
    /// Hashes of the state, each with the number of frames that had run, in order.
    pub hashes: Vec<(u32, u64)>,
    total_ticks: u64,
}

impl<I, S> Default for Frames<I, S> {
    fn default() -> Self {
        Self { ticks: Vec::new(), inputs: Vec::new(), asides: Vec::new(), hashes: Vec::new(), total_ticks: 0 }
    }
}

/// The part of a list, which is in the order of its frames, that lies in some frames.
pub fn during<T>(list: &[(u32, T)], frames: Range<u32>) -> &[(u32, T)] {
    let rest = &list[list.partition_point(|(frame, _)| *frame < frames.start)..];
    &rest[..rest.partition_point(|(frame, _)| *frame < frames.end)]
}

fn sum(ticks: &[u16]) -> u64 {
    ticks.iter().map(|ticks| u64::from(*ticks)).sum()
}

impl<I, S> Frames<I, S> {
    /// How many frames there are.
    pub fn count(&self) -> u32 {
        self.ticks.len() as u32
    }

    /// How long they last, in ticks.
    pub fn total_ticks(&self) -> u64 {
        self.total_ticks
    }

    /// How long they last, in seconds.
    pub fn seconds(&self) -> f64 {
        self.total_ticks as f64 / f64::from(TICKS_PER_SECOND)
    }

    /// Whether it has reached the most that a recording may hold.
    pub fn is_full(&self) -> bool {
        self.total_ticks >= LONGEST_TICKS
            || self.ticks.len() >= MOST_FRAMES
            || self.inputs.len() + self.asides.len() >= MOST_INPUTS
    }

    /// Adds a frame.
    pub fn push(&mut self, ticks: u16, inputs: impl IntoIterator<Item = I>) {
        let frame = self.count();
        inputs.into_iter().for_each(|input| self.inputs.push((frame, input)));
        self.ticks.push(ticks);
        self.total_ticks += u64::from(ticks);
    }

    /// Forgets all but so many frames.
    pub fn truncate(&mut self, frames: u32) {
        self.ticks.truncate(frames as usize);
        self.inputs.truncate(during(&self.inputs, 0..frames).len());
        self.asides.truncate(during(&self.asides, 0..frames).len());
        self.hashes.truncate(during(&self.hashes, 0..frames.saturating_add(1)).len());
        self.total_ticks = sum(&self.ticks);
    }

    /// The hash that the state had once this many frames had run, if one was taken then.
    pub fn hash_after(&self, frames: u32) -> Option<u64> {
        during(&self.hashes, frames..frames.saturating_add(1)).first().map(|(_, hash)| *hash)
    }
}

/// A header of type `H`, such as a seed and settings, and the frames that followed.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording<H, I, S> {
    /// How the run began.
    pub header: H,
    /// What reached it.
    pub frames: Frames<I, S>,
    /// The notes that were made on it.
    pub bookmarks: Bookmarks,
    /// The file ended early or was damaged, and these are the frames before that.
    pub cut_short: bool,
}
