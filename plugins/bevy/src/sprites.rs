//! The party, and the things on the seen map.

use std::collections::BTreeSet;

use barrow_engine::Id;
use barrow_engine::grid::{Cell, Dir};
use barrow_project::{first_sprite, still_on_cell};
use barrow_session::{Actor, Stage, Who};
use barrow_tiles::{Art, Paint, PixelRect, Quad};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::Shown;
use crate::assets::{Painter, color, in_world};
use crate::camera::Sight;
use crate::figures::Standing;
use crate::level::Level;

#[derive(Component, Default)]
pub(crate) struct Figure;

/// The sprites with one mark. Their entities are used again from frame to frame.
#[derive(SystemParam)]
pub(crate) struct Pool<'w, 's, Mark: Component> {
    commands: Commands<'w, 's>,
    existing: Query<'w, 's, (Entity, &'static mut Sprite, &'static mut Transform), With<Mark>>,
}

impl<Mark: Component + Default> Pool<'_, '_, Mark> {
    /// Shows these sprites and no others.
    pub fn show(&mut self, sprites: impl IntoIterator<Item = (Sprite, Transform)>) {
        let mut spare = self.existing.iter_mut();
        for (sprite, transform) in sprites {
            match spare.next() {
                Some((_, mut old_sprite, mut old_transform)) => (*old_sprite, *old_transform) = (sprite, transform),
                None => _ = self.commands.spawn((Mark::default(), sprite, transform)),
            }
        }
        spare.for_each(|(entity, ..)| self.commands.entity(entity).despawn());
    }
}

/// How a quad is shown.
#[derive(Clone, Copy)]
enum Look<'a> {
    Sprite {
        mirrored: bool,
    },
    /// The quad is the placeholder on its cell, for as long as its model cannot be read.
    Model(&'a Actor),
}

/// The quads of an animated figure, the hindmost first.
fn frames<'a>(actor: &'a Actor, level: &Level) -> Vec<(Quad, Look<'a>)> {
    let (list, [x, y]) = (level.list(), level.corner(actor.position));
    let cell = PixelRect { x, y, ..list.grid().cell_rect(Cell::default()) };
    let Some(image) = actor.clips.image() else {
        return vec![(Quad::new(list.art().placeholder(), cell), Look::Model(actor))];
    };
    let (sheet, stills) = (list.art().image(image), actor.clips.stills(&actor.pose, actor.facing));
    match sheet.filter(|_| !stills.is_empty()) {
        Some(sheet) => stills
            .iter()
            .map(|still| (still_on_cell(&actor.clips, sheet, still, cell), Look::Sprite { mirrored: still.mirrored }))
            .collect(),
        None => vec![(Quad::new(list.art().placeholder(), cell), Look::Sprite { mirrored: false })],
    }
}

/// Each sprite with its depth and its look, the party last.
fn figures<'a>(stage: &'a Stage, level: &Level, in_view: PixelRect) -> Vec<(Quad, f32, Look<'a>)> {
    let list = level.list();
    let (cells, top) = (list.grid().cells_over(in_view).grown(4), list.layers().len() as f32);
    let mut figures = Vec::new();
    // Lower ones stand in front.
    let mut stand = |quad: Quad, look: Look<'a>, layer: Option<&str>, row: f32| {
        let rise = 0.6 + 0.2 * (row - cells.y as f32) / cells.h as f32;
        match list.entities_layer(layer).map(|index| (index, &list.layers()[index])) {
            Some((_, layer)) if layer.hidden => {}
            Some((index, layer)) => figures.push((layer.place(quad), index as f32 + rise, look)),
            None => figures.push((quad, top + rise, look)),
        }
    };
    let animated: BTreeSet<&Who> = stage.actors.iter().map(|actor| &actor.who).collect();
    let is_plain = |id: &Id| stage.group_in_fight.as_ref() != Some(id) && !animated.contains(&Who::Entity(id.clone()));
    let things = stage.hud.view.things.iter().filter(|thing| cells.contains(thing.at) && is_plain(&thing.id));
    for thing in things.chain(&stage.plain_foes) {
        let sprite = first_sprite(thing.sprites.iter().cloned(), list.art());
        let quad = list.sprite_at(&sprite, list.grid().cell_rect(thing.at), stage.millis);
        stand(quad, Look::Sprite { mirrored: false }, thing.layer.as_deref(), thing.at.y as f32);
    }
    let is_in_view = |actor: &&Actor| cells.contains(Cell::new(actor.position[0] as i32, actor.position[1] as i32));
    for actor in stage.actors.iter().filter(|actor| actor.who != Who::Party).filter(is_in_view) {
        let row = actor.position[1] + if matches!(actor.who, Who::Foe(_)) { 0.5 } else { 0.0 };
        for (index, (quad, look)) in frames(actor, level).into_iter().enumerate() {
            stand(quad, look, actor.layer.as_deref(), row + index as f32 / 32.0);
        }
    }
    let plain_party = || {
        let [x, y] = level.corner(stage.position);
        let between = stage.position.iter().map(|along| along.fract()).sum::<f32>();
        let hop = 6.0 * between * (1.0 - between);
        let cell = PixelRect { x, y: y - hop, ..list.grid().cell_rect(Cell::default()) };
        vec![(list.sprite_at("party", cell, stage.millis), Look::Sprite { mirrored: stage.facing == Dir::West })]
    };
    let party = stage.actors.last().filter(|actor| actor.who == Who::Party);
    let depth = list.entities_layer(None).map_or(top, |index| index as f32) + 0.9;
    for (index, (quad, look)) in party.map_or_else(plain_party, |party| frames(party, level)).into_iter().enumerate() {
        figures.push((quad, depth + index.min(32) as f32 / 1024.0, look));
    }
    figures
}

pub(crate) fn sprite_of(quad: &Quad, art: &Art, painter: &mut Painter) -> Sprite {
    let mut sprite =
        Sprite { custom_size: Some(Vec2::new(quad.dest.w, quad.dest.h)), color: color(quad.tint), ..default() };
    if let Paint::Image { image, source } = quad.paint {
        // A little inside the tile, or rounding shows a line of its neighbour.
        let rect = Rect::new(source.x as f32, source.y as f32, source.right() as f32, source.bottom() as f32)
            .inflate(-1.0 / 64.0);
        (sprite.image, sprite.rect) = (painter.handles(art.picture(image)).0, Some(rect));
    }
    sprite
}

pub(crate) fn draw(
    (shown, level, sight): (Res<Shown>, Res<Level>, Res<Sight>),
    mut pool: Pool<Figure>,
    (mut painter, mut standing): (Painter, ResMut<Standing>),
) {
    let mut sprites = Vec::new();
    for (quad, depth, look) in shown.stage.iter().flat_map(|stage| figures(stage, &level, sight.pixels)) {
        if let Look::Model(actor) = look
            && shown.models.of(&actor.clips).is_some()
        {
            let feet = in_world([quad.dest.centre()[0], quad.dest.bottom()], depth);
            standing.0.push((actor.clone(), feet, color(quad.tint)));
            continue;
        }
        let flip_x = matches!(look, Look::Sprite { mirrored: true });
        let sprite = Sprite { flip_x, ..sprite_of(&quad, &shown.art, &mut painter) };
        sprites.push((sprite, Transform::from_translation(in_world(quad.dest.centre(), depth))));
    }
    pool.show(sprites);
}
