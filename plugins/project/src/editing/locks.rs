//! Putting a hex puzzle on a door.

use std::cmp::Reverse;

use barrow_crawl::{Entity, EntityKind};
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_procgen::cells::{CellSet, Wave};

use super::LevelEdit;

impl LevelEdit<'_> {
    /// Where the party comes onto this level: its start, or else where stairs of other levels lead.
    fn entrance(&self) -> Option<Cell> {
        let entities = &self.played.entities;
        let arrival = |entity: &Entity| match &entity.kind {
            EntityKind::Stairs(stairs) if stairs.level == *self.id => entities.get(&stairs.to),
            _ => None,
        };
        let others = self.project.levels.iter().filter(|(id, _)| *id != self.id);
        let mut arrivals = others.flat_map(|(_, level)| level.entities.values()).filter_map(|entity| arrival(entity));
        // Every way in that is not behind the door will do, and the first level is the likeliest to be before it.
        let from_start =
            self.project.levels.get(&self.project.manifest.start).filter(|_| self.project.manifest.start != *self.id);
        let start = entities.values().find(|entity| entity.kind == EntityKind::Start);
        let first = || from_start?.entities.values().find_map(|entity| arrival(entity));
        start.or_else(first).or_else(|| arrivals.next()).map(|entity| entity.at)
    }

    /// A free cell next to a door, on the side from which the party comes, or else on the roomier one.
    fn cell_before(&self, door: Cell) -> Option<Cell> {
        let (terrain, kinds) = (&self.played.terrain, self.project.manifest.terrain_kinds());
        let mut floor = CellSet::new(terrain.rect().w, terrain.rect().h);
        terrain.rect().cells().for_each(|cell| floor.set(cell, cell != door && kinds.walkable(terrain.get(cell))));
        let mut sides: Vec<_> = door.neighbours().into_iter().filter(|cell| floor.contains(*cell)).collect();
        sides.sort_by_cached_key(|side| {
            let mut wave = Wave::new(&floor, *side);
            Reverse(std::iter::from_fn(|| wave.advance().then(|| wave.front().count())).sum::<usize>())
        });
        if let Some(entrance) = self.entrance() {
            let mut wave = Wave::new(&floor, entrance);
            while !sides.iter().any(|cell| wave.has_reached(*cell)) && wave.advance() {}
            if sides.iter().any(|cell| wave.has_reached(*cell)) {
                sides.retain(|cell| wave.has_reached(*cell));
            }
        }
        let is_taken =
            |entity: &Entity| entity.kind.is_usable() || matches!(entity.kind, EntityKind::Door(_) | EntityKind::Goal);
        sides
            .into_iter()
            .find(|cell| !self.played.entities.values().any(|entity| entity.at == *cell && is_taken(entity)))
    }

    /// Places a puzzle before a door, locks the door, and has the solution open it. Returns the new entity's id.
    pub fn put_puzzle_on(&mut self, door: &Id, puzzle: &Id) -> Result<Id, String> {
        let at = self.played.entities.get(door).ok_or_else(|| format!("there is no door {door}"))?.at;
        let at = self.cell_before(at).ok_or_else(|| format!("there is no free cell before {door} for the puzzle"))?;
        let id = self.place(Entity::new(
            at,
            EntityKind::Puzzle { puzzle: Some(puzzle.clone()), flag: Id::default(), board: None },
        ))?;
        let mut played = self.played.clone();
        played.entities.extend(self.level()?.entities.get(&id).map(|entity| (id.clone(), entity.clone())));
        LevelEdit { project: self.project, id: self.id, played: &played, ids: self.ids }.link(&id, door)?;
        Ok(id)
    }
}
