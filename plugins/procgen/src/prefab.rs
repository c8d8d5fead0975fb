//! Copying a painted level into a map.

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir, Rect};
use barrow_engine::meta::Names;

use crate::cells::{CellSet, Parts};
use crate::naming::{Mention, THIS_LEVEL, rename, within};
use crate::region::squared_distance;
use crate::zones::is_barred;
use crate::{GenContext, Painted, RegionId, RegionKind, Shape, Sources};

/// A prefab in a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamped {
    /// The level that it is a copy of.
    pub level: Id,
    /// Its room.
    pub region: RegionId,
    /// Its cells, walls included.
    pub rect: Rect,
    /// The walkable cells on its edge, each with the way out.
    pub openings: Vec<(Cell, Dir)>,
    /// Its floor behind a gate, a lock or a secret door.
    pub closed: Shape,
}

impl Stamped {
    /// The slot of the blackboard that holds them all, as a `Vec`.
    pub const SLOT: &str = "stamps";

    /// The opening nearest to a cell, and the first cell outside it that is on a corridor's lane.
    pub(crate) fn way_out(&self, towards: Cell) -> Option<[Cell; 2]> {
        let &(opening, out) = self.openings.iter().min_by_key(|(cell, _)| squared_distance(*cell, towards))?;
        let next = opening.step(out);
        let along = if matches!(out, Dir::East | Dir::West) { next.x } else { next.y };
        Some([opening, if along % 2 == 1 { next } else { next.step(out) }])
    }
}

/// A prefab's cells with the lanes around it, which stay free so that a corridor can reach every opening.
pub(crate) fn clearance(rect: Rect) -> Rect {
    Rect::spanning(rect.min() - Cell::new(1, 1), Cell::new(rect.right() | 1, rect.bottom() | 1))
}

/// One of the eight ways to turn and mirror a rectangle from `(0, 0)`. Odd ones swap its sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    number: usize,
    from: Rect,
}

impl Turn {
    pub const COUNT: usize = 8;

    pub fn new(number: usize, from: Rect) -> Self {
        Self { number, from }
    }

    pub fn rect(self) -> Rect {
        if self.number & 1 == 1 { Rect::new(0, 0, self.from.h, self.from.w) } else { self.from }
    }

    pub fn cell(self, cell: Cell) -> Cell {
        let mirrored = Cell::new(self.from.w - 1, self.from.h - 1) - cell;
        let x = if self.number & 2 == 0 { cell.x } else { mirrored.x };
        let y = if self.number & 4 == 0 { cell.y } else { mirrored.y };
        if self.number & 1 == 1 { Cell::new(y, x) } else { Cell::new(x, y) }
    }
}

impl Painted {
    /// The walkable cells on its edge, but for its corners.
    pub(crate) fn openings(&self, sources: &Sources) -> Vec<Cell> {
        let Rect { w, h, .. } = self.terrain.rect();
        let across = (1..w - 1).flat_map(|x| [Cell::new(x, 0), Cell::new(x, h - 1)]);
        let down = (1..h - 1).flat_map(|y| [Cell::new(0, y), Cell::new(w - 1, y)]);
        let is_open = |cell: &Cell| w.min(h) > 2 && sources.terrain_kinds().walkable(self.terrain.get(*cell));
        across.chain(down).filter(is_open).collect()
    }

    /// Its floor that cannot be reached from an opening by opening plain doors.
    fn closed(&self, mut floor: CellSet, openings: &[Cell], ctx: &GenContext) -> CellSet {
        let mut closed = floor.clone();
        self.entities.values().filter(|entity| is_barred(entity)).for_each(|door| floor.set(door.at, false));
        let (parts, mut ways_in) = (Parts::of(&floor, ctx.progress()), floor.emptied());
        openings.iter().for_each(|cell| ways_in.set(*cell, true));
        let mut is_open = vec![false; parts.sizes().len()];
        parts.runs().for_each(|(run, part)| is_open[part] |= run.cells().any(|cell| ways_in.contains(cell)));
        parts.retain(&mut closed, |part| !is_open[part]);
        closed
    }
}

/// Copies a prefab so that its corner is `at`. All its names get `name` before them.
pub(crate) fn stamp(ctx: &mut GenContext, (id, level): (&Id, &Painted), name: &Id, turn: Turn, at: Cell) -> Stamped {
    let (sources, own, rect) = (ctx.sources().clone(), level.terrain.rect(), turn.rect().moved(at));
    let place = |cell| turn.cell(cell) + at;
    let mut floor = CellSet::new(own.w, own.h);
    for (cell, symbol) in own.cells().filter_map(|cell| Some((cell, level.terrain.get(cell)?))) {
        let walkable = sources.terrain_kinds().walkable(Some(symbol));
        floor.set(cell, walkable);
        ctx.tiles.set(place(cell), symbol, walkable);
    }
    let openings = level.openings(&sources);
    let inside: Shape = floor.iter().filter(|cell| own.grown(-1).contains(*cell)).map(place).collect();
    let cells = if inside.rects().is_empty() { floor.iter().map(place).collect() } else { inside };
    let closed = level.closed(floor.clone(), &openings, ctx);
    floor.subtract(&closed);
    level.entities.values().for_each(|entity| floor.set(entity.at, false));
    let region = ctx.add_region(RegionKind::Room, cells.bounds(), cells);
    ctx.give_role(region, name);
    let spot = floor.iter().min_by_key(|cell| (!own.grown(-1).contains(*cell), squared_distance(*cell, own.centre())));
    ctx.place(name.clone(), Entity::new(spot.map_or(ctx.regions()[region].anchor(), place), EntityKind::Marker));

    for (area, cells) in level.areas.iter() {
        let rects = cells.rects.iter().map(|rect| rect.intersection(own)).filter(|rect| !rect.is_empty());
        let turned =
            |rect: Rect| Rect::spanning(place(rect.min()), place(Cell::new(rect.right() - 1, rect.bottom() - 1)));
        ctx.add_to_area(&within(name, area), rects.map(turned));
    }
    copy_things(ctx, (id, level), name, &place);
    let way_out = |cell: Cell| Some((cell, Dir::ALL.into_iter().find(|dir| !rect.contains(cell.step(*dir)))?));
    let openings = openings.into_iter().map(place).filter_map(way_out).collect();
    Stamped { level: id.clone(), region, rect, openings, closed: closed.iter().map(place).collect() }
}

/// Copies the entities, the triggers and the flags, with the links between them.
fn copy_things(ctx: &mut GenContext, (id, level): (&Id, &Painted), name: &Id, place: &dyn Fn(Cell) -> Cell) {
    let new = |(kind, of_level, old): Mention| match kind {
        Names::Level if old == id => Some(THIS_LEVEL.into()),
        Names::Flag if level.wiring.flags.contains_key(old) => Some(within(name, old)),
        _ => (of_level == Some(id)).then(|| within(name, old)),
    };
    for (own, entity) in level.entities.iter().filter(|(_, entity)| level.terrain.rect().contains(entity.at)) {
        let mut copy = Entity { at: place(entity.at), layer: None, ..Entity::clone(entity) };
        rename(&mut copy.kind, Some(id), new);
        copy.move_points(place);
        // A prefab's start is there to try it out alone.
        if copy.kind == EntityKind::Start {
            copy.kind = EntityKind::Marker;
        }
        ctx.place(within(name, own), copy);
    }
    let wiring = ctx.wiring_mut();
    wiring.flags.extend(level.wiring.flags.iter().map(|(flag, value)| (within(name, flag), value.clone())));
    for mut trigger in level.wiring.triggers.iter().cloned() {
        rename(&mut trigger, None, new);
        trigger.id = within(name, &trigger.id);
        wiring.triggers.push(trigger);
    }
}
