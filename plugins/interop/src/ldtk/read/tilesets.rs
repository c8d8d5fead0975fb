//! Tilesets, with the rules of the layers that draw with them and the sprites of entities.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::grid::Rect;
use barrow_engine::{Id, limits};
use barrow_tiles::{Art, Fit, Property, RuleGroup, TileId, TileImage, TileInfo, Tileset};

use super::rules::RuleReader;
use super::{Placed, Reader, file};
use crate::import::{Change, Image};
use crate::kept::{self, LDTK};
use crate::ldtk::tiles_along;
use crate::naming::{Namer, or};
use crate::{Error, Result, source};

/// A tileset that is in the project now.
pub struct Sheet {
    /// Its id there.
    pub id: Id,
    /// The side of a tile, in pixels.
    pub size: u32,
    spacing: u32,
    padding: u32,
    /// The name that each group of rules has in it, by uid.
    pub groups: BTreeMap<i64, Id>,
}

impl Sheet {
    /// The tile whose top left pixel this is.
    pub fn tile_at(&self, pixel: [u32; 2]) -> TileId {
        let [x, y] = pixel
            .map(|at| u16::try_from(at.saturating_sub(self.padding) / (self.size + self.spacing)).unwrap_or(u16::MAX));
        TileId::new(x, y)
    }
}

/// The name of each entity's sprite, by the uid of its definition.
pub type Sprites = BTreeMap<i64, Id>;

impl Reader<'_> {
    /// Imports every tileset, but for LDtk's own icons where no layer uses them.
    pub(super) fn tilesets(&mut self, levels: &[Placed]) -> Result<Sprites> {
        let defs = self.defs;
        let layers = levels.iter().flat_map(|placed| placed.level.layers());
        let used =
            layers.filter_map(|layer| Some((defs.layer(layer.layer_def_uid)?.tileset(layer)?, layer.layer_def_uid)));
        let usual = defs.layers.iter().filter_map(|def| Some((def.tileset(&file::Layer::default())?, def.uid)));
        let drawn: BTreeSet<(i64, i64)> = used.chain(usual).collect();
        let known = self.import.project.tilesets.values().map(|tileset| &**tileset);
        let built_in = Art::default();
        let taken = known
            .chain(built_in.tileset(Art::BUILT_IN).map(|tileset| &**tileset))
            .flat_map(|tileset| tileset.sprites.keys());
        let (mut sprite_names, mut sprites) = (Namer::without(taken), Sprites::new());
        for def in &defs.tilesets {
            let layers: Vec<_> = defs.layers.iter().filter(|layer| drawn.contains(&(def.uid, layer.uid))).collect();
            if def.rel_path.is_empty() {
                self.import.skip(match def.embed_atlas {
                    Some(_) => {
                        "LDtk's own icons are part of LDtk, so entities that show them are drawn as markers.".into()
                    }
                    None => format!("The tileset {} has no picture.", def.identifier),
                });
            }
            if !def.rel_path.is_empty() || !layers.is_empty() {
                let sheet = self.tileset(def, &layers, &mut sprite_names, &mut sprites);
                self.sheets
                    .insert(def.uid, sheet.map_err(|error| error.at(format_args!("the tileset {}", def.identifier)))?);
            }
        }
        Ok(sprites)
    }

    /// Copies in a picture. Of an Aseprite file, that is its first frame.
    pub(super) fn picture(&mut self, named: &str, change: Option<Change>) -> Result<Image> {
        let file = source::beside(self.file, named);
        match source::read(&file) {
            Ok(bytes) if crate::clips::aseprite::is_aseprite(&bytes) => {
                let frames = crate::clips::aseprite::read(&bytes).map(|sprite| sprite.frames).map_err(Error);
                let first =
                    frames.and_then(|frames| frames.into_iter().next().ok_or_else(|| Error::new("it has no frame")));
                self.import
                    .skip(format!("{named} is flattened to a PNG of its first frame, which does not follow the file."));
                self.import.image_of(
                    &source::stem(&file),
                    first.and_then(|frame| frame.picture.to_png().map_err(Error::new)),
                    change,
                )
            }
            _ => self.import.image(&file, change),
        }
    }

    fn tileset(
        &mut self,
        def: &file::TilesetDef,
        layers: &[&file::LayerDef],
        names: &mut Namer,
        sprites: &mut Sprites,
    ) -> Result<Sheet> {
        let (size, spacing, padding) = (def.tile_grid_size, def.spacing, def.padding);
        if size == 0
            || [size, spacing, padding, def.px_wid, def.px_hei].into_iter().any(|pixels| pixels > limits::IMAGE_SIDE)
        {
            return Err(Error(format!("its sizes must be from 1 to {} pixels", limits::IMAGE_SIDE)));
        }
        let [columns, rows] = [def.px_wid, def.px_hei].map(|pixels| tiles_along(pixels, size, spacing, padding).max(1));
        let mut tileset = Tileset { tile_size: (size, size), margin: padding, spacing, ..Tileset::default() };
        // Our sheets hold whole tiles only, so one that LDtk cuts off is filled out with clear pixels.
        let is_cut = tileset.columns_and_rows(def.px_wid, def.px_hei) != (columns as u16, rows as u16)
            && def.px_wid.min(def.px_hei) > 0;
        let [w, h] = [(columns, def.px_wid), (rows, def.px_hei)].map(|(count, own)| {
            own.max(2 * padding + count * (size + spacing) - spacing).min(limits::IMAGE_SIDE) as i32
        });
        let image = match def.rel_path.as_str() {
            "" => Image { path: self.import.art.place_for(&def.identifier), size: None },
            named => self.picture(named, is_cut.then_some(Change::Part(Rect::new(0, 0, w, h))))?,
        };
        if image.size.is_none() {
            let sides = [("width", def.px_wid), ("height", def.px_hei)]
                .map(|(name, pixels)| (name, Some(Property::Int(pixels.into()))));
            let atlas = ("atlas", def.embed_atlas.clone().map(Property::Text));
            kept::keep(&mut tileset.properties, LDTK, kept::record(sides.into_iter().chain([atlas])));
        }
        tileset.tiles = infos(def, columns);
        let mut sheet = Sheet { id: Id::default(), size, spacing, padding, groups: BTreeMap::new() };
        let mut group_names = Namer::default();
        for layer in layers {
            let groups = self.groups(layer, columns, &mut sheet, &mut group_names);
            tileset.groups.extend(groups.map_err(|error| error.at(format_args!("the layer {}", layer.identifier)))?);
        }

        // A sprite is one tile, so one that spans several is a part of the picture, in a collection.
        let mut large = Tileset { fit: Fit::Contain, ..Tileset::default() };
        for entity in self.defs.entities.iter().filter(|_| image.size.is_some()) {
            let old = entity
                .tile_id
                .filter(|_| entity.tileset_id == Some(def.uid))
                .and_then(|id| TileId::from_index(id, columns));
            let rect = entity.tile_rect.as_ref().filter(|rect| rect.tileset_uid == def.uid);
            let rect = rect.map(|rect| Rect::new(rect.x.into(), rect.y.into(), rect.w.into(), rect.h.into()));
            let Some(rect) = rect.or(old.map(|tile| tileset.sheet_rect(tile))) else { continue };
            let (name, tile) =
                (names.fresh(&format!("{} entity", entity.identifier)), sheet.tile_at([rect.x as u32, rect.y as u32]));
            if tileset.sheet_rect(tile) == rect {
                tileset.sprites.insert(name.clone(), tile);
            } else if let Some(tile) =
                TileId::from_index(large.collection.len() as u32, Tileset::COLLECTION_COLUMNS.into())
            {
                large.collection.push(TileImage { tile, image: image.path.clone(), part: Some(rect) });
                large.sprites.insert(name.clone(), tile);
            }
            sprites.insert(entity.uid, name);
        }
        tileset.image = Some(image.path);
        sheet.id = self.import.add_tileset(&def.identifier, tileset);
        if !large.collection.is_empty() {
            self.import.add_tileset(&format!("{}_entities", def.identifier), large);
        }
        Ok(sheet)
    }

    fn groups(
        &mut self,
        layer: &file::LayerDef,
        columns: u32,
        sheet: &mut Sheet,
        names: &mut Namer,
    ) -> Result<Vec<RuleGroup>> {
        let source = if layer.kind == "AutoLayer" { layer.auto_source_layer_def_uid } else { Some(layer.uid) };
        let Some((source, kinds)) = source.and_then(|uid| self.defs.layer(uid).zip(self.values.kinds.get(&uid))) else {
            if !layer.auto_rule_groups.is_empty() {
                self.import
                    .skip(format!("The rules of {} look at no IntGrid layer, and are left out.", layer.identifier));
            }
            return Ok(Vec::new());
        };
        let reader = RuleReader { source, kinds, columns, taller: sheet.size as i32 - layer.grid_size as i32 };
        let mut groups = Vec::new();
        for group in &layer.auto_rule_groups {
            let by_biome = layer.biome_field_uid.is_some() && !group.required_biome_values.is_empty();
            if by_biome {
                self.import
                    .skip("Rules for a biome are optional groups now, turned on in each level by its biome as it was.");
            }
            let name = names.fresh(or(&group.name, "rules"));
            sheet.groups.insert(group.uid, name.clone());
            groups.push(RuleGroup {
                name,
                set: self.layer_ids.get(&layer.uid).cloned().unwrap_or_default(),
                optional: group.is_optional || by_biome,
                disabled: group.active == Some(false) && !group.is_optional,
                rules: group.rules.iter().map(|rule| reader.rule(rule)).collect::<Result<_>>()?,
            });
        }
        if groups
            .iter()
            .flat_map(|group| &group.rules)
            .any(|rule| rule.chance < 1.0 || rule.noise.is_some() || rule.variants().count() > 1)
        {
            self.import.skip("A layer keeps LDtk's tiles until its terrain or its rules change. Then chance and noise fall differently.");
        }
        if layer.auto_tiles_killed_by_other_layer_uid.is_some() {
            self.import.skip(format!(
                "Once {} is tiled anew, tiles on another layer no longer remove its own.",
                layer.identifier
            ));
        }
        Ok(groups)
    }
}

/// A tile's custom data is its property `data`, and each of its enum tags a property that is true.
fn infos(def: &file::TilesetDef, columns: u32) -> Vec<TileInfo> {
    let tags = def
        .enum_tags
        .iter()
        .flat_map(|tag| tag.tile_ids.iter().map(|id| (*id, tag.enum_value_id.as_str(), Property::Bool(true))));
    let data = def.custom_data.iter().map(|own| (own.tile_id, "data", Property::Text(own.data.clone())));
    let mut infos = BTreeMap::new();
    for (tile, name, value) in
        tags.chain(data).filter_map(|(id, name, value)| Some((TileId::from_index(id, columns)?, name, value)))
    {
        infos
            .entry(tile)
            .or_insert_with(|| TileInfo { tile, ..TileInfo::default() })
            .properties
            .insert(name.into(), value);
    }
    infos.into_values().collect()
}
