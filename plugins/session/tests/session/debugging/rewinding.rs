//! Timelines: seeking, branching, breakpoints, and where a value came from.

use barrow_crawl::{Action, Status};
use barrow_engine::grid::Dir;
use barrow_engine::rng::Rng;
use barrow_project::{Control, PlayFrom};
use barrow_session::{Breakpoint, Deed, Edition, Field, Input, Start, Timeline, Track, Trait};

use super::*;

/// Some minutes in the keep with all that can reach a game, and the hash after each frame.
fn ragged_run(seed: u64) -> (Run, Vec<u64>) {
    let from = PlayFrom { level: "gatehouse".into(), at: (9, 10).into(), ..PlayFrom::default() };
    let mut run = Run::on(Edition::new(&keep(), Start { from: Some(from), ..Start::new(seed) }).unwrap());
    let (mut rng, mut hashes) = (Rng::fork(seed, "frames"), vec![run.session().hash()]);
    let tougher = edited(&keep(), |project| {
        project.manifest.monsters.get_mut("rat").unwrap().hp += 1;
        project
            .rename(&barrow_project::Name::new(barrow_engine::meta::Names::Flag, None, "lever_pulled"), "é")
            .unwrap();
    });
    let mut save = Arc::new(run.session().save());
    for frame in 0..2_500 {
        if frame == 800 {
            save = Arc::new(run.session().save());
        }
        let dir = Dir::ALL[rng.below(4)];
        let referee = |step: &str| Input::Referee(text::read(step).value.unwrap());
        let inputs = [
            Input::Walk(dir),
            Input::Walk(dir),
            Input::Hold(Some(dir)),
            Input::Hold(None),
            Input::Press(Action::Use),
            Input::Click(Control::Attack),
            Input::Click(Control::Search),
            referee(r#"StartTimer(timer: "t", seconds: 1)"#),
            Input::Press(Action::Attack),
            Input::Press(Action::Attack),
            Input::Press(Action::Attack),
            referee(r#"Heal(to: Party, amount: 9)"#),
            referee(r#"SpawnMonsters(monster: "rat", count: "1d2")"#),
        ];
        match frame {
            700 => run.edit(&run.edition().edit_to(&tougher).unwrap()).unwrap(),
            1_900 => run.edit(&run.edition().edit_to(&keep()).unwrap()).unwrap(),
            1_000 => run.frame(50, vec![Input::Load(save.clone())]),
            333 => run.asset_ready("art/keep.png".into()),
            _ if rng.chance(0.02) => run.teleport("gatehouse".into(), (rng.between(0, 22), rng.between(0, 15)).into()),
            _ => run.frame(rng.between(0, 400) as u16, Vec::from_iter(inputs.get(rng.below(40)).cloned())),
        }
        hashes.push(run.session().hash());
    }
    let has =
        |is_it: fn(&Deed) -> bool| run.session().turns().iter().any(|turn| is_it(&turn.deed) && turn.result.is_ok());
    assert!(
        has(|it| matches!(it, Deed::Load(_)))
            && has(|it| matches!(it, Deed::Timer(_)))
            && has(|it| *it == Deed::Act(Action::Search))
    );
    (run, hashes)
}

fn timeline(run: &Run) -> Timeline {
    Timeline::of_run(run, &Progress::default())
}

#[test]
fn random_play_with_every_side_channel_replays_to_equal_hashes_and_any_seek_equals_playing_up_to_it() {
    for seed in 0..3 {
        let (run, hashes) = ragged_run(seed);
        let mut replay = Replay::on_its_own(recorded(&run), &Progress::default()).unwrap();
        let mut timeline = Timeline::of_replay(&replay, &Progress::default());
        for (frame, hash) in hashes.iter().enumerate() {
            assert_eq!(
                (replay.session().hash(), replay.held_back().len()),
                (*hash, usize::from(frame <= 333)),
                "{frame}"
            );
            replay.advance();
        }
        assert_eq!((replay.diverged_at(), replay.session().game().log()), (None, run.session().game().log()));
        assert_eq!((timeline.mismatches(), timeline.run().frames()), (&[][..], run.frames()));
        let mut rng = Rng::fork(seed, "seeks");
        for frame in [0, 2_500, 600, 599, 601, 701, 700].into_iter().chain((0..25).map(|_| rng.below(2_501) as u32)) {
            replay.seek(frame);
            let peeked = timeline.at(frame).hash();
            timeline.seek(frame);
            assert_eq!(
                [replay.session().hash(), timeline.session().hash(), peeked],
                [hashes[frame as usize]; 3],
                "{frame}"
            );
            assert_eq!(timeline.compiled().project.manifest.flags.contains_key("é"), (701..=1_900).contains(&frame));
            assert_eq!(timeline.ticks_at(timeline.frame_at(timeline.ticks_at(frame))), timeline.ticks_at(frame));
        }
    }
}

#[test]
fn a_branch_goes_on_from_any_frame_as_if_that_had_been_the_end_and_leaves_the_original_alone() {
    let (run, hashes) = ragged_run(7);
    let mut original = timeline(&run);
    for frame in [0, 650, 1_200, 2_499] {
        original.seek(frame);
        let mut branch = original.branch();
        assert_eq!((branch.frames(), branch.session().hash()), (frame, hashes[frame as usize]));
        (0..700).for_each(|step| {
            branch.play(|run| run.step(Vec::from_iter((step % 9 == 0).then_some(Input::Press(Action::Wait)))))
        });
        let again = Timeline::of_replay(&replayed(recorded(branch.run())), &Progress::default());
        assert_eq!((again.mismatches(), again.at(frame + 650).hash()), (&[][..], branch.at(frame + 650).hash()));
        for track in Track::ALL {
            let told = |it: &Timeline| -> Vec<_> {
                it.tracks().of(track).all.iter().map(|mark| (mark.frame, it.tracks().label(*mark).cloned())).collect()
            };
            assert_eq!(told(&branch), told(&again), "{track:?}");
        }
    }
    assert_eq!(original.run().session().hash(), run.session().hash());
}

#[test]
fn a_breakpoint_has_the_state_at_its_own_command_going_either_way() {
    let mut timeline = timeline(&played(&hall(), TO_THE_GOAL));
    let breakpoints = [Breakpoint::Fires("raise".into()), Breakpoint::Written("count".into())];
    let mut visit = |forwards: bool| {
        let hit =
            if forwards { timeline.next_hit(&breakpoints, u32::MAX) } else { timeline.previous_hit(&breakpoints, 0) }?;
        timeline.seek_within(hit.frame, hit.at.entry);
        let fields = [Field::Flag("count".into()), Field::Door("hall".into(), "gate".into())];
        Some(fields.map(|field| field.read(timeline.session())).join(" "))
    };
    let (first, second, third) = (Some("0 closed, locked"), Some("1 closed, locked"), Some("2 open, locked"));
    let seen = [false, false, false, false, true, true, true].map(&mut visit);
    assert_eq!(seen.each_ref().map(Option::as_deref), [third, second, first, None, second, third, None]);
}

#[test]
fn a_value_leads_to_the_command_that_last_changed_it_however_long_ago() {
    let timeline = timeline(&played(&hall(), "Walk(East, 3), Use, Use, Idle(1500)"));
    let by = |field: Field| timeline.last_change(&field, &Progress::default()).map(|change| (change.frame, change.by));
    let (lever, gate) =
        (by(Field::Flag("pulled".into())).unwrap(), by(Field::Door("hall".into(), "gate".into())).unwrap());
    assert!(lever.1 == "the player: use" && gate.0 < lever.0, "though it is as it began: {lever:?}");
    assert!(gate.1.starts_with("the trigger raise: open"), "{gate:?}");
    assert_eq!(by(Field::Member(0, Trait::Item("key".into()))), Some((1, "the player: move east".into())));
    assert_eq!(by(Field::Member(0, Trait::Hp)), None);
}

#[test]
fn the_referee_moves_the_party_only_to_where_it_can_stand() {
    let mut run = played(&hall(), r#"Teleport(level: "hall", at: (7, 1)), Expect(On(level: "hall", at: (7, 1)))"#);
    for cell in ["(0, 0)", "(6, 1)", "(2147483647, -2147483648)"] {
        play(&mut run, &format!(r#"Teleport(level: "hall", at: {cell}), Expect(Refused("blocked"))"#));
    }
    play(&mut run, "Move(East)");
    assert_eq!(replayed(recorded(&run)).session().game().state().status, Status::Victory);
}

/// The benchmark verifies the same file in a release build.
#[test]
fn the_committed_recording_verifies_on_this_machine_and_profile() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/story.rec");
    if std::env::var_os("BARROW_RECORD_AGAIN").is_some() {
        let mut run = Run::new(&keep(), 1).unwrap();
        assert_eq!(run_scenario(&keep().project.scenarios["story"], &mut run), []);
        run.write(&path).unwrap();
    }
    let replay = replayed(Arc::new(barrow_session::read_recording(&path).unwrap()));
    let found = (replay.diverged_at(), replay.session().game().state().status, replay.recording().cut_short);
    assert_eq!(found, (None, Status::Victory, false), "if the game has changed on purpose, set BARROW_RECORD_AGAIN=1");
}
