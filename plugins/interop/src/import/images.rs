//! The pictures that a map names, copied in once each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use barrow_engine::color::Color;
use barrow_engine::grid::Rect;
use barrow_engine::limits;
use barrow_tiles::Picture;

use super::Import;
use crate::{Error, Result, source};

/// The pictures that were asked for so far.
pub type Seen = BTreeMap<PathBuf, Image>;

/// A picture in the project.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// Its path in the project.
    pub path: String,
    /// Its width and height, unless it could not be read.
    pub size: Option<(u32, u32)>,
}

/// What must be done to a picture's pixels, because nothing else in a level can say it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// Makes one colour clear.
    Without(Color),
    /// Takes a part, which is clear where it reaches beyond the picture.
    Part(Rect),
}

impl Change {
    fn of(self, picture: &Picture) -> Result<Picture> {
        match self {
            Self::Without(color) => Ok(picture.without(color)),
            Self::Part(part) if part.is_empty() || part.w.max(part.h) as u32 > limits::IMAGE_SIDE => {
                Err(Error(format!("no picture can have {}×{} pixels", part.w, part.h)))
            }
            Self::Part(part) => {
                let pixel = |cell: barrow_engine::grid::Cell| picture.pixel(cell.x as u32, cell.y as u32);
                let rgba = part.cells().flat_map(|cell| pixel(cell).map_or([0; 4], |color| color.0));
                Picture::new(part.w as u32, part.h as u32, rgba.collect()).map_err(Error::new)
            }
        }
    }
}

impl Import {
    /// Copies in a picture. One that cannot be read is listed, and gets a path to put it at later.
    pub(crate) fn image(&mut self, file: &Path, change: Option<Change>) -> Result<Image> {
        if let Some(seen) = self.images.get(file).filter(|_| change.is_none()) {
            return Ok(seen.clone());
        }
        let image = self.image_of(&source::stem(file), source::read(file), change)?;
        if change.is_none() {
            self.images.insert(file.to_owned(), image.clone());
        }
        Ok(image)
    }

    /// [`Self::image`], of bytes that are at hand.
    pub(crate) fn image_of(&mut self, name: &str, bytes: Result<Vec<u8>>, change: Option<Change>) -> Result<Image> {
        crate::error::go_on(&self.progress)?;
        let decoded = bytes.and_then(|bytes| Ok((super::art::decode(&bytes)?, bytes)));
        let (picture, path) = match (decoded, change) {
            (Ok((picture, _)), Some(change)) => {
                let picture = change.of(&picture)?;
                (picture.rect(), self.art.add_picture(name, &picture)?)
            }
            (Ok((picture, bytes)), None) => (picture.rect(), self.art.add_decoded(name, &bytes, &picture)?),
            (Err(error), _) => {
                let path = self.art.place_for(name);
                self.skip(format!("The picture {name} is missing ({error}). Its tiles are kept; put a PNG at {path}."));
                return Ok(Image { path, size: None });
            }
        };
        Ok(Image { path, size: Some((picture.w as u32, picture.h as u32)) })
    }
}
