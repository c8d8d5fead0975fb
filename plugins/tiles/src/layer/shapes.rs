//! Shapes, text and tiles that lie anywhere, off the grid.

use std::f32::consts::FRAC_PI_2;

use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::meta::{Hidden, Names, Prose, Settled, is_default};
use barrow_engine::shared::Shared;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::tiles::enlist;
use crate::pixels::turning;
use crate::{Flip, Grid, PixelRect, Point, Properties, TileId};

/// A layer of shapes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct ShapeLayer {
    /// The tilesets that its tiles come from. Tiles count on their places in this list.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Names::Tileset, @Hidden)]
    pub tilesets: Vec<Id>,
    /// The colour of the outlines.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Draws the shapes in the order of the list, not from the top of the level down.
    #[serde(skip_serializing_if = "is_default")]
    pub in_order: bool,
    /// The shapes.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Hidden)]
    pub shapes: Shapes,
}

impl ShapeLayer {
    /// A tile of a tileset as a figure for this layer, which lists the tileset from now on.
    pub fn figure(&mut self, tileset: &str, tile: TileId, flip: Flip) -> Figure {
        Figure::Tile { set: enlist(&mut self.tilesets, tileset), tile, flip }
    }

    /// The places of its shapes, from the one that is drawn first.
    pub fn drawing_order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.shapes.len());
        if !self.in_order {
            order.sort_by(|a, b| self.shapes[*a].at.1.total_cmp(&self.shapes[*b].at.1));
        }
        order
    }

    /// Adds the shapes of another layer, with the tilesets that they need.
    pub fn append(&mut self, other: &Self) {
        for mut shape in other.shapes.iter().cloned() {
            if let Figure::Tile { set, tile, flip } = shape.figure
                && let Some(tileset) = other.tilesets.get(usize::from(set))
            {
                shape.figure = self.figure(tileset, tile, flip);
            }
            self.shapes.push(shape);
        }
    }
}

/// A list of shapes that clones share until one changes it.
pub type Shapes = Shared<Vec<Shape>>;

/// One shape. Its coordinates are pixels, or what [`Grid::project`] makes pixels of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default, Clone)]
pub struct Shape {
    /// The number that properties refer to it by.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Hidden)]
    pub number: u32,
    /// Its name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// What sort of shape it is, in your own words.
    #[serde(skip_serializing_if = "is_default")]
    pub class: Id,
    /// Its top left corner; for a tile, its tileset's anchor.
    pub at: (f32, f32),
    /// Its width and height. A tile with none has its own.
    #[serde(skip_serializing_if = "is_default")]
    pub size: (f32, f32),
    /// Degrees clockwise about `at`.
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: f32,
    /// It is not drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// What it looks like.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Settled)]
    pub figure: Figure,
    /// Your own data.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
}

/// What a shape looks like.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
pub enum Figure {
    /// A rectangle.
    #[default]
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A point.
    Point,
    /// A closed line through points that count from the shape's place.
    Polygon(Vec<(f32, f32)>),
    /// An open line through points that count from the shape's place.
    Line(Vec<(f32, f32)>),
    /// Words in a box.
    Text {
        /// The words.
        #[reflect(@Prose)]
        text: String,
        /// How they are set.
        #[serde(default, skip_serializing_if = "is_default")]
        style: TextStyle,
    },
    /// A tile.
    Tile {
        /// The place of its tileset in the layer's list.
        #[serde(default, skip_serializing_if = "is_default")]
        #[reflect(@Hidden)]
        set: u16,
        /// Which tile.
        tile: TileId,
        /// How it is mirrored.
        #[serde(default, skip_serializing_if = "is_default")]
        #[reflect(@Hidden)]
        flip: Flip,
    },
}

/// How a shape's words are set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default)]
pub struct TextStyle {
    /// The font's family, if not the usual one.
    #[serde(skip_serializing_if = "is_default")]
    pub font: Option<String>,
    /// The height in pixels, if not 16.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<u32>,
    /// The colour, if not black.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// The rest, such as `bold`, `wrap` and `halign`, by Tiled's names.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Properties,
}

impl Figure {
    /// The points of a polygon or a line.
    pub fn points(&self) -> Option<&Vec<(f32, f32)>> {
        if let Self::Polygon(points) | Self::Line(points) = self { Some(points) } else { None }
    }

    /// The same, to change.
    pub fn points_mut(&mut self) -> Option<&mut Vec<(f32, f32)>> {
        if let Self::Polygon(points) | Self::Line(points) = self { Some(points) } else { None }
    }
}

impl Shape {
    /// A point as it is stored. Turning leaves long fractions, which would show in the file and its diffs.
    pub fn tidy(point: impl Into<Point>) -> (f32, f32) {
        // Adding zero makes a negative zero a plain one.
        point.into().map(|part| ((f64::from(part) * 100.0).round() / 100.0) as f32 + 0.0).into()
    }

    /// Moves it by a step in its own coordinates.
    pub fn shift(&mut self, [x, y]: Point) {
        self.at = Self::tidy([self.at.0 + x, self.at.1 + y]);
    }

    /// The middle of the upright box round it, in the layer's pixels. A tile is taken to have the usual anchor.
    pub fn middle(&self, grid: &Grid) -> Point {
        if !matches!(self.figure, Figure::Tile { .. }) {
            return PixelRect::around(self.outline(grid)).centre();
        }
        let (at, (across, down)) = (grid.project(self.at.into()), grid.anchor_of(None));
        turning(at, self.rotation)([at[0] + self.size.0 * (0.5 - across), at[1] + self.size.1 * (0.5 - down)])
    }

    /// The line that marks it, in the layer's pixels. A closed one ends where it began. A tile has none.
    pub fn outline(&self, grid: &Grid) -> Vec<Point> {
        let (w, h) = self.size;
        let mut points = match &self.figure {
            Figure::Rectangle | Figure::Text { .. } => PixelRect::new(0.0, 0.0, w, h).corners().to_vec(),
            Figure::Ellipse => rounded([w, h], [w / 2.0, h / 2.0]),
            Figure::Capsule => rounded([w, h], [w.min(h) / 2.0; 2]),
            Figure::Point => vec![[0.0, -3.0], [3.0, 0.0], [0.0, 3.0], [-3.0, 0.0]],
            Figure::Polygon(points) | Figure::Line(points) => points.iter().map(|&(x, y)| [x, y]).collect(),
            Figure::Tile { .. } => Vec::new(),
        };
        if !matches!(self.figure, Figure::Line(_)) {
            points.extend(points.first().copied());
        }
        let turn = turning(grid.project(self.at.into()), self.rotation);
        points.into_iter().map(|[x, y]| turn(grid.project([self.at.0 + x, self.at.1 + y]))).collect()
    }
}

/// A box whose corners are quarters of an ellipse.
fn rounded([w, h]: Point, [rx, ry]: Point) -> Vec<Point> {
    const STEPS: u8 = 8;
    let centres = [[w - rx, h - ry], [rx, h - ry], [rx, ry], [w - rx, ry]];
    let arcs = (0u8..).zip(centres).flat_map(|(quarter, [x, y])| {
        (0..=STEPS).map(move |step| {
            let (sin, cos) = libm::sincosf((f32::from(quarter) + f32::from(step) / f32::from(STEPS)) * FRAC_PI_2);
            [x + rx * cos, y + ry * sin]
        })
    });
    arcs.collect()
}
