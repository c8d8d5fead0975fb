//! Levels as entities, for a game with rules of its own.

use std::collections::BTreeMap;

use barrow_crawl::TerrainKind;
use barrow_engine::Id;
use barrow_engine::grid::Cell;
use barrow_engine::shared::Shared;
use barrow_project::{Level, Manifest};
use barrow_tiles::DrawList;
use bevy::prelude::*;

use super::BarrowProject;
use crate::assets::in_world;

/// Spawn this to spawn a level. The entity gets a [`LevelMap`], and a child with a [`LevelEntity`]
/// for each of the level's entities. They follow this component and the project's files.
///
/// The level's top left is at the entity's origin, and one pixel of its art is one unit.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[require(Transform, Visibility, Spawned, super::drawing::Tiles)]
pub struct BarrowLevel {
    /// Which level.
    pub id: Id,
    /// The seed for a generated level, in place of its own.
    pub seed: Option<u64>,
}

impl BarrowLevel {
    /// A level as the editor shows it.
    pub fn new(id: impl Into<Id>) -> Self {
        Self { id: id.into(), seed: None }
    }

    /// The same level, generated with another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }
}

/// Why a [`BarrowLevel`] is not as it was asked for. What it had spawned before stays.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct LevelError(pub String);

/// A spawned level's terrain, areas, layers and properties.
#[derive(Component, Clone, Deref)]
pub struct LevelMap {
    #[deref]
    level: Shared<Level>,
    manifest: Shared<Manifest>,
    pub(super) list: DrawList,
}

impl LevelMap {
    /// The kind of terrain on a cell, or `None` off the map.
    pub fn terrain_at(&self, cell: Cell) -> Option<&TerrainKind> {
        self.manifest.terrain_kinds().get(self.level.terrain.get(cell)?)
    }

    /// Whether a cell's terrain can be walked on. Doors and other entities do not count.
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.manifest.terrain_kinds().walkable(self.level.terrain.get(cell))
    }

    /// The middle of a cell, from the level's origin.
    pub fn centre(&self, cell: Cell) -> Vec2 {
        in_world(self.list.grid().cell_rect(cell).centre(), 0.0).xy()
    }

    /// The cell at a point, from the level's origin.
    pub fn cell_at(&self, point: Vec2) -> Cell {
        self.list.grid().cell_at([point.x, -point.y])
    }

    /// The `z` at which something on a cell is drawn among an entities layer, or the first if none is named.
    pub fn depth(&self, layer: Option<&str>, cell: Cell) -> f32 {
        let (cells, layer) = (self.list.cells(), self.list.entities_layer(layer).unwrap_or(self.list.layers().len()));
        layer as f32 + 0.6 + 0.2 * ((cell.y as f32 - cells.y as f32) / cells.h.max(1) as f32).clamp(0.0, 1.0)
    }
}

/// One of a spawned level's entities, in the middle of its cell. A reload leaves it alone, with all
/// that a game has added to it, unless the designer has changed or deleted it.
#[derive(Component, Clone, Debug, PartialEq, Deref)]
#[require(Transform, Visibility)]
pub struct LevelEntity {
    /// Its id in the level.
    pub id: Id,
    /// Its cell, its kind and its fields.
    #[deref]
    pub entity: barrow_crawl::Entity,
}

/// What a level has spawned, whether or not the game has despawned it since.
#[derive(Component, Default)]
pub(crate) struct Spawned {
    of: Option<BarrowLevel>,
    entities: BTreeMap<Id, (Shared<barrow_crawl::Entity>, Entity)>,
}

pub(crate) fn spawn(
    mut commands: Commands,
    project: Res<BarrowProject>,
    mut levels: Query<(Entity, Ref<BarrowLevel>, &mut Spawned)>,
) {
    for (root, wanted, mut spawned) in
        levels.iter_mut().filter(|(_, wanted, _)| wanted.is_changed() || project.is_changed())
    {
        let level = match project.level(&wanted.id, wanted.seed) {
            Ok(level) => level,
            Err(why) => {
                error!("{why}");
                commands.entity(root).insert(LevelError(why.0));
                continue;
            }
        };
        let documents = &project.compiled.project;
        let list = DrawList::new(documents.scene(&level, &project.art));
        let map = LevelMap { level, manifest: documents.manifest.clone(), list };
        let is_same_map = spawned.of.replace(BarrowLevel::clone(&wanted)).as_ref() == Some(&*wanted);
        spawned.entities.retain(|id, (old, child)| {
            let stays = is_same_map && map.entities.get(id) == Some(&*old);
            if !stays {
                commands.entity(*child).try_despawn();
            }
            stays
        });
        // The map comes first, so that an observer of a new entity finds it.
        commands.entity(root).remove::<LevelError>().insert(map.clone());
        for (id, entity) in map.entities.iter() {
            spawned.entities.entry(id.clone()).or_insert_with(|| {
                let place = map.centre(entity.at).extend(map.depth(entity.layer.as_deref(), entity.at));
                let shows = if entity.hidden { Visibility::Hidden } else { Visibility::Inherited };
                let own = LevelEntity { id: id.clone(), entity: barrow_crawl::Entity::clone(entity) };
                let child = (Name::new(id.to_string()), Transform::from_translation(place), shows, ChildOf(root), own);
                (entity.clone(), commands.spawn(child).id())
            });
        }
    }
}
