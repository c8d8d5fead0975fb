//! The game's controls in the settings, its menus in the viewport, and props and plates in the level editor.

use barrow_engine::grid::Cell;
use barrow_project::{Bindings, Control, DocId};
use barrow_session::Mode;
use egui::Key;

use crate::driver::Driver;

fn keys(driver: &Driver, control: Control) -> Vec<&'static str> {
    Bindings::default().with(&driver.project().manifest.controls).keys(control).iter().map(|key| key.name()).collect()
}

fn on_controls() -> Driver {
    let mut driver = Driver::on("keep");
    driver.open(DocId::manifest());
    driver.click("Controls");
    driver
}

fn step(driver: &mut Driver, key: Key) -> Cell {
    driver.key(key);
    driver.harness.run_steps(8);
    driver.workspace().play.session().unwrap().game().state().at
}

fn mode(driver: &Driver) -> Mode {
    driver.workspace().play.overlay().unwrap().mode
}

#[test]
fn a_key_is_added_by_pressing_it_and_taken_by_a_click_and_each_is_undone_saved_and_played() {
    let mut driver = on_controls();
    driver.click("Add a key to “Move north”");
    driver.key(Key::I);
    driver.click("Take W from “Move north”");
    assert_eq!((keys(&driver, Control::North), driver.undo_steps()), (vec!["ArrowUp", "I", "PadUp"], 2));
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk().manifest.controls, driver.project().manifest.controls);
    driver.key(Key::F5);
    assert_eq!([Key::W, Key::I].map(|key| step(&mut driver, key).y), [9, 8]);
    driver.key(Key::F5);
    (0..2).for_each(|_| driver.ctrl(Key::Z));
    assert!(driver.project().manifest.controls.is_empty());
}

#[test]
fn a_key_of_two_controls_is_shown_as_a_conflict_until_the_usual_keys_are_back() {
    let mut driver = on_controls();
    driver.click("Add a key to “Wait”");
    driver.key(Key::Q);
    assert!(driver.sees("Q does nothing here: “Search” has it too.") && driver.sees("Q is a key of both"));
    driver.click("Give “Wait” its usual keys");
    assert!(!driver.sees("does nothing here") && driver.project().manifest.controls.is_empty());
}

#[test]
fn the_viewport_has_the_games_buttons_and_menus_and_a_save_loads_there() {
    let mut driver = Driver::on("keep");
    driver.key(Key::F5);
    assert_eq!((step(&mut driver, Key::ArrowUp).y, mode(&driver)), (8, Mode::Playing));
    driver.click("Wait");
    driver.harness.run_steps(8);
    assert_eq!(driver.workspace().play.session().unwrap().game().state().round, 2);
    driver.key(Key::Escape);
    let frames = driver.workspace().play.session().unwrap().frames();
    ["Save the game", "Slot 1"].into_iter().for_each(|label| driver.click(label));
    assert!(mode(&driver) == Mode::Paused && driver.sees("Saved in slot 1."));
    assert_eq!(driver.workspace().play.session().unwrap().frames(), frames);

    // Another seed is another game, so loading has to begin one with the save's.
    driver.ctrl(Key::F5);
    assert_eq!(step(&mut driver, Key::ArrowDown).y, 10);
    ["Menu", "Load a game", "Slot 1"].into_iter().for_each(|label| driver.click(label));
    driver.settle();
    assert_eq!((step(&mut driver, Key::ArrowUp).y, driver.workspace().play.session().unwrap().seed()), (7, 0));
    driver.key(Key::F12);
    assert!(driver.workspace().play.player.screenshot.as_ref().unwrap().starts_with(driver.root().join("screenshots")));
}
