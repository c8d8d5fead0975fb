//! Ready pipelines to start from.

use crate::Pipeline;
use crate::passes::*;

/// A ready pipeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// Its name, which also suits a file.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What it makes.
    pub doc: &'static str,
    /// The pipeline.
    pub pipeline: Pipeline,
}

impl Recipe {
    /// The recipe with this name.
    pub fn named(name: &str) -> Option<Self> {
        recipes().into_iter().find(|recipe| recipe.name == name)
    }
}

/// Every ready pipeline. Each gives a connected map with a start and a goal.
pub fn recipes() -> Vec<Recipe> {
    vec![
        Recipe {
            name: "caves",
            title: "Caves",
            doc: "One winding cavern, smoothed out of noise.",
            pipeline: Pipeline::default()
                .then(RandomFill { wall_chance: 0.58 })
                .then(Cellular { steps: 4 })
                .then(Smooth::default())
                .then(JoinCaves::default())
                .then(StartAndGoal::default()),
        },
        Recipe {
            name: "rooms",
            title: "Rooms and corridors",
            doc: "Rooms spread over the map, joined by corridors with doors and a few loops.",
            pipeline: Pipeline::default()
                .then(Partition::default())
                .then(CarveRooms::default())
                .then(Connect::default())
                .then(SpanningTree::default())
                .then(CarveCorridors::default())
                .then(StartAndGoal::default())
                .then(Doors::default()),
        },
    ]
}
