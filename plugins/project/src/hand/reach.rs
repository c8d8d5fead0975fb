//! What can be walked to on a map, and digging a way to what cannot.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use barrow_crawl::{Entities, Entity, EntityKind, TerrainKinds};
use barrow_engine::grid::{Cell, ChunkGrid, Rect, Terrain};
use barrow_procgen::cells::CellSet;
use pathfinding::prelude::bfs;

/// On a map with more gates than this, only the first are checked, since each takes two walks of the map.
const MOST_GATES: usize = 32;

/// The walks of one map that are remembered take no more bytes than this.
const MOST_BYTES: usize = 24 << 20;

/// Makes `floor` say which cells of a rectangle can be walked on.
pub(super) fn mark_floor(floor: &mut CellSet, terrain: &Terrain, kinds: TerrainKinds, cells: Rect) {
    let cells = cells.intersection(terrain.rect());
    for (y, row) in (cells.y..).zip(terrain.symbols().read(cells).chunks(cells.w.max(1) as usize)) {
        let mut x = cells.x;
        for run in row.chunk_by(|a, b| a == b) {
            floor.fill(Rect::new(x, y, run.len() as i32, 1), kinds.walkable(Some(run[0])));
            x += run.len() as i32;
        }
    }
}

#[derive(Default)]
struct Remembered {
    /// The generated map's own floor, with the symbols that were walkable then.
    floor: Option<(Vec<char>, CellSet)>,
    /// Each floor and cell with what is reached, the one that was last asked for first.
    walks: VecDeque<(CellSet, Cell, Arc<CellSet>)>,
}

/// Remembers the walks of a map. Hand edits are laid again after each stroke, and most walks are then as they were.
#[derive(Clone, Default)]
pub(super) struct Walks(Arc<Mutex<Remembered>>);

impl fmt::Debug for Walks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Walks")
    }
}

impl Walks {
    fn with<R>(&self, ask: impl FnOnce(&mut Remembered) -> R) -> R {
        ask(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The cells that can be walked on in `terrain`, which is the generated `base` with some changes.
    pub fn floor(&self, base: &Terrain, terrain: &Terrain, kinds: TerrainKinds) -> CellSet {
        let walkable = Vec::from_iter(kinds.all().filter(|(_, kind)| kind.walkable).map(|(symbol, _)| symbol));
        let known = self.with(|it| it.floor.clone().filter(|(then, _)| *then == walkable));
        let mut floor = known.map(|(_, floor)| floor).unwrap_or_else(|| {
            let mut floor = CellSet::new(base.rect().w, base.rect().h);
            mark_floor(&mut floor, base, kinds, base.rect());
            self.with(|it| it.floor = Some((walkable, floor.clone())));
            floor
        });
        for key in base.symbols().changed_keys(terrain.symbols()) {
            mark_floor(&mut floor, terrain, kinds, ChunkGrid::<char>::rect_of(key));
        }
        floor
    }

    /// The cells of a floor that can be walked to from one, doors or no doors.
    pub fn reached(&self, floor: &CellSet, from: Cell) -> Arc<CellSet> {
        let known = self.with(|it| {
            let place = it.walks.iter().position(|(walked, start, _)| *start == from && walked == floor)?;
            it.walks.remove(place)
        });
        let walk = known.unwrap_or_else(|| (floor.clone(), from, Arc::new(floor.part_at(from))));
        let reached = walk.2.clone();
        self.with(|it| {
            it.walks.push_front(walk);
            it.walks.truncate((MOST_BYTES / (2 * floor.bytes()).max(1)).min(512));
        });
        reached
    }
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
pub(super) fn gate_harm(maps: [(&CellSet, &Entities); 2], walks: &Walks, from: Cell) -> Option<String> {
    let [(old_floor, old), (_, new)] = maps;
    let gates = old.iter().filter(|(id, entity)| is_gate(entity) && new.contains_key(*id));
    gates.take(MOST_GATES).find_map(|(gate, door)| {
        let [before, after] = maps.map(|(floor, entities)| {
            let mut floor = floor.clone();
            entities.values().filter(|other| open_alike(door, other)).for_each(|other| floor.set(other.at, false));
            let start = entities.values().find(|entity| entity.kind == EntityKind::Start);
            walks.reached(&floor, start.map_or(from, |start| start.at))
        });
        let mut standing = old.iter().filter(|(_, was)| old_floor.contains(was.at));
        standing.find_map(|(id, was)| {
            let is_reached = after.contains(if old.is_same(new) { was.at } else { new.get(id)?.at });
            let harm =
                || if is_reached { format!("open a way around {gate}") } else { format!("put {id} behind {gate}") };
            (before.contains(was.at) != is_reached).then(harm)
        })
    })
}

/// The shortest way from a cell to one that `is_goal`, over cells that `may_cross`.
pub(super) fn way(
    within: Rect,
    from: Cell,
    may_cross: impl Fn(Cell) -> bool,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    let onward = |cell: &Cell| cell.neighbours().into_iter().filter(|next| within.contains(*next) && may_cross(*next));
    bfs(&from, onward, |cell| is_goal(*cell))
}
