//! What a pipeline promises, whatever its passes.

use std::sync::Arc;

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_procgen::passes::*;
use barrow_procgen::{Blackboard, Edge, Entry, GenContext, Pass, Pipeline, RegionKind, recipes};
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use crate::support::*;

/// A pass that writes its first draw into a slot.
fn probe(name: &'static str, slot: impl Into<String>) -> impl Pass {
    let slot = slot.into();
    custom(name, move |ctx, rng| ctx.blackboard.insert(&slot, rng.next_u64()))
}

fn draws(pipeline: &Pipeline) -> std::collections::BTreeMap<String, u64> {
    let board = pipeline.run_with_snapshots(9).1.pop().map(|last| last.blackboard).unwrap_or_default();
    board.keys().map(|key| (key.to_string(), *board.get(key).unwrap())).collect()
}

fn first_draw(key: &str) -> u64 {
    Rng::fork(9, key).next_u64()
}

#[test]
fn the_same_seed_gives_the_same_map_on_any_thread_and_another_seed_another() {
    for recipe in recipes() {
        let map = finished(&recipe.pipeline, 3);
        assert_ne!(map.tiles, recipe.run(4).tiles);
        assert_eq!(map, std::thread::spawn(move || recipe.run(3)).join().unwrap());
    }
}

#[test]
fn taking_snapshots_changes_nothing() {
    for recipe in recipes() {
        // Snapshots show the last try, which a part of the pipeline gives only if it is the first.
        let seed = (3..).find(|seed| recipe.run(*seed).retries == 0).unwrap();
        let barrow_procgen::Trace { map, snapshots, .. } = traced(&recipe.pipeline, seed, None);
        assert_eq!(map, recipe.run(seed));
        for (index, snapshot) in snapshots.iter().enumerate() {
            let so_far =
                run(&Pipeline { passes: recipe.pipeline.passes[..=index].into(), ..recipe.pipeline.clone() }, seed);
            assert_eq!((&snapshot.tiles, &*snapshot.regions), (&so_far.tiles, &so_far.regions));
            assert_eq!((&*snapshot.edges, &*snapshot.entities), (&so_far.edges, &so_far.entities));
        }
    }
}

#[test]
fn there_is_one_snapshot_a_pass_and_a_disabled_one_shows_no_change() {
    let mut pipeline = four_pass_cave();
    pipeline.passes[1].enabled = false;
    let (_, snapshots) = pipeline.run_with_snapshots(1);
    let labels: Vec<_> = snapshots.iter().map(|snapshot| (snapshot.label.as_str(), snapshot.enabled)).collect();
    assert_eq!(labels, [("RandomFill", true), ("Cellular", false), ("KeepLargest", true), ("StartAndGoal", true)]);
    assert_eq!(snapshots[0].tiles, snapshots[1].tiles);
}

#[test]
fn passes_that_only_split_or_connect_are_visible_and_share_the_rest() {
    let (_, snapshots) = recipe("rooms").run_with_snapshots(1);
    let [split, carved, connected, thinned, ..] = &snapshots[..] else { panic!("too few snapshots") };
    assert!(split.tiles.floor().is_empty() && split.regions.len() > 10);
    assert!(carved.edges.is_empty() && !thinned.edges.is_empty() && thinned.edges.len() < connected.edges.len());
    assert!(
        std::ptr::eq(carved.tiles.floor(), thinned.tiles.floor()) && Arc::ptr_eq(&carved.regions, &thinned.regions)
    );
}

#[test]
fn a_stream_is_keyed_by_name_and_occurrence_so_same_named_passes_differ() {
    let drawn = draws(&Pipeline::new(1, 1).then(probe("A", "a")).then(probe("B", "b")).then(probe("A", "again")));
    assert_eq!([drawn["a"], drawn["b"], drawn["again"]], ["A#0", "B#0", "A#1"].map(first_draw));
    assert_ne!(drawn["a"], drawn["again"]);
}

#[test]
fn a_pass_of_another_name_leaves_the_draws_alone() {
    let greedy = custom("Greedy", |_, rng| rng.shuffle(&mut [0; 100]));
    let busy = Pipeline::default().then(greedy).then(KeepLargest {}).then(RandomFill::default());
    assert_eq!(finished(&busy, 2), Pipeline::default().then(RandomFill::default()).run(2));
}

#[test]
fn a_disabled_pass_is_still_counted_and_a_stream_replaces_the_key() {
    let mut pipeline = Pipeline::new(1, 1).then(probe("A", "off")).then(probe("A", "own")).then(probe("A", "last"));
    pipeline.passes[0].enabled = false;
    pipeline.passes[1].stream = Some("mine".into());
    assert_eq!(draws(&pipeline), [("own".into(), first_draw("mine")), ("last".into(), first_draw("A#2"))].into());
}

proptest! {
    #![proptest_config(crate::properties::seeded(64))]

    #[test]
    fn editing_the_list_keeps_every_draw_and_shares_none(edits in proptest::collection::vec((0..5, 0..7_usize, 0..7_usize), 1..25)) {
        let mut pipeline = Pipeline::new(1, 1);
        for (number, (edit, index, other)) in edits.into_iter().enumerate() {
            let (before, len) = (draws(&pipeline), pipeline.passes.len());
            match edit {
                0 | 1 => pipeline.insert(index, probe(["A", "B"][other % 2], number.to_string())),
                2 => prop_assert_eq!(pipeline.remove(index).is_some(), index < len),
                3 => pipeline.move_pass(index, other),
                _ => pipeline.reroll(index),
            }
            let after = draws(&pipeline);
            let changed = after.iter().filter(|(slot, draw)| before.get(*slot).is_some_and(|old| old != *draw)).count();
            prop_assert_eq!(changed, usize::from(edit == 4 && index < len));
            prop_assert!(std::collections::BTreeSet::from_iter(after.values()).len() == pipeline.passes.len());
        }
    }
}

#[test]
fn a_stream_is_written_only_where_a_key_would_change() {
    let streams = |pipeline: &Pipeline| Vec::from_iter(pipeline.passes.iter().map(|entry| entry.stream.clone()));
    let mut pipeline = four_pass_cave();
    pipeline.insert(2, Cellular::default());
    pipeline.move_pass(3, 1);
    assert_eq!(streams(&pipeline), [None, None, None, None, None]);
    pipeline.insert(0, RandomFill::default());
    assert_eq!(streams(&pipeline)[..3], [Some("RandomFill#1".into()), Some("RandomFill#0".into()), None]);
    pipeline.remove(0);
    assert_eq!(streams(&pipeline)[0], None);
    pipeline.reroll(0);
    pipeline.reroll(0);
    assert_eq!(streams(&pipeline)[0], Some("RandomFill#0~2".into()));
}

#[test]
fn two_slots_hold_the_same_type_and_the_wrong_type_leaves_a_value_there() {
    let mut board = Blackboard::default();
    board.insert("depth", 3_u32);
    board.insert("keys", 5_u32);
    assert_eq!((board.get::<i32>("depth"), board.get::<u32>("other")), (None, None));
    assert_eq!(board.take::<String>("depth"), None);
    let copy = board.clone();
    assert_eq!((board.take::<u32>("depth"), board.take::<u32>("depth")), (Some(3), None));
    assert_eq!((board.get("keys"), copy.get("depth")), (Some(&5_u32), Some(&3_u32)));
}

#[test]
fn the_id_of_a_region_is_its_index() {
    let (mut ctx, rect) = (GenContext::new(9, 9, &Progress::default()), Rect::new(1, 1, 2, 2));
    let cells = [(2, 2), (1, 1), (2, 1), (1, 1)].map(Cell::from).to_vec();
    assert_eq!(
        (ctx.add_region(RegionKind::Partition, rect, rect), ctx.add_region(RegionKind::Room, rect, cells)),
        (0, 1)
    );
    assert_eq!(ctx.regions()[1].cells.rects(), [Rect::new(1, 1, 2, 1), Rect::new(2, 2, 1, 1)]);
}

#[test]
fn a_wrong_order_is_an_error_before_anything_runs() {
    let never = custom("Never", |_, _| panic!("it ran"));
    let mut pipeline = Pipeline::default().then(never).then(CarveRooms::default()).then(Partition::default());
    let (map, snapshots) = pipeline.run_with_snapshots(0);
    let failure = map.failure.unwrap();
    assert_eq!((failure.entry, failure.code, snapshots.len()), (Some(1), "wrong_order", 0));
    assert_eq!(failure.cause, "CarveRooms needs partitions, which no pass before it makes: move it after Partition");
    pipeline.move_pass(2, 1);
    assert_eq!(pipeline.check(), []);
    pipeline.passes[1].enabled = false;
    assert!(pipeline.check()[0].message.ends_with("enable Partition"));
    pipeline.remove(1);
    assert!(pipeline.check()[0].message.ends_with("add Partition before it"));
}

#[test]
fn a_failure_names_the_pass_the_seed_and_the_cause_and_keeps_earlier_snapshots() {
    let mut pipeline = four_pass_cave().then(custom("Never", |_, _| panic!("it ran")));
    pipeline.passes[0] = Entry::new(RandomFill { wall_chance: 1.0 });
    let (map, snapshots) = pipeline.run_with_snapshots(7);
    let message = map.failure.unwrap().to_string();
    assert_eq!(message, "pass 4 (StartAndGoal) failed on seed 7: there is no floor to put the start on");
    assert_eq!(snapshots.len(), 3);
}

#[test]
fn an_edge_to_no_region_or_an_entity_off_the_map_fails_the_pass() {
    let cause = |pass| Pipeline::new(4, 4).then(custom("Wild", pass)).run(0).failure.unwrap().cause;
    let stray_edge: fn(&mut GenContext, &mut Rng) = |ctx, _| ctx.set_edges(vec![Edge::new(0, 1)]);
    assert_eq!(cause(stray_edge), "it connects region 1, which does not exist");
    assert!(
        cause(|ctx, _| ctx.place("lost", Entity::new(Cell::new(4, 0), EntityKind::Marker))).ends_with("off the map")
    );
}

#[test]
fn a_cancelled_run_stops_and_says_where() {
    let cancel = custom("Cancel", |ctx, _| ctx.progress().cancel());
    let pipeline = four_pass_cave().then(cancel).then(custom("Never", |_, _| panic!("it ran")));
    let failure = pipeline.run_with(0, &Default::default(), &Progress::default()).failure.unwrap();
    assert_eq!((failure.entry, failure.code), (Some(4), "cancelled"));
}

#[test]
fn every_pass_survives_being_cancelled_as_it_begins() {
    for kind in barrow_procgen::catalogue() {
        let cancel_and_apply = custom("Cancel", |ctx, rng| {
            ctx.progress().cancel();
            ready(kind).apply(ctx, rng);
        });
        assert_eq!(run(&recipe("rooms").then(cancel_and_apply), 0).failure.unwrap().code, "cancelled");
    }
}
