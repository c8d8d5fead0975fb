//! Explanations, cascades as trees, and breakpoints.

use barrow_engine::text;
use barrow_session::why::{Link, Question, Reason, Topic, why};
use barrow_session::{Breakpoint, Run, run_scenario};

use crate::support::{Copy, barrow, compiled, corridor, project};

fn run(triggers: &str, steps: &str) -> Run {
    let level = corridor(
        r#""lever": (at: (1, 1), kind: Lever(flag: "pulled")),
        "gate": (at: (5, 1), kind: Door(locked: true, gate: Any([HasItem(item: "key"), FlagAtLeast(key: "n", value: 2)])))"#,
        r#"areas: {"hall": (rects: [(x: 2, y: 1, w: 1, h: 1)]), "end": (rects: [(x: 7, y: 1, w: 1, h: 1)])},"#,
    );
    let triggers = format!("Triggers(triggers: [{triggers}])");
    let project = project(&[("levels/a.level.ron", &level), ("triggers/t.triggers.ron", &triggers)]);
    let mut run = Run::new(&compiled(&project), 1).unwrap();
    run_scenario(&text::read(&format!("Scenario(steps: [{steps}])")).value.unwrap(), &mut run);
    run
}

#[track_caller]
fn says(run: &Run, question: Question, reason: Reason, parts: &[&str]) {
    let answer = why(run.compiled(), run.session(), &question).unwrap();
    let text = answer.explanation.to_string();
    assert_eq!(answer.reason, reason, "{text}");
    parts.iter().fold(0, |from, part| from + text[from..].find(part).unwrap_or_else(|| panic!("no {part} in\n{text}")));
    for (_, line) in answer.explanation.rows() {
        if let Some(Link::Place(doc, path)) = &line.link {
            assert!(run.compiled().project.get(doc).unwrap().value(path).is_some(), "{path:?} leads nowhere");
        }
    }
}

fn t(id: &str) -> Question {
    Question::Trigger(id.into())
}

fn chain(length: usize) -> String {
    let link = |n: usize| {
        format!(r#"(id: "t{n}", when: FlagSet(key: "f{n}"), consequences: [SetFlag(key: "f{}", value: true)]),"#, n + 1)
    };
    (0..length).map(link).collect()
}

const START_CHAIN: &str = r#"Referee(SetFlag(key: "f0", value: true))"#;

#[test]
fn a_firing_is_explained_by_its_chain_its_drops_and_its_being_spent() {
    let run = run(
        r#"(id: "a", when: FlagSet(key: "pulled"), consequences: [SpawnMonsters(monster: "goblin"), SetFlag(key: "x", value: 1)]),
        (id: "b", when: FlagSet(key: "x"), consequences: [SpawnMonsters(monster: "goblin"), GrantCoins(amount: 3)])"#,
        r#"Use, Referee(SetFlag(key: "x", value: 2))"#,
    );
    let parts = [
        "b fired, but a consequence was dropped",
        "use",
        "pulled",
        "a fires: set x to 1",
        "b fires",
        "encounter_in_progress",
        "give 3 coins",
        "spent",
    ];
    says(&run, t("b"), Reason::Fired, &parts);
}

#[test]
fn no_matching_event_comes_with_near_misses_and_possible_writers() {
    let run = run(
        r#"(id: "typed", when: FlagSet(key: "pulled", value: true)), (id: "spelt", when: FlagSet(key: "puled")),
        (id: "far", when: AreaEntered(level: "a", area: "end"))"#,
        r#"Referee(SetFlag(key: "pulled", value: 1)), Move(East)"#,
    );
    says(
        &run,
        t("typed"),
        Reason::NoMatchingEvent,
        &["written 1 where true is awaited", "different types", "lever in a"],
    );
    says(
        &run,
        t("spelt"),
        Reason::NoMatchingEvent,
        &["spelt pulled, not puled", "Nothing in the project writes puled"],
    );
    says(&run, t("far"), Reason::NoMatchingEvent, &["Near misses", "hall"]);
}

#[test]
fn a_false_condition_has_its_value_at_that_moment_and_its_last_writer() {
    let run = run(
        r#"(id: "before", when: FlagSet(key: "pulled"), consequences: [SetFlag(key: "n", value: 1)]),
        (id: "t", when: FlagSet(key: "pulled"), conditions: [Not(HasItem(item: "key")), FlagEquals(key: "n", value: 2)]),
        (id: "after", when: FlagSet(key: "pulled"), consequences: [SetFlag(key: "n", value: 2)])"#,
        "Use",
    );
    says(
        &run,
        t("t"),
        Reason::ConditionFalse,
        &["\"n is 2\" was false, as n = 1", "True: not", "Last change", "by the trigger before"],
    );
}

#[test]
fn a_trigger_cut_at_the_depth_limit_or_by_a_runaway_says_so() {
    says(&run(&chain(7), START_CHAIN), t("t5"), Reason::DepthLimit, &["depth 5", "t0 fires", "t4 fires"]);
    says(&run(&chain(7), START_CHAIN), t("t6"), Reason::NoMatchingEvent, &["the trigger t5, which has not fired"]);
    let writes = r#"SetFlag(key: "f0", value: true),"#.repeat(20);
    let looping = format!(r#"(id: "loop", when: FlagSet(key: "f0"), repeatable: true, consequences: [{writes}]),"#);
    let run = run(
        &format!(
            r#"{looping} (id: "last", when: FlagSet(key: "f0"), conditions: [HasItem(item: "key")]),
        (id: "go", when: FlagSet(key: "pulled"), consequences: [SetFlag(key: "f0", value: true), GrantItem(item: "key")]),
        (id: "cut", when: ItemAcquired(item: "key"))"#
        ),
        "Use",
    );
    says(&run, t("cut"), Reason::DepthLimit, &["runaway", "go > loop > loop"]);
    let cascade = run.session().cascade(run.session().turns().get(1).unwrap());
    assert!(cascade.rows().len() < 20_000 && cascade.to_string().contains("go > loop > loop"));
}

#[test]
fn a_shut_door_leads_to_its_lock_its_gate_and_the_triggers_that_could_open_it() {
    let opener = r#"(id: "opener", when: FlagSet(key: "pulled", value: false), consequences: [SetDoorState(level: "a", door: "gate", open: true)])"#;
    let door = || Question::Door { level: "a".into(), door: "gate".into() };
    let parts =
        ["locked; its gate refuses", "nobody carries key", "n has no value", "opener did not fire", "true where false"];
    says(&run(opener, "Use"), door(), Reason::Locked, &parts);
    says(&run(opener, "Use, Use"), door(), Reason::Open, &["use", "opener fires"]);
}

#[test]
fn a_flag_leads_to_its_last_write_its_writers_and_its_readers() {
    let run = run(&chain(7), START_CHAIN);
    says(&run, Question::Flag("f2".into()), Reason::Written, &["f2 is true", "t1 fires", "What reads it", "t2"]);
    says(&run, Question::Flag("f6".into()), Reason::NeverWritten, &["no value", "t5 did not fire"]);
}

#[test]
fn a_cascade_is_a_tree_with_depths_and_suppressions() {
    let run = run(&chain(7), START_CHAIN);
    let cascade = run.session().cascade(run.session().turns().get(1).unwrap());
    let rows = cascade.rows().into_iter().filter(|(_, line)| matches!(line.topic, Topic::Trigger | Topic::Suppressed));
    let rows: Vec<_> = rows.map(|(indent, line)| (indent, line.depth.unwrap(), line.topic == Topic::Trigger)).collect();
    assert_eq!(rows, [(2, 0, true), (5, 1, true), (8, 2, true), (11, 3, true), (14, 4, true), (17, 5, false)]);
}

#[test]
fn a_breakpoint_is_hit_in_the_turn_that_has_its_event() {
    let run = run(
        r#"(id: "t", when: AreaEntered(level: "a", area: "hall"), consequences: [AddToFlag(key: "pulled", amount: 1)])"#,
        "Use, Wait, Move(East)",
    );
    let hit = |breakpoint, from| run.session().hits(&[breakpoint], from..usize::MAX).next().map(|hit| hit.turn);
    assert_eq!(
        [hit(Breakpoint::Written("pulled".into()), 0), hit(Breakpoint::Written("pulled".into()), 2)],
        [Some(1), None]
    );
    assert_eq!([hit(Breakpoint::Fires("t".into()), 0), hit(Breakpoint::Dropped(None), 0)], [Some(3), Some(3)]);
    assert_eq!(hit(Breakpoint::Dropped(Some("other".into())), 0), None);
}

#[test]
fn a_prefabs_trigger_is_explained_by_its_copies() {
    let run = Run::new(&compiled(&Copy::of("depths").open().project()), 1).unwrap();
    let parts = ["belongs to the prefab vault", "_vault_raise_gate, which has not fired"];
    says(&run, t("raise_gate"), Reason::NoMatchingEvent, &parts);
}

#[test]
fn the_command_answers_for_a_script_and_for_any_frame_of_a_recording() {
    let keep = Copy::of("keep");
    let (root, script, recording) = (keep.path(""), keep.path("tests/story.scenario.ron"), keep.path("run.rec"));
    assert_eq!(barrow(&["play", &root, "--script", &script, "--record", &recording]).status, 0);
    let ask = |words: &[&str]| barrow(&[&["why", &root, "--json"], words].concat());
    let ambush = &ask(&["--script", &script, "--trigger", "ambush"]).json()[0];
    assert!(ambush["fired"] == true && ambush["explanation"].as_str().unwrap().contains("encounter_in_progress"));
    let treasury = ask(&["--recording", &recording, "--trigger", "find_treasury"]);
    assert_eq!((treasury.status, &treasury.json()[0]["reason"]), (0, &"no_matching_event".into()));
    assert_eq!(ask(&["--recording", &recording, "--door", "portcullis"]).json()[0]["reason"], "open");
    assert_eq!(
        ask(&["--recording", &recording, "--frame", "9", "--door", "gatehouse/portcullis"]).json()[0]["reason"],
        "gate_refused"
    );
    let late = ask(&["--recording", &recording, "--frame", "9999999", "--door", "portcullis"]);
    assert!(late.status == 2 && late.messages.contains("there is no frame 9999999"));
    let misspelt = ask(&["--script", &script, "--trigger", "ambsh"]);
    assert!(misspelt.status == 2 && misspelt.messages.contains("did you mean ambush?"));
}
