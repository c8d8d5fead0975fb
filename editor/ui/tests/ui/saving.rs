//! Unsaved work, and files that change on disk.

use std::fs;

use egui::Key;

use crate::driver::Driver;

const TOWN: &str = "levels/town.level.ron";

fn edited() -> Driver {
    let mut driver = Driver::on("keep");
    driver.arrange(|project| project.levels.get_mut("town").unwrap().name = "Mine".into());
    driver
}

fn change_on_disk(driver: &mut Driver, old: &str, new: &str) {
    let file = driver.root().join(TOWN);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace(old, new)).unwrap();
    driver.harness.state_mut().files_changed();
    driver.settle();
}

fn names(driver: &Driver) -> [String; 2] {
    [driver.project(), &driver.on_disk()].map(|project| project.levels["town"].name.to_string())
}

#[test]
fn quitting_with_unsaved_work_asks_first() {
    for (answer, quits, on_disk) in
        [("Cancel", false, "Barrowfield"), ("Don't save", true, "Barrowfield"), ("Save", true, "Mine")]
    {
        let mut driver = edited();
        driver.ctrl(Key::Q);
        assert!(!driver.editor().has_quit() && driver.sees(TOWN));
        driver.click(answer);
        assert_eq!((driver.editor().has_quit(), &*names(&driver)[1]), (quits, on_disk), "{answer}");
    }
}

#[test]
fn a_save_that_fails_keeps_the_edits_names_the_file_and_does_not_quit() {
    let mut driver = edited();
    fs::create_dir(driver.root().join("levels/.town.level.ron.new")).unwrap();
    driver.ctrl(Key::Q);
    driver.click("Save");
    assert!(!driver.editor().has_quit() && driver.editor().news().unwrap().as_ref().unwrap_err().contains(TOWN));
    assert_eq!(names(&driver), ["Mine", "Barrowfield"]);
}

#[test]
fn undoing_back_to_what_is_saved_is_no_unsaved_work() {
    let mut driver = edited();
    assert!(driver.sees("1 document unsaved"));
    driver.ctrl(Key::Z);
    driver.ctrl(Key::Q);
    assert!(driver.editor().has_quit());
}

#[test]
fn a_clean_file_reloads_and_a_broken_one_is_named_by_its_line() {
    let mut driver = Driver::on("keep");
    change_on_disk(&mut driver, "Barrowfield", "Theirs");
    assert!(names(&driver) == ["Theirs"; 2] && driver.workspace().unsaved().is_empty());
    change_on_disk(&mut driver, "kind: Start", "kind: Strat");
    assert!(
        driver.sees("There is no kind `Strat` here") && driver.project().levels.contains_key("town"),
        "the last good one stays"
    );
    change_on_disk(&mut driver, "Strat", "Start");
    assert!(driver.sees("0 errors"));
}

#[test]
fn a_file_changed_on_both_sides_loses_neither_version() {
    let mut driver = edited();
    change_on_disk(&mut driver, "Barrowfield", "Theirs");
    driver.key(Key::Escape);
    driver.click("Use the one on disk");
    assert_eq!(names(&driver), ["Theirs"; 2]);
    driver.ctrl(Key::Z);
    assert_eq!(names(&driver), ["Mine", "Theirs"]);

    change_on_disk(&mut driver, "Theirs", "Later");
    driver.click("Keep mine");
    driver.ctrl(Key::S);
    assert!(
        names(&driver) == ["Mine"; 2]
            && fs::read_to_string(driver.root().join(format!("{TOWN}.theirs"))).unwrap().contains("Later")
    );
}
