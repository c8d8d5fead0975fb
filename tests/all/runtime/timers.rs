//! Timers, and the consequences that they delay.

use barrow_crawl::{Game, Source};
use barrow_session::why::{Question, why};
use barrow_session::{Deed, Run};

use super::{assert_replays, begin, flag, hall, idle, referee, walk};

const FUSE: &str = r#"(id: "light", when: FlagSet(key: "lit"), consequences: [StartTimer(timer: "fuse", seconds: 2)]),
    (id: "douse", when: FlagSet(key: "wet"), consequences: [CancelTimer(timer: "fuse")]),
    (id: "blow", when: TimerEnded(timer: "fuse"), repeatable: true,
        consequences: [AddToFlag(key: "bangs", amount: 1), ShowMessage(text: "Bang.")])"#;

fn lit() -> Run {
    let mut run = begin(&hall("", FUSE));
    referee(&mut run, r#"SetFlag(key: "lit", value: true)"#);
    run
}

fn why_of(run: &Run, trigger: &str) -> String {
    why(run.compiled(), run.session(), &Question::Trigger(trigger.into())).unwrap().explanation.to_string()
}

#[test]
fn a_timer_ends_on_its_very_step_as_a_logged_command() {
    let mut run = lit();
    idle(&mut run, 119);
    assert_eq!(
        (flag(&run, "bangs"), run.session().timers().collect()),
        ("unwritten".into(), vec![("fuse".into(), 16)])
    );
    idle(&mut run, 1);
    assert_eq!((flag(&run, "bangs"), run.session().hud().messages), ("1".into(), vec!["Bang.".into()]));
    idle(&mut run, 500);
    let game = run.session().game();
    assert_eq!(game.log().iter().filter(|entry| entry.source == Source::Timer("fuse".into())).count(), 1);
    assert_eq!(Game::replay(game.content().clone(), 1, game.log().iter()).unwrap().state(), game.state());
    assert_replays(&run);
}

#[test]
fn a_timer_can_be_cancelled_started_anew_and_ended_early() {
    let mut run = lit();
    referee(&mut run, r#"SetFlag(key: "wet", value: true)"#);
    idle(&mut run, 200);
    referee(&mut run, r#"EndTimer(timer: "fuse")"#);
    assert_eq!(run.session().last_asked().unwrap().result.clone().unwrap_err().rejection.code(), "timer_not_running");
    for _ in 0..3 {
        referee(&mut run, r#"StartTimer(timer: "fuse", seconds: 1)"#);
        idle(&mut run, 50);
    }
    assert_eq!(flag(&run, "bangs"), "unwritten");
    referee(&mut run, r#"EndTimer(timer: "fuse")"#);
    idle(&mut run, 200);
    assert_eq!(flag(&run, "bangs"), "1");
}

#[test]
fn timers_that_are_due_together_end_in_the_order_of_their_starts() {
    let starts = r#"(id: "go", when: FlagSet(key: "go"), consequences: [StartTimer(timer: "z", ms: 50), StartTimer(timer: "a", ms: 50)])"#;
    let mut run = begin(&hall("", starts));
    referee(&mut run, r#"SetFlag(key: "go", value: true)"#);
    idle(&mut run, 3);
    let ended = run.session().turns().since(2).map(|turn| turn.deed.clone());
    assert!(ended.eq([Deed::Timer("z".into()), Deed::Timer("a".into())]));
}

#[test]
fn a_timer_of_no_length_that_starts_itself_takes_a_step_and_is_no_loop_to_the_lints() {
    let again = r#"(id: "tick", when: TimerEnded(timer: "t"), repeatable: true,
        consequences: [AddToFlag(key: "n", amount: 1), StartTimer(timer: "t")])"#;
    let mut run = begin(&hall("", again));
    assert!(run.compiled().findings.iter().all(|finding| finding.code != "trigger_loop"));
    referee(&mut run, r#"StartTimer(timer: "t")"#);
    idle(&mut run, 30);
    assert_eq!(flag(&run, "n"), "30");
    referee(&mut run, "Win");
    idle(&mut run, 30);
    assert_eq!(flag(&run, "n"), "31", "timers stop with the game");
}

#[test]
fn a_timer_that_nothing_starts_is_a_warning() {
    let compiled = hall("", &FUSE.replace(r#"TimerEnded(timer: "fuse")"#, r#"TimerEnded(timer: "fuze")"#));
    let finding = compiled.findings.iter().find(|finding| finding.code == "unknown_timer").unwrap();
    assert_eq!((finding.is_error(), finding.help.as_deref()), (false, Some("did you mean fuse?")));
}

#[test]
fn a_timer_does_not_wipe_what_the_player_is_reading() {
    let mut run = begin(&hall(r#""gem": (at: (2, 3), kind: Item(item: "key")),"#, FUSE));
    referee(&mut run, r#"SetFlag(key: "lit", value: true)"#);
    walk(&mut run, "E");
    idle(&mut run, 120);
    assert_eq!(run.session().hud().messages, ["Ada gets Key.", "Bang."]);
}

#[test]
fn why_tells_what_has_become_of_a_timer_and_follows_its_end_back_to_its_start() {
    assert!(why_of(&begin(&hall("", FUSE)), "blow").contains("The timer fuse has not been started."));
    let mut run = lit();
    idle(&mut run, 30);
    assert!(why_of(&run, "blow").contains("The timer fuse has 1.5 s left."));

    let mut doused = run.clone();
    referee(&mut doused, r#"SetFlag(key: "wet", value: true)"#);
    assert!(["The timer fuse was cancelled", "douse fires"].iter().all(|part| why_of(&doused, "blow").contains(part)));

    idle(&mut run, 90);
    let answer = why_of(&run, "blow");
    let order = ["set lit to true", "light fires", "the timer fuse runs out", "blow fires"];
    assert!(order.map(|part| answer.find(part).expect(&answer)).is_sorted(), "{answer}");
    let cascade = run.session().cascade(run.session().turns().iter().next_back().unwrap()).to_string();
    assert!(cascade.contains("(Frame 1, by the trigger light.)") && cascade.contains("blow fires."), "{cascade}");
}
