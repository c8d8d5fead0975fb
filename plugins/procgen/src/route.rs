//! The walk from the start to the goal. Doors count as open.

use std::collections::BTreeMap;

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect};
use barrow_engine::jobs::Progress;

use crate::Tiles;
use crate::cells::{CellSet, Wave};
use crate::passes::StartAndGoal;

fn find(entities: &BTreeMap<Id, Entity>, id: &str, kind: &EntityKind) -> Option<Cell> {
    entities.get(id).or_else(|| entities.values().find(|entity| entity.kind == *kind)).map(|entity| entity.at)
}

/// Where the route begins: at the entity named `start`, or else at the first `Start`.
pub fn start_of(entities: &BTreeMap<Id, Entity>) -> Option<Cell> {
    find(entities, StartAndGoal::START, &EntityKind::Start)
}

/// Where the route ends: at the entity named `goal`, or else at the first `Goal`.
pub fn goal_of(entities: &BTreeMap<Id, Entity>) -> Option<Cell> {
    find(entities, StartAndGoal::GOAL, &EntityKind::Goal)
}

/// The steps between two cells, unless there is no way or the search is cancelled.
pub(crate) fn steps_between(tiles: &Tiles, from: Cell, to: Cell, progress: &Progress) -> Option<u32> {
    tiles.known_walk(from, to).or_else(|| {
        tiles.floor().contains(to).then_some(())?;
        let mut wave = Wave::new(tiles.floor(), from);
        while !wave.has_reached(to) {
            (wave.advance() && !progress.is_cancelled()).then_some(())?;
        }
        Some(wave.distance())
    })
}

/// How many steps each cell is from one cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Distances {
    rect: Rect,
    /// By cell in row order: one more than the steps, or 0 where no way leads.
    steps: Vec<u32>,
    farthest: u32,
}

impl Distances {
    /// Walks the floor from a cell. When cancelled, far cells are left unreached.
    pub fn from(floor: &CellSet, from: Cell, progress: &Progress) -> Self {
        let (rect, mut wave) = (floor.rect(), Wave::new(floor, from));
        let mut steps = vec![0; rect.w as usize * rect.h as usize];
        loop {
            wave.front().for_each(|cell| steps[(cell.y * rect.w + cell.x) as usize] = wave.distance() + 1);
            if progress.is_cancelled() || !wave.advance() {
                return Self { rect, steps, farthest: wave.distance() };
            }
        }
    }

    /// The steps to a cell, if a way leads there.
    pub fn get(&self, cell: Cell) -> Option<u32> {
        self.rect.contains(cell).then(|| self.steps[(cell.y * self.rect.w + cell.x) as usize])?.checked_sub(1)
    }

    /// The steps to the farthest cell.
    pub fn farthest(&self) -> u32 {
        self.farthest
    }

    /// A shortest way to a cell, both ends included, or nothing if there is none. To the goal, that
    /// is the critical path.
    pub fn path_to(&self, to: Cell) -> Vec<Cell> {
        let back = |cell: &Cell| {
            let nearer = self.get(*cell)?.checked_sub(1)?;
            cell.neighbours().into_iter().find(|next| self.get(*next) == Some(nearer))
        };
        let mut path: Vec<_> = std::iter::successors(self.get(to).map(|_| to), back).collect();
        path.reverse();
        path
    }
}
