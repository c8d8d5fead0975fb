//! The chunks of an Aseprite file. Pixels stay packed here.

use std::collections::BTreeMap;

use barrow_engine::limits;

use super::blend::Rgba;
use super::{Direction, Tag, is_aseprite};

const CUT_SHORT: &str = "the Aseprite file is cut short or damaged";

/// Little-endian numbers off the front of some bytes.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(|| CUT_SHORT.to_owned())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        self.take(N)?.try_into().map_err(|_| CUT_SHORT.to_owned())
    }

    fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    fn count(&mut self) -> Result<usize, String> {
        self.word().map(usize::from)
    }

    fn short(&mut self) -> Result<i32, String> {
        self.array().map(|bytes| i16::from_le_bytes(bytes).into())
    }

    fn dword(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    fn text(&mut self) -> Result<String, String> {
        let length = self.count()?;
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }

    /// A frame or a chunk, whose size counts itself.
    fn sized(&mut self) -> Result<Self, String> {
        let size = (self.dword()? as usize).checked_sub(4).ok_or(CUT_SHORT)?;
        self.take(size).map(Bytes)
    }
}

pub(super) struct Layer {
    /// Whether it is visible and no reference layer, whatever its groups are.
    pub shows: bool,
    pub is_background: bool,
    pub is_group: bool,
    /// How many groups it is in.
    pub depth: usize,
    pub mode: u16,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

/// Rows of pixels or tiles.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a> {
    pub width: usize,
    pub height: usize,
    pub is_zlib: bool,
    pub bytes: &'a [u8],
}

pub(super) enum Content<'a> {
    Image(Packed<'a>),
    /// The frame that has the content.
    Linked(usize),
    Tiles {
        tiles: Packed<'a>,
        tile_bytes: usize,
        /// The bits of the tile's number, and of its x, y and diagonal flips.
        masks: [u32; 4],
    },
}

pub(super) struct Cel<'a> {
    pub at: [i32; 2],
    pub opacity: u8,
    pub z: i32,
    pub content: Content<'a>,
}

pub(super) struct Tileset<'a> {
    pub tile_height: usize,
    /// One column of all the tiles.
    pub image: Packed<'a>,
    pub empty: Option<u32>,
}

pub(super) struct Frame<'a> {
    pub ms: u32,
    /// By layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// The colours that change on this frame.
    pub colors: Vec<(u8, Rgba)>,
}

#[derive(Default)]
pub(super) struct File<'a> {
    pub width: usize,
    pub height: usize,
    /// 4 for RGBA, 2 for greyscale, 1 for indexed.
    pub pixel_bytes: usize,
    pub clear_index: u8,
    /// Whether a group is flattened by itself, and then blended with its own mode and opacity.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub skipped: Vec<String>,
    has_opacity: bool,
    has_new_palette: bool,
}

impl<'a> File<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, String> {
        if !is_aseprite(bytes) {
            return Err("this is not an Aseprite file".to_owned());
        }
        let mut rest = Bytes(bytes);
        let mut header = Bytes(rest.take(128)?);
        header.take(6)?;
        let (frames, width, height, bits) = (header.count()?, header.count()?, header.count()?, header.count()?);
        let (flags, usual_ms) = (header.dword()?, header.word()?);
        header.take(8)?;
        let clear_index = header.byte()?;
        header.take(5)?;
        let ratio: [u8; 2] = header.array()?;
        if ![8, 16, 32].contains(&bits) {
            return Err(format!("Aseprite has no pixels of {bits} bits"));
        }
        if frames.min(width).min(height) == 0 {
            return Err("the sprite has no frames or no size".to_owned());
        }
        if width.max(height) > limits::IMAGE_SIDE as usize {
            return Err(format!("{width}×{height} pixels is past the limit of {} pixels a side", limits::IMAGE_SIDE));
        }
        let (has_opacity, composes_groups) = (flags & 1 != 0, flags & 2 != 0);
        let mut file =
            Self { width, height, pixel_bytes: bits / 8, clear_index, composes_groups, has_opacity, ..Self::default() };
        if ratio[0] != ratio[1] && !ratio.contains(&0) {
            file.skipped.push(format!("the pixel ratio of {}:{}; pixels are square here", ratio[0], ratio[1]));
        }
        for number in 1..=frames {
            let frame = rest.sized().and_then(|bytes| file.frame(bytes, usual_ms));
            file.frames.push(frame.map_err(|why| format!("frame {number}: {why}"))?);
        }
        Ok(file)
    }

    fn frame(&mut self, mut bytes: Bytes<'a>, usual_ms: u16) -> Result<Frame<'a>, String> {
        let (magic, old_count, ms, _, count) =
            (bytes.word()?, bytes.word()?, bytes.word()?, bytes.word()?, bytes.dword()?);
        if magic != 0xF1FA {
            return Err(CUT_SHORT.to_owned());
        }
        let mut frame =
            Frame { ms: if ms == 0 { usual_ms } else { ms }.into(), cels: BTreeMap::new(), colors: Vec::new() };
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = bytes.sized()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => old_palette(chunk, |value| value, &mut frame.colors)?,
                0x0011 if !self.has_new_palette => {
                    old_palette(chunk, |value| value << 2 | (value & 63) >> 4, &mut frame.colors)?
                }
                0x2004 => self.layer(chunk)?,
                0x2005 => frame.cels.extend([cel(chunk)?]),
                0x2018 => self.tags(chunk)?,
                0x2019 => {
                    self.has_new_palette = true;
                    palette(chunk, &mut frame.colors)?
                }
                0x2020 if chunk.dword()? & 1 != 0 => {
                    let text = chunk.text()?;
                    self.skipped.extend((!text.is_empty()).then(|| format!("the user data \"{text}\"")));
                }
                0x2022 => {
                    chunk.take(12)?;
                    self.skipped.push(format!("the slice \"{}\"", chunk.text()?));
                }
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        Ok(frame)
    }

    fn layer(&mut self, mut chunk: Bytes) -> Result<(), String> {
        let (flags, kind, depth, _, mode) =
            (chunk.word()?, chunk.word()?, chunk.count()?, chunk.dword()?, chunk.word()?);
        let ([opacity, ..], name) = (chunk.array::<4>()?, chunk.text()?);
        if depth > limits::NESTING {
            return Err(format!("the layer \"{name}\" is past the limit of {} groups deep", limits::NESTING));
        }
        if kind > 2 || mode > super::blend::LAST_MODE {
            self.skipped.push(format!("the kind or blend mode of the layer \"{name}\", which a newer Aseprite wrote"));
        }
        let is_background = flags & 8 != 0;
        self.layers.push(Layer {
            shows: flags & 1 != 0 && flags & 64 == 0 && kind <= 2,
            is_background,
            is_group: kind == 1,
            depth,
            mode: if is_background { 0 } else { mode },
            opacity: if self.has_opacity && !is_background { opacity } else { u8::MAX },
            tileset: (kind == 2).then(|| chunk.dword()).transpose()?,
        });
        Ok(())
    }

    fn tags(&mut self, mut chunk: Bytes) -> Result<(), String> {
        let count = chunk.word()?;
        chunk.take(8)?;
        for _ in 0..count {
            let (from, to) = (chunk.count()?, chunk.count()?);
            let direction = match chunk.byte()? {
                1 => Direction::Reverse,
                2 => Direction::Pingpong,
                3 => Direction::PingpongReverse,
                _ => Direction::Forward,
            };
            let repeat = chunk.word()?;
            chunk.take(10)?;
            self.tags.push(Tag { name: chunk.text()?, from, to, direction, repeat });
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Bytes<'a>) -> Result<(), String> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()? as usize);
        let (width, tile_height) = (chunk.count()?, chunk.count()?);
        chunk.take(16)?;
        let name = chunk.text()?;
        chunk.take(if flags & 1 == 0 { 0 } else { 8 })?;
        if flags & 2 == 0 || width.min(tile_height) == 0 {
            self.skipped.push(format!("the tiles of the tileset \"{name}\", which are not in this file"));
            return Ok(());
        }
        let length = chunk.dword()? as usize;
        let image =
            Packed { width, height: tile_height.saturating_mul(count), is_zlib: true, bytes: chunk.take(length)? };
        self.tilesets.insert(id, Tileset { tile_height, image, empty: (flags & 4 != 0).then_some(0) });
        Ok(())
    }
}

fn cel(mut chunk: Bytes) -> Result<(usize, Cel), String> {
    let (layer, at, opacity) = (chunk.count()?, [chunk.short()?, chunk.short()?], chunk.byte()?);
    let (kind, z) = (chunk.word()?, chunk.short()?);
    chunk.take(5)?;
    let content = match kind {
        1 => Content::Linked(chunk.count()?),
        0 | 2 => {
            Content::Image(Packed { width: chunk.count()?, height: chunk.count()?, is_zlib: kind == 2, bytes: chunk.0 })
        }
        3 => {
            let (width, height, bits) = (chunk.count()?, chunk.count()?, chunk.count()?);
            let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
            chunk.take(10)?;
            if ![8, 16, 32].contains(&bits) {
                return Err(format!("Aseprite has no tiles of {bits} bits"));
            }
            Content::Tiles {
                tiles: Packed { width, height, is_zlib: true, bytes: chunk.0 },
                tile_bytes: bits / 8,
                masks,
            }
        }
        kind => return Err(format!("it has a cel of kind {kind}, which a newer Aseprite wrote")),
    };
    Ok((layer, Cel { at, opacity, z, content }))
}

/// A pixel is one byte, so colours past the first 256 are read and left.
fn palette(mut chunk: Bytes, colors: &mut Vec<(u8, Rgba)>) -> Result<(), String> {
    let (_, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
    chunk.take(8)?;
    for index in first..=last {
        let (is_named, color) = (chunk.word()? & 1 != 0, chunk.array()?);
        is_named.then(|| chunk.text()).transpose()?;
        colors.extend(u8::try_from(index).map(|index| (index, color)));
    }
    Ok(())
}

fn old_palette(mut chunk: Bytes, widen: fn(u8) -> u8, colors: &mut Vec<(u8, Rgba)>) -> Result<(), String> {
    let mut index = 0;
    for _ in 0..chunk.word()? {
        let [skip, count] = chunk.array::<2>()?.map(usize::from);
        index += skip;
        for _ in 0..if count == 0 { 256 } else { count } {
            let [r, g, b] = chunk.array()?.map(widen);
            colors.extend(u8::try_from(index).map(|index| (index, [r, g, b, u8::MAX])));
            index += 1;
        }
    }
    Ok(())
}
