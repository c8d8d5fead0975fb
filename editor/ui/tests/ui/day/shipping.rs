//! Tests, renaming, other programs' changes, a crash, and the export.

use std::collections::BTreeMap;
use std::fs;

use barrow_crawl::Status;
use barrow_engine::jobs::Progress;
use barrow_project::{Folder, compile};
use barrow_session::run_tests;
use egui::Key::{ArrowDown as Down, ArrowRight as Right, ArrowUp as Up};

use super::*;
use crate::testing::click_text;

const CELLAR: &str = "levels/cellar.level.ron";

pub fn keep_a_run_and_move_the_key(driver: &mut Driver) {
    driver.right_click("Open the level cellar");
    driver.click("Begin the game here");
    driver.key(Key::F5);
    driver.walk(&[Up, Up, Right, Right, Down, Down]);
    while state(driver).status == Status::Playing {
        assert!(state(driver).round < 30);
        press(driver, Right);
    }
    driver.keys(Modifiers::SHIFT, Key::F8);
    assert!(driver.sees("run passes"));
    driver.key(Key::F5);
    driver.palette("level cellar");
    driver.key(Key::V);
    driver.stroke((6, 3), (6, 7));
    driver.palette("show the tests");
    click_text(driver, "expected 1 of key, but the party carries 0");
    click_text(driver, "Differs from frame");
    assert!(driver.sees("Brass key: 1, then none") && driver.sees("Changed: the level cellar"));
    driver.key(Key::F5);

    driver.palette("show the tests");
    for _ in 0..2 {
        let panel = driver.rect("Tests panel").center();
        driver.move_to(panel);
        driver.wheel(panel.y - driver.rect("Accept the outcome").center().y);
        driver.click("Accept the outcome");
    }
    assert!(driver.sees("2 tests passed"));
    (0..3).for_each(|_| driver.ctrl(Key::Z));
    assert!(driver.sees("2 tests passed") && driver.project().levels["cellar"].entities["key"].at.y == 3);
}

pub fn rename_the_key(driver: &mut Driver) {
    driver.palette("level cellar");
    driver.tap((6, 3));
    let before = driver.project().clone();
    driver.click("Definition and uses of key");
    driver.click("Rename…");
    driver.enter("sigil");
    let after = driver.project().clone();
    let uses = |id| after.uses_of(&barrow_project::Name::new(barrow_engine::meta::Names::Item, None, id)).len();
    assert!(uses("key") == 0 && uses("sigil") >= 6);
    assert_eq!(after.sprite_of(&after.levels["cellar"].entities["key"], driver.workspace().art()), "key");
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), before);
    driver.ctrl(Key::Y);
    assert_eq!(*driver.project(), after);
}

fn carve(driver: &mut Driver, at: (i32, i32)) {
    driver.click("Terrain palette");
    driver.click("Floor");
    driver.tap(at);
}

pub fn take_changes_from_disk(driver: &mut Driver) {
    driver.ctrl(Key::S);
    carve(driver, (4, 9));
    let theirs = fs::read_to_string(driver.folder().join(CELLAR)).unwrap().replace("The Cellar", "The Wine Cellar");
    fs::write(driver.folder().join(CELLAR), theirs).unwrap();
    fs::write(driver.folder().join("art/stone.png"), super::painting::spaced_sheet([0, 9, 0, 255])).unwrap();
    driver.harness.state_mut().files_changed();
    driver.settle();
    driver.click("Merge both");
    assert_eq!((&*driver.level().name, driver.rows((4, 9), (4, 9))), ("The Wine Cellar", ".".into()));
    let art = driver.workspace().art();
    assert_eq!(art.picture(art.sheet("stone").unwrap().0).unwrap().pixel(0, 0).unwrap().0, [0, 9, 0, 255]);
}

pub fn crash(mut driver: Driver) -> Driver {
    carve(&mut driver, (4, 10));
    let unsaved = driver.project().clone();
    let mut driver = driver.crash(|_| {});
    driver.click("Recover");
    assert_eq!(*driver.project(), unsaved);
    driver
}

pub fn save_twice(driver: &mut Driver) {
    let lines = |driver: &Driver| -> BTreeMap<_, _> {
        let files = driver.project().documents().map(|(doc, _)| doc.file());
        let texts = files.map(|file| (fs::read_to_string(driver.folder().join(&file)).unwrap(), file));
        let numbered = |(text, file): (String, String)| {
            Vec::from_iter(text.lines().enumerate().map(|(at, line)| ((file.clone(), at), line.to_owned())))
        };
        texts.flat_map(numbered).collect()
    };
    let before = lines(driver);
    driver.ctrl(Key::S);
    let after = lines(driver);
    let changed = after.iter().filter(|(place, line)| before.get(*place) != Some(line));
    let changed = Vec::from_iter(changed.map(|((file, _), line)| (file.as_str(), line.trim())));
    assert_eq!((changed, before.len()), (vec![(CELLAR, "\"####.###################\","); 2], after.len()));
    driver.ctrl(Key::S);
    assert_eq!(lines(driver), after);
}

pub fn export(driver: &mut Driver) {
    driver.ctrl(Key::E);
    driver.click("Tiled");
    driver.click("Export");
    driver.click("Close");
    driver.import(&driver.folder().join("exports/tiled/vault.tmx"));
    assert!(driver.sees("Tiled map: 1 level"));
    driver.key(Key::Escape);

    // The real program plays its export in the window's tests.
    let player = driver.home.path().join("player");
    fs::write(&player, "#!/bin/sh\n").unwrap();
    driver.ctrl(Key::E);
    driver.click("Game");
    driver.fill("Program", &player.display().to_string());
    driver.click("Close");
    let moved = driver.home.path().join("moved");
    fs::rename(driver.folder().join("exports/game"), &moved).unwrap();
    let pack = barrow_interop::game::Pack::from_bytes(&fs::read(moved.join("game.barrow")).unwrap()).unwrap();
    assert_eq!(pack.project().unwrap().levels, driver.project().levels);

    let folder = Folder::open(&driver.folder()).unwrap();
    let compiled = compile(&folder.project(), folder.findings(), &Default::default(), &Progress::default());
    let results = run_tests(&folder, &compiled.into(), &Progress::default()).unwrap();
    assert!(results.len() == 2 && results.iter().all(|result| result.failures.is_empty()), "{results:?}");
}
