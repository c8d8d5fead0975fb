//! Passes to probe a pipeline with, and plain ways to measure a map.

use std::collections::{BTreeMap, VecDeque};

use barrow_engine::grid::Cell;
use barrow_engine::rng::Rng;
use barrow_procgen::cells::CellSet;
use barrow_procgen::passes::*;
use barrow_procgen::{GenContext, Kind, Layer, Map, Pass, Pipeline, Recipe};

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
    let map = pipeline.run(seed);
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
