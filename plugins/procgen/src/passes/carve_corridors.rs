//! A corridor for each edge.

use barrow_engine::grid::Dir;

use super::prelude::*;
use crate::cells::{CellSet, Noise};
use crate::region::on_lanes;
use crate::{Edge, Region, RegionKind, Shape};

/// Carves a corridor along each edge. Corridors keep to odd rows and columns, so none runs along a
/// room's wall or beside another. They go around prefabs, and enter them at an opening.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Reflect)]
#[serde(default)]
pub struct CarveCorridors {
    /// How a corridor finds its way.
    pub route: Route,
    /// How much a corridor on the `Search` route wanders.
    #[reflect(@Bounds(0.0, 1.0))]
    pub winding: f32,
}

/// How a corridor finds its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Route {
    /// A straight line where the rooms face each other, and else one bend.
    Straight,
    /// The cheapest way (by A*), which goes around other rooms and shares corridors that are there.
    /// Rooms that span more than 512 by 512 cells between them are joined as by `Straight`.
    Search,
}

impl Default for CarveCorridors {
    fn default() -> Self {
        Self { route: Route::Straight, winding: 0.3 }
    }
}

impl Pass for CarveCorridors {
    fn name(&self) -> &str {
        "CarveCorridors"
    }

    fn reads(&self) -> &[Layer] {
        &[Layer::Edges]
    }

    fn writes(&self) -> &[Layer] {
        &[Layer::Tiles, Layer::Floor, Layer::Corridors]
    }

    fn apply(&self, ctx: &mut GenContext, rng: &mut Rng) {
        let (rooms, interior) = (ctx.cells_of(RegionKind::Room), ctx.tiles.floor().interior());
        let (stamps, sealed) = (ctx.stamps().to_vec(), ctx.stamped_cells());
        let land = Land { rooms, sealed, noise: Noise::new(rng) };
        for edge in ctx.edges().to_vec() {
            if ctx.should_stop() {
                return;
            }
            let Some(corners) = self.corners(edge, ctx, &land) else {
                return ctx
                    .fail(format!("prefabs bar every way from the room at {}", ctx.regions()[edge.from].anchor()));
            };
            let floor = ctx.tiles.floor_mut();
            let carved = walk(&corners).filter(|cell| interior.contains(*cell)).inspect(|cell| floor.set(*cell, true));
            let carved = carved.filter(|cell| !land.rooms.contains(*cell));
            // The way out of a prefab may double back.
            let cells = if stamps.is_empty() { Shape::along(carved) } else { carved.collect() };
            if !cells.rects().is_empty() {
                ctx.add_region(RegionKind::Corridor, cells.bounds(), cells);
            }
        }
        for (opening, out) in stamps.iter().flat_map(|stamp| &stamp.openings) {
            if !ctx.tiles.floor().contains(opening.step(*out)) {
                ctx.tiles.floor_mut().set(*opening, false);
            }
        }
    }
}

/// What every corridor of one pass finds its way over.
struct Land {
    rooms: CellSet,
    /// The prefabs, which no corridor crosses.
    sealed: CellSet,
    noise: Noise,
}

/// How far a searched corridor may stray from its two rooms, which keeps the search's cost local.
const DETOUR: i32 = 6;
/// The most cells that one search covers, which bounds its memory.
const MOST_SEARCHED: i32 = 512 * 512;
// What a step costs in a search. The unit is fine enough that noise all but rules out a tie, so the
// route does not depend on how the library breaks one.
const UNIT: u64 = 1 << 24;
const SHARED: u64 = 4 * UNIT;
const DUG: u64 = 7 * UNIT;
const TURN: u64 = 4 * UNIT;
const TRESPASS: u64 = 30 * UNIT;
const MOST_WINDING: u64 = 40;

impl CarveCorridors {
    fn corners(&self, edge: Edge, ctx: &GenContext, land: &Land) -> Option<Vec<Cell>> {
        let (from, to, interior) = (&ctx.regions()[edge.from], &ctx.regions()[edge.to], ctx.tiles.floor().interior());
        let lead = |id, own: &Region, other: &Region| {
            let stamp = ctx.stamps().iter().find(|stamp| stamp.region == id);
            stamp.and_then(|stamp| stamp.way_out(other.anchor())).unwrap_or_else(|| [own.anchor(); 2])
        };
        let search = |window, least_step| {
            let ([a, out], [b, back]) = (lead(edge.from, from, to), lead(edge.to, to, from));
            let path = self.search([(from, on_lanes(out)), (to, on_lanes(back))], window, least_step, ctx, land)?;
            Some([a, out].into_iter().chain(path).chain([back, b]).collect())
        };
        let near = from.bounds.union(to.bounds).grown(DETOUR).intersection(interior);
        let searched = (self.route == Route::Search && near.w * near.h <= MOST_SEARCHED).then(|| search(near, SHARED));
        searched.flatten().or_else(|| {
            let line = straight(from, to, &land.rooms, land.noise);
            let is_clear = ctx.stamps().is_empty() || !walk(&line).any(|cell| land.sealed.contains(cell));
            // Guessing high makes the search head straight for its end, so it stays cheap on any map.
            if is_clear { Some(line) } else { search(interior, DUG + TURN / 2) }
        })
    }

    /// `least_step` is what the search expects each step that is left to cost.
    fn search(
        &self,
        [(from, first), (to, last)]: [(&Region, Cell); 2],
        window: Rect,
        least_step: u64,
        ctx: &GenContext,
        Land { rooms, sealed, noise }: &Land,
    ) -> Option<impl Iterator<Item = Cell> + use<>> {
        let (floor, winding) = (ctx.tiles.floor(), if least_step == SHARED { self.winding } else { 0.0 });
        let roughness = 1 + (f64::from(winding.clamp(0.0, 1.0)) * (MOST_WINDING * 256) as f64) as u64;
        let step = |here: Cell, heading: Option<Dir>, dir: Dir| {
            let (between, next) = (here.step(dir), here.step(dir).step(dir));
            let grain = noise.bits(between, 0) % (UNIT / 256);
            let trespass = rooms.contains(next) && !from.bounds.contains(next) && !to.bounds.contains(next);
            let cost = if floor.contains(between) { SHARED + grain } else { DUG + grain * roughness }
                + if trespass { TRESPASS } else { 0 }
                + if heading.is_some_and(|heading| heading != dir) { TURN } else { 0 };
            (window.contains(next) && !sealed.contains(between) && !sealed.contains(next) && !ctx.should_stop())
                .then_some(((next, Some(dir as u8)), cost))
        };
        let (path, _) = pathfinding::prelude::astar(
            &(first, None::<u8>),
            |&(here, heading)| {
                let heading = heading.map(|dir| Dir::ALL[usize::from(dir)]);
                Dir::ALL.map(|dir| step(here, heading, dir)).into_iter().flatten()
            },
            |(here, _)| u64::from(here.x.abs_diff(last.x) + here.y.abs_diff(last.y)) / 2 * least_step,
            |(here, _)| *here == last,
        )?;
        Some(path.into_iter().map(|(cell, _)| cell))
    }
}

fn straight(from: &Region, to: &Region, rooms: &CellSet, noise: Noise) -> Vec<Cell> {
    let (a, b) = (from.anchor(), to.anchor());
    let (bits, p, q) = (noise.bits(a + b, 1), from.bounds, to.bounds);
    let across = lane(p.y.max(q.y), p.bottom().min(q.bottom()), bits).map(|y| [Cell { y, ..a }, Cell { y, ..b }]);
    let down = lane(p.x.max(q.x), p.right().min(q.right()), bits).map(|x| [Cell { x, ..a }, Cell { x, ..b }]);
    if let Some(line) = across.or(down).filter(|[a, b]| from.cells.contains(*a) && to.cells.contains(*b)) {
        return line.into();
    }
    let mut bends = [[a, b], [b, a]];
    bends.rotate_left((bits % 2) as usize);
    let trespass = |ends: &[Cell; 2]| {
        walk(ends).filter(|cell| rooms.contains(*cell) && !p.contains(*cell) && !q.contains(*cell)).count()
    };
    bends.into_iter().min_by_key(trespass).unwrap_or([a, b]).into()
}

/// An odd number in `start..end`, and not the first or the last if there is another: a way in at a
/// room's very corner looks like an accident.
fn lane(start: i32, end: i32, bits: u64) -> Option<i32> {
    let count = (end / 2).checked_sub(start / 2).filter(|count| *count > 0)?;
    let margin = i32::from(count > 2);
    Some((start | 1) + 2 * (margin + (bits % (count - 2 * margin) as u64) as i32))
}

/// Every cell from each corner to the next, going across and then up or down.
fn walk(corners: &[Cell]) -> impl Iterator<Item = Cell> + '_ {
    let mut ahead = corners;
    std::iter::successors(corners.first().copied(), move |here| {
        while ahead.first()? == here {
            ahead = &ahead[1..];
        }
        let left = ahead[0] - *here;
        Some(*here + if left.x != 0 { Cell::new(left.x.signum(), 0) } else { Cell::new(0, left.y.signum()) })
    })
}
