//! Unsaved work after a crash, earlier versions, and faults in the editor itself.

use std::fs;
use std::time::{Duration, Instant};

use barrow_project::attic::Kept;
use egui::Key;

use crate::driver::Driver;
use crate::saving::{TOWN, edited, names};

fn wait_for_versions(driver: &Driver, count: usize) {
    let start = Instant::now();
    while driver.workspace().attic().versions().iter().filter(|version| !version.docs().is_empty()).count() < count {
        assert!(start.elapsed() < Duration::from_secs(60), "no version was kept");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn after_a_crash_changed_new_and_deleted_documents_are_offered_back_as_one_step() {
    let mut driver = edited();
    driver.arrange(|project| {
        let caves = project.pipelines.remove("caves").unwrap();
        project.pipelines.insert("地下".into(), caves);
    });
    let unsaved = driver.project().clone();
    let mut driver = driver.crash(|_| {});
    assert!(driver.sees("Recover unsaved work?") && driver.sees(r#"+     name: "Mine","#));
    driver.click("Recover");
    assert_eq!((driver.project(), driver.undo_steps()), (&unsaved, 1));

    let mut driver = driver.crash(|_| {});
    driver.click("Recover");
    driver.ctrl(Key::S);
    let driver = driver.crash(|_| {});
    assert!(!driver.sees("Recover unsaved work?") && *driver.project() == unsaved);
}

#[test]
fn the_offer_stands_until_it_is_answered_and_what_is_discarded_is_still_an_earlier_version() {
    let mut driver = edited().crash(|_| {});
    driver.click("Not now");
    let mut driver = driver.crash(|_| {});
    driver.click("Discard");
    let mut driver = driver.crash(|_| {});
    assert!(!driver.sees("Recover unsaved work?") && names(&driver)[0] == "Barrowfield");
    driver.palette("earlier versions");
    driver.click("Restore");
    assert_eq!(names(&driver), ["Mine", "Barrowfield"]);
}

#[test]
fn work_that_was_undone_or_knowingly_left_unsaved_is_not_offered() {
    let mut driver = edited();
    driver.ctrl(Key::Z);
    assert!(!driver.crash(|_| {}).sees("Recover unsaved work?"));
    let mut driver = edited();
    driver.ctrl(Key::Q);
    driver.click("Don't save");
    let driver = driver.crash(|_| {});
    assert!(!driver.sees("Recover unsaved work?"));
    assert_eq!(driver.workspace().attic().versions()[0].kept, Kept::Aside);
}

#[test]
fn the_offer_warns_of_a_file_that_was_pulled_after_the_crash() {
    let driver = edited().crash(|root| {
        fs::write(root.join(TOWN), fs::read_to_string(root.join(TOWN)).unwrap().replace("Barrowfield", "Pulled"))
            .unwrap();
        let later = std::time::SystemTime::now() + Duration::from_secs(1);
        fs::File::options().append(true).open(root.join(TOWN)).unwrap().set_modified(later).unwrap();
    });
    assert!(driver.sees("has changed on disk since") && driver.sees(r#"-     name: "Pulled","#));
}

#[test]
fn going_back_before_a_save_undoes_the_later_ones_too() {
    let mut driver = edited();
    let first = driver.on_disk();
    driver.ctrl(Key::S);
    driver
        .arrange(|project| _ = project.rename_document(&barrow_project::DocKind::Level.id("town"), "village").unwrap());
    driver.ctrl(Key::S);
    let last = driver.project().clone();
    wait_for_versions(&driver, 2);
    driver.palette("earlier versions");
    let row = egui_kittest::kittest::Queryable::get_by_label_contains(&driver.harness, "before saving town").rect();
    driver.click_at(row.center());
    driver.click("Restore all");
    assert_eq!(*driver.project(), first);
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), last);
}

/// Panics once, within whichever panel draws a small control under the pointer.
#[cfg(debug_assertions)]
struct Fault(bool);

#[cfg(debug_assertions)]
impl egui::Plugin for Fault {
    fn debug_name(&self) -> &'static str {
        "fault"
    }

    fn on_widget_under_pointer(&mut self, _: &egui::Context, widget: &egui::WidgetRect) {
        if widget.sense.senses_click() && widget.rect.height() < 30.0 && std::mem::take(&mut self.0) {
            std::panic::resume_unwind(Box::new("on purpose"));
        }
    }
}

#[cfg(debug_assertions)]
#[test]
fn a_panic_in_a_panel_or_an_action_leaves_the_rest_running_and_the_work_savable() {
    let frames = |driver: &mut Driver| {
        driver.harness.run_steps(3);
        while driver.editor().is_busy() {
            driver.harness.step();
        }
    };
    for (control, in_panel) in [("Open the level gatehouse", true), ("File", false)] {
        let mut driver = edited();
        driver.move_to(driver.rect(control).center());
        driver.harness.ctx.add_plugin(Fault(true));
        frames(&mut driver);
        assert_eq!(driver.editor().faults(), ["on purpose"]);
        assert_eq!(driver.sees("This panel stopped on a fault"), in_panel);
        assert!(driver.sees("Terrain palette"), "the other panels are drawn");
        driver.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::S);
        frames(&mut driver);
        assert_eq!(names(&driver), ["Mine"; 2]);
        if in_panel {
            let again = driver.rect("Start the panel again").center();
            [true, false].into_iter().for_each(|down| driver.button(egui::PointerButton::Primary, again, down));
            driver.settle();
            driver.click(control);
        }
    }
}

#[test]
fn the_start_page_says_which_project_has_work_to_recover_and_which_is_gone() {
    let mut driver = edited().crash(|_| {});
    driver.click("Not now");
    driver.palette("close project");
    driver.click("project has unsaved work to recover");
    driver.click("Discard");
    driver.click("File");
    fs::remove_dir_all(driver.root()).unwrap();
    driver.click("Close project");
    assert!(driver.sees("project is no longer there"));
}
