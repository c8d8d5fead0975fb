//! Doors that open to a hex puzzle.

use barrow_crawl::{Door, Entity, EntityKind};
use barrow_engine::shared::Shared;
use barrow_hexweb::{Difficulty, Recipe};
use barrow_triggers::{Condition, FlagValue};
use smol_str::format_smolstr;

use super::prelude::*;
use crate::cells::{CellSet, Wave};

/// Locks plain doors, each with a fresh hex puzzle that has exactly one solution. It takes only doors that the party
/// cannot walk around, and puts the puzzle on the start's side, so the map can still be won. A puzzle is named by its
/// cell, as in `puzzle_12_7`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct PuzzleLocks {
    /// The most doors to lock. A map with fewer that are fit gets fewer.
    #[reflect(@Bounds(0.0, 100.0))]
    pub count: u32,
    /// The size of each board.
    #[reflect(@Bounds(6.0, 37.0))]
    pub nodes: u32,
    /// The share of its nodes that hold a piece. At least one is free.
    #[reflect(@Bounds(0.6, 1.0))]
    pub fill: f32,
    /// What it must take to solve each.
    pub difficulty: PuzzleDifficulty,
    /// Whether the solution is made unique by pins, in place of more arrows.
    pub pins: bool,
}

/// What it must take to solve a generated puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum PuzzleDifficulty {
    /// Whatever comes.
    Any,
    /// Every placement is forced.
    Easy,
    /// Some placement takes looking ahead.
    Medium,
    /// Some placement takes a guess.
    Hard,
}

impl Default for PuzzleLocks {
    fn default() -> Self {
        Self { count: 1, nodes: 8, fill: 0.75, difficulty: PuzzleDifficulty::Any, pins: false }
    }
}

impl PuzzleLocks {
    fn recipe(&self) -> Recipe {
        let nodes = self.nodes as usize;
        let pieces = ((nodes as f32 * self.fill).round() as usize).min(nodes.saturating_sub(1));
        let difficulty = match self.difficulty {
            PuzzleDifficulty::Any => None,
            PuzzleDifficulty::Easy => Some(Difficulty::Easy),
            PuzzleDifficulty::Medium => Some(Difficulty::Medium),
            PuzzleDifficulty::Hard => Some(Difficulty::Hard),
        };
        Recipe { difficulty, pins: self.pins, ..Recipe::new(nodes, pieces) }
    }
}

impl Pass for PuzzleLocks {
    fn name(&self) -> &str {
        "PuzzleLocks"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Floor, Layer::Entities]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Entities]
    }

    fn wants(&self) -> Vec<Named> {
        vec![Named::Entity(super::StartAndGoal::START.into())]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let Some(start) = ctx.entities().get(super::StartAndGoal::START).map(|start| start.at) else {
            return ctx.fail("there is no start, so no door has a near side");
        };
        let is_fit = |entity: &Entity| {
            entity.kind == EntityKind::Door(Door::default()) && ctx.mask().is_none_or(|mask| mask.contains(entity.at))
        };
        let mut doors: Vec<_> = ctx
            .entities()
            .iter()
            .filter(|(_, entity)| is_fit(entity))
            .map(|(id, door)| (id.clone(), door.clone()))
            .collect();
        rng.shuffle(&mut doors);
        let (mut free, mut left) = (ctx.free_floor(), self.count);
        for (id, door) in doors {
            if left == 0 || ctx.should_stop() {
                return;
            }
            let Some(at) = near_side(ctx.tiles.floor(), start, door.at).filter(|cell| free.contains(*cell)) else {
                continue;
            };
            let board = match self.recipe().generate(rng.next_u64(), ctx.progress()) {
                Ok(board) => Some(Shared::new(board)),
                Err(error) => return ctx.fail(error.to_string()),
            };
            // Flags are the whole project's, and another level may have a door on the same cell.
            let flag = format_smolstr!("puzzle_{:08x}_solved", rng.next_u32());
            let gate = Some(Condition::FlagEquals { key: flag.clone(), value: FlagValue::Bool(true) });
            let kind = EntityKind::Door(Door {
                gate,
                refusal: Some("A puzzle holds the door shut.".into()),
                ..Door::default()
            });
            ctx.wiring_mut().flags.insert(flag.clone(), Some(FlagValue::Bool(false)));
            ctx.place(id, Entity { kind, ..door });
            ctx.place(
                format_smolstr!("puzzle_{}_{}", at.x, at.y),
                Entity::new(at, EntityKind::Puzzle { puzzle: None, flag, board }),
            );
            free.set(at, false);
            left -= 1;
        }
    }
}

/// The cell before a door, as one comes from the start, if that door is the only way to what lies behind it.
fn near_side(floor: &CellSet, start: Cell, door: Cell) -> Option<Cell> {
    let mut open = floor.clone();
    open.set(door, false);
    let mut wave = Wave::new(&open, start);
    while wave.advance() {}
    let sides = door.neighbours().into_iter().filter(|cell| open.contains(*cell));
    let (near, far): (Vec<_>, Vec<_>) = sides.partition(|cell| wave.has_reached(*cell));
    near.first().copied().filter(|_| !far.is_empty())
}
