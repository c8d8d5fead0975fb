//! All that reached a simulation from outside, and the file that holds it.
//!
//! The file is a signature, a version, and then blocks, each with its length and a checksum: first
//! the compressed header, then one for every 60 frames, then an empty one. So a file that is cut
//! short or damaged is good up to its last whole block.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::clock::{LONGEST_FRAME, TICKS_PER_SECOND};
use crate::{hash, limits};

const SIGNATURE: &[u8] = b"BARROWREC";
/// The version of the format that this program writes, and the newest that it reads.
pub const VERSION: u8 = 1;
/// The state is hashed whenever this many frames have run.
pub const HASH_EVERY: u32 = 60;
const LONGEST_TICKS: u64 = limits::RECORDING_HOURS * 3_600 * TICKS_PER_SECOND as u64;

/// Why a recording cannot be read or written.
#[derive(Debug, thiserror::Error, PartialEq)]
pub enum Error {
    /// The signature is missing.
    #[error("it is not a Barrow recording")]
    NotARecording,
    /// A later version wrote it.
    #[error("it has recording format {0}, and this Barrow reads up to {VERSION}: use a newer Barrow")]
    Newer(u8),
    /// Not even the header is whole.
    #[error("it is damaged or cut short before its first frame")]
    Damaged,
    /// It claims or has more than a limit allows.
    #[error("it is past the limit of {0}")]
    TooLarge(&'static str),
}

/// The frames of a run, with inputs of type `I`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frames<I> {
    /// Each frame's length in ticks.
    pub ticks: Vec<u16>,
    /// Each input with the frame that it came in, in order.
    pub inputs: Vec<(u32, I)>,
    /// Hashes of the state, each with the number of frames that had run, in order.
    pub hashes: Vec<(u32, u64)>,
    #[serde(skip)]
    total_ticks: u64,
}

impl<I> Default for Frames<I> {
    fn default() -> Self {
        Self { ticks: Vec::new(), inputs: Vec::new(), hashes: Vec::new(), total_ticks: 0 }
    }
}

fn during<T>(list: &[(u32, T)], frames: std::ops::Range<u32>) -> &[(u32, T)] {
    &list[list.partition_point(|(frame, _)| *frame < frames.start)
        ..list.partition_point(|(frame, _)| *frame < frames.end)]
}

impl<I> Frames<I> {
    /// How many frames there are.
    pub fn count(&self) -> u32 {
        self.ticks.len() as u32
    }

    /// How long they last, in seconds.
    pub fn seconds(&self) -> f64 {
        self.total_ticks as f64 / f64::from(TICKS_PER_SECOND)
    }

    /// Whether it has reached the longest time that a recording may have.
    pub fn is_full(&self) -> bool {
        self.total_ticks >= LONGEST_TICKS
    }

    /// Adds a frame.
    pub fn push(&mut self, ticks: u16, inputs: impl IntoIterator<Item = I>) {
        let frame = self.count();
        self.inputs.extend(inputs.into_iter().map(|input| (frame, input)));
        self.ticks.push(ticks);
        self.total_ticks += u64::from(ticks);
    }

    /// The inputs that came in a frame.
    pub fn inputs_of(&self, frame: u32) -> impl Iterator<Item = &I> {
        during(&self.inputs, frame..frame.saturating_add(1)).iter().map(|(_, input)| input)
    }

    /// The hash that the state had once this many frames had run, if one was taken then.
    pub fn hash_after(&self, frames: u32) -> Option<u64> {
        during(&self.hashes, frames..frames.saturating_add(1)).first().map(|(_, hash)| *hash)
    }

    /// Adds a block from a file, unless its frame numbers are not those that come next.
    fn append(&mut self, block: Self) -> Option<()> {
        let (start, end) = (self.count(), self.count().checked_add(block.count())?);
        let inputs_fit = block.inputs.is_sorted_by_key(|(frame, _)| *frame)
            && block.inputs.iter().all(|(frame, _)| (start..end).contains(frame));
        let hashes_fit = block.hashes.is_sorted_by_key(|(frame, _)| *frame)
            && block.hashes.iter().all(|(frame, _)| (start..=end).contains(frame));
        (inputs_fit && hashes_fit).then(|| {
            self.total_ticks += block.ticks.iter().map(|ticks| u64::from(*ticks)).sum::<u64>();
            self.ticks.extend(block.ticks);
            self.inputs.extend(block.inputs);
            self.hashes.extend(block.hashes);
        })
    }
}

/// A header of type `H`, such as a seed and settings, and the frames that followed.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording<H, I> {
    /// How the run began.
    pub header: H,
    /// What reached it.
    pub frames: Frames<I>,
    /// The file ended early or was damaged, and these are the frames before that.
    pub cut_short: bool,
}

fn put_block(file: &mut Vec<u8>, block: &[u8]) {
    file.extend((block.len() as u32).to_le_bytes());
    file.extend((hash::of_bytes(block) as u32).to_le_bytes());
    file.extend(block);
}

fn take_block<'a>(file: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = file.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (block, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *file = rest;
    (hash::of_bytes(block) as u32 == u32::from_le_bytes(*checksum)).then_some(block)
}

impl<H: Serialize + DeserializeOwned, I: Serialize + DeserializeOwned + Clone> Recording<H, I> {
    /// The bytes of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let header = postcard::to_stdvec(&self.header).map_err(|_| Error::Damaged)?;
        if header.len() as u64 > limits::UNPACKED_BYTES {
            return Err(Error::TooLarge("1 GiB once decompressed"));
        }
        let mut file = [SIGNATURE, &[VERSION]].concat();
        put_block(&mut file, &lz4_flex::compress_prepend_size(&header));
        let (frames, mut hashed) = (&self.frames, 0);
        for start in (0..frames.count().max(1)).step_by(HASH_EVERY as usize) {
            let end = frames.count().min(start + HASH_EVERY);
            let block = Frames {
                ticks: frames.ticks[start as usize..end as usize].to_vec(),
                inputs: during(&frames.inputs, start..end).to_vec(),
                hashes: during(&frames.hashes, hashed..end + 1).to_vec(),
                total_ticks: 0,
            };
            hashed = end + 1;
            put_block(&mut file, &postcard::to_stdvec(&block).map_err(|_| Error::Damaged)?);
        }
        put_block(&mut file, &[]);
        Ok(file)
    }

    /// Reads a file as far as it is good.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let (version, mut file) =
            file.strip_prefix(SIGNATURE).and_then(|rest| rest.split_first()).ok_or(Error::NotARecording)?;
        if *version > VERSION {
            return Err(Error::Newer(*version));
        }
        let packed = take_block(&mut file).ok_or(Error::Damaged)?;
        let (size, packed) = lz4_flex::block::uncompressed_size(packed).map_err(|_| Error::Damaged)?;
        // LZ4 cannot pack more than 255 bytes into one, so a larger claim is false.
        if size as u64 > limits::UNPACKED_BYTES {
            return Err(Error::TooLarge("1 GiB once decompressed"));
        } else if size / 255 > packed.len() {
            return Err(Error::Damaged);
        }
        let header = lz4_flex::decompress(packed, size)
            .ok()
            .and_then(|bytes| postcard::from_bytes(&bytes).ok())
            .ok_or(Error::Damaged)?;
        let mut frames = Frames::default();
        let cut_short = loop {
            match take_block(&mut file) {
                Some([]) => break false,
                Some(block) if postcard::from_bytes(block).ok().and_then(|block| frames.append(block)).is_some() => {}
                _ => break true,
            }
            if frames.total_ticks > LONGEST_TICKS + u64::from(LONGEST_FRAME) {
                return Err(Error::TooLarge("8 hours"));
            }
        };
        Ok(Self { header, frames, cut_short })
    }
}
