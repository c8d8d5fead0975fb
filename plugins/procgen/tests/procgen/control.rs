//! Limits, sub-pipelines and requirements.

use barrow_engine::jobs::Progress;
use barrow_procgen::passes::*;
use barrow_procgen::{MOST_RETRIES, Measure, Pipeline, RegionKind, Sources};

use crate::support::*;

const LEFT: Mask = Mask::Rectangle { left: 0.0, top: 0.0, right: 0.5, bottom: 1.0 };
const OPEN: RandomFill = RandomFill { wall_chance: 0.0 };

fn limit(to: Mask, passes: u32) -> Limit {
    Limit { to, passes, ..Default::default() }
}

fn sub(id: impl AsRef<str>) -> SubPipeline {
    SubPipeline { pipeline: id.as_ref().into() }
}

fn with(pipelines: impl IntoIterator<Item = (impl AsRef<str>, Pipeline)>) -> Sources {
    let mut sources = SOURCES.clone();
    sources.pipelines.extend(pipelines.into_iter().map(|(id, pipeline)| (id.as_ref().into(), pipeline.into())));
    sources
}

#[test]
fn a_limit_holds_for_its_passes_and_no_longer() {
    let row = |pipeline: Pipeline| rows(&finished(&pipeline, 0)).remove(1);
    let (strip, grass) = (Pipeline::new(10, 3), Paint { terrain: ',', share: 1.0, ..Default::default() });
    assert_eq!(row(strip.clone().then(limit(LEFT, 1)).then(OPEN)), "#....#####");
    assert_eq!(row(strip.clone().then(limit(LEFT, 1)).then(OPEN).then(OPEN)), "#........#");
    assert_eq!(
        row(strip.clone().then(OPEN).then(Limit { outside: true, margin: 1, ..limit(LEFT, 1) }).then(grass)),
        "#.....,,,#"
    );
    let middle = Mask::Rectangle { left: 0.3, top: 0.0, right: 0.8, bottom: 1.0 };
    assert_eq!(row(strip.clone().then(limit(LEFT, 3)).then(limit(middle, 1)).then(OPEN)), "###..#####");
    let mut disabled = strip.then(limit(LEFT, 1)).then(OPEN).then(OPEN);
    disabled.passes[1].enabled = false;
    assert_eq!(row(disabled), "#........#");
}

#[test]
fn rooms_and_entities_keep_to_a_limit() {
    let half = Pipeline::default().then(limit(LEFT, 3)).then(Partition::default()).then(CarveRooms::default());
    let map = finished(&half.then(ScatterRooms::default()), 1);
    let rooms: Vec<_> = map.regions.iter().filter(|region| region.kind == RegionKind::Room).collect();
    assert!(rooms.len() > 5 && rooms.iter().all(|room| room.bounds.right() <= 40));
    let in_role = limit(Mask::Role { role: "treasury".into() }, 1);
    assert_eq!(recipe("rooms").then(in_role.clone()).check()[0].code, "wrong_order");
    let scatter = Scatter { count: 5, spacing: 0, clear_of_start: 0, ..Default::default() };
    let map = finished(&recipe("rooms").then(GiveRole::default()).then(in_role).then(scatter), 1);
    let inside =
        map.entities.iter().filter(|(id, it)| id.starts_with("marker") && map.areas["treasury"].contains(it.at));
    assert_eq!(inside.count(), 5);
}

#[test]
fn a_sub_pipeline_works_on_the_same_map_under_the_same_limit_and_counts_for_the_order() {
    let sources = with([
        ("dig", Pipeline::new(1, 1).then(Smooth::default()).then(OPEN)),
        ("ends", Pipeline::new(1, 1).then(StartAndGoal {})),
    ]);
    let run = |pipeline: Pipeline| pipeline.run_with(2, &sources, &Progress::default());
    let map = run(Pipeline::new(10, 3).then(limit(LEFT, 1)).then(sub("dig")).then(sub("ends")));
    assert_eq!((&map.failure, rows(&map)[1].as_str(), map.entities.len()), (&None, "#....#####", 2));
    assert!(
        run(Pipeline::default().then(sub("ends")))
            .failure
            .unwrap()
            .cause
            .starts_with("in pass 1 of ends, StartAndGoal needs floor")
    );
    assert_eq!(
        run(Pipeline::new(2, 2).then(OPEN).then(sub("ends"))).failure.unwrap().to_string(),
        "pass 2 (SubPipeline) failed on seed 2: in pass 1 (StartAndGoal) of ends, there is no floor to put the start on"
    );
}

#[test]
fn sub_pipelines_that_go_round_or_multiply_are_refused_before_anything_runs() {
    let twice = |id: String| Pipeline::default().then(sub(&id)).then(sub(id));
    let cycle = with([("a", twice("b".into())), ("b", twice("a".into()))]);
    assert_eq!(twice("a".into()).check_with(&cycle)[0].message, "the pipeline a runs itself: a runs b runs a");
    let doubling = with((0..60).map(|depth| (format!("p{depth}"), twice(format!("p{}", depth + 1)))));
    assert_eq!(
        twice("p0".into()).run_with(0, &doubling, &Progress::default()).failure.unwrap().code,
        "too_many_passes"
    );
}

#[test]
fn a_requirement_retries_until_it_is_met_and_leaves_a_good_first_try_alone() {
    let require = Require { measure: Measure::RouteLength, min: 95.0, max: Some(130.0), retries: 200 };
    let (mut retried, mut at_once) = (0, 0);
    for seed in 0..30 {
        let (plain, map) = (recipe("caves").run(seed), finished(&recipe("caves").then(require.clone()), seed));
        let is_good = |map| (95.0..=130.0).contains(&Measure::RouteLength.of(map, &Progress::default()).unwrap());
        assert!(is_good(&map));
        assert_eq!((map.retries == 0, map == plain), (is_good(&plain), is_good(&plain)));
        *if map.retries > 0 { &mut retried } else { &mut at_once } += 1;
    }
    assert!(retried > 0 && at_once > 0);
}

#[test]
fn a_failure_before_a_requirement_is_retried_and_one_after_it_is_not() {
    let fussy = || {
        custom("Fussy", |ctx, rng| {
            if rng.chance(0.9) {
                ctx.fail("not today")
            }
        })
    };
    let any = Require { measure: Measure::Rooms, min: 0.0, max: None, retries: 200 };
    assert!(finished(&Pipeline::default().then(fussy()).then(any.clone()), 1).retries > 0);
    assert_eq!(Pipeline::default().then(any).then(fussy()).run(1).failure.unwrap().cause, "not today");
}

#[test]
fn an_impossible_requirement_ends_with_the_pass_the_seed_and_the_cause() {
    let never = |retries| Require { measure: Measure::Rooms, min: 1.0, max: None, retries };
    assert_eq!(
        four_pass_cave().then(never(3)).run(8).failure.unwrap().to_string(),
        "pass 5 (Require) failed on seed 8: rooms came to 0, but must be at least 1, on the last of 4 tries"
    );
    let sources = with([("inner", Pipeline::default().then(never(MOST_RETRIES)))]);
    let nested = Pipeline::new(4, 4).then(sub("inner")).then(never(MOST_RETRIES));
    assert_eq!(nested.run_with(0, &sources, &Progress::default()).retries, MOST_RETRIES);
    assert_eq!(Pipeline::default().then(Require { max: Some(0.5), ..never(1) }).check()[0].field, Some("max"));
    let cancel = custom("Cancel", |ctx, _| {
        if Measure::Retries.so_far(ctx) == Some(2.0) {
            ctx.progress().cancel()
        }
    });
    let map = Pipeline::default().then(cancel).then(never(MOST_RETRIES)).run(0);
    assert_eq!((map.retries, map.failure.unwrap().code), (2, "cancelled"));
}
