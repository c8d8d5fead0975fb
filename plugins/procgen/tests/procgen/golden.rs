//! Hashes that pin each pass, because a seed must give the same map in every later release.
//!
//! A failure here means that designers' levels have changed. Keep the old behaviour as the default,
//! and put the new one behind a parameter.

use barrow_engine::hash;
use barrow_procgen::Pipeline;
use barrow_procgen::passes::*;

use crate::support::*;

/// The label of each pass, with the hash of all that it left.
fn hashes(pipeline: &Pipeline) -> Vec<String> {
    let barrow_procgen::Trace { map, snapshots, .. } = traced(pipeline, 2024, None);
    assert_eq!(map.failure, None);
    let line = |snapshot: &barrow_procgen::Snapshot| {
        let entities = Vec::from_iter(snapshot.entities.iter().map(|(id, entity)| (id, entity.at)));
        let regions = Vec::from_iter(snapshot.regions.iter().map(|region| (region.bounds, &region.cells)));
        let hash = hash::of(&(Vec::from_iter(snapshot.rows()), regions, &snapshot.edges, entities));
        format!("{} {hash:016x}", snapshot.label)
    };
    snapshots.iter().map(line).collect()
}

#[test]
fn every_pass_gives_what_it_always_gave() {
    let joined = Pipeline::new(130, 65)
        .then(RandomFill { wall_chance: 0.57 })
        .then(Cellular { steps: 4 })
        .then(Border::default())
        .then(JoinCaves::default())
        .then(TrimDeadEnds::default())
        .then(Scatter::default());
    let varied = rooms((100, 70), RoomShape::Mixed, ConnectMethod::Nearest, Route::Search);
    let shaped = Pipeline::new(130, 65)
        .then(SubPipeline { pipeline: "rough".into() })
        .then(DrunkardsWalk::default())
        .then(Mirror::default())
        .then(Shrink::default())
        .then(Grow::default())
        .then(Limit { to: Mask::Patches { share: 0.5, scale: 30.0 }, ..Default::default() })
        .then(Voronoi::default())
        .then(StartAndGoal {})
        .then(Stairs::default());
    let sound = four_pass_cave().then(RequireSound::default());
    let lines =
        [four_pass_cave(), recipe("caves"), recipe("rooms"), joined, varied.then(PuzzleLocks::default()), shaped]
            .into_iter()
            .chain(["maze", "islands", "prefabs", "locks", "learned"].map(recipe))
            .chain([sound])
            .flat_map(|pipeline| hashes(&pipeline))
            .collect::<Vec<_>>();
    for kind in built_in() {
        assert!(lines.iter().any(|line| line.split(' ').next() == Some(kind.name)), "{} is not pinned", kind.name);
    }
    let pinned = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/procgen/golden.txt")).unwrap();
    assert_eq!(lines, pinned.lines().collect::<Vec<_>>());
}
