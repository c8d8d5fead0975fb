//! Tilesets, embedded or in files of their own, and the global ids by which a map names their tiles.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use barrow_engine::grid::Rect;
use barrow_engine::{Id, limits};
use barrow_tiles::{Fit, Flip, Frame, Placed, Property, TileId, TileImage, TileInfo, Tileset};

use super::terrain_sets::{self, TerrainSet};
use super::{Reader, data, identity};
use crate::import::{Change, Image};
use crate::kept::{self, TILED};
use crate::naming::or;
use crate::tiled::element::Element;
use crate::tiled::{properties, words};
use crate::{Error, Result, source};

const KNOWN: &[&str] = &[
    "firstgid",
    "version",
    "tiledversion",
    "type",
    "name",
    "tilewidth",
    "tileheight",
    "spacing",
    "margin",
    "tilecount",
    "columns",
    "objectalignment",
    "tilerendersize",
    "image",
    "tileoffset",
    "properties",
    "tile",
    "terraintypes",
    "wangsets",
    "editorsettings",
    "grid",
    "transformations",
];
const KNOWN_OF_TILES: &[&str] = &[
    "id",
    "type",
    "class",
    "probability",
    "terrain",
    "x",
    "y",
    "width",
    "height",
    "properties",
    "image",
    "objectgroup",
    "animation",
];

/// A tileset that is in the project now.
#[derive(Debug)]
pub struct Tiles {
    /// Its id there.
    pub id: Id,
    /// How many tiles Tiled counts to a row.
    columns: u32,
    /// Its terrain sets, which are groups of rules now.
    pub terrain_sets: Vec<TerrainSet>,
}

/// The tile that Tiled numbers so within its tileset.
pub fn tile_id(number: u32, columns: u32) -> Result<TileId> {
    TileId::from_index(number, columns).ok_or_else(|| Error(format!("the tile {number} is far beyond its tileset")))
}

/// The tilesets of a map or a template, by their first global ids.
#[derive(Debug, Default)]
pub struct Numbering(BTreeMap<u32, Rc<Tiles>>);

impl Numbering {
    /// The tilesets in order.
    pub fn all(&self) -> impl Iterator<Item = &Tiles> {
        self.0.values().map(|tiles| &**tiles)
    }

    /// The tile of a global id, for a layer that lists its tileset in `tilesets` from now on.
    pub fn placed(&self, gid: u32, tilesets: &mut Vec<Id>) -> Result<Option<Placed>> {
        let number = gid & words::ID_BITS;
        if number == 0 {
            return Ok(None);
        }
        let (first, tiles) =
            self.0.range(..=number).next_back().ok_or_else(|| Error(format!("no tileset has the tile {number}")))?;
        let set = tilesets.iter().position(|id| *id == tiles.id).unwrap_or_else(|| {
            tilesets.push(tiles.id.clone());
            tilesets.len() - 1
        });
        let set = u16::try_from(set).map_err(|_| Error::new("it uses more than 65,536 tilesets"))?;
        Ok(Some(Placed { set, flip: Flip::from_gid(gid), ..Placed::new(tile_id(number - first, tiles.columns)?) }))
    }
}

impl Reader<'_> {
    /// Imports the tilesets of a map or a template.
    pub(super) fn numbering(&mut self, parent: &Element, file: &Path) -> Result<Numbering> {
        let mut numbering = Numbering::default();
        for element in parent.all("tileset") {
            let tiles = match element.get("source").filter(|named| !named.is_empty()) {
                Some(named) => self.external(&source::beside(file, named)).map_err(|error| error.at(named))?,
                None => self.tileset(element, file)?,
            };
            numbering.0.insert(element.whole("firstgid")?.unwrap_or(1), tiles);
        }
        Ok(numbering)
    }

    fn external(&mut self, file: &Path) -> Result<Rc<Tiles>> {
        if let Some(tiles) = self.tilesets.get(&identity(file)) {
            return Ok(tiles.clone());
        }
        let tiles = match source::read(file) {
            Ok(bytes) => self.root(&bytes, "tileset").and_then(|element| self.tileset(&element, file))?,
            // Tiled opens such a map too, with placeholders.
            Err(error) => {
                let name = source::stem(file);
                self.import
                    .skip(format!("The tileset {name} is missing ({error}), so its tiles show as placeholders."));
                let sheet = Tileset::sheet(self.import.art.place_for(&name), (16, 16));
                let id = self.import.add_tileset(&name, sheet);
                Rc::new(Tiles { id, columns: words::UNKNOWN_COLUMNS, terrain_sets: Vec::new() })
            }
        };
        self.tilesets.insert(identity(file), tiles.clone());
        Ok(tiles)
    }

    /// Copies in the picture of an `image` element. With `bake`, its clear colour is made clear in the copy.
    pub(super) fn picture(&mut self, image: &Element, file: &Path, name: &str, bake: bool) -> Result<Option<Image>> {
        let change = transparent(image).filter(|_| bake).map(Change::Without);
        let named = image.words("source");
        let embedded = image.child("data").map(|data| data.text.as_str());
        match embedded.or_else(|| Some(named.strip_prefix("data:")?.split_once(";base64,")?.1)) {
            Some(text) => self.import.image_of(name, data::base64(text), change).map(Some),
            None if named.is_empty() => Ok(None),
            None => self.import.image(&source::beside(file, named), change).map(Some),
        }
    }

    /// Imports a tileset. `file` is what its paths count from.
    pub(super) fn tileset(&mut self, element: &Element, file: &Path) -> Result<Rc<Tiles>> {
        let stem = source::stem(file);
        let name = or(element.words("name"), &stem);
        self.read_tileset(element, file, name).map_err(|error| error.at(format_args!("the tileset \"{name}\"")))
    }

    fn read_tileset(&mut self, element: &Element, file: &Path, name: &str) -> Result<Rc<Tiles>> {
        let pixels = |name: &str, least: u32| match element.whole::<u32>(name)?.unwrap_or_default() {
            pixels if pixels > limits::IMAGE_SIDE => {
                Err(Error(format!("`{name}` is {pixels}, past the limit of {} pixels a side", limits::IMAGE_SIDE)))
            }
            pixels => Ok(pixels.max(least)),
        };
        let moved = |axis: &str| -> Result<i32> {
            Ok(element
                .child("tileoffset")
                .map(|by| by.whole::<i32>(axis))
                .transpose()?
                .flatten()
                .unwrap_or(0)
                .clamp(-4096, 4096))
        };
        let fit = match (element.words("tilerendersize"), element.words("fillmode")) {
            ("grid", "preserve-aspect-fit") => Fit::Contain,
            ("grid", _) => Fit::Stretch,
            _ => Fit::Natural,
        };
        let mut tileset = Tileset {
            tile_size: (pixels("tilewidth", 1)?, pixels("tileheight", 1)?),
            margin: pixels("margin", 0)?,
            spacing: pixels("spacing", 0)?,
            offset: (moved("x")?, moved("y")?),
            fit,
            anchor: element.choice("objectalignment", words::ANCHORS)?.flatten(),
            properties: properties::read(element, self.notes())?,
            ..Tileset::default()
        };
        let known = [KNOWN, if fit == Fit::Natural { &[] } else { &["fillmode"] }].concat();
        let mut rest = properties::rest(element, &known, "a tileset", self.notes());
        if element.child("grid").is_some_and(|grid| grid.words("orientation") == "isometric") {
            self.notes().add("The isometric grid on which Tiled shows a tileset's own tiles is not carried over.");
        }
        if element
            .child("transformations")
            .is_some_and(|all| all.attributes.iter().any(|(_, on)| on == "1" || on == "true"))
        {
            self.notes()
                .add("Terrain is tiled with a set's tiles as they are: Tiled's flips and turns of them are not used.");
        }
        let mut columns = Tileset::COLLECTION_COLUMNS.into();
        if let Some(image) = element.child("image")
            && let Some(Image { path, size }) = self.picture(image, file, name, false)?
        {
            (tileset.image, tileset.transparent) = (Some(path), transparent(image));
            let across =
                |width: u32| Some(u32::from(tileset.columns_and_rows(width, 0).0)).filter(|columns| *columns > 0);
            let stated =
                element.whole("columns")?.filter(|columns| *columns > 0).or(image.whole("width")?.and_then(across));
            columns = size.and_then(|(width, _)| across(width)).or(stated).unwrap_or(words::UNKNOWN_COLUMNS);
            if size.is_none() {
                let count = element.whole::<u32>("tilecount")?.unwrap_or_default();
                rest.extend(
                    [("columns", columns), ("tilecount", count)].map(|(key, n)| (key.into(), Property::Int(n.into()))),
                );
            } else if let Some(stated) = stated.filter(|stated| *stated != columns) {
                self.import.skip(format!(
                    "The tileset {name} says that it has {stated} columns, but its picture has {columns}, which count."
                ));
            }
        }
        kept::keep(&mut tileset.properties, TILED, rest);
        self.tiles(element, file, columns, &mut tileset)?;
        let terrain_sets = terrain_sets::read(element, columns, &mut tileset, self.notes())?;
        let id = self.import.add_tileset(name, tileset);
        for (kind, tiles) in terrain_sets.iter().flat_map(|set| set.kinds.iter().zip(&set.tiles)) {
            self.terrains.entry(kind.name.clone()).or_default().entry(id.clone()).or_default().extend(tiles);
        }
        Ok(Rc::new(Tiles { id, columns, terrain_sets }))
    }

    /// What a tileset says of single tiles.
    fn tiles(&mut self, element: &Element, file: &Path, columns: u32, tileset: &mut Tileset) -> Result<()> {
        let (mut infos, mut collection) = (BTreeMap::<TileId, TileInfo>::new(), BTreeMap::new());
        for tile in element.all("tile") {
            let number = tile.needed("id")?;
            let id = tile_id(number, columns)?;
            let info = infos.entry(id).or_insert_with(|| TileInfo { tile: id, ..TileInfo::default() });
            let image =
                self.tile(tile, file, columns, info).map_err(|error| error.at(format_args!("the tile {number}")))?;
            collection.extend(image.map(|image| (number, image)));
        }
        (tileset.tiles, tileset.collection) = (infos.into_values().collect(), collection.into_values().collect());
        tileset.drop_blank_infos();
        Ok(())
    }

    fn tile(&mut self, tile: &Element, file: &Path, columns: u32, info: &mut TileInfo) -> Result<Option<TileImage>> {
        if !tile.class().is_empty() {
            info.class = tile.class();
        }
        info.weight = tile.float("probability", info.weight)?.clamp(0.0, 1000.0);
        info.properties.extend(properties::read_with_rest(tile, KNOWN_OF_TILES, "a tile", self.notes())?);
        for frame in tile.all("animation").flat_map(|animation| animation.all("frame")) {
            let ms = frame.whole::<u32>("duration")?.unwrap_or_default().min(3_600_000);
            info.frames.push(Frame { tile: tile_id(frame.needed("tileid")?, columns)?, ms });
        }
        if let Some(group) = tile.child("objectgroup") {
            let layer = self.object_layer(group, file, &Numbering::default())?;
            info.shapes = layer.shapes;
        }
        let Some(image) = tile.child("image") else { return Ok(None) };
        let Some(Image { path, size }) = self.picture(image, file, "tile", true)? else { return Ok(None) };
        let [x, y, w, h] =
            ["x", "y", "width", "height"].map(|name| tile.whole::<u16>(name).map(|at| i32::from(at.unwrap_or(0))));
        let whole = size.map(|(w, h)| Rect::new(0, 0, w as i32, h as i32));
        let part = Some(Rect::new(x?, y?, w?, h?)).filter(|part| !part.is_empty() && Some(*part) != whole);
        Ok(Some(TileImage { tile: info.tile, image: path, part }))
    }
}

/// Here alone, Tiled writes a colour without its `#`.
fn transparent(image: &Element) -> Option<barrow_engine::color::Color> {
    words::color(&format!("#{}", image.get("trans")?.trim_start_matches('#')))
}
