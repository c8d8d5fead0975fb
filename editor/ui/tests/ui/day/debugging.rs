//! Wiring the vault, finding out why it fails, and proving the game.

use barrow_engine::grid::Cell;
use barrow_project::DocKind;
use barrow_tiles::PixelRect;
use barrow_ui::Tab;

use super::*;

pub fn wire_the_crank_and_the_ambush(driver: &mut Driver) {
    driver.click("Open the trigger graph main");
    driver.key(Key::Home);
    driver.click_at(driver.rect(&format!("trigger {}", driver.link().id)).center_top() + egui::vec2(0.0, 8.0));
    for (node, name) in [("has item", "crank"), ("monsters", "goblin")] {
        driver.key(Key::A);
        driver.enter(node);
        driver.enter(name);
        driver.key(Key::ArrowRight);
    }
    let link = driver.link();
    let kinds = Vec::from_iter(link.consequences.iter().map(|it| format!("{it:?}")[..5].to_owned()));
    assert_eq!(
        (link.conditions[0].to_string(), kinds),
        ("the party has crank".into(), vec!["SetDo".into(), "Spawn".into()])
    );
    driver.click("Open the level vault");
    driver.place("Crank", CRANK);
}

pub fn misspell_a_flag(driver: &mut Driver) {
    let before = driver.project().clone();
    let flag = format!("{}_pulled", driver.on_cell(LEVER).0);
    let wrong = flag.replace("pulled", "pullde");
    driver.click("Open the trigger graph main");
    driver.key(Key::Home);
    driver.click_at(driver.rect(&format!("trigger {}", driver.link().id)).center_top() + egui::vec2(0.0, 8.0));
    driver.choose("Key", &wrong);
    assert!(driver.sees(&format!("Nothing writes the flag {wrong}")));
    driver.click(&format!("Change {wrong} to {flag}"));
    assert_eq!(*driver.project(), before, "the misspelt flag is forgotten too");
}

pub fn play_from_the_cursor(driver: &mut Driver) {
    driver.click("Open the level vault");
    driver.play_beside(LEVER, &["key"]);
    assert_eq!((state(driver).at, state(driver).count_of("key")), (Cell::new(4, 6), 1));
    assert!(!barrow_project::Folder::open(&driver.folder()).unwrap().project().levels.contains_key("vault"));
}

pub fn ask_why_the_gate_is_shut(driver: &mut Driver) {
    driver.walk(&[Key::ArrowRight, Key::E, Key::ArrowDown]);
    // As the host would: the level's 22 by 20 cells fill the picture.
    driver.harness.state_mut().workspace_mut().unwrap().play.seen = Some(PixelRect::new(0.0, 0.0, 352.0, 320.0));
    driver.click_at(driver.rect("Viewport").lerp_inside([8.5 / 22.0, 7.5 / 20.0]));
    assert_eq!(state(driver).count_of("crank"), 1);
    assert!(driver.sees("is shut: it is locked") && driver.sees("was false, as nobody carries crank"));
}

pub fn ask_why_no_ambush_came(driver: &mut Driver) {
    driver.walk(&[Key::ArrowUp, Key::E, Key::E]);
    driver.palette(&format!("why: {}", driver.link().id));
    assert!(driver.sees("but a consequence was dropped") && driver.sees("There are no fights in town"));
}

pub fn rewind_mend_and_play_on(driver: &mut Driver) {
    driver.click("Track Input");
    (0..2).for_each(|_| driver.click("Previous event"));
    driver.click("level vault");
    driver.choose("Dungeon", "cellar");
    driver.ctrl(Key::F6);
    assert!(state(driver).encounter.is_none());
    press(driver, Key::E);
    assert!(state(driver).encounter.is_some());
    driver.key(Key::F5);
}

pub fn sweep(driver: &mut Driver) {
    driver.click("Open the level annex");
    driver.place("Marker", (2, 2));
    driver.click("Open the level vault");
    driver.place("Start", (4, 6));
    for (at, level) in [((11, 6), "crypt"), ((3, 6), "annex")] {
        driver.place("Stairs", at);
        driver.choose("Level", level);
    }
    driver.right_click("Open the level vault");
    driver.click("Begin the game here");
    driver.ctrl(Key::J);
    driver.click("Sweep");
    driver.fill("Count", "24");
    driver.click("Sweep seeds");
    assert!(driver.sees("A sample of 24 seeds: 24 with a soft-lock."));
}

pub fn watch_mend_and_sweep_again(driver: &mut Driver) {
    driver.click("Watch the shortest");
    let end = driver.workspace().play.timeline().unwrap().run().session().game().state();
    assert!(driver.workspace().shows(&Tab::Play) && end.level == "annex");
    driver.key(Key::F5);
    driver.click("Open the level annex");
    driver.place("Stairs", (3, 2));
    driver.choose("Level", "vault");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Level.id("annex")));
    driver.palette("Sweep seeds");
    assert!(driver.sees("24 sound") && driver.sees("0 broke and 24 mended"));
}
