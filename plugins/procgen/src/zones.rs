//! Where locks and keys go.
//!
//! The floor is cut at its doorways into places, and those are put in an order in which each adjoins
//! an earlier one and the goal's comes as late as it can. A zone is a stretch of that order. So all
//! before a zone can be walked without entering it, and locking every doorway into it is safe,
//! however many loops there are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use barrow_crawl::{Door, Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::rng::Rng;

use crate::cells::{CellSet, Noise, Parts};
use crate::{Distances, GenContext, RegionKind, goal_of, start_of};

/// Whether it is a door that may not open when the party first finds it.
pub(crate) fn is_barred(entity: &Entity) -> bool {
    matches!(&entity.kind, EntityKind::Door(door) if !door.open && (door.locked || door.secret || door.gate.is_some()))
}

fn is_plain_door(entity: &Entity) -> bool {
    entity.sprite.is_none() && entity.kind == EntityKind::Door(Door::default())
}

/// The zones after the start's own.
pub(crate) struct Plan {
    pub zones: Vec<Zone>,
    /// The plain doors that locked ones take the place of.
    pub replaced: Vec<Id>,
}

pub(crate) struct Zone {
    /// Every way in from an earlier zone. There is at least one.
    pub doors: Vec<Cell>,
    /// A cell of the zone before.
    pub key: Cell,
}

#[derive(Clone, Default)]
struct Place {
    neighbours: Vec<usize>,
    /// Where a key can lie in it, after a random rank.
    spot: Option<(u64, Cell)>,
    on_route: bool,
}

struct Places {
    all: Vec<Place>,
    doorways: Vec<(Cell, usize, usize)>,
    start: usize,
    goal: usize,
}

impl Plan {
    pub fn new(ctx: &GenContext, locks: usize, rng: &mut Rng) -> Result<Self, String> {
        let places = Places::new(ctx, Noise::new(rng)).ok_or("no open way leads from the start to the goal")?;
        let order = places.order();
        let mut position = vec![None; places.all.len()];
        order.iter().enumerate().for_each(|(index, place)| position[*place] = Some(index));
        let spans = places.doorways.iter().filter_map(|(cell, a, b)| Some((*cell, position[*a]?, position[*b]?)));
        let spans: Vec<_> = spans.map(|(cell, a, b)| (cell, a.min(b), a.max(b))).collect();

        // A zone begins at a place that can hold the next key, or at the goal's.
        let last = position[places.goal].unwrap_or(0);
        let can_begin = |index: &usize| *index == last || places.all[order[*index]].spot.is_some();
        let choices: Vec<_> = (0..=last).filter(can_begin).skip(1).collect();
        if choices.len() < locks {
            return Err(format!(
                "the doorways between the start and the goal allow {} of {locks} locks",
                choices.len()
            ));
        }
        let cuts = choose_cuts(&choices, locks, &spans, order.len());

        let mut zones = Vec::new();
        for (from, to) in [0].iter().chain(&cuts).zip(&cuts) {
            let rank = |index: usize| {
                let place = &places.all[order[index]];
                Some(((index == 0, place.on_route, place.neighbours.len()), place.spot?))
            };
            let (_, (_, key)) = (*from..*to).filter_map(rank).min().ok_or("a zone has no free floor for a key")?;
            zones.push(Zone { doors: Vec::new(), key });
        }
        let (zone_of, mut locked) = (|index| cuts.partition_point(|cut| *cut <= index), ctx.tiles.floor().emptied());
        for (cell, _, later) in spans.into_iter().filter(|(_, earlier, later)| zone_of(*earlier) != zone_of(*later)) {
            zones[zone_of(later) - 1].doors.push(cell);
            locked.set(cell, true);
        }
        let replaced = ctx.entities().iter().filter(|(_, entity)| locked.contains(entity.at));
        Ok(Self { zones, replaced: replaced.map(|(id, _)| id.clone()).collect() })
    }
}

/// One cut from each equal share of the choices: late in it, and where few doorways cross.
fn choose_cuts(choices: &[usize], locks: usize, spans: &[(Cell, usize, usize)], places: usize) -> Vec<usize> {
    let mut crossing = vec![0_i64; places + 1];
    for (_, earlier, later) in spans {
        crossing[earlier + 1] += 1;
        crossing[later + 1] -= 1;
    }
    (1..=places).for_each(|index| crossing[index] += crossing[index - 1]);
    let cut = |lock: usize| {
        let share = &choices[lock * choices.len() / locks..(lock + 1) * choices.len() / locks];
        let cost = |(index, cut): &(usize, &usize)| {
            crossing[**cut] as usize * share.len() + 3 * index.abs_diff(share.len() * 3 / 4)
        };
        share.iter().enumerate().min_by_key(cost).map(|(_, cut)| *cut)
    };
    (0..locks).filter_map(cut).collect()
}

impl Places {
    fn new(ctx: &GenContext, noise: Noise) -> Option<Self> {
        let (start, goal, mut open) = (start_of(ctx.entities())?, goal_of(ctx.entities())?, ctx.tiles.floor().clone());
        ctx.entities().values().filter(|entity| is_barred(entity)).for_each(|door| open.set(door.at, false));
        let route = Distances::from(&open, start, ctx.progress()).path_to(goal);
        route.first()?;
        let (rooms, mut spots) = (ctx.cells_of(RegionKind::Room), ctx.free_floor());
        let doorways = doorways(ctx, &rooms);
        open.subtract(&doorways);
        if !rooms.is_empty() {
            spots.intersect(&rooms);
        }

        let (parts, rect) = (Parts::of(&open, ctx.progress()), open.rect());
        let mut labels = vec![u32::MAX; (rect.w * rect.h) as usize];
        let mut all = vec![Place::default(); parts.sizes().len()];
        for (run, part) in parts.runs() {
            labels[(run.y * rect.w + run.x) as usize..][..run.w as usize].fill(part as u32);
            let ranked = run.cells().filter(|cell| spots.contains(*cell)).map(|cell| (noise.bits(cell, 0), cell));
            all[part].spot = ranked.chain(all[part].spot).min();
        }
        let place = |cell: Cell| {
            let label = rect.contains(cell).then(|| labels[(cell.y * rect.w + cell.x) as usize] as usize);
            label.filter(|label| *label < parts.sizes().len())
        };
        route.into_iter().filter_map(place).for_each(|place| all[place].on_route = true);
        let between = |cell: Cell| {
            let mut sides = cell.neighbours().into_iter().filter_map(place);
            Some((cell, sides.next()?, sides.next()?))
        };
        let doorways: Vec<_> = doorways.iter().filter_map(between).collect();
        for &(_, a, b) in &doorways {
            all[a].neighbours.push(b);
            all[b].neighbours.push(a);
        }
        Some(Self { all, doorways, start: place(start)?, goal: place(goal)? })
    }

    /// Corridors come as soon as they can, so that doors stand at rooms; and side branches before
    /// the route goes on, so that few doors are needed and keys lie off it.
    fn order(&self) -> Vec<usize> {
        let delay = |place: usize| match &self.all[place] {
            _ if place == self.goal => 3,
            Place { spot: None, .. } => 0,
            Place { on_route, .. } => 1 + u8::from(*on_route),
        };
        let (mut order, mut seen) = (Vec::new(), vec![false; self.all.len()]);
        let mut waiting = BinaryHeap::from([(Reverse(0), 0, self.start)]);
        seen[self.start] = true;
        while let Some((_, _, place)) = waiting.pop() {
            order.push(place);
            let fresh = self.all[place].neighbours.iter().filter(|next| !std::mem::replace(&mut seen[**next], true));
            waiting.extend(fresh.map(|next| (Reverse(delay(*next)), order.len(), *next)));
        }
        order
    }
}

/// The cells that can take a locked door, no two of them side by side. Where there are rooms, they
/// are at the ways into those.
fn doorways(ctx: &GenContext, rooms: &CellSet) -> CellSet {
    let mut fit = ctx.tiles.floor().passages();
    if !rooms.is_empty() {
        fit.intersect(&rooms.grown(false));
        fit.subtract(rooms);
    }
    ctx.mask().into_iter().for_each(|mask| fit.intersect(mask));
    let (doors, others): (Vec<_>, Vec<_>) = ctx.entities().values().partition(|entity| is_plain_door(entity));
    others.iter().for_each(|entity| fit.set(entity.at, false));
    let mut chosen = fit.emptied();
    for cell in doors.iter().map(|door| door.at).filter(|cell| fit.contains(*cell)).chain(fit.iter()) {
        chosen.set(cell, cell.neighbours().iter().all(|next| !chosen.contains(*next)));
    }
    chosen
}
