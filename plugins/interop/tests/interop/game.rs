//! Exported games and their packs.

use std::fs;
use std::path::Path;

use barrow_engine::jobs::Progress;
use barrow_engine::{disk, hash};
use barrow_interop::game::{Loaded, Loader, Pack};
use barrow_interop::{Export, Exported, Format, Result};
use barrow_project::{Folder, Template};
use tempfile::TempDir;

/// A template in `project/`, and a stand-in for a build of the player.
fn desk(template: &str) -> TempDir {
    let desk = TempDir::new().unwrap();
    Template::named(template).unwrap().create(&desk.path().join("project")).unwrap();
    fs::write(desk.path().join("player"), b"\x7fELF and so on").unwrap();
    desk
}

fn replace(desk: &TempDir, file: &str, old: &str, new: &str) {
    let file = desk.path().join("project").join(file);
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(old));
    fs::write(file, text.replace(old, new)).unwrap();
}

fn export(desk: &TempDir) -> Result<Exported> {
    let folder = Folder::open(&desk.path().join("project")).unwrap();
    let export =
        Export { player: Some(desk.path().join("player")), ..Export::new(Format::Game, desk.path().join("out")) };
    export.run(&folder, &folder.project(), &Progress::default())
}

fn load(path: &Path) -> Result<Loaded> {
    Loader::new(path).load(&Progress::default())
}

#[test]
fn a_pack_gives_the_projects_documents_pictures_and_models_once_the_project_is_gone() {
    let desk = desk("keep");
    assert_eq!(export(&desk).unwrap().files, ["game.barrow", "the-keep"]);
    let mut project = Folder::open(&desk.path().join("project")).unwrap().project();
    fs::remove_dir_all(desk.path().join("project")).unwrap();

    let loaded = load(&desk.path().join("out/game.barrow")).unwrap();
    project.scenarios.clear();
    assert!(loaded.compiled.project == project && loaded.errors.is_empty());
    assert!(loaded.art.image("art/keep.png").is_some() && loaded.models.of(&project.clip_sets["warden"]).is_some());
}

#[test]
fn a_project_with_errors_is_refused_with_each_and_nothing_is_written() {
    let desk = desk("keep");
    replace(&desk, "levels/town.level.ron", "level: \"gatehouse\"", "level: \"nowhere\"");
    replace(&desk, "levels/town.level.ron", "item: \"torch\"", "item: \"lamp\"");
    let why = export(&desk).unwrap_err().0;
    assert!(["2 errors", "nowhere", "lamp", "levels/town.level.ron:"].iter().all(|word| why.contains(word)), "{why}");
    assert!(!desk.path().join("out").exists());
}

#[test]
fn a_game_that_can_trap_a_player_is_exported_with_a_warning_and_a_sound_one_with_none() {
    let desk = desk("starter");
    assert_eq!(export(&desk).unwrap().skipped[..], [""; 0]);
    let pit = r####"Level(terrain: ["###", "#.#", "###"], entities: {"floor": (at: (1, 1), kind: Marker)})"####;
    fs::write(desk.path().join("project/levels/pit.level.ron"), pit).unwrap();
    let hole = r#"entities: {"hole": (at: (2, 2), kind: Stairs(level: "pit", to: "floor")),"#;
    replace(&desk, "levels/cellar.level.ron", "entities: {", hole);
    let exported = export(&desk).unwrap();
    assert!(exported.files.len() == 2 && exported.skipped[0].contains("can be soft-locked"), "{exported:?}");
}

#[test]
fn a_missing_picture_is_a_warning() {
    let desk = desk("keep");
    fs::remove_file(desk.path().join("project/art/keep.png")).unwrap();
    assert!(export(&desk).unwrap().skipped.iter().any(|note| note.contains("art/keep.png")));
}

#[test]
fn an_export_replaces_the_last_one_and_nothing_else() {
    let (desk, save) = (desk("starter"), "out/saves/first.save");
    export(&desk).unwrap();
    disk::write(&desk.path().join(save), b"mine").unwrap();
    replace(&desk, "project.ron", "name: \"project\"", "name: \"Crypte é 地下\"");
    fs::write(desk.path().join("player"), b"MZ and so on").unwrap();
    assert_eq!(export(&desk).unwrap().files, ["crypte-é-地下.exe", "game.barrow"]);
    assert!(!desk.path().join("out/project").exists() && desk.path().join(save).exists());

    fs::write(desk.path().join("out/game.barrow"), b"mine").unwrap();
    assert!(export(&desk).unwrap_err().0.contains("is not replaced"));
}

#[test]
fn a_game_for_windows_asks_for_no_console_unless_its_program_is_signed() {
    const HEADER: usize = 0x80 + 24;
    let mut program = vec![0; 512];
    for (at, bytes) in [(0, &b"MZ"[..]), (0x3c, &[0x80]), (0x80, b"PE"), (HEADER, &[0x0b, 0x02]), (HEADER + 68, &[3])] {
        program[at..at + bytes.len()].copy_from_slice(bytes);
    }
    let desk = desk("starter");
    replace(&desk, "project.ron", "name: \"project\"", "name: \"Aux\"");
    for (certificates, subsystem) in [(0, 2), (1, 3)] {
        program[HEADER + 148] = certificates;
        fs::write(desk.path().join("player"), &program).unwrap();
        assert_eq!(export(&desk).unwrap().files, ["aux-game.exe", "game.barrow"], "AUX is a device");
        let mut wanted = program.clone();
        wanted[HEADER + 68] = subsystem;
        assert_eq!(fs::read(desk.path().join("out/aux-game.exe")).unwrap(), wanted);
    }
}

#[test]
fn a_player_that_is_no_program_is_refused() {
    let desk = desk("starter");
    fs::write(desk.path().join("player"), "Dear player,").unwrap();
    assert!(export(&desk).unwrap_err().0.contains("is not a program"));
}

const VERSION_1: &[u8] = include_bytes!("starter-v1.barrow");

#[test]
fn a_pack_of_version_1_still_plays() {
    let loaded = load(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/interop/starter-v1.barrow"))).unwrap();
    assert!(VERSION_1[10] == 1 && loaded.compiled.content().is_some(), "{:?}", loaded.errors);
    assert_eq!(loaded.compiled.project.manifest.start, "cellar");
}

#[test]
fn a_newer_pack_is_refused_and_so_is_one_cut_or_damaged_anywhere() {
    let changed = |at: usize, byte: u8| Pack::from_bytes(&[&VERSION_1[..at], &[byte], &VERSION_1[at + 1..]].concat());
    assert!(changed(10, 2).unwrap_err().0.contains("use a newer"));
    for (at, byte) in VERSION_1.iter().enumerate() {
        assert!(Pack::from_bytes(&VERSION_1[..at]).is_err() && changed(at, byte ^ 1).is_err(), "at {at}");
    }
}

/// A pack with a right checksum, whose files claim these sizes and hold nothing.
fn claiming(files: &[(&str, u32)]) -> Result<Pack> {
    let empty = [3, 0];
    let entry = |(path, size): &(&str, u32)| {
        [&(path.len() as u32).to_le_bytes(), path.as_bytes(), &size.to_le_bytes(), &2_u32.to_le_bytes(), &empty]
            .concat()
    };
    let body: Vec<_> = files.iter().flat_map(entry).collect();
    Pack::from_bytes(&[&b"BARROWPACK\x01"[..], &hash::of_bytes(&body).to_le_bytes(), &body].concat())
}

#[test]
fn a_packs_paths_and_sizes_are_checked_before_anything_is_unpacked() {
    assert_eq!(claiming(&[("a", 0), ("b/c", 0)]).unwrap().paths().collect::<Vec<_>>(), ["a", "b/c"]);
    let cases: [(&[_], _); 7] = [
        (&[("../a", 0)], "inside the project"),
        (&[("/a", 0)], "inside the project"),
        (&[("a\\b", 0)], "inside the project"),
        (&[("a", u32::MAX)], "512 MB"),
        (&[("a", 500_000_000), ("b", 500_000_000), ("c", 500_000_000)], "1 GiB"),
        (&[("a", 0), ("a", 0)], "damaged"),
        (&[("a", 9)], "damaged"),
    ];
    for (files, cause) in cases {
        assert!(claiming(files).unwrap_err().0.contains(cause), "{files:?}");
    }
}

#[test]
fn a_generated_level_is_made_anew_for_a_seed_and_a_painted_one_is_not() {
    let desk = desk("keep");
    let loaded = load(&desk.path().join("project")).unwrap();
    let terrain = |id: &str, seed| loaded.level(&id.into(), seed).unwrap().terrain.clone();
    assert!(terrain("crypt", None) == terrain("crypt", Some(7)) && terrain("crypt", None) != terrain("crypt", Some(8)));
    assert_eq!(terrain("town", None), terrain("town", Some(8)));
    assert!(loaded.level(&"attic".into(), None).is_err());
}
