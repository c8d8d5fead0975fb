//! Prefabs, roles, stairs and locks.

use barrow_crawl::EntityKind;
use barrow_engine::grid::Cell;
use barrow_procgen::passes::*;
use barrow_procgen::{Map, Named, Pipeline, RegionKind, Stamped};
use proptest::prelude::*;

use crate::properties::{assert_in_bounds, seeded, size};
use crate::support::*;

fn vaults(count: u32) -> Stamp {
    Stamp { prefabs: vec![Prefab { level: "vault".into(), weight: 1 }], count, ..Default::default() }
}

/// The cells that can be walked to from the start without opening a door that has a gate, unless `opens` its id.
fn reached(map: &Map, opens: impl Fn(&str) -> bool) -> Vec<Cell> {
    let mut floor = map.tiles.floor().clone();
    map.entities
        .iter()
        .filter(|(id, it)| it.kind.gate().is_some() && !opens(id))
        .for_each(|(_, it)| floor.set(it.at, false));
    distances(&floor, map.entities["start"].at).into_keys().collect()
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn stamps_are_entered_only_at_their_openings_and_their_gates_hold(seed: u64, (w, h) in size(), way in 0..4, even: bool) {
        // A prefab with even sides has openings off the corridors' lanes.
        let other = Stamp { prefabs: vec![Prefab { level: if even { "even" } else { "hall" }.into(), weight: 1 }], role: "other".into(), ..vaults(1) };
        let stamped = Pipeline::new(w + 20, h + 20).then(vaults(1)).then(other);
        let joined = |rooms: Pipeline, route| rooms.then(Connect::default()).then(CarveCorridors { route, winding: 0.5 });
        let pipeline = match way {
            0 => joined(stamped.then(ScatterRooms::default()), Route::Straight),
            1 => joined(stamped.then(Partition::default()).then(CarveRooms::default()), Route::Search),
            2 => joined(stamped.then(Voronoi::default()), Route::Straight),
            _ => stamped.then(Maze::default()).then(JoinCaves::default()),
        };
        let trace = traced(&pipeline.then(StartAndGoal {}).then(Scatter::default()), seed, None);
        let map = &trace.map;
        if let Some(failure) = &map.failure {
            prop_assert!(failure.cause.contains("no space") && w.max(h) < 25, "{failure}");
            return Ok(());
        }
        assert_in_bounds(map);
        prop_assert!(is_connected(map.tiles.floor()));
        for stamp in trace.snapshots[1].blackboard.get::<Vec<Stamped>>(Stamped::SLOT).unwrap() {
            let mut kept = stamp.rect.cells().filter(|cell| stamp.openings.iter().all(|(opening, _)| opening != cell));
            prop_assert!(kept.all(|cell| map.tiles.symbol(cell) == trace.snapshots[1].tiles.symbol(cell)));
        }
        let open = reached(map, |_| false);
        let shut_in = map.entities.iter().filter(|(_, entity)| !open.contains(&entity.at)).map(|(id, _)| id);
        prop_assert_eq!(Vec::from_iter(shut_in), ["vault_chest", "vault_gate"]);
    }

    #[test]
    fn each_key_lies_before_its_lock_and_behind_the_one_before(seed: u64, (w, h) in size(), loops in 0.0..=1.0_f32, keys in 1..=4_usize, maze: bool) {
        let names = &["a", "b", "c", "d"][..keys];
        let mut pipeline = rooms((w, h), RoomShape::Mixed, ConnectMethod::Delaunay, Route::Straight);
        pipeline.passes[3] = SpanningTree { loops }.into();
        if maze {
            pipeline = Pipeline::new(w, h).then(Maze { loops, ..Default::default() }).then(StartAndGoal {});
        }
        let map = pipeline.then(Locks { locks: names.iter().map(|key| Lock { key: (*key).into(), ..Default::default() }).collect() }).run(seed);
        if let Some(failure) = &map.failure {
            prop_assert!(w.min(h) < 36, "{failure}");
            return Ok(());
        }
        let errands: Vec<_> = names.iter().chain(&["goal"]).map(|id| map.entities[*id].at).collect();
        for held in 0..=keys {
            let open = reached(&map, |door| names[..held].contains(&&door[..1]));
            prop_assert_eq!(Vec::from_iter(errands.iter().map(|at| open.contains(at))), Vec::from_iter((0..=keys).map(|errand| errand <= held)));
        }
    }
}

#[test]
fn what_a_pipeline_says_that_it_gives_is_there_on_every_seed() {
    for recipe in barrow_procgen::recipes() {
        let given = recipe.pipeline.gives(&recipe.sources);
        assert!(given.contains(&Named::Entity("goal".into())));
        for map in (0..10).map(|seed| recipe.run(seed)) {
            assert!(given.iter().all(|named| match named {
                Named::Area(id) => map.areas.contains_key(id),
                Named::Entity(id) => map.entities.contains_key(id),
                Named::Door(id) => matches!(map.entities[id].kind, EntityKind::Door(_)),
            }));
        }
    }
    let mut either = vaults(2);
    assert!(Pipeline::default().then(either.clone()).gives(&SOURCES).contains(&Named::Door("vault_2_gate".into())));
    either.prefabs.push(Prefab { level: "hall".into(), weight: 1 });
    assert_eq!(Pipeline::default().then(either).gives(&SOURCES).len(), 4);
}

#[test]
fn a_prefab_that_does_not_fit_or_has_no_opening_says_so() {
    let failure = |pipeline: Pipeline, sources| pipeline.run_with(3, sources, &Default::default()).failure.unwrap();
    assert!(failure(Pipeline::new(30, 30).then(vaults(9)), &SOURCES).cause.contains("no space for vault_"));
    assert!(failure(Pipeline::default().then(vaults(1)).then(vaults(1)), &SOURCES).cause.contains("vault is taken"));
    let mut sources = SOURCES.clone();
    sources.levels.get_mut("vault").unwrap().terrain = barrow_engine::grid::Terrain::new(5, 5);
    assert!(failure(Pipeline::default().then(vaults(1)), &sources).cause.contains("has no opening"));
    assert_eq!(Pipeline::default().then(vaults(1)).check()[0].code, "missing_source");
}

#[test]
fn a_role_goes_to_the_room_that_its_rule_picks() {
    let plain = finished(&recipe("rooms"), 4);
    let (start, goal) = (plain.entities["start"].at, plain.entities["goal"].at);
    let steps = distances(plain.tiles.floor(), start);
    let is_free = |id: &usize| {
        let room = &plain.regions[*id];
        room.kind == RegionKind::Room && !room.cells.contains(start) && !room.cells.contains(goal)
    };
    let picked = |room| {
        let map = finished(&recipe("rooms").then(GiveRole { role: "den".into(), room, count: 1 }), 4);
        let id = map.regions.iter().position(|region| region.roles == ["den"]).unwrap();
        assert!(
            map.areas["den"].rects == map.regions[id].cells.rects()
                && map.areas["den"].contains(map.entities["den"].at)
        );
        id
    };
    let size = |id: usize| plain.regions[id].cells.iter().count() as i64;
    let depth = |id: usize| i64::from(steps[&plain.regions[id].bounds.centre()]);
    let edges = |id| plain.edges.iter().filter(|edge| edge.from == id || edge.to == id).count() as i64;
    let halfway = i64::from(steps[&goal] / 2);
    let rules: [(Pick, &dyn Fn(usize) -> i64); 5] = [
        (Pick::Smallest, &size),
        (Pick::Largest, &|id| -size(id)),
        (Pick::Deepest, &|id| -depth(id)),
        (Pick::AtDepth { depth: 0.5 }, &|id| (depth(id) - halfway).abs()),
        (Pick::DeadEnd, &edges),
    ];
    for (pick, cost) in rules {
        assert_eq!(Some(cost(picked(pick))), (0..plain.regions.len()).filter(is_free).map(cost).min());
    }
    assert!(plain.regions[picked(Pick::Start)].cells.contains(start));
}

#[test]
fn roles_never_share_a_room_and_one_too_many_fails() {
    let all = recipe("rooms").then(GiveRole { role: "den".into(), room: Pick::Random, count: 1000 });
    assert!(finished(&all, 1).areas["den"].rects.len() > 10);
    assert_eq!(all.then(GiveRole::default()).run(1).failure.unwrap().cause, "no room is left for the role treasury");
}

#[test]
fn stairs_take_the_place_of_a_goal_and_must_stand_on_something_that_is_given() {
    let stairs =
        |name: &str, at: &str| Stairs { name: name.into(), at: at.into(), level: "below".into(), ..Default::default() };
    let down = four_pass_cave().then(stairs("down", "goal"));
    let map = finished(&down, 1);
    assert!(map.entities["goal"].kind == EntityKind::Marker && map.entities["down"].at == map.entities["goal"].at);
    assert!(down.clone().then(stairs("again", "goal")).run(1).failure.unwrap().cause.starts_with("down already has"));
    assert!(down.then(stairs("up", "attic")).check()[0].message.contains("the entity \"attic\", which no pass before"));
}
