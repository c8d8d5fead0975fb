//! Painting, locking and baking a generated level.

use barrow_engine::grid::{Cell, Rect, Terrain};
use barrow_project::{DocKind, Level};
use egui::{Key, Modifiers, Pos2};

use crate::driver::Driver;

fn crypt() -> Driver {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Level.id("crypt"));
    driver
}

fn played(driver: &Driver) -> Level {
    Level::clone(&driver.workspace().compiled().levels["crypt"])
}

fn at(driver: &Driver, cell: Cell) -> Pos2 {
    driver.workspace().views.level.editors["crypt"].on_screen(cell).unwrap()
}

#[test]
fn a_pit_in_solid_rock_is_one_undo_step_survives_another_seed_and_can_be_discarded() {
    let mut driver = crypt();
    let (before, cells) = (driver.project().clone(), [Cell::new(0, 3), Cell::new(0, 4), Cell::new(0, 5)]);
    driver.key(Key::B);
    driver.click("Floor");
    driver.drag(at(&driver, cells[0]), at(&driver, cells[2]));
    assert_eq!(
        (cells.map(|cell| played(&driver).terrain.get(cell)), driver.undo_steps()),
        ([Some(Terrain::FLOOR); 3], 1)
    );
    driver.keys(Modifiers::SHIFT, Key::R);
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk().levels["crypt"].generated.as_ref().unwrap().edits.patches.len(), 1);
    driver.ctrl(Key::Z);
    driver.click("Hand edits");
    let name = driver.project().levels["crypt"].generated.as_ref().unwrap().edits.patches[0].name();
    driver.click(&format!("Discard {name}"));
    assert_eq!(driver.project(), &before);
}

#[test]
fn a_locked_region_stays_while_the_rest_changes_and_baking_keeps_all() {
    let mut driver = crypt();
    let (before, cells) = (played(&driver).terrain, Rect::new(4, 4, 12, 10));
    driver.key(Key::M);
    driver.drag(at(&driver, cells.min()), at(&driver, cells.min() + Cell::new(11, 9)));
    driver.click("Lock the selection against regeneration");
    driver.keys(Modifiers::SHIFT, Key::R);
    let after = played(&driver);
    assert!(after.terrain != before && after.terrain.symbols().read(cells) == before.symbols().read(cells));
    driver.click("Bake");
    assert_eq!(*driver.project().levels["crypt"], Level { generated: None, ..after });
}

#[test]
fn a_generated_entity_is_moved_taken_over_and_deleted() {
    let mut driver = crypt();
    let (goal, start) = (played(&driver).entities["stairs_down"].at, played(&driver).entities["start"].at);
    driver.key(Key::V);
    driver.drag(at(&driver, goal), at(&driver, goal + Cell::new(1, 0)));
    assert_eq!(played(&driver).entities["stairs_down"].at, goal + Cell::new(1, 0));
    driver.click_at(at(&driver, start));
    driver.click("Edit by hand");
    assert!(driver.project().levels["crypt"].entities.contains_key("start"));
    let (door, entity) = played(&driver)
        .entities
        .iter()
        .find(|(id, _)| id.starts_with("door"))
        .map(|(id, entity)| (id.clone(), entity.at))
        .unwrap();
    driver.click_at(at(&driver, entity));
    driver.key(Key::Delete);
    assert!(!played(&driver).entities.contains_key(&door));
}
