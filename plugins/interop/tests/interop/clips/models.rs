//! glTF models.

use std::fs;
use std::sync::Arc;

use barrow_interop::clips::gltf::{Model, self_contained};
use barrow_interop::clips::{Models, files_in};
use base64::Engine;
use serde_json::{Value, json};

use super::ase::RED;
use super::{Desk, lengths, png};

const WARDEN: &[u8] = include_bytes!("../../../../../projects/keep/art/warden.glb");

/// A textured triangle on two joints, with a clip that turns one, and its buffer.
fn triangle(uri: &str) -> (Value, Vec<u8>) {
    let floats = [0., 0., 0., 1., 0., 0., 0., 2., 0., 0., 1.5, 0., 0., 0., 2., 0., 0., 1., 0.];
    let bytes = [0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 255, 0, 0, 0, 50, 50, 0, 0, 255, 0, 0, 0];
    let buffer: Vec<u8> = floats.into_iter().flat_map(f32::to_le_bytes).chain(bytes).collect();
    let accessor = |at: u32, count: u32, shape: &str, kind: u32| json!({"bufferView": 0, "byteOffset": at, "count": count, "type": shape, "componentType": kind, "normalized": at == 88});
    let root = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [1, 2]}],
        "nodes": [{"name": "tip", "translation": [0, 1, 0]}, {"name": "base", "children": [0]}, {"mesh": 0, "skin": 0}],
        "skins": [{"joints": [1, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [1, 0.5, 1, 1]}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "../paint/red%20skin.png"}],
        "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}], "samplers": [{"input": 1, "output": 2}]}],
        "accessors": [
            accessor(0, 3, "VEC3", 5126), accessor(36, 2, "SCALAR", 5126), accessor(44, 2, "VEC4", 5126),
            accessor(76, 3, "VEC4", 5121), accessor(88, 3, "VEC4", 5121),
        ],
        "bufferViews": [{"buffer": 0, "byteLength": buffer.len()}],
        "buffers": [{"uri": uri, "byteLength": buffer.len()}],
    });
    (root, buffer)
}

fn embedded() -> Value {
    let data = base64::prelude::BASE64_STANDARD.encode(triangle("").1);
    triangle(&format!("data:application/octet-stream;base64,{data}")).0
}

fn read(root: &Value) -> barrow_interop::Result<Model> {
    Model::read(&self_contained(root.to_string().as_bytes(), &|_| Ok(png(1, &[RED])))?)
}

#[test]
fn a_gltf_with_its_buffer_and_texture_becomes_one_file_with_its_skin_and_clips() {
    let (mut desk, (root, buffer)) = (Desk::new(), triangle("tri.bin"));
    desk.write("models/tri.bin", buffer);
    desk.write("paint/red skin.png", png(1, &[RED]));
    let report = desk.import("models/tri.gltf", root.to_string()).unwrap();
    assert!(lengths(&report) == [("clip", 1.5)] && report.skipped.is_empty(), "{report:?}");

    let model = Model::read(&fs::read(desk.path("game/art/tri.glb")).unwrap()).unwrap();
    let (part, name) = (&model.parts[0], |node: usize| model.nodes[node].name.as_str());
    assert_eq!((&model.skins[..], name(0), model.nodes[1].parent), (&[2][..], "base", Some(0)));
    assert_eq!((part.weights[1], part.colors[0]), ([0.5, 0.5, 0.0, 0.0], [1.0, 0.5, 1.0, 1.0]));
    assert_eq!(name(part.joints[usize::from(part.moved_by[2][0])].0), "tip");
    assert_eq!(part.picture.as_ref().unwrap().rgba(), RED);
    let channel = &model.clips[0].channels[0];
    assert_eq!((name(channel.node), channel.values[0]), ("tip", [0.0, 0.0, 0.0, 1.0]));
}

#[test]
fn a_missing_texture_and_what_is_not_drawn_are_listed() {
    let mut root = embedded();
    root["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 0}]);
    root["extensionsUsed"] = json!(["KHR_materials_sheen"]);
    let skipped = Desk::new().import("tri.gltf", root.to_string()).unwrap().skipped.join("\n");
    assert!(
        ["red%20skin.png", "morph targets", "KHR_materials_sheen"].iter().all(|word| skipped.contains(word)),
        "{skipped}"
    );
}

#[test]
fn a_sparse_accessor_replaces_some_elements() {
    let mut root = embedded();
    let (indices, values) =
        (json!({"bufferView": 0, "byteOffset": 81, "componentType": 5121}), json!({"bufferView": 0, "byteOffset": 24}));
    root["accessors"][0]["sparse"] = json!({"count": 1, "indices": indices, "values": values});
    assert_eq!(read(&root).unwrap().parts[0].positions, [[0.0; 3], [0.0, 2.0, 0.0], [0.0, 2.0, 0.0]]);
}

#[test]
fn a_model_that_cannot_be_read_is_refused_with_the_cause() {
    let cases = [
        ("/asset/version", json!("1.0"), "export it as glTF 2.0"),
        ("/nodes/0", json!({"children": [1]}), "within itself"),
        ("/accessors/0/count", json!(1_u64 << 40), "1 GiB"),
        ("/accessors/0/count", json!(40), "accessor 0 is damaged or cut short"),
        ("/skins/0/joints", json!([1]), "no joint 1"),
        ("/buffers/0/uri", json!("/models/tri.bin"), "not a path from the model's own folder"),
    ];
    for (place, value, cause) in cases {
        let mut root = embedded();
        *root.pointer_mut(place).unwrap() = value;
        assert!(read(&root).unwrap_err().0.contains(cause), "{place}: {:?}", read(&root));
    }
    let mut root = embedded();
    root["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert!(read(&root).unwrap_err().0.contains("without compression"));
}

#[test]
fn no_wrong_value_anywhere_in_a_model_panics() {
    fn places(value: &Value, path: &str) -> Vec<String> {
        let children: Vec<_> = match value {
            Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
            _ => Vec::new(),
        };
        children
            .into_iter()
            .flat_map(|(key, child)| places(child, &format!("{path}/{key}")))
            .chain([path.to_owned()])
            .collect()
    }
    let mut refused = 0;
    for place in places(&embedded(), "") {
        for value in [json!(0), json!(2), json!(77), json!(u64::MAX), json!(-1e39), json!([]), json!({}), json!(null)] {
            let mut root = embedded();
            *root.pointer_mut(&place).unwrap() = value;
            refused += usize::from(read(&root).is_err());
        }
    }
    assert!(refused > 300);
}

#[test]
fn the_warden_has_a_skin_and_five_clips_and_stays_while_its_file_is_half_written() {
    let mut desk = Desk::new();
    let report = desk.import("warden.glb", WARDEN).unwrap();
    assert_eq!(
        report.clips.iter().map(|clip| &clip.name).collect::<Vec<_>>(),
        ["idle", "walk", "attack", "flinch", "fall"]
    );
    let root = desk.path("game");
    let models = Models::default().read_again(&desk.project, &files_in(&root));
    let good = models.of(desk.set("warden")).unwrap();
    assert_eq!(good.skins, [16]);
    for length in [0, 4, 19, 500, WARDEN.len() - 1] {
        desk.write("game/art/warden.glb", &WARDEN[..length]);
        assert!(Arc::ptr_eq(good, models.read_again(&desk.project, &files_in(&root)).of(desk.set("warden")).unwrap()));
    }
    desk.write("game/art/warden.glb", embedded().to_string());
    assert_eq!(models.read_again(&desk.project, &files_in(&root)).of(desk.set("warden")).unwrap().skins, [2]);
}
