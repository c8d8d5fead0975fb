//! A maze in the solid rock.

use barrow_engine::grid::Dir;

use super::prelude::*;
use crate::cells::CellSet;

/// Fills the solid rock with a maze. It keeps a wall's distance from floor that is there, so `JoinCaves`
/// after it opens rooms into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct Maze {
    /// How many cells wide a passage is.
    #[reflect(@Bounds(1.0, 8.0))]
    pub width: i32,
    /// At 0 passages are long and winding; at 1 they fork all the time, and dead ends are short.
    #[reflect(@Bounds(0.0, 1.0))]
    pub branching: f32,
    /// The chance that a dead end is broken through, which makes a loop.
    #[reflect(@Bounds(0.0, 1.0))]
    pub loops: f32,
}

impl Default for Maze {
    fn default() -> Self {
        Self { width: 1, branching: 0.1, loops: 0.1 }
    }
}

impl Pass for Maze {
    fn name(&self) -> &str {
        "Maze"
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let mut rock = ctx.writable();
        rock.subtract(&ctx.tiles.floor().grown(true));
        rock.subtract(&ctx.stamped_cells());
        let (rect, pitch) = (rock.rect(), self.width.max(1).saturating_add(1));
        let lattice = Lattice { rock, pitch };
        let mut unvisited = CellSet::new((rect.w - 1) / pitch, (rect.h - 1) / pitch);
        unvisited.rect().cells().for_each(|node| unvisited.set(node, lattice.fits(node, node)));
        let (nodes, mut active, mut ends) = (unvisited.clone(), Vec::new(), Vec::new());
        for first in nodes.iter() {
            if !unvisited.contains(first) {
                continue;
            }
            unvisited.set(first, false);
            ctx.tiles.floor_mut().fill(lattice.span(first, first), true);
            active.push((first, None));
            while !active.is_empty() && !ctx.should_stop() {
                // The cell to grow from stays last, so that a new branch is followed to its end.
                let last = active.len() - 1;
                if rng.chance(self.branching) {
                    active.swap(last, rng.below(last + 1));
                }
                let (here, came_from) = active[last];
                match lattice.any_way(here, rng, |next| unvisited.contains(next)) {
                    Some(next) => {
                        unvisited.set(next, false);
                        ctx.tiles.floor_mut().fill(lattice.span(here, next), true);
                        active[last].1 = None;
                        active.push((next, Some(here)));
                    }
                    None => {
                        active.pop();
                        ends.extend(came_from.map(|from| (here, from)));
                    }
                }
            }
        }
        for (end, from) in ends {
            let through = lattice.any_way(end, rng, |next| next != from && nodes.contains(next));
            if let (true, Some(next)) = (rng.chance(self.loops), through) {
                ctx.tiles.floor_mut().fill(lattice.span(end, next), true);
            }
        }
    }
}

/// The places at which passages meet.
struct Lattice {
    rock: CellSet,
    pitch: i32,
}

impl Lattice {
    /// The cells of the passage between two nodes.
    fn span(&self, a: Cell, b: Cell) -> Rect {
        let (nodes, pitch) = (Rect::spanning(a, b), self.pitch);
        Rect::new(1 + nodes.x * pitch, 1 + nodes.y * pitch, nodes.w * pitch - 1, nodes.h * pitch - 1)
    }

    fn fits(&self, a: Cell, b: Cell) -> bool {
        self.rock.covers(self.span(a, b))
    }

    fn any_way(&self, from: Cell, rng: &mut Rng, wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        let ways = Dir::ALL.map(|dir| Some(from.step(dir)).filter(|next| wanted(*next) && self.fits(from, *next)));
        ways.into_iter().flatten().nth(rng.below(ways.iter().flatten().count()))
    }
}
