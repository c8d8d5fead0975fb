//! Tilesets. LDtk has only sheets of square tiles.

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_tiles::{Property, TileId, Tileset};
use serde_json::{Value, json};

use super::{Writer, usual};
use crate::kept::{Kept, LDTK};
use crate::ldtk::tiles_along;
use crate::naming::Namer;
use crate::{Error, Result};

/// A tileset as LDtk has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub uid: i64,
    /// Its picture.
    pub path: Option<String>,
    /// The side of a tile.
    pub size: i32,
    /// How many tiles LDtk counts to a row.
    pub columns: u32,
    /// How far the tileset moves its tiles.
    pub offset: (i32, i32),
    step: i32,
    padding: i32,
}

impl Sheet {
    /// A tile's number.
    pub fn number(&self, tile: TileId) -> u64 {
        tile.index(self.columns)
    }

    /// A tile's top left pixel.
    pub fn pixel(&self, tile: TileId) -> [i64; 2] {
        [tile.x, tile.y].map(|index| i64::from(self.padding) + i64::from(index) * i64::from(self.step))
    }
}

/// The tilesets that were asked for, each with its definition unless LDtk cannot have it.
#[derive(Default)]
pub struct Sheets {
    known: BTreeMap<Id, Option<Sheet>>,
    defs: Vec<Value>,
    names: Namer,
}

impl Sheets {
    pub fn defs(&self) -> &[Value] {
        &self.defs
    }
}

impl Writer<'_, '_> {
    /// A tileset, which is defined from now on.
    pub(super) fn sheet(&mut self, id: &Id) -> Result<Option<Sheet>> {
        if let Some(known) = self.sheets.known.get(id) {
            return Ok(known.clone());
        }
        let tileset = self.export.art.tileset(id).cloned();
        let sheet =
            match tileset.filter(|tileset| tileset.image.is_some() && tileset.tile_size.0 == tileset.tile_size.1) {
                Some(tileset) => Some(self.define(id, &tileset)?),
                None => None,
            };
        self.sheets.known.insert(id.clone(), sheet.clone());
        Ok(sheet)
    }

    fn define(&mut self, id: &Id, tileset: &Tileset) -> Result<Sheet> {
        let (kept, name) = (Kept::of(&tileset.properties, LDTK), self.sheets.names.fresh(&id.replace('.', "_")));
        let picture = self.export.art.sheet(id).and_then(|(image, _)| self.export.art.picture(image)).cloned();
        let stated = ["width", "height"].map(|side| kept.int(side).map_or(4096, i32::unsigned_abs));
        let [w, h] = picture.as_ref().map_or(stated, |picture| [picture.width(), picture.height()]);
        let atlas = kept.text("atlas").filter(|atlas| *atlas == "LdtkIcons" && picture.is_none());
        let path = match picture.filter(|_| tileset.transparent.is_some()) {
            _ if atlas.is_some() => None,
            // LDtk has no clear colour, so its copy has clear pixels.
            Some(picture) => {
                let path = format!("barrow/clear_{:08x}.png", picture.key() as u32);
                self.export.out.add(&path, &picture.to_png().map_err(Error::new)?)?;
                Some(path)
            }
            None => self.export.copy_sheet(id)?,
        };
        let [size, spacing, padding] =
            [tileset.tile_size.0, tileset.spacing, tileset.margin].map(|pixels| pixels.min(1 << 16));
        let [columns, rows] = [w, h].map(|pixels| tiles_along(pixels, size, spacing, padding).max(1));
        let (step, offset) = ((size + spacing) as i32, tileset.offset);
        let sheet = Sheet { uid: self.uid(), path, size: size as i32, columns, offset, step, padding: padding as i32 };

        let (mut tags, mut data) = (BTreeMap::<Id, Vec<u64>>::new(), Vec::new());
        for info in &tileset.tiles {
            let number = sheet.number(info.tile);
            let mut is_lost = !info.frames.is_empty() || !info.shapes.is_empty();
            if !info.class.is_empty() {
                tags.entry(info.class.clone()).or_default().push(number);
            }
            for (name, value) in &info.properties {
                match value {
                    Property::Bool(true) => tags.entry(name.clone()).or_default().push(number),
                    Property::Text(text) if name == "data" => data.push(json!({"tileId": number, "data": text})),
                    _ => is_lost = true,
                }
            }
            if is_lost {
                self.note("LDtk has no animated tiles, collision shapes or properties of tiles but tags and `data`.");
            }
        }
        let tags_enum = (!tags.is_empty())
            .then(|| self.enumeration(&format!("{name}_tags"), &Vec::from_iter(tags.keys().cloned())).uid);
        let tags: Vec<_> = tags.into_iter().map(|(tag, tiles)| json!({"enumValueId": tag, "tileIds": tiles})).collect();
        let def = json!({
            "uid": sheet.uid, "identifier": name, "relPath": sheet.path, "embedAtlas": atlas,
            "pxWid": w, "pxHei": h, "__cWid": columns, "__cHei": rows,
            "tileGridSize": size, "spacing": spacing, "padding": padding,
            "tagsSourceEnumUid": tags_enum, "enumTags": tags, "customData": data,
        });
        self.sheets.defs.push(usual::with(usual::TILESET, def));
        Ok(sheet)
    }

    /// The rectangle of a tileset that shows a sprite, if LDtk can have its tileset.
    pub(super) fn sprite_rect(&mut self, sprite: &str) -> Result<Option<Value>> {
        let art = self.export.art.clone();
        let Some((id, tile, tileset)) =
            art.find_sprite(sprite).and_then(|(id, tile)| Some((id, tile, art.tileset(id)?)))
        else {
            return Ok(None);
        };
        // A part of a picture can be shown by whichever tileset has that picture as its sheet.
        let (id, rect) = match tileset.collection.iter().find(|own| own.tile == tile) {
            Some(own) => {
                (art.tilesets().find(|(_, other)| other.image.as_ref() == Some(&own.image)).map(|(id, _)| id), own.part)
            }
            None => (Some(id), Some(tileset.sheet_rect(tile))),
        };
        let sheet = id.map(|id| self.sheet(id)).transpose()?.flatten();
        Ok(sheet
            .zip(rect)
            .map(|(sheet, rect)| json!({"tilesetUid": sheet.uid, "x": rect.x, "y": rect.y, "w": rect.w, "h": rect.h})))
    }
}
