//! The docked viewport: a camera that renders the stage into a texture, which the editor shows.

use std::sync::Arc;

use barrow_bevy::{Screenshots, Shown, Sight, StageCamera};
use bevy::camera::{ImageRenderTarget, RenderTarget};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use crate::editor::Hosted;
use crate::window::NIGHT;

/// A change of the stage takes this many frames to reach the screen: one to mirror it, and some
/// for a new size and the HUD's layout to settle.
const FRAMES_TO_SETTLE: u32 = 4;

/// What decides the picture: the addresses of the HUD and of the overlay, the time, and the size.
type Look = (usize, usize, u64, [u32; 2]);

#[derive(Resource)]
pub struct Viewport {
    image: Handle<Image>,
    texture: egui::TextureId,
}

pub fn set_up(mut commands: Commands, mut images: ResMut<Assets<Image>>, mut textures: ResMut<EguiUserTextures>) {
    let image = images.add(Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None));
    let camera = Camera { order: -1, is_active: false, clear_color: NIGHT.into(), ..default() };
    commands.spawn((StageCamera, camera, RenderTarget::Image(image.clone().into()), Msaa::Off));
    commands.insert_resource(Viewport { texture: textures.add_image(EguiTextureHandle::Strong(image.clone())), image });
}

/// Gives the plugin the editor's stage, and keeps the texture the size of its tab.
pub fn mirror(
    (mut hosted, mut shown, mut images): (NonSendMut<Hosted>, ResMut<Shown>, ResMut<Assets<Image>>),
    (viewport, sight, window): (Res<Viewport>, Res<Sight>, Single<&Window>),
    camera: Single<(&mut Camera, &mut RenderTarget), With<StageCamera>>,
    (mut redraw, mut screenshots): (MessageWriter<RequestRedraw>, ResMut<Screenshots>),
    (mut last, mut frames_left): (Local<Option<Look>>, Local<u32>),
) {
    let (mut camera, mut target) = camera.into_inner();
    let workspace = hosted.editor.workspace_mut();
    let (stage, size) = workspace
        .as_ref()
        .map_or((None, None), |workspace| (workspace.play.stage().cloned(), workspace.play.wanted_size));
    if let Some(workspace) = workspace {
        (workspace.play.texture, shown.art) = (Some(viewport.texture), workspace.stage_art());
        shown.models = workspace.models().clone();
        workspace.play.seen = Some(sight.pixels);
        let player = &mut workspace.play.player;
        player.console.limit_zoom(sight.steps_out);
        player.screenshot.take().into_iter().for_each(|file| screenshots.ask(file));
        screenshots.take_saved().for_each(|saved| player.console.tell_of_file(saved));
        let overlay = workspace.play.overlay().cloned();
        if overlay.is_some() || !shown.overlay.buttons.is_empty() {
            shown.overlay = overlay.unwrap_or_default();
        }
    }
    camera.is_active = stage.is_some() && size.is_some();
    if let Some([width, height]) = size {
        if images.get(&viewport.image).is_some_and(|image| image.size() != UVec2::new(width, height)) {
            images
                .get_mut(&viewport.image)
                .into_iter()
                .for_each(|mut image| image.resize(Extent3d { width, height, depth_or_array_layers: 1 }));
        }
        if !matches!(&*target, RenderTarget::Image(old) if old.scale_factor == window.scale_factor()) {
            *target = RenderTarget::Image(ImageRenderTarget {
                handle: viewport.image.clone(),
                scale_factor: window.scale_factor(),
            });
        }
    }
    let overlay = Arc::as_ptr(&shown.overlay).addr();
    let now =
        stage.as_ref().zip(size).map(|(stage, size)| (Arc::as_ptr(&stage.hud).addr(), overlay, stage.millis, size));
    *frames_left =
        if std::mem::replace(&mut *last, now) == now { frames_left.saturating_sub(1) } else { FRAMES_TO_SETTLE };
    if *frames_left > 0 {
        redraw.write(RequestRedraw);
    }
    shown.stage = stage;
}
