//! The stage's actors that are models. One studio draws them all, and each is a sprite cut from its
//! picture, so they stand among the layers and under the fog as any sprite does.

use barrow_animation::ClipArt;
use barrow_engine::grid::{Cell, Dir};
use barrow_session::Actor;
use bevy::prelude::*;

use super::rig::Rigs;
use super::{Sitter, Studio};
use crate::level::Level;
use crate::sprites::Pool;
use crate::{Shown, StageCamera};

/// Radians by which the game looks down on a figure.
const PITCH: f32 = 0.45;
/// A figure's cell is this many times as wide as the ball around it at rest, for a swing or a fall.
const ROOM: f32 = 1.5;
/// The part of a level's cell that lies in front of a figure's feet.
const FOOTING: f32 = 0.15;

/// The actors to draw on this frame, each with the middle of its cell's bottom edge in the world, and its tint.
#[derive(Resource, Default)]
pub(crate) struct Standing(pub Vec<(Actor, Vec3, Color)>);

#[derive(Component, Default)]
pub(super) struct Cutout;

/// A figure that looks east or west is turned a little towards us, to show its face.
fn yaw(facing: Dir) -> f32 {
    match facing {
        Dir::South => 0.0,
        Dir::East => 1.2,
        Dir::North => std::f32::consts::PI,
        Dir::West => -1.2,
    }
}

pub(super) fn draw(
    mut commands: Commands,
    (shown, level, mut standing, mut rigs): (Res<Shown>, Res<Level>, ResMut<Standing>, Rigs),
    (camera, sight): (Query<&Camera, With<StageCamera>>, Res<crate::Sight>),
    (mut studios, mut own): (Query<&mut Studio>, Local<Option<Entity>>),
    mut cutouts: Pool<Cutout>,
) {
    let Some(mut studio) = own.and_then(|own| studios.get_mut(own).ok()) else {
        let is_needed = !std::mem::take(&mut standing.0).is_empty();
        return *own = is_needed.then(|| commands.spawn(Studio::spawn(Studio::STAGE_LAYER, &mut rigs.images).0).id());
    };
    let cell = level.list().grid().cell_rect(Cell::default());
    let mut figures = Vec::new();
    for (actor, feet, tint) in standing.0.drain(..) {
        let (Some(model), ClipArt::Model { height, .. }) = (shown.models.of(&actor.clips), &actor.clips.art) else {
            continue;
        };
        let size = rigs.of(model).size;
        let radius = size.radius / size.height * height.clamp(0.1, 16.0) * cell.w;
        let sitter = Sitter {
            model: model.clone(),
            pose: actor.clips.in_model(&actor.pose),
            yaw: yaw(actor.facing),
            pitch: PITCH,
            zoom: 1.0,
        };
        let middle =
            feet.xy() + Vec2::Y * FOOTING * cell.h - sitter.view(size).transform_point3(size.feet).xy() * radius;
        figures.push((sitter, radius, middle.extend(feet.z), tint));
    }
    // One pixel of the picture is one of the screen.
    let screen = camera.iter().find_map(Camera::physical_viewport_size).unwrap_or_default();
    let pixels = (screen.y as f32 / sight.pixels.h.max(1.0)).max(1.0);
    let widest = figures.iter().map(|(_, radius, ..)| *radius).fold(0.0, f32::max);
    let side = (widest * ROOM * pixels).ceil().max(1.0) * 2.0;
    let zoomed = |(sitter, radius, ..): &(Sitter, f32, Vec3, Color)| Sitter {
        zoom: 2.0 * radius * pixels / side,
        ..sitter.clone()
    };
    (studio.sitters, studio.cell) = (figures.iter().map(zoomed).collect(), UVec2::splat(side as u32));

    cutouts.show(figures.into_iter().enumerate().map(|(index, (_, _, middle, color))| {
        let (image, rect, custom_size) =
            (studio.image().clone(), Some(studio.rect(index)), Some(Vec2::splat(side / pixels)));
        let sprite = Sprite { image, rect, custom_size, color, ..default() };
        (sprite, Transform::from_translation(((middle.xy() * pixels).round() / pixels).extend(middle.z)))
    }));
}
