//! Aseprite files, as flattened frames and their tags.
//!
//! The reader is our own. `aseprite-loader` 0.4 draws the layers of hidden groups and reference
//! layers, ignores a cel's opacity and z-index, refuses tilemaps and palettes past 256 colours, and
//! panics on some damaged files.

mod blend;
mod file;
mod flatten;

use barrow_engine::limits;
use barrow_tiles::Picture;

/// The order in which a tag's frames play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last, and back.
    Pingpong,
    /// Last to first, and back.
    PingpongReverse,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// Its name, which another tag may have too.
    pub name: String,
    /// Its first frame, from 0.
    pub from: usize,
    /// Its last frame.
    pub to: usize,
    /// The order of its frames.
    pub direction: Direction,
    /// How many times it plays, or 0 for ever. Each way of a ping-pong counts.
    pub repeat: u16,
}

/// One frame with its visible layers flattened.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// All of the sprite's canvas.
    pub picture: Picture,
    /// How long it shows, in milliseconds.
    pub ms: u32,
}

/// What an Aseprite file shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// At least one, and all of one size.
    pub frames: Vec<Frame>,
    /// The tags, in the file's order.
    pub tags: Vec<Tag>,
    /// What the file has that these do not.
    pub skipped: Vec<String>,
}

/// Whether bytes begin as an Aseprite file does.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// Reads an Aseprite file, and flattens each frame as Aseprite's own export does.
pub fn read(bytes: &[u8]) -> Result<Sprite, String> {
    let file = file::File::read(bytes)?;
    if (file.width * file.height * 4) as u64 * file.frames.len() as u64 > limits::UNPACKED_BYTES {
        return Err("its frames are past the limit of 1 GiB once decompressed".to_owned());
    }
    let mut flattener = flatten::Flattener::new(&file)?;
    let mut frames = Vec::new();
    for (index, frame) in file.frames.iter().enumerate() {
        let picture = flattener.frame(index).map_err(|why| format!("frame {}: {why}", index + 1))?;
        frames.push(Frame { picture, ms: frame.ms });
    }
    Ok(Sprite { frames, tags: file.tags.clone(), skipped: file.skipped.clone() })
}
