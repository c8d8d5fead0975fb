//! Writing levels as TMX maps, with their tilesets in files beside them.

mod as_json;
mod cells;
mod layers;
mod objects;
mod templates;
mod tilesets;

use std::collections::BTreeMap;

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_project::{Level, safe_name};
use barrow_tiles::{DrawList, LayerKind, Projection, Property, tree};
use serde_json::{Value, json};
use tilesets::{Gids, Sheets};

use super::element::Element;
use super::{properties, words};
use crate::export::facts::{level_properties, symbols};
use crate::export::{Exporting, Played};
use crate::import::walls::EXPORTED;
use crate::kept::{Kept, LDTK, TILED, TILESET_ORDER, WORLD};
use crate::{Error, Result};

/// The version of the format that is written.
const VERSION: &str = "1.10";

/// One map, being written.
struct MapWriter<'a, 'b> {
    export: &'a mut Exporting<'b>,
    sheets: &'a mut Sheets,
    played: &'a Played,
    list: &'a DrawList,
    gids: Gids,
    /// The cells of a map of fixed size, or `None` for an infinite one.
    fixed: Option<Rect>,
    /// Where the level's first cell is in an infinite map.
    origin: Cell,
    last_layer: u32,
    numbers: objects::Numbers,
}

/// Writes a map for each level, and a world for those that came from one.
pub fn export(export: &mut Exporting) -> Result<()> {
    let (mut sheets, mut worlds) = (Sheets::default(), BTreeMap::<String, Vec<Value>>::new());
    while let Some(played) = export.next_level()? {
        let (file, list) = (format!("{}.tmx", played.name), export.drawn(&played.level));
        let map = MapWriter::new(export, &mut sheets, &played, &list).map().map_err(|error| error.at(&played.name))?;
        export.out.add_pieces(&file, &map.into_xml())?;
        let (place, size) = (Kept::of(&played.level.properties, WORLD), list.grid().bounds(list.cells()));
        if let (Some(name), Some(x), Some(y)) = (place.text("name"), place.int("x"), place.int("y")) {
            let listed = json!({"fileName": file, "x": x, "y": y, "width": size.w as i64, "height": size.h as i64});
            worlds.entry(safe_name(name)).or_default().push(listed);
        }
    }
    for (name, maps) in worlds {
        let world = json!({"type": "world", "maps": maps, "onlyShowAdjacentMaps": false});
        export.out.add(&format!("{name}.world"), &serde_json::to_vec_pretty(&world).map_err(Error::new)?)?;
    }
    export.note_logic("Tiled");
    Ok(())
}

/// Whether every painted tile is on the level's terrain.
fn is_bounded(level: &Level) -> bool {
    let map = level.terrain.rect();
    let is_inside = |bounds: Rect| bounds.is_empty() || map.intersection(bounds) == bounds;
    tree::walk(&level.layers).all(|(_, layer)| match &layer.kind {
        LayerKind::Tiles(tiles) if tiles.cell.is_none_or(|cell| cell == level.grid.cell) => {
            is_inside(tiles.rows.bounds())
        }
        _ => true,
    })
}

impl<'a, 'b> MapWriter<'a, 'b> {
    fn new(export: &'a mut Exporting<'b>, sheets: &'a mut Sheets, played: &'a Played, list: &'a DrawList) -> Self {
        let (level, kept) = (&played.level, Kept::of(&played.level.properties, TILED));
        let origin = kept.origin();
        let fixed = (origin.is_none() && is_bounded(level)).then(|| level.terrain.rect());
        let (gids, numbers) = (Gids::new(level, &export.art), objects::Numbers::new(level));
        Self { export, sheets, played, list, gids, fixed, origin: origin.unwrap_or_default(), last_layer: 0, numbers }
    }

    fn map(mut self) -> Result<Element> {
        let level = &self.played.level;
        let (grid, kept) = (level.grid, Kept::of(&level.properties, TILED));
        // A game may count on the order of an imported map's tilesets, and so on its global ids.
        if let Some(Property::List(order)) = kept.0.get(TILESET_ORDER) {
            for id in order.iter().filter_map(|id| if let Property::Text(id) = id { Some(Id::from(id)) } else { None })
            {
                if self.export.project.tilesets.contains_key(&id) {
                    self.numbers_of(&id)?;
                }
            }
        }
        let layers = self.layers(tree::stack(&level.layers))?;
        let (orientation, axis, even) = match grid.projection {
            Projection::Orthogonal => ("orthogonal", None, None),
            Projection::Isometric => ("isometric", None, None),
            Projection::Staggered { axis, even } => ("staggered", Some(axis), Some(even)),
            Projection::Hexagonal { axis, even, .. } => ("hexagonal", Some(axis), Some(even)),
            Projection::Oblique { .. } => ("oblique", None, None),
        };
        let size = self.size();
        let map = (Element::new("map").with("version", VERSION).with("orientation", orientation))
            .with_some("renderorder", words::word(words::ORDERS, grid.order))
            .with("width", size.0)
            .with("height", size.1)
            .with("tilewidth", grid.cell.0)
            .with("tileheight", grid.cell.1)
            .with("infinite", u8::from(self.fixed.is_none()))
            .with_some("staggeraxis", axis.and_then(|axis| words::word(words::AXES, axis)))
            .with_some("staggerindex", even.and_then(|even| words::word(words::STAGGERS, even)))
            .with_some("backgroundcolor", Kept::of(&level.properties, LDTK).text("background"));
        let map = match grid.projection {
            Projection::Hexagonal { side, .. } => map.with("hexsidelength", side),
            Projection::Oblique { skew } => map.with("skewx", skew.0).with("skewy", skew.1),
            _ => map,
        };
        let (x, y) = level.parallax_origin;
        let moved = if level.uses_parallax() { self.origin_in_pixels() } else { [0.0; 2] };
        let map = map.unless("parallaxoriginx", x + moved[0], 0.0).unless("parallaxoriginy", y + moved[1], 0.0);
        let map = map.with("nextlayerid", self.last_layer + 1).with("nextobjectid", self.numbers.fresh());
        let properties = self.properties();
        Ok(properties::write(map.holding(self.gids.tilesets).holding(layers), &properties))
    }

    /// The width and height that the file states.
    fn size(&self) -> (i32, i32) {
        let (kept, cells) = (Kept::of(&self.played.level.properties, TILED), self.played.level.terrain.rect());
        kept.int("stated width").zip(kept.int("stated height")).unwrap_or((cells.w, cells.h))
    }

    /// The level's own properties, with its name, its dungeon, and where the party cannot walk.
    fn properties(&self) -> barrow_tiles::Properties {
        let (level, kinds) = (&self.played.level, self.export.project.manifest.terrain_kinds());
        let mut properties = level_properties(level);
        let is_wall = |symbol: char| !kinds.walkable(Some(symbol));
        if symbols(&level.terrain).into_iter().any(is_wall) {
            let plain = |symbol: char| if is_wall(symbol) { Terrain::WALL } else { Terrain::FLOOR };
            let first = self.fixed.is_none().then(|| format!("@{},{}", self.origin.x, self.origin.y));
            let rows = level.terrain.rows().map(|row| row.chars().map(plain).collect());
            let rows: Vec<String> = first.into_iter().chain(rows).collect();
            properties.insert(EXPORTED.into(), Property::Text(rows.join("\n")));
        }
        properties
    }
}
