//! The definitions of layers, gathered from all levels. Layers with the same name and settings share one.

use std::collections::{BTreeMap, BTreeSet};

use barrow_engine::grid::Terrain;
use barrow_engine::{Id, hash};
use barrow_tiles::{DrawLayer, DrawList, Fit, LayerKind, Projection, Property, RuleGroup, Show, Swatch, TerrainLayer};
use serde_json::{Value, json};

use super::rules::Rules;
use super::tilesets::Sheet;
use super::{Planned, Writer, hex, plain, usual};
use crate::Result;
use crate::export::Played;
use crate::export::facts::{entities_on, symbols};
use crate::kept::{Kept, LDTK, is_added};
use crate::naming::Namer;

/// LDtk's types of layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    IntGrid,
    AutoLayer,
    Tiles,
    Entities,
}

impl Sort {
    pub fn name(self) -> &'static str {
        ["IntGrid", "AutoLayer", "Tiles", "Entities"][self as usize]
    }
}

/// All in which two layers must agree to share a definition.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    name: String,
    pub sort: Sort,
    pub grid: u32,
    pub opacity: f32,
    pub offset: [i32; 2],
    parallax: [f32; 2],
    parallax_scaling: bool,
    pub tile_pivot: [f64; 2],
    /// The IntGrid definition that an auto-layer looks at.
    pub source: Option<usize>,
    /// A hash of its own kinds of terrain, and of its rules.
    content: u64,
    /// Which of the layer's tilesets, since LDtk has one to a layer.
    nth: usize,
}

/// One definition.
pub struct Def {
    pub uid: i64,
    pub identifier: Id,
    pub settings: Settings,
    /// The tileset of the first layer that used it.
    pub sheet: Option<Sheet>,
    groups: Vec<(usize, RuleGroup)>,
    /// The values of an IntGrid, by symbol.
    pub values: BTreeMap<char, Swatch>,
    /// The rules as they were written.
    pub rules: Rules,
}

/// What one level puts in one definition.
pub struct Part {
    /// The definition's place in [`Layers::defs`].
    pub def: usize,
    /// The layer's place in the level's draw list.
    pub layer: usize,
    /// The place of its tileset in the layer's list, and the tileset.
    pub sheet: Option<(u16, Sheet)>,
    pub hidden: bool,
}

#[derive(Default)]
pub struct Layers {
    pub defs: Vec<Def>,
    /// Places in `defs`, bottom first.
    pub order: Vec<usize>,
    names: Namer,
}

/// The part of a layer's offset that is its own in LDtk, and not its definition's.
pub fn own_offset(drawn: &DrawLayer) -> [i32; 2] {
    ["offset x", "offset y"].map(|name| Kept::of(&drawn.layer.properties, LDTK).int(name).unwrap_or(0))
}

pub fn terrain_of(drawn: &DrawLayer) -> Option<&TerrainLayer> {
    if let LayerKind::Terrain(terrain) = &drawn.layer.kind { Some(terrain) } else { None }
}

/// The layer that holds the cells which a terrain layer draws: itself, its source, or for the level's
/// terrain the one that has kinds of its own, or else the lowest.
fn host(list: &DrawList, index: usize, is_written: &[bool]) -> Option<usize> {
    let all = || {
        list.layers()
            .iter()
            .enumerate()
            .filter(|(at, _)| is_written[*at])
            .filter_map(|(at, drawn)| Some((at, drawn, terrain_of(drawn)?)))
    };
    let terrain = terrain_of(&list.layers()[index])?;
    let owner = all().find(|(at, drawn, other)| {
        other.cells.is_some()
            && (*at == index || (terrain.cells.is_none() && terrain.source.as_ref() == Some(&drawn.layer.id)))
    });
    let of_level = || {
        all()
            .filter(|(.., other)| std::ptr::eq(list.ground(other).0, &list.scene().terrain))
            .min_by_key(|(.., other)| other.kinds.is_empty())
    };
    owner.or_else(of_level).map(|(at, ..)| at)
}

impl Writer<'_, '_> {
    /// Finds or makes a definition for each layer of a level.
    pub(super) fn plan(&mut self, played: Played) -> Result<Planned> {
        let (level, list) = (&played.level, self.export.drawn(&played.level));
        if level.grid.projection != Projection::Orthogonal || level.grid.cell.0 != level.grid.cell.1 {
            self.note(format!("LDtk has only square cells in rows, so {} is laid out on those.", played.name));
        }
        let shown = DrawList::new(self.export.project.scene(level, &self.export.art));
        let is_written: Vec<_> = list
            .layers()
            .iter()
            .zip(shown.layers())
            .map(|(drawn, shown)| self.is_written(&played, &list, drawn, shown.hidden))
            .collect();
        let hosts: Vec<_> = (0..is_written.len()).map(|index| host(&list, index, &is_written)).collect();
        // An auto-layer names its source's definition, so those come first.
        let mut wanted: Vec<_> = (0..is_written.len()).filter(|index| is_written[*index]).collect();
        wanted.sort_by_key(|index| hosts[*index] != Some(*index));
        let mut parts = Vec::<Part>::new();
        for index in wanted {
            let drawn = &list.layers()[index];
            let source = hosts[index]
                .filter(|host| *host != index)
                .and_then(|host| parts.iter().find(|part| part.layer == host))
                .map(|part| part.def);
            for (nth, sheet) in self.sheets_of(drawn)?.into_iter().enumerate() {
                let def = self.def(drawn, source, nth, sheet.as_ref().map(|(_, sheet)| sheet), &parts);
                parts.push(Part { def, layer: index, sheet, hidden: shown.layers()[index].hidden });
                if let Some(terrain) = terrain_of(drawn).filter(|_| source.is_none()) {
                    self.learn_values(def, terrain, list.ground(terrain).0);
                }
            }
        }
        parts.sort_by_key(|part| part.layer);
        let mut below = 0;
        for part in &parts {
            match self.layers.order.iter().position(|def| *def == part.def) {
                Some(place) if place < below => {
                    self.note("LDtk orders its layers alike in all levels, so some levels' order has changed.")
                }
                Some(place) => below = place + 1,
                None => {
                    self.layers.order.insert(below, part.def);
                    below += 1;
                }
            }
        }
        self.learn_level_fields(level);
        Ok(Planned { uid: self.uid(), size: super::level::size(&played.level, &list), played, list, parts })
    }

    fn is_written(&mut self, played: &Played, list: &DrawList, drawn: &DrawLayer, hidden: bool) -> bool {
        let (layer, level) = (&drawn.layer, &played.level);
        if drawn.tint.0[..3] != [255; 3] || crate::kept::own(&layer.properties).next().is_some() {
            self.note("LDtk's layers have no tints and no properties.");
        }
        match &layer.kind {
            LayerKind::Terrain(terrain) if is_added(layer) => {
                let is_painted = symbols(list.ground(terrain).0)
                    .iter()
                    .any(|symbol| ![TerrainLayer::EMPTY, Terrain::FLOOR].contains(symbol));
                if is_painted && hidden {
                    self.note(format!(
                        "The layer {} is left out while it is hidden; show it to export the walls.",
                        layer.label()
                    ));
                }
                is_painted && !hidden
            }
            LayerKind::Terrain(_) | LayerKind::Tiles(_) => true,
            LayerKind::Entities => !is_added(layer) || entities_on(level, list, &layer.id).next().is_some(),
            LayerKind::Areas => !level.areas.is_empty(),
            LayerKind::Shapes(shapes) if !shapes.shapes.is_empty() => {
                self.note(format!("LDtk has no shapes, so those of the layer {} are left out.", layer.label()));
                false
            }
            LayerKind::Shapes(_) | LayerKind::Image(_) | LayerKind::Group(_) => false,
        }
    }

    /// The tilesets of a layer that LDtk can have, or one `None` for a layer that has none.
    fn sheets_of(&mut self, drawn: &DrawLayer) -> Result<Vec<Option<(u16, Sheet)>>> {
        let mut sheets = Vec::new();
        let is_tiled = terrain_of(drawn).is_none_or(|terrain| terrain.show != Show::Colors);
        for (id, set) in drawn.tilesets().iter().zip(0..).filter(|_| is_tiled) {
            let Some(sheet) = self.sheet(id)? else {
                self.note(format!("LDtk has only sheets of square tiles, so the tiles of {id} are left out."));
                continue;
            };
            if sheet.size as u32 != drawn.grid.cell.0
                && self.export.art.tileset(id).is_some_and(|tileset| tileset.fit != Fit::Natural)
            {
                self.note(format!("LDtk does not scale tiles, so those of {id} have their own size."));
            }
            sheets.push(Some((set, sheet)));
        }
        Ok(if sheets.is_empty() { vec![None] } else { sheets })
    }

    fn def(
        &mut self,
        drawn: &DrawLayer,
        source: Option<usize>,
        nth: usize,
        sheet: Option<&Sheet>,
        used: &[Part],
    ) -> usize {
        let (layer, kept, terrain) = (&drawn.layer, Kept::of(&drawn.layer.properties, LDTK), terrain_of(drawn));
        let sort = match (&layer.kind, source) {
            (LayerKind::Terrain(_), None) => Sort::IntGrid,
            (LayerKind::Terrain(_), Some(_)) => Sort::AutoLayer,
            (LayerKind::Tiles(_), _) => Sort::Tiles,
            _ => Sort::Entities,
        };
        let tileset = sheet.and(drawn.tilesets().first()).and_then(|id| self.export.art.tileset(id));
        let groups = terrain.zip(tileset).into_iter().flat_map(|(terrain, tileset)| {
            tileset.groups.iter().enumerate().filter(|(_, group)| group.set == terrain.set)
        });
        let groups: Vec<_> = groups.map(|(at, group)| (at, group.clone())).collect();
        let cut = sheet.filter(|_| terrain.is_some()).map(|sheet| (sheet.columns, sheet.size));
        // Ours stand on the bottom left corner of their cell.
        let stands = sort == Sort::Tiles && sheet.is_some_and(|sheet| sheet.size as u32 != drawn.grid.cell.0);
        let own = own_offset(drawn);
        let settings = Settings {
            name: layer.label().to_owned(),
            sort,
            grid: kept.int("cell").map_or(drawn.grid.cell.0, i32::unsigned_abs).max(1),
            opacity: if drawn.tint.0[3] == (layer.opacity * 255.0).round() as u8 {
                layer.opacity
            } else {
                f32::from(drawn.tint.0[3]) / 255.0
            },
            offset: [0, 1].map(|axis| (drawn.offset[axis].round() as i32).saturating_sub(own[axis])),
            parallax: drawn.speed,
            // Without parallax it has no effect, and LDtk's own layers begin with it.
            parallax_scaling: drawn.speed == [1.0; 2] || kept.0.get("parallax scaling") == Some(&Property::Bool(true)),
            tile_pivot: [
                kept.float("tile pivot x").unwrap_or(0.0),
                kept.float("tile pivot y").unwrap_or(if stands { 1.0 } else { 0.0 }),
            ],
            source,
            content: hash::of(&(terrain.map(|terrain| (&terrain.kinds, terrain.cells.is_some())), &groups, cut)),
            nth,
        };
        let is_free = |index: usize| used.iter().all(|part| part.def != index);
        if let Some(index) =
            (0..self.layers.defs.len()).find(|index| self.layers.defs[*index].settings == settings && is_free(*index))
        {
            let def = &mut self.layers.defs[index];
            def.sheet = def.sheet.take().or(sheet.cloned());
            return index;
        }
        let (uid, identifier) = (self.uid(), self.layers.names.fresh(&settings.name));
        self.layers.defs.push(Def {
            uid,
            identifier,
            settings,
            sheet: sheet.cloned(),
            groups,
            values: BTreeMap::new(),
            rules: Rules::default(),
        });
        self.layers.defs.len() - 1
    }

    /// Gives a value to each kind that a layer has or paints with. Floor is the empty cell, unless a kind says otherwise.
    fn learn_values(&mut self, def: usize, layer: &TerrainLayer, terrain: &Terrain) {
        let (kinds, values) = (self.export.project.manifest.terrain_kinds(), &mut self.layers.defs[def].values);
        let swatch = |symbol: char| {
            let name = kinds.get(symbol).map(|kind| kind.name.to_string()).unwrap_or_default();
            Swatch { symbol, name, color: kinds.color(symbol), value: None }
        };
        let blank = if layer.cells.is_some() { TerrainLayer::EMPTY } else { Terrain::FLOOR };
        let has_blank = layer.kinds.iter().any(|kind| kind.value == Some(0));
        let blank = (!has_blank).then(|| Swatch { value: Some(0), ..swatch(blank) });
        let declared = kinds.all().map(|(symbol, _)| symbol).filter(|_| layer.kinds.is_empty());
        let (numbered, others): (Vec<_>, Vec<_>) = layer.kinds.iter().cloned().partition(|kind| kind.value.is_some());
        for kind in numbered.into_iter().chain(blank).chain(others).chain(declared.chain(symbols(terrain)).map(swatch))
        {
            let next = values.values().filter_map(|known| known.value).max().unwrap_or(0).saturating_add(1);
            let is_free = |value: &u32| values.values().all(|known| known.value != Some(*value));
            let value = Some(kind.value.filter(is_free).unwrap_or(next));
            values.entry(kind.symbol).or_insert(Swatch { value, ..kind });
        }
    }

    /// All definitions, top first, with their rules.
    pub(super) fn layer_defs(&mut self) -> Vec<Value> {
        let mut value_groups = BTreeMap::<usize, Vec<BTreeSet<u32>>>::new();
        for index in 0..self.layers.defs.len() {
            let def = &self.layers.defs[index];
            let (source, sheet, groups) = (def.settings.source.unwrap_or(index), def.sheet.clone(), def.groups.clone());
            if let Some(sheet) = sheet.filter(|_| !groups.is_empty()) {
                let (values, grid) = (self.layers.defs[source].values.clone(), def.settings.grid);
                self.layers.defs[index].rules =
                    self.rules(&groups, &values, value_groups.entry(source).or_default(), &sheet, grid);
            }
        }
        let written = self.layers.order.iter().rev().map(|index| {
            let (def, groups) = (&self.layers.defs[*index], value_groups.get(index).map_or(&[][..], Vec::as_slice));
            let (settings, parallax) = (&def.settings, def.settings.parallax);
            let mut values: Vec<_> = def.values.values().filter_map(|kind| Some((kind.value.filter(|value| *value > 0)?, kind))).collect();
            values.sort_by_key(|(value, _)| *value);
            let values = values.into_iter().map(|(value, kind)| {
                let group = groups.iter().position(|group| group.contains(&value)).map_or(0, |place| place + 1);
                let name = Some(&kind.name).filter(|name| !name.is_empty() && **name != value.to_string());
                json!({"value": value, "identifier": name, "color": hex(kind.color), "tile": null, "groupUid": group})
            });
            let groups = (1..=groups.len()).map(|uid| json!({"uid": uid, "identifier": null, "color": null}));
            let own = json!({
                "uid": def.uid, "identifier": def.identifier, "__type": settings.sort.name(), "type": settings.sort.name(),
                "gridSize": settings.grid, "displayOpacity": plain(settings.opacity),
                "pxOffsetX": settings.offset[0], "pxOffsetY": settings.offset[1],
                "parallaxFactorX": plain(1.0 - parallax[0]), "parallaxFactorY": plain(1.0 - parallax[1]),
                "parallaxScaling": settings.parallax_scaling,
                "tilePivotX": settings.tile_pivot[0], "tilePivotY": settings.tile_pivot[1],
                "intGridValues": Vec::from_iter(values), "intGridValuesGroups": Vec::from_iter(groups),
                "autoRuleGroups": def.rules.groups,
                "autoSourceLayerDefUid": settings.source.map(|source| self.layers.defs[source].uid),
                "tilesetDefUid": def.sheet.as_ref().map(|sheet| sheet.uid),
            });
            usual::with(usual::LAYER, own)
        });
        written.collect()
    }
}
