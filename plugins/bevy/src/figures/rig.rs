//! A model as Bevy's assets, made once however many figures show it.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use barrow_interop::clips::gltf::{JOINTS, Model, Part};
use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;

use super::skeleton::{Skeleton, at_rest};
use super::skin::Skin;
use crate::assets::image_of;

pub(super) struct Rig {
    pub skeleton: Skeleton,
    /// Each part's mesh, and its material before it is posed.
    pub parts: Vec<(Handle<Mesh>, Skin)>,
    pub size: Size,
    /// Whether a frame has ended since it was made. Bevy cannot pose it before.
    pub is_ready: bool,
}

/// How large a model is at rest, in its own units.
#[derive(Clone, Copy)]
pub(super) struct Size {
    /// The middle and the radius of a ball around it.
    pub middle: Vec3,
    pub radius: f32,
    /// The point that it stands on.
    pub feet: Vec3,
    pub height: f32,
}

/// Each node's place in the model, from its place in its parent.
pub(super) fn in_model(model: &Model, locals: impl Iterator<Item = Transform>) -> Vec<Mat4> {
    let mut placed: Vec<Mat4> = Vec::new();
    for (node, local) in model.nodes.iter().zip(locals) {
        placed.push(*node.parent.and_then(|parent| placed.get(parent)).unwrap_or(&Mat4::IDENTITY) * local.to_matrix());
    }
    placed
}

/// What moves a part's vertices, given the places of the nodes.
pub(super) fn joints<'a>(part: &'a Part, nodes: &'a [Mat4]) -> impl Iterator<Item = Mat4> + 'a {
    part.joints.iter().map(|(node, bind)| *nodes.get(*node).unwrap_or(&Mat4::IDENTITY) * Mat4::from_cols_array(bind))
}

impl Size {
    fn of(model: &Model) -> Self {
        let nodes = in_model(model, model.nodes.iter().map(at_rest));
        let mut points = Vec::new();
        for part in &model.parts {
            let joints: Vec<_> = joints(part, &nodes).collect();
            for ((at, moved_by), weights) in part.positions.iter().zip(&part.moved_by).zip(&part.weights) {
                let pulls = moved_by.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
                let pull = |(joint, weight): (&u16, &f32)| {
                    Some(joints.get(usize::from(*joint))?.transform_point3((*at).into()) * *weight)
                };
                points.push(pulls.filter_map(pull).sum::<Vec3>());
            }
        }
        // A file of animations alone still shows its bones.
        if points.is_empty() {
            points.extend(nodes.iter().map(|node| node.w_axis.truncate()));
        }
        let [mut low, high] =
            [Vec3::min, Vec3::max].map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
        // A file may be saved in the middle of a jump. The floor is still at 0, unless the model is far above that.
        if (0.0..high.y / 2.0).contains(&low.y) {
            low.y = 0.0;
        }
        let (middle, radius) = (low.midpoint(high), (low.distance(high) / 2.0).max(1e-6));
        let is_on_origin = low.xz().cmple(Vec2::ZERO).all() && high.xz().cmpge(Vec2::ZERO).all();
        let feet = if is_on_origin { Vec3::ZERO } else { middle }.with_y(low.y);
        Self { middle, radius, feet, height: (high.y - low.y).max(radius / 8.0) }
    }
}

/// By the model's address, which the weak pointer keeps from being used again.
#[derive(Resource, Default)]
pub(super) struct Made(BTreeMap<usize, (Weak<Model>, Rig)>);

#[derive(SystemParam)]
pub(super) struct Rigs<'w> {
    made: ResMut<'w, Made>,
    meshes: ResMut<'w, Assets<Mesh>>,
    pub images: ResMut<'w, Assets<Image>>,
    clips: ResMut<'w, Assets<AnimationClip>>,
    graphs: ResMut<'w, Assets<AnimationGraph>>,
}

impl Made {
    pub fn get(&self, model: &Arc<Model>) -> Option<&Rig> {
        self.0.get(&Arc::as_ptr(model).addr()).map(|(_, rig)| rig)
    }

    /// Lets go of the rigs of models that nothing holds any more.
    pub fn end_frame(&mut self) {
        self.0.retain(|_, (model, _)| model.strong_count() > 0);
        self.0.values_mut().for_each(|(_, rig)| rig.is_ready = true);
    }
}

fn mesh(part: &Part) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, part.positions.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, part.normals.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, part.uvs.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, part.colors.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(part.moved_by.clone()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, part.weights.clone())
        .with_inserted_indices(Indices::U32(part.indices.clone()))
}

impl Rigs<'_> {
    pub fn of(&mut self, model: &Arc<Model>) -> &Rig {
        let make = || {
            let (mut parts, mut pictures) = (Vec::new(), BTreeMap::new());
            for part in &model.parts {
                let picture = part.picture.as_ref().map(|picture| {
                    let mut sampler = if part.is_sharp {
                        ImageSamplerDescriptor::nearest()
                    } else {
                        ImageSamplerDescriptor::linear()
                    };
                    sampler.set_address_mode(ImageAddressMode::Repeat);
                    let add =
                        || self.images.add(Image { sampler: ImageSampler::Descriptor(sampler), ..image_of(picture) });
                    pictures.entry((picture.key(), part.is_sharp)).or_insert_with(add).clone()
                });
                let skin = Skin {
                    joints: [Mat4::ZERO; JOINTS],
                    cell: Vec4::ZERO,
                    zoom: Vec2::ZERO,
                    cutoff: part.cutoff,
                    is_two_sided: part.is_two_sided.into(),
                    glow: part.glow.into(),
                    picture,
                };
                parts.push((self.meshes.add(mesh(part)), skin));
            }
            let skeleton = Skeleton::new(model, &mut self.clips, &mut self.graphs);
            (Arc::downgrade(model), Rig { skeleton, parts, size: Size::of(model), is_ready: false })
        };
        &self.made.0.entry(Arc::as_ptr(model).addr()).or_insert_with(make).1
    }
}
