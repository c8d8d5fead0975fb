//! Writes small Aseprite files.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

pub const VISIBLE: u16 = 1;

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn dwords(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    /// 0 for an image, 1 for a group, 2 for a tilemap on tileset 0.
    pub kind: u16,
    pub depth: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, depth: 0, mode: 0, opacity: 255 };

impl Layer {
    pub fn chunk(self) -> Vec<u8> {
        let head = words(&[self.flags, self.kind, self.depth, 0, 0, self.mode]);
        chunk(0x2004, &[&head, &[self.opacity, 0, 0, 0], &words(&[0]), &dwords(&[0])])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub x: i16,
    pub opacity: u8,
    pub z: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel { layer, x: 0, opacity: 255, z: 0 }
}

impl Cel {
    pub fn chunk(self, kind: u16, body: &[&[u8]]) -> Vec<u8> {
        let (place, kind) = (words(&[self.layer, self.x as u16, 0]), words(&[kind, self.z as u16]));
        chunk(0x2005, &[&place, &[self.opacity], &kind, &[0; 5], &body.concat()])
    }

    /// One row of pixels.
    pub fn row<const N: usize>(self, pixels: &[[u8; N]]) -> Vec<u8> {
        self.chunk(2, &[&words(&[pixels.len() as u16, 1]), &zlib(pixels.as_flattened())])
    }
}

pub fn palette(first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let (last, entries) =
        (first + colors.len() as u32 - 1, colors.iter().flat_map(|color| [&[0, 0][..], color].concat()));
    chunk(0x2019, &[&dwords(&[last + 1, first, last, 0, 0]), &entries.collect::<Vec<_>>()])
}

/// Each tag's name, first and last frame, and direction.
pub fn tags(tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let tag = |(name, from, to, direction): &(&str, u16, u16, u8)| {
        [&words(&[*from, *to])[..], &[*direction], &[0; 12], &words(&[name.len() as u16]), name.as_bytes()].concat()
    };
    chunk(0x2018, &[&words(&[tags.len() as u16]), &[0; 8], &tags.iter().flat_map(tag).collect::<Vec<_>>()])
}

#[derive(Clone, Copy)]
pub struct Canvas {
    pub size: [u16; 2],
    pub bits: u16,
    pub flags: u32,
}

pub const CANVAS: Canvas = Canvas { size: [2, 1], bits: 32, flags: 1 };

impl Canvas {
    /// A file of frames, each with its milliseconds and its chunks.
    pub fn file(self, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
        let sizes = words(&[0xA5E0, frames.len() as u16, self.size[0], self.size[1], self.bits]);
        let mut file = [dwords(&[0]), sizes, dwords(&[self.flags]), words(&[70])].concat();
        file.resize(128, 0);
        for (ms, chunks) in frames {
            let head = words(&[0xF1FA, chunks.len() as u16, *ms, 0, 0, 0]);
            file.extend([dwords(&[chunks.concat().len() as u32 + 16]), head, chunks.concat()].concat());
        }
        let length = dwords(&[file.len() as u32]);
        file[..4].copy_from_slice(&length);
        file
    }
}
