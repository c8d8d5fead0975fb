//! The files that an import copies into `art/`. They are named first, and written only once all went well.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use barrow_engine::disk::{self, Change};
use barrow_engine::limits;
use barrow_project::safe_name;
use barrow_tiles::{Picture, PictureError};

use crate::{Error, Result};

const FOLDER: &str = "art";

/// A file's name, and its bytes unless it is on disk already.
type File = (String, Option<Arc<[u8]>>);

/// Files on their way into a project's `art/`.
#[derive(Clone, Debug)]
pub struct NewArt {
    root: PathBuf,
    /// By name in lower case, which is all that many systems tell apart.
    files: BTreeMap<String, File>,
    bytes: u64,
}

impl NewArt {
    pub(super) fn new(root: &Path) -> Self {
        let present = std::fs::read_dir(root.join(FOLDER)).into_iter().flatten().flatten();
        let names = present.map(|entry| entry.file_name().to_string_lossy().into_owned());
        Self { root: root.to_owned(), files: names.map(|name| (name.to_lowercase(), (name, None))).collect(), bytes: 0 }
    }

    /// The project's folder.
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Adds a file, and returns its path in the project. Where another file has the name it gets a
    /// number; where that file has the same bytes, it is used.
    pub fn add(&mut self, name: &str, ending: &str, bytes: &[u8]) -> Result<String> {
        let stem = safe_name(name);
        let mut name = format!("{stem}.{ending}");
        for number in 2.. {
            let Some((other, held)) = self.files.get(&name.to_lowercase()) else { break };
            let on_disk = || crate::source::read(&self.root.join(FOLDER).join(other)).is_ok_and(|old| old == bytes);
            if held.as_deref().map_or_else(on_disk, |held| held == bytes) {
                return Ok(format!("{FOLDER}/{other}"));
            }
            name = format!("{stem}_{number}.{ending}");
        }
        self.bytes += bytes.len() as u64;
        if self.bytes > limits::UNPACKED_BYTES {
            return Err(Error::new("the art is past the limit of 1 GiB for one import"));
        }
        self.files.insert(name.to_lowercase(), (name.clone(), Some(bytes.into())));
        Ok(format!("{FOLDER}/{name}"))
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
    pub fn place_for(&self, name: &str) -> String {
        let stem = safe_name(name);
        let numbered = (2..).map(|number| format!("{stem}_{number}.png"));
        let mut names = std::iter::once(format!("{stem}.png")).chain(numbered);
        format!("{FOLDER}/{}", names.find(|name| !self.files.contains_key(&name.to_lowercase())).unwrap_or_default())
    }

    /// A picture of the project as it will be, by its path.
    pub(super) fn picture(&self, path: &str) -> Option<Picture> {
        let new = path
            .strip_prefix(FOLDER)
            .and_then(|name| self.files.get(&name.strip_prefix('/')?.to_lowercase())?.1.as_ref());
        match new {
            Some(bytes) => Picture::decode(bytes).ok(),
            None => Picture::decode(&crate::source::read(&disk::under(&self.root, path).ok()?).ok()?).ok(),
        }
    }

    /// The files to write, as one save.
    pub(super) fn changes(&self) -> Result<Vec<Change>> {
        let folder = self.root.join(FOLDER);
        disk::unless_linked_out(&self.root, folder.join("picture"))?;
        let new = self.files.values().filter_map(|(name, bytes)| Some((name, bytes.as_ref()?)));
        let mut changes = Vec::new();
        for (name, bytes) in new {
            match disk::read(&folder.join(name)) {
                Ok(old) if old == **bytes => {}
                Ok(_) => return Err(Error(format!("{FOLDER}/{name} has appeared meanwhile; import the file again"))),
                Err(_) => changes.push(Change { path: format!("{FOLDER}/{name}"), bytes: Some(bytes.to_vec()) }),
            }
        }
        Ok(changes)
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
