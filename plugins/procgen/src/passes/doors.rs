//! Doors where corridors meet rooms.

use barrow_crawl::{Door, Entity, EntityKind};
use smol_str::format_smolstr;

use super::prelude::*;
use crate::RegionKind;
use crate::cells::{CellSet, Noise};

/// Puts doors where a corridor enters a room between two walls. A door is named by its cell, as in
/// `door_12_7`. None goes on another entity, or within two steps of another door.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Doors {
    /// The chance that a doorway gets a door.
    #[reflect(@Bounds(0.0, 1.0))]
    pub chance: f32,
}

impl Default for Doors {
    fn default() -> Self {
        Self { chance: 0.8 }
    }
}

impl Pass for Doors {
    fn name(&self) -> &str {
        "Doors"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Rooms, Layer::Corridors]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Entities]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let (rooms, mut doors) = (ctx.cells_of(RegionKind::Room), ctx.tiles.floor().emptied());
        for entity in ctx.entities().values().filter(|entity| matches!(entity.kind, EntityKind::Door(_))) {
            doors.set(entity.at, true);
        }
        let mut places = doors.emptied();
        Noise::new(rng).sprinkle(&mut places, doors.rect(), 1.0 - self.chance);
        places.intersect(&ctx.cells_of(RegionKind::Corridor));
        places.intersect(&ctx.free_floor());
        for cell in places.iter().filter(|cell| !rooms.contains(*cell)) {
            if ctx.should_stop() {
                return;
            }
            let Some(ways) = passage(ctx.tiles.floor(), cell) else { continue };
            let crowded = ways.iter().any(|way| doors.contains(*way) || doors.contains(*way + (*way - cell)));
            if !crowded && ways.iter().any(|way| rooms.contains(*way)) {
                doors.set(cell, true);
                let door = Entity::new(cell, EntityKind::Door(Door::default()));
                ctx.place(format_smolstr!("door_{}_{}", cell.x, cell.y), door);
            }
        }
    }
}

/// The two ways out of a cell that has floor before and behind it and wall on both sides.
fn passage(floor: &CellSet, cell: Cell) -> Option<[Cell; 2]> {
    let around @ [north, east, south, west] = cell.neighbours();
    match around.map(|next| floor.contains(next)) {
        [true, false, true, false] => Some([north, south]),
        [false, true, false, true] => Some([east, west]),
        _ => None,
    }
}
