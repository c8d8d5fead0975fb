//! The fixed-step loop, the HUD, and recordings.

use std::path::Path;
use std::sync::Arc;

use barrow_crawl::Action;
use barrow_engine::grid::Dir;
use barrow_engine::jobs::Progress;
use barrow_engine::rng::Rng;
use barrow_engine::text;
use barrow_project::{Compiled, PlayFrom};
use barrow_session::{Controls, Input, Outcome, Recording, Replay, Run, read_recording};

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
        controls.key("ArrowRight", pressed);
        run.frame(1_500, controls.take());
    }
    assert_eq!(x(&run), 2);
    controls.key("d", true);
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

/// Some minutes in the keep's crypt, with ragged frames, held keys and a referee.
fn ragged_run(keep: &Compiled, seed: u64) -> (Run, Vec<u64>) {
    let from = PlayFrom {
        level: "crypt".into(),
        at: keep.levels["crypt"].entities["start"].at,
        items: [("torch".into(), 1)].into(),
        ..PlayFrom::default()
    };
    let (mut run, mut rng, mut hashes) =
        (Run::new(&compiled(&from.project(keep)), seed).unwrap(), Rng::fork(seed, "frames"), Vec::new());
    for _ in 0..3_000 {
        hashes.push(run.session().hash());
        let dir = Dir::ALL[rng.below(4)];
        let referee = Input::Referee(text::read(r#"SpawnMonsters(monster: "rat", count: "1d3")"#).value.unwrap());
        let inputs = [
            Input::Walk(dir),
            Input::Walk(dir),
            Input::Hold(Some(dir)),
            Input::Hold(None),
            Input::Press(Action::Attack),
            Input::Press(Action::Attack),
            referee,
        ];
        run.frame(rng.between(0, 400) as u16, Vec::from_iter(inputs.get(rng.below(30)).cloned()));
    }
    hashes.push(run.session().hash());
    (run, hashes)
}

fn replay(recording: Recording) -> Replay {
    let mut replay = Replay::on_its_own(Arc::new(recording), &Progress::default()).unwrap();
    replay.finish(&Progress::default());
    replay
}

#[test]
fn a_recording_replays_from_its_own_content_and_any_seek_equals_playing_up_to_it() {
    let (run, hashes) = ragged_run(&compiled(&Copy::of("keep").open().project()), 5);
    let mut replay = replay(Recording::from_bytes(&run.recording().unwrap().to_bytes().unwrap()).unwrap());
    assert_eq!((replay.diverged_at(), replay.session().game().log()), (None, run.session().game().log()));
    for frame in [0, 2_999, 1_200, 1_199, 1_201, 7, 3_000, 2_400] {
        replay.seek(frame);
        assert_eq!(replay.session().hash(), hashes[frame as usize], "frame {frame}");
    }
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
fn the_committed_recording_verifies_on_this_machine_and_profile() {
    let replay =
        replay(read_recording(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/story.rec")).unwrap());
    assert_eq!(
        (replay.diverged_at(), Outcome::of(replay.session().game()).status),
        (None, barrow_crawl::Status::Victory)
    );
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
