//! What can be walked to on a map, and digging a way to what cannot.

use std::collections::{BTreeMap, VecDeque};

use barrow_crawl::{Entities, Entity, EntityKind, TerrainKinds};
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_procgen::cells::{CellSet, Wave};

/// On a map with more gates than this, only the first are checked, since each takes two walks of the map.
const MOST_GATES: usize = 32;

fn floor_of(terrain: &Terrain, kinds: TerrainKinds) -> CellSet {
    let rect = terrain.rect();
    let (mut floor, mut last) = (CellSet::new(rect.w, rect.h), None);
    for (cell, symbol) in rect.cells().zip(terrain.symbols().read(rect)) {
        let (_, walkable) = *last.insert(
            last.filter(|(before, _)| *before == symbol).unwrap_or_else(|| (symbol, kinds.walkable(Some(symbol)))),
        );
        floor.set(cell, walkable);
    }
    floor
}

fn flood(floor: &CellSet, from: Cell) -> CellSet {
    let mut reached = floor.emptied();
    if floor.contains(from) {
        let mut wave = Wave::new(floor, from);
        reached.set(from, true);
        while wave.advance() {
            wave.front().for_each(|cell| reached.set(cell, true));
        }
    }
    reached
}

/// The cells that can be walked to from one, doors or no doors.
pub(super) fn reachable(terrain: &Terrain, kinds: TerrainKinds, from: Cell) -> CellSet {
    flood(&floor_of(terrain, kinds), from)
}

/// Whether it is a door that walking into does not open.
pub(super) fn is_gate(entity: &Entity) -> bool {
    matches!(&entity.kind, EntityKind::Door(door) if door.locked || door.gate.is_some())
}

/// Whether two gates are one lock: a loop is locked on each of its ways.
fn open_alike(a: &Entity, b: &Entity) -> bool {
    a.at == b.at || (is_gate(b) && a.kind.gate().is_some() && a.kind.gate() == b.kind.gate())
}

/// In words, how a change of a map changes what lies behind some gate, if it does.
pub(super) fn gate_harm(maps: [(&Terrain, &Entities); 2], kinds: TerrainKinds, from: Cell) -> Option<String> {
    let [(_, old), (_, new)] = maps;
    let mut gates =
        old.iter().filter(|(id, entity)| is_gate(entity) && new.contains_key(*id)).take(MOST_GATES).peekable();
    let floors = gates.peek().map(|_| maps.map(|(terrain, entities)| (floor_of(terrain, kinds), entities)))?;
    gates.find_map(|(gate, door)| {
        let [before, after] = floors.clone().map(|(mut floor, entities)| {
            entities.values().filter(|other| open_alike(door, other)).for_each(|other| floor.set(other.at, false));
            let start = entities.values().find(|entity| entity.kind == EntityKind::Start);
            flood(&floor, start.map_or(from, |start| start.at))
        });
        let standing = old.iter().filter(|(_, was)| floors[0].0.contains(was.at));
        let mut both =
            standing.filter_map(|(id, was)| Some((id, before.contains(was.at), after.contains(new.get(id)?.at))));
        let (id, _, is_reached) = both.find(|(_, before, after)| before != after)?;
        Some(if is_reached { format!("open a way around {gate}") } else { format!("put {id} behind {gate}") })
    })
}

/// The shortest way from a cell to one that `is_goal`, over cells that `may_cross`, the goal first.
pub(super) fn way(
    within: Rect,
    from: Cell,
    may_cross: impl Fn(Cell) -> bool,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let (mut came_from, mut waiting) = (BTreeMap::from([(from, None)]), VecDeque::from([from]));
    while let Some(cell) = waiting.pop_front() {
        if is_goal(cell) {
            return Some(std::iter::successors(Some(cell), |cell| *came_from.get(cell)?).collect());
        }
        for next in cell.neighbours().into_iter().filter(|next| within.contains(*next) && may_cross(*next)) {
            came_from.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                Some(cell)
            });
        }
    }
    None
}
