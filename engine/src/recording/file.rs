//! The recording's file.
//!
//! It is a signature, a version, and then blocks, each with its length and a checksum: first the
//! compressed header, then frames, 60 at most to a block, and bookmarks, of which the last block
//! counts, and at last an empty one. So it can be written as the game goes, and a file that is cut
//! short or damaged is good up to its last whole block.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Bookmarks, Frames, HASH_EVERY, LONGEST_TICKS, MOST_FRAMES, MOST_INPUTS, Recording, during, sum};
use crate::{hash, limits};

const SIGNATURE: &[u8] = b"BARROWREC";
/// The version of the format that this program writes, and the newest that it reads.
pub const VERSION: u8 = 1;
const FRAMES: u8 = 0;
const BOOKMARKS: u8 = 1;
/// The frame that fills a recording may take it this far past its limit of inputs.
const LAST_INPUTS: usize = 100_000;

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

const UNPACKED: Error = Error::TooLarge("1 GiB once decompressed");

fn encoded(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    postcard::to_stdvec(value).map_err(|_| Error::Damaged)
}

/// Makes a file's bytes a part at a time.
#[derive(Debug)]
pub struct Writer {
    bytes: Vec<u8>,
    frames: u32,
}

impl Writer {
    /// Begins a file.
    pub fn new(header: &impl Serialize) -> Result<Self, Error> {
        let header = encoded(header)?;
        if header.len() as u64 > limits::UNPACKED_BYTES {
            return Err(UNPACKED);
        }
        let mut writer = Self { bytes: [SIGNATURE, &[VERSION]].concat(), frames: 0 };
        writer.block(&lz4_flex::compress_prepend_size(&header));
        Ok(writer)
    }

    fn block(&mut self, block: &[u8]) {
        self.bytes.extend((block.len() as u32).to_le_bytes());
        self.bytes.extend((hash::of_bytes(block) as u32).to_le_bytes());
        self.bytes.extend(block);
    }

    /// Adds the frames that come next, which count from 0 among themselves.
    pub fn frames<I: Serialize, S: Serialize>(&mut self, frames: &Frames<I, S>) -> Result<(), Error> {
        fn from<T>(start: u32, list: &[(u32, T)]) -> Vec<(u32, &T)> {
            list.iter().map(|(frame, item)| (frame - start, item)).collect()
        }
        let mut hashed = 0;
        for start in (0..frames.count().max(frames.hashes.len().min(1) as u32)).step_by(HASH_EVERY as usize) {
            let end = frames.count().min(start + HASH_EVERY);
            let hashes = during(&frames.hashes, std::mem::replace(&mut hashed, end + 1)..end + 1).iter();
            self.block(&encoded(&(
                FRAMES,
                self.frames + start,
                &frames.ticks[start as usize..end as usize],
                from(start, during(&frames.inputs, start..end)),
                from(start, during(&frames.asides, start..end)),
                Vec::from_iter(hashes.map(|(frame, hash)| (frame - start, hash.to_le_bytes()))),
            ))?);
        }
        self.frames += frames.count();
        Ok(())
    }

    /// Adds the bookmarks, in the place of any before.
    pub fn bookmarks(&mut self, bookmarks: &Bookmarks) -> Result<(), Error> {
        encoded(&(BOOKMARKS, bookmarks)).map(|block| self.block(&block))
    }

    /// Says that the file is whole.
    pub fn end(&mut self) {
        self.block(&[]);
    }

    /// The bytes that have been made since they were last taken.
    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}

fn take_block<'a>(file: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = file.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (block, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *file = rest;
    (hash::of_bytes(block) as u32 == u32::from_le_bytes(*checksum)).then_some(block)
}

fn take<T: DeserializeOwned>(block: &mut &[u8]) -> Result<T, Error> {
    let (value, rest) = postcard::take_from_bytes(block).map_err(|_| Error::Damaged)?;
    *block = rest;
    Ok(value)
}

/// A list, unless it claims more than `most` items.
fn take_list<T: DeserializeOwned>(block: &mut &[u8], most: usize, otherwise: Error) -> Result<Vec<T>, Error> {
    let count = take::<u64>(block)?;
    if count > most as u64 { Err(otherwise) } else { (0..count).map(|_| take(block)).collect() }
}

/// A list that counts from `start`, unless its frames are out of order or not below `end`.
fn placed<T>(list: Vec<(u32, T)>, start: u32, end: usize) -> Result<impl Iterator<Item = (u32, T)>, Error> {
    let fits = list.is_sorted_by_key(|(frame, _)| *frame) && list.iter().all(|(frame, _)| (*frame as usize) < end);
    fits.then(|| list.into_iter().map(move |(frame, item)| (start + frame, item))).ok_or(Error::Damaged)
}

impl<I: DeserializeOwned, S: DeserializeOwned> Frames<I, S> {
    /// Adds a block from a file, wholly or not at all.
    fn append(&mut self, mut block: &[u8]) -> Result<(), Error> {
        const CROWDED: Error = Error::TooLarge("4 million inputs");
        let (block, start) = (&mut block, self.count());
        if take::<u32>(block)? != start {
            return Err(Error::Damaged);
        }
        let ticks: Vec<u16> = take_list(block, HASH_EVERY as usize, Error::Damaged)?;
        // Only the frame that fills a recording takes it past its time.
        let before_last = self.total_ticks + sum(ticks.split_last().map_or(&[], |(_, before)| before));
        if !ticks.is_empty() && (before_last >= LONGEST_TICKS || self.ticks.len() + ticks.len() > MOST_FRAMES) {
            return Err(Error::TooLarge("8 hours"));
        }
        let room = (MOST_INPUTS + LAST_INPUTS).saturating_sub(self.inputs.len() + self.asides.len());
        let inputs: Vec<(u32, I)> = take_list(block, room, CROWDED)?;
        let asides: Vec<(u32, S)> = take_list(block, room - inputs.len(), CROWDED)?;
        let hashes: Vec<(u32, [u8; 8])> = take_list(block, ticks.len() + 1, Error::Damaged)?;
        let (inputs, asides) = (placed(inputs, start, ticks.len())?, placed(asides, start, ticks.len())?);
        self.hashes.extend(placed(hashes, start, ticks.len() + 1)?.map(|(at, hash)| (at, u64::from_le_bytes(hash))));
        self.inputs.extend(inputs);
        self.asides.extend(asides);
        self.total_ticks += sum(&ticks);
        self.ticks.extend(ticks);
        Ok(())
    }
}

fn read_header<H: DeserializeOwned>(file: &mut &[u8]) -> Result<H, Error> {
    let packed = take_block(file).ok_or(Error::Damaged)?;
    let (size, packed) = lz4_flex::block::uncompressed_size(packed).map_err(|_| Error::Damaged)?;
    // LZ4 cannot pack more than 255 bytes into one, so a larger claim is false.
    if size as u64 > limits::UNPACKED_BYTES {
        return Err(UNPACKED);
    } else if size / 255 > packed.len() {
        return Err(Error::Damaged);
    }
    take(&mut &lz4_flex::decompress(packed, size).map_err(|_| Error::Damaged)?[..])
}

impl<H, I, S> Recording<H, I, S>
where
    H: Serialize + DeserializeOwned,
    I: Serialize + DeserializeOwned,
    S: Serialize + DeserializeOwned,
{
    /// The bytes of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut writer = Writer::new(&self.header)?;
        if !self.bookmarks.is_empty() {
            writer.bookmarks(&self.bookmarks)?;
        }
        writer.frames(&self.frames)?;
        if !self.cut_short {
            writer.end();
        }
        Ok(writer.take())
    }

    /// Reads a file as far as it is good.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let (version, mut file) =
            file.strip_prefix(SIGNATURE).and_then(|rest| rest.split_first()).ok_or(Error::NotARecording)?;
        if *version > VERSION {
            return Err(Error::Newer(*version));
        }
        let (header, mut frames, mut bookmarks) = (read_header(&mut file)?, Frames::default(), Bookmarks::new());
        let cut_short = loop {
            let read = match take_block(&mut file) {
                Some([]) => break false,
                Some([FRAMES, block @ ..]) => frames.append(block),
                Some([BOOKMARKS, block @ ..]) => take(&mut &block[..]).map(|read| bookmarks = read),
                _ => Err(Error::Damaged),
            };
            match read {
                Err(Error::Damaged) => break true,
                read => read?,
            }
        };
        Ok(Self { header, frames, bookmarks, cut_short })
    }
}
