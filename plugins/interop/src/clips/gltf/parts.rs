//! A model's meshes, with their skins and materials.

use std::collections::BTreeMap;

use ::gltf::json::material::AlphaMode;
use ::gltf::json::mesh::{Mode, Primitive, Semantic};
use ::gltf::json::texture::MagFilter;
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{Image, Index, Material, Node};
use barrow_tiles::Picture;

use super::data::{Data, find};
use super::{JOINTS, Part, Placed};
use crate::import::decode_image;
use crate::{Error, Notes, Result};

const IDENTITY: [f32; 16] = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0];

/// Indices are read as `f32`, which is exact up to here.
const VERTICES: usize = 1 << 24;

struct Reader<'a, 'b> {
    data: &'b mut Data<'a>,
    placed: &'b Placed,
    skipped: &'b mut Notes,
    pictures: BTreeMap<Index<Image>, Option<Picture>>,
}

pub(super) fn read(data: &mut Data, placed: &Placed, skipped: &mut Notes) -> Result<Vec<Part>> {
    let (root, mut parts) = (data.root, Vec::new());
    let mut reader = Reader { data, placed, skipped, pictures: BTreeMap::new() };
    for (index, holder) in placed {
        let node = find(root, *index, "node")?;
        let Some(mesh) = node.mesh else { continue };
        for primitive in &find(root, mesh, "mesh")?.primitives {
            // A renderer keeps room for every joint of each part.
            reader.data.spend(JOINTS as u64, size_of_val(&IDENTITY))?;
            let part = reader.part(primitive, node, *holder).map_err(|error| error.at(format_args!("mesh {mesh}")))?;
            parts.extend(part.filter(|part| !part.indices.is_empty()));
        }
    }
    Ok(parts)
}

impl Reader<'_, '_> {
    /// One value for each of `count` vertices, which is `usual` if the primitive has none.
    fn each<const N: usize>(
        &mut self,
        primitive: &Primitive,
        what: Semantic,
        count: usize,
        usual: [f32; N],
    ) -> Result<Vec<[f32; N]>> {
        let Some(accessor) = primitive.attributes.get(&Valid(what)) else {
            return self.data.spend(count as u64, size_of_val(&usual)).map(|()| vec![usual; count]);
        };
        let values = Some(self.data.read(*accessor, usual)?).filter(|values| values.len() == count);
        values.ok_or_else(|| Error(format!("accessor {accessor} does not have one value for each vertex")))
    }

    fn part(&mut self, primitive: &Primitive, node: &Node, holder: usize) -> Result<Option<Part>> {
        let Some(positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(None) };
        let positions = self.data.read(*positions, [0.0; 3])?;
        let count = positions.len();
        if count > VERTICES {
            return Err(Error(format!("it is past the limit of {VERTICES} vertices")));
        }
        let order: Vec<u32> = match primitive.indices {
            Some(indices) => self.data.read(indices, [0.0])?.into_iter().map(|[index]| index as u32).collect(),
            None => (0..count as u32).collect(),
        };
        if order.iter().any(|index| *index as usize >= count) {
            return Err(Error::new("a triangle has a vertex that is not there"));
        }
        let indices = match primitive.mode {
            Valid(Mode::Triangles) => order.as_chunks::<3>().0.concat(),
            Valid(Mode::TriangleStrip) => {
                let turned = |(index, three): (usize, &[u32])| [three[0], three[1 + index % 2], three[2 - index % 2]];
                order.windows(3).enumerate().flat_map(turned).collect()
            }
            Valid(Mode::TriangleFan) => order.windows(3).flat_map(|three| [order[0], three[1], three[2]]).collect(),
            _ => {
                self.skipped.add("lines and points");
                return Ok(None);
            }
        };
        if primitive.targets.as_ref().is_some_and(|targets| !targets.is_empty()) {
            self.skipped.add("morph targets");
        }
        let mut part = Part {
            positions,
            indices,
            normals: self.each(primitive, Semantic::Normals, count, [0.0; 3])?,
            colors: self.each(primitive, Semantic::Colors(0), count, [1.0; 4])?,
            ..Part::default()
        };
        self.skin(&mut part, primitive, node, holder)?;
        let usual = Material::default();
        let material = primitive.material.map_or(Ok(&usual), |index| find(self.data.root, index, "material"))?;
        self.paint(&mut part, primitive, material)?;
        Ok(Some(part))
    }

    fn skin(&mut self, part: &mut Part, primitive: &Primitive, node: &Node, holder: usize) -> Result<()> {
        let (count, has) = (part.positions.len(), |what| primitive.attributes.contains_key(&Valid(what)));
        let Some(skin) = node.skin.filter(|_| has(Semantic::Joints(0))) else {
            (part.moved_by, part.weights) = (vec![[0; 4]; count], vec![[1.0, 0.0, 0.0, 0.0]; count]);
            part.joints = vec![(holder, IDENTITY)];
            return Ok(());
        };
        if has(Semantic::Joints(1)) {
            self.skipped.add("joints past the first four of a vertex");
        }
        let skin = find(self.data.root, skin, "skin")?;
        let binds = skin.inverse_bind_matrices.map(|matrices| self.data.read(matrices, IDENTITY)).transpose()?;
        let named = self.each(primitive, Semantic::Joints(0), count, [0.0; 4])?;
        // Only the joints that move this part are kept, so that a large skeleton fits.
        let mut kept = BTreeMap::new();
        for (named, weights) in named.into_iter().zip(self.each(primitive, Semantic::Weights(0), count, [0.0; 4])?) {
            let weights = weights.map(|weight| weight.clamp(0.0, 65_535.0));
            let sum: f32 = weights.iter().sum();
            let weights = if sum > 0.0 { weights.map(|weight| weight / sum) } else { [1.0, 0.0, 0.0, 0.0] };
            part.weights.push(weights);
            part.moved_by.push(std::array::from_fn(|slot| {
                let next = kept.len() as u16;
                if weights[slot] > 0.0 { *kept.entry(named[slot] as usize).or_insert(next) } else { 0 }
            }));
            if kept.len() > JOINTS {
                return Err(Error(format!("it is past the limit of {JOINTS} joints for one material; split the mesh")));
            }
        }
        part.joints = vec![(holder, IDENTITY); kept.len()];
        for (joint, slot) in kept {
            let node = skin.joints.get(joint).and_then(|node| self.placed.get(node));
            let bind = binds.as_ref().map_or(Some(&IDENTITY), |binds| binds.get(joint));
            let (node, bind) = node.zip(bind).ok_or_else(|| Error(format!("its skin has no joint {joint}")))?;
            part.joints[usize::from(slot)] = (*node, *bind);
        }
        Ok(())
    }

    fn paint(&mut self, part: &mut Part, primitive: &Primitive, material: &Material) -> Result<()> {
        let surface = &material.pbr_metallic_roughness;
        for color in &mut part.colors {
            *color = std::array::from_fn(|index| color[index] * surface.base_color_factor.0[index]);
        }
        part.glow = if material.emissive_texture.is_none() { material.emissive_factor.0 } else { [0.0; 3] };
        part.is_two_sided = material.double_sided;
        part.cutoff = match material.alpha_mode {
            Valid(AlphaMode::Mask) => material.alpha_cutoff.unwrap_or_default().0,
            Valid(AlphaMode::Blend) => {
                self.skipped.add("translucency: a surface is either there or not");
                0.1
            }
            _ => 0.0,
        };
        let maps = [material.emissive_texture.is_some(), material.normal_texture.is_some()];
        if maps.contains(&true) || material.occlusion_texture.is_some() || surface.metallic_roughness_texture.is_some()
        {
            self.skipped.add("textures other than the base colour");
        }
        let base = surface.base_color_texture.as_ref();
        let set = Semantic::TexCoords(base.map_or(0, |base| base.tex_coord));
        part.uvs = self.each(primitive, set, part.positions.len(), [0.0; 2])?;
        let Some(base) = base else { return Ok(()) };
        if let Some(moved) = base.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
            let (sin, cos) = libm::sincosf(moved.rotation.0);
            for uv in &mut part.uvs {
                let (u, v) = (uv[0] * moved.scale.0[0], uv[1] * moved.scale.0[1]);
                *uv = [cos * u + sin * v + moved.offset.0[0], cos * v - sin * u + moved.offset.0[1]];
            }
        }
        let root = self.data.root;
        let texture = find(root, base.index, "texture")?;
        let sampler = texture.sampler.and_then(|sampler| root.get(sampler));
        part.is_sharp = sampler.is_some_and(|sampler| sampler.mag_filter == Some(Valid(MagFilter::Nearest)));
        if !self.pictures.contains_key(&texture.source) {
            let picture = self.picture(find(root, texture.source, "image")?, texture.source)?;
            self.pictures.insert(texture.source, picture);
        }
        part.picture = self.pictures.get(&texture.source).cloned().flatten();
        Ok(())
    }

    fn picture(&mut self, image: &Image, index: Index<Image>) -> Result<Option<Picture>> {
        let bytes = image.buffer_view.and_then(|view| self.data.view(view, 0));
        match bytes.ok_or_else(|| Error::new("it cannot be read")).and_then(decode_image) {
            Ok(picture) => self.data.spend(picture.rgba().len() as u64, 1).map(|()| Some(picture)),
            Err(why) => {
                let name = image.uri.clone().filter(|uri| !uri.starts_with("data:")).or(image.name.clone());
                self.skipped.add(format!("the texture {}: {why}", name.unwrap_or_else(|| index.to_string())));
                Ok(None)
            }
        }
    }
}
