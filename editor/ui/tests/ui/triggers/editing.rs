//! Selecting, moving, ordering, copying and deleting nodes.

use barrow_engine::path;
use barrow_engine::rng::Rng;
use egui::{Event, Modifiers, PointerButton};

use super::*;

fn selected(driver: &Driver) -> usize {
    driver.workspace().selection().paths.len()
}

#[test]
fn a_click_a_shift_click_and_a_box_select() {
    let mut driver = small();
    driver.click(XP);
    assert_eq!(driver.workspace().selection().paths, [path!["triggers", 0, "consequences", 1]]);
    let (pos, button) = (driver.rect(COINS).center(), PointerButton::Primary);
    driver.move_to(pos);
    [true, false]
        .into_iter()
        .for_each(|pressed| driver.send(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::SHIFT }));
    assert_eq!(selected(&driver), 2);
    driver.click_at(nowhere(&driver));
    assert_eq!(selected(&driver), 0);
    driver.drag(nowhere(&driver), driver.rect(HAS_CRANK).center());
    assert_eq!(selected(&driver), 2);
    driver.key(Key::L);
    assert_eq!(selected(&driver), 4);
    driver.ctrl(Key::A);
    assert_eq!((selected(&driver), driver.undo_steps()), (6, 0));
}

#[test]
fn a_drag_moves_the_selection_as_one_step_and_escape_cancels_it() {
    let mut driver = small();
    let (from, by) = (driver.rect(COINS).center(), vec2(30.0, 150.0));
    driver.begin_drag(from, from + by);
    assert!(driver.rect(COINS).center().distance(from + by) < 8.0);
    driver.key(Key::Escape);
    driver.release(from + by);
    assert_eq!((driver.rect(COINS).center(), driver.undo_steps()), (from, 0));

    driver.key(Key::L);
    let (event, loose) = (driver.rect(EVENT).center(), driver.rect(LOOSE_TIME));
    // By a label in its body, which is no field.
    let on_body = driver.rect(COINS).left_bottom() + vec2(25.0, 16.0);
    one_step(&mut driver, |driver| driver.drag(on_body, on_body + vec2(60.0, -40.0)));
    assert!(driver.rect(EVENT).center().distance(event + vec2(60.0, -40.0)) < 8.0);
    assert_eq!(driver.rect(LOOSE_TIME), loose);
    one_step(&mut driver, |driver| driver.keys(Modifiers::SHIFT, Key::ArrowDown));
    one_step(&mut driver, |driver| driver.click("Tidy the graph"));
    assert_eq!(file(&driver).canvas["gate"][0], (0, 0));
}

#[test]
fn dragging_a_number_in_a_node_changes_it_and_moves_nothing() {
    let mut driver = small();
    let node = driver.rect(COINS);
    let field = driver
        .controls("Amount")
        .iter()
        .map(|field| field.rect().center())
        .find(|at| node.x_range().contains(at.x))
        .unwrap();
    one_step(&mut driver, |driver| driver.drag(field, field + vec2(60.0, 0.0)));
    assert!(file(&driver).canvas.is_empty() && driver.controls(COINS).is_empty());
}

#[test]
fn consequences_and_triggers_change_their_order() {
    let mut driver = small();
    driver.click(XP);
    one_step(&mut driver, |driver| driver.click("Run earlier"));
    assert_eq!(shape(&driver), "THAG Adv E");
    assert!(driver.rect(XP).left() < driver.rect(COINS).left());
    one_step(&mut driver, |driver| wire(driver, HAS_CRANK, COINS));
    assert_eq!(shape(&driver), "THGA Adv E");

    let mut driver = Driver::on("keep");
    driver.open(doc());
    let ids = |driver: &Driver| file(driver).triggers.iter().map(|trigger| trigger.id.to_string()).collect::<Vec<_>>();
    driver.key(Key::ArrowDown);
    one_step(&mut driver, |driver| driver.keys(Modifiers::ALT, Key::ArrowDown));
    assert_eq!(ids(&driver), ["raise_portcullis", "approach", "ambush", "find_treasury"]);
    driver.key(Key::O);
    let row = |driver: &Driver, turn: usize| {
        driver.rect(&format!("{}. {}: {}", turn + 1, ids(driver)[turn], file(driver).triggers[turn])).center()
    };
    one_step(&mut driver, |driver| driver.drag(row(driver, 2), row(driver, 0)));
    assert_eq!(ids(&driver), ["ambush", "raise_portcullis", "approach", "find_treasury"]);
}

#[test]
fn deleting_a_node_closes_the_gap_and_deleting_an_event_leaves_the_rest() {
    let mut driver = small();
    driver.right_click(COINS);
    one_step(&mut driver, |driver| driver.click("Delete"));
    assert_eq!(shape(&driver), "THA Adv E");
    driver.click(EVENT);
    one_step(&mut driver, |driver| driver.key(Key::Delete));
    assert_eq!(shape(&driver), "HA Adv E");
}

#[test]
fn a_trigger_that_a_scenario_uses_is_renamed_there_too_and_not_deleted_unasked() {
    let mut driver = Driver::on("keep");
    driver.open(doc());
    let at = driver.rect("trigger raise_portcullis").center();
    [true, false, true, false].into_iter().for_each(|pressed| driver.button(PointerButton::Primary, at, pressed));
    driver.settle();
    driver.ctrl(Key::A);
    driver.enter("raise");
    assert_eq!(file(&driver).triggers[1].id, "raise");
    assert_eq!(driver.workspace().compiled().findings, []);
    driver.click("trigger raise");
    driver.key(Key::Delete);
    assert_eq!(file(&driver).triggers.len(), 4);
    driver.click("Cancel");
    assert_eq!(driver.undo_steps(), 1);
}

#[test]
fn copies_get_ids_of_their_own_and_a_cut_trigger_keeps_its() {
    let mut driver = small();
    driver.click(XP);
    one_step(&mut driver, |driver| driver.ctrl(Key::D));
    assert_eq!(shape(&driver), "THGAA Adv E");
    driver.click(COINS);
    driver.key(Key::L);
    driver.ctrl(Key::X);
    assert_eq!(shape(&driver), "Adv E");
    one_step(&mut driver, |driver| driver.ctrl(Key::V));
    one_step(&mut driver, |driver| driver.ctrl(Key::V));
    driver.click(&format!("trigger {}", file(&driver).triggers[1].id));
    driver.key(Key::L);
    one_step(&mut driver, |driver| driver.ctrl(Key::D));
    assert_eq!(shape(&driver), "THGAA THGAA THGAA Adv E");
    let ids: Vec<_> = file(&driver).triggers.into_iter().map(|trigger| trigger.id).collect();
    assert!(ids[0] == "gate" && ids[1] != ids[2] && ids[1..].iter().all(|id| id.starts_with("gate_") && id.len() == 9));
}

#[test]
fn a_random_run_of_edits_is_saved_as_it_is_and_undone_exactly() {
    let (mut driver, mut rng) = (small(), Rng::fork(7, "trigger graph"));
    let mut past = vec![driver.project().triggers.clone()];
    for _ in 0..150 {
        let (view, drawn) = (editor(&driver).canvas.view().unwrap(), editor(&driver).canvas.drawn().to_vec());
        let mut on_node = |along: f32| {
            let at =
                rng.pick(&drawn).map_or(Pos2::ZERO, |(_, rect)| rect.left_top() + vec2(rect.width() * along, 14.0));
            view.rect.shrink(20.0).clamp(view.transform * at)
        };
        let (title, out, into) = (on_node(0.5), on_node(1.0), on_node(0.0));
        match rng.below(12) {
            0..=2 => driver.drag(out, into),
            3 => driver.drag(title, title + vec2(rng.between(-15, 15) as f32, rng.between(-15, 15) as f32)),
            4 => driver.click_with(PointerButton::Secondary, into),
            5 => driver.click_at(title),
            6 | 7 => {
                driver.key(Key::A);
                driver.enter(rng.pick(&["town", "not", "any", "coins", "door"]).unwrap());
            }
            8 => driver.ctrl(*rng.pick(&[Key::C, Key::X, Key::V, Key::D, Key::Z]).unwrap()),
            9 => driver.keys(Modifiers::ALT, *rng.pick(&[Key::ArrowLeft, Key::ArrowRight]).unwrap()),
            _ => {
                driver.key(*rng.pick(&[Key::Delete, Key::X, Key::T, Key::R, Key::ArrowRight, Key::ArrowDown]).unwrap())
            }
        }
        driver.key(Key::Escape);
        past.truncate(driver.undo_steps());
        past.push(driver.project().triggers.clone());
    }
    assert!(past.len() > 30, "only {} edits", past.len());
    driver.ctrl(Key::S);
    assert_eq!(driver.on_disk().triggers, driver.project().triggers);
    while let Some(triggers) = past.pop() {
        assert_eq!(driver.project().triggers, triggers);
        driver.ctrl(Key::Z);
    }
}

#[test]
fn the_keyboard_reaches_a_field_that_holds_no_name() {
    let mut driver = small();
    [Key::ArrowDown, Key::ArrowRight, Key::ArrowRight, Key::E, Key::Tab].into_iter().for_each(|key| driver.key(key));
    driver.ctrl(Key::A);
    driver.enter("40");
    assert!(driver.sees("give 40 coins"));
}

#[test]
fn copied_nodes_follow_a_rename() {
    let mut driver = small();
    driver.click(HAS_CRANK);
    driver.ctrl(Key::C);
    driver.click("Definition and uses of crank");
    driver.click("Rename…");
    driver.enter("winch");
    driver.ctrl(Key::V);
    let text = barrow_engine::text::write_line(&file(&driver)).unwrap();
    assert_eq!((text.matches("winch").count(), text.contains("crank")), (2, false));
}
