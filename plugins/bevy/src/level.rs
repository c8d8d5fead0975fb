//! The level's tiles: a mesh for each chunk in view, from the same draw list as the editor's canvas.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_engine::grid::{Cell, Terrain};
use barrow_session::Hud;
use barrow_tiles::{Art, DrawCache, DrawList, Point};
use bevy::prelude::*;

use crate::Shown;
use crate::assets::Painter;
use crate::camera::Sight;

#[derive(Resource, Default)]
pub(crate) struct Level {
    cache: DrawCache,
    art: Art,
    /// The terrain as the player sees it, and the view that it was made for.
    terrain: Option<(Arc<Hud>, Terrain)>,
    /// For each layer and chunk on screen, the version that it shows and its entities.
    patches: BTreeMap<(usize, Cell), (u64, Vec<Entity>)>,
}

impl Level {
    pub fn list(&self) -> &DrawList {
        self.cache.list()
    }

    /// The top left of a cell's box, where the cell may lie between whole ones.
    pub fn corner(&self, [x, y]: [f32; 2]) -> Point {
        let corner = |x: f32, y: f32| {
            let rect = self.list().grid().cell_rect(Cell::new(x as i32, y as i32));
            Vec2::new(rect.x, rect.y)
        };
        corner(x.floor(), y.floor()).lerp(corner(x.ceil(), y.ceil()), x.fract() + y.fract()).into()
    }
}

pub(crate) fn follow(shown: Res<Shown>, mut level: ResMut<Level>, mut painter: Painter) {
    if !level.art.is_same(&shown.art) {
        level.art = shown.art.clone();
        painter.forget();
    }
    let scene = shown.stage.as_ref().and_then(|stage| {
        let mut scene = stage.compiled.project.scene(stage.compiled.levels.get(&stage.level)?, &shown.art);
        level.terrain.take_if(|(made_for, _)| !Arc::ptr_eq(made_for, &stage.hud));
        let seen = || (stage.hud.clone(), stage.hud.view.terrain_over(scene.terrain.clone()));
        scene.terrain = level.terrain.get_or_insert_with(seen).1.clone();
        Some(scene)
    });
    level.cache.update(scene.unwrap_or_default());
}

pub(crate) fn draw(
    mut commands: Commands,
    shown: Res<Shown>,
    sight: Res<Sight>,
    mut level: ResMut<Level>,
    mut painter: Painter,
) {
    let (millis, mut old) = (shown.stage.as_ref().map_or(0, |stage| stage.millis), std::mem::take(&mut level.patches));
    for layer in 0..level.list().layers().len() {
        for key in level.list().keys(layer, sight.pixels) {
            let chunk = level.cache.chunk(layer, key, millis);
            let is_current = old.get(&(layer, key)).is_some_and(|(version, _)| *version == chunk.version);
            let patch = is_current.then(|| old.remove(&(layer, key))).flatten().unwrap_or_else(|| {
                let meshes = chunk.meshes(&shown.art);
                let depth = |index: usize| layer as f32 + 0.5 * index as f32 / meshes.len() as f32;
                (
                    chunk.version,
                    meshes
                        .iter()
                        .enumerate()
                        .map(|(index, mesh)| commands.spawn(painter.bundle(mesh, depth(index))).id())
                        .collect(),
                )
            });
            level.patches.insert((layer, key), patch);
        }
    }
    old.into_values().flat_map(|(_, entities)| entities).for_each(|entity| commands.entity(entity).despawn());
}
