//! Points Bevy's camera where the game's own says.

use barrow_engine::grid::Cell;
use barrow_session::Framing;
use barrow_tiles::PixelRect;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use crate::Shown;
use crate::assets::in_world;
use crate::level::Level;

/// Marks the 2D camera that follows the party and shows the HUD.
#[derive(Component, Default)]
#[require(Camera2d)]
pub struct StageCamera;

/// What the camera has in view.
#[derive(Resource, Default)]
pub struct Sight {
    /// The level's pixels that fill the picture.
    pub pixels: PixelRect,
    /// How many steps the player can zoom out from the usual size, on this screen.
    pub steps_out: i32,
    /// The picture's size in points.
    pub(crate) size: Vec2,
    /// The screen's pixels to one of the level.
    pub(crate) zoom: f32,
    camera: barrow_session::Camera,
}

pub(crate) fn cut(mut sight: ResMut<Sight>) {
    sight.camera = default();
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
    let [x, y] = level.corner(stage.position);
    let usual = Framing {
        level: stage.level.clone(),
        bounds: level.list().frame(),
        party: PixelRect { x, y, ..level.list().grid().cell_rect(Cell::default()) },
        screen: screen.as_vec2().into(),
        scale: camera.target_scaling_factor().unwrap_or(1.0),
        zoom: 0,
        shake: stage.flourish.shake,
    };
    (sight.steps_out, sight.size) = (usual.magnification() as i32 - 1, screen.as_vec2() / usual.scale);
    let framing = Framing { zoom: shown.overlay.zoom, ..usual };
    (sight.pixels, sight.zoom) = (sight.camera.follow(&framing, time.delta_secs()), framing.magnification());
    if sight.camera.is_gliding() {
        redraw.write(RequestRedraw);
    }
    transform.translation = in_world(sight.pixels.centre(), 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scaling_mode = ScalingMode::Fixed { width: sight.pixels.w, height: sight.pixels.h };
    }
}
