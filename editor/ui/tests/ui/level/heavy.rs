//! Edits of a large level, which are worked out by a job.

use barrow_crawl::{Entity, EntityKind};
use barrow_project::Level;
use egui::{Key, Modifiers};

use super::vault_with;
use crate::driver::Driver;

/// A level of 500 × 500 cells, with a pond and a marker near its top left.
fn plain() -> Driver {
    vault_with(1.0, |level| {
        *level = Level::room(500, 500);
        level.terrain.set((3, 3).into(), '~');
        level.entities.insert("post".into(), Entity::new((4, 3).into(), EntityKind::Marker).into());
    })
}

#[test]
fn a_large_level_is_flipped_cut_and_filled_each_as_one_step_while_input_waits() {
    let mut driver = plain();
    let before = driver.project().clone();
    driver.key(Key::M);
    driver.ctrl(Key::A);
    driver.harness.key_down(Key::X);
    driver.harness.step();
    assert!(driver.workspace().holds_input() && *driver.project() == before);
    driver.harness.key_up(Key::X);
    driver.settle();
    assert_eq!((driver.rows((495, 3), (497, 3)), driver.on_cell((495, 3)).0), (".~.".into(), "post".into()));
    driver.ctrl(Key::X);
    assert_eq!((driver.count('~'), driver.level().entities.len(), driver.undo_steps()), (0, 0, 3));
    driver.ctrl(Key::Z);
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), before);
    driver.key(Key::F);
    driver.tap((250, 250));
    assert_eq!((driver.count('.'), driver.count('~'), driver.undo_steps()), (0, 1, 2));
}

#[test]
fn in_a_large_project_a_refused_name_is_asked_for_again_and_a_deletion_is_one_step() {
    let mut driver = plain();
    driver.palette("rename document");
    driver.enter("annex");
    assert!(driver.sees("already a level named annex"));
    driver.fill("Name", "plain");
    assert_eq!((driver.level_id().as_str(), driver.undo_steps()), ("plain", 2));
    driver.key(Key::V);
    driver.ctrl(Key::A);
    driver.key(Key::Delete);
    assert_eq!((driver.level().entities.len(), driver.undo_steps()), (0, 3));
}

/// Begins to flip all of the level, and runs only the frame that starts the job.
fn begin_a_flip(driver: &mut Driver) {
    driver.key(Key::M);
    driver.ctrl(Key::A);
    driver.harness.key_down(Key::X);
    driver.harness.step();
    driver.harness.key_up(Key::X);
    assert!(driver.workspace().holds_input());
}

#[test]
fn closing_the_window_during_a_heavy_edit_asks_about_it() {
    let mut driver = plain();
    driver.ctrl(Key::S);
    begin_a_flip(&mut driver);
    driver.harness.state_mut().request_quit();
    driver.settle();
    assert!(!driver.editor().has_quit() && driver.sees("Save your changes?"));
}

#[test]
fn a_file_that_changes_during_a_heavy_edit_is_taken_in_after_it() {
    let mut driver = plain();
    driver.ctrl(Key::S);
    let town = driver.root().join("levels/town.level.ron");
    std::fs::write(&town, std::fs::read_to_string(&town).unwrap().replace("Barrowfield", "Theirs")).unwrap();
    begin_a_flip(&mut driver);
    driver.harness.state_mut().files_changed();
    // Both jobs end before the next frame.
    std::thread::sleep(std::time::Duration::from_secs(1));
    driver.settle();
    assert_eq!((&*driver.on_cell((495, 3)).0, &*driver.project().levels["town"].name), ("post", "Theirs"));
}

#[test]
fn what_was_cut_is_still_moved_after_a_heavy_paste_was_refused() {
    let mut driver = plain();
    driver.key(Key::M);
    driver.ctrl(Key::A);
    driver.ctrl(Key::X);
    driver.keys(Modifiers::SHIFT, Key::H);
    let before = driver.project().clone();
    driver.ctrl(Key::V);
    driver.tap((250, 250));
    assert!(driver.was_told("locked") && *driver.project() == before);
    driver.keys(Modifiers::SHIFT, Key::H);
    driver.tap((250, 250));
    assert!(driver.level().entities.contains_key("post"), "a copy would have a new id");
}

#[test]
fn in_a_large_project_the_wiring_and_the_flags_come_from_jobs_and_follow_edits() {
    let mut driver = plain();
    driver.palette("show the wiring");
    let count = driver.project().all_triggers().count();
    assert!(driver.sees(&format!("{count} triggers. Wires")));
    driver.arrange(|project| _ = project.triggers.get_mut("village").unwrap().triggers.pop());
    assert!(driver.sees(&format!("{} triggers. Wires", count - 1)));
    driver.palette("table of flags");
    assert!(driver.sees("lever in gatehouse sets it to true and false"));
}
