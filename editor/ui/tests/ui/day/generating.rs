//! A pipeline, its seeds, and a level that it makes.

use barrow_engine::grid::Cell;
use barrow_engine::path;
use egui::accesskit::Role;
use egui::vec2;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::pipeline::{names, pipeline, shown};

fn add(driver: &mut Driver, pass: &str) {
    driver.key(Key::A);
    driver.enter(pass);
}

pub fn build_a_pipeline(driver: &mut Driver) {
    driver.palette("new pipeline");
    driver.key(Key::ArrowUp);
    driver.enter("crypt");
    for pass in ["partition", "carve rooms", "connect", "spanning", "corridors", "start and"] {
        add(driver, pass);
    }
    assert_eq!(names(driver), "Partition CarveRooms Connect SpanningTree CarveCorridors StartAndGoal");
}

pub fn scrub(driver: &mut Driver) {
    let mut seen = vec![shown(driver)];
    for _ in 0..5 {
        driver.key(Key::ArrowUp);
        seen.insert(0, shown(driver));
    }
    assert!(!seen[0].0.concat().contains('.') && seen[0].1 > 0, "partitions are only regions");
    assert!(seen[2].0 == seen[1].0 && seen[2].2 > seen[3].2 && seen[3].2 > seen[1].2, "and links only edges");
}

pub fn drag_the_room_size(driver: &mut Driver) {
    driver.key(Key::ArrowDown);
    let (before, slider) = (shown(driver), driver.harness.get_by_role_and_label(Role::Slider, "Max size").rect());
    let to = slider.left_center() + vec2(20.0, 0.0);
    driver.begin_drag(slider.center(), to);
    driver.settle();
    assert_ne!(shown(driver), before);
    driver.release(to);
    driver.ctrl(Key::Z);
    assert_eq!(shown(driver), before);
}

pub fn insert_a_twin_above(driver: &mut Driver) {
    let placed = |driver: &Driver| pipeline(driver).run_with_snapshots(0).1.pop().unwrap().entities;
    driver.click("6. Start and goal");
    add(driver, "scatter");
    let first = placed(driver);
    driver.key(Key::ArrowUp);
    add(driver, "scatter");
    assert!(names(driver).ends_with("Goal Scatter Scatter") && placed(driver).len() > first.len());
    driver.fill("Count", "0");
    assert_eq!(placed(driver), first, "once the new pass places nothing, the old one's things are where they were");
    (0..3).for_each(|_| driver.ctrl(Key::Z));
}

pub fn find_the_maker_of_a_cell(driver: &mut Driver) {
    driver.click("After pass 6, Start and goal");
    let (_, stages) = pipeline(driver).run_with_snapshots(0);
    let (rooms, all) = (stages[3].tiles.floor(), stages[5].tiles.floor());
    let dug = all.rect().cells().find(|cell| all.contains(*cell) && !rooms.contains(*cell)).unwrap();
    let view = driver.workspace().views.pipeline.editors["crypt"].view().unwrap();
    driver.click_at(view.transform * (egui::pos2(dug.x as f32 + 0.5, dug.y as f32 + 0.5) * 16.0));
    assert_eq!(driver.workspace().selection().paths, [path!["passes", 4, "pass"]]);
}

pub fn sort_and_pin(driver: &mut Driver) {
    driver.key(Key::E);
    driver.fill("Count", "48");
    driver.click("Sort by");
    driver.click("Route length");
    let longest = driver.workspace().views.pipeline.editors["crypt"].explorer.seeds()[..3].to_vec();
    let pins = Vec::from_iter(longest.iter().map(|seed| driver.rect(&format!("Pin seed {seed}")).center()));
    pins.into_iter().for_each(|pin| driver.click_at(pin));
    assert_eq!(pipeline(driver).pinned, longest.into_iter().collect(), "a pin moves no card from under the pointer");
}

pub fn carve_and_regenerate(driver: &mut Driver) {
    driver.click("Make a level");
    let map = |driver: &Driver| driver.workspace().compiled().content().unwrap().levels["crypt"].terrain.clone();
    let before = map(driver);
    let is_wall = |cell: Cell| before.get(cell) == Some('#');
    let is_beside_floor =
        |cell: &Cell| cell.x > 4 && is_wall(*cell) && before.get(*cell + Cell::new(1, 0)) == Some('.');
    let alcove = before.rect().cells().find(is_beside_floor).unwrap();
    driver.click("Floor");
    driver.tap(alcove.into());
    assert_eq!(map(driver).get(alcove), Some('.'));
    driver.keys(Modifiers::SHIFT, Key::R);
    assert_ne!(map(driver), before);
    let patch = driver.level().generated.as_ref().unwrap().edits.patches[0].clone();
    assert!(patch.anchor.is_none(), "this one is in no room with a role, so it keeps its cell");
    assert_ne!(map(driver).get(alcove) == Some('.'), driver.sees("is left out"));
    driver.click("Varies");
}
