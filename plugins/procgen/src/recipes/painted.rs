//! The painted levels and the kinds of terrain that recipes bring.

use barrow_crawl::{Door, Entities, Entity, EntityKind, TerrainKind};
use barrow_engine::Id;
use barrow_engine::color::Color;
use barrow_engine::grid::{Cell, Terrain};
use barrow_engine::shared::Shared;
use barrow_triggers::{Condition, FlagValue};

use crate::{Painted, Sources, Wiring};

/// A level by its rows. `L` is a lever, `G` the gate that it frees and `$` a chest, each on floor.
pub(super) type Drawing = (&'static str, &'static [&'static str]);

#[rustfmt::skip]
pub(super) const VAULT: Drawing = ("vault", &[
    "###########",
    "###..$..###",
    "###.....###",
    "#####G#####",
    "#.........#",
    "...........",
    "#.L.......#",
    "#.........#",
    "#####.#####",
]);

#[rustfmt::skip]
pub(super) const HALL: Drawing = ("hall", &[
    "#######.#######",
    "#.............#",
    "#.#..#...#..#.#",
    "...............",
    "#.#..#...#..#.#",
    "#.............#",
    "#######.#######",
]);

#[rustfmt::skip]
pub(super) const CROSS: Drawing = ("cross", &[
    "#####.#####",
    "####...####",
    "####...####",
    "###.....###",
    "#.........#",
    ".....#.....",
    "#.........#",
    "###.....###",
    "####...####",
    "####...####",
    "#####.#####",
]);

#[rustfmt::skip]
pub(super) const CHAMBER: Drawing = ("chamber", &[
    "###.###",
    "##...##",
    "#.....#",
    ".......",
    "#.....#",
    "##...##",
    "###.###",
]);

#[rustfmt::skip]
pub(super) const SAMPLE: Drawing = ("sample", &[
    "######################",
    "######################",
    "#......###############",
    "#......#####.......###",
    "#..................###",
    "#......#####.......###",
    "#......#####.......###",
    "###.###########.######",
    "###.###########.######",
    "###.###########.######",
    "###.....#######.....##",
    "#######.###########.##",
    "#######.###########.##",
    "#####.....#########.##",
    "#####...............##",
    "#####.....############",
    "######################",
]);

const FLAG: &str = "vault_open";

fn thing(symbol: char, at: Cell) -> Option<(Id, Shared<Entity>)> {
    let (id, entity) = match symbol {
        'L' => ("lever", Entity::new(at, EntityKind::Lever { flag: FLAG.into() })),
        '$' => ("chest", Entity { sprite: Some("chest".into()), ..Entity::new(at, EntityKind::Marker) }),
        'G' => {
            let gate = Some(Condition::FlagEquals { key: FLAG.into(), value: FlagValue::Bool(true) });
            let door = Door { gate, refusal: Some("A lever holds it down.".into()), ..Door::default() };
            ("gate", Entity { sprite: Some("portcullis".into()), ..Entity::new(at, EntityKind::Door(door)) })
        }
        _ => return None,
    };
    Some((id.into(), entity.into()))
}

fn level((id, rows): Drawing) -> (Id, Painted) {
    let symbol = |cell: Cell| char::from(rows[cell.y as usize].as_bytes()[cell.x as usize]);
    let ground = |cell| if symbol(cell) == Terrain::WALL { Terrain::WALL } else { Terrain::FLOOR };
    let terrain = Terrain::from_fn(rows[0].len() as i32, rows.len() as i32, ground);
    let entities = Entities::new(terrain.rect().cells().filter_map(|cell| thing(symbol(cell), cell)).collect());
    let wiring = Wiring::of(&id.into(), &entities, std::iter::empty(), &Default::default());
    (id.into(), Painted { terrain, entities, wiring, ..Painted::default() })
}

pub(super) fn levels(drawings: &[Drawing]) -> Sources {
    Sources { levels: Shared::new(drawings.iter().copied().map(level).collect()), ..Sources::default() }
}

/// The kinds that the built-in tileset draws.
pub(super) fn outdoors() -> Sources {
    let kind = |name: &str, color, walkable, blocks_sight| TerrainKind {
        name: name.into(),
        color: Color::hex(color),
        walkable,
        blocks_sight,
    };
    let kinds = [
        (',', kind("Grass", 0x5c8a45, true, false)),
        ('=', kind("Planks", 0x8a5f3c, true, false)),
        ('T', kind("Tree", 0x2f5e3e, false, true)),
        ('~', kind("Water", 0x3f6fa8, false, false)),
    ];
    Sources { terrain: Shared::new(kinds.into()), ..Sources::default() }
}
