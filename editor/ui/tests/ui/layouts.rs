//! The ready layouts, and going from one to another.

use barrow_project::{DocId, DocKind};
use barrow_ui::{Settings, Tab, Work};
use egui::{Key, vec2};

use crate::driver::Driver;

/// The panels at the side that are in view.
fn panels(driver: &Driver) -> String {
    let shown = Tab::PANELS.iter().filter(|tab| driver.workspace().shows(tab) && **tab != Tab::Play);
    shown.map(Tab::title).collect::<Vec<_>>().join(" ")
}

fn first(driver: &Driver, kind: DocKind) -> DocId {
    driver.project().documents().map(|(doc, _)| doc).find(|doc| doc.kind == kind).unwrap()
}

fn restarted(driver: &Driver) -> Driver {
    let mut again = Driver::with_settings(Settings::from_text(&driver.editor().settings().to_text()), 1.0);
    again.click("project");
    again
}

/// Drags the line at the left of a panel.
fn widen(driver: &mut Driver, tab: &str, by: f32) {
    let edge = driver.rect(tab).left_center() + vec2(-1.5, 200.0);
    driver.drag(edge, edge - vec2(by, 0.0));
}

#[test]
fn a_document_brings_up_the_panels_that_it_needs_and_puts_the_others_away() {
    let mut driver = Driver::on("keep");
    let tree = driver.rect("Open the world");
    for (kind, work, shown) in [
        (DocKind::Pipeline, Work::Generation, "Project Inspector Problems"),
        (DocKind::Puzzle, Work::Puzzles, "Project Problems"),
        (DocKind::Triggers, Work::Logic, "Project Inspector Problems"),
        (DocKind::Manifest, Work::Project, "Project Problems"),
        (DocKind::Clips, Work::Animation, "Project Inspector Problems"),
        (DocKind::Level, Work::Levels, "Project Inspector Layers Palette Problems"),
    ] {
        driver.open(first(&driver, kind));
        assert_eq!((driver.workspace().work(), &*panels(&driver)), (work, shown));
        assert_eq!(driver.rect("Open the world"), tree, "the project tree keeps its place");
    }
    driver.key(Key::F5);
    assert_eq!((driver.workspace().work(), &*panels(&driver)), (Work::Debugging, "Project Event log Timeline State"));
    driver.key(Key::F5);
    assert_eq!(driver.workspace().work(), Work::Levels);
}

#[test]
fn a_layout_is_chosen_by_its_button_its_key_the_menu_or_the_palette_and_tabs_keep_their_places() {
    let mut driver = Driver::on("keep");
    driver.click("Open the level gatehouse");
    driver.click("Puzzles layout");
    assert_eq!(driver.workspace().front(), Some(&first(&driver, DocKind::Puzzle)));
    let places = |driver: &Driver| ["Play tab", "town tab", "gatehouse tab"].map(|tab| driver.rect(tab));
    let before = places(&driver);
    driver.ctrl(Key::Num4);
    assert_eq!((driver.workspace().work(), places(&driver)), (Work::Generation, before));
    driver.palette("levels layout");
    assert_eq!((driver.workspace().front(), places(&driver)), (Some(&DocKind::Level.id("gatehouse")), before));
    ["View", "Layout", "Logic layout"].into_iter().for_each(|item| driver.click(item));
    assert!(driver.workspace().work() == Work::Logic && !driver.sees("Reset the layout"));
    driver.click("town tab");
    assert_eq!(driver.workspace().work(), Work::Levels, "a click on a tab changes the layout too");
    driver.ctrl(Key::W);
    assert!(driver.controls("town tab").is_empty());
    driver.ctrl(Key::Num7);
    assert!(driver.controls("town tab").is_empty(), "what is closed is closed in every layout");
}

#[test]
fn each_layout_keeps_its_own_arrangement_across_a_restart_and_is_reset_alone() {
    let mut driver = Driver::on("keep");
    let left = |driver: &mut Driver, key| {
        driver.ctrl(key);
        driver.rect("Inspector tab").left()
    };
    let usual = [Key::Num4, Key::Num5].map(|key| left(&mut driver, key));
    widen(&mut driver, "Inspector tab", 100.0);
    left(&mut driver, Key::Num4);
    widen(&mut driver, "Inspector tab", 200.0);
    driver.click("Close the Problems tab");
    let own = [Key::Num4, Key::Num5].map(|key| left(&mut driver, key));
    assert!(own[0] < usual[0] - 150.0 && own[1] < usual[1] - 70.0 && own[1] > usual[1] - 110.0, "{usual:?} {own:?}");

    let mut again = restarted(&driver);
    assert_eq!((again.workspace().work(), &*panels(&again)), (Work::Logic, "Project Inspector Problems"));
    assert_eq!((left(&mut again, Key::Num4), &*panels(&again)), (own[0], "Project Inspector"));
    again.palette("reset the layout");
    assert_eq!([Key::Num4, Key::Num5].map(|key| left(&mut again, key)), [usual[0], own[1]]);
    again.palette("reset every");
    assert_eq!([Key::Num4, Key::Num5].map(|key| left(&mut again, key)), usual);
}

#[test]
fn the_project_tree_is_as_wide_in_every_layout_and_its_rows_stay_under_the_pointer() {
    let mut driver = Driver::on("keep");
    driver.harness.set_size(vec2(1280.0, 720.0));
    driver.settle();
    widen(&mut driver, "Play tab", -90.0);
    let row = format!("Open {}", first(&driver, DocKind::Tileset));
    driver.move_to(driver.rect("Open the world").center());
    driver.wheel(-2_000.0);
    let before = driver.rect(&row);
    driver.click(&row);
    assert_eq!((driver.workspace().work(), driver.rect(&row)), (Work::Tiles, before));
}

#[test]
fn a_list_that_leads_to_another_kind_of_document_stays_where_it_was() {
    let mut driver = Driver::on("keep");
    driver.arrange(|project| _ = project.manifest.monsters.remove("skeleton"));
    let before = driver.rect("There is no monster named skeleton").min;
    driver.click("There is no monster named skeleton");
    assert_eq!(driver.workspace().work(), Work::Generation);
    assert_eq!(driver.rect("There is no monster named skeleton").min, before);
    driver.palette("show the history");
    driver.ctrl(Key::Num7);
    assert_eq!(panels(&driver), "Project History");
}

#[test]
fn a_held_layout_stays_whatever_is_opened() {
    let mut driver = Driver::on("keep");
    driver.palette("hold the layout");
    let mut again = restarted(&driver);
    again.click("Open the pipeline crypt");
    assert_eq!(again.workspace().work(), Work::Levels);
    again.click("Puzzles layout");
    let workspace = again.workspace();
    assert_eq!((workspace.work(), workspace.front()), (Work::Puzzles, Some(&DocKind::Pipeline.id("crypt"))));
    again.palette("let the layout follow");
    again.click("Open the pipeline caves");
    assert_eq!(again.workspace().work(), Work::Generation);
}

#[test]
fn a_document_that_is_docked_beside_another_does_not_change_the_layout() {
    let mut driver = Driver::on("keep");
    driver.click("Open the trigger graph keep");
    driver.click("town tab");
    let area = driver.rect("town panel");
    driver.begin_drag(driver.rect("keep tab").center(), area.center());
    let right_half = area.center() + vec2(100.0, 0.0);
    (0..3).for_each(|_| driver.move_to(right_half));
    driver.release(right_half);
    let both = [DocKind::Level.id("town"), DocKind::Triggers.id("keep")].map(Tab::Document);
    for row in ["Open the trigger graph keep", "Open the level town"] {
        driver.click(row);
        assert!(driver.workspace().work() == Work::Levels && both.iter().all(|tab| driver.workspace().shows(tab)));
    }
}

#[test]
fn a_layout_with_no_document_for_it_says_so() {
    let mut driver = Driver::on("starter");
    driver.arrange(|project| project.puzzles.clear());
    driver.click("Puzzles layout");
    assert!(driver.workspace().work() == Work::Puzzles && driver.sees("Nothing in this project needs that layout"));
}
