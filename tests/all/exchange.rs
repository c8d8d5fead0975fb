//! `barrow import` and `barrow export`.

use std::fs;

use serde_json::json;

use crate::support::{Copy, barrow};

#[test]
fn an_exported_level_imports_as_a_project_that_plays() {
    let keep = Copy::of("keep");
    let (root, out, new) = (keep.path(""), keep.path("../out"), keep.path("../new"));
    let exported =
        barrow(&["export", &root, "--format", "tiled", "--level", "crypt", "--seed", "3", "--out", &out, "--json"]);
    assert!(exported.json()[0]["files"].as_array().unwrap().contains(&json!("crypt.tmx")), "{}", exported.messages);

    let imported = barrow(&["import", &format!("{out}/crypt.tmx"), "--into", &new, "--json"]).json();
    assert_eq!((&imported[0]["levels"], &imported[0]["clips"]), (&json!(["crypt"]), &json!([])));
    assert!(imported[0]["skipped"].is_array());
    let script = keep.path("../wait.scenario.ron");
    fs::write(&script, "Scenario(steps: [])").unwrap();
    let played = barrow(&["play", &new, "--script", &script, "--json"]).json();
    assert_eq!([&played[0]["level"], &played[0]["at"]], [&imported[0]["start"][0], &imported[0]["start"][1]]);

    let said = barrow(&["import", &format!("{out}/crypt.tmx"), "--into", &new, "--no-walls"]).out;
    assert!(said.starts_with("Imported 1 level into") && said.contains("With --wall, it could be: layer/"), "{said}");
}

#[test]
fn an_import_that_fails_exits_with_2_and_makes_no_project() {
    let keep = Copy::of("starter");
    let ran = barrow(&["import", &keep.path("project.ron"), "--into", &keep.path("../new")]);
    assert!(
        ran.status == 2 && ran.messages.contains("not a file of Tiled, LDtk, Aseprite or glTF"),
        "{}",
        ran.messages
    );
    assert!(!keep.root().with_file_name("new").exists());
}

#[test]
#[cfg(feature = "window")]
fn an_exported_game_has_no_commands_and_says_so_when_its_pack_is_damaged() {
    let copy = crate::support::Copy::of("starter");
    assert_eq!(barrow(&["export", &copy.path(""), "--format", "game", "--out", &copy.path("out")]).status, 0);
    let run = |words: &[&str]| {
        let mut game = std::process::Command::new(copy.path("out/crypte-é-地下"));
        crate::support::Ran::from(
            game.args(words).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap(),
        )
    };
    assert!(run(&["--help"]).out.contains("--seed") && !run(&["--help"]).out.contains("export"));
    assert_eq!(run(&["check", &copy.path("")]).status, 2);
    copy.write("out/game.barrow", "BARROWPACK");
    assert!(run(&[]).messages.contains("game.barrow: the pack is damaged"));
}

#[test]
fn exporting_one_level_leaves_the_earlier_exports_of_the_others() {
    let copy = Copy::of("keep");
    let export = |more: &[&str]| {
        let ran = barrow(&[&["export", &copy.path(""), "--format", "png", "--out", &copy.path("out")], more].concat());
        assert_eq!(ran.status, 0, "{}", ran.messages);
        ["town", "gatehouse"].map(|level| copy.root().join(format!("out/{level}.png")).exists())
    };
    assert_eq!([export(&[]), export(&["--level", "town"])], [[true; 2]; 2]);
    std::fs::remove_file(copy.path("levels/gatehouse.level.ron")).unwrap();
    assert_eq!(export(&[]), [true, false]);
}

#[test]
fn an_import_into_a_new_folder_opens_again_and_gives_a_missing_picture_a_path_of_its_own() {
    let copy = Copy::of("keep");
    std::fs::create_dir(copy.path("b")).unwrap();
    std::fs::copy(copy.path("art/lever.png"), copy.path("b/tiles.png")).unwrap();
    let tileset = |first: u32, folder: &str| {
        format!(
            r#"<tileset firstgid="{first}" name="{folder}" tilewidth="16" tileheight="16" tilecount="1" columns="1">
            <image source="{folder}/tiles.png" width="16" height="16"/></tileset>"#
        )
    };
    let map = format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <properties><property name="vast" type="float" value="1e39"/></properties>{}{}
        <layer id="1" name="t" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#,
        tileset(1, "a"),
        tileset(2, "b")
    );
    copy.write("map.tmx", &map);
    let ran = barrow(&["import", &copy.path("map.tmx"), "--into", &copy.path("new")]);
    assert_eq!(ran.status, 0, "{}", ran.messages);
    let folder = barrow_project::Folder::open(&copy.root().join("new")).unwrap();
    let project = folder.project();
    assert_eq!((folder.broken().count(), folder.root().join(".gitignore").exists()), (0, true));
    assert_ne!(project.tilesets["a"].image, project.tilesets["b"].image);
}
