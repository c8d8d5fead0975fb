//! The fixed-step loop, the HUD, and recordings.

use std::sync::Arc;

use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_project::Control;
use barrow_session::{Controls, Input, Recording, Replay, Run};

use crate::support::{Copy, compiled, corridor, project};

fn run_in(entities: &str) -> Run {
    Run::new(&compiled(&project(&[("levels/a.level.ron", &corridor(entities, ""))])), 0).unwrap()
}

fn x(run: &Run) -> i32 {
    run.session().game().state().at.x
}

fn idle(run: &mut Run, steps: usize) {
    (0..steps).for_each(|_| run.step(Vec::new()));
}

#[test]
fn a_press_is_taken_once_whether_its_frame_runs_no_step_or_several() {
    for ticks in [0, 30, 100, 500, 1_500] {
        let mut run = run_in("");
        run.frame(ticks, vec![Input::Walk(Dir::East), Input::Walk(Dir::East)]);
        idle(&mut run, 60);
        assert_eq!(x(&run), 3, "{ticks} ticks");
    }
}

#[test]
fn a_tap_is_one_move_even_on_slow_frames_and_a_held_key_walks_on() {
    let (mut run, mut controls) = (run_in(""), Controls::default());
    for pressed in [true, false] {
        controls.control(Control::East, pressed);
        run.frame(1_500, controls.take());
    }
    assert_eq!(x(&run), 2);
    controls.control(Control::East, true);
    (0..600).for_each(|_| run.step(controls.take()));
    assert_eq!((x(&run), run.session().turns().len()), (7, 8), "pushing on against the wall is logged once");
}

#[test]
fn the_party_is_drawn_between_cells_and_never_jumps() {
    let mut run = run_in("");
    run.frame(0, vec![Input::Walk(Dir::East), Input::Walk(Dir::East)]);
    let path: Vec<f32> = (0..60).map(|_| (run.frame(37, Vec::new()), run.session().position()[0]).1).collect();
    assert!(
        path.windows(2).all(|pair| (0.0..0.06).contains(&(pair[1] - pair[0]))) && path[0] == 1.0 && path[59] == 3.0,
        "{path:?}"
    );
}

#[test]
fn walking_into_a_door_opens_it_and_the_hud_tells_what_the_player_may_know() {
    let mut run = run_in(
        r#""door": (at: (3, 1), kind: Door(gate: HasItem(item: "gem"), refusal: "No gem.")), "key": (at: (2, 1), kind: Item(item: "key", quantity: 2)), "hidden": (at: (1, 0), kind: Door(secret: true))"#,
    );
    let mut told = |dir| (run.frame(1_500, vec![Input::Walk(dir)]), run.session().hud().messages.concat()).1;
    assert_eq!([told(Dir::North), told(Dir::East), told(Dir::East)], ["", "Ada gets Key ×2.", "No gem."]);
    assert_eq!(run.session().hud().view.inventory, [("Key".into(), 2)]);
}

fn replay(recording: Recording) -> Replay {
    let mut replay = Replay::on_its_own(Arc::new(recording), &Progress::default()).unwrap();
    replay.finish(&Progress::default());
    replay
}

#[test]
fn a_replay_on_changed_content_reports_the_first_hash_that_differs() {
    let mut run = run_in("");
    idle(&mut run, 70);
    run.step(vec![Input::Walk(Dir::East)]);
    idle(&mut run, 100);
    let mut replay = Replay::new(
        Arc::new(run.recording().unwrap()),
        run_in(r#""gem": (at: (2, 1), kind: Item(item: "gem"))"#).compiled(),
    )
    .unwrap();
    replay.finish(&Progress::default());
    assert_eq!((replay.diverged_at(), replay.frames()), (Some(120), 171));
}

#[test]
fn a_level_that_varies_has_a_map_for_each_play_seed_and_its_recording_finds_that_again() {
    let mut project = Copy::of("keep").open().project();
    project.manifest.start = "crypt".into();
    let maps = |project: &barrow_project::Project| {
        [0, 1, 1, 2].map(|seed| Run::new(&compiled(project), seed).unwrap().compiled().levels["crypt"].terrain.clone())
    };
    let fixed = maps(&project);
    project.levels.get_mut("crypt").unwrap().generated.as_mut().unwrap().varies = true;
    let [shown, one, again, two] = maps(&project);
    assert!(fixed.iter().all(|map| *map == shown) && one == again && one != two && one != shown);
    let mut run = Run::new(&compiled(&project), 2).unwrap();
    Dir::ALL.into_iter().for_each(|dir| run.frame(1_500, vec![Input::Walk(dir)]));
    let replay = replay(run.recording().unwrap());
    assert_eq!((replay.diverged_at(), &replay.compiled().levels["crypt"].terrain), (None, &two));
}

#[test]
fn two_taps_that_meet_in_one_slow_frame_are_two_moves() {
    let (mut run, mut controls) = (run_in(""), Controls::default());
    for frame in [&[true][..], &[false, true], &[false]] {
        frame.iter().for_each(|pressed| controls.control(Control::East, *pressed));
        run.frame(1_500, controls.take());
    }
    idle(&mut run, 60);
    assert_eq!(x(&run), 3);
}
