//! Unsaved work, and files that change on disk.

use std::fs;

use egui::Key;

use crate::driver::Driver;

pub const TOWN: &str = "levels/town.level.ron";

pub fn edited() -> Driver {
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

pub fn names(driver: &Driver) -> [String; 2] {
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

#[test]
fn a_change_on_both_sides_shows_the_difference_and_is_merged_where_it_can_be() {
    let mut driver = edited();
    change_on_disk(&mut driver, "Barrowfield", "Theirs");
    assert!(driver.sees(r#"-     name: "Theirs","#) && driver.sees(r#"+     name: "Mine","#));
    assert!(driver.sees("both sides changed name") && driver.controls("Merge both").is_empty());

    let mut driver = edited();
    change_on_disk(
        &mut driver,
        "    entities: {",
        "    // Theirs.\n    entities: {\"new\": (at: (2, 2), kind: Marker),",
    );
    driver.click("Merge both");
    driver.ctrl(Key::S);
    assert!(names(&driver) == ["Mine"; 2] && driver.on_disk().levels["town"].entities.contains_key("new"));
    assert!(fs::read_to_string(driver.root().join(TOWN)).unwrap().contains("// Theirs."));
}

#[test]
fn a_checkout_of_two_hundred_files_is_one_reload() {
    let mut driver = Driver::on("keep");
    for number in 0..200 {
        fs::write(driver.root().join(format!("levels/l{number}.level.ron")), r#"Level(terrain: ["."])"#).unwrap();
    }
    driver.harness.state_mut().files_changed();
    driver.settle();
    assert_eq!((driver.undo_steps(), driver.project()), (1, &driver.on_disk()));
}

#[test]
fn save_as_takes_the_edits_the_comments_and_the_art_out_of_a_folder_that_cannot_be_written() {
    let mut driver = edited();
    fs::create_dir(driver.root().join("levels/.town.level.ron.new")).unwrap();
    fs::write(driver.root().join("notes.txt"), "mine").unwrap();
    driver.ctrl(Key::S);
    assert!(driver.editor().news().unwrap().as_ref().unwrap_err().contains("Save as"));
    driver.palette("save as");
    driver.enter("project");
    assert!(driver.editor().news().unwrap().as_ref().unwrap_err().contains("not empty"));

    driver.palette("save as");
    driver.enter("Crypte é 地下");
    let root = driver.home.path().join("Crypte é 地下");
    assert_eq!((driver.workspace().folder().root(), &driver.editor().settings().recent[0]), (&*root, &root));
    assert_eq!(barrow_project::Folder::open(&root).unwrap().project(), *driver.project());
    for file in ["art/keep.png", "notes.txt", ".gitignore", "triggers/keep.triggers.ron"] {
        assert_eq!(fs::read(root.join(file)).unwrap(), fs::read(driver.root().join(file)).unwrap(), "{file}");
    }
    assert!(driver.workspace().unsaved().is_empty() && names(&driver) == ["Mine", "Barrowfield"]);
    driver.ctrl(Key::Z);
    driver.ctrl(Key::S);
    assert_eq!(fs::read(root.join(TOWN)).unwrap(), fs::read(driver.root().join(TOWN)).unwrap());
}

#[test]
fn a_deleted_document_goes_to_the_trash_and_a_renamed_one_does_not() {
    let mut driver = Driver::on("keep");
    let caves = fs::read(driver.root().join("pipelines/caves.pipeline.ron")).unwrap();
    driver.arrange(|project| {
        project.pipelines.remove("caves").unwrap();
        project.rename_document(&barrow_project::DocKind::Level.id("crypt"), "tomb").unwrap();
    });
    driver.ctrl(Key::S);
    let trash = fs::read_dir(driver.home.path().join(".trash")).unwrap();
    assert_eq!(Vec::from_iter(trash.map(|entry| fs::read(entry.unwrap().path()).unwrap())), [caves]);
    assert_eq!(driver.on_disk(), *driver.project());
}

#[test]
fn a_second_editor_is_noticed_for_as_long_as_it_is_open_and_its_work_is_not_offered() {
    let mut driver = edited();
    let mut second = barrow_ui::Editor::new(barrow_ui::Host::within(driver.home.path()), Default::default());
    second.open(&driver.root());
    std::mem::swap(driver.harness.state_mut(), &mut second);
    driver.settle();
    assert!(driver.sees("Open in another editor too") && !driver.sees("Recover"));
    drop(second);
    driver.harness.state_mut().files_changed();
    driver.settle();
    assert!(!driver.sees("Open in another editor too"));
}

#[test]
fn a_save_that_waits_for_a_conflict_saves_its_answer() {
    let mut driver = edited();
    driver.ctrl(Key::Q);
    change_on_disk(&mut driver, "Barrowfield", "Theirs");
    driver.click("Save");
    driver.click("Use the one on disk");
    assert_eq!(names(&driver), ["Theirs"; 2]);
}

#[test]
fn after_save_as_recordings_go_to_the_new_folder() {
    let mut driver = edited();
    driver.palette("save as");
    driver.enter("new");
    driver.key(Key::F5);
    driver.key(Key::ArrowUp);
    driver.palette("Save the recording");
    assert!(!driver.workspace().folder().recordings().is_empty() && !driver.root().join("recordings").exists());
}

#[test]
fn saving_and_coming_back_to_the_window_begin_no_check_again() {
    let mut driver = edited();
    let check = driver.workspace().compiled().clone();
    driver.ctrl(Key::S);
    driver.harness.state_mut().files_changed();
    driver.settle();
    assert!(std::sync::Arc::ptr_eq(&check, driver.workspace().compiled()));
}

#[test]
fn a_file_that_has_gone_bad_stops_renames_and_keeps_its_name_from_new_documents() {
    let mut driver = Driver::on("keep");
    fs::write(driver.root().join("tests/run.scenario.ron"), "Scenario(").unwrap();
    change_on_disk(&mut driver, "kind: Start", "kind: Strat");
    let free = driver.workspace().folder().free_id(driver.project(), barrow_project::DocKind::Scenario, "run");
    fs::remove_file(driver.root().join("tests/run.scenario.ron")).unwrap();
    change_on_disk(&mut driver, "Strat", "Strat");
    driver.open(barrow_project::DocKind::Level.id("crypt"));
    driver.palette("Rename document");
    driver.enter("tomb");
    assert!(free == "run_2" && driver.sees("town.level.ron cannot be read, and its uses would be left behind"));
}
