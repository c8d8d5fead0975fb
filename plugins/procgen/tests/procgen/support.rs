//! Passes to probe a pipeline with, and plain ways to measure a map.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::rng::Rng;
use barrow_procgen::cells::CellSet;
use barrow_procgen::passes::*;
use barrow_procgen::{GenContext, Kind, Layer, Map, Painted, Pass, Pipeline, Recipe, Sources, Trace};

/// What all the recipes bring, a prefab with even sides, and a sub-pipeline.
pub static SOURCES: LazyLock<Sources> = LazyLock::new(|| {
    let mut all = Sources::default();
    for Recipe { sources, .. } in barrow_procgen::recipes() {
        all.levels.extend(BTreeMap::clone(&sources.levels));
        all.terrain.extend(BTreeMap::clone(&sources.terrain));
    }
    let rows = ["##.###", "#.....", "#....#", "####.#"];
    let terrain = Terrain::from_fn(6, 4, |cell| rows[cell.y as usize].as_bytes()[cell.x as usize].into());
    all.levels.insert("even".into(), Painted { terrain, ..Painted::default() });
    all.pipelines.insert("rough".into(), Pipeline::default().then(DrunkardsWalk::default()).into());
    all
});

/// A pass with its defaults, and with something of [`SOURCES`] where it has none.
pub fn ready(kind: &'static Kind) -> barrow_procgen::AnyPass {
    match kind.name {
        "Stamp" => Stamp { prefabs: vec![Prefab { level: "vault".into(), weight: 1 }], ..Default::default() }.into(),
        "WaveCollapse" => WaveCollapse { sample: "sample".into(), ..Default::default() }.into(),
        "SubPipeline" => SubPipeline { pipeline: "rough".into() }.into(),
        _ => kind.create(),
    }
}

pub fn traced(pipeline: &Pipeline, seed: u64, previous: Option<&Trace>) -> Trace {
    pipeline.trace(seed, &SOURCES, previous, &Default::default, &Default::default())
}

pub fn run(pipeline: &Pipeline, seed: u64) -> Map {
    pipeline.run_with(seed, &SOURCES, &Default::default())
}

/// A named pass that runs a closure, and claims to carve floor.
pub struct Custom<F>(pub &'static str, pub F);

impl<F: Fn(&mut GenContext, &mut Rng) + Send + Sync + 'static> Pass for Custom<F> {
    fn name(&self) -> &str {
        self.0
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Floor]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        self.1(ctx, rng);
    }
}

pub fn custom(name: &'static str, work: impl Fn(&mut GenContext, &mut Rng) + Send + Sync + 'static) -> impl Pass {
    Custom(name, work)
}

/// A pipeline that begins with this picture.
pub fn drawn(rows: &'static [&'static str]) -> Pipeline {
    Pipeline::new(rows[0].len() as u32, rows.len() as u32).then(custom("Draw", |ctx, _| {
        for cell in ctx.tiles.rect().cells() {
            ctx.tiles.floor_mut().set(cell, rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.');
        }
    }))
}

/// The catalogue without what a test has registered meanwhile.
pub fn built_in() -> Vec<&'static Kind> {
    let kinds = barrow_procgen::catalogue().iter().copied();
    kinds.filter(|kind| kind.info.type_path().starts_with("barrow_procgen")).collect()
}

pub fn recipe(name: &str) -> Pipeline {
    Recipe::named(name).unwrap().pipeline
}

pub fn four_pass_cave() -> Pipeline {
    Pipeline::default().then(RandomFill::default()).then(Cellular::default()).then(KeepLargest {}).then(StartAndGoal {})
}

pub fn rooms(size: (u32, u32), shape: RoomShape, method: ConnectMethod, route: Route) -> Pipeline {
    Pipeline::new(size.0, size.1)
        .then(Partition::default())
        .then(CarveRooms { shape, ..Default::default() })
        .then(Connect { method, ..Default::default() })
        .then(SpanningTree::default())
        .then(CarveCorridors { route, ..Default::default() })
        .then(StartAndGoal {})
        .then(Doors::default())
}

pub fn finished(pipeline: &Pipeline, seed: u64) -> Map {
    let map = run(pipeline, seed);
    assert_eq!(map.failure, None);
    map
}

pub fn rows(map: &Map) -> Vec<String> {
    map.rows().collect()
}

/// The steps from a cell to each that can be walked to.
pub fn distances(floor: &CellSet, from: Cell) -> BTreeMap<Cell, u32> {
    let (mut steps, mut waiting) = (BTreeMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(cell) = waiting.pop_front() {
        for next in cell.neighbours() {
            if floor.contains(next) && !steps.contains_key(&next) {
                steps.insert(next, steps[&cell] + 1);
                waiting.push_back(next);
            }
        }
    }
    steps
}

pub fn is_connected(floor: &CellSet) -> bool {
    floor.iter().next().is_none_or(|first| distances(floor, first).len() == floor.len())
}
