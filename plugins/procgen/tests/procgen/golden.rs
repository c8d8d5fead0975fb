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
    let (map, snapshots) = pipeline.run_with_snapshots(2024);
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
    let lines = [four_pass_cave(), recipe("caves"), recipe("rooms"), joined, varied.then(PuzzleLocks::default())]
        .iter()
        .flat_map(hashes)
        .collect::<Vec<_>>();
    for kind in built_in() {
        assert!(lines.iter().any(|line| line.split(' ').next() == Some(kind.name)), "{} is not pinned", kind.name);
    }
    assert_eq!(lines, include_str!("golden.txt").lines().collect::<Vec<_>>());
}
