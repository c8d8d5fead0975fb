//! glTF 2.0 models, as plain data that has been checked: a renderer can trust every index in it.
//!
//! The `gltf` crate gives the JSON its types. Its validation and its readers panic on some damaged
//! files, so indices and accessors are followed here.

mod clips;
mod container;
mod data;
mod parts;

use std::collections::BTreeMap;

use ::gltf::json::{self, Index, Root};
use barrow_engine::Id;
use barrow_tiles::Picture;
pub use container::self_contained;
use data::Data;

use crate::{Error, Notes, Result};

/// How many joints may move one part of a model.
pub const JOINTS: usize = 256;

/// A model's scene and its animations.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// Each comes after its parent.
    pub nodes: Vec<Node>,
    /// What is drawn.
    pub parts: Vec<Part>,
    /// How many joints each skin has.
    pub skins: Vec<usize>,
    /// The animations, in the file's order. No two have one name.
    pub clips: Vec<ModelClip>,
    /// What the file has that these do not.
    pub skipped: Notes,
}

/// A joint, or anything else that has a place. Its place is given within its parent, at rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Its name, which may be empty.
    pub name: String,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// Whether it is a joint of a skin.
    pub is_joint: bool,
    /// Where it is.
    pub translation: [f32; 3],
    /// How it is turned, as a quaternion.
    pub rotation: [f32; 4],
    /// How it is stretched.
    pub scale: [f32; 3],
}

/// Triangles of one material. A part with no skin has one joint: the node that holds it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Each vertex's place. The other lists of vertices are as long.
    pub positions: Vec<[f32; 3]>,
    /// Zero where the surface is flat.
    pub normals: Vec<[f32; 3]>,
    /// Places in the picture.
    pub uvs: Vec<[f32; 2]>,
    /// Linear colours, the material's included.
    pub colors: Vec<[f32; 4]>,
    /// Indices into [`Self::joints`].
    pub moved_by: Vec<[u16; 4]>,
    /// How much each of those four moves it. They sum to 1.
    pub weights: Vec<[f32; 4]>,
    /// Three vertices for each triangle.
    pub indices: Vec<u32>,
    /// A node and its inverse bind matrix, by columns. There are at most [`JOINTS`].
    pub joints: Vec<(usize, [f32; 16])>,
    /// The picture on it.
    pub picture: Option<Picture>,
    /// Whether the picture's pixels are to stay sharp.
    pub is_sharp: bool,
    /// Whether its triangles show from behind.
    pub is_two_sided: bool,
    /// What is less opaque than this is not drawn.
    pub cutoff: f32,
    /// The light that it gives off, in linear colour.
    pub glow: [f32; 3],
}

/// One animation.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelClip {
    /// Its name.
    pub name: Id,
    /// The time of its last key.
    pub seconds: f32,
    /// What it moves. No two move the same of one node.
    pub channels: Vec<Channel>,
}

/// What of a node a channel moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moves {
    /// Where it is.
    Translation,
    /// How it is turned.
    Rotation,
    /// How it is stretched.
    Scale,
}

/// How a channel gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Between {
    /// It holds, and then jumps.
    Step,
    /// In a straight line.
    Linear,
    /// On a spline. A key has three values: the tangent in, the value, and the tangent out.
    Cubic,
}

/// The keys of one property of one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// The index of the node.
    pub node: usize,
    /// The property.
    pub moves: Moves,
    /// The way between keys.
    pub between: Between,
    /// At least one time, and none before the one before it.
    pub times: Vec<f32>,
    /// The values. Only a rotation uses the fourth number.
    pub values: Vec<[f32; 4]>,
}

/// Extensions that change nothing, or that are followed.
const UNDERSTOOD: [&str; 2] = ["KHR_mesh_quantization", "KHR_texture_transform"];

impl Model {
    /// Reads a GLB file that needs no other, such as [`self_contained`] gives.
    pub fn read(glb: &[u8]) -> Result<Self> {
        let (text, binary) = container::split(glb)?;
        let root: Root = crate::source::json(&text)?;
        let mut model = Self::default();
        for name in root.extensions_used.iter().filter(|name| !UNDERSTOOD.contains(&name.as_str())) {
            model.skipped.add(format!("the extension {name}"));
        }
        let mut data = Data::new(&root, binary);
        let placed = model.place_nodes(&root)?;
        model.skins = root.skins.iter().map(|skin| skin.joints.len()).collect();
        for joint in root.skins.iter().flat_map(|skin| &skin.joints).filter_map(|joint| placed.get(joint)) {
            model.nodes[*joint].is_joint = true;
        }
        model.parts = parts::read(&mut data, &placed, &mut model.skipped)?;
        model.clips = clips::read(&mut data, &placed, &mut model.skipped)?;
        Ok(model)
    }

    /// Takes the nodes of the file's scene, and returns where each now is.
    fn place_nodes(&mut self, root: &Root) -> Result<Placed> {
        let scene = root.scene.and_then(|scene| root.get(scene)).or(root.scenes.first());
        let tops = scene.map(|scene| scene.nodes.clone()).unwrap_or_else(|| {
            let children: std::collections::BTreeSet<_> =
                root.nodes.iter().flat_map(|node| node.children.iter().flatten()).collect();
            (0..root.nodes.len() as u32).map(Index::new).filter(|node| !children.contains(node)).collect()
        });
        if root.scenes.len() > 1 {
            self.skipped.add("every scene but the main one");
        }
        let (mut placed, mut waiting) = (Placed::new(), Vec::from_iter(tops.into_iter().rev().map(|top| (top, None))));
        while let Some((index, parent)) = waiting.pop() {
            let node = data::find(root, index, "node")?;
            if placed.insert(index, self.nodes.len()).is_some() {
                return Err(Error(format!("node {index} has two parents, or is within itself")));
            }
            if node.camera.is_some() {
                self.skipped.add("cameras");
            }
            waiting.extend(node.children.iter().flatten().rev().map(|child| (*child, Some(self.nodes.len()))));
            let (translation, rotation, scale) = match node.matrix {
                Some(numbers) => {
                    let matrix = std::array::from_fn(|column| std::array::from_fn(|row| numbers[4 * column + row]));
                    ::gltf::scene::Transform::Matrix { matrix }.decomposed()
                }
                None => (
                    node.translation.unwrap_or_default(),
                    node.rotation.unwrap_or_default().0,
                    node.scale.unwrap_or([1.0; 3]),
                ),
            };
            let name = node.name.clone().unwrap_or_default();
            self.nodes.push(Node { name, parent, is_joint: false, translation, rotation: unit(rotation), scale });
        }
        Ok(placed)
    }
}

/// For each node of the file that is in the scene, its index in the model.
type Placed = BTreeMap<Index<json::Node>, usize>;

/// A quaternion of length 1. One that has no length turns nothing.
fn unit(rotation: [f32; 4]) -> [f32; 4] {
    let length = rotation.iter().map(|part| part * part).sum::<f32>().sqrt();
    if length.is_normal() { rotation.map(|part| part / length) } else { [0.0, 0.0, 0.0, 1.0] }
}
