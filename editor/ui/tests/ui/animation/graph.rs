//! Building a graph.

use barrow_animation::{Parameter, Plays};
use barrow_project::DocKind;
use egui::{Key, Modifiers, PointerButton, vec2};

use super::*;

fn wire(driver: &mut Driver, pin: &str, to: &str) {
    driver.drag(driver.rect(pin).center(), driver.rect(to).center());
}

#[test]
fn a_graph_is_built_from_nothing_by_keys_and_is_saved() {
    let mut driver = Driver::on("keep");
    driver.palette("new animation graph");
    driver.key(Key::Enter);
    driver.click("Clips of the preview");
    driver.click("Preview on rat");
    for clip in ["idle", "walk"] {
        driver.key(Key::A);
        driver.enter(clip);
    }
    for (to, when) in [("idle", "not moving"), ("walk", "moving")] {
        driver.key(Key::W);
        driver.enter(to);
        driver.enter(when);
        driver.key(Key::ArrowLeft);
    }
    driver.ctrl(Key::S);
    let graph = &driver.on_disk().animations["animation"];
    assert_eq!(ways(graph), ["walk to idle: not moving", "idle to walk: moving"]);
    assert_eq!(
        (graph.entry.as_str(), graph.preview.as_deref(), &graph.parameters["moving"]),
        ("idle", Some("rat"), &Parameter::BOOL)
    );
    assert_eq!(driver.workspace().compiled().findings, []);
}

#[test]
fn wires_make_redirect_and_delete_transitions_and_move_the_entry() {
    let (mut driver, before) = (on_figure(), 7);
    wire(&mut driver, "Output of state fall", "state idle");
    driver.key(Key::Escape);
    assert_eq!(driver.undo_steps(), 0);
    wire(&mut driver, "Output of state fall", "state idle");
    driver.click("at the end");
    assert_eq!(ways(&figure(&driver))[before], "fall to idle: at the end");
    driver.key(Key::Q);
    driver.type_text("revive");
    driver.click("new trigger: revive");
    driver.key(Key::Home);
    wire(&mut driver, "Output to idle of state fall", "state walk");
    assert_eq!(ways(&figure(&driver))[before], "fall to walk: at the end, revive");
    assert_eq!(figure(&driver).parameters["revive"], Parameter::Trigger);
    driver.right_click("Output to walk of state fall");
    wire(&mut driver, "Output of entry", "state walk");
    assert_eq!(
        (figure(&driver).transitions.len(), figure(&driver).entry.as_str(), driver.undo_steps()),
        (before, "walk", 5)
    );
}

#[test]
fn the_ways_back_from_a_stack_of_states_lie_apart_and_each_can_be_cut() {
    let mut driver = on_figure();
    driver.arrange(|project| {
        let stack = [("attack", 0), ("walk", 88), ("flinch", 176), ("fall", 264)];
        project.animations.get_mut("figure").unwrap().canvas.extend(stack.map(|(id, y)| (id.into(), (568, y))));
    });
    driver.key(Key::Home);
    let arrowheads = Vec::from_iter(driver.harness.output().shapes.iter().filter_map(|it| {
        match &it.shape {
            egui::Shape::Path(path) if path.closed && path.points.len() == 3 => {
                Some(path.visual_bounding_rect().center())
                    .filter(|_| path.points[0].x < path.points[1].x.min(path.points[2].x))
            }
            _ => None,
        }
    }));
    let before = ways(&figure(&driver));
    let mut cut = Vec::from_iter(arrowheads.into_iter().flat_map(|at| {
        driver.click_with(PointerButton::Secondary, at);
        let left = ways(&figure(&driver));
        driver.ctrl(Key::Z);
        before.iter().find(|way| !left.contains(way))
    }));
    cut.sort();
    assert_eq!(cut, ["attack to idle: at the end", "flinch to idle: at the end", "walk to idle: not moving"]);
}

#[test]
fn a_wire_dropped_on_the_canvas_leads_to_a_new_state() {
    let mut driver = on_figure();
    let free = driver.rect("state walk").center() + vec2(0.0, 150.0);
    driver.drag(driver.rect("Output of state walk").center(), free);
    driver.click("Blend along a number");
    driver.enter("speed >");
    let graph = figure(&driver);
    assert!(
        matches!(&graph.states["blend"].plays, Plays::Blend { by, stops, .. } if by == "speed" && stops.len() == 2)
    );
    assert_eq!(ways(&graph).pop().unwrap(), "walk to blend: speed > 0.5");
}

#[test]
fn a_transition_is_selected_on_the_canvas_and_tuned_in_the_inspector() {
    let mut driver = on_figure();
    driver.click(TO_ATTACK);
    driver.fill("Fade ms", "300");
    assert_eq!(figure(&driver).transitions[2].fade_ms, 300);
    driver.click(TO_ATTACK);
    driver.key(Key::Delete);
    assert!(!driver.sees(TO_ATTACK) && driver.sees("No transition leads to the state attack"));
    driver.click_with(PointerButton::Secondary, driver.rect("state attack").center());
    driver.click("Delete the state attack");
    assert!(!figure(&driver).states.contains_key("attack") && figure(&driver).transitions.len() == 5);
}

#[test]
fn states_are_renamed_moved_copied_framed_and_tidied_each_in_one_step() {
    let mut driver = on_figure();
    let start = figure(&driver);
    driver.click("state idle");
    driver.key(Key::F2);
    driver.ctrl(Key::A);
    driver.enter("stand");
    assert!(driver.sees("transition stand to attack") && figure(&driver).entry == "stand");
    let title = driver.rect("state stand").center();
    driver.drag(title, title + vec2(0.0, 40.0));
    assert!(figure(&driver).canvas["stand"].1 > start.canvas["idle"].1);
    driver.holding(Modifiers::SHIFT, |driver| driver.click("state walk"));
    driver.ctrl(Key::D);
    assert_eq!(ways(&figure(&driver))[7..], ["stand_2 to walk_2: moving", "walk_2 to stand_2: not moving"]);
    driver.key(Key::C);
    driver.enter("Copies");
    driver.key(Key::T);
    assert_eq!(figure(&driver).comments[0].title, "Copies");
    (0..6).for_each(|_| driver.ctrl(Key::Z));
    assert_eq!((figure(&driver), driver.undo_steps()), (start, 0));
}

#[test]
fn copied_states_follow_the_rename_of_a_parameter() {
    let mut driver = on_figure();
    driver.click("state idle");
    driver.holding(Modifiers::SHIFT, |driver| driver.click("state walk"));
    driver.ctrl(Key::C);
    driver.click("parameter moving");
    driver.key(Key::F2);
    driver.ctrl(Key::A);
    driver.enter("going");
    driver.click("state idle");
    driver.ctrl(Key::V);
    assert_eq!(ways(&figure(&driver))[7..], ["idle_2 to walk_2: going", "walk_2 to idle_2: not going"]);
    assert!(!figure(&driver).parameters.contains_key("moving"));
}

#[test]
fn parameters_are_added_and_deleted_in_their_list() {
    let mut driver = on_figure();
    driver.click("Add a parameter…");
    driver.click("set by the game: speed");
    assert_eq!(figure(&driver).parameters["speed"], Parameter::NUMBER);
    driver.key(Key::Delete);
    assert!(!figure(&driver).parameters.contains_key("speed"));
    driver.click("parameter dead");
    driver.key(Key::Delete);
    assert!(
        driver.sees("Delete the parameter dead") && figure(&driver).parameters.contains_key("dead"),
        "it is in use"
    );
}

#[test]
fn a_state_opens_its_clip() {
    let mut driver = on_figure();
    driver.click("state walk");
    driver.key(Key::E);
    assert_eq!(driver.workspace().front(), Some(&DocKind::Clips.id("knight")));
    assert!(driver.sees("Events of walk in figure"));
}
