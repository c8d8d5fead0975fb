//! Telling what a file is by its content. Its name says little: `.json` is any of four kinds.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::{Error, Result, source};

/// A kind of file that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A map of Tiled's, as XML or as JSON.
    TiledMap,
    /// A tileset of Tiled's, as XML or as JSON.
    TiledTileset,
    /// A world of Tiled's, which lists maps.
    TiledWorld,
    /// An LDtk project.
    Ldtk,
    /// An Aseprite file.
    Aseprite,
    /// The JSON that describes a sprite sheet's frames.
    SheetJson,
    /// A glTF model, as text or as binary.
    Gltf,
}

impl FileKind {
    /// The endings that such files usually have, for a file dialog.
    pub const ENDINGS: &[&str] =
        &["tmx", "tmj", "tsx", "tsj", "world", "ldtk", "json", "aseprite", "ase", "glb", "gltf", "png"];

    /// What the designer calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::TiledMap => "Tiled map",
            Self::TiledTileset => "Tiled tileset",
            Self::TiledWorld => "Tiled world",
            Self::Ldtk => "LDtk project",
            Self::Aseprite => "Aseprite file",
            Self::SheetJson => "Sprite sheet",
            Self::Gltf => "glTF model",
        }
    }

    /// The kind of the file with these bytes.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let unknown = || Error::new("this is not a file of Tiled, LDtk, Aseprite or glTF");
        if bytes.starts_with(b"glTF") {
            return Ok(Self::Gltf);
        } else if crate::clips::aseprite::is_aseprite(bytes) {
            return Ok(Self::Aseprite);
        }
        let text = source::decode(bytes).map_err(|error| if bytes.contains(&0) { unknown() } else { error })?;
        match text.trim_start().as_bytes().first() {
            None => Err(Error::new("the file is empty")),
            Some(b'<') => Self::of_xml(&text)?.ok_or_else(unknown),
            Some(b'{') => Self::of_json(&text)?.ok_or_else(unknown),
            Some(_) => Err(Error(format!("{}: it does not begin as XML or JSON does", unknown()))),
        }
    }

    fn of_xml(text: &str) -> Result<Option<Self>> {
        use quick_xml::events::Event;
        let mut reader = quick_xml::Reader::from_str(text);
        loop {
            return match reader.read_event().map_err(|error| Error(format!("this is not sound XML: {error}")))? {
                Event::Start(root) | Event::Empty(root) => match root.name().as_ref() {
                    b"map" => Ok(Some(Self::TiledMap)),
                    b"tileset" => Ok(Some(Self::TiledTileset)),
                    b"template" => Err(Error::new(TEMPLATE)),
                    _ => Ok(None),
                },
                Event::Eof => Ok(None),
                _ => continue,
            };
        }
    }

    fn of_json(text: &str) -> Result<Option<Self>> {
        let top: BTreeMap<String, &RawValue> = source::json(text)?;
        let has = |key: &str| top.contains_key(key);
        let is = |kind: &str| top.get("type").is_some_and(|value| value.get().trim_matches('"') == kind);
        Ok(match () {
            () if has("jsonVersion") && has("defs") => Some(Self::Ldtk),
            () if has("layerInstances") => {
                return Err(Error::new("this is one level of an LDtk project; import the project's .ldtk file"));
            }
            () if is("template") => return Err(Error::new(TEMPLATE)),
            () if is("map") || (has("layers") && has("tilewidth")) => Some(Self::TiledMap),
            () if is("tileset") || has("tilewidth") => Some(Self::TiledTileset),
            () if is("world") || has("maps") || has("patterns") => Some(Self::TiledWorld),
            () if has("asset") => Some(Self::Gltf),
            () if has("frames") => Some(Self::SheetJson),
            () => None,
        })
    }
}

const TEMPLATE: &str = "this is a template of Tiled's; import a map that uses it";
