//! Shapes, entities, areas and tiles off the grid, as objects.

use std::collections::BTreeSet;

use barrow_crawl::{Entity, FieldKind, FieldValue};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_project::Level;
use barrow_tiles::{
    Figure, Fit, Flip, Paint, PixelRect, Point, Projection, Properties, Property, Shape, ShapeLayer, TileId,
};

use super::MapWriter;
use crate::Result;
use crate::export::facts::{Facts, entities_on};
use crate::tiled::element::Element;
use crate::tiled::{properties, words};

/// Gives each object of a map an id of its own. A shape keeps its number, since properties refer to it.
pub struct Numbers {
    taken: BTreeSet<u32>,
    last: u32,
}

impl Numbers {
    pub fn new(level: &Level) -> Self {
        Self { taken: BTreeSet::new(), last: level.highest_shape_number() }
    }

    pub fn fresh(&mut self) -> u32 {
        self.last = self.last.saturating_add(1);
        self.last
    }

    fn of(&mut self, shape: &Shape) -> u32 {
        if shape.number > 0 && self.taken.insert(shape.number) { shape.number } else { self.fresh() }
    }
}

/// A shape as an object. `gid` is 0 unless it is a tile.
pub fn object(shape: &Shape, id: u32, gid: u32) -> Element {
    let line = |tag: &str, points: &[(f32, f32)]| {
        Element::new(tag).with("points", points.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" "))
    };
    let figure = match &shape.figure {
        Figure::Rectangle | Figure::Tile { .. } => None,
        Figure::Ellipse => Some(Element::new("ellipse")),
        Figure::Capsule => Some(Element::new("capsule")),
        Figure::Point => Some(Element::new("point")),
        Figure::Polygon(points) => Some(line("polygon", points)),
        Figure::Line(points) => Some(line("polyline", points)),
        Figure::Text { text, style } => {
            let mut element = Element { text: text.clone(), ..Element::new("text") };
            element = element.with_some("fontfamily", style.font.as_ref()).with_some("pixelsize", style.size);
            for (name, value) in style.options.iter().filter(|(name, _)| {
                name.starts_with(char::is_alphabetic) && name.chars().all(|symbol| symbol.is_ascii_alphabetic())
            }) {
                element = match value {
                    Property::Bool(on) => element.with(name, u8::from(*on)),
                    Property::Text(how) => element.with(name, how),
                    _ => element,
                };
            }
            Some(element.with_some("color", style.color.map(words::short)))
        }
    };
    let object = (Element::new("object").with("id", id).unless("name", shape.name.as_str(), ""))
        .unless("type", shape.class.as_str(), "")
        .unless("gid", gid, 0)
        .with("x", shape.at.0)
        .with("y", shape.at.1)
        .unless("width", shape.size.0, 0.0)
        .unless("height", shape.size.1, 0.0)
        .unless("rotation", shape.rotation, 0.0)
        .unless("visible", u8::from(!shape.hidden), 1);
    properties::write(object.holding(figure), &shape.properties)
}

fn property(value: &FieldValue) -> Property {
    match value {
        FieldValue::Number(number) if number.fract() == 0.0 && number.abs() <= i32::MAX.into() => {
            Property::Int(*number as i64)
        }
        FieldValue::Number(number) => Property::Float(*number),
        FieldValue::Boolean(value) => Property::Bool(*value),
        FieldValue::Color(color) => Property::Color(*color),
        FieldValue::Point(cell) => Property::Text(format!("{},{}", cell.x, cell.y)),
        FieldValue::Entity { level, entity } => Property::Text(format!("{level}/{entity}")),
        FieldValue::List(items) => Property::List(items.iter().map(property).collect()),
        FieldValue::Text(id)
        | FieldValue::Choice(id)
        | FieldValue::Level(id)
        | FieldValue::Item(id)
        | FieldValue::Monster(id)
        | FieldValue::Flag(id) => Property::Text(id.to_string()),
    }
}

impl MapWriter<'_, '_> {
    /// How far an infinite map's first cell is from Tiled's.
    pub(super) fn origin_in_pixels(&self) -> Point {
        self.list.grid().pixel_step(self.origin)
    }

    fn object(&mut self, shape: &Shape, gid: u32) -> Element {
        let id = self.numbers.of(shape);
        if self.origin == Cell::default() {
            return object(shape, id, gid);
        }
        let [x, y] = self.list.grid().unproject(self.origin_in_pixels());
        object(&Shape { at: (shape.at.0 + x, shape.at.1 + y), ..shape.clone() }, id, gid)
    }

    pub(super) fn shapes(&mut self, layer: &ShapeLayer) -> Result<Element> {
        let group = Element::new("objectgroup").with_some("color", layer.color.map(words::short));
        let mut group = group.with_some("draworder", layer.in_order.then_some("index"));
        for shape in layer.shapes.iter() {
            let mut gid = 0;
            if let Figure::Tile { set, tile, flip } = shape.figure
                && let Some(id) = layer.tilesets.get(usize::from(set))
            {
                gid = self.numbers_of(id)?.gid(tile, flip);
            }
            let object = self.object(shape, gid);
            group.children.push(self.linked(object, shape, layer)?);
        }
        Ok(group)
    }

    /// The shape and the global id of a tile that stands in a cell's box, as it would on a tile layer.
    fn standing(&self, gid: u32, room: PixelRect, tile: Option<(&Id, TileId)>) -> (Shape, u32) {
        let (art, grid) = (&self.export.art, self.list.grid());
        let tileset = tile.and_then(|(id, _)| art.tileset(id));
        let natural = tile.filter(|_| tileset.is_some_and(|tileset| tileset.fit == Fit::Natural));
        let [w, h] = natural.and_then(|(id, tile)| art.still_tile(id, tile)?.size()).unwrap_or([room.w, room.h]);
        let (across, down) = grid.anchor_of(tileset.map(AsRef::as_ref));
        let (flip, [x, y]) = (Flip::from_gid(gid), [(across - 0.5) * w, (down - 0.5) * h]);
        // An object is not mirrored along its diagonal, but a mirror and a quarter turn come to the same.
        let (at, rotation, flip) = match flip.has(Flip::DIAGONAL) {
            true => {
                let mirrored = Flip::X.when(flip.has(Flip::Y)) | Flip::Y.when(!flip.has(Flip::X));
                ([room.x + h / 2.0 - y, room.bottom() - w / 2.0 + x], 90.0, mirrored)
            }
            false => ([room.x + w / 2.0 + x, room.bottom() - h / 2.0 + y], 0.0, flip),
        };
        let shape = Shape { at: grid.unproject(at).into(), size: (w, h), rotation, ..Shape::default() };
        (shape, gid & words::ID_BITS | flip.gid_bits())
    }

    /// A tile that no tile layer can hold.
    pub(super) fn tile_object(&mut self, gid: u32, room: PixelRect, tile: Option<(&Id, TileId)>) -> Element {
        let (shape, gid) = self.standing(gid, room, tile);
        self.object(&shape, gid)
    }

    /// A rectangle over some cells.
    fn over(&self, cells: Rect) -> Shape {
        let grid = self.list.grid();
        let [w, h] = grid.cell_size();
        let PixelRect { x, y, w, h } = match grid.projection {
            Projection::Isometric => {
                PixelRect::new(cells.x as f32 * h, cells.y as f32 * h, cells.w as f32 * h, cells.h as f32 * h)
            }
            Projection::Oblique { .. } => {
                PixelRect::new(cells.x as f32 * w, cells.y as f32 * h, cells.w as f32 * w, cells.h as f32 * h)
            }
            _ => grid.bounds(cells),
        };
        Shape { at: (x, y), size: (w, h), ..Shape::default() }
    }

    pub(super) fn areas(&mut self) -> Option<Element> {
        let rects =
            self.played.level.areas.iter().flat_map(|(id, area)| area.rects.iter().map(move |rect| (id, *rect)));
        let shapes: Vec<_> =
            rects.map(|(id, rect)| Shape { name: id.to_string(), class: "Area".into(), ..self.over(rect) }).collect();
        let objects: Vec<_> = shapes.iter().map(|shape| self.object(shape, 0)).collect();
        (!objects.is_empty()).then(|| Element::new("objectgroup").with("color", "#b795f5").holding(objects))
    }

    pub(super) fn entities(&mut self, layer: &str) -> Result<Option<Element>> {
        let entities = entities_on(&self.played.level, self.list, layer);
        let objects = entities.map(|(id, entity)| self.entity(id, entity)).collect::<Result<Vec<_>>>()?;
        Ok((!objects.is_empty()).then(|| Element::new("objectgroup").holding(objects)))
    }

    /// An entity as its sprite, or as a rectangle where that is a part of a picture, which older Tileds draw whole.
    fn entity(&mut self, id: &Id, entity: &Entity) -> Result<Element> {
        let (project, art) = (self.export.project, self.export.art.clone());
        let is_whole = |(id, tile): &(&Id, TileId)| {
            let is_part = |image: &barrow_tiles::TileImage| image.tile == *tile && image.part.is_some();
            matches!(art.still_tile(id, *tile), Some(Paint::Image { .. }))
                && art.tileset(id).is_some_and(|set| !set.collection.iter().any(is_part))
        };
        let (shape, gid) = match art.find_sprite(&project.sprite_of(entity, &art)).filter(is_whole) {
            Some((tileset, tile)) => {
                let gid = self.numbers_of(tileset)?.gid(tile, Flip::NONE);
                self.standing(gid, self.list.grid().cell_rect(entity.at), Some((tileset, tile)))
            }
            None => (self.over(Rect::spanning(entity.at, entity.at)), 0),
        };
        let Facts { class, fields } = Facts::of(entity);
        let declared = project.manifest.entity_types.get(&class).into_iter().flat_map(|kind| &kind.fields);
        let has_default = |kind: &FieldKind| {
            matches!(
                kind,
                FieldKind::Number { .. } | FieldKind::Text { .. } | FieldKind::Boolean { .. } | FieldKind::Choice(_)
            )
        };
        let defaults = declared.filter(|(_, kind)| has_default(kind));
        let defaults = defaults.map(|(name, kind)| (name.clone(), kind.default_value(&self.played.id, entity.at)));
        let properties: Properties = defaults.chain(fields).map(|(name, value)| (name, property(&value))).collect();
        Ok(self.object(&Shape { name: id.to_string(), class, properties, ..shape }, gid))
    }
}
