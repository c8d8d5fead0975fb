//! Turns a change of a level as it is played back into hand edits.

use barrow_crawl::{Entity, TerrainKinds};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, ChunkGrid, Rect, Terrain};

use super::reach::is_gate;
use super::{Anchor, Base, HandEdits, Laid, Patch, UNTOUCHED};
use crate::editing::Things;
use crate::{Level, Project};

/// The smallest rectangle around the cells within `rect` in which two terrains differ.
fn differing(a: &Terrain, b: &Terrain, rect: Rect, counts: impl Fn(Cell) -> bool) -> Rect {
    let parts = a.symbols().changed_keys(b.symbols()).map(|key| ChunkGrid::<char>::rect_of(key).intersection(rect));
    let cells = parts.flat_map(|part| part.cells().zip(a.symbols().read(part).into_iter().zip(b.symbols().read(part))));
    cells
        .filter(|(cell, (a, b))| a != b && counts(*cell))
        .fold(Rect::default(), |all, (cell, _)| all.union(Rect::spanning(cell, cell)))
}

fn rows(terrain: &Terrain, cells: Rect, keeps: impl Fn(Cell) -> bool) -> Terrain {
    Terrain::from_fn(cells.w, cells.h, |at| {
        terrain.get(cells.min() + at).filter(|_| keeps(cells.min() + at)).unwrap_or(UNTOUCHED)
    })
}

/// A stroke becomes one patch, together with the patches that it touches. Within a locked region it changes that.
fn fold_terrain(edits: &mut HandEdits, base: &Base, before: &Laid, after: &Terrain, kinds: TerrainKinds) {
    let placed =
        || edits.patches.iter().zip(&before.patches).filter_map(|(patch, cells)| Some((patch.locked, (*cells)?)));
    let locks: Vec<Rect> = placed().filter(|(locked, _)| *locked).map(|(_, cells)| cells).collect();
    let is_free = |cell| !locks.iter().any(|lock| lock.contains(cell));
    let mut stroke = differing(&before.level.terrain, after, after.rect(), is_free);
    let touches = |stroke: Rect, cells: Rect| !stroke.is_empty() && !stroke.grown(1).intersection(cells).is_empty();
    while let Some((_, cells)) =
        placed().find(|(locked, cells)| !locked && touches(stroke, *cells) && stroke.union(*cells) != stroke)
    {
        stroke = stroke.union(cells);
    }
    let mut cells = before.patches.iter();
    edits.patches.retain_mut(|patch| match cells.next().copied().flatten() {
        Some(cells) if patch.locked => {
            patch.rows = rows(after, cells, |_| true);
            true
        }
        cells => cells.is_none_or(|cells| !touches(stroke, cells)),
    });
    let cells = differing(&base.terrain, after, stroke, is_free);
    if !cells.is_empty() {
        let is_edited = |cell| is_free(cell) && after.get(cell) != base.terrain.get(cell);
        let mut carved = cells.cells().filter(|cell| is_edited(*cell) && kinds.walkable(after.get(*cell))).peekable();
        let origin = carved.peek().and_then(|_| base.origin(after, kinds));
        let joined = origin
            .map(|origin| base.walks.reached(&base.walks.floor(&base.terrain, after, kinds), origin))
            .is_some_and(|reached| carved.any(|cell| reached.contains(cell)));
        edits.patches.push(Patch {
            at: cells.min(),
            anchor: base.anchor_for(cells),
            locked: false,
            joined,
            made_on: base.mark,
            rows: rows(after, cells, is_edited),
        });
    }
}

fn anchored(base: &Base, id: &Id, cells: Rect) -> Option<(Id, Anchor)> {
    Some((id.clone(), base.anchor_for(cells)?))
}

fn fold_things(level: &mut Level, edits: &mut HandEdits, base: &Base, before: &Level, after: &Level) {
    let ids = || {
        before.entities.keys().chain(after.entities.keys()).take_while(|_| !before.entities.is_same(&after.entities))
    };
    for id in ids().filter(|id| before.entities.get(*id) != after.entities.get(*id)) {
        let (now, generated) = (after.entities.get(id), base.entities.get(id));
        level.entities.remove(id);
        edits.entities.remove(id);
        edits.removed.remove(id);
        edits.removed.extend((now.is_none() && generated.is_some()).then(|| id.clone()));
        if let Some(entity) = now.filter(|now| Some(*now) != generated) {
            level.entities.insert(id.clone(), entity.clone());
            edits.entities.extend(anchored(base, id, Rect::spanning(entity.at, entity.at)));
        }
    }
    for id in before.areas.keys().chain(after.areas.keys()).filter(|id| before.areas.get(*id) != after.areas.get(*id)) {
        level.areas.remove(id);
        edits.areas.remove(id);
        if let Some(area) = after.areas.get(id).filter(|now| Some(*now) != base.areas.get(id)) {
            level.areas.insert(id.clone(), area.clone());
            edits.areas.extend(anchored(base, id, area.bounds()));
        }
    }
}

impl Project {
    /// Runs `change` with a generated level standing in the project as the plain level that it is
    /// played as, and keeps what that changed as hand edits. After an error the project is half changed.
    pub fn edit_as_played<R>(
        &mut self,
        id: &Id,
        base: Option<&Base>,
        change: impl FnOnce(&mut Self) -> Result<R, String>,
    ) -> Result<R, String> {
        let Some(((written, mut from), base)) =
            self.levels.get(id).and_then(|level| Some((level.clone(), level.generated.clone()?))).zip(base)
        else {
            return change(self);
        };
        let before = written.laid_on(base, self.manifest.terrain_kinds());
        self.levels.insert(id.clone(), Level { generated: None, ..before.level.clone() }.into());
        let result = change(self)?;
        let Some(after) = self.levels.get(id).cloned() else { return Ok(result) };
        if after.terrain.rect() != base.terrain.rect() {
            return Err("a generated level has the size of its pipeline: change that, or bake the level first".into());
        }
        if let Some(role) = base.areas.keys().find(|role| !after.areas.contains_key(*role)) {
            return Err(format!("{role} is a role that the pipeline gives out, so it cannot be deleted here"));
        }
        let mut level = Level {
            terrain: written.terrain.clone(),
            areas: written.areas.clone(),
            entities: written.entities.clone(),
            ..Level::clone(&after)
        };
        if before.level.terrain != after.terrain {
            fold_terrain(&mut from.edits, base, &before, &after.terrain, self.manifest.terrain_kinds());
        }
        fold_things(&mut level, &mut from.edits, base, &before.level, &after);
        self.levels.insert(id.clone(), Level { generated: Some(from), ..level }.into());
        Ok(result)
    }
}

impl Level {
    /// Makes the map, with the hand edits that fit it, the level's own.
    pub fn bake(&mut self, base: &Base, kinds: TerrainKinds) {
        *self = Self { generated: None, ..self.laid_on(base, kinds).level };
    }

    /// Keeps some cells as they are played now, with the entities on them, whatever map is generated later.
    pub fn lock(&mut self, base: &Base, kinds: TerrainKinds, cells: Rect) {
        let (played, cells) = (self.laid_on(base, kinds), cells.intersection(base.terrain.rect()));
        let Some(from) = self.generated.as_mut().filter(|_| !cells.is_empty()) else { return };
        let mut placed = played.patches.iter();
        from.edits
            .patches
            .retain(|_| placed.next().copied().flatten().is_none_or(|patch| patch.intersection(cells) != patch));
        let rows = rows(&played.level.terrain, cells, |_| true);
        from.edits.patches.push(Patch {
            at: cells.min(),
            anchor: None,
            locked: true,
            joined: true,
            made_on: base.mark,
            rows,
        });
        // What the game's course depends on goes with each map: gates, puzzles, and all that has a name of its own.
        let is_filling = |id: &Id, entity: &Entity| {
            id.ends_with(&format!("_{}_{}", entity.at.x, entity.at.y)) && !is_gate(entity) && !entity.kind.is_usable()
        };
        let inside = played.level.entities.iter().filter(|(_, entity)| cells.contains(entity.at));
        for (id, entity) in inside.filter(|(id, entity)| !base.entities.contains_key(*id) || is_filling(id, entity)) {
            from.edits.entities.remove(id);
            self.entities.insert(id.clone(), entity.clone());
        }
    }

    /// Makes some of the map's entities and areas the level's own, so that their fields can be changed.
    pub fn take_over(&mut self, base: &Base, things: &Things) {
        let Some(from) = &mut self.generated else { return };
        for (id, entity) in things.entities.iter().filter_map(|id| base.entities.get_key_value(id)) {
            self.entities.insert(id.clone(), entity.clone());
            from.edits.entities.extend(anchored(base, id, Rect::spanning(entity.at, entity.at)));
        }
        for (id, area) in things.areas.iter().filter_map(|id| base.areas.get_key_value(id)) {
            self.areas.insert(id.clone(), area.clone());
            from.edits.areas.extend(anchored(base, id, area.bounds()));
        }
    }

    /// Takes back one patch. Of a locked region's entities, those go that the map has anyway.
    pub fn discard_patch(&mut self, base: &Base, index: usize) {
        let Some(from) = self.generated.as_mut().filter(|from| index < from.edits.patches.len()) else { return };
        let patch = from.edits.patches.remove(index);
        let cells = patch.rows.rect().moved(patch.at);
        self.entities
            .retain(|id, entity| !(patch.locked && cells.contains(entity.at) && base.entities.get(id) == Some(entity)));
    }

    /// Takes back whatever was done by hand to an entity: it is as the map has it, or gone.
    pub fn discard_entity(&mut self, id: &Id) {
        self.entities.remove(id);
        if let Some(from) = &mut self.generated {
            from.edits.entities.remove(id);
            from.edits.removed.remove(id);
        }
    }

    /// The same for an area.
    pub fn discard_area(&mut self, id: &Id) {
        self.areas.remove(id);
        self.generated.iter_mut().for_each(|from| _ = from.edits.areas.remove(id));
    }
}
