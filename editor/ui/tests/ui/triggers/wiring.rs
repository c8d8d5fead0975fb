//! Adding nodes and drawing wires.

use barrow_engine::text;
use barrow_project::Scenario;
use barrow_session::{Run, run_scenario};
use egui::PointerButton;

use super::*;

const SENTENCE: &str = "When lever_pulled is written, if the party has crank, open portcullis in gatehouse, \
                        then spawn 1 goblin, then write the journal.";

/// Pulls the lever without the crank, then with it.
fn assert_the_lever_works(driver: &Driver) {
    assert_eq!(file(driver).triggers.iter().map(ToString::to_string).collect::<Vec<_>>(), [SENTENCE]);
    let story = r#"Scenario(steps: [
        Referee(PlaceParty(level: "gatehouse", to: "lever")),
        Use, Expect(Door(level: "gatehouse", door: "portcullis", open: false)),
        Referee(GrantItem(item: "crank")),
        Use, Expect(Door(level: "gatehouse", door: "portcullis", open: true)),
        Expect(Fighting(true)), Expect(Journal("It rises.")),
    ])"#;
    let story: Scenario = text::read(story).value.unwrap();
    let failures = run_scenario(&story, &mut Run::new(driver.workspace().compiled(), 1).unwrap());
    assert!(failures.is_empty(), "{failures:?}");
    assert_no_overlap(driver);
}

#[test]
fn the_mouse_wires_a_lever_and_a_crank_to_the_portcullis_and_an_ambush() {
    let mut driver = on_text("Triggers()", 1.0);
    assert!(driver.sees("Press A"));
    driver.click_with(PointerButton::Secondary, canvas(&driver).left_top() + vec2(60.0, 120.0));
    driver.click("Flag set");
    driver.click("lever_pulled");
    driver.click("Journal");
    driver.type_text("It rises.");
    let mut last = format!("trigger {}", file(&driver).triggers[0].id);
    for (kind, name, node) in [
        ("Has item", "crank", HAS_CRANK),
        ("Set door state", "portcullis in gatehouse", "consequence: open portcullis in gatehouse"),
        ("Spawn monsters", "goblin", ""),
    ] {
        let from = output(&driver, &last);
        driver.drag(from, from + vec2(20.0, 6.0));
        driver.click(kind);
        // The crypt has more doors than the list shows at once.
        driver.type_text(&name[..2]);
        driver.click(name);
        last = node.to_owned();
    }
    assert_the_lever_works(&driver);
}

#[test]
fn the_keyboard_wires_the_same() {
    let mut driver = on_text("Triggers()", 1.0);
    for (kind, name) in [("flag", "lever"), ("set door", "portc"), ("monsters", "gob"), ("item", "crank")] {
        driver.key(Key::A);
        driver.enter(kind);
        driver.enter(name);
    }
    driver.key(Key::J);
    driver.type_text("It rises.");
    assert_the_lever_works(&driver);
}

#[test]
fn a_wire_into_the_middle_of_a_chain_inserts_at_any_display_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut driver = on_text(SMALL, scale);
        driver.key(Key::Home);
        one_step(&mut driver, |driver| wire(driver, COINS, LOOSE_TIME));
        assert_eq!(shape(&driver), "THGAdvA E");
        // From an input, and onto any part of the other node.
        one_step(&mut driver, |driver| driver.drag(input(driver, HAS_CRANK), driver.rect(LOOSE_TORCH).center()));
        assert_eq!(shape(&driver), "TEHGAdvA");
    }
}

#[test]
fn a_wrong_wire_says_why_before_and_after_it_is_dropped() {
    let mut driver = small();
    for (from, to, why) in [
        (XP, LOOSE_TORCH, "cannot come after a consequence"),
        (XP, COINS, "loop"),
        (LOOSE_TIME, EVENT, "nothing leads to it"),
    ] {
        let to = driver.rect(to).center();
        driver.begin_drag(output(&driver, from), to);
        driver.settle();
        assert!(driver.sees(why), "{why}");
        driver.release(to);
        assert!(driver.editor().news().unwrap().as_ref().unwrap_err().contains(why));
    }
    assert_eq!(driver.undo_steps(), 0);
}

#[test]
fn a_wire_dropped_on_nothing_offers_what_fits_and_never_hangs() {
    let mut driver = small();
    driver.drag(output(&driver, XP), nowhere(&driver));
    assert!(
        driver.controls("Set flag").len() == 1
            && driver.controls("Flag equals").is_empty()
            && driver.controls("Flag set").is_empty()
    );
    driver.key(Key::Escape);
    assert!(!driver.sees("Find a node"));

    let on_loose = input(&driver, LOOSE_TIME);
    driver.begin_drag(output(&driver, XP), on_loose);
    driver.key(Key::Escape);
    driver.release(on_loose);
    driver.click(LOOSE_TIME);
    driver.drag(output(&driver, XP), canvas(&driver).left_center() - vec2(40.0, 0.0));
    assert!(!driver.sees("Find a node"));
    assert_eq!(driver.undo_steps(), 0);

    one_step(&mut driver, |driver| {
        driver.drag(input(driver, LOOSE_TIME), nowhere(driver));
        driver.enter("town");
    });
    assert_eq!(shape(&driver), "THGA TAdv E");
}

#[test]
fn a_cut_wire_leaves_loose_nodes_that_are_saved_and_marked() {
    let mut driver = small();
    let middle = output(&driver, HAS_CRANK).lerp(input(&driver, COINS), 0.5);
    one_step(&mut driver, |driver| driver.click_with(PointerButton::Secondary, middle));
    assert_eq!(shape(&driver), "TH Adv E GA");
    assert!(!driver.sees("Find a node"));
    one_step(&mut driver, |driver| driver.click_with(PointerButton::Secondary, input(driver, XP)));
    driver.click(HAS_CRANK);
    one_step(&mut driver, |driver| driver.key(Key::X));
    assert_eq!(shape(&driver), "T Adv E G A H");
    assert_eq!(driver.workspace().compiled().findings.iter().filter(|found| found.code == "loose_node").count(), 5);

    driver.click(EVENT);
    one_step(&mut driver, |driver| {
        driver.key(Key::W);
        driver.enter("coins");
    });
    assert_eq!(shape(&driver), "TG Adv E A H");
    assert!(std::fs::read_to_string(driver.root().join(doc().file())).unwrap().contains("// The way in."));
}

#[test]
fn a_right_click_on_a_node_does_not_cut_the_wire_behind_it() {
    let places = r#"canvas: {"gate": [(0, 0), (600, 0), (600, 150), (600, 300)]}, loose: [(canvas: [(300, 0)], "#;
    let mut driver = on_text(&SMALL.replace("loose: [(", places), 1.0);
    driver.right_click(LOOSE_TIME);
    assert!(driver.sees("Select the whole trigger"));
    assert_eq!(driver.undo_steps(), 0);
}
