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
