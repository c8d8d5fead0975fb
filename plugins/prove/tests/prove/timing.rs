//! Timers, props and plates, which the search does not follow.

use barrow_crawl::Status;
use barrow_prove::{Question, Verdict};

use crate::support::{files, level, project};
use crate::verdicts::corridor;

/// A corridor with a locked door at (3, 0), beyond which lies the goal or else nothing.
fn verdict(things: &str, triggers: &str, goal: i32) -> Verdict {
    let entities = format!(
        r#""start": (at: (1, 0), kind: Start), "door": (at: (3, 0), kind: Door(locked: true)), "goal": (at: ({goal}, 0), kind: Goal), {things}"#
    );
    let adventure = project(&files(&[("a", level(&["....."], &entities, ""))], triggers, ""));
    Question::default().ask(&adventure).ok().unwrap().proof.verdict
}

#[test]
fn a_plate_or_a_timer_gives_unknown_only_where_it_can_bear_on_winning() {
    let opens = r#"consequences: [SetDoorState(level: "a", door: "door", open: true), ShakeCamera(pixels: 2, ms: 90)]"#;
    let plate = r#""plate": (at: (2, 0), kind: Plate(flag: "f")), "cask": (at: (0, 0), kind: Prop())"#;
    let by_plate = format!(r#"(id: "open", when: FlagSet(key: "f"), {opens})"#);
    let by_timer = format!(
        r#"(id: "wind", when: FlagSet(key: "f"), consequences: [StartTimer(timer: "t", seconds: 1)]),
        (id: "open", when: TimerEnded(timer: "t"), {opens})"#
    );
    for (things, triggers) in [(plate, by_plate), (r#""lever": (at: (2, 0), kind: Lever(flag: "f"))"#, by_timer)] {
        assert_eq!([4, 0].map(|goal| verdict(things, &triggers, goal)), [Verdict::Unknown, Verdict::Sound], "{things}");
    }
}

#[test]
fn a_fight_that_a_timer_brings_is_won_in_the_witness_unless_it_can_make_the_rules_drop_a_teleport() {
    let ambush = r#"(id: "wind", when: DungeonEntered(dungeon: "d"), consequences: [StartTimer(timer: "t", ms: 300)]),
        (id: "ambush", when: TimerEnded(timer: "t"), consequences: [SpawnMonsters(monster: "rat")]),"#;
    let answer = Question::default().ask(&corridor("", ambush)).ok().unwrap();
    assert_eq!(answer.proof.verdict, Verdict::Sound);
    assert_eq!(answer.replay(answer.proof.win.as_ref().unwrap()), Status::Victory);

    let teleport = r#"(id: "jump", when: AreaEntered(level: "a", area: "nook"), consequences: [PlaceParty(level: "a", to: "start")])"#;
    let answer = Question::default().ask(&corridor("", &[ambush, teleport].concat())).ok().unwrap();
    assert_eq!(answer.proof.explanation, "Cannot tell: the search does not model when the timer t runs out.");
}
