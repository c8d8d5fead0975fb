//! The tiles of spawned levels, and the sprites of their entities.

use barrow_tiles::DrawCache;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::{BarrowProject, LevelEntity, LevelMap};
use crate::assets::Painter;
use crate::level::{Patches, View};
use crate::sprites::sprite_of;

#[derive(Component, Default)]
pub(crate) struct Tiles {
    cache: DrawCache,
    patches: Patches,
    /// When an animated tile next changes.
    next_change: Option<u64>,
}

pub(crate) fn draw(
    mut commands: Commands,
    (project, time, mut painter): (Res<BarrowProject>, Res<Time>, Painter),
    mut levels: Query<(Entity, Ref<LevelMap>, &mut Tiles)>,
    entities: Query<(Entity, Ref<LevelEntity>, &ChildOf)>,
) {
    let millis = time.elapsed().as_millis() as u64;
    for (root, map, tiles) in &mut levels {
        let Tiles { cache, patches, next_change } = tiles.into_inner();
        if map.is_changed() || next_change.is_some_and(|next| next <= millis) {
            cache.update(map.list.scene().clone());
            let view = View { pixels: map.list.frame(), zoom: None };
            *next_change = patches.draw(&mut commands, &mut painter, (cache, view, millis), Some(root));
        }
    }
    for (child, entity, parent) in &entities {
        let Ok((_, map, _)) = levels.get(parent.parent()) else { continue };
        if map.is_changed() || entity.is_added() {
            let (list, name) = (&map.list, project.compiled.project.sprite_of(&entity, &project.art));
            let (cell, layer) = (list.grid().cell_rect(entity.at), list.entities_layer(entity.layer.as_deref()));
            let layer = layer.and_then(|layer| list.layers().get(layer));
            if layer.is_none_or(|layer| !layer.hidden) {
                let quad = layer.into_iter().fold(list.sprite(&name, cell), |quad, layer| layer.place(quad));
                let away = Vec2::from(cell.centre()) - Vec2::from(quad.dest.centre());
                let anchor = Anchor(away / Vec2::new(quad.dest.w, -quad.dest.h));
                commands.entity(child).insert((sprite_of(&quad, list.art(), &mut painter), anchor));
            }
        }
    }
}
