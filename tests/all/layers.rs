//! Dependencies point one way, and only two crates may reach a renderer.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

fn cargo(words: &[&str]) -> String {
    let output = Command::new(env!("CARGO"))
        .args(words)
        .arg("--locked")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The folder of each crate of the workspace, and the names of all that it reaches outside tests.
fn crates() -> BTreeMap<String, (String, BTreeSet<String>)> {
    let host = cargo(&["-vV"]).lines().find_map(|line| Some(line.strip_prefix("host: ")?.to_owned())).unwrap();
    let metadata: Value =
        serde_json::from_str(&cargo(&["metadata", "--format-version", "1", "--filter-platform", &host])).unwrap();
    let by_id = |list: &'_ Value| -> BTreeMap<String, Value> {
        list.as_array().unwrap().iter().map(|item| (item["id"].to_string(), item.clone())).collect()
    };
    let (packages, nodes) = (by_id(&metadata["packages"]), by_id(&metadata["resolve"]["nodes"]));
    let name = |id: &String| packages[id]["name"].as_str().unwrap().to_owned();
    let member = |id: &Value| {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![id.to_string()]);
        while let Some(id) = waiting.pop() {
            let is_built_in = |dependency: &&Value| {
                dependency["dep_kinds"].as_array().unwrap().iter().any(|kind| kind["kind"] != "dev")
            };
            let next = nodes[&id]["deps"]
                .as_array()
                .unwrap()
                .iter()
                .filter(is_built_in)
                .map(|dependency| dependency["pkg"].to_string());
            waiting.extend(next.filter(|id| reached.insert(id.clone())));
        }
        let manifest = packages[&id.to_string()]["manifest_path"].as_str().unwrap().replace('\\', "/");
        let folder = manifest[metadata["workspace_root"].as_str().unwrap().len()..]
            .trim_end_matches("Cargo.toml")
            .trim_matches('/')
            .to_owned();
        (name(&id.to_string()), (folder, reached.iter().map(name).collect()))
    };
    metadata["workspace_members"].as_array().unwrap().iter().map(member).collect()
}

fn is_renderer(name: &str) -> bool {
    ["wgpu", "winit", "bevy_render", "bevy_winit"].contains(&name)
}

#[test]
fn the_editor_uses_plugins_plugins_use_the_engine_and_nothing_points_back() {
    let crates = crates();
    let rank = |folder: &str| {
        ["engine", "plugins/", "editor/", ""].iter().position(|start| folder.starts_with(start)).unwrap()
    };
    assert!(crates.len() > 10);
    for (name, (folder, reached)) in &crates {
        let above: Vec<_> = reached
            .iter()
            .filter(|other| crates.get(*other).is_some_and(|(theirs, _)| rank(theirs) > rank(folder)))
            .collect();
        assert!(above.is_empty(), "{name} depends on {above:?}");
        assert_eq!(
            reached.iter().any(|other| is_renderer(other)),
            ["plugins/bevy", "editor/app", ""].contains(&folder.as_str()),
            "{name} and renderers"
        );
        assert_eq!(
            reached.contains("egui"),
            ["editor/ui", "editor/app", ""].contains(&folder.as_str()),
            "{name} and egui"
        );
    }
}

#[test]
fn the_build_without_a_window_has_no_renderer_and_no_egui() {
    let tree = cargo(&["tree", "--no-default-features", "--edges", "normal", "--prefix", "none"]);
    let names: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"barrow-cli") && !names.iter().any(|name| is_renderer(name) || *name == "egui"), "{tree}");
}
