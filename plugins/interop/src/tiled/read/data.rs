//! A layer's cells in every encoding and compression. They are decoded a band of rows at a time, so no
//! size that a file claims is ever allocated.

use std::io::{self, Read};

use barrow_engine::grid::{CHUNK, ChunkGrid, Rect};
use barrow_engine::jobs::Progress;
use barrow_engine::limits;
use barrow_tiles::{Placed, TileGrid, TileLayer};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::tileset::Numbering;
use crate::error::go_on;
use crate::import::Budget;
use crate::tiled::element::Element;
use crate::tiled::words::ID_BITS;
use crate::{Error, Result};

/// The bytes of base64 text, with any spaces in it and with or without its padding.
pub fn base64(text: &str) -> Result<Vec<u8>> {
    let config = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let packed: String = text.split_ascii_whitespace().collect();
    let decoded = GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(packed);
    decoded.map_err(|error| Error(format!("its data is not sound base64: {error}")))
}

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Numbers,
    Plain,
    Zlib,
    Gzip,
    Zstd,
}

/// Global tile ids, one after another.
enum Gids<'a> {
    Numbers(&'a [u8]),
    Bytes(Box<dyn Read + 'a>),
}

impl<'a> Gids<'a> {
    fn unpacking(packing: Packing, bytes: &'a [u8]) -> Result<Self> {
        Ok(Self::Bytes(match packing {
            Packing::Numbers | Packing::Plain => Box::new(bytes),
            // Tiled tells these two apart by their first bytes, whatever the file calls them.
            Packing::Zlib | Packing::Gzip if bytes.starts_with(&[0x1f, 0x8b]) => {
                Box::new(flate2::bufread::GzDecoder::new(bytes))
            }
            Packing::Zlib | Packing::Gzip => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
            Packing::Zstd => {
                // A decoder refuses a huge window only from its second frame on.
                let mut decoder = FrameDecoder::new();
                decoder.init(bytes).map_err(damaged)?;
                Box::new(StreamingDecoder::new_with_decoder(bytes, decoder).map_err(damaged)?)
            }
        }))
    }

    /// Fills a buffer. Returns whether there were that many.
    fn fill(&mut self, gids: &mut [u32]) -> Result<bool> {
        match self {
            Self::Numbers(text) => {
                for gid in gids {
                    let Some(number) = next_number(text)? else { return Ok(false) };
                    *gid = number;
                }
            }
            Self::Bytes(reader) => {
                let mut bytes = vec![0; gids.len() * 4];
                match reader.read_exact(&mut bytes) {
                    Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(false),
                    read => read.map_err(damaged)?,
                }
                gids.iter_mut().zip(bytes.as_chunks().0).for_each(|(gid, bytes)| *gid = u32::from_le_bytes(*bytes));
            }
        }
        Ok(true)
    }
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error(format!("its compressed data is damaged: {error}"))
}

/// The next number of a list with commas and spaces. As in Tiled, `"7"` and `7.0` are 7.
fn next_number(text: &mut &[u8]) -> Result<Option<u32>> {
    let is_gap = |byte: &u8| matches!(byte, b',' | b'"') || byte.is_ascii_whitespace();
    let word = &text[text.iter().position(|byte| !is_gap(byte)).unwrap_or(text.len())..];
    let (mut number, mut length) = (0u64, 0);
    while let Some(digit @ b'0'..=b'9') = word.get(length).filter(|_| length <= 10) {
        (number, length) = (number * 10 + u64::from(digit - b'0'), length + 1);
    }
    *text = &word[length..];
    if let Some(fraction) = text.strip_prefix(b".0").filter(|_| length > 0) {
        *text = fraction;
    }
    match u32::try_from(number) {
        Ok(number) if text.first().is_none_or(is_gap) => Ok((length > 0).then_some(number)),
        _ => {
            let word: Vec<u8> = word.iter().take(24).take_while(|byte| !is_gap(byte)).copied().collect();
            Err(Error(format!("\"{}\" in its data is not the number of a tile", String::from_utf8_lossy(&word))))
        }
    }
}

/// Puts a `data` element's cells into a layer.
pub struct Painter<'a> {
    layer: &'a mut TileLayer,
    numbering: &'a Numbering,
    packing: Packing,
    budget: &'a mut Budget,
    progress: &'a Progress,
    /// Tiles by the low bits of their global id. A map repeats few of them, and finding one takes divisions.
    recent: Vec<(u32, Option<Placed>)>,
}

impl<'a> Painter<'a> {
    /// A painter for the encoding that `data` names.
    pub fn new(
        layer: &'a mut TileLayer,
        numbering: &'a Numbering,
        data: &Element,
        budget: &'a mut Budget,
        progress: &'a Progress,
    ) -> Result<Self> {
        let compressions = [("zlib", Packing::Zlib), ("gzip", Packing::Gzip), ("zstd", Packing::Zstd)];
        let packing = match data.choice("encoding", &[("csv", false), ("base64", true)])? {
            Some(true) => data.choice("compression", &compressions)?.unwrap_or(Packing::Plain),
            _ => Packing::Numbers,
        };
        Ok(Self { layer, numbering, packing, budget, progress, recent: vec![(0, None); 1 << 12] })
    }

    /// Paints a rectangle from the text of the data, or of one of its chunks.
    pub fn paint(&mut self, text: &str, rect: Rect) -> Result<()> {
        if rect.w.min(rect.h) < 0 || rect.w.max(rect.h) > limits::SIDE {
            return Err(Error(format!(
                "{}×{} cells is past the limit of {} cells a side",
                rect.w,
                rect.h,
                limits::SIDE
            )));
        } else if !rect.is_empty() && TileGrid::WORLD.intersection(rect) != rect {
            return Err(Error(format!(
                "the cell {} is past the limit of {} cells from the origin",
                rect.min(),
                TileGrid::WORLD.right()
            )));
        }
        self.budget.decode(rect.w as u64 * rect.h as u64 * 4)?;
        let bytes = if self.packing == Packing::Numbers { Vec::new() } else { base64(text)? };
        let mut source = match self.packing {
            Packing::Numbers => Gids::Numbers(text.as_bytes()),
            packing => Gids::unpacking(packing, &bytes)?,
        };
        let wrong =
            |amount| Error(format!("its data has {amount} than the {}×{} cells at {}", rect.w, rect.h, rect.min()));
        let (mut gids, mut y) = (Vec::new(), rect.y);
        while y < rect.bottom() {
            let band = Rect::new(rect.x, y, rect.w, (CHUNK - y.rem_euclid(CHUNK)).min(rect.bottom() - y));
            gids.resize((band.w * band.h) as usize, 0);
            if !source.fill(&mut gids)? {
                return Err(wrong("fewer"));
            }
            self.paint_band(band, &gids)?;
            go_on(self.progress)?;
            y = band.bottom();
        }
        if source.fill(&mut [0])? { Err(wrong("more")) } else { Ok(()) }
    }

    fn paint_band(&mut self, band: Rect, gids: &[u32]) -> Result<()> {
        let Self { layer: TileLayer { tilesets, rows, .. }, numbering, recent, .. } = self;
        let mut failure = None;
        for key in ChunkGrid::<u32>::keys_over(band).cells() {
            let part = ChunkGrid::<u32>::rect_of(key).intersection(band);
            let index = |x: i32, y: i32| ((y - band.y) * band.w + x - band.x) as usize;
            let is_blank = |y| gids[index(part.x, y)..][..part.w as usize].iter().all(|gid| gid & ID_BITS == 0);
            if (part.y..part.bottom()).all(is_blank) {
                continue;
            } else if rows.planes().first().is_none_or(|plane| plane.chunk(key).is_none()) {
                self.budget.hold_chunks(1)?;
            }
            rows.update(part, |cell, _| {
                let gid = gids[index(cell.x, cell.y)];
                let slot = &mut recent[(gid ^ gid >> 20) as usize % (1 << 12)];
                if slot.0 != gid {
                    match numbering.placed(gid, tilesets) {
                        Ok(placed) => *slot = (gid, placed),
                        Err(error) => failure = failure.take().or(Some(error.at(format_args!("the cell {cell}")))),
                    }
                }
                slot.1.map(Some)
            });
        }
        failure.map_or(Ok(()), Err)
    }
}
