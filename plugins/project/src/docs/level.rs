//! `levels/ID.level.ron`.

use barrow_crawl::{Areas, Entities};
use barrow_engine::Id;
use barrow_engine::grid::{Rect, Terrain};
use barrow_engine::meta::{Declares, Hidden, Names, is_default};
use barrow_engine::shared::Shared;
use barrow_tiles::{Grid, Layer, Properties, tree};
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::hand::HandEdits;

/// A map with its areas and entities.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Level {
    /// The name that the player sees; its id if empty.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Id,
    /// The dungeon that it is part of. A level that names none is in town.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[reflect(@Names::Dungeon)]
    pub dungeon: Option<Id>,
    /// Takes the map from a pipeline, in place of the painted terrain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated: Option<Generated>,
    /// The size and the shape of its cells on the screen. Play is always on square cells.
    #[serde(skip_serializing_if = "is_default")]
    pub grid: Grid,
    /// With this pixel in the middle of the screen, the layers that have parallax are in their places.
    #[serde(skip_serializing_if = "is_default")]
    pub parallax_origin: (f32, f32),
    /// Your own data. Barrow keeps it, and gives it no meaning.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// The painted ground.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(ignore)]
    pub terrain: Terrain,
    /// Its areas.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Hidden, @Declares(Names::Area))]
    pub areas: Areas,
    /// Its entities. On a generated level they join the pipeline's, and replace those of the same id.
    #[serde(skip_serializing_if = "is_default")]
    #[reflect(@Hidden, @Declares(Names::Entity))]
    pub entities: Entities,
    /// What is drawn, bottom first. With none given: the terrain, the areas and the entities.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[reflect(@Hidden)]
    pub layers: Vec<Layer>,
}

impl Level {
    /// A room of floor with a wall around it.
    pub fn room(width: i32, height: i32) -> Self {
        let inside = Rect::new(0, 0, width, height).grown(-1);
        let terrain =
            Terrain::from_fn(width, height, |cell| if inside.contains(cell) { Terrain::FLOOR } else { Terrain::WALL });
        Self { terrain, ..Self::default() }
    }

    /// Whether any layer scrolls at a speed of its own.
    pub fn has_parallax(&self) -> bool {
        tree::walk(&self.layers).any(|(_, layer)| layer.parallax.is_some())
    }

    /// Whether its origin of parallax means anything: a layer needs it, or it has been set.
    pub fn uses_parallax(&self) -> bool {
        self.parallax_origin != (0.0, 0.0) || self.has_parallax()
    }

    /// Takes from an earlier version the large parts that are equal there. They then take no more memory, and comparing
    /// the two is quick.
    pub(crate) fn share_with(&mut self, earlier: &Self) {
        fn share<T: Clone + PartialEq>(ours: &mut T, theirs: &T) {
            if ours == theirs {
                *ours = theirs.clone();
            }
        }
        share(&mut self.terrain, &earlier.terrain);
        share(&mut self.entities, &earlier.entities);
        tree::for_each_mut(&mut self.layers, &mut |layer| {
            tree::find(&earlier.layers, &layer.id).into_iter().for_each(|theirs| share(&mut layer.kind, &theirs.kind));
        });
    }
}

/// Where a generated level's map comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub struct Generated {
    /// The pipeline to run.
    #[reflect(@Names::Pipeline)]
    pub pipeline: Id,
    /// The seed to run it with. The same seed always gives the same map.
    #[serde(default)]
    pub seed: u64,
    /// Each game has its own map, drawn from its play seed. The editor shows that of play seed 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub varies: bool,
    /// The id that a level which varies had before it was renamed. Its maps are still drawn by that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[reflect(@Hidden)]
    pub stream: Option<Id>,
    /// What was painted, locked and deleted by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(ignore)]
    pub edits: Shared<HandEdits>,
}
