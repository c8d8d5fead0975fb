//! A map's layers of every kind.

use std::path::Path;

use barrow_engine::grid::Rect;
use barrow_engine::limits;
use barrow_tiles::{GroupLayer, ImageLayer, Layer, LayerKind, TileLayer, tree};

use super::tileset::Numbering;
use super::{Reader, data};
use crate::error::go_on;
use crate::naming::{Namer, or};
use crate::tiled::element::Element;
use crate::tiled::{properties, words};
use crate::{Error, Result};

const KNOWN: &[&str] = &[
    "id",
    "name",
    "class",
    "x",
    "y",
    "width",
    "height",
    "startx",
    "starty",
    "opacity",
    "visible",
    "locked",
    "tintcolor",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "color",
    "draworder",
    "repeatx",
    "repeaty",
    "properties",
    "data",
    "object",
    "image",
    "layer",
    "objectgroup",
    "imagelayer",
    "group",
];
/// How far a layer can be moved, in pixels.
const FARTHEST: f32 = 1e6;

/// What the layers of one map share.
pub struct Map<'a> {
    /// Its file.
    pub file: &'a Path,
    /// Its tilesets.
    pub numbering: Numbering,
    /// Its width and height in cells.
    pub size: [i32; 2],
    /// The ids of its layers.
    pub ids: Namer,
    /// How many were read.
    pub layers: usize,
}

impl Reader<'_> {
    /// The layer that a child of a map or of a group is, if it is one.
    pub(super) fn layer(&mut self, element: &Element, map: &mut Map, depth: usize) -> Result<Option<Layer>> {
        if !matches!(element.name.as_str(), "layer" | "objectgroup" | "imagelayer" | "group") {
            return Ok(None);
        }
        map.layers += 1;
        if map.layers > limits::LAYERS {
            return Err(Error::new(tree::TreeError::TooMany));
        } else if depth > tree::NESTING {
            return Err(Error::new(tree::TreeError::TooDeep));
        }
        go_on(&self.import.progress)?;
        let name = element.words("name");
        self.read_layer(element, map, depth).map(Some).map_err(|error| error.at(format_args!("the layer \"{name}\"")))
    }

    fn read_layer(&mut self, element: &Element, map: &mut Map, depth: usize) -> Result<Layer> {
        let name = element.words("name");
        let id = map.ids.fresh(or(name, "layer"));
        let mut offset = (element.float("offsetx", 0.0)?, element.float("offsety", 0.0)?);
        let kind = match element.name.as_str() {
            "layer" => LayerKind::Tiles(self.tile_layer(element, map)?),
            "objectgroup" => LayerKind::Shapes(self.object_layer(element, map.file, &map.numbering)?),
            "imagelayer" => {
                // Before Tiled 0.15 a picture had a place and no offset.
                if element.get("offsetx").or(element.get("offsety")).is_none() {
                    offset = (element.float("x", 0.0)?, element.float("y", 0.0)?);
                }
                let image = element.child("image").map(|image| self.picture(image, map.file, or(name, "image"), true));
                let (repeat_x, repeat_y) = (element.flag("repeatx", false)?, element.flag("repeaty", false)?);
                let image = image.transpose()?.flatten().map(|image| image.path);
                LayerKind::Image(ImageLayer { image, size: None, repeat_x, repeat_y })
            }
            _ => {
                let layers = element.children.iter().map(|child| self.layer(child, map, depth + 1));
                LayerKind::Group(GroupLayer { layers: layers.filter_map(Result::transpose).collect::<Result<_>>()? })
            }
        };
        let parallax = (element.float("parallaxx", 1.0)?, element.float("parallaxy", 1.0)?);
        let parallax = Some(parallax).filter(|parallax| *parallax != (1.0, 1.0));
        Ok(Layer {
            name: if id == name { String::new() } else { name.to_owned() },
            opacity: element.float("opacity", 1.0)?.clamp(0.0, 1.0),
            offset: (offset.0.clamp(-FARTHEST, FARTHEST), offset.1.clamp(-FARTHEST, FARTHEST)),
            tint: self.color(element, "tintcolor").unwrap_or_default(),
            parallax,
            hidden: !element.flag("visible", true)?,
            locked: element.flag("locked", false)?,
            class: element.words("class").into(),
            properties: properties::read_with_rest(element, KNOWN, "a layer", self.notes())?,
            ..Layer::new(id, kind)
        })
    }

    /// A colour, if it is given. One that Tiled would not understand either is listed.
    pub(super) fn color(&mut self, element: &Element, name: &str) -> Option<barrow_engine::color::Color> {
        let text = element.get(name).filter(|text| !text.is_empty())?;
        words::color(text).or_else(|| {
            self.notes().add(format!("The {name} \"{text}\" is not written as #rrggbb or #aarrggbb, and is left out."));
            None
        })
    }

    fn tile_layer(&mut self, element: &Element, map: &Map) -> Result<TileLayer> {
        let mut layer = TileLayer::default();
        let Some(data) = element.child("data") else { return Ok(layer) };
        let rect = |part: &Element, [w, h]: [i32; 2]| -> Result<Rect> {
            let at = |name, usual| part.whole(name).map(|found| found.unwrap_or(usual));
            Ok(Rect::new(at("x", 0)?, at("y", 0)?, at("width", w)?, at("height", h)?))
        };
        let mut painter =
            data::Painter::new(&mut layer, &map.numbering, data, &mut self.import.budget, &self.import.progress)?;
        for chunk in data.all("chunk") {
            painter.paint(&chunk.text, rect(chunk, [words::CHUNK; 2])?)?;
        }
        if data.child("chunk").is_none() && !data.text.trim().is_empty() {
            painter.paint(&data.text, rect(element, map.size)?)?;
        }
        Ok(layer)
    }
}
