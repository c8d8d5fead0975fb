//! What can be walked to on a map, and digging a way to what cannot.

use std::collections::{BTreeMap, VecDeque};

use barrow_crawl::TerrainKinds;
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_procgen::cells::{CellSet, Wave};

/// The cells that can be walked to from one, doors or no doors.
pub(super) fn reachable(terrain: &Terrain, kinds: TerrainKinds, from: Cell) -> CellSet {
    let rect = terrain.rect();
    let (mut floor, mut last) = (CellSet::new(rect.w, rect.h), None);
    for (cell, symbol) in rect.cells().zip(terrain.symbols().read(rect)) {
        let (_, walkable) = *last.insert(
            last.filter(|(before, _)| *before == symbol).unwrap_or_else(|| (symbol, kinds.walkable(Some(symbol)))),
        );
        floor.set(cell, walkable);
    }
    let mut reached = floor.emptied();
    if floor.contains(from) {
        let mut wave = Wave::new(&floor, from);
        reached.set(from, true);
        while wave.advance() {
            wave.front().for_each(|cell| reached.set(cell, true));
        }
    }
    reached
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
