//! Tunnels between caves.

use std::collections::VecDeque;

use barrow_engine::grid::Dir;
use petgraph::unionfind::UnionFind;

use super::prelude::*;
use crate::cells::{CellSet, Parts};

/// Digs short tunnels until all floor can be walked, after walling in the pockets not worth joining.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct JoinCaves {
    /// A cave with fewer cells than this is walled in, unless it is the largest.
    #[reflect(@Bounds(1.0, 1000.0))]
    pub min_size: u32,
    /// How many cells wide a tunnel is.
    #[reflect(@Bounds(1.0, 5.0))]
    pub width: i32,
}

impl Default for JoinCaves {
    fn default() -> Self {
        Self { min_size: 12, width: 2 }
    }
}

impl Pass for JoinCaves {
    fn name(&self) -> &str {
        "JoinCaves"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let parts = Parts::of(ctx.tiles.floor(), ctx.progress());
        let largest = parts.largest();
        let mut kept = Vec::from_iter(parts.sizes().iter().map(|size| *size >= self.min_size));
        // Prefabs are neither walled in nor dug through.
        let mut sealed = ctx.stamped_cells();
        parts.runs().filter(|(run, _)| sealed.contains(run.min())).for_each(|(_, part)| kept[part] = true);
        sealed.subtract(ctx.tiles.floor());
        let kept = |part: usize| Some(part) == largest || kept[part];
        parts.retain(ctx.tiles.floor_mut(), kept);
        let mut apart = (0..parts.sizes().len()).filter(|part| kept(*part)).count();
        if apart < 2 {
            return;
        }

        // Every cave spreads through the rock at the same pace, and two are joined where they first meet.
        let interior = ctx.tiles.floor().interior();
        let caves = parts.runs().filter(|(_, part)| kept(*part)).take_while(|_| !ctx.should_stop());
        let mut spread = Spread::new(ctx.tiles.floor(), caves);
        let mut joined = UnionFind::new(parts.sizes().len());
        while let Some(here) = spread.waiting.pop_front().filter(|_| apart > 1 && !ctx.should_stop()) {
            let Some(claim) = spread.claims[spread.index(here)] else { continue };
            let mut dirs = Dir::ALL;
            dirs.rotate_left(rng.next_u32() as usize % 4);
            for next in dirs
                .map(|dir| here.step(dir))
                .into_iter()
                .filter(|next| interior.contains(*next) && !sealed.contains(*next))
            {
                let index = spread.index(next);
                match spread.claims[index] {
                    None => {
                        let back = Dir::ALL.into_iter().find(|dir| next.step(*dir) == here);
                        spread.claims[index] = Some(Claim { back, ..claim });
                        spread.waiting.push_back(next);
                    }
                    Some(other) if other.cave != claim.cave && joined.union(claim.cave, other.cave) => {
                        apart -= 1;
                        spread.dig(here, self.width, ctx.tiles.floor_mut());
                        spread.dig(next, self.width, ctx.tiles.floor_mut());
                    }
                    Some(_) => {}
                }
            }
        }
        ctx.tiles.floor_mut().subtract(&sealed);
    }
}

/// Which cave reached a cell first, and the way back to it.
#[derive(Clone, Copy)]
struct Claim {
    cave: u32,
    back: Option<Dir>,
}

struct Spread {
    width: usize,
    claims: Vec<Option<Claim>>,
    waiting: VecDeque<Cell>,
}

impl Spread {
    fn new(floor: &CellSet, caves: impl Iterator<Item = (Rect, usize)>) -> Self {
        let (width, height) = (floor.rect().w as usize, floor.rect().h as usize);
        let mut spread = Self { width, claims: vec![None; width * height], waiting: VecDeque::new() };
        for (run, cave) in caves {
            let first = spread.index(run.min());
            spread.claims[first..][..run.w as usize].fill(Some(Claim { cave: cave as u32, back: None }));
            spread
                .waiting
                .extend(run.cells().filter(|cell| !cell.neighbours().iter().all(|next| floor.contains(*next))));
        }
        spread
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    /// Carves from a cell back to its cave, or to a tunnel that leads there.
    fn dig(&mut self, mut cell: Cell, width: i32, floor: &mut CellSet) {
        loop {
            let index = self.index(cell);
            let Some(back) = self.claims[index].as_mut().and_then(|claim| claim.back.take()) else { return };
            let brush = Rect::new(cell.x - width / 2, cell.y - width / 2, width, width);
            floor.fill(brush.intersection(floor.interior()), true);
            cell = cell.step(back);
        }
    }
}
