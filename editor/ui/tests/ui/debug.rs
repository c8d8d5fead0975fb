//! Looking into a game: the live graph, cascades, why, breakpoints, the referee, and the wiring.

use barrow_crawl::State;
use barrow_engine::grid::Cell;
use barrow_engine::path;
use barrow_project::{DocId, DocKind};
use barrow_session::Input;
use barrow_tiles::PixelRect;
use barrow_triggers::FlagValue;
use barrow_ui::Tab;
use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

pub fn graph() -> DocId {
    DocKind::Triggers.id("keep")
}

/// The keep with these triggers, and play starting on the gatehouse's lever.
pub fn at_the_lever(triggers: &str) -> Driver {
    let mut driver = Driver::prepared("keep", 1.0, |root| {
        std::fs::write(root.join(graph().file()), format!("Triggers(triggers: [{triggers}])")).unwrap();
        std::fs::remove_dir_all(root.join("tests")).unwrap();
        for others in ["story", "village"] {
            std::fs::remove_file(root.join(DocKind::Triggers.id(others).file())).unwrap();
        }
    });
    driver.arrange(|project| {
        let mut start = project.levels["town"].entities["start"].clone();
        start.at = Cell::new(3, 10);
        project.levels.get_mut("gatehouse").unwrap().entities.insert("start".into(), start);
        project.manifest.start = "gatehouse".into();
        project.manifest.quests.clear();
        project.levels.get_mut("barrow").unwrap().entities.get_mut("cup").unwrap().hidden = false;
    });
    driver
}

pub const GATE: &str = r#"(id: "raise", when: FlagSet(key: "lever_pulled"), conditions: [HasItem(item: "crank")],
    consequences: [SetDoorState(level: "gatehouse", door: "portcullis", open: true)])"#;

pub fn state(driver: &Driver) -> &State {
    driver.workspace().play.session().unwrap().game().state()
}

pub fn press(driver: &mut Driver, key: Key) {
    driver.key(key);
    driver.harness.run_steps(8);
    driver.settle();
}

pub fn watching_the_story() -> Driver {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Scenario.id("story"));
    driver.click("Watch it");
    driver
}

pub fn slide_to(driver: &mut Driver, share: f32) {
    let slider = driver.harness.get_by_role_and_label(Role::Slider, "Frame").rect();
    driver.click_at(slider.lerp_inside([share, 0.5]));
}

fn grant_the_crank(driver: &mut Driver) {
    driver.keys(Modifiers::SHIFT, Key::F10);
    driver.click("Grant…");
    driver.enter("crank");
    driver.click("Make it so");
}

#[test]
fn a_click_on_a_shut_door_tells_of_the_condition_that_was_false_and_its_value_then() {
    let mut driver = at_the_lever(GATE);
    driver.key(Key::F5);
    press(&mut driver, Key::E);
    grant_the_crank(&mut driver);
    driver.key(Key::F10);
    // As the host would: 22 by 15 cells of 16 pixels fill the picture.
    driver.harness.state_mut().workspace_mut().unwrap().play.seen = Some(PixelRect::new(0.0, 0.0, 352.0, 240.0));
    driver.click_at(driver.rect("Viewport").lerp_inside([10.5 / 22.0, 7.5 / 15.0]));
    assert!(driver.sees("portcullis is shut") && driver.sees("was false, as nobody carries crank"));
    driver.click("trigger raise");
    assert_eq!(
        (driver.workspace().front(), &driver.workspace().selection().paths[..]),
        (Some(&graph()), &[path!["triggers", 0]][..])
    );
    assert!(driver.sees("True now: crank is carried"));
}

#[test]
fn asking_why_there_was_no_ambush_shows_the_dropped_consequence_and_leads_to_its_moment() {
    let mut driver = watching_the_story();
    slide_to(&mut driver, 0.05);
    driver.palette("why: ambush");
    assert!(driver.sees("ambush did not fire: no matching event came"));
    slide_to(&mut driver, 0.99);
    assert!(driver.sees("ambush fired, but a consequence was dropped"));
    let dropped = driver.harness.query_all_by_label_contains("Dropped: spawn").map(|line| line.rect());
    let in_the_answer = dropped.max_by(|a, b| a.top().total_cmp(&b.top())).unwrap();
    driver.click_at(in_the_answer.left_top() + vec2(8.0, 8.0));
    assert!(state(&driver).encounter.is_some() && state(&driver).at == Cell::new(10, 5));
}

#[test]
fn the_graph_stands_beside_the_game_in_one_click_and_follows_the_slider() {
    let mut driver = watching_the_story();
    driver.click("Play beside the graph");
    assert!(driver.workspace().shows(&Tab::Play) && driver.workspace().shows(&Tab::Document(graph())));
    slide_to(&mut driver, 0.99);
    driver.harness.state_mut().workspace_mut().unwrap().reveal(graph(), path!["triggers", 2]);
    driver.settle();
    assert!(driver.sees("ambush has fired, and is spent") && driver.sees("Dropped: A fight is under way."));
    slide_to(&mut driver, 0.1);
    assert!(driver.sees("approach has fired"), "the view follows what fired last");
    driver.harness.state_mut().workspace_mut().unwrap().reveal(graph(), path!["triggers", 2]);
    driver.settle();
    assert!(driver.sees("trigger ambush") && !driver.sees("ambush has fired") && !driver.sees("Dropped: A fight"));
    driver.key(Key::F4);
    assert!(driver.workspace().shows(&Tab::Play) && !driver.workspace().shows(&Tab::Document(graph())));
}

#[test]
fn a_breakpoint_on_a_trigger_pauses_the_game_and_says_why() {
    let mut driver = at_the_lever(GATE);
    driver.open(graph());
    driver.click("trigger raise");
    driver.key(Key::F9);
    driver.key(Key::F4);
    press(&mut driver, Key::E);
    assert!(!driver.workspace().play.is_paused() && driver.sees("False now: nobody carries crank"));
    grant_the_crank(&mut driver);
    driver.click("Viewport");
    press(&mut driver, Key::E);
    assert!(driver.workspace().play.is_paused() && driver.sees("Paused because raise fires."));
    driver.click("Why?");
    assert!(driver.sees("raise fired."));
    driver.click("Go on");
    assert!(!driver.workspace().play.is_paused() && !driver.sees("Paused because"));
}

#[test]
fn a_replay_stops_on_the_very_frame_of_a_flag_or_a_drop() {
    let mut driver = watching_the_story();
    driver.key(Key::F6);
    driver.keys(Modifiers::SHIFT, Key::F10);
    driver.click("Pause when lever_pulled is written");
    driver.click("Pause when any consequence is dropped");
    driver.click("Speed");
    driver.click("16×");
    for reason in
        ["Paused because lever_pulled is written", "Paused because a consequence of ambush is dropped. Dropped: spawn"]
    {
        driver.key(Key::F6);
        driver.harness.run_steps(20);
        let session = driver.workspace().play.session().unwrap();
        assert!(driver.sees(reason) && session.turns().iter().next_back().unwrap().frame == session.frames());
    }
}

#[test]
fn what_the_referee_does_takes_effect_while_paused_and_is_recorded() {
    let mut driver = at_the_lever(GATE);
    driver.key(Key::F5);
    driver.key(Key::F6);
    grant_the_crank(&mut driver);
    driver.click("Value of lever_pulled");
    driver.click("true");
    driver.click("Teleport…");
    driver.enter("bones gatehouse");
    driver.click("Make it so");
    let now = state(&driver);
    assert_eq!(
        (now.at, now.count_of("crank"), &now.flags["lever_pulled"]),
        (Cell::new(12, 9), 1, &FlagValue::Bool(true))
    );
    assert!(now.fired.contains("raise") && driver.undo_steps() == 1, "only the arranging changed the project");
    let inputs = driver.workspace().play.run().unwrap().recording().unwrap().frames.inputs;
    assert_eq!(inputs.iter().filter(|(_, input)| matches!(input, Input::Referee(_))).count(), 3);
}

#[test]
fn the_referee_sees_what_the_player_does_not() {
    let mut driver = at_the_lever("");
    driver.key(Key::F5);
    let seen = |driver: &Driver| {
        let view = &driver.workspace().play.stage().unwrap().hud.view;
        let has = |x, y| view.things.iter().any(|thing| thing.at == Cell::new(x, y));
        [view.sight.is_none(), view.false_walls.is_empty(), has(5, 3), has(10, 2), driver.sees("lever_pulled = ")]
    };
    assert_eq!(seen(&driver), [false; 5]);
    driver.click("See as the referee");
    press(&mut driver, Key::ArrowUp);
    assert_eq!(seen(&driver), [true; 5]);
    driver.key(Key::F10);
    assert_eq!(seen(&driver), [false; 5]);
}

#[test]
fn a_cascade_folds_and_a_past_moment_of_a_game_can_be_visited() {
    let mut driver = at_the_lever(
        r#"(id: "echo", when: FlagSet(key: "lever_pulled"), repeatable: true, consequences: [SetFlag(key: "lever_pulled", value: 1)])"#,
    );
    driver.key(Key::F5);
    press(&mut driver, Key::E);
    // The log then has the height for the whole cascade.
    ["Close the Referee tab", "Close the State tab"].into_iter().for_each(|cross| driver.click(cross));
    assert!(driver.sees("echo fires. depth\u{a0}4") && driver.sees("echo was suppressed at depth 5"));
    let fold = driver.harness.query_all_by_label("Fold the lines under: echo fires.").next().unwrap().rect();
    driver.click_at(fold.center());
    assert!(!driver.sees("suppressed"));

    driver.click("Frame 0, play begins.");
    assert!(state(&driver).fired.is_empty() && !driver.workspace().play.is_live());
    driver.click("Back to the game");
    press(&mut driver, Key::ArrowUp);
    assert!(state(&driver).fired.contains("echo") && state(&driver).at == Cell::new(3, 9));
}

#[test]
fn a_runaway_shows_its_loop() {
    let writes = r#"SetFlag(key: "lever_pulled", value: 1),"#.repeat(4);
    let trigger = |id| {
        format!(r#"(id: "t{id}", when: FlagSet(key: "lever_pulled"), repeatable: true, consequences: [{writes}]),"#)
    };
    let mut driver = at_the_lever(&(0..4).map(trigger).collect::<String>());
    driver.key(Key::F5);
    press(&mut driver, Key::E);
    assert!(driver.sees("in the loop t0"));
}

#[test]
fn a_door_selected_on_the_level_and_a_node_of_the_graph_are_asked_about_with_one_key() {
    let mut driver = at_the_lever(GATE);
    driver.key(Key::F5);
    driver.key(Key::F5);
    let asked = [
        (DocKind::Level.id("gatehouse"), path!["entities", "store_door"], "store_door is shut: it is stuck"),
        (DocKind::Level.id("gatehouse"), path!["entities", "lever"], "lever_pulled is false, its starting value."),
        (graph(), path!["triggers", 0, "conditions", 0], "raise did not fire: no matching event came."),
    ];
    for (doc, path, answer) in asked {
        driver.harness.state_mut().workspace_mut().unwrap().reveal(doc, path);
        driver.settle();
        driver.key(Key::F3);
        assert!(driver.sees(answer) && driver.sees("At the end of the last run"), "{answer}");
    }
}

#[test]
fn the_wiring_joins_triggers_and_every_part_of_it_leads_to_its_place() {
    let first = r#"(id: "first", when: TownEntered, consequences: [GrantCoins(amount: 1), SetFlag(key: "lever_pulled", value: true)])"#;
    let mut driver = at_the_lever(&format!("{GATE}, {first}"));
    let selected = |driver: &Driver| driver.workspace().selection().paths[0].clone();
    driver.palette("show the wiring");
    driver.key(Key::Home);
    let lefts =
        ["trigger first", "event: lever_pulled is written", "trigger raise"].map(|node| driver.rect(node).left());
    assert!(lefts.is_sorted() && driver.controls("Output of trigger first").len() == 1);
    driver.click("give 1 coins to @first");
    assert_eq!(selected(&driver), path!["triggers", 1, "consequences", 0]);

    driver.palette("table of flags");
    driver
        .click_at(driver.harness.get_by_label_contains("lever in gatehouse sets it to true and false").rect().center());
    assert_eq!(selected(&driver), path!["entities", "lever"]);
    driver.palette("table of flags");
    driver.click_at(driver.harness.get_by_label_contains("waits for any write").rect().center());
    assert_eq!((driver.workspace().front(), selected(&driver)), (Some(&graph()), path!["triggers", 0]));
}
