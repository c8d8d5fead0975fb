//! The camera: it follows the party smoothly, keeps to the level, and zooms in whole pixels.

use barrow_engine::Id;
use barrow_tiles::PixelRect;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use crate::Shown;
use crate::assets::in_world;
use crate::level::Level;

/// About this many rows of cells are in view.
const ROWS: f32 = 15.0;
/// How fast the camera closes in on the party: the gap falls to a third in a seventh of a second.
const EAGERNESS: f32 = 7.0;

/// The width and height, in points, that the HUD takes at each side of the screen.
const HUD_MARGIN: Vec2 = Vec2::new(270.0, 90.0);

/// Marks the 2D camera that follows the party and shows the HUD.
#[derive(Component, Default)]
#[require(Camera2d)]
pub struct StageCamera;

/// What the camera has in view.
#[derive(Resource, Default)]
pub struct Sight {
    /// The level's pixels that fill the picture.
    pub pixels: PixelRect,
    /// The level that it is on, and the point in the middle before it is rounded to the screen's pixels.
    on: Option<(Id, Vec2)>,
}

pub(crate) fn follow(
    camera: Single<(&Camera, &mut Transform, &mut Projection), With<StageCamera>>,
    (shown, level, time): (Res<Shown>, Res<Level>, Res<Time<Real>>),
    mut sight: ResMut<Sight>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (camera, mut transform, mut projection) = camera.into_inner();
    let Some((stage, screen)) = shown.stage.as_ref().zip(camera.physical_viewport_size()) else {
        return *sight = Sight::default();
    };
    let (cell, frame) = (Vec2::from(level.list().grid().cell_size()), level.list().frame());
    let zoom = (screen.y as f32 / (cell.y * ROWS)).round().max(1.0);
    let size = screen.as_vec2() / zoom;

    let (middle, slack) = (Vec2::from(frame.centre()), ((Vec2::new(frame.w, frame.h) - size) / 2.0).max(Vec2::ZERO));
    // The level's edge gives way where the party would otherwise walk under the HUD.
    let party = Vec2::from(level.corner(stage.position)) + cell / 2.0;
    let leash =
        ((size - cell) / 2.0 - HUD_MARGIN * camera.target_scaling_factor().unwrap_or(1.0) / zoom).max(Vec2::ZERO);
    let target = party.clamp(middle - slack, middle + slack).clamp(party - leash, party + leash);
    let from = sight
        .on
        .as_ref()
        .filter(|(level, at)| *level == stage.level && at.distance(target) < size.min_element())
        .map(|(_, at)| *at);
    let at = from.map_or(target, |from| target.lerp(from, ops::exp(-EAGERNESS * time.delta_secs().min(0.1))));
    if at.distance(target) * zoom > 0.5 {
        redraw.write(RequestRedraw);
    }

    let corner = ((at - size / 2.0) * zoom).round() / zoom;
    *sight = Sight { pixels: PixelRect::new(corner.x, corner.y, size.x, size.y), on: Some((stage.level.clone(), at)) };
    transform.translation = in_world(sight.pixels.centre(), 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scaling_mode = ScalingMode::Fixed { width: size.x, height: size.y };
    }
}
