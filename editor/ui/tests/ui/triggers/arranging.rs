//! Comments, alignment, finding, the minimap, turns, and the maps.

use barrow_crawl::Consequence;
use barrow_project::Hue;
use egui::Modifiers;

use super::*;
use egui_kittest::kittest::Queryable;

fn places(driver: &Driver) -> Vec<(i32, i32)> {
    let graph = editor(driver).graph();
    graph.chains().concat().into_iter().map(|node| graph.nodes()[node].at).collect()
}

fn framed() -> Driver {
    let mut driver = small();
    driver.click(COINS);
    driver.key(Key::L);
    driver.key(Key::C);
    driver.enter("The way in");
    driver.key(Key::Home);
    driver
}

fn many() -> Driver {
    let trigger = |index| format!(r#"(id: "t{index}", when: TownEntered, journal: "Page {index} of it."),"#);
    on_text(&format!("Triggers(triggers: [{}])", (0..60).map(trigger).collect::<String>()), 1.0)
}

#[test]
fn a_comment_is_titled_coloured_and_resized_and_carries_its_nodes() {
    let mut driver = framed();
    assert_eq!(file(&driver).comments[0].title, "The way in");
    driver.right_click("comment The way in");
    one_step(&mut driver, |driver| driver.click("Green"));
    assert_eq!(file(&driver).comments[0].color, Hue::Green);
    driver.key(Key::Escape);

    let (before, at, bar) = (places(&driver), file(&driver).comments[0].at, driver.rect("comment The way in").center());
    one_step(&mut driver, |driver| driver.drag(bar, bar + vec2(0.0, -40.0)));
    let (by, after) = (file(&driver).comments[0].at.1 - at.1, places(&driver));
    assert!(by < -30 && (0..4).all(|node| after[node].1 - before[node].1 == by) && after[4..] == before[4..]);

    let (size, corner) = (file(&driver).comments[0].size, driver.rect("Corner of The way in").center());
    one_step(&mut driver, |driver| driver.drag(corner, corner - vec2(200.0, 0.0)));
    assert!(file(&driver).comments[0].size.0 < size.0 - 190 && places(&driver) == after);
    one_step(&mut driver, |driver| driver.keys(Modifiers::SHIFT, Key::ArrowLeft));
    assert!(places(&driver)[0].0 < after[0].0 && places(&driver)[3] == after[3], "the last node is outside now");
    one_step(&mut driver, |driver| driver.key(Key::Delete));
    assert!(file(&driver).comments.is_empty() && shape(&driver) == "THGA Adv E");
}

#[test]
fn tidying_keeps_a_comment_around_its_own_nodes() {
    let mut driver = framed();
    driver.key(Key::T);
    let comment = file(&driver).comments[0].clone();
    let is_inside = |at: &(i32, i32)| (comment.at.1..comment.at.1 + comment.size.1).contains(&at.1);
    assert_eq!(places(&driver).iter().map(is_inside).collect::<Vec<_>>(), [true, true, true, true, false, false]);
}

#[test]
fn nodes_are_aligned_and_distributed() {
    let mut driver = small();
    driver.ctrl(Key::A);
    driver.click("Align and distribute");
    one_step(&mut driver, |driver| driver.click("Align top edges"));
    assert!(places(&driver).iter().all(|at| at.1 == 0));
    one_step(&mut driver, |driver| driver.keys(Modifiers::SHIFT, Key::H));
    let mut lefts: Vec<_> = places(&driver).iter().map(|at| at.0).collect();
    lefts.sort_unstable();
    assert_eq!(lefts, [0, 240, 480, 720, 960, 1200]);
}

#[test]
fn dragging_a_turn_onto_another_node_takes_that_turn() {
    let mut driver = small();
    let pill = driver.rect("Consequence 2 in the order in which they run").center();
    driver.drag(pill, driver.rect(HAS_CRANK).center());
    assert_eq!(driver.undo_steps(), 0, "a consequence has no turn among the conditions");
    one_step(&mut driver, |driver| driver.drag(pill, driver.rect(COINS).center()));
    assert_eq!(shape(&driver), "THAG Adv E");
}

#[test]
fn a_node_is_found_by_a_field_and_zoomed_to() {
    let mut driver = many();
    driver.ctrl(Key::F);
    driver.enter("page 47 of");
    assert!(canvas(&driver).contains_rect(driver.rect("trigger t47")));
    assert_eq!(driver.workspace().selection().paths, [barrow_engine::path!["triggers", 47]]);
    driver.key(Key::Home);
    assert!(!editor(&driver).canvas.is_detailed());
    driver.key(Key::F);
    assert!(canvas(&driver).contains_rect(driver.rect("trigger t47")) && driver.undo_steps() == 0);
}

#[test]
fn the_minimap_moves_the_view_and_can_be_hidden() {
    let mut driver = many();
    let top = |driver: &Driver| editor(driver).canvas.view().unwrap().visible().top();
    let before = top(&driver);
    driver.click_at(driver.rect("Minimap").center_bottom() - vec2(0.0, 8.0));
    assert!(top(&driver) > before + 1_500.0 && driver.workspace().selection().paths.is_empty());
    driver.key(Key::N);
    assert!(driver.controls("Minimap").is_empty());
}

#[test]
fn a_door_is_picked_on_the_map_and_the_map_shows_what_the_trigger_touches() {
    let mut driver = on_text(r#"Triggers(triggers: [(id: "gate", when: FlagSet(key: "lever_pulled"))])"#, 1.0);
    driver.click(EVENT);
    driver.key(Key::A);
    driver.enter("set door");
    driver.click("gatehouse");
    assert!(!driver.sees("lever on the map"), "only doors are offered");
    one_step(&mut driver, |driver| driver.click("portcullis on the map"));
    let consequence = &file(&driver).triggers[0].consequences[0];
    assert!(
        matches!(consequence, Consequence::SetDoorState { level, door, .. } if level == "gatehouse" && door == "portcullis")
    );

    driver.key(Key::M);
    assert!(driver.sees("portcullis is lit") && driver.sees("lever is lit") && !driver.sees("winch_door is lit"));
    driver.click("lever is lit");
    assert_eq!(driver.workspace().front(), Some(&DocKind::Level.id("gatehouse")));
}

#[test]
fn a_comment_is_selected_from_the_keyboard_and_copied_with_its_nodes() {
    let mut driver = framed();
    driver.ctrl(Key::A);
    driver.keys(Modifiers::SHIFT, Key::C);
    let (triggers, first) = (file(&driver).triggers.len(), file(&driver).comments[0].clone());
    driver.ctrl(Key::D);
    let (copy, places) = (file(&driver).comments[1].clone(), places(&driver));
    assert_eq!((file(&driver).triggers.len(), &copy.title, copy.size), (triggers + 1, &first.title, first.size));
    let within = |at: &&(i32, i32)| (copy.at.1..copy.at.1 + copy.size.1).contains(&at.1);
    assert_eq!(places.iter().filter(within).count(), 4);
    one_step(&mut driver, |driver| driver.ctrl(Key::D));
    assert_eq!(file(&driver).comments.len(), 3, "the pasted nodes are selected, and they are all of their frame");
}

#[test]
fn a_node_that_is_added_in_the_corner_comes_to_stand_clear_of_the_minimap() {
    let mut driver = many();
    driver.harness.state_mut().workspace_mut().unwrap().reveal(doc(), barrow_engine::path!["triggers", 59]);
    driver.settle();
    for _ in 0..6 {
        driver.key(Key::A);
        driver.enter("end encounter");
        let (view, last) = (editor(&driver).canvas.view().unwrap(), driver.workspace().selection().paths.len());
        let nodes = driver.harness.query_all_by_label_contains("End encounter").map(|node| node.rect());
        let newest = nodes.filter(|node| view.rect.intersects(*node)).max_by(|a, b| a.left().total_cmp(&b.left()));
        assert!(last == 1 && !newest.unwrap().intersects(driver.rect("Minimap")));
    }
}
