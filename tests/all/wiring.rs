//! The project's wiring as data, and `barrow describe`.

use barrow_project::wiring::Wiring;

use crate::support::{Copy, barrow, compiled, corridor, project};

#[test]
fn a_trigger_sets_off_those_whose_patterns_its_events_can_match() {
    let triggers = r#"Triggers(triggers: [
        (id: "set", when: TownEntered, consequences: [SetFlag(key: "x", value: true)]),
        (id: "add", when: TownEntered, consequences: [AddToFlag(key: "x", amount: 1), GrantItem(item: "key")]),
        (id: "any", when: FlagSet(key: "x"), consequences: [PlaceParty(level: "a", to: "start")]),
        (id: "true", when: FlagSet(key: "x", value: true)),
        (id: "seven", when: FlagSet(key: "x", value: 7)),
        (id: "key", when: ItemAcquired(item: "key")),
        (id: "dungeon", when: DungeonEntered(dungeon: "d")),
    ])"#;
    let compiled =
        compiled(&project(&[("levels/a.level.ron", &corridor("", "")), ("triggers/t.triggers.ron", triggers)]));
    let wiring = Wiring::of(&compiled);
    assert_eq!([0, 1, 2, 3].map(|trigger| wiring.sets_off(trigger)), [vec![2, 3], vec![2, 4, 5], vec![6], vec![]]);
}

#[test]
fn describe_lists_documents_flags_passes_and_references() {
    let root = Copy::of("keep");
    let (plain, json) = (barrow(&["describe", &root.path("")]), barrow(&["describe", &root.path(""), "--json"]).json());
    for line in [
        "levels/crypt.level.ron (level)",
        "lever_pulled (starts as false)",
        "writer: lever in gatehouse sets it to true and false in turn",
        "reader: the trigger raise_portcullis waits for true",
        "1. Partition(",
        "item crank: levels/gatehouse.level.ron",
    ] {
        assert!(plain.status == 0 && plain.out.contains(line), "{line} is not in {}", plain.out);
    }
    let flag = json.iter().find(|line| line["type"] == "flag").unwrap();
    assert_eq!((&flag["start"], &flag["readers"][0]["path"]), (&false.into(), &"triggers.1.when".into()));
}

/// A trigger that waits for one flag and sets the next.
fn link(from: usize, to: usize) -> String {
    format!(r#"(id: "t{from}", when: FlagSet(key: "f{from}"), consequences: [SetFlag(key: "f{to}", value: true)]),"#)
}

fn wired(triggers: &str, quest: Option<&str>) -> barrow_project::Compiled {
    let triggers = format!("Triggers(triggers: [{triggers}])");
    let mut project = project(&[("levels/a.level.ron", &corridor("", "")), ("triggers/t.triggers.ron", &triggers)]);
    let quests = quest.map(|quest| ("errand".into(), barrow_engine::text::read(quest).value.unwrap()));
    project.manifest.quests.extend(quests);
    barrow_project::Compiled::clone(&compiled(&project))
}

fn cut_chains(compiled: &barrow_project::Compiled) -> Vec<&str> {
    let cut = compiled.findings.iter().filter(|finding| finding.code == "chain_too_deep");
    cut.map(|finding| finding.message.as_str()).collect()
}

#[test]
fn a_chain_goes_on_through_a_quest_and_its_flag() {
    let quest = r#"(flag: "f3", objectives: [(text: "Go", when: FlagSet(key: "f2"))])"#;
    let compiled = wired(&[0, 1, 3, 4, 5].map(|from| link(from, from + 1)).concat(), Some(quest));
    let wiring = Wiring::of(&compiled);
    assert_eq!(Vec::from_iter(wiring.advances(1)), ["errand"]);
    assert_eq!(wiring.watchers_of(wiring.quests[0].sends.iter().copied()), [2]);
    assert_eq!(
        cut_chains(&compiled),
        ["t5 is suppressed at depth 5 in the chain t0 > t1 > the quest errand > t3 > t4 > t5"]
    );
}

#[test]
fn a_ring_is_cut_only_if_it_is_longer_than_the_depth_bound() {
    let ring = |length: usize| wired(&String::from_iter((0..length).map(|from| link(from, (from + 1) % length))), None);
    assert_eq!(cut_chains(&ring(5)), [""; 0]);
    assert_eq!(cut_chains(&ring(7)), ["t5 is suppressed at depth 5 in the chain t0 > t1 > t2 > t3 > t4 > t5"]);
}
