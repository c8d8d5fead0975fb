//! Lints of design, their fixes, and the near cases that they must leave alone.

use barrow_project::{Change, Name, Project};

use crate::support::{Copy, MANIFEST, barrow, compiled, corridor, project};

const LEVER: &str = r#""lever": (at: (2, 1), kind: Lever(flag: "pulled")),"#;
const HALL: &str = r#"areas: {"hall": (rects: [(x: 5, y: 1, w: 2, h: 1)])},"#;

fn with(entities: &str, triggers: &str) -> Project {
    let level = corridor(&format!(r#""goal": (at: (7, 1), kind: Goal), {entities}"#), HALL);
    project(&[
        ("levels/a.level.ron", &level),
        ("triggers/t.triggers.ron", &format!("Triggers(triggers: [{triggers}])")),
    ])
}

/// The codes of a project's findings. On the way, each fix must rid the project of its finding.
#[track_caller]
fn found(project: &Project) -> String {
    let checked = compiled(project);
    for finding in &checked.findings {
        assert!(!checked.fixes(finding).is_empty(), "{finding:?} has no fix");
        for fix in checked.fixes(finding) {
            let mut fixed = project.clone();
            fixed.apply(fix).unwrap();
            let after = compiled(&Project::from_texts(&fixed.to_texts().unwrap()).unwrap());
            assert!(
                !after.findings.contains(finding) && after.content().is_some(),
                "{} leaves {:?}",
                fix.title,
                after.findings
            );
        }
    }
    checked.findings.iter().map(|finding| finding.code).collect::<Vec<_>>().join(" ")
}

fn first_fix(project: &Project) -> String {
    let checked = compiled(project);
    checked.fixes(&checked.findings[0])[0].title.clone()
}

fn asking(conditions: &str) -> Project {
    with(LEVER, &format!(r#"(id: "t", when: FlagSet(key: "pulled"), conditions: [{conditions}])"#))
}

#[test]
fn writers_and_readers_of_a_flag_must_meet() {
    let misspelt = with(LEVER, r#"(id: "t", when: FlagSet(key: "puled"))"#);
    assert_eq!([found(&misspelt), first_fix(&misspelt)], ["flag_never_written", "Change puled to pulled"]);
    let mut declared = misspelt.clone();
    declared.manifest.flags.insert("puled".into(), Default::default());
    assert_eq!([found(&declared), first_fix(&declared)], ["flag_never_written", "Change pulled to puled"]);
    assert_eq!(found(&with(LEVER, "")), "flag_never_read");
    let typed = with(LEVER, r#"(id: "t", when: FlagSet(key: "pulled", value: 1))"#);
    assert_eq!([found(&typed), first_fix(&typed)], ["flag_value_never_written", "Change 1 to true"]);
    assert_eq!(found(&asking(r#"FlagAtLeast(key: "pulled", value: 1)"#)), "flag_value_never_written");
    assert_eq!(found(&asking(r#"Not(FlagEquals(key: "pulled", value: false))"#)), "flag_needs_start");
    let counter = r#"(id: "t", when: FlagSet(key: "n", value: 3)), (id: "u", when: TownEntered, consequences: [AddToFlag(key: "n", amount: 1)])"#;
    assert_eq!(found(&with("", counter)), "");
}

#[test]
fn conditions_that_exclude_each_other_are_found_and_a_range_is_not() {
    let cases = [
        (r#"OnLevel(level: "a"), All([Not(OnLevel(level: "a"))])"#, "contradiction"),
        ("CoinsAtLeast(amount: 5), Not(CoinsAtLeast(amount: 3))", "contradiction"),
        ("CoinsAtLeast(amount: 3), Not(CoinsAtLeast(amount: 5))", ""),
        (r#"Any([OnLevel(level: "a"), Not(OnLevel(level: "a"))])"#, ""),
    ];
    cases.into_iter().for_each(|(conditions, wanted)| assert_eq!(found(&asking(conditions)), wanted, "{conditions}"));
    let own = r#"(id: "t", when: FlagSet(key: "pulled", value: false), conditions: [FlagEquals(key: "pulled", value: true)])"#;
    assert_eq!(found(&with(LEVER, own)), "contradiction");
}

#[test]
fn a_loop_needs_repeatable_triggers_and_a_chain_is_cut_at_its_sixth() {
    let link = |from: usize, to: usize, again: bool| {
        format!(
            r#"(id: "t{from}", when: FlagSet(key: "f{from}"), repeatable: {again}, consequences: [SetFlag(key: "f{to}", value: 1)]),"#
        )
    };
    assert_eq!(found(&with("", &(link(0, 1, true) + &link(1, 0, true)))), "trigger_loop");
    assert_eq!(found(&with("", &(link(0, 1, true) + &link(1, 0, false)))), "");
    let chain = |links: usize| {
        let middle: String = (0..links).map(|from| link(from, from + 1, false)).collect();
        let first = r#"(id: "first", when: TownEntered, consequences: [SetFlag(key: "f0", value: 1)])"#;
        found(&with("", &format!(r#"{first}, {middle} (id: "last", when: FlagSet(key: "f{links}"))"#)))
    };
    assert_eq!([chain(3), chain(4)], ["", "chain_too_deep"]);
}

#[test]
fn a_spawn_is_found_only_where_the_room_s_own_encounter_comes_first() {
    let ambush =
        r#"(id: "t", when: AreaEntered(level: "a", area: "hall"), consequences: [SpawnMonsters(monster: "goblin")])"#;
    let group = |more: &str| format!(r#""g": (at: (6, 1), kind: Monsters(monster: "goblin"{more}))"#);
    assert_eq!(
        [found(&with(&group(r#", guards: "hall""#), ambush)), found(&with(&group(""), ambush))],
        ["spawn_meets_encounter", ""]
    );
}

#[test]
fn a_spawn_is_found_where_its_trigger_can_only_fire_in_town() {
    let (lever, spawn) = (r#""l": (at: (2, 1), kind: Lever(flag: "pulled"))"#, r#"SpawnMonsters(monster: "goblin")"#);
    let in_town = |deeds: &str| {
        let mut project = with(lever, &format!(r#"(id: "t", when: FlagSet(key: "pulled"), consequences: [{deeds}])"#));
        assert_eq!(found(&project), "");
        project.levels.get_mut("a").unwrap().dungeon = None;
        found(&project)
    };
    assert_eq!(
        [in_town(spawn), in_town(&format!(r#"PlaceParty(level: "a", to: "start"), {spawn}"#))],
        ["spawn_in_town", ""]
    );
}

#[test]
fn a_door_needs_its_key_or_a_trigger_that_opens_it() {
    let (gated, locked) = (
        r#""d": (at: (3, 1), kind: Door(gate: HasItem(item: "key"))),"#,
        r#""d": (at: (3, 1), kind: Door(locked: true))"#,
    );
    let opener = r#"(id: "t", when: TownEntered, consequences: [SetDoorState(level: "a", door: "d", open: true)])"#;
    assert_eq!([found(&with(gated, "")), found(&with(locked, ""))], ["item_never_placed", "door_never_opens"]);
    let key = format!(r#"{gated} "k": (at: (2, 1), kind: Item(item: "key"))"#);
    assert_eq!(
        [with(gated, opener), with(locked, opener), with(&key, "")].map(|project| found(&project)),
        ["", "", ""]
    );
}

#[test]
fn an_area_behind_a_wall_is_reached_by_stairs_or_by_changed_terrain() {
    let walled = |entities: &str, triggers: &str| {
        let mut project = with(entities, triggers);
        let level = project.levels.get_mut("a").unwrap();
        level.terrain.set(barrow_engine::grid::Cell::new(4, 1), '#');
        level
            .areas
            .insert("gap".into(), barrow_crawl::Area { rects: vec![barrow_engine::grid::Rect::new(4, 1, 1, 1)] });
        found(&project)
    };
    assert_eq!(walled("", ""), "area_unreachable");
    assert_eq!(walled(r#""s": (at: (2, 1), kind: Stairs(level: "a", to: "goal"))"#, ""), "");
    assert_eq!(
        walled(
            "",
            r#"(id: "t", when: TownEntered, consequences: [SetTerrain(level: "a", area: "gap", terrain: '.')])"#
        ),
        ""
    );
}

#[test]
fn stairs_need_a_way_back_unless_the_game_can_be_won_beyond_them() {
    let beyond = |entities: &str| {
        let above = corridor(
            r#""goal": (at: (7, 1), kind: Goal), "s": (at: (2, 1), kind: Stairs(level: "b", to: "start"))"#,
            "",
        );
        found(&project(&[("levels/a.level.ron", &above), ("levels/b.level.ron", &corridor(entities, ""))]))
    };
    let ways = ["", r#""g": (at: (5, 1), kind: Goal)"#, r#""s": (at: (5, 1), kind: Stairs(level: "a", to: "s"))"#];
    assert_eq!(ways.map(beyond), ["no_way_back", "", ""]);
}

#[test]
fn misspelt_names_and_loose_nodes_have_fixes_which_refuse_a_changed_document() {
    let mut misspelt = with("", r#"(id: "t", when: AreaEntered(level: "a", area: "hal"))"#);
    assert_eq!([found(&misspelt), first_fix(&misspelt)], ["unknown_area", "Change hal to hall"]);
    let checked = compiled(&misspelt);
    misspelt.triggers.get_mut("t").unwrap().triggers.insert(0, Default::default());
    assert!(misspelt.apply(&checked.fixes(&checked.findings[0])[0]).unwrap_err().contains("has changed"));
    let level = corridor(r#""g": (at: (7, 1), kind: Goal)"#, "");
    let loose = "Triggers(loose: [(consequences: [Win])])";
    assert_eq!(
        found(&project(&[
            ("project.ron", MANIFEST),
            ("levels/a.level.ron", &level),
            ("triggers/t.triggers.ron", loose)
        ])),
        "loose_node"
    );
}

#[test]
fn what_is_meant_follows_a_rename_and_without_it_the_keep_s_ambush_is_found() {
    let keep = Copy::of("keep");
    let mut project = keep.open().project();
    project.rename(&Name::new(barrow_engine::meta::Names::Trigger, None, "ambush"), "trap").unwrap();
    assert_eq!(found(&project), "");
    let meant = project.manifest.meant.remove(0);
    let checked = compiled(&project);
    assert_eq!(checked.fixes(&checked.findings[0]).last().unwrap().change, Change::Accept(meant));
    keep.replace("project.ron", "spawn_meets_encounter", "no_goal");
    let ran = barrow(&["check", &keep.path("")]);
    assert!(ran.status == 0 && ran.out.contains("fix: Fire once the fight with guards is won"), "{}", ran.out);
}
