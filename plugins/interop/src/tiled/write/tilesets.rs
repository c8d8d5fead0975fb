//! Tilesets as TSX files, and the global ids that a map gives their tiles.

use std::collections::BTreeMap;

use barrow_engine::color::Color;
use barrow_engine::{Id, hash};
use barrow_project::Level;
use barrow_tiles::{Art, Figure, Fit, Flip, LayerKind, Picture, TileId, TileInfo, Tileset, tree};
use rayon::prelude::*;

use super::{MapWriter, VERSION, objects};
use crate::export::Exporting;
use crate::kept::{Kept, TILED};
use crate::naming::Namer;
use crate::tiled::element::Element;
use crate::tiled::{properties, words};
use crate::{Error, Result};

/// The tilesets that were written so far, each with its file, its columns and its count of tiles.
#[derive(Default)]
pub struct Sheets {
    written: BTreeMap<Id, (String, u32, u64)>,
    names: Namer,
    /// The file of each template, by its name and its text.
    pub templates: BTreeMap<(String, String), String>,
    pub template_names: Namer,
}

/// How one map numbers the tiles of one tileset.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    first: u32,
    columns: u32,
    count: u32,
}

impl Numbers {
    /// The numbers of a tileset that is the only one of its file.
    pub fn alone(columns: u32) -> Self {
        Self { first: 1, columns, count: words::ID_BITS }
    }

    /// The global id of a tile, or 0 for one that Tiled could not name.
    #[inline]
    pub fn gid(self, tile: TileId, flip: Flip) -> u32 {
        let index = tile.index(self.columns);
        if u32::from(tile.x) < self.columns && index < self.count.into() {
            (self.first + index as u32) | flip.gid_bits()
        } else {
            0
        }
    }
}

/// The tilesets of one map.
pub struct Gids {
    reach: BTreeMap<Id, Reach>,
    numbers: BTreeMap<Id, Numbers>,
    next: u64,
    /// Their elements, in order.
    pub tilesets: Vec<Element>,
}

/// How far into a tileset a level reaches.
#[derive(Clone, Copy, Default)]
struct Reach {
    /// The last tile in row order.
    last: TileId,
    column: u16,
}

impl Reach {
    #[inline]
    fn add(&mut self, tile: TileId) {
        self.column = self.column.max(tile.x);
        if (tile.y, tile.x) > (self.last.y, self.last.x) {
            self.last = tile;
        }
    }

    fn join(&mut self, more: Self) {
        self.add(more.last);
        self.column = self.column.max(more.column);
    }
}

/// How far a layer reaches into each of its tilesets.
fn reaches<'a>(kind: &'a LayerKind, art: &'a Art) -> impl Iterator<Item = (&'a Id, Reach)> {
    let (tilesets, grid) = match kind {
        LayerKind::Tiles(tiles) => (tiles.tilesets.as_slice(), Some(&tiles.rows)),
        LayerKind::Shapes(shapes) => (shapes.tilesets.as_slice(), None),
        LayerKind::Terrain(terrain) => {
            let id = terrain.tileset.as_ref().unwrap_or(art.main_tileset());
            (std::slice::from_ref(id), terrain.frozen.as_ref().map(|frozen| &frozen.rows))
        }
        _ => (&[][..], None),
    };
    let none = || vec![Reach::default(); tilesets.len()];
    let chunks = Vec::from_iter(grid.iter().flat_map(|grid| grid.planes()).flat_map(|plane| plane.chunks()));
    let parts = chunks.into_par_iter().fold(none, |mut all, (_, chunk)| {
        for placed in chunk.iter().flatten() {
            all.get_mut(usize::from(placed.set)).into_iter().for_each(|reach| reach.add(placed.tile));
        }
        all
    });
    let mut all = parts.reduce(none, |mut all, more| {
        all.iter_mut().zip(more).for_each(|(all, more)| all.join(more));
        all
    });
    let mut add = |set: u16, tile: TileId| all.get_mut(usize::from(set)).into_iter().for_each(|reach| reach.add(tile));
    for shape in if let LayerKind::Shapes(shapes) = kind { shapes.shapes.as_slice() } else { &[] } {
        if let Figure::Tile { set, tile, .. } = shape.figure {
            add(set, tile);
        }
    }
    tilesets.iter().zip(all)
}

impl Gids {
    /// A tile may lie beyond its sheet, as when the picture is missing, and must still get a number of its own.
    pub fn new(level: &Level, art: &Art) -> Self {
        let mut reach = BTreeMap::<Id, Reach>::new();
        for (id, more) in tree::walk(&level.layers).flat_map(|(_, layer)| reaches(&layer.kind, art)) {
            reach.entry(id.clone()).or_default().join(more);
        }
        Self { reach, numbers: BTreeMap::new(), next: 1, tilesets: Vec::new() }
    }

    fn add(&mut self, tileset: Element, columns: u32, count: u64) -> Result<Numbers> {
        let numbers = Numbers { first: self.next as u32, columns, count: count as u32 };
        self.next += count.max(1);
        if self.next > words::ID_BITS.into() {
            return Err(Error::new("its tilesets have more tiles than Tiled can number"));
        }
        let mut element = Element::new("tileset").with("firstgid", numbers.first).holding(tileset.children);
        element.attributes.extend(tileset.attributes);
        self.tilesets.push(element);
        Ok(numbers)
    }
}

impl MapWriter<'_, '_> {
    /// How this map numbers a tileset, which it lists from now on.
    pub(super) fn numbers_of(&mut self, id: &Id) -> Result<Numbers> {
        if let Some(numbers) = self.gids.numbers.get(id) {
            return Ok(*numbers);
        }
        let (file, columns, count) = self.sheets.written(id, self.export)?;
        let reach = self.gids.reach.get(id).copied().unwrap_or_default();
        if u32::from(reach.column) >= columns {
            self.export
                .notes
                .add(format!("Tiles to the right of the sheet of {id} have no number in Tiled, and are left out."));
        }
        let count = count.max(reach.last.index(columns) + 1);
        let numbers = self.gids.add(Element::new("tileset").with("source", file), columns, count)?;
        self.gids.numbers.insert(id.clone(), numbers);
        Ok(numbers)
    }

    /// A tileset of plain colours, in one column, for terrain that no rule draws.
    pub(super) fn numbers_of_colors(&mut self, colors: &[Color], (w, h): (u32, u32)) -> Result<Numbers> {
        let rows = u32::try_from(colors.len()).unwrap_or(u32::MAX);
        if rows.saturating_mul(h) > barrow_engine::limits::IMAGE_SIDE {
            return Err(Error::new("its terrain has more plain colours than a picture can hold"));
        }
        let rgba = colors.iter().flat_map(|color| std::iter::repeat_n(color.0, (w * h) as usize)).flatten();
        let png = Picture::new(w, h * rows, rgba.collect()).and_then(|picture| picture.to_png()).map_err(Error::new)?;
        let path = format!("barrow/colors_{:08x}.png", hash::of_bytes(&png) as u32);
        self.export.out.add(&path, &png)?;
        let tileset = (Element::new("tileset").with("name", "colors").with("tilewidth", w).with("tileheight", h))
            .with("tilecount", rows)
            .with("columns", 1)
            .holding([Element::new("image").with("source", path).with("width", w).with("height", h * rows)]);
        self.gids.add(tileset, 1, rows.into())
    }
}

impl Sheets {
    pub fn written(&mut self, id: &Id, export: &mut Exporting) -> Result<(String, u32, u64)> {
        if let Some(written) = self.written.get(id) {
            return Ok(written.clone());
        }
        let tileset = export.art.tileset(id).cloned().unwrap_or_else(|| {
            export.notes.add(format!("There is no tileset {id}, so its tiles have no pictures."));
            Tileset::sheet("missing.png", (16, 16)).into()
        });
        let name = self.names.fresh(&barrow_project::safe_name(id));
        let (element, columns, count) = tileset_element(id, &name, &tileset, export)?;
        let file = format!("tilesets/{name}.tsx");
        export.out.add_pieces(&file, &element.into_xml())?;
        self.written.insert(id.clone(), (file.clone(), columns, count));
        Ok((file, columns, count))
    }
}

fn image(path: &str, size: Option<(i32, i32)>) -> Element {
    let image = Element::new("image").with("source", format!("../{path}"));
    image.with_some("width", size.map(|size| size.0)).with_some("height", size.map(|size| size.1))
}

/// A tileset with its columns, and with one more than its greatest tile's number.
fn tileset_element(id: &Id, name: &str, tileset: &Tileset, export: &mut Exporting) -> Result<(Element, u32, u64)> {
    let kept = Kept::of(&tileset.properties, TILED);
    let stated = |name: &str| kept.int(name).and_then(|number| u32::try_from(number).ok()).filter(|number| *number > 0);
    let (mut tiles, mut children) = (BTreeMap::new(), Vec::new());
    if tileset.offset != (0, 0) {
        children.push(Element::new("tileoffset").with("x", tileset.offset.0).with("y", tileset.offset.1));
    }
    let (columns, count, listed);
    if tileset.image.is_some() {
        let sheet = export.art.sheet(id).filter(|(_, (columns, _))| *columns > 0);
        (columns, count) = match sheet {
            Some((_, (columns, rows))) => (columns.into(), u64::from(columns) * u64::from(rows)),
            None => (stated("columns").unwrap_or(words::UNKNOWN_COLUMNS), stated("tilecount").unwrap_or(0).into()),
        };
        listed = (columns, count);
        let size =
            sheet.and_then(|(image, _)| export.art.picture(image)).map(|picture| (picture.rect().w, picture.rect().h));
        let clear = tileset.transparent.map(|Color([r, g, b, _])| format!("{r:02x}{g:02x}{b:02x}"));
        children.push(
            image(&export.copy_sheet(id)?.unwrap_or_else(|| "missing.png".into()), size).with_some("trans", clear),
        );
        if !tileset.collection.is_empty() {
            export.notes.add(format!("{id} has both a sheet and single pictures; Tiled gets only the sheet."));
        }
    } else {
        let widest = tileset.collection.iter().map(|image| u32::from(image.tile.x) + 1).max().unwrap_or(0);
        columns = widest.max(Tileset::COLLECTION_COLUMNS.into());
        count = tileset.collection.iter().map(|image| image.tile.index(columns) + 1).max().unwrap_or(0);
        listed = (0, tileset.collection.len() as u64);
        for own in &tileset.collection {
            export.copy(&own.image)?;
            let mut tile = Element::new("tile").with("id", own.tile.index(columns));
            if let Some(part) = own.part {
                tile = tile.with("x", part.x).with("y", part.y).with("width", part.w).with("height", part.h);
            }
            tiles.insert(own.tile.index(columns), tile.holding([image(&own.image, export.image_size(&own.image))]));
        }
    }
    for info in tileset.tiles.iter().filter(|info| u32::from(info.tile.x) < columns) {
        let index = info.tile.index(columns);
        let tile = tiles.remove(&index).unwrap_or_else(|| Element::new("tile").with("id", index));
        tiles.insert(index, described(tile, info, columns));
    }
    if !tileset.groups.is_empty() {
        export.notes.add("Auto-tiling is written as plain tiles; its rules are not carried over.");
    }
    let element = (Element::new("tileset").with("version", VERSION).with("name", name))
        .with("tilewidth", tileset.tile_size.0)
        .with("tileheight", tileset.tile_size.1)
        .unless("spacing", tileset.spacing, 0)
        .unless("margin", tileset.margin, 0)
        .with("tilecount", listed.1)
        .with("columns", listed.0)
        .with_some("objectalignment", tileset.anchor.and(words::word(words::ANCHORS, tileset.anchor)))
        .with_some("tilerendersize", (tileset.fit != Fit::Natural).then_some("grid"))
        .with_some("fillmode", (tileset.fit == Fit::Contain).then_some("preserve-aspect-fit"));
    Ok((properties::write(element.holding(children).holding(tiles.into_values()), &tileset.properties), columns, count))
}

fn described(tile: Element, info: &TileInfo, columns: u32) -> Element {
    let frames = info
        .frames
        .iter()
        .map(|frame| Element::new("frame").with("tileid", frame.tile.index(columns)).with("duration", frame.ms));
    let shapes = info
        .shapes
        .iter()
        .zip(1..)
        .map(|(shape, place)| objects::object(shape, if shape.number == 0 { place } else { shape.number }, 0));
    let parts = [
        Element::new("objectgroup").with("draworder", "index").holding(shapes),
        Element::new("animation").holding(frames),
    ];
    let tile = tile.unless("type", info.class.as_str(), "").unless("probability", info.weight, 1.0);
    properties::write(tile.holding(parts.into_iter().filter(|part| !part.children.is_empty())), &info.properties)
}
