//! Pictures and meshes of the draw list as Bevy's assets.

use std::collections::BTreeMap;

use barrow_engine::color::Color as Tint;
use barrow_tiles::{Picture, Point};
use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

/// The image and the material of each picture in use, by its key. Plain colour has `None`.
#[derive(Resource, Default)]
pub(crate) struct Kept(BTreeMap<Option<u64>, (Handle<Image>, Handle<ColorMaterial>)>);

#[derive(SystemParam)]
pub(crate) struct Painter<'w> {
    kept: ResMut<'w, Kept>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
    meshes: ResMut<'w, Assets<Mesh>>,
}

/// A point of a level in Bevy's world, where y grows upwards.
pub(crate) fn in_world([x, y]: Point, z: f32) -> Vec3 {
    Vec3::new(x, -y, z)
}

pub(crate) fn color(Tint([r, g, b, a]): Tint) -> Color {
    Color::srgba_u8(r, g, b, a)
}

/// A picture as an image whose pixels stay sharp.
pub(crate) fn image_of(picture: &Picture) -> Image {
    let size = Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 };
    let (pixels, format) = (picture.rgba().to_vec(), TextureFormat::Rgba8UnormSrgb);
    let image = Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::default());
    Image { sampler: ImageSampler::nearest(), ..image }
}

impl Painter<'_> {
    /// Lets go of the pictures of art that is no longer shown.
    pub fn forget(&mut self) {
        self.kept.0.clear();
    }

    pub fn handles(&mut self, picture: Option<&Picture>) -> (Handle<Image>, Handle<ColorMaterial>) {
        let make = || {
            let image = picture.map(|picture| self.images.add(image_of(picture)));
            (image.clone().unwrap_or_default(), self.materials.add(ColorMaterial { texture: image, ..default() }))
        };
        self.kept.0.entry(picture.map(Picture::key)).or_insert_with(make).clone()
    }

    /// What an entity needs to show a mesh at a depth.
    pub fn bundle(&mut self, mesh: &barrow_tiles::Mesh, z: f32) -> impl Bundle + use<> {
        let vertices = || mesh.vertices.iter();
        let made = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_POSITION,
                vertices().map(|vertex| in_world(vertex.at, 0.0)).collect::<Vec<_>>(),
            )
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, vertices().map(|vertex| vertex.uv).collect::<Vec<_>>())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_COLOR,
                vertices().map(|vertex| color(vertex.color).to_linear().to_vec4()).collect::<Vec<_>>(),
            )
            .with_inserted_indices(Indices::U32(mesh.indices.clone()));
        (
            Mesh2d(self.meshes.add(made)),
            MeshMaterial2d(self.handles(mesh.picture.as_ref()).1),
            Transform::from_xyz(0.0, 0.0, z),
        )
    }
}
