//! A piece of a level that was copied: cells of several layers, with entities and areas.

use barrow_crawl::{Area, Entities, EntityKind};
use barrow_engine::Id;
use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_engine::meta::Names;
use barrow_engine::shared::Shared;
use barrow_tiles::{Grid, Layer, LayerKind, Shape, TerrainLayer, TileGrid, tree};

use super::shapes::keep_shapes;
use super::target::rescaled;
use super::wiring::Wiring;
use super::{Ink, LevelEdit, Region, Stamp, Target, Things, Turn};
use crate::rename::rekey;
use crate::{Level, Name, Project};

/// Some of a level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Its cells, which are none if it is only some things.
    pub region: Region,
    /// The grid that those cells are of.
    pub grid: Grid,
    /// The layers whose cells it takes.
    pub targets: Vec<Target>,
    /// Its entities and areas.
    pub things: Things,
    /// The layers whose shapes it takes, where those lie wholly in its cells.
    pub shapes: Vec<Id>,
}

impl Part {
    /// The smallest rectangle that holds it.
    pub fn frame(&self, level: &Level) -> Rect {
        if self.region.is_empty() { self.things.bounds(level) } else { self.region.bounds() }
    }

    fn cells_on(&self, grid: &Grid) -> Region {
        if grid.cell == self.grid.cell {
            return self.region.clone();
        }
        self.region.rects().into_iter().map(|rect| rescaled(rect, &self.grid, grid)).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Patch {
    target: Target,
    /// The layer that it came from, without its cells, for a level that has no such layer.
    layer: Option<Layer>,
    /// How many of its cells lie along one of the clip's.
    grid: Grid,
    stamp: Stamp,
}

/// A copied part of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub(super) source: Id,
    /// It was cut out, so that pasting it moves it and its names go with it.
    pub is_cut: bool,
    grid: Grid,
    /// Where it was. Entities and areas keep the cells that they had there.
    frame: Rect,
    turns: Vec<Turn>,
    region: Region,
    patches: Vec<Patch>,
    pub(super) entities: Entities,
    /// Those of them that a pipeline makes.
    pub(super) generated: Vec<Id>,
    pub(super) areas: Vec<(Id, Area)>,
    pub(super) wiring: Wiring,
    /// Layers with only the shapes that it has, which count from its corner.
    pub(super) shapes: Vec<Layer>,
}

fn emptied(mut layer: Layer) -> Layer {
    match &mut layer.kind {
        LayerKind::Tiles(tiles) => tiles.rows = TileGrid::default(),
        LayerKind::Terrain(terrain) => (terrain.cells, terrain.frozen) = (Some(Terrain::default()), None),
        _ => {}
    }
    layer
}

pub(super) fn shapes_in(layers: &mut [Layer]) -> impl Iterator<Item = &mut Shape> {
    layers.iter_mut().flat_map(|layer| match &mut layer.kind {
        LayerKind::Shapes(layer) => layer.shapes.as_mut_slice(),
        _ => &mut [],
    })
}

impl Clip {
    /// Copies a part of a level, which is given as it is played.
    pub fn copy(project: &Project, id: &Id, level: &Level, part: &Part) -> Self {
        let frame = part.frame(level);
        let patches = part.targets.iter().map(|target| {
            let grid = target.grid(level);
            let layer = target.layer().and_then(|id| tree::find(&level.layers, id)).cloned().map(emptied);
            let stamp = target.copy(level, &part.cells_on(&grid), rescaled(frame, &part.grid, &grid));
            Patch { target: target.clone(), layer, grid, stamp }
        });
        let entities = part.things.entities.iter().filter_map(|id| Some((id.clone(), level.entities.get(id)?.clone())));
        let entities = Shared::new(entities.collect());
        let mut shapes = Vec::from_iter(part.shapes.iter().filter_map(|id| tree::find(&level.layers, id)).cloned());
        shapes.iter_mut().for_each(|layer| keep_shapes(layer, &level.grid, &part.region, true));
        shapes.retain(|layer| matches!(&layer.kind, LayerKind::Shapes(layer) if !layer.shapes.is_empty()));
        shapes_in(&mut shapes).for_each(|shape| shape.shift(level.grid.shape_step(frame.min()).map(|by| -by)));
        let is_generated = |entity: &&Id| project.levels.get(id).is_some_and(|it| !it.entities.contains_key(*entity));
        Self {
            source: id.clone(),
            is_cut: false,
            generated: part.things.entities.iter().filter(is_generated).cloned().collect(),
            grid: part.grid,
            frame,
            turns: Vec::new(),
            region: part.region.moved(Cell::default() - frame.min()),
            patches: patches.filter(|patch| !patch.stamp.marks().is_empty()).collect(),
            areas: part.things.areas.iter().filter_map(|id| Some((id.clone(), level.areas.get(id)?.clone()))).collect(),
            wiring: Wiring::of(project, id, &entities, &part.things),
            entities,
            shapes,
        }
    }

    /// Follows a rename in the project, so that it still names what it did.
    pub fn rename(&mut self, old: &Name, new: &Id) {
        let layers = self.patches.iter_mut().filter_map(|patch| patch.layer.as_mut()).chain(&mut self.shapes);
        layers.for_each(|layer| old.replace_in(layer, new));
        // It may hold something that has left its level since, and that has the new name.
        let is_own = old.level.as_ref() == Some(&self.source) && old.kind.is_in_level();
        if is_own && self.things().names(&self.source).contains(&Name { id: new.clone(), ..old.clone() }) {
            return;
        }
        old.replace_in_entities(&self.source, &mut self.entities, new);
        self.wiring.rename(old, new);
        let follow = |id: &mut Id| *id = if *id == old.id { new } else { &*id }.clone();
        match old.kind {
            Names::Tileset => self.patches.iter_mut().for_each(|patch| patch.stamp.rename_tileset(&old.id, new)),
            Names::Level => follow(&mut self.source),
            Names::Area if is_own => self.areas.iter_mut().for_each(|(id, _)| follow(id)),
            Names::Entity if is_own => {
                rekey(&mut self.entities, &old.id, new);
                self.generated.retain(|id| *id != old.id);
            }
            _ => {}
        }
    }

    /// Whether there is nothing in it.
    pub fn is_empty(&self) -> bool {
        self.patches.is_empty() && self.entities.is_empty() && self.areas.is_empty() && self.shapes.is_empty()
    }

    /// Its width and height.
    pub fn size(&self) -> Cell {
        self.turns.iter().fold(Cell::new(self.frame.w, self.frame.h), |size, turn| turn.size(size))
    }

    /// Its cells, from (0, 0). There are none if it is only some things.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// Its entities and areas.
    pub fn things(&self) -> Things {
        let areas = self.areas.iter().map(|(id, _)| id.clone());
        Things { entities: self.entities.keys().cloned().collect(), areas: areas.collect() }
    }

    /// How many entities it has.
    pub fn entity_count(&self) -> usize {
        self.entities.len()
    }

    /// Whether it is the cells of one layer and nothing else, and so can go to any layer of that sort.
    pub fn fits(&self, target: &Target) -> bool {
        matches!(&self.patches[..], [only] if only.target.is_terrain() == target.is_terrain())
            && self.entities.is_empty()
            && self.areas.is_empty()
            && self.shapes.is_empty()
    }

    /// The clip flipped or turned.
    pub fn turned(&self, turn: Turn) -> Self {
        let (mut turned, size) = (self.clone(), self.size());
        turned.region = self.region.rects().into_iter().map(|rect| turn.rect(rect, size)).collect();
        turned.patches.iter_mut().for_each(|patch| patch.stamp = patch.stamp.turned(turn));
        let middles = [size, turn.size(size)].map(|size| self.grid.shape_step(size).map(|side| side / 2.0));
        shapes_in(&mut turned.shapes).for_each(|shape| turn.shape(shape, &self.grid, middles));
        turned.turns.push(turn);
        turned
    }

    /// Where some cells of the level that it came from go, with the clip's corner at a cell.
    fn carried(&self, rect: Rect, at: Cell) -> Rect {
        let start = (rect.moved(Cell::default() - self.frame.min()), Cell::new(self.frame.w, self.frame.h));
        self.turns.iter().fold(start, |(rect, size), turn| (turn.rect(rect, size), turn.size(size))).0.moved(at)
    }
}

impl LevelEdit<'_> {
    /// Clears the cells of a part.
    pub fn clear(&mut self, part: &Part) -> Result<(), String> {
        let level = self.level()?;
        for target in &part.targets {
            let region = part.cells_on(&target.grid(level));
            let blank = target.blank(level, &region);
            target.paint(level, &region, &blank.into());
        }
        for id in &part.shapes {
            tree::find_mut(&mut level.layers, id)
                .into_iter()
                .for_each(|layer| keep_shapes(layer, &level.grid, &part.region, false));
        }
        Ok(())
    }

    /// Takes a part out of the level. Whatever names its things is left, for when it is put down again.
    pub fn cut(&mut self, part: &Part) -> Result<Clip, String> {
        let clip = Clip { is_cut: true, ..Clip::copy(self.project, self.id, self.played, part) };
        self.clear(part)?;
        self.lift(&part.things)?;
        Ok(clip)
    }

    /// The layer that a patch goes to: the one of its id, which is added if the level lacks it.
    fn target_for(&mut self, patch: &Patch) -> Result<Target, String> {
        let Some(layer) = &patch.layer else { return Ok(Target::Ground) };
        let layers = &mut self.level()?.layers;
        let is_alike = |other: &Layer| match &other.kind {
            LayerKind::Tiles(_) => !patch.target.is_terrain(),
            LayerKind::Terrain(TerrainLayer { cells, .. }) => patch.target.is_terrain() && cells.is_some(),
            _ => false,
        };
        let mut id = layer.id.clone();
        if !tree::find(layers, &id).is_some_and(is_alike) {
            id = tree::fresh_id(layers, &id);
            let place = super::over_ground(layers);
            tree::insert(layers, &place, Layer { id: id.clone(), ..layer.clone() }).map_err(|why| why.to_string())?;
        }
        Ok(if patch.target.is_terrain() { Target::Cells(id) } else { Target::Tiles(id) })
    }

    /// Each goes to the layer of shapes that has the id of its own, which is added if the level lacks it.
    fn put_shapes(&mut self, clip: &Clip, at: Cell) -> Result<(), String> {
        let (level, mut layers) = (self.level()?, clip.shapes.clone());
        shapes_in(&mut layers).for_each(|shape| shape.shift(level.grid.shape_step(at)));
        for layer in layers {
            match (tree::find_mut(&mut level.layers, &layer.id), &layer.kind) {
                (Some(own @ Layer { locked: true, kind: LayerKind::Shapes(_), .. }), _) => {
                    return Err(format!("the layer {} is locked", own.label()));
                }
                (Some(Layer { kind: LayerKind::Shapes(own), .. }), LayerKind::Shapes(new)) => own.append(new),
                _ => {
                    let layer = Layer { id: tree::fresh_id(&level.layers, &layer.id), ..layer };
                    tree::insert(&mut level.layers, &tree::Place::TOP, layer).map_err(|why| why.to_string())?;
                }
            }
        }
        Ok(())
    }

    /// Puts a clip down with its corner at a cell, under the names that it has: see [`Self::adopt`].
    /// It goes `onto` a layer if it fits that one. `check` may refuse a layer.
    pub fn put(
        &mut self,
        clip: &Clip,
        at: Cell,
        onto: Option<&Id>,
        check: impl Fn(&Target) -> Result<(), String>,
    ) -> Result<(), String> {
        let chosen = onto.and_then(|layer| Target::of(self.played, layer)).filter(|target| clip.fits(target));
        for patch in &clip.patches {
            let (target, origin) = match &chosen {
                Some(chosen) => (chosen.clone(), at),
                None => (self.target_for(patch)?, rescaled(Rect::spanning(at, at), &clip.grid, &patch.grid).min()),
            };
            check(&target)?;
            let played = self.played;
            let level = self.level()?;
            let room = target.room(&Level { terrain: played.terrain.clone(), ..level.clone() });
            target.paint(
                level,
                &patch.stamp.region().moved(origin).within(room),
                &Ink::of(patch.stamp.clone(), origin),
            );
        }
        self.put_shapes(clip, at)?;
        let level = self.level()?;
        for (id, area) in &clip.areas {
            level.areas.insert(id.clone(), Area { rects: area.rects.iter().map(|it| clip.carried(*it, at)).collect() });
        }
        let is_for_entities = |id: &&Id| tree::find(&level.layers, id).is_some_and(|it| it.kind == LayerKind::Entities);
        let onto = onto.filter(|id| clip.patches.is_empty() && is_for_entities(id));
        let carried = |cell: Cell| clip.carried(Rect::spanning(cell, cell), at).min();
        for (id, entity) in clip.entities.iter() {
            let mut entity = (**entity).clone();
            entity.at = carried(entity.at);
            entity.layer = onto.or(entity.layer.as_ref().filter(is_for_entities)).cloned();
            entity.layer.take_if(|id| Some(&*id) == super::layers::first_for_entities(&level.layers));
            let goes_along = |cell| clip.region.is_empty() || clip.frame.contains(cell);
            entity.move_points(&|cell| if goes_along(cell) { carried(cell) } else { cell });
            if let EntityKind::Monsters { guards, .. } = &mut entity.kind {
                guards.take_if(|area| !level.areas.contains_key(area));
            }
            level.entities.insert(id.clone(), Shared::new(entity));
        }
        self.settle(&clip.things())
    }
}
