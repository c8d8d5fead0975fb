//! A level with its layers.

use std::collections::BTreeMap;

use barrow_engine::grid::{Rect, Terrain};
use barrow_project::Level;
use barrow_tiles::{Frozen, Grid, ImageLayer, Layer, LayerKind, Properties, Property, Show, TerrainLayer, TileLayer};
use serde_json::Value;

use super::{Placed, Reader, file, tiles, values};
use crate::import::Change;
use crate::import::play::add_play_layers;
use crate::kept::{self, LDTK, WORLD};
use crate::naming::Namer;
use crate::{Error, Result};

fn int(number: impl Into<i64>) -> Option<Property> {
    Some(Property::Int(number.into()))
}

/// Whether a level's biome is one that a group of rules asks for.
fn has_biome(group: &file::GroupDef, def: &file::LayerDef, level: &file::Level) -> bool {
    let field = level.field_instances.iter().find(|field| Some(field.def_uid) == def.biome_field_uid);
    let has = |wanted: &String| match field.map(|field| &field.value) {
        Some(Value::Array(all)) => all.iter().any(|value| value == wanted),
        value => value.is_some_and(|value| value == wanted),
    };
    let mut wanted = group.required_biome_values.iter();
    wanted.len() > 0 && if group.biome_requirement_mode == 0 { wanted.any(has) } else { wanted.all(has) }
}

impl Reader<'_> {
    pub(super) fn level(&mut self, Placed { id, level: from, world }: &Placed) -> Result<Level> {
        let mut level = Level { grid: Grid { cell: (self.grid, self.grid), ..Grid::default() }, ..Level::default() };
        level.name = if *id == from.identifier { "".into() } else { from.identifier.as_str().into() };
        let mut layers = Vec::new();
        for layer in from.layers().iter().rev() {
            match self.defs.layer(layer.layer_def_uid) {
                Some(def) => layers.push((def, layer)),
                None => self.import.skip(format!("The layer {} has no definition, and is left out.", layer.identifier)),
            }
        }
        let mut grids = BTreeMap::new();
        for (def, layer) in layers.iter().filter(|(def, _)| def.kind == "IntGrid") {
            let cells =
                self.cells(def, layer).map_err(|error| error.at(format_args!("the layer {}", def.identifier)))?;
            grids.insert(def.uid, cells);
        }
        let played = self.values.played.and_then(|uid| grids.get(&uid)).cloned();
        let has_terrain_layer = played.is_some();
        level.terrain = match played {
            Some(terrain) => terrain,
            None => {
                let [w, h] = [from.px_wid, from.px_hei].map(|pixels| pixels.div_ceil(self.grid).into());
                let (w, h) = self.import.budget.hold_terrain(w, h)?;
                Terrain::from_fn(w, h, |_| Terrain::FLOOR)
            }
        };
        level.layers.extend(self.background(from)?);
        for (def, layer) in layers {
            let made = self.layer(def, layer, from, &grids);
            let made = made.map_err(|error| error.at(format_args!("the layer {}", def.identifier)))?;
            level.layers.push(made);
        }
        if level.has_parallax() {
            level.parallax_origin = (from.px_wid as f32 / 2.0, from.px_hei as f32 / 2.0);
        }
        self.place_entities(id, from, &mut level);
        add_play_layers(&mut level, !has_terrain_layer);

        level.properties = self.level_fields(&from.field_instances);
        let place = [
            ("x", int(from.world_x)),
            ("y", int(from.world_y)),
            ("depth", int(from.world_depth).filter(|_| from.world_depth != 0)),
        ];
        kept::keep(&mut level.properties, WORLD, world.clone().into_iter().chain(kept::record(place)).collect());
        let map = level.terrain.rect();
        let is_odd = [map.w, map.h].map(|cells| cells as u32 * self.grid) != [from.px_wid, from.px_hei];
        let odd =
            [("width", int(from.px_wid)), ("height", int(from.px_hei)), ("columns", int(map.w)), ("rows", int(map.h))];
        let background = ("background", super::color(&from.background).map(|color| Property::Text(color.to_string())));
        kept::keep(&mut level.properties, LDTK, kept::record(odd.into_iter().filter(|_| is_odd).chain([background])));
        self.import.skip("Levels' background colours are kept for exports, but not drawn.");
        Ok(level)
    }

    fn cells(&mut self, def: &file::LayerDef, layer: &file::Layer) -> Result<Terrain> {
        let (w, h) = self.import.budget.hold_terrain(layer.columns.into(), layer.rows.into())?;
        let count = w as usize * h as usize;
        let (cells, kinds) = (values::cells(layer, count), self.values.kinds.get(&def.uid));
        if !cells.is_empty() && cells.len() != count {
            return Err(Error(format!("it has {} values for {w}×{h} cells", cells.len())));
        }
        let symbol =
            |value: u32| kinds.and_then(|kinds| kinds.get(&value)).map_or(TerrainLayer::EMPTY, |kind| kind.symbol);
        Ok(Terrain::from_fn(w, h, |cell| symbol(cells.get((cell.y * w + cell.x) as usize).copied().unwrap_or(0))))
    }

    fn layer(
        &mut self,
        def: &file::LayerDef,
        layer: &file::Layer,
        level: &file::Level,
        grids: &BTreeMap<i64, Terrain>,
    ) -> Result<Layer> {
        let cell = (def.grid_size != self.grid).then_some((def.grid_size, def.grid_size));
        let mut more = kept::record([
            ("offset x", int(layer.px_offset_x).filter(|_| layer.px_offset_x != 0)),
            ("offset y", int(layer.px_offset_y).filter(|_| layer.px_offset_y != 0)),
        ]);
        let sheet = def.tileset(layer).and_then(|uid| self.sheets.get(&uid));
        if sheet.is_none() && !(layer.grid_tiles.is_empty() && layer.auto_layer_tiles.is_empty()) {
            self.import.skip(format!("The tiles of {} have no tileset, and are left out.", def.identifier));
        }
        let kind = match def.kind.as_str() {
            "Entities" => {
                more.extend(cell.map(|(side, _)| ("cell".into(), Property::Int(side.into()))));
                LayerKind::Entities
            }
            "Tiles" => {
                let mut tiles = TileLayer { cell, ..TileLayer::default() };
                if let Some(sheet) = sheet {
                    let pivot = [("tile pivot x", def.tile_pivot_x), ("tile pivot y", def.tile_pivot_y)];
                    let shift = pivot.map(|(_, pivot)| pivot * (f64::from(def.grid_size) - f64::from(sheet.size)));
                    more.extend(kept::record(
                        pivot.map(|(name, pivot)| {
                            (name, (sheet.size != def.grid_size).then_some(Property::Float(pivot)))
                        }),
                    ));
                    tiles.rows = tiles::stack(&layer.grid_tiles, sheet, def.grid_size, shift, &mut self.import.budget)?;
                    tiles.tilesets.push(sheet.id.clone());
                }
                LayerKind::Tiles(tiles)
            }
            "IntGrid" | "AutoLayer" => {
                LayerKind::Terrain(TerrainLayer { cell, ..self.terrain(def, layer, level, grids)? })
            }
            other => return Err(Error(format!("\"{other}\" is no type of layer"))),
        };
        let parallax =
            Some((1.0 - def.parallax_factor_x, 1.0 - def.parallax_factor_y)).filter(|parallax| *parallax != (1.0, 1.0));
        if parallax.is_some() && def.parallax_scaling {
            self.import.skip("The scaling of layers with parallax is kept for an export to LDtk, but not drawn.");
            more.insert("parallax scaling".into(), Property::Bool(true));
        }
        let (id, mut properties) = (self.layer_ids.get(&def.uid).cloned().unwrap_or_default(), Properties::new());
        kept::keep(&mut properties, LDTK, more);
        let [x, y] = [layer.total_offset_x, layer.total_offset_y].map(|pixels| (pixels as f32).clamp(-1e6, 1e6));
        let (opacity, hidden) = (layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0), layer.visible == Some(false));
        Ok(Layer { opacity, offset: (x, y), parallax, hidden, properties, ..Layer::new(id, kind) })
    }

    fn terrain(
        &mut self,
        def: &file::LayerDef,
        layer: &file::Layer,
        level: &file::Level,
        grids: &BTreeMap<i64, Terrain>,
    ) -> Result<TerrainLayer> {
        let source = if def.kind == "IntGrid" { Some(def.uid) } else { def.auto_source_layer_def_uid };
        let ground = source.and_then(|uid| grids.get(&uid)).cloned();
        let mut terrain = TerrainLayer { show: Show::Colors, ..TerrainLayer::default() };
        if def.kind == "IntGrid" {
            let kinds = self.values.kinds.get(&def.uid).into_iter().flat_map(BTreeMap::values);
            terrain.kinds = kinds.filter(|kind| kind.symbol != TerrainLayer::EMPTY).cloned().collect();
            terrain.cells = ground.clone().filter(|_| source != self.values.played);
        } else if ground.is_some() && def.tileset(layer).is_some_and(|uid| self.sheets.contains_key(&uid)) {
            terrain.source = source.and_then(|uid| self.layer_ids.get(&uid)).cloned();
        } else {
            // An auto-layer with no source or no tileset must not show the level's terrain in their place.
            terrain.cells = Some(Terrain::from_fn(1, 1, |_| TerrainLayer::EMPTY));
        }
        let Some(sheet) = def.tileset(layer).and_then(|uid| self.sheets.get(&uid)) else { return Ok(terrain) };
        (terrain.tileset, terrain.seed) = (Some(sheet.id.clone()), layer.seed as u64);
        terrain.set = self.layer_ids.get(&def.uid).cloned().unwrap_or_default();
        if def.kind == "AutoLayer" || !def.auto_rule_groups.is_empty() || !layer.auto_layer_tiles.is_empty() {
            terrain.show = Show::Tiles;
        }
        let is_on = |group: &&file::GroupDef| layer.optional_rules.contains(&group.uid) || has_biome(group, def, level);
        terrain.options = def
            .auto_rule_groups
            .iter()
            .filter(is_on)
            .filter_map(|group| sheet.groups.get(&group.uid))
            .cloned()
            .collect();
        if let Some((cells, tileset)) =
            terrain.cells.as_ref().or(ground.as_ref()).zip(self.import.project.tilesets.get(&sheet.id))
        {
            let rows = tiles::stack(&layer.auto_layer_tiles, sheet, def.grid_size, [0.0; 2], &mut self.import.budget)?;
            terrain.frozen = Some(Frozen { fingerprint: terrain.fingerprint(cells, tileset), rows });
        }
        Ok(terrain)
    }

    /// The level's background picture, cropped as LDtk crops it.
    fn background(&mut self, level: &file::Level) -> Result<Option<Layer>> {
        if level.bg_rel_path.is_empty() {
            return Ok(None);
        }
        let repeats = level.bg_pos == "Repeat";
        let place = level.bg_place.as_ref().filter(|_| !repeats);
        let crop = place
            .map(|place| place.crop_rect.map(|pixels| pixels.round().clamp(0.0, 16384.0) as i32))
            .map(|[x, y, w, h]| Rect::new(x, y, w, h));
        let is_cropped = |crop: &Rect| !crop.is_empty() && matches!(level.bg_pos.as_str(), "Cover" | "Unscaled");
        let image = self.picture(&level.bg_rel_path, crop.filter(is_cropped).map(Change::Part))?;
        let size = place
            .map(|place| [0, 1].map(|axis| (place.crop_rect[2 + axis] * place.scale[axis]).round().clamp(1.0, 1e6)));
        let size = size.map(|[w, h]| (w, h)).filter(|(w, h)| image.size != Some((*w as u32, *h as u32)));
        let [x, y] = match (place, image.size) {
            (Some(place), _) => place.top_left_px,
            // Repeats are lined up with the pivot.
            (None, Some((w, h))) if repeats => {
                [(level.bg_pivot_x, level.px_wid, w), (level.bg_pivot_y, level.px_hei, h)]
                    .map(|(pivot, level, own)| (pivot * (level as f32 - own as f32)).round().rem_euclid(own as f32))
            }
            _ => [0.0; 2],
        };
        let id = Namer::without(self.layer_ids.values()).fresh("background");
        let kind = LayerKind::Image(ImageLayer { image: Some(image.path), size, repeat_x: repeats, repeat_y: repeats });
        Ok(Some(Layer { offset: (x.clamp(-1e6, 1e6), y.clamp(-1e6, 1e6)), ..Layer::new(id, kind) }))
    }
}
