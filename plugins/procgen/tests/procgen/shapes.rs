//! The passes that shape the land, beyond the cave passes.

use std::collections::BTreeSet;

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_procgen::passes::*;
use barrow_procgen::{Map, Measure, Painted, Pipeline, RegionKind};
use proptest::prelude::*;

use crate::properties::{assert_in_bounds, seeded, size};
use crate::support::*;

fn count(measure: Measure, map: &Map) -> f64 {
    measure.of(map, &Default::default()).unwrap()
}

fn squares(terrain: &Terrain, corners: Rect, side: i32) -> BTreeSet<String> {
    let Rect { w, h, .. } = terrain.rect();
    let symbol = |cell: Cell| terrain.get(Cell::new(cell.x % w, cell.y % h)).unwrap();
    corners.cells().map(|at| Rect::new(at.x, at.y, side, side).cells().map(symbol).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_drunkard_digs_its_share_in_one_piece(seed: u64, (w, h) in size(), floor_share in 0.0..=1.0_f32, steps in 1..500_u32) {
        let map = finished(&Pipeline::new(w, h).then(DrunkardsWalk { floor_share, steps, momentum: 0.5 }), seed);
        let inside = map.tiles.floor().interior();
        assert_in_bounds(&map);
        prop_assert!(is_connected(map.tiles.floor()));
        prop_assert_eq!(map.tiles.floor().len(), (f64::from(inside.w * inside.h) * f64::from(floor_share)).ceil() as usize);
    }

    #[test]
    fn a_maze_is_in_one_piece_and_has_loops_only_if_asked(seed: u64, (w, h) in size(), width in 1..=4, branching in 0.0..=1.0_f32) {
        let maze = |loops| finished(&Pipeline::new(w, h).then(Maze { width, branching, loops }), seed);
        let (tree, braided, nodes) = (maze(0.0), maze(1.0), [w, h].map(|side| (side as i32 - 1) / (width + 1)));
        assert_in_bounds(&braided);
        prop_assert!(is_connected(tree.tiles.floor()) && is_connected(braided.tiles.floor()));
        let cells = nodes[0] * nodes[1] * width * width + (nodes[0] * nodes[1] - 1).max(0) * width;
        prop_assert_eq!((count(Measure::Loops, &tree), tree.tiles.floor().len()), (0.0, cells as usize));
        prop_assert_eq!(count(Measure::Loops, &braided) > 0.0, nodes[0].min(nodes[1]) > 1);
    }

    #[test]
    fn voronoi_and_scattered_rooms_lie_apart_and_corridors_join_them(seed: u64, (w, h) in size(), voronoi: bool, inset in 0..3_u32) {
        let blank = Pipeline::new(w, h);
        let rooms = if voronoi { blank.then(Voronoi { inset, ..Default::default() }) } else { blank.then(ScatterRooms { gap: 1, shape: RoomShape::Mixed, ..Default::default() }) };
        let apart = rooms.run(seed);
        let least_side = if voronoi { 20 } else { 3 };
        prop_assert!(apart.failure.is_none() || w.min(h) < least_side);
        for room in &apart.regions {
            prop_assert_eq!(distances(apart.tiles.floor(), room.anchor()).len(), room.cells.iter().count());
        }
        let map = rooms.then(Connect::default()).then(SpanningTree::default()).then(CarveCorridors::default()).run(seed);
        assert_in_bounds(&map);
        prop_assert!(is_connected(map.tiles.floor()));
    }

    #[test]
    fn every_square_of_a_collapsed_wave_is_in_its_sample(seed: u64, (w, h) in size(), pattern_size in 2..=4) {
        let pass = WaveCollapse { sample: "sample".into(), pattern_size, turn: false, retries: 100 };
        let (map, sample) = (finished(&Pipeline::new(w, h).then(pass), seed), &SOURCES.levels["sample"].terrain);
        let corners = Rect::new(1, 1, w as i32 - 1 - pattern_size, h as i32 - 1 - pattern_size);
        assert_in_bounds(&map);
        prop_assert!(squares(&map.terrain(), corners, pattern_size).is_subset(&squares(sample, sample.rect(), pattern_size)));
    }

    #[test]
    fn growing_shrinking_and_mirroring_agree_with_a_plain_model(seed: u64, (w, h) in size(), square: bool) {
        let noise = Pipeline::new(w, h).then(RandomFill { wall_chance: if square { 0.2 } else { 0.7 } });
        let floor = finished(&noise, seed).tiles.floor().clone();
        let after = |pass: barrow_procgen::AnyPass| Vec::from_iter(finished(&noise.clone().then(pass), seed).tiles.floor().iter());
        let those = |test: &dyn Fn(Cell) -> bool| Vec::from_iter(floor.interior().cells().filter(|cell| test(*cell)));
        let near = |at: Cell| Rect::spanning(at, at).grown(1).cells().filter(move |cell| square || cell.x == at.x || cell.y == at.y);
        assert_eq!(after(Grow { steps: 1, square }.into()), those(&|at| near(at).any(|cell| floor.contains(cell))));
        assert_eq!(after(Shrink { steps: 1, square }.into()), those(&|at| near(at).all(|cell| floor.contains(cell))));
        let folded = |at: Cell| Cell::new(at.x.min(w as i32 - 1 - at.x), at.y.min(h as i32 - 1 - at.y));
        assert_eq!(after(Mirror { copy: Half::Quarter }.into()), those(&|at| floor.contains(folded(at))));
        assert_eq!(after(Mirror { copy: Half::Top }.into()), those(&|at| floor.contains(Cell { x: at.x, ..folded(at) })));
    }

    #[test]
    fn terrain_that_blocks_never_cuts_the_floor_apart(seed: u64, (w, h) in size(), share in 0.0..=1.0_f32, scale in 1.0..9.0_f32) {
        let cave = Pipeline::new(w, h).then(DrunkardsWalk::default()).then(Scatter::default());
        let map = finished(&cave.clone().then(Paint { share, scale, ..Default::default() }), seed);
        prop_assert!(is_connected(map.tiles.floor()));
        prop_assert_eq!(map.entities, cave.run(seed).entities);
    }
}

#[test]
fn coherent_noise_gives_its_share_in_large_pieces_and_sinks_towards_the_edge() {
    let land = |falloff| {
        finished(&Pipeline::new(102, 102).then(CoherentNoise { floor_share: 0.4, falloff, ..Default::default() }), 3)
    };
    let floor = land(0.0).tiles.floor().clone();
    assert!((3990..4050).contains(&floor.len()) && floor.shrunk(false).len() > 2000);
    let at_the_edge =
        |map: Map| map.tiles.floor().iter().filter(|cell| !Rect::new(3, 3, 96, 96).contains(*cell)).count();
    assert!(at_the_edge(land(0.0)) > 100 && at_the_edge(land(1.0)) == 0);
}

#[test]
fn painted_terrain_is_walkable_as_the_project_says_and_a_tunnel_through_it_is_floor() {
    let all = |terrain, on| Paint { terrain, on, share: 1.0, ..Default::default() };
    let sea = drawn(&["#######", "#..#..#", "#######"]).then(all(',', Ground::Floor)).then(all('~', Ground::Wall));
    assert_eq!(rows(&finished(&sea, 0)), ["~~~~~~~", "~,,~,,~", "~~~~~~~"]);
    assert_eq!(rows(&finished(&sea.clone().then(JoinCaves { min_size: 1, width: 1 }), 0))[1], "~,,.,,~");
    assert_eq!(rows(&finished(&sea.clone().then(all('=', Ground::Wall)), 0))[1], "~,,=,,~");
    assert_eq!(sea.check()[0].code, "unknown_terrain");
}

#[test]
fn a_maze_goes_around_rooms_and_joining_opens_them() {
    let rooms = Pipeline::default().then(ScatterRooms::default()).then(Maze::default());
    let map = finished(&rooms, 1);
    for room in map.regions.iter().filter(|region| region.kind == RegionKind::Room) {
        assert_eq!(distances(map.tiles.floor(), room.anchor()).len(), room.cells.iter().count());
    }
    assert!(is_connected(finished(&rooms.then(JoinCaves { min_size: 1, width: 1 }), 1).tiles.floor()));
}

/// A sample of random symbols, and what is learned from it.
fn learned_from_noise(seed: u64, side: i32, pattern_size: i32, retries: u32) -> (Terrain, Map) {
    let (mut sources, mut rng) = (SOURCES.clone(), barrow_engine::rng::Rng::fork(seed, "sample"));
    let terrain = Terrain::from_fn(side, side, |_| ['#', '.', '~', ','][rng.below(4)]);
    sources.levels.insert("noise".into(), Painted { terrain: terrain.clone(), ..Default::default() });
    let pass = WaveCollapse { sample: "noise".into(), pattern_size, turn: false, retries };
    (terrain, Pipeline::new(24, 24).then(pass).run_with(seed, &sources, &Default::default()))
}

#[test]
fn a_sample_that_is_too_rich_fails_with_its_cause() {
    let failure = learned_from_noise(5, 60, 3, 0).1.failure.unwrap().to_string();
    assert!(failure.starts_with("pass 1 (WaveCollapse) failed on seed 5: the sample has more than 512"));
}

#[test]
fn a_spot_where_nothing_fits_fails_the_run_unless_retries_mend_it() {
    let mut mended = 0;
    for (seed, side) in (0..6).flat_map(|seed| (6..14).map(move |side| (seed, side))) {
        let Some(failure) = learned_from_noise(seed, side, 2, 0).1.failure else { continue };
        assert!(failure.cause.starts_with("no square of the sample fits at"));
        let (sample, map) = learned_from_noise(seed, side, 2, 8);
        if map.failure.is_none() {
            assert!(squares(&map.terrain(), Rect::new(1, 1, 21, 21), 2).is_subset(&squares(&sample, sample.rect(), 2)));
            mended += 1;
        }
    }
    assert!(mended > 0);
}
