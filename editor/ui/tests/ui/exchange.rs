//! The Import and Export dialogs.

use std::fs;
use std::path::PathBuf;

use barrow_engine::grid::Cell;
use barrow_project::DocKind;
use barrow_tiles::Art;
use barrow_ui::Settings;
use egui::Key;

use crate::driver::Driver;

/// A map of 3×2 cells beside the project, with walls, water and two named points.
pub fn yard(driver: &Driver) -> PathBuf {
    let layer = |name: &str, gids: &str| format!(r#"<layer name="{name}"><data encoding="csv">{gids}</data></layer>"#);
    let map = format!(
        r#"<map width="3" height="2" tilewidth="16" tileheight="16" weather="rain">
        <tileset firstgid="1" name="yard" tilewidth="16" tileheight="16"><image source="yard.png"/></tileset>{}{}
        <objectgroup><object id="1" name="hero" x="20" y="20"><point/></object><object id="2" name="well" x="40" y="4"><point/></object></objectgroup></map>"#,
        layer("Walls", "1,0,0,0,0,0"),
        layer("Water", "0,0,0,2,0,0"),
    );
    let file = driver.home.path().join("yard.tmx");
    fs::write(file.with_extension("png"), [Art::built_in_files().1, b"its own"].concat())
        .and(fs::write(&file, map))
        .unwrap();
    file
}

fn choose(driver: &mut Driver, item: &str) {
    driver.click("File");
    driver.click(item);
}

#[test]
fn an_import_shows_what_is_left_behind_takes_the_designers_walls_and_is_one_undo_step() {
    let mut driver = Driver::on("starter");
    let (file, before) = (yard(&driver), driver.project().clone());
    choose(&mut driver, "Import…");
    driver.type_text(&file.display().to_string());
    assert!(driver.sees("1 level and 1 tileset") && driver.sees("`weather` of a map"));
    driver.click("All of the layer Water");
    driver.click("Where the party starts");
    driver.click("The object well");
    driver.click("Begin the game here");
    assert_eq!(*driver.project(), before, "nothing has changed yet");
    driver.click("Import");

    let level = &driver.project().levels["yard"];
    assert_eq!(Vec::from_iter(level.terrain.rows()), ["#..", "#.."]);
    assert_eq!((level.entities["imported_start"].at, &*driver.project().manifest.start), (Cell::new(2, 0), "yard"));
    assert_eq!((driver.undo_steps(), driver.workspace().front()), (1, Some(&DocKind::Level.id("yard"))));
    assert!(
        driver.workspace().art().image("art/yard.png").is_some() && driver.workspace().compiled().content().is_some()
    );
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), before);
}

#[test]
fn a_dropped_map_can_be_played_at_once() {
    let mut driver = Driver::on("starter");
    let file = yard(&driver);
    driver.harness.state_mut().dropped(&file);
    driver.settle();
    driver.click("Import and play");
    assert!(driver.workspace().play.is_on());
    assert_ne!(driver.project().manifest.start, "yard");
    let state = driver.workspace().play.session().unwrap().game().state().clone();
    assert_eq!((&*state.level, state.at), ("yard", Cell::new(1, 1)));
}

#[test]
fn a_file_that_cannot_be_read_says_why_and_changes_nothing() {
    let mut driver = Driver::on("starter");
    let file = yard(&driver);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("0,0,0,2,0,0", "0")).unwrap();
    driver.ctrl(Key::I);
    driver.enter(&format!("{}x", file.display()));
    assert!(driver.sees("There is no file at"));
    driver.key(Key::Backspace);
    driver.fill("File", &file.display().to_string());
    assert!(driver.sees("the layer \"Water\": its data has fewer"));
    driver.click("Cancel");
    assert!(driver.undo_steps() == 0 && !driver.root().join("art/yard.png").exists() && !driver.sees("fewer"));
}

#[test]
fn the_palette_paints_an_ldtk_level_with_the_names_that_it_had() {
    let mut driver = Driver::on("starter");
    let file = driver.home.path().join("cave.ldtk");
    let text = r##"{"jsonVersion": "1.5.3",
        "defs": {"layers": [{"uid": 1, "__type": "IntGrid", "gridSize": 16, "intGridValues": [{"value": 1, "identifier": "granite", "color": "#808080"}]}]},
        "levels": [{"identifier": "cave", "layerInstances": [{"layerDefUid": 1, "__cWid": 3, "__cHei": 1, "intGridCsv": [1, 0, 0]}]}]}"##;
    fs::write(&file, text).unwrap();
    driver.ctrl(Key::I);
    driver.enter(&file.display().to_string());
    driver.click("granite");
    assert!(driver.controls("Wall").is_empty(), "the project's wall goes by the file's name for it");
}

#[test]
fn on_the_start_page_an_import_makes_a_project() {
    let mut driver = Driver::with_settings(Settings::default(), 1.0);
    let file = yard(&driver);
    driver.click("Import…");
    driver.enter(&file.display().to_string());
    assert_eq!(driver.workspace().folder().root(), driver.home.path().join("yard"));
    assert!(driver.project().levels.len() == 1 && driver.workspace().compiled().content().is_some());
}

#[test]
fn an_export_writes_unsaved_edits_for_some_seeds_and_says_what_it_could_not() {
    let mut driver = Driver::on("keep");
    driver.arrange(|project| project.levels.get_mut("town").unwrap().name = "Unsaved".into());
    choose(&mut driver, "Export…");
    driver.click("Tiled");
    driver.fill("Seeds of generated levels", "three");
    assert!(driver.sees("Write the seeds as A..B"));
    driver.fill("Seeds of generated levels", "3..5");
    assert!(driver.sees("Wrote ") && driver.sees("no place for triggers") && !driver.sees("Play it"));
    driver.click("Close");
    let out = driver.root().join("exports/tiled");
    assert!(
        out.join("crypt_seed4.tmx").exists() && fs::read_to_string(out.join("town.tmx")).unwrap().contains("Unsaved")
    );

    fs::write(out.join("town.tmx"), "mine").unwrap();
    driver.ctrl(Key::E);
    driver.click("Export");
    assert!(driver.sees("town.tmx has changed since its export"), "the dialog remembers its format and its folder");
}

#[test]
fn an_export_can_be_cancelled_and_leaves_nothing() {
    let mut driver = Driver::on("keep");
    driver.ctrl(Key::E);
    driver.click("PNG");
    driver.click("Seeds of generated levels");
    driver.type_text("0..4000");
    driver.harness.key_press(Key::Enter);
    driver.harness.run_steps(6);
    assert!(driver.sees("Writing the files"));
    driver.click("Cancel");
    assert!(driver.sees("Seeds of generated levels") && !driver.root().join("exports/png").exists());
}

#[test]
fn a_game_is_exported_with_the_player_that_is_named() {
    let mut driver = Driver::on("starter");
    let player = driver.home.path().join("player");
    fs::write(&player, "#!/bin/sh\n").unwrap();
    driver.ctrl(Key::E);
    driver.click("Game");
    driver.fill("Program", &player.display().to_string());
    assert!(driver.sees("Wrote 2 files"));
    assert_eq!(fs::read(driver.root().join("exports/game/project")).unwrap(), b"#!/bin/sh\n");
    driver.click("Play it");
    assert_eq!(driver.launched(), driver.root().join("exports/game/project"));
    driver.click("Show the folder");
    assert_eq!(driver.launched(), driver.root().join("exports/game"));
}
