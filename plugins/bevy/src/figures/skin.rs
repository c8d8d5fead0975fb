//! The material that skins and lights one part of a figure.

use barrow_interop::clips::gltf::JOINTS;
use bevy::asset::{AssetPath, embedded_asset, embedded_path};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};

/// The fields are those of `Skin` in the shader, in its order.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub(super) struct Skin {
    #[uniform(0)]
    pub joints: [Mat4; JOINTS],
    #[uniform(0)]
    pub cell: Vec4,
    #[uniform(0)]
    pub zoom: Vec2,
    #[uniform(0)]
    pub cutoff: f32,
    #[uniform(0)]
    pub is_two_sided: u32,
    #[uniform(0)]
    pub glow: Vec3,
    #[texture(1)]
    #[sampler(2)]
    pub picture: Option<Handle<Image>>,
}

impl Material2d for Skin {
    fn vertex_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("skin.wgsl")).with_source("embedded").into()
    }

    fn fragment_shader() -> ShaderRef {
        Self::vertex_shader()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            Mesh::ATTRIBUTE_NORMAL.at_shader_location(1),
            Mesh::ATTRIBUTE_UV_0.at_shader_location(2),
            Mesh::ATTRIBUTE_COLOR.at_shader_location(3),
            Mesh::ATTRIBUTE_JOINT_INDEX.at_shader_location(4),
            Mesh::ATTRIBUTE_JOINT_WEIGHT.at_shader_location(5),
        ])?];
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "skin.wgsl");
    app.add_plugins(Material2dPlugin::<Skin>::default());
}
