//! The props on the seen map.

use std::f32::consts::TAU;

use barrow_engine::grid::Cell;
use barrow_project::first_sprite;
use barrow_tiles::PixelRect;
use bevy::prelude::*;

use crate::Shown;
use crate::assets::{Painter, in_world};
use crate::camera::Sight;
use crate::level::Level;
use crate::sprites::{Pool, sprite_of};

/// Within its layer a prop is over plates and items, and under the party.
const RISE: f32 = 0.85;

#[derive(Component, Default)]
pub(crate) struct Loose;

pub(crate) fn draw(
    (shown, level, sight): (Res<Shown>, Res<Level>, Res<Sight>),
    mut pool: Pool<Loose>,
    mut painter: Painter,
) {
    let (list, mut sprites) = (level.list(), Vec::new());
    let corner = |x: f32, y: f32| Vec2::from(level.corner([x, y]));
    for (stage, prop) in shown.stage.iter().flat_map(|stage| stage.props.iter().map(move |prop| (stage, prop))) {
        // A prop can be between cells both ways at once, which the party never is.
        let [x, y] = prop.position;
        let at = corner(x, y.floor()) + corner(x.floor(), y) - corner(x.floor(), y.floor());
        let cell = PixelRect { x: at.x, y: at.y, ..list.grid().cell_rect(Cell::default()) };
        let layer = list.entities_layer(prop.layer.as_deref()).map(|index| (index, &list.layers()[index]));
        if !cell.overlaps(sight.pixels.grown(4.0 * cell.h)) || layer.is_some_and(|(_, layer)| layer.hidden) {
            continue;
        }
        let quad = list.sprite_at(&first_sprite(prop.sprites.iter().cloned(), list.art()), cell, stage.millis);
        let (depth, quad) = layer.map_or((list.layers().len(), quad), |(index, layer)| (index, layer.place(quad)));
        let sprite = sprite_of(&quad, &shown.art, &mut painter);
        let transform = Transform::from_translation(in_world(quad.dest.centre(), depth as f32 + RISE))
            .with_rotation(Quat::from_rotation_z(-TAU * prop.turn));
        sprites.push((sprite, transform));
    }
    pool.show(sprites);
}
