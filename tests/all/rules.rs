//! The party's actions, doors, gates, stairs, encounters and each consequence.

use barrow_crawl::{Action, Status};
use barrow_engine::grid::{Cell, Dir};
use barrow_triggers::Facts;

use crate::support::{MANIFEST, begin, corridor, fired, game, play, project};

fn at_door(door: &str) -> barrow_crawl::Game {
    game(&corridor(&format!(r#""door": (at: (2, 1), kind: Door({door}))"#), ""), "")
}

#[test]
fn walls_the_map_s_edge_and_closed_doors_block() {
    assert_eq!(
        play(&mut at_door(""), "Move(North); Move(East); Use; Open(East); Move(East)"),
        "blocked blocked nothing_here ok ok"
    );
    let mut open_edge = game(r#"Level(terrain: ["."], entities: {"start": (at: (0, 0), kind: Start)})"#, "");
    assert_eq!(play(&mut open_edge, "Move(West); Move(South); Open(North)"), "blocked blocked no_door");
}

#[test]
fn opening_is_refused_in_the_stated_order() {
    let mut game = at_door(r#"secret: true, open: true, locked: true, stuck: true, gate: HasItem(item: "key")"#);
    let mut refusals = Vec::new();
    for change in ["discovered: true", "open: false", "locked: false", "stuck: false", "stuck: false"] {
        refusals.push(play(&mut game, "Open(East)"));
        play(&mut game, &format!(r#"SetDoorState(level: "a", door: "door", {change})"#));
    }
    assert_eq!(refusals, ["no_door", "already_open", "locked", "stuck", "gate_refused"]);
}

#[test]
fn a_gate_refuses_with_its_text_and_set_door_state_ignores_it() {
    let mut game = at_door(r#"locked: false, gate: HasItem(item: "key", consumes: true), refusal: "It needs a key.""#);
    assert_eq!(game.act(Action::Open(Dir::East)).unwrap_err().text(), "It needs a key.");
    let steps = r#"SetDoorState(level: "a", door: "door", open: true, locked: true); Move(East); SetDoorState(level: "a", door: "door", open: false); Move(East); Move(West)"#;
    assert_eq!(play(&mut game, steps), "ok ok ok ok blocked", "a party in a door that closes can walk out");
}

#[test]
fn a_toll_comes_from_the_first_holder_and_any_charges_its_first_true_branch() {
    let mut game = at_door(
        r#"gate: Any([HasItem(item: "torch", consumes: true), HasItem(item: "gem", consumes: true), HasItem(item: "key", consumes: true)])"#,
    );
    play(&mut game, r#"GrantItem(to: Party, item: "gem"); GrantItem(to: Party, item: "key"); Open(East)"#);
    let carried: Vec<Vec<&str>> =
        game.state().party.iter().map(|hero| hero.items.keys().map(|item| item.as_str()).collect()).collect();
    assert_eq!(carried, [vec!["key"], vec!["gem", "key"]]);
}

#[test]
fn searching_finds_a_secret_door_and_forcing_opens_a_stuck_one_by_the_seed_s_dice() {
    let tries = |seed| {
        let level = corridor(r#""door": (at: (2, 1), kind: Door(secret: true, stuck: true))"#, "");
        let mut game = begin(&project(&[("levels/a.level.ron", &level)]), seed);
        assert_eq!((game.view().false_walls, game.view().things), (vec![Cell::new(2, 1)], vec![]));
        let searches = (1..60).find(|_| play(&mut game, "Search; Open(East)") == "ok stuck").unwrap();
        (searches, (1..60).find(|_| play(&mut game, "Force(East); Move(East)") == "ok ok").unwrap())
    };
    assert_eq!(tries(3), tries(3));
    assert!((0..12).map(tries).collect::<std::collections::BTreeSet<_>>().len() > 3, "other seeds have other luck");
    assert_eq!(play(&mut at_door(""), "Force(East)"), "not_stuck");
}

#[test]
fn a_lever_writes_false_only_over_true() {
    let mut game = game(&corridor(r#""lever": (at: (1, 1), kind: Lever(flag: "x"))"#, ""), "");
    let mut pull = |steps| (play(&mut game, steps), game.state().flags["x"].to_string()).1;
    assert_eq!([pull("Use"), pull("Use"), pull(r#"SetFlag(key: "x", value: 1); Use"#)], ["true", "false", "true"]);
}

#[test]
fn items_on_one_cell_are_picked_up_once_in_id_order_and_never_by_arriving() {
    let things = r#""b": (at: (2, 1), kind: Item(item: "gem")), "a": (at: (2, 1), kind: Item(item: "key", quantity: 2)), "z": (at: (2, 1), kind: Goal)"#;
    let triggers = r#"(id: "gem", when: ItemAcquired(item: "gem"), repeatable: true), (id: "key", when: ItemAcquired(item: "key"), repeatable: true)"#;
    let mut game = game(&corridor(things, ""), triggers);
    play(&mut game, r#"PlaceParty(level: "a", to: "a")"#);
    assert_eq!((fired(&game), game.state().status), (String::new(), Status::Playing));
    assert_eq!(play(&mut game, "Move(West); Move(East); Move(West); Wait"), "ok ok game_over game_over");
    assert_eq!((fired(&game), game.state().count_of("key")), ("key gem".to_owned(), 2));
}

#[test]
fn stairs_within_a_level_charge_each_time_and_enter_only_new_areas() {
    let things = r#""stairs": (at: (1, 1), kind: Stairs(level: "a", to: "far", gate: HasItem(item: "key", consumes: true))), "far": (at: (7, 1), kind: Marker)"#;
    let areas = r#"areas: {"all": (rects: [(x: 1, y: 1, w: 7, h: 1)]), "end": (rects: [(x: 7, y: 1, w: 1, h: 1)])},"#;
    let watch = |id: &str, when: &str| format!(r#"(id: "{id}", when: {when}, repeatable: true),"#);
    let triggers = watch("level", r#"LevelEntered(level: "a")"#)
        + &watch("all", r#"AreaEntered(level: "a", area: "all")"#)
        + &watch("end", r#"AreaEntered(level: "a", area: "end")"#);
    let mut game = game(&corridor(things, areas), &triggers);
    assert_eq!(play(&mut game, r#"Use; GrantItem(item: "key"); Use"#), "gate_refused ok ok");
    assert_eq!((fired(&game), game.state().count_of("key")), ("level all end".to_owned(), 0));
}

#[test]
fn monsters_are_defeated_once_each_when_the_encounter_ends() {
    let level = corridor(r#""pack": (at: (2, 1), kind: Monsters(monster: "goblin", count: 5))"#, "");
    let mut game = game(&level, r#"(id: "slain", when: MonsterDefeated(monster: "goblin"), repeatable: true)"#);
    let steps = r#"Attack; Flee; Move(East); Move(East); Use; PlaceParty(level: "a", to: "start"); SpawnNpcParty()"#;
    assert_eq!(play(&mut game, steps), format!("no_encounter no_encounter ok{}", " encounter_in_progress".repeat(4)));
    while game.state().encounter.is_some() {
        assert_eq!(fired(&game), "");
        play(&mut game, "Attack");
    }
    assert_eq!((fired(&game), game.state().party[1].xp), (["slain"; 5].join(" "), 10));
    play(&mut game, "Move(West); Move(East)");
    assert!(game.state().encounter.is_none(), "a beaten group is gone");
}

#[test]
fn fleeing_steps_back_and_the_survivors_are_met_again() {
    let mut game = game(&corridor(r#""pack": (at: (2, 1), kind: Monsters(monster: "goblin", count: 9))"#, ""), "");
    let standing = |game: &barrow_crawl::Game| game.view().foes.unwrap().1.len();
    play(&mut game, "Move(East); Attack; Attack");
    let left = standing(&game);
    assert_eq!((play(&mut game, "Flee"), game.state().at, left < 9), ("ok".to_owned(), Cell::new(1, 1), true));
    play(&mut game, "Move(East)");
    assert_eq!(standing(&game), left);
}

#[test]
fn after_a_defeat_only_place_party_still_moves_the_party() {
    let mut game = game(&corridor("", ""), "");
    play(&mut game, r#"GrantItem(item: "key"); SpawnMonsters(monster: "dragon", count: "2d4")"#);
    while play(&mut game, "Wait") == "ok" {}
    assert!(game.state().status == Status::Defeat && game.facts().has_item("key"), "the dead still carry things");
    let steps = r#"Attack; SpawnMonsters(monster: "nobody"); GrantCoins(amount: 1); AwardXp(to: Party, amount: 1); PlaceParty(level: "a", to: "start")"#;
    assert_eq!(play(&mut game, steps), "game_over game_over no_living_member ok ok");
}

#[test]
fn each_consequence_is_rejected_with_its_code() {
    let mut town = game(r#"Level(terrain: ["."], entities: {"start": (at: (0, 0), kind: Start)})"#, "");
    let cases = [
        (r#"GrantItem(item: "nothing")"#, "unknown_item"),
        (r#"SpawnMonsters(monster: "nobody")"#, "unknown_monster"),
        (r#"SpawnMonsters(monster: "goblin")"#, "not_in_dungeon"),
        ("SpawnNpcParty(count: 2)", "not_in_dungeon"),
        (r#"SetDoorState(level: "nowhere", door: "d")"#, "unknown_location"),
        (r#"SetDoorState(level: "a", door: "start")"#, "no_door"),
        (r#"PlaceParty(level: "a", to: "nothing")"#, "unknown_location"),
        (r#"SetFlag(key: "x", value: "1"); AddToFlag(key: "x", amount: 1)"#, "ok not_an_integer"),
        (r#"SetFlag(key: "x", value: 9223372036854775807); AddToFlag(key: "x", amount: 1)"#, "ok ok"),
    ];
    cases.into_iter().for_each(|(steps, codes)| assert_eq!(play(&mut town, steps), codes, "{steps}"));
}

#[test]
fn time_is_in_rounds_turns_and_days_and_effects_run_out() {
    let mut game = game(&corridor("", ""), "");
    play(&mut game, r#"GrantItem(item: "torch"); Wait; Move(North); Wait"#);
    assert!(game.facts().effect_active("light"), "a refusal takes no time");
    play(&mut game, "AdvanceTime(rounds: 1, turns: 2, days: 1)");
    assert_eq!((game.facts().effect_active("light"), game.state().round), (false, 2 + 1 + 120 + 8_640));
}

#[test]
fn a_closed_door_hides_what_is_behind_it_and_what_was_seen_stays_seen() {
    let things = r#""door": (at: (3, 1), kind: Door()), "gem": (at: (5, 1), kind: Item(item: "gem")), "pack": (at: (6, 1), kind: Monsters(monster: "goblin"))"#;
    let mut game = game(&corridor(things, ""), "");
    let mut after =
        |steps| (play(&mut game, steps), game.view().things.iter().map(|thing| thing.at.x).collect::<Vec<_>>()).1;
    assert_eq!(after("Move(East)"), [3]);
    assert_eq!(after("Open(East)"), [3, 5, 6]);
    assert_eq!(
        after(r#"SetDoorState(level: "a", door: "door", open: false)"#),
        [3, 5],
        "monsters show only while in sight"
    );
}

#[test]
fn the_project_s_own_terrain_decides_walking_and_sight() {
    let manifest = MANIFEST
        .replace("items:", r#"terrain: {'~': (walkable: false), '"': (walkable: true, blocks_sight: true)}, items:"#);
    let level = r#"Level(dungeon: "d", terrain: [".~.\"."], entities: {"start": (at: (2, 0), kind: Start)})"#;
    let mut game = begin(&project(&[("project.ron", &manifest), ("levels/a.level.ron", level)]), 0);
    let in_sight = game.view().sight.unwrap().0;
    assert_eq!([0, 1, 2, 3, 4].map(|x| in_sight.contains(Cell::new(x, 0))), [true, true, true, true, false]);
    assert_eq!(play(&mut game, "Move(West); Move(East)"), "blocked ok");
}
