//! What `check` finds, and which findings stop play.

use crate::support::{MANIFEST, compiled, corridor, project};

/// The codes of a project's findings but the lack of a goal and of uses for flags and items, with `!` after each error.
fn codes(files: &[(&str, &str)]) -> String {
    let compiled = compiled(&project(files));
    let codes: Vec<_> = compiled
        .findings
        .iter()
        .filter(|finding| !matches!(finding.code, "no_goal" | "flag_never_read" | "item_never_placed"))
        .map(|finding| format!("{}{}", finding.code, if finding.is_error() { "!" } else { "" }))
        .collect();
    assert_eq!(
        compiled.content().is_some(),
        codes.iter().all(|code| !code.ends_with('!')),
        "errors stop play, and warnings do not"
    );
    codes.join(" ")
}

fn of_triggers(triggers: &str) -> String {
    let level =
        corridor(r#""door": (at: (2, 1), kind: Door()), "lever": (at: (3, 1), kind: Lever(flag: "pulled"))"#, "");
    codes(&[("levels/a.level.ron", &level), ("triggers/t.triggers.ron", &format!("Triggers(triggers: [{triggers}])"))])
}

#[test]
fn each_fault_of_a_level_is_found() {
    let cases = [
        (r#""e": (at: (9, 1), kind: Marker)"#, "off_the_map!"),
        (r#""e": (at: (-1, 1), kind: Goal)"#, "off_the_map!"),
        (r#""e": (at: (0, 0), kind: Goal)"#, "in_a_wall"),
        (r#""e": (at: (2, 1), kind: Start)"#, "start!"),
        (r#""d": (at: (2, 1), kind: Door), "e": (at: (2, 1), kind: Door)"#, "shared_cell!"),
        (
            r#""d": (at: (2, 1), kind: Lever(flag: "x")), "e": (at: (2, 1), kind: Stairs(level: "a", to: "d"))"#,
            "shared_cell!",
        ),
        (r#""d": (at: (2, 1), kind: Door), "e": (at: (2, 1), kind: Lever(flag: "x"))"#, ""),
        (r#""e": (at: (2, 1), kind: Stairs(level: "b", to: "start"))"#, "unknown_level!"),
        (r#""e": (at: (2, 1), kind: Stairs(level: "a", to: "end"))"#, "unknown_entity!"),
        (r#""e": (at: (2, 1), kind: Item(item: "axe"))"#, "unknown_item!"),
        (r#""e": (at: (2, 1), kind: Item(item: "key", quantity: 0))"#, "out_of_bounds!"),
        (r#""e": (at: (2, 1), kind: Monsters(monster: "orc", guards: "hall"))"#, "unknown_monster! unknown_area!"),
        (
            r#""e": (at: (2, 1), kind: Door(gate: All([Not(HasItem(item: "key", consumes: true))])))"#,
            "consumes_under_not!",
        ),
        (r#""e": (at: (2, 1), kind: Door(gate: Not(HasItem(item: "axe"))))"#, "unknown_item!"),
        (r#""e": (at: (2, 1), kind: Door(locked: true))"#, "door_never_opens"),
        (r#""e": (at: (2, 1), kind: Custom(of: "chest"))"#, "unknown_entity_type!"),
    ];
    cases.into_iter().for_each(|(entities, wanted)| {
        assert_eq!(codes(&[("levels/a.level.ron", &corridor(entities, ""))]), wanted, "{entities}")
    });
    assert_eq!(codes(&[("levels/a.level.ron", r#"Level(terrain: [".?"])"#)]), "unknown_terrain! start!");
    assert_eq!(codes(&[]), "unknown_level!");
}

#[test]
fn each_fault_of_a_trigger_is_found() {
    let cases = [
        (r#"(id: "", when: TownEntered)"#, "empty_id!"),
        (r#"(id: "t", when: TownEntered), (id: "t", when: TownEntered)"#, "duplicate_id!"),
        (
            r#"(id: "t", when: TownEntered, conditions: [Any([HasItem(item: "key", consumes: true)])])"#,
            "consuming_condition!",
        ),
        (r#"(id: "t", when: AreaEntered(level: "a", area: "hall"))"#, "unknown_area!"),
        (r#"(id: "t", when: MonsterDefeated(monster: "orc"))"#, "unknown_monster!"),
        (
            r#"(id: "t", when: TownEntered, consequences: [SetDoorState(level: "a", door: "lever", open: true)])"#,
            "unknown_door!",
        ),
        (
            r#"(id: "t", when: DungeonEntered(dungeon: "e"), conditions: [EffectActive(kind: "dark")])"#,
            "unknown_dungeon unknown_effect",
        ),
        (r#"(id: "t", when: FlagSet(key: "puled"))"#, "flag_never_written"),
        (
            r#"(id: "t", when: FlagSet(key: "pulled"), consequences: [SetDoorState(level: "a", door: "door", open: true)])"#,
            "",
        ),
    ];
    cases.into_iter().for_each(|(triggers, wanted)| assert_eq!(of_triggers(triggers), wanted, "{triggers}"));
}

#[test]
fn a_generated_level_is_checked_with_its_pipeline_s_entities() {
    let level =
        ("levels/a.level.ron", r#"Level(generated: (pipeline: "p"), entities: {"up": (at: (0, 0), kind: Marker)})"#);
    let with = |passes: &str, to: &str| {
        let triggers = format!(
            r#"Triggers(triggers: [(id: "t", when: TownEntered, consequences: [PlaceParty(level: "a", to: "{to}")])])"#
        );
        codes(&[
            level,
            ("triggers/t.triggers.ron", &triggers),
            ("pipelines/p.pipeline.ron", &format!("Pipeline(size: (20, 20), passes: [{passes}])")),
        ])
    };
    let cave = "(pass: RandomFill(wall_chance: 0.0)), (pass: StartAndGoal)";
    assert_eq!([with(cave, "goal"), with(cave, "up"), with(cave, "end")], ["", "", "unknown_entity!"]);
    assert_eq!(
        [with(&cave.replace("0.0", "1.0"), "goal"), with("(pass: Doors)", "goal")],
        ["generation_failed!", "wrong_order!"]
    );
    assert_eq!(codes(&[level]), "unknown_pipeline!");
}

#[test]
fn a_field_that_does_not_fit_its_type_is_a_warning() {
    let manifest = MANIFEST.replace("items:", r#"entity_types: {"chest": (fields: {"gold": Number(min: 0, max: 9), "woods": List(Choice(["oak"]))})}, items:"#);
    let with = |fields: &str| {
        codes(&[
            ("project.ron", &manifest),
            (
                "levels/a.level.ron",
                &corridor(&format!(r#""e": (at: (2, 1), kind: Custom(of: "chest", fields: {{{fields}}}))"#), ""),
            ),
        ])
    };
    assert_eq!(with(r#""gold": Number(9), "woods": List([Choice("oak")])"#), "");
    for fields in [
        r#""gold": Number(10)"#,
        r#""gold": Number(1.5)"#,
        r#""gold": Text("9")"#,
        r#""woods": List([Choice("elm")])"#,
        r#""size": Number(1)"#,
    ] {
        assert_eq!(with(fields), "bad_field", "{fields}");
    }
}
