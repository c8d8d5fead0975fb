//! The interpreter's order, its depth bound and its runaway stop.

use barrow_crawl::{Command, Consequence, Event, Game, Source};
use barrow_session::Outcome;
use barrow_triggers::{FIRING_LIMIT, Note};

use crate::support::{corridor, fired, game, play};

/// A trigger that watches a flag, writes others, and has its own id as its journal line.
fn watching(id: &str, key: &str, repeatable: bool, writes: &[&str]) -> String {
    let writes: String = writes.iter().map(|key| format!(r#"SetFlag(key: "{key}", value: true),"#)).collect();
    format!(
        r#"(id: "{id}", when: FlagSet(key: "{key}"), repeatable: {repeatable}, consequences: [{writes}], journal: "{id}"),"#
    )
}

fn set_off(triggers: &str, key: &str) -> Game {
    let mut game = game(&corridor("", ""), triggers);
    play(&mut game, &format!(r#"SetFlag(key: "{key}", value: true)"#));
    game
}

/// What triggers issued: M for a mark, J for a journal line, N for a note, and each flag written.
fn order(game: &Game) -> String {
    let word = |command: &Command| match command {
        Command::Mark { trigger, .. } => format!("M{trigger}"),
        Command::Journal(line) => format!("J{line}"),
        Command::Note(Note::Dropped { position, code, .. }) => format!("N({position},{code})"),
        Command::Note(Note::Suppressed { trigger }) => format!("N{trigger}"),
        Command::Apply { consequence: Consequence::SetFlag { key, .. }, .. } => key.to_string(),
        other => format!("{other:?}"),
    };
    game.log()
        .iter()
        .filter(|entry| matches!(entry.source, Source::Trigger(_)))
        .map(|entry| word(&entry.command))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_chain_is_cut_at_depth_five_and_the_suppressed_trigger_can_fire_later() {
    let chain: String =
        (1..=7).map(|n| watching(&n.to_string(), &format!("f{}", n - 1), false, &[&format!("f{n}")])).collect();
    let mut game = set_off(&chain, "f0");
    assert_eq!(order(&game), "M1 f1 M2 f2 M3 f3 M4 f4 M5 f5 N6 J5 J4 J3 J2 J1");
    play(&mut game, r#"SetFlag(key: "f5", value: true)"#);
    assert_eq!(fired(&game), "1 2 3 4 5 6 7");
}

#[test]
fn a_trigger_that_rewrites_its_flag_twice_has_31_marks_and_32_notes() {
    let outcome = Outcome::of(&set_off(&watching("L", "x", true, &["x", "x"]), "x"));
    assert_eq!((outcome.fired.len(), outcome.suppressed.len(), outcome.runaway), (31, 32, false));
}

#[test]
fn each_consequence_s_events_are_handled_before_the_next() {
    assert_eq!(
        order(&set_off(&(watching("A", "x", false, &["x"]) + &watching("B", "x", false, &[])), "x")),
        "MA x MB JB JA"
    );
    let triggers = [
        watching("A", "go", false, &["x", "y"]),
        watching("B", "go", false, &[]),
        watching("X", "x", false, &[]),
        watching("Y", "y", false, &[]),
    ];
    assert_eq!(order(&set_off(&triggers.concat(), "go")), "MA x MX JX y MY JY JA MB JB");
}

#[test]
fn a_rejected_consequence_is_dropped_alone_and_stamped_with_its_trigger() {
    let trigger = watching("T", "go", false, &["a", "b"])
        .replace(r#"SetFlag(key: "b""#, r#"SpawnMonsters(monster: "goblin"), SetFlag(key: "b""#);
    let mut town = game(r#"Level(terrain: ["."], entities: {"start": (at: (0, 0), kind: Start)})"#, &trigger);
    play(&mut town, r#"SetFlag(key: "go", value: true); SetFlag(key: "go", value: true)"#);
    assert_eq!(order(&town), "MT a N(1,not_in_dungeon) b JT");
    assert_eq!(town.log().get(2).unwrap().source.to_string(), "trigger:T");
}

#[test]
fn true_one_and_the_text_one_are_three_values() {
    let values = [("bool", "true"), ("int", "1"), ("text", "\"1\"")];
    let both = |(id, value): (&str, &str)| {
        format!(
            r#"(id: "{id}", when: FlagSet(key: "x", value: {value})), (id: "is_{id}", when: FlagSet(key: "x"), conditions: [FlagEquals(key: "x", value: {value})]),"#
        )
    };
    for (id, value) in values {
        let mut game = game(
            &corridor("", ""),
            &(values.map(both).concat()
                + r#"(id: "unwritten", when: FlagSet(key: "x"), conditions: [FlagEquals(key: "y", value: false)])"#),
        );
        play(&mut game, &format!(r#"SetFlag(key: "x", value: {value})"#));
        assert_eq!(fired(&game), format!("{id} is_{id}"));
    }
}

#[test]
fn a_runaway_stops_after_the_limit_with_one_note_that_names_the_loop() {
    let triggers: String = (0..10).map(|n| watching(&format!("t{n}"), "x", true, &["x"; 10])).collect();
    let game = set_off(&triggers, "x");
    let outcome = Outcome::of(&game);
    assert_eq!(outcome.fired.len() + outcome.suppressed.len(), FIRING_LIMIT as usize);
    assert_eq!(outcome.journal.len(), outcome.fired.len(), "firings under way finish");
    let loops: Vec<_> = game
        .events(0..game.log().len())
        .filter_map(|event| if let Event::Noted(Note::Runaway { chain }) = event { Some(chain) } else { None })
        .collect();
    assert!(loops.len() == 1 && loops[0].len() > 1 && loops[0][0] == "t0", "{loops:?}");
    assert_eq!(Game::replay(game.content().clone(), 1, game.log().iter()).unwrap().state(), game.state());
}
