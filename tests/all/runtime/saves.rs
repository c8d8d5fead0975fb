//! Saved games, and the slots that hold them.

use std::fs;
use std::sync::Arc;

use barrow_engine::grid::{Cell, Dir};
use barrow_engine::rng::Rng;
use barrow_session::why::{Question, why};
use barrow_session::{Input, Run, Save, SaveError, SlotError, Store};

use super::{BOULDER, PLATE, assert_replays, begin, flag, hall, idle, referee, walk};

/// A save of format 1, which every later version must open whole.
fn first_format() -> String {
    fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.save")).unwrap()
}

/// A game with something of everything that a save holds, in mid-roll.
fn under_way() -> Run {
    let things = r#""key": (at: (1, 2), kind: Item(item: "torch")), "door": (at: (1, 1), kind: Door()),
        "cask": (at: (2, 2), kind: Prop(travel: 6)), "mat": (at: (2, 2), kind: Plate(flag: "mat")),"#;
    let triggers = r#"(id: "lit", when: ItemAcquired(item: "torch"), journal: "Light, at last.",
            consequences: [StartTimer(timer: "fuse", seconds: 3), GrantCoins(amount: 7), Hurt(amount: "1d6")]),
        (id: "blow", when: TimerEnded(timer: "fuse"), consequences: [SetFlag(key: "bang", value: true)])"#;
    let mut run = begin(&hall(&[BOULDER, PLATE, things].concat(), triggers));
    walk(&mut run, "EWNNE");
    run
}

fn loaded(text: &str) -> Run {
    let mut run = begin(under_way().compiled());
    run.frame(0, vec![Input::Load(Arc::new(Save::from_text(text).unwrap()))]);
    run
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does_and_replays_without_the_file() {
    let mut saved = under_way();
    assert!(saved.session().props_are_rolling());
    let mut resumed = loaded(&saved.session().save().to_text().unwrap());
    assert_eq!(resumed.session().save(), saved.session().save());
    assert_eq!(resumed.session().flourish(), Default::default(), "tweens are not in a save");
    for run in [&mut saved, &mut resumed] {
        idle(run, 200);
        referee(run, r#"Hurt(amount: "3d6")"#);
    }
    assert_eq!((resumed.session().save(), flag(&resumed, "bang")), (saved.session().save(), "true".into()));
    assert_replays(&resumed);
    let answer = why(resumed.compiled(), resumed.session(), &Question::Trigger("blow".into())).unwrap();
    assert!(answer.explanation.text.starts_with("blow fired"), "{}", answer.explanation);
}

#[test]
fn loading_goes_back_in_time_sets_off_no_trigger_and_drops_the_presses_that_wait() {
    let mut run = under_way();
    let save = Arc::new(run.session().save());
    idle(&mut run, 300);
    run.frame(0, vec![Input::Walk(Dir::South), Input::Load(save.clone())]);
    assert_eq!(
        (&run.session().save(), run.session().hud().messages),
        (&*save, vec!["The saved game is loaded.".into()])
    );
    idle(&mut run, 20);
    assert_eq!(run.session().game().state().at, save.state.at);
    assert_replays(&run);
}

#[test]
fn a_save_of_the_first_format_opens_whole() {
    assert_eq!(barrow_engine::text::read::<Save>(&first_format()).unknown, [], "no field is passed over");
    let mut run = loaded(&first_format());
    let (session, state) = (run.session(), run.session().game().state());
    assert_eq!(
        (state.at, session.facing(), state.coins(), state.count_of("torch")),
        (Cell::new(2, 2), Dir::East, 7, 1)
    );
    assert_eq!((session.played_millis(), state.round, state.fired.len()), (666, 5, 1));
    assert_eq!(state.journal.lines().get(0).unwrap(), "Light, at last.");
    assert!(state.levels["a"].doors["door"].open && state.levels["a"].seen.contains(Cell::new(6, 5)));
    assert_eq!(Vec::from_iter(session.timers()), [("fuse".into(), 2_616)]);
    idle(&mut run, 200);
    assert_eq!(run.session().moved_prop("a", "boulder"), Some(Cell::new(5, 3)));
    assert_eq!(["down", "mat", "bang"].map(|key| flag(&run, key)), ["true"; 3]);
}

#[test]
fn a_save_of_another_game_is_refused_and_changes_nothing() {
    for (ours, theirs) in [("level: \"a\"", "level: \"moon\""), ("at: (2, 2)", "at: (2, 2000000000)")] {
        assert!(first_format().contains(ours));
        let run = loaded(&first_format().replace(ours, theirs));
        assert_eq!(run.session().save(), begin(run.compiled()).session().save());
        assert!(run.session().hud().messages[0].contains("does not fit this game"));
    }
}

#[test]
fn a_newer_save_is_refused_and_left_untouched_and_a_damaged_one_says_where() {
    let folder = tempfile::tempdir().unwrap();
    let (store, save) = (Store::new(folder.path()), under_way().session().save());
    assert!(store.read(1).unwrap().is_none());
    store.write(1, &save).unwrap();
    assert_eq!(*store.read(1).unwrap().unwrap().save, save);

    let newer = first_format().replace("format: 1", "format: 2").replace("state:", "world:");
    fs::write(store.file(1), &newer).unwrap();
    assert_eq!(store.read(1).unwrap_err(), SlotError::Save(SaveError::Newer(2)));
    assert!(store.write(1, &save).is_err() && fs::read_to_string(store.file(1)).unwrap() == newer);

    fs::write(store.file(1), first_format().replace("seed: 1", "seed: one")).unwrap();
    assert!(store.read(1).unwrap_err().to_string().starts_with("it is damaged or cut short (line 3: "));
    store.write(1, &save).unwrap();
    assert_eq!(fs::read_dir(folder.path().join("saves")).unwrap().count(), 1, "nothing is left beside it");

    fs::File::create(store.file(2)).unwrap().set_len(200_000_000).unwrap();
    assert_eq!(store.read(2).unwrap_err(), SlotError::TooLarge);
}

#[test]
fn no_cut_and_no_wild_number_in_a_save_makes_the_game_panic() {
    let whole = first_format().trim_end().to_owned();
    assert!((0..whole.len()).step_by(7).all(|cut| Save::from_text(&whole[..cut]).is_err()));
    let (fresh, mut rng, mut played) = (begin(under_way().compiled()), Rng::fork(1, "wild"), 0);
    let starts = whole
        .char_indices()
        .filter(|(at, letter)| letter.is_ascii_digit() && !whole[..*at].ends_with(|it: char| it.is_ascii_digit()));
    for (start, _) in starts {
        let end = start + whole[start..].find(|letter: char| !letter.is_ascii_digit()).unwrap();
        for wild in ["0", "2147483647", "-2147483648", "4294967295", "18446744073709551615"] {
            let Ok(save) = Save::from_text(&[&whole[..start], wild, &whole[end..]].concat()) else { continue };
            let mut run = fresh.clone();
            run.frame(0, vec![Input::Load(Arc::new(save))]);
            (0..3).for_each(|_| run.frame(900, vec![Input::Walk(Dir::ALL[rng.below(4)])]));
            played += usize::from(barrow_session::Stage::new(run.compiled().clone(), run.session()).level == "a");
        }
    }
    assert!(played > 50);
}
