//! A level's layers: what every layer has, and the kinds that there are.

mod rows;
mod shapes;
mod terrain;
mod tiles;
pub mod tree;

use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::meta::{Bounds, Hidden, Names, Settled, is_default};
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

pub use shapes::{Figure, Shape, ShapeLayer, Shapes, TextStyle};
pub use terrain::{Frozen, Show, Swatch, TerrainLayer};
pub(crate) use tiles::Plane;
pub use tiles::{Placed, TileGrid, TileLayer};

use crate::{Properties, is_one, one};

/// One layer of a level. In a list, the first is drawn first and so lies at the bottom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(no_field_bounds, Default, Clone)]
pub struct Layer {
    /// What entities and other layers know it by. No two in a level are the same.
    #[reflect(@Hidden)]
    pub id: Id,
    /// What the layer list shows, if not the id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// From 0, unseen, to 1, solid.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    #[reflect(@Bounds(0.0, 1.0))]
    pub opacity: f32,
    /// Moves the layer right and down, in pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(@Bounds(-1e6, 1e6))]
    pub offset: (f32, f32),
    /// Multiplies the layer's colours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Color,
    /// How fast it scrolls as the camera moves. 1 is with the level, and 0 keeps its place on the screen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parallax: Option<(f32, f32)>,
    /// It is not drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Tools leave it alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// What sort of layer it is, in your own words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Id,
    /// Your own data.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// What it holds.
    #[reflect(@Settled)]
    pub kind: LayerKind,
}

impl Default for Layer {
    fn default() -> Self {
        Self::new("tiles", LayerKind::default())
    }
}

impl Layer {
    /// A shown, solid, unlocked layer.
    pub fn new(id: impl Into<Id>, kind: LayerKind) -> Self {
        let (name, offset, tint, parallax, hidden, locked, class, properties) = Default::default();
        Self { id: id.into(), name, opacity: 1.0, offset, tint, parallax, hidden, locked, class, properties, kind }
    }

    /// Its name, or else its id.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    /// The layers in it, if it is a group.
    pub fn children(&self) -> &[Layer] {
        if let LayerKind::Group(group) = &self.kind { &group.layers } else { &[] }
    }

    /// Its own cell size, if it has one.
    pub fn cell(&self) -> Option<(u32, u32)> {
        match &self.kind {
            LayerKind::Terrain(terrain) => terrain.cell,
            LayerKind::Tiles(tiles) => tiles.cell,
            _ => None,
        }
    }
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[reflect(no_field_bounds, Default, Clone)]
pub enum LayerKind {
    /// Terrain, auto-tiled: the level's, or a grid of the layer's own.
    Terrain(TerrainLayer),
    /// Painted tiles.
    Tiles(TileLayer),
    /// The entities that name this layer. The first such layer also has those that name none.
    Entities,
    /// The level's areas.
    Areas,
    /// One picture.
    Image(ImageLayer),
    /// Shapes, text and freely placed tiles.
    Shapes(ShapeLayer),
    /// Other layers, which take on its opacity, offset and tint.
    Group(GroupLayer),
}

impl Default for LayerKind {
    fn default() -> Self {
        Self::Tiles(TileLayer::default())
    }
}

/// A picture whose top left corner is at the layer's offset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(Default)]
pub struct ImageLayer {
    /// The picture.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Names::Image)]
    pub image: Option<String>,
    /// The width and height that it is drawn at, if not its own.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Bounds(1.0, 1e6))]
    pub size: Option<(f32, f32)>,
    /// Repeats it across the level.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat_x: bool,
    /// Repeats it down the level.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat_y: bool,
}

/// Layers that are moved, faded and hidden together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
#[reflect(no_field_bounds, Default, Clone)]
pub struct GroupLayer {
    /// Bottom first.
    #[reflect(@Hidden)]
    pub layers: Vec<Layer>,
}
