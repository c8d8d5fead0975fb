//! Ready pipelines to start from.

mod painted;

use barrow_crawl::ItemKind;
use barrow_engine::Id;
use barrow_engine::jobs::Progress;

use crate::passes::*;
use crate::{Map, Measure, Pipeline, Sources};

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
    /// The levels and the kinds of terrain that the pipeline needs.
    pub sources: Sources,
    /// The items that it names.
    pub items: Vec<(Id, ItemKind)>,
}

impl Recipe {
    fn new(name: &'static str, title: &'static str, doc: &'static str, pipeline: Pipeline) -> Self {
        Self { name, title, doc, pipeline, sources: Sources::default(), items: Vec::new() }
    }

    /// The recipe with this name.
    pub fn named(name: &str) -> Option<Self> {
        recipes().into_iter().find(|recipe| recipe.name == name)
    }

    /// The map of a seed.
    pub fn run(&self, seed: u64) -> Map {
        self.pipeline.run_with(seed, &self.sources, &Progress::default())
    }
}

/// Every ready pipeline. Each gives a connected map with a start and a goal.
pub fn recipes() -> Vec<Recipe> {
    vec![caves(), rooms(), maze(), islands(), prefabs(), locks(), learned()]
}

fn caves() -> Recipe {
    let pipeline = Pipeline::default()
        .then(RandomFill { wall_chance: 0.58 })
        .then(Cellular { steps: 4 })
        .then(Smooth::default())
        .then(JoinCaves::default())
        .then(StartAndGoal {});
    Recipe::new("caves", "Caves", "One winding cavern, smoothed out of noise.", pipeline)
}

/// Joins the rooms of a pipeline, and gives it a start, a goal and doors.
fn joined(rooms: Pipeline) -> Pipeline {
    rooms
        .then(Connect::default())
        .then(SpanningTree::default())
        .then(CarveCorridors::default())
        .then(StartAndGoal {})
        .then(Doors::default())
}

fn rooms() -> Recipe {
    let pipeline = joined(Pipeline::default().then(Partition::default()).then(CarveRooms::default()));
    let doc = "Rooms spread over the map, joined by corridors with doors and a few loops.";
    Recipe::new("rooms", "Rooms and corridors", doc, pipeline)
}

fn maze() -> Recipe {
    let pipeline = Pipeline::new(61, 39).then(Maze::default()).then(StartAndGoal {});
    Recipe::new("maze", "Maze", "Winding passages with dead ends and a few loops.", pipeline)
}

fn islands() -> Recipe {
    let all = |terrain, on| Paint { terrain, on, share: 1.0, ..Paint::default() };
    let only = |terrain, margin| Limit { to: Mask::Terrain { terrain }, margin, ..Limit::default() };
    let pipeline = Pipeline::default()
        .then(CoherentNoise { floor_share: 0.33, scale: 11.0, falloff: 0.22, ..Default::default() })
        .then(Smooth { steps: 1 })
        .then(all(',', Ground::Floor))
        .then(JoinCaves { min_size: 16, width: 1 })
        .then(only('.', 0))
        .then(all('=', Ground::Floor))
        .then(all('~', Ground::Wall))
        .then(only(',', -1))
        .then(Paint { terrain: 'T', share: 0.3, scale: 4.0, ..Paint::default() })
        .then(StartAndGoal {});
    let recipe = Recipe::new("islands", "Islands", "Wooded islands in a sea, joined by bridges.", pipeline);
    Recipe { sources: painted::outdoors(), ..recipe }
}

fn prefabs() -> Recipe {
    use painted::{CHAMBER, CROSS, HALL, VAULT};
    let row = |(level, _): painted::Drawing, weight| Prefab { level: level.into(), weight };
    let rooms = vec![row(HALL, 1), row(CROSS, 1), row(CHAMBER, 2)];
    let stamped = Pipeline::new(73, 49)
        .then(Stamp { prefabs: vec![row(VAULT, 1)], count: 2, ..Stamp::default() })
        .then(Stamp { prefabs: rooms, count: 11, role: "room".into(), turn: true });
    let pipeline = joined(stamped).then(Require::default());
    let doc = "Painted rooms joined by corridors, with two vaults that each have a lever and a gate.";
    let recipe = Recipe::new("prefabs", "Prefab dungeon", doc, pipeline);
    Recipe { sources: painted::levels(&[VAULT, HALL, CROSS, CHAMBER]), ..recipe }
}

fn locks() -> Recipe {
    let metals = [("brass", "Brass"), ("iron", "Iron"), ("silver", "Silver")];
    let key = |metal| Id::from(format!("{metal}_key"));
    let lock = |(metal, _)| Lock { key: key(metal), refusal: format!("It needs the {metal} key.").into() };
    let item = |(metal, name)| {
        (key(metal), ItemKind { name: format!("{name} key").into(), sprite: Some("key".into()), effect: None })
    };
    let pipeline = joined(Pipeline::default().then(ScatterRooms { shape: RoomShape::Mixed, ..Default::default() }))
        .then(GiveRole { role: "boss_room".into(), room: Pick::Goal, count: 1 })
        .then(GiveRole::default())
        .then(Locks { locks: metals.map(lock).into() })
        .then(Require::default());
    let doc = "Three keys to find, each behind the lock before, with a treasury and a boss room.";
    Recipe { items: metals.map(item).into(), ..Recipe::new("locks", "Lock-and-key dungeon", doc, pipeline) }
}

fn learned() -> Recipe {
    let pipeline = Pipeline::default()
        .then(WaveCollapse { sample: painted::SAMPLE.0.into(), ..Default::default() })
        .then(JoinCaves { min_size: 12, width: 1 })
        .then(TrimDeadEnds::default())
        .then(StartAndGoal {})
        .then(Require { measure: Measure::FloorShare, min: 0.2, ..Require::default() });
    let doc = "A map in the style of a small painted level, by wave function collapse. Repaint that to change it.";
    Recipe {
        sources: painted::levels(&[painted::SAMPLE]),
        ..Recipe::new("learned", "Learned from a sample", doc, pipeline)
    }
}
