//! Entities, areas and links.

use barrow_crawl::EntityKind;
use barrow_engine::grid::Rect;
use barrow_engine::path;
use barrow_project::DocKind;
use barrow_triggers::FlagValue;
use egui::{Key, Modifiers, PointerButton};

use super::vault;

#[test]
fn a_vault_is_painted_linked_and_copied_and_the_copied_lever_opens_the_copied_gate() {
    let mut driver = vault();
    driver.key(Key::R);
    driver.click("Outlines only");
    driver.stroke((5, 3), (10, 8));
    for (name, at) in [("Locked gate", (5, 5)), ("Iron crank", (8, 5)), ("Goblin", (7, 7)), ("Lever", (3, 6))] {
        driver.place(name, at);
    }
    assert_eq!(driver.rows((5, 4), (5, 6)), "#|.|#", "the gate is cut into the wall");
    let (unlinked, steps) = (driver.project().clone(), driver.undo_steps());
    driver.stroke((3, 6), (5, 5));
    assert_eq!((driver.linked(), driver.undo_steps()), (vec![((3, 6), (5, 5))], steps + 1));
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), unlinked);
    driver.ctrl(Key::Y);

    driver.key(Key::M);
    driver.stroke((2, 2), (10, 8));
    driver.ctrl(Key::C);
    let (vault, original) = (driver.rows((2, 2), (10, 8)), driver.on_cell((3, 6)).1.kind);
    driver.open(DocKind::Level.id("annex"));
    driver.ctrl(Key::V);
    driver.tap((11, 7));
    assert_eq!((driver.rows((7, 4), (15, 10)), driver.level().entities.len()), (vault, 4));
    assert_eq!(driver.linked(), [((8, 8), (10, 7))]);
    let copied = driver.on_cell((8, 8)).1.kind;
    let EntityKind::Lever { flag } = &copied else { panic!("no lever") };
    assert!(copied != original && driver.project().manifest.flags[flag] == FlagValue::Bool(false));
    assert!(driver.sees("0 errors"));
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk(), *driver.project());
}

#[test]
fn placing_never_makes_an_invalid_cell_and_a_second_start_moves_the_first() {
    let mut driver = vault();
    driver.place("Start", (3, 3));
    driver.tap((6, 3));
    assert_eq!((driver.level().entities.len(), driver.on_cell((6, 3)).1.kind), (1, EntityKind::Start));
    driver.place("Door", (8, 8));
    driver.holding(Modifiers::SHIFT, |driver| driver.tap((8, 8)));
    assert!(driver.was_told("holds only one door"));
    driver.tap((10, 8));
    driver.stroke((10, 8), (8, 8));
    driver.stroke((10, 8), (10, 14));
    assert!(driver.was_told("off the map"));
    assert!(driver.level().entities.len() == 3 && driver.on_cell((10, 8)).0 != driver.on_cell((8, 8)).0);
}

#[test]
fn things_are_boxed_moved_nudged_and_deleted_with_their_plain_links() {
    let mut driver = vault();
    let before = driver.project().clone();
    driver.place("Lever", (3, 3));
    driver.place("Door", (5, 3));
    driver.key(Key::V);
    driver.stroke((2, 2), (6, 4));
    driver.ctrl(Key::L);
    driver.stroke((5, 3), (7, 6));
    driver.key(Key::ArrowDown);
    assert_eq!(driver.linked(), [((5, 7), (7, 7))]);
    driver.ctrl(Key::D);
    assert_eq!(driver.linked(), [((5, 7), (7, 7)), ((8, 7), (10, 7))]);
    driver.ctrl(Key::A);
    driver.key(Key::Delete);
    assert_eq!(*driver.project(), before, "the flags and the triggers go too");
}

#[test]
fn an_area_is_drawn_extended_cut_and_moved() {
    let mut driver = vault();
    let rects = |driver: &crate::driver::Driver| driver.level().areas.values().next().unwrap().rects.clone();
    driver.click("Areas palette");
    driver.click("Draw an area");
    driver.stroke((3, 3), (6, 5));
    driver.holding(Modifiers::SHIFT, |driver| driver.stroke((7, 3), (8, 5)));
    driver.key(Key::E);
    driver.stroke((3, 5), (8, 5));
    assert_eq!(rects(&driver), [Rect::new(3, 3, 6, 2)]);
    driver.key(Key::V);
    driver.stroke((5, 4), (6, 6));
    driver.drag(
        driver.cell((9, 6)).lerp(driver.cell((10, 7)), 0.5),
        driver.cell((11, 8)).lerp(driver.cell((12, 9)), 0.5),
    );
    assert_eq!(rects(&driver), [Rect::new(4, 5, 8, 4)]);
}

#[test]
fn links_are_followed_and_removed_and_a_delete_lists_the_uses() {
    let mut driver = vault();
    driver.open(DocKind::Level.id("gatehouse"));
    driver.tap((10, 7));
    driver.key(Key::Delete);
    assert!(driver.sees("raise_portcullis") && driver.level().entities.contains_key("portcullis"));
    driver.key(Key::Escape);
    driver.click_with(PointerButton::Secondary, driver.cell((3, 10)));
    driver.click("Open the trigger raise_portcullis");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Triggers.id("keep")));
    driver.open(DocKind::Level.id("gatehouse"));
    driver.click_with(PointerButton::Secondary, driver.cell((3, 10)));
    driver.click("Unlink lever from portcullis");
    assert_eq!(
        driver.linked(),
        [((12, 11), (7, 8)), ((12, 11), (7, 8)), ((18, 5), (18, 6))],
        "the plate and the puzzle"
    );
    let stairs = driver.cell((10, 13));
    driver.click_at(stairs);
    [true, false].into_iter().for_each(|pressed| driver.button(PointerButton::Primary, stairs, pressed));
    driver.settle();
    assert_eq!(
        (driver.level_id().as_str(), &driver.workspace().selection().paths),
        ("town", &vec![path!["entities", "keep_gate"]])
    );
}

#[test]
fn play_is_offered_from_the_cursor_and_from_the_menu() {
    let mut driver = vault();
    driver.move_to(driver.cell((4, 5)));
    driver.keys(Modifiers::SHIFT, Key::F5);
    assert!(driver.sees("Play from (4, 5) in vault"));
    driver.key(Key::Escape);
    driver.click_with(PointerButton::Secondary, driver.cell((9, 2)));
    driver.click("Play from here");
    assert!(driver.sees("Play from (9, 2) in vault"));
}

#[test]
fn a_plate_and_a_boulder_are_placed_and_the_plate_is_dragged_onto_a_gate_to_open_it() {
    let mut driver = vault();
    for (name, at) in [("Locked gate", (5, 5)), ("Boulder", (2, 6)), ("Pressure plate", (3, 6))] {
        driver.place(name, at);
    }
    driver.stroke((3, 6), (5, 5));
    assert_eq!(driver.linked(), [((3, 6), (5, 5))]);
    let flag = driver.on_cell((3, 6)).1.kind.flag().unwrap().clone();
    assert!(flag.ends_with("_pressed") && driver.project().manifest.flags[&flag] == FlagValue::Bool(false));
    driver.key(Key::V);
    driver.tap((2, 6));
    driver.click("Rolls");
    assert!(matches!(driver.on_cell((2, 6)).1.kind, EntityKind::Prop(prop) if prop.travel == 3 && !prop.rolls));
    driver.ctrl(Key::S);
    assert!(driver.on_disk() == *driver.project() && driver.sees("0 errors"));
}
