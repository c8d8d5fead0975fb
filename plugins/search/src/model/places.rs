//! Where the party can be, as far as anything can tell.

use std::collections::BTreeMap;

use barrow_crawl::{EntityKind, Floor};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir, Rect};

use super::vars::{VarId, Vars};
use crate::patches::{Cuts, Patches};
use crate::rules::Rules;
use crate::slice::Slice;
use crate::things::{Thing, Touch};

/// More single cells than this would take more memory than the states do.
const MOST_SINGLES: usize = 100_000;

/// A patch. Where a fight can begin without a step, the cell that the party would flee to is part of it.
pub struct Place {
    pub sheet: usize,
    /// One of its cells.
    pub cell: Cell,
    pub came_from: Option<Cell>,
    /// The numbers that say whether it can be entered.
    pub barrier: Vec<VarId>,
    /// Whether it can always be entered.
    pub is_firm: bool,
    /// Whether it is one of five on the same cell.
    pub is_turning: bool,
    /// The numbers of what entering it uses up: its items, and the one-shot triggers of its areas.
    pub shots: Vec<VarId>,
}

/// A level that the party might get to.
pub struct Sheet {
    pub level: Id,
    pub rect: Rect,
    pub patches: Patches,
    /// The first place of each patch.
    firsts: Vec<usize>,
}

pub struct Places {
    pub all: Vec<Place>,
    pub sheets: Vec<Sheet>,
    by_level: BTreeMap<Id, usize>,
}

fn single(cell: Cell) -> Rect {
    Rect::spanning(cell, cell)
}

impl Places {
    pub fn of(slice: &Slice, rules: &Rules, vars: &Vars) -> Result<Self, String> {
        let mut places = Self { all: Vec::new(), sheets: Vec::new(), by_level: BTreeMap::new() };
        for (level, floor) in slice.content.levels.iter().filter(|(level, _)| slice.levels.contains(*level)) {
            let turning = turning_rects(slice, rules, vars, level, floor);
            let mut cuts = cuts(slice, vars, level, floor);
            cuts.singles.extend(&turning);
            let most = MOST_SINGLES.saturating_sub(places.all.len());
            let patches = Patches::new(&floor.terrain, slice.content.terrain_kinds(), &cuts, most)
                .ok_or_else(|| format!("{level} has too many cells that must be told apart"))?;
            let (sheet, mut firsts) = (places.sheets.len(), Vec::new());
            for cell in patches.firsts.iter().copied() {
                firsts.push(places.all.len());
                let is_turning = turning.iter().any(|rect| rect.contains(cell));
                let ways_in = cell.neighbours().map(Some).into_iter().filter(|_| is_turning);
                for came_from in [None].into_iter().chain(ways_in) {
                    let (barrier, shots) = guards(rules, vars, level, floor, cell);
                    let is_firm = barrier.is_empty() && slice.content.terrain_kinds().walkable(floor.terrain.get(cell));
                    places.all.push(Place { sheet, cell, came_from, barrier, is_firm, is_turning, shots });
                }
            }
            places.by_level.insert(level.clone(), sheet);
            places.sheets.push(Sheet { level: level.clone(), rect: floor.terrain.rect(), patches, firsts });
        }
        Ok(places)
    }

    pub fn sheet_of(&self, level: &str) -> Option<usize> {
        self.by_level.get(level).copied()
    }

    /// The place of a party on a cell.
    pub fn at(&self, sheet: usize, cell: Cell, came_from: Option<Cell>) -> Option<usize> {
        let sheet = &self.sheets[sheet];
        let first = sheet.firsts[sheet.patches.at(cell)?];
        let way_in = || Dir::ALL.iter().position(|dir| Some(cell.step(*dir)) == came_from).map_or(0, |index| index + 1);
        Some(first + if self.all[first].is_turning { way_in() } else { 0 })
    }

    /// Every place that has a cell.
    pub fn on(&self, sheet: usize, cell: Cell) -> impl Iterator<Item = usize> + use<> {
        let first = self.at(sheet, cell, None);
        first.map_or(0..0, |first| first..first + if self.all[first].is_turning { 5 } else { 1 })
    }

    /// Which places have a cell in some rectangles of a level.
    pub fn over(&self, level: &str, rects: &[Rect]) -> Vec<bool> {
        let mut is_in = vec![false; self.all.len()];
        for (sheet, rect) in self.sheet_of(level).into_iter().flat_map(|sheet| rects.iter().map(move |at| (sheet, at)))
        {
            for (_, run) in self.sheets[sheet].patches.within(*rect) {
                self.on(sheet, run.min()).for_each(|place| is_in[place] = true);
            }
        }
        is_in
    }
}

fn cuts(slice: &Slice, vars: &Vars, level: &Id, floor: &Floor) -> Cuts {
    let mut cuts = Cuts::default();
    cuts.walls.extend(slice.walls.iter().filter(|(on, _)| on == level).map(|(_, cell)| *cell));
    for (id, area) in floor.areas.iter() {
        cuts.areas.push(area.rects.clone());
        // A party on ground that turns to wall can leave it only from its edge.
        if !vars.of_thing(&Thing::Terrain(level.clone(), id.clone())).is_empty() {
            cuts.floors.extend(&area.rects);
            cuts.singles.extend(&area.rects);
        }
    }
    for (_, cell) in slice.landings.iter().filter(|(on, _)| on == level) {
        if !slice.content.terrain_kinds().walkable(floor.terrain.get(*cell)) {
            cuts.floors.push(single(*cell));
            cuts.singles.push(single(*cell));
        }
    }
    for entity in floor.entities().values() {
        if let EntityKind::Monsters { guards: Some(area), .. } = &entity.kind {
            cuts.singles.extend(floor.areas.get(area).into_iter().flat_map(|area| &area.rects));
        }
        let is_met = matches!(
            entity.kind,
            EntityKind::Door(_) | EntityKind::Item { .. } | EntityKind::Goal | EntityKind::Monsters { .. }
        );
        cuts.singles.extend(is_met.then(|| single(entity.at)));
    }
    cuts.singles.extend(vars.is_timed().then(|| floor.terrain.rect()));
    cuts
}

/// The cells on which something else than a step can open an encounter.
fn turning_rects(slice: &Slice, rules: &Rules, vars: &Vars, level: &Id, floor: &Floor) -> Vec<Rect> {
    let spawns = |events: &[Thing]| {
        let cascade = rules.cascade(events, false);
        cascade.iter().flat_map(|rule| &rules.all[*rule].deeds).any(|(_, touch)| touch.fights)
    };
    if vars.is_timed() && spawns(&[Thing::Clock]) {
        return vec![floor.terrain.rect()];
    }
    let mut rects = Vec::new();
    for (id, entity) in floor.entities().iter() {
        let own = Touch::of_entity(level, id, entity, &slice.content).emits;
        let is_door = matches!(entity.kind, EntityKind::Door(_));
        rects.extend(entity.at.neighbours().map(single).into_iter().filter(|_| is_door && spawns(&own)));
        let mut by_use = if entity.kind.is_usable() { own } else { Vec::new() };
        by_use.push(Thing::Used(level.clone(), id.clone()));
        rects.extend(spawns(&by_use).then(|| single(entity.at)));
    }
    rects
}

/// A cell's barrier and its shots.
fn guards(rules: &Rules, vars: &Vars, level: &Id, floor: &Floor, cell: Cell) -> (Vec<VarId>, Vec<VarId>) {
    let (mut barrier, mut shots) = (Vec::new(), Vec::new());
    let named = |of: fn(Id, Id) -> Thing, id: &Id| vars.of_thing(&of(level.clone(), id.clone()));
    for (id, entity) in floor.on(cell) {
        match entity.kind {
            EntityKind::Door(_) => barrier.extend(named(Thing::Door, id).iter().chain(named(Thing::Shown, id))),
            EntityKind::Item { .. } => shots.extend(named(Thing::Entity, id)),
            _ => {}
        }
    }
    for (id, _) in floor.areas.iter().filter(|(_, area)| area.contains(cell)) {
        barrier.extend(named(Thing::Terrain, id));
        let listeners = rules.listeners(&Thing::Enters(level.clone(), id.clone())).iter().map(|rule| &rules.all[*rule]);
        shots.extend(listeners.filter(|rule| rule.is_one_shot()).flat_map(|rule| vars.of_thing(&rule.mark())));
    }
    (barrier, shots)
}
