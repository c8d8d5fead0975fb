//! Decoded images, and PNG in and out.

use std::fmt;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use barrow_engine::color::Color;
use barrow_engine::grid::Rect;
use barrow_engine::{hash, limits};
use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder};

/// Why a picture could not be read, made or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    /// The bytes are some other kind of file.
    #[error("this is not a PNG image; save it as PNG")]
    NotPng,
    /// The file is damaged or cut short.
    #[error("the PNG image cannot be read: {0}")]
    Damaged(String),
    /// A side is past the limit.
    #[error("an image of {0}×{1} pixels is past the limit of {limit} pixels a side", limit = limits::IMAGE_SIDE)]
    TooLarge(u32, u32),
    /// The number of pixels is not what the size says.
    #[error("an image of {0}×{1} pixels cannot be made of {2} bytes")]
    WrongLength(u32, u32, usize),
    /// It could not be encoded: a PNG has at least one pixel.
    #[error("the image cannot be written as PNG: {0}")]
    Unwritable(String),
}

/// Rows of red, green, blue and alpha bytes, in sRGB and not premultiplied. A clone shares them.
#[derive(Clone)]
pub struct Picture(Arc<Pixels>);

struct Pixels {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    key: OnceLock<u64>,
}

impl Picture {
    /// A picture from its bytes.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, PictureError> {
        if rgba.len() != Self::byte_count(width, height)? {
            return Err(PictureError::WrongLength(width, height, rgba.len()));
        }
        Ok(Self::of_checked(width, height, rgba))
    }

    pub(crate) fn of_checked(width: u32, height: u32, rgba: Vec<u8>) -> Self {
        Self(Arc::new(Pixels { width, height, rgba, key: OnceLock::new() }))
    }

    /// The bytes that a picture of this size takes, if the size is allowed.
    pub(crate) fn byte_count(width: u32, height: u32) -> Result<usize, PictureError> {
        if width.max(height) > limits::IMAGE_SIDE {
            return Err(PictureError::TooLarge(width, height));
        }
        Ok(width as usize * height as usize * 4)
    }

    /// How many pixels a PNG file says that it has, if it can be decoded.
    pub fn pixels_in(png: &[u8]) -> Option<u64> {
        let (width, height) = PngDecoder::new(Cursor::new(png)).ok()?.dimensions();
        Self::byte_count(width, height).ok().map(|bytes| bytes as u64 / 4)
    }

    /// Reads a PNG file. Its size is checked before any pixel is.
    pub fn decode(png: &[u8]) -> Result<Self, PictureError> {
        if !png.starts_with(b"\x89PNG") {
            return Err(PictureError::NotPng);
        }
        let damaged = |error: image::ImageError| PictureError::Damaged(error.to_string());
        let decoder = PngDecoder::new(Cursor::new(png)).map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        Self::byte_count(width, height)?;
        Self::new(width, height, DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8().into_raw())
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, PictureError> {
        // Tiles repeat, which the match finder of the first level turns into small files at little cost.
        let mut png = Vec::new();
        PngEncoder::new_with_quality(&mut png, CompressionType::Level(1), FilterType::NoFilter)
            .write_image(self.rgba(), self.width(), self.height(), ExtendedColorType::Rgba8)
            .map_err(|error| PictureError::Unwritable(error.to_string()))?;
        Ok(png)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// All its pixels.
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.width() as i32, self.height() as i32)
    }

    /// Four bytes a pixel, in row order.
    pub fn rgba(&self) -> &[u8] {
        &self.0.rgba
    }

    pub(crate) fn pixels(&self) -> &[[u8; 4]] {
        self.rgba().as_chunks().0
    }

    /// One pixel, or `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        (x < self.width() && y < self.height()).then(|| Color(self.pixels()[(y * self.width() + x) as usize]))
    }

    /// A hash of the content, to keep a texture under.
    pub fn key(&self) -> u64 {
        *self.0.key.get_or_init(|| hash::of(&(self.width(), hash::of_bytes(self.rgba()))))
    }

    /// The same picture with every pixel of one colour made clear.
    pub fn without(&self, color: Color) -> Self {
        let rgba = self.pixels().iter().flat_map(|pixel| if pixel[..3] == color.0[..3] { [0; 4] } else { *pixel });
        Self::of_checked(self.width(), self.height(), rgba.collect())
    }

    /// A part of the picture with each square of `step` pixels averaged into one.
    pub(crate) fn reduced(&self, part: Rect, step: i32) -> Self {
        let part = part.intersection(self.rect());
        let [w, h] = [part.w, part.h].map(|side| (side + step - 1) / step);
        let rgba = Rect::new(0, 0, w, h).cells().flat_map(|cell| {
            let block = Rect::new(part.x + cell.x * step, part.y + cell.y * step, step, step).intersection(part);
            let mut sums = [0u64; 4];
            for at in block.cells() {
                let [r, g, b, a] = self.pixels()[(at.y * self.rect().w + at.x) as usize].map(u64::from);
                sums = [sums[0] + r * a, sums[1] + g * a, sums[2] + b * a, sums[3] + a];
            }
            let ([r, g, b, a], count) = (sums, (block.w * block.h) as u64);
            [r / a.max(1), g / a.max(1), b / a.max(1), a / count].map(|value| value as u8)
        });
        Self::of_checked(w as u32, h as u32, rgba.collect())
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.rect() == other.rect() && self.rgba() == other.rgba())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({}×{})", self.width(), self.height())
    }
}
