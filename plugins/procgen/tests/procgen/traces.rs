//! Traces, measures and the blackboard, as the editor uses them.

use std::sync::Arc;
use std::time::Duration;

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::jobs::Progress;
use barrow_procgen::passes::*;
use barrow_procgen::{Blackboard, Distances, Measure, Pipeline};
use proptest::prelude::*;

use crate::properties::{seeded, size};
use crate::support::*;

#[test]
fn a_trace_reruns_from_the_first_change_and_keeps_the_times_before_it() {
    let ticks = std::cell::Cell::new(0);
    let clock = || Duration::from_secs(ticks.replace(ticks.get() + 1));
    let mut pipeline = recipe("rooms");
    let first = pipeline.trace(1, &SOURCES, None, &clock, &Progress::default());
    assert_eq!((first.reused, &first.times[..]), (0, &[Duration::from_secs(1); 7][..]));
    pipeline.passes[3] = SpanningTree { loops: 0.9 }.into();
    let second = traced(&pipeline, 1, Some(&first));
    assert_eq!((second.reused, second.times.iter().sum::<Duration>().as_secs()), (3, 3));
    assert!(Arc::ptr_eq(&first.snapshots[2].regions, &second.snapshots[2].regions));
    assert_eq!((traced(&pipeline, 1, Some(&second)).reused, traced(&pipeline, 2, Some(&second)).reused), (7, 0));
}

#[test]
fn a_changed_source_reruns_from_the_first_pass_that_reads_any() {
    let pipeline = recipe("caves").then(Paint::default());
    let mut sources = SOURCES.clone();
    sources.terrain.get_mut(&'~').unwrap().walkable = true;
    let trace =
        pipeline.trace(1, &sources, Some(&traced(&pipeline, 1, None)), &Duration::default, &Progress::default());
    assert_eq!((trace.reused, trace.map), (5, pipeline.run_with(1, &sources, &Progress::default())));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_trace_that_goes_on_from_another_equals_a_fresh_run(seed: u64, edits in proptest::collection::vec((0..10_usize, 0..4_u32), 1..8)) {
        let require = |retries| Require { measure: Measure::RouteLength, min: 90.0, max: None, retries };
        let mut pipeline = recipe("caves").then(require(3)).then(Limit { to: Mask::Floor, passes: 2, ..Default::default() }).then(Scatter::default()).then(Grow::default());
        let mut trace = traced(&pipeline, seed, None);
        for (index, edit) in edits {
            match (pipeline.passes.get_mut(index), edit) {
                (Some(entry), 0) => entry.enabled ^= true,
                (Some(_), _) => pipeline.reroll(index),
                (None, retries) => pipeline.passes[5] = require(retries).into(),
            }
            trace = traced(&pipeline, seed, Some(&trace));
            prop_assert_eq!(&trace.map, &pipeline.run(seed));
            prop_assert_eq!(trace.snapshots.len(), traced(&pipeline, seed, None).snapshots.len());
        }
    }

    #[test]
    fn distances_and_the_route_agree_with_a_plain_search(seed: u64, (w, h) in size()) {
        let cave = Pipeline::new(w, h).then(RandomFill { wall_chance: 0.35 }).then(StartAndGoal {});
        for map in [cave.run(seed), cave.then(Grow::default()).run(seed)].into_iter().filter(|map| map.failure.is_none()) {
            let (floor, start, goal) = (map.tiles.floor(), map.entities["start"].at, map.entities["goal"].at);
            let (plain, found) = (distances(floor, start), Distances::from(floor, start, &Progress::default()));
            prop_assert!(floor.rect().grown(1).cells().all(|cell| found.get(cell) == plain.get(&cell).copied()));
            prop_assert_eq!(Measure::RouteLength.of(&map, &Progress::default()), Some(plain[&goal].into()));
            let path = found.path_to(goal);
            prop_assert_eq!((path[0], path.len()), (start, plain[&goal] as usize + 1));
            prop_assert!(path.windows(2).all(|pair| pair[0].neighbours().contains(&pair[1]) && floor.contains(pair[1])));
        }
    }
}

#[test]
fn the_measures_of_a_drawn_map_are_what_one_counts_by_eye() {
    let ends = custom("Ends", |ctx, _| {
        ctx.place("start", Entity::new(Cell::new(1, 1), EntityKind::Start));
        ctx.place("exit", Entity::new(Cell::new(8, 1), EntityKind::Goal));
    });
    let map = finished(&drawn(&["##########", "#......#.#", "#.#.####.#", "#........#", "##########"]).then(ends), 0);
    let measures = Measure::ALL.map(|measure| measure.of(&map, &Progress::default()).unwrap());
    assert_eq!(measures, [18.0, 0.36, 0.0, 1.0, 2.0, 11.0, 2.0, 0.0]);
    assert_eq!(Measure::RouteLength.of(&Pipeline::default().run(0), &Progress::default()), None);
    assert!(Measure::ALL.iter().all(|it| Measure::named(it.name()) == Some(*it) && it.doc().ends_with('.')));
}

#[test]
fn a_trace_names_the_pass_that_cut_the_start_and_the_goal_apart() {
    let wall = |x, floor| custom("Wall", move |ctx, _| ctx.tiles.floor_mut().fill(Rect::new(x, 0, 1, 1), floor));
    let cut = |pipeline: Pipeline| traced(&pipeline, 0, None).cut_apart(&Progress::default());
    let hall = drawn(&["........."]).then(StartAndGoal {});
    assert_eq!(cut(hall.clone().then(wall(7, false))), None);
    assert_eq!(cut(hall.clone().then(wall(7, false)).then(wall(2, false)).then(wall(8, false))), Some(3));
    assert_eq!(cut(hall.clone().then(wall(2, false)).then(wall(2, true))), None);
    assert_eq!(cut(hall.then(wall(0, false))), Some(2));
}

#[test]
fn the_blackboard_lists_its_slots_briefly() {
    let mut board = Blackboard::default();
    board.insert("cells", vec![Some(Cell::new(1, 2)); 10_000]);
    board.insert("depth", 3_u32);
    let slots: Vec<_> = board.slots().collect();
    assert!(
        slots[0].type_name == "Vec<Option<Cell>>" && slots[0].summary.len() < 200 && slots[0].summary.ends_with('…')
    );
    assert_eq!([&*slots[1].name, &slots[1].type_name, &slots[1].summary], ["depth", "u32", "3"]);
}
