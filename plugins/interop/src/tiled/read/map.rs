//! A map as a level: its grid, its size, and what makes it playable.

use std::path::Path;

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::jobs::Progress;
use barrow_engine::limits;
use barrow_project::{DocKind, Level};
use barrow_tiles::{Grid, Layer, LayerKind, Projection, Properties, Property, Show, TerrainLayer, tree};

use super::Reader;
use super::layers::Map;
use super::tileset::Numbering;
use crate::import::play::add_play_layers;
use crate::kept::{self, IMPORTED, TILED};
use crate::naming::Namer;
use crate::tiled::element::Element;
use crate::tiled::{properties, words};
use crate::{Error, Result, source};

const KNOWN: &[&str] = &[
    "version",
    "tiledversion",
    "orientation",
    "renderorder",
    "compressionlevel",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "hexsidelength",
    "staggeraxis",
    "staggerindex",
    "skewx",
    "skewy",
    "parallaxoriginx",
    "parallaxoriginy",
    "nextlayerid",
    "nextobjectid",
    "infinite",
    "properties",
    "tileset",
    "layer",
    "objectgroup",
    "imagelayer",
    "group",
    "editorsettings",
];
/// Pixels along a side of a cell.
const LARGEST_CELL: u32 = 4096;

fn grid(map: &Element) -> Result<Grid> {
    let cell: (u32, u32) = (map.needed("tilewidth")?, map.needed("tileheight")?);
    if cell.0.min(cell.1) == 0 || cell.0.max(cell.1) > LARGEST_CELL {
        return Err(Error(format!("a cell is {}×{} pixels, but must be 1 to {LARGEST_CELL} a side", cell.0, cell.1)));
    }
    let axis = map.choice("staggeraxis", words::AXES)?.unwrap_or_default();
    let even = map.choice("staggerindex", words::STAGGERS)?.unwrap_or_default();
    let side = map.whole::<u32>("hexsidelength")?.unwrap_or_default().min(LARGEST_CELL);
    let skew = (map.whole("skewx")?.unwrap_or_default(), map.whole("skewy")?.unwrap_or_default());
    let projections = [
        ("orthogonal", Projection::Orthogonal),
        ("isometric", Projection::Isometric),
        ("staggered", Projection::Staggered { axis, even }),
        ("hexagonal", Projection::Hexagonal { axis, even, side }),
        ("oblique", Projection::Oblique { skew }),
    ];
    let projection = map.choice("orientation", &projections)?.unwrap_or_default();
    Ok(Grid { cell, projection, order: map.choice("renderorder", words::ORDERS)?.unwrap_or_default() })
}

/// The cells of an infinite map as Tiled frames it: the chunks that hold a tile.
fn painted_chunks(layers: &[Layer]) -> Rect {
    let bounds = tree::walk(layers).filter_map(|(_, layer)| match &layer.kind {
        LayerKind::Tiles(tiles) => Some(tiles.rows.bounds()),
        _ => None,
    });
    let bounds = bounds.fold(Rect::default(), Rect::union);
    let floor = |at: i32| at.div_euclid(words::CHUNK) * words::CHUNK;
    let last = [bounds.right(), bounds.bottom()].map(|end| floor(end - 1) + words::CHUNK - 1);
    if bounds.is_empty() {
        bounds
    } else {
        Rect::spanning(Cell::new(floor(bounds.x), floor(bounds.y)), Cell::new(last[0], last[1]))
    }
}

impl Reader<'_> {
    /// Adds a map as a level, with some properties beside its own. `report` is told of each layer.
    pub(super) fn map(
        &mut self,
        element: &Element,
        file: &Path,
        more: Properties,
        report: &dyn Fn(&Progress, usize, usize),
    ) -> Result<()> {
        let (grid, infinite) = (grid(element)?, element.flag("infinite", false)?);
        let size: [i32; 2] = [element.needed("width")?, element.needed("height")?];
        if !infinite {
            self.import.budget.hold_terrain(size[0].into(), size[1].into())?;
        }
        let numbering = self.numbering(element, file)?;
        let mut map = Map { file, numbering, size, ids: Namer::default(), layers: 0 };
        let mut layers = Vec::new();
        for (index, child) in element.children.iter().enumerate() {
            report(&self.import.progress, index, element.children.len());
            layers.extend(self.layer(child, &mut map, 0)?);
        }
        let (name, mut rest) = (source::stem(file), properties::rest(element, KNOWN, "a map", self.notes()));
        let id = self.import.fresh_id(DocKind::Level, &name);

        let mut cells = Rect::new(0, 0, size[0], size[1]);
        if infinite {
            let held = |side: i32| side.clamp(1, limits::SIDE);
            let stated = Rect::new(0, 0, held(size[0]), held(size[1]));
            cells = Some(painted_chunks(&layers)).filter(|cells| !cells.is_empty()).unwrap_or(stated);
            if cells.w.max(cells.h) > limits::SIDE {
                let most = limits::SIDE;
                self.import
                    .skip(format!("{id} spreads over more than {most} cells a side, so it has no terrain to play on."));
                cells = Rect::default();
            } else if cells.min() != Cell::default() {
                tree::resize(&mut layers, &grid, cells, false);
                self.import.skip(format!(
                    "{id} is infinite: its cell {} is now (0, 0), and an export moves it back.",
                    cells.min()
                ));
            }
            self.import.budget.hold_terrain(cells.w.into(), cells.h.into())?;
            let numbers = [
                (kept::ORIGIN[0], cells.x),
                (kept::ORIGIN[1], cells.y),
                ("stated width", size[0]),
                ("stated height", size[1]),
            ];
            rest.extend(numbers.map(|(name, number)| (name.into(), Property::Int(number.into()))));
        }
        let listed: Vec<_> = map.numbering.all().map(|tiles| Property::Text(tiles.id.to_string())).collect();
        rest.extend((listed.len() > 1).then(|| (kept::TILESET_ORDER.into(), Property::List(listed))));
        let fields = std::mem::take(&mut self.used_templates);
        rest.extend(
            (!fields.is_empty()).then(|| (kept::TEMPLATES.into(), Property::Record { class: "".into(), fields })),
        );

        let mut level =
            Level { grid, layers, properties: properties::read(element, self.notes())?, ..Level::default() };
        kept::keep(&mut level.properties, TILED, rest);
        level.properties.extend(more);
        let origin = (element.float("parallaxoriginx", 0.0)?, element.float("parallaxoriginy", 0.0)?);
        level.parallax_origin = origin;
        if level.uses_parallax() {
            let [x, y] = grid.pixel_step(cells.min());
            level.parallax_origin = (origin.0 - x, origin.1 - y);
        }
        level.name = if id == name { "".into() } else { name.into() };
        level.terrain = Terrain::from_fn(cells.w, cells.h, |_| Terrain::FLOOR);
        self.add_terrain_set_layers(&mut level, &map.numbering, &mut map.ids)?;
        add_play_layers(&mut level, !cells.is_empty());
        self.import.add_level(id, level)
    }

    /// An empty layer for each terrain set of the map's tilesets, to paint it on.
    fn add_terrain_set_layers(&mut self, level: &mut Level, numbering: &Numbering, ids: &mut Namer) -> Result<()> {
        /// The layers that play needs come after these.
        const SPARE: usize = 3;
        let map = level.terrain.rect();
        let sets = numbering.all().flat_map(|tiles| tiles.terrain_sets.iter().map(move |set| (&tiles.id, set)));
        let room =
            if map.is_empty() { 0 } else { limits::LAYERS.saturating_sub(tree::walk(&level.layers).count() + SPARE) };
        for (tileset, set) in sets.take(room) {
            self.import.budget.hold_terrain(map.w.into(), map.h.into())?;
            let terrain = TerrainLayer {
                tileset: Some(tileset.clone()),
                set: set.name.clone(),
                show: Show::Tiles,
                kinds: set.kinds.clone(),
                cells: Some(Terrain::from_fn(map.w, map.h, |_| TerrainLayer::EMPTY)),
                ..TerrainLayer::default()
            };
            let layer = Layer::new(ids.fresh(&set.name), LayerKind::Terrain(terrain));
            // Over the painted tiles, and under whatever stands on them.
            let place = level
                .layers
                .iter()
                .rposition(|layer| matches!(layer.kind, LayerKind::Tiles(_) | LayerKind::Terrain(_)));
            level
                .layers
                .insert(place.map_or(level.layers.len(), |place| place + 1), Layer { class: IMPORTED.into(), ..layer });
        }
        Ok(())
    }
}
