//! The badge, the proof's tab, sweeps, and the mark on the timeline.

use barrow_crawl::{EntityKind, Status};
use barrow_project::{DocKind, Expectation, ScenarioStep};
use barrow_ui::Tab;
use egui::Key;

use crate::driver::Driver;

const TRAP: &str = "After the Brass key is spent on the door pantry_door, the door vault cannot be opened";
/// The track of the timeline that is there only while it has a mark.
const MARKS: &str = "Track Bookmarks";

fn on_the_trap() -> Driver {
    let mut driver = Driver::on("trap");
    driver.click("Proof: Soft-lock");
    driver
}

fn mend(driver: &mut Driver) {
    driver.click("Edit door in pantry");
    driver.click("Consumes");
}

#[test]
fn the_badge_follows_every_edit_and_a_link_leads_to_the_cause() {
    let mut driver = on_the_trap();
    assert!(driver.sees(TRAP) && driver.sees("Point of no return, on the map"));
    driver.click("Show crypt");
    assert!(driver.sees("vault, on the map"));
    mend(&mut driver);
    assert!(driver.sees("Proof: Sound"));
    driver.ctrl(Key::Z);
    assert!(driver.sees("Proof: Soft-lock"));
    driver.arrange(|project| project.manifest.start = "nowhere".into());
    driver.click("Proof: Unknown");
    assert!(driver.sees("it cannot be played") && driver.sees("Show the problems"));
}

#[test]
fn an_unwinnable_game_shows_what_is_in_the_way_and_what_is_never_reached() {
    let mut driver = Driver::on("starter");
    driver.arrange(|project| {
        let key = project.levels.get_mut("cellar").unwrap().entities.get_mut("key").unwrap();
        key.kind = EntityKind::Marker;
    });
    driver.click("Proof: Unwinnable");
    assert!(driver.sees("door, on the map") && !driver.sees("Watch the witness"));
    driver.click("The trigger found_key can never fire.");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Triggers.id("main")));
}

#[test]
fn a_witness_is_watched_in_the_debugger_with_a_mark_at_the_fatal_move() {
    let mut driver = on_the_trap();
    driver.click("Watch the witness");
    let end = |driver: &Driver| driver.workspace().play.timeline().unwrap().run().session().game().state().clone();
    assert_eq!((end(&driver).status, end(&driver).count_of("key")), (Status::Playing, 0));
    assert!(driver.sees(MARKS));

    driver.key(Key::F5);
    driver.click("The line that wins");
    driver.click("Watch the witness");
    assert_eq!(end(&driver).status, Status::Victory);
    assert!(!driver.sees(MARKS));
}

#[test]
fn a_stuck_line_is_kept_as_a_test_in_one_undo_step() {
    let mut driver = on_the_trap();
    driver.click("Keep the witness as a test");
    let last = driver.project().scenarios["no_soft_lock"].steps.last();
    assert_eq!((last, driver.undo_steps()), (Some(&ScenarioStep::Expect(Expectation::Winnable)), 1));
}

#[test]
fn the_order_is_a_graph_whose_nodes_are_links() {
    let mut driver = on_the_trap();
    driver.palette("Show what must be done to win");
    assert!(driver.rect("Get Brass key").bottom() < driver.rect("Win, after: Open vault").top());
    driver.click("Fire raise_portcullis, after: Set lever_pulled to true");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Triggers.id("crypt")));
}

#[test]
fn a_sweep_leads_to_the_shortest_soft_lock_and_the_next_says_what_was_mended() {
    let mut driver = on_the_trap();
    driver.click("Sweep");
    driver.fill("Count", "16");
    driver.click("Sweep seeds");
    assert!(driver.sees("A sample of 16 seeds:") && driver.sees(TRAP));
    driver.click("Store");
    assert_eq!(std::fs::read_to_string(driver.root().join("sweeps/baseline.jsonl")).unwrap().lines().count(), 16);

    driver.click("Watch the shortest");
    assert!(driver.workspace().shows(&Tab::Play) && driver.sees(MARKS));
    driver.key(Key::F5);
    driver.ctrl(Key::J);
    mend(&mut driver);
    driver.palette("Sweep seeds");
    assert!(driver.sees("A sample of 16 seeds: 16 sound.") && driver.sees("16 maps changed, 0 broke and"));
    assert!(driver.sees("Mended") && !driver.sees(TRAP));
}

#[test]
fn the_seed_explorer_filters_by_verdict() {
    let mut driver = Driver::on("trap");
    driver.open(DocKind::Pipeline.id("cellars"));
    driver.key(Key::E);
    driver.fill("Count", "12");
    let mut shown = |filter: &str| {
        driver.click("Verdict");
        driver.click(filter);
        let with = |word: &str| (0..12).filter(|seed| driver.sees(&format!("Seed {seed}: {word}"))).count();
        (with("Sound"), with("Soft-lock"))
    };
    let (sound, soft_locked) = shown("Any verdict");
    assert!(sound > 0 && soft_locked > 0 && sound + soft_locked == 12);
    assert_eq!([shown("Not sound"), shown("Sound")], [(0, soft_locked), (sound, 0)]);
}
