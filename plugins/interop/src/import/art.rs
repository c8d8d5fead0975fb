//! The files that an import copies into `art/`. They are named first, and written only once all went well.

use std::io::Cursor;
use std::path::Path;

use barrow_engine::disk::Change;
use barrow_engine::limits;
use barrow_project::ArtFolder;
use barrow_tiles::{Picture, PictureError};

use crate::{Error, Result};

/// Files on their way into a project's `art/`.
#[derive(Clone, Debug)]
pub struct NewArt(ArtFolder);

impl NewArt {
    pub(super) fn new(root: &Path) -> Self {
        Self(ArtFolder::of(root))
    }

    /// The project's folder.
    pub(crate) fn root(&self) -> &Path {
        self.0.root()
    }

    /// [`ArtFolder::add`], within the limit for one import.
    pub fn add(&mut self, name: &str, ending: &str, bytes: &[u8]) -> Result<String> {
        let path = self.0.add(name, ending, bytes);
        let fits = self.0.new_bytes() <= limits::UNPACKED_BYTES;
        fits.then_some(path).ok_or_else(|| Error::new("the art is past the limit of 1 GiB for one import"))
    }

    /// Adds a decoded picture as a PNG file, and returns its path in the project.
    pub fn add_picture(&mut self, name: &str, picture: &Picture) -> Result<String> {
        self.add(name, "png", &picture.to_png().map_err(Error::new)?)
    }

    /// Adds the bytes of a PNG, JPEG, GIF or BMP file as a PNG file. Returns its path in the project and its pixels.
    pub fn add_image(&mut self, name: &str, bytes: &[u8]) -> Result<(String, Picture)> {
        let picture = decode(bytes)?;
        Ok((self.add_decoded(name, bytes, &picture)?, picture))
    }

    /// A PNG file is copied as it is.
    pub(super) fn add_decoded(&mut self, name: &str, bytes: &[u8], picture: &Picture) -> Result<String> {
        if bytes.starts_with(b"\x89PNG") { self.add(name, "png", bytes) } else { self.add_picture(name, picture) }
    }

    /// The path that a picture would have, for one that cannot be read: the designer can put it there later.
    pub fn place_for(&mut self, name: &str) -> String {
        self.0.reserve(name, "png")
    }

    /// A picture of the project as it will be, by its path.
    pub(super) fn picture(&self, path: &str) -> Option<Picture> {
        Picture::decode(&self.0.read(path)?).ok()
    }

    /// The files to write, as one save.
    pub(super) fn changes(&self) -> Result<Vec<Change>> {
        Ok(self.0.changes()?)
    }
}

/// The pixels of an image of any kind that can be imported.
pub(crate) fn decode(bytes: &[u8]) -> Result<Picture> {
    match Picture::decode(bytes) {
        Err(PictureError::NotPng) => decode_other(bytes),
        decoded => decoded.map_err(Error::new),
    }
}

fn decode_other(bytes: &[u8]) -> Result<Picture> {
    let mut reader = image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Error::new)?;
    if reader.format().is_none_or(|format| !format.reading_enabled()) {
        return Err(Error::new("it is not a PNG, JPEG, GIF or BMP image"));
    }
    let mut most = image::Limits::default();
    (most.max_image_width, most.max_image_height) = (Some(limits::IMAGE_SIDE), Some(limits::IMAGE_SIDE));
    most.max_alloc = Some(limits::UNPACKED_BYTES);
    reader.limits(most);
    let pixels = reader.decode().map_err(Error::new)?.into_rgba8();
    Picture::new(pixels.width(), pixels.height(), pixels.into_raw()).map_err(Error::new)
}
