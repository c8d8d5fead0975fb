//! Has egui's colours blended as sRGB numbers, which is what egui makes them for and what `barrow shot` does.
//!
//! bevy_egui takes each premultiplied colour to linear light and blends there. That darkens every translucent fill and
//! smoothed edge on a light ground, and thins dark text. So the editor's camera gets a target that holds plain sRGB
//! numbers, and bevy_egui a shader and a pipeline that write them.

use bevy::camera::CompositingSpace;
use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, SpecializedRenderPipelines, TextureFormat};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy_egui::render::systems::{EguiPipelines, queue_pipelines_system};
use bevy_egui::render::{EGUI_SHADER_HANDLE, EguiPipeline, EguiPipelineKey};

/// What every camera that egui draws on must have.
pub const SPACE: CompositingSpace = CompositingSpace::Srgb;

/// bevy_egui makes its pipeline for Bevy's usual format, whatever the camera has.
fn fit_pipelines(
    mut pipelines: ResMut<EguiPipelines>,
    mut specialized: ResMut<SpecializedRenderPipelines<EguiPipeline>>,
    (cache, pipeline): (Res<PipelineCache>, Res<EguiPipeline>),
) {
    let fitting =
        specialized.specialize(&cache, &pipeline, EguiPipelineKey { target_format: TextureFormat::Rgba8Unorm });
    pipelines.0.values_mut().for_each(|id| *id = fitting);
}

/// Add it after bevy_egui's plugin.
pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("blending.wgsl"), "blending.wgsl");
    // Only a handle that has been dropped can be refused, and this one is a constant.
    let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&EGUI_SHADER_HANDLE, shader);
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        render.add_systems(Render, fit_pipelines.in_set(RenderSystems::Queue).after(queue_pipelines_system));
    }
}
