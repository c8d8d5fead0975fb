//! One level, with an instance of every layer.

use barrow_engine::grid::Rect;
use barrow_project::Level;
use barrow_tiles::{DrawList, LayerKind, TerrainLayer};
use serde::Serialize;
use serde_json::{Value, json};

use super::entities::Addresses;
use super::layers::{Sort, own_offset};
use super::tiles::{Tile, tiles};
use super::worlds::{Place, World};
use super::{Joined, Planned, Writer, iid, plain, usual};
use crate::Result;
use crate::kept::{Kept, LDTK, TILED};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cells {
    int_grid_csv: Vec<u32>,
    auto_layer_tiles: Vec<Tile>,
    grid_tiles: Vec<Tile>,
    entity_instances: Vec<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layers {
    layer_instances: Vec<Joined<Cells>>,
}

/// A level's width and height in pixels. An imported one need not be a whole number of cells.
pub fn size(level: &Level, list: &DrawList) -> [i64; 2] {
    let (kept, cells) = (Kept::of(&level.properties, LDTK), list.cells());
    match ["columns", "rows", "width", "height"].map(|name| kept.int(name)) {
        [Some(columns), Some(rows), Some(w), Some(h)] if cells == Rect::new(0, 0, columns, rows) => {
            [w.into(), h.into()]
        }
        _ => [cells.right(), cells.bottom()]
            .map(|cells| i64::from(cells.clamp(1, barrow_engine::limits::SIDE)) * i64::from(level.grid.cell.0)),
    }
}

impl Writer<'_, '_> {
    pub(super) fn level(
        &mut self,
        levels: &[Planned],
        world: &World,
        place: &Place,
        addresses: &Addresses,
    ) -> Result<Joined<Layers>> {
        let planned = &levels[place.level];
        let (name, properties) = (&planned.played.name, &planned.played.level.properties);
        let neighbours = world
            .neighbours(place)
            .map(|(other, way)| json!({"levelIid": iid(&["level", &levels[other].played.name]), "dir": way}));
        let background =
            Kept::of(properties, LDTK).text("background").or(Kept::of(properties, TILED).text("backgroundcolor"));
        let background = background.filter(|color| color.len() == "#rrggbb".len());
        let head = json!({
            "identifier": name, "iid": iid(&["level", name]), "uid": planned.uid,
            "worldX": place.at[0], "worldY": place.at[1], "worldDepth": place.depth,
            "pxWid": planned.size[0], "pxHei": planned.size[1],
            "bgColor": background, "__bgColor": background.unwrap_or("#696A79"),
            "__neighbours": Vec::from_iter(neighbours),
            "fieldInstances": self.level_field_instances(planned, addresses),
        });
        let head = usual::with(usual::LEVEL, usual::joined([head, self.background(planned)?]));
        let origin = world.has_places().then_some(place.at);
        let order = self.layers.order.clone();
        let layers = order.into_iter().rev().map(|def| self.layer(planned, def, origin, addresses));
        Ok(Joined { head, lists: Layers { layer_instances: layers.collect() } })
    }

    /// The lowest picture is the level's background.
    fn background(&mut self, planned: &Planned) -> Result<Value> {
        let mut images = planned.list.layers().iter().filter_map(|drawn| match &drawn.layer.kind {
            LayerKind::Image(image) => Some((drawn, image, image.image.as_ref()?)),
            _ => None,
        });
        let Some((drawn, image, path)) = images.next() else { return Ok(json!({})) };
        if images.next().is_some() {
            self.note("LDtk has one picture to a level, so only the lowest is written, as its background.");
        }
        self.export.copy(path)?;
        let own = self.export.image_size(path).map_or([1.0; 2], |(w, h)| [w as f32, h as f32]);
        let (size, level) = (image.size.map_or(own, <[f32; 2]>::from), planned.size.map(|side| side as f32));
        let fits = |axis: usize| (size[axis] - level[axis]).abs() <= 1.0;
        let mode = match () {
            () if image.repeat_x || image.repeat_y => "Repeat",
            () if size == own => "Unscaled",
            () if fits(0) && fits(1) => "CoverDirty",
            () => "Contain",
        };
        let [x, y] = [0, 1].map(|axis| {
            if fits(axis) { 0.5 } else { (drawn.offset[axis] / (level[axis] - size[axis])).clamp(0.0, 1.0) }
        });
        let place = json!({
            "topLeftPx": drawn.offset.map(|by| by.round() as i32),
            "scale": [size[0] / own[0], size[1] / own[1]],
            "cropRect": [0, 0, own[0], own[1]],
        });
        Ok(json!({"bgRelPath": path, "bgPos": mode, "bgPivotX": x, "bgPivotY": y, "__bgPos": place}))
    }

    fn layer(
        &mut self,
        planned: &Planned,
        index: usize,
        origin: Option<[i64; 2]>,
        addresses: &Addresses,
    ) -> Joined<Cells> {
        let (def, list) = (&self.layers.defs[index], &planned.list);
        let part = planned.parts.iter().find(|part| part.def == index);
        let drawn = part.map(|part| &list.layers()[part.layer]);
        let terrain = drawn.and_then(super::layers::terrain_of);
        let (own, grid) = (drawn.map_or([0; 2], own_offset), i64::from(def.settings.grid));
        let mut size = [0, 1].map(|axis| ((planned.size[axis] - i64::from(own[axis])).max(1) + grid - 1) / grid);
        let mut cells = Cells::default();
        let ground = terrain
            .map(|terrain| list.ground(terrain).0)
            .filter(|ground| ground.rect().w > 1 || ground.rect().h > 1 || size == [1; 2]);
        if let Some(ground) = ground {
            size = [ground.rect().w, ground.rect().h].map(i64::from);
        }
        if def.settings.sort == Sort::IntGrid {
            let value = |symbol: char| def.values.get(&symbol).and_then(|kind| kind.value).unwrap_or(0);
            cells.int_grid_csv = match ground {
                Some(ground) => ground.symbols().read(ground.rect()).into_iter().map(value).collect(),
                None => vec![
                    0;
                    size.map(|side| side.min(barrow_engine::limits::SIDE.into())).iter().product::<i64>()
                        as usize
                ],
            };
        }
        let sheet = part.and_then(|part| part.sheet.as_ref());
        if let Some((drawn, sheet)) = drawn.zip(sheet) {
            let tiles = tiles(drawn, list, def, sheet, size, self.export.notes);
            *(if def.settings.sort == Sort::Tiles { &mut cells.grid_tiles } else { &mut cells.auto_layer_tiles }) =
                tiles;
        }
        let sheet = sheet.map(|(_, sheet)| sheet).or(def.sheet.as_ref());
        let options = terrain
            .into_iter()
            .flat_map(|terrain: &TerrainLayer| &terrain.options)
            .filter_map(|name| def.rules.group_uids.get(name));
        let total = [0, 1].map(|axis| i64::from(def.settings.offset[axis]) + i64::from(own[axis]));
        let head = json!({
            "__identifier": def.identifier, "__type": def.settings.sort.name(), "__cWid": size[0], "__cHei": size[1],
            "__gridSize": grid, "__opacity": plain(def.settings.opacity),
            "__pxTotalOffsetX": total[0], "__pxTotalOffsetY": total[1], "pxOffsetX": own[0], "pxOffsetY": own[1],
            "__tilesetDefUid": sheet.map(|sheet| sheet.uid), "__tilesetRelPath": sheet.and_then(|sheet| sheet.path.as_ref()),
            "overrideTilesetUid": sheet.filter(|sheet| Some(*sheet) != def.sheet.as_ref()).map(|sheet| sheet.uid),
            "iid": iid(&["layer", &planned.played.name, &def.identifier]), "levelId": planned.uid, "layerDefUid": def.uid,
            "visible": part.is_none_or(|part| !part.hidden), "optionalRules": Vec::from_iter(options),
            "seed": terrain.map_or(0, |terrain| terrain.seed % (1 << 31)),
        });
        if let Some(drawn) = drawn.filter(|_| def.settings.sort == Sort::Entities) {
            cells.entity_instances = self.instances(planned, drawn, grid, origin, addresses);
        }
        Joined { head, lists: cells }
    }
}
