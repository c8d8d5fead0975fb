//! Props that the party shoves, and pressure plates.

use std::sync::Arc;

use barrow_crawl::{Action, Game, Source};
use barrow_engine::grid::{Cell, Dir};
use barrow_session::{Deed, Input, Run, Session, Who};

use super::{BOULDER, PLATE, assert_replays, begin, flag, hall, idle, referee, walk};
use crate::support::{Copy, compiled};

fn rest(run: &mut Run) {
    idle(run, 240);
    assert!(!run.session().props_are_rolling());
}

fn places(run: &Run) -> Vec<[f32; 2]> {
    run.session().props(&run.session().game().referees_view()).iter().map(|prop| prop.position).collect()
}

fn presses(run: &Run) -> Vec<bool> {
    let turns = run.session().turns().iter();
    turns.filter_map(|turn| if let Deed::Plate { down, .. } = turn.deed { Some(down) } else { None }).collect()
}

#[test]
fn a_shove_carries_a_prop_its_own_number_of_cells_and_leaves_it_on_the_middle_of_one() {
    for travel in 1..=8 {
        let mut run = begin(&hall(&format!(r#""p": (at: (2, 3), kind: Prop(travel: {travel})),"#), ""));
        walk(&mut run, "E");
        assert!(run.session().props_are_rolling());
        rest(&mut run);
        assert_eq!(places(&run), [[2.0 + travel as f32, 3.0]]);
    }
}

#[test]
fn walls_and_closed_doors_stop_a_prop_and_an_open_door_does_not() {
    let things = r#""p": (at: (2, 3), kind: Prop(travel: 30)), "door": (at: (7, 3), kind: Door()),"#;
    for (open, end) in [(false, 6.0), (true, 10.0)] {
        let mut run = begin(&hall(things, ""));
        walk(&mut run, "E");
        referee(&mut run, &format!(r#"SetDoorState(level: "a", door: "door", open: {open})"#));
        rest(&mut run);
        assert_eq!(places(&run), [[end, 3.0]]);
    }
}

#[test]
fn a_boulder_knocks_a_barrel_on() {
    let mut run = begin(&hall(&format!(r#"{BOULDER} "cask": (at: (4, 3), kind: Prop(bounce: 0.8)),"#), ""));
    walk(&mut run, "E");
    rest(&mut run);
    let [[boulder, _], [cask, row]] = places(&run)[..] else { panic!() };
    assert!(cask > 4.5 && row == 3.0 && boulder < cask - 0.8, "{boulder} {cask}");
}

#[test]
fn a_prop_never_blocks_the_party_and_gives_way_at_a_wall() {
    let mut run = begin(&hall(r#""p": (at: (2, 3), kind: Prop()),"#, ""));
    walk(&mut run, "EEEEEEEEE");
    rest(&mut run);
    assert_eq!((run.session().game().state().at, places(&run)), (Cell::new(10, 3), vec![[10.0, 4.0]]));
}

#[test]
fn the_party_presses_a_plate_for_as_long_as_it_stands_there() {
    let mut run = begin(&hall(PLATE, ""));
    walk(&mut run, "EEEE");
    assert_eq!(flag(&run, "down"), "true");
    run.step(vec![Input::Press(Action::Wait)]);
    idle(&mut run, 7);
    walk(&mut run, "EW");
    referee(&mut run, r#"PlaceParty(level: "b", to: "start")"#);
    assert_eq!(presses(&run), [true, false, true, false]);
}

#[test]
fn a_boulder_holds_a_plate_down_through_logged_commands_alone() {
    let mut run = begin(&hall(&[BOULDER, PLATE].concat(), ""));
    walk(&mut run, "E");
    rest(&mut run);
    referee(&mut run, r#"PlaceParty(level: "b", to: "start")"#);
    referee(&mut run, r#"PlaceParty(level: "a", to: "start")"#);
    assert_eq!(presses(&run), [true]);
    referee(&mut run, r#"HideEntity(level: "a", entity: "boulder")"#);
    assert_eq!((presses(&run), places(&run)), (vec![true, false], vec![]));
    let game = run.session().game();
    assert_eq!(game.log().iter().filter(|entry| entry.source == Source::Plate("plate".into())).count(), 2);
    assert_eq!(Game::replay(game.content().clone(), 1, game.log().iter()).unwrap().state(), game.state());
}

#[test]
fn plates_of_one_flag_hold_it_together_and_one_can_stay_down() {
    let plates = r#""a": (at: (2, 3), kind: Plate(flag: "both")), "b": (at: (3, 3), kind: Plate(flag: "both")),
        "c": (at: (5, 3), kind: Plate(flag: "once", stays_down: true)),"#;
    let mut run = begin(&hall(plates, ""));
    walk(&mut run, "EEE");
    assert_eq!(presses(&run), [true, true, false]);
    walk(&mut run, "EEWE");
    assert_eq!((presses(&run).len(), flag(&run, "once")), (4, "true".into()));
}

#[test]
fn a_plate_that_throws_the_party_off_and_back_cannot_hang_the_game() {
    let triggers = r#"(id: "off", when: FlagSet(key: "down", value: true), repeatable: true, consequences: [PlaceParty(level: "a", to: "start")]),
        (id: "on", when: FlagSet(key: "down", value: false), repeatable: true, consequences: [PlaceParty(level: "a", to: "plate")])"#;
    let mut run = begin(&hall(PLATE, triggers));
    referee(&mut run, r#"PlaceParty(level: "a", to: "plate")"#);
    idle(&mut run, 9);
    assert_eq!(presses(&run).len(), 10);
}

#[test]
fn a_snapshot_at_any_step_of_a_crowded_roll_resumes_bit_for_bit_and_no_prop_leaves_the_hall() {
    let prop = |n: i32| {
        let (x, y, travel, bounce) = (2 + n * 7 % 9, 1 + n % 5, 1 + n % 6, (n % 4) as f32 * 0.3);
        format!(
            r#""p{n}": (at: ({x}, {y}), kind: Prop(travel: {travel}, weight: {}.0, bounce: {bounce:.1})),"#,
            1 + n % 3
        )
    };
    let mut run = begin(&hall(&((0..14).map(prop).collect::<String>() + PLATE), ""));
    let legs = [(Dir::East, 9), (Dir::North, 1), (Dir::West, 8), (Dir::South, 3), (Dir::East, 7), (Dir::North, 4)];
    let way = legs.into_iter().chain([(Dir::West, 8), (Dir::South, 3)]).flat_map(|(dir, cells)| vec![dir; cells]);
    let script: Vec<Vec<Input>> =
        way.cycle().take(86).flat_map(|dir| [vec![vec![Input::Walk(dir)]], vec![Vec::new(); 7]].concat()).collect();
    let (mut seen, mut snapshots) = (Vec::new(), Vec::new());
    for (step, inputs) in script.iter().enumerate() {
        snapshots.extend((step % 13 == 0 && run.session().props_are_rolling()).then(|| (step, run.clone())));
        run.step(inputs.clone());
        seen.push((run.session().hash(), places(&run)));
    }
    assert!(snapshots.len() > 8, "the walk must keep props rolling");
    for (from, mut resumed) in snapshots {
        for step in from..script.len().min(from + 120) {
            resumed.step(script[step].clone());
            assert_eq!((resumed.session().hash(), places(&resumed)), seen[step], "from {from}, at {step}");
        }
    }
    rest(&mut run);
    assert!(places(&run).iter().all(|[x, y]| (0.8..10.2).contains(x) && (0.8..5.2).contains(y)), "{:?}", places(&run));
    // A replay takes no snapshot on the way, so its world is never copied.
    assert_replays(&run);
}

#[test]
fn the_keeps_boulder_holds_its_plate_and_brings_up_the_chest() {
    let mut run = begin(&compiled(&Copy::of("keep").open().project()));
    referee(&mut run, r#"PlaceParty(level: "gatehouse", to: "way_out")"#);
    walk(&mut run, "NWWNE");
    rest(&mut run);
    assert_eq!(
        (run.session().moved_prop("gatehouse", "boulder"), flag(&run, "plate_pressed")),
        (Some(Cell::new(12, 11)), "true".into())
    );
    walk(&mut run, "NNNWW");
    assert_eq!(run.session().game().state().count_of("silver"), 20);
    let writers = &run.compiled().flags()["plate_pressed"].writers;
    assert!(
        matches!(&writers[..], [(site, _)] if site.owner.to_string().contains("plate")),
        "the wiring knows the plate"
    );
}

#[test]
fn a_snapshot_in_mid_crossfade_with_a_boulder_rolling_resumes_bit_for_bit_and_a_load_rebuilds_the_animators() {
    let mut run = begin(&compiled(&Copy::of("keep").open().project()));
    referee(&mut run, r#"PlaceParty(level: "gatehouse", to: "way_out")"#);
    walk(&mut run, "NWWNE");
    let party = |session: &Session| session.performance(&Who::Party).unwrap().animator;
    let is_fading = |run: &mut Run| (idle(run, 1), party(run.session()).fade().is_some()).1;
    assert!((0..20).any(|_| is_fading(&mut run)) && run.session().props_are_rolling());

    let (mut snapshot, save) = (run.session().clone(), Arc::new(run.session().save()));
    let seen = |session: &Session| (session.hash(), party(session).pose(), session.props(&session.game().view()));
    for ticks in [0, 100, 500, 37].into_iter().cycle().take(60) {
        run.frame(ticks, Vec::new());
        snapshot.frame(ticks, []);
        assert_eq!(seen(&snapshot), seen(run.session()));
    }
    assert_eq!(flag(&run, "plate_pressed"), "true");

    run.frame(0, vec![Input::Load(save)]);
    assert!(party(run.session()).fade().is_none() && run.session().props_are_rolling());
    assert_replays(&run);
}
