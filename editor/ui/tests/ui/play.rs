//! Playing and replaying in the viewport.

use barrow_crawl::State;
use barrow_engine::grid::Cell;
use barrow_project::DocKind;
use barrow_ui::{Pacer, Tab};
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, pos2};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

fn playing() -> Driver {
    let mut driver = Driver::on("keep");
    driver.key(Key::F5);
    driver
}

fn state(driver: &Driver) -> &State {
    driver.workspace().play.session().unwrap().game().state()
}

fn walk(driver: &mut Driver, key: Key, times: usize) {
    for _ in 0..times {
        driver.key(key);
        driver.harness.run_steps(8);
    }
}

#[test]
fn f5_plays_the_unsaved_project_and_stops_again_where_the_designer_was() {
    let mut driver = Driver::on("keep");
    driver.arrange(|project| {
        project.levels.get_mut("town").unwrap().entities.get_mut("start").unwrap().at = Cell::new(16, 5)
    });
    driver.key(Key::F5);
    walk(&mut driver, Key::ArrowUp, 1);
    assert!(
        state(&driver).at == Cell::new(16, 4)
            && driver.sees("approach fires.")
            && driver.workspace().play.wanted_size.is_some()
    );
    driver.key(Key::F5);
    assert!(
        driver.workspace().play.stage().is_none()
            && driver.workspace().shows(&Tab::Document(DocKind::Level.id("town")))
    );
}

#[test]
fn a_project_with_errors_does_not_play_and_its_problems_come_up() {
    let mut driver = Driver::on("keep");
    driver.palette("show the history");
    driver.arrange(|project| _ = project.manifest.items.remove("crank"));
    driver.key(Key::F5);
    assert!(!driver.workspace().play.is_on() && driver.sees("There is no item named crank"));
}

#[test]
fn paused_it_goes_on_only_by_single_steps() {
    let mut driver = playing();
    driver.key(Key::F6);
    let steps = driver.workspace().play.session().unwrap().steps();
    walk(&mut driver, Key::ArrowUp, 1);
    assert_eq!(state(&driver).at, Cell::new(16, 9));
    driver.click("Single step");
    assert_eq!((state(&driver).at, driver.workspace().play.session().unwrap().steps()), (Cell::new(16, 8), steps + 1));
}

#[test]
fn typing_in_a_field_neither_moves_the_party_nor_enters_the_recording() {
    let mut driver = playing();
    driver.ctrl(Key::P);
    [Key::W, Key::ArrowUp, Key::Space, Key::Escape].into_iter().for_each(|key| walk(&mut driver, key, 1));
    driver.click_at(driver.rect("Open the project settings").center_top() - egui::vec2(0.0, 18.0));
    [Key::S, Key::ArrowLeft, Key::Enter].into_iter().for_each(|key| walk(&mut driver, key, 1));
    assert_eq!(driver.workspace().play.run().unwrap().recording().unwrap().frames.inputs, []);
    driver.click("Viewport");
    walk(&mut driver, Key::W, 1);
    assert_eq!(state(&driver).at, Cell::new(16, 8));
}

#[test]
fn f8_saves_a_recording_that_opens_from_the_tree_and_has_a_slider() {
    let mut driver = playing();
    walk(&mut driver, Key::ArrowUp, 5);
    let played = state(&driver).clone();
    driver.key(Key::F8);
    driver.arrange(|project| _ = project.levels.get_mut("town").unwrap().entities.remove("torch"));
    let name = driver.workspace().recordings()[0].replace("recordings/", "Replay ").replace(".rec", "");
    driver.click_low_in_tree(&name);
    let slider = driver.harness.get_by_role_and_label(Role::Slider, "Frame").rect();
    driver.drag(slider.center(), slider.right_center() + egui::vec2(5.0, 0.0));
    assert!(*state(&driver) == played && driver.sees("Verified"), "it plays on the content that it was made on");
    driver.drag(slider.center(), slider.left_center() - egui::vec2(5.0, 0.0));
    assert_eq!(state(&driver).at, Cell::new(16, 9));
    driver.key(Key::F6);
    driver.harness.run_steps(driver.workspace().play.timeline().unwrap().frames() as usize * 2);
    assert!(*state(&driver) == played && driver.workspace().play.is_paused());
    driver.click("On the project as it is now");
    assert!(driver.sees("Differs from frame"));
}

#[test]
fn a_rename_and_its_undo_during_play_take_effect_at_once_and_play_goes_on() {
    let mut driver = playing();
    walk(&mut driver, Key::ArrowUp, 1);
    driver.arrange(|project| _ = project.rename_document(&DocKind::Level.id("town"), "village"));
    walk(&mut driver, Key::ArrowUp, 1);
    assert_eq!((&*state(&driver).level, state(&driver).at), ("village", Cell::new(16, 7)));
    assert!(driver.workspace().play.stage().unwrap().compiled.levels.contains_key("village"));
    driver.ctrl(Key::Z);
    walk(&mut driver, Key::ArrowUp, 1);
    assert_eq!((&*state(&driver).level, state(&driver).at), ("town", Cell::new(16, 6)));
    assert_eq!(driver.workspace().play.run().unwrap().frames().asides.len(), 2);
}

#[test]
fn an_edit_that_walls_the_party_in_simulates_the_input_again_and_one_with_an_error_says_so() {
    let mut driver = playing();
    walk(&mut driver, Key::ArrowUp, 2);
    driver.arrange(|project| project.levels.get_mut("town").unwrap().terrain.set(Cell::new(16, 7), '#'));
    assert!(state(&driver).at == Cell::new(16, 8) && driver.workspace().play.is_live());
    assert!(driver.sees("The party can no longer stand at (16, 7) in town, so the input was simulated again"));
    driver.arrange(|project| _ = project.manifest.items.remove("crank"));
    walk(&mut driver, Key::ArrowDown, 1);
    assert!(state(&driver).at == Cell::new(16, 9) && driver.sees("Your edit has not reached this run"));
    driver.ctrl(Key::Z);
    assert!(!driver.sees("Your edit has not reached this run"));
}

#[test]
fn a_scenario_is_watched_and_the_log_shows_the_dropped_spawn() {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Scenario.id("story"));
    driver.click("Watch it");
    let slider = driver.harness.get_by_role_and_label(Role::Slider, "Frame").rect();
    driver.click_at(slider.center());
    assert!(driver.sees("Dropped: spawn 1d4 goblin. A fight is under way."));
}

#[test]
fn input_that_comes_all_at_once_means_what_it_would_have_meant_slowly() {
    let (mut driver, mut pacer) = (Driver::on("keep"), Pacer::default());
    let key = |key, modifiers, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    let mut burst = vec![
        Event::ModifiersChanged(Modifiers::COMMAND),
        key(Key::P, Modifiers::COMMAND, true),
        key(Key::P, Modifiers::COMMAND, false),
        Event::ModifiersChanged(Modifiers::NONE),
    ];
    for letter in [Key::C, Key::A, Key::V, Key::E, Key::S, Key::Enter] {
        burst.extend([
            key(letter, Modifiers::NONE, true),
            Event::Text(letter.name().replace("Enter", "")),
            key(letter, Modifiers::NONE, false),
        ]);
    }
    let mut feed = |driver: &mut Driver, burst: Vec<Event>| {
        burst.into_iter().for_each(|event| pacer.push(event));
        while pacer.needs_frame() {
            let events = pacer.next_frame(driver.harness.ctx.text_edit_focused());
            driver.harness.input_mut().events.extend(events);
            driver.harness.step();
        }
        driver.settle();
    };
    feed(&mut driver, burst);
    assert_eq!(driver.workspace().front(), Some(&DocKind::Pipeline.id("caves")));

    let width = driver.rect("Width").center();
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let end = pos2(width.x + 60.0, width.y);
    feed(
        &mut driver,
        vec![Event::PointerMoved(width), button(width, true), Event::PointerMoved(end), button(end, false)],
    );
    assert!(driver.project().pipelines["caves"].size.0 > 90);
}
