//! The large project's levels: a very wide one, a generated one with hand edits, and hundreds of ordinary ones.

use barrow_crawl::{Door, Entity, EntityKind};
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_engine::{Id, text};
use barrow_project::{DocKind, Generator, Level, Project};
use barrow_tiles::{Layer, LayerKind, TileId, TileLayer, tree};

use super::{Outcome, each, put};

pub const ORDINARY: usize = 300;
pub const AREAS: usize = 200;

const WILDS: &str = r#"Pipeline(size: (512, 512), passes: [
    (pass: Partition(min_size: 8, max_size: 15)),
    (pass: CarveRooms(shape: Mixed, min_size: 5, max_size: 9)),
    (pass: Connect()),
    (pass: SpanningTree(loops: 0.2)),
    (pass: CarveCorridors()),
    (pass: Doors(chance: 0.5)),
    (pass: StartAndGoal()),
    (pass: Locks(locks: [(key: "item0"), (key: "item1")])),
    (pass: Scatter(table: [(thing: Monsters(monster: "rat")), (thing: Item(item: "potion"))], count: 1000, spacing: 4)),
])"#;

/// A level of rooms with three layers of tiles over its terrain, and 10,000 entities for each 1024×1024 cells.
pub fn wide(side: i32, tileset: &str, seed: u64) -> Level {
    let mut rng = Rng::fork(seed, "level");
    let is_wall = |cell: Cell| (cell.x % 11 == 0 || cell.y % 7 == 0) && (cell.x + cell.y) % 5 != 0;
    let terrain = Terrain::from_fn(side, side, |cell| if is_wall(cell) { Terrain::WALL } else { Terrain::FLOOR });
    let mut level = Level { terrain, ..Level::default() };
    for (index, (name, share)) in [("ground", 1.0), ("detail", 0.3), ("top", 0.1)].into_iter().enumerate() {
        let mut tiles = TileLayer::default();
        let placed = tiles.placed(tileset, TileId::new(index as u16, 13));
        tiles.rows.update(level.terrain.rect(), |_, _| rng.chance(share).then_some(Some(placed)));
        tree::stack_mut(&mut level.layers).insert(1 + index, Layer::new(name, LayerKind::Tiles(tiles)));
    }
    let mut cells: Vec<Cell> = level.terrain.rect().cells().filter(|cell| !is_wall(*cell)).collect();
    rng.shuffle(&mut cells);
    let kinds = [
        EntityKind::Door(Door::default()),
        EntityKind::Item { item: "potion".into(), quantity: 1 },
        EntityKind::Monsters { monster: "rat".into(), count: Default::default(), guards: None },
        EntityKind::Marker,
    ];
    let entities = cells.into_iter().zip(kinds.iter().cycle()).take((side as usize).pow(2) * 10_000 / (1 << 20));
    let named = entities
        .enumerate()
        .map(|(index, (at, kind))| (format!("e{index}").into(), Entity::new(at, kind.clone()).into()));
    level.entities.extend(named);
    level
}

fn place(level: &mut Level, id: &str, entity: &str) -> Outcome {
    let entity: Entity = text::read(entity).value?;
    level.entities.retain(|_, other| other.at != entity.at);
    level.entities.insert(id.into(), entity.into());
    Ok(())
}

fn stairs(at: (i32, i32), level: &str, to: &str) -> String {
    format!(r#"(at: {at:?}, kind: Stairs(level: "{level}", to: "{to}"))"#)
}

/// Digs short passages and places entities, as a designer would, on the map of the level's present seed.
fn edit_by_hand(project: &mut Project, id: &Id) -> Outcome {
    let base = Generator::default().base(project, id, &Progress::default()).ok_or("the level has no map")?;
    let mut rng = Rng::fork(u64::from(base.mark), "hand");
    let places = Vec::from_iter(base.entities.values().map(|entity| entity.at));
    for stroke in 0..25 {
        let from = places[rng.below(places.len())];
        project.edit_as_played(id, Some(&base), |project| {
            let level = project.levels.get_mut(id).ok_or("the level is gone")?;
            level.terrain.update(Rect::new(from.x, from.y, 5, 1), |_, _| Terrain::FLOOR);
            for step in 1..5 {
                let marker = Entity::new(from + Cell::new(step, 0), EntityKind::Marker);
                level.entities.insert(format!("own{}_{stroke}_{step}", base.mark % 100).into(), marker.into());
            }
            Ok(())
        })?;
    }
    Ok(())
}

pub fn add(project: &mut Project) -> Outcome {
    for number in 0..ORDINARY {
        let mut level = Level { dungeon: Some(format!("d{}", number / 20).into()), ..wide(64, "atlas", number as u64) };
        let next = if number + 1 < ORDINARY { (format!("l{}", number + 1), "on") } else { ("wilds".into(), "start") };
        place(&mut level, "on", &stairs((2, 2), &next.0, next.1))?;
        place(&mut level, "lever", &format!(r#"(at: (3, 3), kind: Lever(flag: "f{}"))"#, number * 4))?;
        project.levels.insert(format!("l{number}").into(), level.into());
    }

    let area = |number| format!(r#""a{number}": (rects: [(x: {}, y: {}, w: 9, h: 9)]),"#, number % 20 * 50, number * 5);
    let areas = text::read(&format!("{{{}}}", each(AREAS, area))).value?;
    let mut level = Level { dungeon: Some("d0".into()), areas, ..wide(1024, "atlas", 1) };
    place(&mut level, "start", "(at: (508, 508), kind: Start)")?;
    place(&mut level, "down", &stairs((1000, 1000), "l0", "on"))?;
    project.levels.insert("wide".into(), level.into());

    // Half of the hand edits were made on another map, so they must be fitted to this one.
    put(project, DocKind::Pipeline, "wilds", WILDS)?;
    put(project, DocKind::Level, "wilds", r#"Level(dungeon: "d0", generated: (pipeline: "wilds"))"#)?;
    for seed in [1, 2] {
        let level = project.levels.get_mut("wilds").ok_or("the level is gone")?;
        level.generated.iter_mut().for_each(|from| from.seed = seed);
        edit_by_hand(project, &"wilds".into())?;
    }
    Ok(())
}
