//! An animation graph, and a puzzle.

use barrow_crawl::EntityKind;
use egui::Pos2;

use super::*;
use crate::animation::clips::cell;

pub fn build_a_graph_for_a_sprite_and_a_figure(driver: &mut Driver) {
    driver.create("clip set", "squire", 0);
    driver.fill("Path of a PNG sheet", &driver.home.path().join("keep/art/goblin.png").display().to_string());
    for (clip, row) in [("idle", 0.0), ("attack", 2.0)] {
        driver.drag(cell(driver, 0.0, row), cell(driver, 3.0, row));
        driver.key(Key::N);
        driver.enter(clip);
    }
    assert_eq!(driver.project().clip_sets["squire"].clips["attack"].frames.len(), 4);
    driver.import(&driver.home.path().join("keep/art/warden.glb"));
    driver.key(Key::Enter);
    driver.create("animation graph", "hero", 0);
    driver.click("Clips of the preview");
    driver.click("Preview on squire");
    for clip in ["idle", "attack"] {
        driver.key(Key::A);
        driver.enter(clip);
    }
    driver.click("Add to events");
    for (to, when) in [("idle", "at the end"), ("attack", "attack")] {
        driver.key(Key::W);
        driver.enter(to);
        driver.enter(when);
        driver.key(Key::ArrowLeft);
    }
    driver.click("Clips of the preview");
    driver.click("Preview on warden");
    assert_eq!(driver.workspace().wanted_figures().len(), 1);
    driver.click("Clips of the preview");
    crate::testing::click_text(driver, "Use in the game for");
    driver.click("Each goblin");
    let animated = driver.project().manifest.monsters["goblin"].animation.clone().unwrap();
    assert_eq!((&*animated.graph, &*animated.clips), ("hero", "warden"));
}

pub fn step_to_the_hit(driver: &mut Driver) {
    driver.key(Key::Period);
    driver.click("Fire attack");
    driver.key(Key::H);
    assert!(driver.sees("%: hit") && driver.sees("attack 1.00") && driver.sees("idle 0.00"));
    (0..5).for_each(|_| driver.key(Key::Period));
    assert!(!driver.sees("%: hit"));
    driver.key(Key::H);
    assert!(driver.sees("%: hit"), "with none ahead, it goes back to the last");
    driver.key(Key::Home);
    driver.move_to(driver.rect("transition attack to idle: at the end").center());
    driver.harness.run_steps(40);
    assert!(driver.sees("and its exit time is at 100%"));
}

pub fn repair_a_puzzle_and_lock_a_door(driver: &mut Driver) {
    driver.create("puzzle", "lock", 0);
    let node = |driver: &Driver, at: (i32, i32)| -> Pos2 {
        driver.rect(&format!("Node {}", barrow_hexweb::Node::from(at))).center()
    };
    for right in [(1, -1), (1, 0)] {
        driver.click_at(node(driver, (0, 0)).lerp(node(driver, right), 0.42));
    }
    assert!(driver.sees("3 solutions") && driver.sees("First solution") && driver.sees("Second solution"));
    driver.click("Make unique");
    driver.click("Apply");
    assert!(driver.sees("Exactly one solution"));
    driver.choose("Put on a door", "gate annex");
    let entities = || driver.level().entities.values();
    let puzzle = entities().find(|entity| matches!(entity.kind, EntityKind::Puzzle { .. })).unwrap();
    let gate = entities().find(|entity| matches!(entity.kind, EntityKind::Door(_))).unwrap();
    assert_eq!(gate.at - puzzle.at, (1, 0).into(), "it stands outside");
}
