//! Patterns, conditions and consequences beyond flags and doors, and quests.

use barrow_crawl::{Command, Game, Source, Status};
use barrow_engine::grid::Cell;
use barrow_engine::text;
use barrow_triggers::Condition;

use crate::support::{MANIFEST, begin, corridor, fired, game, play, project};

const HALL: &str =
    r#"areas: {"hall": (rects: [(x: 2, y: 1, w: 2, h: 1)]), "wall": (rects: [(x: 2, y: 0, w: 1, h: 1)])},"#;

/// A repeatable trigger for each pattern, named by a letter from a.
fn watching(entities: &str, patterns: &[&str]) -> Game {
    let trigger = |(id, when)| format!(r#"(id: "{id}", when: {when}, repeatable: true),"#);
    game(&corridor(entities, HALL), &('a'..).zip(patterns).map(trigger).collect::<String>())
}

fn holds(game: &Game, condition: &str) -> bool {
    text::read::<Condition>(condition).value.unwrap().holds(&game.facts())
}

fn hp(game: &Game) -> Vec<u32> {
    game.state().party.iter().map(|hero| hero.hp).collect()
}

#[test]
fn an_area_is_left_by_a_step_or_by_stairs_and_not_by_being_placed() {
    let stairs = r#""s": (at: (3, 1), kind: Stairs(level: "a", to: "start"))"#;
    let mut game =
        watching(stairs, &[r#"AreaLeft(level: "a", area: "hall")"#, r#"EntityUsed(level: "a", entity: "s")"#]);
    play(
        &mut game,
        r#"Move(East); Move(West); Move(East); Move(East); Use; Move(East); PlaceParty(level: "a", to: "start")"#,
    );
    assert_eq!(fired(&game), "a b a");
}

#[test]
fn any_entity_can_be_used_once_something_waits_for_that() {
    let markers = r#""well": (at: (2, 1), kind: Marker), "rock": (at: (3, 1), kind: Marker)"#;
    let mut game = watching(markers, &[r#"EntityUsed(level: "a", entity: "well")"#]);
    assert_eq!(play(&mut game, "Move(East); Use; Move(East); Use"), "ok ok ok nothing_here");
    assert_eq!(fired(&game), "a");
}

#[test]
fn a_door_opens_only_from_closed() {
    let mut game = watching(r#""d": (at: (2, 1), kind: Door)"#, &[r#"DoorOpened(level: "a", door: "d")"#]);
    let set = |open: bool| format!(r#"SetDoorState(level: "a", door: "d", open: {open})"#);
    assert!(holds(&game, r#"DoorIs(level: "a", door: "d", state: Closed)"#));
    play(&mut game, &format!("Open(East); {}; {}; {}", set(true), set(false), set(true)));
    assert_eq!(fired(&game), "a a");
    assert!(holds(&game, r#"All([DoorIs(level: "a", door: "d"), Not(DoorIs(level: "a", door: "d", state: Locked))])"#));
}

#[test]
fn encounters_are_told_apart_by_monster_and_ending_and_a_group_that_is_called_off_stays_away() {
    let patterns = [
        "EncounterBegan",
        r#"EncounterBegan(monster: "dragon")"#,
        "EncounterEnded(ending: CalledOff)",
        "EncounterEnded(ending: Won)",
        r#"MonsterDefeated(monster: "goblin")"#,
    ];
    let mut game = watching(r#""g": (at: (2, 1), kind: Monsters(monster: "goblin"))"#, &patterns);
    let steps = r#"Move(East); EndEncounter; EndEncounter; Move(West); Move(East); SpawnMonsters(monster: "dragon")"#;
    assert_eq!((play(&mut game, steps).as_str(), fired(&game).as_str()), ("ok ok no_encounter ok ok ok", "a c a b"));
}

#[test]
fn time_matches_once_for_each_command_that_reaches_a_multiple() {
    let mut game = watching("", &["TimePassed(rounds: 3)"]);
    let counts = ["Wait; Wait", "Wait", "AdvanceTime(rounds: 2)", "AdvanceTime(days: 1)"].map(|steps| {
        play(&mut game, steps);
        fired(&game)
    });
    assert_eq!(counts, ["", "a", "a", "a a"]);
}

#[test]
fn taking_goes_in_marching_order_and_is_all_or_nothing() {
    let mut game = watching("", &[]);
    play(&mut game, r#"GrantItem(to: Party, item: "gem", quantity: 2); GrantCoins(to: Party, amount: 5)"#);
    let steps = r#"TakeItem(item: "gem", quantity: 5); TakeItem(item: "gem", quantity: 3); TakeCoins(amount: 11); TakeCoins(amount: 7)"#;
    assert_eq!(play(&mut game, steps), "not_carried ok not_enough_coins ok");
    let left: Vec<_> = game.state().party.iter().map(|hero| (hero.items.get("gem").copied(), hero.coins)).collect();
    assert_eq!(left, [(None, 0), (Some(1), 3)]);
    assert!(holds(&game, "CoinsAtLeast(amount: 3)") && !holds(&game, "CoinsAtLeast(amount: 4)"));
}

#[test]
fn healing_stops_at_full_and_spares_the_dead_and_hurting_the_last_member_loses() {
    let mut game = watching("", &["MemberFell"]);
    play(&mut game, "Hurt(to: Party, amount: 5); Hurt(amount: 99); Heal(to: Party, amount: 99)");
    assert_eq!((hp(&game), fired(&game)), (vec![0, 50], "a".into()));
    assert_eq!(play(&mut game, "Hurt(amount: 50); Win; Wait"), "ok game_over game_over");
    assert_eq!((game.state().status, fired(&game)), (Status::Defeat, "a a".into()));
}

#[test]
fn a_consequence_can_win_or_lose_the_game() {
    for (steps, status) in [("Win; Lose", Status::Victory), ("Lose; Win", Status::Defeat)] {
        let mut game = watching("", &[]);
        assert_eq!(play(&mut game, &format!(r#"SpawnMonsters(monster: "goblin"); {steps}"#)), "ok ok game_over");
        assert_eq!((game.state().status, &game.state().encounter), (status, &None));
    }
}

#[test]
fn an_applied_effect_runs_out_and_a_place_is_where_the_party_stands() {
    let mut game = watching("", &[]);
    let both = r#"All([EffectActive(kind: "haste"), InArea(level: "a", area: "hall"), OnLevel(level: "a")])"#;
    let after = [r#"ApplyEffect(kind: "haste", rounds: 2)"#, "Move(East)", "Wait"].map(|step| {
        play(&mut game, step);
        holds(&game, both)
    });
    assert_eq!(after, [false, true, false]);
}

#[test]
fn a_hidden_entity_is_not_seen_met_or_used_and_does_not_block() {
    let mut game = watching(
        r#""d": (at: (2, 1), kind: Door(locked: true)), "i": (at: (2, 1), kind: Item(item: "gem"), hidden: true),
        "l": (at: (2, 1), kind: Lever(flag: "x"), hidden: true), "g": (at: (2, 1), kind: Goal, hidden: true),
        "m": (at: (2, 1), kind: Monsters(monster: "goblin"), hidden: true)"#,
        &[],
    );
    assert_eq!(
        play(&mut game, r#"Move(East); HideEntity(level: "a", entity: "d"); Move(East); Use"#),
        "blocked ok ok nothing_here"
    );
    assert_eq!((game.view().things, game.view().inventory, game.state().status), (vec![], vec![], Status::Playing));
    play(&mut game, r#"ShowEntity(level: "a", entity: "g"); Move(West); Move(East)"#);
    assert_eq!(game.state().status, Status::Victory);
}

#[test]
fn changed_terrain_is_walked_seen_drawn_and_saved() {
    let mut game = watching("", &[]);
    let set = |area: &str, to: char| format!(r#"SetTerrain(level: "a", area: "{area}", terrain: '{to}')"#);
    assert_eq!(
        play(&mut game, &format!("{}; Move(East); {}", set("hall", '#'), set("hall", '?'))),
        "ok blocked unknown_terrain"
    );
    assert!(!game.view().sight.unwrap().0.contains(Cell::new(5, 1)));
    assert_eq!(
        play(&mut game, &format!("{}; {}; Move(East); Move(North)", set("hall", '.'), set("wall", '.'))),
        "ok ok ok ok"
    );
    assert_eq!(game.view().terrain_over(game.floor().unwrap().terrain.clone()).rows().next().unwrap(), "##.######");
    let mut loaded = watching("", &[]);
    loaded.issue(Source::Player, Command::Restore(crate::support::through_text(game.state()))).unwrap();
    assert_eq!(loaded.state(), game.state());
}

#[test]
fn a_quest_begins_shows_its_objectives_in_order_and_sets_its_flag() {
    let quests = r#"quests: {"q": (name: "Gems", begins: FlagSet(key: "asked"), in_order: true, flag: "paid", objectives: [
        (text: "Find a gem", when: ItemAcquired(item: "gem")),
        (text: "Bring it", when: AreaEntered(level: "a", area: "hall"), conditions: [HasItem(item: "gem")])])}, items:"#;
    let reward = r#"Triggers(triggers: [(id: "reward", when: FlagSet(key: "paid"), consequences: [ShowMessage(text: "Thanks.")])])"#;
    let files = [
        ("project.ron", &*MANIFEST.replace("items:", quests)),
        ("levels/a.level.ron", &corridor("", HALL)),
        ("triggers/t.triggers.ron", reward),
    ];
    let mut game = begin(&project(&files), 1);
    let gem = r#"GrantItem(item: "gem")"#;
    let steps = [
        gem,
        r#"SetFlag(key: "asked", value: 1); Move(East); Move(West)"#,
        gem,
        r#"TakeItem(item: "gem", quantity: 2); Move(East); Move(West)"#,
        gem,
        "Move(East)",
    ];
    let shown = steps.map(|steps| {
        play(&mut game, steps);
        game.view()
            .quests
            .into_iter()
            .flat_map(|quest| quest.objectives)
            .map(|(_, done)| if done { 'x' } else { 'o' })
            .collect::<String>()
    });
    assert_eq!((shown, fired(&game).as_str()), (["", "o", "xo", "xo", "xo", "xx"].map(String::from), "reward"));
    let replayed = Game::replay(game.content().clone(), 1, game.log().iter()).unwrap();
    assert!(replayed.state() == game.state() && replayed.log() == game.log());
}
