//! What each pass beyond the four cave passes does.

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::grid::{Cell, Rect};
use barrow_procgen::passes::*;
use barrow_procgen::{Edge, Map, Pipeline, Region, RegionKind};

use crate::support::*;

fn carved() -> Pipeline {
    Pipeline::default().then(Partition::default()).then(CarveRooms::default())
}

fn of_kind(map: &Map, kind: RegionKind) -> Vec<(usize, &Region)> {
    map.regions.iter().enumerate().filter(|(_, region)| region.kind == kind).collect()
}

#[test]
fn partitions_cover_each_cell_once_within_their_sizes() {
    let map = finished(&Pipeline::new(131, 77).then(Partition { min_size: 7, max_size: 16 }), 1);
    let mut cells: Vec<_> = map.regions.iter().flat_map(|region| region.cells.iter()).collect();
    cells.sort();
    assert!(cells.into_iter().eq(map.tiles.rect().cells()));
    assert!(
        map.regions.iter().flat_map(|region| [region.bounds.w, region.bounds.h]).all(|side| (7..=16).contains(&side))
    );
}

#[test]
fn rooms_keep_to_their_sizes_and_never_touch() {
    let tuned = CarveRooms { min_size: 4, max_size: 8, chance: 1.0, ..Default::default() };
    let map = finished(&Pipeline::default().then(Partition::default()).then(tuned), 2);
    let rooms = of_kind(&map, RegionKind::Room);
    assert_eq!(rooms.len(), of_kind(&map, RegionKind::Partition).len());
    for (id, room) in &rooms {
        assert!([room.bounds.w, room.bounds.h].iter().all(|side| [5, 7].contains(side)));
        assert!(
            rooms.iter().all(|(other, next)| other == id || next.bounds.intersection(room.bounds.grown(1)).is_empty())
        );
    }
}

#[test]
fn fewer_rooms_leaves_the_others_where_they_were() {
    let bounds = |chance| {
        let pipeline = Pipeline::default().then(Partition::default()).then(CarveRooms { chance, ..Default::default() });
        Vec::from_iter(of_kind(&finished(&pipeline, 3), RegionKind::Room).iter().map(|(_, room)| room.bounds))
    };
    assert_eq!(bounds(0.0).len(), 1);
    assert!(bounds(0.5).len() < bounds(1.0).len() && bounds(0.5).iter().all(|room| bounds(1.0).contains(room)));
}

#[test]
fn nearest_joins_each_room_to_its_nearest_neighbours() {
    let map = finished(&carved().then(Connect { method: ConnectMethod::Nearest, neighbours: 3 }), 4);
    let rooms = of_kind(&map, RegionKind::Room);
    for (id, room) in &rooms {
        let away =
            |other: &Region| (other.anchor().x - room.anchor().x).pow(2) + (other.anchor().y - room.anchor().y).pow(2);
        let others = || rooms.iter().filter(|(other, _)| other != id);
        let mut all: Vec<_> = others().map(|(_, other)| away(other)).collect();
        let joined = others().filter(|(other, _)| map.edges.contains(&Edge::new(*id, *other)));
        let mut joined: Vec<_> = joined.map(|(_, other)| away(other)).collect();
        all.sort();
        joined.sort();
        assert_eq!(joined[..3], all[..3]);
    }
}

#[test]
fn loops_go_from_a_tree_to_every_edge() {
    let connected = carved().then(Connect::default());
    let edges = |loops| finished(&connected.clone().then(SpanningTree { loops }), 5).edges;
    let map = connected.run(5);
    assert_eq!(edges(0.0).len(), of_kind(&map, RegionKind::Room).len() - 1);
    assert!(edges(0.2).len() > edges(0.0).len() && edges(0.2).iter().all(|edge| edges(0.5).contains(edge)));
    assert_eq!(edges(1.0), map.edges);
}

#[test]
fn a_searched_corridor_goes_around_a_room_in_its_way() {
    struct ThreeRooms;
    impl barrow_procgen::Pass for ThreeRooms {
        fn name(&self) -> &str {
            "ThreeRooms"
        }

        fn writes(&self) -> &[barrow_procgen::Layer] {
            &[barrow_procgen::Layer::Edges]
        }

        fn apply(&self, ctx: &mut barrow_procgen::GenContext, _: &mut barrow_engine::rng::Rng) {
            for room in [1, 9, 17].map(|x| Rect::new(x, 5, 3, 3)) {
                ctx.tiles.floor_mut().fill(room, true);
                ctx.add_region(RegionKind::Room, room, room);
            }
            ctx.set_edges(vec![Edge::new(0, 2)]);
        }
    }
    for (route, passes_through) in [(Route::Straight, true), (Route::Search, false)] {
        let map = finished(&Pipeline::new(21, 13).then(ThreeRooms).then(CarveCorridors { route, winding: 0.0 }), 0);
        let reached = distances(map.tiles.floor(), Cell::new(1, 5));
        assert_eq!([17, 9].map(|x| reached.contains_key(&Cell::new(x, 5))), [true, passes_through]);
    }
}

#[test]
fn rooms_too_far_apart_to_search_between_are_still_joined() {
    let mut pipeline = rooms((2000, 2000), RoomShape::Rectangle, ConnectMethod::Delaunay, Route::Search);
    pipeline.passes[0] = Partition { min_size: 128, max_size: 256 }.into();
    pipeline.passes[1] = CarveRooms { chance: 0.02, ..Default::default() }.into();
    let map = finished(&pipeline, 1);
    let spans = map.edges.iter().map(|edge| map.regions[edge.from].bounds.union(map.regions[edge.to].bounds));
    assert!(spans.map(|span| span.w * span.h).max().unwrap() > 512 * 512);
    assert!(is_connected(map.tiles.floor()));
}

#[test]
fn a_second_doors_pass_never_doubles_a_door() {
    let mut once = recipe("rooms");
    *once.passes.last_mut().unwrap() = Doors { chance: 1.0 }.into();
    assert!(finished(&once, 6).entities.len() > 20);
    assert_eq!(once.clone().then(Doors { chance: 1.0 }).run(6), once.run(6));
    *once.passes.last_mut().unwrap() = Doors { chance: 0.0 }.into();
    assert_eq!(Vec::from_iter(once.run(6).entities.into_keys()), ["goal", "start"]);
}

#[test]
fn joining_digs_the_short_way_and_drops_pockets() {
    let caves = drawn(&["############", "#...###...##", "##########.#", "############"]);
    let map = finished(&caves.then(JoinCaves { min_size: 2, width: 1 }), 0);
    assert_eq!(rows(&map), ["############", "#.........##", "############", "############"]);
}

#[test]
fn trimming_takes_its_length_and_stops_at_an_entity() {
    let hall = drawn(&["###########", "#.........#", "####..#####"]);
    assert_eq!(rows(&finished(&hall.clone().then(TrimDeadEnds { length: 2 }), 0))[1], "###.....###");
    let mark = custom("Mark", |ctx, _| ctx.place("here", Entity::new(Cell::new(8, 1), EntityKind::Marker)));
    assert_eq!(rows(&finished(&hall.then(mark).then(TrimDeadEnds::default()), 0))[1], "####.....##");
}

#[test]
fn a_border_walls_the_edge_and_takes_the_entities_that_stood_there() {
    let open = Pipeline::new(7, 5).then(RandomFill { wall_chance: 0.0 }).then(StartAndGoal {});
    let map = finished(&open.then(Border { thickness: 2 }), 0);
    assert_eq!(rows(&map), ["#######", "#######", "##...##", "#######", "#######"]);
    assert_eq!(Vec::from_iter(map.entities.into_keys()), ["start"]);
}

#[test]
fn scatter_keeps_its_spacing_its_weights_and_its_distance_from_the_start() {
    let table = vec![
        Choice { thing: Thing::Marker, weight: 0 },
        Choice { thing: Thing::Item { item: "coin".into(), quantity: 2 }, weight: 1 },
        Choice { thing: Thing::Monsters { monster: "rat".into(), count: Default::default() }, weight: 4 },
    ];
    let scatter = Scatter { table, count: 50, spacing: 2, clear_of_start: 9, rooms_only: true };
    let map = finished(&recipe("rooms").then(scatter), 7);
    let named =
        |stem| Vec::from_iter(map.entities.iter().filter(|(id, _)| id.starts_with(stem)).map(|(_, entity)| entity.at));
    let (coins, rats) = (named("coin_"), named("rat_"));
    assert!(!coins.is_empty() && rats.len() > 2 * coins.len() && coins.len() + rats.len() == 50);
    let (placed, apart) = ([coins, rats].concat(), |a: Cell, b: Cell| (a.x - b.x).abs().max((a.y - b.y).abs()));
    for (index, &cell) in placed.iter().enumerate() {
        assert!(
            apart(cell, map.entities["start"].at) > 9 && placed[..index].iter().all(|other| apart(cell, *other) > 2)
        );
        assert!(of_kind(&map, RegionKind::Room).iter().any(|(_, room)| room.cells.contains(cell)));
    }
}

#[test]
fn scatter_places_what_fits_and_fails_on_an_empty_table() {
    let strip = drawn(&["..."]);
    assert_eq!(finished(&strip.clone().then(Scatter { spacing: 0, ..Default::default() }), 0).entities.len(), 3);
    assert!(
        strip.then(Scatter { table: vec![], ..Default::default() }).run(0).failure.unwrap().cause.contains("no row")
    );
}
