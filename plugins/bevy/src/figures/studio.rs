//! A camera that draws figures side by side into one picture, each in a cell of its own.

use std::sync::Arc;

use barrow_animation::Pose;
use barrow_interop::clips::gltf::Model;
use bevy::camera::RenderTarget;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy::window::RequestRedraw;

use super::rig::{Made, Rigs, Size, in_model, joints};
use super::skin::Skin;

/// The longest side of a studio's picture, which every graphics adapter allows.
const SIDE: u32 = 4_096;

/// A figure to draw.
#[derive(Clone)]
pub struct Sitter {
    /// What it looks like.
    pub model: Arc<Model>,
    /// Its playheads and weights.
    pub pose: Pose,
    /// Radians by which it is turned from facing us to facing right.
    pub yaw: f32,
    /// Radians by which we look down on it.
    pub pitch: f32,
    /// At 1, a ball around it at rest just fits its cell.
    pub zoom: f32,
}

impl PartialEq for Sitter {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.model, &other.model)
            && (&self.pose, self.yaw, self.pitch, self.zoom) == (&other.pose, other.yaw, other.pitch, other.zoom)
    }
}

impl Sitter {
    /// From the model to the view, in which the ball around it has a radius of 1.
    pub(super) fn view(&self, size: Size) -> Mat4 {
        let turn = Quat::from_rotation_x(self.pitch) * Quat::from_rotation_y(self.yaw);
        Mat4::from_scale_rotation_translation(Vec3::splat(size.radius.recip()), turn, Vec3::ZERO)
            * Mat4::from_translation(-size.middle)
    }
}

/// Where a figure was drawn, in parts of its cell from the top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawn {
    /// Each of its model's nodes.
    pub nodes: Vec<Vec2>,
    /// The point that it stands on, and the points on the floor one radius to its left and ahead.
    pub floor: [Vec2; 3],
}

/// The entities of one figure.
struct Seat {
    model: Arc<Model>,
    player: Entity,
    nodes: Vec<Entity>,
    skins: Vec<Handle<Skin>>,
}

/// Draws its sitters into a picture with a clear background, on the frames on which they change.
#[derive(Component)]
pub struct Studio {
    /// Who is drawn.
    pub sitters: Vec<Sitter>,
    /// The pixels that each would like.
    pub cell: UVec2,
    /// Where each was last drawn.
    pub drawn: Vec<Drawn>,
    image: Handle<Image>,
    seats: Vec<Seat>,
    shown: (Vec<Sitter>, UVec2),
    frames_left: u8,
}

/// A new size or a new model takes this many frames to reach the picture.
const FRAMES_TO_SETTLE: u8 = 3;

impl Studio {
    /// The render layer of the studio that draws the stage's figures.
    pub const STAGE_LAYER: usize = 48;

    /// A studio's camera and its picture. Nothing else may use the render layer.
    pub fn spawn(layer: usize, images: &mut Assets<Image>) -> (impl Bundle + use<>, Handle<Image>) {
        let image = images.add(Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None));
        let order = -100 - layer as isize;
        let camera = Camera { order, is_active: false, clear_color: Color::NONE.into(), ..default() };
        let (sitters, drawn, seats, shown) = default();
        let studio = Self { sitters, cell: UVec2::ONE, drawn, image: image.clone(), seats, shown, frames_left: 0 };
        ((studio, Camera2d, camera, RenderTarget::Image(image.clone().into()), RenderLayers::layer(layer)), image)
    }

    /// The picture.
    pub fn image(&self) -> &Handle<Image> {
        &self.image
    }

    /// How many cells there are along each side, and the pixels that each gets.
    fn grid(&self) -> (u32, UVec2) {
        let across = (self.sitters.len().saturating_sub(1) as u32).isqrt() + 1;
        let cell = self.cell.max(UVec2::ONE).as_vec2();
        let fit = ((SIDE / across) as f32 / cell.max_element()).min(1.0);
        (across, (cell * fit).as_uvec2().max(UVec2::ONE))
    }

    /// The pixels of the picture that show a sitter.
    pub fn rect(&self, sitter: usize) -> Rect {
        let ((across, cell), index) = (self.grid(), sitter as u32);
        let corner = UVec2::new(index % across, index / across) * cell;
        Rect::from_corners(corner.as_vec2(), (corner + cell).as_vec2())
    }
}

/// Gives each sitter its entities, and hands its pose to Bevy.
pub(super) fn seat(
    mut commands: Commands,
    mut studios: Query<(&mut Studio, &mut Camera, &RenderLayers)>,
    (mut rigs, mut skins): (Rigs, ResMut<Assets<Skin>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for (studio, mut camera, layers) in &mut studios {
        let studio = studio.into_inner();
        if (&studio.shown.0, studio.shown.1) != (&studio.sitters, studio.cell) {
            (studio.shown, studio.frames_left) = ((studio.sitters.clone(), studio.cell), FRAMES_TO_SETTLE);
        }
        camera.is_active = studio.frames_left > 0 && !studio.sitters.is_empty();
        if studio.frames_left == 0 {
            continue;
        }
        studio.frames_left -= 1;
        redraw.write(RequestRedraw);
        let size = Some(studio.grid()).map(|(across, cell)| cell * across);
        if let Some(size) = size.filter(|size| rigs.images.get(&studio.image).is_some_and(|old| old.size() != *size)) {
            let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
            rigs.images.get_mut(&studio.image).into_iter().for_each(|mut image| image.resize(extent));
        }
        let mut spare = std::mem::take(&mut studio.seats);
        for Sitter { model, pose, .. } in &studio.sitters {
            let rig = rigs.of(model);
            let kept = spare.iter().position(|seat| Arc::ptr_eq(&seat.model, model)).map(|index| spare.remove(index));
            let seat = kept.unwrap_or_else(|| {
                let (player, nodes) = rig.skeleton.spawn(&mut commands);
                let part = |(mesh, skin): &(Handle<Mesh>, Skin)| {
                    let skin = skins.add(skin.clone());
                    let drawn = (Mesh2d(mesh.clone()), MeshMaterial2d(skin.clone()), Visibility::Visible);
                    commands.spawn((drawn, layers.clone(), NoFrustumCulling, ChildOf(player)));
                    skin
                };
                let skins = rig.parts.iter().map(part).collect();
                commands.entity(player).insert(Visibility::Visible);
                Seat { model: model.clone(), player, nodes, skins }
            });
            commands.entity(seat.player).insert(rig.skeleton.player(pose));
            // Marked as changed now, so that what `dress` writes after the posing is drawn on this frame.
            seat.skins.iter().filter_map(|skin| skins.get_mut(skin).map(|skin| _ = skin.into_inner())).for_each(drop);
            studio.seats.push(seat);
        }
        spare.into_iter().for_each(|seat| commands.entity(seat.player).despawn());
    }
}

/// Hands the joints that Bevy has posed to the materials.
pub(super) fn dress(
    mut studios: Query<(&mut Studio, &Camera)>,
    transforms: Query<&Transform>,
    (mut made, mut skins): (ResMut<Made>, ResMut<Assets<Skin>>),
) {
    for (mut studio, _) in studios.iter_mut().filter(|(_, camera)| camera.is_active) {
        let ((across, cell), mut drawn) = (studio.grid(), Vec::new());
        for (index, (sitter, seat)) in studio.shown.0.iter().zip(&studio.seats).enumerate() {
            let Some(rig) = made.get(&seat.model).filter(|rig| rig.is_ready) else {
                drawn.push(Drawn::default());
                continue;
            };
            let (view, locals) = (sitter.view(rig.size), transforms.iter_many(&seat.nodes).copied());
            let nodes: Vec<_> = in_model(&seat.model, locals).into_iter().map(|node| view * node).collect();
            let zoom = sitter.zoom * cell.min_element() as f32 / cell.as_vec2();
            let middle = studio.rect(index).center() / (cell * across).as_vec2() * 2.0 - 1.0;
            for (part, skin) in seat.model.parts.iter().zip(&seat.skins) {
                let Some(skin) = skins.get_mut_untracked(skin) else { continue };
                skin.joints.iter_mut().zip(joints(part, &nodes)).for_each(|(old, new)| *old = new);
                (skin.zoom, skin.cell) = (zoom, Vec2::splat(1.0 / across as f32).extend(middle.x).extend(-middle.y));
            }
            let in_cell = |at: Vec3| at.xy() * zoom * Vec2::new(0.5, -0.5) + 0.5;
            let on_floor = |way: Vec3| in_cell(view.transform_point3(rig.size.feet + way * rig.size.radius));
            drawn.push(Drawn {
                nodes: nodes.iter().map(|node| in_cell(node.w_axis.truncate())).collect(),
                floor: [Vec3::ZERO, Vec3::X, Vec3::Z].map(on_floor),
            });
        }
        studio.drawn = drawn;
    }
    made.end_frame();
}
