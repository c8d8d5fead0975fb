//! What the graph shows, and that looking changes nothing.

use barrow_crawl::{Consequence, Trigger};
use barrow_engine::path;
use barrow_project::graph::Piece;
use barrow_triggers::{Condition, Pattern};
use barrow_ui::inspector::variants;
use bevy_reflect::Typed;
use egui::{Event, PointerButton};

use super::*;

fn assert_nodes_fit_their_room(driver: &Driver) {
    assert!(editor(driver).canvas.is_detailed());
    for (node, rect) in editor(driver).canvas.drawn() {
        let node = &editor(driver).graph().nodes()[*node];
        assert!(rect.height() <= node.height as f32 && rect.width() == 224.0, "{node:?} is drawn in {rect}");
    }
    assert_no_overlap(driver);
}

#[test]
fn every_pattern_condition_and_consequence_can_be_added_by_its_name() {
    let mut driver = on_text("Triggers()", 1.0);
    for (name, title, _) in
        [Pattern::type_info(), Condition::type_info(), Consequence::type_info()].into_iter().flat_map(variants)
    {
        driver.key(Key::A);
        driver.enter(&title);
        driver.key(Key::Escape);
        let graph = editor(&driver).graph();
        let added = match &graph.nodes()[graph.node_at(&driver.workspace().selection().paths[0]).unwrap()].piece {
            Piece::Event(trigger) => format!("{:?}", trigger.when),
            Piece::Condition(condition) => format!("{condition:?}"),
            Piece::Consequence(consequence) => format!("{consequence:?}"),
        };
        assert!(added.starts_with(name), "{title} added {added}");
        assert_nodes_fit_their_room(&driver);
    }
    assert!(file(&driver).loose.is_empty());
}

#[test]
fn deep_conditions_and_long_journal_lines_are_laid_out_without_overlap() {
    let trigger = |id: usize, journal: &str| {
        format!(
            r#"(id: "t{id}", when: FlagSet(key: "a", value: 3), journal: "{journal}", conditions: [
                Any([Not(HasItem(item: "crank")), All([FlagEquals(key: "a", value: "x"), EffectActive(kind: "b")])])])"#
        )
    };
    let journals = [
        "Whatever was stolen from the barrow lies beneath it. ".repeat(5),
        "WHO GOES THERE? ".repeat(9),
        "a\\nb\\n\\nc".to_owned(),
    ];
    let triggers: Vec<_> = journals.iter().enumerate().map(|(id, journal)| trigger(id, journal)).collect();
    let mut driver = on_text(&format!("Triggers(triggers: [{}])", triggers.join(",")), 1.0);
    for _ in journals {
        driver.key(Key::ArrowDown);
        assert_nodes_fit_their_room(&driver);
    }
}

#[test]
fn looking_panning_and_zooming_change_nothing_and_the_editor_sleeps_after() {
    let mut driver = small();
    let (at, before) = (driver.rect(COINS).center(), driver.rect(EVENT).center());
    driver.button(PointerButton::Middle, at, true);
    (1..=4).for_each(|step| driver.move_to(at + vec2(0.0, 20.0 * step as f32)));
    driver.button(PointerButton::Middle, at + vec2(0.0, 80.0), false);
    assert!(driver.rect(EVENT).center().y > before.y + 50.0);
    driver.click(COINS);
    driver.keys(egui::Modifiers::ALT, Key::ArrowLeft);
    driver.move_to(nowhere(&driver));
    driver.send(Event::Zoom(0.2));
    assert!(!editor(&driver).canvas.is_detailed());
    driver.key(Key::Home);
    assert_eq!(driver.rect(EVENT).center(), before);
    assert_eq!((driver.undo_steps(), driver.workspace().unsaved()), (0, &[][..]));
    driver.harness.run();
}

#[test]
fn a_finding_marks_its_node_and_its_row_leads_there() {
    let mut driver = on_text(&SMALL.replace("\"crank\"", "\"crnak\""), 1.0);
    assert!(driver.sees("There is no item named crnak: did you mean crank?"));
    driver.open(DocKind::Level.id("town"));
    driver.click("There is no item named crnak");
    assert_eq!(driver.workspace().selection().paths, [path!["triggers", 0, "conditions", 0]]);
    assert!(driver.rect("condition: the party has crnak").center().distance(canvas(&driver).center()) < 60.0);
    driver.key(Key::E);
    driver.enter("crank");
    assert!(!driver.sees("crnak"));
}

#[test]
fn triggers_that_have_fired_are_marked_while_the_game_lasts() {
    let text = r#"Triggers(triggers: [(id: "begun", when: LevelEntered(level: "gatehouse")), (id: "home", when: TownEntered)])"#;
    let mut driver = on_text(text, 1.0);
    driver.arrange(|project| {
        project.manifest.start = "gatehouse".into();
        let entities = &mut project.levels.get_mut("gatehouse").unwrap().entities;
        entities.get_mut("bones").unwrap().kind = barrow_crawl::EntityKind::Start;
    });
    driver.key(Key::F5);
    driver.open(doc());
    assert!(driver.sees("begun has fired") && !driver.sees("home has fired"));
    driver.key(Key::F5);
    driver.open(doc());
    assert!(!driver.sees("begun has fired"));
}

#[test]
fn of_a_large_graph_only_the_nodes_in_view_are_laid_out() {
    let mut driver = small();
    driver.arrange(|project| {
        let file = project.triggers.get_mut("keep").unwrap();
        file.triggers =
            (0..1250).map(|index| Trigger { id: format!("t{index}").into(), ..file.triggers[0].clone() }).collect();
    });
    driver.key(Key::Home);
    assert!(!editor(&driver).canvas.is_detailed() && editor(&driver).canvas.drawn().len() == 5002);
    driver.harness.state_mut().workspace_mut().unwrap().reveal(doc(), path!["triggers", 900, "when"]);
    driver.settle();
    assert!(canvas(&driver).contains(driver.rect("trigger t900").center()));
    assert!(editor(&driver).canvas.drawn().len() < 40);
}

#[test]
fn a_misspelt_flag_is_mended_by_one_click_on_its_row_or_its_node() {
    let mut driver = on_text(r#"Triggers(triggers: [(id: "gate", when: FlagSet(key: "lever_puled"))])"#, 1.0);
    let compiled = driver.workspace().compiled().clone();
    let finding = compiled.findings.iter().find(|finding| finding.message.contains("lever_puled")).unwrap();
    let title = &compiled.fixes(finding)[0].title;
    let ways: [&dyn Fn(&mut Driver); 3] = [
        &|driver| driver.click(&(title[..1].to_uppercase() + &title[1..])),
        &|driver| driver.click(&format!("Fix: {title}")),
        &|driver| {
            driver.click(EVENT);
            driver.ctrl(Key::Period);
        },
    ];
    for way in ways {
        one_step(&mut driver, way);
        assert_eq!(file(&driver).triggers[0].when, Pattern::FlagSet { key: "lever_pulled".into(), value: None });
        assert!(!driver.sees("lever_puled"));
        driver.ctrl(Key::Z);
    }
}
