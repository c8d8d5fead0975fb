//! The party, and the things on the seen map.

use barrow_engine::grid::{Cell, Dir};
use barrow_project::first_sprite;
use barrow_session::Stage;
use barrow_tiles::{Paint, PixelRect, Quad};
use bevy::prelude::*;

use crate::Shown;
use crate::assets::{Painter, color, in_world};
use crate::camera::Sight;
use crate::level::Level;

#[derive(Component)]
pub(crate) struct Figure;

/// Each sprite with its depth and whether it is mirrored, the party last.
fn figures(stage: &Stage, level: &Level, in_view: PixelRect) -> Vec<(Quad, f32, bool)> {
    let list = level.list();
    let (cells, top) = (list.grid().cells_over(in_view).grown(4), list.layers().len() as f32);
    let mut figures = Vec::new();
    for thing in stage.hud.view.things.iter().filter(|thing| cells.contains(thing.at)) {
        let quad = list.sprite_at(
            &first_sprite(thing.sprites.iter().cloned(), list.art()),
            list.grid().cell_rect(thing.at),
            stage.millis,
        );
        // Lower ones stand in front.
        let rise = 0.6 + 0.2 * (thing.at.y - cells.y) as f32 / cells.h as f32;
        match list.entities_layer(thing.layer.as_deref()).map(|index| (index, &list.layers()[index])) {
            Some((_, layer)) if layer.hidden => {}
            Some((index, layer)) => figures.push((layer.place(quad), index as f32 + rise, false)),
            None => figures.push((quad, top + rise, false)),
        }
    }
    let [x, y] = level.corner(stage.position);
    let between = stage.position.iter().map(|along| along.fract()).sum::<f32>();
    let hop = 6.0 * between * (1.0 - between);
    let party =
        list.sprite_at("party", PixelRect { x, y: y - hop, ..list.grid().cell_rect(Cell::default()) }, stage.millis);
    figures.push((party, list.entities_layer(None).map_or(top, |index| index as f32) + 0.9, stage.facing == Dir::West));
    figures
}

pub(crate) fn draw(
    mut commands: Commands,
    (shown, level, sight): (Res<Shown>, Res<Level>, Res<Sight>),
    mut existing: Query<(Entity, &mut Sprite, &mut Transform), With<Figure>>,
    mut painter: Painter,
) {
    let mut spare = existing.iter_mut();
    for (quad, depth, mirrored) in shown.stage.iter().flat_map(|stage| figures(stage, &level, sight.pixels)) {
        let mut sprite = Sprite {
            custom_size: Some(Vec2::new(quad.dest.w, quad.dest.h)),
            color: color(quad.tint),
            flip_x: mirrored,
            ..default()
        };
        if let Paint::Image { image, source } = quad.paint {
            // A little inside the tile, or rounding shows a line of its neighbour.
            let rect = Rect::new(source.x as f32, source.y as f32, source.right() as f32, source.bottom() as f32)
                .inflate(-1.0 / 64.0);
            (sprite.image, sprite.rect) = (painter.handles(shown.art.picture(image)).0, Some(rect));
        }
        let transform = Transform::from_translation(in_world(quad.dest.centre(), depth));
        match spare.next() {
            Some((_, mut old_sprite, mut old_transform)) => (*old_sprite, *old_transform) = (sprite, transform),
            None => _ = commands.spawn((Figure, sprite, transform)),
        }
    }
    spare.for_each(|(entity, ..)| commands.entity(entity).despawn());
}
