//! What holds for any seed, size and parameters.

use std::collections::BTreeSet;

use barrow_crawl::EntityKind;
use barrow_engine::meta::Bounds;
use barrow_procgen::passes::*;
use barrow_procgen::{AnyPass, Map, Pipeline, RegionKind};
use bevy_reflect::{PartialReflect, ReflectMut};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn size() -> impl Strategy<Value = (u32, u32)> {
    (prop_oneof![1..8_u32, 8..60_u32, 62..67_u32, Just(130)], prop_oneof![1..8_u32, 8..50_u32])
}

pub fn assert_in_bounds(map: &Map) {
    let (rect, floor) = (map.tiles.rect(), map.tiles.floor());
    assert!(floor.iter().all(|cell| rect.grown(-1).contains(cell)), "floor on the border");
    // A prefab's markers, such as torches, stay on its walls.
    let is_stamped = |id: &str| map.areas.keys().any(|stamp| id.starts_with(stamp.as_str()));
    for (id, entity) in map.entities.iter().filter(|(_, entity)| !floor.contains(entity.at)) {
        assert!(!entity.kind.needs_floor() && is_stamped(id), "{id} is in a wall");
    }
    assert!(map.edges.iter().all(|edge| edge.from < edge.to && edge.to < map.regions.len()));
    for region in &map.regions {
        assert_eq!((region.bounds.intersection(rect), region.cells.bounds()), (region.bounds, region.bounds));
        assert_eq!(BTreeSet::from_iter(region.cells.iter()).len(), region.cells.iter().count(), "a cell twice");
    }
}

/// A pass of some kind, with each number left alone or set to one of its bounds.
fn extreme(kind: usize, mut choices: u32) -> AnyPass {
    let kind = built_in()[kind % built_in().len()];
    let mut pass = ready(kind);
    let ReflectMut::Struct(fields) = pass.as_reflect_mut().reflect_mut() else { panic!("not a struct") };
    for field in kind.info.as_struct().unwrap().iter() {
        choices /= 3;
        let Some(&Bounds(least, most)) = field.get_attribute() else { continue };
        let Some(&bound) = [least, most].get(choices as usize % 3) else { continue };
        let value = fields.field_mut(field.name()).unwrap();
        let numbers: [&dyn PartialReflect; 6] =
            [&(bound as f32), &(bound as i32), &(bound as u32), &(bound as u8), &bound, &Some(1e8_f64)];
        assert!(numbers.into_iter().any(|number| value.try_apply(number).is_ok()));
    }
    pass
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn rooms_are_connected_and_doors_stand_in_doorways(
        seed: u64,
        size in size(),
        shape in select(&[RoomShape::Rectangle, RoomShape::Round, RoomShape::Cave, RoomShape::Mixed]),
        method in select(&[ConnectMethod::Delaunay, ConnectMethod::Nearest]),
        route in select(&[Route::Straight, Route::Search]),
    ) {
        let map = rooms(size, shape, method, route).run(seed);
        prop_assert_eq!(map.failure.is_some(), size.0.min(size.1) < 3);
        assert_in_bounds(&map);
        prop_assert!(is_connected(map.tiles.floor()));
        let mut doors = BTreeSet::new();
        for door in map.entities.values().filter(|entity| matches!(entity.kind, EntityKind::Door(_))) {
            let [north, east, south, west] = door.at.neighbours().map(|cell| map.tiles.floor().contains(cell));
            prop_assert!(north == south && east == west && north != east);
            let mut rooms = map.regions.iter().filter(|region| region.kind == RegionKind::Room);
            prop_assert!(rooms.any(|room| door.at.neighbours().iter().any(|cell| room.cells.contains(*cell))));
            prop_assert!(doors.insert(door.at) && door.at.neighbours().iter().all(|cell| !doors.contains(cell)));
        }
    }

    #[test]
    fn joined_caves_are_connected_and_trimming_keeps_them_so(seed: u64, size in size(), width in 1..=5, min_size in 1..20_u32, steps in 0..4_u32) {
        let caves = Pipeline::new(size.0, size.1).then(RandomFill { wall_chance: 0.58 }).then(Cellular { steps });
        let joined = caves.clone().then(JoinCaves { min_size, width });
        for pipeline in [joined.clone(), joined.then(TrimDeadEnds::default())] {
            let map = finished(&pipeline, seed);
            assert_in_bounds(&map);
            prop_assert!(is_connected(map.tiles.floor()));
            prop_assert_eq!(map.tiles.floor().is_empty(), caves.run(seed).tiles.floor().is_empty());
        }
    }

    #[test]
    fn any_passes_at_their_bounds_stay_in_bounds_and_repeat(
        seed: u64,
        size in size(),
        tuning: [u32; 7],
        extra in proptest::collection::vec((0..100_usize, any::<u32>()), 0..6),
    ) {
        let mut pipeline = Pipeline::new(size.0, size.1);
        for (entry, choices) in recipe("rooms").passes.iter().zip(tuning) {
            let kind = built_in().iter().position(|kind| kind.name == entry.pass.name()).unwrap();
            pipeline = pipeline.then(extreme(kind, choices));
        }
        let pipeline = extra.into_iter().fold(pipeline, |pipeline, (kind, choices)| pipeline.then(extreme(kind, choices)));
        prop_assert_eq!(pipeline.check_with(&SOURCES), []);
        let map = run(&pipeline, seed);
        assert_in_bounds(&map);
        prop_assert_eq!(map, run(&pipeline, seed));
    }
}

#[test]
fn every_pass_at_its_bounds_stays_in_bounds_on_the_smallest_maps() {
    for (kind, choices) in (0..built_in().len()).flat_map(|kind| [0, 121, 242, 33, 147].map(|choices| (kind, choices)))
    {
        for (width, height) in [(1, 1), (2, 9), (3, 3), (65, 4)] {
            let pass = extreme(kind, choices);
            let forced = custom("Forced", move |ctx, rng| pass.apply(ctx, rng));
            let pipeline = Pipeline::new(width, height).then(RandomFill { wall_chance: 0.2 }).then(forced);
            assert_in_bounds(&run(&pipeline, 1));
            assert_eq!(run(&pipeline, 1), run(&pipeline, 1));
        }
    }
}

#[test]
fn the_recipes_give_a_long_walk_on_every_seed() {
    for recipe in barrow_procgen::recipes() {
        for seed in 0..30 {
            let map = finished(&recipe.pipeline, seed);
            let steps = distances(map.tiles.floor(), map.entities["start"].at);
            assert_eq!(steps.len(), map.tiles.floor().len());
            assert!(steps[&map.entities["goal"].at] > 30, "{} on seed {seed}", recipe.name);
        }
    }
}
