//! The inspector's rows, pickers and lists.

use barrow_crawl::{EntityKind, FieldKind, FieldValue};
use barrow_engine::path;
use barrow_engine::text::{read, write_line};
use barrow_project::{DocId, DocKind};
use barrow_triggers::FlagValue;
use egui::{Key, Modifiers};

use crate::driver::Driver;

fn inspecting(entity: &str) -> Driver {
    let mut driver = Driver::on("keep");
    reveal(&mut driver, entity);
    driver
}

fn reveal(driver: &mut Driver, entity: &str) {
    driver
        .harness
        .state_mut()
        .workspace_mut()
        .unwrap()
        .reveal(DocKind::Level.id("gatehouse"), path!["entities", entity]);
    driver.settle();
}

fn kind(driver: &Driver, entity: &str) -> String {
    write_line(&driver.project().levels["gatehouse"].entities[entity].kind).unwrap()
}

fn settings(page: &str) -> Driver {
    let mut driver = Driver::on("keep");
    driver.open(DocId::manifest());
    driver.click(page);
    driver
}

#[test]
fn typing_in_one_field_is_one_undo_step_and_escape_takes_it_back() {
    let mut driver = inspecting("winch_door");
    driver.click("Refusal");
    ["No", " way", "."].into_iter().for_each(|text| driver.type_text(text));
    assert_eq!((kind(&driver, "winch_door"), driver.undo_steps()), (r#"Door(refusal: "No way.")"#.into(), 1));
    driver.click("Success");
    driver.type_text("Creak");
    driver.key(Key::Escape);
    assert_eq!((kind(&driver, "winch_door"), driver.undo_steps()), (r#"Door(refusal: "No way.")"#.into(), 1));
}

#[test]
fn a_gate_is_authored_with_a_picker_and_a_new_flag_gets_a_starting_value_in_the_same_step() {
    let mut driver = inspecting("winch_door");
    driver.click("Gate");
    driver.click("Item");
    driver.enter("crank");
    assert_eq!(kind(&driver, "winch_door"), r#"Door(gate: HasItem(item: "crank"))"#);
    driver.click_at(driver.rect("Gate").right_center() + egui::vec2(60.0, 0.0));
    driver.click("Flag equals");
    driver.click("Key");
    driver.enter("drained");
    assert_eq!(kind(&driver, "winch_door"), r#"Door(gate: FlagEquals(key: "drained", value: true))"#);
    assert_eq!(driver.project().manifest.flags.get("drained"), Some(&FlagValue::Bool(false)));
    driver.ctrl(Key::Z);
    assert!(!driver.project().manifest.flags.contains_key("drained"));
}

#[test]
fn choosing_an_entity_of_another_level_sets_the_level_too_and_generated_ones_are_offered() {
    let mut driver = inspecting("way_out");
    driver.click("To");
    driver.enter("goal crypt");
    assert_eq!((kind(&driver, "way_out"), driver.undo_steps()), (r#"Stairs(level: "crypt", to: "goal")"#.into(), 1));
}

#[test]
fn dice_that_do_not_read_yet_change_nothing() {
    let mut driver = inspecting("rats");
    driver.fill("Count", "2d");
    assert_eq!(driver.undo_steps(), 0);
    driver.fill("Count", "2d4");
    assert_eq!(kind(&driver, "rats"), r#"Monsters(monster: "rat", count: "2d4")"#);
}

#[test]
fn every_variant_of_every_vocabulary_can_be_made_and_reads_back() {
    use barrow_ui::inspector::{blank_variant, variants};
    fn each<
        T: bevy_reflect::FromReflect + bevy_reflect::Typed + serde::Serialize + serde::de::DeserializeOwned + PartialEq,
    >() {
        for (name, _, docs) in variants(T::type_info()) {
            let made: T = blank_variant(name).unwrap_or_else(|| panic!("{name}"));
            assert!(
                read::<T>(&write_line(&made).unwrap()).value.is_ok_and(|again| again == made) && !docs.is_empty(),
                "{name}"
            );
        }
    }
    each::<barrow_triggers::Pattern>();
    each::<barrow_triggers::Condition>();
    each::<barrow_crawl::Consequence>();
    each::<barrow_project::ScenarioStep>();
    each::<barrow_project::Expectation>();
    each::<EntityKind>();
    each::<FieldKind>();
}

#[test]
fn an_item_is_renamed_everywhere_in_one_step_and_a_delete_lists_its_uses_first() {
    let mut driver = settings("Items");
    let before = driver.project().clone();
    driver.click("Rename crank");
    driver.enter("handle");
    assert!(kind(&driver, "portcullis").contains(r#"item: "handle""#) && driver.sees("0 errors"));
    driver.ctrl(Key::Z);
    assert_eq!(*driver.project(), before);
    driver.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    driver.click("Delete handle");
    assert!(driver.sees("gatehouse › portcullis › gate › item"));
    driver.click("Cancel");
    driver.click("Find uses of handle");
    driver.click("gatehouse › portcullis › gate › item");
    assert_eq!(driver.workspace().selection().paths, [path!["entities", "portcullis"]]);
}

#[test]
fn f2_renames_the_selected_entity_which_stays_selected() {
    let mut driver = inspecting("portcullis");
    driver.key(Key::F2);
    driver.enter("grille");
    assert!(
        driver.workspace().selection().paths == [path!["entities", "grille"]] && driver.sees("0 errors, 0 warnings")
    );
}

#[test]
fn members_are_added_reordered_and_removed() {
    let mut driver = settings("Game");
    let names = |driver: &Driver| {
        driver.project().manifest.party.iter().map(|member| &*member.name).collect::<Vec<_>>().join(" ")
    };
    driver.click("Add to party");
    for (item, deed) in [(1, "Move down"), (3, "Remove")] {
        driver.click(&format!("Move or remove item {item} of party"));
        driver.click(deed);
    }
    assert_eq!(names(&driver), "Bram Ada Adventurer");
}

#[test]
fn a_type_of_entity_is_declared_and_its_fields_are_set_within_their_range() {
    let mut driver = settings("Entity types");
    for (button, name) in [("Add to entity types", "chest"), ("Add to fields", "gold")] {
        driver.click(button);
        driver.enter(name);
    }
    driver.click("Max");
    assert!(matches!(
        driver.project().manifest.entity_types["chest"].fields["gold"],
        FieldKind::Number { max: Some(100.0), .. }
    ));
    driver.arrange(|project| {
        project
            .manifest
            .entity_types
            .get_mut("chest")
            .unwrap()
            .fields
            .insert("holds".into(), FieldKind::List(FieldKind::Item.into()));
        project.levels.get_mut("gatehouse").unwrap().entities.get_mut("bones").unwrap().kind =
            read(r#"Custom(of: "chest")"#).value.unwrap();
    });
    reveal(&mut driver, "bones");
    driver.fill("Gold", "250");
    driver.click("Add an item");
    driver.click_at(driver.rect("Remove item 1").right_center() + egui::vec2(50.0, 0.0));
    driver.enter("potion");
    let EntityKind::Custom { fields, .. } = &driver.project().levels["gatehouse"].entities["bones"].kind else {
        panic!()
    };
    assert_eq!(
        (&fields["gold"], &fields["holds"]),
        (&FieldValue::Number(100.0), &FieldValue::List(vec![FieldValue::Item("potion".into())]))
    );
    driver.click("Reset gold");
    driver.ctrl(Key::S);
    assert!(!kind(&driver, "bones").contains("gold") && driver.on_disk() == *driver.project());
}

#[test]
fn a_level_takes_its_map_from_a_pipeline_and_a_seed() {
    let mut driver = Driver::on("keep");
    driver.click("New level");
    driver.enter("caverns");
    driver.click("Generated");
    driver.click("Pipeline");
    driver.enter("caves");
    driver.fill("Seed", "12");
    let wanted = driver.project().pipelines["caves"].run(12).terrain();
    assert_eq!(driver.workspace().compiled().levels["caverns"].terrain, wanted);
}

#[test]
fn a_scenario_is_judged_again_after_each_edit() {
    let mut driver = Driver::on("keep");
    driver.open(DocKind::Scenario.id("story"));
    assert!(driver.sees("It passes."));
    driver.arrange(|project| project.triggers.get_mut("keep").unwrap().triggers[2].journal = None);
    assert!(driver.sees("1 expectation not met.") && driver.sees("the journal has no such line"));
}

#[test]
fn a_quest_gains_an_objective_and_a_lint_that_was_meant_comes_back() {
    let mut driver = settings("Quests");
    driver.arrange(|project| {
        project.manifest.quests.remove("cat");
        project.manifest.quests.get_mut("barrow").unwrap().objectives.truncate(3);
    });
    if !driver.sees("Add to objectives") {
        driver.click("barrow");
    }
    driver.click("Add to objectives");
    assert_eq!(driver.project().manifest.quests["barrow"].objectives.len(), 4);
    driver.ctrl(Key::Z);
    driver.click("Meant");
    driver.click("Move or remove item 1 of meant");
    driver.click("Remove");
    assert!(driver.workspace().compiled().findings.iter().any(|finding| finding.code == "spawn_meets_encounter"));
}

#[test]
fn a_new_entry_of_a_map_begins_with_the_usual_values_of_its_type() {
    let mut driver = Driver::on("starter");
    driver.ctrl(Key::Comma);
    driver.click("Monsters");
    driver.click("Add to monsters");
    driver.enter("ogre");
    assert_eq!(driver.project().manifest.monsters["ogre"], barrow_crawl::MonsterKind::default());
}

#[test]
fn a_record_among_a_levels_properties_is_folded_until_it_is_asked_for() {
    use barrow_tiles::Property;
    let mut driver = Driver::on("starter");
    let fields = [("biome".into(), Property::Text("swamp".into()))].into();
    let record = Property::Record { class: "Extra".into(), fields };
    driver.arrange(|project| _ = project.levels.get_mut("cellar").unwrap().properties.insert("extra".into(), record));
    assert!(!driver.sees("biome"));
    driver.click("Fold or unfold extra");
    assert!(driver.sees("biome"));
}
