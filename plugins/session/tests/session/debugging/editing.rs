//! Edits that reach a running game, and runs that diverge on edited content.

use barrow_engine::meta::Names;
use barrow_project::{DocKind, Name};
use barrow_session::why::{Question, Reason, why};
use barrow_session::{Divergence, Edition, Field, Start, Timeline};

use super::*;

fn edit(run: &mut Run, now: &Arc<Compiled>) -> Result<(), String> {
    run.edit(&run.edition().edit_to(now).unwrap())
}

#[test]
fn an_edit_takes_effect_at_once_with_the_state_kept_and_its_recording_verifies() {
    let mut run = played(&hall(), "Move(South), Walk(East, 3), Move(North)");
    edit(&mut run, &edited(&hall(), |it| it.triggers.get_mut("main").unwrap().triggers[0].conditions.clear())).unwrap();
    play(
        &mut run,
        r#"Expect(On(level: "hall", at: (4, 1))), Use, Expect(Fired("raise")), Walk(East, 4), Expect(Victory)"#,
    );
    let replay = replayed(recorded(&run));
    assert_eq!((replay.diverged_at(), replay.session().hash()), (None, run.session().hash()));
    assert_eq!(why(run.compiled(), run.session(), &Question::Trigger("raise".into())).unwrap().reason, Reason::Fired);
}

#[test]
fn whatever_is_renamed_during_play_keeps_its_state_and_so_does_the_undo() {
    let mut run = played(&hall(), "Walk(East, 3), Use");
    let (before, level) = (run.session().game().state().clone(), "hall".into());
    let names = [
        (Names::Item, "key"),
        (Names::Entity, "key"),
        (Names::Entity, "gate"),
        (Names::Flag, "count"),
        (Names::Trigger, "raise"),
        (Names::Level, "hall"),
    ];
    let mut history = vec![hall()];
    for (kind, id) in names {
        let rename =
            |it: &mut Project| _ = it.rename(&Name::new(kind, Some(&level), id), &format!("new_{id}")).unwrap();
        history.push(edited(history.last().unwrap(), rename));
        edit(&mut run, history.last().unwrap()).unwrap();
    }
    play(
        &mut run,
        r#"Expect(Carries(item: "new_key", count: 1)), Expect(Door(level: "new_hall", door: "new_gate", open: true)),
        Expect(Holds(FlagEquals(key: "new_count", value: 2))), Expect(Fired("new_raise")), Expect(On(level: "new_hall"))"#,
    );
    assert_eq!(Field::Entity("new_hall".into(), "new_key".into()).read(run.session()), "picked up");
    history.iter().rev().skip(1).for_each(|undone| edit(&mut run, undone).unwrap());
    assert_eq!((run.session().game().state(), replayed(recorded(&run)).diverged_at()), (&before, None));
}

#[test]
fn a_new_starting_value_reaches_only_a_flag_that_has_not_been_written() {
    let mut run = played(&hall(), r#"Referee(SetFlag(key: "count", value: 0))"#);
    let values = [("count", "5"), ("pulled", "true"), ("new", "1")];
    let values = values.map(|(key, value)| (key.into(), text::read(value).value.unwrap()));
    edit(&mut run, &edited(&hall(), |project| project.manifest.flags.extend(values))).unwrap();
    assert_eq!(["count", "pulled", "new"].map(|key| Field::Flag(key.into()).read(run.session())), ["0", "true", "1"]);
}

#[test]
fn an_edit_that_the_state_cannot_stand_on_changes_nothing_and_the_input_is_simulated_again() {
    let mut run = played(&hall(), "Move(South), Walk(East, 2)");
    let walled = edited(&hall(), |project| project.levels.get_mut("hall").unwrap().terrain.set((3, 2).into(), '#'));
    let before = (run.session().hash(), run.session().frames());
    assert_eq!(edit(&mut run, &walled).unwrap_err(), "the party can no longer stand at (3, 2) in hall");
    assert_eq!((run.session().hash(), run.session().frames()), before);
    let again = Timeline::simulated(&run, Edition::new(&walled, Start::new(0)).unwrap(), &Progress::default());
    assert_eq!((again.frames(), again.session().game().state().at), (before.1, (2, 2).into()));
    let broken = edited(&hall(), |project| project.manifest.items.clear());
    assert!(run.edition().edit_to(&broken).is_err_and(|why| why.to_string().contains("no item named key")));
}

fn divergence(run: &Run, now: &Arc<Compiled>) -> (Option<u32>, Option<Divergence>) {
    let replay = finished(Replay::new(recorded(run), now).unwrap());
    (replay.diverged_at(), Divergence::of_replay(&replay, &Progress::default()))
}

#[test]
fn a_divergence_has_its_very_frame_the_fields_and_the_documents() {
    let run = played(&hall(), &format!("Idle(700), {TO_THE_GOAL}"));
    let (checked, Some(found)) = divergence(&run, &moved(&hall(), "key", (2, 2))) else { unreachable!() };
    let fields: Vec<_> = found.fields.iter().map(|it| [&it.title[..], &it.was, &it.now]).collect();
    assert_eq!((checked, found.frame, found.documents), (Some(720), 701, vec![DocKind::Level.id("hall")]));
    assert_eq!(fields, [["Ada: Key", "1", "none"], ["Entity key in hall", "picked up", "at (2, 2)"]]);
}

#[test]
fn moving_a_node_or_adding_a_comment_is_no_divergence_and_no_changed_document() {
    let tidied = edited(&hall(), |project| {
        let file = project.triggers.get_mut("main").unwrap();
        file.canvas.insert("raise".into(), vec![(40, 80)]);
        file.comments.push(Default::default());
    });
    assert_eq!(divergence(&played(&hall(), TO_THE_GOAL), &tidied), (None, None));
    assert_eq!(barrow_session::changed_documents(&hall().project, &tidied.project), []);
}

#[test]
fn a_run_with_an_edit_verifies_on_the_project_that_it_ended_on_and_feels_later_changes_throughout() {
    let (mut run, later) = (played(&hall(), "Walk(East, 3), Use"), moved(&hall(), "key", (2, 2)));
    edit(&mut run, &later).unwrap();
    play(&mut run, "Walk(East, 4), Expect(Victory)");
    assert_eq!(divergence(&run, &later), (None, None));
    let silent = edited(&later, |project| project.triggers.get_mut("main").unwrap().triggers[0].journal = None);
    let found = divergence(&run, &silent).1.unwrap();
    assert_eq!((&found.fields[0].field, found.documents), (&Field::Journal, vec![DocKind::Triggers.id("main")]));
}

#[test]
fn a_timed_effect_outlives_its_renaming() {
    let blessed = |name: &'static str| {
        edited(&hall(), |project| {
            let bless = format!(
                r#"Triggers(triggers: [(id: "bless", when: TimePassed(rounds: 1), consequences: [ApplyEffect(kind: "{name}", rounds: 9)])])"#
            );
            project.put(&"spells".into(), DocKind::Triggers.read(&bless).value.unwrap());
        })
    };
    let mut run = played(&blessed("grace"), r#"Wait, Expect(Holds(EffectActive(kind: "grace")))"#);
    edit(&mut run, &blessed("favour")).unwrap();
    play(&mut run, r#"Expect(Holds(EffectActive(kind: "favour"))), Expect(Holds(Not(EffectActive(kind: "grace"))))"#);
}

#[test]
fn a_running_timer_outlives_its_renaming() {
    let mut run = played(&slow_hall(), "Walk(East, 3), Use, Idle(30)");
    let rename = |project: &mut Project| _ = project.rename(&Name::new(Names::Timer, None, "winch"), "crank").unwrap();
    edit(&mut run, &edited(&slow_hall(), rename)).unwrap();
    play(&mut run, r#"Idle(70), Expect(NotFired("raise")), Idle(20), Expect(Fired("raise"))"#);
}

#[test]
fn a_boulder_rolls_on_onto_its_plate_while_it_and_its_level_are_renamed() {
    let mut run = played(&keep(), r#"Teleport(level: "gatehouse", at: (8, 11)), Move(East)"#);
    assert!(run.session().props_are_rolling());
    let level = "gatehouse".into();
    let first =
        edited(&keep(), |it| _ = it.rename(&Name::new(Names::Entity, Some(&level), "boulder"), "ball").unwrap());
    let second = edited(&first, |it| _ = it.rename(&Name::new(Names::Level, None, "gatehouse"), "gate").unwrap());
    [first, second].iter().for_each(|now| edit(&mut run, now).unwrap());
    play(&mut run, r#"Idle(300), Expect(Holds(FlagEquals(key: "plate_pressed", value: true)))"#);
    assert_eq!(
        (run.session().moved_prop("gate", "ball"), replayed(recorded(&run)).diverged_at()),
        (Some((12, 11).into()), None)
    );
}

#[test]
fn the_animation_state_that_is_playing_is_renamed_and_the_game_is_still_won() {
    let keep = keep();
    let project = &keep.project;
    let mut run = barrow_session::begin_scenario(&keep, &project.scenarios["story"]).unwrap();
    let party = |run: &Run| run.session().performance(&barrow_session::Who::Party).unwrap().animator.state().clone();
    run.step(Vec::new());
    assert_eq!(party(&run), "idle");
    let name = Name::new(Names::State, Some(&"figure".into()), "idle");
    edit(&mut run, &edited(&keep, |it| _ = it.rename(&name, "rest").unwrap())).unwrap();
    assert_eq!(party(&run), "rest");
    assert!(run_scenario(&project.scenarios["story"], &mut run).is_empty());
    assert_eq!(replayed(recorded(&run)).diverged_at(), None);
}
