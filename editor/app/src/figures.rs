//! Figures in panels: a studio for each, whose picture the editor shows.

use barrow_bevy::figures::{Sitter, Studio};
use barrow_ui::figure::{Drawn, Orbit, Wanted};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use crate::editor::Hosted;

/// The first studio's render layer. The stage has the ones below.
const LAYER: usize = Studio::STAGE_LAYER + 1;

/// The studios of the panels, in the order in which those ask. None is made before it is needed.
#[derive(Resource, Default)]
pub struct Studios(Vec<(Entity, egui::TextureId)>);

/// Tells the panels where the figures are in this frame's pictures.
pub fn show(mut hosted: NonSendMut<Hosted>, made: Res<Studios>, studios: Query<&Studio>) {
    let Some(workspace) = hosted.editor.workspace_mut() else { return };
    let drawn = |(studio, texture): &(Entity, egui::TextureId)| {
        let drawn = studios.get(*studio).ok().and_then(|studio| studio.drawn.first().cloned()).unwrap_or_default();
        let nodes = drawn.nodes.into_iter().map(Into::into).collect();
        Drawn { texture: *texture, nodes, floor: drawn.floor.map(Into::into) }
    };
    workspace.figures().drawn = made.0.iter().map(drawn).collect();
}

/// Hands the studios what the panels have asked for.
pub fn ask(
    mut commands: Commands,
    (hosted, mut made, mut studios): (NonSend<Hosted>, ResMut<Studios>, Query<&mut Studio>),
    (mut images, mut textures): (ResMut<Assets<Image>>, ResMut<EguiUserTextures>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let wanted = hosted.editor.workspace().map(|workspace| workspace.wanted_figures().to_vec()).unwrap_or_default();
    while made.0.len() < wanted.len() {
        let (studio, image) = Studio::spawn(LAYER + made.0.len(), &mut images);
        made.0.push((commands.spawn(studio).id(), textures.add_image(EguiTextureHandle::Strong(image))));
        redraw.write(RequestRedraw);
    }
    let mut wanted = wanted.into_iter();
    for (entity, _) in &made.0 {
        let (Ok(mut studio), next) = (studios.get_mut(*entity), wanted.next()) else { continue };
        let cell = next.as_ref().map_or(studio.cell, |next| next.size.into());
        let sitter =
            |Wanted { model, pose, orbit: Orbit { yaw, pitch, zoom }, .. }| Sitter { model, pose, yaw, pitch, zoom };
        let sitters = Vec::from_iter(next.map(sitter));
        if (&studio.sitters, studio.cell) != (&sitters, cell) {
            (studio.sitters, studio.cell) = (sitters, cell);
            redraw.write(RequestRedraw);
        }
    }
}
