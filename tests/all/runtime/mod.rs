//! The loop around the rules: timers, props, saves, the HUD, the menus and the camera.

mod camera;
mod console;
mod props;
mod saves;
mod timers;

use std::sync::Arc;

use barrow_crawl::Event;
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_engine::text;
use barrow_project::{Compiled, Control};
use barrow_session::systems::{FRAME_SYSTEMS, STEP_SYSTEMS};
use barrow_session::{Input, Replay, Run, Session};

use crate::support::{Copy, barrow, compiled, project};

/// A hall from (1, 1) to (10, 5), in which the party starts at (1, 3). Its stairs, if any, lead to the level `b`.
fn hall(entities: &str, triggers: &str) -> Arc<Compiled> {
    let rows = format!(r#""{0}", {1}"{0}""#, "#".repeat(12), "\"#..........#\", ".repeat(5));
    let level = |entities: &str| {
        format!(
            r#"Level(dungeon: "d", terrain: [{rows}], entities: {{"start": (at: (1, 3), kind: Start), {entities}}})"#
        )
    };
    compiled(&project(&[
        ("levels/a.level.ron", &level(entities)),
        ("levels/b.level.ron", &level("")),
        ("triggers/main.triggers.ron", &format!("Triggers(triggers: [{triggers}])")),
    ]))
}

fn begin(compiled: &Arc<Compiled>) -> Run {
    Run::new(compiled, 1).unwrap_or_else(|checked| panic!("{:#?}", checked.findings))
}

fn idle(run: &mut Run, steps: usize) {
    (0..steps).for_each(|_| run.step(Vec::new()));
}

/// Walks by the letters N, E, S and W, each move taking its 8 steps.
fn walk(run: &mut Run, way: &str) {
    for letter in way.chars() {
        run.step(vec![Input::Walk(Dir::ALL.into_iter().find(|dir| format!("{dir:?}").starts_with(letter)).unwrap())]);
        idle(run, 7);
    }
}

fn referee(run: &mut Run, consequence: &str) {
    run.step(vec![Input::Referee(text::read(consequence).value.unwrap())]);
}

fn events(session: &Session) -> Vec<Event> {
    session.game().events(0..session.game().log().len()).cloned().collect()
}

fn flag(run: &Run, key: &str) -> String {
    run.session().game().state().flags.get(key).map_or("unwritten".into(), ToString::to_string)
}

/// The run's recording, through the bytes of its file, replays to the same end.
fn assert_replays(run: &Run) {
    let folder = tempfile::tempdir().unwrap();
    run.write(&folder.path().join("run.rec")).unwrap();
    let recording = barrow_session::read_recording(&folder.path().join("run.rec")).unwrap();
    let mut replay = Replay::new(Arc::new(recording), run.compiled()).unwrap();
    replay.finish(&Progress::default());
    assert_eq!((replay.diverged_at(), replay.session().hash()), (None, run.session().hash()));
}

const BOULDER: &str = r#""boulder": (at: (2, 3), kind: Prop(travel: 3, weight: 4.0, rolls: true)),"#;
const PLATE: &str = r#""plate": (at: (5, 3), kind: Plate(flag: "down")),"#;

#[test]
fn each_event_is_heard_exactly_once_whether_a_frame_runs_no_step_one_or_five() {
    let triggers = r#"(id: "arm", when: FlagSet(key: "down", value: true), consequences: [StartTimer(timer: "t", ms: 100)]),
        (id: "tick", when: TimerEnded(timer: "t"), repeatable: true, conditions: [Not(FlagAtLeast(key: "n", value: 20))],
            consequences: [AddToFlag(key: "n", amount: 1), StartTimer(timer: "t", ms: 20)])"#;
    let content = hall(&[BOULDER, PLATE].concat(), triggers);
    let play = |frames: &[u16]| {
        let (mut run, mut heard, mut turns) = (begin(&content), Vec::new(), 0);
        let mut inputs = vec![Input::Walk(Dir::East), Input::Click(Control::Search), Input::Walk(Dir::North)];
        for ticks in frames.iter().cycle() {
            run.frame(*ticks, std::mem::take(&mut inputs));
            // A reader takes what is new after each frame, as a renderer does.
            let session = run.session();
            for turn in session.turns().since(std::mem::replace(&mut turns, session.turns().len())) {
                heard.extend(session.game().events(turn.result.clone().unwrap()).cloned());
            }
            if session.steps() >= 180 {
                break;
            }
        }
        assert_eq!((flag(&run, "n"), &heard), ("20".into(), &events(run.session())));
        (heard, run.session().hash())
    };
    let one_step_a_frame = play(&[100]);
    assert_eq!(one_step_a_frame.0.iter().filter(|event| matches!(event, Event::Searched { .. })).count(), 1);
    for frames in [&[25][..], &[500], &[0, 100, 0, 0, 500]] {
        assert_eq!(play(frames), one_step_a_frame, "{frames:?}");
    }
}

#[test]
fn the_huds_buttons_follow_the_game_and_a_click_counts_only_while_its_button_is_there() {
    let things =
        r#""lever": (at: (2, 3), kind: Lever(flag: "on")), "rats": (at: (3, 3), kind: Monsters(monster: "dragon")),"#;
    let mut run = begin(&hall(things, ""));
    let labels = |run: &Run| Vec::from_iter(run.session().hud().buttons.into_iter().map(|button| button.label));
    assert_eq!(labels(&run), ["Search", "Wait"]);
    run.step(vec![Input::Click(Control::Use), Input::Click(Control::East)]);
    idle(&mut run, 20);
    assert_eq!(run.session().turns().len(), 1, "neither has a button");
    walk(&mut run, "E");
    assert_eq!(labels(&run), ["Pull the lever", "Search", "Wait"]);
    run.step(vec![Input::Click(Control::Use)]);
    idle(&mut run, 7);
    walk(&mut run, "E");
    assert_eq!((flag(&run, "on"), labels(&run)), ("true".into(), vec!["Attack".into(), "Flee".into()]));
    assert_replays(&run);
}

#[test]
fn describe_lists_the_systems_in_their_order_with_their_conditions() {
    let copy = Copy::of("starter");
    let lines = barrow(&["describe", &copy.path(""), "--json"]).json();
    let listed: Vec<_> = lines.iter().filter(|line| line["type"] == "system").collect();
    let names = FRAME_SYSTEMS.iter().map(|system| system.name).chain(STEP_SYSTEMS.iter().map(|system| system.name));
    assert!(listed.iter().map(|line| line["id"].as_str().unwrap()).eq(names));
    let condition = |id: &str| listed.iter().find(|line| line["id"] == id).unwrap()["condition"].clone();
    assert_eq!(condition("roll_props"), "a prop is moving");
    assert_eq!(condition("run_frame"), "the plugin runs the game, and the state is playing or puzzle or won or lost");
}
