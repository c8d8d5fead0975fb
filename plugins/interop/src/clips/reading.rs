//! A source of any kind, read into clips. An import and a reload both come through here.

use barrow_animation::{Clip, ClipArt, ClipSet};
use barrow_engine::{Id, hash};
use barrow_tiles::Picture;

use super::gltf::{self, Model};
use super::sheet_json::SheetJson;
use super::{aseprite, sheet};
use crate::import::decode_image;
use crate::{Error, FileKind, Notes, Result, source};

/// How a sheet's name ends. Such a file is Barrow's own, and is made again when its source changes.
pub(super) const SHEET: &str = "sheet.png";

/// A source with all that it names, not yet decoded.
pub(super) enum Source {
    Aseprite(Vec<u8>),
    SheetJson { text: String, image: Vec<u8> },
    Glb(Vec<u8>),
}

/// What a source holds.
pub(super) struct Reading {
    /// In the file's order.
    pub clips: Vec<(Id, Clip)>,
    /// A sprite's frames.
    pub sheet: Option<Picture>,
    pub skipped: Notes,
}

impl Source {
    /// `beside` reads a file that this one names.
    pub fn gather(bytes: &[u8], beside: &dyn Fn(&str) -> Result<Vec<u8>>) -> Result<Self> {
        match FileKind::of(bytes)? {
            FileKind::Aseprite => Ok(Self::Aseprite(bytes.to_vec())),
            FileKind::Gltf => gltf::self_contained(bytes, beside).map(Self::Glb),
            FileKind::SheetJson => {
                let text = source::decode(bytes)?;
                Ok(Self::SheetJson { image: beside(&SheetJson::read(&text)?.image()?)?, text: text.into_owned() })
            }
            other => Err(Error(format!("a {} holds no clips", other.label()))),
        }
    }

    /// Changes when the source does, but not when git changes its line ends.
    pub fn stamp(&self) -> Id {
        let hash = match self {
            Self::Aseprite(bytes) | Self::Glb(bytes) => hash::of_bytes(bytes),
            Self::SheetJson { text, image } => hash::of(&(text.replace('\r', ""), hash::of_bytes(image))),
        };
        format!("{hash:016x}").into()
    }

    /// `name` is for the one clip of a sprite that has no tags.
    pub fn read(&self, name: &str) -> Result<Reading> {
        let sprite = match self {
            Self::Aseprite(bytes) => aseprite::read(bytes)?,
            Self::SheetJson { text, image } => {
                let (json, sheet) = (SheetJson::read(text)?, decode_image(image));
                json.sprite(&sheet.map_err(|error| error.at(json.image().unwrap_or_default()))?)?
            }
            Self::Glb(glb) => {
                let Model { clips, skipped, .. } = Model::read(glb)?;
                let clips =
                    clips.into_iter().map(|clip| (clip.name, Clip { seconds: clip.seconds, ..Clip::default() }));
                return Ok(Reading { clips: clips.collect(), sheet: None, skipped });
            }
        };
        let (mut skipped, (picture, frames)) = (Notes::default(), sheet::lay_out(&sprite)?);
        let clips = sheet::clips(&sprite.tags, &frames, name, &mut skipped)?;
        sprite.skipped.into_iter().for_each(|note| skipped.add(note));
        Ok(Reading { clips, sheet: Some(picture), skipped })
    }
}

impl Reading {
    /// A clip set with these clips in place of its own. `art` is the path of its sheet or its model.
    pub fn set(&self, old: &ClipSet, source: &str, stamp: Id, art: &str) -> ClipSet {
        let art = match (&self.sheet, &old.art) {
            (Some(_), old) => {
                ClipArt::Sheet { image: art.into(), mirror: matches!(old, ClipArt::Sheet { mirror: true, .. }) }
            }
            (None, ClipArt::Model { height, .. }) => ClipArt::Model { path: art.into(), height: *height },
            (None, ClipArt::Sheet { .. }) => ClipArt::Model { path: art.into(), height: 1.0 },
        };
        ClipSet { art, source: Some(source.into()), stamp, clips: old.renewed(&self.clips), ..old.clone() }
    }
}
