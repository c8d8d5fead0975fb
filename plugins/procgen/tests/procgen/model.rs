//! The four cave passes against a plain model that goes cell by cell.

use std::collections::BTreeSet;

use barrow_engine::grid::{Cell, Rect};
use barrow_procgen::Pipeline;
use barrow_procgen::cells::CellSet;
use barrow_procgen::passes::*;

use crate::support::*;

const SIDES: [u32; 9] = [1, 2, 3, 4, 9, 63, 64, 65, 130];

/// Noise of many sizes. Some has floor on the border too, as a pass of one's own may leave.
fn noisy() -> impl Iterator<Item = (Pipeline, u64)> {
    let sizes = SIDES.into_iter().flat_map(|side| [(side, side.min(65)), (side, 3), (7, side), (side, 1), (side, 18)]);
    sizes.chain([(128, 20), (130, 130)]).zip(0..).flat_map(|((width, height), seed)| {
        let fill = RandomFill { wall_chance: [0.5, 0.3, 0.42, 0.0][seed as usize % 4] };
        let to_the_edge = custom("Noise", |ctx, rng| {
            ctx.tiles.rect().cells().for_each(|cell| ctx.tiles.floor_mut().set(cell, rng.chance(0.6)));
        });
        [(Pipeline::new(width, height).then(fill), seed), (Pipeline::new(width, height).then(to_the_edge), seed)]
    })
}

/// `is_wall` gets whether the cell is wall, and how many of its neighbours are.
fn step_by(floor: &CellSet, is_wall: impl Fn(bool, usize) -> bool) -> CellSet {
    let mut next = floor.clone();
    for cell in floor.rect().grown(-1).cells() {
        let around = Rect::spanning(cell, cell).grown(1).cells();
        let walls = around.filter(|other| *other != cell && !floor.contains(*other)).count();
        next.set(cell, !is_wall(!floor.contains(cell), walls));
    }
    next
}

fn step(floor: &CellSet) -> CellSet {
    step_by(floor, |_, walls| walls >= 5 || walls == 0)
}

#[test]
fn smooth_follows_the_majority_at_every_size() {
    for (pipeline, seed) in noisy() {
        let expected = step_by(finished(&pipeline, seed).tiles.floor(), |own, walls| usize::from(own) + walls >= 5);
        assert_eq!(*finished(&pipeline.then(Smooth { steps: 1 }), seed).tiles.floor(), expected);
    }
}

#[test]
fn cellular_follows_the_rule_at_every_size() {
    for (pipeline, seed) in noisy() {
        let mut expected = finished(&pipeline, seed).tiles.floor().clone();
        for steps in 0..3 {
            let map = finished(&pipeline.clone().then(Cellular { steps }), seed);
            assert_eq!(*map.tiles.floor(), expected, "{steps} steps at {:?}", pipeline.size);
            expected = step(&expected);
        }
    }
}

#[test]
fn skipping_whole_cycles_changes_nothing() {
    for seed in 0..4 {
        let noise = Pipeline::new(20, 14).then(RandomFill { wall_chance: 0.15 * seed as f32 });
        let mut expected = finished(&noise, seed).tiles.floor().clone();
        for steps in 0..200 {
            assert_eq!(*finished(&noise.clone().then(Cellular { steps }), seed).tiles.floor(), expected);
            expected = step(&expected);
        }
    }
}

#[test]
fn keep_largest_keeps_the_first_of_the_largest_parts() {
    for (pipeline, seed) in noisy() {
        let floor = finished(&pipeline, seed).tiles.floor().clone();
        let (mut seen, mut largest) = (BTreeSet::new(), Vec::new());
        for cell in floor.iter() {
            if !seen.contains(&cell) {
                let part: Vec<Cell> = distances(&floor, cell).into_keys().collect();
                seen.extend(part.iter().copied());
                if part.len() > largest.len() {
                    largest = part;
                }
            }
        }
        let map = finished(&pipeline.clone().then(KeepLargest {}), seed);
        assert_eq!(Vec::from_iter(map.tiles.floor().iter()), largest, "at {:?}", pipeline.size);
    }
    assert_eq!(rows(&drawn(&["###..", "..###"]).then(KeepLargest {}).run(0)), ["###..", "#####"]);
}

#[test]
fn the_start_is_nearest_the_middle_and_the_goal_farthest_by_walking() {
    for (pipeline, seed) in noisy() {
        let map = pipeline.clone().then(StartAndGoal {}).run(seed);
        let (floor, middle) = (map.tiles.floor(), map.tiles.rect().centre());
        let Some(start) = floor.iter().min_by_key(|cell| (cell.x - middle.x).pow(2) + (cell.y - middle.y).pow(2))
        else {
            assert_eq!(map.failure.unwrap().pass.unwrap(), "StartAndGoal");
            continue;
        };
        let (goal, _) = distances(floor, start).into_iter().rev().max_by_key(|(_, steps)| *steps).unwrap();
        assert_eq!((map.entities["start"].at, map.entities["goal"].at), (start, goal), "at {:?}", pipeline.size);
    }
}

#[test]
fn random_fill_makes_wall_by_its_chance_and_leaves_the_border() {
    let fill = |wall_chance, side| finished(&Pipeline::new(side, side).then(RandomFill { wall_chance }), 5).tiles;
    for side in SIDES {
        assert!(fill(0.0, side).floor().iter().eq(fill(0.0, side).rect().grown(-1).cells()));
        assert!(fill(1.0, side).floor().is_empty());
    }
    for chance in [0.01, 0.1, 0.45, 0.5, 0.55, 0.99] {
        let tiles = fill(chance, 402);
        let is_wall = |cell: Cell| !tiles.floor().contains(cell);
        let share = |of: &dyn Fn(Cell) -> bool| {
            tiles.rect().grown(-1).cells().filter(|cell| of(*cell)).count() as f32 / 160_000.0
        };
        assert!((share(&is_wall) - chance).abs() < 0.005, "{chance}");
        for offset in [Cell::new(1, 0), Cell::new(0, 1)] {
            let both = share(&|cell| is_wall(cell) && is_wall(cell + offset));
            assert!((both - chance * chance).abs() < 0.006, "neighbours are not independent at {chance}");
        }
    }
}

#[test]
fn a_higher_wall_chance_or_a_smaller_map_only_adds_wall() {
    let fill = |wall_chance, width| finished(&Pipeline::new(width, 40).then(RandomFill { wall_chance }), 1).tiles;
    let open = fill(0.4, 100);
    assert!(fill(0.47, 100).floor().iter().chain(fill(0.4, 50).floor().iter()).all(|cell| open.floor().contains(cell)));
}
