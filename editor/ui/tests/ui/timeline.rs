//! The timeline and the State panel: rewinding, branching, and seeing what changed.

use barrow_engine::grid::Cell;
use barrow_engine::meta::Names;
use barrow_project::Name;
use barrow_session::{Aside, Timeline, read_recording, recent_runs};
use barrow_tiles::PixelRect;
use barrow_ui::{Settings, Tab};
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, pos2, vec2};

use crate::debug::{GATE, at_the_lever, graph, press, slide_to, state, watching_the_story};
use crate::driver::Driver;

fn timeline(driver: &Driver) -> &Timeline {
    driver.workspace().play.timeline().unwrap()
}

fn frame(driver: &Driver) -> u32 {
    timeline(driver).frame()
}

fn paused_story() -> Driver {
    let mut driver = watching_the_story();
    driver.ctrl(Key::Home);
    driver
}

fn search(driver: &mut Driver, words: &str) {
    driver.fill("Search the timeline", words);
}

/// As the host would: 22 by 15 cells of 16 pixels fill the picture.
fn cell_in_viewport(driver: &mut Driver, x: f32, y: f32) -> egui::Pos2 {
    driver.harness.state_mut().workspace_mut().unwrap().play.seen = Some(PixelRect::new(0.0, 0.0, 352.0, 240.0));
    driver.rect("Viewport").lerp_inside([(x + 0.5) / 22.0, (y + 0.5) / 15.0])
}

#[test]
fn play_brings_up_the_timeline_and_the_state_and_stopping_gives_their_places_back() {
    let mut driver = Driver::on("keep");
    let shown = |driver: &Driver| {
        [Tab::Timeline, Tab::State, Tab::Problems, Tab::Palette].map(|tab| driver.workspace().shows(&tab))
    };
    driver.key(Key::F5);
    press(&mut driver, Key::ArrowUp);
    assert_eq!(shown(&driver), [true, true, false, false]);
    driver.key(Key::F5);
    assert_eq!(shown(&driver), [false, false, true, true]);
    assert_eq!(recent_runs(&driver.root()).len(), 1, "the run is on disk though nobody saved it");
    driver.ctrl(Key::Home);
    assert!(
        driver.workspace().shows(&Tab::Play) && state(&driver).at == Cell::new(16, 9),
        "a stopped run can be rewound"
    );
}

#[test]
fn the_playhead_steps_by_frame_and_by_event_both_ways_and_keeps_to_a_chosen_track() {
    let mut driver = paused_story();
    ["Single step", "Single step", "Step back"].into_iter().for_each(|button| driver.click(button));
    assert_eq!(frame(&driver), 1);
    driver.click("Next event");
    assert!(state(&driver).count_of("torch") == 1 || state(&driver).fired.contains("approach"));
    driver.click("Track Triggers");
    driver.ctrl(Key::End);
    for later in ["return_crown", "osric_falls", "meet_osric", "see_prints", "search_guards"] {
        driver.click("Previous event");
        assert!(state(&driver).fired.contains(later));
    }
    driver.click("Previous event");
    assert!(state(&driver).fired.contains("ambush") && state(&driver).encounter.is_some());
    driver.keys(Modifiers::SHIFT, Key::F7);
    assert!(!state(&driver).fired.contains("ambush"));
    driver.click("Unfold Flags");
    driver.click("Track lever_pulled");
    driver.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::F7);
    assert!(driver.sees("Flag lever_pulled: true") && state(&driver).at == Cell::new(3, 10));
    driver.click("Choose the tracks");
    driver.click("Flags");
    assert!(!driver.sees("Track lever_pulled") && driver.sees("Track Notes"));
}

#[test]
fn the_wheel_zooms_until_a_frame_is_wide_and_the_arrows_then_step() {
    let mut driver = paused_story();
    let middle = driver.rect("Frame").center();
    driver.click_at(middle);
    let at_first = frame(&driver);
    driver.send(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 2_000.0),
        modifiers: Modifiers::NONE,
        phase: TouchPhase::Move,
    });
    driver.harness.run_steps(40);
    driver.drag(middle, middle + vec2(140.0, 0.0));
    assert!((at_first + 1..=at_first + 3).contains(&frame(&driver)), "{at_first} {}", frame(&driver));
    let dragged_to = frame(&driver);
    driver.key(Key::ArrowLeft);
    assert_eq!(frame(&driver), dragged_to - 1);
    driver.click("Show the whole run");
    slide_to(&mut driver, 1.0 - 0.002);
    assert!(timeline(&driver).is_at_end());
}

#[test]
fn a_search_finds_its_words_on_any_track_and_a_mark_tells_of_itself() {
    let mut driver = paused_story();
    search(&mut driver, "crank NEEDS");
    assert!(state(&driver).at == Cell::new(10, 8) && state(&driver).round == 13);
    search(&mut driver, "dropped");
    let (ruler, share) =
        (driver.rect("Frame").shrink2(vec2(9.0, 0.0)), frame(&driver) as f32 / timeline(&driver).frames() as f32);
    let (found_at, mark) =
        (frame(&driver), pos2(ruler.lerp_inside([share, 0.0]).x + 3.0, driver.rect("Track Found").center().y));
    driver.click("Go to the first frame");
    driver.click_at(mark);
    assert_eq!(frame(&driver), found_at, "a click near a mark goes to the mark");
    driver.move_to(mark + vec2(1.0, 0.0));
    driver.harness.run_steps(60);
    assert!(driver.sees("ambush: Dropped: spawn 1d4 goblin"));
}

#[test]
fn a_bookmark_is_saved_with_its_run_and_one_on_a_recording_goes_into_its_file() {
    let mut driver = paused_story();
    slide_to(&mut driver, 0.5);
    let marked = frame(&driver);
    driver.ctrl(Key::B);
    driver.enter("too dark");
    driver.key(Key::F8);
    let file = driver.workspace().recordings()[0].clone();
    let on_disk = |driver: &Driver| Vec::from_iter(read_recording(&driver.root().join(&file)).unwrap().bookmarks);
    assert_eq!(on_disk(&driver), [(marked, "too dark".into())]);
    driver.click_low_in_tree(&file.replace("recordings/", "Replay ").replace(".rec", ""));
    driver.click("Track Bookmarks");
    driver.click("Next event");
    assert_eq!(frame(&driver), marked);
    driver.click("Bookmark this frame…");
    driver.click("Remove");
    assert_eq!(on_disk(&driver), []);
}

#[test]
fn running_backwards_stops_at_a_breakpoint_with_the_state_before_its_consequences() {
    let mut driver = paused_story();
    driver.ctrl(Key::End);
    driver.fill("Filter the state", "portcullis");
    driver.click("Pause when raise_portcullis fires");
    driver.click("Speed");
    driver.click("64×");
    driver.click("Run backwards");
    driver.harness.run_steps(40);
    assert!(
        driver.sees("Paused because raise_portcullis fires") && driver.sees("Door portcullis in gatehouse: closed")
    );
    driver.click("Next command of the cascade");
    assert!(
        driver.sees("just after the trigger raise_portcullis") && driver.sees("Door portcullis in gatehouse: open")
    );
    driver.ctrl(Key::Home);
    driver.key(Key::F11);
    assert!(driver.sees("Paused because raise_portcullis fires"));

    driver.key(Key::F5);
    let (doc, path) = driver.project().definition(&Name::new(Names::Trigger, None, "raise_portcullis")).unwrap();
    driver.harness.state_mut().workspace_mut().unwrap().reveal(doc, path);
    driver.settle();
    driver.key(Key::F2);
    driver.enter("lift");
    assert!(driver.editor().settings().to_text().contains("\"lift\""), "a breakpoint follows a rename, and its undo");
    driver.ctrl(Key::Z);

    let root = driver.root();
    let mut later = Driver::with_settings(Settings::from_text(&driver.editor().settings().to_text()), 1.0);
    later.harness.state_mut().open(&root);
    later.settle();
    later.keys(Modifiers::SHIFT, Key::F10);
    assert!(later.sees("Pause when raise_portcullis fires"), "breakpoints outlast the editor");
}

#[test]
fn taking_over_plays_on_from_the_playhead_and_keeps_the_original() {
    let mut driver = Driver::on("keep");
    driver.key(Key::F5);
    (0..3).for_each(|_| press(&mut driver, Key::ArrowUp));
    driver.click("Track Input");
    driver.click("Previous event");
    driver.click("Previous event");
    press(&mut driver, Key::ArrowRight);
    assert_eq!(state(&driver).at, Cell::new(16, 7), "the past takes no keys");
    driver.click("Take over from here");
    press(&mut driver, Key::ArrowRight);
    assert_eq!(state(&driver).at, Cell::new(17, 7));
    driver.palette("both runs side by side");
    driver.click("Compare with Run 1");
    assert!(driver.sees("They part at frame") && driver.sees("Cell: (16, 6), then (17, 7)"));
    driver.click("The runs at hand");
    driver.click("Show Run 1");
    driver.click("Back to the game");
    assert_eq!(state(&driver).at, Cell::new(16, 6));
}

#[test]
fn after_a_rewind_an_edit_simulates_the_input_again_and_play_goes_on_from_there() {
    let mut driver = at_the_lever(GATE);
    driver.key(Key::F5);
    press(&mut driver, Key::E);
    press(&mut driver, Key::ArrowUp);
    driver.click("Track Flags");
    driver.click("Previous event");
    let pulled_at = frame(&driver);
    driver.open(graph());
    driver.arrange(|project| project.triggers.get_mut("keep").unwrap().triggers[0].conditions.clear());
    assert!(frame(&driver) == pulled_at && state(&driver).fired.contains("raise") && driver.sees("raise has fired"));
    driver.palette("both runs side by side");
    assert!(driver.sees(&format!("They part at frame {pulled_at}.")) && driver.sees("Changed: the trigger graph keep"));
    assert!(driver.sees("Door portcullis in gatehouse: closed, then open") && driver.sees("Map: Before your edits"));
    driver.ctrl(Key::F6);
    press(&mut driver, Key::ArrowDown);
    assert!(state(&driver).at == Cell::new(3, 11) && state(&driver).fired.contains("raise"));
}

#[test]
fn a_thing_clicked_in_the_viewport_is_inspected_and_its_value_leads_to_its_command() {
    let mut driver = paused_story();
    search(&mut driver, "fight is won");
    driver.key(Key::F10);
    let door = cell_in_viewport(&mut driver, 10.0, 7.0);
    driver.click_at(door);
    assert!(driver.sees("portcullis is open."));
    driver.palette("show the game's state");
    driver.click("Door portcullis in gatehouse: open");
    assert!(driver.sees("by the trigger raise_portcullis: open") && state(&driver).at == Cell::new(3, 10));
    assert!(state(&driver).journal.lines().len() == 1, "the journal's line comes later in the cascade");
    driver.click("Door store_door in gatehouse: closed, stuck");
    assert!(driver.sees("has not changed since play began"));
}

#[test]
fn a_pinned_frame_is_compared_with_the_playhead_field_by_field() {
    let mut driver = paused_story();
    driver.click("Pin this frame");
    assert!(driver.sees("Nothing differs"));
    search(&mut driver, "lever_pulled is now");
    assert!(driver.sees("Level: town, then gatehouse") && !driver.sees("Status: "));
    driver.fill("The frame to compare with", &(frame(&driver) - 1).to_string());
    assert!(driver.sees("Flag lever_pulled: false, then true") && !driver.sees("Level: town"));
}

#[test]
fn the_referee_moves_the_party_to_a_clicked_cell_and_that_is_recorded() {
    let mut driver = at_the_lever("");
    driver.key(Key::F5);
    driver.key(Key::F6);
    let cell = cell_in_viewport(&mut driver, 8.0, 9.0);
    driver.click_with(PointerButton::Secondary, cell);
    driver.click("Move the party here");
    assert_eq!(state(&driver).at, Cell::new(8, 9));
    driver.send(Event::ModifiersChanged(Modifiers::COMMAND));
    let wall = cell_in_viewport(&mut driver, 0.0, 0.0);
    driver.click_at(wall);
    driver.send(Event::ModifiersChanged(Modifiers::NONE));
    assert_eq!(
        driver.editor().news(),
        Some(&Err("Cannot move the party to (0, 0) in gatehouse. The way is blocked.".into()))
    );
    driver.keys(Modifiers::SHIFT, Key::F10);
    driver.click("The level on the map");
    driver.enter("town");
    driver.click("The referee's map");
    assert_eq!(state(&driver).level, "town");
    let asides = &timeline(&driver).run().frames().asides;
    assert_eq!(asides.iter().filter(|(_, aside)| matches!(aside, Aside::Teleport(..))).count(), 3);
}

#[test]
fn a_picture_that_came_late_is_held_back_when_the_playhead_is_before_that() {
    let mut away = Vec::new();
    let mut driver = Driver::prepared("keep", 1.0, |root| {
        away = std::fs::read(root.join("art/keep.png")).unwrap();
        std::fs::remove_file(root.join("art/keep.png")).unwrap();
    });
    let is_drawn =
        |driver: &mut Driver| driver.harness.state_mut().workspace_mut().unwrap().stage_art().sheet("keep").is_some();
    driver.key(Key::F5);
    std::fs::write(driver.root().join("art/keep.png"), away).unwrap();
    driver.harness.state_mut().files_changed();
    driver.settle();
    assert!(is_drawn(&mut driver));
    driver.ctrl(Key::Home);
    assert!(!is_drawn(&mut driver) && driver.workspace().art().sheet("keep").is_some());
}

#[test]
fn each_animator_has_a_lane_of_its_states_and_a_row_of_the_state() {
    let mut driver = paused_story();
    driver.fill("Filter the state", "animator of the party");
    search(&mut driver, "the party: attack");
    assert!(state(&driver).encounter.is_some() && driver.sees("Animator of the party: attack"));
    let lanes = &timeline(&driver).tracks().of(barrow_session::Track::Animation).each;
    assert!(
        ["the party", "foe 1", "lever"].into_iter().all(|name| lanes.get(name).is_some_and(|marks| marks.len() > 1))
    );
}
