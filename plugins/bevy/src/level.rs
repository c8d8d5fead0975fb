//! The level's tiles: a mesh for each chunk in view, from the same draw list as the editor's canvas.

use std::collections::BTreeMap;
use std::sync::Arc;

use barrow_engine::grid::{Cell, Terrain};
use barrow_session::Hud;
use barrow_tiles::{Art, DrawCache, DrawList, PixelRect, Point};
use bevy::prelude::*;

use crate::Shown;
use crate::assets::{Painter, in_world};
use crate::camera::Sight;

#[derive(Resource, Default)]
pub(crate) struct Level {
    cache: DrawCache,
    art: Art,
    /// The terrain as the player sees it, and the view that it was made for.
    terrain: Option<(Arc<Hud>, Terrain)>,
    patches: Patches,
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
    let (millis, Level { cache, patches, .. }) = (shown.stage.as_ref().map_or(0, |stage| stage.millis), &mut *level);
    let view = View { pixels: sight.pixels, zoom: Some(sight.zoom) };
    patches.draw(&mut commands, &mut painter, (cache, view, millis), None);
}

/// The pixels of a level that are drawn.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub pixels: PixelRect,
    /// If they are what a camera sees, its screen's pixels to one of them. Without a camera there is no parallax.
    pub zoom: Option<f32>,
}

/// One chunk of one layer.
struct Patch {
    version: u64,
    /// How far parallax has moved it.
    lag: Point,
    /// Its meshes, each with its depth.
    entities: Vec<(Entity, f32)>,
}

/// The patches that are drawn, by their layer and their chunk.
#[derive(Default)]
pub(crate) struct Patches(BTreeMap<(usize, Cell), Patch>);

impl Patches {
    /// Keeps meshes for the chunks over some pixels at a time, and returns when one of them next changes.
    pub fn draw(
        &mut self,
        commands: &mut Commands,
        painter: &mut Painter,
        (cache, View { pixels, zoom }, millis): (&mut DrawCache, View, u64),
        parent: Option<Entity>,
    ) -> Option<u64> {
        let (mut old, mut next_change) = (std::mem::take(&mut self.0), None);
        for layer in 0..cache.list().layers().len() {
            let lag = zoom.map_or([0.0; 2], |zoom| cache.list().lag(layer, pixels.centre(), zoom));
            for key in cache.list().keys(layer, pixels.moved(lag.map(|by| -by))) {
                let chunk = cache.chunk(layer, key, millis);
                next_change = next_change.into_iter().chain(chunk.next_change()).min();
                let is_current = old.get(&(layer, key)).is_some_and(|patch| patch.version == chunk.version);
                let mut patch = is_current.then(|| old.remove(&(layer, key))).flatten().unwrap_or_else(|| {
                    let meshes = chunk.meshes(cache.list().art());
                    let spawn = |(index, mesh)| {
                        let depth = layer as f32 + 0.5 * index as f32 / meshes.len() as f32;
                        let mut entity = commands.spawn(painter.bundle(mesh, depth));
                        parent.into_iter().for_each(|parent| _ = entity.insert(ChildOf(parent)));
                        (entity.id(), depth)
                    };
                    let entities = meshes.iter().enumerate().map(spawn).collect();
                    Patch { version: chunk.version, lag: [0.0; 2], entities }
                });
                if std::mem::replace(&mut patch.lag, lag) != lag {
                    for (entity, depth) in &patch.entities {
                        commands.entity(*entity).try_insert(Transform::from_translation(in_world(lag, *depth)));
                    }
                }
                self.0.insert((layer, key), patch);
            }
        }
        let unseen = old.into_values().flat_map(|patch| patch.entities);
        unseen.for_each(|(entity, _)| commands.entity(entity).try_despawn());
        next_change
    }
}
