//! Keeping runs as tests, the Tests panel, and play-test maps.

use barrow_engine::grid::Cell;
use barrow_project::{Expectation, Project, ScenarioStep};
use barrow_ui::Tab;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::debug::{press, state, watching_the_story};
use crate::driver::Driver;

fn move_the_torch(project: &mut Project) {
    project.levels.get_mut("town").unwrap().entities.get_mut("torch").unwrap().at.x += 1;
}

pub fn click_text(driver: &mut Driver, part: &str) {
    let text = driver.harness.query_all_by_label_contains(part).next().unwrap().rect();
    driver.click_at(text.left_top() + egui::vec2(8.0, 8.0));
}

#[test]
fn a_winning_run_is_kept_in_one_click_and_after_a_harmful_edit_opens_where_and_how_it_differs() {
    let mut driver = watching_the_story();
    driver.click("Keep as a test");
    assert!(driver.project().scenarios["run"].steps.contains(&ScenarioStep::Expect(Expectation::Victory)));
    assert!(driver.sees("run passes") && driver.sees("Untested: find_treasury") && driver.undo_steps() == 1);
    driver.key(Key::F5);
    driver.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::T);
    driver.arrange(move_the_torch);
    assert!(driver.sees("run fails") && driver.sees("story passes"));
    click_text(&mut driver, "expected 1 of torch, but the party carries 0");
    let torch = driver.project().levels["town"].entities["torch"].at;
    assert!(driver.workspace().play.is_paused() && state(&driver).at == Cell::new(torch.x - 1, torch.y));
    click_text(&mut driver, "Differs from frame");
    assert!(driver.workspace().shows(&Tab::Compare) && driver.sees("Map: When it last passed"));
    assert!(driver.sees("Torch: 1, then none") && driver.sees("Changed: the level town"));
    driver.ctrl(Key::Z);
    assert!(driver.sees("run passes") && driver.sees("The two runs are the same"));
}

#[test]
fn an_exact_recording_is_a_test_that_fails_at_its_very_frame() {
    let mut driver = watching_the_story();
    driver.palette("keep the exact recording");
    driver.key(Key::F5);
    driver.palette("show the tests");
    assert!(driver.sees("exact_1.rec passes"));
    driver.arrange(move_the_torch);
    click_text(&mut driver, "differs: Ada: Torch was 1 and is now none");
    let frame = driver.workspace().play.timeline().unwrap().frame();
    assert!(driver.sees(&format!("Differs from frame {frame}")) && !frame.is_multiple_of(60));
}

#[test]
fn a_damaged_recording_plays_as_far_as_it_is_good_and_says_so() {
    let mut driver = watching_the_story();
    let whole = driver.workspace().play.timeline().unwrap().frames();
    driver.key(Key::F8);
    let path = driver.root().join(&driver.workspace().recordings()[0]);
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 300]).unwrap();
    driver.harness.state_mut().dropped(&path);
    driver.settle();
    let frames = driver.workspace().play.timeline().unwrap().frames();
    assert!(driver.sees("cut short or damaged") && driver.sees("Verified") && (whole / 2..whole).contains(&frames));
}

#[test]
fn the_play_test_map_sums_up_the_recordings_that_are_ticked() {
    let mut driver = watching_the_story();
    driver.key(Key::F8);
    driver.palette("show the play-test maps");
    assert!(driver.sees("1 recording: 1 won, 0 lost") && driver.sees("1 run came here"));
    driver.key(Key::F5);
    driver.key(Key::F5);
    press(&mut driver, Key::ArrowUp);
    driver.key(Key::F5);
    driver.palette("show the play-test maps");
    driver.click("Unsaved runs too");
    assert!(driver.sees("2 runs came here"));
    driver.click("The level on the map");
    driver.enter("crypt");
    assert!(driver.sees("1 run came here"));
    let saved = driver.workspace().recordings()[0].replace("recordings/", "").replace(".rec", "");
    let boxes: Vec<_> = driver.harness.query_all_by_label(&saved).map(|node| node.rect().center()).collect();
    boxes.into_iter().for_each(|at| driver.click_at(at));
    assert!(driver.sees("0 runs came here"));
}
